"""The chances shown beside the table."""

from __future__ import annotations

from ..core.display import percent
from ..core.record import Record
from ..core.views import chance_row
from .views import Chances


def waits_for_a_guess(record: Record) -> bool:
    asked = record.box.questions.to_guess(record)
    return asked is not None and record.guess_of(asked.event, asked.seat) is None


def chances(record: Record, *, guess_first: bool, memory_aid: bool) -> Chances:
    questions = record.box.questions
    so_far, asked = questions.so_far(record), questions.to_guess(record)
    panel = Chances(
        ask=None,
        guess=None,
        win_heading=_win_heading(record),
        heading="",
        rows=[],
        expected=so_far.note,
        counts=[(row, seen, round(mean, 9)) for row, (seen, mean) in so_far.counts.items()],
    )
    if asked is not None:
        guess = record.guess_of(asked.event, asked.seat)
        if guess is not None:
            exact = questions.chance(record, asked.event, asked.seat).percent
            panel["guess"] = f"You guessed {percent(guess.estimate)}. It is {exact}."
        elif guess_first:
            panel["ask"] = asked.words
            return panel
    coming = questions.coming(record, memory_aid=memory_aid)
    panel["heading"] = coming.heading
    panel["rows"] = [chance_row(*row) for row in coming.rows]
    return panel


def _win_heading(record: Record) -> str:
    if record.box.bots.at_random and record.people_choose:
        return "Chance to win, if people choose at random"
    return "Chance to win"
