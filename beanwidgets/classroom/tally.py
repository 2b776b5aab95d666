"""Counts of a real die's faces, and a test of whether it is fair."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core import art
from ..core.checks import friendly, whole
from ..core.display import bar, table, tag
from ..core.errors import BeanError, count, listing, show
from ..core.files import PathLike, write_text
from ..core.interrupts import uninterrupted
from ..core.rounding import Rounded
from ..jumble.dice import COLORS, FACES, read_face

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_ROLLS = 1_000_000
#: The chi-square curve is trusted from this expected count for each face. Below it, we count.
_ENOUGH = 5


class FairnessTest(NamedTuple):
    """Pearson's chi-square against a fair die. `exact` if the p-value was counted."""

    statistic: float
    df: int
    pvalue: float
    n: int
    exact: bool

    @property
    def sentence(self) -> str:
        p = self.pvalue
        often = f"about {Rounded(p):.0%} of the time" if p >= 0.01 else "less than 1% of the time"
        if p < 0.01:
            verdict = "That is strong evidence that this die is not fair."
        elif p < 0.05:
            verdict = "That is evidence that this die is not fair."
        else:
            verdict = (
                "That is no clear evidence of bias, though a small bias could still be hiding."
            )
        method = " With so few rolls, the p-value was counted exactly." if self.exact else ""
        p_text = f"p = {Rounded(p):.3g}" if p >= 1e-6 else "p < 0.000001"
        return (
            f"In {count(self.n, 'roll')}, a fair die gives counts at least this uneven {often} "
            f"(chi-square {Rounded(self.statistic):.2f}, {self.df} degrees of freedom, {p_text}). "
            f"{verdict}{method}"
        )

    def __repr__(self) -> str:
        return self.sentence

    def _repr_html_(self) -> str:
        return tag("p", self.sentence)._repr_html_()


class Tally:
    """How often each face came up. `notes` says how a file was read, and what was passed over."""

    @friendly
    def __init__(self, counts: Mapping[Any, int], notes: Sequence[str] = ()) -> None:
        if not isinstance(counts, Mapping):
            raise BeanError(f'A Tally needs counts, such as {{"red": 3}}, not {show(counts)}.')
        self.counts = dict.fromkeys(FACES, 0)
        for face, n in counts.items():
            self.counts[read_face(face)] += whole(n, f"The count of {face}", 0, MAX_ROLLS)
        self.n = sum(self.counts.values())
        if self.n > MAX_ROLLS:
            raise BeanError(f"That is {self.n:,} rolls, and the limit is {MAX_ROLLS:,}.")
        self.notes = tuple(notes)

    @property
    def die(self) -> dict[str, int]:
        """The counts as weights, for `bw.Jumble(die=tally.die)`."""
        if missing := [color for color in COLORS if not self.counts[color]]:
            raise BeanError(
                f"{listing(missing).capitalize()} never came up in {count(self.n, 'roll')}, so a "
                "game with this die could never end. Roll more, until every colour has come up."
            )
        return dict(self.counts)

    @friendly
    def test(self) -> FairnessTest:
        """How surprising these counts would be from a fair die."""
        if not self.n:
            raise BeanError("There are no rolls to test yet. Roll the die first.")
        sides, squares = len(FACES), sum(n * n for n in self.counts.values())
        statistic = (sides * squares - self.n**2) / self.n
        exact = self.n < _ENOUGH * sides
        if exact:
            ways = sum(_ways(c) for c in _splits(self.n, sides) if sum(n * n for n in c) >= squares)
            pvalue = ways / sides**self.n
        else:
            with uninterrupted():
                from scipy.special import chdtrc

            pvalue = float(chdtrc(sides - 1, statistic))
        return FairnessTest(statistic, sides - 1, pvalue, self.n, exact)

    @friendly
    def plot(self, ax: Axes | None = None) -> Axes:
        """The counts, against what a fair die would give on average."""
        from ..core import plots

        ax = plots.axes(ax, "Face", "Rolls", chances=False)
        colors = ("#ff8a1e", "#2aa84f", "#e02b3c", "#ffd83a", "#9447dc", "#ffffff")
        ax.bar_label(ax.bar(FACES, list(self.counts.values()), color=colors, edgecolor=plots.INK))
        ax.axhline(self.n / len(FACES), color=plots.INK, ls="--", label="A fair die, on average")
        ax.margins(y=0.2)
        ax.legend(frameon=False)
        return ax

    def to_frame(self) -> Any:
        from ..core.frames import pd

        return pd.DataFrame({"face": FACES, "count": self.counts.values()})

    def to_csv(self) -> str:
        return "face,count\n" + "".join(f"{face},{n}\n" for face, n in self.counts.items())

    @friendly
    def save(self, path: PathLike) -> None:
        """Write the counts as CSV, which `bw.read_rolls` reads back."""
        write_text(path, self.to_csv())

    def __add__(self, other: Tally) -> Tally:
        if not isinstance(other, Tally):
            return NotImplemented
        counts = {face: n + other.counts[face] for face, n in self.counts.items()}
        return Tally(counts, self.notes + other.notes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and self.counts == other.counts

    def __repr__(self) -> str:
        rows = [f"{face:8}{n:>7}" for face, n in (*self.counts.items(), ("total", self.n))]
        return "\n".join([*rows, *self.notes])

    def _repr_html_(self) -> str:
        most = max(1, *self.counts.values())
        rows = [
            (art.labelled(face), n, f"{Rounded(n / max(self.n, 1)):.1%}", bar(n / most))
            for face, n in self.counts.items()
        ]
        caption = " ".join([f"{count(self.n, 'roll')}.", *self.notes])
        return table(["Face", "Rolls", "Share", ""], rows, caption)._repr_html_()


def _splits(n: int, parts: int, least: int = 0) -> Iterator[tuple[int, ...]]:
    """Each way to write n as `parts` counts, smallest first."""
    if parts == 1:
        yield (n,)
        return
    for first in range(least, n // parts + 1):
        for rest in _splits(n - first, parts - 1, first):
            yield first, *rest


def _ways(counts: tuple[int, ...]) -> int:
    """How many sequences of rolls give these counts, in any order of the faces."""

    def arrangements(groups: Sequence[int]) -> int:
        return math.factorial(sum(groups)) // math.prod(map(math.factorial, groups))

    return arrangements(counts) * arrangements([counts.count(n) for n in set(counts)])
