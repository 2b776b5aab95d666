"""Text, lists and DataFrames, as rows of text cells."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ....core.errors import BeanError
from ..tally import MAX_ROLLS

MAX_BYTES = 80_000_000
MAX_ROWS = MAX_ROLLS + 1000
MAX_CELLS = 6_000_000
SEPARATORS = "\t;,|"
_IN_A_CELL = re.compile(r'"[^"]*"|\|{2,}')  # Quoted text, and tally strokes.
TOO_BIG = (
    f"is too big: the limits are {MAX_ROLLS:,} rolls, about as many rows, and {MAX_CELLS:,} cells. "
    "Keep just the rolls, or count them by face."
)


class Grid(NamedTuple):
    """`rows[i]` is row i + 1, as a spreadsheet numbers it."""

    name: str
    rows: list[list[str]]
    #: Split at spaces, so the first line need not line up with the others.
    loose: bool = False
    notes: tuple[str, ...] = ()


def from_text(text: str, name: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise BeanError(f"{name} is not a text file. Save it as .xlsx or CSV.")
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    mark = declared[1] if declared else _separator(text)
    lines = text.count("\n")
    if len(text) > MAX_BYTES or lines > MAX_ROWS or lines + text.count(mark or " ") > MAX_CELLS:
        raise BeanError(f"{name} {TOO_BIG}")
    if mark is None:
        text = re.sub(r"(?i)\bwild[ _-]hands?\b", "wild", text)
        text = re.sub(r"(?<=\d) +# .*", "", text)  # A comment after the rolls.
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


def _separator(text: str) -> str | None:
    """The separator that most rows use, or None for one column or for cells between spaces."""
    lines = filter(str.strip, _IN_A_CELL.sub("x", text[:20_000]).split("\n"))
    rows = ["".join(set(line) & set(SEPARATORS)) for line in lines]
    # Sniffer gives up on a title or a short row. Given one line, it picks the commonest mark.
    sniffer = csv.Sniffer()
    sniffer.preferred = []
    try:  # Tabs count double, since nobody types one into a cell.
        mark = sniffer.sniff("".join(rows).replace("\t", "\t\t"), SEPARATORS).delimiter
    except csv.Error:
        return None
    split = sum(mark in row for row in rows)
    return mark if split == len(rows) or split > max(1, len(rows) / 3) else None


def _text(value: object) -> str:
    if value is None or value != value:  # The second is NaN.
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def limited(name: str, rows: Iterable[Iterable[object]]) -> Grid:
    result: list[list[str]] = []
    cells = blanks = 0
    for row in rows:
        texts = [_text(value) for value in row]
        cells += len(texts)
        if any(texts):
            result += [[]] * blanks + [texts]
        blanks = 0 if any(texts) else blanks + 1
        if cells > MAX_CELLS or len(result) > MAX_ROWS or blanks > 2 * MAX_ROWS:
            raise BeanError(f"{name} {TOO_BIG}")
    return Grid(name, result)


def from_frame(frame: Any) -> Grid:
    if frame.ndim == 1:
        frame = frame.to_frame()
    if frame.size > MAX_CELLS or len(frame) > MAX_ROWS:
        raise BeanError(f"The DataFrame {TOO_BIG}")
    numbered = frame.index.dtype.kind == "i" and frame.index.name is None
    # Headings that pandas made up are not data, even though 1 to 5 look like faces.
    headed = list(frame.columns) != list(range(frame.shape[1]))
    if not numbered:
        frame = frame.reset_index(allow_duplicates=True)
    heads = ["" if str(c).startswith("Unnamed: ") else c for c in frame.columns] if headed else []
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False)
    return limited("The DataFrame", [heads, *rows])
