"""`bw.Lesson`: a lesson in one cell, and what a teacher or a later cell can ask of it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...boards.displayed import Displayed
from ...boards.game import Game
from ...core.arguments import explain_bad_call, read_language
from ...core.display.html import Html
from ...core.errors import BeanError, unknown, warn
from ...core.game.rules import Position
from ...core.storage.files import PathLike, path_of, write_text
from ...core.storage.work_files import WorkFile
from ...core.text.languages import ENGLISH, current_language, speaking
from ...core.text.reading.answers import as_text
from ...core.text.words import localized
from ..dice_data.tally import Tally
from ..marking.exercises import Marking
from ..paper import lesson_pages
from ..practice.skills import PRACTICE_SOURCE
from .activity import LessonActivity
from .plan import Plan
from .reading.source import Source, open_source
from .students.register import StudentRegister
from .students.session import WORKSHEET
from .students.stores import progress_in
from .tasks.question import Question

if TYPE_CHECKING:
    from .widget import LessonWidget

#: A teacher's own lesson is tried for this many students, since a mistake may show for only some.
_REHEARSALS = 20


def checked_source(lesson: object) -> Source:
    source = open_source(lesson)
    if not source.shipped:
        for seed in range(_REHEARSALS):
            Plan(source, seed)
    return source


class Lesson(Displayed["LessonWidget"]):
    """One of our lessons by its number, or a teacher's own by its path.

    `student` is a name or an id. With none, it asks on screen. Everything is saved in `folder` as
    it happens, and a later Lesson carries on from there. With `folder=None`, no file is used.
    `language` is "en" or "es". With none, the browser chooses, and pages are in English.
    """

    @explain_bad_call
    def __init__(
        self,
        lesson: int | PathLike,
        student: str | None = None,
        folder: PathLike | None = ".",
        *,
        language: str | None = None,
    ) -> None:
        self._language = read_language(language)
        source = checked_source(lesson)
        root = None if folder is None else path_of(folder).absolute()
        register = self._register = StudentRegister(source, root)
        #: What is on screen.
        self.activity = LessonActivity(
            source, register if student is None else None, StudentRegister(PRACTICE_SOURCE, root)
        )
        if student is not None:
            self.activity.seat_by_name(student, register)

    @property
    def title(self) -> str:
        return self.activity.source.title

    @property
    def student(self) -> str | None:
        """None until a name is given."""
        return self.activity.student

    @property
    def student_id(self) -> str | None:
        """What tells this student from another of the same name."""
        return self.student and self.activity.session.progress.student_id

    @property
    def seed(self) -> int:
        return self.activity.session.progress.seed

    @property
    def steps(self) -> list[str]:
        """Their names, in order."""
        return [step.name for step in self.activity.session.steps]

    @property
    def questions(self) -> dict[str, Question]:
        """{label: question} for the marked ones."""
        return dict(self.activity.session.plan.questions)

    @property
    def marks(self) -> int:
        return self.activity.session.progress.marks

    @property
    def out_of(self) -> int:
        return len(self.questions)

    @property
    def game(self) -> Game[Position]:
        """The game on the lesson's first board."""
        if not self.activity.session.tables:
            raise BeanError("This lesson has no board, so it has no game.")
        return self.activity.session.tables[0][1].game

    @property
    def games(self) -> list[Game[Position]]:
        """A copy of every game that the student has played in it."""
        tables = [table for _, table in self.activity.session.tables]
        return [table.game.of(record) for table in tables for record in table.played]

    @property
    def tally(self) -> Tally:
        """The rolls that the student has counted, with any from the die on screen."""
        return Tally(self.activity.session.counted())

    @explain_bad_call
    def answer(self, label: str | int, text: object) -> Marking:
        """Answer a question, as on screen."""
        session = self.activity.signed_in()
        question = self.questions.get(str(label))
        if question is None:
            raise BeanError(unknown("question", label, self.questions))
        typed = as_typed(text)
        step = next(step for step in session.steps if step.task is question)
        with session.changing():
            marking = question.attempt(session.work(step), typed)
        warn(session.progress_store.problem)
        return marking._replace(reply=localized(marking.reply, self._language or ENGLISH))

    @explain_bad_call
    def rename(self, student: str) -> None:
        """Put another name on the work. The questions stay the same."""
        self.activity.rename(student, self._register)

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write the hand-in to another file as well. Other work in that file is kept beside it."""
        session, file = self.activity.signed_in(), WorkFile(path_of(path))
        session.save()
        progress = session.progress

        def is_earlier(held: bytes) -> bool:
            with suppress(BeanError):
                return progress.supersedes(progress_in(file.path, held))
            return not held

        with file.locked():
            kept = file.write(progress.text().encode("utf-8", "replace"), is_earlier)
        with session.changing():  # If the copy lies in the lesson's folder, it has nothing to add.
            session.progress.note_included(progress.saved)
        if kept is not None:
            warn(f"{file.path.name} held something else, which is now in {kept.name}.")

    @explain_bad_call
    def notes(self) -> Html:
        """For the teacher: timings, what to bring, and misconceptions."""
        return self._shown(lesson_pages.notes)

    @explain_bad_call
    def key(self) -> Html:
        """For the teacher: this student's questions, with answers, solutions and hints."""
        return self._shown(lesson_pages.key)

    @explain_bad_call
    def worksheet(self) -> Html:
        """The lesson for paper, with this student's numbers."""
        return self._shown(lesson_pages.worksheet)

    def _shown(self, page: Callable[[Plan, str], Html]) -> Html:
        plan = Plan(self.activity.source, self.seed)
        whose = "" if self.student == WORKSHEET else self.student
        with speaking(self._language or current_language()):
            return lesson_pages.in_a_cell(page(plan, whose or ""))

    @explain_bad_call
    def copy_source(self, path: PathLike) -> Path:
        """Write the lesson's source to a new file, to edit and open with `bw.Lesson(path)`."""
        file = path_of(path)
        if os.path.lexists(file):
            raise BeanError(
                f"There is already a file {str(file)!r}. Choose a new name for the copy."
            )
        return write_text(file, self.activity.source.text)

    def _new_widget(self) -> LessonWidget:
        from .widget import LessonWidget

        return LessonWidget(self.activity, kept=False, language=self._language)

    def __repr__(self) -> str:
        return self.activity.summary()


def as_typed(answer: object) -> str:
    return (
        str(answer)
        if isinstance(answer, str) or hasattr(answer, "denominator")
        else as_text(answer)
    )
