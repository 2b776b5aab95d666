"""An experiment's chart as a still picture, in black and white for a printer."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.display import art
from ...core.display.html import Html
from ...core.text.words import tr
from ..lessons.views import Chart

_LEFT, _TOP, _WIDE, _HIGH = 64, 10, 520, 130
_DASHES = ("none", "8 4", "2 3", "10 3 2 3")
_SWATCHES = {
    "level": 'stroke="#777" stroke-dasharray="4 4"',
    "mark": 'stroke="#000" stroke-dasharray="4 4"',
    "band": 'stroke="#ddd" stroke-width="9"',
    "column": 'stroke="#bbb" stroke-width="9"',
    "outline": 'stroke="#000" stroke-width="1.5"',
    "span": 'stroke="#aaa" stroke-width="2"',
    "miss": 'stroke="#000" stroke-width="3.5"',
    **{
        f"trace-{i}": f'stroke="#000" stroke-width="1.5" stroke-dasharray="{d}"'
        for i, d in enumerate(_DASHES)
    },
}


def _x(place: float) -> float:
    return round(_LEFT + _WIDE * place, 1)


def _y(place: float) -> float:
    return round(_TOP + _HIGH * (1 - place), 1)


def _line(points: Iterable[tuple[float, float]], look: str, fill: str = "none") -> str:
    listed = " ".join(f"{_x(x)},{_y(y)}" for x, y in points)
    return f'<polyline points="{listed}" fill="{fill}" {look}/>'


def _marks(chart: Chart) -> list[str]:
    shapes = []
    for column in chart["columns"]:
        left, right = column["left"], column["left"] + column["width"]
        for height, look, fill in (
            (column["seen"], 'stroke="#fff"', "#bbb"),
            (column["outline"], _SWATCHES["outline"], "none"),
        ):
            shapes.append(
                _line([(left, 0), (left, height), (right, height), (right, 0)], look, fill)
            )
    levels = list(chart["levels"])
    shapes += [_line(trace["band"], "", "#0002") for trace in chart["traces"]]
    for i, trace in enumerate(chart["traces"]):
        shapes.append(_line(trace["points"], _SWATCHES[f"trace-{i}"]))
        levels += [] if trace["exact"] is None else [trace["exact"]]
    for span in chart["spans"]:
        ends = [(span["at"], span["low"]), (span["at"], span["high"])]
        shapes.append(_line(ends, _SWATCHES["miss" if span["missed"] else "span"]))
    shapes += [_line([(0, level), (1, level)], _SWATCHES["level"]) for level in levels]
    return shapes + [_line([(mark, 0), (mark, 1)], _SWATCHES["mark"]) for mark in chart["marks"]]


def chart_picture(chart: Chart) -> Html:
    shapes = [*_marks(chart), _line([(0, 1), (0, 0), (1, 0)], 'stroke="#000"')]
    for tick in chart["x_ticks"]:
        shapes.append(art.text(tick["label"], _x(tick["at"]), _y(0) + 14, 11, art.MIDDLE))
    for tick in chart["y_ticks"]:
        shapes.append(
            art.text(tick["label"], _LEFT - 5, _y(tick["at"]) + 4, 11, 'text-anchor="end"')
        )
    shapes.append(art.text(chart["across"], _x(0.5), _y(0) + 29, 11, art.MIDDLE))
    shapes.append(art.text(chart["up"], -_y(0.5), 14, 11, f'{art.MIDDLE} transform="rotate(-90)"'))
    bottom = _y(0) + 32
    for i, (look, words) in enumerate(chart["legend"]):
        x, bottom = _LEFT + i % 2 * _WIDE / 2, _y(0) + 46 + 15 * (i // 2)
        shapes.append(f'<path d="M{x} {bottom - 4}h24" {_SWATCHES[look]}/>')
        shapes.append(art.text(words, x + 29, bottom, 11))
    return art.image(
        art.svg("".join(shapes), 620, bottom + 6),
        tr("{up}, by {across}", up=chart["up"], across=chart["across"]),
    )
