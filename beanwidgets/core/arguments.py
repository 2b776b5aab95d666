"""Checks on what users pass in."""

from __future__ import annotations

import functools
import numbers
import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from math import gcd, isfinite, lcm
from typing import Any, ParamSpec, TypeGuard, TypeVar

from .errors import BadArgument, BeanError, show, unknown
from .text.languages import Language, find_language, languages
from .text.words import listing

P = ParamSpec("P")
R = TypeVar("R")

MAX_NAME = 60


def misfit(function: Callable[..., object], given: int, named: Collection[str]) -> str:
    """The message for a call whose arguments do not fit: the cause, and the right form."""
    import inspect

    everything = list(inspect.signature(function).parameters.values())
    shown = [p for p in everything if p.name != "self" and p.kind is not p.VAR_KEYWORD]
    names = [p.name for p in shown]
    title = function.__qualname__.removesuffix(".__init__").rpartition(".")[2]
    if wrong := [name for name in named if name not in names]:
        if not names:
            return f"There is no argument {show(wrong[0])}. The form is {title}(), with nothing."
        return unknown("argument", wrong[0], names)
    needed = [p for p in shown if p.default is p.empty and p.kind is not p.VAR_POSITIONAL]
    if missing := [repr(p.name) for p in everything[given:] if p in needed and p.name not in named]:
        cause = f"Give {listing(missing)} too."
    else:
        cause = "There are too many values, or one is given twice."
    marks: dict[object, str] = {
        inspect.Parameter.VAR_POSITIONAL: "*{}",
        inspect.Parameter.KEYWORD_ONLY: "{}=...",
    }
    form = ", ".join(marks.get(p.kind, "{}").format(p.name) for p in shown)
    return f"{cause} The form is {title}({form})."


def explain_bad_call(function: Callable[P, R]) -> Callable[P, R]:
    """Turn Python's complaint about a call's arguments into one that shows how to call it."""

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise  # It came from inside the function, not from calling it.
            raise BadArgument(misfit(function, len(args), kwargs)) from None

    return checked


def as_int(value: Any) -> int | None:
    """The value as an int if it is one (NumPy's too), or None. True and False are not."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def whole(value: object, what: str, low: int, high: int) -> int:
    number = int(value) if isinstance(value, float) and value.is_integer() else as_int(value)
    if number is None or not low <= number <= high:
        raise BeanError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {show(value)}."
        )
    return number


def is_flag(value: object) -> bool:
    """True or False, NumPy's too."""
    return type(value).__name__ in ("bool", "bool_")


def flag(value: object, what: str) -> bool:
    if is_flag(value):
        return bool(value)
    raise BeanError(f"{what} must be True or False, not {show(value)}.")


def name_of(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BeanError(f"{what} must be some text in quotes, not {show(value)}.")
    if len(value) > MAX_NAME:
        raise BeanError(f"{what} can be at most {MAX_NAME} characters long: shorten {show(value)}.")
    if any(c < " " or "\ud800" <= c <= "\udfff" or c in "\ufffe\uffff" for c in value):
        raise BeanError(f"{what} must be one line of ordinary text, not {show(value)}.")
    return value


def one_of(value: object, what: str, valid: Collection[str]) -> str:
    """The matching word, whatever its letter case."""
    word = value.strip().lower() if isinstance(value, str) else None
    if word is None or word not in valid:
        raise BeanError(unknown(what, value, valid))
    return word


def items_of(value: object, what: str, example: str, most: int = 1000) -> list[Any]:
    """A list from any sensible collection, without reading an endless one to its end."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise BeanError(f"{what} must be a list, such as {example}, not {show(value)}.")
    items = [item for item, _ in zip(value, range(most + 1), strict=False)]
    if len(items) > most:
        raise BeanError(f"{what} can hold at most {most:,} items. Use a shorter list.")
    return items


def fraction_of(value: numbers.Real) -> Fraction:
    """A finite number, exactly. A float means its decimal digits, so 0.1 is 1/10."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    written = Fraction(repr(float(value)))
    simple = written.limit_denominator(10**6)  # 1/6 typed as a division is one sixth.
    return simple if float(simple) == float(value) else written


def _is_finite(value: object) -> TypeGuard[numbers.Real]:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return False
    return isinstance(value, numbers.Rational) or isfinite(value)


def weight_of(value: object, what: str) -> Fraction:
    """A weight as an exact number."""
    if _is_finite(value) and (weight := fraction_of(value)) >= 0:
        return weight
    raise BeanError(f"{what} must be a number that is 0 or more, not {show(value)}.")


def chance_of(value: object, what: str) -> Fraction:
    if _is_finite(value) and 0 <= (chance := fraction_of(value)) <= 1:
        return chance
    raise BeanError(f"{what} must be from 0 to 1, not {show(value)}. For 30%, write 0.3.")


def whole_weights(weights: Collection[Fraction]) -> list[int]:
    """The smallest whole numbers in the same proportions."""
    scale = lcm(*(weight.denominator for weight in weights))
    scaled = [int(weight * scale) for weight in weights]
    common = gcd(*scaled) or 1
    return [weight // common for weight in scaled]


def entry(data: object, key: str, kind: type = object) -> Any:
    """One entry of a file's data."""
    if not isinstance(data, dict) or key not in data or not isinstance(data[key], kind):
        raise BeanError(f"Its {key!r} is missing or is the wrong sort of thing.")
    return data[key]


def read_language(value: object) -> Language | None:
    """A `language` argument. None leaves the choice to each browser."""
    if value is None:
        return None
    found = find_language(value) if isinstance(value, str) else None
    if found is None:
        raise BeanError(unknown("language", value, languages()))
    return found
