"""Whose each file is, which lesson it belongs to, and which copy is the latest."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

from ...boards.game import Game
from ...boards.load import game_from
from ...core.errors import BeanError, first_few
from ...core.game.rules import Position
from ...core.text.words import listing
from .. import names
from ..dice_data.tally import Tally
from ..lessons.students.merging import merge_copies
from ..lessons.students.progress import Progress
from ..quizzes.answer_sheet import AnswerSheet
from .submissions import Submission

_NOBODY = {"You", *(f"Player {seat}" for seat in range(1, 7))}
_LOOK_AT_BOTH = (
    " Look at both: the earlier one (marks: {marks}) has attempts that the later lacks. If two "
    "students have this name, give each a folder."
)


class Answers(NamedTuple):
    file: Submission
    sheet: AnswerSheet


class Played(NamedTuple):
    file: Submission
    game: Game[Position]

    @property
    def player(self) -> str | None:
        """The first person who has a name of their own."""
        record = self.game.record
        people = (record.players[seat].name for seat in sorted(record.people))
        return next((names.tidy(name) for name in people if name not in _NOBODY), None)


class Counted(NamedTuple):
    file: Submission
    tally: Tally


class Progressed(NamedTuple):
    file: Submission
    sheet: Progress


Found = Answers | Played | Counted | Progressed
T = TypeVar("T", Answers, Played, Counted, Progressed)


@dataclass
class Work:
    """One student's files for one lesson, or a game that belongs to no lesson."""

    student: str
    lesson: str | None
    place: tuple[str, ...]
    answers: Answers | None = None
    games: list[Played] = field(default_factory=list)
    rolls: Counted | None = None
    progress: Progressed | None = None

    @cached_property
    def _stem(self) -> str:
        return names.key_of(_as_in_a_title(f"{self.student} {self.lesson}"))

    def is_named_in(self, file: Submission, what: str) -> bool:
        """Whether the file is called as `hand_in` would call this student's game or rolls."""
        title = file.title.casefold()
        if self.lesson is None or self._stem not in title:
            return False
        return bool(re.search(rf"(?:^| - ){re.escape(self._stem)}(?: \[\d+\])? {what}\b", title))


class Matching:
    """`work` is what everyone did. `notes` says what was passed over, or could not be told."""

    def __init__(
        self,
        answers: list[Answers],
        games: list[Played],
        rolls: list[Counted],
        progress: list[Progressed],
    ) -> None:
        self.notes: list[str] = []
        self.work = [
            Work(found.sheet.student, found.sheet.lesson, found.file.place, found)
            for found in self._latest(answers, lambda found: found.sheet.owner)
        ]
        games = _distinct(self._latest(games, _copy_of_a_game))
        self._players: dict[tuple[str, ...], set[str | None]] = {}
        for played in games:
            self._players.setdefault(played.file.place, set()).add(played.player)
        # Those named after a lesson go first, so that another game cannot take their place.
        for played in [played for played in games if not self._join_by_title(played)]:
            self._join_by_player(played)
        for counted in self._latest(rolls, lambda found: found.file.title.casefold()):
            self._join_rolls(counted)
        # These come last, since each holds its own games and rolls, and takes no others.
        self.work += map(self._unpacked, self._one_each(progress))
        self._note_namesakes([work.answers for work in self.work if work.answers])
        self._note_namesakes([work.progress for work in self.work if work.progress])
        self._note_new_names([work.progress for work in self.work if work.progress])
        self._note_editions()

    def _one_each(self, progress: list[Progressed]) -> list[Progressed]:
        """Copies with one id are merged. Of those with none, the latest in each place is kept."""
        with_no_id = [found for found in progress if not found.sheet.id]
        with_id = self._merged([found for found in progress if found.sheet.id])
        return self._latest(with_no_id, lambda found: found.sheet.owner) + with_id

    def _merged(self, progress: list[Progressed]) -> list[Progressed]:
        """One from another account, or under quite another name, may be a friend's copy."""
        copies: dict[Hashable, list[Progressed]] = {}
        seeds: dict[Hashable, list[Progress]] = {}
        names_used: dict[Hashable, list[str]] = {}
        for found in sorted(progress, key=_lateness, reverse=True):
            whose, typed = (found.sheet.owner, found.file.account), found.sheet.student
            used = names_used.setdefault(whose, [])
            name = next((name for name in used[:10] if names.are_alike(name, typed)), typed)
            used += [name] * (name not in used)
            # Work with other numbers is another attempt, and has a row of its own.
            attempts = seeds.setdefault((whose, name), [])
            first = next((s for s in attempts if not s.has_other_numbers(found.sheet)), None)
            if first is None:
                attempts.append(first := found.sheet)
            copies.setdefault((whose, name, first.seed), []).append(found)
        for group in copies.values():
            if len(group) > 1:
                files = first_few([f"“{found.file.name}”" for found in group])
                who = listing(dict.fromkeys(found.sheet.student for found in group), "or")
                self.notes.append(f"{files} are copies of work by {who}, and have been merged.")
        return [
            Progressed(group[0].file, merge_copies(found.sheet for found in group))
            for group in copies.values()
        ]

    def _unpacked(self, found: Progressed) -> Work:
        file, progress = found
        work = Work(progress.student, progress.lesson, file.place, progress=found)
        for step in progress.work:
            for data in step.games:
                try:
                    game = game_from(data, f"A game in “{file.name}”")
                    work.games += [Played(file, game)] if game.record.played else []
                except BeanError as error:
                    self.notes.append(f"{error} The rest of that file was read.")
        if any(progress.real_rolls().values()):
            work.rolls = Counted(file, Tally(progress.real_rolls()))
        return work

    def _note_new_names(self, everybody: list[Progressed]) -> None:
        """Neither file is left out: one may be a namesake's, or the one that was copied from."""
        for file, progress in everybody:
            if not progress.renamed:
                continue
            note = f"{progress.student} began {progress.lesson} under the name {progress.began_as}."
            for other in everybody:
                same_start = other.file is not file and other.sheet.seed == progress.seed
                if same_start and other.sheet.saved < progress.saved:
                    note += (
                        f" “{other.file.name}” began with that name too, and has its own row. If "
                        "it is the same student's, take it out and read the files again."
                    )
            self.notes.append(note)

    def _latest(self, found: Sequence[T], same: Callable[[T], Hashable]) -> list[T]:
        copies: dict[Hashable, list[T]] = {}
        for item in found:
            copies.setdefault((item.file.place, same(item)), []).append(item)
        kept = []
        for group in copies.values():
            *older, latest = sorted(group, key=_lateness)
            kept.append(latest)
            self.notes += [_superseded(item, latest) for item in older]
        return kept

    def _within_reach(self, file: Submission) -> list[Work]:
        """The work in this file's own place, or anywhere if it lies in a folder of games alone."""
        near = [work for work in self.work if work.place == file.place]
        if any(work.answers for work in near) or len(self._players[file.place]) < 2:
            return near
        return [work for work in self.work if work.answers or work.place == file.place]

    def _join_by_title(self, played: Played) -> bool:
        found = [w for w in self._within_reach(played.file) if w.is_named_in(played.file, "game")]
        if len(found) == 1:
            found[0].games.append(played)
            return True
        start = re.escape(_as_in_a_title(played.player or "\0"))
        lesson = re.match(rf"{start} (.+) game(-\d+)?$", played.file.title, re.IGNORECASE)
        if played.player and lesson:
            self.work.append(Work(played.player, lesson[1], played.file.place, games=[played]))
        return bool(played.player and lesson)

    def _join_by_player(self, played: Played) -> None:
        student = played.player or played.file.title
        theirs = [
            work
            for work in self._within_reach(played.file)
            if work.answers and names.key_of(work.student) == names.key_of(student)
        ]
        if len(theirs) == 1 and not theirs[0].games:
            theirs[0].games.append(played)
            return
        if len(theirs) > 1:
            self.notes.append(
                f"“{played.file.name}” does not say which lesson it is from, so it has its own row."
            )
        self.work.append(Work(student, None, played.file.place, games=[played]))

    def _join_rolls(self, counted: Counted) -> None:
        for work in self.work:
            if work.place == counted.file.place and work.is_named_in(counted.file, "rolls"):
                work.rolls = counted
                return
        self.notes.append(f"“{counted.file.name}” has no answers beside it, and was left out.")

    def _note_editions(self) -> None:
        older = {work.answers.sheet.owner[1] for work in self.work if work.answers}
        newer = {work.progress.sheet.lesson for work in self.work if work.progress}
        self.notes += [
            f"{lesson} has both “answers” and “progress” files. Their questions differ, so each "
            "has its own row."
            for lesson in sorted(newer)
            if names.key_of(lesson) in older
        ]

    def _note_namesakes(self, marked: Sequence[Answers | Progressed]) -> None:
        by_owner: dict[tuple[str, str], list[Answers | Progressed]] = {}
        for found in marked:
            owner = names.key_of(found.sheet.student), found.sheet.owner[1]
            by_owner.setdefault(owner, []).append(found)
        for owner, files in by_owner.items():
            if owner[0] == names.UNCHANGED:
                self.notes += [f"“{found.file.name}” has no name on it." for found in files]
            elif len(files) > 1 and _are_of_one_student(files):
                self.notes.append(
                    f"{files[0].sheet.student} has done {files[0].sheet.lesson} more than once, "
                    "with different numbers. Each has its own row: "
                    f"{listing(f'“{found.file.name}”' for found in files)}."
                )
            elif len(files) > 1:
                name = files[0].sheet.student
                self.notes.append(
                    f"{len(files)} students are called {name}, and each is counted: "
                    f"{listing(f'“{found.file.name}”' for found in files)}."
                )


def _are_of_one_student(files: Sequence[Answers | Progressed]) -> bool:
    whose = {(getattr(found.sheet, "id", ""), found.file.account) for found in files}
    return len(whose) == 1 and all(id for id, _ in whose)


def _copy_of_a_game(played: Played) -> Hashable:
    # Files of one name with no named player may well come from different students.
    return played.file.title.casefold(), names.key_of(played.player or "") or played.game.seed


def _lateness(found: Found) -> tuple[object, ...]:
    saved = found.sheet.saved if isinstance(found, Answers | Progressed) else ""
    return not isinstance(found, Progressed) or found.sheet.is_begun, saved, found.file.lateness


def _superseded(older: Found, latest: Found) -> str:
    note = f"“{latest.file.name}” is a later copy of “{older.file.name}”, which was left out."
    if isinstance(older, Answers) and isinstance(latest, Answers):
        whole = latest.sheet.union(older.sheet)
        lost = [key for key, answer in whole.answers.items() if answer.typed or answer.right]
        if any(whole.answers[key] != latest.sheet.answers.get(key) for key in lost):
            note += _LOOK_AT_BOTH.format(marks=older.sheet.marks)
    if isinstance(older, Progressed) and isinstance(latest, Progressed):
        has_it_all = latest.sheet.follows(older.sheet)
        note += "" if has_it_all else _LOOK_AT_BOTH.format(marks=older.sheet.marks)
    return note


def _distinct(games: list[Played]) -> list[Played]:
    """Leave out a student's save of an earlier moment of a game that they also handed in."""
    kept: dict[Hashable, list[Played]] = {}
    for played in sorted(games, key=lambda found: -found.game.record.now.index):
        series, record = kept.setdefault(_series(played), []), played.game.record
        if not any(other.player and other.game.record.continues(record) for other in series):
            series.append(played)
    return sorted(chain(*kept.values()), key=lambda found: found.file.name)


def _series(played: Played) -> Hashable:
    return played.file.place, re.sub(r"-\d+$", "", played.file.title.casefold())


def _as_in_a_title(text: str) -> str:
    return names.tidy(names.file_name(text).replace("_", " "))
