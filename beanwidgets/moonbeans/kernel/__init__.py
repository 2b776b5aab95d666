"""Moon Beans on bits. `play.py` has the order of a game, and the other files have its steps."""

from .player import Player, is_warm, supports

__all__ = ["Player", "is_warm", "supports"]
