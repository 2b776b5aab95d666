"""The kernel: whole games, step by step."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...core.definition.results import TIE, UNSETTLED, Results
from ...core.random import BOTS, DEALER
from ...lab.simulation.compiled import draw, helper, kernel, ones, stream
from ..rules.rules import MAX_TURNS
from .bots import choose_slot
from .dealer import deal_menus, roll_to_start, shuffle, turn_up_recipes
from .pairs import choose_pair, give_back, score
from .position import (
    DEAL,
    FLIP,
    GIVE_BACK,
    GO_AGAIN,
    NO_PAIR,
    NO_SLOT,
    TURN_UP,
    Ints,
    Position,
    Records,
)
from .setup import Setup
from .turn import flip, pair_is_possible, resolve


@helper
def begin(game: Position, setup: Setup, seed: int) -> None:
    """Lay out the unseen tokens, and deal if that is still to do."""
    game.seed = seed
    game.dealer, game.choices = stream(seed, DEALER), stream(seed, BOTS)
    shuffle(game, game.unseen)
    if game.phase == DEAL:
        deal_menus(game, len(setup.seats.memories), len(setup.menus.bridges))
        roll_to_start(game, setup.rollers)
        turn_up_recipes(game, setup.cards.beans, setup.cards.points)
        game.phase = FLIP


@helper
def play_turn(game: Position, setup: Setup, flipped: NDArray[np.int8]) -> None:
    """Play what is left of this turn, and pass on to the next."""
    while game.phase == FLIP:
        slot, game.chosen = game.chosen, NO_SLOT
        if slot == NO_SLOT:
            slot = choose_slot(game, setup, flipped)
        flip(game, flipped, slot)
        if game.up == NO_SLOT:
            game.up = slot
        else:
            resolve(game, game.up, slot, setup.go_again)
            game.up = NO_SLOT

    if game.phase == GIVE_BACK:
        for _ in range(game.owed):
            sort = choose_pair(game, setup)
            if sort != NO_PAIR:
                give_back(game, sort)
        # Everybody's memory is void after a shuffle.
        game.seen[0] = game.seen[1] = 0
        game.flips_before_shuffle = game.flips
        shuffle(game, game.counts)
    elif game.phase == TURN_UP:
        turn_up_recipes(game, setup.cards.beans, setup.cards.points)

    game.turn += 1
    if game.phase != GO_AGAIN:
        game.seat = game.seat + 1 if game.seat + 1 < len(setup.seats.memories) else 0
    game.phase = FLIP


@kernel
def play_games(
    key: np.uint64,
    games: Ints,
    setup: Setup,
    start: Records,
    current: Records,
    flipped: NDArray[np.int8],
    results: Results,
) -> None:
    """Each game is played in `current`, from a copy of `start`."""
    for row in range(len(games)):
        current[0] = start[0]
        game: Position = current[0]
        begin(game, setup, draw(key, games[row]))
        playing = True
        while playing and not game.unsettled and game.turn < MAX_TURNS:
            play_turn(game, setup, flipped)
            playing = pair_is_possible(game)

        winners = score(game, setup.menus, results.scores[row])
        if game.unsettled:
            results.ends[row] = UNSETTLED
        elif not playing:
            results.ends[row] = winners | TIE if ones(winners) > 1 else winners
        results.lengths[row] = game.turn - start[0].turn
