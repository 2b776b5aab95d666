"""Jumble restated on bits, for Numba. Tests hold it to the rules, game for game."""

from .play import is_warm
from .player import Player, supports

__all__ = ["Player", "is_warm", "supports"]
