"""What a user means by an event: a function, one outcome, or a collection of outcomes."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any

from ..arguments import items_of
from ..errors import BeanError, show
from .outcomes import (
    MAX_VALUES,
    Outcomes,
    Vocabulary,
    can_hash,
    has_parts,
    in_sorted_order,
    is_number,
    same_number,
)
from .types import Outcome

Test = Callable[[Outcome], bool]


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def method(self: Fraction, other: Any) -> bool:
        plain = Fraction(self)
        alike = isinstance(other, float) and same_number(plain, other)
        return compare(plain, plain if alike else other)

    return method


def _is_short(value: object) -> bool:
    return isinstance(value, float) and abs(value) < 1e15 and float(f"{value:.9g}") == value


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A short decimal means its digits, so that abs(p - 0.5) <= 0.05 takes in both of its ends."""

    def method(self: Fraction | float, other: Any) -> Any:
        own = Fraction(str(self)) if isinstance(self, float) else Fraction(self)
        result = operation(own, Fraction(str(other)) if _is_short(other) else other)
        if type(result) is not Fraction:
            return result
        return float(result) if isinstance(self, float) or _is_short(other) else _AsOnPaper(result)

    return method


class _ShortDecimal(float):
    """A float such as 0.55, as a user's function is given it."""

    __add__, __radd__ = _arithmetic(Fraction.__add__), _arithmetic(Fraction.__radd__)
    __sub__, __rsub__ = _arithmetic(Fraction.__sub__), _arithmetic(Fraction.__rsub__)
    __mul__, __rmul__ = _arithmetic(Fraction.__mul__), _arithmetic(Fraction.__rmul__)


class _AsOnPaper(Fraction):
    """A fraction as a user's function is given it. To Python itself, 33/10 is more than 3.3."""

    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __add__, __radd__ = _arithmetic(Fraction.__add__), _arithmetic(Fraction.__radd__)
    __sub__, __rsub__ = _arithmetic(Fraction.__sub__), _arithmetic(Fraction.__rsub__)
    __mul__, __rmul__ = _arithmetic(Fraction.__mul__), _arithmetic(Fraction.__rmul__)
    __truediv__ = _arithmetic(Fraction.__truediv__)
    __hash__ = Fraction.__hash__

    def __abs__(self) -> Fraction:
        return _AsOnPaper(abs(Fraction(self)))

    def __repr__(self) -> str:
        return repr(Fraction(self))


class _Watched(tuple[Outcome, ...]):
    """An outcome of several parts, which refuses to be compared with what it can never equal."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | list) or is_number(other):
            raise BeanError(
                f"Your function compares an outcome such as {show(tuple(self))} with "
                f"{show(other)}, and they can never be equal. Compare it with a tuple, in round "
                "brackets, or ask about a part, as in v[0] or sum(v)."
            )
        return tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class _WatchedPool(_Watched):
    """The same for sorted draws, which never equal a tuple that is out of order."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple) and list(other) != (ordered := in_sorted_order(other)):
            raise BeanError(
                f"These outcomes are sorted, so none is {show(other)}. In a function, write "
                f"{show(tuple(ordered))}. Or give the outcome itself as the event, in any order."
            )
        return super().__eq__(other)

    __hash__ = tuple.__hash__


def call(function: Callable[[Outcome], Any], value: object) -> Any:
    given = value
    if type(value) is Fraction:
        given = _AsOnPaper(value)
    elif type(value) is float and _is_short(value):
        given = _ShortDecimal(value)
    try:
        result = function(given)
    except BeanError:
        raise
    except Exception as error:
        raise BeanError(
            f"Your function raised {type(error).__name__} ({error}) on the outcome {show(value)}. "
            "It is given one whole outcome at a time."
        ) from error
    if type(result) is _ShortDecimal:
        return float(result)
    return Fraction(result) if type(result) is _AsOnPaper else result


def test_for(event: object, values: Collection[object], vocabulary: Vocabulary) -> Test:
    """`values` are the outcomes that have a chance."""
    if callable(event):
        _check_function(event, values, unordered=vocabulary.unordered)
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


def _check_function(
    function: Callable[[Outcome], object], values: Collection[object], *, unordered: bool
) -> None:
    """A function that says the same of every outcome may be a slip."""
    results: list[object] = []
    for value in values:
        results.append(call(function, value))
        if bool(results[-1]) != bool(results[0]):
            return
    if all(result is None for result in results):
        raise BeanError(
            "Your function gave None for every outcome, which is not a yes or a no. "
            "Check that it ends with return."
        )
    if results[0] and len({isinstance(result, bool) for result in results}) > 1:
        raise BeanError(
            "Your function says yes to every outcome. Python reads v == 5 or 6 as (v == 5) or 6, "
            "and 6 is always a yes. Write v in (5, 6)."
        )
    if all(type(value) is tuple for value in values):
        watched = _WatchedPool if unordered else _Watched
        call(function, watched(next(iter(values))))  # type: ignore[arg-type]


def _yes_or_no(function: Callable[[Outcome], object], value: object) -> bool:
    result = call(function, value)
    if is_number(result) and not _is_whole(result):
        raise BeanError(
            f"Your function gave {show(result)} for the outcome {show(value)}, which is not a yes "
            "or a no. An event says whether an outcome counts, as in lambda v: v > 3."
        )
    return bool(result)


def _is_whole(value: Outcome) -> bool:
    return is_number(value) and bool(value % 1 == 0)


def _spells_an_outcome(value: object, outcomes: Outcomes) -> bool:
    """Whether it is an outcome, or a list or a set of one's parts."""
    if not isinstance(value, list | set):
        return value in outcomes
    if not can_hash(tuple(value)):
        return False
    return frozenset(value) in outcomes or (isinstance(value, list) and tuple(value) in outcomes)


def _is_one_outcome(parts: list[object] | frozenset[object], outcomes: Outcomes) -> bool:
    """Whether a collection holds the parts of one outcome, and not several outcomes."""
    if not outcomes.tuples and not outcomes.sets:
        return False
    names_some = any(_spells_an_outcome(part, outcomes) for part in parts)
    if _spells_an_outcome(parts, outcomes):
        return isinstance(parts, list) or not names_some
    if names_some or not parts or outcomes.length == 1:
        return False
    return any(map(has_parts, outcomes.members.values)) or not all(map(has_parts, parts))
