"""The regulars at the sweet shop."""

from __future__ import annotations

from ...core.game.bots import BuiltInBot
from ...core.game.characters import character
from ...core.views import Character
from ..bots.built_in import Leader, Random
from ..bots.optimal import Optimal

CAST: dict[type[BuiltInBot], Character] = {
    Random: character("Pip", "chick", 2, "Takes any card at all.", "Cheep!", "Eep!"),
    Leader: character("Fudge", "bear", 3, "Takes from whoever is ahead.", "Yum!", "Grr!"),
    Optimal: character("Ginger", "fox", 4, "Works out the best card to take.", "Aha!", "Drat!"),
}
