"""A workshop's slow work: playing a bot against each character, and one game to watch."""

from __future__ import annotations

import time

import numpy as np

from ...core.definition.results import share_table
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot, BuiltInBot
from ...core.game.log import LogEntry
from ...core.game.players import Player, distinct
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.offload import Report
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr, tr_plural
from ...lab.intervals import around
from ...lab.simulate import new_table
from ...lab.simulation.engine import Engine
from ...lab.simulation.job import Job, open_game
from ..replays import replay_of
from ..views import ReplayView
from .views import Build, Trial

#: Every trial has the same deals, so a change in its figures comes from the sliders.
_SEED = 0
_DEALS, _SECONDS_A_RIVAL = 1000, 0.6
_GETTING_READY = tr("Getting ready. The first time takes longest…")


def tried(game: BaseGame, build: Build, report: Report) -> list[Trial]:
    """Against each of the game's characters, from every seat."""
    report(_GETTING_READY)
    bot, roster = game.record.bot_kit.bot(build["values"]), game.record.bot_roster
    trials = []
    for rival in roster.offered:
        trials.append(_trial(game, bot, rival))
        report(tr("It has played {rival}…", rival=roster.name_of(rival)))
    return trials


def _trial(game: BaseGame, bot: Bot, rival: BuiltInBot) -> Trial:
    seats, job = len(game.players), Job.of(game)
    tables = (tuple(bot if s == seat else rival for s in range(seats)) for seat in range(seats))
    engines = [Engine.for_a_player(job._replace(bots=bots), _DEALS) for bots in tables]
    engines[0].play(_SEED, np.arange(0))  # Compiling does not count against the clock.
    # Only its own thread's time counts, so that a busy room gives a child no fewer games.
    clock = getattr(time, "thread_time", time.perf_counter)
    deals, until = np.zeros(0), clock() + _SECONDS_A_RIVAL
    while len(deals) < _DEALS and (not len(deals) or clock() < until):
        games = np.arange(len(deals), min(_DEALS, len(deals) + 1 + len(deals) // 2))
        ends = (engine.play(_SEED, games).ends for engine in engines)
        shares = [share_table(seats)[end, seat] for seat, end in enumerate(ends)]
        deals = np.append(deals, np.mean(shares, axis=0))
    share, fair = float(deals.mean()), 1 / seats
    low, high = around(share, deals)
    margin = max(share - low, high - share, 0.01)
    verdict = tr("Too close to call")
    if not low <= fair <= high:
        verdict = tr("Yours is better") if share > fair else tr("Yours is worse")
    return Trial(
        share=share,
        low=low,
        high=high,
        figures=numeric(f"{Rounded(share):.0%} ± {Rounded(margin):.0%}"),
        verdict=verdict,
        games=tr_plural("{n} game", "{n} games", seats * len(deals)),
    )


def watched(
    game: BaseGame, build: Build, rival: BuiltInBot, seed: int, report: Report
) -> ReplayView:
    kit, taken = game.record.bot_kit, {build["name"]}
    rivals = [Player(distinct(rival.name, taken), rival) for _ in game.players[1:]]
    mine = Player(build["name"], kit.bot(build["values"], build["name"]))
    played = open_game(new_table(game, (mine, *rivals)), seed, 0, from_here=False)

    def reason(record: Record, moment: LogEntry[Position]) -> str:
        if moment.mover != 0 or moment.before is None:
            return ""
        move = record.referee.move_of(moment.event)
        return kit.reason(build["values"], record.at(moment.before), move)

    return replay_of(played.record, reason)
