"""One report, or several side by side: as a table, as plots, and as a page."""

from __future__ import annotations

import html
import io
from base64 import b64encode
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING

from ...core.arguments import explain_bad_call
from ...core.display.html import Html, join, table, tag
from ...core.storage.files import PathLike, write_text
from ...core.text.words import joined, shown, tr
from .findings import Findings, heading_of, keys_in

if TYPE_CHECKING:
    import matplotlib.figure
    from pandas import DataFrame


class ReportPage:
    """`findings` is by label. A report on one game has the label ""."""

    def __init__(self, findings: Mapping[Hashable, Findings]) -> None:
        self.findings = findings

    def to_frame(self) -> DataFrame:
        """A row for each figure: its `value`, its 95 % `margin`, and the `games` behind it."""
        from ...core.display.frames import pd

        rows = []
        for label, each in self.findings.items():
            made = [item for group in each.made.values() for item in group.items()]
            rows += [
                (label, str(key), *figure[:3]) for key, figure in (*each.figures.items(), *made)
            ]
        frame = pd.DataFrame(rows, columns=["variant", "figure", "value", "margin", "games"])
        return frame.drop(columns="variant") if list(self.findings) == [""] else frame

    def plot(self) -> matplotlib.figure.Figure:
        """All of the plots, as one Matplotlib figure."""
        from .plots import figure_of

        return figure_of(self.findings)

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write it as one HTML page."""
        from ...core.display.pages import render

        write_text(path, render("report.html", title=tr("How it plays"), body=self._markup()))

    def _rows(self) -> list[list[str]]:
        found = list(self.findings.values())
        return [
            [
                heading_of(key, found),
                *(each.figures[key].text if key in each.figures else "–" for each in found),
            ]
            for key in keys_in(found)
        ]

    def _notes(self) -> list[str]:
        notes = [joined(": ", [str(label), each.notes]) for label, each in self.findings.items()]
        if len(alike := {each.notes for each in self.findings.values()}) == 1:
            notes = list(alike)
        return [*notes, tr("Each ± is a 95% margin.")]

    def _markup(self) -> Html:
        picture = io.BytesIO()
        self.plot().savefig(picture, format="png", dpi=130)
        described = html.escape(shown(tr("Plots of the figures in the table")))
        image = Html(
            f'<img alt="{described}" style="width:100%;max-width:900px" '
            f'src="data:image/png;base64,{b64encode(picture.getvalue()).decode()}">'
        )
        heads = ["", *map(str, self.findings)] if list(self.findings) != [""] else []
        notes = (tag("p", note, style="margin:.3em 0") for note in self._notes())
        return join(table(heads, self._rows()), *notes, image)

    def _repr_html_(self) -> str:
        return self._markup()._repr_html_()

    def __repr__(self) -> str:
        rows = [list(map(shown, row)) for row in (["", *map(str, self.findings)], *self._rows())]
        width = max(len(row[0]) for row in rows)
        lines = [f"{row[0]:{width}}" + "".join(f"{cell:>18}" for cell in row[1:]) for row in rows]
        return "\n".join([*filter(str.strip, lines), *map(shown, self._notes())])
