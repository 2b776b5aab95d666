"""How much a room takes. docs/rooms.md lists these."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable

MOST_CLASSES, MOST_STUDENTS = 30, 400
LONGEST_NAME = 40
#: Tables that are waiting for players, and all that a room keeps.
MOST_WAITING, MOST_TABLES = 100, 10_000
MOST_OWN_LESSONS, MOST_TESTS = 100, 100
#: The longest test, and the most extra time.
MOST_MINUTES = 600
#: Pages that one student has open, and pages on which nobody has joined.
MOST_PAGES, MOST_STRANGERS = 4, 500
#: On Windows, Python can watch no more than 512.
MOST_CONNECTIONS = 490 if sys.platform == "win32" else 4000
#: For each student: devices that are signed in, and tables set up in a day.
MOST_DEVICES, MOST_TABLES_A_DAY = 4, 60
MOST_MESSAGE_BYTES = 16_000
MOST_UNSENT_BYTES = 2_000_000
#: Commands that may wait for slow work, from one page.
MOST_POSTPONED = 3

#: Each is how many may come at once, and then how many a second.
COMMANDS = (200, 30.0)
GUESSES_FROM_ONE_ADDRESS = (100, 0.5)
GUESSES_IN_ALL = (1000, 2.0)
GUESSES_FROM_ONE_DEVICE = (8, 1 / 30)
#: A whole class may come through one router, and more through a proxy on this computer.
JOINS_FROM_ONE_DEVICE = (6, 1 / 600)
JOINS_FROM_ONE_ADDRESS = (60, 1 / 60)
JOINS_FROM_THIS_COMPUTER = (MOST_STUDENTS, 1.0)
#: A command that keeps the server busy counts once more for each such stretch.
COMMAND_SECONDS = 0.005
#: What a review counts as.
COMMANDS_IN_A_CALL = 60

_MOST_SENDERS = 5000


class TokenBucket:
    """A rate limit. It is spent by use, and fills up again with time."""

    def __init__(
        self, most: float, each_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._rate, self._clock = most, each_second, clock
        self._left, self._when = most, clock()

    def has_any(self) -> bool:
        now = self._clock()
        self._left = min(self._most, self._left + (now - self._when) * self._rate)
        self._when = now
        return self._left >= 1

    def spend(self, amount: float = 1) -> None:
        self._left = max(-self._most, self._left - amount)

    def take(self) -> bool:
        allowed = self.has_any()
        if allowed:
            self.spend()
        return allowed


class BySender:
    """A token bucket for each address, or for each device."""

    def __init__(self, most: float, each_second: float) -> None:
        self._limit = most, each_second
        self._buckets: dict[str, TokenBucket] = {}

    def of(self, sender: str) -> TokenBucket:
        bucket = self._buckets.pop(sender, None) or TokenBucket(*self._limit)
        self._buckets[sender] = bucket
        if len(self._buckets) > _MOST_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return bucket
