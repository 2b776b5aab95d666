"""How much skill matters: how often a good player beats players who pick at random."""

from __future__ import annotations

import time
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ...core.definition.results import share_table
from ...core.errors import BeanError, BotError, RulesError
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot
from ...core.game.players import Player, distinct
from ...core.probability.forecast import finish_within
from ...core.text.words import tr
from .. import solver_limits, stakes
from ..forecasts import SOLVING_SECONDS
from ..simulate import new_table, play_run
from ..simulation.progress_bars import Watcher
from ..solve import BestBot
from .measures import Figure

_MOST_GAMES, _SECONDS = 10_000, 10


class Skill(NamedTuple):
    figure: Figure | None
    #: What a player who picks at random would win in that place.
    without: float
    note: str


def skill_in(game: BaseGame, n: int, seed: int, executor: object) -> Skill:
    record, seats = game.record, len(game.players)
    if record.referee.all_chance:
        return Skill(None, 0, tr("Nobody ever has a choice, so skill plays no part."))
    at_random = record.bot_roster.offered[0]
    bot = next((each for each in record.bots if each != at_random), None)
    name = tr("the best play") if bot is None else record.bot_roster.name_of(bot)
    bot = bot or _best_against(game, at_random)
    if bot is None:
        return Skill(None, 0, tr("To measure skill, seat a bot that does not pick at random."))
    try:
        figure = _against(game, bot, at_random, n, seed, executor)
        alone = _against(game, at_random, at_random, n, seed, executor) if seats == 1 else None
    except (BotError, RulesError):
        raise
    except BeanError:
        return Skill(None, 0, tr("Skill cannot be measured, since random games seldom end."))
    note = tr("Skill is how often {bot} wins where any others pick at random.", bot=name)
    return Skill(figure, alone.value if alone else 1 / seats, note)


def _best_against(game: BaseGame, at_random: Bot) -> Bot | None:
    record = game.record
    bots = [None, *[at_random] * (len(game.players) - 1)]
    solving = stakes.solved(record, bots, "win", record.referee.start(), solver_limits.BOARD)
    play = finish_within(solving, SOLVING_SECONDS, "")
    return None if isinstance(play, str) else BestBot(play)


def _against(
    game: BaseGame, bot: Bot, others: Bot, n: int, seed: int, executor: object
) -> Figure | None:
    """The bot takes each seat for an equal number of games."""
    seats, shares = len(game.players), []
    each = max(1, min(n, _MOST_GAMES) // seats)
    with closing(Watcher(each * seats, shown=True)) as watcher:
        for seat in range(seats):
            taken = set[str]()
            bots = (bot if place == seat else others for place in range(seats))
            table = new_table(game, tuple(Player(distinct("Bot", taken), one) for one in bots))
            deadline = time.monotonic() + _SECONDS / seats
            runs = play_run(table, each, seed + seat + 1, executor, watcher, deadline)
            if runs.interrupted:
                raise KeyboardInterrupt
            shares.append(share_table(seats)[runs.results.ends, seat])
    fewest = min(map(len, shares))
    return Figure.share(np.concatenate([own[:fewest] for own in shares]))
