"""One table of Jumble, as sparse matrices, and its solution.

A round is never multiplied out. It is one matrix for the roll, which leads to hands with a set of
Wild Hands to play, then one small matrix for each of those.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...core.errors import BeanError
from ...core.forecast import Work
from ...core.interrupts import uninterrupted
from ..rules import Rules
from ..state import Grab, Move, State
from .policies import Policy
from .positions import (
    Detail,
    Floats,
    code_of,
    mask_of,
    order_matters,
    roll_table,
    seats_from,
    space,
)

with uninterrupted():
    from scipy import sparse
    from scipy.sparse.linalg import LinearOperator, lgmres

#: Every chance is within this of the truth, with room to spare under the promised 1e-9.
TOLERANCE = 2e-10
TAIL = 1e-12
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


@lru_cache(maxsize=32)
def wild_masks(rules: Rules) -> list[int]:
    """The sets of Wild Hands that can be waiting, smallest first."""
    return sorted({0, *roll_table(rules)[1].tolist()})


def rounds_of(rules: Rules, seat: int) -> list[tuple[int, int]]:
    """Each (caller, waiting Wild Hands) in which it is this seat's turn to grab."""
    return [
        (caller, mask)
        for caller in range(rules.players)
        for mask in wild_masks(rules)[1:]
        if seats_from(caller, mask, rules.players)[0] == seat
    ]


class Rolls:
    """`onward` leads from hands to (Wild Hands, hands). `ends` is each seat's win, then a tie."""

    onward: Any
    ends: Floats

    def __init__(self, rules: Rules, detail: Detail) -> None:
        self.rules, self.space = rules, space(rules.players, detail)
        self.masks = wild_masks(rules)

    def build(self) -> Work[Rolls]:
        players, size = self.rules.players, len(self.space.codes)
        draws, wilds, weights = roll_table(self.rules)
        total = sum(weights)
        keys, merged = np.unique(wilds << 20 | draws, return_inverse=True)
        chances = np.bincount(merged, [weight / total for weight in weights])
        draws, offsets = keys & 2**20 - 1, np.searchsorted(self.masks, keys >> 20) * size
        width, blocks = len(self.masks) * size, []
        for codes in np.array_split(self.space.codes, 1 + size * len(keys) // 300_000):
            yield
            classes = self.space.classes[codes[:, None] | draws]
            columns = np.where(classes < 0, width - classes, offsets + classes).astype(np.int32)
            starts = np.arange(len(codes) + 1, dtype=np.int32) * len(keys)
            block = sparse.csr_matrix(
                (np.tile(chances, len(codes)), columns.ravel(), starts),
                shape=(len(codes), width + (1 << players)),
            )
            block.sum_duplicates()
            blocks.append((block[:, :width], block[:, width:]))
        shares = np.zeros((1 << players, players + 1))
        for mask in range(1, 1 << players):
            shares[mask, list(seats_from(0, mask, players))] = 1 / mask.bit_count()
            shares[mask, players] = mask.bit_count() > 1
        self.onward = sparse.vstack([onward for onward, _ in blocks], format="csr")
        self.ends = np.vstack([ends @ shares for _, ends in blocks])
        return self


class Model:
    """Values are arrays by [caller, class of hands], for the start of a round."""

    values: Floats

    def __init__(self, rolls: Rolls, policies: Sequence[Policy], method: str = "") -> None:
        self.rolls, self.space, self.policies, self.method = rolls, rolls.space, policies, method
        self.players, self.size = rolls.rules.players, len(rolls.space.codes)
        self.grabs: dict[tuple[int, int], Any] = {}
        ordered = order_matters(rolls.rules) or any(policy.reads_round for policy in policies)
        #: Positions that differ only in the caller are one position, unless that can matter.
        self.callers = self.players if ordered else 1
        self._lasting = [np.ones((self.callers, self.size))]

    def __getstate__(self) -> dict[str, Any]:
        # A solved table needs no bots, which may not pickle.
        return {**vars(self), "policies": (), "_lasting": self._lasting[:1]}

    def build(self, seats: Sequence[int]) -> Work[None]:
        """Make the matrices for these seats' Wild Hands."""
        for seat in seats:
            policy, matrix = self.policies[seat], None
            for caller, mask in rounds_of(self.rolls.rules, seat):
                if matrix is None or policy.reads_round:
                    parts = []
                    for codes in np.array_split(self.space.codes, 1 + self.size // 3000):
                        yield
                        parts.append(policy.weights(codes, caller, mask))
                    matrix = self._grab_matrix(np.vstack(parts))
                self.grabs[caller, mask] = matrix

    def _grab_matrix(self, weights: Floats) -> Any:
        totals = weights.sum(axis=1)
        rows, bits = np.nonzero(weights)
        after = self.space.classes[self.space.codes[rows] ^ 1 << bits]
        moves = (weights[rows, bits] / totals[rows], (rows, after))
        nothing_to_take = sparse.diags((totals == 0).astype(np.float64))
        return (sparse.csr_matrix(moves, shape=(self.size, self.size)) + nothing_to_take).tocsr()

    def waiting(self, caller: int, next_round: Any) -> dict[int, Any]:
        """Values with each set of Wild Hands still to play, from those of the next round."""
        values = {0: next_round}
        for mask in self.rolls.masks[1:]:
            taker = seats_from(caller, mask, self.players)[0]
            values[mask] = self.grabs[caller, mask] @ values[mask ^ 1 << taker]
        return values

    def _round(self, values: Floats) -> Floats:
        """The mean of `values` one round later, counting 0 where the game has ended."""
        stacked = np.empty((len(self.rolls.masks) * self.size, self.callers))
        for caller in range(self.callers):
            waiting = self.waiting(caller, values[(caller + 1) % self.callers])
            stacked[:, caller] = np.concatenate(list(waiting.values()))
        return np.ascontiguousarray((self.rolls.onward @ stacked).T)

    def _lap(self, after: Floats, gain: Floats | float) -> Floats:
        """Each caller's values, worked back from those that hold when seat 0 next calls."""
        values = np.empty((self.callers, self.size))
        for caller in reversed(range(self.callers)):
            waiting = np.concatenate(list(self.waiting(caller, after).values()))
            after = values[caller] = gain + self.rolls.onward @ waiting
        return values

    def total(self, gain: Floats, residual: float, start: Floats | None = None) -> Work[Floats]:
        """Solve `values = gain + round(values)`, until no equation is off by `residual`.

        The unknowns are seat 0's alone: a step is a lap of the table, so far fewer are needed.
        """
        known = self._lap(np.zeros(self.size), gain)[0]
        operator = LinearOperator(
            (self.size, self.size), lambda x: x.ravel() - self._lap(x.ravel(), 0)[0], dtype=float
        )
        x = np.zeros_like(known) if start is None else start[0]
        remembered: list[Any] = []
        steps, error = 8, np.inf
        for _ in range(150):
            values = self._lap(x, gain)
            previous, error = error, np.abs(values[0] - x).max()
            if error <= max(residual, 2e-15 * np.abs(x).max()):
                return values
            if error > previous / 2:
                steps = min(2 * steps, 200)  # Short cycles keep a board responsive, if they work.
            yield
            x = lgmres(
                operator, known, x, rtol=0, atol=1e-30, maxiter=1, inner_m=steps, outer_v=remembered
            )[0]
        raise BeanError(_TOO_LONG)

    def residual(self) -> Work[float]:
        """How closely the equations must hold: an error adds up once for each round played."""
        longest = float((yield from self.total(np.ones(self.size), 0.05)).max()) / 0.95
        if longest > MAX_MEAN:
            raise BeanError(_TOO_LONG)
        return min(max(TOLERANCE / longest, 2e-15), 1e-12)

    def solve(self) -> Work[Model]:
        yield from self.build(range(self.players))
        residual = yield from self.residual()
        columns = []
        ends, even = self.rolls.ends, 1 / self.players
        for seat in range(self.players - 1):
            # Solving for the edge over an even share keeps rounding small in very long games.
            edge = ends[:, seat] - even * ends[:, :-1].sum(axis=1)
            columns.append(even + (yield from self.total(edge, residual)))
        tie = yield from self.total(ends[:, -1], residual)
        columns += [1 - sum(columns, np.zeros_like(tie)), tie]
        self.values = np.clip(np.stack(columns, axis=-1), 0, 1)
        return self

    def _next_round(self, state: State) -> tuple[int, Any, Floats]:
        """The coming round's caller, and the classes that it may start from, with chances."""
        first = int(self.space.classes[code_of(state.hands)])
        if not state.wilds:
            return state.caller % self.callers, [first], np.ones(1)
        row = sparse.csr_matrix(([1.0], ([0], [first])), shape=(1, self.size))
        for i in range(len(state.wilds)):
            row = row @ self.grabs[state.caller, mask_of(state.wilds[i:])]
        return (state.caller + 1) % self.callers, row.indices, row.data

    def value(self, state: State) -> Floats:
        """Each seat's chance to win, then the chance of a joint finish."""
        if state.finishers:
            return ending(state)
        caller, classes, chances = self._next_round(state)
        return np.asarray(chances @ self.values[caller, classes])

    def grab_values(self, state: State) -> dict[Move, float]:
        seat = state.wilds[0]
        return {
            move: float(self.value(state.rules.apply(state, Grab(seat, move)))[seat])
            for move in state.legal_moves
        }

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
        caller, classes, chances = self._next_round(state)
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
        drops = -np.diff(lasting)
        return {rounds: p for rounds, p in enumerate(drops.tolist(), 1) if p > 1e-15}


def _geometric(lasting: list[float], cycle: int) -> bool:
    now, before = (lasting[-i] / lasting[-i - cycle] for i in (1, 100))
    return abs(now - before) < 1e-15


def ending(state: State) -> Floats:
    """`Model.value` once somebody holds all five colours."""
    value = np.zeros(len(state.hands) + 1)
    winners = state.finishers if state.winner is None else (state.winner,)
    value[list(winners)] = 1 / len(winners)
    value[-1] = len(state.finishers) > 1
    return value
