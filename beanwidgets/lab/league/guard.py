"""Holding a bot to its limits, and leaving word of who is thinking for the process that watches."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from typing import Any

from ...core.game.bots import Bot
from ...core.game.referee import MAX_EVENTS
from ...core.text.words import numeric, tr
from .orders import Order, Trace

#: What one bot may add to its process's memory.
MOST_BYTES = 500_000_000
#: A bot may overrun once, by this much, as when its first move imports a library.
_GRACE_SECONDS = 2
#: Our own code shows a sign of life far more often than this.
_OWN_SECONDS = 15
NOBODY = -1

#: The places in a pulse. The moves of a game that is being traced come last.
_THINKER, _DEADLINE, _BYTES, _SEATING, _DEAL, _MOVES, _FIRST_MOVE = range(7)
PULSE_BYTES = 8 * (_FIRST_MOVE + MAX_EVENTS)

if sys.platform == "win32":
    import psutil

    def peak_bytes() -> int:
        return int(psutil.Process().memory_info().peak_wset)

elif sys.platform == "emscripten":

    def peak_bytes() -> int:
        return 0

else:
    import resource

    _UNIT = 1 if sys.platform == "darwin" else 1024

    def peak_bytes() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _UNIT


class Pulse:
    """Some numbers in memory that two processes share. They outlast the one that writes them."""

    def __init__(self, memory: Any) -> None:
        self.numbers: Any = memoryview(memory).cast("d")

    def beat(self, seconds: float = _OWN_SECONDS, thinker: int = NOBODY) -> None:
        """Promise the next beat within so long."""
        numbers = self.numbers
        if thinker != NOBODY:
            numbers[_BYTES] = peak_bytes()
        numbers[_DEADLINE] = time.monotonic() + seconds
        numbers[_THINKER] = thinker

    @property
    def thinker(self) -> int:
        return int(self.numbers[_THINKER])

    @property
    def seating(self) -> int:
        """Its place in the order, or -1 while entries are being loaded."""
        return int(self.numbers[_SEATING])

    @property
    def is_overdue(self) -> bool:
        return bool(time.monotonic() > self.numbers[_DEADLINE])

    def growth(self, bytes_now: int) -> float:
        """Of the process's memory, since the thinker began."""
        return 0.0 if self.thinker == NOBODY else float(bytes_now - self.numbers[_BYTES])

    def begin_game(self, seating: int, deal: int) -> None:
        """With -1 for the deal, no game is being traced."""
        self.numbers[_SEATING], self.numbers[_DEAL], self.numbers[_MOVES] = seating, deal, 0

    def note_move(self, place: int) -> None:
        self.numbers[_FIRST_MOVE + int(self.numbers[_MOVES])] = place
        self.numbers[_MOVES] += 1

    def trace(self, order: Order) -> Trace | None:
        seating, deal, count = map(int, self.numbers[_SEATING:_FIRST_MOVE])
        moves: Sequence[float] = self.numbers[_FIRST_MOVE : _FIRST_MOVE + count]
        return None if deal < 0 else Trace(order.seatings[seating], deal, list(map(int, moves)))

    def search(self, order: Order) -> Order | None:
        """An order that traces the games of the seating that was being played."""
        if order.task != "play" or self.seating < 0:
            return None
        return Order("trace", [order.seatings[self.seating]], order.deals)


class Forfeit(BaseException):
    """A bot has broken a limit. It is no `Exception`, so that nothing on the way swallows it."""

    def __init__(self, entrant: int, what: str) -> None:
        super().__init__()
        self.entrant, self.what = entrant, what


def too_slow(seconds: float) -> str:
    return tr(
        "It took too long over a move: the limit is {seconds} s. Look for a loop that never ends.",
        seconds=numeric(seconds, "g"),
    )


def too_big() -> str:
    return tr(
        "It used over {megabytes} MB of memory. Look for a list that keeps growing.",
        megabytes=MOST_BYTES // 10**6,
    )


def exited() -> str:
    return tr("It stopped Python, as exit() does. A bot must return a move.")


class Guarded:
    """A bot that forfeits if it exits, is too slow, or takes too much memory."""

    def __init__(self, name: str, entrant: int, bot: Bot, pulse: Pulse, seconds: float) -> None:
        self.__name__, self._entrant, self._bot = name, entrant, bot
        self._pulse, self._seconds = pulse, seconds
        # Its bytes, overruns and seconds. A simulation would take attributes for a bot's own notes.
        self._used: Any = memoryview(bytearray(24)).cast("d")

    @property
    def thinking(self) -> float:
        return float(self._used[2])

    def __call__(self, state: object) -> object:
        pulse, used, began = self._pulse, self._used, time.monotonic()
        pulse.beat(self._seconds + _GRACE_SECONDS, self._entrant)
        try:
            answer = self._bot(state)
        except Exception:
            raise
        except BaseException:
            if self._seconds == float("inf"):  # It is in the user's own process.
                raise
            raise Forfeit(self._entrant, exited()) from None
        finally:
            used[0] += pulse.growth(peak_bytes())
            pulse.beat()
        seconds = time.monotonic() - began
        used[1] += seconds > self._seconds
        used[2] += seconds
        if used[0] > MOST_BYTES:
            raise Forfeit(self._entrant, too_big())
        if used[1] > 1:
            raise Forfeit(self._entrant, too_slow(self._seconds))
        return answer
