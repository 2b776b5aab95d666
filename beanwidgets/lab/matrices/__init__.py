"""What the solvers need of sparse matrices. A static site has no SciPy, so it uses NumPy alone."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...core.interrupts import uninterrupted

if TYPE_CHECKING or find_spec("scipy") is None:
    from .with_numpy import Matrix, factored, from_entries, improved, loops, reachable, stacked
else:
    with uninterrupted():
        from .with_scipy import Matrix, factored, from_entries, improved, loops, reachable, stacked

__all__ = ["Matrix", "factored", "from_entries", "improved", "loops", "reachable", "stacked"]
