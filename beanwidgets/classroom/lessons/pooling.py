"""A class's results at each step, added up as they come in."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Hashable

from ...core.text.words import numeric, tr
from .students.progress import Work
from .students.session import StudentSession
from .tasks.results import ExactLengths, Result, Total
from .tasks.task import Task
from .views import Pooled

#: Students' totals move by this many results at a time. With fewer, one could work out another's.
FEWEST_TO_SHOW = 3


class _Totals:
    """One step's results, added up by their settings."""

    def __init__(self) -> None:
        self.results: dict[int, Result] = {}
        self.by_setting: dict[Hashable, Total] = {}

    def put(self, student: int, result: Result | None) -> None:
        if before := self.results.pop(student, None):
            total = self.by_setting[before.setting]
            total.students -= 1
            total.counts -= before.counts
            if not total.students:
                del self.by_setting[before.setting]
        if result is not None:
            self.results[student] = result
            total = self.by_setting.setdefault(result.setting, Total())
            total.students += 1
            total.counts += result.counts


class _StepPool:
    def __init__(self) -> None:
        #: Everything so far; and the finished results that students have been shown.
        self.latest, self.shown = _Totals(), _Totals()
        #: Goes up when `shown` changes.
        self.edition = 0
        self.tasks: dict[int, Task] = {}
        #: For each student, a value that changes whenever their result may have.
        self.read_at: dict[int, object] = {}
        #: By setting, the changes that wait for enough others to hide among.
        self._waiting: dict[Hashable, dict[int, Result | None]] = {}

    def put(self, student: int, result: Result | None, *, finished: bool) -> None:
        self.latest.put(student, result)
        for waiting in self._waiting.values():
            waiting.pop(student, None)
        to_show, before = result if finished else None, self.shown.results.get(student)
        changed = to_show or before
        if changed is not None and to_show != before:
            self._waiting.setdefault(changed.setting, {})[student] = to_show

    def show_full_batches(self) -> None:
        for waiting in self._waiting.values():
            if len(waiting) >= FEWEST_TO_SHOW:
                self.edition += 1
                while waiting:
                    self.shown.put(*waiting.popitem())


class Pool:
    """A class's results. Students go by the numbers that the caller gives, and never by name."""

    def __init__(self, exact_lengths: ExactLengths) -> None:
        self._exact_lengths = exact_lengths
        self._stale: dict[int, StudentSession] = {}
        #: By the step's place.
        self._steps: dict[int, _StepPool] = defaultdict(_StepPool)
        #: The students who have a result that could not be read, and is left out.
        self.unreadable: set[int] = set()

    def note(self, student: int, session: StudentSession) -> None:
        """Their work has changed. It is read when somebody next looks."""
        self._stale[student] = session

    def remove(self, student: int) -> None:
        self._stale.pop(student, None)
        for step in self._steps.values():
            step.read_at.pop(student, None)
            step.put(student, None, finished=False)

    def edition(self, place: int) -> int:
        self._catch_up()
        return self._steps[place].edition

    def for_student(self, student: int, place: int) -> Pooled | None:
        self._catch_up()
        step = self._steps[place]
        own = step.latest.results.get(student)
        total = None if own is None else step.shown.by_setting.get(own.setting)
        if own is None or total is None or total.students < FEWEST_TO_SHOW:
            return None
        if shown := step.shown.results.get(student):
            return step.tasks[student].among(total, shown.counts)
        pooled = step.tasks[student].among(total, Counter())
        pooled["findings"].append(tr("Yours is not in yet. Results are added three at a time."))
        return pooled

    def places(self) -> list[int]:
        """Those of the steps that have results."""
        self._catch_up()
        return sorted(place for place, step in self._steps.items() if step.latest.results)

    def number_of_results(self, place: int) -> int:
        self._catch_up()
        return len(self._steps[place].latest.results)

    def for_the_wall(self, place: int) -> Pooled:
        """Of the students who share the commonest setting."""
        self._catch_up()
        step = self._steps[place]
        results, totals = step.latest.results, step.latest.by_setting
        setting = max(totals, key=lambda setting: totals[setting].students)
        student = next(student for student in results if results[student].setting == setting)
        pooled = step.tasks[student].on_the_wall(totals[setting], self._exact_lengths)
        if others := len(results) - totals[setting].students:
            pooled["findings"].append(
                tr("Left out, because their numbers differ: {others}.", others=numeric(others, ","))
            )
        return pooled

    def _catch_up(self) -> None:
        stale, self._stale = self._stale, {}
        for student, session in stale.items():
            try:
                for place, step in enumerate(session.steps[: session.reached + 1]):
                    if step.task is not None and step.task.pooled:
                        self._read(student, step.task, session.work(step), self._steps[place])
                self.unreadable.discard(student)
            except Exception:  # This runs for whoever looks next, whose screen must not suffer.
                logging.exception("A student's results could not be pooled")
                self.unreadable.add(student)
        for pooled in self._steps.values():
            pooled.show_full_batches()

    @staticmethod
    def _read(student: int, task: Task, work: Work, step: _StepPool) -> None:
        state = task, work.text, work.trials, tuple(work.rolls), work.games, work.model
        if step.read_at.get(student) != state:
            step.put(student, task.result(work), finished=not task.to_do(work))
            step.tasks[student], step.read_at[student] = task, state
