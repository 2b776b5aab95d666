"""Every error that beanwidgets raises."""

from __future__ import annotations

import difflib
import reprlib
import traceback
import warnings
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal

from .text.words import Text, listing, numeric, tr

_PACKAGE = str(Path(__file__).parent.parent)
_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60


class BeanError(Exception):
    """Something that beanwidgets cannot do. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, so a student sees only their own lines.
        frames = traceback.extract_tb(self.__traceback__)[1:]
        own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
        lines = [line.rstrip() for line in traceback.format_list(own)]
        return [*lines, f"{type(self).__name__}: {self}"]


class IllegalMove(BeanError):
    """A move that the rules do not allow now. The game is as it was."""


class BotError(BeanError):
    """A bot raised an exception or gave an answer that is not a move.

    `state` is the position it was asked about. `game` is a game at that position, if there is one.
    """

    state: Any = None
    game: Any = None


class RulesError(BeanError):
    """A user's rules raised an exception, or gave an answer that makes no sense.

    `state` is the position that they were asked about.
    """

    state: Any = None


class WrongRules(BeanError):
    """A saved game that was played by other rules than those given."""


class TooBig(BeanError):
    """A game with more positions than the solver may list. `state` is the last one found."""

    state: Any = None


class BadArgument(BeanError, TypeError):
    """A call with an argument that does not exist, or without one that it needs."""


class BadAttribute(BeanError, AttributeError):
    """A member that does not exist."""


class BeanWarning(UserWarning):
    """Something worth knowing that does not stop the work."""


def warn(message: str) -> None:
    """Warn, if there is anything to say, pointing at the user's own line."""
    if message:
        import inspect

        frames = traceback.walk_stack(inspect.currentframe())
        ours = takewhile(lambda found: found[0].f_code.co_filename.startswith(_PACKAGE), frames)
        warnings.warn(message, BeanWarning, stacklevel=len(list(ours)) + 1)


def show(value: object) -> str:
    """A value for an error message, cut to a readable length."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return _short.repr(value)


def show_position(state: object) -> str:
    """A position for an error message. It gets more room than any other value."""
    text = repr(state)
    return text if len(text) <= 600 else f"{text[:600]}…"


def own_traceback(error: BaseException) -> str:
    """What went wrong in a user's code, without our own lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    lines = [*traceback.format_list(own[-8:]), *traceback.format_exception_only(error)]
    return "".join(lines).rstrip()


def raised(error: Exception) -> str:
    """A fault in a user's code: one line that can stand alone, and then the traceback."""
    said = " ".join(str(error).split())
    gist = f": {said if len(said) <= 100 else said[:99] + '…'}" if said else "."
    return f"raised {type(error).__name__}{gist}\n{own_traceback(error)}"


def message_of(error: BaseException) -> str:
    """`str(error)`, which can still be translated if it was made by `tr`."""
    return error.args[0] if error.args and isinstance(error.args[0], Text) else str(error)


def abridged(error: Exception, most: int = 1500) -> str:
    """A message that fits a screen. A traceback's last lines matter most, so its middle goes."""
    text = message_of(error)
    if len(text) <= most:
        return text
    said, position_follows, position = text.partition("\nThe position was ")
    if len(said) > most:
        said = f"{said[: most // 4]}\n…\n{said[-(most * 3 // 4) :]}"
    room = most - len(said)
    return f"{said}{position_follows}{position[:room]}…" if position and room > 0 else said


def first_few(items: Sequence[str], last: Literal["and", "or"] = "and", most: int = 12) -> str:
    """A listing that ends in "3 more" if there are over `most`."""
    if len(items) > most:
        items = [
            *items[: most - 1],
            tr("{number} more", number=numeric(len(items) - most + 1, ",")),
        ]
    return listing(items, last)


def count(number: float, noun: str, plural: str = "") -> str:
    """Such as "2 dice", for a programmer's error. Words on a screen use `tr_plural`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def suggestion(value: object, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or nothing."""
    capital = isinstance(value, str) and value[:1].isupper()
    by_folded = {n.casefold(): n for n in sorted(valid, key=lambda n: n[:1].isupper() == capital)}
    text = value[:80].casefold() if isinstance(value, str) else ""
    close = difflib.get_close_matches(text, by_folded, n=1)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def unknown(what: str, value: object, valid: Iterable[str]) -> str:
    names = list(valid)
    return (
        f"There is no {what} {show(value)}.{suggestion(value, names)} "
        f"Choose from {listing(map(repr, names), 'or')}."
    )
