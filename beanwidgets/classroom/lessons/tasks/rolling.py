"""A tally of a real die, with one on screen for a student who has none."""

from __future__ import annotations

from fractions import Fraction

from ....core import random
from ....core.display import percent
from ....core.errors import BeanError, count
from ....core.rounding import Rounded
from ....jumble import FACES
from ....jumble.dice import read_face
from .. import fairness, spaces
from ..nodes import labelled, name_of_face, node, table
from ..progress import Work
from ..views import Node, RollsView, SendText, StepPress
from .task import Setting, Task, lines_to_write_on


class Rolling(Task):
    kind = "tally"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        block, values = setting.block, setting.values
        block.allow("rolls", "watch")
        self.wanted = values.whole(block.one("rolls"), 1, 600)
        self._key = values.key(setting.step)
        self._watched = None
        if line := block.maybe("watch"):
            with line.blamed():
                self._watched = read_face(values.words(line))

    def _thrown(self, work: Work) -> list[str]:
        draws = (random.draw(self._key, i) for i in range(min(work.trials, self.wanted)))
        return [FACES[random.below(draw, len(FACES))] for draw in draws]

    def counts(self, work: Work) -> dict[str, int]:
        faces = [FACES[roll - 1] for roll in work.rolls] + self._thrown(work)
        return {face: faces.count(face) for face in FACES}

    def _left(self, work: Work) -> int:
        return max(0, self.wanted - len(work.rolls) - work.trials)

    def _sentence(self, work: Work) -> str:
        counts = self.counts(work)
        n = sum(counts.values())
        if not n or self._watched is None:
            return f"You have counted {count(n, 'roll')}."
        seen = counts[self._watched]
        return (
            f"In {count(n, 'roll')}, {name_of_face(self._watched)} came up {count(seen, 'time')}."
            f" That is {seen}/{n}, or {percent(Fraction(seen, n))}."
        )

    def to_do(self, work: Work) -> str:
        left = self._left(work)
        return f"{count(left, 'roll')} to go." if left else ""

    def view(self, work: Work) -> RollsView:
        thrown = self._thrown(work)
        return RollsView(
            kind="rolls",
            counts=list(self.counts(work).items()),
            wanted=self.wanted,
            undo=bool(work.rolls or work.trials),
            thrown=thrown[-1] if thrown else None,
            sentence=self._sentence(work),
        )

    def recall(self, work: Work) -> list[Node]:
        return [node("p", self._sentence(work))]

    def tested(self, work: Work) -> list[Node]:
        counts = self.counts(work)
        n = sum(counts.values())
        if self._left(work) or n > spaces.MAX_TESTED_ROLLS:
            return [
                node("p", f"Go back and count {self.wanted} rolls, to see your own die tested.")
            ]
        return [
            node("div", *(labelled(f, f"{f}: {counts[f]}") for f in FACES), look="pieces"),
            node("p", fairness.tested(list(counts.values()), f"your {n} rolls")),
        ]

    def test_on_paper(self) -> list[Node]:
        statistics = range(3, 16, 2)
        chances = [f"{Rounded(spaces.p_value(value, self.wanted)):.2g}" for value in statistics]
        return [
            node("p", "Work out chi-square for your own rolls, and look up its p-value."),
            table(["Chi-square", *map(str, statistics)], [["p-value", *chances]]),
            lines_to_write_on(2),
        ]

    def on_paper(self) -> list[Node]:
        heads = [labelled(face, f"{n}: {name_of_face(face)}") for n, face in enumerate(FACES, 1)]
        rows = [[words, *[""] * len(FACES)] for words in ("Tally", "Count")]
        return [node("div", table(["Face", *heads], rows), look="to-fill")]

    def _check_room(self, work: Work) -> None:
        if not self._left(work):
            raise BeanError(f"You have all {self.wanted} rolls. If one was wrong, press Undo.")

    def on_count(self, work: Work, command: SendText) -> None:
        self._check_room(work)
        work.rolls.append(FACES.index(read_face(command["text"])) + 1)

    def on_throw(self, work: Work, command: StepPress) -> None:
        self._check_room(work)
        work.trials += 1

    def on_uncount(self, work: Work, command: StepPress) -> None:
        """The screen's rolls go first: they come back the same, and a real one is lost."""
        if work.trials:
            work.trials -= 1
        elif work.rolls:
            work.rolls.pop()
