"""Calls on a `concurrent.futures` executor or a Dask client, a few at a time."""

from __future__ import annotations

import asyncio
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from concurrent.futures import TimeoutError as WaitedTooLong
from typing import Any, TypeVar

from ...core.errors import BeanError, show

T = TypeVar("T")


def workers_of(executor: Any) -> int:
    """Refuses anything that is no executor."""
    if not callable(getattr(executor, "submit", None)) or isinstance(executor, type):
        raise BeanError(
            "executor must be a concurrent.futures executor, such as ProcessPoolExecutor(), or a "
            f"Dask Client, not {show(executor)}."
        )
    threads = getattr(executor, "nthreads", None)  # Dask's
    workers = sum(threads().values()) if threads else getattr(executor, "_max_workers", 0)
    return workers or os.cpu_count() or 1


def in_order(
    executor: Any, function: Callable[..., T], calls: Iterator[tuple[object, ...]]
) -> Generator[T | None, None, None]:
    """Each call's result, with None now and then while waiting. Calls are taken only as needed."""
    waiting: deque[Any] = deque()
    most = 2 * workers_of(executor)
    try:
        while True:
            while len(waiting) < most and (arguments := next(calls, None)):
                waiting.append(executor.submit(function, *arguments))
            if not waiting:
                return
            try:
                result = waiting[0].result(timeout=0.25)
            except (WaitedTooLong, TimeoutError, asyncio.TimeoutError):  # Three kinds in 3.10.
                yield None
                continue
            waiting.popleft()
            yield result
    except (BrokenExecutor, CancelledError, RuntimeError) as error:
        raise BeanError(
            f"The executor stopped working ({error}). Make a new one, or leave executor out."
        ) from error
    finally:
        for future in waiting:
            future.cancel()
