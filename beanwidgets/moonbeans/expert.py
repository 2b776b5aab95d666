"""Expert's judgement: every way to play this turn, against what it leaves for the next player.

A turn is worth the points that it gains, less a monster's cost, less the next player's prospects.
Slots of one kind are alike, and so are unseen slots, so the search runs over kinds.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from .bots import cheapest_pairs
from .scoring import collection, pair_gains
from .state import State
from .tokens import BEANS, CHAMELEON, MONSTER, is_pair, pair_of

#: How much of a pair's worth is what it adds now. The rest is what an average pair adds in the end.
_NOW = 0.5
#: A lucky find by the next player counts for less than a sure one: searching also helps us.
_LUCK = 0.6
_UNSEEN = ""

Known = tuple[str, ...]


def _pair_values(state: State, seat: int) -> dict[str, float]:
    menu = state.menus[seat]
    rates = [dish.points / sum(dish.beans.values()) for dish in menu.dishes] or [0.5]
    usual = 1.8 * sum(rates) / len(rates)
    gains = pair_gains(menu, collection(state.pairs[seat]))
    # Late in the game there is no time for a pair to come good.
    now = _NOW if len(state.table) > 12 else 0.9
    values = {kind: now * gains[kind] + (1 - now) * usual for kind in BEANS}
    return values | {CHAMELEON: max(values.values()), MONSTER: usual if state.pairs[seat] else 0}


def _without(known: Known, *kinds: str) -> Known:
    left = list(known)
    for kind in kinds:
        left.remove(kind)
    return tuple(left)


def _worth(values: dict[str, float], a: str, b: str) -> float:
    return (values[a] + values[b]) / 2


def best_moves(state: State) -> list[Any]:
    if state.phase == "give_back":
        return cheapest_pairs(state)
    players = state.rules.players
    mine = _pair_values(state, state.seat)
    theirs = _pair_values(state, (state.seat + 1) % players)
    rivalry = 1 / (players - 1) if players > 1 else -0.5
    points = {recipe.beans: recipe.points for recipe in state.recipes}
    seen, unseen = state.seen, state.unseen
    hidden = sum(unseen.values())

    @cache
    def prospects(known: Known, gone: tuple[str, str] | None, depth: int = 0) -> float:
        """What the player to move can expect, over the one after."""
        values = mine if depth % 2 and players == 2 else theirs
        kinds = sorted(set(known))
        pairs = [
            (_worth(values, a, b), a, b)
            for i, a in enumerate(kinds)
            for b in kinds[i:]
            if is_pair(a, b) and (a != b or known.count(a) > 1)
        ]
        recipes = {two: n for two, n in points.items() if two != gone}
        if pairs:
            gain, a, b = max(pairs)
            return gain - (prospects(_without(known, a, b), gone, depth + 1) if depth < 2 else 0)
        ready = [(n, two) for two, n in recipes.items() if two[0] in kinds and two[1] in kinds]
        if ready:
            gain, two = max(ready)
            return gain - (prospects(known, two, depth + 1) if gone is None else 0)
        luck = 0.0
        for kind, n in unseen.items():
            if kind == MONSTER:
                luck -= n * values[kind]
            elif kind in kinds or (kinds and CHAMELEON in (kind, *kinds)):
                luck += n * values[kind]
            else:
                luck += n * max((recipes.get(pair_of(kind, k), 0) for k in kinds), default=0)
        return _LUCK * luck / (hidden or 1)

    def turn_value(a: str, b: str, known: Known) -> float:
        if MONSTER in (a, b):
            return -mine[MONSTER] * (a, b).count(MONSTER) - rivalry * prospects((), None)
        if is_pair(a, b):
            follows = -0.5 if state.rules.go_again else rivalry
            return _worth(mine, a, b) - follows * prospects(_without(known, a, b), None)
        two = pair_of(a, b)
        return points.get(two, 0) - rivalry * prospects(known, two if two in points else None)

    def seconds(first: str, known: Known, *, new: bool) -> dict[str, float]:
        """The value of each second flip. `known` includes the first token, which may be `new`."""
        options = {kind: turn_value(first, kind, known) for kind in set(_without(known, first))}
        rest = {kind: n - (new and kind == first) for kind, n in unseen.items()}
        if total := sum(rest.values()):
            options[_UNSEEN] = sum(
                n / total * turn_value(first, kind, tuple(sorted((*known, kind))))
                for kind, n in rest.items()
                if n
            )
        return options

    known = tuple(sorted(seen.values()))
    if state.up:
        options = seconds(seen[state.up[0]], known, new=False)
    else:
        # A known token starts a turn only to take something, so that every turn moves play on.
        options = {}
        for first in set(known):
            takes = [
                turn_value(first, kind, known)
                for kind in set(_without(known, first))
                if is_pair(first, kind) or pair_of(first, kind) in points
            ]
            if takes:
                options[first] = max(takes)
        if hidden:
            options[_UNSEEN] = sum(
                n / hidden * max(seconds(kind, tuple(sorted((*known, kind))), new=True).values())
                for kind, n in unseen.items()
            )
    best = max(options.values()) - 1e-9
    return [slot for slot in state.slots if options.get(seen.get(slot, _UNSEEN), -1e9) >= best]
