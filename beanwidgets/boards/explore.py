"""`bw.explore`: the explorer in a notebook."""

from __future__ import annotations

from typing import Any

from ..core.checks import friendly
from ..core.game import BaseGame
from ..core.random import read_seed
from ..core.rules import S
from ..lab.runs import Runs
from ..lab.simulate import read_game
from ..widgets.activity import ActivityWidget
from .explorer import Explorer


class ExplorerWidget(ActivityWidget[Explorer]):
    @property
    def game(self) -> BaseGame[Any]:
        """The table being explored."""
        return self.activity.game

    @property
    def seed(self) -> int:
        return self.activity.seed

    @property
    def runs(self) -> Runs:
        """The results so far."""
        return self.activity.runs

    @property
    def code(self) -> str:
        """The line that repeats them."""
        return self.activity.code


@friendly
def explore(game: BaseGame[S], *, seed: int | str | None = None) -> ExplorerWidget:
    """A widget for trying bots and variants. Its `.runs` holds the results for the next cell."""
    number = read_seed(None) % 10_000 if seed is None else read_seed(seed)
    return ExplorerWidget(Explorer(read_game(game).copy(), number))
