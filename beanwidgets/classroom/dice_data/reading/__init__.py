"""Reading a class's rolls: sources become grids, grids become tables, and tables are counted."""

from .sources import read_rolls

__all__ = ["read_rolls"]
