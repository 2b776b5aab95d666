"""Compiled code cannot be interrupted, so it is given a little to do at a time."""

from __future__ import annotations

import time
from collections.abc import Callable

from ...core.interrupts import uninterrupted
from ...core.probability.forecast import Work

PIECE_SECONDS = 0.025


class Pace:
    """Learns how many games fit into one piece of work."""

    def __init__(self) -> None:
        self.games = 1

    def play(self, kernel: Callable[[slice], None], n: int) -> Work[None]:
        """Call `kernel` on rows 0 to `n`. It is called even for no rows, which compiles it."""
        start = 0
        while True:
            stop, began = min(n, start + self.games), time.perf_counter()
            with uninterrupted():
                kernel(slice(start, stop))
            played, seconds = stop - start, time.perf_counter() - began
            fits = int(played * PIECE_SECONDS / max(seconds, 1e-6))
            self.games = max(1, min(fits, max(self.games, 16 * played)))
            start = stop
            yield
            if start == n:
                return
