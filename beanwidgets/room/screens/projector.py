"""The screen for the front of the class. It has no names on it, and changes nothing."""

from __future__ import annotations

import json
from collections import Counter

from ...classroom.lessons import class_charts
from ...classroom.lessons.pooling import FEWEST_TO_SHOW, Pool
from ...classroom.lessons.views import Pooled
from ...core.activity import Viewer
from ...core.game.record import Record
from ...core.text.words import joined, tr_plural
from ..state import RoomState
from ..tables import offers
from ..views import ProjectorView, ShowSlide, Slide
from .screen import Host, StaffScreen

_MOST_SORTS_OF_TABLE = 4


class Projector(StaffScreen):
    commands = (ShowSlide,)

    def __init__(self, room: RoomState, host: Host) -> None:
        super().__init__(room, host)
        self._chosen = ""
        #: The guesses on show: their pool, how many there were, and their chart.
        self._guesses: tuple[Pool, int, Pooled] | None = None
        self._examples: dict[str, Record] = {}

    def view(self, viewer: Viewer) -> ProjectorView:
        course = self._room.course
        steps = {f"step {place}": place for place in (course.pool.places() if course else [])}
        slides = []
        pooled: Pooled | None = None
        if course is not None:
            for key, place in steps.items():
                slides.append(Slide(key=key, title=course.source.steps[place].name))
            if self._chosen in steps:
                pooled = self._of_step(course.pool, steps[self._chosen])
        for setting, lengths in self._commonest_tables():
            slides.append(Slide(key=setting, title=_title(setting)))
            if setting == self._chosen:
                pooled = self._lengths(setting, lengths)
        return ProjectorView(
            kind="projector",
            class_name=self._room.settings.name,
            title=course.source.title if course else "",
            invitation=self._host.invitation(),
            here=sum(student.here for student in self._room.roster.members),
            slides=slides,
            slide=self._chosen if pooled else "",
            pooled=pooled,
        )

    def _of_step(self, pool: Pool, place: int) -> Pooled:
        """Guesses that are on show move as they do on students' screens, three at a time."""
        results, shown = pool.number_of_results(place), self._guesses
        if shown and shown[0] is pool and abs(results - shown[1]) < FEWEST_TO_SHOW:
            return shown[2]
        pooled = pool.for_the_wall(place)
        self._guesses = (pool, results, pooled) if pooled["bars"] else None
        return pooled

    def _commonest_tables(self) -> list[tuple[str, Counter[int]]]:
        sorts = sorted(self._room.tables.lengths().items(), key=lambda pair: -pair[1].total())
        return sorted(sorts[:_MOST_SORTS_OF_TABLE])

    def _lengths(self, setting: str, lengths: Counter[int]) -> Pooled:
        if setting not in self._examples:
            self._examples[setting] = self._room.tables.example_of(setting)
        example = self._examples[setting]
        return class_charts.lengths(example, lengths, exact=self._room.curves.of(example))

    def _on_slide(self, viewer: Viewer, command: ShowSlide) -> None:
        self._chosen, self._guesses = command["key"], None


def _title(setting: str) -> str:
    key, changed, bots = json.loads(setting)
    title = joined(
        ", ",
        [offers.usual(key).definition.title, tr_plural("{n} player", "{n} players", len(bots))],
    )
    return joined(". ", [title, *offers.Plan(key, changed, []).rules()])
