"""Telling a table's shape, and counting those whose cells are rolls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...core.errors import BeanError
from ...jumble.rules import FACES
from ..tally import Tally
from . import tallies, words
from .table import FACES_ARE, Table


def count_table(table: Table) -> Tally:
    columns = table.chosen or [c for c in table.columns if c not in table.sums]
    counts = None
    if table.cells != "rolls":
        counts = tallies.faces_across(table, columns)
        counts = tallies.faces_down(table, columns) if counts is None else counts
    if counts is None and table.cells == "counts":
        raise BeanError(
            f"{table.name} does not say which face each count belongs to. "
            "Put the faces in the first row or the first column."
        )
    counts = _rolls(table, columns) if counts is None else counts
    if not any(map(table.values, table.used)):
        raise BeanError(f"{table.name} holds no rolls. {FACES_ARE}")
    return Tally(counts, [f"{table.name}: {note}" for note in table.notes])


def _rolls(table: Table, columns: Sequence[int]) -> Counter[str]:
    find = _headed_rolls if any(table.heads) else _bare_rolls
    data = table.chosen or find(table, columns)
    if not data:
        raise BeanError(
            f"{table.name} has no column of rolls. {FACES_ARE} "
            "If there is one, name it with columns=[...]."
        )
    counts: Counter[str] = Counter()
    wanted = set(data)
    for row in table.body:
        for c, cell in enumerate(row.cells):
            if cell and c in wanted:
                for face in words.faces_in(cell):
                    if face is None:
                        raise table.unknown(row, c)
                    counts[face] += 1
    table.note_reading("a roll in each cell", data)
    return counts


def _counts_up(table: Table, c: int) -> bool:
    """Whether a column numbers the rows, perhaps starting again for each student."""
    values = [words.number(cell) for cell in table.values(c)]
    steps = (b == 1 or (a is not None and b == a + 1) for a, b in pairwise(values))
    return values[:2] in ([0, 1], [1, 2]) and all(steps)


def _headed_rolls(table: Table, columns: Sequence[int]) -> list[int]:
    def share(c: int) -> float:
        values = table.values(c)[:500]
        return sum(None not in words.faces_in(cell) for cell in values) / max(len(values), 1)

    titled = set(table.headed(words.FACE, columns))
    about_rolls = titled | set(table.headed(words.ROLL, columns))
    many = set(table.headed(words.ONE_OF_MANY, columns))
    labels = {c for c in table.headed(words.LABEL, columns) if c not in many or not share(c)}
    labels -= {c for c in about_rolls if share(c) > 0.5}
    labels |= {
        c for sort in (words.PLACE, words.COUNT, words.DERIVED) for c in table.headed(sort, columns)
    }
    data = [
        c
        for c in columns
        if c not in labels and (share(c) > 0.5 or c in about_rolls or words.number(table.heads[c]))
    ]
    named = {c for c in data if any(map(words.is_named, table.values(c)[:500]))}
    for c in [c for c in data if c not in many | named | titled and len(data) > 1]:
        sure = c in about_rolls or c == data[0] or len(table.body) > 4
        if (sure and _counts_up(table, c)) or (c in about_rolls and (named or titled)):
            data.remove(c)
        elif c not in about_rolls and (named or about_rolls & set(data)):
            raise table.unsure_of(c, "rolls", "may be a label")
    numbers = [c for c in data if c not in named and c not in many]
    if named and numbers and table.cells is None:
        raise table.unsure_of(numbers[0], "more rolls", "the same ones again, as numbers")
    # A column among the rolls that holds other things has mistakes in it. It is no label.
    between = [c for c in columns if data and data[0] < c < data[-1] and c not in labels]
    return sorted({*data, *(c for c in between if not _counts_up(table, c))})


def _bare_rolls(table: Table, columns: Sequence[int]) -> list[int]:
    data = list(columns)
    if len(table.body) < 2:
        return data
    while len(data) > 1 and not any(map(words.face, table.values(data[0]))):
        data.pop(0)
    if len(data) == 1 or table.cells == "rolls":
        return data
    first = [words.number(cell) for cell in table.values(data[0])]
    numbered = first == list(range(1, len(table.body) + 1))
    if numbered and (len(first) > len(FACES) or data[0] != columns[0]):
        return data[1:]
    if (numbered and len(first) > 2) or (
        None not in first and any(map(words.is_named, table.values(data[-1])))
    ):
        raise table.unsure_of(data[0], 'rolls (then add cells="rolls")', "may number the rows")
    return data
