"""The room's one file, as teachers and sync clients treat it."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date

import pytest
from websockets.exceptions import ConnectionClosed

import beanwidgets as bw
from beanwidgets.room.client import records
from beanwidgets.room.storage import backups
from beanwidgets.room.storage import database as store

from ..addresses import free_port
from .classes import wait_until


@pytest.fixture
def lesson(start):
    lesson = start(1)
    lesson.ada = lesson.join("Ada")[0].skip_to("Roll a real die")
    lesson.ada.work("count", text="6")
    lesson.file = lesson.folder / store.FILE
    return lesson


def copy_of(file, tmp_path):
    (tmp_path / "copy").mkdir(exist_ok=True)
    return shutil.copy(file, tmp_path / "copy" / store.FILE)


def is_whole(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def is_acknowledged(page):
    with suppress(ConnectionClosed):
        return "error" not in page.answer_to(page.post("count", **page.at_step(text="6")))
    return False


def test_a_copy_of_that_one_file_has_all_that_was_acknowledged(lesson, start, tmp_path):
    copy = start(folder=copy_of(lesson.file, tmp_path).parent, port=free_port())
    assert copy.room.tally.n == 1 and copy.room.pid != lesson.room.pid


def test_an_older_copy_put_in_its_place_is_set_aside_and_nothing_is_lost(lesson, tmp_path):
    older = copy_of(lesson.file, tmp_path)
    lesson.ada.work("count", text="6")
    older.replace(lesson.file)
    click = lesson.ada.post("count", **lesson.ada.at_step(text="6"))
    while lesson.ada.again(click).get("retry"):
        lesson.ada.until(lambda: not lesson.ada.traits["trouble"])
    assert lesson.room.tally.n == 3 and is_whole(lesson.file)
    assert "set aside" in lesson.teacher.look().view["notice"]
    assert len(list(lesson.folder.glob("room-found-*"))) == 1


@pytest.mark.parametrize("how", ["renamed", "written over"])
def test_any_other_file_in_its_place_stops_the_room_before_an_acknowledgement(
    lesson, tmp_path, how
):
    other = bw.Room(folder=copy_of(lesson.file, tmp_path).parent, port=free_port())
    other.close()
    lesson.ada.work("count", text="6")
    lesson.room.close()
    lesson.room = bw.Room(folder=lesson.folder)
    lesson.ada.reload()
    theirs = (other.folder / store.FILE).read_bytes()
    (shutil.move if how == "renamed" else shutil.copyfile)(other.folder / store.FILE, lesson.file)
    assert not is_acknowledged(lesson.ada)
    wait_until(lambda: lesson.room.pid is None)
    assert lesson.file.read_bytes() == theirs
    with pytest.warns(bw.BeanWarning, match="The work up to then is in room-rescued"):
        bw.Room(folder=lesson.folder, port=free_port())
    (rescued,) = backups.rescued_in(lesson.folder)
    assert records.tally(copy_of(rescued, tmp_path).parent).n == 2


def test_deleting_the_lock_starts_no_second_server(lesson):
    pid = lesson.room.pid
    (lesson.folder / "room.lock").unlink()
    assert bw.Room(folder=lesson.folder).pid == pid and is_acknowledged(lesson.ada)


def test_a_second_writer_is_noticed_before_an_acknowledgement(lesson):
    with closing(store.Database(lesson.file)) as elsewhere:
        elsewhere.write("REPLACE INTO settings VALUES ('locked', 'true')")
        elsewhere.commit()
    assert not is_acknowledged(lesson.ada) and lesson.room.tally.n == 1


def test_the_last_few_days_are_backed_up_and_a_missing_file_is_pointed_out(lesson, tmp_path):
    days = [lesson.folder / f"room-backup-2000-01-0{day}.sqlite" for day in range(1, 8)]
    for day in days:
        shutil.copy(lesson.file, day)
    lesson.ada.work("count", text="6")
    lesson.room.close()
    *older, today = backups.dated_in(lesson.folder)
    assert older == days[-4:] and str(date.today()) in today.name
    lesson.file.unlink()
    with pytest.warns(bw.BeanWarning, match="replaced or deleted"):
        bw.Room(folder=lesson.folder).close()
    assert records.tally(copy_of(*backups.rescued_in(lesson.folder), tmp_path).parent).n == 2


def test_going_back_to_the_wrong_backup_can_be_put_right(lesson, tmp_path):
    yesterday = copy_of(lesson.file, tmp_path)
    lesson.join("Ben")
    lesson.room.close()
    shutil.copy(yesterday, lesson.file)
    with pytest.warns(bw.BeanWarning, match="The work up to then is in"):
        bw.Room(folder=lesson.folder)
    lesson.ada.reload().work("count", text="6")
    lesson.room.close()
    backups.rescued_in(lesson.folder)[0].replace(lesson.file)
    assert lesson.room.students == ["Ada", "Ben"]


def test_a_quiet_room_backs_itself_up(lesson, tmp_path):
    wait_until(lambda: backups.dated_in(lesson.folder))
    assert records.tally(copy_of(backups.dated_in(lesson.folder)[0], tmp_path).parent).n == 1


def test_it_is_synced_in_full_and_needs_no_shared_memory(tmp_path):
    with closing(store.Database(tmp_path / store.FILE)) as opened:
        pragmas = [opened.rows(f"PRAGMA {name}")[0][0] for name in ("journal_mode", "fullfsync")]
    assert pragmas == ["persist", 1]
