"""Practice in a notebook."""

import json
import shutil
from pathlib import Path

import pytest

import beanwidgets as bw

from ..widgets.clicking import click
from .doing import EVERY_LESSON, finish, send, view

FILE = Path("Ada Endless practice progress.json")
SAMPLE = Path(__file__).parent.parent / "samples" / "progress-v1-practice.json"


def get_right(practice):
    assert practice.answer(str(practice.question.answer)).right
    return practice.next()


def get_wrong(practice):
    assert practice.answer(next(iter(practice.question.mistakes), "0.0123")).right is False
    return practice.next()


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_every_question_comes_up_and_every_skill_can_be_mastered(number):
    practice, steps = bw.Practice(number, "Ada", None), set()
    assert set(practice.skills.values()) == {0} and 3 <= len(practice.skills) <= 5
    for _ in range(5 * len(practice.skills)):
        assert practice.question.skill in practice.skills
        steps.add(practice.question.step)
        get_right(practice)
    assert set(practice.skills.values()) == {1}
    assert steps == {each.step for each in bw.Lesson(number, "Ada", None).questions.values()}


def test_what_is_missed_comes_back_soon_and_then_later_with_new_numbers():
    practice = bw.Practice([3, 1, 2, 4, 5], "Ada", None)
    missed, seen = practice.question, []
    get_wrong(practice)
    for _ in range(30):
        seen.append(practice.question)
        get_right(practice)
    returns = [place for place, each in enumerate(seen, 1) if each.step == missed.step]
    assert returns[:2] == [3, 9]
    assert len({missed.question, seen[2].question, seen[8].question}) > 1


def test_only_a_first_try_counts_and_a_reload_undoes_nothing():
    practice = bw.Practice(3, "Ada")
    skill, question = practice.question.skill, practice.question
    assert practice.answer("banana").right is None and practice.skills[skill] == 0
    practice.answer(next(iter(question.mistakes)))
    again = bw.Practice(3, "ada")
    assert again.question.question == question.question and again.answer(question.answer).right
    assert again.skills[skill] == 0 and again.answer(question.answer).right
    assert bw.read_class(".").skills.rows[0]["questions"] == 1


def test_skipping_reaches_every_question_and_changes_no_skill():
    practice = bw.Practice(1, "Ada", None)
    assert len({practice.next().step for _ in range(12)}) == 7
    assert set(practice.skills.values()) == {0}


def test_it_stays_small():
    practice = bw.Practice([1, 5], "Ada", None)
    sizes = []
    for number in range(2000):
        (get_right if number % 3 else get_wrong)(practice)
        sizes.append(len(practice.activity.session.progress.text()))
    assert max(sizes) < min(3000, 1.2 * max(sizes[:50]))


def test_one_file_serves_every_topic_and_is_no_mark():
    get_right(bw.Practice(1, "Ada"))
    get_right(bw.Practice([2], "Ada"))
    shutil.copy(FILE, "Ada Endless practice progress (1).json")
    assert sorted(bw.Practice(student="Ada").skills.values())[-3:] == [0, 0.25, 0.25]
    results = bw.read_class(".")
    assert results.rows == [] and results.notes == () and len(results.skills.rows) == 2
    assert "Chance by counting" in results._repr_html_()


def test_two_kernels_and_two_students():
    first, second = bw.Practice(1, "Ada"), bw.Practice(1, "Ada")
    get_right(first)
    second.next()
    assert second.skills == first.skills and max(second.skills.values()) > 0
    screen = bw.Practice(1).widget
    assert screen.view["question"] is None and len(screen.view["returning"]) == 1
    click(screen, "sign_in", name="Ben")
    assert screen.view["student"] == "Ben" and not any(s["known"] for s in screen.view["skills"])


def test_nothing_is_sent_early_and_a_stale_click_is_dropped():
    practice = bw.Practice(5, "Ada", None)
    screen, question = practice.widget, practice.question
    assert not any(hint in str(screen.view) for hint in question.mistakes.values())
    assert screen.view["after"] == [] and screen.view["question"]["answer"] == ""
    for action in ("next", "next", "answer"):
        assert click(screen, action, step=1, text=str(question.answer)) is None
    assert (screen.view["number"], screen.view["question"]["tries"]) == (2, 0)


def test_a_finished_lesson_offers_another_like_this():
    lesson = finish(bw.Lesson(3, "Ada"))
    assert send(lesson, "another", step=lesson.steps.index("A recipe")) is None
    screen = lesson.widget
    assert screen.view["skill"] == "Adding up paths" and "recipe card" in str(screen.view["words"])
    click(screen, "answer", step=screen.view["number"], text="0.0123")
    assert click(screen, "back") is None and view(lesson)["marks"] == 8
    assert json.loads(FILE.read_bytes())["id"] == lesson.student_id


def test_a_guest_is_told_that_nothing_is_saved():
    practice = bw.Practice(1)
    with pytest.warns(bw.BeanWarning, match="not saved"):
        get_right(practice)
    assert list(Path().iterdir()) == []


def test_the_sample_opens():
    shutil.copy(SAMPLE, FILE)
    assert list(bw.Practice(3, "Sample student").skills.values()) == [0, 0, 0.25]


def test_a_missed_question_comes_back_with_another_answer():
    Path("two.md").write_text(
        "# Two\n## Ask\n```let\nn = pick([2, 3])\n```\nSay {n}.\n```number\nanswer: n\n```"
    )
    practice, answers = bw.Practice("two.md", "Ada"), []
    for _ in range(10):
        answers.append(practice.question.answer)
        practice.answer("7")
        practice.next()
    assert answers[::2] == answers[:1] * 5 and answers[0] not in answers[1::2]


def test_a_step_named_like_another_lessons_skill_is_a_skill_of_its_own():
    Path("fair.md").write_text("# Fair\n## Is it fair?\nSay 2.\n```number\nanswer: 2\n```")
    practice = bw.Practice(["fair.md", 11], "Ada")
    get_right(practice)
    assert (practice.skills["Is it fair? (fair)"], practice.skills["Is it fair?"]) == (0.25, 0)
