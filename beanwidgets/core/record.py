"""All of one game, as a value that never changes."""

from __future__ import annotations

from typing import Any, NamedTuple

from .bots import Bot
from .log import Moment
from .players import Player
from .referee import Referee


class Guess(NamedTuple):
    """An estimate of `chance(event)` for `seat`, made after `at` events."""

    at: int
    seat: int
    event: str
    estimate: float


class Record(NamedTuple):
    """All of a game. A move swaps one record for another, so it happens whole or not at all."""

    referee: Referee[Any]
    players: tuple[Player, ...]
    seed: int
    now: Moment[Any]
    aided: bool = False
    guesses: tuple[Guess, ...] = ()
    layout: tuple[str, ...] | None = None

    @property
    def rules(self) -> Any:
        return self.referee.rules

    @property
    def state(self) -> Any:
        return self.now.state

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat, player in enumerate(self.players) if player.bot is None)

    @property
    def bots_by_name(self) -> dict[str, Bot]:
        return {name: bot for name, bot in self.players if bot is not None}

    @property
    def last_action(self) -> Moment[Any] | None:
        """The first moment of the latest action."""
        moment: Moment[Any] | None = self.now
        while moment is not None and not moment.opens_action:
            moment = moment.before
        return moment

    @property
    def played(self) -> bool:
        """Whether anyone has done anything yet. A deal, and a bot's opening turn, do not count."""
        return bool(self.guesses) or self.last_action is not None

    def continues(self, other: Record) -> bool:
        """Whether this is that very game, at the same moment or a later one."""
        same = (self.seed, self.names, self.layout) == (other.seed, other.names, other.layout)
        return (
            same
            and self.rules == other.rules
            and self.guesses[: len(other.guesses)] == other.guesses
            and self.now.follows(other.now)
        )

    def at(self, moment: Moment[Any]) -> Record:
        guesses = tuple(guess for guess in self.guesses if guess.at <= moment.index)
        return self._replace(now=moment, guesses=guesses)
