"""Telling a table's shape, and counting those whose cells are rolls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from ....core.errors import BeanError
from ..faces import being_read
from ..tally import Tally
from . import asides, count_tables, derived, headings, words
from .grouping import Counts, group_finder
from .table import DataTable


def count_table(table: DataTable) -> Tally:
    asides.check_titles(table)
    asides.blank_missed_rolls(table)
    asides.set_aside_rows(table)
    table.check_not_empty()
    asides.set_aside_columns(table)
    derived.set_aside(table)
    columns = table.chosen or [c for c in table.columns if c not in table.sums | table.beside]
    # Before the table's shape is judged, since formulas with no value would mislead that.
    for row, c in product([row for row in table.body if words.NO_VALUE in row.cells], columns):
        if row[c] == words.NO_VALUE and not table.says(words.LABEL, c):
            raise table.unknown(row, c)
    if table.cells == "rolls":
        return _tally(table, _rolls(table, columns))
    counts = count_tables.faces_across(table, columns) or count_tables.faces_down(table, columns)
    if not counts and table.cells == "counts":
        advice = "Put the faces in the first row or the first column."
        raise BeanError(f"{table.name} does not say which face each count belongs to. {advice}")
    return _tally(table, counts or _rolls(table, columns))


def _tally(table: DataTable, counts: Counts) -> Tally:
    faces = being_read()
    by_group: dict[str, dict[str | int, int]] = {}
    for (group, face), n in counts.items():
        is_numbered = table.numbered and faces.is_usual
        by_group.setdefault(group, {})[faces.names.index(face) + 1 if is_numbered else face] = n
    tally = (
        Tally(by_group[""], faces=faces)
        if "" in by_group
        else Tally.of_groups(by_group, faces=faces)
    )
    tally.notes = tuple(f"{table.name}: {note}" for note in table.notes)
    tally.other_groupings = tuple(table.other_groupings)
    return tally


def _check_not_a_tally(table: DataTable, data: list[int]) -> None:
    """A column for each face, adding up alike in every row; or each face beside its percentage."""
    totals = {sum(words.number(row[c]) or 0 for c in data) for row in table.body[:500]}
    one_each = (
        len(data) == len(being_read().names)
        and any(table.heads)
        and not table.headed(words.ROLL, data)
    )
    if one_each and len(table.body) > 2 and len(totals) == 1 and totals != {0}:
        raise BeanError(
            f"Every row of {table.name} adds up to {min(totals)}, as counts would. If they are "
            'counts, head each with its face. If they are rolls, say cells="rolls".'
        )
    faces = table.values(data[0])
    listed = len(data) == 1 and len(set(faces)) == len(faces) >= max(2, len(being_read().names) - 1)
    others = sorted(c for c in table.beside if not any(map(words.is_named, table.values(c))))
    if listed and others:
        raise BeanError(
            f"{table.name} lists the faces, but column {others[0] + 1} ({table.title(others[0])}) "
            "does not say how often each came up. Add a column of counts. If each row is one "
            'roll, say cells="rolls".'
        )


def _rolls(table: DataTable, columns: Sequence[int]) -> Counts:
    find = headings.columns_of_rolls if any(table.heads) else _bare_rolls
    data = table.chosen or find(table, columns)
    if not data:
        advice = "If there is one, name it with columns=[...]."
        raise BeanError(f"{table.name} has no column of rolls. {being_read().hint} {advice}")
    if not table.chosen and table.cells is None:
        _check_not_a_tally(table, data)
    wanted, group_of = set(data), group_finder(table, data, by_row=False)
    cells = ((row, c, cell) for row in table.body for c, cell in enumerate(row.cells) if cell)
    typed = Counter((group_of(row, c), cell) for row, c, cell in cells if c in wanted)
    counts: Counts = Counter()
    for (group, cell), times in typed.items():
        for face in words.faces_in(cell):
            if face is None:
                places = ((row, c) for row in table.body for c in sorted(data) if row[c] == cell)
                raise table.unknown(*next(places))
            counts[group, face] += times
    table.numbered = words.all_numbers(cell for _, cell in typed)
    table.note_reading("a roll in each cell", data)
    return counts


def _bare_rolls(table: DataTable, columns: Sequence[int]) -> list[int]:
    data = list(columns)
    if len(table.body) < 2:
        return data
    while len(data) > 1 and not any(map(words.face, table.values(data[0]))):
        data.pop(0)
    if len(data) == 1 or table.cells == "rolls":
        return data
    first = [words.number(cell) for cell in table.values(data[0])]
    numbered = first == list(range(1, len(table.body) + 1))
    if numbered and (len(first) > len(being_read().names) or data[0] != columns[0]):
        return data[1:]
    beside_colours = None not in first and any(map(words.is_named, table.values(data[-1])))
    if beside_colours or (numbered and len(first) > 2):
        raise table.unsure_of(data[0], 'rolls (then add cells="rolls")', "may number the rows")
    return data
