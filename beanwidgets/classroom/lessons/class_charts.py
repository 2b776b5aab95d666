"""Charts of what a whole class found."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate

from ...core.game.record import Record
from ...core.text.rounding import Rounded
from ...core.text.words import listing, numeric, tr, tr_plural
from .experiments.charts import Scale, add_column, blank_chart, share
from .views import Chart, Pooled, Tick, Trace

_MOST_LENGTHS = 40


def columns(
    across: str,
    up: str,
    seen: Mapping[str, int],
    *,
    chances: Sequence[float] | None = None,
    own: Sequence[int] = (),
) -> Chart:
    """`seen` is {label: count}. `own` has the places of the columns that the viewer is in."""
    n = sum(seen.values())
    expected = [n * chance for chance in chances or [0.0] * len(seen)]
    chart = blank_chart(across, up, [across, up, tr("Expected")] if chances else [across, up])
    scale = Scale(0, 1.15 * max(2, *seen.values(), *expected))
    chart["y_ticks"] = scale.ticks()
    for i, (label, times) in enumerate(seen.items()):
        middle = add_column(chart, len(seen), scale.place(times), scale.place(expected[i]))
        row = [label, numeric(times, ","), numeric(Rounded(expected[i]), ",.1f")]
        chart["rows"].append(row[: len(chart["heads"])])
        if i % math.ceil(len(seen) / 13) == 0:
            chart["x_ticks"].append(Tick(at=middle, label=label))
    chart["marks"] = [chart["stops"][place] for place in sorted(set(own))]
    chart["legend"] = [("column", tr("The class"))]
    if chances:
        chart["legend"].append(("outline", tr("Expected, from the exact chances")))
    if own:
        chart["legend"].append(("mark", tr("You")))
    return chart


def shares(across: str, seen: Sequence[tuple[str, float]], exact: Sequence[float] | None) -> Chart:
    """A column for each share, under the outline of its exact chance if that may be shown."""
    heads = [across, tr("The class"), *[tr("The exact chance")] * bool(exact)]
    chart = blank_chart(across, tr("Share"), heads)
    scale = Scale(0, min(1.0, 1.25 * max(0.04, *(part for _, part in seen), *(exact or ()))))
    chart["y_ticks"] = scale.ticks(percent=True)
    for i, (label, part) in enumerate(seen):
        outline = scale.place(exact[i]) if exact else 0
        middle = add_column(chart, len(seen), scale.place(part), outline)
        chart["x_ticks"].append(Tick(at=middle, label=label))
        chart["rows"].append([label, share(part), *([share(exact[i])] if exact else [])])
    chart["legend"] = [("column", tr("The class"))]
    if exact:
        chart["legend"].append(("outline", tr("The exact chance")))
    return chart


def settling(name: str, rolled: Sequence[int], hits: Sequence[int], chance: float) -> Chart:
    """The share after everybody's first roll, then after everybody's second, and so on."""
    points = list(zip(accumulate(rolled), accumulate(hits), strict=True))
    chart = blank_chart(tr("The class's rolls"), tr("Share so far"), [tr("Rolls"), name])
    across, up = Scale(0, max(30, points[-1][0])), Scale(0, min(1.0, 3 * chance))
    chart["x_ticks"], chart["y_ticks"] = across.ticks(), up.ticks(percent=True)
    sizes = [across.high * (i / 40) ** 2 for i in range(1, 41)]
    margins = [(across.place(n), 2 * math.sqrt(chance * (1 - chance) / n)) for n in sizes]
    upper = [(x, up.place(chance + margin)) for x, margin in margins]
    lower = [(x, up.place(chance - margin)) for x, margin in reversed(margins)]
    line = [(across.place(n), up.place(seen / n)) for n, seen in points]
    chart["traces"] = [Trace(name=name, points=line, band=upper + lower, exact=up.place(chance))]
    chart["legend"] = [
        ("trace-0", name),
        ("level", tr("The exact chance")),
        ("band", tr("Where a fair die is, about 19 times in 20")),
    ]
    chart["rows"] = [
        [numeric(n, ","), numeric(f"{seen:,} ({share(seen / n)})")] for n, seen in points
    ]
    chart["stops"] = [x for x, _ in line]
    return chart


def table_of(record: Record) -> Hashable:
    """The same for games whose lengths have the same distribution."""
    return record.definition.key, record.rules, record.bots


def lengths(
    like: Record,
    seen: Counter[int],
    *,
    exact: Mapping[float, float] | None = None,
    own: Sequence[int] = (),
) -> Pooled:
    """The lengths of finished games, at tables such as this one."""
    unit, games = like.definition.unit, seen.total()
    mean = sum(length * times for length, times in seen.items()) / games
    findings = [
        tr_plural(
            "{n} finished game, with a mean of {mean} {units}.",
            "{n} finished games, with a mean of {mean} {units}.",
            games,
            mean=numeric(Rounded(mean), ".1f"),
            unit=unit,
        )
    ]
    if own:
        findings.append(tr("Yours, in {units}: {own}.", unit=unit, own=listing(own)))
    likely = [int(length) for length, chance in (exact or {}).items() if chance > 0.003]
    low, high = min([*seen, *likely]), max([*seen, *likely])
    size = math.ceil((high - low + 1) / _MOST_LENGTHS)
    starts = range(low, high + 1, size)
    bars = {
        str(start) if size == 1 else f"{start}–{start + size - 1}": range(start, start + size)
        for start in starts
    }
    chances = None
    if exact:
        chances = [sum(exact.get(length, 0) for length in bar) for bar in bars.values()]
        expected = sum(length * chance for length, chance in exact.items())
        findings.append(
            tr("The exact mean is {expected}.", expected=numeric(Rounded(expected), ".1f"))
        )
        if len(like.players) > 2:
            findings.append(tr("It takes people to play as the usual bot does."))
        findings.append(tr("Short games finish first, so wait for the last before you compare."))
    elif exact is not None:
        findings.append(tr("Working out the exact curve…"))
    chart = columns(
        tr("{Units}", unit=unit),
        tr("Games"),
        {label: sum(seen[length] for length in bar) for label, bar in bars.items()},
        chances=chances,
        own=[(length - low) // size for length in own],
    )
    return Pooled(findings=findings, bars=[], charts=[chart])
