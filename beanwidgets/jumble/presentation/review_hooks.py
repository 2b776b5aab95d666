"""What a review says of Jumble."""

from __future__ import annotations

from ...core.definition import review_hooks
from ...core.definition.review_hooks import Swing, Told
from ...core.display.html import one_in
from ...core.game.bots import Bot, is_built_in
from ...core.game.playthrough import Playthrough
from ...core.game.referee import Referee
from ...core.game.rules import MoveOrOutcome
from ...core.text.words import piece_name, tr
from ..bots.built_in import Leader
from ..probability import chances
from ..probability.questions import referee_of
from ..rules.events import Grab, Roll, Shout
from ..rules.rules import State

_LUCKY = ("finish", "draw", "wild")


class ReviewHooks(review_hooks.ReviewHooks[State]):
    def stand_in(self, bot: Bot) -> Bot:
        return bot if is_built_in(bot) else Leader()

    def suspects(
        self, referee: Referee[State], state: State, event: object
    ) -> dict[int, dict[MoveOrOutcome, int]]:
        """Each die that did something is thrown again. Those that did nothing changed nothing."""
        if not isinstance(event, Roll):
            return {}
        results = state.rules.results(state, event)
        again: dict[int, dict[MoveOrOutcome, int]] = {}
        for roll, weight in referee.chances(state).items():
            if isinstance(roll, Roll):
                same = [a == b for a, b in zip(roll.faces, event.faces, strict=True)]
                for seat, result in enumerate(results):
                    if result in _LUCKY and all(same[:seat] + same[seat + 1 :]):
                        again.setdefault(seat, {})[roll] = weight
        return again

    def what_swung(self, record: Playthrough[State], swing: Swing[State]) -> Told:
        """Of a roll, only the die that mattered most."""
        state, roll, seat = swing.moments[0].state, swing.moments[1].event, swing.cause
        if isinstance(roll, Grab | Shout):
            return super().what_swung(record, swing)._replace(marked=(roll.seat,))
        if not isinstance(roll, Roll) or seat is None:
            return super().what_swung(record, swing)
        result = state.rules.results(state, roll)[seat]
        chance = one_in(chances.fraction(referee_of(record), state, result, seat))
        player, color = record.names[seat], piece_name(roll.faces[seat])
        if result == "finish":
            words = tr(
                "{player} drew {color}, the last card (the chance of rolling it was {chance}).",
                player=player,
                color=color,
                chance=chance,
            )
        elif result == "draw":
            words = tr(
                "{player} drew {color} (the chance of rolling any new card was {chance}).",
                player=player,
                color=color,
                chance=chance,
            )
        else:
            words = tr(
                "{player} rolled a Wild Hand (a chance of {chance}).", player=player, chance=chance
            )
        return Told(words, marked=(seat,))
