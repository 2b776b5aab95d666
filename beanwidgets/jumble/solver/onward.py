"""Following play forward from one position, a round at a time."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...core.errors import BeanError
from ...core.probability.tails import TAIL
from ...lab.matrices import Matrix
from ..rules.rules import State
from .model import LENGTH_SECONDS, Model, WildHand
from .positions import Floats, Ints, mask_of, seats_from
from .spaces import class_of

_SETTLED = 1e-10


class Round(NamedTuple):
    """The Wild Hands that were waiting have been played, and the dice are about to be rolled."""

    #: The chance of each class of hands.
    here: Floats
    #: By taker, class and victim: the chance that one of those Wild Hands won the game.
    won_by_grabs: Floats

    def plus(self, other: Round, times: float = 1) -> Round:
        return Round(self.here + times * other.here, self.won_by_grabs + times * other.won_by_grabs)


def rounds(
    model: Model, state: State, roll: Matrix, grabs: Mapping[tuple[int, int], WildHand]
) -> Iterator[Round]:
    """`roll` and `grabs` are the model's own, or ones in which play stops sooner."""
    masks, players, caller = model.rolls.masks, model.players, state.caller
    waiting = {mask: np.zeros(model.size) for mask in masks}
    waiting[mask_of(state.wilds)][
        class_of(model.space, model.space.coding.code_of(state.hands))
    ] = 1
    if not state.wilds:
        caller = (caller - 1) % players
    while True:
        won = np.zeros((players, model.size if model.rolls.rules.keep else 0, players))
        for mask in reversed(masks[1:]):
            taker, grab = seats_from(caller, mask, players)[0], grabs[caller, mask]
            waiting[mask ^ 1 << taker] += waiting[mask] @ grab.onward
            if model.rolls.rules.keep:
                won[taker] += waiting[mask][:, None] * grab.wins_from
        yield Round(waiting[0], won)
        caller = (caller + 1) % players
        waiting = dict(zip(masks, (waiting[0] @ roll).reshape(len(masks), -1), strict=True))


def _all_rounds(model: Model, state: State) -> Round:
    """Every round from here to the end, added up."""
    players, deadline = model.players, time.monotonic() + LENGTH_SECONDS
    following = rounds(model, state, model.rolls.onward, model.grabs)
    total = next(following)
    before = total.here
    while time.monotonic() < deadline:
        first, *rest = lap = list(islice(following, players))
        added, last = reduce(Round.plus, rest, first), lap[-1].here
        if last.sum() < TAIL:
            return total.plus(added)
        # Once play has settled, each lap of the table is the one before on a smaller scale.
        kept = last.sum() / before.sum()
        if np.abs(last - kept * before).max() < _SETTLED * (1 - kept) * last.sum():
            return total.plus(added, 1 / (1 - kept))
        total, before = total.plus(added), last
    raise BeanError(
        f"With this die, following the game to its end takes over {LENGTH_SECONDS} seconds. "
        "Estimate the scores with bw.simulate(game, 10_000, from_here=True)."
    )


def final_cards(model: Model, state: State) -> list[dict[float, float]]:
    """By seat, the chance of ending the game with each number of cards."""
    rolls, coding, players = model.rolls, model.space.coding, model.players
    visits, grabbed = _all_rounds(model, state)
    chances = np.zeros((players, coding.colors + 1))

    def count(sizes: Ints, weights: Floats) -> None:
        for seat in range(players):
            chances[seat] += np.bincount(sizes[:, seat], weights, coding.colors + 1)

    for rows in rolls.blocks():
        after = model.space.codes[rows, None] | rolls.draws
        over = model.space.classify(after) < 0
        count(coding.sizes(after[over]), (visits[rows, None] * rolls.chances)[over])
    takers, classes, victims = np.nonzero(grabbed)
    one_card = np.identity(players, np.int64)
    sizes = coding.sizes(model.space.codes[classes]) + one_card[takers] - one_card[victims]
    count(sizes, grabbed[takers, classes, victims])
    return [{cards: p for cards, p in enumerate(row) if p} for row in chances.tolist()]
