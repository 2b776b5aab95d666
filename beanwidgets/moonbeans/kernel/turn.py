"""What the flipped tokens do, and whether there is anything left to play for."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...lab.simulation.compiled import helper, ones
from ..rules.rules import FACE_UP_RECIPES
from ..rules.tokens import KINDS, PAIR_SORTS, pair_of
from .position import (
    CHAMELEON,
    GIVE_BACK,
    GO_AGAIN,
    MONSTER,
    NO_PAIR,
    NO_RECIPE,
    PASS_ON,
    TURN_UP,
    WORD,
    Position,
)

_SORTS = {pair: sort for sort, pair in enumerate(PAIR_SORTS)}
#: The sort of pair that two kinds make.
SORT_OF = np.array([[_SORTS.get(pair_of(a, b), NO_PAIR) for b in KINDS] for a in KINDS])


@helper
def flip(game: Position, flipped: NDArray[np.int8], slot: int) -> None:
    """Show a token to everybody."""
    flipped[game.flips] = slot
    game.flips += 1
    game.seen[slot // WORD] |= 1 << slot % WORD


@helper
def resolve(game: Position, first: int, second: int, go_again: bool) -> None:
    """Act on the tokens in two slots, and set the phase that follows."""
    a, b = game.layout[first], game.layout[second]
    monster, sort = a == MONSTER or b == MONSTER, SORT_OF[a, b]
    if not monster and sort == NO_PAIR:
        game.phase = PASS_ON
        for place in range(FACE_UP_RECIPES):
            if game.recipe_beans[place] == 1 << a | 1 << b:
                game.points[game.seat] += game.recipe_points[place]
                game.recipe_beans[place] = NO_RECIPE
                game.phase = TURN_UP
        return
    # The monsters leave the table, or else the pair does.
    for slot in (first, second):
        kind = game.layout[slot]
        if kind == MONSTER or not monster:
            word, bit = slot // WORD, 1 << slot % WORD
            game.table[word] ^= bit
            game.seen[word] &= ~bit
            game.counts[kind] -= 1
    if monster:
        game.owed = 2 if a == b else 1
        game.phase = GIVE_BACK
    else:
        game.pairs[game.seat, sort] += 1
        game.held[game.seat] += 1
        game.scored[game.seat] = 0
        game.phase = GO_AGAIN if go_again else PASS_ON


@helper
def pair_is_possible(game: Position) -> bool:
    beans = ones(game.table[0]) + ones(game.table[1]) - game.counts[MONSTER]
    # The plain kinds are numbered below CHAMELEON. With more beans than that, two must pair up.
    if beans > CHAMELEON or (beans > 1 and game.counts[CHAMELEON] > 0):
        return True
    most = 0
    for kind in range(CHAMELEON):
        most = max(most, game.counts[kind])
    return most > 1
