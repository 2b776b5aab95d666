"""The drawings of the ready pieces. They lie on green felt, in either theme."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from ...core.display import art
from ...core.text.words import shown

INK, FELT = "#2b2340", "#14543f"
_CENTRED = f'{art.MIDDLE} {art.BOLD} fill="{INK}"'
_SEAT_COLORS = ("#6d3fd0", "#c2500f", "#0b7a6b", "#b52573", "#1f68b8", "#6e6b0c")
#: The places of each face's pips, on a grid of three by three.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_TILES_IN_A_ROW, _SPACES_IN_A_ROW, _SPACE = 10, 7, 72


def _box(x: float, y: float, width: float, height: float, fill: str, round_by: int = 8) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{round_by}"'
    return (
        f'<rect x="{x:g}" y="{y + 4:g}" {size} fill="#0005"/>'
        f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}"/>'
    )


def _in_rows(shapes: Sequence[str], width: int, height: int, across: int) -> str:
    placed = (
        f'<g transform="translate({width * (i % across)} {height * (i // across)})">{shape}</g>'
        for i, shape in enumerate(shapes)
    )
    rows = max(math.ceil(len(shapes) / across), 1)
    return art.svg("".join(placed), width * min(max(len(shapes), 1), across), height * rows)


def _face(value: object, x: float, y: float, size: float, room: float) -> str:
    """A bean's name is drawn as that bean. Anything else is written."""
    if isinstance(value, str) and value in art.drawings():
        return art.place(value, x - room / 2, y - room / 2, room)
    color = "#b3122b" if any(suit in str(value) for suit in "♥♦") else INK
    return art.fitted(value, x, y + size * 0.35, size, room * 1.2, _CENTRED.replace(INK, color))


def dice(faces: Sequence[object]) -> str:
    def die(face: object) -> str:
        body = _box(5, 4, 90, 90, "#fffdf7" if face is not None else "#ffffff55", 18)
        if type(face) is not int or face not in _PIPS:
            return body + _face("?" if face is None else face, 50, 49, 46, 70)
        spots = (divmod(int(place), 3) for place in _PIPS[face])
        return body + "".join(
            f'<circle cx="{27 + 23 * column}" cy="{26 + 23 * row}" r="8.5" fill="{INK}"/>'
            for row, column in spots
        )

    return _in_rows(list(map(die, faces)), 100, 102, 6)


def cards(faces: Sequence[object]) -> str:
    def card(face: object) -> str:
        if face is None:
            pattern = 'fill="none" stroke="#fff" stroke-width="2" stroke-dasharray="5 4"'
            return (
                _box(4, 3, 68, 96, "#7c5cd6")
                + f'<rect x="12" y="11" width="52" height="80" rx="5" {pattern}/>'
            )
        return _box(4, 3, 68, 96, "#fffdf7") + _face(face, 38, 51, 30, 54)

    return _in_rows(list(map(card, faces)), 76, 106, 8)


def tiles(faces: Sequence[object], down: Sequence[object]) -> str:
    def tile(face: object) -> str:
        if face in down:
            return _box(3, 58, 50, 24, "#8a5a2b", 5)
        return _box(3, 3, 50, 79, "#f2cf8f", 5) + _face(face, 28, 42, 32, 42)

    return _in_rows(list(map(tile, faces)), 56, 90, _TILES_IN_A_ROW)


def score(value: object, share: float | None) -> str:
    shapes = _box(3, 4, 134, 90, "#ffd54a", 18) + _face(
        value, 70, 49 if share is None else 40, 48, 104
    )
    if share is not None:
        shapes += '<rect x="17" y="72" width="106" height="10" rx="5" fill="#fff9"/>'
        shapes += f'<rect x="17" y="72" width="{106 * share:.1f}" height="10" rx="5" fill="{INK}"/>'
    return art.svg(shapes, 140, 102)


def track(end: int, counters: Sequence[int], jumps: Mapping[int, int], names: Sequence[str]) -> str:
    """It winds upwards from space 0. Each counter bears the first letter of its player's name."""
    across = _SPACES_IN_A_ROW if end < 50 else 11
    rows = math.ceil((end + 1) / across)

    def centre(space: int) -> tuple[float, float]:
        row, place = divmod(space, across)
        column = across - 1 - place if row % 2 else place
        return _SPACE * (column + 0.5), _SPACE * (rows - row - 0.5)

    path = " ".join(f"{x:g},{y:g}" for x, y in map(centre, range(end + 1)))
    shapes = [f'<polyline points="{path}" fill="none" stroke="#8fd17a" stroke-width="12"/>']
    for space in range(end + 1):
        x, y = centre(space)
        to = jumps.get(space, space)
        fill = "#9fe08a" if to > space else "#ffc58a" if to < space else "#f1f9ea"
        shapes.append(_box(x - 31, y - 31, 62, 58, "#ffd54a" if space == end else fill, 16))
        shapes.append(art.text(space, x, y - 9, 18, _CENTRED))
        if to != space:
            tip = "-7 0l7 -12 7 12z" if to > space else "-7 -12l7 12 7 -12z"
            shapes.append(f'<path d="M{x - 14:g} {y + 16:g}m{tip}" fill="{INK}"/>')
            shapes.append(art.text(to, x + 8, y + 16, 17, _CENTRED))
    for seat, space in enumerate(counters):
        sharing = [other for other, there in enumerate(counters) if there == space]
        x, y = centre(space)
        x += (sharing.index(seat) - (len(sharing) - 1) / 2) * min(28, 50 / len(sharing))
        color = _SEAT_COLORS[seat % len(_SEAT_COLORS)]
        shapes.append(
            f'<circle cx="{x:g}" cy="{y + 13:g}" r="16" fill="{color}" '
            'stroke="#fff" stroke-width="3"/>'
        )
        shapes.append(art.text(_initial(names, seat), x, y + 19, 18, _CENTRED.replace(INK, "#fff")))
    return art.svg("".join(shapes), _SPACE * min(across, end + 1), _SPACE * rows)


def _initial(names: Sequence[str], seat: int) -> str:
    """Or the player's number, where initials would not tell the players apart."""
    initials = [shown(name)[:1].upper() for name in names]
    clear = seat < len(names) and len(set(initials)) == len(names)
    return initials[seat] if clear else str(seat + 1)
