"""Practice on screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, get_args

from ...core.activity import Viewer
from ...core.commands import fits
from ...core.errors import BeanError, count
from ...core.text.words import tr
from ...core.views import Reply
from ..lessons.plan import fixed
from ..lessons.reading.source import Source
from ..lessons.students.progress import Progress
from ..lessons.students.register import StudentRegister
from ..lessons.students.sign_in import StudentActivity
from ..lessons.students.stores import ProgressStore
from ..lessons.views import (
    ChooseTopic,
    NextQuestion,
    PracticeCommand,
    PracticeView,
    SkillView,
    TaskCommand,
)
from . import skills
from .session import PracticeSession
from .skills import PRACTICE_SOURCE, Pick, skills_in


class PracticeActivity(StudentActivity[PracticeSession]):
    """Any of `lessons` can be chosen alone. Until one is, it mixes `usual`, or else them all."""

    commands = get_args(PracticeCommand)

    def __init__(
        self,
        lessons: Sequence[Source],
        register: StudentRegister | None = None,
        *,
        usual: Sequence[Source] = (),
        has_a_way_back: bool = False,
        is_withheld: Callable[[Pick], bool] = lambda pick: False,
    ) -> None:
        self._lessons = {lesson.name: lesson for lesson in lessons if skills_in([lesson])}
        if not self._lessons:
            raise BeanError(tr("Choose at least one lesson that has marked questions."))
        self._usual = skills_in(usual) or skills_in(lessons)
        self._topic, self._has_a_way_back, self._is_withheld = "", has_a_way_back, is_withheld
        super().__init__(PRACTICE_SOURCE, register)

    def _open(self, progress: Progress, progress_store: ProgressStore) -> PracticeSession:
        # A question from outside the usual mixture was asked for, so its topic is taken up again.
        lesson = progress.place.partition("/")[2].partition("/")[0]
        is_usual = any(pick.lesson.name == lesson for own in self._usual.values() for pick in own)
        self._topic = lesson if lesson in self._lessons and not is_usual else ""
        return PracticeSession(
            self._skills_on_offer(), progress, progress_store, self.changed, self._is_withheld
        )

    def _skills_on_offer(self) -> dict[str, list[Pick]]:
        return skills_in([self._lessons[self._topic]]) if self._topic else self._usual

    def ask_like(self, lesson: Source, step: str) -> None:
        if self._is_withheld(Pick(lesson, step)):
            raise BeanError(
                tr("That question has the same answer every time. Finish it in the lesson first.")
            )
        self._lessons[lesson.name], self._topic, self._notice = lesson, lesson.name, ""
        with self.session.changing():
            self.session.offered = self._skills_on_offer()
            self.session.ask(Pick(lesson, step))

    def view(self, viewer: Viewer) -> PracticeView:
        session, there = self.session, self.student is not None
        question, work, who = session.step.question, session.work, self._who(viewer)
        who["goal"] = tr(
            "Fresh questions without end. What you get wrong comes back until you know it."
        )
        is_back = session.skill.text == session.pick.key and not work.tries
        return PracticeView(
            **who,
            kind="practice",
            number=session.number,
            skill=question.skill,
            why=tr("You missed one like this before. Try it again.") if is_back else "",
            words=fixed(session.step.words) if there else [],
            question=question.view(work) if there else None,
            after=[] if question.to_do(work) else fixed(session.step.after),
            skills=[
                SkillView(name=name, known=skills.known(skill), state=skills.state_of(skill))
                for name, skill in session.standing().items()
            ],
            topics=[(name, lesson.title) for name, lesson in self._lessons.items()],
            topic=self._topic,
            has_a_way_back=self._has_a_way_back,
        )

    def summary(self) -> str:
        if self.student is None:
            return "Practice. No name has been given yet."
        standing = self.session.standing().values()
        mastered = sum(map(skills.is_mastered, standing))
        return (
            f"Practice. {self.student} has answered "
            f"{count(self.session.progress.practised, 'question')}, and mastered {mastered} of "
            f"{count(len(standing), 'skill')}."
        )

    def _carry_out(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        if not fits(command, TaskCommand):
            return super()._carry_out(viewer, action, command)
        session = self.signed_in()
        with session.changing():
            if command["step"] == session.number:  # Otherwise it is for a question that has gone.
                session.try_out(lambda work: session.step.question.handle(work, command))
        return None

    def _on_next(self, viewer: Viewer, command: NextQuestion) -> None:
        session = self.signed_in()
        with session.changing():
            self._notice = ""
            if command["step"] == session.number:
                session.move_on()

    def _on_topic(self, viewer: Viewer, command: ChooseTopic) -> None:
        session = self.signed_in()
        if command["lesson"] and command["lesson"] not in self._lessons:
            raise BeanError(tr("That lesson is not in this room. Choose one from the list."))
        with session.changing():
            self._topic, self._notice = command["lesson"], ""
            session.offer(self._skills_on_offer())
