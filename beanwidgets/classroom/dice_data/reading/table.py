"""A grid split into its title, headings, data and totals."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from string import digits

from ....core.errors import BeanError, count, first_few, show, suggestion
from ....core.text.words import listing
from ..faces import being_read
from ..tally import SAVED_GROUP
from . import words
from .grids import Grid
from .labels import Label, of_row

OR_LEAVE_IT_OUT = "If it is not meant to be counted, use columns=[...] or skip=[...]."
SUMMARY = "a summary or a prediction"
#: What `by` may be besides a heading.
SPLITS = {"column": "columns", "file": "files", "sheet": "files", "block": "blocks"}
SPLITS |= {f"{word}s": split for word, split in SPLITS.items()}


@dataclass(slots=True)
class Row:
    number: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def is_called(self, name: int | str) -> bool:
        if isinstance(name, int):
            return name == self.number
        return words.plain(name) in map(words.plain, self.cells[:3])


@dataclass
class Hints:
    """What the user has said. A row is named by its number or its label."""

    cells: str | None = None
    columns: Sequence[str] | None = None
    skip: Sequence[int | str] = ()
    keep: Sequence[int | str] = ()
    by: str | None = None
    #: Several tables are being read together.
    many: bool = False
    #: The rows in `skip` and `keep` that some table has had.
    found: set[int | str] = field(default_factory=set)

    def names(self, wanted: Sequence[int | str], row: Row) -> bool:
        hits = [name for name in wanted if row.is_called(name)]
        self.found.update(hits)
        return bool(hits)


class DataTable:
    """`cells` is "rolls" or "counts", and `chosen` are the data's columns, if the user has said."""

    def __init__(self, grid: Grid, hints: Hints) -> None:
        self.name, self.cells, self.loose = grid.name, hints.cells, grid.loose
        self.notes = list(grid.notes)
        self.heads: list[str] = []
        self.titles: list[Row] = []
        #: The faces are written as 1 to 6.
        self.numbered = False
        self.totals: list[Row] = []
        self.missed: Counter[int] = Counter()  # How many rolls, in each column.
        #: Columns worked out from others, of other things, and headed with what may be a name.
        self.sums: set[int] = set()
        self.beside: set[int] = set()
        self.doubtful: dict[int, Label] = {}
        rows = [Row(number, row) for number, row in enumerate(grid.rows, 1) if any(row)]
        self.kept = {row.number for row in rows if hints.keep and hints.names(hints.keep, row)}
        skipped = [row for row in rows if hints.skip and hints.names(hints.skip, row)]
        comments = [row for i, row in enumerate(rows) if self._is_comment(row, rows[i + 1 : i + 3])]
        #: Rows that are not counted, with their labels. `totals` are some of them.
        self.aside = {row.number: "a comment" for row in comments}
        self.aside |= {row.number: "skipped" for row in skipped}
        self.comments = [Row(row.number, [row.text]) for row in comments if row not in skipped]
        rows = [row for row in rows if row.number not in self.aside]
        for row in rows[:12]:
            _spell_out_o_and_e(row)
        below = self._below_headings(rows)
        #: Where titled blocks are stacked, with the same headings: each title, by its row's number.
        self.blocks = self._blocks(below)
        # Joined files repeat their headings.
        below = [row for row in below if row.number not in self.blocks]
        self.body = [row for row in below if row.cells != self.heads or words.number(row[0])]
        self.check_not_empty()
        width = max(len(self.heads), max(len(row.cells) for row in self.body))
        if width > 2000 and len(self.body) > 1:
            raise BeanError(f"{self.name} has over 2,000 columns. Put the rolls down a column.")
        self.heads += [""] * (width - len(self.heads))
        used = {c for row in self.body for c, cell in enumerate(row.cells) if cell}
        self.columns = [c for c in range(width) if c in used or self.heads[c]]
        named = hints.columns
        self.chosen = None if named is None else [self._column(name) for name in named]
        self.one_of_many = hints.many
        #: One of `SPLITS`, if the user has asked for that in place of a column of names.
        self.split = SPLITS.get(words.plain(hints.by or ""))
        #: Values of `by` that would give other groups.
        self.other_groupings: list[str] = []
        self.saved = [c for c in self.columns if self.heads[c].lower() == SAVED_GROUP]
        #: The column that names the groups, or none, if the user or a saved tally has said.
        self.by = self._groups_column(hints.by) if hints.by else self.saved or None
        self.columns = [c for c in self.columns if c not in (*(self.by or ()), *self.saved)]
        if not self.columns or set(self.by or ()) & set(self.chosen or ()):
            raise BeanError(f"by names the column of rolls in {self.name}. Name one of labels.")

    def _is_comment(self, row: Row, below: list[Row]) -> bool:
        """In a row of several cells, # may start a name, or head the rows' numbers."""
        if not words.COMMENT.match(row[0]) or row.number in self.kept:
            return False
        numbered = [line[0] for line in below if len(line.cells) == len(row.cells)] == list("12")
        return len(row.filled) == 1 or (self.loose and not numbered and row.text != "# 1 2 3 4 5 6")

    def _groups_column(self, name: str) -> list[int]:
        if words.plain(name) in map(words.plain, self.heads) or not self.split:
            self.split = None
            return [self._column(name)]
        if self.split == "blocks" and not self.blocks:
            raise BeanError(f"{self.name} has no blocks, each under its own title and headings.")
        return []

    def _blocks(self, below: list[Row]) -> dict[int, str]:
        pairs = pairwise(below if self.titles else [])
        alone = [row for row, under in pairs if under.cells == self.heads and len(row.filled) == 1]
        # A block of expected counts, or of totals, must still be noticed as that.
        later = [row for row in alone if not words.is_value(row.text) and not of_row(row.text)]
        for row in [*self.titles, *later[:12]]:
            self.notes.append(f"Row {row.number}, {show(row.text)}, was taken as a title.")
        return {row.number: row.text for row in [self.titles[-1], *later]} if later else {}

    def check_not_empty(self) -> None:
        if not self.body:
            left_out = " ".join(f"Row {n} ({why}) is not rolls." for n, why in self.aside.items())
            advice = f" {left_out[:300]} If one is, name it with keep=[...]." if left_out else ""
            raise BeanError(f"{self.name} holds no rolls. {being_read().hint}{advice}")

    def _below_headings(self, rows: list[Row]) -> list[Row]:
        start = self._first_data(rows)
        if start == len(rows):
            return []
        if self._heads_faces(rows, start):
            start += 1
        elif start == 0:
            return rows
        *titles, above = rows[:start]
        if titles and _is_subheading(above, titles[-1]):
            titles[-1], above = above, titles[-1]
        width = max(len(row.filled) for row in rows[start : start + 50])
        if self.loose:
            lined_up = any(map(words.is_heading, above.cells)) or not words.is_value(rows[start][0])
            lined_up &= len(above.filled) == width and not any(map(words.is_value, above.cells))
            lined_up |= start > self._first_data(rows)
        else:
            lined_up = len(above.filled) > 1 or (not above[0] and width == 2)
        if width == 1 and not lined_up:
            lined_up = words.is_heading(above.text)
            if lined_up and self.loose:
                above = Row(above.number, [above.text])
            elif not (lined_up or titles or self.comments or self.cells or " " in above.text):
                raise self.unknown(above, 0, 'If it is a heading, call it "face".')
        self.titles = titles if lined_up else [*titles, above]
        self.heads = list(above.cells) if lined_up else []
        return rows[start:]

    def _first_data(self, rows: list[Row]) -> int:
        skip = 0
        for i, row in enumerate(rows[:12]):
            values = [cell for cell in row.cells if words.is_value(cell)]
            if not values and len(row.filled) > 1 and any(map(words.is_heading, row.cells)):
                skip = i
                break
            # "Period, 3" above a row of headings is part of the title.
            if values and (len(values) > 1 or not words.LABEL.fullmatch(words.plain(row[0]))):
                break
        pairs = islice(enumerate(pairwise([None, *rows])), skip, None)
        return next((i for i, (up, row) in pairs if row and self._is_data(row, up)), len(rows))

    def _is_data(self, row: Row, above: Row | None) -> bool:
        filled = row.filled
        values = sum(map(words.is_value, filled))
        if not self.loose or len(filled) == 1:
            in_a_table = len(filled) == 1 or (above and len(above.filled) >= len(filled))
            missed = in_a_table and words.MISSED.fullmatch(filled[-1])
            return bool(values or missed) or sum(map(bool, map(words.counted_face, filled))) > 3
        # "Period 3" and "Period 3 dice rolls" are titles. "Student 1 2 5" and "O W blue" are not.
        named = len(filled) == 2 and any(map(words.is_named, filled))
        return 2 * values > len(filled) or (named and not words.is_heading(filled[1]))

    def _heads_faces(self, rows: list[Row], at: int) -> bool:
        """Whether this row, which holds faces or numbers, heads the rows below it."""
        row, below = rows[at], rows[at + 1 : at + 50]
        places = [c for c, x in enumerate(row.cells) if words.counted_face(x) or words.number(x)]
        numbers = [words.number(row[c]) for c in places]
        if not places or not below or row.number in self.kept:
            return False
        if not any(numbers):
            # Every face may come twice, as under "Observed" and "Expected".
            faces = {words.counted_face(row[c]) for c in places}
            distinct = len(faces) in (len(places), len(being_read().names))
            several = len(places) > 1 or (not words.is_value(row.filled[-1]) and len(below) > 2)
            named_below = any(words.is_named(line[c]) for line in below for c in places)
            return distinct and several and not named_below
        in_order = numbers in (
            list(range(1, len(numbers) + 1)),
            list(range(len(being_read().names), 0, -1)),
        )
        label, next_label = (words.plain(line[0]) if places[0] else "" for line in (row, below[0]))
        headed = at > 0 and not self.loose and len(rows[at - 1].filled) >= len(places)
        if len(numbers) < 2 or not in_order or (headed and (label or not next_label)):
            return False
        if label and label.rstrip(digits) == next_label.rstrip(digits):
            return False  # "Group 1" is no heading for "Group 2".
        is_every_face = len(numbers) >= max(4, len(being_read().names))
        if is_every_face or not places[0]:
            return is_every_face  # Dice all but never fall in that order.
        if not label or words.is_heading(label):
            return not words.ONE_OF_MANY.search(label)
        if len(numbers) > 3 or len(below) > 2:
            raise self.unsure_of_row(row, row[0], "headings")
        self.notes.append(f"Row {row.number} was counted. If it holds headings, skip it.")
        return False

    def _column(self, name: object) -> int:
        wanted = words.plain(str(name))
        found = [c for c in self.columns if words.plain(self.heads[c]) == wanted]
        found += [c for c in self.columns if letter(c).lower() == wanted]
        if found:
            return found[0]
        known = listing(map(self.title, self.columns[:20]), "or")
        raise BeanError(f"{self.name} has no column {show(name)}. Choose from {known}.")

    def title(self, c: int) -> str:
        return show(self.heads[c]) if self.heads[c:] and self.heads[c] else letter(c)

    def says(self, sort: re.Pattern[str], c: int) -> bool:
        """Whether a column's heading has a word of this sort."""
        return bool(sort.search(words.plain(self.heads[c])))

    def headed(self, sort: re.Pattern[str], columns: Iterable[int]) -> list[int]:
        return [c for c in columns if self.says(sort, c)]

    def values(self, c: int) -> list[str]:
        return [cell for row in self.body if (cell := row[c])]

    def sample(self, c: int) -> list[str]:
        """Enough of a column's values to tell what it holds."""
        return list(islice((cell for row in self.body if (cell := row[c])), 500))

    def where(self, row: Row, c: int) -> str:
        return f"{self.name}, row {row.number}, column {c + 1} ({self.title(c)})"

    def unknown(self, row: Row, c: int, advice: str = OR_LEAVE_IT_OUT) -> BeanError:
        """The error for a cell that should hold a face, or for a formula that has no value."""
        if row[c] == words.NO_VALUE:
            return BeanError(
                f"{self.where(row, c)} is a formula with no stored value. Open the workbook in a "
                "spreadsheet program and save it, which works the formulas out."
            )
        problem = f"{show(row[c])} is not a face.{suggestion(row[c], being_read().names)}"
        return BeanError(f"{self.where(row, c)}: {problem} {being_read().hint} {advice}")

    def unsure_of_row(self, row: Row, label: str, other: str = SUMMARY) -> BeanError:
        return BeanError(
            f"{self.name} can be read in two ways: row {row.number} ({show(label)}) may hold "
            f"someone's rolls, or {other}. Count it with keep=[{row.number}], or "
            f"leave it out with skip=[{row.number}] (--keep or --skip on the command line)."
        )

    def unsure_of_what_follows(self, row: Row, label: str) -> BeanError:
        return BeanError(
            f"{self.name}, row {row.number}, says {show(label)}, so some of what is below it may "
            f"not be rolls. Leave out such rows with skip=[{row.number}, ...], and name the "
            "columns to count with columns=[...] (--skip and --column on the command line)."
        )

    def two_ways(self, counts: str, rolls: str) -> BeanError:
        return BeanError(
            f"{self.name} can be read in two ways: {counts} (counts), or {rolls} (rolls). "
            'Say which with cells="counts" or cells="rolls" (--cells on the command line).'
        )

    def unsure_of(self, c: int, data: str, otherwise: str) -> BeanError:
        suspects = [d for d in (c, *self.headed(words.ROLL, self.columns)) if self.sample(d)]
        labels = [d for d in suspects if not any(map(words.is_value, self.sample(d)))]
        advice = "Name the columns to count with columns=[...] (--column on the command line)."
        if labels:
            advice += f" To compare the groups that a column names, say by={self.title(labels[0])}."
        return BeanError(
            f"{self.name} can be read in two ways: column {c + 1} ({self.title(c)}) may hold "
            f"{data}, or {otherwise}. {advice}"
        )

    def note_reading(self, how: str, columns: Iterable[int]) -> None:
        used = set(columns)
        if not any(map(self.sample, used)):
            raise BeanError(f"{self.name} holds no rolls. {being_read().hint}")
        left = [self.title(c) for c in self.columns if c not in used]
        rows = [f"{number} ({why})" for number, why in sorted(self.aside.items())]
        parts = [f"column{'s' * (len(left) > 1)} {first_few(left)}"] if left else []
        parts += [f"row{'s' * (len(rows) > 1)} {first_few(rows)}"] if rows else []
        if missed := sum(self.missed[c] for c in used):
            parts.append(f"{count(missed, 'cell')} marked as missed")
        counted = first_few([self.title(c) for c in sorted(used)])
        note = f"Read as {how}, from {counted}." if any(self.heads) else f"Read as {how}."
        self.notes.append(f"{note} Not counted: {'; '.join(parts)}." if parts else note)


def _spell_out_o_and_e(row: Row) -> None:
    """A chi-square table's O is not orange."""
    letters = {cell.upper() for cell in row.cells if len(cell) == 1} - {"X", "%"}
    if letters == {"O", "E"}:
        spelt = {"O": "Observed", "E": "Expected"}
        row.cells = [spelt.get(cell.upper(), cell) for cell in row.cells]


def _is_subheading(row: Row, before: Row) -> bool:
    """Whether a row, of units say, lies between the real headings and the data."""
    says_nothing = not any(words.is_heading(cell) or words.counted_face(cell) for cell in row.cells)
    return says_nothing and len(before.filled) >= max(2, len(row.filled))


def letter(column: int) -> str:
    """A spreadsheet's name for a column."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
