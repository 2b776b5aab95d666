"""Sending slow work to other processes, which give way to the room's own."""

from __future__ import annotations

import asyncio
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import BeanError, message_of
from ...core.offload import OffloadedCall, Report
from ...core.text.words import tr

#: With nothing to do for this long, a process is stopped, to give its memory back.
IDLE_SECONDS = 900
#: Python is started here, so that it finds this very package and nothing in a class's folder.
PACKAGES = Path(__file__).parents[3]
_CRASHED = tr("That could not be worked out. The server's log says why.")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Outcome(NamedTuple):
    value: Any = None
    error: str = ""


@dataclass(eq=False)
class Follower:
    hear: Report
    end: Callable[[Outcome], None]


@dataclass(eq=False)
class _Running:
    call: OffloadedCall
    number: int
    process: _Process
    followers: list[Follower] = field(default_factory=list)
    news: Any = None


class _Process:
    """Threads do the reading and writing, so a busy worker never blocks the server."""

    def __init__(
        self, hear: Callable[[int, str, object], None], ended: Callable[[_Process], None]
    ) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        self._child = subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=PACKAGES,
            env=os.environ | _ONE_THREAD,
            creationflags=flags,
        )
        self._loop, self._hear, self._ended = asyncio.get_running_loop(), hear, ended
        self._outbox: queue.SimpleQueue[tuple[int, bytes | None] | None] = queue.SimpleQueue()
        self.used = time.monotonic()
        for job in (self._write, self._read):
            threading.Thread(target=job, daemon=True).start()

    def send(self, number: int, call: bytes | None) -> None:
        self.used = time.monotonic()
        self._outbox.put((number, call))

    def stop(self) -> None:
        self._outbox.put(None)
        self._child.kill()

    def _write(self) -> None:
        assert self._child.stdin is not None
        with suppress(OSError), self._child.stdin as pipe:
            while message := self._outbox.get():
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self) -> None:
        assert self._child.stdout is not None
        try:
            # RuntimeError is for a loop that has closed.
            with suppress(EOFError, OSError, RuntimeError), self._child.stdout as pipe:
                while True:
                    self._loop.call_soon_threadsafe(self._hear, *pickle.load(pipe))
        finally:
            self.stop()
            self._child.wait()
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._ended, self)


def _start_here(call: OffloadedCall, follower: Follower) -> Callable[[], None]:
    def work() -> Outcome:
        try:
            return Outcome(call.function(*call.arguments, lambda news: None))
        except BeanError as error:
            return Outcome(error=message_of(error))
        except Exception:
            logging.exception("An offloaded call failed")
            return Outcome(error=_CRASHED)

    ended = asyncio.get_running_loop().run_in_executor(None, work)
    ended.add_done_callback(lambda ended: follower.end(ended.result()))
    return lambda: None


class WorkerPool:
    """Urgent ones have a process to themselves. Those who ask one question share one answer."""

    def __init__(self) -> None:
        self._processes: dict[bool, _Process] = {}
        self._by_key: dict[Hashable, _Running] = {}
        self._by_number: dict[int, _Running] = {}
        self._numbers = count(1)

    def start(self, call: OffloadedCall, follower: Follower) -> Callable[[], None]:
        """Returns how to stop following it."""
        if call.on_host_thread:
            return _start_here(call, follower)
        running = self._by_key.get(call.key) or self._send(call)
        running.followers.append(follower)
        if running.news is not None:
            follower.hear(running.news)
        return lambda: self._leave(running, follower)

    def _send(self, call: OffloadedCall) -> _Running:
        if call.urgent not in self._processes:
            self._processes[call.urgent] = _Process(self._hear, self._ended)
        running = _Running(call, next(self._numbers), self._processes[call.urgent])
        running.process.send(running.number, pickle.dumps((call.function, call.arguments)))
        self._by_key[call.key] = self._by_number[running.number] = running
        return running

    def _leave(self, running: _Running, follower: Follower) -> None:
        if follower in running.followers:
            running.followers.remove(follower)
        if not running.followers and running.number in self._by_number:
            running.process.send(running.number, None)
            self._finish(running, Outcome())

    def _hear(self, number: int, what: str, value: Any) -> None:
        running = self._by_number.get(number)
        if running is None:
            return
        if what == "news":
            running.news = value
            for follower in list(running.followers):
                follower.hear(value)
        elif what == "crashed":
            logging.error("An offloaded call failed\n%s", value)
            self._finish(running, Outcome(error=_CRASHED))
        else:
            self._finish(running, Outcome(value) if what == "done" else Outcome(error=value))

    def _finish(self, running: _Running, outcome: Outcome) -> None:
        del self._by_key[running.call.key], self._by_number[running.number]
        running.process.used = time.monotonic()
        for follower in list(running.followers):
            follower.end(outcome)

    def _ended(self, process: _Process) -> None:
        self._processes = {key: p for key, p in self._processes.items() if p is not process}
        for running in list(self._by_number.values()):
            if running.process is process:
                self._finish(running, Outcome(error=tr("That was broken off. Try again.")))

    def stop_idle(self) -> None:
        busy = {running.process for running in self._by_number.values()}
        for key, process in list(self._processes.items()):
            if process not in busy and time.monotonic() - process.used > IDLE_SECONDS:
                self._processes.pop(key).stop()

    def close(self) -> None:
        self._by_key.clear()
        self._by_number.clear()
        while self._processes:
            self._processes.popitem()[1].stop()
