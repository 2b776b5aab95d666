"""Exact menu scoring from tables, which is many times quicker than searching.

Dishes that share no kind of bean can be scored apart. So a menu falls into parts, each small
enough to tabulate, once one dish is set aside. That dish, the bridge, is tried at every count.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from ...lab.simulation.compiled import helper
from ..rules import cards
from ..rules.tokens import BEANS, INDEX, Counts
from .menus import DISH, Dish, fill_dish, menu_records, serve
from .position import CHAMELEON, Ints, Records

#: A menu whose tables would hold more numbers than this is searched instead.
_MOST_ENTRIES = 200_000
#: Bots ask what one more pair would add, so a table goes this far past the pool.
_SPARE = 2


class Part(Protocol):
    """The fields of a part's record."""

    #: Where its table starts, and how many kinds it has. A part with none ends the menu.
    start: int
    width: int
    kinds: Ints
    #: More of a kind than its cap is no use. A step is how far one bean moves in the table.
    caps: Ints
    steps: Ints


_PART = np.dtype(
    [
        ("start", np.int64),
        ("width", np.int64),
        *((name, np.int64, (len(BEANS),)) for name in ("kinds", "caps", "steps")),
    ],
    align=True,
)


class Menus(NamedTuple):
    """By menu: its dishes for the search, its bridge and its parts. Then all the tables."""

    dishes: Records
    bridges: Records
    parts: Records
    points: NDArray[np.int32]


def _parts(dishes: Sequence[cards.Dish]) -> list[list[cards.Dish]]:
    parts: list[list[cards.Dish]] = []
    for dish in dishes:
        joined = [p for p in parts if any(dish.beans.keys() & other.beans.keys() for other in p)]
        parts = [part for part in parts if part not in joined]
        parts.append([dish, *(other for part in joined for other in part)])
    return parts


def _caps(part: Sequence[cards.Dish], counts: Counts) -> dict[str, int]:
    wanted = {kind: sum(dish.limit * dish.beans[kind] for dish in part) for kind in BEANS}
    extra = counts[CHAMELEON] + 2 * _SPARE
    return {kind: min(n, counts[INDEX[kind]] + extra) for kind, n in wanted.items() if n}


def _entries(dishes: Sequence[cards.Dish], counts: Counts) -> int:
    sizes = (math.prod(n + 1 for n in _caps(part, counts).values()) for part in _parts(dishes))
    return sum(sizes) * (counts[CHAMELEON] + _SPARE + 1)


def _table(part: Sequence[cards.Dish], caps: dict[str, int], wilds: int) -> NDArray[np.int32]:
    """The part's score, by the count of each of its kinds, and last of chameleons."""
    table = np.zeros([cap + 1 for cap in caps.values()], np.int32)
    for dish in part:
        without = table.copy()
        for times in range(1, dish.limit + 1):
            used = [times * dish.beans[kind] for kind in caps]
            if any(n > cap for n, cap in zip(used, caps.values(), strict=True)):
                break
            enough = table[tuple(slice(n, None) for n in used)]
            rest = without[tuple(map(slice, enough.shape))]
            np.maximum(enough, rest + times * dish.points, out=enough)
    layers = [table]
    for _ in range(wilds):
        one_more = [
            layers[-1].take(np.arange(1, cap + 2), axis, mode="clip")
            for axis, cap in enumerate(caps.values())
        ]
        layers.append(np.max(one_more, axis=0))
    return np.stack(layers, axis=-1)


@lru_cache(maxsize=8)
def tabulated(menus: tuple[cards.Menu, ...], counts: Counts) -> Menus:
    bridges, parts = np.zeros(len(menus), DISH), np.zeros((len(menus), len(BEANS) + 1), _PART)
    tables, start = [np.zeros(0, np.int32)], 0
    for number, menu in enumerate(menus):
        dishes = list(menu.dishes)
        sizes = [_entries(dishes[:i] + dishes[i + 1 :], counts) for i in range(len(dishes))]
        if min(sizes) > _MOST_ENTRIES:
            continue
        bridge = dishes.pop(sizes.index(min(sizes)))
        fill_dish(cast(Dish, bridges.view(np.recarray)[number]), bridge)
        for place, dishes_in_part in enumerate(_parts(dishes)):
            caps = _caps(dishes_in_part, counts)
            table = _table(dishes_in_part, caps, counts[CHAMELEON] + _SPARE)
            part = cast(Part, parts[number].view(np.recarray)[place])
            part.start, part.width = start, len(caps)
            part.kinds[: len(caps)] = [INDEX[kind] for kind in caps]
            part.caps[: len(caps)] = list(caps.values())
            part.steps[: len(caps)] = [math.prod(table.shape[i + 1 :]) for i in range(len(caps))]
            tables.append(table.ravel())
            start += table.size
    return Menus(menu_records(menus), bridges, parts, np.concatenate(tables))


@helper
def _parts_points(menus: Menus, menu: int, beans: Ints, best: Ints) -> int:
    """`best[n]` is the most that the parts so far can score with n of the chameleons."""
    wilds = beans[CHAMELEON]
    for n in range(wilds + 1):
        best[n] = 0
    for place in range(len(BEANS)):
        part: Part = menus.parts[menu, place]
        if not part.width:
            break
        at = part.start
        for i in range(part.width):
            at += min(max(beans[part.kinds[i]], 0), part.caps[i]) * part.steps[i]
        for n in range(wilds, -1, -1):
            most = 0
            for given in range(n + 1):
                most = max(most, best[n - given] + menus.points[at + given])
            best[n] = most
    return int(best[wilds])


@helper
def looked_up(menus: Menus, menu: int, beans: Ints, spare: Ints) -> int:
    """The score of these beans, on a menu that has a bridge. `spare` is room to work in."""
    bridge: Dish = menus.bridges[menu]
    best = served = 0
    while served <= bridge.limit and beans[CHAMELEON] >= 0:
        best = max(best, served * bridge.points + _parts_points(menus, menu, beans, spare))
        serve(bridge, beans, 1)
        served += 1
    serve(bridge, beans, -served)
    return best
