"""What a formula may call. docs/writing-lessons.md lists these."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import Any

from ....core.arguments import fraction_of, items_of, one_of, whole
from ....core.display.html import percent
from ....core.errors import BeanError
from ....core.text.rounding import Rounded, half_up
from ....core.text.words import joined, listing, numeric, piece_name, tr_as, tr_plural
from ....jumble import COLORS, FACES, Jumble, Leader, Optimal, Random, State
from ....jumble.rules.dice import read_face
from ....jumble.rules.events import Move
from ....moonbeans import Dish, Menu
from ....moonbeans.presentation.narration import tokens_of
from ....moonbeans.rules.tokens import BEANS, SOLIDS, beans_of, read_pool
from ..wording import counted, name_of_face
from . import spaces, statistics
from .outcomes import as_number

_MOST = 10_000


def _range(*bounds: int) -> list[int]:
    return items_of(range(*bounds), "A range", "range(5)", _MOST)


def _total(numbers: Iterable[Any]) -> Any:
    return sum(map(as_number, numbers))


def _round(value: Any, places: int = 0) -> Fraction:
    return half_up(fraction_of(value), Fraction(10) ** -whole(places, "places", -12, 12))


def _decimal(value: Any, places: int = 2) -> str:
    exact = value if isinstance(value, float) else Fraction(value)
    return numeric(f"{Rounded(exact):,.{whole(places, 'places', 0, 12)}f}".replace("-", "−"))


def _percent(chance: Any) -> str:
    shown = percent(chance)
    return numeric(shown.replace(".0%", "%")) if shown.endswith(".0%") else shown


def _sqrt(value: Any) -> Fraction | float:
    if value < 0:
        raise BeanError("A negative number has no square root.")
    exact = fraction_of(value)
    root = Fraction(math.isqrt(exact.numerator), math.isqrt(exact.denominator))
    return root if root * root == exact else math.sqrt(value)


def _choose(n: object, k: object) -> int:
    return math.comb(whole(n, "n", 0, _MOST), whole(k, "k", 0, _MOST))


def _permutations(n: object, k: object) -> int:
    return math.perm(whole(n, "n", 0, 1000), whole(k, "k", 0, 1000))


def _factorial(n: object) -> int:
    return _permutations(n, n)


def _how_many(wanted: object, items: Iterable[object]) -> int:
    return list(items).count(wanted)


def _only_if(given: object, event: object) -> bool | None:
    """An experiment does not count a trial in which the condition fails."""
    return bool(event) if given else None


def _describe(pool: object) -> str:
    if not spaces.is_of_moon_beans(pool):
        counts = spaces.read_pool(pool).items()
        return listing(joined(" ", [numeric(n, ","), name_of_face(kind)]) for kind, n in counts)
    return listing(
        tr_plural("{n} {color} bean", "{n} {color} beans", n, color=piece_name(kind))
        if kind in BEANS
        else tokens_of(kind, n)
        for kind, n in spaces.read_pool(pool).items()
    )


def _tokens(pool: object) -> list[str]:
    every = (kind for kind, n in spaces.read_pool(pool).items() for _ in range(n))
    return items_of(every, "A pool", "", _MOST)


def _loaded(face: object, weight: object) -> dict[str, object]:
    return {**dict.fromkeys(FACES, 1), read_face(face): weight}


def _pair_menus(tokens: object) -> list[Menu]:
    """For a board whose players need no menus explained: each pair scores one point."""
    counts = beans_of(read_pool(tokens))
    name = tr_as("card", "A pair")
    dishes = [
        Dish(name, {kind: 2}, 1, n // 2) for kind, n in counts.items() if kind in BEANS and n > 1
    ]
    return [Menu(tr_as("card", "A point for each pair"), dishes)] * 6


def _chi_square(counts: object) -> Fraction:
    listed = items_of(counts, "The counts", "[8, 12, 10]")
    return spaces.chi_square_of([whole(n, "A count", 0, 10**6) for n in listed])


def bully(state: State) -> list[Move]:
    """Takes from whoever has the fewest cards."""
    fewest = min(len(state.hands[seat]) for seat, _ in state.legal_moves)
    return [move for move in state.legal_moves if len(state.hands[move[0]]) == fewest]


_STRATEGIES: dict[str, Any] = {
    "random": Random(),
    "leader": Leader(),
    "optimal": Optimal(),
    "bully": bully,
}


@cache
def _win_chance(strategy: str) -> float:
    """In the first seat, with a Leader in each of the other two."""
    bot = _STRATEGIES[one_of(strategy, "strategy", _STRATEGIES)]
    return float(Jumble([bot, Leader(), Leader()]).forecast().win[0])


def _holding(cards: object) -> Jumble:
    listed = items_of(cards, "The numbers of cards", "[2, 4]", 3)
    hands = [COLORS[: whole(n, "A number of cards", 0, len(COLORS) - 1)] for n in listed]
    return Jumble(len(hands), hands=hands)


def _win_from(cards: object) -> float:
    return float(_holding(cards).forecast().win[0])


CONSTANTS = {"FACES": list(FACES), "COLOURS": list(COLORS), "BEANS": list(SOLIDS)}
CONSTANTS["COLORS"] = CONSTANTS["COLOURS"]

FUNCTIONS: dict[str, Callable[..., object]] = {
    "abs": abs,
    "len": len,
    "max": max,
    "min": min,
    "range": _range,
    "sum": _total,
    "round": _round,
    "sqrt": _sqrt,
    "choose": _choose,
    "permutations": _permutations,
    "factorial": _factorial,
    "sorted": lambda items: sorted(items),
    "mean": statistics.mean,
    "median": statistics.median,
    "quartiles": statistics.quartiles,
    "mad": statistics.mean_absolute_deviation,
    "binomial": statistics.binomial,
    "normal_below": statistics.normal_below,
    "how_many": _how_many,
    "only_if": _only_if,
    "decimal": _decimal,
    "percent": _percent,
    "plural": counted,
    "face_name": name_of_face,
    "describe": _describe,
    "tokens": _tokens,
    "loaded": _loaded,
    "pair_menus": _pair_menus,
    "chi_square": _chi_square,
    "p_value": spaces.p_value,
    "win_chance": _win_chance,
    "win_from": _win_from,
    "coins": spaces.coins,
    "dice": spaces.dice,
    "spins": spaces.spins,
    "flips": spaces.flips,
    "stages": spaces.stages,
    "times_rolled": spaces.times_rolled,
    "rolls_to_finish": spaces.rolls_to_finish,
    "game_lengths": spaces.game_lengths,
    "chi_squares": spaces.chi_squares,
}
