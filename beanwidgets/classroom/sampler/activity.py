"""The sampler on screen."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import get_args

from ...core.activity import Activity, Viewer
from ...core.display.html import join, tag
from ...core.errors import BeanError
from ...core.probability.types import Outcome
from ...core.text.words import capitalized, display_name, joined, numeric, sentences, tr
from ..lessons.experiments.bins import name_of_value
from ..lessons.reading.spaces import Trial
from ..lessons.views import Changeable, ExperimentView, RunTrials, SamplerView, SendText
from ..lessons.wording import counted
from . import display
from .model import Model
from .solution import solve

MAX_SAMPLES = 10_000_000
FIRST_SPINNER = {"red": 6, "blue": 4, "yellow": 2}
_SIZES = (1, 10, 1000)
_NOUN = "sample"


class SamplerActivity(Activity):
    """It takes the commands of a lesson's sampler step. Changing the model clears the results."""

    commands = (SendText, RunTrials)

    def __init__(self, model: Model, seed: int) -> None:
        super().__init__()
        self._start = self.model = model
        self._draft, self._chance = "", Random(seed)
        self.seen: Counter[Outcome] = Counter()
        self._last: Trial | None = None

    def run(self, many: int) -> None:
        solve(self.model)  # It refuses a model that cannot be run.
        try:
            for _ in range(min(many, MAX_SAMPLES - self.seen.total())):
                self._last = self.model.trial(self._chance)
                self.seen[self._last.value] += 1
        finally:
            self.changed()

    def view(self, viewer: Viewer) -> SamplerView:
        model, n, last = self.model, self.seen.total(), self._last
        legend = tr("Your {trials}", trials=counted(n, _NOUN))
        nouns = capitalized(display_name("lesson", f"{_NOUN}s"))
        editor = self._start.editor(get_args(Changeable))
        experiment = ExperimentView(
            kind="experiment",
            trials=n,
            full=n >= MAX_SAMPLES,
            buttons=[(size, counted(size, _NOUN)) for size in _SIZES],
            suspects=[],
            last=list(last.shown) if last else [],
            last_words=display.last_words(last) if last else "",
            chart=display.chart_of(model, self.seen, nouns, legend, exact=True),
            findings=display.findings_of(model, self.seen, exact=True),
            reading=None,
            sampler=display.panel_for(model, editor, self._draft, exact=True),
        )
        return SamplerView(kind="sampler", experiment=experiment)

    def stand_in(self) -> dict[str, str]:
        parts = joined(
            ", ",
            [joined(" × ", [numeric(n, ","), name_of_value(k)]) for k, n in self.model.parts[:20]],
        )
        found = display.findings_of(self.model, self.seen, exact=True)
        heading = tr("A sampler: {parts}.", parts=parts)
        lines = [heading, self.model.procedure(), sentences(*found)]
        page = join(*(tag("p", line) for line in lines))
        return {"text/plain": joined("\n", lines), "text/html": page._repr_html_()}

    def _perform(self, viewer: Viewer, action: str, command: object) -> None:
        if action not in ("draft", "run"):
            raise BeanError(tr("That cannot be done at this step. Reload the page."))
        super()._perform(viewer, action, command)

    def _on_draft(self, viewer: Viewer, command: SendText) -> None:
        if command["text"] != self._draft:
            self.model = self._start.edited(command["text"], get_args(Changeable))
            self._draft, self.seen, self._last = command["text"], Counter(), None
            self.changed()

    def _on_run(self, viewer: Viewer, command: RunTrials) -> None:
        if command["many"] in _SIZES and command["rev"] == self.seen.total():
            self.run(command["many"])
