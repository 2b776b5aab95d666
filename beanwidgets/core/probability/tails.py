"""Telling when an answer rests on the tail that was cut from an endless distribution.

What was cut is not known, but the last values before the cut are: they are the *edge*, and are
about ten times as likely. Where they make no difference to an answer, neither does the tail.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NoReturn

from ..errors import BeanError
from .types import Outcome, Weight

#: An endless distribution is cut where the chance that is left falls below this.
TAIL = 1e-12
_EDGE = 10 * TAIL
#: The edge may make up this share of an answer, which is then right to six figures.
_HARMLESS = 2e-6

#: For each value that is in the edge, or partly so, the share of its chance that is.
Edge = Mapping[Outcome, float]
Chances = Mapping[Outcome, Weight]


def _outermost(values: Iterable[object], chances: Chances, most: float) -> dict[Hashable, float]:
    """The first of these values, for as long as their chances add up to `most` or less."""
    edge, so_far = {}, 0.0
    for value in values:
        so_far += chances[value]
        if so_far > most:
            break
        edge[value] = 1.0
    return edge


def of_a_wait(chances: Chances) -> Edge:
    """For a wait or a length that was cut at TAIL. `math.inf` is no part of its tail."""
    longest = sorted(filter(math.isfinite, chances), reverse=True)
    return _outermost(longest, chances, _EDGE) or dict.fromkeys(longest[:1], 1.0)


def of_a_longer_wait(chances: Chances) -> Edge:
    """For a wait that was cut anywhere. Its chances fall by the same ratio at every step."""
    longest = sorted(chances, reverse=True)
    least = chances[longest[0]]
    return {value: 1.0 for value in longest if chances[value] <= 10 * least}


def of_a_result(chances: Chances, edge_chance: float) -> Edge:
    """For arithmetic on draws, whose edges had this chance. A tail may now lie at either end."""
    rising = sorted(filter(math.isfinite, chances))
    return _outermost(rising, chances, edge_chance) | _outermost(rising[::-1], chances, edge_chance)


def of_tuples(values: Iterable[Outcome], edges: Callable[[Outcome], Iterable[Edge]]) -> Edge:
    """`edges(value)` has the edge of the distribution that each of its parts came from."""

    def share(value: Outcome) -> float:
        parts = zip(value, edges(value), strict=True)
        return 1 - math.prod(1 - edge.get(part, 0.0) for part, edge in parts)

    return {value: in_edge for value in values if (in_edge := share(value))}


def size(edge: Edge, terms: Chances) -> float:
    """How much of the terms lies in the edge."""
    return math.fsum(abs(terms.get(value, 0)) * share for value, share in edge.items())


def check(edge: Edge, terms: Chances, what: str) -> None:
    """Refuse an answer that adds up these terms, by value, if the edge matters to it."""
    if edge and size(edge, terms) > _HARMLESS * math.fsum(map(abs, terms.values())):
        refuse(what)


def refuse(what: str) -> NoReturn:
    raise BeanError(
        f"{what} rests on the far tail, and that was cut where its chance fell under {TAIL:g}. "
        "Ask about values that are more likely, or work this one out from a formula."
    )
