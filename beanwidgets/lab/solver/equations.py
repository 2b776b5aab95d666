"""One layer's equations: each position's value is the weighted mean of those that it leads to."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...core.errors import BeanError
from .. import matrices
from .listing import Floats, Ints

Flags = NDArray[np.bool_]

#: A loop of more positions than this is tried by iteration first: factoring it may fill memory.
_MOST_TO_FACTOR = 4000
#: A loop of up to this many factors quickest in the order that it is given in.
_SMALL_LOOP = 1000
_RESIDUAL = 1e-13
_MOST_CYCLES, _STEPS = 40, 30
_TOO_LONG = (
    "This game can last so long that its chances cannot be worked out to nine decimal places. "
    "Make the ways to end it likelier, or use bw.simulate."
)
#: Past this many steps on average, rounding in 64-bit floats would show.
_MOST_STEPS = 5e7


class Equations:
    """`x = gain + steps @ x`, where a position from which play never leaves the layer counts 0."""

    def __init__(
        self,
        size: int,
        rows: Ints,
        columns: Ints,
        chances: Floats,
        leaves: Flags,
        largest_loop: int,
    ) -> None:
        """The steps that stay in the layer, and whether each position has one that leaves it."""
        kept = _can_leave(size, rows, columns, leaves)[rows]
        # The identity less the steps, made in one go.
        diagonal = np.arange(size)
        entries = np.concatenate([np.ones(size), -chances[kept]])
        places = np.concatenate([diagonal, rows[kept]]), np.concatenate([diagonal, columns[kept]])
        self._matrix = matrices.from_entries(entries, *places, (size, size))
        self._iterating = largest_loop > _MOST_TO_FACTOR
        self._in_order = largest_loop <= _SMALL_LOOP
        self._factored: Callable[[Floats], Floats] | None = None

    def solve(self, gain: Floats) -> Floats:
        if gain.ndim == 2:
            return np.column_stack([self.solve(column) for column in gain.T])
        if self._iterating:
            tolerance = _RESIDUAL * float(np.linalg.norm(gain))
            found, remembered = np.zeros(len(gain)), list[tuple[Floats, Floats]]()
            for _ in range(_MOST_CYCLES):
                if np.linalg.norm(gain - self._matrix @ found) <= tolerance:
                    return found
                found = matrices.improved(self._matrix.__matmul__, gain, found, _STEPS, remembered)
            self._iterating = False  # Play wanders slowly here, and such loops factor well.
        try:
            return self._factor()(gain)
        except ArithmeticError:  # A way out so unlikely that it is lost in rounding.
            raise BeanError(_TOO_LONG) from None

    def _factor(self) -> Callable[[Floats], Floats]:
        if self._factored is None:
            solve = matrices.factored(self._matrix, in_order=self._in_order)
            if not (np.abs(solve(np.ones(self._matrix.shape[0]))) < _MOST_STEPS).all():
                raise BeanError(_TOO_LONG)
            self._factored = solve
        return self._factored


def _can_leave(size: int, rows: Ints, columns: Ints, leaves: Flags) -> Flags:
    """Search backwards from an extra position that stands for everything outside."""
    exits = np.flatnonzero(leaves)
    links = np.concatenate([columns, np.full(len(exits), size)]), np.concatenate([rows, exits])
    backwards = matrices.from_entries(np.ones(len(links[0])), *links, (size + 1, size + 1))
    reached = np.zeros(size + 1, bool)
    reached[matrices.reachable(backwards, size)] = True
    return reached[:size]
