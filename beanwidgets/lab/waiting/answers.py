"""Choosing how to answer."""

from __future__ import annotations

import math
from contextlib import suppress

from ...core.arguments import whole
from ...core.errors import BeanError
from ...core.game.bots import Impure
from ...core.interrupts import importing
from ...core.probability.chance import Chance, DecimalChance
from ...core.probability.forecast import Work
from ...core.probability.waiting import Wait, Waiting, chance_within
from ...core.probability.walks import Round, Walk, Watch
from ...core.text.words import tr
from ..intervals import half_width
from . import following, sampling
from .budget import CELL, Budget, Spent, WorkLimits
from .listing import Listing

MAX_WITHIN = 10_000
#: Where a game's own solver can answer, listing gets only this share of the effort.
_BESIDE_A_SOLVER = 0.3

_TOO_MANY = tr("There are too many positions to list.")
_NO_END = (
    "One game went on and on without it, so the wait may have no end. Ask about a "
    "set time, as in chance(event, within=10), and check that the game's {unit}s can end."
)
_TOO_SLOW = (
    "There are too many positions to list, and the games are too long or too slow to sample. Ask "
    "about a few {unit}s, as in chance(event, within=5), or use bw.simulate with record=."
)


def read_within(within: object, unit: str) -> int:
    return whole(within, f"within, the number of {unit}s to look ahead,", 1, MAX_WITHIN)


def chance(
    watch: Watch, unit: str, within: int, effort: WorkLimits = CELL
) -> Work[Chance | DecimalChance]:
    wait = yield from _wait(watch, unit, within, effort)
    found = chance_within(wait, within)
    if isinstance(found, DecimalChance) and wait.games:
        found.error = half_width(found, wait.games)
    return found


def waiting_time(watch: Watch, unit: str) -> Work[Waiting]:
    wait = yield from _wait(watch, unit, math.inf, CELL)
    rarely_never = False
    if wait.games and not any(one.never for one in wait.rounds):
        budget = Budget(CELL.sampling / 10)
        rarely_never = yield from sampling.can_be_avoided(watch.walk.for_sampling(), budget)
    return Waiting(wait, rarely_never=rarely_never)


def _wait(watch: Watch, unit: str, wanted: float, effort: WorkLimits) -> Work[Wait]:
    walk = watch.walk
    rounds = min(wanted + 1 if walk.lead_in else wanted, walk.rounds_left)
    games, reason = 0, _TOO_MANY
    try:
        found = yield from _worked_out(walk, rounds, effort, to_the_end=wanted == math.inf)
    except Impure as impure:
        found, reason = None, str(impure)
    if found is None:
        try:
            budget = Budget(effort.sampling)
            found, games = yield from sampling.sampled(walk.for_sampling(), rounds, budget)
        except sampling.NoEnd:
            raise BeanError(_NO_END.format(unit=unit)) from None
        except Spent:
            raise BeanError(_TOO_SLOW.format(unit=unit)) from None
    if len(found) == walk.rounds_left:
        happens, never, waiting = found[-1]
        found[-1] = Round(happens, never + waiting, 0 * waiting)
    if walk.lead_in and len(found) > 1:
        early, first = found[:2]
        found[:2] = [Round(early.happens + first.happens, early.never + first.never, first.waiting)]
    return Wait(watch.what, watch.assuming, unit, found, games, reason if games else "")


def _worked_out(
    walk: Walk, rounds: float, effort: WorkLimits, *, to_the_end: bool
) -> Work[list[Round] | None]:
    """None if it must be sampled."""
    listing = Listing(walk, Budget(effort.listing * (_BESIDE_A_SOLVER if walk.has_solver else 1)))
    yield from listing.fill(rounds)
    walk.check()
    if to_the_end:
        listing.give_up_on_dead_ends()
    elif listing.complete:
        with suppress(Spent):
            return (yield from following.in_fractions(listing, rounds, Budget(effort.fractions)))
    if (yield from importing("numpy")):
        return None
    every_round = None if listing.complete else (yield from walk.solved())
    try:
        every_round = every_round or following.in_floats(listing)
        budget, cost = Budget(effort.floats), following.cost_in_floats(listing)
        found = yield from following.until_settled(every_round, rounds, budget, cost)
    except Spent:
        return None
    if to_the_end and listing.complete and not found[-1].waiting:
        with suppress(Spent):  # The wait has a limit, so fractions can cover all of it.
            return (yield from following.in_fractions(listing, rounds, Budget(effort.fractions)))
    return found
