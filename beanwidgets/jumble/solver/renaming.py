"""Whether a user's function treats all colours alike."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...core.probability.forecast import Work
from .policies import Tabulated
from .positions import Ints
from .rolling import rounds_of
from .spaces import count_classes, space

#: Up to this many positions, the function is asked about every one.
_ALL_POSITIONS = 60_000
#: Beyond that, it is asked about this many renamed positions.
_SOME_POSITIONS = 40_000
_AT_A_TIME = 1500


def favours_a_color(table: Tabulated) -> Work[bool]:
    """Whether renaming the colours ever changes its choice."""
    coding = table.coding
    for caller, wilds in rounds_of(table.rules, table.seat):
        for codes, orders in _trials(coding.players, coding.colors):
            yield
            # Where each card goes, in each position.
            moved = np.hstack([orders + shift for shift in coding.shifts])
            renamed = (coding.held(codes).astype(np.int64) << moved).sum(axis=1)
            before = table.weights(codes, caller, wilds)
            after = table.weights(renamed, caller, wilds)
            if not np.array_equal(np.take_along_axis(after, moved, axis=1), before):
                return True
        if not table.reads_round:
            break
    return False


def _trials(players: int, colors: int) -> Iterator[tuple[Ints, Ints]]:
    """Batches of positions, each with a new order for its colours."""
    usual = np.arange(colors)
    if count_classes(players, colors, "colors") <= _ALL_POSITIONS:
        # Every renaming can be made from these two, so nothing is missed.
        swap, turn = np.array([1, 0, *usual[2:]]), np.roll(usual, 1)
        for codes in _batches(space(players, colors, "colors").codes):
            yield codes, np.tile(swap, (len(codes), 1))
            yield codes, np.tile(turn, (len(codes), 1))
    else:
        one_of_each = space(players, colors, "overlaps").codes
        shuffler = np.random.default_rng(0)
        for codes in _batches(one_of_each):
            for _ in range(_SOME_POSITIONS // len(one_of_each)):
                yield codes, shuffler.permuted(np.tile(usual, (len(codes), 1)), axis=1)


def _batches(codes: Ints) -> list[Ints]:
    return np.array_split(codes, 1 + len(codes) // _AT_A_TIME)
