"""How a distribution's chances were found, as a textbook would say it."""

from __future__ import annotations

from fractions import Fraction

from ..display.diagrams import number
from ..text.rounding import LONG_DENOMINATOR
from . import algebra

PAIRS = "Multiply the chances of each pair of values, then add up the pairs with the same result."


def total(weights: algebra.Weights, n: int) -> str:
    if not algebra.is_exact(weights) or set(weights.values()) != {1}:
        return (
            "Work a draw at a time. For each value of the last draw, multiply its chance by the "
            "chance that the others make up the rest, and add those."
        )
    ways = f"{len(weights)}^{n}"
    if n < 40 and len(weights) ** n < LONG_DENOMINATOR:
        ways = f"{ways} = {len(weights) ** n:,}"
    return (
        f"The draws can fall in {ways} equally likely ways. Count those for a total a draw at a "
        "time: for each value of the last draw, add the ways for the others to make up the rest."
    )


def binomial(n: int, p: Fraction) -> str:
    return f"The chance of k is C({n}, k) × ({number(p)})^k × ({number(1 - p)})^({n} − k)."


def geometric(p: Fraction) -> str:
    return f"The chance of k is ({number(1 - p)})^(k − 1) × {number(p)}."
