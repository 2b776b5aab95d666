"""The plots of one report, or of several side by side."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from ...core.display import plots
from ...core.display.plots import INK, SEAT_COLORS, SEAT_LINES, plain
from ...core.text.words import tr
from .findings import TURNS, Findings, heading_of, keys_in
from .measures import Figure

Reports = Mapping[Hashable, Findings]

_MARKERS = "osD^vP"
_SMALL = ("ties", "no_winner", "halfway_leader_wins", "lead_changes", "skill", "skill_points")
_INCHES_A_NAME, _MOST_BINS = 0.16, 40


def figure_of(reports: Reports) -> Sheet:
    found = list(reports.values())
    small = [key for key in keys_in(found) if key in _SMALL]
    groups = list(dict.fromkeys(group for each in found for group in each.made))
    longest = max((len(_names_in(found, group)) for group in groups), default=0)
    heights = [3.0, *[2.4] * bool(small), *[1 + _INCHES_A_NAME * longest] * bool(groups)]
    sheet = Sheet(figsize=(10, sum(heights)), layout="constrained")
    top, *rows = sheet.subfigures(len(heights), 1, squeeze=False, height_ratios=heights)[:, 0]
    order, lengths = top.subplots(1, 2)
    if all(each.scores.size for each in found):
        scores = {label: each.scores for label, each in reports.items()}
        _histograms(order, scores, tr("Score"), tr("What is the final score?"))
    else:
        _turn_order(order, reports)
    played = {label: each.lengths for label, each in reports.items()}
    _histograms(lengths, played, tr("{Units}", unit=found[0].unit), tr("How long is a game?"))
    if small:
        for ax, key in zip(rows[0].subplots(1, len(small), squeeze=False)[0], small, strict=True):
            _one_figure(ax, reports, key)
    if groups:
        for ax, group in zip(
            rows[-1].subplots(1, len(groups), squeeze=False)[0], groups, strict=True
        ):
            _made(ax, found, group)
    return sheet


def _points(
    ax: Axes, at: Sequence[float], figures: Sequence[Figure], variant: int, *, across: bool = False
) -> None:
    values, margins = [each.value for each in figures], [min(each.margin, 1e9) for each in figures]
    style: dict[str, Any] = {"fmt": _MARKERS[variant], "color": SEAT_COLORS[variant], "ms": 4}
    if across:
        ax.errorbar(values, at, xerr=margins, lw=0.8, **style)
    else:
        ax.errorbar(at, values, yerr=margins, capsize=3, **style)


def _nudge(variant: int, variants: int) -> float:
    """So that the variants' margins do not hide each other."""
    return 0.6 * (variant - (variants - 1) / 2) / variants


def _turn_order(ax: Axes, reports: Reports) -> None:
    plots.axes(ax, tr("Place in the order of play"), tr("Win share"))
    most = 1
    for variant, each in enumerate(reports.values()):
        figures = [each.figures[key] for key in TURNS if key in each.figures]
        places = [place + 1 + _nudge(variant, len(reports)) for place in range(len(figures))]
        _points(ax, places, figures, variant)
        if len(figures) > 1:
            fair = sum(figure.value for figure in figures) / len(figures)
            ax.axhline(fair, color=INK, lw=0.8, ls="--")
        most = max(most, len(figures))
    ax.set(xticks=range(1, most + 1), xlim=(0.5, most + 0.5))
    ax.set_title(plain(tr("Does it pay to move first?")))


def _histograms(ax: Axes, values: Mapping[Hashable, NDArray[Any]], unit: str, title: str) -> None:
    plots.axes(ax, unit, tr("Share of games"))
    low = min(each.min() for each in values.values())
    high = max(np.quantile(each, 0.999, method="lower") for each in values.values())
    if all((each % 1 == 0).all() for each in values.values()):
        width = (high - low) // _MOST_BINS + 1
        edges = np.arange(low, high + width + 1, width) - 0.5
        plots.whole_ticks(ax)
    else:
        edges = np.histogram_bin_edges([low, high], _MOST_BINS)
    for variant, (label, each) in enumerate(values.items()):
        shares = np.histogram(each, edges)[0] / len(each)
        color, line = SEAT_COLORS[variant], SEAT_LINES[variant]
        ax.stairs(shares, edges, fill=True, color=color, alpha=0.15)
        ax.stairs(shares, edges, color=color, ls=line, label=plain(str(label)))
    if len(values) > 1:
        ax.legend(frameon=False)
    ax.set_title(plain(title))


def _one_figure(ax: Axes, reports: Reports, key: str) -> None:
    plots.axes(ax, "", "", chances=key not in ("lead_changes", "skill_points"))
    for variant, each in enumerate(reports.values()):
        if key not in each.figures:
            continue
        ax.bar(variant, each.figures[key].value, 0.6, color=SEAT_COLORS[variant], alpha=0.3)
        _points(ax, [variant], [each.figures[key]], variant)
        seats = sum(turn in each.figures for turn in TURNS)
        if by_luck := {"skill": each.without_skill, "halfway_leader_wins": 1 / seats}.get(key):
            ax.hlines(by_luck, variant - 0.45, variant + 0.45, color=INK, lw=0.8, ls="--")
    ax.set_xticks(range(len(reports)), [plain(str(label)) for label in reports], rotation=20)
    ax.set(xlim=(-0.8, len(reports) - 0.2))
    ax.set_title(plain(heading_of(key, list(reports.values()))), fontsize=10)


def _names_in(found: Sequence[Findings], group: str) -> list[str]:
    return list(dict.fromkeys(name for each in found for name in each.made.get(group, ())))


def _made(ax: Axes, found: Sequence[Findings], group: str) -> None:
    plots.axes(ax, "", "", chances=False)
    names = _names_in(found, group)
    for variant, each in enumerate(found):
        figures = each.made.get(group, {})
        rows = [names.index(name) + _nudge(variant, len(found)) for name in figures]
        _points(ax, rows, list(figures.values()), variant, across=True)
    ax.set_yticks(range(len(names)), list(map(plain, names)), fontsize=7)
    ax.set(xlim=(-0.02, 1.02), ylim=(len(names) - 0.4, -0.6))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y", lw=0.3)
    ax.set_title(plain(group), fontsize=9, loc="right")
