"""Simulation, tournaments and review."""

from ..core.interrupts import uninterrupted

with uninterrupted():
    import numpy  # noqa: F401
