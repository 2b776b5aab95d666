"""A still picture of a Moon Beans position."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...core.display import art
from ...core.text.words import joined, piece_name, tr_plural
from ..rules.cards import card_name
from ..rules.rules import State


def still(
    state: State,
    names: Sequence[str],
    heading: str,
    *,
    show_seen: bool = False,
    square: bool = False,
) -> str:
    """Only the token face up is shown, unless `show_seen`. `square` is the board's layout."""
    size = sum(state.rules.counts)
    columns = 13 if size > 27 else min(size, 9)
    if square:
        columns = max(math.ceil(math.sqrt(size)), min(size, 4))
    step, seen = (40 if size > 27 else 56), state.seen
    light = 'fill="#f1f0ff"'
    shapes = [
        f'<defs><g id="back">{art.place("back", 2, 2, step - 4)}</g></defs>',
        '<rect width="100%" height="100%" rx="14" fill="#22235f"/>',
        art.fitted(heading, 16, 28, 16, 518, f"{art.BOLD} {light}"),
    ]
    for i, recipe in enumerate(state.recipes):
        x = 14 + 176 * i
        shapes.append(f'<rect x="{x}" y="42" width="168" height="58" rx="7" fill="#fbf0d5"/>')
        shapes.append(art.fitted(card_name(recipe), x + 7, 58, 11.5, 175))
        shapes += [art.place(kind, x + 6 + 34 * j, 62, 34) for j, kind in enumerate(recipe.beans)]
        shapes.append(
            art.text(tr_plural("{n} point", "{n} points", recipe.points), x + 90, 85, 13, art.BOLD)
        )
    top = 110 if state.recipes else 44
    for slot in state.table:
        x, y = 14 + step * (slot % columns), top + (step + 14) * (slot // columns)
        label = str(slot)
        if slot in seen and (show_seen or slot in state.up):
            half = step // 2
            shapes.append(
                f'<circle cx="{x + half}" cy="{y + half}" r="{half - 2}" fill="#fffaf0"/>'
            )
            shapes.append(art.place(seen[slot], x + 3, y + 3, step - 6))
            if size <= 27:
                label = joined(" ", [slot, piece_name(seen[slot])])
        else:
            shapes.append(f'<use href="#back" x="{x}" y="{y}"/>')
        shapes.append(art.text(label, x + step / 2, y + step + 9, 10, f"{art.MIDDLE} {light}"))
    bottom = top + (step + 14) * math.ceil(size / columns)
    for seat, (name, score) in enumerate(zip(names, state.scores, strict=False)):
        spot = 16 + 176 * (seat % 3), bottom + 20 + 20 * (seat // 3)
        shapes.append(art.fitted(joined(": ", [name, score]), *spot, 14, 170, light))
    return art.svg("".join(shapes), 548, bottom + 14 + 20 * math.ceil(len(names) / 3))
