"""Expert's judgement: every way to play this turn, against what it leaves for the next player.

A turn is worth the points that it gains, less a monster's cost, less the next player's prospects.
Slots of one kind are alike, and so are unseen slots, so the search runs over kinds.
"""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from ..core.random import shuffled
from .bots import cheapest_pairs
from .cards import Menu
from .scoring import collection, pair_gains
from .state import State
from .tokens import BEANS, CHAMELEON, INDEX, MONSTER, Counts, is_pair, pair_of

#: With this few tokens left, a pair is worth what it adds now: it has no time to come good.
_LATE = 12
#: A lucky find by the next player counts for less than a sure one: searching also helps us.
_LUCK = 0.4
_UNSEEN = ""

Known = tuple[str, ...]


@lru_cache(maxsize=64)
def _usual_gains(menu: Menu, pool: Counts, players: int) -> dict[str, float]:
    """What a pair of each kind adds by the end, over a spread of likely collections."""
    pairs = [(kind, kind) for kind in BEANS for _ in range(pool[INDEX[kind]] // 2)]
    hands = [shuffled(pairs, key)[: len(pairs) // players] for key in range(12)]
    gains = [pair_gains(menu, collection(hand)) for hand in hands]
    return {kind: sum(gain[kind] for gain in gains) / len(gains) for kind in BEANS}


def _pair_values(state: State, seat: int) -> dict[str, float]:
    menu, rules = state.menus[seat], state.rules
    values = _usual_gains(menu, rules.counts, rules.players)
    mean = sum(values.values()) / len(values)
    values = {kind: _FLAT * mean + (1 - _FLAT) * value for kind, value in values.items()}
    if len(state.table) <= _LATE:
        now = pair_gains(menu, collection(state.pairs[seat]))
        values = {kind: 0.7 * now[kind] + 0.3 * value for kind, value in values.items()}
    return values | {
        CHAMELEON: max(values.values()),
        MONSTER: _MON * mean * bool(state.pairs[seat]),
    }


_PASS = None
_FLAT, _MON, _NEW = 0.3, 0.6, 1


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
    deck = [(state.rules.recipes[c].beans, state.rules.recipes[c].points) for c in state.deck]
    seen, unseen = state.seen, state.unseen
    hidden = sum(unseen.values())

    @cache
    def prospects(known: Known, gone: tuple[str, str] | None, depth: int = 0) -> float:
        """What the player to move can expect, over the one after."""
        values = mine if depth % 2 and players == 2 else theirs
        kinds = set(known)
        if len(kinds) < len(known) or (CHAMELEON in kinds and len(known) > 1):
            pairs = [(kind, kind) for kind in kinds if known.count(kind) > 1]
            pairs += [(CHAMELEON, kind) for kind in kinds - {CHAMELEON} if CHAMELEON in kinds]
            gain, a, b = max((_worth(values, a, b), a, b) for a, b in pairs)
            return gain - (prospects(_without(known, a, b), gone, depth + 1) if depth < 2 else 0)
        finds: dict[str, float] = {}
        for (a, b), n in sorted(points.items(), key=lambda card: -card[1]):
            if (a, b) != gone:
                if a in kinds and b in kinds:
                    return n - (prospects(known, (a, b), depth + 1) if gone is None else 0)
                if a in kinds or b in kinds:
                    finds.setdefault(b if a in kinds else a, n)
        for kind in BEANS if CHAMELEON in kinds else (*kinds, CHAMELEON) if kinds else ():
            finds[kind] = values[kind]
        finds[MONSTER] = -values[MONSTER]
        luck = sum(n * finds.get(kind, 0) for kind, n in unseen.items())
        luck *= _LUCK / (hidden or 1)
        if gone and deck:  # The card that replaces a recipe may be there for the taking too.
            gifts = [n for (a, b), n in deck if a in kinds and b in kinds]
            luck += _NEW * (sum(gifts) - 2 * luck * len(gifts)) / len(deck)
        return luck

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
        if _PASS is not None and not options and len(set(known)) > 1 and state.turn % 3:
            options = dict.fromkeys(known, _PASS - rivalry * prospects(known, None))
        if hidden:
            options[_UNSEEN] = sum(
                n / hidden * max(seconds(kind, tuple(sorted((*known, kind))), new=True).values())
                for kind, n in unseen.items()
            )
    best = max(options.values()) - 1e-9
    return [slot for slot in state.slots if options.get(seen.get(slot, _UNSEEN), -1e9) >= best]
