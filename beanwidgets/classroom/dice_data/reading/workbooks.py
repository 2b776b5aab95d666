"""A workbook's sheets, as grids."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ....core.errors import BeanError, unknown
from ....core.interrupts import uninterrupted
from ....core.text.words import listing
from .grids import TOO_BIG, Grid, limited
from .words import NO_VALUE

MAX_UNPACKED = 250_000_000
_FORMULA = re.compile(rb"<(\w{1,9}:)?f[ >/]")
#: A library that writes formulas without working them out sets this, and may store 0 for each.
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def from_workbook(name: str, data: bytes, sheet: str | None, *, zeros_as_shown: bool) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            return _grids(name, data, sheet, zeros_as_shown=zeros_as_shown)
    except BeanError:
        raise
    except Exception:  # A damaged workbook can fail anywhere in the zip and XML readers.
        raise BeanError(
            f"{name} is damaged or is not a workbook. Save it again as .xlsx or CSV."
        ) from None


def _grids(name: str, data: bytes, sheet: str | None, *, zeros_as_shown: bool) -> list[Grid]:
    with uninterrupted():
        import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # Sheets are parsed a row at a time. Every other part is parsed whole, so gets less room.
        whole = sum(part.file_size for part in parts if "worksheets/" not in part.filename)
        if sum(part.file_size for part in parts) > MAX_UNPACKED or whole > MAX_UNPACKED // 10:
            raise BeanError(f"{name}, once unpacked, {TOO_BIG}")
        settings = (archive.read(part) for part in parts if "workbook.xml" in part.filename)
        zero_is_nothing = any(map(_NEVER_CALCULATED.search, settings))
        sheets = (archive.read(part) for part in parts if "worksheets/" in part.filename)
        has_formulas = any(map(_FORMULA.search, sheets))

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    if sheet is not None and sheet not in book.sheetnames:
        raise BeanError(f"{name}: {unknown('sheet', sheet, book.sheetnames)}")
    hidden = [page.title for page in book.worksheets if page.sheet_state != "visible"]
    grids = []
    for page in book.worksheets:
        if page.title == sheet or (sheet is None and page.title not in hidden):
            page.reset_dimensions()
            rows = _marked(page, formulas[page.title], zero_is_nothing) if formulas else page.values
            if zeros_as_shown:
                rows = (map(_with_zeros, row) for row in page.iter_rows())
            grids.append(limited(f"{name}, sheet {page.title!r}", rows))
    filled = [grid for grid in grids if grid.rows] or [Grid(name, [])]
    if hidden and sheet is None:
        note = f"Hidden sheets were left out: {listing(map(repr, hidden[:12]))}."
        if not filled[0].rows:
            raise BeanError(f'{name} shows no rolls. {note} Name one with sheet="...".')
        filled[0] = filled[0]._replace(notes=(note,))
    return filled


def _with_zeros(cell: Any) -> object:
    is_padded = isinstance(cell.value, int) and set(cell.number_format) == {"0"}
    return str(cell.value).zfill(len(cell.number_format)) if is_padded else cell.value


def _marked(page: Any, formulas: Any, zero_is_nothing: bool) -> Iterator[list[Any]]:
    """The stored values, with a mark wherever a formula has none."""
    formulas.reset_dimensions()
    for stored, written in zip(page.iter_rows(), formulas.iter_rows(), strict=False):
        row = []
        for cell, source in zip(stored, written, strict=False):
            empty_text = cell.data_type == "str"  # As from =IF(A1="", "", A1).
            nothing = not empty_text if cell.value is None else zero_is_nothing and cell.value == 0
            row.append(NO_VALUE if source.data_type == "f" and nothing else cell.value)
        yield row
