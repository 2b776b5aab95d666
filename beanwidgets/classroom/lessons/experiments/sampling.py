"""The sampler as a lesson's experiment."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random

from ....core.errors import BeanError
from ....core.probability.outcomes import is_number
from ....core.probability.types import Outcome
from ....core.text.words import tr
from ...sampler import display
from ...sampler.solution import problem_with, solve
from ..drawings.devices import model_picture
from ..nodes import node
from ..reading import models
from ..reading.spaces import Trial
from ..students.progress import Work
from ..tasks.results import Result, Total
from ..tasks.task import TaskContext
from ..tasks.unmarked import within_limit
from ..views import Chart, ExperimentView, Node, Pooled, SendText
from .experiment import SHARED, Repeated


class Sampling(Repeated):
    """Changing the model starts its trials afresh. A step that was done stays done."""

    usual_noun = "sample"
    limit = 5000
    pooled = True

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block = context.block
        block.allow(*models.SETTINGS, "hidden", "must change", *SHARED)
        self._start = self._model = models.read_model(block, context.values)
        self._hidden = block.flag("hidden")
        self._may_change = models.read_changeable(block, [])
        if self._hidden and "weights" in self._may_change:
            raise block.one("hidden").fault("What is hidden cannot have its weights changed.")
        self._must_change = block.flag("must change")
        if self._must_change and not self._may_change:
            raise block.one("must change").fault("Say what may be changed, as in: change: weights")
        with block.line.blamed():
            solve(self._start)
        self._draft, self._shows_exact = "", True

    def trial(self, chance: Random) -> Trial:
        return self._model.trial(chance)

    def trials(self, work: Work) -> list[Trial]:
        """Everything that is drawn from `work` starts here, so this takes up its model."""
        if work.model != self._draft:
            self._model, self._draft = self._start, work.model
            with suppress(BeanError):  # Its lesson may have been edited since.
                self._model = self._start.edited(work.model, self._may_change)
            self._start_again()
        self._shows_exact = not self._hidden and self._is_told(work)
        return [] if problem_with(self._model) else super().trials(work)

    def _still_to_run(self, work: Work) -> str:
        left = super()._still_to_run(work)
        if not left and self._must_change and work.model in ("", self._start.text()):
            return tr("Now change the model, and run it again.")
        return left

    def run(self, work: Work, many: int, which: int) -> None:
        solve(self._model)  # It refuses a model that cannot be run.
        super().run(work, many, which)

    def on_draft(self, work: Work, command: SendText) -> None:
        if command["text"] != work.model:
            self._start.edited(within_limit(command["text"], 8000), self._may_change)
            work.saw_solution = not self.to_do(work)
            work.model, work.trials = command["text"], 0

    def view(self, work: Work) -> ExperimentView:
        view = super().view(work)
        editor = self._start.editor(self._may_change, hidden=self._hidden)
        view["sampler"] = display.panel_for(
            self._model, editor, work.model, exact=self._shows_exact
        )
        if trials := self.trials(work):
            view["last_words"] = display.last_words(trials[-1])
        return view

    def chart(self, trials: list[Trial]) -> Chart:
        legend = tr("Your {trials}", trials=self.many(len(trials)))
        return display.chart_of(
            self._model, _seen(trials), self.nouns, legend, exact=self._shows_exact
        )

    def findings(self, trials: list[Trial]) -> list[str]:
        return display.findings_of(self._model, _seen(trials), exact=not self._hidden)

    def apparatus(self) -> list[Node]:
        return (
            [node("p", self._start.procedure())] if self._hidden else [model_picture(self._start)]
        )

    def result(self, work: Work) -> Result | None:
        seen, given = _seen(self.trials(work)), dict(self._start.parts)
        # Nothing that a student has typed may reach another's screen.
        is_plain = all(kind in given or is_number(kind) for kind, _ in self._model.parts)
        return Result(self._model, seen) if seen and is_plain else None

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        legend = self.legend_of_the_class(total)
        chart = display.chart_of(
            self._model, total.counts, self.nouns, legend, exact=not self._hidden
        )
        return Pooled(findings=self.size_of_the_class(total, own), bars=[], charts=[chart])


def _seen(trials: list[Trial]) -> Counter[Outcome]:
    return Counter([trial.value for trial in trials])
