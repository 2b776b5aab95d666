"""The best way to serve a menu from a collection, found exactly."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ...core.interrupts import uninterrupted
from .cards import Menu
from .tokens import BEANS, CHAMELEON, INDEX, Counts, Pair

_WILD = INDEX[CHAMELEON]
#: The search hands over to an integer program past this many positions. Built-in menus never do.
_SEARCH_LIMIT = 8000

#: Points, and the servings that earn them.
_Plan = tuple[int, tuple[int, ...]]


class _TooWide(Exception):
    pass


def collection(pairs: Iterable[Pair]) -> Counts:
    """The count of each kind of bean, then of chameleons."""
    counts = [0] * (_WILD + 1)
    for pair in pairs:
        for kind in pair:
            counts[INDEX[kind]] += 1
    return tuple(counts)


def changed(counts: Counts, pair: Pair, by: int) -> Counts:
    """The counts with a pair added (`by` 1) or taken away (-1)."""
    result = list(counts)
    for kind in pair:
        result[INDEX[kind]] += by
    return tuple(result)


def menu_points(menu: Menu, counts: Counts) -> int:
    return sum(n * dish.points for n, dish in zip(servings(menu, counts), menu.dishes, strict=True))


@lru_cache(maxsize=4096)
def servings(menu: Menu, counts: Counts) -> tuple[int, ...]:
    """How many of each dish score the most."""
    try:
        return _search(menu).servings(counts)
    except _TooWide:
        return _integer_program(menu, counts)


class _Search:
    """Tries every number of each dish in turn, remembering the best for the beans that remain."""

    def __init__(self, menu: Menu) -> None:
        self.order = _narrow_order(menu)
        self.dishes = [menu.dishes[d] for d in self.order]
        self.needs = [[(INDEX[kind], n) for kind, n in dish.beans.items()] for dish in self.dishes]
        last_use = {kind: d for d, need in enumerate(self.needs) for kind, _ in need}
        # Beans that no later dish wants are dropped, so that more positions are the same position.
        self.spent = [[k for k in last_use if last_use[k] == d] for d in range(len(self.order))]
        self.memo: dict[tuple[int, Counts], _Plan] = {}

    def servings(self, counts: Counts) -> tuple[int, ...]:
        if len(self.memo) > _SEARCH_LIMIT:
            self.memo.clear()
        plan = self._best(0, counts, len(self.memo) + _SEARCH_LIMIT)[1]
        return tuple(served for _, served in sorted(zip(self.order, plan, strict=True)))

    def _best(self, d: int, left: Counts, limit: int) -> _Plan:
        if d == len(self.dishes):
            return 0, ()
        if known := self.memo.get((d, left)):
            return known
        if len(self.memo) > limit:
            raise _TooWide
        dish, have = self.dishes[d], list(left)
        top: _Plan = -1, ()
        for served in range(dish.limit + 1):
            rest = have.copy()
            for kind in self.spent[d]:
                rest[kind] = 0
            points, plan = self._best(d + 1, tuple(rest), limit)
            if points + served * dish.points > top[0]:
                top = points + served * dish.points, (served, *plan)
            for kind, n in self.needs[d]:
                have[kind] -= n
                if have[kind] < 0:
                    have[_WILD] += have[kind]
                    have[kind] = 0
            if have[_WILD] < 0:
                break
        self.memo[d, left] = top
        return top


_search = lru_cache(maxsize=8)(_Search)


def _narrow_order(menu: Menu) -> list[int]:
    """Dishes in an order that finishes with each kind soon after starting on it."""
    kinds = [set(dish.beans) for dish in menu.dishes]
    order: list[int] = []

    def still_open(d: int) -> int:
        done = [*order, d]
        started = set[str]().union(*(kinds[i] for i in done))
        return len({k for i, later in enumerate(kinds) if i not in done for k in later & started})

    while len(order) < len(kinds):
        order.append(min((d for d in range(len(kinds)) if d not in order), key=still_open))
    return order


def _integer_program(menu: Menu, counts: Counts) -> tuple[int, ...]:
    """Variables: servings of each dish, then chameleons standing in for each kind."""
    with uninterrupted():
        from scipy.optimize import milp

    dishes, kinds = len(menu.dishes), len(BEANS)
    rows = [
        [dish.beans[kind] for dish in menu.dishes] + [-(other == kind) for other in BEANS]
        for kind in BEANS
    ] + [[0] * dishes + [1] * kinds]
    result = milp(
        [-dish.points for dish in menu.dishes] + [0] * kinds,
        integrality=1,
        bounds=(0, [dish.limit for dish in menu.dishes] + [counts[_WILD]] * kinds),
        constraints=(rows, -float("inf"), list(counts)),
        options={"mip_rel_gap": 0},
    )
    return tuple(round(float(n)) for n in result.x[:dishes])


def pair_gains(menu: Menu, counts: Counts) -> dict[str, int]:
    """What one more pair of each kind would add."""
    now = menu_points(menu, counts)
    return {kind: menu_points(menu, changed(counts, (kind, kind), 1)) - now for kind in BEANS}
