"""A Rated bot in the kernel: the facts of each flip, and the user's compiled function."""

from __future__ import annotations

import math
from functools import lru_cache
from numbers import Real
from random import Random

import numpy as np

from ...core.game.bots import NotCompiled
from ...core.interrupts import uninterrupted
from ...lab.simulation import user_code
from ...lab.simulation.compiled import call_for_float, helper, kernel, lowest, ones
from ..bots.rated import FlipFacts, Rated
from ..rules.rules import FACE_UP_RECIPES
from .judging import NO_KIND, besides, gain, menu_points, partners, take_stock
from .notes import Notes
from .position import CHAMELEON, KIND_COUNT, MONSTER, UNKNOWN, Floats, Position
from .setup import Setup
from .turn import SORT_OF

_TRIALS = 300
#: Past this, a whole number may change when it is made a float.
_LARGEST_WEIGHT = 2**53


@helper
def _lead(game: Position, setup: Setup) -> int:
    mine = best = 0
    for seat in range(len(setup.seats.memories)):
        score = game.points[seat] + menu_points(game, setup, seat)
        if seat == game.seat:
            mine = score
        else:
            best = max(best, score)
    return mine - best


@helper
def _useful(game: Position, notes: Notes, up: int, face_down: int) -> int:
    """The set of face-down kinds that start, or complete, a pair or a recipe."""
    if up != NO_KIND:
        useful, needed = partners(up), 1 << up
    elif notes.once >> CHAMELEON & 1 and ones(notes.once) > 1:
        useful, needed = notes.once, 0
    else:
        useful, needed = notes.twice, 0
    for place in range(FACE_UP_RECIPES):
        beans = game.recipe_beans[place]
        if beans & notes.once == beans and beans & needed == needed:
            useful |= beans & ~needed
    return useful & face_down


@helper
def _takings(game: Position, setup: Setup, kind: int, others: int) -> tuple[bool, int, int]:
    """Whether this kind makes a pair with any of the others, the best recipe, and the best pair."""
    recipe = menu = 0
    for place in range(FACE_UP_RECIPES):
        beans = game.recipe_beans[place]
        makes = beans >> kind & int(beans & ~others & ~(1 << kind) == 0)
        recipe = max(recipe, makes * game.recipe_points[place])
    pairs = left = partners(kind) & others
    while left:
        menu = max(menu, gain(game, setup, game.seat, SORT_OF[kind, lowest(left)]))
        left &= left - 1
    return pairs != 0, recipe, menu


@helper
def _chances(notes: Notes, up: int, face_down: int) -> tuple[float, float, float]:
    """For a token that is not remembered: `finds`, `monster` and `gives`."""
    pairing = face_down | 1 << CHAMELEON if face_down else 0
    if face_down >> CHAMELEON & 1:
        pairing = partners(CHAMELEON)
    finding = pairing if up == NO_KIND else partners(up)
    giving = 0 if up == MONSTER else pairing & ~finding
    finds = gives = 0
    for kind in range(KIND_COUNT):
        finds += notes.unknown[kind] * (finding >> kind & 1)
        gives += notes.unknown[kind] * (giving >> kind & 1)
    return finds / notes.hidden, notes.unknown[MONSTER] / notes.hidden, gives / notes.hidden


def judge(game: Position, setup: Setup, slots: tuple[int, int]) -> int:
    notes: Notes = setup.notes[0]
    up = take_stock(game, notes, slots)
    second = up != NO_KIND
    face_down = besides(up, notes.once, notes.twice) if second else notes.once
    lead, left = _lead(game, setup), ones(game.table[0]) + ones(game.table[1])
    rater, weights = setup.seats.raters[game.seat], setup.seats.weights[game.seat]
    # The other known kinds all have the same facts, so the first is rated for them all.
    useless = face_down & ~_useful(game, notes, up, face_down)
    kinds = face_down & ~useless | useless & -useless | int(notes.hidden > 0) << UNKNOWN
    best, wanted = -np.inf, 0
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        rated = 1 << kind
        if rated & useless:
            rated = useless
            flip = FlipFacts(second, True, False, 0, 0, 0.0, 0.0, 0.0, lead, left)
        elif kind == UNKNOWN:
            finds, monster, gives = _chances(notes, up, face_down)
            flip = FlipFacts(second, False, False, 0, 0, finds, monster, gives, lead, left)
        else:
            others = 1 << up if second else besides(kind, notes.once, notes.twice)
            pair, recipe, menu = _takings(game, setup, kind, others)
            flip = FlipFacts(second, True, pair, recipe, menu, 0.0, 0.0, 0.0, lead, left)
        rating = call_for_float(rater, (flip, weights))
        if math.isnan(rating):
            game.unsettled = 1  # The ordinary rules will meet the same fault, and explain it.
            return rated
        wanted = (0 if rating > best else wanted) | (rated if rating >= best else 0)
        best = max(best, rating)
    return wanted


@kernel
def _rate(rater: int, flip: FlipFacts, weights: Floats) -> float:
    return call_for_float(rater, (flip, weights))


@lru_cache(maxsize=1)
def _trial_flips() -> list[FlipFacts]:
    """Made-up flips of every sort, with plenty of zeros."""
    rng, flips = Random(0), []
    for _ in range(_TRIALS):
        second, seen, pair = (rng.random() < 0.5 for _ in range(3))
        recipe, menu = (rng.choice([0, rng.randint(1, 12)]) * seen for _ in range(2))
        finds, monster, gives = (rng.choice([0.0, rng.random()]) * (not seen) for _ in range(3))
        lead, left = rng.choice([0, rng.randint(-80, 80)]), rng.randint(2, 80)
        pair, menu = pair and seen, menu * pair
        flips.append(FlipFacts(second, seen, pair, recipe, menu, finds, monster, gives, lead, left))
    return flips


@lru_cache(maxsize=64)
def _agrees(bot: Rated, rater: int) -> bool:
    """Compiled numbers are not quite Python's: `~True` differs, and whole numbers can overflow."""
    weights = np.array(bot.weights, np.float64)
    for flip in _trial_flips():
        try:
            rating = bot.rating(flip)
        except Exception:
            rating = math.nan
        with uninterrupted():
            compiled = _rate(rater, flip, weights)
        if compiled != rating and not math.isnan(compiled):
            return False
    return True


def rater_of(bot: Rated) -> int:
    """The address of the bot's function. Raises NotCompiled, with a message for its author."""
    try:
        for weight in bot.weights:
            if not isinstance(weight, Real) or _LARGEST_WEIGHT < abs(weight) < math.inf:  # type: ignore[operator]
                raise NotCompiled("one of its weights is not a plain number")
        rater = user_code.address_of(bot.rate, _trial_flips()[0], len(bot.weights))
        if not _agrees(bot, rater):
            raise NotCompiled("it would then give other answers, as it can with ~, << or log(0)")
    except NotCompiled as cause:
        raise NotCompiled(
            f"{getattr(bot.rate, '__name__', 'The function')} cannot be compiled, because {cause}\n"
            "It plays the same games by the ordinary rules, hundreds of times slower. To be "
            "compiled, it may use numbers, tuples, if, loops, math, and functions that do the same."
        ) from None
    return rater
