"""Expert's judgement: every way to play this turn, against what it leaves for the next player.

Slots of one kind are alike, and so are unseen slots, so the search runs over kinds. The weights
were tuned by simulation against Perfect, with two players and the standard pool.
"""

from __future__ import annotations

from functools import lru_cache
from statistics import fmean

from ..rules.cards import Menu
from ..rules.rules import State
from ..rules.scoring import collection, pair_gains
from ..rules.tokens import BEANS, CHAMELEON, MONSTER, Pair, is_pair, pair_of
from .from_memory import cheapest_pairs

#: Of a pair's two beans, about this many end up in a dish.
_BEANS_USED = 1.7
#: With this few tokens left, a pair is mostly worth what it adds now.
LATE, NOW = 18, 0.75
#: Taking a recipe leaves its tokens known to everyone, so its points count for less.
RECIPE = 0.8
#: How much a searching player's lucky finds count, and how much their blind second flips give away.
LUCK, GIVEAWAY = 0.65, 0.75
#: Known pairs are followed for this many turns after the next one.
DEEPEST = 2
#: Values this close are equal.
EQUAL = 1e-9
_UNSEEN = ""

Known = tuple[str, ...]
Values = dict[str, float]


def best_moves(state: State) -> list[int] | list[Pair]:
    if state.phase == "give_back":
        return cheapest_pairs(state)
    seen, turn = state.seen, _Turn(state)
    known = tuple(sorted(seen.values()))
    options = turn.seconds(seen[state.up[0]], known, new=False) if state.up else turn.firsts(known)
    best = max(options.values()) - EQUAL
    good = {kind for kind, value in options.items() if value >= best}
    return [slot for slot in state.slots if seen.get(slot, _UNSEEN) in good]


@lru_cache(maxsize=64)
def usual_values(menu: Menu) -> tuple[Values, float]:
    """What a pair of each kind is usually worth on a menu, and the mean of those."""
    rates = [(dish.beans, dish.points / sum(dish.beans.values())) for dish in menu.dishes]
    usual = {}
    for kind in BEANS:
        uses = [rate for beans, rate in rates if kind in beans]
        usual[kind] = _BEANS_USED * fmean(uses) if uses else 0.0
    mean = fmean(usual.values()) or 1
    return {kind: (value + mean) / 2 for kind, value in usual.items()}, mean


def _pair_values(state: State, seat: int) -> Values:
    """What a pair of each kind is worth to a seat, and what a monster costs it."""
    menu = state.menus[seat]
    values, mean = usual_values(menu)
    if len(state.table) <= LATE:
        now = pair_gains(menu, collection(state.pairs[seat]))
        values = {kind: NOW * now[kind] + (1 - NOW) * value for kind, value in values.items()}
    monster_cost = mean if state.pairs[seat] else 0.0
    return values | {CHAMELEON: max(values.values()), MONSTER: monster_cost}


def _with(known: Known, kind: str) -> Known:
    return tuple(sorted((*known, kind)))


def _without(known: Known, *kinds: str) -> Known:
    left = list(known)
    for kind in kinds:
        left.remove(kind)
    return tuple(left)


class _Turn:
    def __init__(self, state: State) -> None:
        rules = state.rules
        self.mine = _pair_values(state, state.seat)
        self.theirs = _pair_values(state, (state.seat + 1) % rules.players)
        #: How much the next mover's prospects count against us. Negative when we are that mover.
        self.rivalry = 1 / (rules.players - 1) if rules.players > 1 else -0.5
        self.after_pair = -0.5 if rules.go_again else self.rivalry
        richest_first = sorted(state.recipes, key=lambda recipe: -recipe.points)
        self.points = {recipe.beans: RECIPE * recipe.points for recipe in richest_first}
        self.deck = [rules.recipes[card] for card in state.deck]
        self.unseen = state.unseen
        self.hidden = sum(self.unseen.values())
        self._memo: dict[tuple[Known, Pair | None, int], float] = {}

    def firsts(self, known: Known) -> Values:
        """A known token starts a turn only to take something, so every turn moves play on."""
        options = {}
        for first in set(known):
            takes = [
                self._value(first, kind, known)
                for kind in set(_without(known, first))
                if is_pair(first, kind) or pair_of(first, kind) in self.points
            ]
            if takes:
                options[first] = max(takes)
        if self.hidden:
            options[_UNSEEN] = sum(
                count / self.hidden * max(self.seconds(kind, _with(known, kind), new=True).values())
                for kind, count in self.unseen.items()
            )
        return options

    def seconds(self, first: str, known: Known, *, new: bool) -> Values:
        """The value of each second flip. `known` includes the first token, which may be `new`."""
        options = {kind: self._value(first, kind, known) for kind in set(_without(known, first))}
        rest = dict(self.unseen)
        if new:
            rest[first] -= 1
        if total := sum(rest.values()):
            options[_UNSEEN] = sum(
                count / total * self._value(first, kind, _with(known, kind))
                for kind, count in rest.items()
                if count
            )
        return options

    def _value(self, first: str, second: str, known: Known) -> float:
        """What these two flips gain, less what they leave for the next player."""
        if MONSTER in (first, second):
            return -self.mine[MONSTER] * (first, second).count(MONSTER)
        if is_pair(first, second):
            gain = (self.mine[first] + self.mine[second]) / 2
            return gain - self.after_pair * self._prospects(_without(known, first, second), None, 0)
        two = pair_of(first, second)
        taken = two if two in self.points else None
        return self.points.get(two, 0) - self.rivalry * self._prospects(known, taken, 0)

    def _prospects(self, known: Known, taken: Pair | None, depth: int) -> float:
        """What the player to move can expect, over the one after. `taken` is a recipe now gone.

        `depth` counts turns after the next one, so it is odd when the turn is ours again.
        """
        key = known, taken, depth
        if key not in self._memo:
            sure = self._sure_thing(known, taken, depth)
            self._memo[key] = self._search(set(known), taken, depth) if sure is None else sure
        return self._memo[key]

    def _sure_thing(self, known: Known, taken: Pair | None, depth: int) -> float | None:
        """The value of taking a known pair, or else a known recipe. None if there is neither."""
        values = self.mine if depth % 2 == 1 else self.theirs
        kinds = set(known)
        pairs = [(kind, kind) for kind in kinds if known.count(kind) > 1]
        if CHAMELEON in kinds:
            pairs += [(CHAMELEON, kind) for kind in kinds - {CHAMELEON}]
        if pairs:
            gain, a, b = max(((values[a] + values[b]) / 2, a, b) for a, b in pairs)
            if depth >= DEEPEST:
                return gain
            return gain - self._prospects(_without(known, a, b), taken, depth + 1)
        for two, points in self.points.items():
            if two != taken and kinds.issuperset(two):
                if taken is not None:  # The search follows only one recipe being taken.
                    return points
                return points - self._prospects(known, two, depth + 1)
        return None

    def _search(self, kinds: set[str], taken: Pair | None, depth: int) -> float:
        """With nothing sure to take, the player flips an unseen token."""
        our_turn = depth % 2 == 1
        values, other = (self.mine, self.theirs) if our_turn else (self.theirs, self.mine)
        finds = {MONSTER: -values[MONSTER]}
        for (a, b), points in self.points.items():
            if (a, b) != taken and (a in kinds or b in kinds):
                finds.setdefault(b if a in kinds else a, points)
        # The kinds that would make a pair with a known token.
        partners = {*kinds, CHAMELEON} if kinds else set()
        if CHAMELEON in kinds:
            partners.update(BEANS)
        finds |= {kind: values[kind] for kind in partners}
        luck = missed = gifts = 0.0
        for kind, count in self.unseen.items():
            chance = count / self.hidden
            if kind in finds:
                luck += chance * finds[kind]
            else:
                missed += chance
            if kind in partners:
                gifts += chance * other[kind]
        value = LUCK * luck
        if not our_turn:
            value -= GIVEAWAY * missed * gifts
        if taken and self.deck:  # The card that replaces a recipe may be there for the taking too.
            ready = [recipe.points for recipe in self.deck if kinds.issuperset(recipe.beans)]
            value += (sum(ready) - 2 * value * len(ready)) / len(self.deck)
        return value
