"""Putting the class list right, with no work lost by mistake."""

import json
import sqlite3
from contextlib import closing

import pytest

import beanwidgets as bw

from .classes import wait_until
from .pages import play_out

QUESTION = "The chance of a new card"


def all_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.glob("*.sqlite"))


def test_two_records_of_one_child_become_one_with_the_work_of_both(start, tmp_path):
    lesson = start(1)
    monday, ben = lesson.join("Zoë O’Neil", "Ben")
    tuesday = lesson.page()
    tuesday.do("join_afresh", name="Zoe O'Neil")
    for page, label, step in ((monday, "2", QUESTION), (tuesday, "3", "Not a monster")):
        name = page.view["name"]
        page.skip_to("Roll a real die").work("count", text="6")
        page.skip_to(step).work("answer", text=str(lesson.question(name, label).answer))
        page.skip_to("Explain it").work("draft", text=f"By {name}")
    lesson.teacher.do("lesson", name="Lesson 2")
    tuesday.look().skip_to(bw.Lesson(2, folder=None).steps[2])
    lesson.table(tuesday, ben)
    code = tuesday.view["code"]

    with pytest.raises(bw.BeanError, match="one student already"):
        lesson.room.merge("Ben", "ben")
    other = next(row["id"] for row in lesson.room.results.rows if row["student"] == "Zoe O'Neil")
    lesson.room.merge("zoë o'neil", other)
    lesson.crash_and_restart()
    assert lesson.room.students == ["Zoë O’Neil", "Ben"]
    assert monday.view == tuesday.view and monday.view["name"] == "Zoë O’Neil"
    play_out(tuesday, ben)
    assert lesson.room.games[0].players == ("Zoë O’Neil", "Ben")
    monday.do("tab", tab="lesson")
    assert monday.step["index"] == 2
    lesson.teacher.do("lesson", name="Lesson 1")
    device = lesson.page()
    device.do("sign_in", code=code)
    assert (device.inner["marks"], lesson.room.tally.n) == (2, 2)
    assert device.step["task"]["text"] == "By Zoë O’Neil\n\nBy Zoe O'Neil"
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "progress.json").write_text(device.work("download")["file"], "utf-8")
    handed_in = bw.read_class(tmp_path / "in")
    assert (handed_in.rows[0]["marks"], handed_in.notes) == (2, ())


def with_some_work(lesson):
    gone, ben = lesson.join("Xanthippe", "Ben")
    gone.skip_to("Explain it").work("draft", text="My private thoughts")
    alone = lesson.table(gone)
    play_out(gone)
    gone.do("leave", table=alone)
    lesson.table(gone, ben)
    gone.move("roll")
    ben.move("roll")
    return gone, ben


def test_all_of_a_students_work_is_shown_first_and_a_removal_can_be_undone(start):
    lesson = start(1)
    gone, ben = with_some_work(lesson)
    before, code = lesson.room.to_frame(), gone.view["code"]
    lesson.teacher.do("lesson", name="Lesson 2")
    lesson.teacher.do("show", tab="students", student=None, chosen=[1])
    work = ["Lesson 1: 0 of 7 marks and 1 written answer.", "2 games at tables."]
    assert lesson.teacher.view["chosen"] == [[1, work]]
    lesson.teacher.do("lesson", name="Lesson 1")
    ben.look()
    lesson.teacher.do("remove", students=[1, 2])
    gone.until(lambda: gone.view["kind"] == "door")
    assert (lesson.room.students, lesson.room.games, lesson.room.results.rows) == ([], [], [])
    assert "teacher can undo" in lesson.page().refusal("sign_in", code=code)
    lesson.crash_and_restart()
    lesson.teacher.do("restore", students=[2])
    assert [game.players for game in lesson.room.games] == [("Somebody", "Ben")]
    lesson.teacher.do("restore", students=[1])
    gone.until(lambda: gone.view["kind"] == "desk")
    assert [game.players for game in lesson.room.games] == [("Xanthippe",), ("Xanthippe", "Ben")]
    assert lesson.room.to_frame().iloc[-1].equals(before.iloc[-1])


@pytest.mark.parametrize("when", ["at once", "the next day"])
def test_deleting_a_student_leaves_no_trace_in_the_folder_or_its_backups(start, when):
    lesson = start(1)
    _, ben = with_some_work(lesson)
    lesson.room.close()
    (backup,) = lesson.folder.glob("room-backup-*")
    assert b"private thoughts" in backup.read_bytes()
    backup.rename(backup.with_name("room-backup-2000-01-01.sqlite"))
    lesson.room = bw.Room(folder=lesson.folder)
    lesson.teacher.reload().do("remove", students=[1])
    assert b"private thoughts" in min(lesson.folder.glob("room-backup-*")).read_bytes()
    if when == "at once":
        lesson.teacher.do("delete_removed")
    lesson.room.close()
    with closing(sqlite3.connect(lesson.folder / "room.sqlite")) as database, database:
        yesterday = "json_set(desk, '$.removed', '2000-01-01')"
        database.execute(f"UPDATE students SET desk = {yesterday} WHERE id = 1")
    lesson.room = bw.Room(folder=lesson.folder)
    wait_until(lambda: not lesson.teacher.reload().view["removed"])
    assert "for good" in lesson.teacher.refusal("restore", students=[1])
    wait_until(lambda: not list(lesson.folder.glob("*-journal")))
    kept = all_bytes(lesson.folder)
    assert b"Ben" in kept and b"Xanthippe" not in kept and b"private thoughts" not in kept
    assert [game.players for game in lesson.room.games] == [("Somebody", "Ben")]
    play_out(ben.reload())


def test_removing_a_student_called_leader_leaves_others_games_against_that_bot(start):
    lesson = start()
    _, ada = lesson.join("Leader", "Ada")
    lesson.table(ada, bots=["Leader"])
    play_out(ada)
    ada.move("review")
    ada.do("branch", to=ada.view["inner"], at=0)
    lesson.teacher.do("remove", students=[1])
    lesson.teacher.do("delete_removed")
    lesson.crash_and_restart()
    assert ada.board["branch"] and "Somebody" not in json.dumps(ada.board)
    assert [game.players for game in lesson.room.games] == [("Ada", "Leader")]
