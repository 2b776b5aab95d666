"""Handing a game and its bots to the kernel."""

from __future__ import annotations

import numpy as np

from ...core import random
from ...core.bots import Bot
from ...core.forecast import Work
from ...lab.pace import Pace
from ...lab.results import UNSETTLED, Results
from ..bots import Forgetful, Perfect, Random
from ..rules import Rules
from ..state import State
from .bots import NO_MEMORY
from .lookup import tabulated
from .play import Setup, play_games
from .position import MAX_FLIPS, Ints, can_start_from, flips_of, position_of, set_of_kinds


def supports(rules: Rules, bots: tuple[Bot, ...]) -> bool:
    return all(type(bot) in (Random, Forgetful, Perfect) for bot in bots)


def _memory(bot: Bot) -> int:
    if type(bot) is Forgetful:
        return min(bot.k, MAX_FLIPS)
    return NO_MEMORY if type(bot) is Random else MAX_FLIPS


def _setup(rules: Rules, bots: tuple[Bot, ...]) -> Setup:
    everyone = (1 << rules.players) - 1
    return Setup(
        memories=np.array([_memory(bot) for bot in bots], np.int64),
        rollers=everyone if rules.first is None else 1 << rules.first,
        go_again=rules.go_again,
        recipe_beans=np.array([set_of_kinds(recipe.beans) for recipe in rules.recipes], np.int64),
        recipe_points=np.array([recipe.points for recipe in rules.recipes], np.int64),
        menus=tabulated(rules.menus, rules.counts),
    )


class Player:
    """Plays games from one position."""

    def __init__(self, state: State, bots: tuple[Bot, ...]) -> None:
        self.players, self.can_start = state.rules.players, can_start_from(state)
        self.setup, self.pace = _setup(state.rules, bots), Pace()
        self.start, self.flipped = position_of(state), flips_of(state)

    def play(self, seed: int, games: Ints) -> Work[Results]:
        results = Results.empty(len(games), self.players)
        if not self.can_start:
            results.ends[:] = UNSETTLED
            return results
        key = np.uint64(random.stream(seed, random.GAMES))
        # The kernel writes in these, so each call has its own.
        current, flipped = self.start.copy(), self.flipped.copy()

        def piece(rows: slice) -> None:
            play_games(
                key, games[rows], self.setup, self.start, current, flipped, results.rows(rows)
            )

        yield from self.pace.play(piece, len(games))
        return results

    def check(self) -> None:
        """Built-in bots cannot change their minds."""
