"""All of one game, as a value that never changes."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..arguments import one_of, weight_of
from ..definition import GameDefinition
from ..errors import BeanError
from . import log
from .bots import Bot
from .events import Ending, Redeal
from .log import LogEntry
from .players import Player
from .referee import Referee
from .rules import S


class Guess(NamedTuple):
    """An estimate of `chance(event)` for `seat`, made after `at` events."""

    at: int
    seat: int
    event: str
    estimate: float


class Record(NamedTuple):
    """A move swaps one record for another, so it happens whole or not at all."""

    definition: GameDefinition
    referee: Referee[Any]
    players: tuple[Player, ...]
    seed: int
    now: LogEntry[Any]
    aided: bool = False
    guesses: tuple[Guess, ...] = ()
    layout: tuple[str, ...] | None = None

    @classmethod
    def first(
        cls,
        definition: GameDefinition,
        referee: Referee[Any],
        players: tuple[Player, ...],
        seed: int,
        layout: Any = None,
    ) -> Record:
        """A game in which nothing has happened, not even the deal."""
        dealer = referee.dealer(seed) if layout is None else referee.stacked_dealer(seed, layout)
        return cls(
            definition, referee, players, seed, log.begin(referee, seed, dealer), layout=layout
        )

    @property
    def rules(self) -> Any:
        return self.referee.rules

    @property
    def state(self) -> Any:
        return self.now.state

    @property
    def ending(self) -> Ending | None:
        return self.referee.ending(self.state)

    @property
    def to_act(self) -> int | None:
        return None if self.ending else self.referee.to_act(self.state)

    @property
    def legal_moves(self) -> list[Any]:
        return [] if self.to_act is None else list(self.referee.legal_moves(self.state))

    @property
    def status(self) -> str:
        return self.definition.narration.status(self)

    @property
    def what_next(self) -> str:
        return self.definition.narration.what_next(self)

    def tell(self, moment: LogEntry[S]) -> str:
        return self.definition.narration.tell(self, moment)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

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
        return self.definition.bots.standing_in(self.players)

    @property
    def bots_by_name(self) -> dict[str, Bot]:
        return {name: bot for name, bot in self.players if bot is not None}

    @property
    def last_action(self) -> LogEntry[Any] | None:
        """The first moment of the latest action."""
        moment: LogEntry[Any] | None = self.now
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
            and self.referee.same_rules(other.referee)
            and self.guesses[: len(other.guesses)] == other.guesses
            and self.now.follows(other.now)
        )

    def at(self, moment: LogEntry[S]) -> Record:
        guesses = tuple(guess for guess in self.guesses if guess.at <= moment.index)
        return self._replace(now=moment, guesses=guesses)

    def redealt(self, seed: int) -> Record:
        """The same position, with everything that is still to come drawn from `seed`."""
        return self.at(log.extend(self.referee, self.now, Redeal(seed)))

    def settled(self) -> Record:
        """After chance and, with a person at the table, the bots have answered."""
        bots = [player.bot if self.people else None for player in self.players]
        now = log.run(self.referee, self.now, bots, self.people)
        if self.referee.ending(now.state) is None and log.given_up(self.referee, self.now, now):
            raise BeanError(self.referee.not_ended(now.state))
        self.referee.vet(now.state)
        return self.at(now)

    def with_guess(self, event: object, estimate: object, seat: int) -> Record:
        questions = self.definition.questions
        if not questions.events:
            raise BeanError(f"{self.definition.title} has no named events to guess the chance of.")
        name = one_of(event, "event", questions.events)
        questions.check_askable(self, name, seat)
        value = weight_of(estimate, "A guess")
        if value > 1:
            raise BeanError("A guess is a chance from 0 to 1. For 30%, write 0.3.")
        if self.guess_of(name, seat) is not None:
            raise BeanError("That chance has been guessed already. Make a move first.")
        guess = Guess(self.now.index, seat, name, float(value))
        return self._replace(guesses=(*self.guesses, guess))

    def guess_of(self, event: str, seat: int) -> Guess | None:
        """The guess made in this very position."""
        wanted = self.now.index, seat, event
        return next((g for g in self.guesses if (g.at, g.seat, g.event) == wanted), None)

    def settled_guesses(self) -> list[tuple[Guess, bool]]:
        """Each guess whose event has been decided, with whether it happened."""
        line, questions = self.now.line(), self.definition.questions
        results = [(guess, questions.came_true(guess, line[guess.at :])) for guess in self.guesses]
        return [(guess, happened) for guess, happened in results if happened is not None]
