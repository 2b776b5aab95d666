"""Everybody's workshop in a room."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...boards.workshop.activity import Workshop
from ...boards.workshop.views import Build
from ...core.errors import BeanError
from ...core.text.words import tr
from ...play import offers
from ..roster import Roster, Student


@dataclass
class _Keeper:
    roster: Roster
    student: Student

    @property
    def entered(self) -> Build | None:
        return self.student.bots.get("entered")

    @property
    def was_withdrawn(self) -> bool:
        return "withdrawn" in self.student.bots

    def keep(self, build: Build) -> None:
        self.student.bots = {**self.student.bots, "draft": build}
        self.roster.save(self.student)

    def enter(self, build: Build) -> None:
        if _share_a_name(build, self.student.bots.get("withdrawn")):
            raise BeanError(tr("Your teacher took this bot out. Enter it with another name."))
        others = (each for each in self.roster.members if each.id != self.student.id)
        if any(_share_a_name(build, each.bots.get("entered")) for each in others):
            raise BeanError(tr("Another bot in the league has that name. Pick your own."))
        self.student.bots = {**self.student.bots, "entered": build}
        self.roster.save(self.student)


def _share_a_name(build: Build, other: Build | None) -> bool:
    return other is not None and other["name"].casefold() == build["name"].casefold()


class Workshops:
    """`changed` is called with a student whose screen may have changed."""

    def __init__(self, roster: Roster, changed: Callable[[Student], None]) -> None:
        self._roster, self._changed = roster, changed
        self._open: dict[int, Workshop] = {}

    def of(self, student: Student) -> Workshop:
        if student.id not in self._open:
            keeper = _Keeper(self._roster, student)
            workshop = Workshop(offers.workshop_game(), student.bots.get("draft"), keeper)
            workshop.watchers.append(partial(self._changed, student))
            self._open[student.id] = workshop
        return self._open[student.id]

    def forget(self, student: Student) -> None:
        self._open.pop(student.id, None)
