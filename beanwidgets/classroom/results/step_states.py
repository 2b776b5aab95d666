"""How a student did at each step of a lesson, in a word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ..lessons.plan import Step
from ..lessons.reading.source import HAND_IN
from ..lessons.students.progress import Progress, Work
from ..lessons.tasks.playing import PlayTask

#: The first three are a question's: right first time, right later, and tried with no mark.
StepState = Literal["first", "later", "wrong", "done", "begun", "skipped", "ahead"]


def question_states(progress: Progress, step_names: Sequence[str]) -> list[StepState]:
    passed = _passed(progress, step_names)
    return [_of_a_question(work, work.step.casefold() in passed) for work in progress.questions]


def step_states(progress: Progress | None, steps: Sequence[Step]) -> list[StepState]:
    """`steps` may have another student's numbers, since no answer is judged here."""
    if progress is None:
        return ["ahead"] * len(steps)
    passed = _passed(progress, [step.name for step in steps])
    saved = {(work.step.casefold(), work.kind): work for work in progress.work}
    states: list[StepState] = []
    for step in steps:
        key, task = step.name.casefold(), step.task
        if task is None:
            states.append("done" if key in passed else "ahead")
            continue
        work = saved.get((key, task.kind)) or Work(step.name, task.kind)
        if task.kind == "question":
            states.append(_of_a_question(work, key in passed))
        elif work.games if isinstance(task, PlayTask) else not task.to_do(work):
            states.append("done")
        else:
            states.append("begun" if work.has_anything else "skipped" if key in passed else "ahead")
    return states


def _passed(progress: Progress, step_names: Sequence[str]) -> set[str]:
    """The steps before the furthest that they have been to."""
    keys = [name.casefold() for name in (*step_names, HAND_IN)]
    reached = progress.reached.casefold()
    return set(keys[: keys.index(reached)]) if reached in keys else set()


def _of_a_question(work: Work, is_passed: bool) -> StepState:
    if work.mark:
        return "first" if work.right_first_time else "later"
    if work.tries or work.given is not None:
        return "wrong"
    return "skipped" if is_passed else "begun" if work.text else "ahead"
