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
    untouched = _if_untouched(progress, step_names)
    return [
        _of_a_question(w, untouched.get(w.step.casefold(), "ahead")) for w in progress.questions
    ]


def step_states(progress: Progress | None, steps: Sequence[Step]) -> list[StepState]:
    """`steps` may have another student's numbers, since no answer is judged here."""
    if progress is None:
        return ["ahead"] * len(steps)
    untouched = _if_untouched(progress, [step.name for step in steps])
    saved = {(work.step.casefold(), work.kind): work for work in progress.work}
    states: list[StepState] = []
    for step in steps:
        key, task = step.name.casefold(), step.task
        otherwise = untouched.get(key, "ahead")
        if task is None:
            states.append("done" if otherwise == "skipped" else otherwise)
            continue
        work = saved.get((key, task.kind)) or Work(step.name, task.kind)
        if task.kind == "question":
            states.append(_of_a_question(work, otherwise))
        elif work.games if isinstance(task, PlayTask) else not task.to_do(work):
            states.append("done")
        else:
            states.append("begun" if work.has_anything else otherwise)
    return states


def _if_untouched(progress: Progress, step_names: Sequence[str]) -> dict[str, StepState]:
    """The state of each step that they have been to, if nothing was done there."""
    keys = [name.casefold() for name in (*step_names, HAND_IN)]
    reached = progress.reached.casefold()
    if reached not in keys:
        return {}
    states: dict[str, StepState] = dict.fromkeys(keys[: keys.index(reached)], "skipped")
    return {**states, reached: "begun"}


def _of_a_question(work: Work, if_untouched: StepState) -> StepState:
    if work.mark:  # With no try, it is the teacher's mark for work on paper.
        return "first" if work.right_first_time else "later" if work.tries else "done"
    if work.tries or work.given is not None:
        return "wrong"
    return "begun" if work.text and if_untouched == "ahead" else if_untouched
