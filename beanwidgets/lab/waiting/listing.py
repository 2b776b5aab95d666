"""A walk, a whole round at a time.

Nodes are numbered, with the two ends first. A row gives a whole-number weight to each place that a
node leads to: `n` for a round that ends at node n, and `~n` for node n within the same round.
"""

from __future__ import annotations

from collections.abc import Hashable
from math import gcd, lcm

from ...core.probability.forecast import Work
from ...core.probability.walks import End, Walk
from .budget import Budget, Spent

Row = dict[int, int]

HAPPENED, NEVER, START = 0, 1, 2
#: Of adding one weight into a row, in a budget's units.
_ADDING = 0.25


class Listing:
    def __init__(self, walk: Walk, budget: Budget) -> None:
        self._walk, self._budget = walk, budget
        self._nodes: list[Hashable] = [End.HAPPENED, End.NEVER, walk.start]
        self._numbers = {node: number for number, node in enumerate(self._nodes)}
        self._finished: dict[int, Row] = {}
        #: For nodes that a round can start from, where that round ends.
        self.rows: dict[int, Row] = {}
        #: No node that play can reach in the rounds asked for is without its row.
        self.complete = False

    def __len__(self) -> int:
        return len(self._nodes)

    def fill(self, rounds: float) -> Work[None]:
        """List so many rounds, or as many as the budget allows."""
        starts, listed = [START], 0
        try:
            while starts and listed < rounds:
                reached: set[int] = set()
                for number in starts:
                    last = listed + 1 == rounds
                    row = (yield from self._last_round(number)) if last else None
                    self.rows[number] = row or (yield from self._whole_round(number))
                    reached.update(self.rows[number])
                starts = [n for n in sorted(reached) if n >= START and n not in self.rows]
                listed += 1
        except Spent:
            return
        self.complete = True

    def _last_round(self, number: int) -> Work[Row | None]:
        """Nobody asks where the last round leads, so its other chance is put down as never."""
        chance = self._walk.in_one_round(self._nodes[number])
        if chance is None:
            return None
        yield from self._budget.spend(self._walk.cost)
        both = {HAPPENED: chance.numerator, NEVER: chance.denominator - chance.numerator}
        return {place: weight for place, weight in both.items() if weight}

    def _one_step(self, number: int) -> Work[Row]:
        walk, node = self._walk, self._nodes[number]
        row: Row = {}
        choices = walk.choices(node)
        for first in range(0, len(choices), 100):
            some = choices[first : first + 100]
            yield from self._budget.spend((len(some) + 1) * walk.cost)
            for choice, weight in some:
                then, round_ended = walk.after(node, choice)
                place = self._numbers.setdefault(then, len(self._nodes))
                if place == len(self._nodes):
                    self._nodes.append(then)
                if not round_ended:
                    place = ~place
                row[place] = row.get(place, 0) + weight
        return row

    def _whole_round(self, first: int) -> Work[Row]:
        """Depth first. A round may go in circles, as when every player passes."""
        steps: dict[int, Row] = {}
        todo = [(first, False)]
        while todo:
            number, its_followers_are_done = todo.pop()
            if its_followers_are_done:
                row = yield from self._without_stops(steps[number])
                # Coming back to the same node changes nothing, unless there is no other way on.
                row.pop(~number, None)
                self._finished[number] = row or {NEVER: 1}
            elif number not in steps and number not in self._finished:
                steps[number] = yield from self._one_step(number)
                todo.append((number, True))
                todo += [(~place, False) for place in steps[number] if place < 0]
        return (yield from self._without_stops(self._finished[first]))

    def _without_stops(self, row: Row) -> Work[Row]:
        """Put each finished node's own row in its place."""
        finished = self._finished
        while stops := {p: finished[~p] for p in row if p < 0 and ~p in finished}:
            yield from self._budget.spend(_ADDING * (len(row) + sum(map(len, stops.values()))))
            totals = {place: sum(onward.values()) for place, onward in stops.items()}
            scale = lcm(*totals.values())
            merged = {place: weight * scale for place, weight in row.items() if place not in stops}
            for stop, onward in stops.items():
                share = row[stop] * scale // totals[stop]
                for place, weight in onward.items():
                    merged[place] = merged.get(place, 0) + share * weight
            common = gcd(*merged.values())
            row = {place: weight // common for place, weight in merged.items()}
        return row

    def give_up_on_dead_ends(self) -> None:
        """Where the thing can never happen, say so at once: that play may have no end."""
        sources: dict[int, list[int]] = {}
        for number, row in self.rows.items():
            for place in row:
                sources.setdefault(place, []).append(number)
        hopeful = {place for place in sources if place not in self.rows and place != NEVER}
        todo = list(hopeful)
        while todo:
            new = [number for number in sources.get(todo.pop(), ()) if number not in hopeful]
            hopeful.update(new)
            todo += new
        for number in self.rows.keys() - hopeful:
            self.rows[number] = {NEVER: 1}
