"""A lesson as it falls for one seed: its steps, with every value filled in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.errors import unknown
from ...core.random import read_seed
from ...core.text.words import tr
from . import pictures, prose
from .experiments.beliefs import Beliefs
from .experiments.histograms import Histogram
from .experiments.intervals import Intervals
from .experiments.shares import Shares
from .nodes import node, plain
from .pictures import Recall
from .reading.blocks import Block
from .reading.formulas import Values
from .reading.source import HAND_IN, Section, Source
from .reading.spaces import MAX_TESTED_ROLLS
from .tasks.numbers import NumberQuestion
from .tasks.picking import CellsQuestion, ChoiceQuestion
from .tasks.playing import PlayTask
from .tasks.question import Question
from .tasks.rolling import RollTask
from .tasks.task import Task, TaskContext
from .tasks.trees import TreeQuestion
from .tasks.unmarked import Prediction, Writing
from .views import Node

#: What the `about` block says above each question that a test takes from the lesson.
IN_A_TEST = "in a test"
TASKS: dict[str, Callable[[TaskContext], Task]] = {
    "predict": Prediction,
    "board": PlayTask,
    "tally": RollTask,
    "share": Shares,
    "histogram": Histogram,
    "intervals": Intervals,
    "belief": Beliefs,
    "chance": NumberQuestion,
    "number": NumberQuestion,
    "choice": ChoiceQuestion,
    "cells": CellsQuestion,
    "tree": TreeQuestion,
    "write": Writing,
}


@dataclass
class Step:
    name: str
    minutes: int = 0
    words: list[Node | Recall] = field(default_factory=list)
    task: Task | None = None
    #: Shown once the task is done. For a question, it is the worked solution.
    after: list[Node | Recall] = field(default_factory=list)
    notes: list[Node] = field(default_factory=list)


class Plan:
    def __init__(self, source: Source, seed: int) -> None:
        self.source, self.seed = source, seed
        self._values = Values(seed)
        self.steps: list[Step] = []
        self.questions: dict[str, Question] = {}
        self.notes = self._top(source.top)
        if source.picks:
            self._take_from_lessons()
        else:
            for section in source.steps:
                self.steps.append(self._step(section))
        self.steps.append(Step(HAND_IN, words=list(self._never_recalled())))

    def named(self, name: str) -> Step | None:
        return next((s for s in self.steps if s.name.casefold() == name.casefold()), None)

    def _take_from_lessons(self) -> None:
        """A test's steps, which must each make sense with none of the lesson around it."""
        plans: dict[str, Plan] = {}
        for section, (lesson, name) in zip(self.source.steps, self.source.picks, strict=True):
            if lesson.name not in plans:
                plans[lesson.name] = Plan(lesson, read_seed(f"{self.seed} {lesson.name}"))
            step = plans[lesson.name].named(name)
            assert step is not None and isinstance(step.task, Question)
            step.task.step, step.task.label = section.name, str(len(self.steps) + 1)
            self.questions[step.task.label] = step.task
            given = lesson.about(IN_A_TEST)
            reminder = node("p", node("i", tr("In case you need it: {facts}", facts=given)))
            words = [reminder, *fixed(step.words)] if given else fixed(step.words)
            self.steps.append(Step(section.name, 0, [*words], step.task, [*fixed(step.after)]))

    def _top(self, top: Section) -> list[Node]:
        for part in top.parts:
            if isinstance(part, Block) and part.kind == "about":
                part.allow("goal", "ages", "standards", "needs", IN_A_TEST)
            elif isinstance(part, Block) and part.kind == "let":
                self._values.define(part, "")
            else:
                line = (
                    part.line
                    if isinstance(part, Block)
                    else top.line._replace(number=(part.map or (0,))[0] + 1)
                )
                raise line.fault(
                    "Students see only what is in a step. Put a heading such as “## Start” above "
                    "this, or start it with > to make it a note for the teacher."
                )
        return prose.filled(top.notes, top.line, self._values)

    def _step(self, section: Section) -> Step:
        step = Step(section.name, section.minutes)
        for part in section.parts:
            shown = step.words if step.task is None else step.after
            if not isinstance(part, Block):
                shown += prose.filled([part], section.line, self._values)
            elif part.kind == "let":
                self._values.define(part, section.name)
            elif part.kind == "show":
                shown += map(self._checked, pictures.shown(part, self._values))
            else:
                step.task = self._task(part, step)
        step.notes = prose.filled(section.notes, section.line, self._values)
        if not step.words:
            raise section.line.fault("This step needs some words before its task.")
        if isinstance(step.task, Question):
            step.task.label = str(len(self.questions) + 1)
            step.task.working = fixed(step.after)
            self.questions[step.task.label] = step.task
        return step

    def _task(self, block: Block, step: Step) -> Task:
        if block.kind not in TASKS:
            raise block.line.fault(unknown("kind of block", block.kind, ["let", "show", *TASKS]))
        if step.task is not None:
            raise block.line.fault("A step has one task. Put a new “## Heading” above this one.")
        asked = plain(without_pictures(step.words))
        with block.line.blamed():
            return TASKS[block.kind](TaskContext(block, self._values, step.name, asked))

    def _checked(self, picture: Node | Recall) -> Node | Recall:
        if not isinstance(picture, Recall):
            return picture
        earlier = self.named(picture.step.text)
        if earlier is None or earlier.task is None:
            tasks = [step.name for step in self.steps if step.task]
            raise picture.step.fault(unknown("earlier task called", picture.step.text, tasks))
        task = earlier.task
        if picture.test and not (isinstance(task, RollTask) and task.wanted <= MAX_TESTED_ROLLS):
            raise picture.step.fault(f"Only a tally of up to {MAX_TESTED_ROLLS} can be tested.")
        return picture

    def _never_recalled(self) -> list[Recall]:
        """Every prediction is shown again: at the end, if the source has no better place."""
        parts = [part for step in self.steps for part in (*step.words, *step.after)]
        recalled = {part.step.text.casefold() for part in parts if isinstance(part, Recall)}
        return [
            Recall(self.source.top.line._replace(text=step.name))
            for step in self.steps
            if isinstance(step.task, Prediction) and step.name.casefold() not in recalled
        ]


def without_pictures(parts: list[Node | Recall]) -> list[Node]:
    return [part for part in fixed(parts) if part["tag"] != "div" and not part["look"]]


def fixed(parts: list[Node | Recall]) -> list[Node]:
    """Those that do not depend on what the student has done."""
    return [part for part in parts if not isinstance(part, Recall)]
