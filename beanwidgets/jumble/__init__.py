"""Jelly Bean Jumble: its rules, bots and probabilities."""

from .bots import Leader, Optimal, Random
from .game import Jumble
from .rules.dice import COLORS, FACES
from .rules.rules import Rules
from .rules.state import Grab, Roll, Shout, State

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
