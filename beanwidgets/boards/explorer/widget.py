"""`bw.explore`: the explorer in a notebook."""

from __future__ import annotations

import inspect
from collections.abc import Callable

from ...core.arguments import explain_bad_call
from ...core.game.base_game import BaseGame
from ...core.random import read_seed
from ...lab.simulate import read_game
from ...lab.simulation.runs import Runs
from ...widgets import outputs
from ...widgets.activity import ActivityWidget
from .activity import Explorer
from .code import Names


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
        return self.activity.code or f"# {self.activity.why_no_code}"


@explain_bad_call
def explore(game: BaseGame, *, seed: int | str | None = None) -> ExplorerWidget:
    """A widget for trying bots and variants. Its `.runs` holds the results for the next cell."""
    number = read_seed(None) % 10_000 if seed is None else read_seed(seed)
    return ExplorerWidget(Explorer(read_game(game).copy(), number, _callers_names()))


def _callers_names() -> Callable[[], Names]:
    """The user's variables: those of a notebook as they change, and a function's as they were."""
    frame = inspect.currentframe()
    while frame and frame.f_back and frame.f_globals.get("__name__", "").startswith("beanwidgets."):
        frame = frame.f_back
    if frame is None:
        return dict
    shared, own = frame.f_globals, frame.f_locals
    if frame.f_code.co_flags & inspect.CO_OPTIMIZED:
        own = dict(own)
    return lambda: {**shared, **own}
