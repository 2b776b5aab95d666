"""Answers are marked as a teacher would mark them."""

import operator
from fractions import Fraction
from math import comb, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

import beanwidgets as bw
from beanwidgets.core.text.reading.answers import read_chance, read_number

RIGHT = {
    "1200": ["1,200", "1 200", "1\u202f200", "1,200 games", "1200.", "1'200", "1.2e3", "300 x 2²"],
    "6/5": ["1,200", "1,2", "1 1/5", r"1\frac{1}{5}"],
    "1234567": ["1,234,567", "1 234 567"],
    "365/3003": ["365/3,003", "365/3 003", "365 out of 3,003", "365/3003 ≈ 12.2%"],
    "1/6": [
        *("16 2/3%", "16⅔%", "50/3 %", "1/6 = 0.167", "P = 1/6", "0.1666...", "0.1666…", "0.167."),
        *("(1/6)", r"\frac{1}{6}", r"$\dfrac16$", "about 17%", "17 per cent", "~0.17", "¹⁄₆"),
        *("P(X = 6) = 6/36 = 1/6", "Answer: 1/6", "a 1-in-6 chance", "1 chance in 6", "1 of 6"),
        *("0.16 recurring", "0.1(6)", "0.16\u0307", "0.167 (3 s.f.)", "1/6 of the time", "1 ÷ 6"),
        *("0.16666666666666666", "1/12 ÷ 1/2", "1/12 / 1/2", "1/3 of 1/2", "1 – 5/6", "(0.167)"),
    ],
    "1/36": [
        *("1/6*1/6", "(1/6)^2", "1-35/36", "1/6 × 1/6", "(1/6)²", "(1/6)**2", "6^-2", "1/6^2"),
        *("(1/6)(1/6)", r"\frac{1}{6^{2}}", r"\left(\frac{1}{6}\right)^2", "0.167*0.167 = 0.028"),
    ],
    "137/10": ["13.7 rounds", "13,7 rounds on average", "about 13.7 rolls.", "6/5+6/4+6/3+6/2+6"],
    "1/7776": ["1.29e-4", "1.29×10^-4", "1.29 x 10⁻⁴", "1,29E-04", r"1.29\times 10^{-4}"],
    "1/8": ["0.13", "12.5%", "13%", "0.125"],
    "7": ["7 Wild Hands", "1/6 of 42", "7 times", "42 * 1/6 = 7"],
    "3": ["three", "χ² = 3", "chi-squared is 3", "The mean is 3"],
    "2/3": ["two thirds", "two-thirds", "two in three"],
    "1/2": ["a half", "Half."],
    "1/4": [
        *("0·25", "·25", "١/٤", "٠٫٢٥", "२५%", "it’s 1/4", "its 1/4", "1/4th", "%25", "25 Prozent"),
        *("25 por ciento", "1 - 0·75", "0·5 × 0·5", "1/2·1/2", "0.5·0.5", "(1/2)·(1/2)", "√(1/16)"),
    ],
    "11/36": ["1−(5/6)ˆ2", "11/36ths"],
    "5/2": ["£2.50", "2,50 €", "$2.50", "2·5", "2.5 points", "6.25^0.5"],
    "120": ["5!", "6·5·4", "6!/3!", "6P3", "⁶P₃", "P(6, 3)", "10C3", r"\binom{10}{3}", "nCr(10,3)"],
    "20": ["5P2", "6!/(3!3!)", "5·4", "6!/(3!*3!)", "6!/(3!(6-3)!)", "C(6,3) = 20"],
    "-1/4": ["-0.25", "−1/4", "-(1/2)^2"],
    str(comb(20, 3) * Fraction(5**17, 6**20)): ["20C3 * (1/6)^3 * (5/6)^17"],
}


@pytest.mark.parametrize(
    ("answer", "typed"), [(answer, typed) for answer, forms in RIGHT.items() for typed in forms]
)
def test_right_in_any_form(answer, typed):
    marking = bw.Exercise("?", Fraction(answer)).check(typed)
    assert marking.right is True, marking


@pytest.mark.parametrize(
    ("answer", "typed", "right", "words"),
    [
        ("1/8", "0.12", False, "rounded up"),
        ("1/16", "6.2%", False, "rounded up"),
        ("1/6", "17/100 = 0.17", False, "Not yet"),
        ("1/6", "5/6 = 1/6", None, "not equal"),
        ("1/6", "1/6 or 5/6", None, "cannot be read"),
        ("1/6", "not 1/6", None, "cannot be read"),
        ("1/6", "0.15...", False, "Not yet"),
        ("1/36", "1/6+1/6", False, "Not yet"),
        ("36", "6² 2", None, "cannot be read"),
        ("62", "6²", False, "Not yet"),
        ("5", "5 million", None, "cannot be read"),
        ("5", "5 sixths", None, "cannot be read"),
        ("5", "5 or more", None, "cannot be read"),
        ("5", "five hundred", None, "a whole number"),
        ("5", "twenty five", None, "cannot be read"),
        ("5", "it is not 5", None, "cannot be read"),
        ("5", "5k", None, "cannot be read"),
        ("1/2", "0,5 Prozent", False, "Not yet"),
        ("1/2", "0,5 Promille", None, "Put no words after it"),
        ("5", "5 millones", None, "cannot be read"),
        ("5", "5 lakh", None, "cannot be read"),
        ("5", "5万", None, "cannot be read"),
        ("5", "5 Zehntel", None, "cannot be read"),
        ("6", "6th", None, "cannot be read"),
        ("5", "±5", None, "cannot be read"),
        ("1/6", "1/6 = 0", None, "not equal"),
        ("1/6", "1/6 = 0.1", None, "not equal"),
        ("1/2", "1/2 = 1", None, "not equal"),
        ("0", "0·25", False, "Not yet"),
        ("5", "1·5", False, "Not yet"),
        ("215/216", "100%", None, "not certain"),
        ("215/216", "1.00", None, "not certain"),
        ("199/200", "1.0", None, "not certain"),
        ("1/216", "0%", None, "more figures"),
        ("1/216", "0.00", None, "more figures"),
        ("21/2", "11", None, "not a whole number"),
        ("21/2", "10", None, "not a whole number"),
        ("137/10", "14 rounds", None, "not a whole number"),
        ("21/2", "12", False, "Not yet"),
        ("5", "5!", None, "factorial"),
        ("1/6", "1/6!", None, "factorial"),
        ("1/6", "0.167!!", None, "factorial"),
        ("6", "4!", False, "Not yet"),
        ("1", "99999!", None, "too big"),
        ("1", "(999!)!", None, "too big"),
        ("1", "sqrt(-1)", None, "no square root"),
        ("120", "1,20", False, "Not yet"),
        ("120", "1 20", None, "cannot be read"),
        ("1", "9^9^9^9", None, "too big"),
        ("1", "999999999C499999999", None, "too big"),
        ("1", "0^-1", None, "0 on the bottom"),
        ("1", "(" * 100, None, "cannot be read"),
        ("1", "", None, "no number"),
    ],
)
def test_not_right(answer, typed, right, words):
    marking = bw.Exercise("?", Fraction(answer)).check(typed)
    assert marking.right is right and words in marking.reply


def test_a_unit_is_dropped_if_the_question_has_it_and_it_leaves_the_number_alone():
    marbles = bw.Exercise("Of a thousand marbles, how many are at least half red?", 5)
    assert marbles.check("5 marbles") and marbles.check("5 red marbles")
    for typed in ("5 thousand", "5 thousand marbles", "5 at least", "5 and a half", "5 boxes"):
        assert marbles.check(typed).right is None


def test_a_unit_is_kept_where_the_question_has_two():
    time = bw.Exercise("A round takes 2 minutes. How many seconds is that?", 120)
    assert time.check("120 minutes").right is None and time.check("120")
    assert bw.Exercise("What is the mean gain, or loss?", 1.25).check("1.25 loss").right is None


def test_a_sum_matches_a_computed_answer():
    assert bw.Exercise("?", 1 - (35 / 36) ** 24).check("1-(35/36)^24")
    assert not bw.Exercise("?", 1 - (35 / 36) ** 24).check("1-(35/36)^25")
    assert not bw.Exercise("?", 1 - Fraction(5, 6) ** 200).check("1/1")


def test_a_root_matches_a_computed_answer():
    deviation = bw.Exercise("?", sqrt(35 / 12), {sqrt(35 / 2): "Divide by 12."})
    for typed in ("sqrt(35/12)", "√35/√12", r"\sqrt{\frac{35}{12}}", "(35/12)^(1/2)", "√105/6"):
        assert deviation.check(typed), typed
    assert deviation.check("sqrt(35/12) = 1.708")
    assert deviation.check("sqrt(35/2)").reply == "Divide by 12."
    assert deviation.check("sqrt(2.9166667)").right is False


def test_a_margin_may_have_its_sign_or_be_in_points():
    exact = 2 * sqrt(2 * 0.3 * 0.7 / 800)
    for kind in (None, "chance"):
        margin = bw.Exercise("What is the margin of error?", exact, kind=kind)
        for typed in ("±4.6%", "+/- 0.046", "4.6 points", "±4.6 pts", "4.6 percentage points"):
            assert margin.check(typed), typed
        assert margin.check("2√2 * sqrt(0.3*0.7/800)")
    assert margin.check("0.046 points").right is False
    score = bw.Exercise("What is the mean score?", Fraction(1, 2))
    assert score.check("0.5 points") and score.check("50 points").right is False


def test_a_count_below_one_is_no_chance():
    count = bw.Exercise("How many?", Fraction(2, 3), kind="number")
    assert count.check("0.67").reply == "Right! Exactly, it is 2/3 (0.6667)."
    for typed in ("67%", "66 2/3%", "1/3", "2", "67"):
        marking = count.check(typed)
        assert marking.right is False
        assert not any(word in marking.reply for word in ("happen", "ways", "% sign"))
    assert bw.Exercise("?", Fraction(2, 3)).check("67%")
    with pytest.raises(bw.BeanError, match="Did you mean 'number'"):
        bw.Exercise("?", 1, kind="numbr")


def test_no_reply_to_nonsense_holds_a_number_to_copy():
    for typed in ("help", "a:b", "?"):
        assert not any(map(str.isdigit, bw.Exercise("?", "1/6").check(typed).reply))


def test_a_guess_takes_the_reading_that_is_a_chance_and_a_teacher_is_warned_of_two():
    assert read_chance("1/1,200") == Fraction(1, 1200)
    assert read_chance("12,500%") == Fraction(1, 8)
    with pytest.warns(bw.BeanWarning, match="two ways"):
        bw.Exercise("?", "1,200")


SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "×": operator.mul}
sums = st.recursive(
    st.fractions(0, 9, max_denominator=9).map(lambda value: (str(value), value)),
    lambda inner: st.builds(
        lambda a, sign, b: (f"({a[0]}){sign}({b[0]})", SIGNS[sign](a[1], b[1])),
        inner,
        st.sampled_from(list(SIGNS)),
        inner,
    ),
    max_leaves=6,
)


@given(sums)
def test_sums_agree_with_pythons_fractions(written):
    assert read_number(written[0]).value == written[1]


@given(st.text("0123456789 .,/%-+*^()=excp!√·±½²÷", max_size=14))
def test_any_typing_gets_a_reply(text):
    assert bw.Exercise("?", "1/6").check(text).reply


def test_a_whole_answer_that_is_missed_by_one_is_no_slip_in_rounding():
    assert "round" not in bw.Exercise("84 ÷ 6?", 14).check("13").reply
    assert "rounded" in bw.Exercise("?", "1/6").check("0.16").reply
