"""Students' work in a room's database.

Each lesson that is begun has its totals in a small row of their own. A term's grid and its
gradebook read only those, and not the games and attempts that lie behind them.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...classroom.lessons.reading.source import Source
from ...classroom.lessons.students.merging import merge_copies, merge_separate
from ...classroom.lessons.students.progress import Progress, Totals, progress_from
from ...classroom.lessons.students.stores import ProgressStore, file_name_for
from ...classroom.results.step_states import question_states
from ...core.errors import BeanError
from ...core.random import read_seed
from ...core.storage import saves
from ..roster import Student
from .database import Database, Reader
from .settings import Settings

#: The teacher may look at one lesson while the class is at another.
_LESSONS_IN_MEMORY = 2
_TOTALS_OF_ONE = "SELECT * FROM totals WHERE student = ? AND lesson = ?"


def progress_in(text: str, student: Student, settings: Settings) -> Progress:
    source = f"The work of {student.name}"
    try:
        progress = progress_from(json.loads(text), source)
    except (ValueError, RecursionError):
        raise BeanError(f"{source} is damaged.") from None
    progress.id = settings.id_of(student.id)
    return progress


def totals_in(store: Reader) -> dict[int, dict[str, Totals]]:
    """By student, and then by lesson."""
    found: dict[int, dict[str, Totals]] = {}
    query = "SELECT student, lesson, marks, out_of, writing FROM totals"
    for student, lesson, marks, out_of, writing in store.rows(query):
        totals = Totals(marks, out_of, json.loads(writing) if writing else {})
        found.setdefault(student, {})[lesson] = totals
    return found


class WorkStore:
    def __init__(
        self, store: Database, settings: Settings, source_of: Callable[[str], Source]
    ) -> None:
        self._store, self._settings, self._source_of = store, settings, source_of
        #: For the lessons that were last looked at, the work of each student who has been read.
        self._read: dict[str, dict[int, Progress | None]] = {}

    def has(self, student: Student, lesson: str) -> bool:
        query = "SELECT 1 FROM progress WHERE student = ? AND lesson = ?"
        return bool(self._store.rows(query, student.id, lesson))

    def who_has(self, lesson: str) -> set[int]:
        rows = self._store.rows("SELECT student FROM progress WHERE lesson = ?", lesson)
        return {student for (student,) in rows}

    def begun_by(self, student: Student) -> list[str]:
        rows = self._store.rows("SELECT lesson FROM totals WHERE student = ?", student.id)
        return [lesson for (lesson,) in rows]

    def _stored(self, student: Student, lesson: str) -> Progress | None:
        query = "SELECT progress FROM progress WHERE student = ? AND lesson = ?"
        for (text,) in self._store.rows(query, student.id, lesson):
            return progress_in(text, student, self._settings)
        return None

    def open(self, student: Student, lesson: str) -> tuple[Progress, ProgressStore]:
        """Their work, which is blank if they have none, and what saves it."""
        seed, id = read_seed(f"{lesson}/{student.seed}"), self._settings.id_of(student.id)
        blank = Progress(lesson, student.name, student.name, seed, id=id)
        secret = self._settings.key(f"deal {student.id}")
        return self._stored(student, lesson) or blank, _Row(self, student, lesson, secret)

    def glance(self, student: Student, lesson: str) -> Progress | None:
        """To be read and not changed. None if they have no work there, or it is damaged."""
        read = self._read[lesson] = self._read.pop(lesson, {})
        for old in list(self._read)[:-_LESSONS_IN_MEMORY]:
            del self._read[old]
        if student.id not in read:
            read[student.id] = None
            with suppress(BeanError):
                read[student.id] = self._stored(student, lesson)
        return read[student.id]

    def keep(self, student: Student, lesson: str, progress: Progress) -> None:
        row = student.id, lesson, saves.compact(progress.data())
        self._store.write("REPLACE INTO progress VALUES (?, ?, ?)", *row)
        self._keep_totals(student, lesson, progress)
        if lesson in self._read:
            self._read[lesson][student.id] = progress

    def _keep_totals(self, student: Student, lesson: str, progress: Progress) -> None:
        if progress.is_practice:
            return
        # A test has no marks until it is handed in, or the teacher has marked its paper.
        is_marked = progress.reached or any(work.given is not None for work in progress.work)
        if is_marked if self._source_of(lesson).picks else progress.is_begun:
            marks, out_of, writing = progress.totals()
            states = " ".join(question_states(progress, self._steps_of(lesson)))
            row = student.id, lesson, marks, out_of, json.dumps(writing) if writing else "", states
            # Most clicks change no mark, and each page that is written must be synced.
            if self._store.rows(_TOTALS_OF_ONE, student.id, lesson) != [row]:
                self._store.write("REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?)", *row)
        else:
            self._delete("totals", student, lesson)

    def _steps_of(self, lesson: str) -> list[str]:
        return self._source_of(lesson).step_names

    def _delete(self, table: str, student: Student, lesson: str) -> None:
        self._store.write(
            f"DELETE FROM {table} WHERE student = ? AND lesson = ?", student.id, lesson
        )

    def drop_if_untouched(self, student: Student, lesson: str) -> None:
        """A lesson that was chosen by mistake must not give everybody a mark of 0."""
        progress = self.glance(student, lesson)
        if progress and not progress.is_begun and not any(w.comment for w in progress.work):
            self._delete("progress", student, lesson)
            self._read[lesson][student.id] = None

    def for_the_term(self) -> list[tuple[int, str, int, int, str]]:
        """Each student and lesson, the marks, what they are out of, and how each question went."""
        return self._store.rows("SELECT student, lesson, marks, out_of, states FROM totals")

    def work_out_totals(self, students: list[Student]) -> None:
        """For a room of an earlier version, which did not keep them."""
        for student in students:
            for progress in self.all_of(student):
                self._keep_totals(student, progress.lesson, progress)

    def _rows_of(self, student: Student) -> dict[str, str]:
        query = "SELECT lesson, progress FROM progress WHERE student = ?"
        return dict(self._store.rows(query, student.id))

    def all_of(self, student: Student) -> Iterator[Progress]:
        """All of it that can be read."""
        for text in self._rows_of(student).values():
            with suppress(BeanError):
                yield progress_in(text, student, self._settings)

    def put_name_on(self, student: Student) -> None:
        for progress in self.all_of(student):
            self.keep(student, progress.lesson, progress.renamed_to(student.name))

    def merge(self, kept: Student, other: Student) -> None:
        """Give `kept` the work of both. If any cannot be read, it raises and writes nothing."""
        own, merged = self._rows_of(kept), {}
        for lesson, text in self._rows_of(other).items():
            merged[lesson] = progress_in(text, kept, self._settings).renamed_to(kept.name)
            if lesson in own:
                first = progress_in(own[lesson], kept, self._settings)
                merged[lesson] = merge_separate(first, merged[lesson], self._steps_of(lesson))
        for lesson, progress in merged.items():
            progress.began_as = kept.name
            self.keep(kept, lesson, progress)
        moved = "UPDATE OR IGNORE other_attempts SET student = ? WHERE student = ?"
        self._store.write(moved, kept.id, other.id)

    # A lesson that was done twice, with different numbers

    def other_attempts(self, student: Student) -> list[Progress]:
        """Those that do not count, at any lesson."""
        query = "SELECT progress FROM other_attempts WHERE student = ? ORDER BY lesson, seed"
        found = []
        for (text,) in self._store.rows(query, student.id):
            with suppress(BeanError):
                found.append(progress_in(text, student, self._settings).renamed_to(student.name))
        return found

    def _other_attempt(self, student: Student, lesson: str, seed: str) -> Progress | None:
        attempts = self.other_attempts(student)
        return next((a for a in attempts if (a.lesson, str(a.seed)) == (lesson, seed)), None)

    def _set_aside(self, student: Student, progress: Progress) -> None:
        row = student.id, progress.lesson, str(progress.seed), saves.compact(progress.data())
        self._store.write("REPLACE INTO other_attempts VALUES (?, ?, ?, ?)", *row)

    def take_in(self, student: Student, handed_in: Progress) -> bool:
        """It joins their work with the same numbers. Returns whether that work counts."""
        lesson, steps = handed_in.lesson, self._steps_of(handed_in.lesson)
        brought = handed_in.renamed_to(student.name)
        brought.id, brought.began_as = self._settings.id_of(student.id), student.name
        own = self._stored(student, lesson)
        if own is None or not own.has_other_numbers(brought):
            self.keep(student, lesson, merge_copies(filter(None, [own, brought]), steps))
            return True
        earlier = self._other_attempt(student, lesson, str(brought.seed))
        self._set_aside(student, merge_copies(filter(None, [earlier, brought]), steps))
        # A lesson that was only looked at in class must not give a mark of 0.
        takes_its_place = brought.has_answers and not own.has_answers
        if takes_its_place:
            self.count_attempt(student, lesson, str(brought.seed))
        return takes_its_place

    def all_at(self, student: Student, lesson: str) -> list[str | None]:
        """As it is stored: the attempt that counts, and then the others."""
        query = "SELECT progress FROM other_attempts WHERE student = ? AND lesson = ? ORDER BY seed"
        others = [text for (text,) in self._store.rows(query, student.id, lesson)]
        return [self._rows_of(student).get(lesson), *others]

    def put_back(self, student: Student, lesson: str, stored: list[str | None]) -> None:
        """What `all_at` gave."""
        own, *others = (
            progress_in(text, student, self._settings) if text else None for text in stored
        )
        for table in ("progress", "totals", "other_attempts"):
            self._delete(table, student, lesson)
        self._read.get(lesson, {}).pop(student.id, None)
        if own:
            self.keep(student, lesson, own)
        for other in filter(None, others):
            self._set_aside(student, other)

    def done_twice(self) -> int:
        """How many lessons, over all the students."""
        ((many,),) = self._store.rows(
            "SELECT count(*) FROM (SELECT DISTINCT student, lesson FROM other_attempts)"
        )
        return int(many)

    def better_attempts(self, student: Student) -> list[Progress]:
        """At each lesson, the best that has more marks than the one which counts."""
        best: dict[str, Progress] = {}
        for other in self.other_attempts(student):
            to_beat = best.get(other.lesson) or self.glance(student, other.lesson)
            if to_beat is None or other.marks > to_beat.marks:
                best[other.lesson] = other
        return list(best.values())

    def delete_attempt(self, student: Student, lesson: str, seed: str) -> None:
        """One that does not count."""
        gone = "DELETE FROM other_attempts WHERE student = ? AND lesson = ? AND seed = ?"
        self._store.write(gone, student.id, lesson, seed)

    def count_attempt(self, student: Student, lesson: str, seed: str) -> None:
        """It changes places with the one that counts now."""
        chosen, own = self._other_attempt(student, lesson, seed), self._stored(student, lesson)
        if chosen is None:
            return
        self.delete_attempt(student, lesson, seed)
        if own is not None:
            self._set_aside(student, own)
        self.keep(student, lesson, chosen)


class _Row(ProgressStore):
    keeps = True

    def __init__(self, work: WorkStore, student: Student, lesson: str, secret: str) -> None:
        super().__init__(file_name_for(student.name, lesson))
        self._work, self._key, self.secret = work, (student, lesson), secret

    def save(self, progress: Progress) -> None:
        super().save(progress)
        self._work.keep(*self._key, progress)
