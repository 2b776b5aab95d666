"""The best reply to Leaders, by policy iteration."""

from __future__ import annotations

import numpy as np

from ...core.forecast import Work
from ..rules import Rules
from .model import Model, Rolls
from .policies import Policy, Simple, legal
from .positions import Floats, Ints, Space, order_matters

#: Grabs whose values differ by less than this are equally good.
EQUAL = 1e-10

#: Seat 0's chance to win, by caller, then by Wild Hands still to play, then by class of hands.
Values = list[dict[int, Floats]]


class Greedy:
    """Takes the card with the highest value. Other seats turn the table to sit in seat 0."""

    def __init__(self, rules: Rules, seat: int, space: Space, values: Values) -> None:
        self.rules, self.seat, self.space, self.values = rules, seat, space, values
        self.reads_round = order_matters(rules)

    def weights(self, codes: Ints, caller: int, wilds: int) -> Floats:
        players, seat = self.rules.players, self.seat
        turned = (codes >> 5 * seat | codes << 5 * (players - seat)) & (1 << 5 * players) - 1
        rest = (wilds >> seat | wilds << players - seat) & (1 << players) - 2
        after = self.space.classes[turned[:, None] & ~(1 << np.arange(5 * players))]
        allowed = legal(self.rules, turned, 0)
        worth = np.where(allowed, self.values[(caller - seat) % len(self.values)][rest][after], -1)
        best = allowed & (worth >= worth.max(axis=1, keepdims=True) - EQUAL)
        return np.asarray(np.roll(best, 5 * seat, axis=1), np.float64)


def best_values(rolls: Rolls) -> Work[Values]:
    rules, players = rolls.rules, rolls.rules.players
    policies: list[Policy] = [Simple(rules, seat, leader=True) for seat in range(players)]
    model = Model(rolls, policies)
    yield from model.build(range(players))
    tight = yield from model.residual()
    wins, change = np.zeros((model.callers, model.size)), 1.0
    for _ in range(50):
        # Early policies are about to be replaced, so they are only solved roughly.
        residual = tight * max(1, min(change * 1e8, 1e7))
        previous, wins = wins, (yield from model.total(rolls.ends[:, 0], residual, wins))
        change = float(np.abs(wins - previous).max())
        values = [model.waiting(c, wins[(c + 1) % len(wins)]) for c in range(len(wins))]
        if change < EQUAL and residual == tight:
            break
        policies[0] = Greedy(rules, 0, rolls.space, values)
        yield from model.build([0])
    return values
