import base64
import math
import pickle
import re
from fractions import Fraction as F

import pytest

import beanwidgets as bw
from beanwidgets import Distribution as D

DICE = {"fair": D.die(), "loaded": D({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 5})}
BAG = D({"fair": 3, "loaded": 1})


def seen(face):
    return lambda die: DICE[die].prob(face)


def drawn(picture):
    return base64.b64decode(re.search(r"base64,([^\"]+)", picture)[1]).decode()


def test_an_update_is_conditioning_on_the_second_stage():
    after = BAG.update(seen(6)).update(seen(6)).update(seen(2))
    paths = BAG.then(lambda die: DICE[die].repeat(3))
    assert after == paths.given(lambda path: path[1] == (6, 6, 2)).marginal(0)
    assert after.exact and after.prob("loaded") == F(9, 14)
    assert pickle.loads(pickle.dumps(after)).explain() == after.explain()


def test_the_table_has_prior_likelihood_and_posterior():
    after = BAG.update(seen(6))
    assert after.prior == BAG and after.evidence == F(1, 4)
    cells = re.findall(r"<t[dh][^>]*>([^<]+)<", after.table())
    assert cells[1:5] == ["Prior", "Likelihood", "Prior × likelihood", "Posterior"]
    assert cells[5:10] == ["fair", "3/4", "1/6", "1/8", "1/2"]
    assert after.table() in after._repr_html_() and after.tree() in after._repr_html_()
    assert "loaded: 1/4 × 1/2 ÷ 1/4 = 1/2" in after.explain()


@pytest.mark.parametrize("prior", [{"ill": 1, "well": 99}, {"ill": 0.01, "well": 0.99}])
def test_the_tree_counts_whole_cases(prior):
    after = D(prior).update({"ill": 0.9, "well": 0.09})
    assert after.prob("ill") == pytest.approx(90 / 981)
    assert "Imagine 10,000 cases" in after.tree() and "891 out of 981" in after.tree()
    for words in ("100: ill", "90: what was seen", "9,009: something else"):
        assert words in drawn(after.tree())


def test_a_value_that_is_ruled_out_keeps_its_row():
    after = D({4: 1, 6: 1, 8: 1}).update(lambda sides: D.die(sides).prob(5))
    assert after == D({6: 4, 8: 3}) and ">4<" in after.table()
    assert D.die().update(lambda v: v > 4) == D.die().given([5, 6])


def test_many_values_and_tiny_likelihoods():
    grid = D({F(p, 100): 1 for p in range(101)})
    after = grid.update(lambda p: math.comb(600, 100) * p**100 * (1 - p) ** 500)
    assert float(after.mean()) == pytest.approx(101 / 602) and "others" in after._repr_html_()
    tiny = D({"a": 1e-30, "b": 1.0}).update({"a": 4e-300, "b": 1e-300})
    assert tiny.prob("a") == pytest.approx(4e-30, rel=1e-9, abs=0) and tiny._repr_html_()
    assert "e+" in D({"a": 1, "b": 1}).update(lambda v: F(1, 6**500))._repr_html_()


def test_names_stay_text():
    after = D({"<script>": 1, "b": 1}).update(lambda name: 0.5)
    assert "<script>" not in after._repr_html_() and "<script>" not in drawn(after.tree())


@pytest.mark.parametrize(
    ("likelihood", "words"),
    [
        (seen(7), "impossible"),
        (lambda die: 1.5, "'fair' is 1.5.*from 0 to 1"),
        (lambda die: -0.1, "from 0 to 1"),
        (lambda die: math.nan, "from 0 to 1"),
        (lambda die: None, "from 0 to 1"),
        (lambda die: DICE[die], "from 0 to 1"),
        (lambda die: 1 / 0, "ZeroDivisionError"),
        ({"fair": 0.5}, "no likelihood for 'loaded'"),
        (0.5, "needs a function"),
    ],
)
def test_bad_evidence_is_explained(likelihood, words):
    with pytest.raises(bw.BeanError, match=words):
        BAG.update(likelihood)
