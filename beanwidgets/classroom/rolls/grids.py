"""Any file, pasted text or DataFrame, as rows of text cells."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import BeanError, unknown
from ...core.files import decode, read_bytes
from ...core.interrupts import uninterrupted
from ..tally import MAX_ROLLS

MAX_BYTES = 80_000_000
MAX_UNPACKED = 250_000_000
MAX_ROWS = MAX_ROLLS + 1000
MAX_CELLS = 6_000_000
_TOO_BIG = (
    f"is too big: the limits are {MAX_ROLLS:,} rolls, about as many rows, and {MAX_CELLS:,} cells. "
    "Keep just the rolls, or count them by face."
)


class Grid(NamedTuple):
    """`rows[i]` is row i + 1, as a spreadsheet numbers it."""

    name: str
    rows: list[list[str]]
    #: Split at spaces, so the first line need not line up with the others.
    loose: bool = False


def from_file(path: Path, sheet: str | None) -> list[Grid]:
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(path.name, data, sheet)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise BeanError(f"{path.name} is not a format that can be read. Save it as .xlsx or CSV.")
    return [from_text(decode(data), path.name)]


def from_text(text: str, name: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_BYTES or text.count("\n") > MAX_ROWS:
        raise BeanError(f"{name} {_TOO_BIG}")
    if "\0" in text:
        raise BeanError(f"{name} is not a text file. Save it as .xlsx or CSV.")
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    mark = declared[1] if declared else _delimiter(text)
    if sum(map(text.count, (mark or " ", "\n"))) > MAX_CELLS:
        raise BeanError(f"{name} {_TOO_BIG}")
    if mark is None:
        text = re.sub(r"(?i)\bwild[ _-]hands?\b", "wild", text)
        return Grid(name, [line.replace('"', " ").split() for line in text.split("\n")], loose=True)
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    rows: list[list[str]] = []
    unclosed = text.count('"') % 2
    try:
        for row in reader:
            # A quote that is never closed swallows every row after it.
            if reader.line_num - len(rows) > (1 if unclosed else 20):
                raise csv.Error("a quotation mark is never closed")
            rows.append([cell.strip() for cell in row])
            rows += [[] for _ in range(reader.line_num - len(rows))]
    except csv.Error as error:
        raise BeanError(
            f"{name}, row {len(rows) + 1}, cannot be read: {error}. Mend that row."
        ) from None
    return Grid(name, rows)


def _delimiter(text: str) -> str | None:
    """The mark that most lines use. A title with a comma in it does not count for much."""
    sample = re.sub(r'"[^"]*"', "x", text[:20_000])
    lines = [line for line in sample.split("\n") if line.strip()]
    uses = {mark: sum(mark in line for line in lines) for mark in "\t;,|"}
    best = max(uses, key=uses.__getitem__)
    return (
        best
        if uses[best] * 2 > len(lines) or (uses[best] > 1 and uses[best] * 3 > len(lines))
        else None
    )


def _text(value: Any) -> str:
    if value is None or value != value:  # The second is NaN.
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _limited(name: str, rows: Iterable[Iterable[Any]]) -> Grid:
    result: list[list[str]] = []
    cells = blanks = 0
    for row in rows:
        texts = [_text(value) for value in row]
        cells += len(texts)
        if any(texts):
            result += [[]] * blanks + [texts]
        blanks = 0 if any(texts) else blanks + 1
        if cells > MAX_CELLS or len(result) > MAX_ROWS or blanks > 2 * MAX_ROWS:
            raise BeanError(f"{name} {_TOO_BIG}")
    return Grid(name, result)


def from_frame(frame: Any) -> Grid:
    if frame.ndim == 1:
        frame = frame.to_frame()
    if frame.size > MAX_CELLS or len(frame) > MAX_ROWS:
        raise BeanError(f"The DataFrame {_TOO_BIG}")
    numbered = frame.index.dtype.kind == "i" and frame.index.name is None
    # Headings that pandas made up are not data, even though 1 to 5 look like faces.
    headed = list(frame.columns) != list(range(frame.shape[1]))
    if not numbered:
        frame = frame.reset_index(allow_duplicates=True)
    heads = ["" if str(c).startswith("Unnamed: ") else c for c in frame.columns] if headed else []
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False)
    return _limited("The DataFrame", [heads, *rows])


def from_rows(rows: Iterable[Any]) -> Grid:
    return _limited("The list", (r if isinstance(r, list | tuple) else [r] for r in rows))


def _workbook(name: str, data: bytes, sheet: str | None) -> list[Grid]:
    with uninterrupted():
        import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        # Sheets are read a row at a time. Every other part is read whole, so it gets less room.
        whole = sum(part.file_size for part in parts if "worksheets/" not in part.filename)
        if sum(part.file_size for part in parts) > MAX_UNPACKED or whole > MAX_UNPACKED // 10:
            raise BeanError(f"{name}, once unpacked, {_TOO_BIG}")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            if sheet is not None and sheet not in book.sheetnames:
                raise BeanError(f"{name}: {unknown('sheet', sheet, book.sheetnames)}")
            grids = []
            for page in book.worksheets:
                if sheet in (None, page.title):
                    page.reset_dimensions()
                    label = f"{name}, sheet {page.title!r}"
                    grids.append(_limited(label, page.iter_rows(values_only=True)))
    except BeanError:
        raise
    except Exception:  # A damaged workbook can fail anywhere in the zip and XML readers.
        raise BeanError(
            f"{name} is damaged or is not a workbook. Save it again as .xlsx or CSV."
        ) from None
    filled = [grid for grid in grids if grid.rows]
    return filled or [Grid(name, [])]
