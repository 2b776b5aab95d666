"""The best way to serve a menu from a collection, found exactly."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ...core.interrupts import uninterrupted
from .cards import Menu
from .tokens import BEANS, CHAMELEON, INDEX, Counts, Pair

_WILD = INDEX[CHAMELEON]
_BYTE, _DISH_BITS = 255, 8 * (_WILD + 1)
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
        self.needs = [
            [(8 * INDEX[kind], n) for kind, n in dish.beans.items()] for dish in self.dishes
        ]
        last_use = {INDEX[kind]: d for d, dish in enumerate(self.dishes) for kind in dish.beans}
        # Beans that no later dish wants are dropped, so that more positions are the same position.
        self.kept = [
            sum(
                _BYTE << 8 * kind
                for kind in range(_WILD + 1)
                if kind == _WILD or last_use.get(kind, -1) > d
            )
            for d in range(len(self.order))
        ]
        #: A position is one number: a byte for each kind's count, and above those, the dish.
        self.memo: dict[int, _Plan] = {}

    def servings(self, counts: Counts) -> tuple[int, ...]:
        if len(self.memo) > _SEARCH_LIMIT:
            self.memo.clear()
        plan = self._best(
            0, int.from_bytes(bytes(counts), "little"), len(self.memo) + _SEARCH_LIMIT
        )[1]
        return tuple(served for _, served in sorted(zip(self.order, plan, strict=True)))

    def _best(self, d: int, left: int, limit: int) -> _Plan:
        if d == len(self.dishes):
            return 0, ()
        if len(self.memo) > limit:
            raise _TooWide
        dish, memo, kept, have = self.dishes[d], self.memo, self.kept[d], left
        top, most, next_dish = -1, 0, d + 1 << _DISH_BITS
        best_plan: tuple[int, ...] = ()
        for served in range(dish.limit + 1):
            rest = have & kept
            points, plan = memo.get(rest | next_dish) or self._best(d + 1, rest, limit)
            if points + served * dish.points > top:
                top, most, best_plan = points + served * dish.points, served, plan
            short = 0
            for bits, n in self.needs[d]:
                held = have >> bits & _BYTE
                if held < n:
                    short, n = short + n - held, held
                have -= n << bits
            have -= short << 8 * _WILD
            if have < 0:  # The chameleons, which are the top byte, have run out.
                break
        found = memo[left | d << _DISH_BITS] = top, (most, *best_plan)
        return found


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
