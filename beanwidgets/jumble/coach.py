"""What a review says of Jumble."""

from __future__ import annotations

from ..core.bots import Bot, is_built_in
from ..core.box import coach
from ..core.box.coach import Swing
from ..core.display import one_in
from ..core.record import Record
from . import chances
from .bots import Leader
from .questions import referee_of
from .state import Roll

_LUCKY = {
    "finish": "{name} drew {face}, the last card (a chance of {chance}).",
    "draw": "{name} drew a new card, {face} (a chance of {chance}).",
    "wild": "{name} rolled a Wild Hand (a chance of {chance}).",
}


class Coach(coach.Coach):
    def stand_in(self, bot: Bot) -> Bot:
        return bot if is_built_in(bot) else Leader()

    def what_swung(self, record: Record, swing: Swing) -> str:
        """Of a roll, only the die that mattered most."""
        state, roll, referee = swing.before.state, swing.after.event, referee_of(record)
        if not isinstance(roll, Roll):
            return super().what_swung(record, swing)
        results, seat = state.rules.results(state, roll), swing.gainer
        if results[seat] in _LUCKY:
            chance = one_in(chances.fraction(referee, state, results[seat], seat))
            name, face = record.names[seat], roll.faces[seat]
            return _LUCKY[results[seat]].format(name=name, face=face, chance=chance)
        if results[swing.loser] not in _LUCKY:
            seat = swing.loser
        chance = one_in(1 - chances.fraction(referee, state, "draw", seat))
        return f"{record.names[seat]} drew nothing (a chance of {chance})."
