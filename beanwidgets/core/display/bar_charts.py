"""A distribution as bars, with a simulation or a normal curve over them."""

from __future__ import annotations

import math
import numbers
from collections.abc import Hashable, Mapping
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from ..errors import BeanError
from ..probability import algebra
from ..probability.types import Outcome
from . import diagrams
from .drawable import Drawable
from .plots import BARS, INK, SEAT_COLORS, axes, plain, whole_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes


#: Past this many, bars are thinner than a pixel, and slow to draw one by one.
_MOST_BARS = 400
_MOST_LABELLED = 14
_NEVER = "#b9b4c7"


class _Layout(NamedTuple):
    """Where each value that is drawn stands. `step` is 0 if they are merely in a row."""

    places: dict[Outcome, float]
    step: float


def distribution_bars(
    space: Drawable, ax: Axes | None, simulated: Drawable | None, *, normal: bool
) -> Axes:
    chances = algebra.in_floats(space.weights())
    shares = {} if simulated is None else algebra.in_floats(simulated.weights())
    layout = _lay_out(chances, shares, to_scale=normal)
    curve = _normal_curve(space, layout) if normal else None
    ax = axes(ax, diagrams.heading(space), "Chance")
    _draw_bars(ax, space, chances, layout, labelled=not (shares or normal))
    _label_values(ax, layout)
    if shares:
        seen = [value for value in layout.places if value in shares]
        xs, size = [layout.places[value] for value in seen], 6 if len(seen) < 60 else 3
        ax.plot(xs, [shares[value] for value in seen], "o", color=INK, ms=size, label="Simulated")
    if curve is not None:
        ax.plot(*curve, color=SEAT_COLORS[1], label="Normal curve")
    if shares or normal:
        ax.legend(frameon=False, fontsize=9)
        ax.margins(y=0.25)
    ax.set_title(plain(f"{space.title}\n{space.method}".strip()), fontsize=10, wrap=True)
    return ax


def _lay_out(
    chances: Mapping[Outcome, float], shares: Mapping[Outcome, float], *, to_scale: bool
) -> _Layout:
    values = list({**chances, **shares})
    in_a_row = _Layout({value: place for place, value in enumerate(values)}, 0)
    finite = [value for value in values if value != math.inf]
    if not finite or not all(isinstance(v, numbers.Real) and math.isfinite(v) for v in finite):
        return in_a_row
    whole = all(isinstance(v, numbers.Integral) and not isinstance(v, bool) for v in finite)
    if not (whole or to_scale or len(finite) > _MOST_LABELLED):
        return in_a_row
    step = float(algebra.step_of([algebra.exact_value(value) for value in finite]))
    if len(finite) > 40:
        # Tails too thin to see would squeeze the rest of the plot.
        heights = {value: max(chances.get(value, 0), shares.get(value, 0)) for value in finite}
        floor = max(heights.values()) / 500
        visible = [value for value in finite if heights[value] >= floor]
        low, high = min(visible), max(visible)
        finite = [value for value in finite if low <= value <= high]
    places = {value: float(value) for value in finite}
    if math.inf in values:
        low, high = min(places.values()), max(places.values())
        places[math.inf] = high + max(2 * step, (high - low) / 7)
    return _Layout(places, step)


def _draw_bars(
    ax: Axes, space: Drawable, chances: Mapping[Hashable, float], at: _Layout, *, labelled: bool
) -> None:
    drawn = [value for value in chances if value in at.places]
    xs, heights = [at.places[value] for value in drawn], [chances[value] for value in drawn]
    colors = [_NEVER if value == math.inf else BARS for value in drawn]
    if len(drawn) > _MOST_BARS:
        ax.vlines(xs, 0, heights, colors=colors, lw=1.5, label="Chance")
        ax.set_ylim(bottom=0)
        return
    # Values that lie far apart would otherwise get bars too thin to see.
    width = max(0.8 * (at.step or 1), (max(xs, default=0) - min(xs, default=0)) / _MOST_BARS / 2)
    bars = ax.bar(xs, heights, width, color=colors, label="Chance")
    if labelled and len(space) <= _MOST_LABELLED:
        exact = dict(space.items())
        ax.bar_label(bars, [diagrams.number(exact[value]) for value in drawn], fontsize=9)


def _label_values(ax: Axes, layout: _Layout) -> None:
    places = layout.places
    if not layout.step:
        every = 1 + len(places) // 45
        names = [plain(diagrams.label(value)) for value in list(places)[::every]]
        ax.set_xticks(range(0, len(places), every), names, rotation=90 if len(places) > 7 else 0)
        return
    finite = [x for value, x in places.items() if value != math.inf]
    if all(x.is_integer() for x in finite):
        whole_ticks(ax)
    if math.inf in places:
        ticks = [x for x in ax.get_xticks() if min(finite) <= x <= max(finite)] or finite[:1]
        names = [*(f"{x:g}" for x in ticks), diagrams.label(math.inf)]
        ax.set_xticks([*ticks, places[math.inf]], names)


def _normal_curve(space: Drawable, layout: _Layout) -> tuple[list[float], list[float]]:
    mean, sd = float(space.mean()), space.sd()
    if not 0 < sd < math.inf:
        raise BeanError(
            "A normal curve needs values that vary, and are all finite. Leave normal out, or "
            "drop an infinite value with .given(math.isfinite)."
        )
    low = min(*layout.places.values(), mean - 3 * sd)
    high = max(*layout.places.values(), mean + 3 * sd)
    xs, curve = [low + (high - low) * i / 300 for i in range(301)], NormalDist(mean, sd)
    # A bar's height is the area under the curve over one step.
    return xs, [curve.pdf(x) * layout.step for x in xs]
