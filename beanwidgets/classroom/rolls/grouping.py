"""Whose rolls each cell holds: by a column of names, or else by column."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence

from ...core.checks import MAX_NAME
from ..tally import MAX_GROUPS
from . import words
from .table import Row, Table, letter

#: How often each (group, face) came up. Rolls that belong to no group have "" for theirs.
Counts = Counter[tuple[str, str]]

_NAMES = re.compile(
    r"\b((sur)?names?|students?|pupils?|groups?|teams?|tables?|pairs?|players?|who)\b"
)
_WEAKER_NAMES = re.compile(r"\b(class|period|id|e ?mail|initials?|seat)\b")
_NOT_NAMES = re.compile(r"\b(time(stamp)?|date|notes?|comments?|age|year|index)\b")
_PART_OF_A_NAME = re.compile(r"\b((first|last|given|family) ?name|surname|forename)\b")
_NO_NAME = "No name"


class Grouping:
    """`data` are the counted columns. With `by_row`, those are faces, and each row is a group."""

    def __init__(self, table: Table, data: Sequence[int], *, by_row: bool = False) -> None:
        self._table, self._by_row = table, by_row
        self._one_group = len(table.body if by_row else data) == 1
        self._by_number = _names_by_row(table, data, by_row=by_row)
        bare = not any(table.heads) and (table.loose or len(table.body) == 1)
        self._is_a_plain_list = bare and not by_row
        self._headings = {c: self._heading(c) for c in data}
        if len(set(self._by_number.values())) > MAX_GROUPS or (
            by_row and not self._by_number and len(table.body) > MAX_GROUPS
        ):
            table.notes.append(f"There are over {MAX_GROUPS:,} groups, so they were not kept.")
            self._by_number, self._by_row, self._headings = {}, False, dict.fromkeys(data, "")

    def of(self, row: Row, c: int) -> str:
        if self._by_number:
            return self._by_number[row.number]
        if self._by_row:
            return self._table.name if self._one_group else self._place(f"Row {row.number}")
        return self._headings[c]

    def _heading(self, c: int) -> str:
        table = self._table
        if self._is_a_plain_list or (self._one_group and (table.one_of_many or not table.heads[c])):
            return table.name
        return _tidy(table.heads[c]) or self._place(f"Column {letter(c)}")

    def _place(self, place: str) -> str:
        return f"{self._table.name}: {place}" if self._table.one_of_many else place


def _tidy(name: str) -> str:
    return " ".join(name[: 4 * MAX_NAME].split())


def _names_by_row(table: Table, data: Sequence[int], *, by_row: bool) -> dict[int, str]:
    """Empty where rows are not named. It notes the other ways that the table could be grouped."""
    if table.split == "files":
        return {row.number: table.name for row in table.body}
    choices = _name_columns(table, data) if table.by is None else [table.by]
    if table.split == "blocks" or (table.blocks and not choices):
        starts = sorted(table.blocks)
        return {
            row.number: _tidy(table.blocks[starts[bisect(starts, row.number) - 1]])
            for row in table.body
        }
    if table.by is None and choices:
        others = [table.heads[c] or letter(c) for (c,) in choices[1:]]
        series = table.headed(words.ONE_OF_MANY, data)
        others += ["columns"] if not by_row and len(data) > max(1, len(series)) else []
        others += ["blocks"] if table.blocks else []
        others += ["files"] if table.one_of_many else []
        table.other_groupings = others
    return _row_names(table, choices[0]) if choices else {}


def _name_columns(table: Table, data: Sequence[int]) -> list[list[int]]:
    """Each column that could name the groups, likeliest first. A name may be in two columns."""
    spare = [
        c
        for c in table.columns
        if c not in (*data, *table.sums) and not _is_a_place(table, c) and table.sample(c)
    ]
    unlabelled = [c for c in spare if c < min(data) and _holds_words(table, c)]
    found = [*table.headed(_NAMES, spare), *table.headed(_WEAKER_NAMES, spare), *unlabelled]
    first = {c: table.sample(c)[0] for c in found}
    varied = [c for c in first if any(row[c] not in ("", first[c]) for row in table.body)]
    parts = table.headed(_PART_OF_A_NAME, spare)
    if len(parts) > 1:
        return [parts, *([c] for c in varied if c not in parts)]
    return [[c] for c in varied or table.headed(_NAMES, first)[:1]]


def _is_a_place(table: Table, c: int) -> bool:
    return bool(table.headed(words.PLACE, [c]) or table.headed(_NOT_NAMES, [c]))


def _holds_words(table: Table, c: int) -> bool:
    """Names under no heading, or "Normal" and "Loaded" under "Die"."""
    if c in table.beside or words.is_question(table.heads[c]):
        return False
    cells = table.sample(c)
    plain = [
        cell
        for cell in cells
        if re.search(r"[^\W\d]", cell)
        and not words.counted_face(cell)
        and not words.roll_number(cell)
    ]
    return 2 * len(plain) > len(cells)


def _row_names(table: Table, columns: Sequence[int]) -> dict[int, str]:
    """By row number."""
    if not columns:
        return {}
    typed = [row[columns[0]] for row in table.body]
    for c in columns[1:]:
        typed = [f"{name} {row[c]}" for name, row in zip(typed, table.body, strict=True)]
    rows = Counter(typed)
    tidied = {name: _tidy(name) for name in rows}
    # A name that is written once, beside the first of its rows, stands for those below it.
    carried = 2 * sum(n for name, n in rows.items() if not tidied[name]) >= len(typed)
    spelling: dict[str, str] = {}
    for name, tidy in tidied.items():
        if tidy and words.number(tidy) is not None and table.heads[columns[0]]:
            tidy = f"{_tidy(table.heads[columns[0]])} {tidy}"
        tidied[name] = spelling.setdefault(tidy.casefold(), tidy)
    names, last = {}, _NO_NAME
    for row, name in zip(table.body, typed, strict=True):
        last = names[row.number] = tidied[name] or (last if carried else _NO_NAME)
    return names
