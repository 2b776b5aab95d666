"""The ways to name an event, each against a count by hand."""

import itertools
from fractions import Fraction

import pytest

import beanwidgets as bw

DIE = bw.Distribution(dict.fromkeys(range(1, 7), 1))
PAIRS = bw.Distribution(dict.fromkeys(itertools.product((1, 2, 3), repeat=2), 1))
HANDS = bw.Distribution({frozenset("ab"): 1, frozenset("a"): 2, frozenset(): 4})
DICE = bw.Jumble(2).outcomes()


@pytest.mark.parametrize(
    "make",
    [
        lambda: [1, 2, 3],
        lambda: (1, 2, 3),
        lambda: {1, 2, 3},
        lambda: frozenset({1, 2, 3}),
        lambda: range(1, 4),
        lambda: range(0, 10**15, 2),
        lambda: [1, 2, 3, 3, 99],
        lambda: (n for n in (1, 2, 3)),
        lambda: dict.fromkeys((1, 2, 3)).keys(),
        lambda: lambda value: value % 2,
    ],
)
def test_any_collection_of_faces_is_an_event(make):
    assert DIE.prob(make()) == Fraction(1, 2)
    assert len(DIE.given(make())) == 3
    assert DIE.table(make()).count("✓") == 4  # One is in the caption.


@pytest.mark.parametrize(
    ("space", "event", "chance"),
    [
        (PAIRS, [1, 2], "1/9"),
        (PAIRS, range(1, 3), "1/9"),
        (PAIRS, [1, 7], "0"),
        (PAIRS, [(1, 2), (2, 1)], "2/9"),
        (PAIRS, [[1, 2], [7, 7]], "1/9"),
        (HANDS, frozenset("ab"), "1/7"),
        (HANDS, {"a", "b"}, "1/7"),
        (HANDS, ["a"], "2/7"),
        (HANDS, frozenset(), "4/7"),
        (HANDS, {frozenset("ab"), frozenset("a")}, "3/7"),
        (DICE, ["red", "green"], "1/36"),
        (DICE, [3, 2], "1/36"),
        (DICE, [("red", "red"), (6, 6)], "1/18"),
        (DICE, frozenset({("red", "red"), ("wild", "wild")}), "1/18"),
        (DICE, [], "0"),
        (bw.Distribution({"ab": 1, "a": 1, "b": 2}), "ab", "1/4"),
        (bw.Distribution({0.5: 1, 2.0: 1}), range(10**15), "1/2"),
    ],
)
def test_an_outcome_with_parts_is_told_from_a_collection_of_outcomes(space, event, chance):
    assert str(space.prob(event)) == chance


@pytest.mark.parametrize("ask", [DIE.given, DIE.prob, DIE.tree, lambda e: DIE.venn(e, 1)])
@pytest.mark.parametrize("event", [lambda v: v / 6, lambda v: Fraction(v, 6)])
def test_a_fraction_is_not_a_yes_or_a_no(ask, event):
    with pytest.raises(bw.BeanError, match="not a yes or a no"):
        ask(event)


def test_an_endless_event_is_refused():
    with pytest.raises(bw.BeanError, match="at most"):
        DIE.prob(itertools.count())


@pytest.mark.parametrize("big", [1e308, 10**308])
def test_huge_weights_keep_their_proportions(big):
    space = bw.Distribution({1: 1e308, 2: big, 3: 1e308, 4: 1e308, 5: 0.5})
    assert (space.prob(1), space.mean()) == pytest.approx((0.25, 2.5))
    assert space.map(lambda value: value > 1).prob(True) == pytest.approx(0.75)
    assert bw.Distribution({1: 10**400, 2: 10**400, 3: 0.5}).prob(1) == 0.5
