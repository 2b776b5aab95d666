"""What a class made of its lessons: question by question, and in their own words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from ...core.text.words import joined, quoted, tr
from .. import names
from ..lessons.students.merging import merge_copies
from ..lessons.students.progress import Progress, Work
from ..practice.skills import known
from .report_table import ReportTable, Row

_OTHER = tr("Some other wrong answer")
_MOST_EXAMPLES = 3


def _by_step(everybody: Sequence[Progress], kind: str) -> Iterator[tuple[Row, dict[int, Work]]]:
    """Each step of this kind, with the work done at it by each student's place in `everybody`."""
    found: dict[tuple[str, str], tuple[Row, dict[int, Work]]] = {}
    for student, progress in enumerate(everybody):
        lesson = names.key_of(progress.lesson)
        for work in progress.questions if kind == "question" else progress.work:
            if work.kind == kind:
                where = {"lesson": progress.lesson, "step": work.step}
                if work.label:
                    where["question"] = work.label
                key = lesson, names.key_of(work.step)
                found.setdefault(key, (where, {}))[1][student] = work
    yield from sorted(found.values(), key=lambda pair: names.in_order(pair[0]["lesson"]))


def questions(everybody: Sequence[Progress]) -> ReportTable:
    rows = [
        {
            **where,
            "tried": sum(bool(work.tries) for work in works.values()),
            "right": sum(work.mark for work in works.values()),
            "right_first_time": sum(work.right_first_time for work in works.values()),
            "saw_solution": sum(work.saw_solution for work in works.values()),
            "attempts": sum(len(work.tries) for work in works.values()),
        }
        for where, works in _by_step(everybody, "question")
    ]
    counts = ["tried", "right", "right_first_time", "saw_solution", "attempts"]
    return ReportTable(["lesson", "question", "step", *counts], rows)


def mistakes(everybody: Sequence[Progress], *, drawn: Container[str] = ()) -> ReportTable:
    """Each is known by its hint, since one mistake gives each student a different number.

    `drawn` names the steps whose answers are picked on a figure, and so are not quoted.
    """
    rows = []
    for where, works in _by_step(everybody, "question"):
        made_by: dict[str, dict[int, str]] = {}
        for student, work in works.items():
            for attempt in work.tries:
                if not attempt.right:
                    made_by.setdefault(attempt.mistake or _OTHER, {})[student] = attempt.typed
        for mistake, typed in made_by.items():
            who = ", ".join(everybody[student].student for student in typed)
            row = {"students": len(typed), "mistake": mistake, "who": who}
            if mistake == _OTHER and where["step"] not in drawn:
                commonest = Counter(typed.values()).most_common(_MOST_EXAMPLES)
                row["mistake"] = tr(
                    "Some other wrong answer: {answers}",
                    answers=joined(", ", [quoted(text) for text, _ in commonest]),
                )
            rows.append((mistake == _OTHER, {**where, **row}))
    rows.sort(key=lambda pair: (pair[0], -pair[1]["students"]))
    columns = ["lesson", "question", "step", "students", "mistake", "who"]
    return ReportTable(columns, (row for _, row in rows))


def predictions(everybody: Sequence[Progress]) -> ReportTable:
    rows = [
        {**where, "guess": guess, "students": students}
        for where, works in _by_step(everybody, "prediction")
        for guess, students in Counter(work.text for work in works.values()).most_common()
        if guess
    ]
    return ReportTable(["lesson", "step", "guess", "students"], rows)


def writing(everybody: Sequence[Progress]) -> ReportTable:
    rows = [
        {**where, "student": everybody[student].student, "asked": work.asked, "wrote": work.text}
        for where, works in _by_step(everybody, "writing")
        for student, work in works.items()
        if work.text.strip()
    ]
    return ReportTable(["lesson", "step", "asked", "student", "wrote"], rows)


def skills(practice: Sequence[Progress]) -> ReportTable:
    """A row for each student and each skill that they have practised, as their own file says."""
    copies: dict[str, list[Progress]] = {}
    for progress in practice:
        copies.setdefault(progress.student_id, []).append(progress)
    rows: list[Row] = [
        {
            "skill": skill.step,
            "student": progress.student,
            "questions": skill.trials,
            "right_first_time": skill.hits,
            "known": known(skill),
        }
        for progress in map(merge_copies, copies.values())
        for skill in progress.skills
    ]
    rows.sort(key=lambda row: (row["skill"], row["student"].casefold()))
    return ReportTable(["skill", "student", "questions", "right_first_time", "known"], rows)
