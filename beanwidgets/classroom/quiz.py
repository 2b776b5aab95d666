"""One student's exercises for a lesson, and the files that they hand in."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import Any

from ..core import saves
from ..core.checks import friendly, items_of, name_of
from ..core.display import Html, tag
from ..core.errors import BeanError, listing, show
from ..core.files import PathLike, write_text
from ..core.game import Game
from ..core.random import EXERCISES, below, draw, read_seed, stream
from .exercises import Exercise

FORMAT = "beanwidgets answers"
VERSION = 1
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^[.~]')


class Quiz:
    """One student's exercises for a lesson. The student's name seeds their own positions."""

    @friendly
    def __init__(self, lesson: str, student: str) -> None:
        self.lesson = name_of(lesson, "The lesson's name")
        self.student = name_of(student, "Your name").strip()
        self.seed = read_seed(f"{lesson}/{self.student.casefold()}")
        self.exercises: dict[str, Exercise] = {}

    @friendly
    def pick(self, label: str, options: Sequence[Any]) -> Any:
        """One of the options: always the same one for this student and label."""
        items = items_of(options, "options", "[2, 3, 4]")
        if not items:
            raise BeanError("pick needs at least one option.")
        return items[below(draw(stream(self.seed, EXERCISES), read_seed(str(label))), len(items))]

    @friendly
    def ask(self, label: str, exercise: Exercise) -> Exercise:
        """Add an exercise and return it. Running the cell again keeps the attempts made at it."""
        if not isinstance(exercise, Exercise):
            raise BeanError(f"ask needs a label and a bw.Exercise, not {show(exercise)}.")
        known = self.exercises.get(name_of(label, "A label"))
        if known is None or (known.question, known.answer) != (exercise.question, exercise.answer):
            self.exercises[label] = exercise
        return self.exercises[label]

    def __getitem__(self, label: str) -> Exercise:
        if label not in self.exercises:
            raise BeanError(f"Exercise {show(label)} has not been asked yet. Run its cell first.")
        return self.exercises[label]

    @property
    def marks(self) -> int:
        return sum(exercise.right for exercise in self.exercises.values())

    @friendly
    def save(self, path: PathLike) -> None:
        """Write the answers, to hand in. `bw.read_class` reads a folder of them."""
        answers = [
            {
                "label": label,
                "question": exercise.question,
                "typed": [a.typed for a in exercise.attempts if a.right is not None],
                "right": exercise.right,
            }
            for label, exercise in self.exercises.items()
        ]
        head = {
            "format": FORMAT,
            "version": VERSION,
            "lesson": self.lesson,
            "student": self.student,
        }
        write_text(path, saves.dump({**head, "answers": answers}))

    @friendly
    def hand_in(self, game: Game[Any] | None = None) -> Html:
        """Write the answers, and a game if one is given, to files named after the student."""
        if not isinstance(game, Game | None):
            raise BeanError(f"hand_in takes a game, or nothing, not {show(game)}.")
        stem = _file_name(f"{self.student} {self.lesson}")
        files = [f"{stem} answers.json"]
        self.save(files[0])
        if game is not None:
            files.append(f"{stem} game.json")
            game.save(files[1])
        return tag("p", f"{self!r} Hand in {listing(f'“{name}”' for name in files)}.")

    def __repr__(self) -> str:
        return f"{self.student}, {self.lesson}: {self.marks} of {len(self.exercises)} right."


def _file_name(text: str) -> str:
    """Letters that this computer's file names cannot hold are escaped, so names stay distinct."""
    encoding = sys.getfilesystemencoding()
    return _NOT_IN_A_FILE_NAME.sub("_", text.encode(encoding, "backslashreplace").decode(encoding))
