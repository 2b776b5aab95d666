"""Reading a room's work from its folder, whether or not its server is running."""

from __future__ import annotations

import json
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...boards.game import Game
from ...boards.load import game_from
from ...classroom import names
from ...classroom.dice_data.tally import Tally
from ...classroom.gradebook import sheet
from ...classroom.gradebook.class_list import Listed
from ...classroom.gradebook.sheet import Gradebook, Marked
from ...classroom.lessons.reading.source import read_source
from ...classroom.lessons.students.progress import Progress
from ...classroom.lessons.students.register import several_called
from ...classroom.lessons.students.stores import file_name_for
from ...classroom.lessons.tasks.rolling import rolled_on_screen
from ...classroom.results.class_results import ClassResults, results_of
from ...classroom.results.matching import Progressed
from ...classroom.results.remarking import Remarker
from ...classroom.results.submissions import Submission
from ...core.arguments import as_int, name_of
from ...core.errors import BeanError, count, unknown
from ...core.game.players import distinct
from ...core.game.rules import Position
from ..exams.exam import exams_in
from ..roster import Student, students_in
from ..storage.database import reading
from ..storage.settings import Settings
from ..storage.work import progress_in, totals_in
from ..tables.plans import Plan


class AllWork(NamedTuple):
    by_student: dict[Student, list[Progress]]
    #: Why some could not be read, by its student's name and its lesson.
    problems: dict[tuple[str, str], str]


def students(folder: Path) -> list[Student]:
    with reading(folder) as store:
        return [student for student in students_in(store) if not student.awaiting]


def student_called(folder: Path, name_or_id: object) -> Student:
    with reading(folder) as store:
        everybody, settings = students_in(store), Settings.read(store)
    key = "" if as_int(name_or_id) else names.key_of(name_of(name_or_id, "A student's name or id"))
    matches = [
        each for each in everybody if settings.id_of(each.id) == key or each.id == name_or_id
    ]
    matches = matches or [each for each in everybody if names.key_of(each.name) == key]
    if not matches:
        raise BeanError(unknown("student", name_or_id, [each.name for each in everybody]))
    if len(matches) > 1:
        ids = (f'"{settings.id_of(each.id)}" ({each.name})' for each in matches)
        raise several_called(str(name_or_id), ids)
    return matches[0]


def all_work(folder: Path) -> AllWork:
    with reading(folder) as store:
        by_id, settings = {each.id: each for each in students_in(store)}, Settings.read(store)
        rows = store.rows("SELECT student, lesson, progress FROM progress")
    found = AllWork({student: [] for student in by_id.values()}, {})
    for id, lesson, text in rows:
        if student := by_id.get(id):
            try:
                found.by_student[student].append(progress_in(text, student, settings))
            except BeanError as error:
                found.problems[student.name, lesson] = str(error)
    return found


def results(folder: Path) -> ClassResults:
    """As if every student had handed in a file for each lesson. The room has marked them itself."""
    work, problems = all_work(folder)
    with reading(folder) as store:
        own = store.rows("SELECT name, file, source FROM lessons")
        exams = exams_in(store)
    files = [
        Progressed(Submission(file_name_for(student.name, progress.lesson), b"", 0), progress)
        for student, theirs in work.items()
        for progress in theirs
    ]
    unread = {file_name_for(*whose): why for whose, why in problems.items()}
    sources = [*(read_source(*row) for row in own), *(exam.source for exam in exams)]
    found = results_of(files, unread, Remarker(sources))
    found.own_gradebook = partial(gradebook, folder)
    return found


def gradebook(folder: Path) -> Gradebook:
    with reading(folder) as store:
        settings, everybody, totals = Settings.read(store), students_in(store), totals_in(store)
    in_order = sorted(
        (student for student in everybody if not student.awaiting),
        key=lambda each: (not each.listed, each.list_place, names.key_of(each.name)),
    )
    rows = [
        Marked(
            Listed(name=student.name, cells=student.listed["cells"] if student.listed else {}),
            totals.get(student.id, {}),
        )
        for student in in_order
    ]
    # Everybody who came from the export may have been removed, as when it was another class's.
    if not any(sheet.is_in(settings.headings, row.student) for row in rows):
        return sheet.gradebook("plain", [], rows)
    return sheet.gradebook(settings.platform, settings.headings, rows)


def tally(folder: Path) -> Tally:
    groups, taken, on_screen = {}, set[str](), 0
    for student, theirs in all_work(folder).by_student.items():
        counts: Counter[str] = Counter()
        for progress in theirs:
            thrown = rolled_on_screen(progress)
            counts.update(progress.real_rolls())
            counts.update(thrown)
            on_screen += len(thrown)
        if counts.total():
            groups[distinct(student.name, taken)] = Tally(counts)
    pooled = Tally.of_groups(groups)
    if on_screen:
        pooled.notes = (
            f"This includes {count(on_screen, 'roll')} of the fair die on screen. For real dice "
            "alone, use room.results.tally.",
        )
    return pooled


def games(folder: Path) -> list[Game[Position]]:
    """Those played in lessons, and then those played at tables. A damaged one is passed over."""
    by_student = all_work(folder).by_student
    steps = [work for theirs in by_student.values() for each in theirs for work in each.work]
    saved = [json.dumps(game) for work in steps for game in work.games]
    ids = {student.id for student in by_student}
    with reading(folder) as store:
        rows = store.rows("SELECT plan, game FROM tables WHERE game IS NOT NULL ORDER BY id")
    for plan, text in rows:
        if any(chair.student in ids for chair in Plan.from_text(plan).chairs):
            saved.append(text)
    found = []
    for text in saved:
        with suppress(BeanError, ValueError):
            found.append(game_from(json.loads(text), "A game in the room"))
    return [game for game in found if game.record.played]
