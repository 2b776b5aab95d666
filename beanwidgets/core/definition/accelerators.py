"""Solvers and kernels that restate a game's rules for speed.

Each is used only for rules that pass `is_accelerated`, and for the bots that it lists. Anything
else goes to the general solver, or is played by the rules themselves.
"""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import Any, NamedTuple, Protocol, final

from ..game.bots import Bot
from ..game.referee import Referee
from ..game.rules import Rules, S, is_accelerated
from ..probability.forecast import Work
from ..probability.prospects import EndingChances


class Solved(Protocol):
    """One table, solved exactly."""

    def method(self, state: Any) -> str:
        """How the values were found, and anything that a reader of them should know."""

    def value(self, state: Any) -> Sequence[float]:
        """Each seat's chance to win, then the chance of a joint finish."""

    def prospects(self, state: Any) -> EndingChances:
        """`value`, with the chances that nobody wins."""

    def lengths(self, state: Any) -> dict[float, float]:
        """The chance of each number of rounds still to play."""

    def scores(self, state: Any) -> list[dict[float, float]]:
        """By seat, the chance of each final score."""


class Listable(NamedTuple):
    #: It may merge positions that are alike.
    referee: Referee[Any]
    #: Roughly how many positions there are, if that can be told without listing them.
    positions: float = 0
    #: How many times slower than usual a position is to list. The limits shrink to match.
    cost: int = 1


class SampleSizes(NamedTuple):
    """How many games to play, where the answer is sampled."""

    forecast: int
    #: From each position of a review.
    review: int
    #: Events × games × rounds in a game. A long review plays fewer games, to keep near this.
    review_work: int
    review_fewest: int


class Accelerators:
    """As it stands, this is for a game that has none."""

    by_the_rules = SampleSizes(forecast=4000, review=200, review_work=400_000, review_fewest=20)
    compiled = by_the_rules
    #: Up to this many games, the rules finish before a compiler has started.
    few_games = 0
    #: A game that is too big to solve gets small enough near its end.
    has_endgames = False
    #: Whether it has a `kernel`, and whether it has a `solve`.
    with_kernel = with_solver = False

    @final
    def has_kernel(self, rules: Rules[S]) -> bool:
        return self.with_kernel and is_accelerated(rules)

    @final
    def has_solver(self, rules: Rules[S]) -> bool:
        return self.with_solver and is_accelerated(rules)

    def for_listing(
        self, referee: Referee[Any], bots: Sequence[Bot | None], state: Any
    ) -> Listable | str:
        """How the general solver should list what can follow `state`, or why it should not try."""
        return Listable(referee)

    def solve(self, rules: Any, bots: Sequence[Bot]) -> Work[Solved | str]:
        """Where it has a solver: the solved table, or why it must be sampled."""
        raise NotImplementedError

    def kernel(self) -> ModuleType:
        """Import the kernel. Raises ImportError where there is no compiler."""
        raise NotImplementedError

    def kernel_is_loaded(self) -> bool:
        return False

    def compiles(self, bot: Bot) -> bool:
        """Whether the kernel plays this bot at full speed, with nothing to ask it first."""
        return False
