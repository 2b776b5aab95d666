"""The screen for the front of the class. It has no student's name on it, and changes no work."""

from __future__ import annotations

import json
from collections import Counter

from ...classroom.lessons import class_charts
from ...classroom.lessons.plan import Step, fixed
from ...classroom.lessons.pooling import FEWEST_TO_SHOW, Pool
from ...classroom.lessons.tasks.question import Question
from ...classroom.lessons.tasks.unmarked import Prediction, Writing, checksum
from ...classroom.lessons.views import Node, Pooled
from ...core.activity import Viewer
from ...core.game.record import Record
from ...core.text.words import joined, tr_plural
from ...play import offers
from ..roster import Student
from ..state import RoomState
from ..storage.settings import Projected
from ..tables.plans import Plan
from ..views import ProjectorView, ShowSlide, Slide
from .screen import Host, StaffScreen

#: The key of the slide that the teacher has chosen on the dashboard.
CHOSEN = "chosen"
_MOST_SORTS_OF_TABLE = 4


class Projector(StaffScreen):
    commands = (ShowSlide,)

    def __init__(self, room: RoomState, host: Host) -> None:
        super().__init__(room, host)
        #: The guesses on show: their pool, how many there were, and their chart.
        self._guesses: tuple[Pool, int, Pooled] | None = None
        self._examples: dict[str, Record] = {}

    @property
    def _chosen(self) -> str:
        return self._room.settings.slide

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
        slides += self._room.league.slides()
        league = self._room.league.slide(self._chosen)
        words: list[Node] = []
        answers: list[str] = []
        if (projected := self._room.settings.projected) and (step := self._step_in(projected)):
            slides.append(Slide(key=CHOSEN, title=joined(". ", [projected["step"] + 1, step.name])))
            if self._chosen == CHOSEN:
                words, answers = _for_the_wall(step), self._answers(projected, step)
        return ProjectorView(
            kind="projector",
            class_name=self._room.settings.name,
            title=course.source.title if course else "",
            invitation=self._host.invitation(),
            here=sum(student.here for student in self._room.roster.members),
            slides=slides,
            slide=self._chosen if pooled or words or league else "",
            pooled=pooled,
            league=league,
            step=words,
            answers=answers,
        )

    def _step_in(self, projected: Projected) -> Step | None:
        """A test may have been deleted since, or a lesson shortened."""
        if not self._room.has_a_source(projected["lesson"]):
            return None
        steps = self._room.outline(projected["lesson"]).steps[:-1]
        return steps[projected["step"]] if projected["step"] < len(steps) else None

    def _answers(self, projected: Projected, step: Step) -> list[str]:
        """In an order that says nothing of who wrote them."""
        room, found = self._room, []
        for id, as_chosen in projected["answers"]:
            student = room.roster.get(id)
            text = written_at(room, student, projected["lesson"], step) if student else ""
            if text and checksum(text) == as_chosen:
                found.append(text)
        return sorted(found)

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
        self._guesses = None
        self.show_slide(command["key"])


def written_at(room: RoomState, student: Student, lesson: str, step: Step) -> str:
    progress = room.work.glance(student, lesson)
    return (
        progress.at(step.name, "writing").text
        if progress and isinstance(step.task, Writing)
        else ""
    )


def _for_the_wall(step: Step) -> list[Node]:
    """Its words, and what there is to pick or to fill in. It has no answer."""
    task, words = step.task, fixed(step.words)
    if (isinstance(task, Question) and task.form != "number") or (
        isinstance(task, Prediction) and task.options
    ):
        return [*words, *task.on_paper()]
    return words


def _title(setting: str) -> str:
    key, changed, bots = json.loads(setting)
    title = joined(
        ", ",
        [offers.usual(key).definition.title, tr_plural("{n} player", "{n} players", len(bots))],
    )
    return joined(". ", [title, *Plan(key, changed, []).rules()])
