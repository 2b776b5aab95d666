"""A model's samples as a chart and in words, for the widget and for a lesson."""

from __future__ import annotations

from collections import Counter

from ...core.display.diagrams import number
from ...core.display.html import percent
from ...core.probability.algebra import in_floats
from ...core.probability.outcomes import is_number
from ...core.probability.types import Outcome
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr
from ..lessons.experiments.bins import bins_for, name_of_value, pile_chart
from ..lessons.experiments.charts import blank_chart
from ..lessons.experiments.experiment import exactly
from ..lessons.reading.spaces import Trial
from ..lessons.views import Chart, ModelEditor, SamplerPanel
from .model import Model
from .solution import problem_with, solve


def chart_of(model: Model, seen: Counter[Outcome], up: str, legend: str, *, exact: bool) -> Chart:
    if problem_with(model):
        return blank_chart(model.measured_name(), up, [])
    solution = solve(model)
    bins, outline = solution.bins, solution.outline
    if not exact and model.measure == "count":  # Where the tails were cut would give it away.
        bins = bins_for(dict.fromkeys(range(model.draws + 1), 1), cut_tails=False)
        outline = [0.0] * bins.size
    chart = pile_chart(
        bins,
        seen,
        outline,
        across=model.measured_name(),
        up=up,
        legend=legend,
        outline_name=tr("The exact distribution") if exact else "",
    )
    kinds = {name_of_value(kind): kind for kind in model.weights if isinstance(kind, str)}
    for column, (label, *_) in zip(chart["columns"], chart["rows"], strict=True):
        if label in kinds:
            column["kind"] = kinds[label]
    if exact:
        chart["heads"].append(tr("The exact chance"))
        for row, chance in zip(chart["rows"], outline, strict=True):
            row.append(number(chance))
    return chart


def findings_of(model: Model, seen: Counter[Outcome], *, exact: bool) -> list[str]:
    if not seen:
        return []
    n, chances = seen.total(), in_floats(solve(model).exact.weights())
    if model.measure != "same" and all(map(is_number, chances)):
        own = sum(float(value) * times for value, times in seen.items()) / n
        mean = sum(float(value) * chance for value, chance in chances.items())
        said = tr("The mean of your results is {mean}.", mean=numeric(Rounded(own), ",.2f"))
        truth = tr("In the long run it is {mean}.", mean=numeric(Rounded(mean), ",.2f"))
    else:
        value = True if model.measure == "same" else seen.most_common(1)[0][0]
        said = tr(
            "“{result}” came up in {hits} of {trials} ({share}).",
            result=name_of_value(value),
            hits=numeric(seen[value], ","),
            trials=numeric(n, ","),
            share=percent(seen[value] / n),
        )
        chance = dict(solve(model).exact.items()).get(value, 0)
        truth = tr("The exact chance is {chance}.", chance=exactly(chance))
    return [said, truth] if exact else [said]


def last_words(trial: Trial) -> str:
    return tr("Result: {result}", result=name_of_value(trial.value))


def panel_for(model: Model, editor: ModelEditor, draft: str, *, exact: bool) -> SamplerPanel:
    problem = problem_with(model)
    solution = solve(model) if exact and not problem else None
    return SamplerPanel(
        editor=editor,
        draft=draft,
        problem=problem,
        working=solution.working if solution else "",
        code=solution.code if solution else "",
    )
