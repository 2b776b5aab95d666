"""One layer's equations: each position's value is the weighted mean of those that it leads to."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import lgmres, splu

from ...core.errors import BeanError
from .listing import Floats, Ints

Flags = NDArray[np.bool_]

#: A loop of more positions than this is tried by iteration first: factoring it may fill memory.
_MOST_TO_FACTOR = 4000
#: A loop of up to this many factors quickest in the order that it is given in.
_SMALL_LOOP = 1000
_RESIDUAL = 1e-14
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
        self._matrix = sparse.csc_matrix((entries, places), shape=(size, size))
        self._iterating = largest_loop > _MOST_TO_FACTOR
        self._order = "NATURAL" if largest_loop <= _SMALL_LOOP else "COLAMD"
        self._factored: Callable[[Floats], Floats] | None = None

    def solve(self, gain: Floats) -> Floats:
        if gain.ndim == 2:
            return np.column_stack([self.solve(column) for column in gain.T])
        if self._iterating:
            tolerance = _RESIDUAL * max(float(np.linalg.norm(gain)), 1e-300)
            found, unfinished = lgmres(self._matrix, gain, rtol=0, atol=10 * tolerance, maxiter=40)
            if not unfinished:
                return np.asarray(found)
            self._iterating = False  # Play wanders slowly here, and such loops factor well.
        return self._factor()(gain)

    def _factor(self) -> Callable[[Floats], Floats]:
        if self._factored is None:
            try:
                factors = splu(
                    self._matrix, self._order, diag_pivot_thresh=0, relax=1, panel_size=1
                )
            except RuntimeError:  # A way out so unlikely that it is lost in rounding.
                raise BeanError(_TOO_LONG) from None
            steps = factors.solve(np.ones(self._matrix.shape[0]))
            if not (np.abs(steps) < _MOST_STEPS).all():
                raise BeanError(_TOO_LONG)
            self._factored = factors.solve
        return self._factored


def _can_leave(size: int, rows: Ints, columns: Ints, leaves: Flags) -> Flags:
    """Search backwards from an extra position that stands for everything outside."""
    exits = np.flatnonzero(leaves)
    links = np.concatenate([columns, np.full(len(exits), size)]), np.concatenate([rows, exits])
    backwards = sparse.csr_matrix((np.ones(len(links[0])), links), shape=(size + 1, size + 1))
    reached = np.zeros(size + 1, bool)
    reached[breadth_first_order(backwards, size, return_predecessors=False)] = True
    return reached[:size]
