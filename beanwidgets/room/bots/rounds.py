"""The rounds of a class's league."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...boards.views import ReplayView
from ..views import LeagueRound

#: The deals that each match has had after each round. The margins halve from one to the next.
DEALS = (4, 16, 64, 256)
ROUNDS = len(DEALS)


class Played(NamedTuple):
    rounds: Sequence[LeagueRound] = ()
    final: ReplayView | None = None
