"""Setting aside what classes put beside their rolls: totals, summaries and predictions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ....core.errors import show
from . import labels, words
from .labels import Label
from .table import SUMMARY, DataTable, Row

_SAYS_WHAT_THE_ROW_IS = re.compile(r"\b(type|kind|row|data|category|measure|statistic)\b")
#: This many figures that all fit are no coincidence.
_CONVINCING = 4


def check_titles(table: DataTable) -> None:
    """A title such as "Expected" may stand over some of the columns, or the first block of rows."""
    for row in () if table.chosen else [*table.titles, *table.comments]:
        for cell in row.filled:
            label = labels.of_row(cell)
            short = len(cell.split()) <= 2 and not any(map(words.is_value, cell.split()))
            if label and label.certain and label.sort == "guess" and short:
                raise table.unsure_of_what_follows(row, cell)


def blank_missed_rolls(table: DataTable) -> None:
    """Empty the cells that say "absent" or the like. Among names, "Na" is one more name."""
    for c in table.columns:
        marks = set(filter(words.MISSED.fullmatch, set(table.values(c))))
        others = [cell for cell in table.sample(c) if cell not in marks]
        if marks and (not others or any(map(words.is_value, others))):
            for row in (row for row in table.body if row[c] in marks):
                row.cells[c] = ""
                table.missed[c] += 1


def set_aside_rows(table: DataTable) -> None:
    found = _among_numbered_rolls(table)
    for number, (cell, label) in _labelled_rows(table).items():
        if label.certain or number not in found:
            found[number] = cell, label
    found = {number: said for number, said in found.items() if number not in table.kept}
    ordinary = [row for row in table.body if row.number not in found]
    for row in [row for row in table.body if row.number in found]:
        cell, label = found[row.number]
        others = [other for number, (_, other) in found.items() if number != row.number]
        if label.sort != "total" and len(row.filled) == 1 and _rows_follow(row, ordinary):
            raise table.unsure_of_what_follows(row, cell)
        if label.certain or _is_a_summary(table, row, cell, label, ordinary, others):
            table.aside[row.number] = show(cell)
            table.totals += [row] if label.sort == "total" else []
        elif label.sort != "count" and len(table.notes) < 12:
            table.notes.append(f"Row {row.number}, {show(cell)}, was taken as a name.")
    table.body = [row for row in table.body if row.number not in table.aside]


def _labelled_rows(table: DataTable) -> dict[int, tuple[str, Label]]:
    """By row number. A name that heads many rows is a student's, whatever it looks like."""
    found: dict[int, tuple[str, Label]] = {}
    for c in _label_columns(table):
        among_rolls = table.says(words.LABEL, c) and has_a_series_of_rolls(table)
        meanings = {}
        for cell, times in Counter(table.values(c)).items():
            label = _label(cell, among_rolls)
            if label and (label.certain or label.sort not in labels.STATISTICS or times == 1):
                meanings[cell] = label
        for row in table.body if meanings else ():
            if row[c] in meanings:
                found.setdefault(row.number, (row[c], meanings[row[c]]))
    return found


def _among_numbered_rolls(table: DataTable) -> dict[int, tuple[str, Label]]:
    """Where the rows are Roll 1, Roll 2 and so on, one called anything else is no roll."""
    first = table.columns[0]
    if len(table.columns) < 3 or len(table.body) > 5000:
        return {}
    headed = table.says(words.ROLL, first) and not table.says(words.ONE_OF_MANY, first)

    def number_of(cell: str) -> int | None:
        return words.roll_number(cell) or (words.number(cell) if headed else None)

    numbers = [n for row in table.body if (n := number_of(row[first])) is not None]
    if numbers[:3] != [1, 2, 3] or 2 * len(numbers) < len(table.body):
        return {}
    odd = [row for row in table.body if row[first] and number_of(row[first]) is None]
    odd = [row for row in odd if len(row.filled) > 1 and not words.face(row[first])]
    return {row.number: (row[first], Label("figure", True)) for row in odd}


def has_a_series_of_rolls(table: DataTable) -> bool:
    return len(table.headed(words.ONE_OF_MANY, table.headed(words.ROLL, table.columns))) > 1


def _label(cell: str, among_rolls: bool) -> Label | None:
    if cell[0].isdigit() and not any(map(str.isalpha, cell)):
        return None
    text = words.plain(cell)
    if text != "n" and words.COUNT.search(text) and not labels.of_row(cell):
        return Label("count", among_rolls) if labels.is_everyday(text) else None
    return labels.of_row(cell)


def _label_columns(table: DataTable) -> list[int]:
    """An answer to a question, or a comment, says nothing about its row."""
    found = table.columns[:1]
    for place, c in enumerate(table.columns[1:], 1):
        head = words.plain(table.heads[c])
        free_text = words.is_question(table.heads[c]) or re.search("note|comment", head)
        near_the_start = place < 3 and (words.is_heading(head) or not head)
        names_the_row = words.LABEL.search(head) or _SAYS_WHAT_THE_ROW_IS.search(head)
        at_the_end = c == table.columns[-1] and any(table.heads) and not head
        if not free_text and (near_the_start or names_the_row or at_the_end):
            found.append(c)
    return found


def _rows_follow(row: Row, ordinary: Sequence[Row]) -> bool:
    return bool(ordinary) and ordinary[-1].number > row.number


def _is_a_summary(
    table: DataTable, row: Row, cell: str, label: Label, ordinary: list[Row], others: list[Label]
) -> bool:
    """For a label that could be a name, such as "Max" or "All Stars", the figures decide."""
    if label.sort not in labels.STATISTICS:
        raise table.unsure_of_row(row, cell)
    if label.sort != "total" and _rows_follow(row, ordinary):
        return False
    filled = [c for c in table.columns if words.amount(row[c]) is not None]
    fitting = sum(labels.fits(label.sort, row[c], [r[c] for r in ordinary]) for c in filled)
    if not filled or len(ordinary) < 2:
        return not filled
    statistics = [o.sort in ("max", "min") or (o.certain and o.sort != "total") for o in others]
    enough = {"count": 1, "total": 2}.get(label.sort, _CONVINCING)
    if fitting == len(filled) and (fitting >= enough or (fitting > 1 and any(statistics))):
        return True
    # A total may have a slip in it.
    if fitting == len(filled) or (label.sort == "total" and 2 * fitting >= len(filled)):
        raise table.unsure_of_row(row, cell)
    return False


def set_aside_columns(table: DataTable) -> None:
    """Those that the user has chosen hold the data, whatever they are called."""
    for c in table.columns:
        label = labels.of_column(table.heads[c])
        if not label or c in (table.chosen or ()) or words.counted_face(table.heads[c]):
            continue
        if label.certain:
            (table.sums if label.sort == "total" else table.beside).add(c)
        else:
            table.doubtful[c] = label


def settle_columns(table: DataTable, data: list[int]) -> list[int]:
    """Of columns headed with names, leave out any that is really a summary of the rest."""
    plain = [c for c in data if c not in table.doubtful]
    for c in [c for c in data if c in table.doubtful]:
        label, rows = table.doubtful[c], [row for row in table.body[:500] if row[c]]
        if label.sort in labels.STATISTICS:
            fit = (labels.fits(label.sort, row[c], [row[o] for o in plain]) for row in rows)
            if len(plain) < 2 or not all(fit):
                continue
            if label.sort == "total" and len(rows) >= _CONVINCING:
                data = [other for other in data if other != c]
                continue
        raise table.unsure_of(c, "someone's rolls", SUMMARY)
    return data
