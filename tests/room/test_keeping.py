"""Nothing that was acknowledged is lost, and nothing is done twice."""

import asyncio
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

import beanwidgets as bw
from beanwidgets.room.storage import database as store

from ..addresses import free_port
from ..classroom.exports import rows_of
from .classes import kill
from .crowd import assemble, settle

SAMPLE = Path(__file__).parent.parent / "samples" / "room-v1.sqlite"


def rolls_of(page):
    return sum(n for _, n in page.step["task"]["counts"])


def test_a_server_that_is_killed_in_a_stream_of_clicks_loses_and_doubles_none(start):
    lesson = start(7)
    pages = [page.skip_to("Roll a real die") for page in lesson.join(*"ABCD")]
    sent = {page: [] for page in pages}
    for _ in range(3):
        for _ in range(15):
            for page in pages:
                sent[page].append(page.post("count", **page.at_step(text="6")))
        pages[0].until(lambda: len(pages[0].replies) > 3)
        kill(lesson.room)
        acknowledged = {}
        for page in pages:
            with suppress(ConnectionClosed):
                page.until(lambda: False)
            acknowledged[page] = max(page.replies, default=0)
        lesson.room = bw.Room(folder=lesson.folder)
        for page in pages:
            safe = [message for message in sent[page] if message["n"] <= acknowledged[page]]
            assert len(safe) <= rolls_of(page.reload()) <= len(sent[page])
            assert all("error" not in page.again(message) for message in sent[page][-15:])
            assert rolls_of(page) == len(sent[page])
    assert lesson.room.tally.counts["wild"] == 4 * 45


def test_a_busy_class_is_where_it_was_after_a_crash(start):
    async def lesson_time(room):
        teacher, pupils = await assemble(room, 15)
        for _ in range(50):
            await asyncio.gather(*(pupil.act() for pupil in pupils))
        await settle(pupils)
        before = [pupil.seen() for pupil in pupils]
        kill(room)
        again = bw.Room(folder=room.folder)
        assert (again.url, again.teacher_url) == addresses
        for pupil in pupils:
            await pupil.close()
            await pupil.open()
        assert [pupil.seen() for pupil in pupils] == before
        for pupil in (teacher, *pupils):
            await pupil.close()

    room = start(1).room
    addresses = room.url, room.teacher_url
    in_a_thread(lesson_time(room))


def in_a_thread(work):
    """Playwright may have left an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work).result()


def test_a_thrown_die_and_a_click_from_before_a_crash_both_count_once(start):
    lesson = start()
    ada, ben = lesson.join("Ada", "Ben")
    lesson.table(ada, ben, wild=0)
    ada.move("roll")
    ben.move("roll")
    ada.look().move("roll")
    click = {"action": "roll", **ben.look().on_board(), "page": ben.name, "n": ben.sent + 1}
    ben.sent += 1
    lesson.crash_and_restart()
    assert ada.board["turn"] == "wait" and ben.board["company"]["ready"] == [0]
    ben.again(click)
    ben.again(click)
    assert lesson.room.games[0].round == 2 and ben.board["company"]["ready"] == []


def test_the_teachers_switches_outlast_the_server(start):
    lesson = start(2)
    lesson.teacher.do("hold", step=3)
    for switch in ("paused", "locked"):
        lesson.teacher.do("switch", switch=switch, on=True)
    before = lesson.teacher.view
    lesson.crash_and_restart()
    assert lesson.teacher.view == before


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It limits another process's files")
def test_a_full_disk_pauses_the_room_which_resumes_with_nothing_lost(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    ada.skip_to("Roll a real die").work("count", text="1")
    server = psutil.Process(lesson.room.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (1000, usual[1]))
    click = ada.post("count", **ada.at_step(text="2"))
    refused = ada.answer_to(click)
    assert "disk may be full" in refused["error"] and refused["retry"] and rolls_of(ada) == 1
    ben.until(lambda: "paused" in ben.traits["trouble"])
    assert "disk" in lesson.teacher.look().view["trouble"]
    assert "disk" in lesson.teacher.refusal("switch", switch="locked", on=True)
    assert not lesson.teacher.view["locked"] and lesson.room.tally.n == 1
    assert "paused" in lesson.page().traits["trouble"]

    server.rlimit(psutil.RLIMIT_FSIZE, usual)
    ada.until(lambda: not ada.traits["trouble"])
    assert "error" not in ada.again(click) and rolls_of(ada) == 2 == lesson.room.tally.n


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_version_opens_whole(start, tmp_path, version):
    """Made-up students. Their secrets are "a" and "b" repeated."""
    folder = tmp_path / "class"
    folder.mkdir()
    shutil.copy(SAMPLE.with_stem(f"room-v{version}"), folder / store.FILE)
    lesson = start(port=free_port())
    room = lesson.room
    lesson.page().do("sign_in", code=room.sign_in_code("Bén"))
    assert room.students == ["Ada", "Bén"] and room.tally.groups["Ada"].counts["wild"] == 2
    frame = room.to_frame()
    assert frame[["student", "lesson", "marks"]].values.tolist() == [
        ["Ada", "Lesson 1", 1],
        ["Ada", "Our own", 0],
        ["Bén", "Lesson 1", 0],
        ["Bén", "Our own", 0],
    ]
    assert [(game.key, game.over) for game in room.games] == [
        ("jumble", True),
        ("jumble", True),
        ("moonbeans", False),
    ]
    ada, ben = (lesson.page(secret=letter * 48) for letter in "ab")
    assert ada.inner["kind"] == "board" and ada.board["players"][1]["name"] == "Bén"
    assert ada.take_a_turn() or ben.take_a_turn()
    ada.do("tab", tab="lesson")
    assert ada.step["task"]["text"] == "Dice have no memory." and ada.inner["held_at"] == 16
    lesson.teacher.do("lesson", name="Our own")
    assert ada.look().inner["title"] == "Our own lesson"
    assert bw.Room(1, folder=folder).lesson == "Our own"
    assert [row[:2] for row in rows_of(lesson.teacher.do("gradebook")["file"])[1:]] == [
        ["Ada", "1"],
        ["Bén", ""],
    ]


def test_the_sample_of_version_3_has_its_list_its_marks_and_its_tests(start, tmp_path):
    """Made-up students, one of whom is in the middle of a timed test."""
    (tmp_path / "class").mkdir()
    shutil.copy(SAMPLE.with_stem("room-v3"), tmp_path / "class" / store.FILE)
    lesson = start()
    zoe, sam = (lesson.page(secret=letter * 48) for letter in "ab")
    assert (sam.view["class_name"], sam.inner["questions"][0]["draft"]) == ("7B", "1/3")
    sam.until(lambda: sam.inner["seconds_left"] > 1400)
    lesson.teacher.do("end_test", test="Test 2")
    zoe.until(lambda: zoe.inner["kind"] == "test results")
    assert zoe.inner["marks"] == 1 and zoe.view["comments"][0][1] == "Well put."
    rows = rows_of(lesson.teacher.do("gradebook")["file"])
    assert rows[2] == ["O’Neil, Zoë", "101", "00417", "zoneil", "7B", "2", "2", "1", ""]


def test_a_newer_a_damaged_or_a_foreign_file_is_refused_and_left_alone(tmp_path):
    file = tmp_path / store.FILE
    for change, words in (
        (f"PRAGMA user_version = {store.VERSION + 1}", "newer beanwidgets"),
        ("PRAGMA application_id = 7", "not a room's file"),
        (None, "is damaged"),
    ):
        shutil.copy(SAMPLE, file)
        if change:
            with closing(sqlite3.connect(file)) as database:
                database.execute(change)
        else:
            file.write_text("Not a database. " * 100)
        before = file.read_bytes()
        with pytest.raises(bw.BeanError, match=words):
            bw.Room(folder=tmp_path)
        assert file.read_bytes() == before
