"""The moves of a player who takes whatever they remember."""

from __future__ import annotations

from ...core.game.rules import Move
from ..rules.rules import State
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import Pair, is_pair


def cheapest_pairs(state: State) -> list[Pair]:
    menu, counts = state.menus[state.seat], collection(state.pairs[state.seat])
    left = {pair: menu_points(menu, changed(counts, pair, -1)) for pair in state.legal_moves}
    return [pair for pair, points in left.items() if points == max(left.values())]


def known_pairs(state: State, known: dict[int, str]) -> list[int]:
    """The slots that start, or with a token face up complete, a pair that is known."""
    if state.up:
        first = known[state.up[0]]
        return sorted(s for s, kind in known.items() if s not in state.up and is_pair(first, kind))
    kinds = list(known.values())
    paired = {
        a
        for a in set(kinds)
        for b in set(kinds)
        if is_pair(a, b) and (a != b or kinds.count(a) > 1)
    }
    return sorted(slot for slot, kind in known.items() if kind in paired)


def known_recipes(state: State, known: dict[int, str]) -> list[int]:
    """The same, for the richest recipe that is known."""
    kinds = set(known.values())
    first = {known[slot] for slot in state.up}
    ready = [r for r in state.recipes if kinds.issuperset(r.beans) and first.issubset(r.beans)]
    top = max((recipe.points for recipe in ready), default=0)
    wanted = {kind for r in ready if r.points == top for kind in r.beans} - first
    return sorted(slot for slot, kind in known.items() if kind in wanted)


def play_from_memory(state: State, known: dict[int, str]) -> list[Move]:
    if state.phase == "give_back":
        return cheapest_pairs(state)
    return (
        known_pairs(state, known)
        or known_recipes(state, known)
        or [slot for slot in state.table if slot not in known]
        or list(state.slots)
    )
