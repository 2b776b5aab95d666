"""The exact forecast of a table of bots, under any rules."""

from __future__ import annotations

import math
import time
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import compress

import numpy as np

from ...core.definition.accelerators import Listable
from ...core.errors import BeanError
from ...core.game.bots import Bot
from ...core.game.rules import Position
from ...core.probability.forecast import finish
from ...core.probability.prospects import EndingChances
from ...core.probability.tails import TAIL
from .. import matrices, solver_limits
from ..matrices.rows import row_of_each_entry
from .equations import Flags
from .listing import Floats, Graph, Listing, events_from
from .solved_positions import Aim, SolvedPositions

LENGTH_SECONDS = 20
_MOST_WITHIN_A_ROUND = 100_000


class Chain:
    """Its columns are each seat's chance to win, that of a joint finish, and that of any end."""

    def __init__(self, listable: Listable[Position], bots: Sequence[Bot]) -> None:
        referee = listable.referee
        self.referee, self.bots, self._cost = referee, bots, listable.cost
        aim = Aim(partial(EndingChances.payoff, referee.players), referee.players + 2)
        self.table = SolvedPositions(referee, bots, aim)

    def value(self, state: Hashable) -> list[float]:
        values: list[float] = self._row(state)[:-1].tolist()
        return values

    def prospects(self, state: Hashable) -> EndingChances:
        return EndingChances.of(self._row(state).tolist())

    def method(self, state: Hashable) -> str:
        return self.prospects(state).method

    def _row(self, state: Hashable) -> Floats:
        place = self.table.place(state, solver_limits.FORECAST.dearer(self._cost))
        return np.asarray(np.clip(self.table.values[place], 0, 1))

    def lengths(self, state: Hashable) -> dict[float, float]:
        """A game that never ends has infinite length."""
        lengths: dict[float, float] = {}
        for played, ended in enumerate(self._endings(state)[1]):
            if ended.sum() > 1e-15:
                lengths[played] = float(ended.sum())
        if endless := self.prospects(state).endless:
            lengths[math.inf] = endless
        return lengths

    def scores(self, state: Hashable) -> list[dict[float, float]]:
        endings, by_round = self._endings(state)
        chances = sum(by_round, np.zeros(len(endings)))
        by_seat: list[dict[float, float]] = [{} for _ in range(self.referee.players)]
        for ending, chance in zip(endings, chances.tolist(), strict=True):
            for scores, score in zip(by_seat, self.referee.scores(ending), strict=False):
                scores[score] = scores.get(score, 0) + chance
        return by_seat

    def _endings(self, state: Hashable) -> tuple[list[Hashable], Iterator[Floats]]:
        """The positions in which the game can end, and round by round, the chance of each."""
        listing, allowed = (
            Listing(self.referee, self.bots, {}),
            solver_limits.SOLVE.dearer(self._cost),
        )
        graph = finish(listing.run(self.referee.merged(state), allowed, lambda positions: None))
        ends = np.array([self._row(each)[-1] for each in listing.states])
        rounds = _Rounds(graph, self._ends_round(listing.states), ends > TAIL / 1000)

        def by_round() -> Iterator[Floats]:
            here, deadline = np.zeros(len(ends)), time.monotonic() + LENGTH_SECONDS
            here[0] = 1
            while here @ ends > TAIL:
                ended, here = rounds.play_one(here)
                yield ended
                if time.monotonic() > deadline:
                    raise BeanError(
                        f"Following this game to its end takes over {LENGTH_SECONDS} seconds. "
                        "Estimate it with bw.simulate(game, 10_000, from_here=True)."
                    )

        return list(compress(listing.states, rounds.over)), by_round()

    def _ends_round(self, states: Sequence[Hashable]) -> list[bool]:
        referee, flags = self.referee, []
        for state in states:
            if not referee.ending(state):
                for event in events_from(referee, self.bots, state)[1]:
                    flags.append(referee.ends_round(state, event, referee.apply(state, event)))
        return flags


class _Rounds:
    """A graph's steps, split into those that end a round and those within one."""

    def __init__(self, graph: Graph, ends_round: list[bool], can_end: Flags) -> None:
        size, counts = len(graph.choosers), np.diff(graph.starts)
        rows, ending = row_of_each_entry(graph.starts), np.array(ends_round, bool)
        self.over, useful = counts == 0, can_end[graph.targets]

        def backwards(steps: Flags) -> matrices.Matrix:
            entries = graph.chances[steps], graph.targets[steps], rows[steps]
            return matrices.from_entries(*entries, (size, size))

        self._last_step, self._within = backwards(ending & useful), backwards(~ending & useful)

    def play_one(self, here: Floats) -> tuple[Floats, Floats]:
        """The chance of each ending before another round ends, and where play is after one."""
        passing, moving = here.copy(), here
        for _ in range(_MOST_WITHIN_A_ROUND):
            moving = self._within @ moving
            if moving.sum() < TAIL / 1e6:
                return passing[self.over], self._last_step @ passing
            passing += moving
        raise BeanError("A round of this game can last too long to count. Check ends_round.")
