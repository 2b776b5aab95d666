"""Arrays that a kernel reads, and that Python adds rows to."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Number = TypeVar("Number", bound=np.generic)


def with_room(table: NDArray[Number], rows: int) -> NDArray[Number]:
    """The table itself, or a copy with more rows."""
    if rows <= len(table):
        return table
    bigger = np.zeros((2 * rows, table.shape[1]), table.dtype)
    bigger[: len(table)] = table
    return bigger
