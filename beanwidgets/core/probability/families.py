"""The usual distributions, as {value: weight}."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from fractions import Fraction

from ..arguments import whole
from ..errors import BeanError, count, show
from . import algebra
from .tails import TAIL
from .types import Outcome

MAX_DRAWS = 200


def geometric(p: Fraction, tail: float = TAIL) -> dict[int, float]:
    if p == 0:
        raise BeanError("With p = 0 the first success never comes. Give a chance above 0.")
    if p == 1:
        return {1: 1.0}
    log_failure = math.log1p(-p) if p < 0.5 else math.log(1 - p)
    if log_failure * algebra.MAX_OUTCOMES > math.log(TAIL):
        raise BeanError(
            f"With so small a p, the wait can run past {algebra.MAX_OUTCOMES:,} tries, which is "
            "too many to list. Use a larger p, or scipy.stats.geom."
        )
    last = min(math.floor(math.log(tail) / log_failure) + 1, algebra.MAX_OUTCOMES)
    return {tries: float(p) * math.exp((tries - 1) * log_failure) for tries in range(1, last + 1)}


def read_urn(counts: object) -> dict[Hashable, int]:
    if not isinstance(counts, Mapping):
        raise BeanError(
            f'An urn is {{kind: count}}, such as {{"red": 4, "blue": 2}}, not {show(counts)}.'
        )
    read = {kind: whole(n, f"The count of {show(kind)}", 0, 10**12) for kind, n in counts.items()}
    if not any(read.values()):
        raise BeanError("The urn is empty. Give at least one kind a count above 0.")
    return {kind: n for kind, n in read.items() if n}


def without_replacement(
    counts: Mapping[Outcome, int], draws: int
) -> dict[tuple[Outcome, ...], int]:
    if draws > (size := sum(counts.values())):
        raise BeanError(
            f"{count(draws, 'draw')} cannot be made from an urn of {size:,}. Make fewer, or put "
            "each one back with replace=True."
        )
    _check_size(counts, draws)
    paths: dict[tuple[Outcome, ...], int] = {(): 1}
    for _ in range(draws):
        paths = {
            (*path, kind): ways * left
            for path, ways in paths.items()
            for kind, n in counts.items()
            if (left := n - path.count(kind))
        }
    return paths


def wait_without_replacement(wanted: int, size: int) -> dict[int, int]:
    """The first wanted item is at draw k if the others all lie among the later places."""
    others = size - wanted
    if others * min(wanted, others + 1) > algebra.MAX_OUTCOMES:
        raise BeanError("That urn is too big to list its waits. Use geometric, which is close.")
    return {k: math.comb(size - k, wanted - 1) for k in range(1, others + 2)}


def _check_size(counts: Mapping[Hashable, int], draws: int) -> None:
    """Count the orders of each length, one kind at a time, without listing them."""
    orders = [1] + [0] * draws
    for n in counts.values():
        orders = [
            sum(math.comb(size, used) * orders[size - used] for used in range(min(n, size) + 1))
            for size in range(draws + 1)
        ]
        if orders[draws] > algebra.MAX_OUTCOMES:
            raise BeanError(
                f"These draws can come in over {algebra.MAX_OUTCOMES:,} orders, which is too many "
                "to hold. If the order does not matter, use bw.Distribution.hand. Otherwise make "
                "fewer draws, or put together the kinds that you need not tell apart, as in "
                '{"red": 4, "other": 74}. In a game, use bw.simulate.'
            )
    algebra.check_size("The urn", orders[draws], draws)
