"""Whatever is typed is marked or refused in words, and no big number is worked out for it."""

import math
import random
from fractions import Fraction

import pytest

import beanwidgets as bw
from beanwidgets.core.text.reading import arithmetic

BIG = [
    "9^2200",
    "7^2900",
    "1000!",
    "1000C500",
    "20000C9999",
    "(5/6)^2900",
    "9^9^9",
    "1e99",
    "9" * 20,
]
SMALL = [
    "1,000",
    "1 000",
    "6·5",
    "0",
    ".",
    "3/7",
    "⅙",
    "²",
    "٤",
    "half",
    " points",
    "\\frac{",
    "\0",
]
SIGNS = [*"+-*/÷=()^!%√;:, ", "^(1/2)", "C", "P", " in ", "...", "\ud83d"]


@pytest.fixture
def work(monkeypatch):
    """The bits of every power, and of every number of selections, that is worked out."""
    bits = []

    def tally_file(function):
        def counted(*numbers):
            value = function(*numbers)
            bits.append(max(value.numerator.bit_length(), value.denominator.bit_length()))
            return value

        return counted

    for module, name in ((math, "comb"), (math, "perm"), (arithmetic, "_power")):
        monkeypatch.setattr(module, name, tally_file(getattr(module, name)))
    return bits


def test_any_answer_is_marked_or_refused_with_little_work(work):
    chance, exercise = random.Random(1), bw.Exercise("?", "1/6", {"1/5": "Six faces."})
    texts = ["1/(1,000" + "+20000C9999" * 8 + ")"]
    for _ in range(4000):
        pieces = (chance.choice(BIG + SMALL) + chance.choice(SIGNS) for _ in range(12))
        texts.append("".join(pieces)[: chance.randint(1, 100)])
    most = 0
    for text in texts:
        work.clear()
        marking = exercise.mark(text.rstrip("!"))
        assert 0 < len(marking.reply) < 500
        most = max(most, sum(work))
    assert 20_000 < most < 45_000


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1-365!/(342!*365^23)", 1 - Fraction(math.perm(365, 23), 365**23)),
        ("1000C500/2^1000", Fraction(math.comb(1000, 500), 2**1000)),
        ("1000!/(500!*500!)/2^1000", Fraction(math.comb(1000, 500), 2**1000)),
        ("(5/6)^1000", Fraction(5, 6) ** 1000),
    ],
)
def test_the_biggest_sums_that_a_course_needs_are_still_worked_out(typed, value):
    assert bw.Exercise("?", value).check(typed).right
