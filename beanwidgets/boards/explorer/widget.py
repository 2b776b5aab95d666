"""`bw.explore`: the explorer in a notebook."""

from __future__ import annotations

from ...core.arguments import explain_bad_call
from ...core.game.base_game import BaseGame
from ...core.random import read_seed
from ...lab.simulate import read_game
from ...lab.simulation.runs import Runs
from ...widgets import outputs
from ...widgets.activity import ActivityWidget
from .activity import Explorer


class ExplorerWidget(ActivityWidget[Explorer]):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        self._stop_following = outputs.after_each_cell(explorer.look_again)

    def _let_go(self) -> None:
        self._stop_following()
        super()._let_go()

    @property
    def game(self) -> BaseGame:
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
        """The line that repeats them, or a comment that says why none can."""
        code, why_not = self.activity.code_or_why_not()
        return code or f"# {why_not}"


@explain_bad_call
def explore(game: BaseGame, *, seed: int | str | None = None) -> ExplorerWidget:
    """A widget for trying bots and variants. Its `.runs` holds the results for the next cell."""
    number = read_seed(None) % 10_000 if seed is None else read_seed(seed)
    return ExplorerWidget(Explorer(read_game(game).copy(), number))
