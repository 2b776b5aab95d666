"""`game.chances()`: all the chances of a turn, side by side, each with its working."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..display.html import Html, bar, join, table, tag
from ..display.shown import Shown, Table
from ..errors import BeanError, unknown
from ..text.words import joined
from .chance import Chance, DecimalChance

AnyChance = Chance | DecimalChance
#: A fraction with such a denominator would not fit in a column.
_TOO_WIDE = 10**7


class Line(NamedTuple):
    """One event, with a chance for each column."""

    label: str | Html
    chances: Mapping[str, AnyChance]


class _ByColumn(dict[str, AnyChance]):
    """A column can also be asked for by its heading, which may be a character's name."""

    headings: Mapping[str, str]

    def __missing__(self, wanted: object) -> AnyChance:
        for key, heading in self.headings.items():
            if heading.casefold() == str(wanted).casefold() and key in self:
                return self[key]
        raise NoSuchKey(unknown("column", wanted, self))


class NoSuchKey(BeanError, KeyError):
    """An event or a column that the table does not have."""

    __str__ = BeanError.__str__


class ChanceTable(Shown, dict[str, dict[str, AnyChance]]):
    """{event: {column: chance}}. `columns` is {key: heading}."""

    def __init__(self, caption: str, columns: Mapping[str, str], lines: Mapping[str, Line]) -> None:
        self._caption, self._columns, self._lines = caption, columns, lines
        for event, line in lines.items():
            row = self[event] = _ByColumn(line.chances)
            row.headings = columns

    def __missing__(self, event: object) -> dict[str, AnyChance]:
        raise NoSuchKey(unknown("event", event, self))

    def as_floats(self) -> dict[str, dict[str, float]]:
        return {
            str(event): {str(column): float(chance) for column, chance in row.items()}
            for event, row in self.items()
        }

    def _table(self) -> Table:
        rows = [
            [
                label,
                *(with_working(chances[key]) if key in chances else "" for key in self._columns),
            ]
            for label, chances in self._lines.values()
        ]
        return Table(
            ["", *self._columns.values()],
            rows,
            self._caption,
            columns=["event", *map(str, self._columns)],
            records=[
                [event, *(row.get(key, 0.0) for key in self._columns)]
                for event, row in self.as_floats().items()
            ],
        )


def figures_of(chance: AnyChance) -> str:
    """A percentage, after its fraction where that says more and fits."""
    if isinstance(chance, Chance) and 1 < chance.denominator < _TOO_WIDE:
        return joined(" · ", [str(chance), chance.percent])
    return chance.percent


def with_working(chance: AnyChance) -> Html:
    """A chance for a table's cell. Pressing it unfolds its working."""
    figures = figures_of(chance)
    steps = [step.as_shown() for step in chance.working]
    summary = tag(
        "summary", bar(chance, width=32), " ", figures, style="cursor:pointer;white-space:nowrap"
    )
    return tag("details", summary, join(table((), steps, chance.question)))
