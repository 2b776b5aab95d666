"""A live board, at a table that the lesson has set."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable

from ....boards.board.activity import Board
from ....boards.board.help import HelpSettings
from ....boards.game import GAMES, Game
from ....boards.load import game_from
from ....core.activity import Viewer
from ....core.arguments import one_of
from ....core.definition import GameDefinition
from ....core.errors import BeanError, message_of
from ....core.game.bots import Bot
from ....core.game.players import Player, distinct
from ....core.game.record import Record
from ....core.game.rules import MOST_SEATS, Position
from ....core.probability.types import Outcome
from ....core.random import read_seed
from ....core.storage import saves
from ....core.text.words import listing, recorded, sentences, tr, tr_plural
from .. import class_charts
from ..nodes import node, table
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..students.progress import Work
from ..views import Node, PlayView, Pooled
from .results import ExactLengths, Result, Total
from .task import Task, TaskContext

#: The student plays every person's seat, and does not teach.
PLAYER = Viewer(frozenset(range(MOST_SEATS)))
MAX_GAMES = 20

_PARTNER = "partner"


class PlayTask(Task):
    kind = "board"
    title = tr("Board")
    pooled = True
    game: Game[Position]
    board: Board

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        self._kind, definition = _game_called(block.one("game"))
        options = {option.name.replace("_", " "): option for option in definition.options}
        block.allow("game", "with", "games", "rounds", "chances", "memory aid", *options)
        self._seed = values.key(context.step) >> 16
        self._options = {
            option.name: block.flag(key)
            if isinstance(option.default, bool)
            else _value(line, values)
            for key, option in options.items()
            if (line := block.maybe(key))
        }
        self._help = HelpSettings(
            show_chances=block.flag("chances"), memory_aid=block.flag("memory aid")
        )
        self._secret = any(self._options.get(each.name) for each in options.values() if each.secret)
        self._games_wanted = values.whole(block.maybe("games"), 1, MAX_GAMES, 1)
        self._rounds_wanted = values.whole(block.maybe("rounds"), 1, 100)
        self._others: list[Bot | None] = []
        if line := block.maybe("with"):
            bots = {repr(bot).lower(): bot for bot in definition.bots.offered}
            bots = {text.removesuffix("()"): bot for text, bot in bots.items()}
            with line.blamed():
                for word in line.text.split(","):
                    self._others.append(bots.get(one_of(word, "player", [_PARTNER, *bots])))
        self.game = self._dealt("You", self._seed)
        #: Each game by its seed. The last is the one on the board.
        self._records: dict[int, Record] = {}
        self._stored: list[dict[str, object]] = []

    def _dealt(self, student: str, seed: int | None) -> Game[Position]:
        taken = {student}
        others = [bot or Player(distinct("Partner", taken)) for bot in self._others]
        game: Game[Position] = self._kind([student, *others], seed=seed, **self._options)
        return game

    def sit(self, student: str, moved: Callable[[], None], secret: str = "") -> None:
        """`moved` is called after every change to the game, before the board shows it.

        With a `secret`, the deal cannot be worked out from the student's name or seed.
        """
        if secret:
            self._seed = read_seed(f"{secret} {self._seed}")
        self.game = self._dealt(student, self._seed)
        self.game.session.watchers.append(moved)
        self.board = Board(self.game, set_for=self._help, no_review=self._secret)

    def take_up(self, work: Work) -> list[str]:
        """Put the saved game on the board, and say which games could not be opened."""
        if work.games == self._stored:
            return []
        self._records, self._stored, problems = {}, list(work.games), []
        for data in work.games:
            try:
                record = game_from(data, f"A game in “{work.step}”").record
                self._records[record.seed] = record
            except BeanError as error:
                problems.append(message_of(error))
        latest = next(reversed(self._records.values()), None)
        if latest is not None and latest.definition is self.game.record.definition:
            self.game.session.restart(latest)
        elif work.games:  # A new seed, so that this game is not saved over the one that is there.
            self.game.session.restart(self._dealt(self.game.players[0], None).record)
        return problems

    def rename(self, work: Work, student: str) -> None:
        """Put the student's new name on their seat, in every game that can be opened."""
        if not work.games:
            self.game.session.restart(self._dealt(student, self.game.seed).record)
            return
        for seed, record in self._records.items():
            renamed = json.loads(saves.text_of(record))
            saves.rename_seat(renamed["players"], 0, student)
            work.games = [renamed if data.get("seed") == seed else data for data in work.games]
        self.take_up(work)

    def store(self, work: Work) -> None:
        record = self.game.record
        if self._records.get(record.seed) is record or not (record.played or work.games):
            return
        self._records.pop(record.seed, None)
        self._records[record.seed] = record
        others = [data for data in work.games if data.get("seed") != record.seed]
        # The first games are the ones that the lesson asked for, so later ones make way.
        work.games = [*others[: MAX_GAMES - 1], json.loads(saves.compact(saves.data_of(record)))]
        self._stored = list(work.games)
        kept = {data.get("seed") for data in work.games if isinstance(data.get("seed"), int)}
        self._records = {
            seed: kept_game for seed, kept_game in self._records.items() if seed in kept
        }

    @property
    def played(self) -> list[Record]:
        return [record for record in self._records.values() if record.played]

    def may_be_taken_home(self) -> list[dict[str, object]]:
        """A save holds its seed and its dice, so these are the games with nothing left to hide."""
        ended = {seed for seed, record in self._records.items() if record.ending}
        return [] if self._secret else [data for data in self._stored if data.get("seed") in ended]

    def result(self, work: Work) -> Result | None:
        # Where students may stop after some rounds, only the short games would be counted.
        if self._secret or self._rounds_wanted:
            return None
        lengths = Counter(
            record.now.rounds
            for record in self.played
            if record.ending and class_charts.table_of(record) == self._table
        )
        return Result(self._table, lengths) if lengths else None

    @property
    def _table(self) -> Hashable:
        return class_charts.table_of(self.game.record)

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        return class_charts.lengths(self.game.record, total.counts, own=sorted(own.elements()))

    def on_the_wall(self, total: Total, exact_lengths: ExactLengths) -> Pooled:
        record = self.game.record
        return class_charts.lengths(record, total.counts, exact=exact_lengths(record))

    def to_do(self, work: Work) -> str:
        finished = sum(record.ending is not None for record in self.played)
        if finished >= self._games_wanted:
            return ""
        if self._rounds_wanted:
            left = self._rounds_wanted - sum(record.now.rounds for record in self.played)
            return (
                tr_plural("{n} {unit} to go.", "{n} {units} to go.", left, unit=self.game.unit)
                if left > 0
                else ""
            )
        left = self._games_wanted - finished
        return tr_plural("Finish this game.", "{n} games to finish.", left)

    def view(self, work: Work) -> PlayView:
        return PlayView(kind="play", board=self.board.view(PLAYER))

    def recall(self, work: Work) -> list[Node]:
        if not self.played:
            return [
                node(
                    "p",
                    tr("You have not played the game in “{step}” yet.", step=recorded(work.step)),
                )
            ]
        said, unit = [], self.game.unit
        lengths = [record.now.rounds for record in self.played if record.ending]
        if len(lengths) == 1:
            said.append(
                tr_plural(
                    "Your game took {n} {unit}.",
                    "Your game took {n} {units}.",
                    lengths[0],
                    unit=unit,
                )
            )
        elif lengths:
            said.append(
                tr("Your games took {lengths} {units}.", lengths=listing(lengths), unit=unit)
            )
        said.append(self.game.record.definition.narration.recap(self.played))
        return [node("p", sentences(*said))] if any(said) else []

    def on_paper(self) -> list[Node]:
        games = [tr("Game {number}", number=n) for n in range(1, max(self._games_wanted, 2) + 1)]
        rows = [
            [words, *[""] * len(games)]
            for words in (tr("{Units}", unit=self.game.unit), tr("Winner"))
        ]
        words = tr(
            "Play {title} with the printed pieces. A partner takes any bot's place.",
            title=self.game.title,
        )
        if self._secret:
            words = tr(
                "This game needs the computer's secret dice. Your teacher can play it on screen."
            )
        return [node("p", words), node("div", table([tr("Result"), *games], rows), look="to-fill")]


def _game_called(line: Line) -> tuple[Callable[..., Game[Position]], GameDefinition[Position]]:
    """A game goes by its title, or by its name in a save."""
    known = {name: game for key, game in GAMES.items() for name in (key, game[1].title.lower())}
    with line.blamed():
        return known[one_of(line.text, "game", known)]


def _value(line: Line, values: Values) -> object:
    """An option's formula. Text in it is a word, such as "quick", and never the name of a file."""
    value = values.of(line)
    if isinstance(value, str) and not value.isalpha():
        raise line.fault("A lesson cannot read another file. Write the value out here.")
    return value
