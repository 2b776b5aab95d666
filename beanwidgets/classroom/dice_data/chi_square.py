"""Pearson's chi-square: of counts against a die, and of groups against each other."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

from ...core.interrupts import uninterrupted

#: The chi-square curve is trusted from this expected count in each cell.
_ENOUGH = 5
#: Against an uneven die, every result is counted up to this many rolls.
_MOST_COUNTED = 150
_MOST_TRIALS, _FEWEST_TRIALS, _MOST_CELLS_TRIED = 99_999, 999, 5_000_000
#: Statistics that are equal on paper must count as equal in floats.
_ROUNDING = 1e-9


class Result(NamedTuple):
    statistic: float
    df: int
    pvalue: float
    #: Where the p-value came from.
    how: Literal["curve", "counted", "simulated"]
    trials: int = 0


def against_die(counts: Sequence[int], die: Sequence[Fraction]) -> Result:
    """`die` has each face's chance."""
    n, df = sum(counts), sum(chance > 0 for chance in die) - 1
    faces = [(seen, chance) for seen, chance in zip(counts, die, strict=True) if chance]
    if sum(seen for seen, _ in faces) < n:
        return Result(math.inf, df, 0.0, "counted")
    if not df:
        return Result(0.0, 0, 1.0, "counted")
    counts, die = [seen for seen, _ in faces], [chance for _, chance in faces]
    statistic = float(min(sum(seen**2 / (n * chance) for seen, chance in faces) - n, 1e300))
    if n * min(die) >= _ENOUGH:
        return Result(statistic, df, _from_the_curve(statistic, df), "curve")
    if len(set(die)) == 1:
        return Result(statistic, df, _counted_for_an_even_die(counts), "counted")
    chances = [max(float(chance), 1e-300) for chance in die]
    if n <= _MOST_COUNTED:
        return Result(statistic, df, _counted(n, chances, statistic), "counted")
    import numpy as np

    rolled = np.random.default_rng(0).multinomial(n, chances, _MOST_TRIALS)
    return _simulated(statistic, df, rolled, n * np.array(chances))


def between_groups(groups: Sequence[Sequence[int]]) -> Result:
    """Each group has at least one roll. A face that nobody rolled is left out."""
    import numpy as np

    seen = np.array(groups, np.int64)
    seen = seen[:, seen.any(axis=0)]
    rolls, faces = seen.sum(axis=1), seen.sum(axis=0)
    expected = np.outer(rolls, faces) / rolls.sum()
    statistic = float(((seen - expected) ** 2 / expected).sum())
    df = (len(rolls) - 1) * (len(faces) - 1)
    if not df:
        return Result(0.0, 0, 1.0, "counted")
    if expected.min() >= 1 and (expected >= _ENOUGH).mean() >= 0.8:  # Cochran's rule.
        return Result(statistic, df, _from_the_curve(statistic, df), "curve")
    with uninterrupted():
        from scipy.stats import random_table

    trials = min(max(_MOST_CELLS_TRIED // seen.size, _FEWEST_TRIALS), _MOST_TRIALS)
    shuffled = random_table(rolls, faces, seed=np.random.default_rng(0)).rvs(trials)
    return _simulated(statistic, df, shuffled.reshape(trials, -1), expected.ravel())


def _from_the_curve(statistic: float, df: int) -> float:
    with uninterrupted():
        from scipy.special import chdtrc

    return float(chdtrc(df, statistic))


def _simulated(statistic: float, df: int, trials: Any, expected: Any) -> Result:
    """The real counts are one more trial, so the p-value is never 0."""
    statistics = ((trials - expected) ** 2 / expected).sum(axis=1)
    as_far = int((statistics >= statistic * (1 - _ROUNDING) - _ROUNDING).sum())
    return Result(statistic, df, (as_far + 1) / (len(trials) + 1), "simulated", len(trials))


def _counted(n: int, chances: list[float], statistic: float) -> float:
    """Lists the counts for each half of the faces, and pairs them up by sorting."""
    import numpy as np

    with uninterrupted():
        from scipy.stats import binom, multinomial

    def half(rolls: int, own: list[float]) -> tuple[Any, Any]:
        """For each way to share out the rolls: its part of the statistic, and its chance."""
        if len(own) == 1:
            return np.array([rolls**2 / (n * own[0])]), np.ones(1)
        firsts = np.indices((rolls + 1,) * (len(own) - 1)).reshape(len(own) - 1, -1).T
        firsts = firsts[firsts.sum(axis=1) <= rolls]
        splits = np.column_stack([firsts, rolls - firsts.sum(axis=1)])
        shares = np.array(own) / sum(own)
        return (splits**2 / (n * np.array(own))).sum(axis=1), multinomial.pmf(splits, rolls, shares)

    # SciPy takes the last chance to be what the others leave, so the biggest goes last.
    chances = sorted(chances)
    low, high = chances[: len(chances) // 2], chances[len(chances) // 2 :]
    needed, pvalue = (statistic + n) * (1 - _ROUNDING), 0.0
    for rolls in range(n + 1):
        (parts, weights), (others, other_weights) = half(rolls, low), half(n - rolls, high)
        falling = np.argsort(-others)
        at_least = np.append(0, np.cumsum(other_weights[falling]))
        enough = np.searchsorted(-others[falling], parts - needed, side="right")
        pvalue += binom.pmf(rolls, n, sum(low)) * (weights @ at_least[enough])
    return min(float(pvalue), 1.0)


def _counted_for_an_even_die(counts: Sequence[int]) -> float:
    n, sides = sum(counts), len(counts)
    statistic = Fraction(sides * sum(seen**2 for seen in counts), n) - n
    as_far = sum(ways for value, ways in for_an_even_die(n, sides).items() if value >= statistic)
    return float(as_far / sides**n)


@cache
def for_an_even_die(n: int, sides: int) -> dict[Fraction, int]:
    """Each value that the statistic can take in n rolls, with how many sequences give it."""
    ways: Counter[int] = Counter()
    for split in _splits(n, sides):
        ways[sum(seen**2 for seen in split)] += _ways(split)
    return {Fraction(sides * squares, n) - n: ways[squares] for squares in sorted(ways)}


def _splits(n: int, parts: int, least: int = 0) -> Iterator[tuple[int, ...]]:
    """Each way to write n as `parts` counts, smallest first."""
    if parts == 1:
        yield (n,)
        return
    for first in range(least, n // parts + 1):
        for rest in _splits(n - first, parts - 1, first):
            yield first, *rest


def _ways(counts: tuple[int, ...]) -> int:
    """How many sequences of rolls give these counts, in any order of the faces."""

    def arrangements(groups: Sequence[int]) -> int:
        return math.factorial(sum(groups)) // math.prod(map(math.factorial, groups))

    return arrangements(counts) * arrangements([counts.count(n) for n in set(counts)])
