"""Who will win, and when."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Sequence
from functools import cached_property, partial
from typing import TypeVar

from .display import bar, join, percent, table, tag
from .distribution import Distribution
from .errors import BeanError
from .rounding import Rounded

T = TypeVar("T")

#: Long work that yields often, so that a board can do it between clicks.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Do all of the work now."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def finish_within(work: Work[T], seconds: float, otherwise: T) -> T:
    """Do the work now, unless it takes too long."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
    work.close()
    return otherwise


class Forecast:
    """`win` by seat, `tie`, and the `length` still to play. `error` is a 95 % half-width."""

    def __init__(
        self,
        names: Sequence[str],
        win: Sequence[float],
        tie: float,
        length: Callable[[], Distribution],
        method: str,
        error: float = 0.0,
    ) -> None:
        self._names, self._length = names, length
        self.win = tuple(float(chance) for chance in win)
        self.tie = float(tie)
        self.method = method
        self.error = error
        self.exact = error == 0

    @cached_property
    def length(self) -> Distribution:
        return self._length()

    def __getstate__(self) -> dict[str, object]:
        # The lengths travel, and not the solver or the bots that they are worked out from.
        try:
            return {**vars(self), "length": self.length, "_length": None}
        except BeanError as error:
            return {**vars(self), "_length": partial(_refuse, str(error))}

    def _text(self, chance: float) -> str:
        return (
            percent(chance) if self.exact else f"{Rounded(chance):.1%} ± {Rounded(self.error):.1%}"
        )

    def __repr__(self) -> str:
        wins = (f"{name} {self._text(p)}" for name, p in zip(self._names, self.win, strict=True))
        return f"<Forecast: {', '.join(wins)}. {self.method}>"

    def _repr_html_(self) -> str:
        rows = [
            (f"{name} to win", self._text(chance), bar(chance))
            for name, chance in zip(self._names, self.win, strict=True)
        ]
        joint = (
            f"The chance of a joint finish is {self._text(self.tie)}. "
            "Those games are already shared out among the wins above."
        )
        note = tag("p", joint) if self.tie else ""
        return join(table(["Outcome", "Chance", ""], rows, self.method), note)._repr_html_()


def _refuse(reason: str) -> Distribution:
    raise BeanError(reason)
