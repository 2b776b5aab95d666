"""Where a league's orders are carried out: in this process, in a worker, or on an executor."""

from __future__ import annotations

import math
import os
import sys
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from ...core.errors import BeanError
from ..simulation.executors import in_order, workers_of
from .guard import PULSE_BYTES, Pulse
from .match_player import MatchPlayer
from .orders import Contest, Order, Outcome

if TYPE_CHECKING:
    from .worker import Worker

#: Each order with its outcome, and None now and then while waiting for one.
Outcomes = Generator[tuple[Order, Outcome] | None, None, None]

_BATCH_SECONDS = 0.3
#: An executor's worker keeps its process for this long after an order, in case there are more.
_IDLE_SECONDS = 10


class Runner(Protocol):
    def run(self, orders: Iterator[Order]) -> Outcomes: ...

    def close(self) -> None: ...


def runner_for(contest: Contest, executor: object = None) -> Runner:
    if sys.platform == "emscripten":
        return InThisProcess(contest)  # Python in a browser can start no other.
    import cloudpickle

    try:
        sent = cloudpickle.dumps(contest)
    except Exception as error:
        raise BeanError(
            f"The game cannot be sent to the league's workers ({error}). Make its rules use only "
            "plain values."
        ) from None
    if executor is None:
        return InAWorker(sent, contest.seconds_a_move)
    return OnAnExecutor(sent, contest.seconds_a_move, executor)


def _outcomes(player: MatchPlayer | Worker, orders: Iterator[Order]) -> Outcomes:
    for order in orders:
        yield order, (yield from player.carry_out(order))


class InThisProcess:
    """With no limits, so it is for bots that can be trusted."""

    def __init__(self, contest: Contest) -> None:
        unlimited = contest._replace(seconds_a_move=math.inf)
        self._player = MatchPlayer(unlimited, Pulse(bytearray(PULSE_BYTES)))

    def run(self, orders: Iterator[Order]) -> Outcomes:
        return _outcomes(self._player, orders)

    def close(self) -> None:
        """There is nothing to release."""


class InAWorker:
    def __init__(self, contest: bytes, seconds_a_move: float) -> None:
        from .worker import Worker

        self._worker = Worker(contest, seconds_a_move)

    def run(self, orders: Iterator[Order]) -> Outcomes:
        return _outcomes(self._worker, orders)

    def close(self) -> None:
        self._worker.close()


class OnAnExecutor:
    """Each of the executor's own workers watches over a process, so no entry can break it."""

    def __init__(self, contest: bytes, seconds_a_move: float, executor: object) -> None:
        workers_of(executor)  # It refuses anything that is no executor.
        self._executor = executor
        self._league = os.urandom(12), contest, seconds_a_move

    def run(self, orders: Iterator[Order]) -> Outcomes:
        size = 1

        def calls() -> Iterator[tuple[object, ...]]:
            while batch := list(islice(orders, size)):
                yield *self._league, batch, os.urandom(8)  # Dask would answer a repeat from memory.

        with closing(in_order(self._executor, _on_worker, calls())) as batches:
            for done in batches:
                yield None
                if done:
                    yield from done
                    each = sum(outcome.seconds for _, outcome in done) / len(done)
                    size = max(1, min(2 * size, int(_BATCH_SECONDS / (each + 1e-4))))

    def close(self) -> None:
        _stop(self._league[0])


#: In each of an executor's processes: by league, those that are busy, and those that are not.
_busy: dict[InAWorker, bytes] = {}
_idle: dict[InAWorker, tuple[bytes, threading.Timer]] = {}
_lock = threading.Lock()


def _on_worker(
    league: bytes, contest: bytes, seconds_a_move: float, orders: Sequence[Order], token: bytes
) -> list[tuple[Order, Outcome]]:
    with _lock:
        runner = next((each for each, (whose, _) in _idle.items() if whose == league), None)
        if runner is not None:
            _idle.pop(runner)[1].cancel()
        runner = runner or InAWorker(contest, seconds_a_move)
        _busy[runner] = league
    done: list[tuple[Order, Outcome]] = []
    failed: set[int] = set()
    try:
        with closing(runner.run(o for o in orders if failed.isdisjoint(o.seatings[0]))) as outcomes:
            for each in outcomes:
                if runner not in _busy:
                    break
                if each is not None:
                    done.append(each)
                    failed.update([each[1].fault.entrant] if each[1].fault else [])
    finally:
        with _lock:
            timer = threading.Timer(
                _IDLE_SECONDS if _busy.pop(runner, None) else 0, _retire, [runner]
            )
            timer.daemon, _idle[runner] = True, (league, timer)
            timer.start()
    return done


def _retire(runner: InAWorker) -> None:
    with _lock:
        was_idle = _idle.pop(runner, None)
    if was_idle:
        runner.close()


def _stop(league: bytes) -> None:
    """Where the executor is one of threads, its workers can be stopped at once."""
    with _lock:
        idle = [runner for runner, (whose, _) in _idle.items() if whose == league]
        for runner in [runner for runner, whose in _busy.items() if whose == league]:
            del _busy[runner]
    for runner in idle:
        _retire(runner)
