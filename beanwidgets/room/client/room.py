"""`bw.Room`: a live class, from the teacher's notebook."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from ...boards.displayed import Displayed
from ...boards.game import Game
from ...classroom.dice_data.tally import Tally
from ...classroom.gradebook.class_list import read_class_list
from ...classroom.lessons.lesson import checked_source
from ...classroom.lessons.reading.source import MAX_STEPS, open_source, shipped_files
from ...classroom.results.class_results import ClassResults
from ...core.arguments import (
    as_int,
    explain_bad_call,
    flag,
    items_of,
    name_of,
    read_language,
    weight_of,
    whole,
)
from ...core.errors import BeanError, show, warn
from ...core.game.rules import Position
from ...core.storage.files import PathLike, path_of, write_text
from ...core.text.languages import current_language, speaking
from ..server import addresses, lock
from ..storage import folders
from . import records, remote

if TYPE_CHECKING:
    from pandas import DataFrame

    from .widget import DashboardWidget


class Room(Displayed["DashboardWidget"]):
    """A class in which each student needs only a browser. It shows the teacher's dashboard.

    It starts the room that is kept in `folder`, or attaches to it if it is running. `lesson` is a
    number, or the path of your own, and moves the class unless it is the one given last time.
    Only this computer can reach the room until `share=True`.
    `address` is where students find it, if that is through a proxy.
    `name` is the class's, such as "7B". One folder keeps many, and a new name makes another.
    `language` is the one that pages start in. With none, each browser gets its own.
    """

    @explain_bad_call
    def __init__(
        self,
        lesson: int | PathLike | None = None,
        *,
        folder: PathLike = "class",
        port: int = 0,
        share: bool = False,
        address: str | None = None,
        name: str | None = None,
        language: str | None = None,
    ) -> None:
        source = None if lesson is None else checked_source(lesson)
        port, share = whole(port, "port", 0, 65_535), flag(share, "share")
        address = None if address is None else addresses.read_address(address)
        name = None if name is None else folders.read_class_name(name_of(name, "A class's name"))
        self._language = read_language(language)
        self.folder = path_of(folder).absolute()
        if not remote.wait_for(self.folder):
            home = folders.home_of(self.folder)
            remote.start(home, port=port, share=share)
            remote.wait_for(home)  # Another kernel may have been starting it too.
        if name is not None:
            self.folder, notice = remote.find_class(self.folder, name)
            warn(notice)
        commands = remote.arrangements(source, address, self._language, share=share)
        self._url = remote.attach(self.folder, port, commands)["url"]
        if elsewhere := remote.where_the_class_is(folders.settings_in(self.folder), source):
            print(elsewhere)

    @property
    def name(self) -> str | None:
        return folders.settings_in(self.folder).name or None

    @property
    def lesson(self) -> int | str | None:
        """The class's: its number, the name of your own, or None for games alone.

        Setting it moves the class. It takes any of those, or the path of a source.
        """
        name = folders.settings_in(self.folder).lesson
        return next((n for n in shipped_files() if open_source(n).name == name), name or None)

    @lesson.setter
    def lesson(self, lesson: int | PathLike | None) -> None:
        remote.tell(self.folder, {"action": "lesson", "name": self._name_in_the_room(lesson)})

    def _name_in_the_room(self, lesson: int | PathLike | None) -> str:
        """A file of the teacher's own is copied in."""
        known = dict(remote.tell(self.folder, {"action": "look"}).view["lessons"])
        if lesson is None or (isinstance(lesson, str) and lesson in known):
            return lesson or ""
        source = checked_source(lesson)
        for command in remote.copying_in(source):
            remote.tell(self.folder, command)
        return source.name

    @explain_bad_call
    def test(
        self,
        lessons: Iterable[int | PathLike] | int | PathLike,
        questions: int,
        *,
        minutes: float | None = None,
        extra_time: Mapping[str, float] | None = None,
    ) -> None:
        """Put a test of so many `questions` on every screen, with each student's own numbers.

        With `minutes`, each has a clock. `extra_time` is {student's name or id: minutes more}.
        """
        is_one = as_int(lessons) is not None or isinstance(lessons, str | os.PathLike)
        chosen = items_of([lessons] if is_one else lessons, "lessons", "[1, 2]")
        if not isinstance(extra_time, Mapping | None):
            raise BeanError(f'extra_time is written {{"Ada": 10}}, not {show(extra_time)}.')
        command = {
            "action": "set_test",
            "questions": whole(questions, "The number of questions", 1, MAX_STEPS),
            "minutes": None if minutes is None else float(weight_of(minutes, "minutes")),
            "extra_time": [
                (records.student_called(self.folder, who).id, float(weight_of(more, "Extra time")))
                for who, more in (extra_time or {}).items()
            ],
            "lessons": list(map(self._name_in_the_room, chosen)),
        }
        remote.tell(self.folder, command)

    def release(self) -> None:
        """End the test if it is running, and show each student their marks and the working."""
        remote.tell(self.folder, {"action": "release"})

    @explain_bad_call
    def enrol(self, source: object) -> None:
        """Add students from a list of names, pasted text, or the path of a platform's export.

        They then sign in with their codes. Enrolling again adds newcomers, and keeps all work.
        """
        command = {"action": "enrol", "class_list": read_class_list(source)}
        print(remote.tell(self.folder, command).reply["notice"])

    @explain_bad_call
    def gradebook(self, path: PathLike) -> None:
        """Write a column for each piece of work, in the shape of the export that was enrolled."""
        records.gradebook(self.folder).save(path)

    @explain_bad_call
    def sign_in_cards(self, path: PathLike) -> None:
        """Write an HTML page to print and cut up, with a card for each student."""
        with speaking(self._language or current_language()):
            reply = remote.tell(self.folder, {"action": "cards"}).reply
        write_text(path, reply["file"])
        warn(reply.get("notice", ""))

    @explain_bad_call
    def merge(self, keep: str, other: str) -> None:
        """Two students, by name or id, become one, with the name of `keep` and the work of both."""
        kept, merged = (records.student_called(self.folder, each).id for each in (keep, other))
        remote.tell(self.folder, {"action": "merge", "keep": kept, "other": merged})

    @property
    def url(self) -> str:
        """The students' link, with its code."""
        with suppress(remote.NotRunning):
            self._url = remote.ask(self.folder, {"action": "look"}).view["invitation"]["url"]
        return self._url

    @property
    def teacher_url(self) -> str:
        """The dashboard's link. It holds the teacher's secret, so keep it off the projector."""
        return remote.teacher_url(folders.settings_in(self.folder))

    @property
    def code(self) -> str:
        return folders.settings_in(self.folder).code

    @property
    def pid(self) -> int | None:
        """The server's process, or None if it is not running."""
        return folders.settings_in(self.folder).pid if lock.is_held(self.folder) else None

    @property
    def students(self) -> list[str]:
        """Their names, in the order that they joined."""
        return [student.name for student in records.students(self.folder)]

    @explain_bad_call
    def sign_in_code(self, student: str) -> str:
        """What brings a student, given by name or id, back to their work on any device."""
        return records.student_called(self.folder, student).codes[0]

    @property
    def tally(self) -> Tally:
        """The rolls counted in every lesson so far, with a group for each student."""
        return records.tally(self.folder)

    @property
    def games(self) -> list[Game[Position]]:
        """A copy of every game that has been moved in, finished or not."""
        return records.games(self.folder)

    @property
    def results(self) -> ClassResults:
        """What `bw.read_class` would give, if everybody had handed in their work."""
        return records.results(self.folder)

    def to_frame(self) -> DataFrame:
        """A row for each student at each lesson."""
        return self.results.to_frame()

    def close(self) -> None:
        """Stop the server, for all of its classes. The work can still be read from here."""
        remote.stop(self.folder)

    def _new_widget(self) -> DashboardWidget:
        from .widget import DashboardWidget, RemoteDashboard

        return DashboardWidget(RemoteDashboard(self.folder), kept=False, language=self._language)

    def __repr__(self) -> str:
        return remote.summary(self.folder)
