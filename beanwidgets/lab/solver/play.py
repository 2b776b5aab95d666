"""The values of one layer, with people playing their best.

Values here are counted from what endless play is worth, so that such play counts 0. Where a layer
has loops, the best moves are found by policy iteration: solve for the moves chosen so far, switch
to better ones, and repeat. Among moves of equal value, whoever is winning prefers the soonest end
and whoever is losing the latest. That finds the draws in which a loser stalls for ever, and keeps
a winner from going round in circles.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...core.errors import BeanError
from ...core.probability.forecast import Work
from .equations import Equations, Flags
from .listing import Floats, Ints

#: Values that differ by less than this share of their scale are equal.
EQUAL = 1e-12
EQUAL_HASTE = 1e-7
#: Both sides switch together at first, which is quick, but may go round in circles.
_TRIES_TOGETHER = 12
_MOST_TRIES = 5000
_WARM_UP = 8


class Layer(NamedTuple):
    """Its positions are numbered from 0. Each array but `starts` and `sides` is by step."""

    #: Where each position's steps start.
    starts: Ints
    #: 1 where the chooser wants a high value, -1 a low one, and 0 where nobody chooses.
    sides: Ints
    rows: Ints
    chances: Floats
    #: Whether the step stays in the layer, and if so, where it leads.
    stays: Flags
    columns: Ints
    #: The values that a step leads to if it leaves, and otherwise 0. A column for each seat.
    beyond: Floats
    largest_loop: int
    #: About the largest that a value can be.
    scale: float

    @property
    def equal(self) -> float:
        return EQUAL * self.scale

    def mean(self, chances: Floats, by_step: Floats) -> Floats:
        if by_step.ndim == 2:
            return np.column_stack([self.mean(chances, column) for column in by_step.T])
        return np.asarray(np.bincount(self.rows, chances * by_step), np.float64)

    def any_of(self, steps: Flags) -> Flags:
        """For each position, whether it has one of these steps."""
        found = np.zeros(len(self.starts), bool)
        found[self.rows[steps]] = True
        return found

    def equations(self, chances: Floats) -> Equations:
        taken = chances > 0
        inner, leaves = taken & self.stays, self.any_of(taken & ~self.stays)
        steps = self.rows[inner], self.columns[inner], chances[inner]
        return Equations(len(self.starts), *steps, leaves, self.largest_loop)

    def values(self, chances: Floats) -> Floats:
        """Every column's values, if each step is taken with these chances."""
        gain = self.mean(chances, self.beyond)
        return self.equations(chances).solve(gain) if self.stays.any() else gain

    def near_best(self, worth: Floats, margin: float | Floats, among: Flags | bool = True) -> Flags:
        """The steps that suit their chooser best. Where nobody chooses, all steps do."""
        wanted = np.where(among, worth * self.sides[self.rows], -np.inf)
        best: Floats = np.maximum.reduceat(wanted, self.starts)[self.rows]
        return np.asarray(wanted >= best - margin)

    def evenly_among(self, steps: Flags) -> Floats:
        """The chances of the steps, if each chooser picks any of these."""
        choices = np.add.reduceat(steps.astype(np.intp), self.starts)[self.rows]
        return np.where(self.sides[self.rows] == 0, self.chances, steps / np.maximum(choices, 1))

    def first_of(self, steps: Flags) -> Flags:
        """For each position, only the first of these steps."""
        numbers, first = np.flatnonzero(steps), np.zeros(len(steps), bool)
        first[numbers[np.diff(self.rows[numbers], prepend=-1) > 0]] = True
        return first


class Solved(NamedTuple):
    values: Floats
    #: Minus the steps left in this layer, times the value. The higher side wants it high.
    haste: Floats


def solve_layer(layer: Layer, column: int) -> Work[Solved]:
    """`column` holds the value that people's choices aim at."""
    no_haste = np.zeros(len(layer.starts))
    if not layer.sides.any():
        return Solved(layer.values(layer.chances), no_haste)
    beyond = layer.beyond[:, column]
    if not layer.stays.any():
        return Solved(
            layer.values(layer.evenly_among(layer.near_best(beyond, layer.equal))), no_haste
        )
    values, haste = yield from _iterate(layer, beyond)
    # The other seats' chances depend on which of the equally good moves are made.
    good = layer.near_best(np.where(layer.stays, values[layer.columns], beyond), layer.equal)
    soonest = _soonest(layer, good, haste)
    winning = (values * layer.sides > layer.equal)[layer.rows]
    return Solved(layer.values(layer.evenly_among(np.where(winning, soonest, good))), haste)


def _soonest(layer: Layer, among: Flags, haste: Floats) -> Flags:
    margin = EQUAL_HASTE * (layer.scale + np.abs(haste[layer.rows]))
    return layer.near_best(np.where(layer.stays, haste[layer.columns], 0), margin, among)


def _first_guess(layer: Layer, beyond: Floats) -> Flags:
    """Looking a few steps ahead is cheap, and saves solving for moves that are plainly bad."""
    worth, choosing = beyond, layer.sides != 0
    sides = layer.sides[layer.rows]
    moves = np.flatnonzero(sides)
    first_moves = np.searchsorted(moves, layer.starts[choosing])
    for _ in range(_WARM_UP):
        values = layer.mean(layer.chances, worth)
        best = np.maximum.reduceat(worth[moves] * sides[moves], first_moves)
        values[choosing] = best * layer.sides[choosing]
        worth = np.where(layer.stays, values[layer.columns], beyond)
    return layer.first_of(layer.near_best(worth, 0))


def _iterate(layer: Layer, beyond: Floats) -> Work[tuple[Floats, Floats]]:
    chosen, by_chance = _first_guess(layer, beyond), layer.sides[layer.rows] == 0
    tried: set[int] = set()
    for attempt in range(_MOST_TRIES):
        yield
        chances = np.where(by_chance, layer.chances, chosen)
        equations = layer.equations(chances)
        values = equations.solve(layer.mean(chances, beyond))
        best = layer.near_best(np.where(layer.stays, values[layer.columns], beyond), layer.equal)
        has_ties = np.count_nonzero(best & ~by_chance) > np.count_nonzero(layer.sides)
        if has_ties:
            best = _soonest(layer, best, equations.solve(-values))
        switching = ~layer.any_of(best & chosen) & (layer.sides != 0)
        if attempt >= _TRIES_TOGETHER:
            if (low_side := switching & (layer.sides < 0)).any():
                switching = low_side  # It finds its best reply before the other side moves again.
            # Now only rounding can bring a choice back, among moves that are as good as equal.
            if (choice := hash(chosen.tobytes())) in tried:
                return values, equations.solve(-values)
            tried.add(choice)
        if not switching.any():
            return values, equations.solve(-values)
        chosen = np.where(switching[layer.rows], layer.first_of(best), chosen)
    raise BeanError("The best play in this game could not be settled. Use bw.simulate to try bots.")
