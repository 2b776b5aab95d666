"""A still picture of a Jumble position."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.display import art
from ...core.text.words import piece_name
from ..rules.rules import State


def card(color: str, x: float, y: float, width: float) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{width * 1.25:g}" '
        f'rx="{width / 9:g}" fill="#fff" stroke="#35203f" stroke-width="{width / 40:g}"/>'
        + art.place(color, x + width * 0.08, y + width * 0.05, width * 0.84)
        + art.fitted(
            piece_name(color), x + width / 2, y + width * 1.1, width / 4.6, width * 1.15, art.MIDDLE
        )
    )


def still(state: State, names: Sequence[str], heading: str) -> str:
    colors = state.rules.faces[:-1]
    width = max(540, 200 + 68 * len(colors))
    shapes = [
        '<rect width="100%" height="100%" rx="14" fill="#fff4ee"/>',
        art.fitted(heading, 16, 28, 16, 510, f'{art.BOLD} fill="#c2185b"'),
    ]
    for seat, (name, hand) in enumerate(zip(names, state.hands, strict=True)):
        y = 44 + 82 * seat
        shapes.append(art.fitted(name, 16, y + 40, 15, 170, art.BOLD))
        for i, color in enumerate(colors):
            x = 190 + 68 * i
            empty = (
                f'<rect x="{x}" y="{y}" width="56" height="70" rx="6" fill="none" '
                'stroke="#b99cad" stroke-dasharray="4 4"/>'
            )
            shapes.append(card(color, x, y, 56) if color in hand else empty)
    return art.svg("".join(shapes), width, 48 + 82 * len(names))
