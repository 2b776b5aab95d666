"""Several classes, in one folder and at one port."""

import json
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import pytest

import beanwidgets as bw
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.room.client import remote

from .classes import kill, wait_until
from .pages import Page
from .test_safety import fetch


def follow(lesson, reply):
    """The dashboard that a reply leads to."""
    link = urljoin(lesson.url, reply["link"])
    lesson.pages.append(
        Page(link.replace("teacher#", "#"), role="teacher", secret=urlsplit(link).fragment)
    )
    return lesson.pages[-1]


def classes_on(teacher):
    return [(row["name"], row["students"]) for row in teacher.look().view["classes"]]


def test_a_second_name_is_a_second_class_and_both_come_back_after_a_crash(start):
    first, second = start(1, name="7B"), start(1, name="Año 8 / A")
    (ada,), (ben,) = first.join("Ada"), second.join("Ben")
    assert (first.room.students, second.room.students) == (["Ada"], ["Ben"])
    assert (ada.view["class_name"], ben.view["class_name"]) == ("7B", "Año 8 / A")
    assert first.room.pid == second.room.pid and "/ano-8-a/?code=" in second.room.url
    assert "<title>Año 8 / A</title>" in fetch(first, "/Ano-8-A/")[2]
    assert fetch(first, "/ano-8-a?code=X")[1]["Location"] == "./ano-8-a/?code=X"
    assert fetch(first, "/7B")[1]["Location"] == "./"
    assert second.page(role="teacher", secret=first.teacher.secret).view["needs"] == "link"
    assert second.page(secret=ada.secret).view["kind"] == "door"

    ben.work("go", step=1)
    first.room.lesson = 2
    second.teacher.do("show", tab="writing", student=None)
    second.crash_and_restart()
    assert ben.step["index"] == 1 and second.teacher.view["tab"] == "writing"
    assert ada.reload().view["inner"] == "lesson Lesson 2"
    again = bw.Room(folder=first.folder, name=" año 8 / a")
    assert (again.folder, again.name, again.lesson) == (second.folder, "Año 8 / A", 1)
    assert bw.Room(folder=first.folder).name == "7B"


def test_the_teacher_makes_names_and_switches_classes_on_screen(start, tmp_path):
    lesson = start(bw.Lesson(1, folder=None).copy_source(tmp_path / "Mine.md"))
    lesson.join("Ada")
    lesson.teacher.do("rename_class", name="7B")
    for name, why in (("7b", "already"), (" ? ", "such as 7B"), ("x" * 41, "up to 40")):
        assert why in lesson.teacher.refusal("new_class", name=name)
    other = follow(lesson, lesson.teacher.do("new_class", name="Teacher"))
    assert classes_on(other) == [("7B", 1), ("Teacher", 0)] and other.view["students"] == []
    assert ["Mine", "Mine.md"] in other.view["lessons"]
    assert other.do("marks")["file_name"] == "Teacher marks.csv"
    assert remote.find_class(lesson.folder, None)[0].name == "teacher-2"

    dashboard = lesson.room.widget.activity
    reply = dashboard.handle(AT_THE_KEYBOARD, {"action": "new_class", "name": "9C"})
    assert reply == {} and dashboard.view(AT_THE_KEYBOARD)["class_name"] == "9C"


def test_a_child_at_the_last_classs_page_is_sent_to_their_own(start):
    first, second = start(1, name="7B"), start(1, name="8A")
    second.join("Ben")
    page, code = first.page(code=""), second.room.sign_in_code("Ben")
    assert page.do("code", code=code.lower())["link"] == f"./8a/#{code}"
    assert page.do("code", code=second.room.code)["link"] == f"./8a/?code={second.room.code}"
    assert second.page(code="", card=code).view["name"] == "Ben"
    while "too many" not in page.refusal("sign_in", code="BBBB-222"):
        pass
    assert "too many" in page.refusal("sign_in", code=code)


@pytest.mark.parametrize("which", [0, 1])
def test_a_deleted_class_can_be_brought_back_until_it_is_gone_from_every_file(start, which):
    both = [start(1, name="7B"), start(1, name="8A")]
    doomed, other = both[which], both[1 - which]
    (ada,), (ben,) = doomed.join("Xanthippe"), other.join("Ben")
    ada.work("go", step=1)
    home = both[0].folder
    doomed.room.close()  # That writes a backup.
    bw.Room(folder=home)
    for page in (*doomed.pages, *other.pages):
        page.reload()

    doomed.teacher.do("delete_class")
    ada.until(lambda: ada.view["kind"] == "door")
    assert "deleted" in ada.refusal("sign_in", code=doomed.room.sign_in_code("Xanthippe"))
    doomed.teacher.do("restore_class")
    ada.until(lambda: ada.view["kind"] == "desk")
    assert ada.step["index"] == 1 and "first" in doomed.teacher.refusal("delete_class_now")

    doomed.teacher.do("delete_class")
    assert doomed.teacher.do("delete_class_now")["folder"] == str(other.folder)
    wait_until(lambda: classes_on(other.teacher) == [(other.room.name, 1)])
    ben.work("go", step=1)
    other.room.close()
    files = [file for file in home.rglob("*") if file.is_file()]
    assert not any(b"Xanthippe" in file.read_bytes() for file in files)
    assert bw.Room(folder=other.folder).students == ["Ben"]


def test_a_damaged_or_vanished_class_keeps_no_other_out(start):
    first, second, third = (start(1, name=name) for name in ("7B", "8A", "9C"))
    kill(first.room)
    (second.folder / "room.sqlite").write_bytes(b"nonsense" * 100)
    with pytest.warns(bw.BeanWarning, match="8a is not open.*damaged"):
        bw.Room(folder=first.folder)
    shutil.rmtree(third.folder)
    wait_until(lambda: classes_on(first.teacher.reload()) == [("7B", 0)])
    assert first.join("Ada")


def test_an_old_folder_that_is_moved_in_joins_the_dashboard(start, tmp_path):
    old = start(1, folder=tmp_path / "old")
    old.join("Ada")
    old.room.close()
    start().room.close()
    shutil.copytree(old.folder, tmp_path / "class" / "other-classes" / "old")
    moved = start(folder=tmp_path / "class" / "other-classes" / "old")
    assert moved.room.students == ["Ada"] and "/old/" in moved.room.url
    with closing(sqlite3.connect(tmp_path / "class" / "room.sqlite")) as first:
        ((pid,),) = first.execute("SELECT value FROM settings WHERE name = 'pid'")
    assert json.loads(pid) == moved.room.pid
