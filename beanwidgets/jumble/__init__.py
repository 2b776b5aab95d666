"""Jelly Bean Jumble: its rules, bots and probabilities."""

from .bots.built_in import Leader, Optimal, Random
from .game import Jumble
from .rules.dice import COLORS, FACES
from .rules.events import Grab, Roll, Shout, State
from .rules.rules import Rules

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
