"""The algebra of distributions against icepool and SciPy, and its pictures."""

import math
from fractions import Fraction as F

import icepool
import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import beanwidgets as bw
from beanwidgets import Distribution as D

dice = st.dictionaries(st.integers(-9, 12), st.integers(1, 9), min_size=1, max_size=6)
chances = st.fractions(0, 1, max_denominator=30)


def of(die):
    return D({tuple(v) if hasattr(v, "__len__") else v: n for v, n in die.items()})


@given(dice, dice, st.integers(-5, 5))
def test_arithmetic_agrees_with_icepool(a, b, number):
    for ours, theirs in ((D(b), icepool.Die(b)), (number, number)):
        assert D(a).plus(ours) == of(icepool.Die(a) + theirs)
        assert D(a).minus(ours) == of(icepool.Die(a) - theirs)
        assert D(a).times(ours) == of(icepool.Die(a) * theirs)


@given(dice, st.integers(1, 25))
def test_totals_agree_with_icepool(a, n):
    ours, theirs = D(a).sum_of(n), n @ icepool.Die(a)
    assert ours == of(theirs) and list(ours) == sorted(ours)
    assert (ours.mean(), ours.variance()) == (theirs.mean(), theirs.variance())


@given(dice, dice, st.integers(1, 3))
def test_tuples_agree_with_icepool(a, b, n):
    first, second = icepool.Die(a), icepool.Die(b)
    assert D(a).joint(D(b)) == of(icepool.tupleize(first, second))
    assert D(a).repeat(n) == of(icepool.tupleize(*[first] * n))
    ours = D(a).then(lambda v: D(b).sum_of(abs(v) % 3).plus(v))
    theirs = first.map(lambda v: icepool.tupleize(v, (abs(v) % 3) @ second + v))
    assert ours == of(theirs) and ours.marginal(1) == of(theirs.marginals[1])
    assert ours.covariance() == theirs.covariance(0, 1)
    if len(a) > 1 and len(ours.marginal(1)) > 1:
        assert ours.correlation() == pytest.approx(theirs.correlation(0, 1))


@given(dice, st.integers(1, 99))
def test_quantiles_and_moments_agree_with_icepool_and_scipy(a, percent):
    ours, frozen = D(a), D(a).to_scipy()
    assert ours.quantile(F(percent, 100)) == icepool.Die(a).quantile_low(percent)
    assert frozen.mean() == pytest.approx(ours.mean())
    assert frozen.var() == pytest.approx(ours.variance(), abs=1e-9)
    assert frozen.cdf(list(a)) == pytest.approx([ours.cdf(value) for value in a])


@given(st.integers(0, 60), chances)
def test_the_binomial_agrees_with_scipy(n, p):
    ours = D.binomial(n, p)
    expected = stats.binom.pmf(range(n + 1), n, float(p))
    assert [float(ours.prob(k)) for k in range(n + 1)] == pytest.approx(expected, abs=1e-13)


@given(chances.filter(bool))
def test_the_geometric_agrees_with_scipy(p):
    ours = dict(D.geometric(p).items())
    assert list(ours.values()) == pytest.approx(stats.geom.pmf(list(ours), float(p)), rel=1e-9)


@given(st.integers(1, 9), st.integers(1, 9), st.data())
def test_an_urn_agrees_with_scipy(red, blue, data):
    draws = data.draw(st.integers(1, min(8, red + blue)))
    reds = D.urn({"red": red, "blue": blue}, draws).map(lambda drawn: drawn.count("red"))
    expected = stats.hypergeom.pmf(list(reds), red + blue, red, draws)
    assert [float(p) for _, p in reds.items()] == pytest.approx(expected)


def test_what_is_too_long_for_fractions_is_done_in_floats_and_says_so():
    many = D.binomial(100_000, F(1, 6))
    assert not many.exact and "decimals" in many._repr_html_()
    assert many.cdf(16_500) == pytest.approx(stats.binom.cdf(16_500, 100_000, 1 / 6), rel=1e-9)
    total = D.die().sum_of(20_000)
    assert (total.mean(), total.variance()) == pytest.approx((70_000, 20_000 * 35 / 12))
    wait = D.geometric(0.005)
    assert wait.plus(wait).prob(300) == pytest.approx(stats.nbinom.pmf(298, 2, 0.005), rel=1e-9)
    assert wait.minus(wait).prob(0) == pytest.approx(0.005 / 1.995, rel=1e-9)
    assert D.geometric(0.5).sum_of(5).prob(9) == pytest.approx(stats.nbinom.pmf(4, 5, 0.5))
    endless = D({1: 0.5, 2: 0.4, math.inf: 0.1}).sum_of(3)
    assert (endless.prob(3), endless.prob(math.inf)) == pytest.approx((0.125, 0.271))
    with pytest.raises(bw.BeanError, match="too many possible"):
        D.die(1000).sum_of(100_000)


def test_scipy_gets_fractional_values_and_numpy_values_come_back():
    halves = D.die(4).times(F(1, 2)).to_scipy()
    assert halves.pmf(1.5) == 0.25 and set(halves.rvs(99, random_state=1)) == {0.5, 1, 1.5, 2}
    big = D({np.int64(2**62): 1, np.int64(1): 1})
    assert max(big.times(np.int64(8))) == 2**65 and big.sum_of(4).prob(4) == F(1, 16)
    with pytest.raises(bw.BeanError, match="infinite"):
        D({1: 1, math.inf: 1}).to_scipy()


@pytest.fixture
def closing_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize(
    "make",
    [
        lambda: D.die().sum_of(100),
        lambda: D.die().sum_of(5).times(0.2),
        lambda: D.die().repeat(5),
        lambda: D.die(2).repeat(2).joint(D({"H": 1, "T": 2})),
        lambda: D.die(3).then(D.die),
        lambda: D.urn({"red": 4, "monster": 1}, 3),
        lambda: D.geometric(0.01),
        lambda: D({1: 1, 5: 1, math.inf: 2}),
        lambda: D({math.inf: 1}),
        lambda: D.die().repeat(2).update(lambda v: F(v[0], 6)),
    ],
)
def test_every_result_draws(make, closing_figures):
    result = make()
    assert "<table" in result.table() and "<img" in result.tree()
    assert len(result.table()) + len(result.tree()) < 600_000
    ax = result.plot()
    ax.figure.canvas.draw()
    assert ax.patches or ax.collections


def test_a_simulation_and_a_normal_curve_lie_over_the_bars(closing_figures):
    total = D.die().times(2).sum_of(30)
    drawn = total.sample(500, seed=1)
    ax = total.plot(simulated=drawn, normal=True)
    dots, curve = ax.lines
    assert dict(zip(*dots.get_data(), strict=True))[210] == pytest.approx(drawn.count(210) / 500)
    tallest = max(bar.get_height() for bar in ax.patches)
    assert max(curve.get_ydata()) == pytest.approx(tallest, rel=0.01)
    assert {"Simulated", "Normal curve"} < {text.get_text() for text in ax.get_legend().texts}
    sides = D({"H": 1, "T": 1}).plot(simulated=D({"T": 3, "edge": 1}))
    assert [label.get_text() for label in sides.get_xticklabels()] == ["H", "T", "edge"]
    assert sides.lines[0].get_xydata().tolist() == [[1, 0.75], [2, 0.25]]


def test_never_has_a_bar_of_its_own(closing_figures):
    ax = D({1: 1, 2: 1, 3: 1, math.inf: 3}).plot()
    assert ax.get_xticklabels()[-1].get_text() == "never" and ax.patches[-1].get_height() == 0.5


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: D({"H": 1, "T": 1}).plot(normal=True), "needs numbers"),
        (lambda: D({1: 1}).plot(normal=True), "vary"),
        (lambda: D({1: 1, math.inf: 1}).plot(normal=True), "finite"),
        (lambda: D.die().plot(simulated=100), "sample"),
        (lambda: D.die().plot(simulated=[]), "empty"),
    ],
)
def test_an_overlay_that_makes_no_sense_is_explained(attempt, words, closing_figures):
    with pytest.raises(bw.BeanError, match=words):
        attempt()


def test_a_plot_says_that_it_is_sampled_and_keeps_labels_from_under_its_dots():
    runs = bw.simulate(bw.Jumble(), 50, seed=1)
    assert "Sampled from 50" in runs.score(0).plot().get_title()
    assert not bw.Distribution.die().plot(simulated=[1, 2, 2]).texts
