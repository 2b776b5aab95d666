"""The best reply to Leaders, by policy iteration."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.probability.forecast import Work
from ..rules.rules import Rules
from .limits import order_matters
from .model import Model
from .policies import Policy, Simple, legal
from .positions import Floats, Ints, after_grab
from .rolling import Rolls
from .spaces import Space

#: Grabs whose values differ by less than this are equally good.
EQUAL = 1e-10


class Values(NamedTuple):
    """Seat 0's chance to win."""

    space: Space
    #: By caller, then by Wild Hands still to play, then by class of hands.
    wins: list[dict[int, Floats]]


def seen_from(rules: Rules, seat: int) -> Rules:
    """The rules with the table turned, so that this seat and its die come first."""
    return replace(rules, dice=rules.dice[seat:] + rules.dice[:seat])


def _reads_round(rules: Rules, space: Space) -> bool:
    # Where only sizes matter, two players have nothing to choose between.
    return order_matters(rules, choosy=space.detail != "sizes")


def _turn_bits(bits: Ints, by: int, width: int) -> Ints:
    """Move the lowest `by` bits round to the top."""
    return (bits >> by | bits << (width - by)) & ((1 << width) - 1)


class Greedy:
    """Takes the card with the highest value. `values` are those of `seen_from(rules, seat)`."""

    def __init__(self, rules: Rules, seat: int, values: Values) -> None:
        self.rules, self.seat, self.values = rules, seat, values
        self.reads_round = _reads_round(rules, values.space)

    def weights(self, codes: Ints, caller: int, wilds: int) -> Floats:
        space, wins = self.values
        players, bits, shift = self.rules.players, space.coding.bits, space.coding.shifts[self.seat]
        turned = _turn_bits(codes, shift, bits)
        later_wilds = sum(
            1 << i for i in range(1, players) if wilds >> (self.seat + i) % players & 1
        )
        chances = wins[(caller - self.seat) % len(wins)][later_wilds]
        after = space.classify(after_grab(self.rules, turned[:, None], 0, np.arange(bits)))
        worth = chances[after]
        worth[after < 0] = 1  # The card is kept, and completes the set.
        allowed = legal(self.rules, turned, 0)
        worth[~allowed] = -1
        best = allowed & (worth >= worth.max(axis=1, keepdims=True) - EQUAL)
        return np.asarray(np.roll(best, shift, axis=1), np.float64)


def best_values(rolls: Rolls) -> Work[Values]:
    rules, players = rolls.rules, rolls.rules.players
    policies: list[Policy] = [Simple(rules, seat, leader=True) for seat in range(players)]
    model = Model(rolls, policies, ordered=_reads_round(rules, rolls.space))
    yield from model.build(range(players))
    tight = yield from model.residual()
    wins, change = np.zeros((model.callers, model.size)), 1.0
    only_seat_0 = np.identity(players)[0]
    for _ in range(50):
        # Early policies are about to be replaced, so they are only solved roughly.
        residual = tight * max(1, min(change * 1e8, 1e7))
        previous = wins
        wins = yield from model.total(model.ends()[:, :, 0], residual, wins)
        change = float(np.abs(wins - previous).max())
        waiting = [
            model.waiting(caller, wins[(caller + 1) % model.callers], only_seat_0)
            for caller in range(model.callers)
        ]
        values = Values(rolls.space, waiting)
        if change < EQUAL and residual == tight:
            break
        policies[0] = Greedy(rules, 0, values)
        yield from model.build([0])
    return values
