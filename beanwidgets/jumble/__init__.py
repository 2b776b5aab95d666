"""Jelly Bean Jumble: its rules, bots and probabilities."""

from .bots import Leader, Optimal, Random
from .dice import COLORS, FACES
from .game import Jumble
from .rules import Rules
from .state import Grab, Roll, Shout, State

__all__ = [
    "COLORS",
    "FACES",
    "Grab",
    "Jumble",
    "Leader",
    "Optimal",
    "Random",
    "Roll",
    "Rules",
    "Shout",
    "State",
]
