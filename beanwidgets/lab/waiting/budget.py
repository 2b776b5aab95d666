"""How much work a question may take."""

from __future__ import annotations

import time
from typing import NamedTuple

from ...core.probability.forecast import Work

_BETWEEN_PAUSES = 3000
#: A user's code, or a computer, may be this much slower than a walk's `cost` says.
_SLOWEST = 5


class WorkLimits(NamedTuple):
    """For each way of answering, roughly in microseconds."""

    listing: int
    fractions: int
    floats: int
    sampling: int


CELL = WorkLimits(listing=2_000_000, fractions=1_000_000, floats=3_000_000, sampling=3_000_000)
BOARD = WorkLimits(listing=400_000, fractions=200_000, floats=500_000, sampling=400_000)


class Spent(Exception):
    """This way of answering has taken all that it may."""


class Budget:
    def __init__(self, allowed: float) -> None:
        self.left = allowed
        self._pause_at = allowed - _BETWEEN_PAUSES
        self._seconds_left = allowed * _SLOWEST / 1e6
        self._resumed = time.monotonic()

    def spend(self, cost: float) -> Work[None]:
        """Pauses now and then, so that a board can answer a click."""
        self.left -= cost
        if self.left < 0:
            raise Spent
        if self.left < self._pause_at or time.monotonic() > self._resumed + 0.01:
            self._pause_at = self.left - _BETWEEN_PAUSES
            self._seconds_left -= time.monotonic() - self._resumed
            if self._seconds_left < 0:
                raise Spent
            yield
            self._resumed = time.monotonic()
