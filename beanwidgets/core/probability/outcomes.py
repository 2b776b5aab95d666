"""Matching what a user types to a distribution's outcomes.

A value that is no outcome either has a true chance of 0, or is a slip, which is refused.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from ..arguments import is_flag, items_of
from ..errors import BeanError, count, show, suggestion
from ..text.words import listing
from .types import Outcome

MAX_VALUES = 1_000_000
_MOST_NAMED = 12


class Spelling(NamedTuple):
    """A game's faces or kinds. `read` takes any way of writing one, and refuses anything else."""

    words: Collection[str]
    read: Callable[[Outcome], str]


class Vocabulary(NamedTuple):
    """What a distribution knows of the values that have no chance."""

    #: Whole outcomes that were given no weight, or that a condition removed.
    ruled_out: tuple[Outcome, ...] = ()
    #: Text that was ruled out of the distributions that this one was made from.
    words: frozenset[str] = frozenset()
    #: There may be values that nobody has listed, as in a sample.
    incomplete: bool = False
    spelling: Spelling | None = None
    #: The outcomes are sorted tuples, so an event may give their parts in any order.
    unordered: bool = False

    @classmethod
    def combining(cls, sources: Collection[Vocabulary]) -> Vocabulary:
        """For outcomes that are built from the outcomes of these."""
        words = {word for each in sources for word in (*each.words, *_words_in(each.ruled_out))}
        spelling = next((each.spelling for each in sources if each.spelling), None)
        return cls((), frozenset(words), any(each.incomplete for each in sources), spelling)

    def without(self, removed: Iterable[object]) -> Vocabulary:
        return self._replace(ruled_out=(*self.ruled_out, *removed))


def _words_in(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple | frozenset):
            yield from _words_in(value)


def has_parts(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal)


def in_sorted_order(values: Iterable[Any]) -> list[Any]:
    """Values that cannot be compared go numbers first, and then by how they are written."""
    listed = list(values)
    try:
        return sorted(listed, key=lambda v: sorted(v) if isinstance(v, frozenset) else v)
    except TypeError:
        return sorted(listed, key=lambda v: (0, v, "") if is_number(v) else (1, 0, repr(v)))


def can_hash(value: object) -> bool:
    try:
        return isinstance(value, Hashable) and hash(value) is not None
    except TypeError:  # A tuple with a list in it.
        return False


def same_number(a: Any, b: Any) -> bool:
    """Equal, but for a float's last digits: 3.3 is 33/10, and 0.1 + 0.2 is 0.3."""
    rounded = [x for x in (a, b) if isinstance(x, float) and not x.is_integer()]
    if not rounded or not max(abs(a), abs(b)) < 1e300:
        return bool(a == b)
    return math.isclose(a, b, rel_tol=1e-14)


class Outcomes:
    """The values that can stand in one place: the whole outcome, or one part of a tuple."""

    def __init__(
        self, values: Collection[object], vocabulary: Vocabulary, whole: Outcomes | None = None
    ) -> None:
        self.values, self._vocabulary, self._whole = values, vocabulary, whole

    def __contains__(self, value: object) -> bool:
        return can_hash(value) and value in self.values

    @cached_property
    def tuples(self) -> list[tuple[object, ...]]:
        return [value for value in self.values if isinstance(value, tuple)]

    @cached_property
    def sets(self) -> list[frozenset[object]]:
        return [value for value in self.values if isinstance(value, frozenset)]

    @cached_property
    def length(self) -> int | None:
        """The number of parts, if all the outcomes are tuples with the same number."""
        lengths = set(map(len, self.tuples))
        alike = len(lengths) == 1 and len(self.tuples) == len(self.values)
        return lengths.pop() if alike else None

    @cached_property
    def members(self) -> Outcomes:
        """Every part of every outcome, wherever it stands."""
        parts = dict.fromkeys(part for value in (*self.tuples, *self.sets) for part in value)
        return Outcomes(parts, self._vocabulary._replace(unordered=False))

    @cached_property
    def _places(self) -> list[Outcomes]:
        columns = zip(*self.tuples, strict=True)
        return [Outcomes(dict.fromkeys(column), self._vocabulary, self) for column in columns]

    @cached_property
    def _words(self) -> list[str]:
        return [value for value in self.values if isinstance(value, str)]

    @cached_property
    def _numbers(self) -> list[Any]:
        return list(filter(is_number, self.values))

    def read(self, value: object) -> object:
        """The value as the distribution writes it, whether or not it has a chance."""
        if is_flag(value) and self.length != 1 and not any(map(is_flag, self.values)):
            raise BeanError(
                f"That event is just {value}, because a comparison such as d != 6 is worked out "
                "before the chance is asked for. Put it in a function: lambda value: value != 6."
            )
        if value in self:
            return value
        if has_parts(value):
            return self._read_parts(value)
        if self.length == 1:
            return (self.members.read(value),)
        spelling = self._vocabulary.spelling
        if spelling and all(known in spelling.words for known in self.values):
            return spelling.read(value)
        if isinstance(value, str):
            return self._read_text(value)
        if is_number(value) and self._numbers:
            return self._read_number(value)
        same_type = any(isinstance(value, type(known)) for known in self.values)
        if not same_type and not (value is None and self._vocabulary.incomplete):
            self._refuse_sort(value)
        return value

    def _read_parts(self, value: object) -> object:
        parts = items_of(value, "An outcome", "(1, 2)", MAX_VALUES)
        unordered = isinstance(value, set | frozenset)
        if self._vocabulary.unordered and self.length == len(parts):
            return tuple(in_sorted_order(map(self._read_member, parts)))
        if self.sets and (unordered or not self.tuples):
            return frozenset(map(self._read_member, parts))
        if unordered or not self.tuples:
            self._refuse_sort(value)
        if self.length == len(parts):
            return tuple(place.read(part) for place, part in zip(self._places, parts, strict=True))
        if self.length is not None and not self._vocabulary.incomplete:
            self._refuse_sort(value)
        return tuple(map(self._read_member, parts))

    def _read_member(self, part: object) -> object:
        return self.members.read(part) if self.members.values or not can_hash(part) else part

    def _read_number(self, value: object) -> object:
        if value != value:
            self._refuse_sort(value)
        if isinstance(value, numbers.Rational) and not self._has_floats:
            return value
        return next((known for known in self._numbers if same_number(known, value)), value)

    @cached_property
    def _has_floats(self) -> bool:
        return any(isinstance(known, float) and known < math.inf for known in self._numbers)

    def _read_text(self, text: str) -> object:
        vocabulary, folded = self._vocabulary, text.strip().casefold()
        if self._numbers and not self._words and folded == "never":
            return math.inf
        if not self._words:
            self._refuse_sort(text)
        in_the_game = vocabulary.spelling is not None and text in vocabulary.spelling.words
        if in_the_game or text in vocabulary.words or self._is_in_a_like_place(text):
            return text
        if vocabulary.incomplete and folded not in map(str.casefold, self._words):
            return text
        named = [*map(show, islice(self.values, _MOST_NAMED))]
        if len(self.values) > _MOST_NAMED:
            named.append("others")
        where = "" if self._whole is None else " in that place"
        raise BeanError(
            f"There is no outcome {show(text)}{where}.{suggestion(text, self._words)} "
            f"The outcomes{where} are {listing(named)}."
        )

    def _is_in_a_like_place(self, text: str) -> bool:
        """Sorted draws may never show a kind in their first place, though it is one of theirs."""
        return self._whole is not None and self._whole.shares_words(self._words, text)

    def shares_words(self, words: Collection[str], text: str) -> bool:
        """Whether a place that can hold `text` can also hold one of `words`."""
        return any(text in place and any(word in place for word in words) for place in self._places)

    def _refuse_sort(self, value: object) -> NoReturn:
        example = next(iter(self.values))
        if isinstance(value, str) and self._numbers:
            advice = "Write a number without quotes."
        elif self.length and has_parts(value):
            order = "" if self._vocabulary.unordered else " in order"
            advice = f"Give {count(self.length, 'part')}{order}, or a list of such outcomes."
        elif self.tuples or self.sets:
            part = value if value in self.members else next(iter(self.members.values), value)
            advice = (
                "Give a whole outcome, or a function such as lambda v: sum(v) == 7 or "
                f"lambda v: {show(part)} in v."
            )
        else:
            advice = "Give one of them, a list of them, or a function that says which count."
        raise BeanError(
            f"No outcome is of the same sort as {show(value)}: they are like {show(example)}. "
            f"{advice}"
        )
