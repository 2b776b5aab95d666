"""What a user means by an event: a function, one outcome, or a collection of outcomes."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any

from .checks import items_of
from .errors import BeanError, show
from .outcomes import MAX_VALUES, Outcomes, Vocabulary, can_hash, has_parts, is_number, same_number

Test = Callable[[Any], bool]


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def method(self: Fraction, other: Any) -> bool:
        plain = Fraction(self)
        alike = isinstance(other, float) and same_number(plain, other)
        return compare(plain, plain if alike else other)

    return method


class _AsOnPaper(Fraction):
    """A fraction as a user's function is given it. To Python itself, 33/10 is more than 3.3."""

    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __hash__ = Fraction.__hash__

    def __repr__(self) -> str:
        return repr(Fraction(self))


def call(function: Callable[[Any], Any], value: object) -> Any:
    try:
        result = function(_AsOnPaper(value) if type(value) is Fraction else value)
    except BeanError:
        raise
    except Exception as error:
        raise BeanError(
            f"Your function raised {type(error).__name__} ({error}) on the outcome {show(value)}. "
            "It is given one whole outcome at a time."
        ) from error
    return Fraction(result) if type(result) is _AsOnPaper else result


def test_for(event: object, values: Collection[object], vocabulary: Vocabulary) -> Test:
    """`values` are the outcomes that have a chance."""
    if callable(event):
        if all(call(event, value) is None for value in values):
            raise BeanError(
                "Your function gave None for every outcome, which is not a yes or a no. "
                "Check that it ends with return."
            )
        return lambda value: _yes_or_no(event, value)
    if vocabulary.ruled_out:
        values = dict.fromkeys([*values, *vocabulary.ruled_out])
    outcomes = Outcomes(values, vocabulary)
    if isinstance(event, range) and all(map(is_number, values)):
        return lambda value: _is_whole(value) and int(value) in event
    listed = [event]
    if has_parts(event) and event not in outcomes:
        parts = items_of(event, "An event", "[1, 2, 3]", MAX_VALUES)
        as_one = frozenset(parts) if isinstance(event, set | frozenset) else parts
        listed = [as_one] if _is_one_outcome(as_one, outcomes) else parts
    return set(filter(can_hash, map(outcomes.read, listed))).__contains__


def _yes_or_no(function: Callable[[Any], Any], value: object) -> bool:
    result = call(function, value)
    if is_number(result) and not _is_whole(result):
        raise BeanError(
            f"Your function gave {show(result)} for the outcome {show(value)}, which is not a yes "
            "or a no. An event says whether an outcome counts, as in lambda v: v > 3."
        )
    return bool(result)


def _is_whole(value: Any) -> bool:
    return is_number(value) and bool(value % 1 == 0)


def _spells_an_outcome(value: Any, outcomes: Outcomes) -> bool:
    """Whether it is an outcome, or a list or a set of one's parts."""
    if not isinstance(value, list | set):
        return value in outcomes
    if not can_hash(tuple(value)):
        return False
    return frozenset(value) in outcomes or (isinstance(value, list) and tuple(value) in outcomes)


def _is_one_outcome(parts: list[Any] | frozenset[Any], outcomes: Outcomes) -> bool:
    """Whether a collection holds the parts of one outcome, and not several outcomes."""
    if not outcomes.tuples and not outcomes.sets:
        return False
    names_some = any(_spells_an_outcome(part, outcomes) for part in parts)
    if _spells_an_outcome(parts, outcomes):
        return isinstance(parts, list) or not names_some
    if names_some or not parts or outcomes.length == 1:
        return False
    return any(map(has_parts, outcomes.members.values)) or not all(map(has_parts, parts))
