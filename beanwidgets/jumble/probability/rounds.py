"""Walks over Jumble, a whole round at a time."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...core.game.bots import Bot
from ...core.probability.walks import ByTheRules, Happened
from ..rules.referee import JumbleReferee
from ..rules.rules import State
from . import chances


class WholeRounds(ByTheRules):
    """A round lasts until its Wild Hands are played, and any winner has shouted."""

    def __init__(
        self, referee: JumbleReferee, bots: Sequence[Bot], state: State, happened: Happened
    ) -> None:
        super().__init__(referee.opaque, bots, state, happened)
        self.lead_in = bool(state.wilds or state.finishers)
        self.cost = 60 if referee.changed else 20

    def ends_round(self, before: State, event: object, after: State) -> bool:
        return not (after.wilds or after.finishers)


class ForOneSeat(WholeRounds):
    """Waits for one of the named events."""

    def __init__(
        self, referee: JumbleReferee, bots: Sequence[Bot], state: State, event: str, seat: int
    ) -> None:
        super().__init__(referee, bots, state, partial(chances.happens, event, seat))
        self.state, self.event, self.seat = state, event, seat
