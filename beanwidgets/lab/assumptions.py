"""A forecast for a cell, which says how it takes people to play."""

from __future__ import annotations

from dataclasses import replace

from ..core.arguments import one_of
from ..core.display.html import as_points
from ..core.game.base_game import BaseGame
from ..core.game.players import Player
from ..core.probability.forecast import Forecast, finish_within
from ..core.text.words import listing, sentences, tr
from . import solver_limits, stakes
from .forecasts import SOLVING_SECONDS, forecast


def forecast_saying_how(game: BaseGame, people: object) -> Forecast:
    record, assumed = game.record, ""
    at_best = one_of(people, "way for people to play", ["default", "best"]) == "best"
    if record.ending or not record.people_choose:
        return forecast(game)
    if at_best:
        game, assumed = _with_people_at_their_best(game)
    elif record.bot_roster.at_random:
        assumed = sentences(
            record.bot_roster.assumption, tr('For their best, write forecast(people="best").')
        )
    found = forecast(game)
    found.method = sentences(found.method, assumed)
    return found


def _with_people_at_their_best(game: BaseGame) -> tuple[BaseGame, str]:
    from .solve import BestBot

    record = game.record
    play = None
    if stakes.has_a_best_play(record):
        solving = stakes.solved_for_its_goal(record, record.state, solver_limits.FORECAST)
        play = finish_within(solving, SOLVING_SECONDS, "")
    if play is None or isinstance(play, str):
        unsolved = tr("The best play cannot be found at this table.")
        return game, sentences(unsolved, record.bot_roster.assumption)
    best = BestBot(play)
    seated = tuple(Player(name, best if bot is None else bot) for name, bot in record.players)
    assumed = stakes.at_their_best(play)
    if play.goal == "score":
        means = listing([as_points(mean) for mean in play.scores(record.state)])
        assumed = sentences(assumed, tr("Mean final score: {scores}.", scores=means))
    return game.of(replace(record, players=seated)), assumed
