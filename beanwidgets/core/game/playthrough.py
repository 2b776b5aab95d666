"""All of one game so far, as its own hooks see it. `Record` adds the game's definition."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Generic, NamedTuple

from ..errors import BeanError
from . import log
from .bots import Bot
from .events import Ending, Redeal
from .log import LogEntry
from .players import Bots, Names, Player
from .referee import Referee
from .rules import Move, Rules, S

if TYPE_CHECKING:
    from typing_extensions import Self


class Guess(NamedTuple):
    """An estimate of `chance(event)` for `seat`, made after `at` events."""

    at: int
    seat: int
    event: str
    estimate: float


@dataclass(frozen=True)
class Playthrough(ABC, Generic[S]):
    """The table, the players and the log. `S` is the type of the game's positions."""

    referee: Referee[S]
    players: tuple[Player, ...]
    seed: int
    now: LogEntry[S]
    aided: bool
    guesses: tuple[Guess, ...]
    layout: tuple[str, ...] | None

    @property
    @abstractmethod
    def bot_roster(self) -> Bots:
        """The game's built-in bots."""

    @property
    @abstractmethod
    def status(self) -> str:
        """Whose turn it is and what they must do, or how the game ended."""

    @property
    @abstractmethod
    def what_next(self) -> str:
        """The call that would move the game on, for an error message."""

    @abstractmethod
    def tell(self, moment: LogEntry[S]) -> str:
        """The sentence for the event that led to a moment."""

    @property
    def rules(self) -> Rules[S]:
        return self.referee.rules

    @property
    def state(self) -> S:
        return self.now.state

    @property
    def ending(self) -> Ending | None:
        return self.referee.ending(self.state)

    @property
    def to_act(self) -> int | None:
        return None if self.ending else self.referee.to_act(self.state)

    @property
    def legal_moves(self) -> list[Move]:
        return [] if self.to_act is None else list(self.referee.legal_moves(self.state))

    @cached_property
    def names(self) -> Names:
        """What everything that is shown calls the players."""
        return self.bot_roster.names_of(self.players)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat, player in enumerate(self.players) if player.bot is None)

    @property
    def people_choose(self) -> bool:
        """Whether a person is at the table, in a game that has choices."""
        return bool(self.people) and not self.referee.all_chance

    @property
    def bots(self) -> tuple[Bot, ...]:
        """By seat, with the default bot standing in for people."""
        return self.bot_roster.standing_in(self.players)

    @property
    def bots_by_name(self) -> dict[str, Bot]:
        return {name: bot for name, bot in self.players if bot is not None}

    @property
    def last_action(self) -> LogEntry[S] | None:
        """The first moment of the latest action."""
        moment: LogEntry[S] | None = self.now
        while moment is not None and not moment.opens_action:
            moment = moment.before
        return moment

    @property
    def played(self) -> bool:
        """Whether anyone has done anything yet. A deal, and a bot's opening turn, do not count."""
        return bool(self.guesses) or self.last_action is not None

    def continues(self, other: Playthrough[S]) -> bool:
        """Whether this is that very game, at the same moment or a later one."""
        return (
            (self.seed, self.layout) == (other.seed, other.layout)
            and self.names.in_python == other.names.in_python
            and self.referee.same_rules(other.referee)
            and self.guesses[: len(other.guesses)] == other.guesses
            and self.now.follows(other.now)
        )

    def at(self, moment: LogEntry[S]) -> Self:
        guesses = tuple(guess for guess in self.guesses if guess.at <= moment.index)
        return replace(self, now=moment, guesses=guesses)

    def redealt(self, seed: int) -> Self:
        """The same position, with everything that is still to come drawn from `seed`."""
        return self.at(log.extend(self.referee, self.now, Redeal(seed)))

    def settled(self) -> Self:
        """After chance and, with a person at the table, the bots have answered."""
        bots = [player.bot if self.people else None for player in self.players]
        now = log.run(self.referee, self.now, bots, self.people)
        if self.referee.ending(now.state) is None and log.given_up(self.referee, self.now, now):
            raise BeanError(self.referee.not_ended(now.state))
        self.referee.vet(now.state)
        return self.at(now)

    def guess_of(self, event: str, seat: int) -> Guess | None:
        """The guess made in this very position."""
        wanted = self.now.index, seat, event
        return next((g for g in self.guesses if (g.at, g.seat, g.event) == wanted), None)
