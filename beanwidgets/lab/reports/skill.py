"""How much skill matters: how much better a good player does than one who picks at random."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.definition.results import UNFINISHED, Results, share_table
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
    is_in_points: bool = False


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
        played = _against(game, bot, at_random, n, seed, executor)
        alone = _against(game, at_random, at_random, n, seed, executor) if seats == 1 else []
    except (BotError, RulesError):
        raise
    except BeanError:
        return Skill(None, 0, tr("Skill cannot be measured, since random games seldom end."))
    is_decided = len({end for each in (*played, *alone) for end in np.unique(each.ends)}) == 1
    if record.rules.played_for == "score" or (alone and is_decided and alone[0].scores.size):
        note = tr("Skill is how much more {bot} scores than one who picks at random.", bot=name)
        return Skill(Figure.mean(_points_gained(played, alone)), 0, note, is_in_points=True)
    note = tr("Skill is how often {bot} wins where any others pick at random.", bot=name)
    without = float(_shares(alone).mean()) if alone else 1 / seats
    return Skill(Figure.share(_shares(played)), without, note)


def _shares(by_seat: Sequence[Results]) -> NDArray[np.float64]:
    shares, fewest = share_table(len(by_seat)), min(len(each.ends) for each in by_seat)
    return np.concatenate([shares[each.ends[:fewest], seat] for seat, each in enumerate(by_seat)])


def _points_gained(by_seat: Sequence[Results], alone: Sequence[Results]) -> NDArray[np.float64]:
    """In each finished game: over the others' mean, or in a solitaire, over the same deal's."""
    fewest, gains = min(len(each.ends) for each in (*by_seat, *alone)), []
    for seat, each in enumerate(by_seat):
        theirs, scores = alone[0] if alone else each, each.scores[:fewest].astype(float)
        others = theirs.scores[:fewest] if alone else np.delete(scores, seat, axis=1)
        finished = (each.ends[:fewest] != UNFINISHED) & (theirs.ends[:fewest] != UNFINISHED)
        gains.append((scores[:, seat] - others.mean(axis=1))[finished])
    return np.concatenate(gains)


def _best_against(game: BaseGame, at_random: Bot) -> Bot | None:
    others = [Player(f"Bot {seat}", at_random) for seat in range(1, len(game.players))]
    record = new_table(game, (Player("Best", None), *others)).record
    solving = stakes.solved_for_its_goal(record, record.referee.start(), solver_limits.BOARD)
    play = finish_within(solving, SOLVING_SECONDS, "")
    return None if isinstance(play, str) else BestBot(play)


def _against(
    game: BaseGame, bot: Bot, others: Bot, n: int, seed: int, executor: object
) -> list[Results]:
    """The bot takes each seat for an equal number of games."""
    seats, by_seat = len(game.players), []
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
            by_seat.append(runs.results)
    return by_seat
