"""Sums, repeats, stages and families, against values worked out by hand."""

import copy
import math
import pickle
import re
from collections import Counter
from fractions import Fraction as F
from itertools import permutations, product

import pytest

import beanwidgets as bw
from beanwidgets import Distribution as D

DIE, COIN = D.die(), D({"H": 1, "T": 1})
WIDE = D.die(2000)
WAIT = D({1: 2, 2: 1, math.inf: 1})


def test_two_dice_are_not_one_die_doubled():
    assert DIE.plus(DIE) == DIE.sum_of(2) == DIE.repeat(2).map(sum)
    assert DIE.plus(DIE).prob(7) == F(1, 6) and DIE.times(2).prob(7) == 0
    assert DIE.plus(DIE).variance() == F(35, 6) and DIE.times(2).variance() == F(35, 3)
    assert DIE.minus(DIE).prob(0) == F(1, 6) and list(DIE.minus(1)) == [0, 1, 2, 3, 4, 5]
    assert DIE.times(DIE).prob(12) == F(4, 36) and DIE.times(0) == D({0: 1})


@pytest.mark.parametrize(
    "attempt",
    [lambda: DIE + DIE, lambda: 2 * DIE, lambda: DIE - 1, lambda: DIE / 2, lambda: sum([DIE, DIE])],
)
def test_operators_are_refused_by_naming_both_meanings(attempt):
    with pytest.raises(bw.BeanError, match=r"plus.*times") as caught:
        attempt()
    assert isinstance(caught.value, TypeError)


def test_decimal_values_add_as_they_are_written():
    prize = D({0.1: 1, 0.2: 1, 0.3: 1})
    assert prize.plus(prize).prob(0.4) == F(1, 3) and len(prize.plus(prize)) == 5
    assert prize.sum_of(3).prob(0.3) == F(1, 27) and prize.sum_of(3).prob(0.6) == F(7, 27)
    assert DIE.sum_of(3).times(F(1, 3)).mean() == F(7, 2)


def test_a_total_of_values_far_apart_is_still_exact():
    lottery = D({0: 997, 5: 2, 10**9: 1})
    assert lottery.sum_of(3) == lottery.repeat(3).map(sum)
    assert lottery.sum_of(20).prob(0) == F(997, 1000) ** 20


def test_a_hundred_dice():
    total = DIE.sum_of(100)
    ways = sum((-1) ** k * math.comb(100, k) * math.comb(349 - 6 * k, 99) for k in range(42))
    assert total.exact and total.prob(350) == F(ways, 6**100)
    assert (total.mean(), total.variance(), total.quantile(0.5)) == (350, F(875, 3), 350)
    shown = total._repr_html_()
    assert ">350<" in shown and ">100<" not in shown and "likeliest 60" in shown
    assert "digits" in repr(total.prob(350)) and len(total.cdf(350).explain()) < 400


def test_a_number_too_small_for_a_float_still_shows():
    assert "100: 1.531e-78" in repr(DIE.sum_of(100))
    assert "1000: 7.059e-779" in repr(DIE.sum_of(1000))


def test_nothing_added_up_is_zero():
    assert DIE.sum_of(0) == D.binomial(0, 0.5) == D({0: 1})


def test_joints_and_their_parts():
    both = DIE.joint(COIN)
    assert len(both) == 12 and both.prob((6, "H")) == F(1, 12)
    assert both.marginal(0) == both.marginal("Roll") == DIE and both.marginal(-1) == COIN
    assert both.independent(lambda v: v[0] > 4, lambda v: v[1] == "H") is True
    two = DIE.repeat(2)
    assert two.independent(lambda v: v[0] == 1, lambda v: sum(v) == 7)
    assert two.independent(lambda v: v[0] == 1, lambda v: sum(v) == 6) is False
    with_total = two.map(lambda v: (v[0], sum(v)))
    assert two.covariance() == 0 and with_total.covariance() == F(35, 12)
    assert with_total.correlation() == pytest.approx(math.sqrt(0.5))
    assert DIE.map(lambda v: (v, 7 - v)).correlation() == -1


def test_two_stages_weigh_each_branch_by_its_own_total():
    heads = DIE.then(lambda n: D.binomial(n, F(1, 2)))
    assert heads.prob((2, 1)) == F(1, 12) and heads.marginal(0) == DIE
    assert heads.marginal(1).mean() == F(7, 4) and heads.marginal(1).prob(6) == F(1, 384)
    rough = COIN.then(lambda side: {"a": 0.25, "b": 0.75} if side == "H" else {"a": 1})
    assert not rough.exact and rough.marginal(1).prob("a") == pytest.approx(0.625)


@pytest.mark.parametrize("replace", [False, True])
def test_an_urn_is_every_way_to_draw_its_tokens(replace):
    tokens = ["red"] * 4 + ["blue"] * 2 + ["monster"]
    draws = product(tokens, repeat=3) if replace else permutations(tokens, 3)
    assert D.urn(Counter(tokens), 3, replace=replace) == D(Counter(draws))


def test_an_urn_is_a_turn_of_moon_beans():
    game = bw.MoonBeans(1, tokens="tiny")
    assert D.urn(game.pool, 2) == game.outcomes()


def test_families():
    assert D.binomial(3, 1 / 6).prob(1) == F(75, 216) and D.binomial(2, 0.1).prob(2) == F(1, 100)
    assert D.binomial(4, 0) == D({0: 1}) and D.binomial(4, 1) == D({4: 1})
    wait = D.geometric(F(1, 6))
    assert not wait.exact and min(wait) == 1 and wait.mean() == pytest.approx(6, abs=1e-9)
    assert (5 / 6) ** max(wait) < 1e-12 <= (5 / 6) ** (max(wait) - 1)
    assert D.geometric(1).items() == [(1, 1.0)] and "decimals" in wait._repr_html_()


def test_a_quantile_is_the_least_value_that_reaches_the_share():
    assert [DIE.quantile(q) for q in (0, 1 / 6, 0.17, 0.5, 0.51, 1)] == [1, 1, 2, 3, 4, 6]
    tenths = D(dict.fromkeys(range(10, 0, -1), 0.1))
    assert [tenths.quantile(q / 10) for q in range(1, 11)] == list(range(1, 11))
    assert WAIT.quantile(0.75) == 2 and WAIT.quantile(0.76) == math.inf


def test_a_sample_repeats_with_its_seed_and_follows_the_weights():
    loaded = D({("a", 1): 3, ("b", 2): 1})
    drawn = loaded.sample(4000, seed=1)
    assert drawn == loaded.sample(4000, seed=1) != loaded.sample(4000, seed=2)
    assert abs(drawn.count(("a", 1)) - 3000) < 4 * math.sqrt(750) and loaded.sample(0) == []


def test_a_wait_that_may_never_end_has_no_finite_mean_and_says_why():
    for figure in (WAIT.mean(), WAIT.variance(), WAIT.sd()):
        assert figure == math.inf and "may never happen" in repr(figure) and "25.0%" in str(figure)
        assert repr(pickle.loads(pickle.dumps(figure))) == repr(copy.deepcopy(figure))
    assert WAIT.given(math.isfinite).mean() == F(4, 3)
    assert WAIT.sum_of(2) == WAIT.plus(WAIT) and WAIT.sum_of(2).prob(math.inf) == F(7, 16)
    assert D({math.inf: 1}).sum_of(3) == D({math.inf: 1})


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: DIE.repeat(30), "sum_of.*simulate"),
        (lambda: DIE.repeat(10**12), "sum_of"),
        (lambda: D({1: 1}).repeat(10**9), "too large"),
        (lambda: DIE.repeat(5).joint(DIE.repeat(5)), "too many"),
        (lambda: D.die(2000).then(lambda n: WIDE), "too many"),
        (lambda: D.urn(dict.fromkeys("abcdef", 50), 30), "fewer draws"),
        (lambda: D.urn(dict.fromkeys("abcdef", 50), 30, replace=True), "too many"),
        (lambda: D.die(5000).times(D.die(5000)), "too many possible"),
        (lambda: D.urn({"a": 2}, 3), "replace=True"),
        (lambda: D.urn({"a": 0}, 1), "empty"),
        (lambda: D.urn(["a"], 1), "kind: count"),
        (lambda: D.binomial(3, 50), "from 0 to 1"),
        (lambda: D.binomial(2.5, 0.5), "whole number"),
        (lambda: D.geometric(0), "never comes"),
        (lambda: D.geometric(1e-9), "too many"),
        (lambda: D.die(0), "sides"),
        (lambda: D.die(faces=6), "no argument 'faces'"),
        (lambda: DIE.repeat(0), "from 1"),
        (lambda: COIN.sum_of(2), "needs numbers"),
        (lambda: DIE.plus("1"), "number or a Distribution"),
        (lambda: DIE.plus(math.nan), "number or a Distribution"),
        (lambda: DIE.joint([1, 2]), "another Distribution"),
        (lambda: DIE.then(COIN), "use joint"),
        (lambda: DIE.then(lambda v: v + 1), "use map"),
        (lambda: DIE.marginal(0), "with parts"),
        (lambda: DIE.repeat(2).marginal(2), "from 0 to 1"),
        (lambda: DIE.joint(COIN).covariance(), "needs numbers"),
        (lambda: DIE.joint(D({1: 1})).correlation(), "never varies"),
        (lambda: DIE.joint(WAIT).covariance(), "infinite"),
        (lambda: WAIT.minus(WAIT), "infinite"),
        (lambda: WAIT.times(0), "infinite"),
        (lambda: DIE.quantile(50), "write 0.3"),
        (lambda: DIE.sample(-1), "whole number"),
    ],
)
def test_what_cannot_be_done_says_what_can(attempt, words):
    with pytest.raises(bw.BeanError, match=words):
        attempt()


def test_a_two_way_table_puts_numbers_in_order():
    heads = bw.Distribution.die(2).then(lambda coins: bw.Distribution.binomial(coins, 0.5))
    assert re.findall(r"<th [^>]*>(\d)</th>", heads.table()) == ["0", "1", "2"]


def test_sums_and_families_show_their_working():
    die = bw.Distribution.die()
    ten = die.sum_of(10).explain()
    assert "6^10 = 60,466,176 equally likely" in ten and "  35: 4395456/60466176" in ten
    assert "  60: 1/60466176" in ten and "  7: 6/36" in die.plus(die).explain()
    assert "C(4, k) × (1/6)^k × (5/6)^(4 − k)" in bw.Distribution.binomial(4, 1 / 6)._repr_html_()
    with pytest.raises(bw.BeanError, match="cannot be compared"):
        _ = die > 3
