"""Letting one position stand for all those that must play out alike.

Our bots, and Rated, choose by kind, never by where a token lies. So slots can be renumbered, and
whatever no bot at the table remembers might as well be unseen.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...core.game.bots import Bot, Choices, ask, bot_name, is_built_in
from ...core.game.events import Event
from ...core.game.referee import Referee
from ...core.text.words import tr
from ..bots.built_in import Expert, Forgetful, Perfect, Wizard
from ..bots.rated import Rated
from ..rules.cards import MAX_POINTS, Menu, Recipe
from ..rules.events import TurnUp
from ..rules.referee import MoonReferee
from ..rules.rules import Rules, Sighting, State
from ..rules.tokens import BEANS, CHAMELEON, INDEX, MONSTER


class Minds(NamedTuple):
    """What those at the table can tell apart."""

    #: How many flips each forgetful bot remembers.
    spans: frozenset[int]
    #: Somebody remembers everything.
    perfect: bool
    #: Expert and Wizard read the recipes' order, and dishes that this pool could never make.
    expert: bool

    @classmethod
    def of(cls, bots: Sequence[Bot | None]) -> Minds:
        """For bots that choose by kind, with None for a person who plays their best."""
        spans = {bot.k for bot in bots if isinstance(bot, Forgetful)}
        rated = {bot.memory for bot in bots if isinstance(bot, Rated)}
        spans.update(memory for memory in rated if memory is not None)
        expert = any(isinstance(bot, Expert | Wizard) for bot in bots)
        perfect = None in rated or any(bot is None or isinstance(bot, Perfect) for bot in bots)
        return cls(frozenset(spans), perfect or expert, expert)


def why_not_merged(referee: Referee[State], bots: Sequence[Bot | None]) -> str:
    """Empty if positions may be merged at this table."""
    if referee.changed:
        return tr("Your rules may care where each token lies.")
    for bot in bots:
        if bot is not None and not is_built_in(bot) and type(bot) is not Rated:
            return tr("The bot {bot} may care where each token lies.", bot=repr(bot_name(bot)))
    return ""


def kinds_in_play(state: State) -> set[str]:
    """Those on the table, and those that a monster could still bring back."""
    kinds = set(state.pool)
    if state.owed or MONSTER in kinds:
        kinds.update(kind for pairs in state.pairs for pair in pairs for kind in pair)
    return kinds


class MergingReferee(MoonReferee):
    """Each position that it gives is the standard one of its sort."""

    def __init__(self, rules: Rules, minds: Minds) -> None:
        super().__init__(rules)
        self.minds = minds
        self._longest = max(minds.spans, default=0)
        self._one_parity = len({span % 2 for span in minds.spans}) == 1
        self._menus = {} if minds.expert else _alike_menus(rules)

    def apply(self, state: State, event: Event) -> State:
        return self.merged(self.rules.apply(state, event))

    def ends_round(self, before: State, event: Event, after: State) -> bool:
        return self._past_certainties(self.rules.apply(before, event)).turn > before.turn

    def merged(self, state: State) -> State:
        return self.renumbered(self._past_certainties(state))

    def choices(self, bot: Bot, state: State) -> Choices:
        if state.phase != "flip":
            return super().choices(bot, state)
        known = {slot: (kind, flip) for slot, kind, flip in state.sightings}
        alike: dict[Hashable, list[int]] = {}
        for slot in ask(bot, state):
            alike.setdefault(known.get(slot), []).append(slot)
        return [(slots[0], len(slots)) for slots in alike.values()]

    def chances(self, state: State) -> Mapping[Event, int]:
        if state.phase != "turn_up":
            return self.rules.chances(state)
        kinds = kinds_in_play(state)
        duds = [card for card in state.deck if not kinds.issuperset(self._beans(card))]
        chances: dict[Event, int] = {TurnUp(card): 1 for card in state.deck if card not in duds}
        if duds:
            chances[TurnUp(duds[0])] = len(duds)
        return chances

    def rough_positions(self, state: State) -> float:
        """Usually within a factor of ten, and found at once."""
        pool, hands = state.pool, min(self.players, 2)
        # Each pair is on the table or in a hand, and each kind may or may not have been seen.
        size: float = 4 * math.prod(
            math.comb(n // 2 + hands, hands) * (2.4 if n % 2 else 1.4)
            for kind, n in pool.items()
            if kind != MONSTER
        )
        # A monster starts the search again, with one of the pairs that are held.
        held = len({pair for pairs in state.pairs for pair in pairs})
        size *= (1 + (pool[MONSTER] + state.owed) * (1 + held)) ** 1.5
        face_up, deck = self._cards(state)
        if face_up or state.phase in ("deal", "roll", "turn_up"):
            kinds = kinds_in_play(state)
            cards = [*face_up, *(self.rules.recipes[card] for card in deck or state.deck)]
            size *= 1 + sum(kinds.issuperset(card.beans) for card in cards)
        if state.phase in ("deal", "roll"):
            menus = len({self._menus.get(menu, menu) for menu in self.rules.menus})
            size *= self.players * menus ** (self.players - len(state.menus)) / 2
        return float(size)

    def _past_certainties(self, state: State) -> State:
        while len(outcomes := self.rules.chances(state)) == 1:
            state = self.rules.apply(state, *outcomes)
        return state

    def renumbered(self, state: State) -> State:
        """The standard position of this one's sort, at the same point in its turn."""
        if state.phase in ("deal", "roll"):
            return state._replace(rules=self.rules)
        over = state.phase == "over"
        recipes, deck = ((), ()) if over else self._cards(state)
        return State(
            self.rules,
            state.phase,
            table=tuple(range(len(state.table))),
            counts=state.counts,
            deck=deck,
            pairs=tuple([tuple(sorted(pairs)) for pairs in state.pairs]),
            taken=tuple([_worth(sum(card.points for card in cards)) for cards in state.taken]),
            seat=0 if over else state.seat,
            sightings=() if over else self._sightings(state),
            up=tuple(range(len(state.up))),
            owed=state.owed,
            menus=tuple([self._menus.get(menu, menu) for menu in state.menus]),
            recipes=recipes,
            gap=state.gap if self.minds.expert or state.gap is None else 0,
        )

    def _sightings(self, state: State) -> tuple[Sighting, ...]:
        """This turn's flips get the first slots. Flips are numbered back from 0."""
        if state.phase in ("give_back", "shuffle"):
            return ()
        shown = len(state.up) - 1 if state.phase == "reveal" else len(state.up)
        face_up, others = [], []
        for slot, kind, flip in state.sightings:
            if slot in state.up:
                place = state.up.index(slot)
                face_up.append(Sighting(place, kind, min(place + 1 - shown, 0)))
                continue
            age = self._age(state.flips - flip - shown)
            # A token that is being turned over cannot be one that was seen elsewhere.
            if age < self._longest or self.minds.perfect or state.phase == "reveal":
                others.append((age + shown, kind))
        first = len(state.up)
        face_down = [
            Sighting(first + i, kind, -age) for i, (age, kind) in enumerate(sorted(others))
        ]
        return (*face_up, *face_down)

    def _age(self, age: int) -> int:
        """How many flips before this turn a token counts as having been seen."""
        if age >= self._longest:
            return self._longest
        # Bots forget between turns, two flips at a time.
        return age - (age - self._longest) % 2 if self._one_parity else age

    def _cards(self, state: State) -> tuple[tuple[Recipe, ...], tuple[int, ...]]:
        """The face-up recipes and the deck. Those that can no longer be made are all alike."""
        if not state.deck and not state.recipes:
            return (), ()
        kinds = kinds_in_play(state)
        possible = [kinds.issuperset(recipe.beans) for recipe in state.recipes]
        if state.phase != "turn_up" and not any(possible):
            return (), ()  # None can be taken, so no other will be turned up.
        cards = range(len(self.rules.recipes))
        duds = iter([card for card in cards if not kinds.issuperset(self._beans(card))])
        face_up = [
            recipe if can else self.rules.recipes[next(duds)]
            for recipe, can in zip(state.recipes, possible, strict=True)
        ]
        deck = [card if kinds.issuperset(self._beans(card)) else next(duds) for card in state.deck]
        if not self.minds.expert:
            face_up.sort(key=lambda recipe: recipe.beans)
        return tuple(face_up), tuple(sorted(deck))

    def _beans(self, card: int) -> tuple[str, str]:
        return self.rules.recipes[card].beans


@lru_cache(maxsize=256)
def _worth(points: int) -> tuple[Recipe, ...]:
    """Recipes that have been taken matter only for their points."""
    parts = [min(MAX_POINTS, points - given) for given in range(0, points, MAX_POINTS)]
    return tuple(Recipe("Recipes", BEANS[:2], part) for part in parts)


def _alike_menus(rules: Rules) -> dict[Menu, Menu]:
    """For each menu, the first that scores the same with this pool."""
    if rules.counts[INDEX[CHAMELEON]]:
        return {}
    firsts: dict[Hashable, Menu] = {}
    alike = {}
    for menu in rules.menus:
        dishes = tuple(
            (dish.beans, dish.points, dish.limit)
            for dish in menu.dishes
            if all(rules.counts[INDEX[kind]] >= n for kind, n in dish.beans.items())
        )
        alike[menu] = firsts.setdefault(dishes, menu)
    return alike


@lru_cache(maxsize=8)
def merging_referee(rules: Rules, minds: Minds) -> MergingReferee:
    """Always the same one, since solved tables are remembered by their referee."""
    return MergingReferee(rules, minds)
