"""Following some games round by round, to see who led."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.definition.accelerators import Played
from ...core.definition.results import Results
from ...core.definition.statistics import Made
from ...core.errors import BotError
from ...core.game.base_game import BaseGame
from ...core.game.rules import Position
from ...core.probability.forecast import Work, finish
from ..simulation import batches
from ..simulation.direct_play import DirectPlay
from ..simulation.job import Job, each_game
from ..simulation.progress_bars import Watcher
from ..simulation.recording import Recorded, Recorder

#: No kernel can follow a game, so only the first games are followed, and for no longer than this.
MOST_GAMES, SECONDS = 1000, 20


class Story(NamedTuple):
    #: The share of the win that went to whoever led at halfway. None if no one player did.
    halfway_leader: float | None
    #: How often the lead passed from one player to another. A tie changes nothing.
    lead_changes: int
    made: Sequence[Made]


class _Follower(Recorder):
    def play(self, seed: int, games: NDArray[np.int64]) -> tuple[Results, Recorded]:
        job, stories = Job.of(self.game), list[tuple[Story]]()
        referee, direct = job.referee, DirectPlay(job)

        def follow(own_seed: int) -> Work[Played]:
            leaders: list[int | None] = []
            played = yield from direct.play(own_seed, lambda s: leaders.append(self._leader(s)))
            ending = referee.ending(played.state)
            if ending is not None and not ending.unfinished:
                halfway = leaders[(len(leaders) - 1) // 2] if leaders else None
                led = [seat for seat in (*leaders, self._leader(played.state)) if seat is not None]
                story = Story(
                    None if halfway is None else ending.shares(referee.players)[halfway],
                    sum(a != b for a, b in pairwise(led)),
                    self.game.record.definition.statistics.made(played.state),
                )
                stories.append((story,))
            return played

        return finish(each_game(job, follow, seed, games)), list(stories)

    def _leader(self, state: Position) -> int | None:
        scores = self.game.record.referee.scores(state)
        top = max(scores, default=0)
        return scores.index(top) if scores.count(top) == 1 else None


def stories(game: BaseGame, n: int, seed: int, executor: object) -> list[Story]:
    """Of the first of a run's games, leaving out any that never finished."""
    follower, n = _Follower(game, False, {}), min(n, MOST_GAMES)
    found: list[Story] = []
    source, deadline = batches.source(follower, n, seed, executor), time.monotonic() + SECONDS
    with closing(source), closing(Watcher(n, shown=True)) as watcher:
        for batch in filter(None, source):
            if batch.failure:
                raise BotError(batch.failure[1])
            found += [story for (story,) in batch.recorded]
            watcher.played(len(batch.results.ends), "")
            if time.monotonic() > deadline:
                break
    return found
