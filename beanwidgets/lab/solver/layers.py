"""Ordering positions, so that each is solved after all that it can lead to.

Positions that can lead back to each other form a loop, and are solved together. A layer is all the
loops, and single positions, whose ways out lead only to earlier layers.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from .. import matrices
from ..matrices.rows import ranges, row_of_each_entry
from ..matrices.with_numpy import Indices
from .listing import Graph, Ints


def layers(graph: Graph) -> Iterator[tuple[Ints, int]]:
    """Each layer's positions, counted from `graph.first`, and the size of its largest loop."""
    size = len(graph.choosers)
    sources = row_of_each_entry(graph.starts)
    targets = graph.targets
    if graph.first:
        new = targets >= graph.first
        sources, targets = sources[new], targets[new] - graph.first
    count, loops = matrices.loops(_links(sources, targets, size))
    sources, targets = loops[sources], loops[targets]
    crossing = sources != targets
    led_from = _links(targets[crossing], sources[crossing], count)
    del sources, targets, crossing
    ways_out = np.bincount(led_from.indices, minlength=count)
    # Within a loop the last found come first, so that most steps lead to an earlier position.
    members, sizes = size - 1 - np.argsort(loops[::-1], kind="stable"), np.bincount(loops)
    member_starts = np.concatenate([[0], np.cumsum(sizes)])
    ready = np.flatnonzero(ways_out == 0)
    while len(ready):
        yield members[ranges(member_starts, ready)[0]], int(sizes[ready].max())
        earlier = led_from.indices[ranges(led_from.indptr, ready)[0]]
        np.subtract.at(ways_out, earlier, 1)
        ready = np.unique(earlier[ways_out[earlier] == 0])


def _links(sources: Indices, targets: Indices, size: int) -> matrices.Matrix:
    """A matrix with one entry for each different link."""
    return matrices.from_entries(np.ones(len(sources), bool), sources, targets, (size, size))
