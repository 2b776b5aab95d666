"""Reading what a class has handed in."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from ..boards.catalog import game_from
from ..boards.game import Game
from ..core.bots import bot_name, is_built_in
from ..core.checks import friendly
from ..core.display import join, table, tag
from ..core.distribution import Distribution
from ..core.errors import BeanError, count, listing
from ..core.files import PathLike, decode, parse_json, path_of, write_text
from ..core.forecast import finish
from ..core.loading import AbsentBot
from ..core.rounding import Rounded
from ..core.rules import S
from . import names
from .answer_sheet import Answer, is_sheet, sheet_from
from .matching import Answers, Counted, Matching, Played, Work
from .rolls import read_rolls
from .submissions import Collection, Submission
from .tally import Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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

Row = dict[str, Any]


class ClassResults:
    """`rows` has each student's work on each lesson, and `tally` the rolls of them all.

    `problems` is {file: what is wrong}. `notes` says which files were passed over, and why.
    """

    def __init__(
        self,
        rows: list[Row],
        games: list[Game[Any]],
        problems: dict[str, str],
        notes: Sequence[str] = (),
        tally: Tally | None = None,
    ) -> None:
        self.columns = tuple(dict.fromkeys([*COLUMNS, *(key for row in rows for key in row)]))
        self.rows = [{**dict.fromkeys(self.columns), **row} for row in rows]
        self.games, self.problems, self.notes = games, problems, tuple(notes)
        self.tally = Tally({}) if tally is None else tally

    def to_frame(self) -> Any:
        from ..core.frames import pd

        return pd.DataFrame(self.rows, columns=self.columns).convert_dtypes()

    @friendly
    def save(self, path: PathLike) -> None:
        """Write the table as CSV for a spreadsheet, in which no name can act as a formula."""
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(
            [_inert(cell) for cell in row] for row in (self.columns, *self._cells(self.columns))
        )
        write_text(path, "\ufeff" + text.getvalue())  # The mark tells Excel that this is UTF-8.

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

    def _cells(self, columns: Sequence[str]) -> list[list[Any]]:
        return [["" if row[key] is None else row[key] for key in columns] for row in self.rows]

    def __repr__(self) -> str:
        lines = ["  ".join(map(str, row)) for row in (self.columns, *self._cells(self.columns))]
        return "\n".join(
            [*lines, *self.notes, *(f"Not read: {text}" for text in self.problems.values())]
        )

    def _repr_html_(self) -> str:
        problems = (tag("p", tag("b", "Not read: "), text) for text in self.problems.values())
        notes = (tag("p", note) for note in self.notes)
        columns = [*(key for key in self.columns if key != "file"), "file"]
        return join(table(columns, self._cells(columns)), *notes, *problems)._repr_html_()


def _inert(value: object) -> object:
    risky = isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@＝＋－＠")
    return f"'{value}" if risky else value


@friendly
def read_class(folder: PathLike) -> ClassResults:
    """Read every saved game and answer file in a folder or a zip, at any depth."""
    collection = Collection(path_of(folder))
    found, problems = [], collection.problems
    for file in collection.files:
        try:
            found.append(_read(file))
        except BeanError as error:
            problems[file.name] = str(error)
    matching = Matching(
        [item for item in found if isinstance(item, Answers)],
        [item for item in found if isinstance(item, Played)],
        [item for item in found if isinstance(item, Counted)],
    )
    work = sorted(matching.work, key=lambda w: (w.student.casefold(), w.place, w.lesson or ""))
    lessons = _lessons(work)
    return ClassResults(
        [_row(item, lessons) for item in work],
        [played.game for item in work for played in item.games],
        dict(sorted(problems.items())),
        matching.notes if work else ["No answers or games were found."],
        Tally.pooled(item.rolls.tally.as_group(item.student) for item in work if item.rolls),
    )


def _read(file: Submission) -> Answers | Played | Counted:
    if file.name.lower().endswith(".csv") and re.search(r" rolls\b", file.title):
        try:
            return Counted(file, Tally(read_rolls(decode(file.data) + "\n").counts))
        except BeanError as error:
            raise BeanError(f"{file.name} cannot be read. {error}") from None
    if file.name.lower().endswith(".ipynb"):
        raise BeanError(f"{file.name} is a notebook. The marks are in its “answers.json” file.")
    if not file.name.lower().endswith(".json") and not decode(file.data[:99]).lstrip().startswith(
        "{"
    ):
        raise BeanError(f"{file.name} is not a saved game or a file of answers.")
    data = parse_json(file.data, file.name, "a saved game or answers")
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
        lessons[lesson] = _Lesson(sorted(labels, key=_numbers_in_order), total)
    return lessons


def _numbers_in_order(label: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), label)


def _row(work: Work, lessons: dict[str, _Lesson]) -> Row:
    files = [found.file.name for found in (*work.games, work.answers, work.rolls) if found]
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
