"""`bw.Sampler`: the sampler in a notebook."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

import traitlets

from ...core.arguments import explain_bad_call, read_language, whole
from ...core.display import art
from ...core.errors import BeanError
from ...core.probability.distribution import Distribution
from ...core.probability.outcomes import in_sorted_order
from ...core.probability.types import Outcome, Weight
from ...core.random import read_seed
from ...widgets.activity import ActivityWidget
from ..lessons.views import Device
from .activity import FIRST_SPINNER, MAX_SAMPLES, SamplerActivity
from .model import model_of
from .solution import solve


class Sampler(ActivityWidget[SamplerActivity]):
    """Build a chance model by hand, run it, and see its exact distribution.

    `device` is a Distribution, {kind: count} or a list. `measure` is "result", "count", "total",
    "mean", "wait" or "same". `of` is the kind that is counted or waited for. By default, several
    draws are added up if they are numbers, and otherwise the first kind is counted.
    """

    _esm = traitlets.Unicode(art.bundle("lesson.js")).tag(sync=True)

    @explain_bad_call
    def __init__(
        self,
        device: Distribution | Mapping[Outcome, Weight] | Iterable[Outcome] | None = None,
        draws: int = 1,
        *,
        replace: bool = True,
        seed: int | str | None = None,
        measure: str | None = None,
        of: Outcome = None,
        language: str | None = None,
    ) -> None:
        weights = device.weights() if isinstance(device, Distribution) else device
        look: Device | None = "spinner" if device is None and replace else None
        model = model_of(
            FIRST_SPINNER if weights is None else weights,
            look,
            draws,
            replace=replace,
            measure=measure,
            of=of,
        )
        solve(model)
        activity = SamplerActivity(model, read_seed(seed))
        super().__init__(activity, language=read_language(language))

    @explain_bad_call
    def run(self, n: int) -> Sampler:
        """Take `n` more samples."""
        room = MAX_SAMPLES - self.activity.seen.total()
        self.activity.run(whole(n, "n, the number of samples,", 0, room))
        return self

    @property
    def results(self) -> Distribution:
        """What has been measured so far. Its `weights()` are the counts."""
        seen = self.activity.seen
        if not seen:
            raise BeanError("There are no results yet. Press a button, or call .run(1000).")
        counts = Counter({value: seen[value] for value in in_sorted_order(seen)})
        return Distribution(counts, stages=[self.activity.model.measured_name()])

    @property
    def exact(self) -> Distribution:
        """What the results come to in the long run."""
        return solve(self.activity.model).exact

    @property
    def code(self) -> str:
        """The line of Python that gives `exact`."""
        return solve(self.activity.model).code
