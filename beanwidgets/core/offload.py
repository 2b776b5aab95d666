"""Slow work, which a host that serves many people has done in another process.

In a notebook, `run_offloaded` just calls its function. A room cannot wait, so there it breaks the
command off by raising `Postponed`. The room gets the answer from a worker, and gives the command
again from its start.

That is right only if the command has changed nothing yet. So whatever holds lasting state calls
`note_change`, and from then on the command is never broken off: its slow work is done on the spot.
A handler that changes things first is slower, and is never carried out one and a half times.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

T = TypeVar("T")
#: Passes news of the work to whoever is waiting for it.
Report = Callable[[Any], None]


class OffloadedCall(NamedTuple):
    """`function(*arguments, report)`, all of which can be pickled."""

    #: Calls with one key have one answer.
    key: Hashable
    function: Callable[..., object]
    arguments: tuple[object, ...]
    #: A game is waiting for it, so it must not queue behind long work.
    urgent: bool = False
    #: It is short, and the teacher's, so it gets a thread of the host's own at once.
    on_host_thread: bool = False


class Postponed(BaseException):
    """Breaks a command off. It is no `Exception`, so that no handler swallows it by accident."""

    def __init__(self, call: OffloadedCall) -> None:
        super().__init__()
        self.call = call


@dataclass
class _Attempt:
    answers: Mapping[Hashable, object]
    has_changed: bool = False


_attempt: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


@contextmanager
def postponing(answers: Mapping[Hashable, object]) -> Iterator[None]:
    """Run one command of a room. `answers` has those that it has already asked for."""
    token = _attempt.set(_Attempt(answers))
    try:
        yield
    finally:
        _attempt.reset(token)


def note_change() -> None:
    """Record that the command under way has changed something, and so must run to its end."""
    if attempt := _attempt.get():
        attempt.has_changed = True


class NotesChanges:
    """A base class for objects with lasting fields. Giving one a new value is a change."""

    lasting: ClassVar[tuple[str, ...]] = ()

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.lasting and vars(self).get(name, value) != value:
            note_change()
        super().__setattr__(name, value)


def run_offloaded(
    function: Callable[..., T],
    *arguments: object,
    key: Hashable,
    urgent: bool = False,
    on_host_thread: bool = False,
    report: Report = lambda news: None,
) -> T:
    """The result of `function(*arguments, report)`, from a worker if the host has one."""
    attempt = _attempt.get()
    call = OffloadedCall((function, key), function, arguments, urgent, on_host_thread)
    if attempt is not None and call.key in attempt.answers:
        return cast(T, attempt.answers[call.key])
    if attempt is None or attempt.has_changed:
        return function(*arguments, report)
    raise Postponed(call)
