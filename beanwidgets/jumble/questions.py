"""The chances that Jumble's board shows and asks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import cast

from ..core.box import questions
from ..core.box.questions import Ahead, Coming, Counts, Question, Row, SoFar
from ..core.chance import Chance
from ..core.errors import BeanError
from ..core.log import Moment
from ..core.players import whom, whose
from ..core.record import Guess, Record
from . import chances
from .referee import JumbleReferee
from .state import Roll, State
from .story import ORDINALS

_LABELS = {"draw": "New card", "wild": "Wild Hand", "cancel": "Cancelled", "finish": "{last} card"}


def referee_of(record: Record) -> JumbleReferee:
    return cast(JumbleReferee, record.referee)


def between_rounds(record: Record) -> bool:
    return not (record.ending or record.state.wilds or record.state.finishers)


def before_a_roll(record: Record) -> State:
    if between_rounds(record):
        return cast(State, record.state)
    if record.ending:
        raise BeanError(f"There is no next round. {record.status} undo() goes back a move.")
    raise BeanError(f"This round is not finished yet. {record.what_next}")


def _shown(record: Record) -> list[tuple[str, str]]:
    """The board's events, each after its label."""
    last = "Winning" if record.referee.changed else ORDINALS[record.rules.colors].capitalize()
    events = [event for event in chances.EVENTS if event != "cancel" or record.rules.advanced]
    return [(_LABELS[event].format(last=last), event) for event in events]


def _usual_seat(record: Record) -> int:
    caller: int = record.state.caller
    return caller if caller in record.people or not record.people else min(record.people)


class Questions(questions.Questions):
    events = chances.EVENTS
    by_player = True

    def chance(self, record: Record, event: str, seat: int) -> Chance:
        state = before_a_roll(record)
        return chances.chance(referee_of(record), state, event, seat, record.names[seat])

    def came_true(self, guess: Guess, line: Sequence[Moment[State]]) -> bool | None:
        for before, after in pairwise(line):
            if isinstance(after.event, Roll):
                result = before.state.rules.results(before.state, after.event)[guess.seat]
                return chances.counts_as(result, guess.event)
        return None

    def to_guess(self, record: Record) -> Question | None:
        if not between_rounds(record):
            return None
        seat = _usual_seat(record)
        name = whom(record.names[seat])
        if record.rules.keep:
            return Question(
                "draw", seat, f"What is the chance that the roll gives {name} a new card?"
            )
        return Question("draw", seat, f"What is the chance of a new card for {name} next round?")

    def coming(self, record: Record, seat: int | None, *, memory_aid: bool) -> Coming:
        if not between_rounds(record):
            return Coming()
        seat = _usual_seat(record) if seat is None else seat
        rows = [Row(label, self.chance(record, event, seat)) for label, event in _shown(record)]
        return Coming(f"{whose(record.names[seat], capital=True)} next roll", rows)

    def ahead(self, record: Record, seat: int | None, within: int) -> Ahead:
        from .waiting import watch

        if not between_rounds(record):
            return Ahead()
        seat = _usual_seat(record) if seat is None else seat
        watches = {
            label: partial(watch, record, event, seat, within) for label, event in _shown(record)
        }
        return Ahead(f"At least once, for {whom(record.names[seat])}", watches)

    def so_far(self, record: Record, seat: int | None) -> SoFar:
        rows = [*record.rules.faces, "new card"]
        if record.rules.advanced:
            rows.append("cancelled")
        seats = tuple(range(len(record.players))) if seat is None else (seat,)
        counts = record.now.fold(_AddRoll(referee_of(record), seats), dict.fromkeys(rows, (0, 0.0)))
        if seat is None:
            return SoFar(counts, "All players' dice. Expected adds up each roll's chance.")
        owner = whose(record.names[seat], capital=True)
        return SoFar(counts, f"{owner} die. Expected adds up each roll's chance.")


@dataclass(frozen=True)
class _AddRoll:
    """Adds one event to what has been seen, and to what was expected just before it."""

    referee: JumbleReferee
    seats: tuple[int, ...]

    def __call__(self, counts: Counts, before: State, event: object) -> Counts:
        if not isinstance(event, Roll):
            return counts
        results = before.rules.results(before, event)
        seen = Counter(event.faces[seat] for seat in self.seats)
        expected = self._expected_faces(before)
        for row, kind in (("new card", "draw"), ("cancelled", "cancel")):
            seen[row] = sum(chances.counts_as(results[seat], kind) for seat in self.seats)
            expected[row] = float(
                sum(chances.fraction(self.referee, before, kind, s) for s in self.seats)
            )
        return {row: (n + seen[row], mean + expected[row]) for row, (n, mean) in counts.items()}

    def _expected_faces(self, state: State) -> dict[str, float]:
        rules = state.rules
        expected = dict.fromkeys(rules.faces, 0.0)
        if not self.referee.changed:
            for die in (rules.dice[seat] for seat in self.seats):
                for face, weight in zip(rules.faces, die, strict=True):
                    expected[face] += weight / sum(die)
            return expected
        weights = self.referee.chances(state)
        total = sum(weights.values())
        for roll, weight in weights.items():
            for seat in self.seats:
                expected[cast(Roll, roll).faces[seat]] += weight / total
        return expected
