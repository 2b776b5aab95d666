"""Solvers and kernels that restate a game's rules for speed.

Each is used only for rules that pass `is_accelerated`, and for the bots that it lists. Anything
else goes to the general solver, or is played by the rules themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, final

from ..game.bots import Bot
from ..game.log import LogEntry
from ..game.referee import Referee
from ..game.rules import Rules, S, is_accelerated
from ..probability.forecast import Work
from ..probability.prospects import EndingChances

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .results import Results

#: A game's class of rules.
R = TypeVar("R")
S_contra = TypeVar("S_contra", contravariant=True)
R_contra = TypeVar("R_contra", contravariant=True)


class KernelPlayer(Protocol):
    def play(self, seed: int, games: NDArray[np.int64]) -> Work[Results]: ...

    def check(self) -> None:
        """Raise Impure if a user's bot has changed its mind."""


class Kernel(Protocol[S_contra, R_contra]):
    """A module that plays one game in compiled code, seed for seed as its rules would."""

    def supports(self, rules: R_contra, bots: tuple[Bot, ...]) -> bool: ...

    def is_warm(self, bots: tuple[Bot, ...]) -> bool:
        """Whether it is compiled already, for these bots."""

    def Player(self, state: S_contra, bots: tuple[Bot, ...]) -> KernelPlayer: ...


class Played(NamedTuple):
    """Where a game stopped, and how long it had gone on."""

    state: Any
    rounds: int
    events: int


class Solved(Protocol[S_contra]):
    """One table, solved exactly."""

    def method(self, state: S_contra) -> str:
        """How the values were found, and anything that a reader of them should know."""

    def value(self, state: S_contra) -> Sequence[float]:
        """Each seat's chance to win, then the chance of a joint finish."""

    def prospects(self, state: S_contra) -> EndingChances:
        """`value`, with the chances that nobody wins."""

    def lengths(self, state: S_contra) -> dict[float, float]:
        """The chance of each number of rounds still to play."""

    def scores(self, state: S_contra) -> list[dict[float, float]]:
        """By seat, the chance of each final score."""


@dataclass(frozen=True)
class Listable(Generic[S]):
    #: It may merge positions that are alike.
    referee: Referee[S]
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


class Accelerators(Generic[S, R]):
    """A game's own solver and kernel. This base class is for a game that has neither."""

    by_the_rules = SampleSizes(forecast=4000, review=200, review_work=400_000, review_fewest=20)
    compiled = by_the_rules
    #: Up to this many games, the rules finish before a compiler has started.
    few_games = 0
    #: A game that is too big to solve gets small enough near its end.
    has_endgames = False
    #: Whether it has a `kernel`, a `solve` and a `play_out`.
    with_kernel = with_solver = with_play_out = False

    @final
    def has_kernel(self, rules: Rules[S]) -> bool:
        return self.with_kernel and is_accelerated(rules)

    @final
    def has_solver(self, rules: Rules[S]) -> bool:
        return self.with_solver and is_accelerated(rules)

    def for_listing(
        self, referee: Referee[S], bots: Sequence[Bot | None], state: S
    ) -> Listable[S] | str:
        """How the general solver should list what can follow `state`, or why it should not try."""
        return Listable(referee)

    def solve(self, rules: R, bots: Sequence[Bot]) -> Work[Solved[S] | str]:
        """Where it has a solver: the solved table, or why it must be sampled."""
        raise NotImplementedError

    def play_out(
        self,
        referee: Referee[S],
        bots: Sequence[Bot],
        first: LogEntry[S],
        each_round: Callable[[S], object] | None,
    ) -> Work[Played]:
        """Where it has one: a quicker way through one game in Python, for any bots."""
        raise NotImplementedError

    def kernel(self) -> Kernel[S, R]:
        """Import the kernel. Raises ImportError where there is no compiler."""
        raise NotImplementedError

    def kernel_is_loaded(self) -> bool:
        return False

    def compiles(self, bot: Bot) -> bool:
        """Whether the kernel plays this bot at full speed, with nothing to ask it first."""
        return False
