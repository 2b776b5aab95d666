"""Work that goes from a room to a static site, and back."""

import base64
import io
import json
import shutil
import zipfile

import beanwidgets as bw
from beanwidgets.room.storage import database
from beanwidgets.room.storage.database import reading

from ..web.tabs import Tab
from .test_keeping import SAMPLE


def drop(lesson, text, name="work.json"):
    data = text if isinstance(text, bytes) else text.encode()
    lesson.teacher.do("hand_ins", file=name, data=base64.b64encode(data).decode())
    return lesson.teacher.view["hand_ins"][-1]


def at_home(folder, name, *labels, number=1):
    tab = Tab(folder, f"lesson={number}").sign_in(name)
    for label in labels:
        tab.answer(label)
    return tab


def attempts_of(lesson, student):
    lesson.teacher.do("show", tab="students", student=student, lesson="")
    return lesson.teacher.view["opened"]["attempts"]


def answer_in_class(lesson, page, name):
    page.skip_to(lesson.question(name).step)
    page.work("answer", text=str(lesson.question(name).answer))


def test_work_goes_home_and_comes_back_by_its_id(start, tmp_path):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    answer_in_class(lesson, ada, "Ada")
    student, step = lesson.row("Ada")["id"], ada.step["index"]
    home = Tab(tmp_path / "home")
    home.open_work(ada.work("download")["file"])
    lesson.teacher.do("comment", student=student, lesson="Lesson 1", step=step, text="Good.")
    home.answer("3", "0.123")
    for _ in range(2):
        row = drop(lesson, home.download())
        assert (row["state"], row["student"], row["note"]) == ("joined", student, "")
    assert ada.look().inner["marks"] == lesson.row("Ada")["marks"] == 2
    assert ada.step["task"]["tries"] == 2 and attempts_of(lesson, student) == []
    ada.work("go", step=step)
    assert "Good." in ada.step["from_the_teacher"]

    home.follow("lesson=3")
    home.do("resume", student=home.inner["returning"][0]["id"])
    assert drop(lesson, home.answer("1").download())["state"] == "joined"


def test_a_name_only_suggests_and_the_teachers_answer_is_remembered(start, tmp_path):
    lesson = start(1)
    lesson.room.enrol(["Ada Lee", "Sam Fox", "Sam Roy"])
    ada = at_home(tmp_path / "ada", "ada le", "1")
    files = {
        "a": ada,
        "b": at_home(tmp_path / "b", "Sam", "1"),
        "c": at_home(tmp_path / "c", "Noor", "1"),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, tab in files.items():
            archive.writestr(f"{name}/work.json", tab.download())
        archive.writestr("d/photo.png", b"\x89PNG\0")
    drop(lesson, packed.getvalue(), "class.zip")
    rows, student = lesson.teacher.view["hand_ins"], lesson.row("Ada Lee")["id"]
    found = [(row["state"], row["student"]) for row in rows]
    assert found == [("waiting", student), ("waiting", None), ("waiting", None), ("refused", None)]
    assert not lesson.row("Ada Lee")["marks"]
    lesson.teacher.do("match_hand_ins", matches=[[rows[0]["id"], student], [rows[2]["id"], 0]])
    assert lesson.row("Ada Lee")["marks"] == lesson.row("Noor")["marks"] == 1

    lesson.crash_and_restart()
    assert drop(lesson, ada.answer("2").download())["state"] == "joined"
    copied = ada.download().replace("ada le", "Sam Fox")
    assert drop(lesson, copied)["state"] == "waiting"


def test_a_lesson_done_twice_is_kept_twice_and_the_teacher_chooses(start, tmp_path):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    answer_in_class(lesson, ada, "Ada")
    student, home = lesson.row("Ada")["id"], at_home(tmp_path / "home", "Ada", "1", "3")
    lesson.teacher.do("match_hand_ins", matches=[[drop(lesson, home.download())["id"], student]])
    assert drop(lesson, home.answer("4").download())["state"] == "beside"
    assert lesson.row("Ada")["marks"] == 1
    for marks in (3, 1, 3):
        counting, other = attempts_of(lesson, student)
        assert counting["counts"] and f"{marks} mark" in other["about"]
        lesson.teacher.do("count_attempt", student=student, lesson="Lesson 1", seed=other["seed"])
        assert ada.look().inner["marks"] == lesson.room.results.to_frame().marks[0] == marks

    lesson.teacher.do("remove", students=[student])
    lesson.teacher.do("delete_removed")
    with reading(lesson.folder) as store:
        assert store.rows("SELECT * FROM other_attempts") == []


def test_a_lesson_that_was_only_looked_at_never_beats_homework(start, tmp_path):
    lesson = start(1)
    looked, worked = lesson.join("Ada", "Ben")
    looked.work("go", step=1)
    answer_in_class(lesson, worked, "Ben")
    for name in ("Ada", "Ben"):
        row = drop(lesson, at_home(tmp_path / name, name, "1", "3").download())
        lesson.teacher.do("match_hand_ins", matches=[[row["id"], row["student"]]])
    assert [lesson.row(name)["marks"] for name in ("Ada", "Ben")] == [2, 1]
    assert "counts: Ben." in lesson.teacher.do("gradebook")["notice"]
    assert "Marks changed: 1" in lesson.teacher.do("count_best")["notice"]
    assert lesson.row("Ben")["marks"] == 2 and not lesson.teacher.do("gradebook").get("notice")

    ben = lesson.row("Ben")["id"]
    for attempt in attempts_of(lesson, ben):
        lesson.teacher.do("delete_attempt", student=ben, lesson="Lesson 1", seed=attempt["seed"])
    assert attempts_of(lesson, ben) == [] and lesson.row("Ben")["marks"] == 2


def test_a_file_that_was_given_to_the_wrong_child_is_taken_back(start, tmp_path):
    lesson = start(1)
    (cara,) = lesson.join("Cara")
    cara.work("go", step=1)
    mia, wrong = at_home(tmp_path, "Mia", "1"), lesson.row("Cara")["id"]
    rows = [drop(lesson, mia.download())["id"]]
    lesson.teacher.do("match_hand_ins", matches=[[rows[0], wrong]])
    assert cara.look().inner["marks"] == 1
    lesson.teacher.do("undo_hand_in", row=rows[0])
    assert (cara.look().inner["marks"], cara.step["index"], attempts_of(lesson, wrong)) == (
        0,
        1,
        [],
    )

    mia.follow("lesson=3")
    mia.do("resume", student=mia.inner["returning"][0]["id"])
    second = drop(lesson, mia.answer("1").download())
    assert second["student"] is None
    lesson.teacher.do("match_hand_ins", matches=[[rows[0], 0], [second["id"], 0]])
    assert [row["name"] for row in lesson.teacher.view["students"]] == ["Cara", "Mia"]
    lesson.teacher.do("mark", student=lesson.row("Mia")["id"], lesson="Lesson 1", step=5, mark=0)
    assert "changed since" in lesson.teacher.refusal("undo_hand_in", row=rows[0])


def test_a_lesson_of_ones_own_is_added_without_moving_the_class(start, tmp_path):
    lesson, own = start(1), tmp_path / "coins.md"
    own.write_text("# Coins\n\n## Heads\n\nOne coin?\n\n```chance\nanswer: 1/2\n```\n")
    work = bw.Lesson(own, "Ada", folder=None)
    work.answer(1, "1/2")
    text = work.activity.session.progress.text()
    assert "add its .md file" in drop(lesson, text)["note"]
    drop(lesson, own.read_text(), "coins.md")
    assert drop(lesson, text)["state"] == "waiting" and lesson.teacher.view["lesson"] == "Lesson 1"


def test_a_file_is_marked_again_and_cannot_speak_for_the_teacher(start, tmp_path):
    lesson = start(1)
    data = json.loads(at_home(tmp_path, "Ada").answer("2", "0.123", right=False).download())
    for work in data["work"]:
        work.update(given=1, comment="Top marks!")
        for attempt in work.get("tries", []):
            attempt["right"] = True
    row = drop(lesson, json.dumps(data))
    lesson.teacher.do("match_hand_ins", matches=[[row["id"], 0]])
    assert "Look at this one" in row["note"] and lesson.row("Ada")["marks"] == 0
    assert "Top marks" not in lesson.teacher.do("marks")["file"]
    assert "no lesson called" in drop(lesson, json.dumps({**data, "lesson": "Test 1"}))["note"]


def test_the_sample_of_version_4_has_both_attempts(start, tmp_path):
    """A made-up student, who did lesson 1 in class and again at home."""
    (tmp_path / "class").mkdir()
    shutil.copy(SAMPLE.with_stem("room-v4"), tmp_path / "class" / database.FILE)
    lesson = start()
    found = attempts_of(lesson, lesson.row("Ada")["id"])
    assert [each["about"].split(", ")[1] for each in found] == ["1 mark", "2 marks"]
