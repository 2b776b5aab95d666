"""A table for a teacher: in a cell, as a DataFrame, or in a spreadsheet."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ...core.arguments import explain_bad_call
from ...core.display.html import table
from ...core.storage.files import PathLike, write_text

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, Any]


class ReportTable:
    """Each of `rows` is a dict with all of the `columns`."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Row]) -> None:
        self.columns = tuple(columns)
        self.rows = [{**dict.fromkeys(self.columns), **row} for row in rows]

    def to_frame(self) -> DataFrame:
        from ...core.display.frames import pd

        return pd.DataFrame(self.rows, columns=self.columns).convert_dtypes()

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write the table as CSV for a spreadsheet, in which no text can act as a formula."""
        write_text(path, self.as_csv())

    def as_csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(
            [inert(cell) for cell in row] for row in (self.columns, *self.cells(self.columns))
        )
        return "\ufeff" + text.getvalue()  # The mark tells Excel that this is UTF-8.

    def cells(self, columns: Sequence[str]) -> list[list[Any]]:
        return [["" if row[key] is None else row[key] for key in columns] for row in self.rows]

    def __repr__(self) -> str:
        return "\n".join(
            "  ".join(map(str, row)) for row in (self.columns, *self.cells(self.columns))
        )

    def _repr_html_(self) -> str:
        return table(self.columns, self.cells(self.columns))._repr_html_()


def inert(value: object) -> object:
    """A cell that no spreadsheet will take for a formula."""
    risky = isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@＝＋－＠")
    return f"'{value}" if risky else value
