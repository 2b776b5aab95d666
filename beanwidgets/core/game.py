"""The part of the public API that both games share."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from . import art, log, random, saves, seam
from .autosave import Autosave
from .bots import Bot, BuiltInBot
from .checks import friendly, one_of, weight_of
from .display import History, Html
from .errors import BadAttribute, BeanError, BotError, IllegalMove, listing, suggestion, warn
from .files import PathLike, path_of, write_text
from .happenings import Ending, Event, Redeal
from .log import Moment
from .players import Player, read_bot, seat_of
from .random import read_seed
from .record import Guess, Record
from .referee import Referee
from .rules import S

if TYPE_CHECKING:
    from ..lab.review import Review
    from ..widgets.board import Board
    from .chance import Chance
    from .forecast import Forecast

G = TypeVar("G", bound="Game[Any]")

#: A lopsided die can make Jumble last almost for ever, so playing out gives up after this many.
MAX_ROUNDS = 100_000


class Game(Generic[S]):
    """Settings, a log of events, and a dealer. Every action happens whole or not at all."""

    key: ClassVar[str]
    title: ClassVar[str]
    most_players: ClassVar[int]
    #: What a game's length is counted in.
    unit: ClassVar[str]
    events: ClassVar[tuple[str, ...]]
    #: The default opponent, who also stands in for people.
    default_bot: ClassVar[BuiltInBot]
    built_in_bots: ClassVar[tuple[type[BuiltInBot], ...]]

    _record: Record

    def __init__(
        self,
        rules: Referee[S],
        players: tuple[Player, ...],
        seed: object,
        autosave: PathLike | None,
        layout: tuple[str, ...] | None = None,
    ) -> None:
        self._open(self._first_record(rules, players, read_seed(seed), layout))
        with self._naming_the_position():
            self._record = self._record.at(self._settle(self._record.now))
        self.autosave = autosave

    def _open(self, record: Record) -> None:
        self._record = record
        self._lock = threading.RLock()
        self._revision = 0
        # For boards: events after `_since` are news, and `_epoch` counts breaks in the story.
        self._since, self._epoch = record.now.index, 0
        self._watchers: list[Callable[[], None]] = []
        self._autosave: Autosave | None = None
        self._board: Board | None = None
        #: The games that this one was copied from, whose secrets it may give away.
        self._originals: tuple[weakref.ref[Game[Any]], ...] = ()

    @classmethod
    def _first_record(
        cls, rules: Referee[S], players: tuple[Player, ...], seed: int, layout: Any = None
    ) -> Record:
        dealer = rules.dealer(seed) if layout is None else rules.stacked_dealer(seed, layout)
        return Record(rules, players, seed, log.begin(rules, seed, dealer), layout=layout)

    @classmethod
    def _of(cls: type[G], record: Record) -> G:
        game = cls.__new__(cls)
        game._open(record)
        return game

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._record.names

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def state(self) -> S:
        """What an attentive spectator knows. Immutable."""
        state: S = self._record.now.state
        return state

    @property
    def to_act(self) -> int | None:
        """The seat that must choose, or None."""
        return self._record.referee.to_act(self.state)

    @property
    def legal_moves(self) -> list[Any]:
        return list(self._record.referee.legal_moves(self.state))

    @property
    def history(self) -> History:
        """The events so far."""
        line = self._record.now.line()[1:]
        return History([moment.event for moment in line], lambda: map(self._tell, line))

    @property
    def over(self) -> bool:
        return self._outcome is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats. Empty until the game is over."""
        outcome = self._outcome
        return outcome.winners if outcome else ()

    @property
    def scores(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def guesses(self) -> tuple[Guess, ...]:
        return self._record.guesses

    @property
    def autosave(self) -> Path | None:
        """The file that is rewritten after every move, or None."""
        return None if self._autosave is None else self._autosave.path

    @autosave.setter
    def autosave(self, path: PathLike | None) -> None:
        file = None if path is None else path_of(path).absolute()
        if file is None or file != self.autosave:
            warn(self._save_to(None if file is None else Autosave(file)))

    @friendly
    def play(self, move: Any) -> None:
        """Make one of `legal_moves`."""
        self._act(lambda now: self._move(now, move))

    @friendly
    def step(self) -> None:
        """Make one roll, or one bot move."""

        def one(now: Moment[S]) -> Moment[S]:
            rules = self._record.referee
            seat = rules.to_act(now.state)
            bot = None if seat is None else self._record.players[seat].bot
            if bot is not None:
                return log.by_bot(rules, now, bot)
            if self._waiting_for_person():
                raise IllegalMove(f"step() only rolls or moves a bot. {self._what_next()}")
            return log.by_chance(rules, now)

        self._act(one)

    @friendly
    def play_out(self: G) -> G:
        """Play to the end, with the default bot standing in for people."""

        def finish(now: Moment[Any]) -> Moment[Any]:
            rules = self._record.referee
            now = log.run(rules, now, self._bots, None)
            if rules.ending(now.state) is None:
                raise BeanError(
                    f"Nobody had won after {MAX_ROUNDS:,} more rounds, so the game is as it was. "
                    "Give the colours more weight on the die."
                )
            return now

        with self._lock:
            if not self.over:
                self._act(finish, cut=True)
        return self

    @friendly
    def undo(self) -> None:
        """Take back a person's last action and the bots' answers."""
        with self._lock:
            first = self._record.last_action
            if first is None or first.before is None:
                raise IllegalMove("There is nothing to undo: nobody has made a move yet.")
            undone = [moment.event for moment in self._record.now.line(first.index)]
            aided = self._record.aided or self._undoing_aids(undone)
            self._commit(self._record.at(first.before)._replace(aided=aided), cut=True)

    @friendly
    def copy(self: G, *, seed: int | str | None = None) -> G:
        """A separate game at the same position, for "what if".

        It has the same dice and hidden tokens to come, unless `seed` gives it a future of its own.
        """
        record = self._record
        if seed is not None and not self.over:
            # A stream of its own, so that the game's own seed does not give its future again.
            fresh = random.draw(random.stream(read_seed(seed), random.COPIES), 0)
            record = record.at(log.extend(record.referee, record.now, Redeal(fresh)))
        return self._copy_of(record)

    @friendly
    def save(self, path: PathLike) -> None:
        """Write the game as JSON, for `bw.load`."""
        write_text(path, saves.text_of(self.key, self._record))

    @friendly
    def replace_bot(self, player: int | str, bot: Bot) -> None:
        """Put another bot in a bot's seat: a mended version of your own, say."""
        with self._lock:
            seat = seat_of(player, self.players)
            players = list(self._record.players)
            if players[seat].bot is None:
                raise BeanError(f"{players[seat].name} is a person. Name a bot's seat.")
            players[seat] = players[seat]._replace(bot=read_bot(bot, self.key, self.title))
            self._check_table(self._record.rules, players)
            self._commit(self._record._replace(players=tuple(players)))

    @friendly
    def guess(
        self, event: str, estimate: float | Fraction, player: int | str | None = None
    ) -> None:
        """Record an estimate, from 0 to 1, of a coming event. The review scores it."""
        with self._lock:
            record = self._record
            seat = (self.to_act or 0) if player is None else seat_of(player, self.players)
            event = one_of(event, "event", self.events)
            self._chance_for(event, seat)
            value = weight_of(estimate, "A guess")
            if value > 1:
                raise BeanError("A guess is a chance from 0 to 1. For 30%, write 0.3.")
            new = Guess(record.now.index, seat, event, float(value))
            if any(old[:3] == new[:3] for old in record.guesses):
                raise BeanError("That chance has been guessed already. Make a move first.")
            self._commit(record._replace(guesses=(*record.guesses, new)))

    def forecast(self) -> Forecast:
        raise NotImplementedError

    @friendly
    def review(self) -> Review:
        """How each player's chance to win moved, split into luck and decisions."""
        return seam.review(self)

    def picture(self) -> Html:
        """A still picture of the board."""
        return art.image(self._still(), f"{self.title}. {self._status()}")

    @property
    def widget(self) -> Board:
        """The live board."""
        board = self._live_board()
        board.kept = True
        return board

    def _live_board(self) -> Board:
        with self._lock:
            if self._board is None:
                self._board = seam.board(self)
            return self._board

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._live_board()._repr_mimebundle_(**kwargs)

    def _display_(self) -> Board:  # marimo's name for the same thing
        return self._live_board()

    def __repr__(self) -> str:
        return f"<{self.title}: {listing(self.players)}. {self._status()}>"

    def __copy__(self: G) -> G:
        return self.copy()

    def __deepcopy__(self: G, memo: object) -> G:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # For worker processes. The linked log is too deep for pickle, so it goes as a list.
        record = self._record
        events = [(moment.event, moment.opens_action) for moment in record.now.line()[1:]]
        return _rebuild, (type(self), record._replace(now=record.now.line()[0]), events)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if hasattr(type(self), name):
                # A property failed, and Python has dropped its error. Let that one be seen.
                return object.__getattribute__(self, name)
            public = [member for member in dir(type(self)) if not member.startswith("_")]
            raise BadAttribute(f"{self.title} has no {name!r}.{suggestion(name, public)}")

        def __setattr__(self, name, value):
            if not name.startswith("_") and name != "autosave":
                raise BadAttribute(
                    f"{name!r} cannot be set on a game. Change a game by making moves; "
                    "the board's settings, such as speed, are on game.widget."
                )
            super().__setattr__(name, value)

    # What each game supplies.

    def _status(self) -> str:
        """Whose turn it is and what they must do, or how the game ended."""
        raise NotImplementedError

    def _sentence(self, before: S, event: Event) -> str:
        raise NotImplementedError

    def _what_next(self) -> str:
        """The call that would move the game on."""
        raise NotImplementedError

    def _waiting_for_person(self) -> bool:
        return self.to_act in self._record.people

    def _still(self) -> str:
        """The board as an SVG document."""
        raise NotImplementedError

    def _length(self) -> int:
        raise NotImplementedError

    def _came_true(self, guess: Guess, line: Sequence[Moment[S]]) -> bool | None:
        """Whether a guessed event happened in the moments after it. None if it is still to come."""
        raise NotImplementedError

    def _chance_for(self, event: str, seat: int) -> Chance:
        raise NotImplementedError

    def _undoing_aids(self, undone: Sequence[Event]) -> bool:
        return False

    def _shows_a_secret(self, moment: Moment[S]) -> bool:
        """Whether the event that led to this moment showed something that lay hidden."""
        return False

    def _has_the_secrets_of(self, moment: Moment[S]) -> bool:
        """Whether what lies hidden in that moment, of a copy, lies hidden here too."""
        return False

    @classmethod
    def _rules_from(cls, players: int, settings: dict[str, Any]) -> Referee[S]:
        raise NotImplementedError

    @classmethod
    def _check_table(cls, rules: Any, players: Sequence[Player]) -> None:
        """Refuse bots that cannot play under these rules."""

    # The machinery.

    @property
    def _outcome(self) -> Ending | None:
        return self._record.referee.ending(self.state)

    @property
    def _bots(self) -> tuple[Bot, ...]:
        return tuple(self.default_bot if p.bot is None else p.bot for p in self._record.players)

    def _tell(self, moment: Moment[S]) -> str:
        if moment.before is None:
            return "The game began."
        if isinstance(moment.event, Redeal):
            return "From here on, chance was drawn afresh."
        return self._sentence(moment.before.state, moment.event)

    def _move(self, now: Moment[S], move: object) -> Moment[S]:
        rules = self._record.referee
        if rules.to_act(now.state) is None:
            raise IllegalMove(f"Nobody has a move to choose now. {self._what_next()}")
        return log.extend(rules, now, rules.event_of(now.state, rules.read_move(now.state, move)))

    def _settle(self, now: Moment[S]) -> Moment[S]:
        """Let chance and, with a person at the table, the bots answer."""
        record = self._record
        bots = [player.bot if record.people else None for player in record.players]
        return log.run(record.referee, now, bots, record.people)

    def _act(self, action: Callable[[Moment[S]], Moment[S]], *, cut: bool = False) -> None:
        with self._lock, self._naming_the_position():
            if self.over:
                raise IllegalMove(f"The game is over. {self._status()} Start a new one, or undo().")
            before = self._record.now
            now = self._settle(action(before))
            news = now.line(before.index + 1)
            news[0].opens_action = True
            if self._originals:
                self._aid_originals([moment for moment in news if self._shows_a_secret(moment)])
            self._commit(self._record.at(now), since=None if cut else before.index, cut=cut)

    @contextmanager
    def _naming_the_position(self) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            if isinstance(error.game, Moment):
                error.game = self._copy_of(self._record.at(error.game))
                error.args = (
                    f"{error}\nThe game is as it was. Mend the bot, then put it back with "
                    "game.replace_bot(seat, bot).",
                )
            raise

    def _commit(
        self, record: Record, *, save: bool = True, since: int | None = None, cut: bool = False
    ) -> None:
        note = ""
        if save and self._autosave is not None:
            try:
                note = self._autosave.write(saves.text_of(self.key, record), played=record.played)
            except BeanError as error:
                raise BeanError(
                    f"The move was not made, because autosave failed. {error} "
                    "To play on without it, set game.autosave = None."
                ) from None
        # The revision goes first: an interrupt in between can drop a click, never misapply one.
        self._revision += 1
        try:
            self._record = record
            self._since = record.now.index if cut else self._since
            self._since = self._since if since is None else since
            self._epoch += cut
        finally:
            for watcher in list(self._watchers):
                watcher()
        warn(note)

    def _restart(self, record: Record) -> None:
        """Become another game, so that the notebook's variable follows the board."""
        with self._lock:
            self._begin(self._autosave, record)
            self._commit(record, save=False, since=None if record.played else 0, cut=True)

    def _mark_aided(self) -> None:
        with self._lock:
            if not self._record.aided and not self.over:
                self._commit(self._record._replace(aided=True))

    def _copy_of(self: G, record: Record) -> G:
        game = self._of(record)
        game._originals = (weakref.ref(self), *(ref for ref in self._originals if ref()))
        return game

    def _aid_originals(self, shown: Sequence[Moment[S]], *, peeking: bool = False) -> None:
        """Looking ahead in a copy is a peek. Repeating what the original has done is not."""
        for reference in self._originals:
            original = reference()
            if original is None or original._record.aided:
                continue
            shared = [moment for moment in shown if original._has_the_secrets_of(moment)]
            if shared and (peeking or not original._record.now.follows(shared[-1])):
                original._mark_aided()

    def _save_to(self, autosave: Autosave | None) -> str:
        """Start autosaving. Returns a sentence if another game had to be moved out of the way."""
        with self._lock:
            note = self._begin(autosave, self._record)
            self._autosave = autosave
            self._commit(self._record, save=False)
            return note

    def _begin(self, autosave: Autosave | None, record: Record) -> str:
        if autosave is None:
            return ""
        return autosave.begin(saves.text_of(self.key, record), played=record.played)


def _rebuild(kind: type[G], record: Record, events: list[tuple[Event, bool]]) -> G:
    now = record.now
    for event, opens_action in events:
        now = log.extend(record.referee, now, event)
        now.opens_action = opens_action
    return kind._of(record._replace(now=now))
