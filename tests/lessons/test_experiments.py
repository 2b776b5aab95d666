"""The experiments' numbers, and the figures that the lessons' prose quotes, by other routes."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import beanwidgets as bw
from beanwidgets.classroom.lessons.reading import spaces
from beanwidgets.classroom.lessons.reading.functions import bully
from beanwidgets.classroom.lessons.reading.source import open_source

from .doing import do, send, skip_to, step_of
from .second_routes import numbers

FAIR = [1 / 6] * 6


def run(number, step, times, name="Ada"):
    lesson = skip_to(bw.Lesson(number, name, None), step)
    for i in range(times):
        task = step_of(lesson)["task"]
        send(lesson, "run", rev=task["trials"], many=task["buttons"][-1][0], which=i % 3)
    do(lesson)
    return step_of(lesson)["task"]


@pytest.mark.parametrize(
    ("number", "step", "chances"),
    [
        (1, "Roll, roll, roll", ["1/6"]),
        (1, "Does the die remember?", ["1/6", "1/6"]),
        (2, "A thousand rounds", ["1/6", "11/36"]),
        (2, "Does one die tell on the other?", ["1/6", "1/6"]),
        (3, "A thousand first turns", ["1/3"]),
        (3, "With and without", ["1/3", "20/49"]),
        (4, "Keep only some turns", ["4/7", "1/2"]),
        (4, "Both ways round", ["1/2", "6/7"]),
        (10, "Try it and see", ["1/3", "3/5"]),
        (11, "Play it thousands of times", ["5/9", "4/9"]),
        (13, "Owl against Fox", ["22/27"]),
        (15, "Draw a card", ["1/4", "11/26"]),
    ],
)
def test_a_share_settles_on_its_exact_line(number, step, chances):
    findings = run(number, step, 10)["findings"][-len(chances) :]
    for finding, chance in zip(findings, chances, strict=True):
        hits, counted = numbers(finding.split(": ")[1])[:2]
        assert f"The exact chance is {chance} " in finding
        assert stats.binomtest(hits, counted, float(Fraction(chance))).pvalue > 1e-4


@pytest.mark.parametrize(
    ("number", "step", "first_bars"),
    [
        (5, "Wait for it", stats.geom(1 / 6).pmf([1, 2, 3])),
        (5, "Whole games", [math.factorial(5) / 6**5]),
        (6, "Everybody's samples", stats.binom(20, 1 / 6).pmf(range(8))),
        (7, "What fair dice do", []),
    ],
)
def test_a_histogram_fills_its_exact_outline(number, step, first_bars):
    rows = run(number, step, 10)["chart"]["rows"]
    seen, expected = (np.array([float(numbers(row[i])[0]) for row in rows]) for i in (1, 2))
    assert seen.sum() == 10_000 and expected.sum() == pytest.approx(10_000, abs=2)
    assert expected[: len(first_bars)] == pytest.approx(10_000 * np.array(first_bars), abs=0.051)
    assert stats.chisquare(seen, expected * 10_000 / expected.sum()).pvalue > 1e-4


def test_the_intervals_cover_95_percent_and_each_miss_is_a_miss():
    shares = np.arange(289) / 288
    catches = abs(shares - 1 / 6) <= 2 * np.sqrt(shares * (1 - shares) / 288)
    coverage = stats.binom(288, 1 / 6).pmf(range(289))[catches].sum()
    task = run(6, "Catch the truth", 20)
    assert f"{coverage:.1%}" == "95.0%" and "95.0% catch it" in task["findings"][0]
    assert stats.binomtest(numbers(task["findings"][0])[0], 2000, coverage).pvalue > 1e-4
    (truth,), spans = task["chart"]["levels"], task["chart"]["spans"]
    assert len(spans) == 100 and any(span["missed"] for span in spans)
    assert all(span["missed"] != (span["low"] <= truth <= span["high"]) for span in spans)


def test_belief_follows_bayes_rule_roll_by_roll():
    belief = bw.Distribution(dict.fromkeys("ABC", 1))
    for _, seen, *shown in run(10, "Find the loaded die", 3)["chart"]["rows"][1:]:
        rolled, wild = seen.split()[1], "Wild Hand" in seen
        if_loaded = Fraction(1, 2) if wild else Fraction(1, 10)
        belief = belief.update({d: if_loaded if d == rolled else Fraction(1, 6) for d in "ABC"})
        for die, percent in zip("ABC", shown, strict=True):
            assert float(numbers(percent)[0]) == pytest.approx(100 * belief.prob(die), abs=0.1)


def chi_squares(chances):
    counts = np.random.default_rng(1).multinomial(60, chances, 200_000)
    return ((counts - 10) ** 2).sum(axis=1) / 10


def test_exact_p_values_agree_with_rolling():
    fair = chi_squares(FAIR)
    for statistic in (2, 5, 8, 11, 15):
        assert float(spaces.p_value(statistic, 60)) == pytest.approx(
            (fair >= statistic).mean(), abs=0.004
        )


def says(number, words):
    return words in " ".join(open_source(number).text.split())


def test_what_the_lessons_say_of_dice():
    assert says(1, "1 student in 65") and round(6**6 / math.factorial(6)) == 65
    assert says(1, "Most lie from 2 to 8") and stats.binom(30, 1 / 6).pmf(range(2, 9)).sum() > 0.9
    assert says(2, "about 67%") and round(stats.binom(6, 1 / 6).sf(0), 2) == 0.67
    wait = stats.geom(1 / 6)
    assert says(5, "only 4") and wait.median() == 4 and wait.sf(6) == pytest.approx(1 / 3, abs=0.01)
    waits = [100 / missing for missing in range(1, 101)]
    assert says(5, f"{sum(waits[:5]):.0f} more stickers, against about {sum(waits[5:]):.0f}")
    at_most = stats.binom(20, 1 / 6).cdf
    assert says(6, "usually 6, 7 or 8") and at_most(8) ** 30 - at_most(5) ** 30 > 0.85
    assert (
        says(7, "once in 13,000")
        and round(1 / stats.multinomial(60, FAIR).pmf([10] * 6), -3) == 13_000
    )
    commonest = np.random.default_rng(1).multinomial(60, FAIR, 20_000).max(axis=1)
    assert says(7, "12 to 16 times") and np.isin(commonest, range(12, 17)).mean() > 0.85
    assert says(7, "one time in twenty") and round(1 / spaces.p_value(11, 60)) in (19, 20)
    caught = (chi_squares(np.array([2, 2, 2, 2, 2, 3]) / 13) >= 11).mean()
    assert says(7, "six tests in seven") and round(1 / caught) == 7


def test_what_guesses_are_told():
    at_most = stats.binom(20, 1 / 6).cdf(range(21)) ** 30
    assert says(6, "likeliest answer is 7") and np.diff(at_most).argmax() + 1 == 7
    commonest = np.random.default_rng(1).multinomial(60, FAIR, 20_000).max(axis=1)
    assert says(7, "about 14 times") and round(commonest.mean()) == 14
    assert says(14, "right: About 1 time in 2") and round(stats.binom(4, 1 / 6).sf(0), 1) == 0.5
    two_aces = stats.hypergeom(52, 4, 5).pmf(2)
    assert says(16, "right: About 1 hand in 25") and round(1 / two_aces) == 25
    assert says(16, "{103,776}{2,598,960}") and two_aces == pytest.approx(103_776 / 2_598_960)
    assert says(16, f"{math.comb(49, 6):,}") and says(16, f"There are {math.comb(11, 2)}.")
    assert says(12, "20% and 40%") and stats.hypergeom(200, 60, 100).pmf(range(20, 41)).sum() > 0.99


def test_what_the_lessons_say_of_games():
    alone, two = (bw.Jumble(n).forecast().length.mean() for n in (1, 2))
    assert says(8, f"{two:.1f} rounds, against {alone:.1f}")
    shown = skip_to(bw.Lesson(9, "Ada", None), "The exact answer")
    table = re.findall(r"'([\d.]+)%'", str(step_of(shown)["words"]))
    worst, _, leader, _ = chances = [float(percent) / 100 for percent in table[:4]]
    assert chances == sorted(chances) and says(9, "about 4 games in 100")
    assert round(leader - worst, 2) == 0.04
    others = [bw.jumble.Leader()] * 2
    wins = sum(bw.Jumble([bully, *others], seed=i).play_out().winners == (0,) for i in range(1000))
    assert stats.binomtest(wins, 1000, worst).pvalue > 1e-4
    ahead = stats.binom(20, leader).pmf(range(21)) @ stats.binom(20, worst).sf(range(21))
    assert says(9, "one time in three") and round(1 / ahead) == 3


def test_the_mystery_dies_first_sixty_rolls_are_tested():
    lesson = skip_to(bw.Lesson(7, "Ada", None), "Back to the mystery die")
    for rev in range(0, 60, 10):
        assert "p-value" not in str(step_of(lesson)["task"]["findings"])
        send(lesson, "run", rev=rev, many=10, which=0)
    counted, tested = step_of(lesson)["task"]["findings"]
    expected = stats.chisquare(numbers(counted)[1:])
    _, statistic, _, p_value = numbers(tested.removesuffix("."))
    assert statistic == pytest.approx(expected.statistic)
    assert p_value == pytest.approx(expected.pvalue, abs=0.03)
    send(lesson, "run", rev=60, many=1000, which=0)
    assert step_of(lesson)["task"]["findings"][1] == tested
