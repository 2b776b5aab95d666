"""Reading what a class has handed in."""

from __future__ import annotations

import csv
import io
from collections import Counter
from statistics import fmean
from typing import TYPE_CHECKING, Any

from ..catalog import AbsentBot, field, game_from
from ..core import saves
from ..core.bots import bot_name, is_built_in
from ..core.checks import friendly, name_of, whole
from ..core.display import join, table, tag
from ..core.distribution import Distribution
from ..core.errors import BeanError, count, listing
from ..core.files import PathLike, path_of, read_json, write_text
from ..core.forecast import finish
from ..core.game import Game
from ..core.rounding import Rounded
from ..jumble import Jumble
from . import answer_sheet as quiz

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_FILES = 2000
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
_NOBODY = {"You", *(f"Player {seat}" for seat in range(1, 7))}

Row = dict[str, Any]


class ClassResults:
    """`rows` joins each student's games with their answers. `problems` is {file: what is wrong}."""

    def __init__(self, rows: list[Row], games: list[Game[Any]], problems: dict[str, str]) -> None:
        self.rows, self.games, self.problems = rows, games, problems

    def to_frame(self) -> Any:
        from ..core.frames import pd

        return pd.DataFrame(self.rows, columns=COLUMNS).convert_dtypes()

    @friendly
    def save(self, path: PathLike) -> None:
        """Write the table as CSV for a spreadsheet, in which no name can act as a formula."""
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([COLUMNS, *([_inert(row[key]) for key in COLUMNS] for row in self.rows)])
        write_text(path, "\ufeff" + text.getvalue())  # The mark tells Excel that this is UTF-8.

    @friendly
    def plot(self, ax: Axes | None = None) -> Axes:
        """Lengths of the finished games at the commonest table, under the exact distribution."""
        from ..core import plots

        tables: dict[object, list[Game[Any]]] = {}
        for game in self.games:
            if game.over:
                bots = [b if is_built_in(b) else bot_name(b) for b in game._bots]
                tables.setdefault((game._record.rules, *bots), []).append(game)
        if not tables:
            raise BeanError("None of these files is a finished game, so there is nothing to plot.")
        games = max(tables.values(), key=len)
        first, exact = games[0], None
        if isinstance(first, Jumble) and not any(isinstance(b, AbsentBot) for b in first._bots):
            start = first._of(first._record.at(first._record.now.line()[0]))
            exact = None if isinstance(finish(start._model()), str) else start.forecast().length
        lengths = Counter(game._length() for game in games)
        seen = Distribution(dict(sorted(lengths.items())), stages=[f"{first.unit.capitalize()}s"])
        ax = plots.lengths(ax, seen, exact, "The class")
        others = sum(map(len, tables.values())) - len(games)
        left_out = f" ({others} with other settings left out)" * bool(others)
        ax.set_title(f"{count(len(games), 'game')} of {first.title}{left_out}", fontsize=10)
        return ax

    def _cells(self) -> list[list[Any]]:
        return [["" if row[key] is None else row[key] for key in COLUMNS] for row in self.rows]

    def __repr__(self) -> str:
        lines = ["  ".join(map(str, row)) for row in (COLUMNS, *self._cells())]
        return "\n".join([*lines, *(f"Not read: {text}" for text in self.problems.values())])

    def _repr_html_(self) -> str:
        problems = (tag("p", tag("b", "Not read: "), text) for text in self.problems.values())
        return join(table(COLUMNS, self._cells()), *problems)._repr_html_()


def _inert(value: object) -> object:
    risky = isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@＝＋－＠")
    return f"'{value}" if risky else "" if value is None else value


@friendly
def read_class(folder: PathLike) -> ClassResults:
    """Read every saved game and answer file in a folder and its subfolders."""
    root = path_of(folder)
    if not root.is_dir():
        raise BeanError(f"There is no folder {str(root)!r}. Name the one that holds the files.")
    files = []
    for file in root.rglob("*"):
        if file.is_file() and not any(
            p.startswith((".", "__MACOSX")) for p in file.relative_to(root).parts
        ):
            files.append(file)
            if len(files) > MAX_FILES:
                raise BeanError(f"That folder holds over {MAX_FILES:,} files. Name a smaller one.")
    played, answered, games, problems = [], [], [], {}
    for file in sorted(files):
        name = file.relative_to(root).as_posix()
        try:
            data = read_json(file, "a saved game or answers", saves.MAX_BYTES)
            if isinstance(data, dict) and str(data.get("format")).lower() == quiz.FORMAT:
                answered.append({**_answers(data, name), "file": name})
            else:
                games.append(game_from(data, name))
                played.append({**_game(games[-1], file.stem), "file": name})
        except BeanError as error:
            problems[name] = str(error)
    rows = [{**dict.fromkeys(COLUMNS), **row} for row in played]
    for answers in answered:
        same = (r for r in rows if r["student"].casefold() == answers["student"].casefold())
        row = next((r for r in same if r["lesson"] is None), None)
        if row is None:
            rows.append({**dict.fromkeys(COLUMNS), **answers})
        else:
            row.update(answers, file=f"{row['file']}, {answers['file']}")
    return ClassResults(sorted(rows, key=lambda row: row["student"].casefold()), games, problems)


def _game(game: Game[Any], fallback: str) -> Row:
    record = game._record
    people = [record.names[seat] for seat in sorted(record.people)]
    line = record.now.line()
    errors = [
        (guess.estimate - happened) ** 2
        for guess in game.guesses
        if (happened := game._came_true(guess, line[guess.at :])) is not None
    ]
    return {
        "student": next((name for name in people if name not in _NOBODY), fallback),
        "game": game.title,
        "length": game._length(),
        "winner": listing(game.players[seat] for seat in game.winners) or None,
        "guesses": len(game.guesses),
        "brier": float(f"{Rounded(fmean(errors)):.4f}") if errors else None,
    }


def _answers(data: dict[str, Any], source: str) -> Row:
    try:
        if whole(field(data, "version"), "version", 1, 10**6) > quiz.VERSION:
            raise BeanError("A newer beanwidgets saved it: upgrade to open it.")
        marks = [field(answer, "right", bool) for answer in field(data, "answers", list)]
        return {
            "student": name_of(field(data, "student"), "The student's name"),
            "lesson": name_of(field(data, "lesson"), "The lesson's name"),
            "marks": sum(marks),
            "out_of": len(marks),
        }
    except BeanError as error:
        raise BeanError(f"{source} cannot be read. {error}") from None
