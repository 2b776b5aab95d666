"""Watching over the process in which entries run, and stopping it if one will not stop itself.

This guards against accidents. It is no sandbox: the process can do whatever its user can.
"""

from __future__ import annotations

import mmap
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from ...core.errors import BeanError
from ...core.probability.forecast import Work
from ...core.text.words import tr
from . import guard
from .guard import MOST_BYTES, NOBODY, PULSE_BYTES, Pulse
from .match_player import LOADING_SECONDS
from .orders import Fault, Order, Outcome

_LOOK_EVERY_SECONDS = 0.02
_STARTING_SECONDS = 120
#: Bots that each leak a little add up, so a process that has grown this big makes way for another.
_MOST_PROCESS_BYTES = 3 * MOST_BYTES
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",  # A bot that loops over a set then plays alike in every worker.
    "PYTHONPATH": str(Path(__file__).parents[3]),
}


class _Process:
    def __init__(self, contest: bytes) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="league-", ignore_cleanup_errors=True)
        scratch, pulse_file = Path(self._folder.name, "scratch"), Path(self._folder.name, "pulse")
        scratch.mkdir()
        pulse_file.write_bytes(bytes(PULSE_BYTES))
        with pulse_file.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 0)
        self.pulse = Pulse(self._memory)
        self._child = psutil.Popen(
            [sys.executable, "-m", f"{__package__}.child", str(pulse_file)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=scratch,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # An interrupt is for the league, and not for a bot.
        )
        #: It has None once the process has ended.
        self.answers: queue.SimpleQueue[Outcome | BeanError | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        self.send(([str(Path(folder).absolute()) for folder in sys.path], contest))

    def send(self, message: object) -> None:
        with suppress(OSError):  # It has ended, as `answers` will say.
            pickle.dump(message, self._child.stdin)
            self._child.stdin.flush()

    def _read(self) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._child.stdout as pipe:
            while True:
                self.answers.put(pickle.load(pipe))
        self.answers.put(None)

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._child, *self._child.children(recursive=True)]
        return []

    @property
    def bytes_in_use(self) -> int:
        # On Windows, a virtual environment's Python is a small program that starts the real one.
        with suppress(psutil.Error, ValueError):
            family = self._family() if sys.platform == "win32" else [self._child]
            return int(max(each.memory_info().rss for each in family))
        return 0

    def kill(self) -> None:
        for each in self._family():
            with suppress(psutil.Error):
                each.kill()
        self._child.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._child.stdin.close()
        self.pulse.numbers.release()
        self._memory.close()
        self._folder.cleanup()


class Worker:
    """Carries out orders in a process, which it starts again whenever that has been lost."""

    def __init__(self, contest: bytes, seconds_a_move: float) -> None:
        self._contest, self._seconds_a_move = contest, seconds_a_move
        self._process: _Process | None = None

    def carry_out(self, order: Order) -> Work[Outcome]:
        outcome = yield from self._attempt(order)
        if outcome is None and order.task == "play":
            # Compiled bots leave no word of who is thinking. By the ordinary rules they do.
            outcome = yield from self._attempt(order._replace(task="trace"))
        if outcome is None and order.task != "solve":
            raise BeanError(
                "The league's worker hung or stopped while no bot was thinking. Check that the "
                "game itself can be played, with bw.simulate(game, 100)."
            )
        return outcome or Outcome()

    def _attempt(self, order: Order) -> Work[Outcome | None]:
        """None if the process was lost, and no entry is to blame."""
        process = self._process = self._process or _Process(self._contest)
        process.pulse.begin_game(-1, -1)
        process.pulse.beat(_STARTING_SECONDS)
        is_sound = False
        try:
            process.send(order)
            answer = yield from self._answer(process)
            if isinstance(answer, BeanError):
                raise answer
            if isinstance(answer, Outcome):
                is_bloated = answer.fault is not None and answer.fault.what == guard.too_big()
                is_sound = not is_bloated and process.bytes_in_use < _MOST_PROCESS_BYTES
                return answer
            pulse = process.pulse
            if pulse.thinker == NOBODY:
                return None
            return Outcome(
                fault=Fault(pulse.thinker, answer, pulse.trace(order), pulse.search(order))
            )
        finally:
            if not is_sound:
                self.close()

    def _answer(self, process: _Process) -> Work[Outcome | BeanError | str]:
        """What the process sent, or else why it is no longer running."""
        pulse = process.pulse
        while True:
            with suppress(queue.Empty):
                return process.answers.get(timeout=_LOOK_EVERY_SECONDS) or guard.exited()
            thinker, why = pulse.thinker, ""
            if pulse.growth(process.bytes_in_use) > MOST_BYTES:
                why = guard.too_big()
            elif pulse.is_overdue and pulse.seating >= 0:
                why = guard.too_slow(self._seconds_a_move)
            elif pulse.is_overdue:
                why = tr(
                    "It took too long to load: the limit is {seconds} s. Put any code that tries "
                    'it out under if __name__ == "__main__":',
                    seconds=LOADING_SECONDS,
                )
            if why and thinker == pulse.thinker:
                process.kill()
                pulse.beat(0, thinker)  # Its call may have returned at the last moment.
                return why
            yield

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.close()
