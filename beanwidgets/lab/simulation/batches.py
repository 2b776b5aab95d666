"""Splitting a run into batches, here or on an executor, and stopping it early."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.definition.results import Results
from ...core.errors import BeanError, BotError
from .engine import Engine
from .executors import in_order, workers_of
from .job import Job
from .recording import Recorder

#: Long enough to hide the cost of a batch, short enough for progress and interrupts to feel quick.
_BATCH_SECONDS = 0.1
_worker = threading.local()


class Batch(NamedTuple):
    results: Results
    seconds: float
    note: str = ""
    #: The game in which a bot failed, and what was said.
    failure: tuple[int, str] | None = None
    recorded: Sequence[tuple[Any, ...]] = ()


def _engine_for(job: Job | Recorder, n: int) -> Engine | Recorder:
    return job if isinstance(job, Recorder) else Engine(job, n, tabulating=True)


def _timed(engine: Engine | Recorder, seed: int, start: int, stop: int) -> Batch:
    began, games = time.perf_counter(), np.arange(start, stop, dtype=np.int64)
    try:
        if isinstance(engine, Recorder):
            results, recorded = engine.play(seed, games)
            return Batch(results, time.perf_counter() - began, recorded=recorded)
        return Batch(engine.play(seed, games), time.perf_counter() - began, engine.note)
    except BotError as error:
        return Batch(Results.empty(0, 1), 0, failure=(error.game, str(error)))


def _on_worker(run: bytes, payload: bytes, n: int, seed: int, start: int, stop: int) -> bytes:
    import cloudpickle

    # A worker keeps its engine through a run, and with it the tables of a user's bots.
    if getattr(_worker, "run", None) != run:
        _worker.engine = _engine_for(cloudpickle.loads(payload), n)
        _worker.run = run
    batch = _timed(_worker.engine, seed, start, stop)
    # Sending results costs nearly as much as a short game, so they travel in the smallest type.
    ends, lengths, scores = batch.results
    batch = batch._replace(results=Results(_smallest(ends), _smallest(lengths), _smallest(scores)))
    try:
        return bytes(cloudpickle.dumps(batch))  # A recorded value may be of a notebook's own class.
    except Exception as error:
        raise BeanError(
            f"A recorded value cannot be sent back from the workers ({error}). Record plain "
            "values, such as numbers, text and tuples, or leave executor out."
        ) from None


def _smallest(numbers: NDArray[Any]) -> NDArray[Any]:
    if numbers.dtype.kind == "f":
        return numbers
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _next_size(batch: Batch) -> int:
    games = len(batch.results.ends)
    fits = int(games * _BATCH_SECONDS / max(batch.seconds, 1e-6))
    return max(1, min(fits, 16 * games, 1 << 20))


def source(
    job: Job | Recorder, n: int, seed: int, executor: object
) -> Generator[Batch | None, None, None]:
    """Batches in order, with None now and then while waiting for one."""
    return _here(job, n, seed) if executor is None else _elsewhere(job, n, seed, executor)


def _here(job: Job | Recorder, n: int, seed: int) -> Generator[Batch | None, None, None]:
    engine, start, size = _engine_for(job, n), 0, 1
    while start < n:
        batch = _timed(engine, seed, start, min(n, start + size))
        yield batch
        start, size = start + size, _next_size(batch)
        if isinstance(engine, Engine) and engine.compiled and not engine.job.compiles_whole():
            size = max(size, min(start, 2000))  # Tabulating a bot is slow at first, in any batch.


def _elsewhere(
    job: Job | Recorder, n: int, seed: int, executor: Any
) -> Generator[Batch | None, None, None]:
    import cloudpickle

    workers = workers_of(executor)
    try:
        payload = cloudpickle.dumps(job)
    except Exception as error:
        raise BeanError(
            f"A bot, your rules or a function in record cannot be sent to the workers ({error}). "
            "Make them use only plain values, or leave executor out."
        ) from None
    run, size = os.urandom(12), 1

    def calls() -> Iterator[tuple[object, ...]]:
        start = 0
        while start < n:
            stop = min(n, start + min(size, 1 + n // (2 * workers)))
            yield run, payload, n, seed, start, stop
            start = stop

    with closing(in_order(executor, _on_worker, calls())) as results:
        for sent in results:
            batch = None if sent is None else cloudpickle.loads(sent)
            yield batch
            size = size if batch is None else _next_size(batch)
