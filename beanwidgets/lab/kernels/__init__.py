"""The games restated over arrays, for Numba. Tests hold each to the rules, game for game."""
