"""Finding the entries of compressed rows."""

from __future__ import annotations

import numpy as np

from .with_numpy import Indices


def ranges(starts: Indices, rows: Indices) -> tuple[Indices, Indices]:
    """The entries of these rows, one row after another, and where each row starts among them."""
    counts = (starts[rows + 1] - starts[rows]).astype(np.intp)
    offsets = np.cumsum(counts) - counts
    return np.arange(counts.sum()) + np.repeat(starts[rows] - offsets, counts), offsets


def row_of_each_entry(starts: Indices) -> Indices:
    return np.repeat(np.arange(len(starts) - 1, dtype=np.intc), np.diff(starts).astype(np.intp))
