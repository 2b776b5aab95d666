"""Moon Beans' built-in bots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.arguments import explain_bad_call, whole
from ...core.game.bots import BotSetting, BuiltInBot
from ...core.game.rules import Move, may_differ
from ...core.text.words import tr
from ..rules.events import Flip, Reveal
from ..rules.rules import State
from .from_memory import play_from_memory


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
    dial = BotSetting("k", "Memory", tr("Flips remembered"), usual=8, most=40)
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
