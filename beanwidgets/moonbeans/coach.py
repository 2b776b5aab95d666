"""What a review says of Moon Beans."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..core.bots import Bot, is_built_in
from ..core.box import coach
from ..core.box.coach import Swing
from ..core.log import Moment
from ..core.record import Record
from ..core.referee import Referee
from . import memory
from .bots import Expert, Forgetful, Perfect
from .state import Flip, Move, Resolve, State


class Coach(coach.Coach):
    recall_heads = ("Flips ago", "Known pairs", "Taken")

    def first_moment(self, line: Sequence[Moment[State]]) -> int:
        """The timeline starts once the deal is done."""
        dealt = (place for place, moment in enumerate(line) if moment.state.phase == "flip")
        return next(dealt, len(line) - 1)

    def stand_in(self, bot: Bot) -> Bot:
        if type(bot) is Expert:
            return Perfect()
        return bot if is_built_in(bot) else Forgetful()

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
        return memory.passed_over(state, move) if isinstance(move, int) else ""

    def recall(self, line: Sequence[Moment[State]], players: int) -> tuple[memory.Memory, ...]:
        return tuple(memory.measure(line, seat) for seat in range(players))

    def sentence(self, record: Record, moment: Moment[State]) -> str:
        if isinstance(moment.event, Flip):
            return f"{record.names[moment.event.seat]} chose slot {moment.event.slot}."
        return record.tell(moment)

    def round_of(self, swing: Swing) -> int:
        return swing.before.rounds + 1

    def what_swung(self, record: Record, swing: Swing) -> str:
        told = super().what_swung(record, swing)
        if swing.then is not None and isinstance(swing.then.event, Resolve):
            return f"{told} {record.tell(swing.then)}"
        return told
