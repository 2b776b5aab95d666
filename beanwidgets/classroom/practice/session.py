"""One student at practice. It keeps the question on screen, and a few numbers for each skill."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping
from typing import Any

from ...core.random import read_seed
from ..lessons.plan import Step, lone_question
from ..lessons.students.progress import SKILL, Progress, Work
from ..lessons.students.saved_work import SavedWork
from ..lessons.students.stores import ProgressStore
from . import skills
from .skills import Pick

_QUESTION = "practice question"
_MOST_REDRAWS = 6


class PracticeSession(SavedWork):
    """`progress.place` names the question on screen: its number, its lesson and its step."""

    number: int
    pick: Pick
    step: Step

    def __init__(
        self,
        offered: Mapping[str, list[Pick]],
        progress: Progress,
        progress_store: ProgressStore,
        changed: Callable[[], None],
        is_withheld: Callable[[Pick], bool],
    ) -> None:
        super().__init__(progress, progress_store, changed)
        self.offered, self._is_withheld = offered, is_withheld
        self._take_up()

    def _take_up(self) -> None:
        number, _, key = self.progress.place.partition("/")
        self.number = int(number) if number.isdecimal() and len(number) < 10 else 0
        picks = (pick for own in self.offered.values() for pick in own if pick.key == key)
        if pick := next(picks, None):
            self._show(pick)
        else:
            self.ask(self._most_needed(last=""))

    def _put_away(self) -> None:
        progress = self.progress
        progress.work = [
            w for w in progress.work if w.kind != _QUESTION or w.step == progress.place
        ]

    def _show(self, pick: Pick) -> None:
        seed = read_seed(f"{self.progress.seed} {self.number}")
        self.pick, self.step = pick, lone_question(pick.lesson, pick.step, seed)
        self.step.question.is_marked = False
        self.step.question.skill = next(name for name, own in self.offered.items() if pick in own)

    @property
    def work(self) -> Work:
        return self.progress.at(self.progress.place, _QUESTION)

    @property
    def skill(self) -> Work:
        return self.progress.at(self.step.question.skill, SKILL)

    def standing(self) -> dict[str, Work]:
        """Each skill that is on offer."""
        saved = {work.step.casefold(): work for work in self.progress.work if work.kind == SKILL}
        return {name: saved.get(name.casefold()) or Work(name, SKILL) for name in self.offered}

    def _most_needed(self, last: str) -> Pick:
        standing, left = self.standing(), {name: [*own] for name, own in self.offered.items()}
        while True:
            name = skills.next_skill({name: standing[name] for name in left}, self.number + 1, last)
            pick = skills.next_pick(standing[name], left[name])
            left[name].remove(pick)
            if not left[name]:
                del left[name]
            if not left or not self._is_withheld(pick):
                return pick

    def ask(self, pick: Pick) -> None:
        """One that was missed comes back with another answer, if it has one."""
        for _ in range(_MOST_REDRAWS):
            self.number += 1
            self.progress.place = f"{self.number}/{pick.key}"
            self._show(pick)
            if self.skill.asked != self._answer_in_short() or skills.is_fixed(pick):
                break

    def _answer_in_short(self) -> str:
        return f"{zlib.crc32(str(self.step.question.answer).encode()):x}"

    def move_on(self) -> None:
        if not self.work.tries:
            skills.put_off(self.skill, self.number)
        self.ask(self._most_needed(last=self.step.question.skill))

    def offer(self, offered: Mapping[str, list[Pick]]) -> None:
        """The question on screen stays, if it is among them."""
        self.offered = offered
        self._take_up()

    def try_out(self, attempt: Callable[[Work], Any]) -> Any:
        """Do something to the question on screen, and note how its first try went."""
        work, was_tried = self.work, bool(self.work.tries)
        result = attempt(work)
        if work.tries and not was_tried:
            skills.record(self.skill, self.pick, self.number, right=work.right)
            self.skill.asked = "" if work.right else self._answer_in_short()
        return result
