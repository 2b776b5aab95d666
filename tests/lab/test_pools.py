"""Draws in no order, against listing every order, and against icepool and SciPy."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import icepool
import pandas as pd
import pytest
from scipy import stats

import beanwidgets as bw

D = bw.Distribution
DIE = D.die()
UNEVEN = [DIE, D([-1, 0, 0, 5]), D({Fraction(1, 2): 3, 2: 1}), D({0.1: 1, 0.2: 2, 0.7: 4})]


def test_the_published_values():
    assert DIE.highest(3, of=4).mean() == Fraction(15869, 1296)
    full_house = DIE.pool(5).prob(lambda dice: sorted(Counter(dice).values()) == [2, 3])
    assert full_house == Fraction(25, 648)
    aces = D.hand({"ace": 4, "other": 48}, 5)
    assert aces.prob(lambda cards: cards.count("ace") == 2) == Fraction(2162, 54145)


@pytest.mark.parametrize("d", UNEVEN)
@pytest.mark.parametrize("n", [1, 2, 4])
def test_each_agrees_with_listing_every_order(d, n):
    orders = d.repeat(n).map(lambda draws: tuple(sorted(draws)))
    assert d.pool(n) == orders
    for k in range(1, n + 1):
        assert d.highest(k, of=n) == orders.map(lambda draws, k=k: sum(draws[-k:]))
        assert d.lowest(k, of=n) == orders.map(lambda draws, k=k: sum(draws[:k]))
    assert d.mean_of(n).mean() == pytest.approx(d.mean())
    assert d.mean_of(n).variance() == pytest.approx(d.variance() / n)


def test_a_hand_and_a_wait_agree_with_listing_the_items():
    counts, items = {"r": 3, "b": 2, "g": 1}, "bbgrrr"
    for draws in range(1, 7):
        assert D.hand(counts, draws) == D(combinations(items, draws))
    assert D.wait(counts, "b") == D(order.index("b") + 1 for order in permutations(items))


def test_sizes_whose_orders_cannot_be_listed():
    theirs = icepool.d6.highest(8, 3)
    assert dict(DIE.highest(3, of=8).items()) == {v: theirs.probability(v) for v in theirs}
    bad = D.hand({"good": 90, "bad": 10}, 30).map(lambda drawn: drawn.count("bad"))
    assert [p for _, p in bad.items()] == pytest.approx(stats.hypergeom(100, 10, 30).pmf(range(11)))
    longest = D.geometric(1 / 6).highest(1, of=5)
    assert longest.cdf(10) == pytest.approx(stats.geom(1 / 6).cdf(10) ** 5) and not longest.exact


def test_an_events_order_makes_no_difference():
    two = DIE.pool(2)
    assert two.prob((6, 1)) == two.prob([6, 1]) == two.prob({6, 1}) == Fraction(1, 18)
    assert two.prob([(6, 1), (1, 6), (2, 2)]) == Fraction(3, 36)
    assert two.given(lambda dice: 6 in dice).prob((6, 1)) == Fraction(2, 11)
    assert D.hand({"red": 2, "blue": 1, 7: 1}, 2).prob(("red", 7)) == Fraction(1, 3)
    with pytest.raises(bw.BeanError, match=r"write \(1, 6\)"):
        two.prob(lambda dice: dice == (6, 1))
    with pytest.raises(bw.BeanError, match="Did you mean 'red'"):
        D.hand({"red": 2, "blue": 1}, 2).prob(("rde", "blue"))


def test_a_list_its_median_and_its_modes():
    assert D([1, 1, 2]) == D({1: 2, 2: 1}) and D([0.2, 0.5]).exact
    assert (DIE.median(), DIE.sum_of(3).modes(), D(["b", "a"]).modes()) == (3, (10, 11), ("a", "b"))
    assert D({1: 0.1 + 0.2, 2: 0.3, 3: 0.2, 4: 0.2}).modes() == (1, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: D([]), "empty"),
        (lambda: D("abc"), "or a list"),
        (lambda: D(pd.Series([1, 1, 2]).value_counts()), r"dict\(series\)"),
        (lambda: D.die(100).pool(50), "too many"),
        (lambda: D.hand({"a": 2}, 3), "Draw fewer"),
        (lambda: DIE.highest(5, of=4), "from 1 to 4"),
        (lambda: D.die(1000).highest(5000, of=9000), "too much"),
        (lambda: D(["a", "b"]).lowest(1, of=2), "needs numbers"),
        (lambda: D.wait({"red": 1}, "rde"), "Did you mean"),
    ],
)
def test_what_cannot_be_done_says_why(call, message):
    with pytest.raises(bw.BeanError, match=message):
        call()
