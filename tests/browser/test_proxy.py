"""Rooms behind a real nginx, set up as docs/school.md says."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import beanwidgets as bw

from ..addresses import free_port
from ..package.environments import ROOT
from ..room.classes import kill, wait_until
from .hosts import button
from .students import go_on, join

AROUND = """user {user}; daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{ access_log access.log; {temporary} {server} }}"""
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(home, changes, port):
    assert shutil.which("nginx"), "These tests need nginx, which scripts/check.py installs."
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out certificate.pem"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=home, check=True, capture_output=True)
    page = (ROOT / "docs" / "school.md").read_text(encoding="utf-8")
    server = re.search(r"```nginx\n(.*?)```", page, re.DOTALL)[1]
    changes = {" 443 ": f" 127.0.0.1:{port} ", **changes, "/etc/ssl/school": str(home)}
    for old, new in changes.items():
        assert old in server
        server = server.replace(old, new)
    temporary = " ".join(f"{name}_temp_path temp;" for name in TEMPORARY)
    user = f"{home.owner()} {home.group()}"
    (home / "nginx.conf").write_text(AROUND.format(user=user, temporary=temporary, server=server))
    with subprocess.Popen(["nginx", "-p", home, "-c", "nginx.conf", "-e", "error.log"]) as process:

        def listening():
            assert process.poll() is None, (home / "error.log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listening)
            yield
        finally:
            process.terminate()


@pytest.fixture
def school(tmp_path):
    """The second room's prefix is left on its paths."""
    port = free_port()
    rooms, changes = [], {}
    for name, documented, slash in (("7b", "8701/", "/"), ("8a", "8702/", "")):
        own, address = free_port(), f"https://127.0.0.1:{port}/rooms/{name}"
        rooms.append(bw.Room(1, folder=tmp_path / name, port=own, address=address))
        changes[f":{documented}"] = f":{own}{slash}"
    try:
        with nginx(tmp_path, changes, port):
            yield rooms
    finally:
        for room in rooms:
            room.close()


@pytest.mark.matrix
def test_two_rooms_work_under_their_prefixes_with_tls(school, devices, tmp_path):
    first, second = school
    assert re.fullmatch(r"https://127.0.0.1:\d+/rooms/7b/\?code=\S+", first.url)
    page = devices(first.url, ignore_https_errors=True)
    go_on(join(page, "Ada"))
    page.goto(second.url)
    join(page, "Ada in 8a")
    page.goto(first.url.partition("/?")[0])
    expect(page.locator(".lesson")).to_have_attribute("data-step", "1")
    assert (first.students, second.students) == (["Ada"], ["Ada in 8a"])

    teacher = devices(first.teacher_url, ignore_https_errors=True)
    with teacher.context.expect_page() as opened:
        button(teacher, "Projector view").click()
    expect(opened.value.locator(".address")).to_have_text(first.url.partition("/?")[0])
    kill(first)
    bw.Room(folder=first.folder)
    go_on(page.locator(".lesson"))
    expect(teacher.locator(".class-list")).to_contain_text("3. Guess")
    secrets = [first.teacher_url.partition("#")[2], *page.evaluate("Object.values(localStorage)")]
    logs = "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert "/rooms/7b/socket" in logs
    assert [secret for secret in secrets if len(secret) >= 48 and secret.strip('"') in logs] == []


@pytest.mark.matrix
def test_another_class_and_its_list_work_under_either_kind_of_prefix(school, devices):
    for room in school:
        teacher = devices(
            bw.Room(folder=room.folder, name="One").teacher_url, ignore_https_errors=True
        )
        button(teacher, "Classes…").click()
        teacher.get_by_label("Another class's name").fill("Two")
        button(teacher, "Make the class").click()
        expect(teacher).to_have_title("Two · Dashboard")
        button(teacher, "Add a class list…").click()
        teacher.get_by_label("Or paste names").fill("Ada King")
        button(teacher, "Add these names").click()
        expect(teacher.get_by_role("dialog")).to_contain_text("1 student was added.")

        second = bw.Room(folder=room.folder, name="Two")
        page = devices(second.url.partition("/?")[0], ignore_https_errors=True)
        page.get_by_label("Your sign-in code").fill(second.sign_in_code("Ada King"))
        page.keyboard.press("Enter")
        expect(page.locator(".room-bar")).to_contain_text("Two")
