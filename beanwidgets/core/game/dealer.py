"""Settling chance. A dealer holds a game's secrets, and is never changed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from .. import random
from .rules import MoveOrOutcome, S

Chances = Callable[[S], Mapping[MoveOrOutcome, int]]


class Dealer(Protocol[S]):
    def resolve(self, state: S, chances: Chances[S]) -> MoveOrOutcome:
        """Which of `chances(state)` happens."""

    def after(self, state: S, event: MoveOrOutcome) -> Dealer[S]:
        """The dealer once chance has brought `event`."""


class RandomDealer(NamedTuple):
    """The dealer of a game with nothing hidden: each chance event takes the next random number."""

    stream: int
    draws: int = 0

    @classmethod
    def from_seed(cls, seed: int) -> RandomDealer:
        return cls(random.stream(seed, random.DEALER))

    @property
    def number(self) -> int:
        return random.draw(self.stream, self.draws)

    def resolve(self, state: S, chances: Chances[S]) -> MoveOrOutcome:
        return random.pick(self.number, list(chances(state).items()))

    def after(self, state: object, event: MoveOrOutcome) -> RandomDealer:
        return type(self)(self.stream, self.draws + 1)
