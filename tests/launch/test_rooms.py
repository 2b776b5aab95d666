"""`beanwidgets class` and `beanwidgets play`, as a terminal runs them."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import beanwidgets as bw
from beanwidgets.launch import cli

from ..addresses import free_port
from ..room.pages import Page

YOU_AND_A_BOT = [{"name": "Mo", "bot": None}, {"name": "", "bot": "Leader"}]


@contextmanager
def terminal(home, *words):
    """Yields the process, and what it printed as it started."""
    command = [sys.executable, "-m", "beanwidgets", *map(str, words), "--no-browser"]
    env = {**os.environ, "JUPYTER_DATA_DIR": str(home)}
    with subprocess.Popen(command, cwd=home, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = ""
            for line in process.stdout:
                printed += line
                if "Leave this window open" in line:
                    break
            yield process, printed
        finally:
            process.kill()


def link_in(printed):
    return re.search(r"http://\S+", printed)[0]


def test_a_class_runs_in_a_terminal_and_a_notebook_attaches_to_it(tmp_path, capsys):
    with terminal(tmp_path, "class", "--lesson", 2) as (process, printed):
        room = bw.Room(folder=tmp_path / "class")
        assert (room.pid, room.url) == (process.pid, link_in(printed)) and room.code in printed
        assert room.teacher_url.partition("#")[2] not in printed
        assert room.teacher_url in (room.folder / "dashboard.html").read_text()
        ada = Page(room.url)
        ada.do("join", name="Ada")
        with terminal(tmp_path, "class", "--lesson", 3) as (second, printed):
            assert second.wait() == 0 and "running already" in printed
        ada.until(lambda: ada.view["inner"] == "lesson Lesson 3")
        ada.close()
        assert cli.main(["class", "--stop", "--folder", str(room.folder)]) == 0
        assert process.wait() == 0 and "has stopped" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal")
def test_play_keeps_each_browsers_games_over_a_reload_and_a_restart(tmp_path):
    port = free_port()
    with terminal(tmp_path, "play", "--port", port) as (process, printed):
        link = link_in(printed)
        assert re.fullmatch(rf"http://127.0.0.1:{port}/\?token=[0-9a-f]{{48}}", link)
        mine, theirs, stranger = Page(link), Page(link), Page(link, code="guess")
        assert stranger.view["needs"] == "token" and stranger.refusal("join", name="Ada")
        mine.do("start", to="shelf", place=0, players=YOU_AND_A_BOT, settings={})
        mine.move("roll")
        table = mine.board["table"]
        assert mine.reload().board["table"] == table and theirs.look().inner["board"] is None
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    with terminal(tmp_path, "play", f"--port={port}", "--token") as (_, printed):
        assert link_in(printed) == link and mine.reload().board["table"] == table
        mine.do("put_away", to="shelf")
        assert [game["under_way"] for game in mine.inner["games"]] == [True, False]
    with terminal(tmp_path, "play", "--port", port, "--token=new one") as (_, printed):
        assert link_in(printed).endswith("?token=new%20one")
        assert mine.reload().view["needs"] == "token"
        mine.do("code", code="new one")
        mine.do("go_back", to="shelf", place=0)
        assert mine.board["table"] == table
    with terminal(tmp_path, "play", "--port", port, "--token=") as (_, printed):
        assert "token" not in printed and stranger.reload().view["place"] == "shelf"
    for page in (mine, theirs, stranger):
        page.close()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["class", "--lesson", "0"], "from 1 to 18"),
        (["class", "--port", "abc"], "a port is a whole number"),
        (["class", "--idle-hours", "nan"], "number of hours"),
        (["class", "--shar"], "unrecognized"),
        (["play", "--Voila.ip=127.0.0.1"], "unrecognized"),
        (["play", "--prot", "9000"], "unrecognized"),
        (["play", "--language", "xx"], "There is no language"),
    ],
)
def test_mistakes_are_explained(words, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stopped:
        sys.exit(cli.main(words))
    assert stopped.value.code and message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_game_that_was_started_over_is_still_on_offer_after_a_restart(tmp_path):
    port = free_port()
    with terminal(tmp_path, "play", "--port", port) as (_, printed):
        page, tables = Page(link_in(printed)), []
        for _ in range(3):
            page.do("start", to="shelf", place=0, players=YOU_AND_A_BOT, settings={})
            page.move("roll")
            tables.append(page.board["table"])
            page.do("put_away", to="shelf")
    with terminal(tmp_path, "play", "--port", port):
        page.reload().do("go_back", to="shelf", place=0)
        assert len(page.board["earlier"]["games"]) == 2
        page.move("carry_on", place=1)
        assert page.board["table"] == tables[0]
        page.close()
