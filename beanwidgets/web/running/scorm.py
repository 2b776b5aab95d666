"""A lesson that a school's platform has opened, for the student whom it names."""

from __future__ import annotations

import hashlib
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
        self._steps = [step.name for step in source.steps]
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
        own = self._activity.session.progress
        if brought.owner != own.owner:
            raise BeanError(
                tr("That file is not your own work from this course, so it stays shut.")
            )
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
