"""One of these dice is loaded. Bayes' rule shifts the belief after every roll."""

from __future__ import annotations

from functools import lru_cache

from ....core import random
from ....core.arguments import whole
from ....core.display.html import percent
from ....core.text.words import listing, tr, tr_plural
from ....jumble import FACES
from ....jumble.rules.dice import WILD
from ..reading.spaces import Trial
from ..students.progress import Work
from ..tasks.task import TaskContext
from ..views import Chart, ExperimentView, Suspect, Trace
from ..wording import name_of_face
from .charts import Scale, blank_chart
from .experiment import SHARED, Experiment

NAMES = "ABCD"


class Beliefs(Experiment):
    """Finding the loaded die. A trial's value is the die rolled, and the beliefs afterwards."""

    sizes = (1, 10)
    limit = 200

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("dice", "loaded", "weight", *SHARED)
        self._names = list(NAMES[: values.whole(block.maybe("dice"), 2, len(NAMES), 3)])
        line = block.one("loaded")
        if (loaded := values.of(line)) not in self._names:
            raise line.fault(f"The loaded die is {listing(map(repr, self._names), 'or')}.")
        self._loaded = self._names.index(loaded)
        #: The loaded die's weight for a Wild Hand. Each of its other faces has 1.
        self._weight = values.whole(block.one("weight"), 2, 20)
        self._key = values.key(context.step)

    def _faces(self, *, loaded: bool) -> dict[str, int]:
        return {face: self._weight if loaded and face == WILD else 1 for face in FACES}

    def trials(self, work: Work) -> list[Trial]:
        fair, loaded = self._faces(loaded=False), self._faces(loaded=True)
        weights, trials = [1.0] * len(self._names), []
        for i, number in enumerate(work.rolls[: self.most]):
            die = (number - 1) % len(self._names)
            faces = loaded if die == self._loaded else fair
            face = random.pick(random.draw(self._key, i), list(faces.items()))
            weights[die] *= loaded[face] / sum(loaded.values()) * len(fair)
            trials.append(Trial((die, [weight / sum(weights) for weight in weights]), (face,)))
        return trials

    def run(self, work: Work, many: int, which: int) -> None:
        die = whole(which, "The die", 0, len(self._names) - 1)
        work.rolls += [die + 1] * many
        work.trials = len(work.rolls)

    def sample(self) -> ExperimentView:
        in_turn = [i % len(self._names) + 1 for i in range(self.least)]
        return self.view(Work("", self.kind, rolls=in_turn))

    def last_words(self, trial: Trial) -> str:
        letter = self._names[trial.value[0]]
        return tr("die {letter} showed {face}", letter=letter, face=name_of_face(trial.shown[0]))

    def _history(self, trials: list[Trial]) -> list[list[float]]:
        even = [1 / len(self._names)] * len(self._names)
        return [even, *(trial.value[1] for trial in trials)]

    def suspects(self, trials: list[Trial]) -> list[Suspect]:
        found = []
        for die, belief in enumerate(self._history(trials)[-1]):
            faces = [trial.shown[0] for trial in trials if trial.value[0] == die]
            record = tr(
                "{wild_hands} in {rolls}",
                wild_hands=tr_plural("{n} Wild Hand", "{n} Wild Hands", faces.count(WILD)),
                rolls=tr_plural("{n} roll", "{n} rolls", len(faces)),
            )
            name = tr("Die {letter}", letter=self._names[die])
            found.append(Suspect(name=name, belief=belief, percent=_unsure(belief), record=record))
        return found

    def chart(self, trials: list[Trial]) -> Chart:
        names = [tr("Die {letter}", letter=name) for name in self._names]
        chart = blank_chart(
            tr("Rolls"), tr("Chance that it is loaded"), [tr("Roll"), tr("Seen"), *names]
        )
        across, up = Scale(0, max(self.least, len(trials))), Scale(0, 1)
        chart["x_ticks"], chart["y_ticks"] = across.ticks(), up.ticks(percent=True)
        history = self._history(trials)
        stops = chart["stops"] = [across.place(n) for n in range(len(history))]
        for die, name in enumerate(names):
            points = [(stop, up.place(now[die])) for stop, now in zip(stops, history, strict=True)]
            chart["traces"].append(Trace(name=name, points=points, band=[], exact=None))
            chart["legend"].append((f"trace-{die}", name))
        for n, beliefs in enumerate(history):
            seen = self.last_words(trials[n - 1]) if n else tr("nothing yet")
            chart["rows"].append([str(n), seen, *map(_unsure, beliefs)])
        return chart

    def observed(self, trials: list[Trial]) -> list[str]:
        return self.findings(trials)

    def findings(self, trials: list[Trial]) -> list[str]:
        return [
            tr(
                "{name}: {record}. The chance that it is loaded is {percent}.",
                name=die["name"],
                record=die["record"],
                percent=die["percent"],
            )
            for die in self.suspects(trials)
        ]


@lru_cache(4096)  # The whole history is written again at every click.
def _unsure(belief: float) -> str:
    """No run of rolls proves anything, even where a float has rounded to 1."""
    return percent(min(belief, 1 - 1e-9))
