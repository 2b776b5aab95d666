"""One table's solved positions. It grows when it is asked about a position that it lacks."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ...core.game.bots import Bot, Impure, is_built_in
from ...core.game.events import Ending
from ...core.game.referee import Referee
from ...core.game.rules import Position
from ...core.probability.forecast import Work, finish
from ..matrices.rows import ranges
from ..solver_limits import Limits
from .layers import layers
from .listing import NOBODY, Graph, Ints, Listing, events_from, forget_after
from .play import Layer, solve_layer

#: This many positions of each listing are looked at again, to catch an answer that changes.
_SPOT_CHECKS = 150
_POSITIONS_BETWEEN_PAUSES = 5000


class Aim(NamedTuple):
    """What is worked out for each position, and what people want."""

    #: The values of an ending, counted from those of play that never ends.
    payoff: Callable[[Ending], Sequence[float]]
    columns: int
    #: The column that people's choices aim at, and by seat, whether they want it high or low.
    column: int = 0
    sides: Sequence[int] = ()
    #: For a game that is played for points: the last columns' values, from an ending's scores.
    of_scores: Callable[[Sequence[float]], Sequence[float]] | None = None


class Progress(NamedTuple):
    listed: Callable[[int], None] = lambda positions: None
    solved: Callable[[int, int], None] = lambda done, positions: None


class Sample(NamedTuple):
    state: Hashable
    targets: list[int]
    chances: list[float]


class SolvedPositions:
    """`bots` has None for each person, who plays their best."""

    def __init__(self, referee: Referee[Position], bots: Sequence[Bot | None], aim: Aim) -> None:
        self.referee, self.bots, self.aim = referee, bots, aim
        self.places: dict[Hashable, int] = {}
        self.size = 0
        #: The size of the largest value that is aimed at, or 1 if that is more.
        self.scale = 1.0
        self.values = np.zeros((0, aim.columns))
        self.haste = np.zeros(0, np.float64)
        #: The layer of each position. No two layers have one number.
        self.layer_of = np.zeros(0, np.intc)
        self._samples: list[Sample] = []
        #: The piece of work that is adding positions. A newer one takes over from it.
        self._adding: object = None
        self._lock = threading.RLock()

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_lock": None, "_adding": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def _has(self, state: Hashable) -> bool:
        return self.places.get(state, self.size) < self.size

    def find(self, state: Hashable) -> int | None:
        """A position's place, if it has been solved."""
        state = self.referee.merged(state)
        return self.places[state] if self._has(state) else None

    def place(self, state: Hashable, limits: Limits) -> int:
        state = self.referee.merged(state)
        if not self._has(state):
            with self._lock:
                finish(self.cover(state, limits))
        return self.places[state]

    def cover(
        self, state: Hashable, limits: Limits, progress: Progress | None = None
    ) -> Work[None]:
        """Solve `state` and all that it can lead to. Work that is cut short leaves no trace."""
        state = self.referee.merged(state)
        while not self._has(state):
            mine = self._adding = object()
            work = self._add(state, limits, progress or Progress())
            try:
                while True:
                    with self._lock:
                        if self._adding is not mine or next(work, mine) is mine:
                            break
                    yield
            finally:
                with self._lock:
                    if self._adding is mine:
                        forget_after(self.places, self.size)

    def unchanged(self) -> bool:
        """Ask some old questions again: a function may read a variable that has since changed."""
        ours = not self.referee.changed and all(b is None or is_built_in(b) for b in self.bots)
        return ours or all(map(self._still_holds, self._samples))

    def _add(self, state: Hashable, limits: Limits, progress: Progress) -> Work[None]:
        forget_after(self.places, self.size)
        listing = Listing(self.referee, self.bots, self.places)
        graph = yield from listing.run(state, limits, progress.listed)
        samples = _samples(graph, listing.states)
        self._refuse_changes(samples)
        self._make_room(len(self.places))
        for ending, ended in graph.endings.items():
            payoff, places = self.aim.payoff(ending), graph.first + np.array(ended)
            self.values[places, : len(payoff)] = payoff
            if of_scores := self.aim.of_scores:
                final = (self.referee.scores(listing.states[place]) for place in ended)
                self.values[places, len(payoff) :] = list(map(of_scores, final))
        # Rounding grows with the size of the values, so what counts as equal does too.
        aimed_at = self.values[: len(self.places), self.aim.column]
        self.scale = max(1.0, float(np.abs(aimed_at).max()))
        done = paused_at = 0
        has_steps = np.diff(graph.starts) > 0
        row_of = np.zeros(len(has_steps), np.intp)
        for positions, largest_loop in layers(graph):
            places = graph.first + positions
            self.layer_of[places] = places[0]
            done += len(positions)
            positions = positions[has_steps[positions]]
            if len(positions):
                row_of[positions] = np.arange(len(positions))
                layer = self._layer(graph, positions, row_of, largest_loop)
                solved = yield from solve_layer(layer, self.aim.column)
                self.values[graph.first + positions] = solved.values
                self.haste[graph.first + positions] = solved.haste
            # A layer costs as much as a hundred positions, however small it is.
            paused_at += len(positions) + 100
            if paused_at > _POSITIONS_BETWEEN_PAUSES:
                paused_at = 0
                progress.solved(done, len(has_steps))
                yield
        self._samples = [*self._samples[: _SPOT_CHECKS // 2], *samples][: 2 * _SPOT_CHECKS]
        self.size = len(self.places)

    def _layer(self, graph: Graph, positions: Ints, row_of: Ints, largest_loop: int) -> Layer:
        steps, starts = ranges(graph.starts, positions)
        targets = graph.targets[steps]
        stays = self.layer_of[targets] == self.layer_of[graph.first + positions[0]]
        side_of = np.zeros(self.referee.players + 1, np.intp)  # The last entry is NOBODY's.
        side_of[: len(self.aim.sides)] = self.aim.sides
        beyond = self.values[targets]
        beyond[stays] = 0
        return Layer(
            starts=starts,
            sides=side_of[graph.choosers[positions]],
            rows=np.repeat(np.arange(len(positions)), np.diff(starts, append=len(steps))),
            chances=graph.chances[steps],
            stays=stays,
            columns=row_of[np.where(stays, targets - graph.first, positions[0])],
            beyond=beyond,
            largest_loop=largest_loop,
            scale=self.scale,
        )

    def _make_room(self, size: int) -> None:
        if size > len(self.haste):
            extra = max(size - len(self.haste), len(self.haste) // 4)
            self.values = np.pad(self.values, ((0, extra), (0, 0)))
            self.haste = np.pad(self.haste, (0, extra))
            self.layer_of = np.pad(self.layer_of, (0, extra))
        self.values[self.size : size] = self.haste[self.size : size] = 0
        self.layer_of[self.size : size] = -1

    def _still_holds(self, sample: Sample) -> bool:
        referee, state = self.referee, sample.state
        if referee.ending(state):
            return not sample.targets
        _, events = events_from(referee, self.bots, state)
        targets = [self.places.get(referee.apply(state, event), NOBODY) for event in events]
        now = sorted(zip(targets, events.values(), strict=True))
        then = sorted(zip(sample.targets, sample.chances, strict=True))
        return len(now) == len(then) and all(
            a == b and abs(p - q) < 1e-12 for (a, p), (b, q) in zip(now, then, strict=True)
        )

    def _refuse_changes(self, samples: list[Sample]) -> None:
        for sample in samples:
            if not self._still_holds(sample):
                seat = self.referee.to_act(sample.state)
                bot = None if seat is None else self.bots[seat]
                self.referee.checked.check_steady(sample.state)
                if bot is not None:
                    raise Impure(bot)
                self.referee.checked.refuse_unsteady(sample.state)


def _samples(graph: Graph, states: Sequence[Hashable]) -> list[Sample]:
    """The first positions, and others from all through the listing."""
    size, third = len(states), _SPOT_CHECKS // 3
    spread = np.linspace(0, size - 1, 2 * third).astype(int).tolist()
    samples = []
    for i in dict.fromkeys([*range(min(size, third)), *spread]):
        steps = slice(graph.starts[i], graph.starts[i + 1])
        samples.append(
            Sample(states[i], graph.targets[steps].tolist(), graph.chances[steps].tolist())
        )
    return samples
