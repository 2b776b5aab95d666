"""Reading what a class has handed in."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ...boards.game import Game
from ...core.arguments import explain_bad_call, items_of, name_of
from ...core.commands import fits
from ...core.display.html import Html, join
from ...core.errors import BeanError, count, show, unknown
from ...core.game.bots import bot_name, is_built_in
from ...core.game.players import distinct
from ...core.game.rules import Position, S
from ...core.probability.distribution import Distribution
from ...core.probability.forecast import finish
from ...core.storage.files import PathLike, path_of
from ...core.storage.loading import AbsentBot
from ...core.text.rounding import Rounded
from ...core.text.words import listing
from .. import names
from ..dice_data.tally import Tally
from ..gradebook.class_list import read_class_list
from ..gradebook.hand_ins import HandIn, by_class_list, by_name_alone
from ..gradebook.sheet import Gradebook
from ..lessons.plan import Plan
from ..lessons.reading.source import open_source
from ..lessons.students.progress import Progress, Totals
from ..lessons.students.register import several_called
from ..paper import lesson_pages
from ..quizzes.answer_sheet import Answer
from . import overview, page
from .matching import Answers, Counted, Found, Matching, Played, Progressed, Work
from .opening import open_all
from .remarking import QUIZZES_UNCHECKED, Remarker
from .report_table import ReportTable, Row
from .submissions import Collection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FIRST = ("student", "lesson", "marks", "out_of")
_OF_EVERY_ROW = ("game", "length", "winner", "guesses", "brier", "file", "id")


class ClassResults(ReportTable):
    """`rows` has each student's work on each lesson, and `tally` the rolls of them all.

    `problems` is {file: what is wrong}. `notes` says which files were passed over, and why.
    `questions`, `mistakes`, `writing`, `predictions` and practice's `skills` are tables too.
    """

    def __init__(
        self,
        rows: list[Row],
        games: list[Game[Position]],
        problems: dict[str, str],
        notes: Sequence[str] = (),
        tally: Tally | None = None,
        progress: Sequence[Progress] = (),
        checker: Remarker | None = None,
        hand_ins: Sequence[HandIn] = (),
        practice: Sequence[Progress] = (),
    ) -> None:
        keys = [key for row in rows for key in row]
        marks = [key for key in keys if key.startswith(("mark_", "attempts_", "solution_"))]
        columns = dict.fromkeys([*_FIRST, *marks, *_OF_EVERY_ROW, *keys])
        self._hand_ins = hand_ins
        #: Gives the gradebook when no class list is named. A room puts its own here.
        self.own_gradebook: Callable[[], Gradebook] = partial(by_name_alone, hand_ins)
        super().__init__(list(columns), rows)
        self.games, self.problems, self.notes = games, problems, tuple(notes)
        self._progress, self._checker = progress, checker or Remarker()
        self.tally = Tally({}) if tally is None else tally
        self.questions, self.mistakes = overview.questions(progress), overview.mistakes(progress)
        self.writing, self.predictions = overview.writing(progress), overview.predictions(progress)
        self.skills = overview.skills(practice)

    @explain_bad_call
    def key(self, student: str, lesson: int | str | None = None) -> Html:
        """A student's own questions with their answers, made from the file that they handed in.

        `student` is a name or an id. With no `lesson`, each of theirs is shown.
        """
        key = names.key_of(name_of(student, "A student's name"))
        theirs = [each for each in self._progress if each.student_id == key]
        theirs = theirs or [each for each in self._progress if names.key_of(each.student) == key]
        if not theirs:
            raise BeanError(unknown("student", student, {each.student for each in self._progress}))
        if lesson is not None:
            wanted = names.key_of(str(lesson))
            theirs = [each for each in theirs if each.owner[1] in (wanted, f"lesson {wanted}")]
        if not theirs:
            raise BeanError(f"{student} has handed in no work for lesson {show(lesson)}.")
        ids = {each.student_id: each.summary() for each in theirs}
        if len(ids) > 1:
            raise several_called(student, (f'"{id}" ({about})' for id, about in ids.items()))
        return lesson_pages.in_a_cell(join(*map(self._key_to, theirs)))

    def _key_to(self, progress: Progress) -> Html:
        source = self._checker.source_of(progress.lesson)
        if source is None:
            raise BeanError(
                f"{progress.lesson} is not one of our lessons. Give its source, as in "
                f'read_class(..., lessons=["{progress.lesson}.md"]).'
            )
        return lesson_pages.key(Plan(source, progress.seed), progress.student)

    @explain_bad_call
    def gradebook(
        self,
        path: PathLike,
        class_list: object = None,
        *,
        who: Mapping[str, str | None] | None = None,
    ) -> None:
        """Write a row for each student, and a column for each piece of work that was begun.

        With a `class_list`, such as a platform's export, the file takes its shape. If it is not
        clear whose some work is, the error asks, and `who` answers: {"Ada L": "Ada Lovelace"}.
        """
        answers = {} if who is None else who
        if not fits(answers, dict[str, str | None]) or not fits(list(answers), list[str]):
            raise BeanError(f'who is written {{"Ada L": "Ada Lovelace"}}, not {show(who)}.')
        if class_list is None:
            sheet = self.own_gradebook()
        else:
            sheet = by_class_list(self._hand_ins, read_class_list(class_list), answers)
        sheet.save(path)

    @explain_bad_call
    def plot(self, ax: Axes | None = None) -> Axes:
        """Lengths of the finished games at the commonest table, under the exact distribution."""
        from ...core.display import plots
        from ...lab import forecasts

        tables: dict[object, list[Game[Position]]] = {}
        for game in self.games:
            if game.over:
                bots = [b if is_built_in(b) else bot_name(b) for b in game.record.bots]
                tables.setdefault((game.record.rules, *bots), []).append(game)
        if not tables:
            raise BeanError("None of these files is a finished game, so there is nothing to plot.")
        games = max(tables.values(), key=len)
        first, exact = games[0], None
        if not any(isinstance(bot, AbsentBot) for bot in first.record.bots):
            forecast = finish(forecasts.exact(first.record, first.at(0).state))
            exact = forecast.length if forecast else None
        lengths = Counter(game.length for game in games)
        seen = Distribution(dict(sorted(lengths.items())), stages=[f"{first.unit.capitalize()}s"])
        ax = plots.lengths(ax, seen, exact, "The class")
        others = sum(map(len, tables.values())) - len(games)
        left_out = f" ({others} with other settings left out)" if others else ""
        ax.set_title(f"{count(len(games), 'game')} of {first.title}{left_out}", fontsize=10)
        return ax

    @property
    def remarks(self) -> tuple[str, ...]:
        """What shows under the table: the notes, and what is true of every quiz."""
        of_quizzes = any(row["marks"] is not None and row["id"] is None for row in self.rows)
        return (*self.notes, QUIZZES_UNCHECKED) if of_quizzes else self.notes

    def __repr__(self) -> str:
        problems = (f"Not read: {text}" for text in self.problems.values())
        return "\n".join([super().__repr__(), *self.remarks, *problems])

    def _repr_html_(self) -> str:
        return page.page(self)._repr_html_()


@explain_bad_call
def read_class(
    folder: PathLike, *, lessons: Iterable[PathLike] | PathLike | None = None
) -> ClassResults:
    """Read all the progress, answers and saved games in a folder or a zip, at any depth.

    Answers are marked again. `lessons` has the sources of your own, so that theirs can be too.
    """
    given = [lessons] if isinstance(lessons, str | int | os.PathLike) else lessons
    own = items_of([] if given is None else given, "lessons", '["my-lesson.md"]')
    checker = Remarker(map(open_source, own))
    collection = Collection(path_of(folder))
    found, problems = [], collection.problems
    for item in open_all(collection.files, problems):
        try:
            if isinstance(item, Progressed) and not item.sheet.is_practice:
                checker.check_progress(item.sheet, item.file.name)
            elif isinstance(item, Answers):
                item = item._replace(sheet=checker.checked_answers(item.sheet, item.file.name))
            found.append(item)
        except BeanError as error:
            problems[item.file.name] = str(error)
    return results_of(found, problems, checker)


def results_of(found: Sequence[Found], problems: dict[str, str], checker: Remarker) -> ClassResults:
    practice = [
        item.sheet for item in found if isinstance(item, Progressed) and item.sheet.is_practice
    ]
    matching = Matching(
        [item for item in found if isinstance(item, Answers)],
        [item for item in found if isinstance(item, Played)],
        [item for item in found if isinstance(item, Counted)],
        [item for item in found if isinstance(item, Progressed) and not item.sheet.is_practice],
    )
    work = sorted(
        matching.work, key=lambda w: (w.student.casefold(), w.place, names.in_order(w.lesson or ""))
    )
    lessons, rolled = _lessons(work), _with_group_names(work)
    return ClassResults(
        [_row(item, lessons) for item in work],
        [played.game for item in work for played in item.games],
        dict(sorted(problems.items())),
        matching.notes + checker.notes if work or practice else ["No answers or games were found."],
        Tally.pooled(item.rolls.tally.as_group(group) for item, group in rolled if item.rolls),
        [item.progress.sheet for item in work if item.progress],
        checker,
        list(_hand_ins(work, lessons)),
        practice,
    )


def _hand_ins(work: list[Work], lessons: dict[str, _Lesson]) -> Iterator[HandIn]:
    """One lesson has one column, however its name was spelt. An old quiz of it has another."""
    spellings: dict[str, str] = {}
    in_steps = {names.key_of(item.lesson or "") for item in work if item.progress}
    for item in work:
        key = names.key_of(item.lesson or "")
        piece = spellings.setdefault(key, item.lesson or "")
        if item.progress and item.progress.sheet.is_begun:
            file, id, totals = (
                item.progress.file,
                item.progress.sheet.id,
                item.progress.sheet.totals(),
            )
        elif item.answers:
            file, id = item.answers.file, ""
            totals = Totals(item.answers.sheet.marks, lessons[key].out_of, {})
            piece += " quiz" if key in in_steps else ""
        else:
            continue
        yield HandIn(item.student, id, file.name, "".join(file.account), piece, totals)


def _with_group_names(work: list[Work]) -> list[tuple[Work, str]]:
    """For the tally. Two ids are two groups, even under one name."""
    groups: dict[str, str] = {}
    taken: set[str] = set()
    named = []
    for item in work:
        id = item.progress.sheet.id if item.progress else ""
        if item.rolls and id and id not in groups:
            groups[id] = distinct(item.student, taken)
        named.append((item, groups.get(id, item.student)))
    return named


class _Lesson(NamedTuple):
    labels: list[str]
    out_of: int


def _lessons(work: list[Work]) -> dict[str, _Lesson]:
    """Each lesson's own total, or failing that, every question that anyone was asked."""
    sheets = [item.answers.sheet for item in work if item.answers]
    lessons = {}
    for lesson in {sheet.owner[1] for sheet in sheets}:
        own = [sheet for sheet in sheets if sheet.owner[1] == lesson]
        labels = dict.fromkeys(label for sheet in own for label in sheet.by_label)
        stated = max(sheet.out_of or 0 for sheet in own)
        most_asked = max(len(sheet.by_label) for sheet in own)
        total = max(stated, most_asked) if stated else len(labels)
        lessons[lesson] = _Lesson(sorted(labels, key=names.in_order), total)
    return lessons


def _row(work: Work, lessons: dict[str, _Lesson]) -> Row:
    parts = (*work.games, work.answers, work.rolls, work.progress)
    files = dict.fromkeys(found.file.name for found in parts if found)
    row: Row = {"student": work.student, "lesson": work.lesson, "file": ", ".join(files)}
    if work.games:  # Of several, the row tells of the one that got furthest.
        games = [played.game for played in work.games]
        row |= _game(max(games, key=lambda game: (game.over, game.length)))
    if work.answers:
        sheet = work.answers.sheet
        lesson, answers = lessons[names.key_of(sheet.lesson)], sheet.by_label
        row |= {"marks": sheet.marks, "out_of": lesson.out_of}
        for label in lesson.labels:
            answer = answers.get(label, Answer())
            row |= {f"mark_{label}": int(answer.right), f"attempts_{label}": len(answer.typed)}
    if work.progress:
        row |= {"id": work.progress.sheet.student_id, **work.progress.sheet.mark_columns()}
    if work.rolls:
        row["rolls"] = work.rolls.tally.n
    return row


def _game(game: Game[S]) -> Row:
    errors = [(guess.estimate - happened) ** 2 for guess, happened in game.record.settled_guesses()]
    return {
        "game": game.title,
        "length": game.length,
        "winner": listing(game.players[seat] for seat in game.winners) or None,
        "guesses": len(game.guesses),
        "brier": float(f"{Rounded(fmean(errors)):.4f}") if errors else None,
    }
