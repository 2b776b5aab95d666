"""What a user means by an event: a function, one outcome, or a collection of outcomes."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Collection, Hashable, Iterable
from decimal import Decimal
from typing import Any

from .checks import items_of
from .errors import BeanError, show

Test = Callable[[Any], bool]

MAX_VALUES = 1_000_000


def call(function: Callable[[Any], Any], value: object) -> Any:
    try:
        return function(value)
    except BeanError:
        raise
    except Exception as error:
        raise BeanError(
            f"Your function raised {type(error).__name__} ({error}) on the outcome {show(value)}. "
            "It is given one whole outcome at a time."
        ) from error


def test_for(
    event: object, outcomes: Collection[object], read: Callable[[Any], Any] | None
) -> Test:
    """`read` turns what a user types for an outcome into its standard form, or refuses it."""
    if callable(event):
        return lambda value: _yes_or_no(event, value)
    compound = [outcome for outcome in outcomes if isinstance(outcome, tuple | frozenset)]
    if isinstance(event, range) and not compound:
        return lambda value: _is_whole(value) and int(value) in event

    def standard(value: object) -> Any:
        return read(value) if read else _as_outcome(value, outcomes)

    if not _has_parts(event) or _is_outcome(event, outcomes):
        wanted = [standard(event)]
    else:
        parts = items_of(event, "An event", "[1, 2, 3]", MAX_VALUES)
        if compound and not _lists_outcomes(event, parts, outcomes, compound):
            wanted = [standard(event if isinstance(event, set | frozenset) else parts)]
        else:
            wanted = [standard(part) for part in parts]
    return {value for value in wanted if _can_hash(value)}.__contains__


def _yes_or_no(function: Callable[[Any], Any], value: object) -> bool:
    result = call(function, value)
    if isinstance(result, numbers.Real | Decimal) and not _is_whole(result):
        raise BeanError(
            f"Your function gave {show(result)} for the outcome {show(value)}, which is not a yes "
            "or a no. An event says whether an outcome counts, as in lambda v: v > 3."
        )
    return bool(result)


def _is_whole(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal) and bool(value % 1 == 0)


def _has_parts(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _can_hash(value: object) -> bool:
    try:
        return isinstance(value, Hashable) and hash(value) is not None
    except TypeError:  # A tuple with a list in it.
        return False


def _is_outcome(value: object, outcomes: Collection[object]) -> bool:
    return _can_hash(value) and value in outcomes


def _as_outcome(value: object, outcomes: Collection[object]) -> Any:
    """A list or a set as the tuple or frozenset that it spells."""
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, list):
        if _can_hash(tuple(value)) and tuple(value) not in outcomes:
            return frozenset(value)
        return tuple(value)
    return value


def _lists_outcomes(
    event: object, parts: list[Any], outcomes: Collection[object], compound: list[Any]
) -> bool:
    """Where outcomes have parts of their own: whether these are several outcomes, and not one."""
    names_some = any(_is_outcome(_as_outcome(part, outcomes), outcomes) for part in parts)
    if isinstance(event, set):
        return names_some or frozenset(event) not in outcomes
    if _is_outcome(_as_outcome(parts, outcomes), outcomes):
        return False
    nested = any(_has_parts(part) for outcome in compound for part in outcome)
    return names_some or (not nested and all(map(_has_parts, parts)))
