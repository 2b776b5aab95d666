"""Holding back an interrupt for a moment."""

from __future__ import annotations

import importlib
import signal
from collections.abc import Generator, Iterator
from contextlib import contextmanager

#: The parts that the solvers use, if they are there.
SCIPY = ("scipy.sparse", "scipy.linalg", "scipy.sparse.linalg")


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For big imports and compiling: a library stopped half-way stays broken until a restart."""
    held: list[object] = []
    try:
        previous = signal.signal(signal.SIGINT, lambda *details: held.append(details))
    except ValueError:  # Not the main thread, which is the only one that is ever interrupted.
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous or signal.default_int_handler)
        if held and previous != signal.SIG_IGN:
            raise KeyboardInterrupt


def importing(*modules: str) -> Generator[None, None, str]:
    """Import big libraries one at a time, between a board's clicks. Says if one is missing."""
    for module in modules:
        try:
            with uninterrupted():
                importlib.import_module(module)
        except ImportError:
            return f"{module} is not installed."
        yield
    return ""
