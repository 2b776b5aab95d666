"""A game as a PettingZoo environment. docs/lab.md lays out the actions and observations."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from ..core import log, random
from ..core.checks import as_int
from ..core.errors import BeanError, IllegalMove, show
from ..core.game import Game
from ..core.players import Player
from ..jumble import COLORS, Jumble
from ..moonbeans import KINDS
from ..moonbeans.tokens import INDEX, PAIR_SORTS

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError:
    raise BeanError("Environments need PettingZoo. Install it: pip install pettingzoo") from None

_ROLL = "roll"


class BeanEnv(AECEnv):  # type: ignore[misc]
    """Every seat is an agent. Observations are built from the public state alone."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, game: Game[Any], render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {**self.metadata, "name": f"{game.key}_v1"}  # type: ignore[misc]
        self._template, self.render_mode = game, render_mode
        rules, seats = game.state.rules, range(len(game.players))
        self.possible_agents = [f"player_{seat}" for seat in seats]
        #: The move that each action number stands for.
        self.moves: list[Any] = (
            [*((seat, color) for seat in seats for color in COLORS), _ROLL]
            if isinstance(game, Jumble)
            else [*range(sum(rules.counts)), *PAIR_SORTS]
        )
        size = len(_numbers(game.state, 0))
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 2**30, (size,), np.int32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._games = random.read_seed(None), 0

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
        self._record = self._template._first_record(self._template._record.referee, people, deal)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._settle(self._record.now)

    def _settle(self, now: log.Moment[Any]) -> None:
        rules = self._record.referee
        # With no people to wait for, a joint finish is settled by lots.
        self._record = self._record.at(log.run(rules, now, [None] * rules.players, frozenset()))
        state = self._record.now.state
        if outcome := rules.ending(state):
            for seat in outcome.winners:
                self.rewards[self.possible_agents[seat]] = 1 / len(outcome.winners)
            (self.truncations if outcome.unfinished else self.terminations).update(
                dict.fromkeys(self.agents, True)
            )
            self._accumulate_rewards()
        else:
            seat = state.caller if state.to_act is None else state.to_act
            self.agent_selection = self.possible_agents[seat]

    def _legal(self) -> list[Any]:
        rules, state = self._record.referee, self._record.now.state
        return [] if rules.ending(state) else list(state.legal_moves or [_ROLL])

    def observe(self, agent: str) -> dict[str, Any]:
        legal = self._legal() if agent == self.agent_selection else []
        numbers = _numbers(self._record.now.state, self.possible_agents.index(agent))
        return {
            "observation": np.array(numbers, np.int32),
            "action_mask": np.array([move in legal for move in self.moves], np.int8),
        }

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number, rules, now = as_int(action), self._record.referee, self._record.now
        if number not in range(len(self.moves)) or self.moves[number or 0] not in self._legal():
            raise IllegalMove(f"Action {show(action)} is not allowed now. See the action_mask.")
        move = self.moves[number or 0]
        event = (
            now.dealer.resolve(now.state, rules.chances)
            if move == _ROLL
            else rules.event_of(now.state, move)
        )
        self._settle(log.extend(rules, now, event))

    def render(self) -> str:
        return repr(self._template._of(self._record))

    def close(self) -> None:
        """There is nothing to release."""


def _numbers(state: Any, seat: int) -> list[int]:
    seats = range(state.rules.players)
    numbers = [int(s == seat) for s in seats]
    if hasattr(state, "hands"):
        numbers += [color in hand for hand in state.hands for color in COLORS]
        return numbers + [s == state.caller for s in seats] + [s in state.wilds for s in seats]
    rules, seen = state.rules, state.seen
    for slot in range(sum(rules.counts)):
        known = 2 + INDEX[seen[slot]] if slot in seen else int(slot in state.table)
        numbers += [known, slot in state.up]
    numbers += [state.pool[kind] for kind in KINDS]
    numbers += [2 * (r in state.recipes) + (i in state.deck) for i, r in enumerate(rules.recipes)]
    for s, score in zip(seats, state.scores, strict=True):
        numbers += [rules.menus.index(state.menus[s]), score]
        numbers += [state.pairs[s].count(pair) for pair in PAIR_SORTS]
    return [*numbers, state.owed]


def environment(game: Game[Any], render_mode: str | None) -> Any:
    return OrderEnforcingWrapper(BeanEnv(game, render_mode))
