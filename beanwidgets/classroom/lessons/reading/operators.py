"""What each sign in a formula does. Arithmetic is exact, and no number grows without limit."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import simpleeval

from ....core.errors import BeanError, show
from .outcomes import Part, as_number

_MOST_BITS = 20_000


class SortedSet(frozenset[Any]):
    """Python orders a set of words anew in each run, so a key would not match the screen."""

    def __iter__(self) -> Iterator[Any]:
        def order(item: object) -> tuple[object, str]:
            return (item, "") if isinstance(item, int | float | Fraction) else (math.inf, str(item))

        return iter(sorted(super().__iter__(), key=order))


def tidy(value: Any) -> Any:
    """A whole number is an int, so that it can count and index."""
    if isinstance(value, Fraction) and value.denominator == 1:
        value = value.numerator
    if isinstance(value, int | Fraction) and _bits(value) > _MOST_BITS:
        raise BeanError("That number is too big to work with.")
    return SortedSet(value) if isinstance(value, frozenset) else value


def _bits(value: int | Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _on_numbers(operation: Callable[..., object]) -> Callable[..., object]:
    return lambda *values: tidy(operation(*map(as_number, values)))


def _add(a: object, b: object) -> object:
    """Two faces add up. Words are joined: "H" + "T", or first + " and " + second."""
    words = [x for x in (a, b) if isinstance(x, str)]
    plain = [x for x in words if not isinstance(x, Part) or x.is_just_a_word]
    if len(words) < 2 or not plain:
        a, b = as_number(a), as_number(b)
    return tidy(simpleeval.safe_add(a, b))


def _divide(top: Any, bottom: Any) -> Any:
    return (Fraction(top) if isinstance(top, int) else top) / bottom


def _power(base: Any, exponent: Any) -> Any:
    if not isinstance(base, int | Fraction) or not isinstance(exponent, int):
        return math.pow(base, exponent)
    if _bits(base) * abs(exponent) > _MOST_BITS:
        raise BeanError("That power is too big to work out.")
    return Fraction(base) ** exponent


def _remainder(a: Any, b: Any) -> Any:
    if isinstance(a, str):
        raise BeanError("% gives a remainder, so it needs two numbers.")
    return a % b


def _equal(a: object, b: object) -> bool:
    """An outcome equals a list of its parts, and an outcome of one part equals that part."""
    if isinstance(a, frozenset) and isinstance(b, frozenset):
        return all(_is_in(x, b) for x in a) and all(_is_in(x, a) for x in b)
    lists = [x for x in (a, b) if isinstance(x, list | tuple)]
    if not lists or Part in (type(a), type(b)):
        return bool(a == b)
    left, right = (x if isinstance(x, list | tuple) else [x] for x in (a, b))
    is_an_outcome = any(isinstance(x, tuple) and Part in map(type, x) for x in lists)
    if len(left) != len(right) and (len(lists) == 1 or is_an_outcome):
        raise BeanError(
            f"{show(a)} has a different number of parts from {show(b)}, so they are never equal. "
            'Ask about one part, as in first == "red", "red" in outcome or sum(outcome) == 7.'
        )
    return len(left) == len(right) and all(map(_equal, left, right))


def _is_in(item: Any, among: Any) -> bool:
    """One by one where an outcome is concerned, since a look-up would miss its other spellings."""
    if isinstance(item, Part) and isinstance(among, str) and not item.is_just_a_word:
        among = re.findall(r"(?i)wild hand|\w+", among)  # ("red") is text, and no list.
    if isinstance(item, list | tuple):
        return any(_equal(item, each) for each in among)
    one_by_one = isinstance(item, Part) or (isinstance(among, frozenset) and len(among) <= 4)
    return item in (list(among) if one_by_one else among)


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Not: operator.not_,
    ast.In: _is_in,
    ast.NotIn: lambda item, among: not _is_in(item, among),
    ast.USub: _on_numbers(operator.neg),
    ast.UAdd: _on_numbers(operator.pos),
    ast.Add: _add,
    ast.Sub: _on_numbers(operator.sub),
    ast.Mult: _on_numbers(simpleeval.safe_mult),
    ast.Div: _on_numbers(_divide),
    ast.FloorDiv: _on_numbers(operator.floordiv),
    ast.Mod: _on_numbers(_remainder),
    ast.Pow: _on_numbers(_power),
    ast.Eq: _equal,
    ast.NotEq: lambda a, b: not _equal(a, b),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
