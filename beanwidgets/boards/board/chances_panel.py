"""The chances shown beside the table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...core.definition.questions import Awaited, Question
from ...core.display.html import percent
from ...core.errors import BeanError, abridged
from ...core.game.record import Record
from ...core.interrupts import importing
from ...core.probability.chance import Chance, DecimalChance
from ...core.probability.forecast import Work
from ...core.probability.walks import Watch
from ...core.text.rounding import decimal
from ...core.text.words import capitalized, sentences, tr
from ...core.views import ChanceRow, chance_row
from ..views import AheadView, Chances
from .help import HelpSettings

#: A fraction with such a denominator would not fit beside its label.
_TOO_WIDE = 10**5


def waits_for_a_guess(record: Record) -> bool:
    asked = record.definition.questions.to_guess(record)
    return asked is not None and record.guess_of(asked.event, asked.seat) is None


def chances(record: Record, wanted: HelpSettings) -> Chances:
    questions, seat = record.definition.questions, wanted.seat_in(record)
    so_far, asked = questions.so_far(record, seat), questions.to_guess(record)
    ahead = questions.ahead(record, seat, wanted.within)
    panel = Chances(
        ask=None,
        guess=None,
        by_player=questions.by_player and len(record.players) > 1,
        seat=seat,
        heading="",
        rows=[],
        with_recall=[],
        unit=record.definition.unit,
        looks_ahead=bool(ahead.watches),
        awaited=[],
        expected=so_far.note,
        counts=[(row, seen, round(mean, 9)) for row, (seen, mean) in so_far.counts.items()],
    )
    if asked is not None:
        guess = record.guess_of(asked.event, asked.seat)
        if guess is not None:
            panel["guess"] = _guessed(record, asked, guess.estimate)
        elif wanted.show_chances == "guess":
            panel["ask"] = asked.words
            return panel
    if wanted.within > 1:
        panel["heading"], panel["awaited"] = ahead.heading, list(ahead.watches)
        return panel
    coming = questions.coming(record, seat, memory_aid=wanted.memory_aid)
    panel["heading"] = coming.heading
    panel["rows"] = [chance_row(row.label, row.chance) for row in coming.rows]
    panel["with_recall"] = [
        chance_row(row.label, row.with_recall) for row in coming.rows if row.with_recall is not None
    ]
    panel["awaited"] = list(questions.awaited(record, seat))
    return panel


def _guessed(record: Record, asked: Question, estimate: float) -> str:
    """It names what was asked, since the rows below it may be another player's."""
    questions = record.definition.questions
    words = tr(
        "{what}? You guessed {guess}.", what=capitalized(asked.what), guess=percent(estimate)
    )
    if questions.awaited(record, asked.seat):
        return words
    chance = questions.chance(record, asked.event, asked.seat)
    return sentences(words, tr("It is {chance}.", chance=chance.percent))


def has_awaited_rows(record: Record, wanted: HelpSettings) -> bool:
    return wanted.within > 1 or bool(
        record.definition.questions.awaited(record, wanted.seat_in(record))
    )


def _awaited(record: Record, seat: int | None, within: int) -> Awaited:
    from ...lab.waiting import answers
    from ...lab.waiting.budget import BOARD

    def chance(watch: Callable[[], Watch]) -> Work[Chance | DecimalChance]:
        return answers.chance(watch(), record.definition.unit, within, BOARD)

    if within == 1:
        return record.definition.questions.awaited(record, seat)
    watches = record.definition.questions.ahead(record, seat, within).watches
    return {label: partial(chance, watch) for label, watch in watches.items()}


def looking_ahead(
    record: Record, wanted: HelpSettings, publish: Callable[[AheadView], None]
) -> Work[None]:
    """Works out the awaited rows between clicks, and publishes each as it comes."""
    within, seat = wanted.within, wanted.seat_in(record)
    shown = AheadView(rev=0, within=within, seat=seat, rows=[], note="")
    missing = yield from importing("numpy")
    for label, work in _awaited(record, seat, within).items():
        try:
            if missing:
                raise BeanError(missing)
            chance = yield from work()
            shown = {**shown, "rows": [*shown["rows"], _ahead_row(label, chance)]}
        except BeanError as error:
            shown = {**shown, "note": sentences(tr("No answer."), abridged(error))}
        publish(shown)
        yield


def _ahead_row(label: str, chance: Chance | DecimalChance) -> ChanceRow:
    row = chance_row(label, chance)
    if not isinstance(chance, Chance) or chance.denominator >= _TOO_WIDE:
        row["fraction"] = decimal(chance, 3 if chance.error else 6)
    if not chance.exact:
        row["question"] = sentences(chance.question, chance.method)
        row["counted"] = tr("Sampled") if chance.error else ""
    return row
