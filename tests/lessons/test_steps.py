"""What each sort of step does, right and wrong."""

import pytest

import beanwidgets as bw
from beanwidgets.core.activity import Viewer, answer

from ..widgets.clicking import click
from .doing import do, go_on, send, skip_to, step_of, task_of, view, words


def at(number, step):
    return skip_to(bw.Lesson(number, "Ada Lee"), step)


def task(lesson):
    return step_of(lesson)["task"]


def test_it_asks_for_a_name_and_keeps_nothing_until_it_has_one(tmp_path):
    lesson = bw.Lesson(1, folder=tmp_path)
    assert step_of(lesson) is None and lesson.student is None and lesson.marks == 0
    assert "Type your name" in send(lesson, "sign_in", name="  ")
    assert "60" in send(lesson, "sign_in", name="a" * 61)
    with pytest.raises(bw.BeanError, match="Nobody has given a name"):
        lesson.answer(1, "1")
    assert list(tmp_path.iterdir()) == []
    assert send(lesson, "sign_in", name=" Ada  Lee") is None
    assert lesson.student == "Ada Lee" and lesson.seed == bw.Lesson(1, "ada lee", None).seed
    assert [file.name for file in tmp_path.iterdir()] == ["Ada Lee Lesson 1 progress.json"]


def test_steps_unfold_one_at_a_time():
    lesson = bw.Lesson(1, "Ada")
    assert "not reached" in send(lesson, "go", step=2)
    assert "not reached" in send(lesson, "answer", step=6, text="1/6")
    assert "not reached" in send(lesson, "go", step=-1)
    skip_to(lesson, "What is a chance?")
    assert send(lesson, "go", step=0) is None and send(lesson, "go", step=4) is None
    assert [step["state"] for step in view(lesson)["steps"][:6]] == [
        *("done", "open", "done", "open", "done", "ahead")
    ]


def test_a_prediction_is_needed_then_locked_then_shown_beside_the_result():
    lesson = at(1, "Guess: thirty rolls")
    assert "Make your guess" in send(lesson, "go", step=3)
    assert send(lesson, "predict", text="lots") and task(lesson)["made"] == ""
    assert all("from 0 to 30" in send(lesson, "predict", text=text) for text in ("-3", "31"))
    assert send(lesson, "predict", text="12") is None
    assert "locked" in send(lesson, "predict", text="5")
    go_on(lesson)
    assert "12" not in words(lesson)
    do(lesson)
    assert "Wild Hands in 30 rolls: 12" in words(lesson)
    assert task(lesson)["sentence"].startswith("In 30 rolls, Wild Hand came up 5 times.")


def test_a_tally_counts_undoes_and_stops_when_it_is_full():
    lesson = at(1, "Roll a real die")
    for face in ("6", "red", "red"):
        send(lesson, "count", text=face)
    send(lesson, "uncount")
    assert send(lesson, "count", text="7") and lesson.tally == bw.Tally({"wild": 1, "red": 1})
    for _ in range(28):
        assert send(lesson, "throw") is None
    assert "all 30" in send(lesson, "count", text="red") and lesson.tally.n == 30
    assert bw.read_class(".").tally.n == 2  # Only real rolls are the class's data.


def test_the_solution_opens_after_three_tries_and_that_is_recorded():
    lesson = at(1, "Not a monster")
    question = task_of(lesson)
    for text in ("", "dunno", "1/99", "1/99", "1/98"):
        send(lesson, "answer", text=text)
    assert task(lesson)["tries"] == 2 and "after 3 tries" in send(lesson, "solution")
    send(lesson, "answer", text="2/3")
    assert "not equally likely" in task(lesson)["reply"] and task(lesson)["may_see_solution"]
    assert question.solution not in words(lesson)
    assert send(lesson, "solution") is None and question.solution in words(lesson)
    assert lesson.answer(3, question.answer).right is None and lesson.marks == 0
    (row,) = bw.read_class(".").rows
    assert (row["mark_3"], row["attempts_3"], row["solution_3"]) == (0, 3, 1)


def test_a_mark_stands_and_a_cell_answers_as_the_screen_does():
    lesson = at(1, "Not a monster")
    widget = lesson.widget
    assert lesson.answer("3", str(lesson.questions["3"].answer)).right
    assert widget.view["marks"] == 1 and widget.view["step"]["after"]
    assert click(widget, "answer", step=step_of(lesson)["index"], text="0") is None
    assert lesson.marks == 1 and task(lesson)["tries"] == 1
    with pytest.raises(bw.BeanError, match="question"):
        lesson.answer("12", "1")


def test_hints_for_cells_say_whether_too_few_or_too_many():
    lesson = bw.Lesson(2, "Ada")
    matches = lesson.questions["1"].answer
    assert "something is missing" in lesson.answer(1, "1-1 2-2").reply
    assert "something that does not" in lesson.answer(1, f"{matches} 1-2").reply
    assert lesson.answer(1, "7-7").right is None and lesson.answer(1, "").right is None
    assert lesson.answer(1, " ".join(reversed(matches.split()))).right


def test_a_tree_marks_its_wrong_boxes_and_takes_equal_fractions():
    lesson = at(3, "Grow a tree")
    right = task_of(lesson).answer.split("; ")
    assert "Fill in all 6" in lesson.answer(2, "1/2; ; ; ; ; ").reply
    assert "Look at the box" in lesson.answer(2, "; ".join(["?", *right[1:]])).reply
    assert "add up to 1" in lesson.answer(2, "; ".join([*right[:5], "99/100"])).reply
    assert task(lesson)["wrong_blanks"] == [5] and task(lesson)["tries"] == 1
    assert lesson.answer(2, "; ".join(f"{part} * 2/2" for part in right)).right


def test_an_experiment_drops_a_doubled_click_and_ends_at_its_limit():
    lesson = at(1, "Roll, roll, roll")
    for _ in range(2):
        assert send(lesson, "run", rev=0, many=10, which=0) is None
    assert task(lesson)["trials"] == 10 and send(lesson, "run", rev=10, many=10**9, which=0)
    for _ in range(11):
        send(lesson, "run", rev=task(lesson)["trials"], many=1000, which=0)
    assert task(lesson)["trials"] == 10_000 and task(lesson)["full"]
    assert task(bw.Lesson(1, "Ada Lee")) == task(lesson)


def test_writing_past_the_limit_is_refused_and_what_was_there_stays():
    lesson = at(1, "Explain it")
    send(lesson, "draft", text="Because.")
    assert "2,000" in send(lesson, "draft", text="a" * 2001)
    assert task(lesson)["text"] == "Because."


def test_a_lessons_table_cannot_be_changed_and_every_game_is_kept():
    lesson = at(5, "Play alone")
    assert task(lesson)["board"]["setup"] is None and task(lesson)["board"]["chances"] is None
    do(lesson)
    lengths = [game.length for game in bw.Lesson(5, "Ada Lee").games]
    assert len(lengths) == 3 and lengths == [game.length for game in lesson.games]


def test_a_viewer_who_does_not_teach_cannot_become_someone_else():
    lesson = bw.Lesson(1)
    send(lesson, "sign_in", name="Ada")
    student = Viewer(frozenset({0}))
    for command in ({"action": "sign_in", "name": "Ben"}, {"action": "sign_out"}):
        assert answer(lambda c=command: lesson.activity.handle(student, c))["error"]
    assert lesson.student == "Ada" and not lesson.activity.view(student)["may_change_student"]


@pytest.mark.parametrize(
    ("lesson", "message"),
    [
        (0, "1 to 18"),
        (19, "1 to 18"),
        (None, "number from 1"),
        ("mine.md", "mine.md"),
        ("a.ipynb", "Markdown"),
    ],
)
def test_a_lesson_that_is_not_there_is_explained(lesson, message):
    with pytest.raises(bw.BeanError, match=message):
        bw.Lesson(lesson)


def test_a_childs_ways_of_typing_get_a_reply_that_fits():
    lesson = bw.Lesson(1, "Ada")
    assert all("between 0 and 1" in lesson.answer(2, text).reply for text in ("7/6", "500", "-1"))
    assert lesson.answer(2, "1\\3").right and lesson.answer(3, "nine out of twelve").right
    # It costs no try whether it is right or wrong, so it gives nothing away.
    assert [lesson.answer(4, f"{n} out of 66").right for n in (11, 12)] == [None, None]
    assert lesson.answer(4, "11 Wild Hands").right
