"""Pushing chance through a listing's rows, a round at a time."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from ...core.probability.algebra import MAX_BITS
from ...core.probability.forecast import Work
from ...core.probability.tails import TAIL
from ...core.probability.walks import Round
from .budget import Budget, Spent
from .listing import HAPPENED, NEVER, START, Listing

#: Far more than any table of rounds can show, or a reader wait for.
MAX_ROUNDS = 1_000_000


def in_fractions(listing: Listing, rounds: float, budget: Budget) -> Work[list[Round]]:
    """Whole numbers over one denominator, since adding fractions is slow."""
    rows, found = listing.rows, list[Round]()
    totals = {number: sum(row.values()) for number, row in rows.items()}
    here, over = {START: 1}, 1
    while here and len(found) < rounds:
        scale = lcm(*{totals[number] for number in here})
        over *= scale
        if over.bit_length() > MAX_BITS:
            raise Spent
        then: dict[int, int] = {}
        for number, weight in here.items():
            yield from budget.spend((3 + len(rows[number])) * (0.15 + over.bit_length() / 5000))
            share = weight * (scale // totals[number])
            for place, ways in rows[number].items():
                then[place] = then.get(place, 0) + share * ways
        happens, never = then.pop(HAPPENED, 0), then.pop(NEVER, 0)
        here = then
        yield from budget.spend(over.bit_length() / 20)
        found.append(Round(*(Fraction(n, over) for n in (happens, never, sum(here.values())))))
    return found


def in_floats(listing: Listing) -> Iterator[Round]:
    """Raises Spent once enough chance to matter has reached nodes that were never listed."""
    import numpy as np

    sources: list[int] = []
    places: list[int] = []
    shares: list[float] = []
    for number, row in listing.rows.items():
        total = sum(row.values())
        sources += [number] * len(row)
        places += row
        shares += [weight / total for weight in row.values()]
    froms, tos, chances = np.array(sources, np.intp), np.array(places, np.intp), np.array(shares)
    unlisted = np.setdiff1d(np.arange(START, len(listing)), froms)
    here, lost = np.zeros(len(listing)), 0.0
    here[START] = 1
    while (lost := lost + here[unlisted].sum()) < TAIL:
        here = np.asarray(np.bincount(tos, here[froms] * chances, len(listing)), np.float64)
        yield Round(float(here[HAPPENED]), float(here[NEVER]), float(here[START:].sum()))
    raise Spent


def cost_in_floats(listing: Listing) -> float:
    """Of one round, in a budget's units."""
    return 10 + (len(listing) + sum(map(len, listing.rows.values()))) / 300


def until_settled(
    following: Iterator[Round], rounds: float, budget: Budget, cost: float
) -> Work[list[Round]]:
    """So many rounds, or until next to nothing is still waiting. `cost` is for each."""
    found = []
    for one in following:
        found.append(one)
        if len(found) >= rounds or one.waiting < TAIL:
            break
        if len(found) > MAX_ROUNDS:
            raise Spent
        yield from budget.spend(cost)
    return found
