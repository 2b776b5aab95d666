"""Exact forecasts: the game as a Markov chain, solved with sparse arrays."""

from ...core.interrupts import uninterrupted

with uninterrupted():
    import numpy  # noqa: F401
