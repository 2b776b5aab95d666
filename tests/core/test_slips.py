"""An event that names no outcome is a true zero, or else a slip, which is refused."""

import math
import pickle
import warnings
from collections import Counter
from fractions import Fraction

import pytest

import beanwidgets as bw

D = bw.Distribution
DIE, COIN = D.die(), D({"H": 1, "T": 1})
PAIR, TOSSES = DIE.repeat(2), COIN.repeat(2)
DICE, TOKENS = bw.Jumble(2).outcomes(), bw.MoonBeans(2, tokens="tiny", seed=1).outcomes()
URN = D.urn({"r": 3, "b": 2, "g": 0}, 1)
TENTHS = DIE.sum_of(10).times(Fraction(1, 10))


def forgets_to_return(value):
    value > 3  # noqa: B015


@pytest.mark.parametrize(
    ("space", "event", "words"),
    [
        (DIE, DIE != 6, "lambda value: value != 6"),
        (DIE, DIE == 6, "just False"),
        (DIE, [True], "just True"),
        (DIE.given([1, 2]), True, "just True"),
        (D.urn({1: 1, 2: 1}, 1), True, "just True"),
        (PAIR, True, "just True"),
        (DIE, "6", "without quotes"),
        (DIE, [5, "6"], "without quotes"),
        (DIE, None, "same sort"),
        (DIE, math.nan, "same sort"),
        (DIE, [(1, 2)], "same sort"),
        (DIE, forgets_to_return, "ends with return"),
        (PAIR, 7, r"sum\(v\) == 7"),
        (PAIR.given(lambda v: v[0] > 3), 1, "same sort"),
        (PAIR, (1, 2, 3), "2 parts"),
        (PAIR, range(7, 13), "2 parts"),
        (PAIR, {1, 2}, "same sort"),
        (PAIR, ("6", "6"), "without quotes"),
        (COIN, "heads", "outcomes are 'H' and 'T'"),
        (COIN, "h", "Did you mean 'H'"),
        (COIN, 1, "same sort"),
        (TOSSES, "HH", "same sort"),
        (TOSSES, ("H", "tails"), "in that place are 'H' and 'T'"),
        (TOSSES.marginal(1), "tails", "no outcome"),
        (COIN.given("H").repeat(2).marginal(0), "tails", "no outcome"),
        (COIN.joint(D({"red": 1, "blue": 1})), ("red", "H"), "in that place"),
        (DIE.map(lambda v: "odd" if v % 2 else "even"), "Even", "Did you mean 'even'"),
        (COIN.update({"H": 0.5, "T": 0.25}), "heads", "no outcome"),
        (D(Counter("HHT")), "h", "Did you mean 'H'"),
        (URN, "red", "no outcome"),
        (DICE, "wild", "same sort"),
        (DICE.marginal(0), "blue", "no face"),
        (TOKENS.marginal(0), "purple", "no kind"),
    ],
)
def test_a_slip_is_refused_wherever_an_event_is_taken(space, event, words):
    asks = (space.prob, space.given, lambda e: space.independent(e, e), lambda e: space.venn(e, e))
    for ask in asks:
        with pytest.raises(bw.BeanError, match=words):
            ask(event)


@pytest.mark.parametrize(
    ("space", "event"),
    [
        (DIE, 7),
        (DIE, 2.5),
        (PAIR, (1, 7)),
        (DIE.map(lambda v: v > 6), True),
        (COIN.given("H"), "T"),
        (COIN.given("H").repeat(2), ("H", "T")),
        (COIN.update({"H": 1, "T": 0}), "T"),
        (TOSSES.given(lambda v: v[0] == "H").marginal(0), "T"),
        (DIE.given([5, 6]).map(lambda v: "high" if v > 3 else "low"), "low"),
        (D({1: 1, "none": 1}).given("none"), 1),
        (D({"H": 1, "T": 0}), "T"),
        (D(Counter("HHH")), "T"),
        (URN, "g"),
        (D.urn({"r": 1, "b": 2}, 2).map(lambda v: tuple(sorted(v))), ("r", "r")),
        (D({frozenset("ab"): 1, frozenset("a"): 1}), {"b"}),
        (TOKENS, ("green", "green")),
        (TOKENS.marginal("First"), "Green"),
        (TOKENS.map(lambda v: v[0]), "green"),
        (bw.Jumble(1, die=dict.fromkeys(range(1, 6), 1)).outcomes(), "wild"),
    ],
)
def test_a_true_zero_is_zero(space, event):
    assert space.prob(event) == 0
    assert pickle.loads(pickle.dumps(space)).prob(event) == 0


@pytest.mark.parametrize(
    ("space", "event", "chance"),
    [
        (URN, "r", "3/5"),
        (URN, ["r"], "3/5"),
        (URN, ("r",), "3/5"),
        (URN, ["r", "b"], "1"),
        (DIE.repeat(1), range(1, 4), "1/2"),
        (DICE.marginal(0), "Wild", "1/6"),
        (DICE.marginal(0), ["W", 1], "1/3"),
        (DICE.map(lambda v: v[1]), "Wild Hand", "1/6"),
        (DICE.given(lambda v: v[0] == v[1]).marginal(0).repeat(2), ("Red", "WILD"), "1/36"),
        (DIE.map(lambda v: v > 4), True, "1/3"),
        (DIE.times(Fraction(1, 10)), 0.3, "1/6"),
        (DIE.times(0.1), Fraction(3, 10), "1/6"),
        (DIE.times(0.1), 0.1 + 0.2, "1/6"),
        (DIE.times(Fraction(1, 10)).repeat(2), (0.1, 0.3), "1/36"),
        (DIE.times(Fraction(1, 10)), lambda v: v <= 0.3, "1/2"),
        (DIE.times(Fraction(1, 10)), lambda v: v in (0.1, 0.2), "1/3"),
        (DIE.map(lambda v: v * 0.1), lambda v: v <= 0.3, "1/2"),
        (PAIR.map(lambda v: v[0] * 0.1 + v[1] * 0.1), 0.7, "1/6"),
        (D({1: 1, math.inf: 1}).plus(1), "never", "1/2"),
    ],
)
def test_an_outcome_is_found_however_it_is_written(space, event, chance):
    assert str(space.prob(event)) == chance


def test_a_decimal_bound_means_its_digits():
    assert TENTHS.cdf(3.3) == DIE.sum_of(10).cdf(33) == pytest.approx(0.392, abs=5e-4)
    assert TENTHS.cdf(3.2999999) == DIE.sum_of(10).cdf(32)
    assert DIE.times(0.1).cdf(Fraction(1, 10)) == Fraction(1, 6)
    assert DIE.times(Fraction(1, 10)).map(lambda v: v) == DIE.times(Fraction(1, 10))
    assert D({10**17: 1, 10**17 + 1: 1}).cdf(1e17) == Fraction(1, 2)


@pytest.mark.parametrize("weights", [(0.2, 0.3, 0.4), (Fraction(1, 2), Fraction(2, 5))])
def test_chances_that_do_not_add_up_say_that_they_were_taken_as_weights(weights):
    with pytest.warns(bw.BeanWarning, match="add up to 0.9, not 1.*taken as weights"):
        space = D(dict(enumerate(weights)))
    assert "add up to 0.9" in space.repeat(2).explain()


def test_true_chances_plain_weights_and_what_is_made_from_them_say_nothing():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        tenths = D({0: 0.1, 1: 0.2, 2: 0.7})
        made = [
            tenths.given([0, 1]).map(abs).repeat(2),
            tenths.update(lambda v: 0.123456789 * v),
            D({0: 1, 1: 1}),
            D({0: 0.5, 1: 2.5}),
            D({0: 0.2, 1: 0.3}, as_weights=True),
        ]
    assert not any(space.method for space in made)


@pytest.mark.parametrize(
    ("spread", "event", "message"),
    [
        (D.die(), lambda v: v == 5 or 6, r"v in \(5, 6\)"),
        (D.die().repeat(2), lambda v: v == 7, "never be equal"),
        (D.die().repeat(2), lambda v: v != [6, 6], "never be equal"),
        (D.urn({"r": 3, "b": 2}, 1), lambda v: v == "r", "never be equal"),
        (D({"H": 1, "T": 1}).repeat(3), "HHH", "lambda v: 'H' in v"),
    ],
)
def test_a_slip_inside_a_function_is_refused(spread, event, message):
    with pytest.raises(bw.BeanError, match=message):
        spread.prob(event)


def test_a_function_may_truly_say_the_same_of_every_outcome():
    two = D.die().repeat(2)
    assert two.prob(lambda v: v == (7, 7)) == 0 and two.prob(lambda v: sum(v) > 1) == 1


def test_sums_inside_a_function_are_done_as_on_paper():
    heads = D.binomial(100, Fraction(1, 2))
    for shares in heads.times(Fraction(1, 100)), heads.map(lambda k: k / 100):
        assert shares.prob(lambda p: abs(p - 0.5) <= 0.05) == heads.prob(range(45, 56))
        assert shares.prob(lambda p: 100 * p == 57) == heads.prob(57)
