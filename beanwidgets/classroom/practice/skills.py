"""Which questions practise which skill, how well each is known, and when it comes back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...core.text.words import display_name, tr
from ..lessons.plan import lone_question, marked_questions
from ..lessons.reading.blocks import Line
from ..lessons.reading.source import PRACTICE, Section, Source
from ..lessons.students.progress import MAX_TRIALS, TOP_LEVEL, Progress, Work

_NOWHERE = Line(PRACTICE, 1, "")
#: With it, practice has students, files and copies as any lesson does.
PRACTICE_SOURCE = Source(
    PRACTICE,
    "",
    Section(tr("Practice"), _NOWHERE),
    [Section(PRACTICE, _NOWHERE)],
)
#: After a right answer that brings a skill to each level, it is due in so many questions.
_GAPS = {1: 6, 2: 12, 3: 25, 4: 50}
_GAP_AFTER_A_MISS = 3
#: A question that was missed is the one that comes back, until its skill is at this level.
_MENDED = 2


class Pick(NamedTuple):
    lesson: Source
    step: str

    @property
    def key(self) -> str:
        return f"{self.lesson.name}/{self.step}"


def skills_in(lessons: Iterable[Source]) -> dict[str, list[Pick]]:
    """In the order that they are taught. A question that names no skill is one by itself."""
    skills: dict[str, list[Pick]] = {}
    for lesson in lessons:
        for step, block in marked_questions(lesson):
            line = block.maybe("skill")
            name = display_name("lesson", line.text) if line else f"{step} ({lesson.name})"
            skills.setdefault(name, []).append(Pick(lesson, step))
    return skills


def is_fixed(pick: Pick) -> bool:
    """Whether its answer is the same whatever the numbers."""
    answers = (lone_question(*pick, seed).question.answer for seed in range(6))
    first = next(answers)
    return all(answer == first for answer in answers)


def gives_away(pick: Pick, lesson: Progress) -> bool:
    """Whether practising it would show an answer for which the student can still earn a mark."""
    own = (work for work in lesson.work if work.step == pick.step)
    return not any(work.right or work.saw_solution for work in own) and is_fixed(pick)


def record(skill: Work, pick: Pick, number: int, *, right: bool) -> None:
    """Only the first try at a question counts, since later ones have had a hint."""
    skill.trials = min(skill.trials + 1, MAX_TRIALS)
    if right:
        skill.level, skill.hits = min(skill.level + 1, TOP_LEVEL), min(skill.hits + 1, skill.trials)
        skill.due = number + _GAPS[skill.level]
        skill.text = "" if skill.level >= _MENDED else skill.text
    else:
        skill.level = 1 if skill.level > 1 else 0
        skill.due, skill.text = number + _GAP_AFTER_A_MISS, pick.key


def put_off(skill: Work, number: int) -> None:
    """Its question was passed over, which says nothing of whether it is known."""
    skill.due, skill.passed = number + _GAPS[1], min(skill.passed + 1, MAX_TRIALS)


def next_skill(skills: Mapping[str, Work], number: int, last: str) -> str:
    """What was missed and is due; or else whatever is due, something new, or the soonest."""

    def urgency(name: str) -> tuple[int, int]:
        skill = skills[name]
        if not skill.due:
            return 2, 0
        return (3 if skill.due > number else 0 if skill.text else 1), skill.due

    return min([name for name in skills if name != last] or skills, key=urgency)


def next_pick(skill: Work, picks: list[Pick]) -> Pick:
    missed = (pick for pick in picks if pick.key == skill.text)
    return next(missed, picks[(skill.hits + skill.passed) % len(picks)])


def known(skill: Work) -> float:
    return skill.level / TOP_LEVEL


def is_mastered(skill: Work) -> bool:
    return skill.level == TOP_LEVEL


def state_of(skill: Work) -> str:
    if not skill.trials:
        return tr("not tried")
    if is_mastered(skill):
        return tr("mastered")
    return tr("needs work") if skill.text else tr("getting there")
