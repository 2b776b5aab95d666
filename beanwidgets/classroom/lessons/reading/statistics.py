"""Summaries of a list of numbers, worked out exactly and as schools do."""

from __future__ import annotations

import math
import statistics
from fractions import Fraction
from typing import Any

from ....core.arguments import chance_of, fraction_of, items_of, whole
from ....core.errors import BeanError, show
from ....core.probability.outcomes import is_number
from .outcomes import as_number


def numbers_in(data: object) -> list[Fraction]:
    listed: list[Any] = list(map(as_number, items_of(data, "The data", "[3, 4, 4, 7]", 10_000)))
    if not listed or not all(map(is_number, listed)):
        raise BeanError(f"This needs a list of numbers, such as [3, 4, 4, 7], not {show(listed)}.")
    return list(map(fraction_of, listed))


def mean(data: object) -> Fraction:
    return statistics.mean(numbers_in(data))


def median(data: object) -> Fraction:
    return statistics.median(numbers_in(data))


def mean_absolute_deviation(data: object) -> Fraction:
    middle = mean(data)
    return statistics.mean(abs(value - middle) for value in numbers_in(data))


def quartiles(data: object) -> list[Fraction]:
    """The outer two are the medians of the halves, which leave out a middle value."""
    ordered = sorted(numbers_in(data))
    half = max(1, len(ordered) // 2)
    return [median(ordered[:half]), median(ordered), median(ordered[-half:])]


def five_figures(data: list[Fraction]) -> list[Fraction]:
    return [min(data), *quartiles(data), max(data)]


def binomial(tries: object, chance: object, hits: object) -> Fraction:
    n, p = whole(tries, "The number of tries", 0, 1000), chance_of(chance, "The chance")
    k = whole(hits, "The number of hits", 0, n)
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def normal_below(value: float, mean: float = 0, sd: float = 1) -> float:
    if sd <= 0:
        raise BeanError("A standard deviation is above 0.")
    return statistics.NormalDist(mean, sd).cdf(value)
