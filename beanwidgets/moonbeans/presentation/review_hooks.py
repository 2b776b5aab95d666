"""What a review says of Moon Beans."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import pairwise

from ...core.definition import review_hooks
from ...core.definition.review_hooks import Swing, Told
from ...core.game.bots import Bot, is_built_in
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.game.referee import Referee
from ...core.text.words import tr
from ..bots.built_in import Expert, Forgetful, Perfect, Wizard
from ..bots.rated import Rated
from ..rules.events import Flip, Move, Resolve
from ..rules.rules import State
from .recall import Memory, measure, passed_over
from .turn_summaries import told_turn


class ReviewHooks(review_hooks.ReviewHooks[State]):
    recall_heads = (tr("Flips ago"), tr("Known pairs"), tr("Taken"))

    def first_moment(self, line: Sequence[LogEntry[State]]) -> int:
        """The timeline starts once the deal is done."""
        dealt = (place for place, moment in enumerate(line) if moment.state.phase == "flip")
        return next(dealt, len(line) - 1)

    def stand_in(self, bot: Bot) -> Bot:
        if type(bot) in (Expert, Wizard):
            return Perfect()
        return bot if is_built_in(bot) or type(bot) is Rated else Forgetful()

    def alternatives(self, referee: Referee[State], state: State) -> Sequence[Move]:
        legal = referee.legal_moves(state)
        if state.phase != "flip":
            return legal
        seen = state.seen
        unseen = [slot for slot in state.slots if slot not in seen]
        return [slot for slot in (*Perfect()(state), *Expert()(state), *unseen) if slot in legal]

    def likeness(self, referee: Referee[State], state: State, move: Move) -> Hashable:
        """Unseen slots are all alike, and so are seen slots of one kind."""
        return state.seen.get(move) if isinstance(move, int) else move

    def fact(self, state: State, move: Move) -> str:
        return passed_over(state, move) if isinstance(move, int) else ""

    def recall(self, line: Sequence[LogEntry[State]], players: int) -> tuple[Memory, ...]:
        return tuple(measure(line, seat) for seat in range(players))

    def sentence(self, record: Playthrough[State], moment: LogEntry[State]) -> str:
        if isinstance(moment.event, Flip):
            return tr(
                "{player} chose slot {slot}.",
                player=record.names[moment.event.seat],
                slot=moment.event.slot,
            )
        return record.tell(moment)

    def spans(self, line: Sequence[LogEntry[State]]) -> list[tuple[int, int]]:
        """Whole turns. One flip alone says little, and its value is mostly the next one's."""
        starts = [
            place
            for place, moment in enumerate(line[:-1])
            if isinstance(line[place + 1].event, Flip) and not moment.state.up
        ]
        return [
            (start, end)
            for start, end in pairwise([*starts, len(line) - 1])
            if any(isinstance(moment.event, Resolve) for moment in line[start + 1 : end + 1])
        ]

    def round_of(self, swing: Swing[State]) -> int:
        return swing.moments[0].rounds + 1

    def what_swung(self, record: Playthrough[State], swing: Swing[State]) -> Told:
        return told_turn(record, swing)
