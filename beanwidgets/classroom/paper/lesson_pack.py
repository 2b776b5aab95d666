"""The lessons' part of the paper pack: a file for the students, and one for their teacher."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.arguments import items_of
from ...core.display.html import Html, join, tag
from ...core.errors import BeanError
from ...core.storage.files import PathLike
from ...core.text.words import tr
from .. import names
from ..lessons.lesson import checked_source
from ..lessons.plan import Plan
from ..lessons.reading.source import shipped_files
from ..lessons.students.register import seed_for
from ..lessons.students.session import WORKSHEET
from ..lessons.students.sign_in import read_name
from . import lesson_pages

MAX_STUDENTS, MAX_LESSONS = 200, 50


def lesson_sheets(
    lessons: Iterable[int | PathLike] | int | PathLike | None,
    students: Iterable[str] | str | None,
    edition: str,
) -> dict[str, list[Html]]:
    """{file's name: its parts}. With no students, everybody gets the same set of numbers."""
    chosen = _listed(
        list(shipped_files()) if lessons is None else lessons, "lessons", "[1, 2]", MAX_LESSONS
    )
    named = list(map(read_name, _listed(students or [], "students", '["Ada"]', MAX_STUDENTS)))
    sheets: dict[str, list[Html]] = {}
    for source in map(checked_source, chosen):
        stem = names.file_name(source.name.lower().replace(" ", "-"))
        if f"{stem}-worksheet" in sheets:
            raise BeanError(f"Two of the lessons are called {source.name}. Give each only once.")
        plans = [(name, Plan(source, seed_for(source, name))) for name in named]
        top: Html | str = ""
        if not named:
            everybody = WORKSHEET if edition == "1" else f"{WORKSHEET} {edition}"
            plans = [("", Plan(source, seed_for(source, everybody)))]
            top = tag("p", tr("Set {edition}", edition=edition), style="float:right")
        sheets[f"{stem}-worksheet"] = [
            join(top, lesson_pages.worksheet(plan, who)) for who, plan in plans
        ]
        sheets[f"{stem}-notes-and-answers"] = [
            lesson_pages.notes(plans[0][1], ""),
            *(join(top, lesson_pages.key(plan, who)) for who, plan in plans),
        ]
    return sheets


def _listed(given: object, what: str, example: str, most: int) -> list[object]:
    if isinstance(given, str | int) or hasattr(given, "__fspath__"):
        return [given]
    return items_of(given, what, example, most)
