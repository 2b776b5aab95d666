"""One table of Jumble, as sparse matrices, and its solution.

A round is never multiplied out. It is one matrix for the roll, which leads to hands with a set of
Wild Hands to play, then one small matrix for each of those.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...core.errors import BeanError
from ...core.probability.forecast import Work
from ...core.probability.tails import TAIL
from ...lab import matrices
from ...lab.matrices.rows import ranges
from ..rules.rules import State
from .policies import Policy
from .positions import Floats, Ints, after_grab, mask_of, seats_from
from .rolling import Rolls, rounds_of
from .spaces import class_of

#: Every chance is within this of the truth, with room to spare under the promised 1e-9.
TOLERANCE = 2e-10
#: Past this many rounds on average, rounding in 64-bit floats would show.
MAX_MEAN = 2_000_000
MAX_LENGTH = 3_000_000
LENGTH_SECONDS = 20
_TABLE_BYTES = 200_000_000
_TOO_MANY = (
    f"With this die a game can run past {MAX_LENGTH:,} rounds, which is too many lengths to list. "
    "Give the rarest colours more weight, or the wild face less."
)
_TOO_SLOW = (
    f"With this die, listing the lengths takes over {LENGTH_SECONDS} seconds. "
    "Estimate them with bw.simulate(game, 10_000, from_here=True).length."
)
_TOO_LONG = (
    "With this die a game lasts so long that the forecast cannot be worked out to nine decimal "
    "places. Give the rarest colours more weight, or the wild face less."
)


class WildHand(NamedTuple):
    """What one Wild Hand does to each class of hands."""

    #: The chance of each class afterwards, with the game still going.
    onward: matrices.Matrix
    #: The chance that the card is kept and completes the taker's set.
    wins: Floats
    #: The same, by the seat that loses the card.
    wins_from: Floats


class NextRound(NamedTuple):
    """Where a position stands once its Wild Hands have been played."""

    caller: int
    #: The classes that the coming round may start from, and their chances. One may come twice.
    classes: Ints
    chances: Floats
    #: Each seat's chance to win before then, and 0 for a joint finish.
    won: Floats


class Model:
    """Values are arrays by [caller, class of hands], for the start of a round."""

    values: Floats

    def __init__(
        self, rolls: Rolls, policies: Sequence[Policy], method: str = "", *, ordered: bool
    ) -> None:
        self.rolls, self.space, self.policies, self.method = rolls, rolls.space, policies, method
        self.players, self.size = rolls.rules.players, len(rolls.space.codes)
        #: By caller and the mask of Wild Hands still to play: the first of those.
        self.grabs: dict[tuple[int, int], WildHand] = {}
        #: Positions that differ only in the caller are one position, unless that can matter.
        self.callers = self.players if ordered else 1
        self._lasting = [np.ones((self.callers, self.size))]

    def __getstate__(self) -> dict[str, object]:
        # A solved table needs no bots, which may not pickle.
        return {**vars(self), "policies": (), "_lasting": self._lasting[:1]}

    def build(self, seats: Sequence[int]) -> Work[None]:
        """Make the matrices for these seats' Wild Hands."""
        for seat in seats:
            policy, grab = self.policies[seat], None
            for caller, mask in rounds_of(self.rolls.rules, seat):
                if grab is None or policy.reads_round:
                    parts = []
                    for codes in np.array_split(self.space.codes, 1 + self.size // 3000):
                        yield
                        parts.append(policy.weights(codes, caller, mask))
                    grab = self._wild_hand(seat, np.vstack(parts))
                self.grabs[caller, mask] = grab

    def _wild_hand(self, seat: int, weights: Floats) -> WildHand:
        totals = weights.sum(axis=1)
        rows, cards = np.nonzero(weights)
        chances = weights[rows, cards] / totals[rows]
        codes = after_grab(self.rolls.rules, self.space.codes[rows], seat, cards)
        after = self.space.classify(codes)
        won, going = after < 0, after >= 0
        nothing_to_take = np.flatnonzero(totals == 0)
        onward = matrices.from_entries(
            np.concatenate([chances[going], np.ones(len(nothing_to_take))]),
            np.concatenate([rows[going], nothing_to_take]),
            np.concatenate([after[going], nothing_to_take]),
            (self.size, self.size),
        )
        wins_from = np.zeros((self.size, self.players))
        np.add.at(wins_from, (rows[won], cards[won] // self.rolls.rules.colors), chances[won])
        return WildHand(onward, wins_from.sum(axis=1), wins_from)

    def waiting(
        self, caller: int, next_round: Floats, prizes: Floats | None = None
    ) -> dict[int, Floats]:
        """Values with each set of Wild Hands still to play, from those of the next round.

        A game that ends on a grab is worth the winning seat's entry in `prizes`, or else 0.
        """
        values = {0: next_round}
        for mask in self.rolls.masks[1:]:
            taker = seats_from(caller, mask, self.players)[0]
            grab = self.grabs[caller, mask]
            values[mask] = grab.onward @ values[mask ^ 1 << taker]
            if prizes is not None:
                values[mask] += prizes[taker] * grab.wins
        return values

    def ends(self) -> Floats:
        """By caller and class: each seat's chance to win in this round, then a joint finish's."""
        shape = (self.callers, *self.rolls.ends.shape)
        if not self.rolls.rules.keep:
            return np.broadcast_to(self.rolls.ends, shape)
        by_grabs = np.zeros(shape)
        for caller in range(self.callers):
            for seat, prizes in enumerate(np.identity(self.players)):
                waiting = self.waiting(caller, np.zeros(self.size), prizes)
                by_grabs[caller, :, seat] = self.rolls.onward @ np.concatenate([*waiting.values()])
        return self.rolls.ends + by_grabs

    def _round(self, values: Floats) -> Floats:
        """The mean of `values` one round later, counting 0 where the game has ended."""
        stacked = np.empty((len(self.rolls.masks) * self.size, self.callers))
        for caller in range(self.callers):
            waiting = self.waiting(caller, values[(caller + 1) % self.callers])
            stacked[:, caller] = np.concatenate(list(waiting.values()))
        return np.ascontiguousarray((self.rolls.onward @ stacked).T)

    def _lap(self, after: Floats, gain: Floats) -> Floats:
        """Each caller's values, worked back from those that hold when seat 0 next calls."""
        values = np.empty((self.callers, self.size))
        for caller in reversed(range(self.callers)):
            waiting = np.concatenate(list(self.waiting(caller, after).values()))
            after = values[caller] = gain[caller] + self.rolls.onward @ waiting
        return values

    def total(self, gain: Floats, residual: float, start: Floats | None = None) -> Work[Floats]:
        """Solve `values = gain + round(values)`, until no equation is off by `residual`.

        The unknowns are seat 0's alone: a step is a lap of the table, so far fewer are needed.
        """
        known = self._lap(np.zeros(self.size), gain)[0]
        no_gain = np.zeros(self.callers)

        def less_a_lap(x: Floats) -> Floats:
            return np.asarray(x - self._lap(x, no_gain)[0])

        x = np.zeros_like(known) if start is None else start[0]
        remembered: list[tuple[Floats, Floats]] = []
        steps, error = 8, np.inf
        for _ in range(150):
            values = self._lap(x, gain)
            previous, error = error, np.abs(values[0] - x).max()
            if error <= max(residual, 2e-15 * np.abs(x).max()):
                return values
            if error > previous / 2:
                steps = min(2 * steps, 200)  # Short cycles keep a board responsive, if they work.
            yield
            x = matrices.improved(less_a_lap, known, x, steps, remembered)
        raise BeanError(_TOO_LONG)

    def residual(self) -> Work[float]:
        """How closely the equations must hold: an error adds up once for each round played."""
        mean_rounds = yield from self.total(np.ones(self.callers), 0.05)
        longest = float(mean_rounds.max()) / 0.95
        if longest > MAX_MEAN:
            raise BeanError(_TOO_LONG)
        return min(max(TOLERANCE / longest, 2e-15), 1e-12)

    def solve(self) -> Work[Model]:
        yield from self.build(range(self.players))
        residual = yield from self.residual()
        columns = []
        ends, even = self.ends(), 1 / self.players
        for seat in range(self.players - 1):
            # Solving for the edge over an even share keeps rounding small in very long games.
            edge = ends[:, :, seat] - even * ends[:, :, :-1].sum(axis=2)
            columns.append(even + (yield from self.total(edge, residual)))
        tie = yield from self.total(ends[:, :, -1], residual)
        columns += [1 - sum(columns, np.zeros_like(tie)), tie]
        self.values = np.clip(np.stack(columns, axis=-1), 0, 1)
        return self

    def _next_round(self, state: State) -> NextRound:
        first = class_of(self.space, self.space.coding.code_of(state.hands))
        classes, chances, won = np.array([first]), np.ones(1), np.zeros(self.players + 1)
        for i, seat in enumerate(state.wilds):
            grab = self.grabs[state.caller, mask_of(state.wilds[i:])]
            won[seat] = chances @ grab.wins[classes]
            entries, offsets = ranges(grab.onward.indptr, classes)
            chances = np.repeat(chances, np.diff(offsets, append=len(entries)))
            classes, chances = grab.onward.indices[entries], chances * grab.onward.data[entries]
        return NextRound((state.caller + bool(state.wilds)) % self.callers, classes, chances, won)

    def value(self, state: State) -> Floats:
        """Each seat's chance to win, then the chance of a joint finish."""
        if state.finishers:
            return ending(state)
        caller, classes, chances, won = self._next_round(state)
        return np.asarray(won + chances @ self.values[caller, classes])

    def _still_playing(self) -> Iterator[Floats]:
        """For 0, 1, 2, ... rounds ahead, each position's chance of being unfinished."""
        rows = list(self._lasting)
        yield from rows
        row, count = rows[-1], len(rows)
        while True:
            row = self._round(row)
            if count == len(self._lasting) and count * row.nbytes < _TABLE_BYTES:
                self._lasting.append(row)
            count += 1
            yield row

    def lengths(self, state: State) -> dict[int, float]:
        """The chance of each number of rounds left."""
        caller, classes, chances, won = self._next_round(state)
        lasting: list[float] = []
        cycle, deadline = self.callers, time.monotonic() + LENGTH_SECONDS
        for row in self._still_playing():
            lasting.append(float(chances @ row[caller, classes]))
            if lasting[-1] < TAIL or (len(lasting) > 400 and _geometric(lasting, cycle)):
                break
            if len(lasting) > MAX_LENGTH:
                raise BeanError(_TOO_MANY)
            if time.monotonic() > deadline:
                raise BeanError(_TOO_SLOW)
        # Once the chain has settled, each turn of the table keeps the same share of games going.
        ratio = lasting[-1] / lasting[-1 - cycle] if len(lasting) > cycle else 0
        while lasting[-1] >= TAIL:
            if len(lasting) > MAX_LENGTH:
                raise BeanError(_TOO_MANY)
            lasting.append(lasting[-cycle] * ratio)
        drops: list[float] = [float(won.sum()), *(-np.diff(lasting)).tolist()]
        return {rounds: p for rounds, p in enumerate(drops) if p > 1e-15}


def _geometric(lasting: list[float], cycle: int) -> bool:
    now, before = (lasting[-i] / lasting[-i - cycle] for i in (1, 100))
    return abs(now - before) < 1e-15


def ending(state: State) -> Floats:
    """`Model.value` once somebody holds every colour."""
    value = np.zeros(len(state.hands) + 1)
    winners = state.finishers if state.winner is None else (state.winner,)
    value[list(winners)] = 1 / len(winners)
    value[-1] = len(state.finishers) > 1
    return value
