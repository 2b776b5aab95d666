"""The positions and rules of Moon Beans."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from ...core.arguments import whole
from ...core.definition.options import house_rule, house_rules_of, read_house_rules
from ...core.errors import BeanError, count
from ...core.game import rules
from ...core.game.events import Ending, Event
from ...core.game.rules import may_differ
from ...core.text.words import tr
from . import cards
from .cards import Menu, Recipe
from .events import (
    DealMenu,
    Flip,
    Forfeit,
    GiveBack,
    Move,
    Resolve,
    Reveal,
    Shuffle,
    StartRoll,
    TurnUp,
)
from .scorecard import Scorecard, usual_scorecard
from .scoring import changed, collection, menu_points
from .tokens import (
    BEANS,
    INDEX,
    MONSTER,
    Beans,
    Counts,
    Pair,
    beans_of,
    has_pair,
    is_pair,
    pair_of,
    read_pool,
)

T = TypeVar("T")

FACE_UP_RECIPES = 3
MAX_TURNS = 10_000
STANDARD_POOL = read_pool("standard")


class Sighting(NamedTuple):
    slot: int
    kind: str
    #: The number of this token's latest flip. The game's first flip is 1.
    flip: int


Phase = Literal[
    "deal", "roll", "turn_up", "flip", "reveal", "resolve", "give_back", "shuffle", "over"
]


class State(NamedTuple):
    """What an attentive spectator knows. No unseen token, and no order of the deck."""

    rules: Rules
    phase: Phase
    #: The slots that hold a token, face up or down.
    table: tuple[int, ...]
    counts: Counts
    #: The recipes not yet turned up, by their places in `rules.recipes`.
    deck: tuple[int, ...]
    pairs: tuple[tuple[Pair, ...], ...]
    #: The recipes that each seat has taken.
    taken: tuple[tuple[Recipe, ...], ...]
    #: Whose turn it is.
    seat: int = 0
    turn: int = 0
    flips: int = 0
    sightings: tuple[Sighting, ...] = ()
    #: The slots flipped in this turn.
    up: tuple[int, ...] = ()
    #: Pairs that a monster is still owed.
    owed: int = 0
    menus: tuple[Menu, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    #: Where the next recipe goes, so that the others keep their places. None during the deal.
    gap: int | None = None
    #: The seats still rolling to start, and their rolls so far.
    rollers: tuple[int, ...] = ()
    rolls: tuple[int, ...] = ()

    @property
    def slots(self) -> tuple[int, ...]:
        """The slots that are face down."""
        slots = self.table
        for slot in self.up:
            if slot in slots:
                place = slots.index(slot)
                slots = slots[:place] + slots[place + 1 :]
        return slots

    @property
    def seen(self) -> dict[int, str]:
        """{slot: kind} for every token shown since the last shuffle."""
        return {slot: kind for slot, kind, _ in self.sightings}

    @property
    def face_up(self) -> int | None:
        return self.up[0] if self.up else None

    @property
    def pool(self) -> Beans:
        return beans_of(self.counts)

    @property
    def unseen(self) -> Beans:
        """{kind: count} of the tokens that have not been shown since the last shuffle."""
        counts = list(self.counts)
        for sighting in self.sightings:
            counts[INDEX[sighting.kind]] -= 1
        return beans_of(counts)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self)

    @property
    def to_act(self) -> int | None:
        return self.rules.to_act(self)

    @property
    def legal_moves(self) -> list[Any]:
        return self.rules.legal_moves(self)

    def scorecard(self, seat: int | None = None) -> Scorecard:
        """A seat's points, and what each further pair would add. By default, the mover's."""
        seat = self.seat if seat is None else whole(seat, "The seat", 0, len(self.pairs) - 1)
        return scorecard(self, seat, tr("Player {number}", number=seat + 1), aided=False)

    def __repr__(self) -> str:
        return (
            f"State(turn={self.turn}, to_act={self.to_act}, face_up={self.face_up}, "
            f"seen={self.seen}, pool={self.pool})"
        )


def recipe_for(state: State, a: str, b: str) -> Recipe | None:
    """The face-up recipe that these two kinds complete."""
    beans = pair_of(a, b)
    return next((recipe for recipe in state.recipes if recipe.beans == beans), None)


def result_of(state: State, a: str, b: str) -> str:
    return result_with(state.recipes, a, b)


def result_with(recipes: Sequence[Recipe], a: str, b: str) -> str:
    """What two kinds come to, with these recipes face up."""
    if MONSTER in (a, b):
        return "monster"
    if is_pair(a, b):
        return "pair"
    return "recipe" if pair_of(a, b) in [recipe.beans for recipe in recipes] else "miss"


def what_came_of(before: State, turn: Resolve, after: State) -> str:
    """A turn's result, judged by what it did: a user's `apply` may overrule `turn.result`."""
    if sum(map(len, after.pairs)) > sum(map(len, before.pairs)):
        return "pair"
    if sum(map(len, after.taken)) > sum(map(len, before.taken)):
        return "recipe"
    return "monster" if MONSTER in turn.kinds else "miss"


def reveal_chances(state: State, slot: int) -> Sequence[tuple[str, int]]:
    """What a slot may hold, given what has been seen."""
    kind = state.seen.get(slot)
    return [(kind, 1)] if kind else list(state.unseen.items())


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


@rules.shipped("players", "counts", "recipes", "menus", "first", "go_again")
@dataclass(frozen=True)
class Rules(rules.Rules[State]):
    """Subclass this to change a rule, and pass the class: `bw.MoonBeans(rules=Mine)`.

    `apply` is given the events of `history`: `Flip`, `Reveal`, `Resolve`, `GiveBack` and so on.
    """

    players: int = 2
    counts: Counts = STANDARD_POOL
    recipes: tuple[Recipe, ...] = field(default_factory=cards.read_recipes)
    menus: tuple[Menu, ...] = field(default_factory=cards.read_menus)
    first: int | None = None
    go_again: bool = house_rule(
        False, tr("Go again after a pair"), tr("After a pair, you go again."), always_saved=True
    )

    def __hash__(self) -> int:
        # Every position holds its rules, and hashing all the cards would slow the solver tenfold.
        return hash((self.players, self.counts))

    def __repr__(self) -> str:
        house_rules = [rule for rule in house_rules_of(Rules) if not rule.is_usual(self)]
        parts = [
            count(self.players, "player"),
            count(sum(self.counts), "token"),
            count(len(self.recipes), "recipe"),
            count(len(self.menus), "menu"),
            *(f"{rule.name}={rule.value(self)}" for rule in house_rules),
        ]
        return f"<{type(self).__name__}: {', '.join(parts)}>"

    @classmethod
    def read(
        cls,
        players: int,
        tokens: object = "standard",
        recipes: Any = None,
        menus: Any = None,
        first: object = None,
        **house_rules: object,
    ) -> Rules:
        """Rules from the arguments of `bw.MoonBeans`, checked."""
        counts = read_pool(tokens)
        offered = cards.read_menus(menus)
        if len(offered) < players:
            raise BeanError(
                f"Each player needs a menu, and there are {count(players, 'player')} but "
                f"{count(len(offered), 'menu')}. Add menus, or seat fewer players."
            )
        seat = None if first is None else whole(first, "first", 0, players - 1)
        return cls(
            players,
            counts,
            cards.read_recipes(recipes),
            offered,
            seat,
            **read_house_rules(Rules, house_rules),
        )

    def start(self, players: int | None = None) -> State:
        deck = tuple(
            card
            for card, recipe in enumerate(self.recipes)
            if all(self.counts[INDEX[kind]] for kind in recipe.beans)
        )
        nothing = ((),) * self.players
        table = tuple(range(sum(self.counts)))
        return State(self, "deal", table, self.counts, deck, nothing, nothing)

    def to_act(self, state: State) -> int | None:
        if state.phase == "flip":
            return state.seat
        asked = state.phase == "give_back" and len(set(state.pairs[state.seat])) > 1
        return state.seat if asked else None

    def legal_moves(self, state: State) -> list[Any]:
        if self.to_act(state) is None:
            return []
        return list(state.slots) if state.phase == "flip" else sorted(set(state.pairs[state.seat]))

    def chances(self, state: State) -> dict[Event, int]:
        match state.phase:
            case "reveal":
                slot = state.up[-1]
                return {Reveal(slot, kind): n for kind, n in reveal_chances(state, slot)}
            case "resolve":
                seen = state.seen
                a, b = seen[state.up[0]], seen[state.up[1]]
                return {Resolve(state.seat, (a, b), result_of(state, a, b)): 1}
            case "deal":
                return {DealMenu(len(state.menus), card): 1 for card in self._menus_left(state)}
            case "roll":
                seat = state.rollers[len(state.rolls)]
                return {StartRoll(seat, pips): 1 for pips in range(1, 7)}
            case "turn_up":
                return {TurnUp(card): 1 for card in state.deck}
            case "shuffle":
                return {Shuffle(): 1}
            case "give_back" if self.to_act(state) is None:
                return {Forfeit(state.seat, state.pairs[state.seat][0]): 1}
        return {}

    def _menus_left(self, state: State) -> list[int]:
        left = list(range(len(self.menus)))
        for menu in state.menus:  # A list of menus may hold one several times.
            left.remove(next(card for card in left if self.menus[card] == menu))
        return left

    def apply(self, state: State, event: Event) -> State:
        match event:
            case Flip(_, slot):
                return state._replace(phase="reveal", up=(*state.up, slot))
            case Reveal(slot, kind):
                others = [sighting for sighting in state.sightings if sighting.slot != slot]
                return state._replace(
                    phase="flip" if len(state.up) == 1 else "resolve",
                    sightings=(*others, Sighting(slot, kind, state.flips + 1)),
                    flips=state.flips + 1,
                )
            case Resolve():
                return self._resolve(state, event)
            case GiveBack(_, pair) | Forfeit(_, pair):
                return self._give_back(state, pair)
            case Shuffle():
                return self._end_turn(state._replace(sightings=()))
            case DealMenu(_, card):
                state = state._replace(menus=(*state.menus, self.menus[card]))
                if len(state.menus) < self.players:
                    return state
                everyone = tuple(range(self.players))
                return self._roll_off(state, everyone if self.first is None else (self.first,))
            case StartRoll(_, pips):
                rolls = (*state.rolls, pips)
                if len(rolls) < len(state.rollers):
                    return state._replace(rolls=rolls)
                rolled = zip(state.rollers, rolls, strict=True)
                return self._roll_off(state, tuple(seat for seat, n in rolled if n == max(rolls)))
        assert isinstance(event, TurnUp)
        at = len(state.recipes) if state.gap is None else state.gap
        state = state._replace(
            recipes=(*state.recipes[:at], self.recipes[event.card], *state.recipes[at:]),
            deck=tuple(card for card in state.deck if card != event.card),
        )
        return self._lay_recipes(state) if state.gap is None else self._end_turn(state)

    def _roll_off(self, state: State, rollers: tuple[int, ...]) -> State:
        if len(rollers) > 1:
            return state._replace(phase="roll", rollers=rollers, rolls=())
        return self._lay_recipes(state._replace(seat=rollers[0], rollers=(), rolls=()))

    def _lay_recipes(self, state: State) -> State:
        short = state.deck and len(state.recipes) < FACE_UP_RECIPES
        return state._replace(phase="turn_up" if short else "flip")

    def _resolve(self, state: State, event: Resolve) -> State:
        seat, (a, b) = state.seat, event.kinds
        if event.result == "pair":
            pairs = _with(state.pairs, seat, (*state.pairs[seat], pair_of(a, b)))
            state = self._remove(state, state.up)._replace(pairs=pairs)
            return self._end_turn(state, again=self.go_again)
        if event.result == "monster":
            flipped = zip(state.up, event.kinds, strict=True)
            monsters = [slot for slot, kind in flipped if kind == MONSTER]
            owed = min(len(monsters), len(state.pairs[seat]))
            state = self._remove(state, monsters)
            return state._replace(phase="give_back" if owed else "shuffle", owed=owed, up=())
        if recipe := recipe_for(state, a, b):
            state = state._replace(
                taken=_with(state.taken, seat, (*state.taken[seat], recipe)),
                recipes=tuple(other for other in state.recipes if other != recipe),
                gap=state.recipes.index(recipe),
            )
            if state.deck:
                return state._replace(phase="turn_up", up=())
        return self._end_turn(state)

    def _remove(self, state: State, slots: Sequence[int]) -> State:
        counts, seen = list(state.counts), state.seen
        for slot in slots:
            counts[INDEX[seen[slot]]] -= 1
        table = list(state.table)
        for slot in slots:
            table.remove(slot)
        return state._replace(
            table=tuple(table),
            sightings=tuple([s for s in state.sightings if s.slot not in slots]),
            counts=tuple(counts),
        )

    def _give_back(self, state: State, pair: Pair) -> State:
        held = list(state.pairs[state.seat])
        held.remove(pair)
        empty = sorted(set(range(sum(self.counts))) - set(state.table))
        return state._replace(
            phase="give_back" if state.owed > 1 else "shuffle",
            owed=state.owed - 1,
            pairs=_with(state.pairs, state.seat, tuple(held)),
            table=tuple(sorted((*state.table, *empty[:2]))),
            counts=changed(state.counts, pair, 1),
        )

    def _end_turn(self, state: State, *, again: bool = False) -> State:
        going = has_pair(state.counts) and state.turn + 1 < MAX_TURNS
        return state._replace(
            phase="flip" if going else "over",
            seat=state.seat if again else (state.seat + 1) % self.players,
            turn=state.turn + 1,
            up=(),
            gap=None,
        )

    def out_of_turns(self, state: State) -> bool:
        return state.turn >= MAX_TURNS

    def over(self, state: State) -> bool:
        # Under a user's own `winners`, somebody may win while there are still pairs to find.
        return state.phase == "over" or len(self.winners(state)) > 0

    def winners(self, state: State) -> list[int]:
        if state.phase != "over" or (self.out_of_turns(state) and has_pair(state.counts)):
            return []
        scores = self.scores(state)
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def outcome(self, state: State) -> Ending | None:
        """How the game ended, or None while it goes on."""
        if not self.over(state):
            return None
        winners = tuple(self.winners(state))
        stopped = not winners and self.out_of_turns(state) and has_pair(state.counts)
        return Ending(winners, tie=len(winners) > 1, unfinished=stopped)

    def event_of(self, state: State, move: Move) -> Flip | GiveBack:
        """What `apply` is given for one of `legal_moves`."""
        return Flip(state.seat, move) if isinstance(move, int) else GiveBack(state.seat, move)

    def ends_round(self, state: State, event: Event) -> bool:
        return self.apply(state, event).turn > state.turn

    def scores(self, state: State) -> tuple[int, ...]:
        scores = [0] * self.players
        for seat, menu in enumerate(state.menus):
            from_recipes = sum(recipe.points for recipe in state.taken[seat])
            scores[seat] = menu_points(menu, collection(state.pairs[seat])) + from_recipes
        return tuple(scores)


def scorecard(state: State, seat: int, name: str, *, aided: bool) -> Scorecard:
    """A seat's scorecard, with whatever a user's own `scores` adds to it."""
    menu, pairs, recipes = state.menus[seat], state.pairs[seat], state.taken[seat]
    card = usual_scorecard(name, menu, pairs, recipes, aided=aided)
    if may_differ(state.rules, "scores"):
        extra = state.scores[seat] - card.total
        return replace(card, house_points=extra, house_gains=partial(_gains, state, seat))
    return card


def _gains(state: State, seat: int) -> dict[str, int]:
    gains = {}
    for kind in BEANS:
        pairs = list(state.pairs)
        pairs[seat] += ((kind, kind),)
        gains[kind] = state._replace(pairs=tuple(pairs)).scores[seat] - state.scores[seat]
    return gains
