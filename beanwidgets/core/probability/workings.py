"""How a distribution's chances were found, as a textbook would say it."""

from __future__ import annotations

from fractions import Fraction

from ..display.diagrams import number
from ..text.rounding import LONG_DENOMINATOR
from ..text.words import numeric, tr
from . import algebra
from .types import Weights

PAIRS = tr(
    "Multiply the chances of each pair of values, then add up the pairs with the same result."
)
POOL = tr(
    "Multiply the chances of the draws, and then by the number of orders that they can come in."
)
BEST = tr(
    "Go through the values from the first to be kept. For each, count the ways that so many of "
    "the draws show it, until all that are kept are known."
)


def total(weights: Weights, n: int) -> str:
    if not algebra.is_exact(weights) or set(weights.values()) != {1}:
        return tr(
            "Work a draw at a time. For each value of the last draw, multiply its chance by "
            "the chance that the others make up the rest, and add those."
        )
    ways = f"{len(weights)}^{n}"
    if n < 40 and len(weights) ** n < LONG_DENOMINATOR:
        ways = numeric(f"{ways} = {len(weights) ** n:,}")
    return tr(
        "The draws can fall in {ways} equally likely ways. Count those for a total a draw at "
        "a time: for each value of the last draw, add the ways for the others to make up the "
        "rest.",
        ways=ways,
    )


def binomial(n: int, p: Fraction) -> str:
    return tr(
        "The chance of k is C({n}, k) × ({p})^k × ({value})^({n} − k).",
        n=n,
        p=number(p),
        value=number(1 - p),
    )


def geometric(p: Fraction) -> str:
    return tr("The chance of k is ({value})^(k − 1) × {p}.", value=number(1 - p), p=number(p))


def hand(size: int, draws: int) -> str:
    return tr(
        "There are C({size}, {draws}) equally likely hands. For each kind, count the ways to "
        "choose so many of it, and multiply.",
        size=size,
        draws=draws,
    )


def wait(wanted: int, size: int) -> str:
    return tr(
        "The chance of k is C({size} − k, {others}) ÷ C({size}, {wanted}): one success is at draw "
        "k, and the rest come later.",
        size=size,
        wanted=wanted,
        others=wanted - 1,
    )


def mean(n: int) -> str:
    return tr("Then divide each total by {draws}.", draws=n) if n > 1 else ""
