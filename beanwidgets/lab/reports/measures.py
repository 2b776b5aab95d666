"""Figures about how a game plays, each with its margin."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ...core import random
from ...core.definition.results import UNFINISHED, share_table
from ...core.display.html import with_margin
from ...core.game.base_game import BaseGame
from ...core.text.rounding import Rounded
from ...core.text.words import numeric
from ..intervals import Z95, half_width
from ..simulation.runs import Runs


class Figure(NamedTuple):
    value: float
    #: A 95 % half-width.
    margin: float
    #: How many games it is from.
    games: int
    is_a_share: bool = True

    @classmethod
    def share(cls, shares: Any) -> Figure | None:
        """From each game's share, or its yes or no. None if there was no game."""
        games = len(shares)
        value = float(np.mean(shares)) if games else 0.0
        return cls(value, half_width(value, games), games) if games else None

    @classmethod
    def mean(cls, values: Any) -> Figure | None:
        games = len(values)
        if not games:
            return None
        margin = Z95 * float(np.std(values, ddof=1)) / math.sqrt(games) if games > 1 else math.inf
        return cls(float(np.mean(values)), margin, games, is_a_share=False)

    @property
    def text(self) -> str:
        if self.is_a_share:
            return with_margin(self.value, self.margin)
        margin = "?" if math.isinf(self.margin) else f"{Rounded(self.margin):.2f}"
        return numeric(f"{Rounded(self.value):.2f} ± {margin}")


def by_turn_order(game: BaseGame, runs: Runs) -> tuple[list[Figure], bool]:
    """The win share of whoever moves first, second and so on, and if one seat always starts."""
    record, seats = game.record, len(game.players)
    key = random.stream(runs.seed, random.GAMES)
    seeds = (random.draw(key, number) for number in range(runs.n))
    first = record.definition.statistics.first_movers(record.referee, seeds)
    finished = runs.results.ends != UNFINISHED
    ends, starters = runs.results.ends[finished], np.broadcast_to(first, runs.n)[finished]
    shares = (share_table(seats)[ends, (starters + place) % seats] for place in range(seats))
    return [figure for figure in map(Figure.share, shares) if figure], isinstance(first, int)
