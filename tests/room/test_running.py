"""Starting, attaching, sharing and stopping."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

import beanwidgets as bw
from beanwidgets.room.client import remote
from beanwidgets.room.server import addresses, lock
from beanwidgets.room.server.process import Options, Server
from beanwidgets.room.storage.database import Database

from ..addresses import free_port
from ..widgets.clicking import reply_to
from .classes import kill, wait_until
from .pages import Page


def test_a_folder_has_one_server_and_keeps_its_address_code_and_lesson(start):
    lesson = start(3)
    first = lesson.room
    lesson.join("Ada")
    pid, same = first.pid, bw.Room(folder=lesson.folder)
    facts = first.url, first.teacher_url, first.code
    assert (same.pid, same.url, same.teacher_url, same.code) == (pid, *facts) and pid != os.getpid()
    with pytest.raises(bw.BeanError, match="running already, on port"):
        bw.Room(folder=lesson.folder, port=free_port())
    same.close()
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    first.close()
    assert first.pid is None and "not running" in repr(first)
    assert first.students == ["Ada"] and list(first.to_frame()["lesson"]) == ["Lesson 3"]
    tomorrow = bw.Room(folder=lesson.folder)
    assert (tomorrow.url, tomorrow.teacher_url, tomorrow.code) == facts
    assert lesson.teacher.reload().view["lesson"] == "Lesson 3"


def test_an_empty_room_has_empty_data(start):
    room = start().room
    assert (room.students, room.games, room.tally.n, len(room.to_frame())) == ([], [], 0, 0)


def test_kernels_that_start_one_room_at_once_share_it_and_it_outlives_them(tmp_path):
    code = f"import beanwidgets as bw; print(bw.Room(1, folder={str(tmp_path)!r}).pid)"
    kernels = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) for _ in "abc"
    ]
    try:
        (pid,) = {int(kernel.communicate()[0]) for kernel in kernels}
        assert bw.Room(folder=tmp_path).pid == pid
        if sys.platform != "win32":
            assert os.getpgid(pid) != os.getpgid(0)
    finally:
        remote.stop(tmp_path)


def test_a_port_that_is_taken_is_said_and_never_sent_the_secret(start, tmp_path):
    lesson = start()
    port = urlsplit(lesson.url).port
    kill(lesson.room)
    with socket.socket() as squatter:
        squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)

        def takes_the_port():
            with suppress(OSError):
                squatter.bind(("127.0.0.1", port))
                return True

        wait_until(takes_the_port)
        squatter.listen()
        with pytest.raises(bw.BeanError, match="another program is using it"):
            bw.Room(folder=tmp_path / "other", port=port)
        with pytest.warns(bw.BeanWarning, match="address has changed"):
            moved = bw.Room(folder=lesson.folder)
        assert urlsplit(moved.url).port != port
        squatter.setblocking(False)
        with pytest.raises(BlockingIOError):
            squatter.accept()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lesson": 19}, "from 1 to 18"),
        ({"lesson": "missing.md"}, "no file"),
        ({"port": 70_000}, "port"),
        ({"share": "yes"}, "share"),
        ({"address": "school.example"}, "https://"),
        ({"folder": __file__}, "cannot be kept"),
        ({"shar": True}, "share"),
    ],
)
def test_mistakes_are_explained_and_start_nothing(options, words, tmp_path):
    with pytest.raises(bw.BeanError, match=words):
        bw.Room(**{"folder": tmp_path / "class", **options})
    assert not list(tmp_path.iterdir())


def test_it_stops_itself_when_only_watched_and_when_its_folder_is_deleted(tmp_path):
    remote.start(tmp_path, idle_hours=1 / 3600)
    wait_until(lambda: "not running" in remote.summary(tmp_path))
    room = bw.Room(folder=tmp_path / "class")
    server = psutil.Process(room.pid)
    shutil.rmtree(room.folder)
    wait_until(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)
    with pytest.raises(bw.BeanError, match="moved or deleted"):
        room.to_frame()


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a second loopback address")
def test_sharing_opens_a_running_room_and_attaching_never_closes_it(tmp_path, monkeypatch):
    """127.0.0.2 stands in for the network, so that the test never listens on a real one."""
    monkeypatch.setattr(addresses, "EVERYWHERE", "127.0.0.2")
    monkeypatch.setattr(addresses, "on_the_network", lambda: ["127.0.0.2", "127.0.0.3"])
    started, servers = threading.Event(), []

    async def serve():
        with closing(lock.take(tmp_path)), closing(Database(tmp_path / "room.sqlite")) as store:
            servers.append(Server(Options(tmp_path), store))
            started.set()
            await servers[0].run()

    with ThreadPoolExecutor(1) as thread:
        serving = thread.submit(asyncio.run, serve())
        assert started.wait(60)
        try:
            room = bw.Room(1, folder=tmp_path)
            early, port = Page(room.url), urlsplit(room.url).port
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.2", port))
            assert remote.tell(tmp_path, {"action": "share"}).view["invitation"]["shared"]
            monkeypatch.setattr(addresses, "LOOPBACK", "127.0.0.2")
            bw.Room(folder=tmp_path, share=True)
            attached = bw.Room(folder=tmp_path)
            link = attached.url
            assert link.startswith(f"http://127.0.0.2:{port}/?code=")
            invitation = attached.widget.view["invitation"]
            assert "unencrypted" in invitation["exposure"]
            assert invitation["others"] == [f"127.0.0.3:{port}"]
            chosen = remote.tell(
                tmp_path, {"action": "network", "address": f"127.0.0.3:{port}"}
            ).view
            assert chosen["invitation"]["url"].startswith(f"http://127.0.0.3:{port}/?code=")
            for page, name in ((early, "Ada"), (Page(link), "Ben")):
                page.do("join", name=name)
                page.close()
            assert room.students == ["Ada", "Ben"]
        finally:
            servers[0].stop()
        serving.result()


def test_the_class_is_given_the_address_that_it_is_likeliest_to_reach(monkeypatch):
    networks = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "en5": "169.254.3.4",
        "unplugged": "192.168.0.9",
        "Wi-Fi": "192.168.1.20",
    }
    entries = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in networks.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in networks}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert addresses.on_the_network() == ["192.168.1.20", "10.8.0.2", "172.17.0.1", "169.254.3.4"]


def test_the_dashboard_in_a_notebook_follows_the_room_and_says_when_it_has_stopped(start):
    lesson = start(1)
    widget = lesson.room.widget
    (ada,) = lesson.join("Ada")
    reply_to(widget, action="switch", switch="paused", on=True)
    assert [row["name"] for row in widget.view["students"]] == ["Ada"]
    ada.until(lambda: ada.view["paused"])
    assert reply_to(widget, action="link", screen="teacher")["link"] == lesson.room.teacher_url
    assert "Ada" in reply_to(widget, action="marks")["file"]
    reply_to(widget, action="show", tab="writing", student=None)
    reply_to(widget, action="look")
    assert widget.view["tab"] == "writing"
    kill(lesson.room)
    reply_to(widget, action="look")
    assert "not running" in widget.view["words"]
    bw.Room(folder=lesson.folder)
    reply_to(widget, action="look")
    assert widget.view["paused"]


def test_the_default_route_beats_a_virtual_network_with_an_innocent_name(monkeypatch):
    networks = {"Ethernet 2": "192.168.56.1", "Ethernet 3": "10.8.0.5", "Wi-Fi": "192.168.86.20"}
    entries = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in networks.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(networks, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr(addresses, "_default_route", lambda: networks["Wi-Fi"])
    assert addresses.on_the_network()[0] == networks["Wi-Fi"]


def test_the_room_is_no_descendant_of_whoever_started_it(start):
    assert start().room.pid not in [
        child.pid for child in psutil.Process().children(recursive=True)
    ]


def test_the_same_cell_run_again_leaves_the_class_where_it_is(start, tmp_path, capsys):
    room = start(1).room
    room.lesson = 2
    room.close()
    assert bw.Room(1, folder=room.folder).lesson == 2
    assert "The class is on Lesson 2" in capsys.readouterr().out
    assert bw.Room(3, folder=room.folder).lesson == 3 and not capsys.readouterr().out
    own = bw.Lesson(1, folder=None).copy_source(tmp_path / "Mine.md")
    assert bw.Room(own, folder=room.folder).lesson == "Mine"
    room.lesson = None
    assert bw.Room(own, folder=room.folder).lesson is None
    room.lesson = "Mine"
    with pytest.raises(bw.BeanError, match="from 1 to 18"):
        room.lesson = 99
    assert room.lesson == "Mine"
