"""The file of marks for a platform's gradebook."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import BeanError, first_few, warn
from ...core.storage.files import PathLike, decode, path_of, read_bytes, write_text
from ...core.text.words import sentences, tr
from .. import names
from ..lessons.students.progress import WRITING_MARKS, Totals
from ..results.report_table import inert
from .class_list import MAX_BYTES, Listed, read_class_list
from .headings import Platform

#: An identifier may start with a sign. With nothing more than this in it, it can run nothing.
_HARMLESS = re.compile(r"[-+@][\w.@-]*")
_OURS = re.compile(r"\(beanwidgets(, out of \d+)?\)$")


class Marked(NamedTuple):
    student: Listed
    #: By the name of each piece of work that they have begun.
    work: Mapping[str, Totals]


class Gradebook(NamedTuple):
    text: str
    #: Who was left out, if anybody was.
    notice: str

    def save(self, path: PathLike) -> None:
        file = path_of(path)
        if file.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise BeanError(f'A gradebook is a CSV file. Call it "{file.stem}.csv".')
        if self._would_lose_columns_of(file):
            raise BeanError(
                f"That would write over the class list in {file.name}, and any marks in it. The "
                'first argument names the new file, as in gradebook("gradebook.csv").'
            )
        write_text(file, self.text)
        warn(self.notice)

    def _would_lose_columns_of(self, file: Path) -> bool:
        """An earlier gradebook of ours can be replaced, but not a platform's export."""
        try:
            if not read_class_list(file)["headings"]:
                return False
            theirs = _first_row(decode(read_bytes(file, MAX_BYTES)))
        except BeanError:
            return False
        kept = {"Name", *_first_row(self.text)}
        return any(heading not in kept and not _OURS.search(heading) for heading in theirs)


def _first_row(text: str) -> list[str]:
    return next(csv.reader(text.lstrip("\ufeff").splitlines()), [])


def gradebook(platform: Platform, headings: Sequence[str], rows: Sequence[Marked]) -> Gradebook:
    """The export's identifying columns, and then a column for each piece of work."""
    left_out = []
    if platform in ("canvas", "moodle"):  # One student whom Moodle does not know stops it all.
        left_out = [row for row in rows if not is_in(headings, row.student)]
        rows = [row for row in rows if is_in(headings, row.student)]

    headings = headings or ["Name"]
    table: list[list[object]] = [
        list(map(_as_text, headings)),
        *([*map(_as_text, _cells(headings, row.student))] for row in rows),
    ]
    possible: list[object] = ["Points Possible", *[""] * (len(headings) - 1)]
    for title, out_of, marks in _columns(rows):
        # The brackets keep it apart from the teacher's own assignments, and from Canvas's ids.
        about = "beanwidgets" if platform == "canvas" else f"beanwidgets, out of {out_of}"
        for cells, cell in zip(table, [inert(f"{title} ({about})"), *marks], strict=True):
            cells.append(cell)
        possible.append(out_of)
    if platform == "canvas":
        table.insert(1, possible)

    text = io.StringIO()
    csv.writer(text).writerows(table)
    # The mark tells Excel that this is UTF-8, but Canvas wants just "LastName" in that cell.
    mark = "" if headings[0] == "LastName" else "\ufeff"
    return Gradebook(mark + text.getvalue(), _about_those_left_out(left_out))


def is_in(headings: Sequence[str], student: Listed) -> bool:
    return all(heading in student["cells"] for heading in headings[:2])


def _cells(headings: Sequence[str], student: Listed) -> list[str]:
    cells = [student["cells"].get(heading, "") for heading in headings]
    return cells if any(cells[:2]) else [student["name"], *cells[1:]]


def _as_text(cell: str) -> object:
    return cell if _HARMLESS.fullmatch(cell) else inert(cell)


def _columns(rows: Sequence[Marked]) -> list[tuple[str, int, list[int | None]]]:
    """Each one's title, what it is out of, and a mark for each row. None is no mark."""
    columns = []
    for piece in sorted({piece for row in rows for piece in row.work}, key=names.in_order):
        totals = [row.work.get(piece) for row in rows]
        if out_of := max(each.out_of for each in totals if each):
            columns.append((piece, out_of, [each.marks if each else None for each in totals]))
        if steps := {step for each in totals if each for step in each.writing}:
            marks = [sum(e.writing.values()) if e and e.writing else None for e in totals]
            columns.append((f"{piece} writing", WRITING_MARKS * len(steps), marks))
    return columns


def _about_those_left_out(rows: Sequence[Marked]) -> str:
    with_work = [row.student["name"] for row in rows if row.work]
    if not with_work:
        return ""
    return sentences(
        tr("Left out, as they are not in the export: {names}.", names=first_few(with_work)),
        tr("If one is on the list under another name, merge the two. If not, add a newer export."),
    )
