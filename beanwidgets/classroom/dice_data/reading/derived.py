"""Columns that were worked out from others, known by their figures whatever they are called."""

from __future__ import annotations

import re
from itertools import accumulate

from ..faces import being_read
from . import labels, words
from .table import DataTable

_SORTS = ("total", "product", "max", "min", "range")


def set_aside(table: DataTable) -> None:
    for c in table.columns[2:][-8:]:
        in_a_series = re.search(r" \d+$", table.heads[c]) or words.counted_face(table.heads[c])
        if in_a_series or c in (*(table.chosen or ()), *table.sums, *table.beside):
            continue
        before = [o for o in table.columns if o < c and o not in table.sums | table.beside]
        if len(before) > 1 and _extends_a_tally(table, (*before[:2], c)):
            table.sums.add(c)
            table.cells = table.cells or "counts"
        elif any(_follows_from(table, before[start:], c) for start in range(4)):  # Past labels.
            table.sums.add(c)


def _extends_a_tally(table: DataTable, columns: tuple[int, ...]) -> bool:
    """Whether, after x and f, the third is fx, fx², x², a running total or a percentage."""
    rows = [row for row in table.body[: len(being_read().names) + 2] if words.face(row[columns[0]])]
    x, f, own = ([words.amount(row[c]) or 0 for row in rows] for c in columns)
    if len(x) < 4 or x != list(range(1, len(x) + 1)) or len(table.body) > len(x) + 2 or own == f:
        return False
    workings = [[a**power * n for a, n in zip(x, f, strict=True)] for power in (1, 2)]
    workings += [[a**2 for a in x], list(accumulate(f))]
    workings += [[round(100 * n / sum(f)) for n in f]] if len(set(f)) > 1 else []
    slips = min(sum(a != b for a, b in zip(own, other, strict=True)) for other in workings)
    return slips == 0 or (slips == 1 and max(own) > 12)


def _follows_from(table: DataTable, sources: list[int], c: int) -> bool:
    """Whether it lists the sources' faces again, or is their total, highest, sixes or the like."""
    rows = [(row[c], [row[o] for o in sources]) for row in table.body[:200] if row[c]]
    if all(_listed(cell) == _listed(" ".join(others)) for cell, others in rows):
        return len(sources) > 1 and any(len(_listed(cell)) > 1 for cell, _ in rows)
    own = [words.amount(cell) for cell, _ in rows]
    copied = any(own == [words.amount(row[o]) for row in table.body[:200]] for o in sources)
    # Rolls may fit by chance if they are few, or if the dice are loaded.
    enough = len(set(own)) > 2 and (
        len(rows) > 6 or any(n and n > len(being_read().names) for n in own)
    )
    fits = (all(labels.fits(sort, *row) for row in rows) for sort in _SORTS)
    counted = [
        [[*map(words.face, others)].count(face) for _, others in rows]
        for face in being_read().names
    ]
    return len(sources) > 1 and enough and not copied and (any(fits) or own in counted)


def _listed(cell: str) -> list[str]:
    return sorted(filter(None, map(words.face, re.findall(r"\w+", cell))))
