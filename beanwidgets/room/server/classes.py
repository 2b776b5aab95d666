"""The classes that one server holds. Each has its own file, secrets, students and address."""

from __future__ import annotations

import logging
import os
import secrets
import shutil
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

from ...core.errors import BeanError, message_of
from ...core.text.words import sentences, tr
from .. import limits
from ..state import RoomState
from ..storage import folders
from ..storage.backups import rescue_later_work
from ..storage.database import FILE, Database, NotStored
from ..storage.settings import Settings
from ..views import Invitation
from ..workers.pool import WorkerPool
from . import addresses, lock
from .dispatcher import Dispatcher
from .listener import Listener


class HostedClass:
    """One class, and what its screens need of the server."""

    def __init__(self, store: Database, settings: Settings, classes: Classes) -> None:
        self.folder, self._store, self._classes = store.file.parent, store, classes
        self.trouble, self.has_lost_its_file = "", False
        self.notice = sentences(classes.listener.notice, rescue_later_work(store))
        #: Empty while it is to go on.
        self.why_stopped = ""

        settings.port, settings.pid = classes.listener.port, os.getpid()
        settings.runs = [*settings.runs, secrets.token_hex(4)][-100:]
        settings.process = lock.name_of_process(settings.pid, self.folder)
        settings.save(store)
        try:
            store.commit()
            self.dispatcher = Dispatcher(store, self, classes.workers)
            store.commit()  # An older room has been brought up to date.
        except NotStored as error:
            raise BeanError(
                f"Nothing can be saved in {str(self.folder)!r}: {error}. Free some disk space."
            ) from None

    @property
    def room(self) -> RoomState:
        return self.dispatcher.room

    def invitation(self) -> Invitation:
        room, network = self.room, self._classes.listener.network()
        return addresses.invitation(room.settings, network, by_card=room.roster.has_a_list)

    def share(self) -> None:
        self._classes.listener.share()

    def stop(self) -> None:
        self._classes.first.why_stopped = tr("Stopped.")

    def classes(self) -> list[RoomState]:
        return [each.room for each in self._classes.all]

    def commit_all(self) -> None:
        for each in self._classes.all:
            if not each.dispatcher.outbox.commit():
                raise BeanError(each.trouble)

    def new_class(self, name: str) -> RoomState:
        return self._classes.make(name).room

    def recover_file(self) -> bool:
        backups = self.room.backups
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


class Classes:
    """The first is in the server's own folder, which the caller has locked and opened."""

    def __init__(self, store: Database, settings: Settings, listener: Listener) -> None:
        self.listener, self.workers = listener, WorkerPool()
        settings.path = ""
        self.first = HostedClass(store, settings, self)
        #: Each other class, with what holds its lock and its file.
        self._others: dict[HostedClass, ExitStack] = {}
        for folder in folders.others_in(self.first.folder):
            try:
                self._open(folder)
            except BeanError as error:  # One damaged class must not keep the others out.
                self._tell_of(folder, message_of(error))

    @property
    def all(self) -> list[HostedClass]:
        return [self.first, *self._others]

    def _tell_of(self, folder: Path, why: str) -> None:
        notice = tr("The class in {folder} is not open.", folder=folder)
        for each in self.all:
            each.notice = sentences(each.notice, notice, why)

    def _open(self, folder: Path) -> HostedClass:
        with ExitStack() as files:
            held = lock.take(folder, patience=0.5)
            if held is None:
                raise BeanError(tr("Another program is using it."))
            files.enter_context(closing(held))
            store = files.enter_context(closing(Database(folder / FILE)))
            settings, shared = Settings.read(store), self.first.room.settings
            settings.path = f"{folder.name}/"
            settings.address, settings.network = shared.address, shared.network
            hosted = HostedClass(store, settings, self)
            self._others[hosted] = files.pop_all()
        return hosted

    def make(self, name: str) -> HostedClass:
        if len(self.all) >= limits.MOST_CLASSES:
            raise BeanError(
                tr("One folder keeps {most} classes. Delete one first.", most=limits.MOST_CLASSES)
            )
        folder = folders.new_folder(self.first.folder, name)
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError as error:
            raise BeanError(
                tr("The class cannot be made: {error}.", error=error.strerror)
            ) from None
        return self._open(folder)

    def at(self, path: str) -> HostedClass | None:
        """The one whose address ends in that, in any capitals."""
        return next(
            (each for each in self.all if each.room.settings.path.casefold() == path.casefold()),
            None,
        )

    def called(self, typed: str) -> HostedClass | None:
        """The one whose name was typed in place of its address."""
        wanted = folders.in_an_address(typed)
        named = (c for c in self.all if folders.in_an_address(c.room.settings.name) == wanted)
        return next(named, None) if wanted else None

    def each_second(self, seconds: int) -> None:
        for hosted in self.all:
            hosted.dispatcher.each_second(seconds)
            if hosted.room.settings.deleted not in ("", str(date.today())) and not hosted.trouble:
                self._delete(hosted)
            elif hosted.why_stopped and hosted is not self.first:
                self._close(hosted)
                self._tell_of(hosted.folder, hosted.why_stopped)
        self.workers.stop_idle()

    def _delete(self, hosted: HostedClass) -> None:
        router = hosted.dispatcher.router
        for connection in list(router.connections):
            if not router.is_staff(connection) or hosted is not self.first:
                router.send_away(connection, tr("This class has been deleted."))
        if hosted is self.first:  # Its file is the server's too, so it is emptied instead.
            hosted.room.empty()
            hosted.dispatcher.read_afresh()
        else:
            self._close(hosted)
            shutil.rmtree(hosted.folder)

    def _close(self, hosted: HostedClass) -> None:
        with self._others.pop(hosted):
            hosted.dispatcher.close()

    def close(self) -> None:
        for hosted in list(self._others):
            self._close(hosted)
        self.first.dispatcher.close()
        self.workers.close()
