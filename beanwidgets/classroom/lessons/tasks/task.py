"""What every task has: a view of some work, and commands that change it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from ....core.errors import BeanError
from ....core.probability.types import Outcome
from ....core.text.words import in_every_language, tr
from ..nodes import node
from ..reading.blocks import Block
from ..reading.formulas import Values
from ..students.progress import Work
from ..views import Node, Pooled, TaskView
from .results import ExactLengths, Result, Total


class TaskContext(NamedTuple):
    """All that a task is made from."""

    block: Block
    values: Values
    #: Its step's name, and that step's words as plain text.
    step: str
    asked: str


class Task(ABC):
    """What a step asks for. The command {"action": name} is handled by the method `on_<name>`."""

    #: Its work is saved under this.
    kind: str
    #: What the teacher's notes call it.
    title: ClassVar[str]
    may_skip: ClassVar[bool] = True
    #: A class's results can be added up. It then has `result` and `among`.
    pooled: ClassVar[bool] = False

    def __init__(self, context: TaskContext) -> None:
        self.asked = context.asked

    @abstractmethod
    def to_do(self, work: Work) -> str:
        """What the student has still to do. Empty once it is done."""

    @abstractmethod
    def view(self, work: Work) -> TaskView: ...

    @abstractmethod
    def recall(self, work: Work) -> list[Node]:
        """What the student did, for a later step to show."""

    @abstractmethod
    def on_paper(self) -> list[Node]:
        """The task on a worksheet."""

    def key(self) -> list[Node]:
        """What the teacher's key adds."""
        return []

    def result(self, work: Work) -> Result | None:
        """What the student has found so far."""
        return None

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        """A student's result within the class's. It must give away no later answer."""
        raise NotImplementedError

    def on_the_wall(self, total: Total, exact_lengths: ExactLengths) -> Pooled:
        """The class's results, for the teacher to project."""
        return self.among(total, Counter())

    def handle(self, work: Work, command: Any) -> None:
        handler = getattr(self, f"on_{command['action']}", None)
        if handler is None:
            raise BeanError(tr("That cannot be done at this step. Reload the page."))
        handler(work, command)


def lines_to_write_on(lines: int) -> Node:
    return node("div", *[node("div")] * lines, look="ruled")


def tick_boxes(options: list[str]) -> Node:
    return node("ul", *(node("li", "☐ ", option) for option in options), look="boxes")


def option_meant(options: Sequence[str], text: str) -> str | None:
    """The option that was picked or typed, in whichever language. Work holds its English."""
    exact = (option for option in options if text in in_every_language(option))
    folded = (o for o in options if text.casefold() in map(str.casefold, in_every_language(o)))
    return next(exact, None) or next(folded, None)
