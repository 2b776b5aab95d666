"""Jumble's bots that need no solver."""

from __future__ import annotations

from dataclasses import dataclass

from ...core.game.bots import BuiltInBot
from ..rules.events import Move
from ..rules.rules import State


@dataclass(frozen=True, repr=False)
class Random(BuiltInBot):
    """Each card that it may take is equally likely."""

    game = "jumble"

    def __call__(self, state: State) -> list[Move]:
        return state.legal_moves


@dataclass(frozen=True, repr=False)
class Leader(BuiltInBot):
    """Each card of the opponents who hold the most is equally likely.

    Under `keep` it takes a card that completes its set, whoever holds it. Failing that, it prefers
    those of the leaders' cards that it lacks.
    """

    game = "jumble"
    version = 2

    def __call__(self, state: State) -> list[Move]:
        sizes = [0 if seat == state.to_act else len(hand) for seat, hand in enumerate(state.hands)]
        moves = state.legal_moves
        leaders = [move for move in moves if sizes[move[0]] == max(sizes)]
        if not state.rules.keep or state.to_act is None:
            return leaders
        hand = state.hands[state.to_act]
        wanted = moves if len(hand) == state.rules.colors - 1 else leaders
        return [move for move in wanted if move[1] not in hand] or leaders


class BestReplying(BuiltInBot):
    """The base class of `Optimal`, by which the solver knows it. `Optimal` imports the solver."""

    game = "jumble"
    version = 2
    ponders = True
