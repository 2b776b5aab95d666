"""Listing every position that a game can reach, and the steps between them."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.errors import TooBig
from ...core.game.bots import Bot
from ...core.game.events import Ending
from ...core.game.referee import Referee
from ...core.game.rules import MoveOrOutcome, Position, overrides
from ...core.probability.forecast import Work
from ...core.text.words import numeric, tr
from ..solver_limits import Limits, MemoryWatch

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]

#: In `choosers`: chance or a bot acts here, or the game is over.
NOBODY = -1
#: About how many steps are listed between pauses.
_PIECE = 3000
#: Every answer of the rules is checked for this many steps, and after that only on a fault.
_CHECKED_STEPS = 3000
#: By this many steps, the number per position is a fair guide to the rest.
_FAIR_SAMPLE = 100_000


class Graph(NamedTuple):
    """Position `first + i` has the steps from `starts[i]` up to `starts[i + 1]`."""

    first: int
    starts: Ints
    #: Where each step leads. That may be a position before `first`, which is solved already.
    targets: NDArray[np.intc]
    #: Each step's chance. For a person's moves they mean nothing.
    chances: Floats
    #: The person who chooses in each position, or NOBODY.
    choosers: NDArray[np.int8]
    #: The positions in which the game has ended in each way.
    endings: dict[Ending, list[int]]


class _Piece(NamedTuple):
    """Some positions that have been looked at, and are not yet known to be sound."""

    #: By step.
    targets: list[int]
    weights: list[float]
    #: By position.
    counts: list[int]
    choosers: list[int]
    endings: list[tuple[int, Ending]]


def events_from(
    referee: Referee[Position], bots: Sequence[Bot | None], state: Hashable
) -> tuple[int, Mapping[MoveOrOutcome, float]]:
    """Who chooses, and each event with its share of the chance. Everything is checked."""
    seat = referee.to_act(state)
    if seat is None:
        chooser, weights = NOBODY, referee.chances(state)
    else:
        bot = bots[seat]
        if bot is None:
            chooser, moves = seat, [(move, 1) for move in referee.legal_moves(state)]
        else:
            chooser, moves = NOBODY, referee.choices(bot, state)
        weights = {referee.event_of(state, move): weight for move, weight in moves}
    total = sum(weights.values())
    return chooser, {event: weight / total for event, weight in weights.items()}


class Listing:
    """Adds positions to `places`, which numbers them in the order that they are found."""

    def __init__(
        self, referee: Referee[Position], bots: Sequence[Bot | None], places: dict[Hashable, int]
    ) -> None:
        self.referee, self.bots, self.places = referee, bots, places
        self.first = len(places)
        #: The new positions. Those from `len(choosers)` on have not been looked at yet.
        self.states: list[Hashable] = []
        self.targets, self.weights = array("i"), array("d")
        self.stops, self.choosers = array("q", [0]), array("b")
        self.endings: dict[Ending, list[int]] = {}

    def run(self, root: Hashable, limits: Limits, progress: Callable[[int], None]) -> Work[Graph]:
        memory = MemoryWatch()
        self._place_of(root)
        while len(self.choosers) < len(self.states):
            quick = self.referee.moves_are_events and len(self.targets) > _CHECKED_STEPS
            if not (quick and self._list_quickly()):
                self._list_carefully()
            try:
                self._check_size(limits)
                memory.check()
            except TooBig as error:
                error.state = self.states[-1]
                raise
            progress(len(self.choosers))
            yield
        return self._graph()

    def _place_of(self, state: Hashable) -> int:
        if state not in self.places:
            self.states.append(state)
            self.places[state] = self.first + len(self.states) - 1
        return self.places[state]

    def _list_carefully(self) -> None:
        referee, enough = self.referee, len(self.targets) + _PIECE
        for state in self.states[len(self.choosers) : len(self.choosers) + _PIECE]:
            chooser = NOBODY
            if ending := referee.ending(state):
                self.endings.setdefault(ending, []).append(len(self.choosers))
            else:
                chooser, events = events_from(referee, self.bots, state)
                for event, chance in events.items():
                    self.targets.append(self._place_of(referee.apply(state, event)))
                    self.weights.append(chance)
            self.stops.append(len(self.targets))
            self.choosers.append(chooser)
            if len(self.targets) > enough:
                break

    def _list_quickly(self) -> bool:
        """Ask the rules directly. If anything is amiss, put all back, for the careful way."""
        found = len(self.states)
        try:
            piece = self._ask_the_rules()
            weights, counts = array("d", piece.weights), np.array(piece.counts)
            sound = (
                None not in self.places
                and min(weights, default=1) > 0
                and math.isfinite(sum(weights))
                and (counts == 0).sum() == len(piece.endings)
            )
        except Exception:  # The careful way will meet the same fault, and explain it.
            sound = False
        if not sound:
            forget_after(self.places, self.first + found)
            del self.states[found:]
            return False
        for place, ending in piece.endings:
            self.endings.setdefault(ending, []).append(len(self.choosers) + place)
        self.stops.fromlist((len(self.targets) + np.cumsum(counts)).tolist())
        self.targets.fromlist(piece.targets)
        self.weights.extend(weights)
        self.choosers.fromlist(piece.choosers)
        return True

    def _ask_the_rules(self) -> _Piece:
        """The solver's inner loop. What it uses at every step is looked up only once."""
        referee, rules, states = self.referee, self.referee.rules, self.states
        bots, apply, place_of = dict(enumerate(self.bots)), rules.apply, self.places.setdefault
        own_over, next_place = overrides(rules, "over"), len(self.places)
        piece = targets, weights, counts, choosers, endings = _Piece([], [], [], [], [])
        for state in states[len(self.choosers) : len(self.choosers) + _PIECE]:
            chooser = NOBODY
            if rules.over(state) if own_over else len(rules.winners(state)):
                endings.append((len(counts), referee.ending(state) or Ending(())))
                events: Mapping[MoveOrOutcome, Any] = {}
            elif (seat := rules.to_act(state)) is None:
                events = rules.chances(state)
                if 0 in events.values():
                    events = {outcome: n for outcome, n in events.items() if n != 0}
            elif (bot := bots[seat]) is None:
                moves = rules.legal_moves(state)
                chooser, events = seat, {} if isinstance(moves, str) else dict.fromkeys(moves, 1)
            else:
                events = dict(referee.choices(bot, state))
            for event in events:
                after = apply(state, event)
                place = place_of(after, next_place)
                if place == next_place:
                    states.append(after)
                    next_place += 1
                targets.append(place)
            weights += events.values()
            counts.append(len(events))
            choosers.append(chooser)
            if len(targets) > _PIECE:
                break
        return piece

    def _check_size(self, limits: Limits) -> None:
        if len(self.states) > limits.positions:
            raise TooBig(
                tr("It has over {positions} positions.", positions=numeric(limits.positions, ","))
            )
        steps = len(self.targets)
        if limits.hasty and steps > _FAIR_SAMPLE:
            steps = steps * len(self.states) // len(self.choosers)
        if steps > limits.steps:
            raise TooBig(
                tr(
                    "Its positions have over {steps} moves and outcomes in all.",
                    steps=numeric(limits.steps, ","),
                )
            )

    def _graph(self) -> Graph:
        starts = np.array(self.stops, np.intp)
        chances = np.frombuffer(self.weights, np.float64) if self.weights else np.zeros(0)
        counts = np.diff(starts)
        if len(chances):
            totals = np.add.reduceat(chances, starts[:-1][counts > 0])
            chances /= np.repeat(totals, counts[counts > 0])
        targets = np.frombuffer(self.targets, np.intc) if self.targets else np.zeros(0, np.intc)
        choosers = np.frombuffer(self.choosers, np.int8)
        return Graph(self.first, starts, targets, chances, choosers, self.endings)


def forget_after(places: dict[Hashable, int], size: int) -> None:
    """Drop the latest positions."""
    while len(places) > size:
        places.popitem()
