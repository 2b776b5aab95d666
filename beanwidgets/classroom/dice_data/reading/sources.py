"""Gathering rolls from files, pasted text and DataFrames."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ....core.arguments import explain_bad_call, items_of, name_of, one_of, whole
from ....core.errors import BeanError, show
from ....core.game.players import distinct
from ....core.storage.files import decode, path_of, read_bytes
from ....core.text.words import listing, tr
from ..faces import being_read, read_faces, reading
from ..tally import MAX_ROLLS, Tally
from . import grids
from .grids import Grid
from .shapes import count_table
from .table import DataTable, Hints
from .workbooks import from_workbook

_LIKE_A_PATH = re.compile(r"(?i)(?<!\bn)/|/(?!a\b)|\\|\.[a-z]{2,4}$")  # But not "n/a".


@explain_bad_call
def read_rolls(
    path: object,
    *more: Any,
    cells: str | None = None,
    columns: str | Sequence[str] | None = None,
    sheet: str | None = None,
    skip: int | str | Sequence[int | str] = (),
    keep: int | str | Sequence[int | str] = (),
    by: str | None = None,
    faces: object = None,
) -> Tally:
    """Count the faces in CSV, TSV, xlsx or text files, in pasted text, or in a DataFrame.

    If a table can be read in two ways, the error says which argument settles it: `cells` is
    "rolls" or "counts", `columns` names those that hold the data, and `sheet` picks a worksheet.
    `skip` and `keep` name rows, by number or by label, to leave out or to count.
    `by` is the column that names the tally's `groups`, or else "columns", "files" or "blocks".
    For anything but a die of six faces, `faces` is "coin", a number of sides, or a list of labels.
    """
    cells = None if cells is None else one_of(cells, "meaning for cells", ("rolls", "counts"))
    named = [columns] if isinstance(columns, str) else columns
    chosen = None if named is None else items_of(named, "columns", '["Roll 1", "Roll 2"]')
    hints = Hints(cells, chosen, _rows(skip, "skip"), _rows(keep, "keep"))
    hints.by = None if by is None else name_of(by, "by, a column's heading,")
    with reading(read_faces(faces)):
        return _pooled(_sources([path, *more]), hints, sheet)


def _pooled(sources: list[object], hints: Hints, sheet: str | None) -> Tally:
    parts = []
    names: set[str] = set()
    for source in sources:
        if isinstance(source, Tally | Mapping):
            parts.append(source if isinstance(source, Tally) else Tally(source, faces=being_read()))
            continue
        found = _grids(source, sheet)
        if len(found) > 1 and sheet != "*":
            raise BeanError(
                f"There is data in {listing(grid.name for grid in found[:10])}. They may be "
                'different rolls, or the same ones summed up. Name one with sheet="..." (--sheet '
                'on the command line), or add them all with sheet="*".'
            )
        hints.many = len(sources) > 1 or len(found) > 1
        for grid in found:
            parts.append(
                count_table(DataTable(grid._replace(name=distinct(grid.name, names)), hints))
            )
        if sum(part.n for part in parts) > MAX_ROLLS:
            break  # Pooling refuses it, with no need to read the rest.
    total = Tally.pooled(parts)
    if missing := [row for row in (*hints.skip, *hints.keep) if row not in hints.found]:
        raise BeanError(f"There is no row {show(missing[0])}. Give its number, or its label.")
    if both := [row for row in hints.skip if row in hints.keep]:
        raise BeanError(f"Row {show(both[0])} is in both skip and keep. Take it out of one.")
    return total


def _rows(given: object, what: str) -> list[int | str]:
    rows = [given] if isinstance(given, int | str) else items_of(given, what, '[3, "Max"]')
    return [row if isinstance(row, str) else whole(row, "A row", 1, grids.MAX_ROWS) for row in rows]


def is_file(source: object) -> bool:
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    one_line = len(source) < 1000 and "\n" not in source and "\0" not in source
    return one_line and bool(_LIKE_A_PATH.search(source) or os.path.lexists(source))


def _sources(given: list[object]) -> list[object]:
    """Lists of files are opened out. A list of faces is one source."""
    sources = []
    for source in given:
        is_whole = isinstance(source, str | bytes | Mapping) or hasattr(source, "iloc")
        if is_whole or not isinstance(source, Iterable):
            sources.append(source)
            continue
        items = items_of(source, "The list", '["a.csv", "b.csv"]', grids.MAX_ROWS)
        first = items[0] if items else None
        is_table = isinstance(first, Tally) or hasattr(first, "iloc") or "\n" in str(first)
        sources += items if is_table or is_file(first) else [items]
    files = [os.path.realpath(path_of(source)) for source in sources if is_file(source)]
    if len(set(files)) < len(files):
        twice = path_of(max(files, key=files.count)).name
        raise BeanError(f"{twice} is listed twice, which would count its rolls twice.")
    return sources


def _grids(source: object, sheet: str | None) -> list[Grid]:
    if is_file(source):
        return _from_file(path_of(source), None if sheet == "*" else sheet)
    if isinstance(source, str):
        return [grids.from_text(source, "The text")]
    if isinstance(source, list):
        rows = (row if isinstance(row, list | tuple) else [row] for row in source)
        return [grids.limited("The list", rows)]
    if hasattr(source, "iloc"):
        return [grids.from_frame(source)]
    raise BeanError(
        f"read_rolls needs a file name, pasted text or a DataFrame, not {show(source)}."
    )


def _from_file(path: Path, sheet: str | None) -> list[Grid]:
    found = text_or_sheets(path.name, read_bytes(path, grids.MAX_BYTES), sheet)
    return [grids.from_text(found, path.name)] if isinstance(found, str) else found


def text_or_sheets(
    name: str, data: bytes, sheet: str | None = None, *, zeros_as_shown: bool = False
) -> str | list[Grid]:
    """What a file holds. With `zeros_as_shown`, a number that a workbook shows as 007 stays so."""
    if data.startswith(b"PK\x03\x04"):
        return from_workbook(name, data, sheet, zeros_as_shown=zeros_as_shown)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise BeanError(
            tr("{file} is not a format that can be read. Save it as .xlsx or CSV.", file=name)
        )
    return decode(data.removesuffix(b"\x1a"), name)  # Windows ends joined files with that.
