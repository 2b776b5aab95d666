"""A room's worker process. It stops when its input closes, as when the room dies.

It reads (number, errand) and writes (number, what happened, value). With no errand, it drops that
number. A generator gets a slice of time in its turn, and any other function gets a thread.
"""

from __future__ import annotations

import inspect
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import IO

from ...core.activity import SLICE_SECONDS
from ...core.errors import BeanError
from ...core.interrupts import SCIPY, importing
from ...core.probability.forecast import Work, finish

_THREADS = 8


class Worker:
    def __init__(self, output: IO[bytes]) -> None:
        self._output, self._writing = output, threading.Lock()
        self.asked: queue.SimpleQueue[tuple[int, bytes | None]] = queue.SimpleQueue()
        self._works: dict[int, Work[object]] = {}
        self._threads = ThreadPoolExecutor(_THREADS)

    def run(self) -> None:
        while True:
            while not self._works or not self.asked.empty():
                self._take(*self.asked.get())
            number = next(iter(self._works))
            self._push_along(number, self._works.pop(number))

    def _take(self, number: int, pickled: bytes | None) -> None:
        if pickled is None:
            self._works.pop(number, None)
            return
        with self._reporting_failure(number):
            function, arguments = pickle.loads(pickled)
            call = partial(function, *arguments, partial(self._say, number, "news"))
            if inspect.isgeneratorfunction(function):
                self._works[number] = call()
            else:
                self._threads.submit(self._call, number, call)

    def _push_along(self, number: int, work: Work[object]) -> None:
        until = time.perf_counter() + SLICE_SECONDS
        with self._reporting_failure(number):
            try:
                while time.perf_counter() < until:
                    next(work)
            except StopIteration as stop:
                self._say(number, "done", stop.value)
            else:
                self._works[number] = work

    def _call(self, number: int, call: Callable[[], object]) -> None:
        with self._reporting_failure(number):
            self._say(number, "done", call())

    @contextmanager
    def _reporting_failure(self, number: int) -> Iterator[None]:
        try:
            yield
        except BeanError as error:
            self._say(number, "failed", str(error))
        except Exception:
            self._say(number, "crashed", traceback.format_exc())  # Only the server has a log.

    def _say(self, number: int, what: str, value: object) -> None:
        message = pickle.dumps((number, what, value))
        with self._writing:
            self._output.write(message)
            self._output.flush()


def _listen(worker: Worker) -> None:
    try:
        while True:
            worker.asked.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # No thread can be stopped, and nobody wants their answers now.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)  # Any lower, and another busy program would leave it next to nothing.
    worker = Worker(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # Whatever a library prints must not be taken for an answer.
    threading.Thread(target=_listen, args=(worker,), daemon=True).start()
    # Two threads that import one big library at once can each be handed half of it.
    finish(importing("numpy", *SCIPY))
    worker.run()


if __name__ == "__main__":
    main()
