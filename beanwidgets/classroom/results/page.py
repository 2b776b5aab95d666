"""A class's results, as they show in a cell."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Protocol

from ...core.display.html import Html, join, table, tag
from ...core.text.words import tr, tr_plural
from .report_table import ReportTable, Row


class Results(Protocol):
    """What the page needs of a `ClassResults`."""

    columns: tuple[str, ...]
    rows: list[Row]
    problems: dict[str, str]

    @property
    def remarks(self) -> Sequence[str]: ...

    @property
    def questions(self) -> ReportTable: ...

    @property
    def mistakes(self) -> ReportTable: ...

    @property
    def writing(self) -> ReportTable: ...

    @property
    def predictions(self) -> ReportTable: ...

    @property
    def skills(self) -> ReportTable: ...

    def cells(self, columns: Sequence[str]) -> list[list[object]]: ...


_MOST_MISTAKES = 10
_OF_A_GAME = ("game", "length", "winner", "guesses", "brier")


def page(results: Results) -> Html:
    notes = (tag("p", note) for note in results.remarks)
    problems = (
        tag("p", tag("b", tr("Not read:")), " ", text) for text in results.problems.values()
    )
    return join(
        _marks(results),
        *notes,
        *problems,
        _part(tr("Question by question"), results.questions),
        _mistakes(results.mistakes),
        _writing(results.writing),
        _part(tr("Practice, by skill"), results.skills),
        _part(tr("Predictions"), results.predictions),
    )


def _marks(results: Results) -> Html:
    """A question's columns become one, so that the table fits on a screen."""
    labels = [key.removeprefix("mark_") for key in results.columns if key.startswith("mark_")]
    used = [key for key in results.columns if any(row[key] is not None for row in results.rows)]
    first = [
        key for key in ("student", "lesson", "marks", "out_of", "right_first_time") if key in used
    ]
    last = [key for key in (*_OF_A_GAME, "rolls", "file") if key in used]
    if results.rows and all(row.get("solution_1") is not None for row in results.rows):
        last = []  # They are all lessons, whose games are beside the point.
    rows = [
        [*before, *(_outcome(row, label) for label in labels), *after]
        for row, before, after in zip(
            results.rows, results.cells(first), results.cells(last), strict=True
        )
    ]
    legend = tr("✓ right, ✗ not yet, S saw the solution; then the number of attempts.")
    heads = [*map(_spaced, first), *(f"Q{label}" for label in labels), *last]
    return table(heads, rows, legend if labels else "")


def _outcome(row: Row, label: str) -> str:
    attempts = row[f"attempts_{label}"]
    if not attempts:
        return "✓" if row[f"mark_{label}"] else ""
    sign = "✓" if row[f"mark_{label}"] else "S" if row.get(f"solution_{label}") else "✗"
    return f"{sign}\u00a0{attempts}"


def _spaced(column: str) -> str:
    return column.replace("_", " ")


def _rows(whole: ReportTable, start: int = 0, stop: int | None = None) -> Html:
    return table(list(map(_spaced, whole.columns)), whole.cells(whole.columns)[start:stop])


def _part(title: str, whole: ReportTable, most: int | None = None) -> Html:
    return join(tag("h3", title), _rows(whole, stop=most)) if whole.rows else join()


def _mistakes(mistakes: ReportTable) -> Html:
    more = len(mistakes.rows) - _MOST_MISTAKES
    summary = tag("summary", tr_plural("Show {n} more mistake", "Show {n} more mistakes", more))
    rest = tag("details", summary, _rows(mistakes, start=_MOST_MISTAKES)) if more > 0 else ""
    return join(
        _part(tr("The commonest mistakes, by the hint given"), mistakes, _MOST_MISTAKES), rest
    )


def _writing(writing: ReportTable) -> Html:
    parts = [tag("h3", tr("Written answers"))] if writing.rows else []
    for (lesson, step), group in groupby(writing.rows, lambda row: (row["lesson"], row["step"])):
        rows = list(group)
        asked = join(tag("b", f"{lesson}, {step}. "), rows[0]["asked"])
        parts.append(table([], [[row["student"], row["wrote"]] for row in rows], asked))
    return join(*parts)
