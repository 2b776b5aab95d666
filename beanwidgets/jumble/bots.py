"""Jumble's built-in bots."""

from __future__ import annotations

from dataclasses import dataclass

from ..core.bots import BuiltInBot
from .state import Move, State


@dataclass(frozen=True, repr=False)
class Random(BuiltInBot):
    """Each card that it may take is equally likely."""

    game = "jumble"

    def __call__(self, state: State) -> list[Move]:
        return state.legal_moves


@dataclass(frozen=True, repr=False)
class Leader(BuiltInBot):
    """Each card of the opponents who hold the most is equally likely."""

    game = "jumble"

    def __call__(self, state: State) -> list[Move]:
        sizes = [0 if seat == state.to_act else len(hand) for seat, hand in enumerate(state.hands)]
        return [move for move in state.legal_moves if sizes[move[0]] == max(sizes)]


@dataclass(frozen=True, repr=False)
class Optimal(BuiltInBot):
    """Takes the card that gives it the best chance to win, if the others play as Leader."""

    game = "jumble"

    def __call__(self, state: State) -> list[Move]:
        from .solver.tables import best_grabs

        return best_grabs(state)
