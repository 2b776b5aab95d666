"""Jelly Bean Jumble: its rules, bots and probabilities."""

from .bots.built_in import Leader, Random
from .bots.optimal import Optimal
from .game import Jumble
from .rules.dice import COLORS, FACES
from .rules.events import Grab, Roll, Shout
from .rules.rules import Rules, State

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
