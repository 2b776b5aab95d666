"""Beanstalk: a race along a track, of pure chance."""

from __future__ import annotations

from typing import NamedTuple

from ..boards import pieces
from ..core.game.rules import Rules
from ..core.text.words import tr

TOP = 20
#: Land on one of these leaves, and you go to another.
SHOOTS = {3: 11, 8: 14}
SLUGS = {13: 5, 18: 9}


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

    def show(self, s: Position) -> list[object]:
        return [
            pieces.track(TOP, s.leaves, jumps=SHOOTS | SLUGS),
            pieces.last_roll(tr("Last roll")),
        ]

    def describe(self, s: Position, pips: int) -> str:
        leaf = s.leaves[s.seat] + pips
        if leaf in SHOOTS:
            return tr("a {pips}, and a shoot up to leaf {leaf}", pips=pips, leaf=SHOOTS[leaf])
        if leaf in SLUGS:
            return tr("a {pips}, and a slug down to leaf {leaf}", pips=pips, leaf=SLUGS[leaf])
        return tr("a {pips}", pips=pips)
