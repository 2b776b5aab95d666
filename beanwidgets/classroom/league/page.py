"""A league as one page: the table, the grid, and games to step through."""

from __future__ import annotations

from itertools import pairwise

from ...boards.replays import replay_of
from ...boards.standalone import standalone_page
from ...boards.views import ReplaysView
from ...core.text.words import tr
from ...lab.league.results import LeagueResults

#: A game of Moon Beans adds about a quarter of a megabyte.
_MOST_GAMES = 12


def page(league: LeagueResults, title: str) -> str:
    neighbours = [(a, b, 0) for a, b in pairwise(league.ranking) if b in league.grid[a]]
    games = [
        replay_of(game.record, by_bots=True) for game in league.replays(neighbours[:_MOST_GAMES])
    ]
    return standalone_page(
        "league.html",
        ReplaysView(kind="replays", games=games),
        title=tr("{title}: the league", title=title),
        league=league,
    )
