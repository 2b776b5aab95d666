"""What lies hidden in Moon Beans: the unseen tokens, and the order of the deck."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.definition import secrets
from ...core.game.log import LogEntry
from .dealer import Dealer
from .events import Flip, Reveal, TurnUp
from .rules import State


class Secrets(secrets.Secrets[State]):
    hidden = True

    def undoing_aids(self, undone: Sequence[object]) -> bool:
        return any(isinstance(event, Flip) for event in undone)

    def shown_in(self, moment: LogEntry[State]) -> bool:
        event = moment.event
        if isinstance(event, Reveal) and moment.before is not None:
            return event.slot not in moment.before.state.seen
        return isinstance(event, TurnUp)

    def shared(self, ours: LogEntry[State], theirs: LogEntry[State]) -> bool:
        assert isinstance(ours.dealer, Dealer) and isinstance(theirs.dealer, Dealer)
        return ours.dealer.seed == theirs.dealer.seed


def every_token(now: LogEntry[State]) -> dict[int, str]:
    """{slot: kind}, seen or not."""
    assert isinstance(now.dealer, Dealer)
    return {slot: now.dealer.layout[slot] for slot in now.state.table}
