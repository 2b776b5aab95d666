"""A student's own rolls, tested against a fair die."""

from __future__ import annotations

from ...core.display import percent
from ...core.rounding import Rounded
from . import spaces


def tested(counts: list[int], which: str) -> str:
    """`which` names the rolls, as in "your 60 rolls"."""
    statistic = spaces.chi_square_of(counts)
    chance = spaces.p_value(statistic, sum(counts))
    return (
        f"Chi-square for {which} is {Rounded(statistic):.1f}. A fair die gives that much or more "
        f"{percent(chance)} of the time, so your p-value is {Rounded(chance):.2g}."
    )
