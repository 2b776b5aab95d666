"""Whose rolls each cell holds: by a column of names, or else by column."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from unicodedata import normalize

from ....core.arguments import MAX_NAME
from ..tally import MAX_GROUPS
from . import words
from .table import DataTable, Row, letter

#: How often each (group, face) came up. Rolls that belong to no group have "" for theirs.
Counts = Counter[tuple[str, str]]

_NAMES = re.compile(
    r"\b((sur)?names?|students?|pupils?|groups?|teams?|tables?|pairs?|players?|who)\b"
)
_WEAKER_NAMES = re.compile(r"\b(class|period|id|e ?mail|initials?|seat)\b")
_NOT_NAMES = re.compile(r"\b(time(stamp)?|date|notes?|comments?|age|year|index)\b")
_PART_OF_A_NAME = re.compile(r"\b((first|last|given|family) ?name|surname|forename)\b")
_NO_NAME = "No name"


def group_finder(
    table: DataTable, data: Sequence[int], *, by_row: bool
) -> Callable[[Row, int], str]:
    """A function that names a cell's group. With `by_row`, the `data` columns are the faces."""
    names = _names_by_row(table, data, by_row=by_row)
    file = f"{table.name}: " if table.one_of_many else ""
    if by_row and not names:
        alone = len(table.body) == 1
        names = {r.number: table.name if alone else f"{file}Row {r.number}" for r in table.body}
    if len(set(names.values())) > MAX_GROUPS:
        table.notes.append(f"There are over {MAX_GROUPS:,} groups, so they were not kept.")
        return lambda row, c: ""
    if names:
        return lambda row, c: names[row.number]
    is_a_plain_list = not any(table.heads) and (table.loose or len(table.body) == 1)
    if is_a_plain_list or (len(data) == 1 and (table.one_of_many or not table.heads[data[0]])):
        return lambda row, c: table.name
    headings = {c: _tidy(table.heads[c]) or f"{file}Column {letter(c)}" for c in data}
    return lambda row, c: headings[c]


def _tidy(name: str) -> str:
    return " ".join(normalize("NFC", name[: 4 * MAX_NAME]).split())  # A Mac may split off accents.


def _names_by_row(table: DataTable, data: Sequence[int], *, by_row: bool) -> dict[int, str]:
    """Empty where rows are not named. It notes the other ways that the table could be grouped."""
    if table.split == "files":
        return {row.number: table.name for row in table.body}
    if table.saved and table.by == table.saved:
        return {row.number: row[table.saved[0]].removeprefix("'") or _NO_NAME for row in table.body}
    choices = _name_columns(table, data) if table.by is None else [table.by]
    if table.split == "blocks" or (table.blocks and not choices):
        starts = sorted(table.blocks)
        titles = [_tidy(table.blocks[start]) for start in starts]
        return {row.number: titles[bisect(starts, row.number) - 1] for row in table.body}
    if table.by is None and choices:
        others = [table.heads[c] or letter(c) for (c,) in choices[1:]]
        series = table.headed(words.ONE_OF_MANY, data)
        others += ["columns"] if not by_row and len(data) > max(1, len(series)) else []
        others += ["blocks"] if table.blocks else []
        others += ["files"] if table.one_of_many else []
        table.other_groupings = others
    return _row_names(table, choices[0]) if any(choices) else {}


def _name_columns(table: DataTable, data: Sequence[int]) -> list[list[int]]:
    """Each column that could name the groups, likeliest first. A name may be in two columns."""
    taken = {*data, *table.sums, *table.headed(words.PLACE, table.columns)}
    spare = [c for c in table.columns if c not in taken and not table.says(_NOT_NAMES, c)]
    spare = [c for c in spare if table.sample(c)]
    unlabelled = [c for c in spare if c < min(data) and _holds_words(table, c)]
    found = [*table.headed(_NAMES, spare), *table.headed(_WEAKER_NAMES, spare), *unlabelled]
    first = {c: table.sample(c)[0] for c in found}
    varied = [c for c in first if any(row[c] not in ("", first[c]) for row in table.body)]
    parts = table.headed(_PART_OF_A_NAME, spare)
    if len(parts) > 1:
        return [parts, *([c] for c in varied if c not in parts)]
    return [[c] for c in varied or table.headed(_NAMES, first)[:1]]


def _holds_words(table: DataTable, c: int) -> bool:
    """Names under no heading, or "Normal" and "Loaded" under "Die"."""
    if c in table.beside or words.is_question(table.heads[c]):
        return False
    cells = table.sample(c)
    worded = [cell for cell in cells if re.search(r"[^\W\d]", cell)]
    names = [cell for cell in worded if not (words.counted_face(cell) or words.roll_number(cell))]
    return 2 * len(names) > len(cells)


def _row_names(table: DataTable, columns: Sequence[int]) -> dict[int, str]:
    """By row number."""
    typed = [" ".join(row[c] for c in columns) for row in table.body]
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
