"""Draws in no order. They are counted a kind at a time, so their orders are never listed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate

from ..errors import BeanError, count
from . import algebra
from .outcomes import in_sorted_order
from .types import Outcome, Weight, Weights

MAX_DRAWS = 10_000
#: Multiplications, for one total of the highest draws.
_MOST_WORK = 30_000_000
#: Chances in floats are worked with as whole numbers out of this, so that nothing cancels.
_SCALE = 2**100
_TOO_MANY = (
    "{call} has over {limit:,} outcomes, which is too many to hold. Make fewer draws, or put "
    'together the kinds that you need not tell apart, as in {{"ace": 4, "other": 48}}.'
)


def pool(weights: Weights, n: int) -> dict[Outcome, Weight]:
    """`n` independent draws, as sorted tuples."""
    whole = _whole(weights)
    ways = _multisets(
        f"pool({n})",
        dict.fromkeys(whole, n),
        n,
        lambda kind, taken, left: math.comb(left, taken) * whole[kind] ** taken,
    )
    return _like(ways, weights)


def hand(counts: Mapping[Outcome, int], draws: int) -> dict[Outcome, Weight]:
    """Draws without replacement, as sorted tuples."""
    if draws > (size := sum(counts.values())):
        raise BeanError(
            f"A hand of {draws:,} cannot be drawn from {count(size, 'item')}. Draw fewer. To put "
            "each one back, write bw.Distribution(counts).pool(draws)."
        )
    ways = _multisets(
        "The hand", counts, draws, lambda kind, taken, left: math.comb(counts[kind], taken)
    )
    return _like(ways, counts)


def _multisets(
    call: str, most: Mapping[Outcome, int], n: int, ways_to: Callable[[Outcome, int, int], int]
) -> dict[Outcome, int]:
    """`ways_to(kind, taken, left)` counts the ways to fill `taken` of `left` places with a kind."""
    _check_size(call, most.values(), n)
    later = sum(most.values())
    finished: dict[Outcome, int] = {}
    begun: list[tuple[tuple[Outcome, ...], int]] = [((), 1)]
    for kind in in_sorted_order(most):
        later -= most[kind]
        longer = []
        for start, ways in begun:
            left = n - len(start)
            for taken in range(min(left, most[kind]), max(0, left - later) - 1, -1):
                outcome, total = start + (kind,) * taken, ways * ways_to(kind, taken, left)
                if taken == left:
                    finished[outcome] = total
                else:
                    longer.append((outcome, total))
        begun = longer
    return {outcome: finished[outcome] for outcome in in_sorted_order(finished)}


def _check_size(call: str, most: Iterable[int], n: int) -> None:
    """Count the outcomes of each length, one kind at a time, without listing them."""
    outcomes = [1] + [0] * n
    for limit in most:
        totals = [0, *accumulate(outcomes)]
        outcomes = [totals[size + 1] - totals[max(0, size - limit)] for size in range(n + 1)]
        if outcomes[n] > algebra.MAX_OUTCOMES:
            raise BeanError(_TOO_MANY.format(call=call, limit=algebra.MAX_OUTCOMES))
    algebra.check_size(call, outcomes[n], n)


def total_of_best(weights: Weights, keep: int, n: int, *, highest: bool) -> dict[Outcome, Weight]:
    """The total of the `keep` highest, or lowest, of `n` draws.

    The values are taken from the best down. Once `keep` draws are accounted for, it does not matter
    how the rest fall, so all of those ways are counted together.
    """
    whole = {algebra.exact_value(value): weight for value, weight in _whole(weights).items()}
    if math.inf in whole and -math.inf in whole and keep > 1:
        raise BeanError("inf and -inf cannot be added. Leave them out with .given(math.isfinite).")
    worse, work = sum(whole.values()), 0.0
    #: The cost of one multiplication, which grows with the length of the numbers.
    cost = 1 + n * worse.bit_length() / 2000
    finished: dict[Outcome, int] = {}
    #: By the number of draws that are accounted for: {their total: ways}.
    begun: list[dict[Outcome, int]] = [{0: 1}, *({} for _ in range(keep - 1))]
    for value in sorted(whole, reverse=highest):
        weight = whole[value]
        worse -= weight
        work += cost * sum((len(each) + cost) * (keep - used) for used, each in enumerate(begun))
        if work > _MOST_WORK:
            raise BeanError(
                f"Keeping {keep:,} of {n:,} draws is too much to work out. Use fewer draws or "
                "fewer values, or estimate it with sample."
            )
        for used in reversed(range(keep)):
            if not begun[used]:
                continue
            left, wanted = n - used, keep - used
            enough = (weight + worse) ** left
            for taken in range(wanted):
                ways = math.comb(left, taken) * weight**taken
                enough -= ways * worse ** (left - taken)
                if taken and worse:
                    _add(begun[used + taken], begun[used], taken * value, ways)
            _add(finished, begun[used], wanted * value, enough)
    return algebra.written_like(_like(finished, weights), weights)


def _add(into: dict[Outcome, int], totals: Mapping[Outcome, int], more: Outcome, ways: int) -> None:
    for total, before in totals.items():
        into[total + more] = into.get(total + more, 0) + before * ways


def _whole(weights: Weights) -> dict[Outcome, int]:
    scale = 1 if algebra.is_exact(weights) else _SCALE
    return {value: max(1, round(weight * scale)) for value, weight in weights.items()}


def _like(ways: dict[Outcome, int], source: Weights) -> dict[Outcome, Weight]:
    """In floats if the source was, or if the numbers are too long to print."""
    is_exact = algebra.is_exact(source) and algebra.bits_of(ways) <= algebra.MAX_BITS
    return dict(ways) if is_exact else dict(algebra.in_floats(ways))
