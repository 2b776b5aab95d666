"""A class's results at each step, added up as they come in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from .views import Pooled

if TYPE_CHECKING:
    from ...core.record import Record
    from .plan import Step
    from .sitting import Sitting

#: With fewer than this, a student could work out another's result from the total.
FEWEST_TO_SHOW = 3

#: The exact chance of each length of a table's games. Empty while that is being worked out.
ExactLengths = Callable[["Record"], Mapping[float, float] | None]


class Result(NamedTuple):
    """What one student found, as counts that can be added up."""

    #: Results are added only to others with the same, since students' numbers may differ.
    setting: Hashable
    counts: Counter[Any]


@dataclass
class Total:
    students: int = 0
    counts: Counter[Any] = field(default_factory=Counter)


class _Entry(NamedTuple):
    #: Changes whenever the result may have.
    mark: object
    result: Result | None
    step: Step


class Pool:
    """Students go by whatever numbers the caller gives them, and no name gets in."""

    def __init__(self, exact_lengths: ExactLengths) -> None:
        self._exact_lengths = exact_lengths
        self._stale: dict[int, Sitting] = {}
        #: By the step's place, and then by student or by setting.
        self._entries: dict[int, dict[int, _Entry]] = {}
        self._totals: dict[int, dict[Hashable, Total]] = {}
        #: For each step's place, a number that goes up when its totals change.
        self._editions: Counter[int] = Counter()

    def note(self, student: int, sitting: Sitting) -> None:
        """Their work has changed. It is read when somebody next looks."""
        self._stale[student] = sitting

    def remove(self, student: int) -> None:
        self._stale.pop(student, None)
        for place, entries in self._entries.items():
            if entry := entries.pop(student, None):
                self._add(place, entry.result, -1)

    def edition(self, place: int) -> int:
        self._catch_up()
        return self._editions[place]

    def for_student(self, student: int, place: int) -> Pooled | None:
        self._catch_up()
        entry = self._entries.get(place, {}).get(student)
        if entry is None or entry.result is None or entry.step.task is None:
            return None
        total = self._totals[place][entry.result.setting]
        if total.students < FEWEST_TO_SHOW:
            return None
        return entry.step.task.among(total, entry.result.counts)

    def places(self) -> list[int]:
        """Those of the steps that have results."""
        self._catch_up()
        return sorted(place for place, totals in self._totals.items() if totals)

    def for_the_wall(self, place: int) -> Pooled:
        """Of the students who share the commonest setting."""
        self._catch_up()
        totals = self._totals[place]
        setting = max(totals, key=lambda setting: totals[setting].students)
        task = next(
            entry.step.task
            for entry in self._entries[place].values()
            if entry.result and entry.result.setting == setting
        )
        assert task is not None
        pooled = task.on_the_wall(totals[setting], self._exact_lengths)
        if others := sum(total.students for total in totals.values()) - totals[setting].students:
            pooled["findings"].append(f"Left out, because their numbers differ: {others:,}.")
        return pooled

    def _catch_up(self) -> None:
        while self._stale:
            student, sitting = self._stale.popitem()
            for place, step in enumerate(sitting.steps[: sitting.reached + 1]):
                if step.task is not None and step.task.pooled:
                    self._read(student, sitting, place, step)

    def _read(self, student: int, sitting: Sitting, place: int, step: Step) -> None:
        assert step.task is not None
        work, entries = sitting.work(step), self._entries.setdefault(place, {})
        mark = work.text, work.trials, tuple(work.rolls), work.games
        before = entries.get(student)
        if before is not None and before.mark == mark and before.step is step:
            return
        result = step.task.result(work)
        entries[student] = _Entry(mark, result, step)
        if result != (before and before.result):
            self._add(place, before.result if before else None, -1)
            self._add(place, result, 1)

    def _add(self, place: int, result: Result | None, sign: int) -> None:
        if result is None:
            return
        totals = self._totals.setdefault(place, {})
        total = totals.setdefault(result.setting, Total())
        total.students += sign
        if sign > 0:
            total.counts += result.counts
        else:
            total.counts -= result.counts
        if not total.students:
            del totals[result.setting]
        self._editions[place] += 1
