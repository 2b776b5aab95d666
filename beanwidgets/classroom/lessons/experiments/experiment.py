"""What every experiment has. Only the number of trials is saved: the seed gives them again."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import ClassVar

from ....core.display.html import percent
from ....core.errors import BeanError
from ....core.probability.types import Number
from ....core.text.words import capitalized, display_name, listing, numeric, recorded, tr
from ..nodes import node
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..reading.spaces import Measured, Stages, Trial
from ..students.progress import Work
from ..tasks.task import Task, TaskContext
from ..views import Chart, ExperimentView, Node, RunTrials, Suspect
from ..wording import counted, name_of_face

#: The settings that every experiment takes.
SHARED = ("each", "at least", "at most")
_MOST_SHOWN = 30


class Experiment(Task):
    kind = "experiment"
    title = tr("Experiment")
    sizes: ClassVar[tuple[int, ...]] = (1, 10, 1000)
    limit: ClassVar[int] = 10_000

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        each = block.maybe("each")
        #: What one trial is called.
        self.noun = values.words(each) if each else display_name("lesson", "roll")
        #: The heading for a number of them.
        self.nouns = capitalized(display_name("lesson", f"{self.noun}s"))
        self.most = values.whole(block.maybe("at most"), 10, self.limit, self.limit)
        usual = min(self.sizes[-1], self.most)
        self.least = values.whole(block.maybe("at least"), 1, self.most, usual)

    @abstractmethod
    def trials(self, work: Work) -> list[Trial]: ...

    @abstractmethod
    def run(self, work: Work, many: int, which: int) -> None: ...

    @abstractmethod
    def chart(self, trials: list[Trial]) -> Chart: ...

    @abstractmethod
    def findings(self, trials: list[Trial]) -> list[str]:
        """What the chart shows, in sentences."""

    def many(self, trials: int) -> str:
        """Such as "30 rolls"."""
        return counted(trials, self.noun)

    def last_words(self, trial: Trial) -> str:
        return listing(map(name_of_face, trial.shown))

    def suspects(self, trials: list[Trial]) -> list[Suspect]:
        return []

    def to_do(self, work: Work) -> str:
        enough = work.trials >= self.least
        return "" if enough else tr("Get to {trials} or more.", trials=self.many(self.least))

    def view(self, work: Work) -> ExperimentView:
        trials = self.trials(work)
        last = self.last_words(trials[-1]) if trials else ""
        sizes = [size for size in self.sizes if size <= self.most]
        return ExperimentView(
            kind="experiment",
            trials=len(trials),
            full=len(trials) >= self.most,
            buttons=[(size, self.many(size)) for size in sizes],
            suspects=self.suspects(trials),
            last=list(trials[-1].shown[-_MOST_SHOWN:]) if trials else [],
            last_words=tr("Last {noun}: {last}", noun=self.noun, last=last) if trials else "",
            chart=self.chart(trials),
            findings=self.findings(trials) if trials else [],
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
        return self.view(Work("", self.kind, trials=self.least))

    def on_paper(self) -> list[Node]:
        return [node("p", words) for words in self.sample()["findings"]]

    def on_run(self, work: Work, command: RunTrials) -> None:
        if command["many"] not in self.sizes:
            raise BeanError(f"An experiment runs {listing(self.sizes, 'or')} trials at a time.")
        done = len(self.trials(work))
        if command["rev"] == done:
            self.run(work, min(command["many"], self.most - done), command["which"])


class Repeated(Experiment):
    """The same trial, again and again."""

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        self._key = context.values.key(context.step)
        self._chance = Random(self._key)
        self._trials: list[Trial] = []
        self._last = Trial(None)

    @abstractmethod
    def trial(self, chance: Random) -> Trial: ...

    def trials(self, work: Work) -> list[Trial]:
        """Only the last has what was `shown`: a class's worth of those would fill the memory."""
        n = min(work.trials, self.most)
        if n < len(self._trials):
            self._chance, self._trials = Random(self._key), []
        while len(self._trials) < n:
            self._last = self.trial(self._chance)
            self._trials.append(_bare(self._last.value))
        return [*self._trials[:-1], self._last] if n else []

    def run(self, work: Work, many: int, which: int) -> None:
        work.trials += many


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
