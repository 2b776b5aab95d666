"""What a teacher's own lesson can hold besides beans."""

import base64
import io
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from PIL import Image

import beanwidgets as bw

from .doing import do, send, step_of, task_of, words
from .test_sources import START, mine


def block(kind, *lines, before=""):
    return mine(START + before + "\n".join([f"```{kind}", *lines, "```"]))


@pytest.mark.parametrize(
    ("of", "event", "chance"),
    [
        ('dice(3, {"H": 1, "T": 1})', 'how_many("H", outcome) == 2', "3/8"),
        ("coins(8)", '"T" not in outcome', "1/256"),
        ("dice(2, 8)", "first + second == 9", "1/8"),
        ("dice(2, {1: 1, 2: 1, 3: 1, 4: 1})", "max(outcome) == 4", "7/16"),
        ('spins(2, ["win", "lose", "lose"])', "first == second", "5/9"),
        ('flips({"ace": 4, "other": 48})', 'outcome == ("ace", "ace")', "1/221"),
        ('flips({"red": 200, "white": 300}, 1)', 'first == "white"', "3/5"),
    ],
)
def test_coins_numbered_dice_spinners_and_any_bag(of, event, chance):
    lesson = block("share", f"of: {of}", f"event: {event} | It")
    do(lesson)
    assert f"The exact chance is {chance} " in step_of(lesson)["task"]["findings"][0]


def test_a_histogram_of_hundreds_or_of_small_fractions_finds_its_own_bars():
    for lines in (
        ['of: times_rolled("red", 600)'],
        ["of: coins(4)", 'measure: how_many("heads", outcome) / 4'],
    ):
        lesson = block("histogram", *lines, "name: It")
        do(lesson)
        rows = step_of(lesson)["task"]["chart"]["rows"]
        assert 5 <= len(rows) <= 60 and sum(int(row[1]) for row in rows) == 1000


def test_a_tolerance():
    lesson = block("number", "answer: 100 / 3", "tolerance: 0.1", "mistake: 50 | Half.")
    judge = task_of(lesson).judge
    texts = ["100/3", "33.4", "33.25", "33", "33.5", "50.05", "x"]
    assert [judge(text).right for text in texts] == [True, True, True, None, False, False, None]
    assert judge("50.05").reply == "Half." and not task_of(lesson).was_ever_right("33")


def test_a_value_may_be_named_as_a_function_is():
    before = "```let\nmean = mean([1, 2, 6])\n```\n"
    lesson = block("number", "answer: mean + permutations(5, 2) + factorial(4)", before=before)
    assert lesson.questions["1"].answer == 47


def test_mathematics_has_a_students_values_and_prices_are_left_alone():
    text = "```let\nn = 1250\n```\nIt is $\\frac{\\var{n}}{x^2} + \\var{1/3}$, for $2 or ${n}-${n}."
    lesson = mine(START + text)
    assert words(lesson).endswith("It is (1,250)/(x^2)+1/3, for $2 or $1,250-$1,250.")
    assert lesson.worksheet().count("<mfrac>") == 2
    hostile = mine(START + r"$\href{javascript:x}{y} \text{<b>} \style{color:red}{z}$").worksheet()
    assert not re.search("javascript|<b>|color:red", hostile.split("</style>")[1])


def test_a_picture_is_shrunk_stripped_and_travels_with_the_source():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret camera"
    Image.new("RGB", (3000, 1500), "red").save("my die (1).jpg", exif=exif)
    lesson = mine(START + "![A <b>die](my die (1).jpg) <!-- ![](gone.png) -->")
    Path("my die (1).jpg").unlink()
    copy = bw.Lesson(lesson.copy_source("copy.md"), "Ada", None)
    picture = step_of(copy)["words"][1]["inside"][0]["attributes"]
    data = base64.b64decode(picture["src"].split(",")[1])
    assert Image.open(io.BytesIO(data)).size == (450, 900) and b"Secret" not in data
    assert picture["alt"] == "A <b>die" and 'alt="A &lt;b&gt;die"' in copy.worksheet()


def test_a_tally_of_a_coin_is_no_part_of_the_classs_die():
    lesson = block("tally", "rolls: 4", "faces: coin", "watch: heads")
    for face in ("H", "heads", "tails"):
        assert send(lesson, "count", text=face) is None
    assert "2/3" in step_of(lesson)["task"]["sentence"] and send(lesson, "count", text="red")
    assert lesson.tally.n == bw.read_class(".").tally.n == 0


def test_undo_takes_back_the_last_roll_of_either_sort():
    lesson, states = block("tally", "rolls: 9"), []
    for action, text in [
        ("count", "1"),
        ("throw", ""),
        ("count", "2"),
        ("throw", ""),
        ("count", "3"),
    ]:
        states.append(step_of(lesson)["task"])
        send(lesson, action, text=text)
    while states:
        lesson = bw.Lesson("mine.md", "Ada")
        send(lesson, "uncount")
        assert step_of(lesson)["task"] == states.pop()


ASKED = ("chance: 1/2 | Heads", "ask: Where?", "right: Halfway", "wrong: At the top | Look again.")


def test_the_chart_is_read_before_it_is_explained():
    lesson = block("share", *ASKED)
    assert "Get to" in send(lesson, "read", text="Halfway")
    send(lesson, "run", rev=0, many=1000, which=0)
    send(lesson, "read", text="At the top")
    step = step_of(lesson)
    assert step["task"]["reading"]["reply"] == "Look again." and step["to_do"]
    assert "exact" not in str(step["task"]["findings"])
    ticks = [Fraction(tick["label"].replace(",", "")) for tick in step["task"]["chart"]["x_ticks"]]
    assert ticks == list(range(0, 1001, 200))
    send(lesson, "read", text="Halfway")
    assert not step_of(lesson)["to_do"] and "exact" in str(step_of(lesson)["task"]["findings"])


def test_an_experiment_that_was_done_before_it_had_a_question_stays_done():
    do(block("share", ASKED[0]))
    lesson = block("share", *ASKED)
    send(lesson, "run", rev=1000, many=10, which=0)
    assert not step_of(lesson)["to_do"] and step_of(lesson)["task"]["reading"] is None


@pytest.mark.parametrize(("guess", "told"), [("5", "spot on"), ("8", "3 above"), ("1", "4 below")])
def test_a_guess_is_told_how_it_did(guess, told):
    lesson = block("predict", "answer: 5 | It is 5.")
    send(lesson, "predict", text=guess)
    assert "It is 5" not in words(lesson)
    send(lesson, "go", step=1)
    assert f"It is 5. Your guess was {told}" in words(lesson)


@pytest.mark.parametrize(
    ("text", "is_done"),
    [
        ("idk", False),
        ("no no no no no", False),
        ("Dice have no memory", True),
        ("骰子没有记忆所以不变", True),
    ],
)
def test_one_word_is_no_explanation(text, is_done):
    lesson = block("write")
    send(lesson, "draft", text=text)
    assert (step_of(lesson)["to_do"] == "") == is_done


def test_the_first_ten_keep_their_questions():
    """As they were released, for one student."""
    released = json.loads((Path(__file__).parent.parent / "samples/questions-v1.json").read_bytes())
    for number, questions in released.items():
        now = bw.Lesson(int(number), "Ada", None).questions
        assert [[label, q.step, str(q.answer)] for label, q in now.items()] == questions


def test_lesson_3_scores_each_pair():
    game = bw.Lesson(3, "Ada", None).game.play_out()
    assert game.scores[0] == len(game.pairs[0]) > 0


def test_a_listed_mistake_is_wrong_even_within_the_tolerance():
    lines = "answer: 1201/5525", "tolerance: 0.01", "mistake: 1 - (48/52)^3 | Not put back."
    judge = block("chance", *lines).questions["1"].judge
    assert [judge(text).reply for text in ("1-(48/52)^3", "0.213")] == ["Not put back."] * 2
    assert judge("0.22").right and judge("0.225").right


@pytest.mark.parametrize(
    ("latex", "reads"),
    [
        (r"\var{-3}^2", "((−3))^2"),
        (r"\var{1/2}^2", "((1/2))^2"),
        (r"2\var{1/2}", "2(1/2)"),
        (r"\var{2}\var{3}", "2(3)"),
        (r"x = \var{-3} - \var{-3}", "x=−3−(−3)"),
        (r"\var{3}^2", "3^2"),
        (r"P = 50% + 10\%", "P=50%+10%"),
        (r"{52 \choose 5}", "(52 C 5)"),
        (r"{}^{52}C_5", "^52C_5"),
    ],
)
def test_mathematics_means_what_was_written(latex, reads):
    assert f'"alttext": "{reads}"' in json.dumps(
        step_of(mine(START + f"So ${latex}$.")), ensure_ascii=False
    )


@pytest.mark.parametrize(
    ("kind", "lines", "says"),
    [
        ("chance", ["answer: 0.34", "tolerance: 2"], "write 0.02 or 2%"),
        ("table", ["heads: A | B", "row: Cards | ?"], "answer after its"),
        ("shade", ["sets: Red | King", "event: Red and not King"], "“Red” is A"),
        ("number", ["answer: 5!"], "Write factorial"),
        ("number", ["answer: 52C5"], "Write factorial"),
        ("sampler", ["die: 6", "must change: yes"], "what may be changed"),
    ],
)
def test_a_natural_slip_is_told_its_fix(kind, lines, says):
    with pytest.raises(bw.BeanError, match=says):
        block(kind, *lines)


def test_a_sampler_that_must_be_changed_is_not_done_by_running_it():
    lesson = block("sampler", "die: 6", "change: draws", "must change: yes")
    send(lesson, "run", rev=0, many=1000, which=0)
    assert "change the model" in step_of(lesson)["to_do"]
    do(lesson)
    assert step_of(lesson)["task"]["trials"] == 1000
