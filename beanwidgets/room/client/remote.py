"""Reaching a room's server from another process on the same computer."""

from __future__ import annotations

import http.client
import json
import platform
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ...classroom import names
from ...classroom.lessons.reading.source import Source
from ...core.activity import Command
from ...core.errors import BeanError, count, warn
from ...core.text.languages import Language, current_language
from ...core.views import Reply
from ..server import addresses, lock
from ..storage.folders import settings_in
from ..storage.settings import Settings
from ..teacher_commands import AT_FIRST
from ..teacher_views import DashboardView
from ..views import Invitation
from ..workers.pool import PACKAGES

_PATIENCE_SECONDS = 60
#: A kernel ends all its descendants when it restarts. This starts the room and exits, so that the
#: room is nobody's. The flags are Windows's for no window, and for a process group of its own.
_GO_BETWEEN = """
import subprocess, sys
apart = {"creationflags": 0x08000200} if sys.platform == "win32" else {"start_new_session": True}
subprocess.Popen([sys.executable, *sys.argv[1:]], stdin=0, stdout=1, stderr=2, **apart)
"""


class NotRunning(BeanError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"The room in {folder.name!r} is not running. Its work is safe. To open it again, run "
            "the cell with bw.Room in it."
        )


class Answer(NamedTuple):
    reply: Reply
    view: DashboardView


def ask(folder: Path, command: Command, showing: Command | None = AT_FIRST) -> Answer:
    """Raises NotRunning. Any other refusal is in the reply."""
    # With no server, some other program may have the port, and must not be sent the secret.
    if not lock.is_held(folder):
        raise NotRunning(folder)
    settings = settings_in(folder)
    body = json.dumps({**command, "showing": showing})
    headers = {
        "Authorization": f"Bearer {settings.secret}",
        "Accept-Language": current_language().code,
    }
    line = http.client.HTTPConnection(addresses.LOOPBACK, settings.port, timeout=_PATIENCE_SECONDS)
    try:
        with closing(line):
            line.request("POST", "/python", body, headers)
            return Answer(**json.load(line.getresponse()))
    except (OSError, ValueError, TypeError, http.client.HTTPException):
        raise NotRunning(folder) from None


def tell(folder: Path, command: Command) -> Answer:
    answer = ask(folder, command)
    if "error" in answer.reply:
        raise BeanError(answer.reply["error"])
    return answer


def attach(folder: Path, port: int, commands: Iterable[Command]) -> Invitation:
    """Arrange a running room. This counts as using it, so it then does not stop for hours."""
    _check_port(folder, port)
    for command in commands:
        tell(folder, command)
    return tell(folder, {"action": "attach"}).view["invitation"]


def class_command(name: str | None) -> Command:
    """Its reply has the folder of that class, or with no name, of the one that was last open."""
    return {"action": "latest_class"} if name is None else {"action": "give_class", "name": name}


def find_class(folder: Path, name: str | None) -> tuple[Path, str]:
    """Its folder, and anything that the teacher should know."""
    reply = tell(folder, class_command(name)).reply
    return Path(reply["folder"]), reply.get("notice", "")


def wait_for(folder: Path) -> bool:
    """A server may be half-way through starting or stopping. Says whether there is one after."""
    until = time.monotonic() + _PATIENCE_SECONDS
    while lock.is_held(folder):
        try:
            ask(folder, {"action": "look"})
        except BeanError:
            if time.monotonic() > until:
                raise BeanError(
                    f"Some process has the room in {str(folder)!r} open, and does not answer. It "
                    "may be on another computer that shares the folder. Stop it, and try again."
                ) from None
            time.sleep(0.05)
        else:
            return True
    return False


def start(folder: Path, **options: object) -> None:
    """In the background, where it outlives this process."""
    if platform.system() == "Emscripten":
        raise BeanError("A room needs a server, so it cannot run in JupyterLite. Use bw.Lesson.")
    no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    starter = subprocess.Popen(
        [sys.executable, "-c", _GO_BETWEEN, "-m", "beanwidgets.room"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=PACKAGES,
        creationflags=no_window,
    )
    assert starter.stdin is not None and starter.stdout is not None
    with starter.stdin, starter.stdout:
        starter.stdin.write(json.dumps({"folder": str(folder), **options}).encode())
        starter.stdin.close()
        lines = []
        for line in starter.stdout:
            lines.append(line.decode(errors="replace").rstrip())
            if lines[-1].startswith('{"'):
                break
    starter.wait()
    if not lines or not lines[-1].startswith('{"'):
        raise BeanError("\n".join(["The room's server could not start.", *lines[-12:]]))
    said = json.loads(lines[-1])
    if "error" in said:
        raise BeanError(said["error"])
    warn(said["notice"])


def stop(folder: Path) -> bool:
    """Says whether it was running."""
    if not wait_for(folder):
        return False
    import psutil

    pid = settings_in(folder).pid
    ask(folder, {"action": "stop"})
    until = time.monotonic() + _PATIENCE_SECONDS
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(pid)
        while server.status() != psutil.STATUS_ZOMBIE and time.monotonic() < until:
            time.sleep(0.02)
    return True


def copying_in(source: Source) -> list[Command]:
    """What puts a lesson of the teacher's own into the room. Ours are there already."""
    own = {"name": source.name, "file": source.top.line.file, "source": source.text}
    return [] if source.shipped else [{"action": "add_lesson", **own}]


def where_the_class_is(settings: Settings, given: Source | None) -> str:
    """Empty unless it is somewhere other than at the lesson that was given."""
    if settings.deleted:
        return "This class has been deleted. Until midnight, its dashboard can undo that."
    if given is None or names.key_of(given.name) == names.key_of(settings.lesson):
        return ""
    return (
        f"The class is on {settings.lesson or 'games alone'}, where you left it. To go back to "
        f"{given.name}, choose it on the dashboard."
    )


def arrangements(
    source: Source | None, address: str | None, language: Language | None, *, share: bool
) -> list[Command]:
    """The commands that set a room up as it was asked for."""
    commands: list[Command] = []
    if source is not None:
        commands += [*copying_in(source), {"action": "give_lesson", "name": source.name}]
    if address is not None:
        commands.append({"action": "address", "address": address})
    commands.append({"action": "language", "language": language.code if language else ""})
    if share:
        commands.append({"action": "share"})
    return commands


def _check_port(folder: Path, port: int) -> None:
    running_on = settings_in(folder).port
    if port and port != running_on:
        raise BeanError(
            f"The room in {folder.name!r} is running already, on port {running_on}. Leave the port "
            "out, or close the room first."
        )


def teacher_url(settings: Settings) -> str:
    return addresses.for_the_teacher(settings) + addresses.page_link(settings, "teacher")


def summary(folder: Path) -> str:
    try:
        view = ask(folder, {"action": "look"}).view
    except BeanError as error:
        return str(error)
    invitation, joined = view["invitation"], count(len(view["students"]), "student")
    whose = f"{view['class_name']}'s room" if view["class_name"] else "A room"
    way_in = "sign-in cards" if invitation["by_card"] else f"the code {invitation['code']}"
    return f"{whose} at {invitation['address']}, with {way_in} and {joined}."
