"""What every task has: a view of some work, and commands that change it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from ....core.errors import BeanError
from ..nodes import node
from ..progress import Work
from ..reading.blocks import Block
from ..reading.formulas import Values
from ..views import Node, TaskView


class Setting(NamedTuple):
    """All that a task is made from."""

    block: Block
    values: Values
    #: Its step's name, and that step's words as plain text.
    step: str
    asked: str


class Task(ABC):
    """The command {"action": name, ...} is handled by the method `on_<name>`."""

    #: Its work is saved under this.
    kind: ClassVar[str]
    may_skip: ClassVar[bool] = True

    def __init__(self, setting: Setting) -> None:
        self.asked = setting.asked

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

    def handle(self, work: Work, command: Any) -> None:
        handler = getattr(self, f"on_{command['action']}", None)
        if handler is None:
            raise BeanError("That cannot be done at this step. Reload the page.")
        handler(work, command)


def lines_to_write_on(lines: int) -> Node:
    return node("div", *[node("div")] * lines, look="ruled")


def tick_boxes(options: list[str]) -> Node:
    return node("ul", *(node("li", f"☐ {option}") for option in options), look="boxes")
