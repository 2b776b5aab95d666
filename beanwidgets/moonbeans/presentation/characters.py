"""The creatures who hunt for beans in the wood."""

from __future__ import annotations

from ...core.game.bots import BuiltInBot
from ...core.game.characters import character
from ...core.text.words import tr, tr_plural
from ...core.views import Character
from ..bots.built_in import Expert, Forgetful, Perfect, Random, Wizard

_CAST: dict[type[BuiltInBot], Character] = {
    Random: character(tr("Bubbles"), "fish", 1, tr("Remembers nothing."), tr("Blub!"), tr("Glug.")),
    Perfect: character(
        tr("Tusk"), "elephant", 4, tr("Remembers every flip."), tr("Toot!"), tr("Harrumph.")
    ),
    Expert: character(
        tr("Sage"), "owl", 5, tr("Remembers every flip, and plans."), tr("Hoo!"), tr("Hmm.")
    ),
    Wizard: character(
        tr("Hocus"), "cat", 6, tr("Has learnt every trick."), tr("Purr!"), tr("Hiss!")
    ),
}
#: By the flips remembered. Any other number goes to the nearest.
_FORGETFUL = {
    2: character(tr("Dozy"), "mouse", 2, "", tr("Squeak!"), tr("Eek!")),
    4: character(tr("Puddle"), "frog", 2, "", tr("Ribbit!"), tr("Croak.")),
    8: character(tr("Clover"), "rabbit", 3, "", tr("Hop hop!"), tr("Oh dear.")),
    16: character(tr("Bracken"), "badger", 4, "", tr("Got it!"), tr("Hmph.")),
}


def character_of(bot: BuiltInBot) -> Character | None:
    if not isinstance(bot, Forgetful):
        return _CAST.get(type(bot))
    nearest = min(_FORGETFUL, key=lambda flips: abs(flips - bot.k))
    about = tr_plural("Remembers the last flip.", "Remembers the last {n} flips.", bot.k)
    return {**_FORGETFUL[nearest], "about": about}
