"""Slow work, which a host that serves many people has done in another process.

In a notebook, `slowly` just calls its function. Under `postponing`, it raises `Postponed`. The host
gets the answer, and gives the command again. That is safe, since an action is all or nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

Report = Callable[[Any], None]


class Errand(NamedTuple):
    """`function(*arguments, report)`, all of which can be pickled."""

    #: Errands with one key have one answer.
    key: Hashable
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    #: A game is waiting for it, so it must not queue behind long work.
    urgent: bool = False
    #: It is short, and the teacher's, so it gets a thread of the host's own at once.
    at_home: bool = False


class Postponed(Exception):
    def __init__(self, errand: Errand) -> None:
        super().__init__()
        self.errand = errand


_answers: ContextVar[Mapping[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def postponing(answers: Mapping[Hashable, Any]) -> Iterator[None]:
    """`answers` has those of the errands that this command has already asked for."""
    token = _answers.set(answers)
    try:
        yield
    finally:
        _answers.reset(token)


def slowly(
    function: Callable[..., T],
    *arguments: object,
    key: Hashable,
    urgent: bool = False,
    at_home: bool = False,
    report: Report = lambda news: None,
) -> T:
    answers = _answers.get()
    if answers is None:
        return function(*arguments, report)
    errand = Errand((function, key), function, arguments, urgent, at_home)
    if errand.key not in answers:
        raise Postponed(errand)
    answer: T = answers[errand.key]
    return answer
