"""Counts of a real die's faces, and of the groups that rolled it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ...core.arguments import explain_bad_call, items_of, weight_of, whole
from ...core.display import art
from ...core.display.html import bar, join, table, tag
from ...core.errors import BeanError, count, show, unknown
from ...core.probability.distribution import Distribution
from ...core.storage.files import PathLike, write_text
from ...core.text.rounding import Rounded
from ...core.text.words import listing
from ...jumble.rules.dice import COLORS, FACES
from ..results.report_table import ReportTable
from . import chi_square, verdicts
from .faces import COIN, USUAL, Faces, read_faces
from .verdicts import Comparison, FairnessTest

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

MAX_ROLLS, MAX_GROUPS = 1_000_000, 2000
#: Heads the groups in a saved file. Whatever is under it is a name, even "Total" or "1".
SAVED_GROUP = "saved group"
_GROUPS_SHOWN = 40
_NO_GROUP = "Other rolls"
_NUMBERS = [str(n) for n in range(1, len(FACES) + 1)]


class Tally:
    """How often each face came up. `notes` says how a file was read, and what was passed over.

    For anything but a die of six faces, `faces` is "coin", a number of sides, or a list of labels.
    """

    @explain_bad_call
    def __init__(
        self, counts: Mapping[Any, int], notes: Sequence[str] = (), *, faces: object = None
    ) -> None:
        if not isinstance(counts, Mapping):
            raise BeanError(f'A Tally needs counts, such as {{"red": 3}}, not {show(counts)}.')
        self.faces = read_faces(faces)
        self.counts = dict.fromkeys(self.faces.names, 0)
        for face, n in counts.items():
            self.counts[self.faces.read(face)] += whole(n, f"The count of {face}", 0, MAX_ROLLS)
        self.n = sum(self.counts.values())
        if self.n > MAX_ROLLS:
            raise BeanError(f"That is {self.n:,} rolls, and the limit is {MAX_ROLLS:,}.")
        self.notes = tuple(notes)
        #: The faces were given as 1 to 6, so they are shown as that.
        self.numbered = bool(counts) and all(str(face).strip().isdigit() for face in counts)
        #: By student or group where a file names them, and otherwise by column.
        self.groups = Groups()
        #: Other values of `by` that would group the file that it was read from.
        self.other_groupings: tuple[str, ...] = ()

    @classmethod
    def of_groups(
        cls,
        groups: Mapping[str, Tally | Mapping[Any, int] | Sequence[int]],
        *,
        faces: object = None,
    ) -> Tally:
        """The pool of {name: a tally, or its counts}."""
        if not isinstance(groups, Mapping):
            raise BeanError(
                f'of_groups needs names with their counts, such as {{"Ada": {{1: 4, 2: 6}}}}, not '
                f"{show(groups)}."
            )
        die = read_faces(faces)
        tallies = (
            own if isinstance(own, Tally) else cls(_by_face(own, "Counts", die), faces=die)
            for own in groups.values()
        )
        return cls.pooled(map(cls.as_group, tallies, map(str, groups)))

    @classmethod
    def pooled(cls, tallies: Iterable[Tally]) -> Tally:
        """All of them added up. Groups with the same name are joined."""
        parts = list(tallies)
        total = cls._added(parts)
        total.notes = tuple(note for part in parts for note in part.notes)
        others = (by for part in parts for by in part.other_groupings)
        total.other_groupings = tuple(dict.fromkeys(others))
        if any(part.groups for part in parts):
            named: dict[str, tuple[str, list[Tally]]] = {}
            for part in parts:
                for name, group in (part.groups or {_NO_GROUP: part}).items():
                    if group.n:
                        named.setdefault(name.casefold(), (name, []))[1].append(group)
            total.groups = Groups({name: cls._added(own) for name, own in named.values()})
        return total

    @classmethod
    def _added(cls, parts: Sequence[Tally]) -> Tally:
        faces, *others = {part.faces for part in parts} or {USUAL}
        if others:
            raise BeanError(
                "These tallies are of dice with different faces, so they do not add up."
            )
        counts = {face: sum(part.counts[face] for part in parts) for face in faces.names}
        total = cls(counts, faces=faces)
        rolled = [part for part in parts if part.n] or parts
        total.numbered = bool(rolled) and all(part.numbered for part in rolled)
        return total

    def as_group(self, name: str) -> Tally:
        """The same rolls, as one group with this name."""
        named = self._added([self])
        named.notes, named.groups = self.notes, Groups({name: self._added([self])})
        return named

    def _names(self) -> Sequence[str]:
        """Each face as the class knows it."""
        return _NUMBERS if self.numbered and self.faces.is_usual else self.faces.names

    @property
    def die(self) -> dict[str, int]:
        """The counts as weights, for `bw.Jumble(die=tally.die)`."""
        if not self.faces.is_usual:
            raise BeanError("Jumble's die has six faces, and this tally is of something else.")
        colors = zip(COLORS, self._names(), strict=False)
        if missing := [shown for color, shown in colors if not self.counts[color]]:
            raise BeanError(
                f"{listing(missing).capitalize()} never came up in {count(self.n, 'roll')}, so a "
                "game with this die could never end. Roll more, until every colour has come up."
            )
        return dict(self.counts)

    @explain_bad_call
    def test(self, die: object = None) -> FairnessTest:
        """How surprising these counts would be from a fair die, or from `die`: {face: weight}."""
        fair = [Fraction(1, len(self.counts))] * len(self.counts)
        chances = fair if die is None else _read_chances(die, self.faces)
        if not self.n:
            raise BeanError("There are no rolls to test yet. Roll the die first.")
        test = FairnessTest.of(chi_square.against_die(list(self.counts.values()), chances), self.n)
        test.fair, test.thing = chances == fair, "coin" if self.faces == COIN else "die"
        if test.fair and self.faces.is_usual:
            self._note_missing_faces(test)
        if 1 < len(self.groups) <= MAX_GROUPS:
            test.comparison = self.compare()
        return test

    def _note_missing_faces(self, test: FairnessTest) -> None:
        """A die with fewer faces fails the test however fair it is, so ask about that."""
        counts = list(self.counts.values())
        four_sided = verdicts.looks_four_sided(counts)
        failed = test.pvalue < verdicts.CLEAR
        if not (verdicts.missing_is_surprising(counts) or (four_sided and failed)):
            return
        test.missing_faces = verdicts.ask_about_sides(counts, self._names())
        seen = [n for n in counts if n]
        among_seen = chi_square.against_die(seen, [Fraction(1, len(seen))] * len(seen))
        if four_sided or (len(seen) > 2 and among_seen.pvalue >= verdicts.STRONG):
            test.may_lack_faces = True
            test.missing_faces += (
                " If it does, that is a sign of bias. If not, test the faces that it has, with "
                f"test(die={[min(n, 1) for n in counts]})."
            )

    @explain_bad_call
    def compare(self, other: Tally | None = None) -> Comparison:
        """How surprising the differences between `groups` would be, if all had the same die.

        With `other`, this whole tally is compared with that one.
        """
        if other is not None:
            return Tally.of_groups({"the first tally": self, "the second": other}).compare()
        groups = self.groups
        if len(groups) < 2:
            raise BeanError(
                f"Comparing needs two groups with rolls, and this tally has {len(groups)}. Read a "
                'sheet with a column for each, say which column names them with by="...", or '
                "give another tally, as in normal.compare(adjusted)."
            )
        if len(groups) > MAX_GROUPS:
            raise BeanError(f"At most {MAX_GROUPS:,} groups can be compared. Join some together.")
        result = chi_square.between_groups([list(g.counts.values()) for g in groups.values()])
        comparison = Comparison.of(result, self.n)
        comparison.groups, comparison.furthest = len(groups), self._furthest()
        names = list(map(show, groups))
        comparison.names = listing(
            names if len(names) < 5 else [*names[:3], f"{len(names) - 3:,} more"]
        )
        comparison.otherwise = self._other_ways()
        return comparison

    def _other_ways(self) -> str:
        ways = listing((f"by={by!r}" for by in self.other_groupings[:5]), "or")
        return f"To group the rolls another way, read them with {ways}." if ways else ""

    def _furthest(self) -> str:
        cells = [
            (name, shown, group.counts[face], group.n * self.counts[face] / self.n)
            for name, group in self.groups.items()
            for face, shown in zip(self.counts, self._names(), strict=True)
            if self.counts[face]
        ]
        name, face, seen, expected = max(cells, key=lambda c: ((c[2] - c[3]) ** 2 / c[3], c[2]))
        return (
            f"Face {face} in {show(name)} stands out most: it came up {count(seen, 'time')}, where "
            f"{Rounded(expected):.1f} would match the pool."
        )

    @explain_bad_call
    def plot(self, ax: Axes | None = None) -> Axes:
        """The counts, against what a fair die would give on average."""
        from ...core.display import plots

        ax = plots.axes(ax, "Face", "Rolls", chances=False)
        colors = ("#ff8a1e", "#2aa84f", "#e02b3c", "#ffd83a", "#9447dc", "#ffffff")
        fill = colors if self._names() == FACES else "#7c5cd6"
        bars = ax.bar(self._names(), list(self.counts.values()), color=fill, edgecolor=plots.INK)
        ax.bar_label(bars)
        ax.axhline(
            self.n / len(self.counts), color=plots.INK, ls="--", label="A fair die, on average"
        )
        ax.margins(y=0.2)
        ax.legend(frameon=False)
        return ax

    def to_frame(self) -> DataFrame:
        from ...core.display.frames import pd

        return pd.DataFrame({"face": list(self.counts), "count": self.counts.values()})

    def to_csv(self) -> str:
        """The pooled counts, as a counter keeps them."""
        return "face,count\n" + "".join(f"{face},{n}\n" for face, n in self.counts.items())

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write the counts as CSV, group by group. `bw.read_rolls` reads both back."""
        # Reading takes off one apostrophe, as the table puts one before a name like "=A1".
        rows = [
            {"face": face, "count": n, SAVED_GROUP: f"'{name}" if name.startswith("'") else name}
            for name, group in self.groups.items()
            for face, n in group.counts.items()
        ]
        by_group = ReportTable(["face", "count", SAVED_GROUP], rows)
        write_text(path, by_group.as_csv() if rows else self.to_csv())

    def __add__(self, other: Tally) -> Tally:
        if not isinstance(other, Tally):
            return NotImplemented
        return Tally.pooled([self, other])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and self.counts == other.counts

    def __repr__(self) -> str:
        counts = [*zip(self._names(), self.counts.values(), strict=True), ("total", self.n)]
        return "\n".join([*(f"{face:8}{n:>7}" for face, n in counts), *self.notes])

    def _repr_html_(self) -> str:
        most = max(1, *self.counts.values())
        faces = map(art.labelled, FACES) if self._names() == FACES else self._names()
        rows = [
            (face, n, f"{Rounded(n / max(self.n, 1)):.1%}", bar(n / most))
            for face, n in zip(faces, self.counts.values(), strict=True)
        ]
        caption = " ".join([f"{count(self.n, 'roll')}.", *self.notes])
        pooled = f"These pool {len(self.groups):,} groups: see .groups and .compare()."
        groups = tag("p", pooled, " ", self._other_ways()) if len(self.groups) > 1 else ""
        return join(table(["Face", "Rolls", "Share", ""], rows, caption), groups)._repr_html_()


class NoSuchGroup(BeanError, KeyError):
    __str__ = BeanError.__str__


class Groups(dict[str, Tally]):
    """{name: Tally}, which shows as one table."""

    def __missing__(self, name: object) -> Tally:
        for known, group in self.items():
            if known.casefold() == str(name).strip().casefold():
                return group
        raise NoSuchGroup(unknown("group", name, list(self)[:_GROUPS_SHOWN]))

    def _repr_html_(self) -> str:
        if not self:
            return join("These rolls are not in groups.")._repr_html_()
        shown = list(self.items())[:_GROUPS_SHOWN]
        rows = [(name, *group.counts.values(), group.n) for name, group in shown]
        cut = f"The first {len(shown)} of {len(self):,} groups." if len(shown) < len(self) else ""
        die = shown[0][1].faces
        is_numbered = die.is_usual and all(group.numbered for group in self.values())
        faces = _NUMBERS if is_numbered else die.names
        return table(["Group", *faces, "Rolls"], rows, cut)._repr_html_()


def _by_face(given: object, what: str, faces: Faces) -> Mapping[Any, Any]:
    if isinstance(given, Mapping):
        return given
    listed = items_of(given, what, "[1, 1, 1, 1, 1, 2], or a dict by face")
    if len(listed) != len(faces.names):
        sides = "six" if faces.is_usual else len(faces.names)
        raise BeanError(f"{what} must be {sides} numbers, one for each face, not {len(listed)}.")
    return dict(enumerate(listed, 1) if faces.is_usual else zip(faces.names, listed, strict=True))


def _read_chances(die: object, faces: Faces) -> list[Fraction]:
    """Unlike a game's die, this one need not show every colour."""
    if isinstance(die, Tally):
        raise BeanError(
            "A tally is only an estimate of its die. To ask whether two tallies could be of the "
            "same die, write one.compare(other)."
        )
    if isinstance(die, Distribution):
        die = die.weights()
    given = _by_face(die, "die", faces)
    weights = {faces.read(face): weight_of(w, f"The weight of {face}") for face, w in given.items()}
    if len(weights) < len(given):
        raise BeanError("A die names one face twice. Give each face one weight.")
    if not any(weights.values()):
        raise BeanError("A die needs at least one face with a weight above 0.")
    return [weights.get(face, Fraction(0)) / sum(weights.values()) for face in faces.names]
