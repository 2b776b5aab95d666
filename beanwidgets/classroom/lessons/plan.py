"""A lesson as it falls for one seed: its steps, with every value filled in."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from ...core.errors import unknown
from ...core.random import read_seed
from ...core.text.words import tr
from . import prose
from .drawings import show
from .drawings.show import Recall
from .experiments.beliefs import Beliefs
from .experiments.histograms import Histogram
from .experiments.intervals import Intervals
from .experiments.sampling import Sampling
from .experiments.shares import Shares
from .nodes import node, plain
from .reading.blocks import Block
from .reading.formulas import Values
from .reading.source import HAND_IN, Section, Source
from .reading.spaces import MAX_TESTED_ROLLS
from .tasks.blanks import TableQuestion, VennQuestion
from .tasks.building import BuildQuestion
from .tasks.dragging import AreaQuestion, PlaceQuestion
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
    "sampler": Sampling,
    "chance": NumberQuestion,
    "number": NumberQuestion,
    "choice": ChoiceQuestion,
    "cells": CellsQuestion,
    "shade": CellsQuestion,
    "bars": CellsQuestion,
    "tree": TreeQuestion,
    "venn": VennQuestion,
    "table": TableQuestion,
    "place": PlaceQuestion,
    "area": AreaQuestion,
    "build": BuildQuestion,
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
    #: What a worksheet says in place of `words`, where those are about the screen.
    on_paper: str = ""

    @property
    def label(self) -> str:
        """Its question's number, if it has a marked one."""
        return self.task.label if isinstance(self.task, Question) else ""

    @property
    def question(self) -> Question:
        assert isinstance(self.task, Question)
        return self.task


class Plan:
    def __init__(self, source: Source, seed: int) -> None:
        self.source, self.seed = source, seed
        self._values = Values(seed)
        self.steps: list[Step] = []
        self.notes = self._top(source.top)
        for place, section in enumerate(source.steps):
            if source.picks:
                lesson, name = source.picks[place]
                step = lone_question(lesson, name, read_seed(f"{seed} {lesson.name}"))
                step.name = step.question.step = section.name
            else:
                step = _step(section, self._values, self._checked)
            self.steps.append(step)
        asked = (step.task for step in self.steps if isinstance(step.task, Question))
        self.questions: dict[str, Question] = {}
        for question in (each for each in asked if each.is_marked):
            question.label = str(len(self.questions) + 1)
            self.questions[question.label] = question
        self.steps.append(Step(HAND_IN, words=list(self._never_recalled())))
        self._note_last_recalls()

    def named(self, name: str) -> Step | None:
        return next((s for s in self.steps if s.name.casefold() == name.casefold()), None)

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

    def _note_last_recalls(self) -> None:
        later: set[str] = set()
        for parts in [each for step in self.steps for each in (step.words, step.after)][::-1]:
            for place, part in enumerate(parts):
                if isinstance(part, Recall) and part.step.text.casefold() not in later:
                    later.add(part.step.text.casefold())
                    parts[place] = part._replace(is_last=True)

    def _checked(self, picture: Node | Recall) -> Node | Recall:
        if not isinstance(picture, Recall):
            return picture
        earlier = self.named(picture.step.text)
        if earlier is None or earlier.task is None:
            tasks = [step.name for step in self.steps if step.task]
            raise picture.step.fault(unknown("earlier task called", picture.step.text, tasks))
        task = earlier.task
        if picture.test and not (isinstance(task, RollTask) and task.can_be_tested):
            raise picture.step.fault(
                f"Only a tally of up to {MAX_TESTED_ROLLS} rolls of the usual die can be tested."
            )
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


def _step(
    section: Section, values: Values, checked: Callable[[Node | Recall], Node | Recall]
) -> Step:
    step = Step(section.name, section.minutes)
    for part in section.parts:
        shown = step.words if step.task is None else step.after
        if not isinstance(part, Block):
            shown += prose.filled([part], section.line, values)
        elif part.kind == "let":
            values.define(part, section.name)
        elif part.kind == "show":
            shown += map(checked, show.shown(part, values))
        else:
            _add_task(step, part, values)
    step.notes = prose.filled(section.notes, section.line, values)
    if not step.words:
        raise section.line.fault("This step needs some words before its task.")
    if isinstance(step.task, Question):
        step.task.working = fixed(step.after)
    return step


def _add_task(step: Step, block: Block, values: Values) -> None:
    if block.kind not in TASKS:
        raise block.line.fault(unknown("kind of block", block.kind, ["let", "show", *TASKS]))
    if step.task is not None:
        raise block.line.fault("A step has one task. Put a new “## Heading” above this one.")
    if line := block.maybe("paper"):
        step.on_paper = values.words(line)
    own = block._replace(settings=[each for each in block.settings if each[0] != "paper"])
    asked = plain(without_pictures(step.words))
    with block.line.blamed():
        step.task = TASKS[block.kind](TaskContext(own, values, step.name, asked))


def lone_question(lesson: Source, name: str, seed: int) -> Step:
    """A question for a test or for practice, which must make sense with no lesson around it."""
    values, wanted = Values(seed), next(step for step in lesson.steps if step.name == name)
    for section in (lesson.top, *takewhile(lambda step: step is not wanted, lesson.steps)):
        for block in section.blocks:
            if block.kind == "let":
                values.define(block, "" if section is lesson.top else section.name)
    step, given = _step(wanted, values, lambda picture: picture), lesson.about(IN_A_TEST)
    reminder = node("p", node("i", tr("In case you need it: {facts}", facts=given)))
    step.words, step.after = [*[reminder] * bool(given), *fixed(step.words)], [*fixed(step.after)]
    step.minutes, step.notes = 0, []
    return step


def marked_questions(lesson: Source) -> Iterator[tuple[str, Block]]:
    """Each one's step, and its block. No student's numbers are needed for this."""
    for step in lesson.steps:
        for block in step.blocks:
            task = TASKS.get(block.kind)
            if isinstance(task, type) and issubclass(task, Question) and block.flag("marked", True):
                yield step.name, block


def without_pictures(parts: list[Node | Recall]) -> list[Node]:
    return [part for part in fixed(parts) if part["tag"] != "div" and not part["look"]]


def fixed(parts: list[Node | Recall]) -> list[Node]:
    """Those that do not depend on what the student has done."""
    return [part for part in parts if not isinstance(part, Recall)]
