"""The chances that Jumble's board shows and asks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import cast

from ...core.definition import questions
from ...core.definition.questions import Ahead, Awaited, Coming, Counts, Question, Row, SoFar
from ...core.errors import BeanError
from ...core.game.bots import is_built_in
from ...core.game.log import LogEntry
from ...core.game.playthrough import Guess, Playthrough
from ...core.probability.chance import Chance, DecimalChance
from ...core.probability.chance_table import ChanceTable, Line
from ...core.probability.forecast import Work, finish
from ...core.text.words import capitalized, piece_name, sentences, tr
from ..rules.events import Grab, Roll
from ..rules.names import ORDINALS
from ..rules.referee import JumbleReferee
from ..rules.rules import State
from . import chances

_NEW_CARDS, _CANCELLED = tr("new card"), tr("cancelled")


def referee_of(record: Playthrough[State]) -> JumbleReferee:
    return cast(JumbleReferee, record.referee)


def between_rounds(record: Playthrough[State]) -> bool:
    return not (record.ending or record.state.wilds or record.state.finishers)


def before_a_roll(record: Playthrough[State]) -> State:
    if between_rounds(record):
        return record.state
    if record.ending:
        raise BeanError(f"There is no next round. {record.status} undo() goes back a move.")
    raise BeanError(f"This round is not finished yet. {record.what_next}")


def _labels(record: Playthrough[State]) -> dict[str, str]:
    last = capitalized(tr("{last} card", last=ORDINALS[record.state.rules.colors]))
    return {
        "draw": tr("New card"),
        "wild": tr("Wild Hand"),
        "cancel": tr("Cancelled"),
        "finish": tr("Winning card") if record.referee.changed else last,
    }


def _shown(record: Playthrough[State]) -> list[tuple[str, str]]:
    """The board's events, each after its label."""
    advanced = record.state.rules.advanced
    return [
        (label, event) for event, label in _labels(record).items() if event != "cancel" or advanced
    ]


def _usual_seat(record: Playthrough[State]) -> int:
    caller: int = record.state.caller
    return caller if caller in record.people or not record.people else min(record.people)


def _next_round(record: Playthrough[State], event: str, seat: int) -> Work[Chance | DecimalChance]:
    referee, state = referee_of(record), before_a_roll(record)
    by_the_roll = chances.from_the_roll(referee, state, event, seat, record.names[seat])
    too_many_missing = event == "finish" and not referee.changed and not by_the_roll
    if too_many_missing or not chances.grabs_count(state.rules, event):
        return by_the_roll
    from .next_round import with_grabs  # It needs NumPy, which the usual rules do without.

    return (yield from with_grabs(record, event, seat, by_the_roll))


def _takes_a_while(record: Playthrough[State]) -> bool:
    """Whether the round's chances rest on a bot that may be slow, or on very many grabs."""
    if not chances.grabs_count(record.state.rules, "draw"):
        return False
    quick_bots = all(is_built_in(bot) and not bot.ponders for bot in record.bots)
    return not quick_bots or (record.referee.changed and len(record.players) > 2)


class Questions(questions.Questions[State]):
    events = chances.EVENTS
    by_player = True

    def chance(self, record: Playthrough[State], event: str, seat: int) -> Chance | DecimalChance:
        return finish(_next_round(record, event, seat))

    def table(self, record: Playthrough[State]) -> ChanceTable:
        keys, lines = record.names.in_python, {}
        for event, label in _labels(record).items():
            by_player = {key: self.chance(record, event, seat) for seat, key in enumerate(keys)}
            lines[event] = Line(label, by_player)
        caption = tr("The chances in round {number}.", number=record.now.rounds + 1)
        return ChanceTable(caption, dict(zip(keys, record.names, strict=True)), lines)

    def check_askable(self, record: Playthrough[State], event: str, seat: int) -> None:
        before_a_roll(record)

    def came_true(self, guess: Guess, line: Sequence[LogEntry[State]]) -> bool | None:
        for before, after in pairwise(line):
            state = after.state
            if chances.happens(guess.event, guess.seat, before.state, after.event, state):
                return True
            may_yet = state.wilds and chances.grabs_count(state.rules, guess.event)
            if after.rounds > line[0].rounds and not may_yet:
                return False
        return None

    def to_guess(self, record: Playthrough[State]) -> Question | None:
        if not between_rounds(record):
            return None
        seat = _usual_seat(record)
        what = chances.in_words(referee_of(record), "draw", record.names[seat])
        return Question(
            "draw", seat, tr("What is the chance of {what} next round?", what=what), what
        )

    def coming(self, record: Playthrough[State], seat: int | None, *, memory_aid: bool) -> Coming:
        if not between_rounds(record):
            return Coming()
        seat = _usual_seat(record) if seat is None else seat
        player, whole_round = record.names[seat], chances.grabs_count(record.state.rules, "draw")
        heading = (
            tr("{player}'s next round", player=player)
            if whole_round
            else tr("{player}'s next roll", player=player)
        )
        if _takes_a_while(record):
            return Coming(heading)
        rows = [Row(label, self.chance(record, event, seat)) for label, event in _shown(record)]
        return Coming(heading, rows)

    def awaited(self, record: Playthrough[State], seat: int | None) -> Awaited:
        if not between_rounds(record) or not _takes_a_while(record):
            return {}
        seat = _usual_seat(record) if seat is None else seat
        return {label: partial(_next_round, record, event, seat) for label, event in _shown(record)}

    def ahead(self, record: Playthrough[State], seat: int | None, within: int) -> Ahead:
        from .waiting import watch

        if not between_rounds(record):
            return Ahead()
        seat = _usual_seat(record) if seat is None else seat
        watches = {
            label: partial(watch, record, event, seat, within) for label, event in _shown(record)
        }
        return Ahead(tr("At least once, for {player}", player=record.names[seat]), watches)

    def so_far(self, record: Playthrough[State], seat: int | None) -> SoFar:
        rows = [*map(piece_name, record.state.rules.faces), _NEW_CARDS]
        if record.state.rules.advanced:
            rows.append(_CANCELLED)
        seats = tuple(range(len(record.players))) if seat is None else (seat,)
        counts = record.now.fold(_AddRoll(referee_of(record), seats), dict.fromkeys(rows, (0, 0.0)))
        dice = (
            tr("All players' dice.")
            if seat is None
            else tr("{player}'s die.", player=record.names[seat])
        )
        kept = tr("A card that a Wild Hand kept was a choice, and adds 1 to both.")
        note = sentences(
            dice,
            tr("Expected adds up each roll's chance."),
            kept if record.state.rules.keep else "",
        )
        return SoFar(counts, note)


@dataclass(frozen=True)
class _AddRoll:
    """Adds one event to what has been seen, and to what was expected just before it."""

    referee: JumbleReferee
    seats: tuple[int, ...]

    def __call__(self, counts: Counts, before: State, event: object) -> Counts:
        if isinstance(event, Grab):
            after = before.rules.apply(before, event)
            kept = sum(chances.happens("draw", seat, before, event, after) for seat in self.seats)
            cards, mean = counts[_NEW_CARDS]
            return {**counts, _NEW_CARDS: (cards + kept, mean + kept)}
        if not isinstance(event, Roll):
            return counts
        results = before.rules.results(before, event)
        seen = Counter(event.faces[seat] for seat in self.seats)
        expected = self._expected_faces(before)
        for row, kind in ((_NEW_CARDS, "draw"), (_CANCELLED, "cancel")):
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
