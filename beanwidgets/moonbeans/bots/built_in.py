"""Moon Beans' built-in bots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.arguments import explain_bad_call, whole
from ...core.game.bots import BotSetting, BuiltInBot
from ...core.game.rules import Move, may_differ
from ..rules.events import Flip, Reveal, State
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import Pair, is_pair


class _Planner(BuiltInBot):
    """A bot that flips a token it has seen only with a second flip in mind."""

    def among(self, legal: Sequence[Move], state: State) -> list[Move]:
        """If a user's rules forbid that second flip, it would try the same thing for ever."""
        liked = self(state)
        seen, rules = state.seen, state.rules
        if state.phase != "flip" or state.up or not may_differ(rules, "legal_moves"):
            return liked

        def can_follow_up(slot: int) -> bool:
            shown = rules.apply(
                rules.apply(state, Flip(state.seat, slot)), Reveal(slot, seen[slot])
            )
            return shown.phase != "flip" or not set(self(shown)).isdisjoint(shown.legal_moves)

        return [slot for slot in liked if slot not in seen or can_follow_up(slot)]


@dataclass(frozen=True, repr=False)
class Random(BuiltInBot):
    """Remembers nothing. Every move is equally likely."""

    game = "moonbeans"

    def __call__(self, state: State) -> list[Move]:
        return state.legal_moves


@dataclass(frozen=True, repr=False)
class Perfect(_Planner):
    """Remembers everything since the last shuffle, and takes what it knows of."""

    game = "moonbeans"

    def __call__(self, state: State) -> list[Move]:
        return play_from_memory(state, state.seen)


@dataclass(frozen=True, repr=False, init=False)
class Forgetful(_Planner):
    """Plays as Perfect, knowing only the token face up and the `k` flips before it."""

    game = "moonbeans"
    dial = BotSetting("k", "Memory", "Flips remembered", usual=8, most=40)
    k: int

    @explain_bad_call
    def __init__(self, k: int = 8) -> None:
        vars(self)["k"] = whole(k, "k, the number of flips remembered,", 0, 100_000)

    def __call__(self, state: State) -> list[Move]:
        return play_from_memory(state, self.remembers(state))

    def remembers(self, state: State) -> dict[int, str]:
        forgotten = state.flips - len(state.up) - self.k
        return {slot: kind for slot, kind, flip in state.sightings if flip > forgotten}


@dataclass(frozen=True, repr=False)
class Prompted(_Planner):
    """Stands for a person who has had a hint: Perfect in that turn, and Forgetful() after it."""

    game = "moonbeans"
    turn: int

    def __call__(self, state: State) -> list[Move]:
        return Perfect()(state) if state.turn == self.turn else Forgetful()(state)


@dataclass(frozen=True, repr=False)
class Expert(_Planner):
    """Remembers everything, and weighs points, monsters and what a flip gives away."""

    game = "moonbeans"

    def __call__(self, state: State) -> list[Move]:
        from .expert import best_moves

        return best_moves(state)


@dataclass(frozen=True, repr=False)
class Wizard(_Planner):
    """The strongest: it weighs a turn as Expert does, by values that it learnt from self-play."""

    game = "moonbeans"
    ponders = needs_compiling = True

    def __call__(self, state: State) -> list[Move]:
        from .wizard import best_moves

        return best_moves(state)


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
