"""Dates in words. `strftime` would follow the computer, and not the reader."""

from __future__ import annotations

from datetime import date

from .words import tr, tr_as

_DAYS = (
    tr("Monday"),
    tr("Tuesday"),
    tr("Wednesday"),
    tr("Thursday"),
    tr("Friday"),
    tr("Saturday"),
    tr("Sunday"),
)
_MONTHS = (
    tr_as("month", "January"),
    tr_as("month", "February"),
    tr_as("month", "March"),
    tr_as("month", "April"),
    tr_as("month", "May"),
    tr_as("month", "June"),
    tr_as("month", "July"),
    tr_as("month", "August"),
    tr_as("month", "September"),
    tr_as("month", "October"),
    tr_as("month", "November"),
    tr_as("month", "December"),
)


def date_in_words(day: date) -> str:
    """Such as "Monday 5 January"."""
    return tr(
        "{weekday} {day} {month}",
        weekday=_DAYS[day.weekday()],
        day=day.day,
        month=_MONTHS[day.month - 1],
    )
