"""Beanstalk: a race along a track, of pure chance."""

from __future__ import annotations

from typing import NamedTuple

from ..core.game.rules import Rules

TOP = 20
#: Land on one of these leaves, and you go to another.
SHOOTS = {3: 11, 8: 14}
SLUGS = {13: 5, 18: 9}

_COLORS = ("#6d3fd0", "#c2500f", "#0b7a6b")


class Position(NamedTuple):
    leaves: tuple[int, ...]
    seat: int = 0


class Beanstalk(Rules[Position]):
    """Take turns to roll a die, and climb that many leaves. The first to leaf 20 or past it wins.

    A shoot lifts you up the stalk, and a slug slides you down.
    """

    seats = (1, 2, 3)

    def start(self, players: int) -> Position:
        return Position(leaves=(0,) * players)

    def chances(self, s: Position) -> dict[int, int]:
        return dict.fromkeys(range(1, 7), 1)

    def apply(self, s: Position, pips: int) -> Position:
        leaf = min(s.leaves[s.seat] + pips, TOP)
        leaves = list(s.leaves)
        leaves[s.seat] = (SHOOTS | SLUGS).get(leaf, leaf)
        return Position(tuple(leaves), (s.seat + 1) % len(leaves))

    def winners(self, s: Position) -> list[int]:
        return [seat for seat, leaf in enumerate(s.leaves) if leaf == TOP]

    def scores(self, s: Position) -> tuple[int, ...]:
        return s.leaves

    def show(self, s: Position) -> str:
        stalk = " ".join(f"{x},{y}" for x, y in map(_centre, range(TOP + 1)))
        shapes = [f'<polyline points="{stalk}" fill="none" stroke="#6aa84f" stroke-width="8"/>']
        shapes += [_leaf(leaf) for leaf in range(TOP + 1)]
        for seat, leaf in enumerate(s.leaves):
            x, y = _centre(leaf)
            x += 19 * seat - 19
            shapes.append(f'<circle cx="{x}" cy="{y + 24}" r="11" fill="{_COLORS[seat]}"/>')
            shapes.append(f'<text x="{x}" y="{y + 29}" fill="#fff">{seat + 1}</text>')
        if len(s.leaves) > 1 and not self.winners(s):
            shapes.append(f'<text x="280" y="268">Counter {s.seat + 1} moves next.</text>')
        style = 'font-family="sans-serif" font-size="14" text-anchor="middle"'
        words = " ".join(f"Counter {n} is on leaf {leaf}." for n, leaf in enumerate(s.leaves, 1))
        return f'<svg viewBox="0 0 560 276" {style}><title>{words}</title>{"".join(shapes)}</svg>'


def _centre(leaf: int) -> tuple[int, int]:
    """The stalk winds upwards, seven leaves to a row."""
    row, place = divmod(leaf, 7)
    column = 6 - place if row % 2 else place
    return 40 + 80 * column, 212 - 85 * row


def _leaf(leaf: int) -> str:
    x, y = _centre(leaf)
    fill, note = "#dff3d3", {0: "start", TOP: "top"}.get(leaf, "")
    if leaf in SHOOTS:
        fill, note = "#9fe08a", f"up to {SHOOTS[leaf]}"
    if leaf in SLUGS:
        fill, note = "#ffd9a8", f"down to {SLUGS[leaf]}"
    return (
        f'<ellipse cx="{x}" cy="{y}" rx="36" ry="28" fill="{fill}" stroke="#3d6b2a"/>'
        f'<text x="{x}" y="{y - 7}" font-weight="bold">{leaf}</text>'
        f'<text x="{x}" y="{y + 8}" font-size="12">{note}</text>'
    )
