"""Who meets whom, and in which seats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb

#: An entrant's number for each seat.
Seating = tuple[int, ...]

#: Up to this many tables, every possible one is played.
_ALWAYS_ALL = 60


def tables(entrants: Sequence[int], seats: int) -> list[Seating]:
    """Everybody meets everybody, and plays equally often. The order keeps that nearly so."""
    count = len(entrants)
    if count < 2:
        return []
    if count < seats:
        patterns = [tuple(range(seats))]  # Some sit twice.
    elif seats > 2 and comb(count, seats) <= _ALWAYS_ALL:
        return list(combinations(entrants, seats))
    else:
        patterns = _patterns(count, seats)
    found: dict[Seating, Seating] = {}
    for pattern in patterns:
        for start in range(count):
            table = tuple(entrants[(start + offset) % count] for offset in pattern)
            found.setdefault(tuple(sorted(table)), table)
    return list(found if seats == 2 else found.values())


def _patterns(count: int, seats: int) -> list[Seating]:
    """Picture the entrants in a circle. A pattern is turned to each place round it.

    There is one for each distance apart, filled so that all distances come up about equally.
    """
    patterns, used = [], Counter[int]()

    def apart(a: int, b: int) -> int:
        return min((a - b) % count, (b - a) % count)

    for distance in range(1, count // 2 + 1):
        pattern = [0, distance]
        used[distance] += 1
        while len(pattern) < seats:
            free = (place for place in range(count) if place not in pattern)
            chosen = min(free, key=lambda place: sum(used[apart(place, p)] for p in pattern))
            used.update(apart(chosen, place) for place in pattern)
            pattern.append(chosen)
        patterns.append(tuple(pattern))
    return patterns


def seatings(table: Seating) -> list[Seating]:
    """Everybody takes every seat. The order is reversed too, since it matters whom one follows."""
    turned = [
        order[shift:] + order[:shift]
        for order in (table, table[::-1])
        for shift in range(len(table))
    ]
    return list(dict.fromkeys(turned))
