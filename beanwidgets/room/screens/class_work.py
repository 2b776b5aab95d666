"""The whole class's work at any lesson, and over the term. Reading it moves nobody."""

from __future__ import annotations

from ...classroom import names
from ...classroom.lessons.reading.source import PRACTICE, lesson_name
from ...classroom.lessons.students.progress import Progress, Work
from ...classroom.lessons.tasks.unmarked import Writing, checksum
from ...classroom.practice.skills import is_mastered, known, state_of
from ...classroom.results import overview
from ...classroom.results.step_states import step_states
from ...core.errors import first_few
from ...core.text.words import recorded, tr
from ..roster import Student
from ..state import RoomState
from ..teacher_views import (
    GridColumn,
    GridRow,
    MistakeRow,
    PractisedSkill,
    QuestionRow,
    StepGrid,
    TermGrid,
    TermRow,
    WrittenAnswer,
    WrittenAnswers,
)

_MOST_MISTAKES = 3


def _everybody(room: RoomState, lesson: str) -> dict[Student, Progress | None]:
    return {student: room.work.glance(student, lesson) for student in room.roster.members}


def _by_step(progress: Progress | None, kind: str) -> dict[str, Work]:
    return {w.step.casefold(): w for w in (progress.work if progress else []) if w.kind == kind}


def step_grid(room: RoomState, lesson: str) -> StepGrid:
    plan = room.outline(lesson)
    steps, rows = plan.steps[:-1], []
    for student, progress in _everybody(room, lesson).items():
        asked = _by_step(progress, "question")
        changed = {key for key, work in asked.items() if work.given is not None}
        rows.append(
            GridRow(
                id=student.id,
                name=student.name,
                marks=progress.marks if progress and progress.is_begun else None,
                states=step_states(progress, steps),
                changed=[at for at, step in enumerate(steps) if step.name.casefold() in changed],
            )
        )
    columns = [GridColumn(name=step.name, label=step.label) for step in steps]
    return StepGrid(columns=columns, rows=rows, out_of=len(plan.questions))


def term_grid(room: RoomState) -> TermGrid:
    cells = {(row[0], row[1]): row[2:] for row in room.work.for_the_term()}
    begun = {lesson for student, lesson in cells if room.roster.get(student)}
    lessons = sorted(begun, key=names.in_order)
    rows = [
        TermRow(id=each.id, name=each.name, cells=[cells.get((each.id, at)) for at in lessons])
        for each in room.roster.members
    ]
    return TermGrid(lessons=[(name, lesson_name(name)) for name in lessons], rows=rows)


def skills(room: RoomState) -> list[PractisedSkill]:
    by_skill: dict[str, dict[Student, Work]] = {}
    for student, progress in _everybody(room, PRACTICE).items():
        for skill in progress.skills if progress else []:
            by_skill.setdefault(skill.step, {})[student] = skill
    needing = {
        name: [student.name for student, skill in theirs.items() if skill.text]
        for name, theirs in by_skill.items()
    }
    return [
        PractisedSkill(
            name=recorded(name),
            students=[
                (student.id, known(skill), _record_of(skill))
                for student, skill in by_skill[name].items()
            ],
            mastered=sum(map(is_mastered, by_skill[name].values())),
            struggling=first_few(needing[name]) if needing[name] else "",
        )
        for name in sorted(by_skill, key=lambda name: (-len(needing[name]), name))
    ]


def _record_of(skill: Work) -> str:
    return tr(
        "{state}, {hits} of {questions} right first time",
        state=state_of(skill),
        hits=skill.hits,
        questions=skill.trials,
    )


def questions(room: RoomState, lesson: str) -> list[QuestionRow]:
    everybody, plan = _everybody(room, lesson), room.outline(lesson)
    asked = {student: _by_step(progress, "question") for student, progress in everybody.items()}
    drawn = {question.step for question in plan.questions.values() if question.is_drawn}
    mistakes = overview.mistakes([each for each in everybody.values() if each], drawn=drawn).rows
    rows = []
    for label, question in plan.questions.items():
        key, blank = question.step.casefold(), Work(question.step, question.kind)
        works = {student: theirs.get(key, blank) for student, theirs in asked.items()}
        silent = [
            each.name for each, work in works.items() if not work.tries and work.given is None
        ]
        made = [row for row in mistakes if row["step"].casefold() == key][:_MOST_MISTAKES]
        rows.append(
            QuestionRow(
                label=label,
                step=question.step,
                students=len(works),
                tried=len(works) - len(silent),
                right=sum(work.mark for work in works.values()),
                first_time=sum(work.mark and work.right_first_time for work in works.values()),
                not_answered=first_few(silent) if silent else "",
                mistakes=[
                    MistakeRow(students=m["students"], words=recorded(m["mistake"]), who=m["who"])
                    for m in made
                ],
            )
        )
    return rows


def writing(room: RoomState, lesson: str) -> list[WrittenAnswers]:
    written = {each: _by_step(work, "writing") for each, work in _everybody(room, lesson).items()}
    found = []
    for place, step in enumerate(room.outline(lesson).steps):
        if not isinstance(step.task, Writing):
            continue
        works = {each: theirs.get(step.name.casefold()) for each, theirs in written.items()}
        answers = [
            WrittenAnswer(
                student=student.id,
                name=student.name,
                text=work.text,
                mark=work.given,
                rewritten=work.given is not None and work.marked_text != checksum(work.text),
                comment=work.comment,
            )
            for student, work in works.items()
            if work and (work.text.strip() or work.given is not None)
        ]
        found.append(
            WrittenAnswers(
                step=place,
                name=step.name,
                asked=step.task.asked,
                look_for=step.task.look_for,
                answers=answers,
            )
        )
    return found
