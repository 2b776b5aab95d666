"""One student at one lesson. Every change is saved before it is shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ....core.errors import BeanError
from ....core.text.words import sentences, tr
from ..drawings.show import Recall
from ..nodes import node
from ..plan import Plan, Step
from ..reading.source import Source
from ..tasks.playing import PlayTask
from ..tasks.rolling import RollTask
from ..tasks.unmarked import Prediction
from ..views import HandInStep, Node, StepMark, StepView
from .progress import Progress, Work
from .saved_work import SavedWork
from .stores import ProgressStore

#: The name whose numbers are on the printed worksheets, and in a lesson that nobody has started.
WORKSHEET = "Worksheet"


class StudentSession(SavedWork):
    def __init__(
        self,
        source: Source,
        progress: Progress,
        progress_store: ProgressStore,
        changed: Callable[[], None],
    ) -> None:
        super().__init__(progress, progress_store, changed)
        self.plan = Plan(source, self.progress.seed)
        self.steps = self.plan.steps
        self._indices = {step.name.casefold(): index for index, step in enumerate(self.steps)}
        #: The last step that the teacher allows for now.
        self.held_at: int | None = None
        #: Why some saved games could not be opened.
        self.damaged_games: list[str] = []
        self._changing = True  # Seating the student is not a move.
        self.tables = [(step, step.task) for step in self.steps if isinstance(step.task, PlayTask)]
        for _, table in self.tables:
            table.sit(
                self.progress.student, self.save, progress_store.secret
            )  # A cell can move too.
        self._take_up()
        self._changing = False

    def work(self, step: Step) -> Work:
        return self.progress.at(step.name, step.task.kind if step.task else "words")

    def _take_up(self) -> None:
        """Fit the progress to the lesson, which its teacher may have edited since."""
        for work in self.progress.work:
            work.label = ""
        for step in self.steps:
            self.work(step).label = step.label
        order = {id(self.work(step)): index for index, step in enumerate(self.steps)}
        self.progress.work.sort(key=lambda work: order.get(id(work), len(order)))
        for step, table in self.tables:
            self.damaged_games += table.take_up(self.work(step))

    def _put_away(self) -> None:
        for step, table in self.tables:
            table.store(self.work(step))

    def rename(self, student: str) -> None:
        super().rename(student)
        for step, table in self.tables:
            table.rename(self.work(step), student)

    def to_take_home(self) -> Progress:
        if not self.progress_store.secret:
            return self.progress
        games = {id(self.work(step)): table.may_be_taken_home() for step, table in self.tables}
        work = [
            replace(work, games=games.get(id(work), []), given=None, marked_text=0)
            for work in self.progress.work
        ]
        return replace(self.progress, work=work)

    def counted(self) -> Counter[str]:
        """Every roll on the lesson's tallies."""
        counts: Counter[str] = Counter()
        for step in self.steps:
            if isinstance(step.task, RollTask) and step.task.kind == RollTask.kind:
                counts.update(step.task.counts(self.work(step)))
        return counts

    # Where the student is

    def _index_of(self, name: str) -> int | None:
        return self._indices.get(name.casefold())

    @property
    def reached(self) -> int:
        index = self._index_of(self.progress.reached)
        if index is not None or not self.progress.reached:
            return index or 0
        done = [i for i, step in enumerate(self.steps) if step.task and not self.to_do(step)]
        return max(done, default=0)

    @property
    def place(self) -> int:
        index = self._index_of(self.progress.place)
        wanted = self.reached if index is None else min(index, self.reached)
        return wanted if self.held_at is None else min(wanted, self.held_at)

    def reached_step(self, index: int) -> Step:
        if not 0 <= index <= self.reached:
            raise BeanError(tr("You have not reached that step yet."))
        return self.steps[index]

    def check_not_held(self, index: int) -> None:
        if self.held_at is not None and index > self.held_at:
            raise BeanError(
                tr("Your teacher is holding the class at step {held_at}.", held_at=self.held_at + 1)
            )

    def go(self, index: int) -> None:
        reached = self.reached
        self.check_not_held(index)
        if index == reached + 1 < len(self.steps):
            last = self.steps[reached]
            if last.task and not last.task.may_skip and self.to_do(last):
                raise BeanError(self.to_do(last))
            self.progress.reached = self.steps[index].name
        self.progress.place = self.reached_step(index).name

    def jump_to(self, index: int) -> None:
        """For the teacher, who may pass over any step."""
        index = min(index, len(self.steps) - 1)
        with self.changing():
            furthest = self.steps[max(index, self.reached)].name
            if not self.progress.is_begun:
                self.progress.brought_to = furthest
            self.progress.reached = furthest
            self.progress.place = self.steps[index].name

    def to_do(self, step: Step) -> str:
        return step.task.to_do(self.work(step)) if step.task else ""

    # What they may see

    def marks_of_steps(self) -> list[StepMark]:
        marks, reached = [], self.reached
        for index, step in enumerate(self.steps):
            work = self.work(step)
            mark = StepMark(name=step.name, state="done", label=work.label)
            if index > reached:
                mark["name"], mark["state"] = "", "ahead"
            elif self.to_do(step):
                mark["state"] = "open"
            elif work.label:
                mark["state"] = "right" if work.mark else "shown"
            marks.append(mark)
        return marks

    def step_view(self) -> StepView:
        index = self.place
        step = self.steps[index]
        task, to_do = step.task, self.to_do(step)
        view = StepView(
            index=index,
            name=step.name,
            words=self._shown(step.words),
            task=task.view(self.work(step)) if task else None,
            to_do=to_do,
            may_skip=task is None or task.may_skip,
            from_the_teacher=from_the_teacher(self.work(step)),
            after=[] if to_do else self._shown(step.after),
        )
        if step is self.steps[-1]:
            view["task"] = HandInStep(kind="finish")
        return view

    def _shown(self, parts: list[Node | Recall]) -> list[Node]:
        nodes = (self._recalled(part) if isinstance(part, Recall) else part for part in parts)
        return [part for part in nodes if part is not None]

    def _recalled(self, recall: Recall) -> Node | None:
        step = self.plan.named(recall.step.text)
        assert step is not None and step.task is not None
        task, work = step.task, self.work(step)
        said = (
            task.tested(work) if recall.test and isinstance(task, RollTask) else task.recall(work)
        )
        if said and recall.is_last and isinstance(task, Prediction) and task.outcome():
            said.append(node("p", task.verdict(work)))
        return node("div", *said, look="recalled") if said else None


def from_the_teacher(work: Work) -> str:
    said = []
    if work.given is not None:
        said.append(tr("Your teacher's mark: {mark} of {most}.", mark=work.given, most=work.out_of))
    if work.comment:
        said.append(tr("Your teacher says: {comment}", comment=work.comment))
    return sentences(*said) if said else ""
