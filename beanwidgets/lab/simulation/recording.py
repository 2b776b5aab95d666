"""`record=`: a user's own figures, read from each finished game."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.arguments import name_of
from ...core.definition.results import Results, code_of
from ...core.errors import BeanError, BotError, own_traceback, show
from ...core.game.base_game import BaseGame
from .job import Job, open_game

Functions = dict[str, Callable[[Any], Any]]
#: A row for each game, with a value for each function.
Recorded = list[tuple[Any, ...]]

#: A rough size for one recorded value, in the check that a run fits in memory.
BYTES_EACH = 100
_MOST_COLUMNS = 200
_TAKEN = re.compile(r"game|length|winners|tie|unfinished|score_\d+")


def read_functions(record: object) -> Functions:
    if record is None:
        return {}
    if not isinstance(record, Mapping) or len(record) > _MOST_COLUMNS:
        raise BeanError(
            f"record must be a dict of up to {_MOST_COLUMNS} names, each with a function of the "
            f'finished game, such as {{"lead": lambda game: max(game.scores)}}, not {show(record)}.'
        )
    for name, function in record.items():
        if _TAKEN.fullmatch(name_of(name, "A name in record")):
            raise BeanError(f"to_frame() has a column {name!r} already. Choose another name.")
        if not callable(function):
            raise BeanError(
                f"record[{name!r}] must be a function of the finished game, such as "
                f"lambda game: game.length, not {show(function)}."
            )
    return dict(record)


class Recorder(NamedTuple):
    """Plays by the ordinary rules, since the functions need whole games with their history."""

    game: BaseGame
    from_here: bool
    functions: Functions

    def play(self, seed: int, games: NDArray[np.int64]) -> tuple[Results, Recorded]:
        """Raises BotError, with the number of the first game that fails as its `game`."""
        results, recorded = Job.of(self.game).empty_results(len(games)), []
        began = self.game.length if self.from_here else 0
        for row, number in enumerate(games.tolist()):
            try:
                played = open_game(self.game, seed, number, from_here=self.from_here)
            except BotError as error:
                error.game = number
                raise
            results.ends[row] = code_of(played.record.ending)
            results.lengths[row] = played.length - began
            if played.scores:
                results.scores[row, :] = played.scores[: results.scores.shape[1]]
            recorded.append(
                tuple(self._read(name, played, seed, number) for name in self.functions)
            )
        return results, recorded

    def _read(self, name: str, played: BaseGame, seed: int, number: int) -> object:
        try:
            # Each function gets its own copy, so that one may undo moves and not upset the next.
            return self.functions[name](played.of(played.record))
        except Exception as error:
            raise BeanError(
                f"record[{name!r}] failed on game {number} of the run with seed={seed}. It is "
                f"given one finished game.\n{own_traceback(error)}\nTo look at that game, make "
                f"the same run without record, and show runs.replay({number})."
            ) from error
