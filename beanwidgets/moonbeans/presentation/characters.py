"""The creatures who hunt for beans in the wood."""

from __future__ import annotations

from ...core.game.bots import BuiltInBot
from ...core.game.characters import character
from ...core.views import Character
from ..bots.built_in import Expert, Forgetful, Perfect, Random, Wizard

_CAST: dict[type[BuiltInBot], Character] = {
    Random: character("Bubbles", "fish", 1, "Remembers nothing.", "Blub!", "Glug."),
    Perfect: character("Tusk", "elephant", 4, "Remembers every flip.", "Toot!", "Harrumph."),
    Expert: character("Sage", "owl", 5, "Remembers every flip, and plans.", "Hoo!", "Hmm."),
    Wizard: character("Hocus", "cat", 6, "Has learnt every trick.", "Purr!", "Hiss!"),
}
#: By the flips remembered. Any other number goes to the nearest.
_FORGETFUL = {
    2: character("Dozy", "mouse", 2, "", "Squeak!", "Eek!"),
    4: character("Puddle", "frog", 2, "", "Ribbit!", "Croak."),
    8: character("Clover", "rabbit", 3, "", "Hop hop!", "Oh dear."),
    16: character("Bracken", "badger", 4, "", "Got it!", "Hmph."),
}


def character_of(bot: BuiltInBot) -> Character | None:
    if not isinstance(bot, Forgetful):
        return _CAST.get(type(bot))
    nearest = min(_FORGETFUL, key=lambda flips: abs(flips - bot.k))
    flips = "flip" if bot.k == 1 else f"{bot.k:,} flips"
    return {**_FORGETFUL[nearest], "about": f"Remembers the last {flips}."}
