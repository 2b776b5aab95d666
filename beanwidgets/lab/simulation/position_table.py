"""A user's game as arrays that a kernel can walk. It grows as positions come up."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.definition.results import code_of
from ...core.game.bots import Impure, is_built_in
from ...core.game.rules import MoveOrOutcome, Position
from .growing import with_room
from .job import Job

#: A link says where play goes next, in one number, so that a step takes one read of memory. These
#: are the bits at which its parts start: the position's first step, or its row of `endings`; its
#: number of steps, or 0 if the game is over; 1 if a bot acts there; and what is passed on the way.
FIRST, COUNT, BY_A_BOT, DRAWS, MOVES, ROUNDS = 0, 24, 42, 43, 47, 51
#: A link passes up to this many events, since those that are certain are skipped.
MOST_PASSED = 15
#: The link of a step that nobody has taken yet.
UNKNOWN = -1


class Arrays(NamedTuple):
    #: A limit and a link for each. A draw takes a position's first step whose limit is above it.
    steps: NDArray[np.int64]
    #: The code of each ending, and then its scores.
    endings: NDArray[np.float64]


class _Listed(NamedTuple):
    state: Position
    link: int
    events: list[MoveOrOutcome]


class PositionTable:
    """Each method takes the job, whose rules and bots must answer as the earlier ones did."""

    def __init__(self, scores: int) -> None:
        self.arrays = Arrays(np.zeros((4096, 2), np.int64), np.zeros((256, 1 + scores)))
        self._endings = self._checked = 0
        self._by_state: dict[Position, _Listed] = {}
        self._by_step: list[_Listed] = []
        self._limits_for: dict[tuple[int, ...], NDArray[np.int64]] = {}

    @property
    def positions(self) -> int:
        return len(self._by_state)

    @property
    def steps(self) -> int:
        return len(self._by_step)

    def link_to(self, job: Job, state: Position) -> int:
        return self._listed(job, state).link

    def take_step(self, job: Job, step: int) -> None:
        referee, here, passed = job.referee, self._by_step[step], 0
        event = here.events[step - _first_step(here)]
        for _ in range(MOST_PASSED):
            after = referee.apply(here.state, event)
            passed += 1 << (MOVES if here.link >> BY_A_BOT else DRAWS)
            passed += referee.ends_round(here.state, event, after) << ROUNDS
            here = self._listed(job, after)
            if len(here.events) != 1:
                break
            event = here.events[0]
        self.arrays.steps[step, 1] = here.link + passed

    def check_next(self, job: Job) -> None:
        """Ask about another old position again. Raises Impure, or RulesError, if it has changed."""
        if not self._by_step:
            return
        # A prime stride reaches early and late positions alike.
        self._checked = (self._checked + 7919) % self.steps
        referee, listed = job.referee, self._by_step[self._checked]
        state, first = listed.state, _first_step(listed)
        _, events, weights = _options(job, state)
        limits = self.arrays.steps[first : first + len(listed.events), 0]
        if events != listed.events or not np.array_equal(self._limits(weights), limits):
            referee.checked.check_steady(state)
            seat = referee.to_act(state)
            if seat is not None and not is_built_in(job.bots[seat]):
                raise Impure(job.bots[seat])
            referee.checked.refuse_unsteady(state)

    def _listed(self, job: Job, state: Position) -> _Listed:
        """A new position is listed with none of its steps taken."""
        listed = self._by_state.get(state)
        if listed is not None:
            return listed
        steps, endings = self.arrays
        if ending := job.referee.ending(state):
            scores = job.referee.scores(state)[: endings.shape[1] - 1]
            endings = with_room(endings, self._endings + 1)
            endings[self._endings, : 1 + len(scores)] = code_of(ending), *scores
            listed = _Listed(state, self._endings, [])
            self._endings += 1
        else:
            by_a_bot, events, weights = _options(job, state)
            first, count = self.steps, len(events)
            steps = with_room(steps, first + count)
            steps[first : first + count, 0] = self._limits(weights)
            steps[first : first + count, 1] = UNKNOWN
            listed = _Listed(state, first | count << COUNT | by_a_bot << BY_A_BOT, events)
            self._by_step += [listed] * count
        self.arrays, self._by_state[state] = Arrays(steps, endings), listed
        return listed

    def _limits(self, weights: tuple[int, ...]) -> NDArray[np.int64]:
        if weights not in self._limits_for:
            if len(self._limits_for) > 1000:
                self._limits_for.clear()
            self._limits_for[weights] = np.array(random.thresholds(weights), np.int64)
        return self._limits_for[weights]


def _first_step(listed: _Listed) -> int:
    return listed.link & (1 << COUNT) - 1


def _options(job: Job, state: Position) -> tuple[bool, list[MoveOrOutcome], tuple[int, ...]]:
    """Whether a bot acts, what may happen, and the weight of each."""
    referee = job.referee
    seat = referee.to_act(state)
    if seat is None:
        chances = referee.chances(state)
        return False, list(chances), tuple(chances.values())
    choices = referee.choices(job.bots[seat], state)
    events = [referee.event_of(state, move) for move, _ in choices]
    return True, events, tuple(weight for _, weight in choices)
