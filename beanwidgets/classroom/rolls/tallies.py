"""Tables whose numbers are counts. Each reader returns None if the table is not its shape."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...core.errors import BeanError, show, suggestion
from ...jumble.rules import FACES
from . import words
from .table import Row, Table


def faces_across(table: Table, columns: Sequence[int]) -> Counter[str] | None:
    """A column for each face."""
    faces = {c: face for c in columns if (face := words.counted_face(table.heads[c]))}
    numbered = {c for c in columns if words.number(table.heads[c]) is not None}
    if len(faces) < (1 if table.chosen else 2) or numbered - set(faces):
        return None
    if numbered and table.cells is None:
        cells = [cell for c in faces for cell in table.values(c)]
        odd = sum(words.face(cell) is None for cell in cells)
        if any(map(words.is_named, cells)) or (len(faces) < len(FACES) and not odd):
            return None
        if odd < 2 and "0" not in cells:  # One number over 6 could be a slip among rolls.
            raise table.two_ways(
                "the headings 1 to 6 are faces, with how often each came up below",
                "they are roll numbers, with the face rolled below",
            )
    for c in columns:
        head, values = table.heads[c], table.values(c)
        explained = c in faces or words.is_heading(head) or table.headed(words.DERIVED, [c])
        beside = c > min(faces) or (len(faces) < len(FACES) and c == min(faces) - 1 and head)
        if beside and not explained and values and None not in map(words.number, values):
            raise BeanError(
                f"{table.name}, column {c + 1}: the heading {table.title(c)} is not a face."
                f"{suggestion(head, FACES)} Mend it, or name the columns with columns=[...]."
            )
    _set_aside_bare_total(table, list(faces))
    counts: Counter[str] = Counter()
    for c, total in _column_sums(table, list(faces)).items():
        counts[faces[c]] += total
    table.note_reading("a tally with a column for each face", faces)
    return counts


def faces_down(table: Table, columns: Sequence[int]) -> Counter[str] | None:
    """A row for each face, or for each group and face."""
    for key in table.columns[:8]:
        data = _count_columns(table, key, columns)
        if data and (table.cells == "counts" or _are_counts(table, key, data)):
            _set_aside_bare_total(table, data)
            _column_sums(table, data)
            counts: Counter[str] = Counter()
            for row in table.body:
                face = words.face(row[key]) or words.counted_face(row[key])
                if face is None:
                    raise table.unknown(row, key)
                counts[face] += sum(_count(table, row, c) for c in data)
            table.note_reading("a tally with a row for each face", [key, *data])
            return counts
    return None


def _count_columns(table: Table, key: int, columns: Sequence[int]) -> list[int]:
    """The columns that would hold the counts, if column `key` names the faces."""
    keys = table.values(key)[:500]
    labels = table.headed(words.LABEL, table.columns)
    if any(words.plain(cell) in FACES for cell in keys):
        labels = [c for c in labels if c != key]
    if table.headed(words.COUNT, [key]) or (key in labels and not table.headed(words.FACE, [key])):
        return []
    if 2 * sum(bool(words.counted_face(cell)) for cell in keys) <= len(keys):
        return []
    others = [c for c in columns if c != key and not table.headed(words.DERIVED, [c])]
    numeric = [
        c for c in others if any(words.number(row[c]) is not None for row in table.body[:500])
    ]
    if headed := table.headed(words.COUNT, numeric) or table.headed(words.COUNT, others):
        if (
            len(headed) > 1
            and not table.chosen
            and len(table.headed(words.ONE_OF_MANY, headed)) < len(headed)
        ):
            raise table.unsure_of(headed[-1], "more rolls", "the same ones again")
        return [c for c in headed if table.values(c)]
    many = table.headed(words.ONE_OF_MANY, numeric)
    data = [c for c in numeric if c > key and (c not in labels or c in many)]
    data = data or sorted(c for c in table.sums if c > key)[:1]
    named = any(words.is_named(row[c]) for c in data for row in table.body[:500])
    return [] if named else data


def _are_counts(table: Table, key: int, data: list[int]) -> bool:
    if table.headed(words.COUNT, data):
        return True
    keys = table.values(key)
    once = len(set(map(words.counted_face, keys))) == len(keys)
    titled = bool(table.headed(words.FACE, [key]))
    if table.headed(words.FACE, data) or (table.headed(words.ROLL, data) and not titled):
        return False
    named = any(map(words.is_named, keys))
    if not once:
        if named and titled and not table.headed(words.ROLL, data):
            raise table.unsure_of(data[0], 'counts (add cells="counts")', "may be a label")
        return False
    odd = any(words.face(cell) is None for c in data for cell in table.values(c))
    if titled or (named and (odd or len(keys) > 2)) or (odd and len(data) == 1 and len(keys) > 2):
        return True
    if named or len(keys) >= len(FACES) - 1:
        raise table.two_ways("each row is a face and how often it came up", "each cell is one roll")
    return False


def _count(table: Table, row: Row, c: int) -> int:
    number = words.number(row[c]) if row[c] else 0
    if number is None:
        raise BeanError(
            f"{table.where(row, c)}: {show(row[c])} is not a count. "
            "Write a whole number, with no separators."
        )
    return number


def _column_sums(table: Table, columns: list[int]) -> dict[int, int]:
    """Add up each column, noting where the table's own total disagrees."""
    sums = {c: sum(_count(table, row, c) for row in table.body) for c in columns}
    for row in table.totals[-1:]:
        for c, total in sums.items():
            if words.number(row[c]) not in (None, total):
                says = f"Row {row.number} gives {row[c]} for {table.title(c)}"
                table.notes.append(f"{says}, but that column adds up to {total}.")
    return sums


def _set_aside_bare_total(table: Table, counted: list[int]) -> None:
    """A last row that holds the sums of the others is their total, whatever it is called."""
    *rest, last = table.body
    sums = [sum(_count(table, row, c) for row in rest) for c in counted]
    labelled = any(last[c] for c in table.columns if c < min(counted))
    telling = len(counted) > 3 or (not labelled and min(counted) > table.columns[0])
    if len(rest) > 1 and telling and sums == [words.number(last[c]) for c in counted]:
        table.totals.append(table.body.pop())
