"""Handing a game and its bots to the kernel."""

from __future__ import annotations

import numpy as np

from ...core import random
from ...core.definition.results import UNSETTLED, Results
from ...core.game.bots import Bot
from ...core.probability.forecast import Work
from ...lab.simulation import user_code
from ...lab.simulation.compiled import Callback
from ...lab.simulation.pace import Pace
from ..bots.built_in import Expert, Forgetful, Prompted, Random, Wizard
from ..bots.compiled import COMPILED
from ..bots.rated import Rated
from ..rules.rules import Rules, State
from . import expert, rated, wizard
from .bots import NO_MEMORY
from .notes import blank_notes
from .play import play_games
from .position import MAX_FLIPS, Ints, can_start_from, flips_of, position_of
from .setup import Seats, setup_of

_JUDGES: dict[type, Callback] = {
    Expert: Callback(expert.judge),
    Wizard: Callback(wizard.judge),
    Rated: Callback(rated.judge),
}


def supports(rules: Rules, bots: tuple[Bot, ...]) -> bool:
    return all(type(bot) in COMPILED for bot in bots)


def is_warm(bots: tuple[Bot, ...]) -> bool:
    """Whether the kernel, and all that these bots need, is compiled and loaded."""
    judges = [_JUDGES[type(bot)] for bot in bots if type(bot) in _JUDGES]
    own = [user_code.is_compiled(b.rate, len(b.weights)) for b in bots if isinstance(b, Rated)]
    loaded = bool(play_games.signatures)  # type: ignore[attr-defined]
    return loaded and all(own) and all(judge.is_warm for judge in judges)


def _memory(bot: Bot) -> int:
    if isinstance(bot, Forgetful):
        return min(bot.k, MAX_FLIPS)
    if isinstance(bot, Prompted):
        return Forgetful().k
    if isinstance(bot, Rated) and bot.memory is not None:
        return min(bot.memory, MAX_FLIPS)
    return NO_MEMORY if type(bot) is Random else MAX_FLIPS


class Player:
    """Plays games from one position. Raises NotCompiled for a Rated bot that it cannot play."""

    def __init__(self, state: State, bots: tuple[Bot, ...]) -> None:
        self.players, self.can_start = state.rules.players, can_start_from(state)
        self.start, self.flipped = position_of(state), flips_of(state)
        weights = max((len(bot.weights) for bot in bots if isinstance(bot, Rated)), default=0)
        seats = Seats.empty(len(bots), weights)
        self.setup, self.pace = setup_of(state.rules, seats), Pace()
        for seat, bot in enumerate(bots):
            seats.memories[seat] = _memory(bot)
            seats.judges_pairs[seat] = type(bot) is Wizard
            if isinstance(bot, Prompted):
                self.start["prompted"] = bot.turn
            if isinstance(bot, Rated):
                seats.raters[seat] = rated.rater_of(bot)
                seats.weights[seat, : len(bot.weights)] = bot.weights
            if judge := _JUDGES.get(type(bot)):
                seats.judges[seat] = judge.address(self.start[0], self.setup, (0, 0))

    def play(self, seed: int, games: Ints) -> Work[Results]:
        results = Results.empty(len(games), self.players)
        if not self.can_start:
            results.ends[:] = UNSETTLED
            return results
        key = np.uint64(random.stream(seed, random.GAMES))
        # The kernel writes in these, so each call has its own.
        current, flipped = self.start.copy(), self.flipped.copy()
        setup = self.setup._replace(notes=blank_notes())

        def piece(rows: slice) -> None:
            play_games(key, games[rows], setup, self.start, current, flipped, results.rows(rows))

        yield from self.pace.play(piece, len(games))
        return results

    def check(self) -> None:
        """Compiled bots cannot change their minds."""
