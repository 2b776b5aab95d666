"""What every experiment has. Only the number of trials is saved: the seed gives them again."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect
from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import ClassVar

from ....core.display.html import percent
from ....core.errors import BeanError
from ....core.probability.types import Number, Outcome
from ....core.text.words import capitalized, display_name, listing, numeric, recorded, sentences, tr
from ..nodes import node
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..reading.spaces import Measured, Stages, Trial
from ..students.progress import Work
from ..tasks.results import Total
from ..tasks.task import Task, TaskContext, tick_boxes
from ..views import Chart, ExperimentView, Node, RunTrials, SendText, Suspect
from ..wording import counted, name_of_face
from . import reading_off

#: The settings that every experiment takes.
SHARED = ("each", "at least", "at most", *reading_off.SETTINGS)
_MOST_SHOWN = 30


class Experiment(Task):
    kind = "experiment"
    title = tr("Experiment")
    sizes: ClassVar[tuple[int, ...]] = (1, 10, 1000)
    limit = 10_000
    usual_noun = "roll"

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        each, of = block.maybe("each"), block.maybe("of")
        has_no_dice = of is not None and of.text.startswith(("coins", "flips", "spins", "stages"))
        usual_noun = "trial" if has_no_dice else self.usual_noun
        #: What one trial is called.
        self.noun = values.words(each) if each else display_name("lesson", usual_noun)
        #: The heading for a number of them.
        self.nouns = capitalized(display_name("lesson", f"{self.noun}s"))
        self.most = values.whole(block.maybe("at most"), 10, self.limit, self.limit)
        usual = min(self.sizes[-1], self.most)
        self.least = values.whole(block.maybe("at least"), 1, self.most, usual)
        is_asked = any(map(block.every, reading_off.SETTINGS))
        self.chart_question = reading_off.ChartQuestion(context) if is_asked else None

    @abstractmethod
    def trials(self, work: Work) -> list[Trial]: ...

    @abstractmethod
    def run(self, work: Work, many: int, which: int) -> None: ...

    @abstractmethod
    def chart(self, trials: list[Trial]) -> Chart: ...

    @abstractmethod
    def findings(self, trials: list[Trial]) -> list[str]:
        """What the chart shows, in sentences."""

    def observed(self, trials: list[Trial]) -> list[str]:
        """As much of that as can be said before the student has read the chart."""
        return []

    def many(self, trials: int) -> str:
        """Such as "30 rolls"."""
        return counted(trials, self.noun)

    def last_words(self, trial: Trial) -> str:
        return listing(map(name_of_face, trial.shown))

    def suspects(self, trials: list[Trial]) -> list[Suspect]:
        return []

    def _still_to_run(self, work: Work) -> str:
        if work.trials < self.least:
            return tr("Get to {trials} or more.", trials=self.many(self.least))
        return ""

    def to_do(self, work: Work) -> str:
        if work.saw_solution:
            return ""
        if left := self._still_to_run(work):
            return left
        # Work that was finished before its step had a question stays finished.
        return tr("Say what the chart shows.") if self.chart_question and work.asked else ""

    def _is_told(self, work: Work) -> bool:
        return self.chart_question is None or not self.to_do(work)

    def view(self, work: Work) -> ExperimentView:
        trials = self.trials(work)
        last = self.last_words(trials[-1]) if trials else ""
        sizes = [size for size in self.sizes if size <= self.most]
        question = self.chart_question if work.asked else None
        is_due = work.saw_solution or not self._still_to_run(work)
        said = self.findings if self._is_told(work) else self.observed
        return ExperimentView(
            kind="experiment",
            trials=len(trials),
            full=len(trials) >= self.most,
            buttons=[(size, self.many(size)) for size in sizes],
            suspects=self.suspects(trials),
            last=list(trials[-1].shown[-_MOST_SHOWN:]) if trials else [],
            last_words=tr("Last {noun}: {last}", noun=self.noun, last=last) if trials else "",
            chart=self.chart(trials),
            findings=said(trials) if trials else [],
            reading=question.view(work) if question and is_due else None,
            sampler=None,
        )

    def recall(self, work: Work) -> list[Node]:
        if trials := self.trials(work):
            return [node("p", words) for words in self.findings(trials)]
        return [
            node(
                "p",
                tr("You have not run the experiment in “{step}” yet.", step=recorded(work.step)),
            )
        ]

    def sample(self) -> ExperimentView:
        """A run for those who have only paper."""
        return self.view(Work("", self.kind, trials=self.least, saw_solution=True))

    def apparatus(self) -> list[Node]:
        """What paper shows above the chart."""
        return []

    def on_paper(self) -> list[Node]:
        if (question := self.chart_question) is None:
            return []
        return [node("p", node("b", question.asked)), tick_boxes(question.options)]

    def key(self) -> list[Node]:
        if (question := self.chart_question) is None:
            return []
        return [node("p", question.asked, " ", node("b", question.answer))]

    def conclusion(self) -> list[Node]:
        """What the chart on paper shows."""
        answer = [node("p", node("b", self.chart_question.answer))] if self.chart_question else []
        return [*answer, node("p", sentences(*self.sample()["findings"]))]

    def on_read(self, work: Work, command: SendText) -> None:
        if self.chart_question is None or self._still_to_run(work):
            raise BeanError(
                self.to_do(work) or tr("There is nothing to do at that step. Reload the page.")
            )
        self.chart_question.choose(work, command["text"])

    def on_run(self, work: Work, command: RunTrials) -> None:
        if command["many"] not in self.sizes:
            raise BeanError(f"An experiment runs {listing(self.sizes, 'or')} trials at a time.")
        done = len(self.trials(work))
        if command["rev"] == done:
            if self.chart_question and self.to_do(work):
                work.asked = self.chart_question.asked
            self.run(work, min(command["many"], self.most - done), command["which"])


class Repeated(Experiment):
    """The same trial, again and again."""

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        self._key = context.values.key(context.step)
        self._last = Trial(None)
        self._start_again()

    def _start_again(self) -> None:
        self._chance = Random(self._key)
        self._trials: list[Trial] = []

    @abstractmethod
    def trial(self, chance: Random) -> Trial: ...

    def trials(self, work: Work) -> list[Trial]:
        """Only the last has what was `shown`: a class's worth of those would fill the memory."""
        n = min(work.trials, self.most)
        if n < len(self._trials):
            self._start_again()
        while len(self._trials) < n:
            self._last = self.trial(self._chance)
            self._trials.append(_bare(self._last.value))
        return [*self._trials[:-1], self._last] if n else []

    def run(self, work: Work, many: int, which: int) -> None:
        work.trials += many

    def legend_of_the_class(self, total: Total) -> str:
        return tr("The class's {trials}", trials=self.many(total.counts.total()))

    def size_of_the_class(self, total: Total, own: Counter[Outcome]) -> list[str]:
        said = [tr("The class has {trials} in all.", trials=self.many(total.counts.total()))]
        if own:
            said.append(tr("Of those, you have {total}.", total=numeric(own.total(), ",")))
        return said


@lru_cache(4096, typed=True)
def _bare(value: Hashable) -> Trial:
    return Trial(value)


def read_stages(line: Line, values: Values) -> Measured:
    """Dice or tokens, as trials whose value is the whole outcome."""
    space = values.of(line)
    if not isinstance(space, Stages):
        raise line.fault("“of:” must be dice(2), flips(pool) or stages(first, second) here.")
    with line.blamed():
        return _listed(space)


@lru_cache(32)
def _listed(space: Stages) -> Measured:
    exact = space.outcomes()
    trials = [Trial(outcome, outcome) for outcome in exact]
    totals = list(map(float, accumulate(exact.values())))

    def trial(chance: Random) -> Trial:
        # As `chance.choices` draws, without its checks at each of a thousand trials.
        return trials[bisect(totals, chance.random() * totals[-1], 0, len(totals) - 1)]

    return Measured(trial, exact, space.words)


def exactly(chance: Number) -> str:
    if isinstance(chance, Fraction) and 1 < chance.denominator < 1000:
        return numeric(f"{chance} ({percent(chance)})")
    return percent(chance)
