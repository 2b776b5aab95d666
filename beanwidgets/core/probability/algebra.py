"""Arithmetic on independent draws. Each is {value: weight}, in whole numbers or else in floats."""

from __future__ import annotations

import itertools
import math
import numbers
import operator
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ..arguments import fraction_of
from ..errors import BeanError, show
from ..interrupts import uninterrupted
from .types import Outcome, Weight, Weights

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Operation = Callable[[Any, Any], Any]

MAX_OUTCOMES = 1_000_000
#: Over all the tuples of one result.
MAX_PARTS = 20_000_000
#: Python will not print a whole number that is much longer. Past this, results are in floats.
MAX_BITS = 13_000
#: Products of two weights, for one result.
_MOST_PRODUCTS = 4_000_000
#: The most values that floats are added over. The work goes as its square.
_WIDEST = 200_000
#: Further than this many standard deviations from the mean, a chance is too small for a float.
_REACH = 40

_TOO_MANY = (
    "{call} would have over {limit:,} outcomes, which is too many to hold. For the total of many "
    "draws, use sum_of; for draws in no order, pool; and for the best few, highest. For anything "
    "else, estimate it with sample, or in a game with bw.simulate."
)
_TOO_WIDE = (
    "{call} has too many possible results to work out. Round the values first with map, or "
    "estimate it with sample, or in a game with bw.simulate."
)


def is_exact(weights: Weights) -> bool:
    return not isinstance(next(iter(weights.values())), float)


def in_floats(weights: Weights) -> dict[Outcome, float]:
    if not weights:
        return {}
    total = sum(weights.values()) if is_exact(weights) else math.fsum(weights.values())
    return {value: weight / total for value, weight in weights.items()}


def bits_of(weights: Weights) -> float:
    """How long the total weight is. Floats count as too long for exact work."""
    return math.log2(sum(weights.values())) if is_exact(weights) else math.inf


def check_size(call: str, outcomes: int, parts: int) -> None:
    if outcomes > MAX_OUTCOMES:
        raise BeanError(_TOO_MANY.format(call=call, limit=MAX_OUTCOMES))
    if outcomes * parts > MAX_PARTS:
        raise BeanError(
            f"{call} would be too large to hold: its outcomes have over {MAX_PARTS:,} parts in "
            "all. For the total of many draws, use sum_of."
        )


# Tuples


def joint(first: Weights, second: Weights) -> dict[Outcome, Weight]:
    check_size("joint", len(first) * len(second), 2)
    if bits_of(first) + bits_of(second) > MAX_BITS:
        first, second = in_floats(first), in_floats(second)
    return {(a, b): v * w for a, v in first.items() for b, w in second.items()}


def repeat(weights: Weights, n: int, call: str) -> dict[Outcome, Weight]:
    check_size(call, len(weights) ** min(n, 64), n)
    if n * bits_of(weights) > MAX_BITS:
        weights = in_floats(weights)
    products = map(math.prod, itertools.product(weights.values(), repeat=n))
    return dict(zip(itertools.product(weights, repeat=n), products, strict=True))


def two_stages(first: Weights, seconds: Mapping[Outcome, Weights]) -> dict[Outcome, Weight]:
    """`seconds` has the second stage for each value of the first."""
    scale = _common_total(seconds.values(), MAX_BITS - bits_of(first))
    if scale is None:
        return {
            (a, b): p * q
            for a, p in in_floats(first).items()
            for b, q in in_floats(seconds[a]).items()
        }
    pairs = {}
    for a, v in first.items():
        share = v * scale // sum(seconds[a].values())
        pairs.update({(a, b): share * w for b, w in seconds[a].items()})
    return pairs


def _common_total(stages: Collection[Weights], most_bits: float) -> int | None:
    scale = 1
    for weights in stages:
        if not is_exact(weights):
            return None
        scale = math.lcm(scale, sum(weights.values()))
        if scale.bit_length() > most_bits:
            return None
    return scale


# Numbers


def exact_value(value: Outcome) -> Any:
    """A float means its decimal digits, so that 0.1 + 0.2 and 0.3 are one outcome."""
    if type(value) is int or value in (math.inf, -math.inf):
        return value
    exact = Fraction(int(value)) if isinstance(value, numbers.Integral) else fraction_of(value)
    return exact.numerator if exact.denominator == 1 else exact


def _with_exact_values(weights: Weights) -> dict[Outcome, Weight]:
    return {exact_value(value): weight for value, weight in weights.items()}


def written_like(result: Weights, *sources: Weights) -> dict[Outcome, Weight]:
    """In rising order, and as floats if any value that went in was one."""
    floats = any(
        not isinstance(value, numbers.Rational) and math.isfinite(value)
        for source in sources
        for value in source
    )
    written: dict[Outcome, Weight] = {}
    for value in sorted(result):
        key = float(value) if floats else exact_value(value)
        written[key] = written.get(key, 0) + result[value]
    return written


def combine(
    call: str, first: Weights, second: Weights, operation: Operation
) -> dict[Outcome, Weight]:
    """The sum, difference or product of two draws."""
    a, b = _with_exact_values(first), _with_exact_values(second)
    bits = bits_of(a) + bits_of(b)
    if bits > MAX_BITS or _cost(len(a) * len(b), bits) > _MOST_PRODUCTS:
        a, b = in_floats(a), in_floats(b)
    if len(a) * len(b) <= _MOST_PRODUCTS:
        return written_like(_each_with_each(a, b, operation), first, second)
    if operation is operator.sub:
        b = {-value: weight for value, weight in b.items()}
    if operation is operator.mul or _infinite(a) or _infinite(b):
        raise BeanError(_TOO_WIDE.format(call=call))
    step = step_of(a, b)
    if max(max(a) - min(a), max(b) - min(b)) / step > _WIDEST / 2:
        raise BeanError(_TOO_WIDE.format(call=call))
    return written_like(_Row.of(a, step).plus(_Row.of(b, step)).weights(), first, second)


def _cost(products: int, bits: float) -> float:
    """Long weights take longer to multiply."""
    return products * (1 + (bits / 1000) ** 2)


def _each_with_each(first: Weights, second: Weights, operation: Operation) -> dict[Outcome, Weight]:
    for a, b in itertools.product(_extremes(first), _extremes(second)):
        if (result := operation(a, b)) != result:
            raise BeanError(
                f"That has no answer when the draws are {show(a)} and {show(b)}. Leave out the "
                "infinite values first, with .given(math.isfinite)."
            )
    results: dict[Outcome, Weight] = {}
    for a, v in first.items():
        for b, w in second.items():
            result = operation(a, b)
            results[result] = results.get(result, 0) + v * w
    return results


def _infinite(weights: Weights) -> list[float]:
    return [value for value in (math.inf, -math.inf) if value in weights]


def _extremes(weights: Weights) -> list[float]:
    """The values with which arithmetic can fail."""
    return [value for value in (math.inf, -math.inf, 0) if value in weights]


def step_of(*draws: Collection[Any]) -> Any:
    """The largest step that leads from each draw's least value to all of its others."""
    gaps = []
    for values in draws:
        low = min(values)
        gaps += [value - low for value in values]
    scale = math.lcm(*(gap.denominator for gap in gaps))
    return exact_value(Fraction(math.gcd(*(int(gap * scale) for gap in gaps)) or 1, scale))


def sum_of(weights: Weights, n: int) -> dict[Outcome, Weight]:
    """The total of `n` draws."""
    if n == 0:
        return {0: 1}
    draw = _with_exact_values(weights)
    if n * bits_of(draw) > MAX_BITS:
        draw = in_floats(draw)
    infinite = _infinite(draw)
    if len(infinite) > 1:
        raise BeanError("inf and -inf cannot be added. Leave them out with .given(math.isfinite).")
    finite = {value: weight for value, weight in draw.items() if value not in infinite}
    totals = _finite_sum(finite, n) if finite else {}
    if not infinite:
        return written_like(totals, weights)
    everything, lost = sum(draw.values()), draw[infinite[0]]
    if is_exact(draw) and (not totals or is_exact(totals)):
        totals[infinite[0]] = everything**n - (everything - lost) ** n
    else:
        share = lost / everything
        log_finite = n * math.log1p(-share) if share < 1 else -math.inf
        totals = {total: p * math.exp(log_finite) for total, p in in_floats(totals).items()}
        totals[infinite[0]] = -math.expm1(log_finite)
    return written_like(totals, weights)


def _finite_sum(draw: Weights, n: int) -> dict[Outcome, Weight]:
    step, kinds = step_of(draw), len(draw)
    size = n * ((max(draw) - min(draw)) // step) + 1
    if is_exact(draw) and size <= _WIDEST and size * kinds <= _MOST_PRODUCTS:
        return _exact_power(draw, step, n)
    # Values that lie far apart may still have few totals.
    if n * kinds < _MOST_PRODUCTS // 1000:
        few = math.comb(n + kinds - 1, kinds - 1)
        if few < size and few * kinds * n <= 5 * _MOST_PRODUCTS:
            totals = dict(draw)
            for _ in range(n - 1):
                totals = _each_with_each(totals, draw, operator.add)
            return totals
    chances = in_floats(draw)
    if size // n <= _WIDEST:
        row = _Row.of(chances, step)
        if min(size, 2 * _REACH * row.spread() * math.sqrt(n)) <= _WIDEST:
            return row.times(n).weights()
    if n == 1:
        return dict(draw)
    raise BeanError(_TOO_WIDE.format(call=f"sum_of({n})"))


def _exact_power(draw: Weights, step: Outcome, n: int) -> dict[Outcome, int]:
    """Raise a polynomial to a power by J. C. P. Miller's recurrence, a coefficient at a time."""
    low = min(draw)
    terms = sorted(((value - low) // step, weight) for value, weight in draw.items())
    (_, lowest), *higher = terms
    ways = [lowest**n]
    for place in range(1, n * terms[-1][0] + 1):
        total = 0
        for gap, weight in higher:
            if gap > place:
                break
            total += ((n + 1) * gap - place) * weight * ways[place - gap]
        ways.append(total // (place * lowest))
    return {n * low + place * step: weight for place, weight in enumerate(ways) if weight}


class _Row(NamedTuple):
    """The chances of evenly spaced values."""

    low: Outcome
    step: Outcome
    chances: NDArray[np.float64]

    @classmethod
    def of(cls, chances: Mapping[Outcome, float], step: Outcome) -> _Row:
        with uninterrupted():
            import numpy as np

        low = min(chances)
        row = np.zeros((max(chances) - low) // step + 1)
        row[[(value - low) // step for value in chances]] = list(chances.values())
        return cls(low, step, row)

    def spread(self) -> float:
        """The standard deviation, in steps."""
        import numpy as np

        places = np.arange(len(self.chances))
        return math.sqrt(self.chances @ (places - self.chances @ places) ** 2)

    def plus(self, other: _Row) -> _Row:
        import numpy as np

        chances = np.convolve(self.chances, other.chances)
        first, last = np.flatnonzero(chances > 1e-300)[[0, -1]].tolist()
        return _Row(self.low + other.low + first * self.step, self.step, chances[first : last + 1])

    def times(self, n: int) -> _Row:
        if n == 1:
            return self
        half = self.times(n // 2)
        both = half.plus(half)
        return both.plus(self) if n % 2 else both

    def weights(self) -> dict[Outcome, float]:
        places = enumerate(self.chances.tolist())
        return {self.low + place * self.step: chance for place, chance in places if chance}
