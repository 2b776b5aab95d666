"""A game as a PettingZoo environment. docs/lab.md lays out the actions and observations."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from ..core import log, random
from ..core.checks import as_int
from ..core.errors import BeanError, IllegalMove, show
from ..core.game import BaseGame
from ..core.players import Player
from ..core.record import Record
from ..core.rules import Move, S

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError:
    raise BeanError("Environments need PettingZoo. Install it: pip install pettingzoo") from None


class BeanEnv(AECEnv):  # type: ignore[misc]
    """Every seat is an agent. Observations are built from the public state alone."""

    metadata: ClassVar[dict[str, object]] = {"render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, game: BaseGame[Any], render_mode: str | None) -> None:
        super().__init__()
        self._template, self.render_mode = game, render_mode
        self._box, self._referee = game.record.box, game.record.referee
        self.metadata = {**self.metadata, "name": f"{self._box.key}_v1"}  # type: ignore[misc]
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.players))]
        self._spaces = self._box.encoding.spaces(self._referee)
        #: The move that each action number stands for.
        self.moves = list(self._spaces.moves)
        self._actions = {move: number for number, move in enumerate(self.moves)}
        size = len(self._numbers(game.state, 0))
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._box_of(size),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._games = random.read_seed(None), 0

    def _box_of(self, size: int) -> Any:
        if self._spaces.counts and not self._referee.changed:
            return spaces.Box(0, 2**30, (size,), np.int32)
        most = float(np.finfo(np.float32).max)
        return spaces.Box(-most, most, (size,), np.float32)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._seed, self._games = random.read_seed(seed), 0
        people = tuple(map(Player, self.possible_agents))
        deal = random.game_seed(self._seed, self._games)
        self._games += 1
        self._record = Record.first(self._box, self._referee, people, deal)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._settle(self._record.now)

    def _settle(self, now: log.Moment[S]) -> None:
        """Let chance act until an agent must."""
        referee, began = self._referee, now
        while (ending := referee.ending(now.state)) is None:
            seat = referee.to_act(now.state)
            if seat is None:
                seat = self._box.encoding.starter(referee, now.state)
            if seat is not None:
                self.agent_selection = self.possible_agents[seat]
                break
            if log.given_up(referee, began, now):
                raise BeanError(referee.not_ended(now.state))
            now = log.by_chance(referee, now)
        self._record = self._record.at(now)
        if ending is not None:
            self.rewards = dict(zip(self.agents, ending.shares(referee.players), strict=True))
            stopped = self.truncations if ending.unfinished else self.terminations
            stopped.update(dict.fromkeys(self.agents, True))
            self._accumulate_rewards()

    def _legal_actions(self) -> list[int]:
        if self._record.ending:
            return []
        moves: list[Move] = self._record.legal_moves or [self._box.encoding.start_chance]
        for move in moves:
            if move not in self._actions:
                raise BeanError(
                    f"The move {show(move)} has no action number, because it did not come up when "
                    "the game was tried out. List every move in your rules, as all_moves = [...]."
                )
        return [self._actions[move] for move in moves]

    def _numbers(self, state: object, seat: int) -> list[float]:
        own_seat = [int(each == seat) for each in range(self._referee.players)]
        return [*own_seat, *self._spaces.observe(state, seat)]

    def observe(self, agent: str) -> dict[str, object]:
        mask = np.zeros(len(self.moves), np.int8)
        if agent == self.agent_selection:
            mask[self._legal_actions()] = 1
        numbers = self._numbers(self._record.state, self.possible_agents.index(agent))
        dtype = self.observation_spaces[agent]["observation"].dtype
        return {"observation": np.array(numbers, dtype), "action_mask": mask}

    def step(self, action: object) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number, referee, now = as_int(action), self._referee, self._record.now
        if number is None or number not in self._legal_actions():
            raise IllegalMove(f"Action {show(action)} is not allowed now. See the action_mask.")
        if self._record.to_act is None:
            self._settle(log.by_chance(referee, now))
        else:
            self._settle(log.extend(referee, now, referee.event_of(now.state, self.moves[number])))

    def render(self) -> str:
        return repr(self._template.of(self._record))

    def close(self) -> None:
        """There is nothing to release."""


def environment(game: BaseGame[S], render_mode: str | None) -> Any:
    return OrderEnforcingWrapper(BeanEnv(game, render_mode))
