"""What a learning agent sees of a game, and a trained policy as a bot."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.definition.encoding import Spaces
from ...core.errors import BeanError, show
from ...core.game.referee import Referee
from ...core.game.rules import Move, Position

Observation = dict[str, NDArray[Any]]


class Eyes:
    """Turns positions like `example` into numbers, and moves into action numbers."""

    def __init__(
        self, referee: Referee[Position], spaces: Spaces[Position], example: object
    ) -> None:
        self.referee, self._observe = referee, spaces.observe
        self.moves = list(spaces.moves)
        self._actions = {move: number for number, move in enumerate(self.moves)}
        self.counts = spaces.counts and not referee.changed
        self.size = len(self._numbers(example, 0))

    def _numbers(self, state: Position, seat: int) -> list[float]:
        own_seat = [int(each == seat) for each in range(self.referee.players)]
        return [*own_seat, *self._observe(state, seat)]

    def actions(self, moves: Sequence[Move]) -> list[int]:
        for move in moves:
            if move not in self._actions:
                raise BeanError(
                    f"The move {show(move)} has no action number, because it did not come up when "
                    "the game was tried out. List every move in your rules, as all_moves = [...]."
                )
        return [self._actions[move] for move in moves]

    def observe(self, state: Position, seat: int, moves: Sequence[Move]) -> Observation:
        numbers = self._numbers(state, seat)
        if len(numbers) != self.size:
            raise BeanError(
                "This policy was made for another table. Seat it in a game with the same "
                "settings and number of players as its environment."
            )
        mask = np.zeros(len(self.moves), np.int8)
        mask[self.actions(moves)] = 1
        dtype = np.int32 if self.counts else np.float32
        return {"observation": np.array(numbers, dtype), "action_mask": mask}


class PolicyBot:
    def __init__(self, eyes: Eyes, policy: Callable[[Observation], object], name: str) -> None:
        if not callable(policy):
            raise BeanError(
                f"A policy is a function from an observation to an action, not {show(policy)}."
            )
        self._eyes, self.policy, self.__name__ = eyes, policy, name

    def __call__(self, state: Position) -> dict[Move, float]:
        eyes = self._eyes
        seat, legal = eyes.referee.to_act(state), eyes.referee.legal_moves(state)
        answer = np.asarray(self.policy(eyes.observe(state, seat or 0, legal)))
        allowed = eyes.actions(legal)
        if answer.shape == (len(eyes.moves),) and answer.size > 1:
            return {eyes.moves[action]: float(answer[action]) for action in allowed}
        if answer.size == 1 and answer.item() in allowed:
            return {eyes.moves[int(answer.item())]: 1}
        raise BeanError(
            f"The policy gave {show(answer.tolist())}. It must give an action that the "
            f"action_mask allows, or a weight for each of the {len(eyes.moves)} actions."
        )

    def __repr__(self) -> str:
        return f"<{self.__name__}: a bot that plays a trained policy>"
