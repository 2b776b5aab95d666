"""A room's process: its port, its clock, and how it starts and stops."""

from __future__ import annotations

import asyncio
import errno
import gc
import logging
import logging.handlers
import os
import secrets
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from ...core.errors import BeanError
from ...core.interrupts import importing
from ...core.probability.forecast import finish
from ...core.text.words import sentences, tr, tr_plural
from ..storage.backups import rescue_later_work
from ..storage.database import FILE, Database, NotStored
from ..storage.settings import Settings
from ..views import Invitation
from . import addresses, lock, web
from .dispatcher import Dispatcher

LOG = "room.log"
IDLE_HOURS = 4.0
#: Systems hand out higher ports by themselves, so one of those may be taken tomorrow.
_PORTS = range(20_000, 32_768)
_MOMENT_SECONDS, _NETWORK_SECONDS = 0.025, 5
_MOST_FILES = 8192


class Running(Exception):
    """Another process is serving this folder."""


class Options(NamedTuple):
    folder: Path
    #: With 0, the one that the folder had last time, or else any.
    port: int = 0
    share: bool = False
    #: With 0, it never stops by itself.
    idle_hours: float = IDLE_HOURS
    #: The port to try first in a new folder.
    usual_port: int = 0
    #: It is the page with no code. `token` is then the user's own, or None for one made up.
    for_play: bool = False
    token: str | None = None


class Server:
    def __init__(self, options: Options, store: Database) -> None:
        self.folder, self._options, self._store = options.folder, options, store
        self.trouble, self.has_lost_its_file = "", False
        #: Something that the teacher should know.
        self.notice = rescue_later_work(store)
        #: Empty while it is to go on.
        self.why_stopped = ""
        self._shared = options.share
        self._network: tuple[float, list[str]] = (-_NETWORK_SECONDS, [])
        settings = Settings.read(store)
        sockets = self._bind(settings)
        settings.pid, settings.runs = os.getpid(), [*settings.runs, secrets.token_hex(4)][-100:]
        settings.process = lock.name_of_process(settings.pid, self.folder)
        if options.for_play:
            made_up = settings.key("token", 48)
            settings.token = made_up if options.token is None else options.token
        settings.save(store)
        try:
            store.commit()
            self.dispatcher = Dispatcher(store, self)
            store.commit()  # The students of an older room have been given their codes.
        except NotStored as error:
            raise BeanError(
                f"Nothing can be saved in {str(self.folder)!r}: {error}. Free some disk space."
            ) from None
        self._http = self._listen(sockets)

    # The port

    def _sockets(self, port: int) -> list[socket.socket]:
        if self._shared:
            # Some systems would let us share a port with a program that has it on loopback alone.
            for trial in bind_sockets(port, addresses.LOOPBACK):
                trial.close()
        where = addresses.EVERYWHERE if self._shared else addresses.LOOPBACK
        return bind_sockets(port, where, backlog=1024)

    def _patiently(self, port: int) -> list[socket.socket]:
        """A server that was killed just now lets go of its port a moment after its lock."""
        for _ in range(10):
            with suppress(OSError):
                return self._sockets(port)
            time.sleep(0.1)
        return self._sockets(port)

    def _bind(self, settings: Settings) -> list[socket.socket]:
        asked, before = self._options.port, settings.port
        others = [secrets.choice(_PORTS) for _ in range(50)]
        problem: OSError | None = None
        for port in (
            [asked] if asked else filter(None, [before or self._options.usual_port, *others])
        ):
            try:
                sockets = self._patiently(port) if port == before else self._sockets(port)
            except OSError as error:
                problem = error
                continue
            if before and not asked and port != before:
                self.notice = (
                    sentences(
                        tr(
                            "Another program has this room's port, {before}, so its address has "
                            "changed. Students come back with their sign-in codes.",
                            before=before,
                        ),
                        self.notice,
                    )
                ).strip()
            settings.port = port
            return sockets
        in_use = problem is not None and problem.errno == errno.EADDRINUSE
        why = "another program is using it" if in_use else str(problem).lower()
        raise BeanError(
            f"The room cannot have port {port}: {why}. Choose another, or leave it out."
        )

    def _listen(self, sockets: list[socket.socket]) -> HTTPServer:
        http = web.http_server(self.dispatcher)
        http.add_sockets(sockets)
        return http

    def share(self) -> None:
        """Pages that are open stay connected."""
        if self._shared:
            return
        port = self.dispatcher.room.settings.port
        self._http.stop()
        self._shared = True
        try:
            self._http = self._listen(self._sockets(port))
        except OSError as error:
            self._shared = False
            self._http = self._listen(self._sockets(port))
            raise BeanError(
                tr("The room cannot be shared on port {port}: {error}.", port=port, error=error)
            ) from None

    def invitation(self) -> Invitation:
        if self._shared and time.monotonic() - self._network[0] > _NETWORK_SECONDS:
            self._network = time.monotonic(), addresses.on_the_network()
        return addresses.invitation(
            self.dispatcher.room.settings, self._network[1] if self._shared else None
        )

    # Running

    def stop(self) -> None:
        self.why_stopped = tr("Stopped.")

    def recover_file(self) -> bool:
        backups = self.dispatcher.room.backups
        if not self._store.file.exists():
            self.why_stopped = tr("Stopped, since its folder was moved or deleted.")
        elif backups.put_back():
            self.notice = tr(
                "An older copy was put in place of {file}, perhaps by a sync client. It has "
                "been set aside, and nothing is lost. Keep the room's folder out of synced "
                "folders.",
                file=FILE,
            )
            logging.error(self.notice)
            return True
        else:
            backups.rescue()
            self.why_stopped = tr(
                "Stopped, since another program or room changed {file}.", file=FILE
            )
            logging.error(self.why_stopped)
        self.has_lost_its_file = True
        return False

    async def run(self) -> None:
        seconds, due = 0, time.monotonic()
        try:
            while not self.why_stopped:
                await asyncio.sleep(_MOMENT_SECONDS if self.dispatcher.has_chores else 0.2)
                try:
                    if time.monotonic() >= due:
                        seconds, due = seconds + 1, time.monotonic() + 1
                        self._stop_if_unwanted()
                        self.dispatcher.each_second(seconds)
                    self.dispatcher.each_moment()
                except Exception:
                    logging.exception("The room's housekeeping failed")
        finally:
            self._http.stop()
            self.dispatcher.close()

    def _stop_if_unwanted(self) -> None:
        hours = self._options.idle_hours
        if hours and time.time() - self.dispatcher.used > hours * 3600:
            self.why_stopped = tr_plural(
                "Stopped, since nobody had used it for {n} hour.",
                "Stopped, since nobody had used it for {n} hours.",
                hours,
            )


def serve(options: Options, ready: Callable[[Server], None]) -> str:
    """Says why it stopped. Raises `Running` if the folder has a server already."""
    folder = options.folder
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BeanError(
            f"A room cannot be kept in {str(folder)!r}: {str(error.strerror).lower()}. Choose a "
            "folder that you may write to."
        ) from None
    held = lock.take(folder, patience=0.5)
    if held is None:
        raise Running
    with closing(held), ExitStack() as stack:
        if lock.has_a_server(folder):
            raise Running
        store = stack.enter_context(closing(Database(folder / FILE)))
        _log_to(folder / LOG, stack)
        _allow_many_connections()
        return asyncio.run(_main(options, store, ready))


async def _main(options: Options, store: Database, ready: Callable[[Server], None]) -> str:
    server = Server(options, store)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *details: server.stop())
    finish(
        importing("beanwidgets.boards.review.activity")
    )  # Later, the class would wait while it loaded.
    # A full collection stops everybody for as long as it takes, so they are made rare, and
    # the others small.
    gc.freeze()
    gc.set_threshold(200, 1, 30_000)
    ready(server)
    await server.run()
    return server.why_stopped


def _log_to(file: Path, stack: ExitStack) -> None:
    handler = logging.handlers.RotatingFileHandler(
        file, maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger().addHandler(handler)
    logging.raiseExceptions = False  # On a full disk, the log cannot be written either.
    stack.callback(handler.close)
    stack.callback(logging.getLogger().removeHandler, handler)


def _allow_many_connections() -> None:
    """A Mac starts a program with room for only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
