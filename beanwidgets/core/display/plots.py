"""Matplotlib habits shared by every plot. Imported on first use."""

from __future__ import annotations

from functools import partial

from ..errors import BeanError, show
from ..interrupts import uninterrupted
from ..text.words import shown
from .drawable import Drawable

with uninterrupted():
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator, PercentFormatter
    from numpy.typing import ArrayLike


SEAT_COLORS = ("#6d4bd0", "#d9631e", "#0f8a78", "#c2377f", "#2b78c9", "#7d7a12")
SEAT_LINES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)))
BARS, INK = "#a995e6", "#2b2340"


def axes(ax: object, x: str, y: str, *, chances: bool = True) -> Axes:
    """The user's axes or new ones, labelled."""
    if ax is None:
        ax = plt.subplots(figsize=(7, 3.6), layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise BeanError(f"ax must be Matplotlib axes, as from plt.subplots(), not {show(ax)}.")
    ax.set(xlabel=plain(x), ylabel=plain(y))
    ax.spines[["top", "right"]].set_visible(False)
    if chances:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax._ipython_display_ = partial(_show_figure, ax)  # type: ignore[attr-defined]
    return ax


def _show_figure(ax: Axes) -> None:
    """As a cell's last line, axes would print `<Axes: …>`. An open figure is drawn anyway."""
    from IPython.display import display

    figure = ax.get_figure()
    if not plt.fignum_exists(getattr(figure, "number", 0)):
        display(figure)  # type: ignore[no-untyped-call, unused-ignore]


def plain(text: object) -> str:
    """Text that Matplotlib neither reads as mathematics nor hides from a legend."""
    escaped = shown(text).replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def whole_ticks(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))


def lengths(ax: Axes | None, seen: Drawable, exact: Drawable | None, label: str) -> Axes:
    """A histogram of game lengths, under their exact distribution if there is one."""
    ax = axes(ax, seen.stages[0], "Share of games")
    ax.bar(list(seen), [float(share) for _, share in seen.items()], 1, color=BARS, label=label)
    if exact is not None:
        top = max(chance for _, chance in exact.items())
        points = [(n, p) for n, p in exact.items() if n <= max(seen) or p > top / 50]
        ax.plot(
            [n for n, _ in points], [float(p) for _, p in points], ".-", color=INK, label="Exact"
        )
    whole_ticks(ax)
    ax.legend(frameon=False)
    return ax


def seat_line(ax: Axes, xs: ArrayLike, ys: ArrayLike, seat: int, name: str) -> None:
    """Each seat has its own dashes as well as its own colour."""
    ax.plot(xs, ys, color=SEAT_COLORS[seat], ls=SEAT_LINES[seat], label=plain(name))
