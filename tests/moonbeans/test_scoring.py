"""Menu scoring, against brute force and an integer program written another way."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import milp

import beanwidgets as bw
from beanwidgets.moonbeans import BEANS, Dish, Menu, read_menus
from beanwidgets.moonbeans.rules.scoring import menu_points

needs = st.dictionaries(st.sampled_from(BEANS[:4]), st.integers(1, 3), min_size=1, max_size=3)
dishes = st.builds(Dish, st.just("dish"), needs, st.integers(0, 20), st.integers(1, 3))


@given(st.lists(dishes, max_size=5), st.lists(st.integers(0, 6), min_size=12, max_size=12))
def test_scores_match_brute_force(cards, counts):
    best = 0
    for plan in product(*(range(dish.limit + 1) for dish in cards)):
        served = list(zip(plan, cards, strict=True))
        wanted = [sum(n * dish.beans[kind] for n, dish in served) for kind in BEANS]
        if (
            sum(max(0, want - have) for want, have in zip(wanted, counts, strict=False))
            <= counts[-1]
        ):
            best = max(best, sum(n * dish.points for n, dish in served))
    assert menu_points(Menu("menu", cards), tuple(counts)) == best


def integer_program(menu, counts):
    """One variable for each serving, and one for each chameleon as each kind."""
    plates = [dish for dish in menu.dishes for _ in range(dish.limit)]
    wilds = list(product(range(counts[-1]), BEANS))
    rows = [[d.beans[kind] for d in plates] + [-(k == kind) for _, k in wilds] for kind in BEANS]
    rows += [[0] * len(plates) + [w == one for w, _ in wilds] for one in range(counts[-1])]
    limits = [*counts[:-1], *[1] * counts[-1]]
    gains = [-dish.points for dish in plates] + [0] * len(wilds)
    options = {"mip_rel_gap": 0}
    result = milp(
        gains, integrality=1, bounds=(0, 1), constraints=(rows, -np.inf, limits), options=options
    )
    return round(-result.fun)


def tangled_menu(dice):
    cards = [{kind: dice.randint(1, 2) for kind in dice.sample(BEANS, 3)} for _ in range(16)]
    return Menu("Tangled", [Dish("dish", beans, dice.randint(5, 30), 5) for beans in cards])


@pytest.mark.parametrize(
    "menu", [*read_menus(), tangled_menu(random.Random(1))], ids=lambda m: m.name
)
def test_scores_match_an_integer_program(menu):
    dice = random.Random(0)
    for _ in range(8):
        counts = (*(dice.randint(0, 9) for _ in BEANS), dice.randint(0, 3))
        assert menu_points(menu, counts) == integer_program(menu, counts)


def test_the_scorecard_accounts_for_every_bean_and_point():
    for seed in range(5):
        game = bw.MoonBeans(2, seed=seed).play_out()
        card = game.scorecard(1)
        used = sum(times * sum(dish.beans.values()) for dish, times, _ in card.dishes)
        assert used + sum(card.leftovers.values()) == 2 * len(game.pairs[1])
        assert card.total == game.scores[1]


def test_the_scorecard_tells_what_another_pair_would_add():
    menu = Menu("m", [Dish("Both", {"red": 2, "blue": 1}, 9), Dish("Reds", {"red": 2}, 2, 2)])
    game = bw.MoonBeans(1, layout="RRBB", menus=[menu], recipes=[])
    game.flip(0, 1)
    gains = game.scorecard(0).next_pair
    assert (gains["blue"], gains["red"], gains["green"]) == (7, 2, 0)


@pytest.mark.parametrize("tokens", ["standard", "eighty", "quick"])
def test_the_kernels_tables_give_the_searchs_scores(tokens):
    import numba

    from beanwidgets.moonbeans.kernel.lookup import looked_up, tabulated
    from beanwidgets.moonbeans.rules.tokens import read_pool

    lone_dish = Menu("Lone", [Dish("Reds", {"red": 3}, 5, 2)])
    menus, pool, rng = (*read_menus(), lone_dish), read_pool(tokens), random.Random(1)
    tables, look_up = tabulated(menus, pool), numba.njit(lambda *given: looked_up(*given))
    for _ in range(300):
        number = rng.randrange(len(menus))
        counts = tuple(rng.randint(0, n + 2) for n in pool[:-1])
        points = look_up(tables, number, np.array(counts), np.zeros(20, np.int64))
        assert points == menu_points(menus[number], counts)
