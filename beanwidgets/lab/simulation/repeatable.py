"""Whether a run would come out the same again. With a user's own code at the table, it may not."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ...core.definition.results import Results
from ...core.game.bots import is_built_in
from ...core.probability.forecast import Work
from .job import Job, by_the_rules

_GAMES_AT_EACH_END, _LEAST_TRIES = 4, 8


class Luck(NamedTuple):
    """Where Python's and NumPy's shared generators stand. We never draw from them."""

    python: object
    numpy: object

    @classmethod
    def now(cls) -> Luck:
        state: Any = np.random.get_state()
        return cls(random.getstate(), (state[1].tobytes(), state[2]))


def plays_the_same(job: Job, seed: int, results: Results) -> Work[bool]:
    """Play the first and last few games again."""
    if all(map(is_built_in, job.bots)):
        return True
    numbers = np.arange(len(results.ends))
    games = np.union1d(numbers[:_GAMES_AT_EACH_END], numbers[-_GAMES_AT_EACH_END:])
    games = np.resize(games, max(len(games), _LEAST_TRIES))
    again = yield from by_the_rules(job, seed, games)
    columns: Iterable[tuple[Any, Any]] = zip(again, results.rows(games), strict=True)
    return all(np.array_equal(a, b) for a, b in columns)
