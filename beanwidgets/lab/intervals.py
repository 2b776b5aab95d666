"""How far a sampled share may be from the truth."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

from ..core.text.rounding import Rounded
from ..core.text.words import numeric, tr

Z95 = 1.959963984540054


def wilson(share: float, n: int) -> tuple[float, float]:
    """Wilson's 95 % interval. Shared wins vary less than whole ones, so with them it errs wide."""
    if n == 0:
        return 0.0, 1.0
    pull = Z95**2 / n
    middle = (share + pull / 2) / (1 + pull)
    half = Z95 * math.sqrt(max(share * (1 - share), 0) / n + pull / (4 * n)) / (1 + pull)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))


def half_width(share: float, n: int) -> float:
    """The further side of that interval. It is never 0, even if every game went one way."""
    low, high = wilson(share, n)
    return max(share - low, high - share)


def margin(deals: Any, z: float) -> float:
    """`z` standard errors of the mean of an array, which has a share or a gap for each deal."""
    n = len(deals)
    spread = float(deals.var(dtype=float, ddof=1)) if n > 1 else 1.0
    # The second term keeps a short run in which every deal agreed from looking certain.
    return min(1.0, z * math.sqrt(spread / n + (z / (2 * n)) ** 2))


def around(share: float, deals: object) -> tuple[float, float]:
    """A 95 % interval for a share that is the mean of these deals."""
    error = margin(deals, Z95)
    return max(0.0, share - error), min(1.0, share + error)


def contenders(ranking: Sequence[Any], wins: Any, deals: Any) -> list[Any]:
    """The leader, and all that it did not clearly beat. `wins` and `deals` are by entrant.

    Each is compared with it deal by deal, allowing for all of the comparisons.
    """
    leader, *rest = ranking
    strict = NormalDist().inv_cdf(1 - 0.025 / max(len(rest), 1))

    def is_close(other: Any) -> bool:
        return bool(wins[leader] - wins[other] <= margin(deals[leader] - deals[other], strict))

    return [leader, *filter(is_close, rest)]


def span(interval: tuple[float, float]) -> str:
    low, high = interval
    return tr(
        "{low} to {high}", low=numeric(Rounded(low), ".2%"), high=numeric(Rounded(high), ".2%")
    )
