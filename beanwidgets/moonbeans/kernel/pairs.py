"""A player's collected pairs: scoring them, and giving them back to monsters."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...lab.simulation.compiled import (
    below,
    call_for_int,
    draw,
    helper,
    lowest,
    nth_bit,
    ones,
    step,
)
from ..rules.tokens import INDEX, PAIR_SORTS
from .bots import NO_MEMORY
from .lookup import Menus, looked_up
from .menus import TOO_HARD, best_points
from .position import CHAMELEON, NO_PAIR, SORT_COUNT, WORD, Position
from .setup import Setup

#: The two kinds in each sort of pair.
KINDS_OF = np.array([[INDEX[a], INDEX[b]] for a, b in PAIR_SORTS])


@step
def points_for(game: Position, menus: Menus, seat: int, floor: int) -> int:
    """What the counts in `game.beans` score on a seat's menu. Below `floor`, it may say `floor`."""
    menu = game.menus[seat]
    if menus.bridges[menu].needs:
        return looked_up(menus, menu, game.beans, game.spare)
    for kind in range(CHAMELEON + 1):
        game.spare[kind] = game.beans[kind]  # A search that gives up leaves them changed.
    points = best_points(menus.dishes[menu], game.spare, game.served, floor)
    if points == TOO_HARD:
        game.unsettled = 1
    return points


@helper
def count_beans(game: Position, seat: int) -> None:
    """Put a seat's collection in `game.beans`."""
    beans = game.beans
    for kind in range(CHAMELEON + 1):
        beans[kind] = 0
    for sort in range(SORT_COUNT):
        for side in range(2):
            beans[KINDS_OF[sort, side]] += game.pairs[seat, sort]


@helper
def points_with(game: Position, menus: Menus, seat: int, sort: int, by: int, floor: int) -> int:
    """`points_for`, with a pair added (`by` 1) or taken away (-1)."""
    for side in range(2):
        game.beans[KINDS_OF[sort, side]] += by
    points = points_for(game, menus, seat, floor)
    for side in range(2):
        game.beans[KINDS_OF[sort, side]] -= by
    return points


@helper
def choose_pair(game: Position, setup: Setup) -> int:
    """The sort of pair that the player gives back. NO_PAIR if they hold none."""
    seat, options = game.seat, 0
    for sort in range(SORT_COUNT):
        if game.pairs[seat, sort]:
            options |= 1 << sort
    if ones(options) < 2:
        return lowest(options) if options else NO_PAIR
    if setup.seats.judges_pairs[seat]:
        options = call_for_int(setup.seats.judges[seat], (game, setup, (0, 0)))
    elif setup.seats.memories[seat] != NO_MEMORY:
        # Keep only the sorts whose loss leaves the most points.
        count_beans(game, seat)
        untried, most = options, TOO_HARD
        while untried:
            sort = lowest(untried)
            untried ^= 1 << sort
            points = points_with(game, setup.menus, seat, sort, -1, max(most - 1, 0))
            if points > most:
                most, options = points, 0
            if points == most:
                options |= 1 << sort
    number = draw(game.choices, game.moves)
    game.moves += 1
    return nth_bit(options, below(number, ones(options)), 16)


@helper
def give_back(game: Position, sort: int) -> None:
    """Return a pair to the lowest empty slots."""
    game.pairs[game.seat, sort] -= 1
    game.held[game.seat] -= 1
    game.scored[game.seat] = 0
    for side in range(2):
        game.counts[KINDS_OF[sort, side]] += 1
        word = 0 if ones(game.table[0]) < WORD else 1
        game.table[word] |= game.table[word] + 1  # Sets the lowest bit that is clear.


@helper
def score(game: Position, menus: Menus, scores: NDArray[np.int32]) -> int:
    """Fill in each seat's score, and return the set of seats with the highest."""
    highest = winners = 0
    for seat in range(len(scores)):
        count_beans(game, seat)
        points = game.points[seat] + points_for(game, menus, seat, 0)
        scores[seat] = points
        if points > highest:
            highest, winners = points, 0
        if points == highest:
            winners |= 1 << seat
    return winners
