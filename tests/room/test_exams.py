"""A test in a room: sitting it, its clock, its marks and its papers."""

import html
import json
import re
from contextlib import closing

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.nodes import plain
from beanwidgets.room.exams import manager
from beanwidgets.room.state import RoomState
from beanwidgets.room.storage.database import Database

from ..classroom.exports import rows_of
from .test_any_order import NO_CALLS

TEST = {"test": "Test 1"}


def begin(page):
    page.until(lambda: page.view["place"] == "test")
    return in_the_test(page, "start_test")


def in_the_test(page, action, **details):
    page.do(action, to=page.view["inner"], **details)
    return page


def words_in(page):
    return html.unescape(re.sub("<[^>]*>", "", page.replace("</p>", " ")))


def report(lesson):
    lesson.teacher.do("show", tab="tests", student=None)
    return lesson.teacher.view["test"]


def test_a_test_from_setting_it_to_the_gradebook(start):
    lesson = start(1)
    lesson.room.enrol(["Ada", "Ben", "Cy"])
    ada, ben = lesson.sign_in("Ada", "Ben")
    lesson.room.test([1, 3], 15)
    for page in (ada, ben):
        begin(page)
    hers, his = (list(lesson.test_questions(name).values()) for name in ("Ada", "Ben"))
    assert [q.question for q in hers] != [q.question for q in his] and ada.view["tabs"] == []

    for step, question in enumerate(hers):
        assert question.question in plain(ada.inner["questions"][step]["words"])
        in_the_test(ada, "draft", step=step, text=next(iter(question.mistakes), "0.0123"))
        if step != 1:
            in_the_test(ada, "draft", step=step, text=str(question.answer))
    in_the_test(ben, "draft", step=0, text=str(his[0].answer))
    in_the_test(ada, "hand_in_test")
    assert "handed in" in ada.refusal("draft", to="test Test 1", step=1, text="1", late=True)
    lesson.crash_and_restart()
    lesson.room.test([3, 1], 15)  # The cell is run again.
    assert (ada.inner["stage"], ben.inner["questions"][0]["draft"]) == (
        "handed in",
        str(his[0].answer),
    )
    assert [row[1:] for row in rows_of(lesson.teacher.do("gradebook")["file"])[1:]] == [
        ["14"], [""], [""]
    ]  # fmt: skip
    with pytest.raises(bw.BeanError, match="still running"):
        lesson.room.test(2, 3)

    lesson.room.release()
    for page in (ada, ben):
        page.until(lambda: page.inner["kind"] == "test results")  # noqa: B023
    assert (ada.inner["marks"], ben.inner["marks"]) == (14, 1)
    missed = ada.inner["questions"][1]
    assert next(iter(hers[1].mistakes.values())) in plain(missed["theirs"])
    assert hers[1].solution in plain(missed["working"])
    worst, *_, best = report(lesson)["skills"]
    assert (worst["skill"], worst["missed"], worst["sat"], best["missed"]) == (
        hers[1].step,
        2,
        2,
        0,
    )
    assert "seen the answers" in lesson.teacher.refusal("let_in", student=1, **TEST)

    (cy,) = lesson.sign_in("Cy")  # He was away.
    assert (cy.view["place"], cy.view["tabs"]) == ("lesson", ["lesson", "practice", "games"])
    lesson.teacher.do("let_in", student=3, **TEST)
    assert in_the_test(begin(cy), "hand_in_test").inner["kind"] == "test results"
    lesson.teacher.do("mark", student=2, lesson="Test 1", step=1, mark=1)
    assert rows_of(lesson.teacher.do("gradebook")["file"]) == [
        ["Name", "Test 1 (beanwidgets, out of 15)"], ["Ada", "14"], ["Ben", "2"], ["Cy", "0"]
    ]  # fmt: skip
    assert html.escape(hers[0].question[:40]) in lesson.room.results.key("Ada", "Test 1")


def test_a_browser_hears_the_same_for_right_and_wrong_until_the_marks_are_released(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    lesson.teacher.do("project", lesson="Lesson 1", step=6)
    lesson.room.test(1, 7)
    assert lesson.projector().view["slides"] == []
    question = begin(ada) and lesson.test_questions("Ada")["4"]
    in_the_test(ada, "go", step=3)
    seen = []
    for text in (str(question.answer), *question.mistakes, "12345"):
        in_the_test(ada, "draft", step=3, text=text)
        seen.append(json.dumps(ada.traits).replace(f'"draft": "{text}"', ""))
    assert len(set(seen)) == 1

    for to in ("test Test 1", "lesson Test 1"):
        for action in ("answer", "solution", "download", "show_test"):
            ada.refusal(action, to=to, step=3, text="1", name="Test 1", late=True)
    assert lesson.teacher.refusal("lesson", name="Test 1")
    in_the_test(in_the_test(ada, "draft", step=3, text=str(question.answer)), "hand_in_test")
    lesson.teacher.do("comment", student=1, lesson="Test 1", step=3, text="Spot on")
    lesson.teacher.do("end_test", **TEST)
    ada.do("tab", tab="test")
    assert ada.view["place"] == "lesson" and ada.inner["marks"] == 0
    heard = json.dumps(list(map(json.loads, ada.heard)), ensure_ascii=False)
    for secret in (question.hint, "Right!", "Spot on", "seed", "How many do you expect?"):
        assert secret not in heard
    lesson.room.release()
    ada.until(lambda: ada.view["comments"])


def test_the_clock_survives_a_restart_and_hands_in_when_the_time_is_up(start):
    lesson = start()
    ada, ben = lesson.join("Ada", "Ben")
    lesson.room.test([1], 2, minutes=0.01, extra_time={"Ben": 10})
    before = begin(ben).inner["seconds_left"]
    begin(ada).until(lambda: ada.inner["stage"] == "handed in")
    in_the_test(ben, "time")
    lesson.crash_and_restart()
    assert 500 < ben.inner["seconds_left"] < before <= 600.6
    lesson.teacher.do("let_in", student=1, **TEST)
    ada.until(lambda: ada.inner["stage"] == "under way")
    assert 250 < ada.inner["seconds_left"] <= 300


def test_a_test_that_was_ended_by_mistake_opens_again_for_those_who_had_not_finished(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    lesson.room.test(1, 7, minutes=20)
    in_the_test(begin(ada), "draft", step=1, text="1/2")
    in_the_test(begin(ben), "hand_in_test")
    lesson.room.lesson = 1
    ada.until(lambda: ada.view["place"] == "lesson")
    lesson.teacher.do("start_test", **TEST)
    ada.until(lambda: ada.view["place"] == "test")
    assert ada.inner["questions"][1]["draft"] == "1/2" and 1100 < ada.inner["seconds_left"] < 1200
    assert [row["stage"] for row in report(lesson)["sittings"]] == ["under way", "handed in"]


def test_a_pause_or_a_long_outage_takes_none_of_the_time(tmp_path):
    with closing(Database(tmp_path / "room.sqlite")) as store:
        room = RoomState(store, NO_CALLS)
        ada = room.roster.add("Ada", "secret")
        exam = room.exams.make([room.library.source("Lesson 1")], 1, 1, [])
        room.exams.start(exam)
        room.exams.begin(exam, ada)
        now = exam.sitting(ada.id).started
        for seconds, paused, left in ((20, False, 40), (25, True, 40), (10, False, 30)):
            now += seconds
            room.exams.tick(now, paused=paused)
            assert exam.seconds_left(exam.sitting(ada.id), now) == pytest.approx(left, abs=0.01)
        store.commit()

        exams, now = RoomState(store, NO_CALLS).exams, now + 3600
        exam = exams.named("Test 1")
        for seconds, handed_in in ((0, False), (30, False), (manager.GRACE_SECONDS + 1, True)):
            now += seconds
            exams.tick(now, paused=False)
            assert bool(exam.sitting(ada.id).handed_in) == handed_in


def test_each_paper_has_its_students_own_questions_and_its_key_their_answers(start):
    lesson = start(name="7B")
    lesson.room.enrol(["Ada", "Ben"])
    lesson.teacher.do(
        "make_test", lessons=["Lesson 5"], questions=7, minutes=20, extra_time=[[2, 5]]
    )
    (ben,) = lesson.sign_in("Ben")
    assert ben.view["place"] == "games"
    papers, keys = (lesson.teacher.do(f"test_{what}", **TEST) for what in ("papers", "keys"))
    assert (papers["file_name"], keys["file_name"]) == (
        "7B Test 1 papers.html",
        "7B Test 1 keys.html",
    )
    lesson.teacher.do("start_test", **TEST)
    paper, key = (words_in(each["file"].split("<section>")[2]) for each in (papers, keys))
    assert "Ben" in paper and "Minutes allowed: 25." in paper and "Ben" in key
    for question in (begin(ben) and lesson.test_questions("Ben")).values():
        assert question.question in paper and question.answer_text() in key
        assert question.step not in paper and question.solution[:30] not in paper


def test_a_test_keeps_the_teachers_own_lesson_as_it_was_and_follows_a_merge(start, tmp_path):
    own = tmp_path / "Sums.md"
    own.write_text("# Sums\n\n## Add\n\nWhat is 2 + 2?\n\n```number\nanswer: 4\n```\n")
    lesson = start()
    ada, twin = lesson.join("Ada", "Lexi")
    lesson.room.test(2, 1)
    lesson.room.test(own, 1)  # Nobody had begun the first.
    ada.look()
    in_the_test(begin(twin.reload()), "draft", step=0, text="4")
    lesson.room.merge("Ada", "Lexi")
    assert ada.look().reload().inner["questions"][0]["draft"] == "4"
    assert "is kept" in lesson.teacher.refusal("delete_test", **TEST)

    own.write_text("# Sums\n\n## Take\n\nWhat is 2 - 1?\n\n```number\nanswer: 1\n```\n")
    lesson.room.lesson = own
    lesson.crash_and_restart()
    assert (report(lesson)["state"], report(lesson)["sittings"][0]["marks"]) == ("ended", 1)
    with pytest.raises(bw.BeanError, match="A test is called"):
        lesson.room.lesson = own.rename(tmp_path / "test 1.md")


def test_a_test_that_cannot_be_set_says_why(start):
    room = start().room
    for arguments, options, why in (
        (([1], 8), {}, "from 1 to 7"),
        (([], 1), {}, "at least one lesson"),
        (([19], 1), {}, "number"),
        (([1], 1), {"minutes": 0}, "above 0"),
        (([1], 1), {"minutes": "ten"}, "minutes"),
        (([1], 1), {"minutes": 5, "extra_time": {"Nobody": 5}}, "Nobody"),
    ):
        with pytest.raises(bw.BeanError, match=why):
            room.test(*arguments, **options)
    with pytest.raises(bw.BeanError, match="no test yet"):
        room.release()
