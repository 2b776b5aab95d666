"""An answer about an endless distribution is right, or says that it rests on the cut tail."""

import math
from fractions import Fraction

import pytest

import beanwidgets as bw

from ..games.variants import Noughts

D = bw.Distribution
SIX, HEAD = D.geometric(Fraction(1, 6)), D.geometric(0.5)


def doubling(k):
    return 2.0 ** min(k, 900)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: SIX.given(lambda k: k > 440),
        lambda: SIX.given(range(440, 10**9)),
        lambda: SIX.plus(1).given(lambda k: k > 140),
        lambda: SIX.sum_of(2).given(lambda k: k > 160),
        lambda: SIX.times(-1).given(lambda k: k < -140),
        lambda: SIX.update(lambda k: k > 140),
        lambda: SIX.update(lambda k: k > 500),
        lambda: SIX.quantile(1),
        lambda: HEAD.map(doubling).mean(),
        lambda: HEAD.map(lambda k: 1.5**k).variance(),
        lambda: HEAD.map(doubling).plus(1).mean(),
        lambda: HEAD.given(lambda k: k % 2).map(doubling).mean(),
        lambda: HEAD.repeat(2).map(max).map(doubling).mean(),
        lambda: D.die().joint(HEAD).marginal(1).map(doubling).mean(),
        lambda: D.die().then(lambda roll: HEAD).map(lambda v: doubling(v[1])).mean(),
        lambda: bw.Jumble(1).waiting_time("finish").map(doubling).mean(),
        lambda: bw.Jumble(2).waiting_time("wild").given(math.isfinite).map(lambda k: 9**k).mean(),
        lambda: bw.Jumble(2).forecast().length.map(doubling).mean(),
        lambda: bw.Game(bw.games.Pig(6), 2).forecast().length.map(doubling).mean(),
    ],
)
def test_what_rests_on_the_tail_is_refused(ask):
    with pytest.raises(bw.BeanError, match="rests on the far tail"):
        ask()


def test_a_condition_beyond_the_cut_is_not_called_impossible():
    with pytest.raises(bw.BeanError, match="out of reach") as refused:
        SIX.given(lambda k: k > 600)
    assert "impossible" not in str(refused.value)


def test_every_conditional_mean_is_right_or_refused():
    answered = []
    for waited in range(0, 160, 3):
        try:
            mean = SIX.given(lambda k, waited=waited: k > waited).mean()
        except bw.BeanError:
            continue
        assert mean == pytest.approx(waited + 6, rel=1e-6)
        answered.append(waited)
    assert answered[:21] == list(range(0, 63, 3))


def test_what_does_not_rest_on_it_is_answered():
    assert (SIX.mean(), SIX.variance(), SIX.quantile(0.999999)) == pytest.approx((6, 30, 76))
    assert (SIX.minus(SIX).mean(), SIX.sum_of(30).variance()) == pytest.approx((0, 900), abs=1e-5)
    assert HEAD.map(lambda k: 1.2**k).mean() == pytest.approx(0.6 / 0.4)
    assert HEAD.map(lambda k: min(2**k, 1024)).mean() == pytest.approx(11)
    assert SIX.map(lambda k: k % 2).plus(1).quantile(1) == 2
    assert SIX.given([150, 151]).prob(150) == pytest.approx(6 / 11)
    assert SIX.given(lambda k: 100 < k < 103).prob(101) == pytest.approx(6 / 11)
    assert SIX.repeat(2).covariance() == pytest.approx(0, abs=1e-9)
    assert D.geometric(1).quantile(1) == 1


def test_a_game_with_a_limit_on_its_length_has_no_tail():
    length = bw.Game(Noughts(), 2).forecast().length
    assert length.quantile(1) == 9 and length.map(doubling).mean() < 512


@pytest.mark.parametrize(("wait", "mean", "past"), [(SIX, 6, 140), (SIX, 6, 300), (HEAD, 2, 20)])
def test_a_long_geometric_wait_has_no_memory(wait, mean, past):
    later = wait.given(lambda k: k > past)
    assert later.mean() == pytest.approx(past + mean, rel=1e-9)
    assert later.prob(past + 1) == pytest.approx(1 / mean, rel=1e-9)
