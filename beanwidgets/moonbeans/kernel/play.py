"""The kernel: whole games, step by step."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.random import BOTS, DEALER
from ...lab.compiled import draw, kernel, ones, stream
from ...lab.results import TIE, UNSETTLED, Results
from ..rules import MAX_TURNS
from .bots import choose_slot
from .dealer import deal_menus, roll_to_start, shuffle, turn_up_recipes
from .lookup import Menus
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
from .turn import flip, pair_is_possible, resolve


class Setup(NamedTuple):
    """What stays the same throughout a game."""

    #: How many flips each seat remembers.
    memories: Ints
    #: The set of seats that roll to start.
    rollers: int
    go_again: bool
    #: Each recipe's set of kinds, and its points.
    recipe_beans: Ints
    recipe_points: Ints
    menus: Menus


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
    players = len(setup.memories)
    for row in range(len(games)):
        current[0] = start[0]
        game: Position = current[0]
        game.seed = draw(key, games[row])
        game.dealer, game.choices = stream(game.seed, DEALER), stream(game.seed, BOTS)
        shuffle(game, game.unseen)
        if game.phase == DEAL:
            deal_menus(game, players, len(setup.menus.bridges))
            roll_to_start(game, setup.rollers)
            turn_up_recipes(game, setup.recipe_beans, setup.recipe_points)
            game.phase = FLIP

        while True:
            memory = setup.memories[game.seat]
            while game.phase == FLIP:
                slot, game.chosen = game.chosen, NO_SLOT
                if slot == NO_SLOT:
                    slot = choose_slot(game, flipped, memory)
                flip(game, flipped, slot)
                if game.up == NO_SLOT:
                    game.up = slot
                else:
                    resolve(game, game.up, slot, setup.go_again)
                    game.up = NO_SLOT

            if game.phase == GIVE_BACK:
                for _ in range(game.owed):
                    sort = choose_pair(game, setup.menus, memory)
                    if sort != NO_PAIR:
                        give_back(game, sort)
                # Everybody's memory is void after a shuffle.
                game.seen[0] = game.seen[1] = 0
                game.flips_before_shuffle = game.flips
                shuffle(game, game.counts)
            elif game.phase == TURN_UP:
                turn_up_recipes(game, setup.recipe_beans, setup.recipe_points)

            game.turn += 1
            playing = pair_is_possible(game)
            if game.unsettled or not playing or game.turn >= MAX_TURNS:
                break
            if game.phase != GO_AGAIN:
                game.seat = game.seat + 1 if game.seat + 1 < players else 0
            game.phase = FLIP

        winners = score(game, setup.menus, results.scores[row])
        if game.unsettled:
            results.ends[row] = UNSETTLED
        elif not playing:
            results.ends[row] = winners | TIE if ones(winners) > 1 else winners
        results.lengths[row] = game.turn - start[0].turn


def is_warm() -> bool:
    """Whether the kernel is compiled and loaded."""
    return bool(play_games.signatures)  # type: ignore[attr-defined]
