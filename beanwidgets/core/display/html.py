"""Small pieces of HTML for values shown in a cell. All text is escaped here."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Protocol

from ..text.rounding import Rounded
from ..text.words import numeric, shown, tr


class Html(str):
    """Markup that is already safe. Any other text is escaped when it is put into markup."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # The classes keep MathJax from reading a "$" in someone's name as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{self}</div>'

    def __html__(self) -> str:
        """Tells MarkupSafe, and so a Jinja template, not to escape it again."""
        return str(self)

    def __repr__(self) -> str:
        return "<a picture, shown in a notebook>"


def escape(value: object) -> str:
    # JupyterLab typesets between dollar signs, so each one gets an element of its own.
    if isinstance(value, Html):
        return value
    return html.escape(shown(value)).replace("$", "<span>$</span>")


def join(*parts: object) -> Html:
    return Html("".join(map(escape, parts)))


def tag(name: str, *parts: object, style: str = "") -> Html:
    styled = f' style="{style}"' if style else ""
    return Html(f"<{name}{styled}>{join(*parts)}</{name}>")


def table(heads: Sequence[object], rows: Iterable[Sequence[object]], caption: object = "") -> Html:
    def line(name: str, cells: Sequence[object]) -> Html:
        style = "text-align:left;vertical-align:middle"
        return tag("tr", *(tag(name, cell, style=style) for cell in cells))

    return join(
        tag("p", caption, style="margin:0 0 .4em") if caption else "",
        tag(
            "table",
            tag("thead", line("th", heads)) if heads else "",
            tag("tbody", *(line("td", row) for row in rows)),
            style="margin-left:0;table-layout:auto",
        ),
    )


def percent(chance: float | Fraction) -> str:
    """A percentage that never rounds something possible to 0% or something uncertain to 100%."""
    if chance in (0, 1):
        return numeric(f"{int(chance) * 100}%")
    value = chance * 100
    if value < 0.001:
        return tr("under {percent}", percent=numeric("0.001%"))
    figures = f"{Rounded(value):.2g}%" if value < 0.1 else f"{Rounded(value):.1f}%"
    return (
        tr("over {percent}", percent=numeric("99.9%")) if figures == "100.0%" else numeric(figures)
    )


def as_points(score: float, places: int = 2) -> str:
    """A mean score, without a solver's rounding errors."""
    return numeric(Rounded(round(score, 9) + 0), f".{places}f")


def with_margin(chance: float, margin: float) -> str:
    """A sampled chance. Its margin is never shown as nothing."""
    return numeric(f"{Rounded(chance):.1%} ± {Rounded(max(margin, 0.001)):.1%}")


def one_in(chance: Fraction) -> str:
    """A chance as "1 in 6", or as a percentage where that would be hard to take in."""
    if chance.denominator > 100:
        return percent(chance)
    return tr("{ways} in {total}", ways=chance.numerator, total=chance.denominator)


def bar(chance: float | Fraction, width: int = 110) -> Html:
    fill = f"display:block;height:100%;background:#7c5cd6;width:{float(chance) * 100:.2f}%"
    track = f"display:inline-block;width:{width}px;height:9px;background:rgba(128,128,128,0.25)"
    return tag("span", tag("span", style=fill), style=track)


class Printer(Protocol):
    """IPython's pretty printer. Its `stack` has the values that are being printed."""

    stack: list[int]

    def text(self, words: str) -> None: ...
