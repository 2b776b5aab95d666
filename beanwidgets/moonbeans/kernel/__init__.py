"""Moon Beans on bits. `play.py` has the order of a game, and the other files have its steps."""

from .play import is_warm
from .player import Player, supports

__all__ = ["Player", "is_warm", "supports"]
