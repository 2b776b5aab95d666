"""The question that a student answers from an experiment's chart, before being told."""

from __future__ import annotations

from ....core import random
from ....core.errors import BeanError
from ....core.text.words import tr
from ..students.progress import Work
from ..tasks.task import TaskContext, option_meant
from ..views import Reading

SETTINGS = ("ask", "right", "wrong")


class ChartQuestion:
    """It earns no mark, and may be tried until it is right."""

    def __init__(self, context: TaskContext) -> None:
        block, values = context.block, context.values
        self.asked, self.answer = values.words(block.one("ask")), values.words(block.one("right"))
        self._replies: dict[str, str] = {}
        for line in block.every("wrong") or [block.one("wrong")]:
            option, hint = line.halves("wrong: It keeps rising | Look at the right-hand end.")
            self._replies[values.words(option)] = values.words(hint)
        self._replies[self.answer] = tr("Right!")
        self.options = random.shuffled(sorted(self._replies), values.key(f"{context.step}/ask"))

    def view(self, work: Work) -> Reading:
        chosen = option_meant(self.options, work.text) or ""
        return Reading(
            asked=self.asked,
            options=self.options,
            chosen=chosen,
            right=chosen == self.answer,
            reply=self._replies.get(chosen, ""),
        )

    def choose(self, work: Work, text: str) -> None:
        option = option_meant(self.options, text)
        if option is None:
            raise BeanError(tr("Choose one of the options first."))
        if not work.saw_solution:
            work.text, work.saw_solution = option, option == self.answer
