"""Win shares from matches that were all played on the same deals, and how sure they are."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

from ..core.definition.results import NOBODY, UNFINISHED, share_table
from ..core.display.html import Html, table, tag
from ..core.text.words import tr
from .intervals import Z95

Grid = dict[str, dict[str, float]]
Floats = NDArray[np.float64]

#: Exact shares that differ by less than this are equal.
EXACT_TO = 1e-9


@dataclass(eq=False)
class Match:
    """One table of entrants, in each of its seatings: an entrant's number for every seat."""

    seatings: Sequence[tuple[int, ...]]
    #: How each game ended. A row for each seating, and a column for each deal.
    ends: NDArray[np.uint8] = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    #: For each seating, each seat's exact chance to win, if that has been found.
    exact: list[tuple[float, ...]] = field(default_factory=list)

    @property
    def deals(self) -> int:
        return int(self.ends.shape[1])

    def by_deal(self, entrant: int) -> Floats:
        """Deals are independent but a deal's seatings are not, so each is one observation."""
        shares = _SHARES[len(self.seatings[0])]
        seats = self._seats_of(entrant)
        return np.asarray(sum(shares[self.ends[row], seat] for row, seat in seats) / len(seats))

    def share(self, entrant: int) -> float:
        return float(self.by_deal(entrant).mean())

    def exact_share(self, entrant: int) -> float:
        return fmean(self.exact[row][seat] for row, seat in self._seats_of(entrant))

    def _seats_of(self, entrant: int) -> list[tuple[int, int]]:
        return [
            (row, seat)
            for row, seating in enumerate(self.seatings)
            for seat, sitter in enumerate(seating)
            if sitter == entrant
        ]


_SHARES = {seats: share_table(seats) for seats in range(1, 7)}


class Standings:
    """`wins` is each entrant's mean share over its matches, and `grid[a][b]` over those with b.

    `names` is by entrant's number. Any other number in a seating is a bot that only fills a seat.
    """

    def __init__(self, names: Mapping[int, str], matches: Sequence[Match]) -> None:
        self._names, self._matches = names, matches
        self._matches_of: dict[int, list[Match]] = {}
        for match in matches:
            for entrant in set(match.seatings[0]) & names.keys():
                self._matches_of.setdefault(entrant, []).append(match)
        self._number_of = {names[entrant]: entrant for entrant in sorted(self._matches_of)}
        #: The most deals that any match had.
        self.n = max((match.deals for match in matches), default=0)
        self.unfinished = sum(int((match.ends == UNFINISHED).sum()) for match in matches)
        self.drawn = sum(int((match.ends == NOBODY).sum()) for match in matches)
        self.wins, self.grid = self.shares(Match.share)

    def shares(self, of_match: Callable[[Match, int], float]) -> tuple[dict[str, float], Grid]:
        wins, grid = {}, {}
        for name, entrant in self._number_of.items():
            shares, against = [], defaultdict(list)
            for match in self._matches_of[entrant]:
                shares.append(of_match(match, entrant))
                for rival in set(match.seatings[0]) - {entrant}:
                    against[rival].append(shares[-1])
            rivals = sorted(against.keys() & self._names.keys())
            wins[name] = fmean(shares)
            grid[name] = {self._names[rival]: fmean(against[rival]) for rival in rivals}
        return wins, grid

    @property
    def ranking(self) -> list[str]:
        """The names, best first."""
        return sorted(self.wins, key=lambda name: -round(self.wins[name] / EXACT_TO))

    def sampled_interval(self, name: str) -> tuple[float, float]:
        row = list(self._number_of).index(name)
        covariance, coarseness = self._noise
        error = _margin(covariance[row, row], coarseness[row], Z95)
        return max(0.0, self.wins[name] - error), min(1.0, self.wins[name] + error)

    def within_the_noise(self) -> dict[str, list[str]]:
        """For each entrant, those that it cannot be told from, allowing for all the comparisons."""
        covariance, coarseness = self._noise
        rows = {name: row for row, name in enumerate(self._number_of)}
        strict = NormalDist().inv_cdf(1 - 0.05 / max(len(rows) * (len(rows) - 1), 2))

        def are_close(a: str, b: str) -> bool:
            i, j = rows[a], rows[b]
            variance = covariance[i, i] + covariance[j, j] - 2 * covariance[i, j]
            noise = _margin(variance, max(coarseness[i], coarseness[j]), strict)
            return abs(self.wins[a] - self.wins[b]) <= noise

        ranking = self.ranking
        return {a: [b for b in ranking if a != b and are_close(a, b)] for a in ranking}

    @cached_property
    def _noise(self) -> tuple[Floats, Floats]:
        """The covariances of the shares, and how much one deal of each match can move each.

        A lucky deal is lucky in every match, so its effects are added up before they are squared.
        """
        effects, coarseness = np.zeros((len(self.wins), self.n)), np.zeros(len(self.wins))
        for row, entrant in enumerate(self._number_of.values()):
            matches = self._matches_of[entrant]
            for match in matches:
                shares, weight = match.by_deal(entrant), 1 / (len(matches) * match.deals)
                effects[row, : match.deals] += (shares - shares.mean()) * weight
                coarseness[row] = math.hypot(coarseness[row], weight)
        return effects @ effects.T * self.n / max(self.n - 1, 1), coarseness


def _margin(variance: float, coarseness: float, z: float) -> float:
    # The second term keeps a short run in which every deal agreed from looking certain.
    return min(1.0, z * (max(float(variance), 0) + (z * float(coarseness) / 2) ** 2) ** 0.5)


def head_to_head(ranking: Sequence[str], grid: Grid, cell: Callable[[str, str], str]) -> Html:
    rows = [[tag("b", a), *(cell(a, b) if b in grid[a] else "" for b in ranking)] for a in ranking]
    return table(["", *ranking], rows, tr("Head to head: the row's win share against the column."))
