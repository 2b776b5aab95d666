"""`game.watch(function)`: an output that follows a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets

from ..core.errors import BeanError, show
from ..core.game.base_game import BaseGame
from ..widgets import outputs
from ..widgets.capture import outputs_of


class Watcher(ipywidgets.Output):  # type: ignore[misc]
    """Shows what `function(game)` prints, draws and returns. `close()` stops it."""

    def __init__(self, game: BaseGame, function: Callable[[Any], object]) -> None:
        if not callable(function):
            raise BeanError(
                f"watch needs a function of the game, not {show(type(function).__name__)}. "
                "For example: game.watch(lambda game: game.chances())."
            )
        # It fills a cell. Beside a board it has room for a table, whatever it shows just now.
        super().__init__(layout={"width": "0", "min_width": "max(100%, min(38em, 50vw))"})
        self._game, self._function = game, function
        self._has_its_own_output = False
        self._running, self._shown = False, object()
        self.refresh()
        game.session.watchers.append(self._follow)
        # Running its cell again must not leave the last run's function following the game.
        earlier = outputs.succeed("watch", self)
        self.place: object = earlier.place if earlier else object()
        # One that shares a box with its board stays with that board's game.
        if earlier and (earlier._has_its_own_output or earlier._game is game):  # noqa: SLF001
            outputs.retire(earlier, self, self.place)

    @property
    def model_id(self) -> str:
        """It outlives `close`. A box that holds a widget with none stops a page from reloading."""
        return str(self._model_id if self.comm is None else self.comm.comm_id)

    def refresh(self) -> None:
        """Call the function again, as when something else that it reads has changed."""
        self._running = True
        try:
            self.outputs = tuple(outputs_of(lambda: self._function(self._game)))
        finally:
            self._running, self._shown = False, self._position()

    def _position(self) -> object:
        """Marking a game as aided is no move."""
        record = self._game.record
        return record.now, record.names, record.guesses

    def _follow(self) -> None:
        # A function that makes a move itself must not be called for that move.
        if not self._running and self._position() != self._shown:
            self.refresh()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._has_its_own_output = True
        data = super()._repr_mimebundle_(**kwargs)
        last = self.outputs[-1].get("data", {}) if self.outputs else {}
        stand_in = {"text/plain": "Run this cell to follow the game.", **last}
        return {**data, **stand_in}, outputs.metadata()

    def close(self) -> None:
        if "_game" in vars(self) and self._follow in self._game.session.watchers:
            self._game.session.watchers.remove(self._follow)
            self.layout.close()
        super().close()
