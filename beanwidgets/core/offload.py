"""Slow work, which a host that serves many people has done in another process.

In a notebook, `run_offloaded` just calls its function. Under `postponing`, it raises `Postponed`. The host
gets the answer, and gives the command again. That is safe, since an action is all or nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

Report = Callable[[Any], None]


class OffloadedCall(NamedTuple):
    """`function(*arguments, report)`, all of which can be pickled."""

    #: Errands with one key have one answer.
    key: Hashable
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    #: A game is waiting for it, so it must not queue behind long work.
    urgent: bool = False
    #: It is short, and the teacher's, so it gets a thread of the host's own at once.
    on_host_thread: bool = False


class Postponed(Exception):
    def __init__(self, call: OffloadedCall) -> None:
        super().__init__()
        self.call = call


_answers: ContextVar[Mapping[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def postponing(answers: Mapping[Hashable, Any]) -> Iterator[None]:
    """`answers` has those of the errands that this command has already asked for."""
    token = _answers.set(answers)
    try:
        yield
    finally:
        _answers.reset(token)


def run_offloaded(
    function: Callable[..., T],
    *arguments: object,
    key: Hashable,
    urgent: bool = False,
    on_host_thread: bool = False,
    report: Report = lambda news: None,
) -> T:
    answers = _answers.get()
    if answers is None:
        return function(*arguments, report)
    call = OffloadedCall((function, key), function, arguments, urgent, on_host_thread)
    if call.key not in answers:
        raise Postponed(call)
    answer: T = answers[call.key]
    return answer
