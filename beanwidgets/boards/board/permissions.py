"""Who may give which command on a board."""

from __future__ import annotations

from typing import Any

from ...core.activity import Refused, Viewer
from ...core.commands import fits
from ...core.game.record import Record
from ...core.text.words import listing, tr
from ..views import BoardCommand


def runs_the_table(viewer: Viewer, record: Record) -> bool:
    """Whether this viewer may do what changes the game for everybody, such as undo."""
    return viewer.teaches or (bool(record.people) and record.people <= viewer.seats)


def check_runs_the_table(viewer: Viewer, record: Record) -> None:
    if not runs_the_table(viewer, record):
        raise Refused(tr("That changes the game for everybody, so only the teacher can do it."))


def check(viewer: Viewer, record: Record, command: Any) -> None:
    """Refuse a command from a viewer who does not hold the seat."""
    action = command["action"]
    if not fits(command, BoardCommand):
        _check_holds(viewer, record, record.definition.presenter.seats_needed(record, command))
    elif action == "guess":
        asked = record.definition.questions.to_guess(record)
        _check_holds(viewer, record, frozenset([asked.seat] if asked else []))
    elif action in ("play", "step", "hint"):
        _check_holds(viewer, record, frozenset([] if record.to_act is None else [record.to_act]))
    elif action != "sharpen":
        check_runs_the_table(viewer, record)


def _check_holds(viewer: Viewer, record: Record, needed: frozenset[int]) -> None:
    """With no seat in particular needed, any person at the table will do."""
    if not record.people or needed - record.people:
        if not viewer.teaches:
            raise Refused(tr("Only the teacher can move the bots."))
    elif missing := needed - viewer.seats:
        names = listing(record.names[seat] for seat in sorted(missing))
        raise Refused(tr("That is for {names} to do, and you do not hold that seat.", names=names))
    elif not viewer.seats & record.people:
        raise Refused(tr("You have no seat at this table."))
