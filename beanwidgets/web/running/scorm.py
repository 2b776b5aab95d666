"""A lesson that a school's platform has opened, for the student whom it names."""

from __future__ import annotations

import hashlib
from dataclasses import replace
from pathlib import Path

from ...classroom import names
from ...classroom.lessons.activity import LessonActivity
from ...classroom.lessons.students.merging import merge_copies
from ...classroom.lessons.students.progress import Progress
from ...classroom.lessons.students.register import StudentRegister
from ...core.arguments import MAX_NAME
from ...core.errors import BeanError
from ...core.text.words import tr
from ..views import Learner, PlatformReport
from . import suspend_data


def name_of(learner: Learner) -> str:
    """SCORM gives it as "Lee, Ada"."""
    last, _, first = learner["name"].partition(",")
    words = "".join(filter(str.isprintable, names.tidy(f"{first} {last}") or learner["id"]))
    return words[:MAX_NAME].strip() or "Student"


class PlatformLesson:
    """The browser keeps all of the work. The platform keeps what fits, for other devices."""

    def __init__(self, activity: LessonActivity, learner: Learner, folder: Path) -> None:
        self._activity, source = activity, activity.source
        self._steps = source.step_names
        register = StudentRegister(source, folder)
        whose = f"{learner['id']} {'' if learner['id'] else learner['name']}"
        id = hashlib.sha256(whose.encode("utf-8", "replace")).hexdigest()[:8]
        progress, self._store = register.open(register.blank_for(name_of(learner), id))
        if kept := suspend_data.unpack(learner["suspend_data"], source, progress):
            progress = self._merged(progress, kept)
        activity.seat(progress, self._store)
        activity.session.save()

    def _merged(self, own: Progress, other: Progress) -> Progress:
        suspend_data.fill_in_tries(own, other)
        if own.saved and own.supersedes(other):
            return own
        return merge_copies([own, other], self._steps)

    def bring_in(self, brought: Progress) -> None:
        """From class, or from another device. A platform has room for only one set of numbers."""
        own = self._activity.session.progress
        is_theirs = brought.id == own.id or names.are_alike(brought.student, own.student)
        if not is_theirs:
            raise BeanError(
                tr("That file is the work of {name}, so it stays shut.", name=brought.student)
            )
        if own.has_other_numbers(brought) and own.has_answers:
            raise BeanError(
                tr(
                    "You have already answered here, with other numbers than that file's. Carry "
                    "on here, and give the file to your teacher."
                )
            )
        brought = replace(brought.renamed_to(own.student), id=own.id, began_as=own.student)
        if brought.is_begun:
            own = replace(own, seed=brought.seed)
        suspend_data.fill_in_tries(own, brought)
        self._activity.seat(merge_copies([own, brought], self._steps), self._store)
        self._activity.session.save()

    def report(self) -> PlatformReport:
        session = self._activity.session
        out_of, questions = len(session.plan.questions), [s for s in session.steps if s.label]
        has_a_score = out_of and session.progress.is_begun
        packed = suspend_data.pack(session.progress)
        return PlatformReport(
            score=round(100 * session.progress.marks / out_of, 2) if has_a_score else None,
            completed=session.reached == len(session.steps) - 1
            and not any(map(session.to_do, questions)),
            suspend_data=packed.text,
            writing_left_out=packed.writing_left_out,
        )
