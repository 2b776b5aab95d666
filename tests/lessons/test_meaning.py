"""What a teacher writes means what it seems to, or is reported with its line."""

import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.nodes import plain
from beanwidgets.classroom.lessons.plan import Plan
from beanwidgets.classroom.lessons.reading.source import read_source
from beanwidgets.classroom.paper import lesson_pages

ROLLS = list(product(range(1, 7), repeat=2))
COINS = 'stages({"H": 1, "T": 1}, {"H": {"H": 1, "T": 1}, "T": {"H": 1, "T": 1}})'
SPINS = "stages({1: 1, 2: 1}, {1: {1: 1, 2: 1}, 2: {1: 1, 2: 1}})"
BAG = 'flips({"red": 2, "blue": 2})'


def step(text):
    """The text starts on line 3, or 4 if it is a block, which needs words above it."""
    text = f"Go.\n{text}" if text.startswith("```") else text
    return Plan(read_source("mine", "mine.md", f"# Mine\n## One\n{text}"), 1).steps[0]


def chance(event, of="dice(2)"):
    (only,) = step(f"```share\nof: {of}\nevent: {event} | It\n```").task._events  # noqa: SLF001
    return only.exact


def chart(measure, of="dice(2)"):
    block = f"```histogram\nof: {of}\nmeasure: {measure}\nname: It\n```"
    return step(block).task._exact  # noqa: SLF001


@pytest.mark.parametrize(
    ("event", "test"),
    [
        ("first != 6", lambda a, b: a != 6),
        ('first == "Red"', lambda a, b: a == 3),
        ('"Wild Hand" != second', lambda a, b: b != 6),
        ('first != "6"', lambda a, b: a != 6),
        ("first > second", lambda a, b: a > b),
        ('first <= "green"', lambda a, b: a <= 2),
        ("2 < first < 5", lambda a, b: 2 < a < 5),
        ("first + second == 7", lambda a, b: a + b == 7),
        ("sum(outcome) >= 10", lambda a, b: a + b >= 10),
        ("first * second % 2 == 0", lambda a, b: a * b % 2 == 0),
        ("6 not in outcome", lambda a, b: 6 not in (a, b)),
        ('first not in [1, "Green"]', lambda a, b: a > 2),
        ('first not in {"Red": 1}', lambda a, b: a != 3),
        ('first not in ("Red")', lambda a, b: a != 3),
        ("outcome != [6, 6]", lambda a, b: (a, b) != (6, 6)),
        ("outcome not in [[1, 2], (2, 1)]", lambda a, b: a + b != 3),
        ('set(outcome) != set([1, "Green"])', lambda a, b: a + b != 3),
        ("how_many(6, outcome) == 0", lambda a, b: 6 not in (a, b)),
        ("max(outcome) == 4", lambda a, b: max(a, b) == 4),
    ],
)
def test_an_event_about_dice_is_the_one_about_numbers(event, test):
    ways = sum(test(*roll) for roll in ROLLS)
    assert chance(event) == Fraction(ways, 36)
    cells = step(f"```cells\nrows: FACES\ncolumns: FACES\nevent: {event}\n```").task
    assert len(cells.answer.split()) == ways


@pytest.mark.parametrize(
    ("measure", "number"),
    [
        ("first + second", sum),
        ("max(outcome)", max),
        ("abs(first - second)", lambda roll: abs(roll[0] - roll[1])),
        ("len(set(outcome))", lambda roll: len(set(roll))),
    ],
)
def test_a_measure_of_dice_is_a_number(measure, number):
    ways = Counter(map(number, ROLLS))
    assert chart(measure) == {value: Fraction(n, 36) for value, n in ways.items()}


def test_words_and_numbers_of_the_teachers_own():
    assert chance("outcome != 6", "dice(1)") == Fraction(5, 6)
    assert chance('first != "Blue"', BAG) == chance('first == "h"', COINS) == Fraction(1, 2)
    assert chance('first != "monster"', BAG) == 1
    assert list(chart("first + second", COINS)) == ["HH", "HT", "TH", "TT"]
    assert list(chart("first + second", SPINS)) == [2, 3, 4]
    assert "red and blue" in chart('first + " and " + second', BAG)
    mixed = '```cells\ncolumns: [-1, 1/2, 2, "miss"]\nevent: first != "miss" and first < 1\n```'
    assert step(mixed).task.answer == "1 2"


@pytest.mark.parametrize(
    ("of", "event", "message"),
    [
        ("dice(2)", 'first != "rde"', "Did you mean 'red'"),
        ("dice(2)", 'first != "blue"', "cannot come up"),
        ("dice(2)", 'first == "red" or second in ["gren"]', "Did you mean 'green'"),
        ("dice(2)", 'first != ["red", "green"]', "one of several"),
        ("dice(2)", "outcome != 7", "number of parts"),
        ("dice(3)", "outcome != (6, 6)", "number of parts"),
        ("dice(2)", "first == 6 & second == 6", "“and” for &"),
        (BAG, "first != 6", "is a word"),
        (BAG, "first > second", "is a word"),
        (BAG, "first + second != 7", "is a word"),
        (COINS, 'first != "heads"', "Choose from 'H' or 'T'"),
    ],
)
def test_an_event_that_cannot_mean_anything_is_reported(of, event, message):
    with pytest.raises(bw.BeanError, match=f"line 6: .*{message}"):
        chance(event, of)


def test_a_pick_from_a_set_is_the_same_in_every_run():
    lets = "a = pick(list(set(COLOURS)))\nb = shuffled(set(FACES) - set([a]))"
    task = "```write\nlook for: {a}, {b}\n```"
    Path("mine.md").write_text(f"# Mine\n## One\n```let\n{lets}\n```\nSay.\n{task}")
    code = "import beanwidgets as bw; print(bw.Lesson('mine.md', 'Ada').key())"

    def key(order):
        settings = {**os.environ, "PYTHONHASHSEED": order, "PYTHONIOENCODING": "utf-8"}
        return subprocess.check_output([sys.executable, "-c", code], env=settings)

    assert key("1") == key("2") and b"purple" in key("3")


def test_comments_are_hidden_and_keep_the_lines_in_place():
    text = "One<!-- a note --> two. <!— dashes —>\n\n<!--\n## Old\n\n{gone}\n-->\n\nThree."
    assert plain(step(text).words) == "One two. Three."
    with pytest.raises(bw.BeanError, match="line 11: “gone”"):
        step(text + " {gone}")
    with pytest.raises(bw.BeanError, match="line 4: This comment is never closed"):
        step("One.\n<!-- The answer is 4.")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        *((same, same) for same in ("2*3*4", "n*p*(1-p)", "(1/6)*(5/6)*(5/6)", "2**3 or 3**2")),
        ("{2}*{3}*.5", "2*3*.5"),
        ("**2*3*4** and *so 2*3*", "<b>2*3*4</b> and <i>so 2*3</i>"),
        ("*t*(1), the *n*th, 2*x*, **{6}**", "<i>t</i>(1), the <i>n</i>th, 2<i>x</i>, <b>6</b>"),
    ],
)
def test_a_star_between_numbers_is_a_sign(text, drawn):
    assert lesson_pages.drawn(*step(text).words) == f"<p>{drawn}</p>"


def test_a_list_keeps_its_numbers():
    drawn = lesson_pages.drawn(*step("3. a\n5. b\n\nThen\n\n1. c\n1. d").words)
    assert '<ol><li value="3">a</li><li value="5">b</li></ol>' in drawn
    assert '<ol><li value="1">c</li><li>d</li></ol>' in drawn


def test_a_bar_in_a_conditional_chance_is_text():
    options = "right: P(A|B)\nwrong: P(B|A) | Reversed.\nwrong: P(B | (not A)) | No.\n"
    task = step(f"```choice\n{options}wrong: a \\| b | No.\nwrong: :( | Sad.\n```").task
    assert set(task.options) == {"P(A|B)", "P(B|A)", "P(B | (not A))", "a | b", ":("}
    with pytest.raises(bw.BeanError, match="line 5: This row has more cells"):
        step("| Event | Chance |\n|---|---|\n| P(A|B) | 1/2 |")
    assert "P(A|B) 1/2" in plain(step("| | Chance |\n|---|---|\n| P(A\\|B) | 1/2 |").words)


def test_chances_that_do_not_add_up_are_reported():
    uneven = COINS.replace('{"H": 1, "T": 1}', '{"H": 0.3, "T": 0.6}', 1)
    with pytest.raises(bw.BeanError, match=r"line 5: .*add up to 0\.9"):
        chance('first == "H"', uneven)
