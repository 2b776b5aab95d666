"""The chance experiments that a formula can name. Each lists its outcomes, and can be tried."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from ....core.arguments import as_int, flag, weight_of, whole
from ....core.errors import BeanError, show
from ....core.probability.distribution import Distribution
from ....core.probability.outcomes import can_hash
from ....core.probability.types import Number
from ....jumble import COLORS, FACES, Jumble
from ....jumble.rules.dice import read_die, read_face, spelt_face
from ....moonbeans.rules.tokens import read_kind
from ...dice_data import chi_square

MAX_STAGES, MAX_OUTCOMES = 10, 2704
MOST_KINDS, MOST_OF_A_KIND = 200, 10_000
COIN = {"heads": 1, "tails": 1}
#: Listing every way that the rolls can fall takes a quarter of a second for this many.
MAX_TESTED_ROLLS = 60

Path = tuple[str, ...]


@dataclass(frozen=True)
class Stages:
    """One thing after another. `branches(path)` is the weight of each that can come next."""

    depth: int
    branches: Callable[[Path], Mapping[str, Fraction]]
    #: Everything that can come up, with anything that was given no weight.
    words: tuple[str, ...]

    def outcomes(self) -> dict[Path, Fraction]:
        paths: dict[Path, Fraction] = {(): Fraction(1)}
        for _ in range(self.depth):
            longer: dict[Path, Fraction] = {}
            for path, chance in paths.items():
                weights = self.branches(path)
                total = sum(weights.values())
                longer |= {(*path, kind): chance * n / total for kind, n in weights.items()}
            if len(longer) > MAX_OUTCOMES:
                raise BeanError(
                    f"That has over {MAX_OUTCOMES:,} outcomes. Use fewer stages, or a sampler."
                )
            paths = longer
        return paths


class Trial(NamedTuple):
    value: Any
    #: The faces or tokens that it came from.
    shown: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Measured:
    """A number that chance gives. `exact` is its distribution, where that can be listed."""

    trial: Callable[[Random], Trial]
    exact: Mapping[Any, Number] | None
    #: For trials of stages, their `words`.
    words: tuple[str, ...] = ()


def kinds_in(given: object, what: str) -> dict[Any, Any]:
    """{kind: weight}, from that, from a list of equally likely kinds, or from a number of sides."""
    if as_int(given) is not None:
        given = range(1, whole(given, "The number of sides", 1, MOST_KINDS) + 1)
    if isinstance(given, list | tuple | range) and all(map(can_hash, given)):
        given = Counter(given)
    if not isinstance(given, Mapping) or not 0 < len(given) <= MOST_KINDS:
        raise BeanError(
            f'{what} is written like {{"red": 4, "blue": 2}} or ["A", "B", "B"], with up to '
            f"{MOST_KINDS} kinds, not {show(given)}."
        )
    return dict(given)


def _weights(given: object, what: str) -> dict[str, Fraction]:
    if not isinstance(given, Mapping):
        raise BeanError(f'{what} must be written like {{"red": 4, "blue": 2}}, not {show(given)}.')
    weights = {str(kind): weight_of(n, f"The weight of {kind}") for kind, n in given.items()}
    if not any(weights.values()):
        raise BeanError(f"{what} needs something with a weight above 0.")
    return {kind: weight for kind, weight in weights.items() if weight}


def _die(die: object) -> dict[str, Fraction]:
    return _weights(dict(zip(FACES, read_die(die, FACES), strict=True)), "A die")


def is_of_moon_beans(pool: object) -> bool:
    try:
        return bool([read_kind(kind) for kind in kinds_in(pool, "A pool")])
    except BeanError:
        return False


def read_pool(pool: object) -> dict[str, int]:
    """Moon Beans' tokens may be written as in that game. Any other labels are taken as they are."""
    given = kinds_in(pool, "A pool")
    _weights(given, "A pool")
    read = read_kind if is_of_moon_beans(given) else str
    counts = {
        read(kind): whole(n, f"The number of {kind}", 0, MOST_OF_A_KIND)
        for kind, n in given.items()
    }
    if len(counts) < len(given):
        raise BeanError("One kind is named twice. Give each kind one count.")
    return {kind: n for kind, n in counts.items() if n}


def dice(many: object, die: object = None) -> Stages:
    """Jumble's die, unless `die` has other faces than its."""
    faces = set(map(spelt_face, die)) if isinstance(die, Mapping) else {None}
    if die is None or (None not in faces and faces >= set(COLORS)):
        return _repeated(many, tuple(_die(die).items()), FACES)
    return spins(many, die)


def spins(many: object, spinner: object) -> Stages:
    given = kinds_in(spinner, "A die or a spinner")
    weights = _weights(given, "A die or a spinner")
    return _repeated(many, tuple(weights.items()), tuple(map(str, given)))


def coins(many: object) -> Stages:
    return spins(many, COIN)


@lru_cache(32)  # Students with the same dice then share the work of listing them.
def _repeated(
    many: object, weights: tuple[tuple[str, Fraction], ...], words: tuple[str, ...]
) -> Stages:
    faces = dict(weights)
    return Stages(whole(many, "The number of throws", 1, MAX_STAGES), lambda path: faces, words)


def flips(pool: object, many: object = 2, replace: object = False) -> Stages:
    counts, put_back = read_pool(pool), flag(replace, "replace")

    def left(path: Path) -> dict[str, Fraction]:
        gone = Counter(() if put_back else path)
        return {kind: Fraction(n - gone[kind]) for kind, n in counts.items() if n > gone[kind]}

    most = MAX_STAGES if put_back else min(MAX_STAGES, sum(counts.values()))
    return Stages(whole(many, "The number of flips", 1, most), left, tuple(counts))


def _stage(given: object, what: str) -> dict[str, Fraction]:
    weights = _weights(given, what)
    total = float(sum(weights.values()))
    if len(set(weights.values())) > 1 and max(weights.values()) < 1 and abs(total - 1) > 1e-9:
        raise BeanError(
            f"{what} has chances that add up to {total:g}, not 1. Mend them, or give "
            "whole numbers as weights."
        )
    return weights


def stages(first: object, second: object) -> Stages:
    """`second` has the weights that follow each outcome of `first`."""
    starts = _stage(first, "The first stage")
    after = {str(word): second[word] for word in second} if isinstance(second, Mapping) else {}
    if not starts.keys() <= after.keys():
        raise BeanError(
            "The second stage needs weights for each outcome of the first, as in "
            'stages({"A": 1, "B": 1}, {"A": {"yes": 1, "no": 5}, "B": {"yes": 1, "no": 1}}).'
        )
    then = {start: _stage(after[start], f"What follows {start}") for start in starts}
    assert isinstance(first, Mapping)
    words = dict.fromkeys(map(str, chain(first, *(after[start] for start in starts))))
    return Stages(2, lambda path: then[path[0]] if path else starts, tuple(words))


def times_rolled(face: object, rolls: object) -> Measured:
    wanted, n = read_face(face), whole(rolls, "The number of rolls", 1, 600)

    def trial(chance: Random) -> Trial:
        faces = tuple(chance.choices(FACES, k=n))
        return Trial(faces.count(wanted), faces)

    return Measured(trial, dict(Distribution.binomial(n, Fraction(1, len(FACES))).items()))


def rolls_to_finish(held: object) -> Measured:
    """Jumble alone, from a hand of so many cards."""
    cards = whole(held, "The number of cards held", 0, len(COLORS) - 1)

    def trial(chance: Random) -> Trial:
        lacking, faces = set(COLORS[cards:]), []
        while lacking:
            faces += chance.choices(FACES)
            lacking.discard(faces[-1])
        return Trial(len(faces), tuple(faces))

    waits = [Distribution.geometric(Fraction(n, len(FACES))) for n in range(1, 6 - cards)]
    total = waits[0]
    for wait in waits[1:]:
        total = total.plus(wait)
    return Measured(trial, dict(total.items()))


def game_lengths(players: object) -> Measured:
    """Playing a thousand games would keep a click waiting, so each is drawn from the solution."""
    exact = _lengths(whole(players, "The number of players", 1, 3))
    lengths, weights = list(exact), list(map(float, exact.values()))
    return Measured(lambda chance: Trial(chance.choices(lengths, weights)[0]), exact)


@cache
def _lengths(players: int) -> dict[int, Number]:
    return dict(Jumble(players).forecast().length.items())


def chi_square_of(counts: list[int]) -> Fraction:
    n = sum(counts)
    return Fraction(len(counts) * sum(seen**2 for seen in counts) - n * n, n)


@cache
def fair_chi_squares(rolls: int) -> dict[Fraction, Fraction]:
    ways = chi_square.for_an_even_die(rolls, len(FACES))
    return {value: Fraction(n, len(FACES) ** rolls) for value, n in ways.items()}


def p_value(statistic: Number, rolls: object) -> Fraction:
    chances = fair_chi_squares(whole(rolls, "The number of rolls", 1, MAX_TESTED_ROLLS))
    return sum((chance for value, chance in chances.items() if value >= statistic), Fraction(0))


def chi_squares(rolls: object, die: object = None) -> Measured:
    n = whole(rolls, "The number of rolls", 1, MAX_TESTED_ROLLS if die is None else 600)
    # One entry for each unit of weight is far quicker to draw from than the weights.
    sides = [
        face
        for face, weight in _die(die).items()
        for _ in range(whole(weight.numerator, "A face's weight", 1, 100))
    ]

    def trial(chance: Random) -> Trial:
        counts = Counter(chance.choices(sides, k=n))
        return Trial(chi_square_of([counts[face] for face in FACES]))

    return Measured(trial, fair_chi_squares(n) if die is None else None)
