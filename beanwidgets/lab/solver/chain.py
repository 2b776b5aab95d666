"""The exact forecast of a table of bots, under any rules."""

from __future__ import annotations

import math
import time
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from ...core.bots import Bot, Impure, is_built_in
from ...core.display import percent
from ...core.errors import BeanError, TooBig
from ...core.forecast import Work, finish
from ...core.happenings import Ending
from ...core.referee import Referee
from ...core.rules import S
from . import limits
from .equations import Flags
from .limits import Limits
from .listing import Floats, Graph, Listing, events_from
from .table import Aim, Table

TAIL = 1e-12
LENGTH_SECONDS = 20
_MOST_WITHIN_A_ROUND = 100_000
_TABLES_KEPT = 3


def _payoff(players: int, ending: Ending) -> list[float]:
    return [*ending.shares(players), float(ending.tie), 1.0]


class Chain:
    """Its columns are each seat's chance to win, that of a joint finish, and that of any end."""

    def __init__(self, referee: Referee[Any], bots: Sequence[Bot]) -> None:
        self.referee, self.bots = referee, bots
        aim = Aim(partial(_payoff, referee.players), referee.players + 2)
        self.table = Table(referee, bots, aim)
        #: The largest limits that it has proved too big for, and what was said.
        self.refused: tuple[Limits, str] | None = None

    def value(self, state: Hashable) -> list[float]:
        values: list[float] = self._row(state)[:-1].tolist()
        return values

    def method(self, state: Hashable) -> str:
        endless = round(1 - float(self._row(state)[-1]), 9)
        if endless == 1:
            return "Exact. From here the game can never end, so nobody can win."
        if endless > 0:
            return f"Exact. The chance that the game never ends is {percent(endless)}."
        return "Exact."

    def _row(self, state: Hashable) -> Floats:
        place = self.table.place(state, limits.FORECAST)
        return np.asarray(np.clip(self.table.values[place], 0, 1))

    def lengths(self, state: Hashable) -> dict[float, float]:
        """Play is followed a round at a time. A game that never ends has infinite length."""
        listing = Listing(self.referee, self.bots, {})
        graph = finish(listing.run(state, limits.SOLVE, lambda positions: None))
        ends = np.array([self._row(each)[-1] for each in listing.states])
        rounds = _Rounds(graph, self._ends_round(listing.states), ends > TAIL / 1000)
        lengths: dict[float, float] = {}
        here, deadline = np.zeros(len(ends)), time.monotonic() + LENGTH_SECONDS
        here[0], played = 1, 0
        while here @ ends > TAIL:
            ended, here = rounds.play_one(here)
            if ended > 1e-15:
                lengths[played] = ended
            played += 1
            if time.monotonic() > deadline:
                raise BeanError(
                    f"Listing this game's lengths takes over {LENGTH_SECONDS} seconds. "
                    "Estimate them with bw.simulate(game, 10_000, from_here=True).length."
                )
        if round(1 - ends[0], 9) > 0:
            lengths[math.inf] = float(1 - ends[0])
        return lengths

    def _ends_round(self, states: Sequence[Hashable]) -> list[bool]:
        referee, flags = self.referee, []
        for state in states:
            if not referee.ending(state):
                for event in events_from(referee, self.bots, state)[1]:
                    flags.append(referee.checked.ends_round(state, event))
        return flags


class _Rounds:
    """A graph's steps, split into those that end a round and those within one."""

    def __init__(self, graph: Graph, ends_round: list[bool], can_end: Flags) -> None:
        size, counts = len(graph.choosers), np.diff(graph.starts)
        rows, ending = np.repeat(np.arange(size), counts), np.array(ends_round, bool)
        self._over, useful = counts == 0, can_end[graph.targets]

        def backwards(steps: Flags) -> sparse.csr_matrix:
            entries = graph.chances[steps], (graph.targets[steps], rows[steps])
            return sparse.csr_matrix(entries, shape=(size, size))

        self._last_step, self._within = backwards(ending & useful), backwards(~ending & useful)

    def play_one(self, here: Floats) -> tuple[float, Floats]:
        """The chance that the game ends before another round does, and where it is after one."""
        passing, moving = here.copy(), here
        for _ in range(_MOST_WITHIN_A_ROUND):
            moving = self._within @ moving
            if moving.sum() < TAIL / 1e6:
                return float(passing[self._over].sum()), self._last_step @ passing
            passing += moving
        raise BeanError("A round of this game can last too long to count. Check ends_round.")


_recent: dict[Hashable, Chain] = {}


def _forget_old_tables() -> None:
    """Keep the latest, and a few before it if they are small."""
    older = list(_recent.items())[:-1]
    for age, (key, chain) in enumerate(reversed(older), 1):
        if age >= _TABLES_KEPT or chain.table.size > limits.BOARD.positions:
            _recent.pop(key, None)


def solved(
    referee: Referee[S], bots: Sequence[Bot], state: Hashable, allowed: Limits
) -> Work[Chain | str]:
    """The table, solved from `state` on, or the reason why it must be sampled."""
    # A kept chain holds its referee and its bots, so their ids cannot be reused while it lasts.
    key = (id(referee), *(bot if is_built_in(bot) else id(bot) for bot in bots))
    chain = _recent.pop(key, None)
    if chain is None or not chain.table.unchanged():
        chain = Chain(referee, bots)
    _recent[key] = chain
    _forget_old_tables()
    refused = chain.refused
    try:
        if refused is not None and refused[0].positions >= allowed.positions:
            yield from chain.table.cover(state, limits.ENDGAME)
        else:
            yield from chain.table.cover(state, allowed)
    except Impure as impure:
        return str(impure)
    except TooBig as error:
        if refused is None or refused[0].positions < allowed.positions:
            refused = chain.refused = (
                allowed,
                f"This game is too big for an exact forecast. {error}",
            )
        return refused[1]
    return chain
