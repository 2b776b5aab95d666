"""`bw.env`. PettingZoo is optional, so nothing needs it until this is called."""

from __future__ import annotations

from typing import Any

from ..core.checks import friendly, one_of
from ..core.game import BaseGame
from ..core.rules import S
from .simulate import read_game


@friendly
def env(game: BaseGame[S], render_mode: str | None = None) -> Any:
    """A PettingZoo AEC environment with this game's settings and number of seats."""
    from .aec import environment

    mode = None if render_mode is None else one_of(render_mode, "render_mode", ["ansi"])
    return environment(read_game(game).copy(), mode)
