from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import beanwidgets as bw
from beanwidgets.classroom.positions import jumble_position, moonbeans_position
from beanwidgets.core.text.reading.answers import read_number


def sixth():
    return bw.Exercise.from_game(bw.Jumble(1), "wild")


@pytest.mark.parametrize(
    "typed",
    [
        "1/6",
        " 2 / 12 ",
        "0.167",
        "0,167",
        ".17",
        "16.7%",
        "16,7 %",
        "17%",
        "1 in 6",
        "1 OUT OF 6",
        "⅙",
        "１／６",
        1 / 6,
        0.17,
        Fraction(1, 6),
        "0.1667",
    ],
)
def test_right_answers(typed):
    assert sixth().check(typed).right is True


@pytest.mark.parametrize(
    ("typed", "right", "words"),
    [
        ("0.16", False, "rounded"),
        ("0.170", False, "Not yet"),
        ("17/100", False, "Not yet"),
        ("0.2", False, "ways it does not"),
        ("5/6", False, "does not happen"),
        ("83%", False, "does not happen"),
        ("16.7", False, "% sign"),
        ("1:5", None, "odds"),
        ("1/0", None, "0 on the bottom"),
        ("__import__('os')", None, "cannot be read"),
        ("9" * 5000, None, "cannot be read"),
        ("1e99999", None, "cannot be read"),
        (float("nan"), None, "Write a fraction"),
    ],
)
def test_other_answers_get_a_fitting_reply(typed, right, words):
    marking = sixth().check(typed)
    assert marking.right is right and words in marking.reply


def test_more_figures_are_asked_for_when_a_mistake_rounds_the_same():
    game = bw.MoonBeans(1, recipes=[bw.moonbeans.Recipe("Potion", "RB", 3)])
    exercise = bw.Exercise.from_game(game, game.recipes[0])
    assert exercise.check("0.021").right is None and exercise.check("0.02").right is None
    assert exercise.check("0.0213")
    assert "with replacement" in exercise.check("128/6084").reply
    assert "one order" in exercise.check("32/3003").reply


def test_replacement_is_recognised_in_the_tiny_pool():
    exercise = bw.Exercise.from_game(bw.MoonBeans(1, tokens="tiny"), "pair")
    assert exercise.answer == Fraction(1, 3)
    assert "with replacement" in exercise.check("20/49").reply


@given(st.fractions(Fraction(1, 1000), 1, max_denominator=5000), st.integers(2, 8))
def test_a_correct_rounding_is_never_marked_wrong(answer, figures):
    rounded = Context(figures, ROUND_HALF_UP).divide(answer.numerator, answer.denominator)
    assert bw.Exercise("?", answer).check(str(rounded)).right is not False


@given(st.text() | st.text("0123456789.,/%-+e inof½²٣", max_size=12))
def test_any_text_is_a_number_or_a_bean_error(text):
    try:
        value = read_number(text).value
    except bw.BeanError:
        return
    try:
        assert value == Fraction(text)
    except ValueError:  # A form that Python does not read, such as "1 in 6".
        assert isinstance(value, Fraction)


@pytest.mark.parametrize(
    ("computed", "typed"),
    [(0.41666666666666663, "5/12"), (0.49999999999999994, "0.5"), (13.70000000002, "137/10")],
)
def test_rounding_noise_in_a_computed_answer_does_not_fail_the_exact_one(computed, typed):
    assert bw.Exercise("?", computed).check(typed)


def test_an_answer_that_is_no_simple_fraction_is_left_alone():
    assert float(bw.Exercise("?", 14.912290396494).answer) == 14.912290396494
    assert bw.Exercise("?", 0.5000001).check("1/2").right is False


@pytest.mark.parametrize("student", ["Ada/Ben", "../Ada", "~Ada", "Zoë: who?", ".Ada"])
def test_work_is_handed_in_under_any_name(student, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quiz = bw.Quiz("Lesson 1", student)
    quiz.ask("1", sixth()).check("1/6")
    assert "1 of 1 right" in quiz.hand_in(bw.Jumble([student]).play_out())
    (row,) = bw.read_class(tmp_path).rows
    assert (row["student"], row["marks"], row["winner"]) == (student, 1, student)


def test_seeds_give_students_different_positions():
    answers = {bw.Exercise.from_game(moonbeans_position(seed), "pair").answer for seed in range(30)}
    assert len(answers) > 10
    assert (
        jumble_position("Ada").hands == jumble_position("Ada").hands != jumble_position("Ben").hands
    )


def test_the_browser_is_not_sent_the_answer():
    exercise = bw.Exercise.from_game(bw.MoonBeans(1), "pair")
    assert "365" not in str({**exercise.widget.view, "picture": ""})


def test_a_folder_of_work_becomes_a_table(tmp_path):
    import csv

    names = ["Ada", "=HYPERLINK(1)", "Zoë"]
    for seed, name in enumerate(names):
        game = bw.Jumble([name, bw.jumble.Leader()], seed=seed)
        game.guess("draw", 0.5)
        game.play_out().save(tmp_path / f"{seed}.json")
    quiz = bw.Quiz("Lesson 1", "ada")
    quiz.ask("1", sixth()).check("1/6")
    quiz.ask("1", sixth())
    quiz.ask("2", sixth()).check("1/2")
    quiz.save(tmp_path / "answers.json")
    (tmp_path / "torn.json").write_text('{"format": "beanwid')
    results = bw.read_class(tmp_path)
    frame = results.to_frame().set_index("student")
    assert list(results.problems) == ["torn.json"] and len(frame) == 3
    assert frame.loc["ada", ["marks", "out_of", "guesses", "brier"]].tolist() == [1, 2, 1, 0.25]
    assert frame.loc["Zoë", "length"] == game.round
    assert results.plot().get_legend_handles_labels()[1] == ["Exact", "The class"]
    results.save(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'=HYPERLINK(1)" in cells and not any(cell.startswith("=") for cell in cells)


def test_every_sample_of_every_format_still_opens():
    results = bw.read_class(Path(__file__).parent.parent / "samples")
    own_rules = [name for name, why in results.problems.items() if "your own rules" in why]
    assert len(own_rules) == 4
    read_elsewhere = {
        "cards-v1.json",
        "questions-v1.json",
        "records-v1.json",
        "room-v1.sqlite",
        "room-v2.sqlite",
        "room-v3.sqlite",
        "room-v4.sqlite",
        "room-v5.sqlite",
        "suspend-data-v1.txt",
        "tally-v1.csv",
    }
    assert set(results.problems) - set(own_rules) == read_elsewhere
    assert results.to_frame().marks.dropna().tolist() == [1, 6, 2] and len(results.games) == 5
