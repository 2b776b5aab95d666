"""A tally of a real die, with one on screen for a student who has none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ....core import random
from ....core.display.html import percent
from ....core.errors import BeanError
from ....core.probability.types import Outcome
from ....core.text.rounding import Rounded
from ....core.text.words import joined, numeric, piece_name, tr, tr_plural
from ....jumble import FACES
from ....jumble.rules.dice import WILD
from ...dice_data.faces import USUAL, read_faces
from .. import class_charts, fairness
from ..experiments.experiment import exactly
from ..nodes import labelled, node, numbered_face, table
from ..reading import spaces
from ..reading.formulas import Values
from ..students.progress import OTHER_TALLY, Progress, Work
from ..views import Node, Pooled, RollsView, SendText, StepPress
from ..wording import name_of_face, word_name
from .results import ExactLengths, Result, Total
from .task import Task, TaskContext, lines_to_write_on


def thrown(key: int, rolls: int, faces: Sequence[str] = FACES) -> list[str]:
    """How the die on screen falls."""
    return [faces[random.below(random.draw(key, i), len(faces))] for i in range(rolls)]


def rolled_on_screen(progress: Progress) -> list[str]:
    """In all of a lesson's tallies, by a student with no die."""
    tallies = [work for work in progress.work if work.kind == RollTask.kind and work.trials]
    values = Values(progress.seed)
    return [face for work in tallies for face in thrown(values.key(work.step), work.trials)]


class RollTask(Task):
    kind = "tally"
    title = tr("Tally")
    pooled = True

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("rolls", "watch", "faces")
        self._die = USUAL
        if line := block.maybe("faces"):
            with line.blamed():
                self._die = read_faces(line.text if line.text.isalpha() else values.of(line))
        if not self._die.is_usual:
            self.kind = OTHER_TALLY
        self.wanted = values.whole(block.one("rolls"), 1, 600)
        self._key = values.key(context.step)
        self._watched = None
        if line := block.maybe("watch"):
            with line.blamed():
                self._watched = self._die.read(values.words(line))

    @property
    def _followed(self) -> str:
        return self._watched or (WILD if self._die.is_usual else self._die.names[0])

    @property
    def can_be_tested(self) -> bool:
        return self._die.is_usual and self.wanted <= spaces.MAX_TESTED_ROLLS

    def _thrown(self, work: Work) -> list[str]:
        return thrown(self._key, min(work.trials, self.wanted), self._die.names)

    def _faces(self, work: Work) -> list[str]:
        names = self._die.names
        return [names[roll - 1] for roll in work.rolls if roll <= len(names)] + self._thrown(work)

    def counts(self, work: Work) -> dict[str, int]:
        faces = self._faces(work)
        return {face: faces.count(face) for face in self._die.names}

    def _left(self, work: Work) -> int:
        return max(0, self.wanted - len(work.rolls) - work.trials)

    def _sentence(self, work: Work) -> str:
        counts = self.counts(work)
        n = sum(counts.values())
        if not n or self._watched is None:
            return tr_plural("You have counted {n} roll.", "You have counted {n} rolls.", n)
        seen = counts[self._watched]
        return tr(
            "In {rolls}, {face} came up {times}. That is {seen}/{n}, or {chance}.",
            rolls=tr_plural("{n} roll", "{n} rolls", n),
            face=name_of_face(self._watched),
            times=tr_plural("{n} time", "{n} times", seen),
            seen=seen,
            n=n,
            chance=percent(Fraction(seen, n)),
        )

    def to_do(self, work: Work) -> str:
        left = self._left(work)
        return tr_plural("{n} roll to go.", "{n} rolls to go.", left) if left else ""

    def view(self, work: Work) -> RollsView:
        on_screen = self._thrown(work)
        return RollsView(
            kind="rolls",
            counts=list(self.counts(work).items()),
            names=[word_name(face) for face in self._die.names],
            wanted=self.wanted,
            undo=bool(work.rolls or work.trials),
            thrown=on_screen[-1] if _last_was_on_screen(work) else None,
            sentence=self._sentence(work),
        )

    def recall(self, work: Work) -> list[Node]:
        return [node("p", self._sentence(work))]

    def tested(self, work: Work) -> list[Node]:
        counts = self.counts(work)
        n = sum(counts.values())
        if self._left(work) or n > spaces.MAX_TESTED_ROLLS:
            return [
                node(
                    "p",
                    tr(
                        "Go back and count {wanted} rolls, to see your own die tested.",
                        wanted=self.wanted,
                    ),
                )
            ]
        return [
            node(
                "div",
                *(labelled(f, joined(": ", [piece_name(f), counts[f]])) for f in self._die.names),
                look="pieces",
            ),
            node(
                "p",
                fairness.tested(
                    list(counts.values()), tr_plural("your {n} roll", "your {n} rolls", n)
                ),
            ),
        ]

    def test_on_paper(self) -> list[Node]:
        statistics = range(3, 16, 2)
        chances = [
            numeric(Rounded(spaces.p_value(value, self.wanted)), ".2g") for value in statistics
        ]
        return [
            node("p", tr("Work out chi-square for your own rolls, and look up its p-value.")),
            table([tr("Chi-square"), *map(str, statistics)], [[tr("p-value"), *chances]]),
            lines_to_write_on(2),
        ]

    def on_paper(self) -> list[Node]:
        heads = [
            numbered_face(n, face) if self._die.is_usual else labelled(face)
            for n, face in enumerate(self._die.names, 1)
        ]
        rows = [[words, *[""] * len(self._die.names)] for words in (tr("Tally"), tr("Count"))]
        return [node("div", table([tr("Face"), *heads], rows), look="to-fill")]

    def result(self, work: Work) -> Result | None:
        faces, followed = self._faces(work), self._followed
        counts: Counter[object] = Counter(faces)
        counts.update(("rolled", i) for i in range(len(faces)))
        counts.update(("hit", i) for i, face in enumerate(faces) if face == followed)
        counts["on screen"] = len(faces) - len(work.rolls)
        if len(faces) == self.wanted:
            counts["finished with", counts[followed]] = 1
        return Result((self.wanted, followed), counts) if faces else None

    def _class_sentence(self, total: Total) -> str:
        followed = self._followed
        n, seen = sum(total.counts[face] for face in self._die.names), total.counts[followed]
        return tr(
            "In the class's {rolls}, {face} came up {times}. That is {chance}.",
            rolls=tr_plural("{n} roll", "{n} rolls", n),
            face=name_of_face(followed),
            times=tr_plural("{n} time", "{n} times", seen),
            chance=percent(Fraction(seen, n)),
        )

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        followed, charts = self._followed, []
        ends = [k for k in range(self.wanted + 1) if total.counts["finished with", k]]
        if own["finished with", own[followed]]:
            low, high = max(0, ends[0] - 1), min(self.wanted, ends[-1] + 1)
            students = {str(k): total.counts["finished with", k] for k in range(low, high + 1)}
            across = tr_plural(
                "{face}: times in {n} roll",
                "{face}: times in {n} rolls",
                self.wanted,
                face=name_of_face(followed),
            )
            charts = [
                class_charts.columns(across, tr("Students"), students, own=[own[followed] - low])
            ]
        return Pooled(findings=[self._class_sentence(total)], bars=[], charts=charts)

    def on_the_wall(self, total: Total, exact_lengths: ExactLengths) -> Pooled:
        counts, chance = total.counts, 1 / len(self._die.names)
        places = [i for i in range(self.wanted) if counts["rolled", i]]
        rolled, hits = ([counts[what, i] for i in places] for what in ("rolled", "hit"))
        faces = {word_name(face): counts[face] for face in self._die.names}
        findings = [
            self._class_sentence(total),
            tr("If it is fair, the chance is {chance}.", chance=exactly(Fraction(1, len(faces)))),
        ]
        if on_screen := counts["on screen"]:
            findings.append(
                tr(
                    "The die on screen made {on_screen} of the rolls.",
                    on_screen=numeric(on_screen, ","),
                )
            )
        return Pooled(
            findings=findings,
            bars=[],
            charts=[
                class_charts.settling(name_of_face(self._followed), rolled, hits, chance),
                class_charts.columns(
                    tr("Face"), tr("Rolls"), faces, chances=[chance] * len(self._die.names)
                ),
            ],
        )

    def _check_room(self, work: Work) -> None:
        if not self._left(work):
            raise BeanError(
                tr("You have all {wanted} rolls. If one was wrong, press Undo.", wanted=self.wanted)
            )

    def on_count(self, work: Work, command: SendText) -> None:
        self._check_room(work)
        work.rolls.append(self._die.names.index(self._die.read(command["text"])) + 1)

    def on_throw(self, work: Work, command: StepPress) -> None:
        self._check_room(work)
        work.trials += 1
        work.thrown_after.append(len(work.rolls))

    def on_uncount(self, work: Work, command: StepPress) -> None:
        if _last_was_on_screen(work):
            work.trials -= 1
            del work.thrown_after[-1:]
        elif work.rolls:
            work.rolls.pop()


def _last_was_on_screen(work: Work) -> bool:
    """If their order was not kept, it is taken to be: that one comes back the same if undone."""
    return work.trials > 0 and all(n >= len(work.rolls) for n in work.thrown_after[-1:])
