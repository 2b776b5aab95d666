"""A mark is earned once on screen, and is checked again from what was typed."""

import json
import shutil
from pathlib import Path

import pytest

import beanwidgets as bw

from .doing import EVERY_LESSON, finish, send, skip_to, step_of
from .test_keeping import FILE, SAMPLE, get_right

OWN = "# Own\n\n## Ask\n\nHow many?\n\n```number\nanswer: {}\n```\n"


def claim(file, typed, place=0, **more):
    data = json.loads(file.read_text(encoding="utf-8"))
    work = [work for work in data["work"] if work.get("label")][place]
    work |= {"tries": [{"typed": typed, "right": True, "reply": "", "mistake": ""}], **more}
    file.write_text(json.dumps(data), encoding="utf-8")


def test_a_right_answer_after_the_last_try_earns_nothing():
    lesson = bw.Lesson(1, "Ada", None)
    for n in range(50):
        assert lesson.answer("2", f"1/{1000 + n}").right is False
    with pytest.raises(bw.BeanError, match="50 tries"):
        get_right(lesson, "2")
    assert lesson.marks == 0


@pytest.mark.parametrize(("wrong_tries", "marks"), [(0, 1), (2, 1), (3, 0)])
def test_the_last_option_left_earns_nothing(wrong_tries, marks):
    lesson = bw.Lesson(1, "Ada")
    label, question = next(pair for pair in lesson.questions.items() if pair[1].form == "choice")
    skip_to(lesson, question.step)
    for option in list(question.mistakes)[:wrong_tries]:
        send(lesson, "answer", text=option)
    assert ("no mark" in step_of(lesson)["task"]["reply"]) == (not marks)
    lesson.answer(label, question.answer)
    (row,) = bw.read_class(".").rows
    assert (lesson.marks, row["marks"], row["right_first_time"]) == (marks, marks, not wrong_tries)


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_honest_work_keeps_every_mark_and_a_banana_gets_none(number):
    lesson = finish(bw.Lesson(number, "Ada"))
    results, (file,) = bw.read_class("."), Path().iterdir()
    assert (results.rows[0]["marks"], results.notes) == (lesson.out_of, ())
    for place in range(lesson.out_of):
        claim(file, "banana", place, asked="Something else")
    results = bw.read_class(".")
    assert results.rows[0]["marks"] == results.rows[0]["right_first_time"] == 0
    assert "disagrees with what was typed" in results.notes[0]


def test_a_question_that_the_lesson_never_asked_earns_nothing():
    bw.Lesson(1, "Ada")
    claim(FILE, "1", step="Made up")
    results = bw.read_class(".")
    assert (results.rows[0]["marks"], results.rows[0]["out_of"]) == (0, 7)
    assert "not a question of Lesson 1" in results.notes[0]


def test_the_released_sample_keeps_its_marks():
    shutil.copy(SAMPLE, ".")
    results = bw.read_class(".")
    assert results.rows[0]["marks"] == 6 and "disagrees" not in str(results.notes)


@pytest.mark.parametrize(
    ("answer", "typed", "marks"),
    [
        ("21/2", "11", 1),
        ("215/216", "1.0", 1),
        ("1/2", "0,5 Prozent", 1),
        ("21/2", "10.5 gizmos", 1),
        ("21/2", "12", 0),
        ("1/6", "0", 0),
    ],
)
def test_a_mark_that_the_last_release_gave_stands(answer, typed, marks):
    Path("own.md").write_text(OWN.format(answer))
    bw.Lesson("own.md", "Ada", "in")
    claim(next(Path("in").iterdir()), typed)
    assert bw.read_class("in", lessons=["own.md"]).rows[0]["marks"] == marks


def test_a_teachers_own_lesson_is_unchecked_without_its_source_or_once_it_has_changed():
    Path("own.md").write_text(OWN.format(4))
    get_right(bw.Lesson("own.md", "Ada", "in"), "1")
    assert "unchecked: give the source" in bw.read_class("in").notes[0]
    assert bw.read_class("in", lessons="own.md").notes == ()
    Path("own.md").write_text(OWN.format(5).replace("How many", "How few"))
    results = bw.read_class("in", lessons="own.md")
    assert results.rows[0]["marks"] == 1 and "has been changed since" in results.notes[0]


def test_a_quiz_is_said_to_be_unchecked_and_a_banana_is_no_answer_to_one():
    quiz = bw.Quiz("Quiz", "Ada")
    for label, answer in (("1", "1/6"), ("2", "1/2")):
        quiz.ask(label, bw.Exercise("?", answer)).check(answer)
    (file,) = Path().iterdir()
    file.write_text(file.read_text().replace('["1/6"]', '["banana"]'))
    results = bw.read_class(".")
    assert results.rows[0]["marks"] == 1 and "at question 1" in results.notes[0]
    assert "unchecked" in repr(results) and "unchecked" in results._repr_html_()


def test_a_key_is_made_from_the_file_whatever_the_name_now_gives():
    lesson = bw.Lesson(3, "Aad")
    lesson.rename("Ada")
    results = bw.read_class(".")
    assert results.key("ada") == results.key(lesson.student_id, 3) == lesson.key()
    assert lesson.key() != bw.Lesson(3, "Ada", None).key()
    with pytest.raises(bw.BeanError, match="no work for lesson 2"):
        results.key("Ada", 2)


def test_a_friends_copy_under_another_name_does_not_take_the_first_childs_row():
    get_right(bw.Lesson(1, "Ada"), "1")
    Path("copy.json").write_text(FILE.read_text().replace('"student": "Ada"', '"student": "Ben"'))
    results = bw.read_class(".")
    assert [row["student"] for row in results.rows] == ["Ada", "Ben"]
    assert "Ben began Lesson 1 under the name Ada" in results.notes[0]
