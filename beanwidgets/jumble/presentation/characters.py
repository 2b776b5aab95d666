"""The regulars at the sweet shop."""

from __future__ import annotations

from ...core.game.bots import BuiltInBot
from ...core.game.characters import character
from ...core.text.words import tr
from ...core.views import Character
from ..bots.built_in import Leader, Random
from ..bots.optimal import Optimal

_CAST: dict[type[BuiltInBot], Character] = {
    Random: character(
        tr("Pip"), "chick", 2, tr("Takes any card at all."), tr("Cheep!"), tr("Eep!")
    ),
    Leader: character(
        tr("Fudge"), "bear", 3, tr("Takes from whoever is ahead."), tr("Yum!"), tr("Grr!")
    ),
    Optimal: character(
        tr("Ginger"), "fox", 4, tr("Works out the best card to take."), tr("Aha!"), tr("Drat!")
    ),
}


def character_of(bot: BuiltInBot) -> Character | None:
    return _CAST.get(type(bot))
