"""The events of a game of Jumble."""

from __future__ import annotations

from dataclasses import dataclass

from ...core.game.events import Event

#: Whose card a Wild Hand takes, and its colour.
Move = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Roll(Event):
    saved_as = "roll"
    faces: tuple[str, ...]
    #: Real dice, typed in.
    typed: bool = False


@dataclass(frozen=True, slots=True)
class Grab(Event):
    saved_as = "grab"
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Shout(Event):
    saved_as = "shout"
    seat: int
    #: A person shouted first, as opposed to finishing alone or winning the lots.
    called: bool = False
