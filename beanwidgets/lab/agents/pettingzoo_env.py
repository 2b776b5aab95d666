"""A game as a PettingZoo environment. docs/lab.md lays out the actions and observations."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from ...core import random
from ...core.arguments import as_int, explain_bad_call, name_of
from ...core.errors import BeanError, BotError, IllegalMove, show
from ...core.game import log
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot
from ...core.game.players import Player
from ...core.game.record import Record
from ...core.game.rules import Goal, Move, Position
from .policies import Eyes, Observation, PolicyBot

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError:
    raise BeanError("Environments need PettingZoo. Install it: pip install pettingzoo") from None


class BeanEnv(AECEnv):  # type: ignore[misc]
    """Each seat without a bot is an agent. Observations are built from the public state alone."""

    metadata: ClassVar[dict[str, object]] = {"render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, game: BaseGame, render_mode: str | None, goal: Goal, *, bots: bool) -> None:
        super().__init__()
        self._template, self.render_mode, self._goal = game, render_mode, goal
        self._definition, self._referee = game.record.definition, game.record.referee
        self.metadata = {**self.metadata, "name": f"{self._definition.key}_v1"}  # type: ignore[misc]
        self._players = tuple(
            Player(f"player_{seat}", player.bot if bots else None)
            for seat, player in enumerate(game.record.players)
        )
        self._seats = {name: seat for seat, (name, bot) in enumerate(self._players) if bot is None}
        if not self._seats:
            raise BeanError(
                "Every seat has a bot, so there is no agent to train. Put a name in the agent's "
                'seat, as in ["Agent", bot].'
            )
        self.possible_agents = list(self._seats)
        self._eyes = Eyes(
            self._referee, self._definition.encoding.spaces(self._referee), game.state
        )
        #: The move that each action number stands for.
        self.moves = self._eyes.moves
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._observation_box(),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._games = random.read_seed(None), 0

    def _observation_box(self) -> object:
        size = self._eyes.size
        if self._eyes.counts:
            return spaces.Box(0, 2**30, (size,), np.int32)
        most = float(np.finfo(np.float32).max)
        return spaces.Box(-most, most, (size,), np.float32)

    def observation_space(self, agent: str) -> object:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> object:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._seed, self._games = random.read_seed(seed), 0
        deal = random.game_seed(self._seed, self._games)
        self._games += 1
        self._record = Record.first(self._definition, self._referee, self._players, deal)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._settle(self._record.now)

    def _settle(self, now: log.LogEntry[Position]) -> None:
        """Let chance and the bots act until an agent must."""
        referee, began = self._referee, now
        while (ending := referee.ending(now.state)) is None:
            mover = referee.to_act(now.state)
            seat = self._definition.encoding.starter(referee, now.state) if mover is None else mover
            bot = None if seat is None else self._players[seat].bot
            if seat is not None and bot is None:
                self.agent_selection = self._players[seat].name
                break
            if log.given_up(referee, began, now):
                raise BeanError(referee.not_ended(now.state))
            if mover is None or bot is None:
                now = log.by_chance(referee, now)
            else:
                now = self._by_bot(now, bot)
        self._record = self._record.at(now)
        if ending is not None:
            by_seat = ending.shares(referee.players) if self._goal == "win" else self._points()
            self.rewards = {agent: by_seat[seat] for agent, seat in self._seats.items()}
            stopped = self.truncations if ending.unfinished else self.terminations
            stopped.update(dict.fromkeys(self.agents, True))
            self._accumulate_rewards()

    def _points(self) -> list[float]:
        """What `solve` plays for: the final score, or between two agents alone, the lead."""
        scores = list(map(float, self._referee.scores(self._record.state)))
        if len(self._seats) == len(scores) == 2:
            return [scores[0] - scores[1], scores[1] - scores[0]]
        return scores

    def _by_bot(self, now: log.LogEntry[Position], bot: Bot) -> log.LogEntry[Position]:
        try:
            return log.by_bot(self._referee, now, bot)
        except BotError as error:
            error.game = self._template.of(self._record.at(now))
            raise

    def _legal_moves(self) -> list[Move]:
        if self._record.ending:
            return []
        return self._record.legal_moves or [self._definition.encoding.start_chance]

    def observe(self, agent: str) -> Observation:
        moves = self._legal_moves() if agent == self.agent_selection else []
        return self._eyes.observe(self._record.state, self._seats[agent], moves)

    @explain_bad_call
    def bot(self, policy: Callable[[Observation], int], name: str = "Policy") -> PolicyBot:
        """A bot that plays `policy(observation)`: an action, or a weight for every action."""
        return PolicyBot(self._eyes, policy, name_of(name, "A bot's name"))

    def step(self, action: object) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number, referee, now = as_int(action), self._referee, self._record.now
        if number is None or number not in self._eyes.actions(self._legal_moves()):
            raise IllegalMove(f"Action {show(action)} is not allowed now. See the action_mask.")
        if self._record.to_act is None:
            self._settle(log.by_chance(referee, now))
        else:
            self._settle(log.extend(referee, now, referee.event_of(now.state, self.moves[number])))

    def render(self) -> str:
        return repr(self._template.of(self._record))

    def close(self) -> None:
        """There is nothing to release."""


def environment(game: BaseGame, render_mode: str | None, goal: Goal, *, bots: bool) -> object:
    return OrderEnforcingWrapper(BeanEnv(game, render_mode, goal, bots=bots))
