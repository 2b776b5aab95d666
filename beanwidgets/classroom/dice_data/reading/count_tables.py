"""Tables whose numbers are counts. Each reader returns None if the table is not its shape."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from ....core.errors import BeanError, show, suggestion
from ..faces import being_read
from . import asides, labels, words
from .grouping import Counts, group_finder
from .table import OR_LEAVE_IT_OUT, DataTable, Row

#: Beside a student's roll, this may be how many rolls they made in all.
_OF_EVERY_ROLL = re.compile(r"\b(you|of (rolls|throws|dice)|many (rolls|throws|dice))\b")
_THE_CLASS = re.compile(r"(the |our )?class( (results?|data|counts?|tally))?")
_OBSERVED = re.compile(r"\b(observed|actual)\b")


def faces_across(table: DataTable, columns: Sequence[int]) -> Counts | None:
    """A column for each face."""
    faces = {c: face for c in columns if (face := words.counted_face(table.heads[c]))}
    numbered = {c for c in columns if words.number(table.heads[c]) is not None}
    spelt = {c for c in columns if words.plain(table.heads[c]) in words.NUMBER_WORDS}
    is_a_name = 0 < len(spelt) < 3 and len(faces) < 3 and not table.chosen  # Such as "Tres".
    if len(faces) < (1 if table.chosen else 2) or (numbered | spelt) - set(faces) or is_a_name:
        return None
    partial = len(faces) < len(being_read().names)
    if partial and not table.chosen and asides.has_a_series_of_rolls(table):
        return None  # "Sixes" beside the rolls themselves.
    cells = [cell for c in faces for cell in table.values(c)]
    odd = sum(words.face(cell) is None for cell in cells)
    if table.cells is None:
        if (numbered or spelt) and (any(map(words.is_named, cells)) or (partial and not odd)):
            return None
        # One number over 6 could be a slip among rolls. "Red" and "Green" could be two dice.
        bare = len(faces) < 4 and all(words.face(table.heads[c]) for c in faces)
        like_dice = bare and not odd and len(table.body) > 4 and not table.chosen
        if (numbered and odd < 2 and "0" not in cells) or like_dice:
            raise table.two_ways(
                "the headings are faces, with how often each came up below",
                "they are roll numbers or dice, with the face rolled below",
            )
    for c in columns:
        head, values = table.heads[c], table.values(c)
        explained = c in faces or words.is_heading(head) or c in table.doubtful
        beside = c > min(faces) or (
            len(faces) < len(being_read().names) and c == min(faces) - 1 and head
        )
        if beside and not explained and values and None not in map(words.number, values):
            raise BeanError(
                f"{table.name}, column {c + 1}: the heading {table.title(c)} is not a face."
                f"{suggestion(head, being_read().names)} Mend it, or name the columns with "
                "columns=[...]."
            )
    _set_aside_bare_total(table, list(faces))
    _check_rows_are_observed(table, list(faces))
    counts = _add_up(table, list(faces), lambda row, c: faces[c], by_row=True)
    table.numbered = words.all_numbers(table.heads[c] for c in faces)
    table.note_reading("a tally with a column for each face", faces)
    return counts


def faces_down(table: DataTable, columns: Sequence[int]) -> Counts | None:
    """A row for each face, or for each group and face."""
    for key in table.columns[:8]:
        data = _count_columns(table, key, columns)
        if data and (table.cells == "counts" or _are_counts(table, key, data)):
            break
    else:
        return None
    _set_aside_bare_total(table, data)
    _check_columns_are_observed(table, data)
    faces = {row.number: words.face(row[key]) or words.counted_face(row[key]) for row in table.body}
    if unknown := [row for row in table.body if not faces[row.number]]:
        raise table.unknown(unknown[0], key)
    counts = _add_up(table, data, lambda row, c: str(faces[row.number]), by_row=False)
    table.numbered = words.all_numbers(table.values(key))
    table.note_reading("a tally with a row for each face", [key, *data])
    return counts


def _count_columns(table: DataTable, key: int, columns: Sequence[int]) -> list[int]:
    """The columns that would hold the counts, if column `key` names the faces."""
    keys, once = table.sample(key), _each_face_once(table, key)
    names = table.headed(words.LABEL, table.columns)
    if any(words.plain(cell) in being_read().names for cell in keys):
        names = [c for c in names if c != key]
    is_a_label = key in names and not _heads_faces(table, key)
    if is_a_label or key in table.beside or table.says(words.COUNT, key):
        return []
    if 2 * sum(bool(words.counted_face(cell)) for cell in keys) <= len(keys):
        return []
    if table.says(words.ROLL, key) and table.says(words.ONE_OF_MANY, key):
        return []  # "Roll 1" is one of a series of rolls.
    others = [c for c in columns if c != key and not _in_another_table(table, key, c)]
    numeric = [c for c in others if any(words.number(cell) is not None for cell in table.sample(c))]
    if headed := table.headed(words.COUNT, numeric) or table.headed(words.COUNT, others):
        return _headed_counts(table, headed, [c for c in numeric if c not in names], once=once)
    many = table.headed(words.ONE_OF_MANY, numeric)
    groups = [c for c in numeric if once and words.names_a_group(table.heads[c])]
    data = [c for c in numeric if c > key and (c not in names or c in many or c in groups)]
    if not table.chosen:
        data = [c for c in data if not words.is_question(table.heads[c])]
    data = data or sorted(c for c in table.sums if c > key and once)[:1]
    if any(words.is_named(cell) for c in data for cell in table.sample(c)):
        return []
    listed = once and (_heads_faces(table, key) or any(map(words.is_named, keys)))
    return asides.settle_columns(table, data) if listed else data


def _in_another_table(table: DataTable, key: int, c: int) -> bool:
    """Whether a column of counts has its own column of faces, past a gap."""
    between = range(key + 1, c)
    gap = any(column not in table.columns for column in between)
    return gap and bool(table.headed(words.FACE, between))


def _headed_counts(
    table: DataTable, headed: list[int], numeric: list[int], *, once: bool
) -> list[int]:
    if not table.chosen:
        # "Number of siblings" counts something else, and "Count Dracula" is a name.
        foreign = [c for c in headed if not labels.is_everyday(words.plain(table.heads[c]))]
        if not once:
            headed = [c for c in headed if c not in foreign or " of " not in table.heads[c].lower()]
        elif foreign == headed and set(numeric) - set(headed):
            raise table.unsure_of(headed[0], "all the counts", "one group's")
        if len(headed) > 1 and len(table.headed(words.ONE_OF_MANY, headed)) < len(headed):
            raise table.unsure_of(headed[-1], "more rolls", "the same ones again")
    return [c for c in headed if table.values(c)]


def _heads_faces(table: DataTable, key: int) -> bool:
    """Whether its heading says that a column holds faces, and not teams' or dice's colours."""
    of_others = words.is_about_the_die(table.heads[key]) or table.says(words.LABEL, key)
    return table.says(words.RESULT if of_others else words.FACE, key)


def _each_face_once(table: DataTable, key: int) -> bool:
    keys = table.sample(key)
    return len(set(map(words.counted_face, keys))) == len(keys)


def _is_one_of_a_list(label: str) -> bool:
    return bool(re.search(r"\d", label) or words.LABEL.search(words.plain(label)))


def _check_rows_are_observed(table: DataTable, faces: list[int]) -> None:
    """Some rows repeat others. Expected counts, in any language, are even and match a total."""
    first = table.columns[0]
    if not 1 < len(table.body) <= 100:
        return
    # Under "Team" any label is a name, unless all the other teams are numbered.
    unnumbered = sum(not _is_one_of_a_list(row[first]) for row in table.body)
    named = first not in faces and table.says(words.LABEL, first) and unnumbered > 1
    counts = [[_count(table, row, c) for c in faces] for row in table.body]
    for i, row in enumerate(table.body):
        label = "" if first in faces else row[first]
        if row.number in table.kept:
            continue
        again = words.COUNT.search(words.plain(label)) and counts[i] in counts[:i]
        even = labels.looks_expected(counts[i], counts[:i] + counts[i + 1 :])
        expected = even and not named and not _is_one_of_a_list(label)
        if again or expected or _THE_CLASS.fullmatch(words.plain(label)):
            raise table.unsure_of_row(row, label or "even counts")


def _check_columns_are_observed(table: DataTable, data: list[int]) -> None:
    if table.chosen or not 1 < len(data) <= 100:
        return
    counts = [[_count(table, row, c) for row in table.body] for c in data]
    observed = table.headed(_OBSERVED, data)
    for i, c in enumerate(data):
        even = labels.looks_expected(counts[i], counts[:i] + counts[i + 1 :])
        if (observed and c not in observed) or (even and not _is_one_of_a_list(table.heads[c])):
            raise table.unsure_of(c, "more rolls", "what was expected")


def _are_counts(table: DataTable, key: int, data: list[int]) -> bool:
    keys, once = table.values(key), _each_face_once(table, key)
    titled, named = _heads_faces(table, key), any(map(words.is_named, keys))
    odd = any(words.face(cell) is None for c in data for cell in table.values(c))
    if headed := table.headed(words.COUNT, data):
        head = words.plain(table.heads[headed[0]])
        in_all = _OF_EVERY_ROLL.search(head) and (not once or words.is_question(table.heads[key]))
        two_dice = not (once or odd or titled or named) and len(table.columns) == 2
        if in_all or two_dice:
            raise table.unsure_of(headed[0], 'counts (add cells="counts")', "something else")
        return True
    if table.headed(words.FACE, data) or (table.headed(words.ROLL, data) and not titled):
        return False
    if not once:
        if named and titled and not table.headed(words.ROLL, data):
            raise table.unsure_of(data[0], 'counts (add cells="counts")', "may be a label")
        return False
    names = [set(table.values(c)) for c in table.headed(words.LABEL, table.columns) if c < key]
    if titled and not odd and any(len(each) == len(table.body) > 1 for each in names):
        raise table.unsure_of(data[0], 'counts (add cells="counts")', "may be a label")
    if titled or (named and (odd or len(keys) > 2)) or (odd and len(data) == 1 and len(keys) > 2):
        return True
    if named or len(keys) >= max(2, len(being_read().names) - 1):
        raise table.two_ways("each row is a face and how often it came up", "each cell is one roll")
    return False


def _count(table: DataTable, row: Row, c: int) -> int:
    if row[c] == words.NO_VALUE:
        raise table.unknown(row, c)
    number = words.number(row[c]) if row[c] else 0
    if number is None:
        raise BeanError(
            f"{table.where(row, c)}: {show(row[c])} is not a count. "
            f"Write a whole number, with no separators. {OR_LEAVE_IT_OUT}"
        )
    return number


def _add_up(
    table: DataTable, data: list[int], face_of: Callable[[Row, int], str], *, by_row: bool
) -> Counts:
    """The counts in the `data` columns, with a note where the table's own total disagrees."""
    counts: Counts = Counter()
    group_of = group_finder(table, data, by_row=by_row)
    for row, c in product(table.body, data):
        counts[group_of(row, c), face_of(row, c)] += _count(table, row, c)
    for last, c in product(table.totals[-1:], data):
        total = sum(_count(table, row, c) for row in table.body)
        if words.number(last[c]) not in (None, total):
            says = f"Row {last.number} gives {last[c]} for {table.title(c)}"
            table.notes.append(f"{says}, but that column adds up to {total}.")
    return counts


def _set_aside_bare_total(table: DataTable, counted: list[int]) -> None:
    """A last row that holds the sums of the others is their total, whatever it is called."""
    *rest, last = table.body
    sums = [sum(_count(table, row, c) for row in rest) for c in counted]
    label = [last[c] for c in table.columns if c < min(counted)]
    no_name = not any(label) or (len(rest) > 3 and not any(map(words.counted_face, label)))
    telling = len(counted) > 3 or (bool(label) and no_name)
    slips = sum(total != words.number(last[c]) for total, c in zip(sums, counted, strict=True))
    adds_up = len(rest) > 1 and slips <= (len(counted) > 4 and min(sums) > 5)  # One, if big.
    if adds_up and telling and last.number not in table.kept:
        table.body, table.totals, table.aside[last.number] = rest, [last], "a total"
