"""A model's exact distribution, with the line of Python that gives it."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...core.errors import BeanError, message_of
from ...core.probability import algebra, workings
from ...core.probability.distribution import Distribution
from ...core.probability.outcomes import is_number
from ...core.text.words import sentences, tr
from ..lessons.experiments.bins import MAX_BARS, Bins, bins_for, gathered, name_of_value
from .model import Model

#: A model is solved again at each change, so these keep a click quick.
_MOST_HANDS, _MOST_TOTALS, _LONGEST_WAIT = 20_000, 10_000, 200
_TOO_BIG = tr("That is too much to work out exactly. Make fewer draws, or use fewer kinds.")


class Solution(NamedTuple):
    exact: Distribution
    code: str
    working: str
    bins: Bins
    #: The chance of each bar.
    outline: list[Fraction | float]


def problem_with(model: Model) -> str:
    """Why it cannot be run. Empty if it can."""
    try:
        solve(model)
    except BeanError as error:
        return message_of(error)
    return ""


def solve(model: Model) -> Solution:
    # To a cache, the kinds 1, 1.0 and True would be the same.
    return _solved(model, repr(model.parts))


@lru_cache(64)
def _solved(model: Model, written: str) -> Solution:
    _check(model)
    exact, code, working = _exact(model)
    if len(exact) > MAX_BARS and not all(map(is_number, exact)):
        raise BeanError(
            tr("That has too many results to draw. Count one kind, or make fewer draws.")
        )
    weights = exact.weights()
    chances = algebra.in_floats(weights)
    # Means keep the device's whole range, so that they are seen to close in as the draws go up.
    bins = bins_for(chances, cut_tails=model.measure != "mean")
    total = sum(weights.values())
    outline = [Fraction(w, total) if exact.exact else w for w in gathered(bins, weights)]
    return Solution(exact, code, working, bins, outline)


def _check(model: Model) -> None:
    if not model.weights:
        raise BeanError(tr("There is nothing to draw yet. Add something first."))
    if model.measure in ("total", "mean") and not model.is_of_numbers:
        raise BeanError(tr("Only numbers have a total or a mean. Measure something else."))
    if model.measure == "wait":
        wanted = model.weights.get(model.wanted, 0)
        if not wanted:
            kind = name_of_value(model.wanted)
            raise BeanError(tr("“{kind}” can never come up, so that wait has no end.", kind=kind))
        if model.size > _LONGEST_WAIT * (wanted if model.replace else 5):
            raise BeanError(tr("That wait is too long to run. Make it likelier, or use fewer."))
    elif not model.replace and model.draws > model.size:
        raise BeanError(
            tr(
                "The bag holds only {size}. Make fewer draws, or put each one back.",
                size=model.size,
            )
        )


def _exact(model: Model) -> tuple[Distribution, str, str]:
    n, weights = model.draws, model.weights
    if model.measure in ("count", "wait"):
        return _of_one_kind(model)
    one, made = Distribution(weights), f"bw.Distribution({weights})"
    if n == 1 and model.measure != "same":
        return (
            one,
            made,
            tr("Each chance is its own weight, out of {size} in all.", size=model.size),
        )
    if model.replace and model.measure in ("total", "mean"):
        values = list(map(algebra.exact_value, weights))
        totals = n * (max(values) - min(values)) / algebra.step_of(values)
        if min(totals, _hands(model)) > _MOST_TOTALS:
            raise BeanError(_TOO_BIG)
        call = "sum_of" if model.measure == "total" else "mean_of"
        found: Distribution = getattr(one, call)(n)
        return found, f"{made}.{call}({n})", found.working
    if _hands(model) > _MOST_HANDS or _hands(model) * n > 10 * _MOST_HANDS + n * (n + 1):
        raise BeanError(_TOO_BIG)
    if model.replace:
        drawn, made = one.pool(n), f"{made}.pool({n})"
    else:
        drawn, made = Distribution.hand(weights, n), f"bw.Distribution.hand({weights}, {n})"
    if model.measure == "result":
        return drawn, made, drawn.working
    working = sentences(drawn.working, tr("Then add up those that give the same result."))
    if model.measure == "same":
        same = drawn.map(lambda draws: len(set(draws)) == 1)
        return same, f"{made}.map(lambda draws: len(set(draws)) == 1)", working
    if model.measure == "total":
        return drawn.map(sum), f"{made}.map(sum)", working
    code = f"{made}.map(sum).times(bw.Chance(1, {n}))"
    return drawn.map(sum).times(Fraction(1, n)), code, sentences(working, workings.mean(n))


def _hands(model: Model) -> int:
    """At most so many samples differ in more than their order."""
    with_repeats = math.comb(model.draws + len(model.weights) - 1, model.draws)
    return with_repeats if model.replace else min(with_repeats, math.comb(model.size, model.draws))


def _of_one_kind(model: Model) -> tuple[Distribution, str, str]:
    kind, n = model.wanted, model.draws
    hits = model.weights.get(kind, 0)
    chance, written = Fraction(hits, model.size), f"{hits} / {model.size}"
    counts = {kind: hits, "the rest" if kind == "other" else "other": model.size - hits}
    if model.measure == "wait" and model.replace:
        found, code = Distribution.geometric(chance), f"geometric({written})"
    elif model.measure == "wait":
        found, code = Distribution.wait(counts, kind), f"wait({counts}, {kind!r})"
    elif model.replace:
        found, code = Distribution.binomial(n, chance), f"binomial({n}, {written})"
    else:
        hands = Distribution.hand(counts, n)
        code = f"bw.Distribution.hand({counts}, {n}).map(lambda draws: draws.count({kind!r}))"
        return hands.map(lambda draws: draws.count(kind)), code, hands.working
    return found, f"bw.Distribution.{code}", found.working
