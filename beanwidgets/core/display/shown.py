"""Plain values that show themselves: as a table in a cell, as short text, and as a DataFrame."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from ..text.words import shown
from .art import LABELLED
from .html import Html, join, table, tag

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Sequence[Sequence[object]]


@dataclass(frozen=True)
class Table:
    """What a value looks like. A cell is text, a number or `Html`."""

    heads: Sequence[object]
    rows: Rows
    caption: str = ""
    #: It goes under the table.
    note: str = ""
    #: What `print` gives, where the rows themselves would be too long.
    text: str | None = None
    #: For `to_frame`: the names of its columns, and a row of plain values for each record.
    columns: Sequence[str] = ()
    records: Rows = ()

    def as_html(self) -> Html:
        body = table(self.heads, self.rows, self.caption) if self.rows else tag("p", self.caption)
        return join(body, tag("p", self.note) if self.note else "")

    def as_text(self) -> str:
        if self.text is not None:
            return shown(self.text)
        rows = [self.heads, *self.rows] if self.heads and self.rows else self.rows
        lines = [list(map(words_of, row)) for row in rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = [
            "  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True) if width)
            for line in lines
        ]
        return "\n".join(
            filter(None, [shown(self.caption), *map(str.rstrip, padded), shown(self.note)])
        )

    def as_frame(self) -> DataFrame:
        from .frames import pd

        rows = [[str(v) if isinstance(v, str) else v for v in record] for record in self.records]
        return pd.DataFrame(rows, columns=list(self.columns))


def words_of(cell: object) -> str:
    """A cell without its drawings, and without whatever is folded away in it."""
    if not isinstance(cell, Html):
        return shown(cell)
    unfolded = re.sub("</summary>.*?</details>", "", cell, flags=re.DOTALL)
    words = re.sub("<[^>]*>", "", unfolded.replace(f"</span>{LABELLED}", ", "))
    return " ".join(html.unescape(words).split())


class Shown:
    """Mixed into a tuple, a list or a dict, which stays one in every other way."""

    _table: Callable[[], Table]

    def to_frame(self) -> DataFrame:
        """The same as a pandas DataFrame."""
        return self._table().as_frame()

    def __repr__(self) -> str:
        return self._table().as_text()

    def _repr_html_(self) -> str:
        return self._table().as_html()._repr_html_()


class ShownTuple(Shown, tuple[Any, ...]):
    def __new__(
        cls, items: Iterable[object], table: Callable[[], Table] | None = None
    ) -> ShownTuple:
        self = tuple.__new__(cls, items)
        self._table = table or partial(_as_it_is, tuple(self))
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)


class ShownList(Shown, list[Any]):
    """It is drawn as it stands, since a list can be changed."""

    def __init__(
        self, items: Iterable[object], table: Callable[[list[Any]], Table] | None = None
    ) -> None:
        super().__init__(items)
        self._table_of = table or _as_it_is

    def _table(self) -> Table:
        return self._table_of(list(self))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


class ShownDict(Shown, dict[Any, Any]):
    def __init__(self, items: Any, table: Callable[[], Table] | None = None) -> None:
        super().__init__(items)
        self._table = table or partial(_as_it_is, dict(self))

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


def _as_it_is(value: object) -> Table:
    """For a copy that a library has made, as `type(value)(items)`."""
    return Table((), (), repr(value))
