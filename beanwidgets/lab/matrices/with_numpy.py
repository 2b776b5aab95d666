"""Sparse matrices in NumPy alone. Tests hold each function to SciPy's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.signedinteger[Any]]
Values = Floats | NDArray[np.bool_]

_MOST_TO_INVERT, _MOST_CYCLES, _MOST_REMEMBERED = 300, 200, 3


class Matrix:
    """Compressed rows, under SciPy's names. Row i's entries are from indptr[i] to indptr[i + 1]."""

    #: So that NumPy leaves `vector @ matrix` to this class.
    __array_ufunc__ = None

    def __init__(self, data: Floats, indices: Indices, indptr: Indices, width: int) -> None:
        self.data, self.indices, self.indptr = data, indices, indptr
        self.shape = len(indptr) - 1, width

    @cached_property
    def _filled_rows(self) -> Indices:
        return np.flatnonzero(np.diff(self.indptr))

    def __matmul__(self, other: Floats) -> Floats:
        if other.ndim == 2:
            return np.column_stack([self @ column for column in other.T])
        product, filled = np.zeros(self.shape[0]), self._filled_rows
        terms = other.take(self.indices)
        terms *= self.data
        product[filled] = np.add.reduceat(terms, self.indptr[filled])
        return product

    def __rmatmul__(self, vector: Floats) -> Floats:
        terms = np.repeat(vector, np.diff(self.indptr)) * self.data
        return np.bincount(self.indices, terms, self.shape[1]).astype(np.float64)


def from_entries(values: Values, rows: Indices, columns: Indices, shape: tuple[int, int]) -> Matrix:
    """Entries in one place are added up."""
    height, width = shape
    places, merged = np.unique(rows.astype(np.int64) * width + columns, return_inverse=True)
    starts = np.searchsorted(places // width, np.arange(height + 1))
    data = np.bincount(merged, values, len(places)).astype(np.float64)
    return Matrix(data, (places % width).astype(np.intp), starts, width)


def stacked(blocks: Sequence[Matrix]) -> Matrix:
    """One above another."""
    counts = np.concatenate([[0], *(np.diff(block.indptr) for block in blocks)])
    return Matrix(
        np.concatenate([block.data for block in blocks]),
        np.concatenate([block.indices for block in blocks]),
        np.cumsum(counts, dtype=np.intp),
        blocks[0].shape[1],
    )


def _neighbours(links: Matrix) -> list[list[int]]:
    columns: list[int] = links.indices.tolist()
    return [columns[start:stop] for start, stop in pairwise(links.indptr.tolist())]


def _depth_first(neighbours: list[list[int]], start: int, seen: set[int]) -> Iterator[int]:
    """The rows not yet seen that `start` leads to, each as the search leaves it."""
    path = [] if start in seen else [(start, iter(neighbours[start]))]
    seen.add(start)
    while path:
        onward = next((row for row in path[-1][1] if row not in seen), None)
        if onward is None:
            yield path.pop()[0]
        else:
            seen.add(onward)
            path.append((onward, iter(neighbours[onward])))


def reachable(links: Matrix, start: int) -> Indices:
    """The rows that `start` leads to, itself included."""
    return np.array(list(_depth_first(_neighbours(links), start, set())))


def loops(links: Matrix) -> tuple[int, Indices]:
    """How many sets of rows all lead to each other, and each row's set, by Kosaraju's method."""
    forwards = _neighbours(links)
    backwards: list[list[int]] = [[] for _ in forwards]
    for row, columns in enumerate(forwards):
        for column in columns:
            backwards[column].append(row)
    seen: set[int] = set()
    left = [row for start in range(len(forwards)) for row in _depth_first(forwards, start, seen)]
    count, numbers, seen = 0, np.zeros(len(forwards), np.intc), set()
    for start in reversed(left):
        if members := list(_depth_first(backwards, start, seen)):
            numbers[members] = count
            count += 1
    return count, numbers


def improved(
    times: Callable[[Floats], Floats],
    known: Floats,
    guess: Floats,
    steps: int,
    remembered: list[tuple[Floats, Floats]],
) -> Floats:
    """A better guess at the x for which `times(x)` is `known`, by one cycle of LGMRES.

    `remembered` carries the last few corrections, each with its product, from cycle to cycle.
    """
    residual = known - times(guess)
    size, most = float(np.linalg.norm(residual)), steps + len(remembered)
    if not size:
        return guess
    basis, shares = np.zeros((most + 1, len(known))), np.zeros((most + 1, most))
    basis[0], tried = residual / size, []
    for j in range(most):
        direction, product = (basis[j], times(basis[j])) if j < steps else remembered[j - steps]
        tried.append(direction)
        before = np.linalg.norm(product)
        for _ in range(2):  # Once leaves too much rounding.
            along = basis[: j + 1] @ product
            product = product - along @ basis[: j + 1]
            shares[: j + 1, j] += along
        shares[j + 1, j] = np.linalg.norm(product)
        if shares[j + 1, j] <= 1e-14 * before:
            break
        basis[j + 1] = product / shares[j + 1, j]
    wanted, shares = size * np.identity(most + 1)[0], shares[:, : len(tried)]
    amounts = np.linalg.lstsq(shares, wanted, rcond=None)[0]
    correction = amounts @ np.array(tried)
    if length := np.linalg.norm(correction):
        remembered.append((correction / length, shares @ amounts @ basis / length))
        del remembered[:-_MOST_REMEMBERED]
    return np.asarray(guess + correction)


def factored(matrix: Matrix, *, in_order: bool) -> Callable[[Floats], Floats]:
    """A function that solves `matrix @ x = known`. Either may raise ArithmeticError.

    `in_order` says that the rows are in a good order for elimination already.
    """

    def by_iteration(known: Floats) -> Floats:
        x, remembered = known, list[tuple[Floats, Floats]]()
        for _ in range(_MOST_CYCLES):
            if np.abs(known - matrix @ x).max() <= 1e-14 * np.abs(x).max():
                return x
            x = improved(matrix.__matmul__, known, x, 20, remembered)
        raise ArithmeticError("The iteration does not settle.")

    size = matrix.shape[0]
    if size > _MOST_TO_INVERT:
        return by_iteration
    dense = np.zeros(matrix.shape)
    dense[np.repeat(np.arange(size), np.diff(matrix.indptr)), matrix.indices] = matrix.data
    try:
        inverse = np.linalg.inv(dense)
    except np.linalg.LinAlgError as error:
        raise ArithmeticError(error) from None
    return lambda known: np.asarray(inverse @ known)
