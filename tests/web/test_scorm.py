"""What a platform is told, and what comes back from its 4,096 characters."""

import json
import random
import string
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.classroom.lessons.students.progress import Progress, Try
from beanwidgets.web.running.suspend_data import MAX_LENGTH, pack, unpack

from ..lessons.doing import EVERY_LESSON, finish
from .tabs import Tab

SAMPLE = Path(__file__).parent.parent / "samples" / "suspend-data-v1.txt"


def launched(device, data="", id="s1", name="Lee, Ada"):
    return Tab(device, "lesson=1", learner={"id": id, "name": name, "suspend_data": data})


def kept(tab):
    return tab.site["report"]["suspend_data"]


def noise(length, letters=string.ascii_letters + "áéñ 0123456789"):
    return "".join(random.Random(length).choices(letters, k=length))


def essentials(progress):
    return {
        work.step: (work.mark, work.saw_solution, len(work.tries), work.tries[-1].typed)
        for work in progress.work
        if work.tries
    }


def round_trip(progress, source):
    packed = pack(progress)
    assert len(packed.text) <= MAX_LENGTH
    return packed, unpack(packed.text, source, Progress(source.name, "Ada", "Ada", 0))


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_marks_counts_and_last_answers_fit_however_much_else_was_done(number):
    progress = finish(bw.Lesson(number, "Ada", folder=None)).activity.session.progress
    packed, back = round_trip(progress, open_source(number))
    assert not packed.writing_left_out and (back.seed, back.reached) == (progress.seed, "Hand in")
    assert [w.tries for w in back.work if w.tries] == [w.tries for w in progress.work if w.tries]

    for place, work in enumerate(progress.work):
        if work.tries:
            work.tries[:0] = [Try(noise(100 + place + n), False, "") for n in range(49)]
        if work.kind == "writing":
            work.text = noise(2000 - place, [chr(0x4E00 + n) for n in range(9000)])
    packed, back = round_trip(progress, open_source(number))
    assert essentials(back) == essentials(progress)
    assert packed.writing_left_out == any(work.kind == "writing" for work in progress.work)


def test_a_lesson_of_a_hundred_questions_keeps_every_mark(tmp_path):
    steps = (
        f"## {noise(20 + n % 9)} {n}\n\nWhat?\n\n```chance\nanswer: 1/2\n```\n" for n in range(100)
    )
    (tmp_path / "long.md").write_text("# Long\n\n" + "\n".join(steps), encoding="utf-8")
    lesson = bw.Lesson(tmp_path / "long.md", "Ada", folder=None)
    progress = lesson.activity.session.progress
    for n, work in enumerate(progress.questions):
        work.tries = [Try(noise(99 + n + k), k == n % 50, "") for k in range(1 + n % 50)]
        work.text = work.tries[-1].typed
    _, back = round_trip(progress, lesson.activity.source)
    assert [(w.mark, len(w.tries)) for w in back.work] == [(1, 1 + n % 50) for n in range(100)]


def test_the_platform_names_the_student_and_gets_their_score(tmp_path):
    tab = launched(tmp_path)
    assert (tab.inner["student"], tab.inner["may_change_student"]) == ("Ada Lee", False)
    labels = list(tab.questions())
    assert tab.site["report"]["score"] is None
    tab.answer(labels[0])
    assert tab.site["report"]["score"] == round(100 / len(labels), 2)
    assert not tab.go_to("Hand in").site["report"]["completed"]
    for label in labels[1:]:
        tab.do("go", step=0)
        tab.answer(label)
    assert (tab.site["report"]["score"], tab.site["report"]["completed"]) == (100, True)
    assert launched(tmp_path, id="s2").inner["marks"] == 0


def test_work_goes_between_devices_and_what_did_not_fit_is_not_lost_or_doubled(tmp_path):
    school = launched(tmp_path / "school")
    school.answer("2", *(f"0.9{noise(50 + n, string.digits)}" for n in range(45)))
    steps = bw.Lesson(1, "Ada", folder=None).activity.session.steps
    school.go_to(next(step.name for step in steps if step.task and step.task.kind == "writing"))
    writing = noise(2000, [chr(0x4E00 + n) for n in range(9000)])
    school.at_step("draft", text=writing)
    assert school.site["report"]["writing_left_out"]
    before = json.loads(school.download())["work"]

    home = launched(tmp_path / "home", kept(school).replace("+", " "))
    assert home.inner["marks"] == 1 and home.inner["step"]["task"]["text"] == ""
    home.do("go", step=0)
    home.answer("1")
    after = json.loads(launched(tmp_path / "school", kept(home)).download())["work"]
    tries = [[len(work["tries"]) for work in each if "tries" in work] for each in (before, after)]
    assert tries[1] == [1, *tries[0]] and tries[0][0] > 30
    assert writing in [work.get("text") for work in after]


def test_their_own_file_from_class_is_opened_and_nobody_elses(tmp_path):
    friend = launched(tmp_path / "friend", id="s2", name="Roy, Ben").answer("1").download()
    in_class = Tab(tmp_path / "class", "lesson=1").sign_in("Ada").answer("1").download()
    tab = launched(tmp_path)
    assert "the work of Ben Roy" in tab.open_work(friend)["error"] and tab.inner["marks"] == 0
    tab.go_to("Play a game").open_work(in_class)
    tab.answer("2")
    for device in (tmp_path, tmp_path / "elsewhere"):
        again = launched(device, kept(tab))
        assert (again.inner["student"], again.inner["marks"]) == ("Ada Lee", 2)
        assert json.loads(again.download())["seed"] == json.loads(in_class)["seed"]
    begun = launched(tmp_path / "begun").answer("2")
    assert "other numbers" in begun.open_work(in_class)["error"]


def test_the_sample_still_opens_and_a_newer_one_is_left_alone(tmp_path):
    tab = launched(tmp_path / "a", SAMPLE.read_text().strip())
    assert (tab.inner["marks"], tab.inner["step"]["task"]["tries"]) == (2, 2)
    newer = launched(tmp_path / "b", "beanwidgets 2 AAAA")
    assert "newer edition" in newer.opened["error"] and newer.site["report"] is None
    assert launched(tmp_path / "c", "something else's").inner["marks"] == 0
