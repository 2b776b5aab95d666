"""The chances that Moon Beans' board shows and asks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from ..core.box import questions
from ..core.box.questions import Coming, Counts, Question, Row, SoFar
from ..core.chance import Chance
from ..core.checks import as_int, items_of
from ..core.errors import BeanError
from ..core.log import Moment
from ..core.record import Guess, Record
from ..core.rules import overrides
from . import chances
from .bots import Perfect
from .referee import MoonReferee
from .rules import Rules
from .state import Resolve, State

_LABELS = {"pair": "Pair", "recipe": "Recipe", "monster": "Monster", "miss": "Miss"}


def turn_of(record: Record, slots: object = (), bot: object = None) -> chances.Turn:
    """The rest of this turn, as a tree. The arguments are those of `MoonBeans.chance`."""
    if record.ending:
        raise BeanError(f"There is no next turn. {record.status} undo() goes back a move.")
    if record.state.phase != "flip":
        raise BeanError(f"This turn's flips have been made. {record.what_next}")
    named = [slots] if as_int(slots) is not None else items_of(slots, "slots", "(3, 7)")
    chooser = None if bot is None else record.box.bots.read(bot)
    return chances.turn(cast(MoonReferee, record.referee), record.state, named, chooser)


class Questions(questions.Questions):
    events = chances.EVENTS

    def chance(self, record: Record, event: str, seat: int) -> Chance:
        return turn_of(record).of_event(event)

    def came_true(self, guess: Guess, line: Sequence[Moment[State]]) -> bool | None:
        for moment in line[1:]:
            if isinstance(moment.event, Resolve):
                return moment.event.result == guess.event
        return None

    def to_guess(self, record: Record) -> Question | None:
        if record.ending or record.state.phase != "flip":
            return None
        words = "Flipping at random, what is the chance of a pair this turn?"
        return Question("pair", record.state.seat, words)

    def coming(self, record: Record, *, memory_aid: bool) -> Coming:
        if self.to_guess(record) is None:
            return Coming()
        blind = turn_of(record)
        rows = [Row(label, blind.of_event(event)) for event, label in _LABELS.items()]
        if memory_aid:
            recall = turn_of(record, bot=Perfect())
            for place, event in enumerate(_LABELS):
                note = f"With perfect recall: {recall.of_event(event).percent}"
                rows[place] = rows[place]._replace(note=note)
        return Coming("This turn, at random", rows)

    def so_far(self, record: Record) -> SoFar:
        counts = record.now.fold(_add_turn, dict.fromkeys(self.events, (0, 0.0)))
        if overrides(record.rules, "legal_moves", Rules):
            return SoFar(counts, "Expected is for any two tokens, whichever your rules allow.")
        return SoFar(counts, "Expected is for flipping at random. Memory should beat it.")


def _add_turn(counts: Counts, before: State, event: object) -> Counts:
    if not isinstance(event, Resolve):
        return counts
    expected = chances.blind_chances(before)
    return {
        row: (seen + 1 if row == event.result else seen, mean + float(expected[row]))
        for row, (seen, mean) in counts.items()
    }
