"""The moves of a player who takes whatever they remember."""

from __future__ import annotations

from itertools import filterfalse

from ...core.game.rules import Move
from ..rules.rules import State
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import CHAMELEON, KINDS, MONSTER, Pair, is_pair

_PARTNERS = {kind: {other for other in KINDS if is_pair(kind, other)} for kind in KINDS}


def cheapest_pairs(state: State) -> list[Pair]:
    menu, counts = state.menus[state.seat], collection(state.pairs[state.seat])
    left = {pair: menu_points(menu, changed(counts, pair, -1)) for pair in state.legal_moves}
    return [pair for pair, points in left.items() if points == max(left.values())]


def known_pairs(state: State, known: dict[int, str]) -> list[int]:
    """The slots that start, or with a token face up complete, a pair that is known."""
    if state.up:
        first = known[state.up[0]]
        partners = _PARTNERS[first]
        return sorted([s for s, kind in known.items() if kind in partners and s != state.up[0]])
    once, paired = set(), set()
    for kind in known.values():
        if kind in once:
            paired.add(kind)
        once.add(kind)
    if CHAMELEON in once and len(once - {MONSTER}) > 1:
        paired = once
    paired.discard(MONSTER)
    return sorted([slot for slot, kind in known.items() if kind in paired]) if paired else []


def known_recipes(state: State, known: dict[int, str]) -> list[int]:
    """The same, for the richest recipe that is known."""
    kinds = set(known.values())
    first = known[state.up[0]] if state.up else None
    ready = [
        recipe
        for recipe in state.recipes
        if kinds.issuperset(recipe.beans) and (first is None or first in recipe.beans)
    ]
    if not ready:
        return []
    top = max(recipe.points for recipe in ready)
    wanted = {kind for r in ready if r.points == top for kind in r.beans} - {first}
    return sorted([slot for slot, kind in known.items() if kind in wanted])


def play_from_memory(state: State, known: dict[int, str]) -> list[Move]:
    if state.phase == "give_back":
        return cheapest_pairs(state)
    return (
        known_pairs(state, known)
        or known_recipes(state, known)
        or list(filterfalse(known.__contains__, state.table))
        or list(state.slots)
    )
