"""Who a bot is on a board. In Python it keeps the name of its class."""

from __future__ import annotations

from ..views import Character

_LEVELS = {1: "Very easy", 2: "Easy", 3: "Medium", 4: "Hard", 5: "Very hard", 6: "Hardest"}


def character(name: str, face: str, stars: int, about: str, cheer: str, groan: str) -> Character:
    level = _LEVELS.get(stars, "Bot")
    return Character(
        name=name, face=face, stars=stars, level=level, about=about, cheer=cheer, groan=groan
    )


def robot(name: str, about: str) -> Character:
    """For a bot whose strength nobody has measured."""
    return character(name, "robot", 0, about, "Beep!", "Bzzt.")
