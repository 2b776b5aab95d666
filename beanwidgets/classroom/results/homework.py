"""Reading handed-in progress for a room, which keeps it beside the work that was done in class."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import BeanError, message_of
from ...core.storage.files import write_bytes
from ...core.text.words import joined, tr
from .. import names
from ..lessons.lesson import checked_source
from ..lessons.reading.source import PRACTICE, Source, lesson_name
from ..lessons.students.progress import Progress
from ..lessons.students.stores import progress_in
from .remarking import Remarker
from .submissions import Collection


class Homework(NamedTuple):
    file: str
    #: None if it cannot be taken.
    progress: Progress | None
    #: Why not, or else what the teacher should know of it. Lines after the first are details.
    note: str = ""


def read_homework(name: str, data: bytes, own_lessons: Sequence[Source]) -> list[Homework]:
    """One file, or all that a platform's zip holds. Each is marked again from what was typed."""
    if not name.lower().endswith(".zip"):
        return [_read(name, data, own_lessons)]
    with tempfile.TemporaryDirectory() as scratch:
        (archive := Path(scratch, "hand-ins.zip")).write_bytes(data)
        try:
            collection = Collection(archive)
        except BeanError:
            return [Homework(name, None, tr("This zip cannot be opened. Unzip it first."))]
    read = [_read(file.name, file.data, own_lessons) for file in collection.files]
    read += [Homework(file, None, why) for file, why in collection.problems.items()]
    return read or [Homework(name, None, tr("This zip is empty."))]


def read_lesson(name: str, data: bytes) -> Source:
    """A teacher's own, which its homework cannot be marked without."""
    with tempfile.TemporaryDirectory() as scratch:
        return checked_source(write_bytes(Path(scratch, names.file_name(name)), data))


def _read(name: str, data: bytes, own_lessons: Sequence[Source]) -> Homework:
    remarker = Remarker(own_lessons)
    try:
        progress = progress_in(Path(name), data)
        source = remarker.source_of(progress.lesson)
        if source is not None:
            remarker.check_progress(progress, name)
    except BeanError as error:
        why = tr("This is not work from a lesson. Ask for the file that Download gives.")
        return Homework(name, None, joined("\n", [why, message_of(error)]))
    if source is None and not progress.is_practice:
        why = tr(
            "This room has no lesson called “{name}”. If it is one of your own, add its .md "
            "file here, and then this file again.",
            name=lesson_name(progress.lesson),
        )
        return Homework(name, None, why)
    if not progress.is_begun:
        return Homework(name, None, tr("Nothing has been done in it yet."))
    progress.lesson = source.name if source else PRACTICE
    for work in progress.work:  # The room has the teacher's own.
        work.comment, work.given = "", None
    doubt = tr("Look at this one before you trust its marks.")
    return Homework(
        name, progress, joined("\n", [doubt, *remarker.notes]) if remarker.notes else ""
    )
