"""A room's process: its clock, and how it starts and stops."""

from __future__ import annotations

import asyncio
import gc
import logging
import logging.handlers
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...core.errors import BeanError
from ...core.interrupts import importing
from ...core.probability.forecast import finish
from ...core.text.words import tr_plural
from ..storage.database import FILE, Database
from ..storage.settings import Settings
from . import lock, web
from .classes import Classes
from .listener import Listener

LOG = "room.log"
IDLE_HOURS = 4.0
_MOMENT_SECONDS = 0.025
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
        self._idle_hours, settings = options.idle_hours, Settings.read(store)
        if options.for_play:
            settings.token = settings.key("token", 48) if options.token is None else options.token
        listener = Listener(options.port, settings.port, options.usual_port, shared=options.share)
        self.classes = Classes(store, settings, listener)
        listener.start(partial(web.http_server, self.classes))

    def stop(self) -> None:
        self.classes.first.stop()

    async def run(self) -> str:
        """Says why it stopped."""
        classes, seconds, due = self.classes, 0, time.monotonic()
        try:
            while not classes.first.why_stopped:
                is_busy = any(each.dispatcher.has_chores for each in classes.all)
                await asyncio.sleep(_MOMENT_SECONDS if is_busy else 0.2)
                try:
                    if time.monotonic() >= due:
                        seconds, due = seconds + 1, time.monotonic() + 1
                        self._stop_if_unwanted()
                        classes.each_second(seconds)
                    for each in classes.all:
                        each.dispatcher.each_moment()
                except Exception:
                    logging.exception("The room's housekeeping failed")
        finally:
            classes.listener.stop()
            classes.close()
        return classes.first.why_stopped

    def _stop_if_unwanted(self) -> None:
        hours, used = self._idle_hours, max(each.dispatcher.used for each in self.classes.all)
        if hours and time.time() - used > hours * 3600:
            self.classes.first.why_stopped = tr_plural(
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
    return await server.run()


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
