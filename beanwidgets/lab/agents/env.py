"""`bw.env`. PettingZoo is optional, so nothing needs it until this is called."""

from __future__ import annotations

from typing import Any

from ...core.arguments import explain_bad_call, flag, one_of
from ...core.game.base_game import BaseGame
from ..simulate import read_game


@explain_bad_call
def env(game: BaseGame, render_mode: str | None = None, *, bots: bool = False) -> Any:
    """A PettingZoo AEC environment with this game's settings and number of seats.

    With `bots=True` the game's bots keep their seats, and only people's seats are agents.
    Its `bot(policy)` seats a trained policy in any such game.
    """
    from .pettingzoo_env import environment

    mode = None if render_mode is None else one_of(render_mode, "render_mode", ["ansi"])
    return environment(read_game(game).copy(), mode, bots=flag(bots, "bots"))
