"""How much the general solver takes on."""

from __future__ import annotations

import sys
from typing import NamedTuple

from ..core.definition.accelerators import Listable
from ..core.errors import TooBig
from ..core.game.rules import Position
from ..core.text.words import numeric, tr


class Limits(NamedTuple):
    positions: int
    #: Moves and outcomes, over all positions.
    steps: int
    #: Give up as soon as the positions found so far look like needing too many steps.
    hasty: bool = True

    def dearer(self, cost: int) -> Limits:
        """For positions that take `cost` times as long to list."""
        return self._replace(positions=self.positions // cost, steps=self.steps // cost)


#: Python in a browser has little memory, and no way to measure it.
_IN_A_BROWSER = sys.platform == "emscripten"

SOLVE = Limits(1_000_000 if _IN_A_BROWSER else 3_000_000, 30_000_000, hasty=False)
FORECAST = Limits(1_000_000, 5_000_000)
#: For a simulation's table. Games that go beyond it are played without it.
SIMULATION = Limits(500_000, 5_000_000)
#: For a board, where a whole class may be sharing one computer.
BOARD = Limits(100_000, 500_000)
#: For another try, later in a game that was too big.
ENDGAME = Limits(10_000, 50_000)

#: The positions may take this much memory, or a third of what is free.
MAX_BYTES = 1_500_000_000


def within(listable: Listable[Position] | str, allowed: Limits) -> Listable[Position] | str:
    """The same, unless its positions are plainly too many to be worth starting on."""
    if isinstance(listable, str) or listable.positions <= allowed.dearer(listable.cost).positions:
        return listable
    return tr("From here there are too many positions to solve.")


class MemoryWatch:
    def __init__(self) -> None:
        try:
            import psutil

            self._process = psutil.Process()
            self._before = self._process.memory_info().rss
            self._allowed = min(MAX_BYTES, psutil.virtual_memory().available // 3)
        except Exception:  # No psutil in a browser, and some sandboxes refuse it.
            self._process = None

    def check(self) -> None:
        if self._process and self._process.memory_info().rss - self._before > self._allowed:
            raise TooBig(
                tr(
                    "Its positions need over {allowed} MB of memory.",
                    allowed=numeric(self._allowed / 1000000.0, ",.0f"),
                )
            )
