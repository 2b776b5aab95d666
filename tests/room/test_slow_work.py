"""Forecasts, reviews and pondering bots are another process's work."""

import asyncio
import random
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

import beanwidgets as bw
from beanwidgets.core.offload import OffloadedCall, Postponed, postponing
from beanwidgets.room.server.classes import Classes
from beanwidgets.room.storage.database import Database
from beanwidgets.room.storage.settings import Settings
from beanwidgets.room.workers import pool

from .classes import kill, wait_until
from .pages import play_out


def helpers_of(room):
    return psutil.Process(room.pid).children()


def test_a_postponed_move_changes_nothing_and_is_the_same_move_when_it_is_made():
    game, twin = (
        bw.Jumble(["Ada", bw.jumble.Optimal(), bw.jumble.Optimal()], seed=3) for _ in "ab"
    )
    answers = {}
    while not game.over:
        before, move = game.record, (game.legal_moves or [None])[0]
        try:
            with postponing(answers):
                game.play(move) if move else game.roll()
        except Postponed as waiting:
            assert game.record is before
            key, function, arguments, *_ = waiting.call
            answers[key] = function(*arguments, print)
        else:
            twin.play(move) if move else twin.roll()
    assert answers and game.history == twin.history


def test_every_seat_gets_the_exact_forecast_and_the_server_loads_no_solver(start):
    lesson = start()
    ada, ben = lesson.join("Ada", "Ben")
    lesson.table(ada, ben, bots=["Optimal"], wild=3)
    ada.do("help", show_chances=True, memory_aid=False, within=3, chances_for=None)
    ada.until(lambda: (ada.traits["ahead"] or {}).get("within") == 3)
    for _ in range(12):
        ada.take_a_turn()
        ben.take_a_turn()
    for page in (ada.look(), ben.look()):
        page.until(lambda p=page: (p.traits["forecast"] or {}).get("rev") == p.board["rev"])
        assert page.traits["forecast"]["values"] == pytest.approx(
            lesson.room.games[0].forecast().win
        )
    assert ben.traits["ahead"] is None
    if sys.platform == "linux":
        assert not any(
            "scipy/sparse" in part.path for part in psutil.Process(lesson.room.pid).memory_maps()
        )


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="It freezes a process")
def test_a_review_that_takes_for_ever_holds_up_nobody_and_is_for_its_asker_alone(start):
    lesson = start(1)
    ada, ben, cy = lesson.join("Ada", "Ben", "Cy")
    lesson.table(ada, ben, colors=3)
    play_out(ada, ben)
    forecasting = helpers_of(lesson.room)
    asked = ada.post("review", **ada.on_board())
    ada.do("hand", up=True)
    (reviewing,) = set(helpers_of(lesson.room)) - set(forecasting)
    reviewing.suspend()
    play_out(cy.skip_to("Play a game"))
    ben.until(lambda: (ben.traits["forecast"] or {}).get("rev") == ben.board["rev"])
    assert asked["n"] not in ada.look().replies
    reviewing.kill()
    assert "broken off" in ada.answer_to(asked)["error"]

    ada.move("review")
    assert ada.inner["kind"] == "review" and ben.look().inner["kind"] == "board"
    assert "<!doctype html>" in ada.do("export", to=ada.view["inner"])["file"]
    ada.do("branch", to=ada.view["inner"], at=0)
    ada.move("roll")
    detour = ada.board["table"]
    lesson.crash_and_restart()
    assert ada.board["branch"] and ada.board["table"] == detour and ben.board["turn"] == "over"
    ada.do("review_again", to=ada.view["inner"])
    assert ada.inner["kind"] == "review"


def test_a_hint_and_the_refining_of_a_review_are_a_helpers_work(start):
    lesson = start()
    (ada,) = lesson.join("Ada")
    lesson.table(ada, game="moonbeans", bots=["Forgetful(8)"], tokens="quick")
    ada.move("hint")
    assert ada.board["hint"]["moves"] and ada.board["aided"]
    play_out(ada, choose=random.Random(1).choice)
    ada.move("review")
    assert ada.inner["kind"] == "review" and ada.inner["frames"]
    ada.until(lambda: not ada.inner["refining"])
    assert ada.inner["ledger"] == [list(row) for row in lesson.room.games[0].review().ledger]
    if sys.platform == "linux":
        assert not any(
            "llvm" in part.path for part in psutil.Process(lesson.room.pid).memory_maps()
        )


def test_helpers_do_not_outlive_a_killed_server(start):
    lesson = start()
    (ada,) = lesson.join("Ada")
    lesson.table(ada)
    ada.until(lambda: ada.traits["forecast"])
    (helper,) = helpers_of(lesson.room)
    kill(lesson.room)
    wait_until(lambda: not helper.is_running() or helper.status() == psutil.STATUS_ZOMBIE)


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop on this one.
        return thread.submit(asyncio.run, coroutine).result()


async def outcome_of(helpers, function, *arguments):
    ended = asyncio.get_running_loop().create_future()
    call = OffloadedCall("any", function, arguments, urgent=False)
    helpers.start(call, pool.Follower(print, ended.set_result))
    return await asyncio.wait_for(ended, 60)


def test_a_helper_process_with_nothing_to_do_is_stopped(tmp_path, monkeypatch):
    async def leave_it_idle():
        store, listener = Database(tmp_path / "room.sqlite"), SimpleNamespace(port=0, notice="")
        classes = Classes(store, Settings.read(store), listener)
        helpers = classes.workers
        others = psutil.Process().children()
        assert await outcome_of(helpers, callable) == (True, "")
        (helper,) = set(psutil.Process().children()) - set(others)
        classes.each_second(1)
        assert await outcome_of(helpers, callable) == (True, "") and helper.is_running()
        monkeypatch.setattr(pool, "IDLE_SECONDS", -1)
        classes.each_second(3)
        wait_until(lambda: not helper.is_running())
        assert await outcome_of(helpers, callable) == (True, "")
        classes.close()

    run(leave_it_idle())


def test_the_servers_log_says_why_an_errand_failed(caplog):
    async def fail():
        with closing(pool.WorkerPool()) as helpers:
            return await outcome_of(helpers, len)

    assert "log says why" in run(fail()).error
    assert "TypeError" in caplog.text and "has no len()" in caplog.text


def test_the_mark_sheet_waits_for_no_helper(start):
    lesson = start(1)
    lesson.join("Ada")[0].work("go", step=0)
    server = psutil.Process(lesson.room.pid)
    assert "Ada" in lesson.teacher.do("marks")["file"] and not server.children()
