"""The functions of `with_numpy`, which describes them, at SciPy's speed."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_matrix as Matrix
from scipy.sparse import vstack
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.sparse.linalg import LinearOperator, lgmres, splu

from .with_numpy import Floats, Indices, Values


def from_entries(values: Values, rows: Indices, columns: Indices, shape: tuple[int, int]) -> Matrix:
    return Matrix((values, (rows, columns)), shape=shape)


def stacked(blocks: Sequence[Matrix]) -> Matrix:
    return vstack(blocks, format="csr")


def reachable(links: Matrix, start: int) -> Indices:
    return np.asarray(breadth_first_order(links, start, return_predecessors=False))


def loops(links: Matrix) -> tuple[int, Indices]:
    count, numbers = connected_components(links, connection="strong")
    return count, numbers


def improved(
    times: Callable[[Floats], Floats],
    known: Floats,
    guess: Floats,
    steps: int,
    remembered: list[tuple[Floats, Floats]],
) -> Floats:
    operator = LinearOperator((len(known), len(known)), lambda x: times(x.ravel()), dtype=float)
    better, _ = lgmres(
        operator, known, guess, rtol=0, atol=1e-30, maxiter=1, inner_m=steps, outer_v=remembered
    )
    return np.asarray(better)


def factored(matrix: Matrix, *, in_order: bool) -> Callable[[Floats], Floats]:
    order = "NATURAL" if in_order else "COLAMD"
    try:
        factors = splu(matrix.tocsc(), order, diag_pivot_thresh=0, relax=1, panel_size=1)
    except RuntimeError as error:
        raise ArithmeticError(error) from None
    return lambda known: np.asarray(factors.solve(known))
