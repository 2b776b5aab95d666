"""One student's exercises for a lesson. Everything is saved as it happens."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ...boards.game import Game
from ...core.arguments import explain_bad_call, items_of, name_of, whole
from ...core.errors import BeanError, show
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...core.random import EXERCISES, below, draw, read_seed, stream
from ...core.storage import work_files
from ...core.storage.autosave import Autosave
from ...core.storage.files import PathLike, path_of
from ...core.storage.loading import read_record, with_bots
from ...core.text.words import sentences, shown, tr
from .. import names
from ..dice_data.tally_file import TallyFile
from ..marking.exercises import Exercise, Marking
from . import quiz_files
from .answer_sheet import MAX_QUESTIONS, Answer, Answers, AnswerSheet
from .hand_in import NO_NAME, HandIn, announce, files_of_work, follow

T = TypeVar("T")

#: The last quiz made for each folder and lesson, to notice a name that has just been changed.
_latest: dict[tuple[Path, str], Quiz] = {}


class Quiz:
    """One student's exercises for a lesson. The student's name seeds their own positions.

    Each attempt is saved in `folder`, and a later Quiz carries on from there. With `folder=None`
    no file is read or written. `out_of` is how many questions the lesson has.
    """

    @explain_bad_call
    def __init__(
        self,
        lesson: str,
        student: str,
        *,
        out_of: int | None = None,
        folder: PathLike | None = ".",
    ) -> None:
        self.lesson = name_of(lesson, "The lesson's name")
        typed = names.tidy(student) if isinstance(student, str) else student
        self.student = name_of(typed, "Your name")
        self.seed = read_seed(f"{lesson}/{self.student.casefold()}")
        self.exercises: dict[str, Exercise] = {}
        total = None if out_of is None else whole(out_of, "out_of", 1, MAX_QUESTIONS)
        #: What is known to be in the file, and what has happened since.
        self._saved = AnswerSheet(self.lesson, self.student, out_of=total)
        self._unsaved: Answers = {}
        self._folder = None if folder is None else path_of(folder)
        self._files: quiz_files.QuizFiles | None = None
        #: The attempts made in this kernel with no name, and the quiz that then got one.
        self._nameless: Answers = {}
        self._named: Quiz | None = None
        self._game: BaseGame | None = None
        self._tally_file: TallyFile | None = None
        #: Why the latest work is not in its file, if it is not.
        self._problem = ""
        if self._folder is not None:
            self._files = quiz_files.QuizFiles(self._folder.absolute(), self._saved)
            self._saved = self._files.found
            self._greet(self._files)
            place = self._files.folder, self.lesson
            if before := _latest.get(place):
                self._follow_on_from(before)
            _latest[place] = self

    def _greet(self, files: quiz_files.QuizFiles) -> None:
        if self._unnamed:
            _say(NO_NAME)
        if damage := files.damage():
            _say(
                tr(
                    "{damage} It will be kept under another name, and your answers start afresh.",
                    damage=damage,
                )
            )
        elif not self._unnamed and any(answer.typed for answer in self._saved.answers.values()):
            _say(
                tr("Welcome back, {student}. Your earlier answers are here.", student=self.student)
            )

    def _follow_on_from(self, before: Quiz) -> None:
        """Work done here before a name was typed is this student's. Another name's may not be."""
        if before._unnamed and self._unnamed:
            self._nameless = before._nameless
        elif before._unnamed:
            before._named, self._game, self._tally_file = self, before._game, before._tally_file
            for key, attempts in before._nameless.items():
                self._note_attempts(key, attempts)
            if before.exercises:
                _say(
                    tr(
                        "Hello, {student}. Your marks so far have come with you. Now choose Run "
                        "▸ Run All Cells, to get your own questions.",
                        student=self.student,
                    )
                )
        elif before._saved.owner == self._saved.owner:
            self._game, self._tally_file = before._game, before._tally_file
        elif before.exercises:
            _say(
                tr(
                    "The name has changed. What was done as {student} stays under that name: "
                    "type it again to go back. To work as {student2}, choose Run ▸ Run All Cells.",
                    student=before.student,
                    student2=self.student,
                )
            )

    @property
    def _unnamed(self) -> bool:
        return names.key_of(self.student) == names.UNCHANGED

    @explain_bad_call
    def pick(self, label: str, options: Sequence[object]) -> Any:
        """One of the options: always the same one for this student and label."""
        items = items_of(options, "options", "[2, 3, 4]")
        if not items:
            raise BeanError("pick needs at least one option.")
        return items[below(draw(stream(self.seed, EXERCISES), read_seed(str(label))), len(items))]

    @explain_bad_call
    def ask(self, label: str, exercise: Exercise) -> Exercise:
        """Add an exercise and return it, with any attempts that were made at it before."""
        if not isinstance(exercise, Exercise):
            raise BeanError(f"ask needs a label and a bw.Exercise, not {show(exercise)}.")
        known = self.exercises.get(name_of(label, "A label"))
        if known and (known.question, known.answer) == (exercise.question, exercise.answer):
            return known
        asked = self._sheet.by_label
        if label not in asked and len(asked) >= MAX_QUESTIONS:
            raise BeanError(f"A quiz holds at most {MAX_QUESTIONS:,} questions. Start another.")
        key, judged = (label, exercise.question), [a for a in exercise.attempts if a.judged]
        brought = Answer(tuple(attempt.typed for attempt in judged), exercise.right)
        self._saved = self._saved.union(AnswerSheet(self.lesson, self.student, {key: brought}))
        self._unsaved[key] = self._unsaved.pop(key, Answer())
        self.exercises[label] = exercise
        exercise.resume(*self._sheet.answers[key])
        # A later Quiz for the same file takes this place, so that no attempt is saved twice.
        place = (self._files.answers if self._files else id(self), label)
        exercise.recorders[place] = partial(self._record, key)
        if judged:
            self._save_answers()
        return exercise

    @explain_bad_call
    def keep(self, work: T) -> T:
        """Save the lesson's game or TallyCounter as it changes, and carry on from last time."""
        tally_file = None if isinstance(work, Game) else getattr(work, "tally_file", None)
        if isinstance(work, Game):
            self._resume(work)
            self._keep_game(work)
        elif isinstance(tally_file, TallyFile):
            self._keep_counter(tally_file)
        else:
            raise BeanError(f"keep takes a game or a bw.TallyCounter(), not {show(work)}.")
        return work

    def __getitem__(self, label: str) -> Exercise:
        if label not in self.exercises:
            raise BeanError(f"Exercise {show(label)} has not been asked yet. Run its cell first.")
        return self.exercises[label]

    @property
    def marks(self) -> int:
        return self._sheet.marks

    @property
    def out_of(self) -> int:
        """The lesson's total, or else the number of questions asked so far."""
        sheet = self._sheet
        return max(sheet.out_of or 0, len(sheet.by_label))

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write the answers to a file of your choice. `bw.read_class` reads a folder of them."""
        file = path_of(path).absolute()
        if self._files is not None and file == self._files.answers:
            self._saved, self._unsaved = quiz_files.add_to(file, self._saved, self._unsaved), {}
        else:
            quiz_files.add_to(file, self._sheet, {})

    @explain_bad_call
    def hand_in(self, game: BaseGame | None = None) -> HandIn:
        """Write the answers, and a game if one is given or kept, and offer them as downloads."""
        if not isinstance(game, Game | None):
            raise BeanError(f"hand_in takes a game, or nothing, not {show(game)}.")
        if self._folder and self._files and self._folder.absolute() != self._files.folder:
            self._files = quiz_files.QuizFiles(
                self._folder.absolute(), self._saved
            )  # The notebook has moved.
        self._save_answers()
        game = self._game if game is None else game
        if game is not None:
            self._keep_game(game)
            if self._files is not None and not work_files.contents(self._files.game):
                with suppress(BeanError):
                    game.save(self._files.game)
        return HandIn(self)

    @property
    def problem(self) -> str:
        """What the student must put right before handing in, if anything."""
        return sentences(NO_NAME if self._unnamed else "", self._problem)

    def files(self) -> dict[str, bytes]:
        """What there is to hand in, by file name."""
        stem = self._files.stem if self._files else names.file_name(f"{self.student} {self.lesson}")
        answers = {f"{stem} answers.json": self._sheet.text().encode("utf-8", "replace")}
        return answers | files_of_work(stem, self._files, self._game, self._tally_file)

    def summary(self) -> str:
        return tr(
            "{student}, {lesson}: {marks} of {out_of} right.",
            student=self.student,
            lesson=self.lesson,
            marks=self.marks,
            out_of=self.out_of,
        )

    def __repr__(self) -> str:
        return str(self.summary())

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_tally_file": None}

    @property
    def _sheet(self) -> AnswerSheet:
        saved = (
            self._saved
            if self._files is None
            else quiz_files.merged(self._files.answers, self._saved)
        )
        return saved.then(self._unsaved)

    def _record(self, key: tuple[str, str], marking: Marking) -> str:
        self._note_attempts(key, Answer((marking.typed,), bool(marking.right)))
        return self._problem

    def _note_attempts(self, key: tuple[str, str], attempts: Answer) -> None:
        self._unsaved[key] = self._unsaved.get(key, Answer()).then(attempts)
        self._save_answers()
        if self._named is not None:  # Its boxes are still on screen.
            named: Quiz = self._named
            named._note_attempts(key, attempts)
        elif self._unnamed:
            self._nameless[key] = self._nameless.get(key, Answer()).then(attempts)

    def _save_answers(self) -> None:
        self._problem = ""
        if self._files is not None:
            try:
                self.save(self._files.answers)
            except BeanError as error:
                self._problem = tr(
                    "Your work is not being saved here, so download it from the last cell "
                    "before you leave. {error}",
                    error=error,
                )
        announce()

    def _resume(self, game: BaseGame) -> None:
        """If the cell's settings have changed, its board offers the saved game instead."""
        if self._files is None or game.record.played:
            return
        with suppress(BeanError):
            saved = read_record(self._files.game, like=game.record)
            if saved.played and _same_table(saved, game.record):
                game.session.restart(with_bots(saved, game.record.bots_by_name))

    def _keep_counter(self, tally_file: TallyFile) -> None:
        before, self._tally_file = self._tally_file, tally_file
        follow(tally_file.watchers)
        if self._files is not None and tally_file.file is None:
            tally_file.keep_in(self._files.rolls)
            if (
                before
                and before.file != tally_file.file
                and before.tally.n
                and not tally_file.tally.n
            ):
                tally_file.add(before.tally.counts, clicked=False)  # Counted before the name.

    def _keep_game(self, game: BaseGame) -> None:
        self._game = game
        follow(game.session.watchers)
        if self._files is None:
            return
        own = game.session.autosave
        autosave = Autosave(self._files.game, once_played=True)
        try:
            work_files.check_writable(autosave.path)
            if own is None or own.once_played:
                game.session.save_to(autosave)
            else:
                game.session.save_once(autosave)
        except BeanError as error:  # The game can still be played, and downloaded.
            self._problem = self._problem or tr(
                "Your game is not being saved. {error}", error=error
            )
            _say(self._problem)


def _same_table(one: Record, other: Record) -> bool:
    same_names = list(map(names.key_of, one.names)) == list(map(names.key_of, other.names))
    return same_names and one.layout == other.layout and one.referee.same_rules(other.referee)


def _say(words: str) -> None:
    print(shown(words))
