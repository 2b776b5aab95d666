"""`bw.env`. PettingZoo is optional, so nothing needs it until this is called."""

from __future__ import annotations

from typing import Any

from ...core.arguments import explain_bad_call, flag, one_of
from ...core.game.base_game import BaseGame
from ..simulate import read_game
from ..stakes import read_goal


@explain_bad_call
def env(
    game: BaseGame, render_mode: str | None = None, *, bots: bool = False, goal: str | None = None
) -> Any:
    """A PettingZoo AEC environment with this game's settings and number of seats.

    With `bots=True` the game's bots keep their seats, and only people's seats are agents.
    With `goal="score"` the reward is the final score. By default it is what the rules are
    `played_for`. Its `bot(policy)` seats a trained policy in any such game.
    """
    from .pettingzoo_env import environment

    mode = None if render_mode is None else one_of(render_mode, "render_mode", ["ansi"])
    record = read_game(game).record
    aim = read_goal(record.rules.played_for if goal is None else goal, record)
    return environment(game.copy(), mode, aim, bots=flag(bots, "bots"))
