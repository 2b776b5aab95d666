"""Playing any game: moves, undo, copies and saves. `bw.Game` adds the board and the forecast."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .. import random
from ..arguments import explain_bad_call, whole
from ..display import art
from ..display.html import Html
from ..display.shown import ShownList, ShownTuple
from ..errors import BadAttribute, BeanError, BotError, IllegalMove, suggestion, warn
from ..random import read_seed
from ..storage.autosave import Autosave
from ..storage.files import PathLike, path_of
from ..text.words import joined, listing
from . import log, tables
from .bots import Bot
from .log import LogEntry
from .players import seat_of
from .playthrough import Guess
from .record import Record
from .referee import Referee
from .rules import Move, MoveOrOutcome, Position, S
from .session import GameSession

G = TypeVar("G", bound="BaseGame")


class BaseGame:
    """A game being played. Every action happens whole or not at all."""

    #: The machinery, for the other packages. Users have no need of it.
    session: GameSession

    def _begin(self, first: Record, autosave: PathLike | None) -> None:
        first.definition.bots.check_table(first.referee, first.bots)
        with self._naming_the_position(first, None):
            vars(self)["session"] = GameSession(first.settled())
        self.session.since = 0  # A board shows the deal, and a bot's opening turn.
        self.autosave = autosave

    @classmethod
    def of(cls: type[G], record: Record, copied_from: GameSession | None = None) -> G:
        """A separate game with this record."""
        game = cls.__new__(cls)
        vars(game)["session"] = GameSession(record, copied_from)
        return game

    @classmethod
    def going_on_from(cls: type[G], record: Record, copied_from: GameSession | None = None) -> G:
        """The same, after chance and the bots have answered."""
        with cls._naming_the_position(record, copied_from):
            return cls.of(record.settled(), copied_from)

    @property
    def record(self) -> Record:
        """All of the game as it stands, as a value that never changes."""
        return self.session.record

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return ShownTuple(self.record.names.in_python, partial(tables.players, self.record))

    @property
    def seed(self) -> int:
        return self.record.seed

    @property
    def rules(self) -> Any:
        return self.record.rules

    @property
    def state(self) -> Position:
        """What an attentive spectator knows. Immutable."""
        return self.record.state

    @property
    def to_act(self) -> int | None:
        """The seat that must choose, or None."""
        return self.record.to_act

    @property
    def legal_moves(self) -> list[Move]:
        return ShownList(self.record.legal_moves, partial(tables.legal_moves, self.record))

    @property
    def history(self) -> tuple[MoveOrOutcome, ...]:
        """The events so far."""
        record = self.record
        events = [moment.event for moment in record.now.line()[1:]]
        return ShownTuple(events, partial(tables.history, record))

    @property
    def length(self) -> int:
        """The rounds, or turns, played so far."""
        return self.record.now.rounds

    @property
    def over(self) -> bool:
        return self.record.ending is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats. Empty until the game is over."""
        ending = self.record.ending
        return ShownTuple(ending.winners if ending else (), partial(tables.winners, self.record))

    @property
    def scores(self) -> tuple[float, ...]:
        """By seat. Empty in a game that keeps no score."""
        record = self.record
        return ShownTuple(record.referee.scores(record.state), partial(tables.scores, record))

    @property
    def guesses(self) -> tuple[Guess, ...]:
        return ShownTuple(self.record.guesses, partial(tables.guesses, self.record))

    @property
    def autosave(self) -> Path | None:
        """The file that is rewritten after every move, or None."""
        return None if self.session.autosave is None else self.session.autosave.path

    @autosave.setter
    def autosave(self, path: PathLike | None) -> None:
        file = None if path is None else path_of(path).absolute()
        if file is None or file != self.autosave:
            warn(self.session.save_to(None if file is None else Autosave(file)))

    @explain_bad_call
    def play(self, move: Move) -> None:
        """Make one of `legal_moves`."""
        self._act(lambda now: self._move(now, move))

    @explain_bad_call
    def step(self) -> None:
        """Make one chance event, such as a roll, or one bot move."""

        def one(now: LogEntry[Position]) -> LogEntry[Position]:
            record, seat = self.record, self.to_act
            bot = None if seat is None else record.players[seat].bot
            if bot is not None:
                return log.by_bot(record.referee, now, bot)
            if seat is not None or record.referee.people_decide(now.state):
                raise IllegalMove(f"step() only rolls or moves a bot. {record.what_next}")
            return log.by_chance(record.referee, now)

        self._act(one)

    @explain_bad_call
    def play_out(self: G) -> G:
        """Play to the end, with the default bot standing in for people."""

        def finish(now: LogEntry[Position]) -> LogEntry[Position]:
            referee = self.record.referee
            now = log.run(referee, now, self.record.bots, None)
            if referee.ending(now.state) is None:
                raise BeanError(referee.not_ended(now.state))
            return now

        with self.session.lock:
            if not self.over:
                self._act(finish, news=False)
        return self

    @explain_bad_call
    def undo(self) -> None:
        """Take back a person's last action and the bots' answers."""
        with self.session.lock:
            record = self.record
            first = record.last_action
            if first is None or first.before is None:
                raise IllegalMove("There is nothing to undo: nobody has made a move yet.")
            undone = [moment.event for moment in record.now.line(first.index)]
            aided = record.aided or record.definition.secrets.undoing_aids(undone)
            self.session.commit(replace(record.at(first.before), aided=aided), cut=True)

    @explain_bad_call
    def copy(self: G, *, seed: int | str | None = None) -> G:
        """A separate game at the same position, for "what if".

        It has the same dice and hidden tokens to come, unless `seed` gives it a future of its own.
        """
        record = self.record
        if seed is not None and not self.over:
            # A stream of its own, so that the game's own seed does not give its future again.
            record = record.redealt(random.draw(random.stream(read_seed(seed), random.COPIES), 0))
        return self.of(record, self.session)

    @explain_bad_call
    def at(self: G, events: int) -> G:
        """A copy of the game as it stood after this many events of its `history`."""
        record = self.record
        moment = record.now.line(whole(events, "events", 0, record.now.index))[0]
        return self.going_on_from(record.at(moment), self.session)

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write the game as JSON, for `bw.load`. Another game in that file is kept beside it."""
        self.session.save_as(path_of(path))

    @explain_bad_call
    def replace_bot(self, player: int | str, bot: Bot) -> None:
        """Put another bot in a bot's seat: a mended version of your own, say."""
        with self.session.lock:
            seat, bots = seat_of(player, self.record.names), self.record.definition.bots
            players = list(self.record.players)
            if players[seat].bot is None:
                raise BeanError(f"{players[seat].name} is a person. Name a bot's seat.")
            players[seat] = players[seat]._replace(bot=bots.read(bot))
            record = replace(self.record, players=tuple(players))
            bots.check_table(record.referee, record.bots)
            self.session.commit(record)

    @explain_bad_call
    def guess(
        self, event: str, estimate: float | Fraction, player: int | str | None = None
    ) -> None:
        """Record an estimate, from 0 to 1, of a coming event. The review scores it."""
        with self.session.lock:
            seat = (self.to_act or 0) if player is None else seat_of(player, self.record.names)
            self.session.commit(self.record.with_guess(event, estimate, seat))

    def picture(self) -> Html:
        """A still picture of the board."""
        record = self.record
        return art.image(
            record.definition.narration.still(record),
            joined(". ", [record.definition.title, record.status]),
        )

    def __repr__(self) -> str:
        return (
            f"<{self.record.definition.title}: {listing(self.record.names)}. {self.record.status}>"
        )

    def __copy__(self: G) -> G:
        return self.copy()

    def __deepcopy__(self: G, memo: object) -> G:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        # For worker processes. The linked log is too deep for pickle, so it goes as a list.
        first, *later = self.record.now.line()
        events = [(moment.event, moment.opens_action) for moment in later]
        return _rebuild, (type(self), replace(self.record, now=first), events)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if hasattr(type(self), name):
                # A property failed, and Python has dropped its error. Let that one be seen.
                return object.__getattribute__(self, name)
            title = self.record.definition.title if "session" in vars(self) else "This game"
            public = [member for member in dir(type(self)) if not member.startswith("_")]
            raise BadAttribute(f"{title} has no {name!r}.{suggestion(name, public)}")

        def __setattr__(self, name, value):
            if not name.startswith("_") and name != "autosave":
                raise BadAttribute(
                    f"{name!r} cannot be set on a game. Change a game by making moves; "
                    "the board's settings, such as speed, are on game.widget."
                )
            super().__setattr__(name, value)

    def _move(self, now: LogEntry[S], move: object) -> LogEntry[S]:
        referee = cast(Referee[S], self.record.referee)
        if referee.ending(now.state) or referee.to_act(now.state) is None:
            raise IllegalMove(f"Nobody has a move to choose now. {self.record.what_next}")
        event = referee.event_of(now.state, referee.read_move(now.state, move))
        return log.extend(referee, now, event)

    def _act(
        self, action: Callable[[LogEntry[Position]], LogEntry[Position]], *, news: bool = True
    ) -> None:
        with self.session.lock, self._naming_the_position(self.record, self.session):
            record = self.record
            if self.over:
                raise IllegalMove(f"The game is over. {record.status} Start a new one, or undo().")
            self.session.add_action(record.at(action(record.now)).settled(), news=news)

    @classmethod
    @contextmanager
    def _naming_the_position(cls, record: Record, original: GameSession | None) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            if isinstance(error.game, LogEntry):
                error.game = cls.of(record.at(error.game), original)
                error.args = (
                    f"{error}\nThe game is as it was. Mend the bot, then put it back with "
                    "game.replace_bot(seat, bot).",
                )
            raise


def _rebuild(kind: type[G], record: Record, events: list[tuple[MoveOrOutcome, bool]]) -> G:
    now = record.now
    for event, opens_action in events:
        now = log.extend(record.referee, now, event)
        now.opens_action = opens_action
    return kind.of(replace(record, now=now))
