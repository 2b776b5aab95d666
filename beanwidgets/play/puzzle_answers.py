"""All the puzzles, and their answers as the engine finds them."""

from __future__ import annotations

from typing import NamedTuple

from ..core.game.rules import Move
from ..core.offload import Report, run_offloaded
from ..core.probability.chance import Chance
from . import jumble_puzzles, moonbeans_puzzles

#: A puzzle's number is its place here, from 1. So a new one goes at the end.
SOURCES = [*jumble_puzzles.PUZZLES, *moonbeans_puzzles.PUZZLES]
#: Solved chances that differ by less than this are equal.
_EQUAL = 1e-9


class Solution(NamedTuple):
    #: The chance that was asked for, or the best moves.
    answer: Chance | tuple[Move, ...]
    worths: dict[Move, Chance | float]


_solved: dict[int, Solution] = {}


def solution_of(number: int) -> Solution:
    """A chance to win needs a solver, which a room runs in a worker."""
    if number not in _solved:
        _solved[number] = run_offloaded(_solve, number, key=number, urgent=True)
    return _solved[number]


def _solve(number: int, report: Report) -> Solution:
    source = SOURCES[number - 1]
    game = source.position()
    if source.chance is not None:
        return Solution(source.chance(game), {})
    assert source.worths is not None
    worths = dict(source.worths(game))
    best = (min if source.smallest else max)(map(float, worths.values()))
    return Solution(
        tuple(move for move in game.legal_moves if abs(worths[move] - best) < _EQUAL), worths
    )
