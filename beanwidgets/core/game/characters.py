"""Who a bot is, wherever it is shown. In `game.players` it keeps the name of its class."""

from __future__ import annotations

from ..text.words import tr
from ..views import Character

_LEVELS = {
    1: tr("Very easy"),
    2: tr("Easy"),
    3: tr("Medium"),
    4: tr("Hard"),
    5: tr("Very hard"),
    6: tr("Hardest"),
}


def character(name: str, face: str, stars: int, about: str, cheer: str, groan: str) -> Character:
    level = _LEVELS.get(stars, tr("Bot"))
    return Character(
        name=name, face=face, stars=stars, level=level, about=about, cheer=cheer, groan=groan
    )


def robot(name: str, about: str) -> Character:
    """For a bot whose strength nobody has measured."""
    return character(name, "robot", 0, about, tr("Beep!"), tr("Bzzt."))
