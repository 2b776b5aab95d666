"""A player's collected pairs: scoring them, and giving them back to monsters."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...lab.compiled import below, draw, helper, lowest, nth_bit, ones
from ..tokens import INDEX, PAIR_SORTS
from .bots import NO_MEMORY
from .menus import TOO_HARD, best_points
from .position import CHAMELEON, NO_PAIR, SORT_COUNT, WORD, Position, Records

#: The two kinds in each sort of pair.
_KINDS_OF = np.array([[INDEX[a], INDEX[b]] for a, b in PAIR_SORTS])


@helper
def menu_points(game: Position, menus: Records, seat: int, floor: int) -> int:
    """What a seat's pairs score on its menu, or `floor` if that is more."""
    beans = game.beans
    for kind in range(CHAMELEON + 1):
        beans[kind] = 0
    for sort in range(SORT_COUNT):
        for side in range(2):
            beans[_KINDS_OF[sort, side]] += game.pairs[seat, sort]
    points = best_points(menus[game.menus[seat]], beans, game.served, floor)
    if points == TOO_HARD:
        game.unsettled = 1
    return points


@helper
def choose_pair(game: Position, menus: Records, memory: int) -> int:
    """The sort of pair that the player gives back. NO_PAIR if they hold none."""
    seat, options = game.seat, 0
    for sort in range(SORT_COUNT):
        if game.pairs[seat, sort]:
            options |= 1 << sort
    if ones(options) < 2:
        return lowest(options) if options else NO_PAIR
    if memory != NO_MEMORY:
        # Keep only the sorts whose loss leaves the most points.
        untried, most = options, TOO_HARD
        while untried:
            sort = lowest(untried)
            untried ^= 1 << sort
            game.pairs[seat, sort] -= 1
            points = menu_points(game, menus, seat, max(most - 1, 0))
            game.pairs[seat, sort] += 1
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
    for side in range(2):
        game.counts[_KINDS_OF[sort, side]] += 1
        word = 0 if ones(game.table[0]) < WORD else 1
        game.table[word] |= game.table[word] + 1  # Sets the lowest bit that is clear.


@helper
def score(game: Position, menus: Records, scores: NDArray[np.int32]) -> int:
    """Fill in each seat's score, and return the set of seats with the highest."""
    highest = winners = 0
    for seat in range(len(scores)):
        points = game.points[seat] + menu_points(game, menus, seat, 0)
        scores[seat] = points
        if points > highest:
            highest, winners = points, 0
        if points == highest:
            winners |= 1 << seat
    return winners
