"""What a room refuses, and what it keeps to itself. Every server here is the test's own."""

import http.client
import json
import sqlite3
import stat
import sys
from contextlib import closing

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import beanwidgets as bw
from beanwidgets.core.activity import Refused
from beanwidgets.room import limits
from beanwidgets.room.server import addresses, dispatcher
from beanwidgets.room.sign_in_guard import Sender, SignInGuard
from beanwidgets.room.state import RoomState
from beanwidgets.room.storage.database import Database
from beanwidgets.room.storage.settings import Settings
from beanwidgets.room.tables.plans import Plan
from beanwidgets.room.workers.pool import WorkerPool

from .pages import play_out

AT_SCHOOL = Sender("school", "")
SCHOOL = "https://school.example/rooms/7b/"


def fetch(lesson, path, method="GET", **headers):
    # A body that is only promised is not sent: left unread, it could reset the connection.
    has_a_body = method == "POST" and "Content-Length" not in headers
    with closing(http.client.HTTPConnection(lesson.host, timeout=60)) as line:
        line.request(method, path, '{"action": "look"}' if has_a_body else None, headers)
        response = line.getresponse()
        return response.status, response.headers, response.read().decode()


def test_it_listens_on_loopback_alone(start):
    lesson = start()
    server = psutil.Process(lesson.room.pid)
    connections = getattr(server, "net_connections", None) or server.connections
    assert {each.laddr.ip for each in connections() if each.status == "LISTEN"} == {"127.0.0.1"}
    assert "Only this computer" in lesson.teacher.view["invitation"]["exposure"]


def test_another_host_or_origin_is_refused_and_the_page_has_a_strict_policy(start):
    lesson = start(1)
    status, headers, page = fetch(lesson, "/")
    policy = headers["Content-Security-Policy"]
    assert status == 200 and "default-src 'none'" in policy and "unsafe" not in policy
    assert policy != fetch(lesson, "/")[1]["Content-Security-Policy"]
    assert lesson.room.code not in page + fetch(lesson, "/teacher")[2]
    for path in ("/", "/room.js", "/socket"):
        assert fetch(lesson, path, Host="other.example")[0] == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null", ""):
        with pytest.raises(InvalidStatus, match="403"):
            lesson.page(additional_headers={"Origin": origin})
    assert lesson.page(origin=f"http://{lesson.host}").view["kind"] == "door"
    for path in ("/room.sqlite", "/../room.sqlite", "/room.log", "/dashboard.html", "/a/"):
        assert fetch(lesson, path)[0] == 404


@pytest.mark.parametrize(
    ("host", "alone", "proxied"),
    [
        ("localhost:8000", True, True),
        ("192.168.1.20:8000", True, True),
        ("[::1]:8000", True, True),
        ("School.Example", False, True),
        ("school.example.other.example", False, False),
        ("127.0.0.1.other.example", False, False),
        ("localhost; script-src *", False, False),
        ("other.example@localhost", False, False),
        ("localhost/x", False, False),
        ("localhost:port", False, False),
        ("", False, False),
    ],
)
def test_which_hosts_are_ours(host, alone, proxied):
    assert (addresses.is_our_host(host, ""), addresses.is_our_host(host, SCHOOL)) == (
        alone,
        proxied,
    )


def test_behind_a_proxy_its_origin_is_ours_whatever_host_it_passes_on():
    origins = ["https://school.example", "https://school.example:443", "https://school.example:444"]
    found = [addresses.is_our_origin(origin, "127.0.0.1:8000", SCHOOL) for origin in origins]
    assert found == [True, True, False]
    assert not addresses.is_our_origin(origins[0], "127.0.0.1:8000", "")


def test_python_needs_the_teachers_secret_and_no_secret_is_logged_or_kept_plain(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    secret = lesson.teacher.secret
    for wrong in ("", ada.secret, lesson.projector().secret, secret[:-1]):
        assert fetch(lesson, f"/python?{secret}", "POST", Authorization=f"Bearer {wrong}")[0] == 403
    assert fetch(lesson, f"/?{secret}", "DELETE")[0] == 405
    assert "Ada" in fetch(lesson, "/python", "POST", Authorization=f"Bearer {secret}")[2]
    files = {file.name: file.read_bytes() for file in lesson.folder.iterdir()}
    assert not any(ada.secret.encode() in data for data in files.values())
    assert secret.encode() not in files.get("room.log", b"") and len(secret) >= 32
    shown = repr(lesson.room) + json.dumps(
        [lesson.room.widget.view, lesson.teacher.heard, ada.heard]
    )
    assert secret not in shown + " ".join(psutil.Process(lesson.room.pid).cmdline())
    if sys.platform != "win32":
        modes = [path.stat().st_mode for path in (lesson.folder, *lesson.folder.glob("room.sq*"))]
        assert not any(mode & (stat.S_IRWXG | stat.S_IRWXO) for mode in modes)


def test_only_the_teacher_may_send_a_long_request(start, tmp_path):
    lesson = start()
    (tmp_path / "long.md").write_text("# Long\n\n## Read\n\n" + "Héllo wörld. " * 10_000, "utf-8")
    bw.Room(tmp_path / "long.md", folder=lesson.folder)
    assert lesson.teacher.look().view["lesson"] == "long"
    promised = {"Content-Length": "1000000"}
    assert fetch(lesson, "/python", "POST", **promised)[0] == 403
    assert fetch(lesson, "/", "POST", **promised)[0] == 400


def test_a_student_gets_no_solution_no_other_answer_and_no_teachers_power(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    ada.skip_to("Guess: thirty rolls").work("predict", text="17")
    ada.skip_to("Explain it").work("draft", text="Private thoughts")
    ben.skip_to("Guess: thirty rolls").work("predict", text="3")
    assert ben.traits["among"] is None  # With two, the total would give Ada's guess away.
    ben.skip_to("A wonky die")
    assert "3 tries" in ben.refusal("solution", **ben.at_step())
    for action in ("sign_in", "rename", "sign_out"):
        assert ben.refusal(action, **ben.at_step(name="Ada"))
    for action in ("rename", "remove", "marks", "link", "stop", "share", "join", "hello"):
        assert ben.refusal(action, student=1, name="X", screen="teacher", role="teacher")
    heard = "".join(ben.heard) + ben.work("download")["file"]
    assert not any(words in heard for words in ("Ada", "Private", "relative frequency"))
    assert lesson.room.students == ["Ada", "Ben"]


def test_a_download_has_no_unfinished_game_and_does_not_give_the_deal_away(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    play_out(ada.skip_to("Play a game"))
    ada.move("again")
    ada.move("roll")
    finished, unfinished = lesson.room.games
    text = ada.work("download")["file"]
    assert str(finished.seed) in text and str(unfinished.seed) not in text
    assert finished.seed != bw.Lesson(1, "Ada", None).game.seed


def test_whatever_is_sent_gets_a_refusal_and_the_others_carry_on(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    for text in ("", "[]", "{", "[" * 5000, '{"action": {}}', '{"n": 1e999, "to": []}', b"\xff"):
        ada.socket.send(text)
    ada.skip_to("Explain it")
    assert "too long" in ada.refusal("draft", **ada.at_step(text="x" * 20_000))
    ada.work("draft", text="cut \ud83d")
    with pytest.raises(ConnectionClosed) as closed:
        ada.do("draft", **ada.at_step(text="x" * 100_000))
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    ben.work("go", step=1)
    assert ada.reload().step["task"]["text"].startswith("cut")


def test_a_flood_is_refused_and_then_cut_off_while_the_others_carry_on(start):
    ada, ben = start(1).join("Ada", "Ben")
    burst = [ada.post("ping") for _ in range(limits.COMMANDS[0] + 150)]
    ben.work("go", step=1)
    errors = [ada.answer_to(message).get("error") for message in burst]
    assert set(errors[:150]) == {None} and dispatcher.TOO_FAST in errors
    with pytest.raises(ConnectionClosed):
        for _ in range(100):
            ada.answer_to([ada.post("ping") for _ in range(200)][-1])
    ben.work("go", step=2)


def test_a_students_oldest_tab_makes_way(start):
    lesson = start(1)
    (first,) = lesson.join("Ada")
    tabs = [lesson.page(secret=first.secret) for _ in range(limits.MOST_PAGES)]
    with pytest.raises(ConnectionClosed, match="too many other tabs"):
        first.until(lambda: False)
    tabs[0].work("go", step=1)
    tabs[1].until(lambda: tabs[1].step["index"] == 1)


def test_guessing_is_slowed_but_a_class_with_typos_is_not_and_the_link_always_works():
    sign_in_guard, settings = SignInGuard(), Settings()
    for _ in range(30):
        for _ in range(3):
            with pytest.raises(Refused, match="not this room's code"):
                sign_in_guard.check(settings, "AAAAAA", AT_SCHOOL)
        sign_in_guard.check(settings, settings.code, AT_SCHOOL)
    with pytest.raises(Refused, match="too many wrong tries"):
        for guess in range(1000):
            try:
                sign_in_guard.check(settings, str(guess), AT_SCHOOL)
            except Refused as refusal:
                if "not this" not in str(refusal):
                    sign_in_guard.check(settings, settings.code, AT_SCHOOL)
    assert guess < 30
    sign_in_guard.check(settings, settings.link_code, AT_SCHOOL)
    sign_in_guard.check(settings, settings.code, Sender("another school", ""))


def test_an_allowance_fills_up_again_but_no_further_than_it_began():
    now = [0]
    bucket = limits.TokenBucket(3, 2, lambda: now[0])
    assert [bucket.take() for _ in range(4)] == [True, True, True, False]
    now[0] = 0.5
    assert [bucket.take() for _ in range(2)] == [True, False]
    now[0] = 100
    assert sum(bucket.take() for _ in range(10)) == 3


def test_a_room_takes_only_so_many_students_and_tables(tmp_path, monkeypatch):
    room = RoomState(Database(tmp_path / "room.sqlite"), WorkerPool())
    students = [room.roster.add(f"S{n}", str(n)) for n in range(limits.MOST_STUDENTS)]
    with pytest.raises(bw.BeanError, match="room is full"):
        room.roster.add("One more", "secret")
    for student in students[: limits.MOST_WAITING]:
        room.tables.set_up(Plan.asked_for("jumble", [None, None], {}), student)
    with pytest.raises(bw.BeanError, match="waiting for players"):
        room.tables.set_up(Plan.asked_for("jumble", [None, None], {}), students[-1])
    monkeypatch.setattr(limits, "MOST_TABLES", limits.MOST_WAITING)
    with pytest.raises(bw.BeanError, match="all that it can"):
        room.tables.set_up(Plan.asked_for("jumble", [None], {}), students[-1])
    assert students[-1].table is None


def test_one_device_or_address_gets_only_so_many_names_until_the_teacher_allows_more():
    sign_in_guard = SignInGuard()
    for senders, most in (
        ((Sender("home", "phone") for _ in range(400)), limits.JOINS_FROM_ONE_DEVICE[0]),
        ((Sender("school", str(n)) for n in range(400)), limits.JOINS_FROM_ONE_ADDRESS[0]),
    ):
        joined = []
        with pytest.raises(Refused, match="teacher can allow more"):
            for sender in senders:
                sign_in_guard.count_a_join(sender)
                joined.append(sender)
        assert len(joined) == most and sign_in_guard.has_refused_names
        sign_in_guard.allow_more_names()
        sign_in_guard.count_a_join(sender)


def test_one_student_sets_up_only_so_many_tables_in_a_day(tmp_path):
    room = RoomState(Database(tmp_path / "room.sqlite"), WorkerPool())
    ada, ben = (room.roster.add(name, name) for name in ("Ada", "Ben"))
    for _ in range(limits.MOST_TABLES_A_DAY):
        room.tables.set_up(Plan.asked_for("jumble", [None], {}), ada)
    with pytest.raises(bw.BeanError, match="tables today"):
        room.tables.set_up(Plan.asked_for("jumble", [None], {}), ada)
    room.tables.sit(room.tables.set_up(Plan.asked_for("jumble", [None, None], {}), ben), ada)
    ada.tables_made = "2000-01-01", limits.MOST_TABLES_A_DAY
    room.tables.set_up(Plan.asked_for("jumble", [None], {}), ada)


def test_nobody_chooses_their_dice_or_rolls_for_the_others(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    assert ada.skip_to("Play a game").refusal("roll", **ada.on_board(faces=["red", "red"]))
    lesson.table(ada, ben)
    assert ada.refusal("step", **ada.on_board()) and lesson.room.games == []


def test_one_students_damaged_work_breaks_only_their_screen_and_is_named(start):
    lesson = start(1)
    ada, ben, cy = lesson.join("Ada", "Ben", "Cy")
    ada.skip_to("Roll a real die").work("count", text="6")
    lesson.table(cy)
    cy.move("roll")
    lesson.room.close()
    with closing(sqlite3.connect(lesson.folder / "room.sqlite")) as database, database:
        database.execute("UPDATE progress SET progress = '{' WHERE student = 2")
        database.execute("UPDATE tables SET game = '[]'")
    lesson.room = bw.Room(folder=lesson.folder)
    for page in lesson.pages:
        page.reload()
    assert "could not be drawn" in ben.traits["trouble"] and not ada.traits["trouble"]
    assert [lesson.row(name)["broken"] for name in ("Ada", "Ben", "Cy")] == [False, True, False]
    assert cy.view["place"] == "games" and lesson.room.tally.n == 1 and lesson.room.games == []
    assert "The work of Ben is damaged" in lesson.teacher.do("marks")["file"]
    assert list(lesson.room.results.problems) == ["Ben Lesson 1 progress.json"]
    lesson.teacher.do("show", tab="questions", student=2)
    lesson.teacher.do("remove", students=[2])
    (lesson.folder / "room.log").write_text("")
