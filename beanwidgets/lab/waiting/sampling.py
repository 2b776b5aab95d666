"""Playing a walk many times, where it has too many nodes to list."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import accumulate
from operator import itemgetter

from ...core.probability.forecast import Work
from ...core.probability.walks import End, Round, Walk
from .budget import Budget, Spent

MOST_GAMES, FEWEST_GAMES = 10_000, 30
_AT_A_TIME = 500
_TRIES = 10


class NoEnd(Exception):
    """One game went on and on, with no sign of the thing."""


def sampled(walk: Walk, rounds: float, budget: Budget) -> Work[tuple[list[Round], int]]:
    """The rounds, and how many games they come from. Raises Spent if those are too few."""
    dice = random.Random(0)  # Asking twice gives the same answer, and the game's seed stays unused.
    stops: Counter[tuple[End | None, int]] = Counter()
    games, allowed = 0, budget.left
    try:
        while games < MOST_GAMES:
            before = budget.left
            stops[(yield from _one_game(walk, rounds, dice, budget))] += 1
            games += 1
    except Spent:
        # Leaving out a game that may never end would make the wait look short.
        if before - budget.left > allowed / 4:
            raise NoEnd from None
        if games < FEWEST_GAMES:
            raise
    found, waiting = [], games
    for number in range(1, max(played for _, played in stops) + 1):
        happens, never = stops[End.HAPPENED, number], stops[End.NEVER, number]
        waiting -= happens + never
        found.append(Round(happens / games, never / games, waiting / games))
    return found, games


def _one_game(
    walk: Walk, rounds: float, dice: random.Random, budget: Budget
) -> Work[tuple[End | None, int]]:
    """How it stopped, if it did, and in which round."""
    node: Hashable = walk.start
    played, cost = 0, 0.0
    while not isinstance(node, End) and played < rounds:
        choices = walk.choices(node)
        node, round_ended = walk.after(node, _pick(dice, choices))
        played += 1 if round_ended else 0
        cost += 2 * walk.cost + len(choices) / 4
        if cost > _AT_A_TIME:
            yield from budget.spend(cost)
            cost = 0
    yield from budget.spend(cost)
    return node if isinstance(node, End) else None, played


def can_be_avoided(walk: Walk, budget: Budget) -> Work[bool]:
    """Whether a game was found, however unlikely, that ends without the thing."""
    dice, node = random.Random(0), walk.start
    with suppress(Spent):
        while node is not End.NEVER:
            choices, before = walk.choices(node), node
            node = walk.start  # If every choice leads to it, try again.
            for choice, _ in dice.sample(choices, min(len(choices), _TRIES)):
                yield from budget.spend(2 * walk.cost)
                then, _ = walk.after(before, choice)
                if then is not End.HAPPENED:
                    node = then
                    break
    return node is End.NEVER


def _pick(dice: random.Random, choices: Sequence[tuple[object, int]]) -> object:
    # In whole numbers, since a user's weights may be too big for a float.
    totals = list(accumulate(map(itemgetter(1), choices)))
    return choices[bisect_right(totals, dice.randrange(totals[-1]))][0]
