"""Reading what a class has handed in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from ..boards.catalog import game_from
from ..boards.game import Game
from ..core.bots import bot_name, is_built_in
from ..core.checks import friendly
from ..core.distribution import Distribution
from ..core.errors import BeanError, count, listing
from ..core.files import PathLike, decode, parse_json, path_of
from ..core.forecast import finish
from ..core.loading import AbsentBot
from ..core.rounding import Rounded
from ..core.rules import S
from . import names, results_page
from .answer_sheet import Answer, is_sheet, sheet_from
from .lessons import overview
from .lessons.progress import Progress, is_progress, progress_from
from .matching import Answers, Counted, Matching, Played, Progressed, Work
from .rolls import read_rolls
from .submissions import Collection, Submission
from .tables import Row, Table
from .tally import Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: A brace, after any byte-order mark and spaces, in any of the encodings that are read.
_STARTS_AS_JSON = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]{0,99}\{")
COLUMNS = (
    "student",
    "game",
    "length",
    "winner",
    "guesses",
    "brier",
    "lesson",
    "marks",
    "out_of",
    "file",
)


class ClassResults(Table):
    """`rows` has each student's work on each lesson, and `tally` the rolls of them all.

    `problems` is {file: what is wrong}. `notes` says which files were passed over, and why.
    `questions`, `mistakes`, `writing` and `predictions` are tables too.
    """

    def __init__(
        self,
        rows: list[Row],
        games: list[Game[Any]],
        problems: dict[str, str],
        notes: Sequence[str] = (),
        tally: Tally | None = None,
        progress: Sequence[Progress] = (),
    ) -> None:
        columns = dict.fromkeys([*COLUMNS, *(key for row in rows for key in row)])
        super().__init__(list(columns), rows)
        self.games, self.problems, self.notes = games, problems, tuple(notes)
        self.tally = Tally({}) if tally is None else tally
        self.questions, self.mistakes = overview.questions(progress), overview.mistakes(progress)
        self.writing, self.predictions = overview.writing(progress), overview.predictions(progress)

    @friendly
    def plot(self, ax: Axes | None = None) -> Axes:
        """Lengths of the finished games at the commonest table, under the exact distribution."""
        from ..core import plots
        from ..lab import forecasts

        tables: dict[object, list[Game[Any]]] = {}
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

    def __repr__(self) -> str:
        problems = (f"Not read: {text}" for text in self.problems.values())
        return "\n".join([super().__repr__(), *self.notes, *problems])

    def _repr_html_(self) -> str:
        return results_page.page(self)._repr_html_()


@friendly
def read_class(folder: PathLike) -> ClassResults:
    """Read all the progress, answers and saved games in a folder or a zip, at any depth."""
    collection = Collection(path_of(folder))
    return results_of(collection.files, collection.problems)


def results_of(files: Iterable[Submission], problems: dict[str, str]) -> ClassResults:
    """`problems` has those of the files that could not even be opened."""
    found = []
    for file in files:
        try:
            found.append(_read(file))
        except BeanError as error:
            problems[file.name] = str(error)
    matching = Matching(
        [item for item in found if isinstance(item, Answers)],
        [item for item in found if isinstance(item, Played)],
        [item for item in found if isinstance(item, Counted)],
        [item for item in found if isinstance(item, Progressed)],
    )
    work = sorted(
        matching.work, key=lambda w: (w.student.casefold(), w.place, names.in_order(w.lesson or ""))
    )
    lessons = _lessons(work)
    return ClassResults(
        [_row(item, lessons) for item in work],
        [played.game for item in work for played in item.games],
        dict(sorted(problems.items())),
        matching.notes if work else ["No answers or games were found."],
        Tally.pooled(item.rolls.tally.as_group(item.student) for item in work if item.rolls),
        [item.progress.sheet for item in work if item.progress],
    )


def _read(file: Submission) -> Answers | Played | Counted | Progressed:
    if file.name.lower().endswith(".csv") and re.search(r" rolls\b", file.title):
        try:
            return Counted(file, Tally(read_rolls(decode(file.data, "It") + "\n").counts))
        except BeanError as error:
            raise BeanError(f"{file.name} cannot be read. {error}") from None
    if file.name.lower().endswith(".ipynb"):
        raise BeanError(
            f"{file.name} is a notebook. The marks are in the student's “progress.json” or "
            "“answers.json” file."
        )
    if not file.name.lower().endswith(".json") and not _STARTS_AS_JSON.match(file.data):
        raise BeanError(f"{file.name} is not a saved game or a file of answers.")
    data = parse_json(file.data, file.name, "a saved game or answers")
    if is_progress(data):
        return Progressed(file, progress_from(data, file.name))
    if is_sheet(data):
        return Answers(file, sheet_from(data, file.name))
    return Played(file, game_from(data, file.name))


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
        row |= work.progress.sheet.mark_columns()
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
