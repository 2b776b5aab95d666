"""Which of a table's headed columns hold rolls."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from ..faces import being_read
from . import asides, words
from .table import SUMMARY, DataTable

_NUMBERED = re.compile(r"^(\d+(st|nd|rd|th)?|first|second|third|fourth|fifth|sixth)$")
_ANOTHER = re.compile(r"\b(second|third|fourth|fifth|next|other|last|\d+(nd|rd|th)|partner)\b")


def columns_of_rolls(table: DataTable, columns: Sequence[int]) -> list[int]:
    about_rolls = {*table.headed(words.FACE, columns), *table.headed(words.ROLL, columns)}
    labels = _labels(table, columns)
    headed = about_rolls | {c for c in columns if words.number(table.heads[c])}
    data = [c for c in columns if c not in labels and (c in headed or _share(table, c) > 0.5)]
    if all(c not in about_rolls or _counts_up(table, c) for c in data):
        data = sorted(data + _named_groups(table, labels))
    data = _without_numbering(table, data, about_rolls)
    asides_found = _about_something_else(table, data)
    data = [c for c in data if c not in asides_found]
    data = _without_doubles(table, data, about_rolls)
    numbered = table.headed(_NUMBERED, data)
    if about_rolls & set(data):
        _check_alike(table, data)
    elif len(numbered) > 1 and len(data) > len(numbered):
        raise table.unsure_of(min(set(data) - set(numbered)), "rolls", "may be a label")
    else:
        data = asides.settle_columns(table, data)
    for c in _lone_numbers(table, data[:-1]) if len(data) <= 3 else ():
        if c not in about_rolls and _is_no_die(table, c) and not _is_no_die(table, data[-1]):
            raise table.unsure_of(c, "rolls", "may be a label, such as a class or a group")
    # A column among the rolls that holds other things has mistakes in it. It is no label.
    left_out = labels | asides_found
    between = [c for c in columns if data and data[0] < c < data[-1] and c not in left_out]
    return sorted({*data, *(c for c in between if not _counts_up(table, c))})


def _share(table: DataTable, c: int) -> float:
    """How much of a column could be rolls."""
    values = table.sample(c)
    return sum(None not in words.faces_in(cell) for cell in values) / max(len(values), 1)


def _is_named(table: DataTable, c: int) -> bool:
    return any(map(words.is_named, table.sample(c)))


def _labels(table: DataTable, columns: Sequence[int]) -> set[int]:
    many = table.headed(words.ONE_OF_MANY, columns)
    rolled = {*table.headed(words.ROLL, columns), *table.headed(words.RESULT, columns)}
    found = {
        c
        for c in table.headed(words.LABEL, columns)
        if not (c in many and _share(table, c)) and not (c in rolled and _share(table, c) > 0.5)
    }
    for sort in (words.PLACE, words.COUNT, words.WHICH_GROUP):
        found.update(table.headed(sort, columns))
    return found


def _named_groups(table: DataTable, labels: set[int]) -> list[int]:
    """Where names head the columns, "Dream Team" is one more name."""
    found = [c for c in labels if words.names_a_group(table.heads[c]) and _share(table, c) > 0.5]
    for c in found:
        if not _is_named(table, c):
            raise table.unsure_of(c, "a group's rolls", "may be a label")
    return found


def _counts_up(table: DataTable, c: int) -> bool:
    """Whether a column numbers the rows, perhaps starting again for each student."""
    values = [words.roll_number(cell) or words.number(cell) for cell in table.values(c)]
    steps = (b == 1 or (a is not None and b == a + 1) for a, b in pairwise(values))
    return values[:2] in ([0, 1], [1, 2]) and all(steps)


def _is_no_die(table: DataTable, c: int) -> bool:
    """Whether a column keeps its numbers together, or beside names lacks some, far beyond luck."""
    values, first = table.sample(c)[:100], c == table.columns[0]
    sides = len(being_read().names)
    n, seen = len(values), min(len(set(values)), sides)
    if len(list(groupby(values))) == seen > 0 and not (first and set(values) == {str(sides)}):
        return math.perm(sides, seen) * math.comb(n - 1, seen - 1) < 2e-4 * math.pow(sides, n)
    return not first and math.comb(sides, seen) * (seen / sides) ** n < 2e-4


def _lone_numbers(table: DataTable, data: list[int]) -> list[int]:
    """Columns of numbers whose headings do not settle what they are."""
    settled = {*table.headed(words.ONE_OF_MANY, data), *table.headed(words.FACE, data)}
    return [c for c in data if c not in settled and not _is_named(table, c)]


def _without_numbering(table: DataTable, data: list[int], about_rolls: set[int]) -> list[int]:
    for c in _lone_numbers(table, data):
        sure = c in about_rolls or c == data[0] or len(table.body) > 4
        if len(data) < 2 or not sure or not _counts_up(table, c):
            continue
        if _may_be_a_die(table, c, data):
            table.notes.append(f"Column {table.title(c)} was counted, though it runs 1, 2, 3.")
        else:
            data = [other for other in data if other != c]
    return data


def _may_be_a_die(table: DataTable, c: int, data: list[int]) -> bool:
    """For a column that counts up: it runs through the faces again, but not for each new name."""
    values = [words.number(cell) for cell in table.values(c)]
    says_so = words.ROLL.fullmatch(words.plain(table.heads[c])) or table.headed(words.FACE, data)
    if says_so or set(values) != set(range(1, 7)):
        return False
    runs = [len(list(groupby(table.values(o)))) for o in table.columns if o < c or o not in data]
    return values.count(1) not in (1, *runs) and not any(_is_named(table, o) for o in data)


def _about_something_else(table: DataTable, data: list[int]) -> set[int]:
    """Beside a column that says it holds rolls: the die's own colour, or another question."""
    own_die = {c for c in data if words.is_about_the_die(table.heads[c])}
    rolled = {*table.headed(words.ROLL, data), *table.headed(words.RESULT, data)} - own_die
    found = set()
    for c in data:
        head = words.plain(table.heads[c])
        if words.is_question(table.heads[c]) and not _ANOTHER.search(head):
            yes_or_no = not _share(table, c) and table.values(c)
            if yes_or_no or (c not in rolled and not re.search("colou?r", head)):
                found.add(c)
    if asides.has_a_series_of_rolls(table):  # "Sixes", counted from them.
        found |= {c for c in data if words.counted_face(table.heads[c]) and c not in rolled}
        found -= set(table.headed(_NUMBERED, data))
    found |= own_die | (table.doubtful.keys() & set(data) - rolled)
    return found if rolled - found else set()


def _without_doubles(table: DataTable, data: list[int], about_rolls: set[int]) -> list[int]:
    """Beside the faces, a column of numbers may number the rolls, or give the same ones again."""
    named = [c for c in data if _is_named(table, c)]
    titled = table.headed(words.FACE, data)
    for c in _lone_numbers(table, data) if len(data) > 1 else ():
        if c in about_rolls and (named or titled):
            own, *others = ([words.face(row[o]) for row in table.body[:500]] for o in (c, *named))
            values = [words.number(cell) for cell in table.sample(c)]
            in_order = all(b == 1 or (a and b in (a, a + 1)) for a, b in pairwise(values))
            if not in_order and set(values) <= set(range(1, 7)) and own not in others:
                raise table.unsure_of(c, "rolls", "may number them")
            data = [other for other in data if other != c]
        elif c not in about_rolls and (named or about_rolls & set(data)):
            raise table.unsure_of(c, "rolls", "may be a label")
    numbers = [c for c in data if c not in named and not table.says(words.ONE_OF_MANY, c)]
    if named and numbers and table.cells is None:
        raise table.unsure_of(numbers[0], "more rolls", "the same ones again, as numbers")
    return data


def _check_alike(table: DataTable, data: list[int]) -> None:
    """The headings must be a series, like "Roll 1" and "Roll 2", and not two different things."""
    many = table.headed(words.ONE_OF_MANY, data[1:-1])  # In mid-series, a slip of the pen.
    exempt = {*many, *table.headed(_NUMBERED, data)}
    series = {c: words.series_of(table.heads[c]) for c in data if c not in exempt}
    times = Counter(series.values())
    results = {series[c] for c in table.headed(words.RESULT, series)}
    usual = max(times, key=lambda kind: (bool(kind), times[kind], kind in results), default=None)
    for c in series:
        if series[c] != usual:
            raise table.unsure_of(c, "rolls", "something else about them")
        if c in table.doubtful:
            raise table.unsure_of(c, "rolls", SUMMARY)
