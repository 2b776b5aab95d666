"""`bw.Practice`: practice in one cell."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...boards.displayed import Displayed
from ...core.arguments import as_int, explain_bad_call, items_of, read_language
from ...core.errors import warn
from ...core.storage.files import PathLike, path_of
from ...core.text.languages import ENGLISH
from ...core.text.words import localized
from ..lessons.lesson import as_typed, checked_source
from ..lessons.reading.source import shipped_files
from ..lessons.students.register import StudentRegister
from ..lessons.tasks.question import Question
from ..marking.exercises import Marking
from . import skills
from .activity import PracticeActivity

if TYPE_CHECKING:
    from ..lessons.widget import LessonWidget

_NOT_KEPT = 'Nobody has given a name, so this is not saved. Write bw.Practice(1, "Ada").'


class Practice(Displayed["LessonWidget"]):
    """Fresh questions without end. `topics` are lessons' numbers or paths: by default, all of ours.

    `student`, `folder` and `language` are as for a Lesson. A student has one file of practice,
    whatever the topics.
    """

    @explain_bad_call
    def __init__(
        self,
        topics: Iterable[int | PathLike] | int | PathLike | None = None,
        student: str | None = None,
        folder: PathLike | None = ".",
        *,
        language: str | None = None,
    ) -> None:
        self._language = read_language(language)
        is_one = isinstance(topics, str | os.PathLike) or as_int(topics) is not None
        given = list(shipped_files()) if topics is None else [topics] if is_one else topics
        lessons = {
            each.name: each for each in map(checked_source, items_of(given, "topics", "[1, 2]", 50))
        }
        root = None if folder is None else path_of(folder).absolute()
        register, self._warns_a_guest = StudentRegister(skills.PRACTICE_SOURCE, root), bool(root)
        #: What is on screen.
        self.activity = PracticeActivity(
            list(lessons.values()), register if student is None else None
        )
        if student is not None:
            self.activity.seat_by_name(student, register)

    @property
    def student(self) -> str | None:
        """None until a name is given."""
        return self.activity.student

    @property
    def question(self) -> Question:
        """The one on screen. It has `question`, `answer`, `mistakes`, `solution` and `skill`."""
        return self.activity.session.step.question

    @property
    def skills(self) -> dict[str, float]:
        """{skill: how well it is known, from 0 to 1}."""
        standing = self.activity.session.standing()
        return {str(name): skills.known(skill) for name, skill in standing.items()}

    @explain_bad_call
    def answer(self, text: object) -> Marking:
        """Answer the question, as on screen."""
        session, typed = self.activity.session, as_typed(text)
        with session.changing():
            marking: Marking = session.try_out(lambda work: self.question.attempt(work, typed))
        warn(session.progress_store.problem)
        if self.student is None and self._warns_a_guest:
            self._warns_a_guest = False
            warn(_NOT_KEPT)
        return marking._replace(reply=localized(marking.reply, self._language or ENGLISH))

    @explain_bad_call
    def next(self) -> Question:
        """Move on to another question, and return it."""
        with self.activity.session.changing():
            self.activity.session.move_on()
        return self.question

    def _new_widget(self) -> LessonWidget:
        from ..lessons.widget import LessonWidget

        return LessonWidget(self.activity, kept=False, language=self._language)

    def __repr__(self) -> str:
        return self.activity.summary()
