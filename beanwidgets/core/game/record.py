"""All of one game, as a value that never changes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

from ..arguments import one_of, weight_of
from ..definition import GameDefinition
from ..definition.bot_kit import BotKit
from ..errors import BeanError
from . import log
from .log import LogEntry
from .players import Bots, Player
from .playthrough import Guess, Playthrough
from .referee import Referee
from .rules import Position, S


@dataclass(frozen=True)
class Record(Playthrough[Position]):
    """A playthrough with its definition. A move swaps one for another, so it is all or nothing."""

    definition: GameDefinition[Position]

    @classmethod
    def first(
        cls,
        definition: GameDefinition[S],
        referee: Referee[S],
        players: tuple[Player, ...],
        seed: int,
        layout: tuple[str, ...] | None = None,
    ) -> Record:
        """A game in which nothing has happened, not even the deal."""
        # From here on the engine only hands positions back to the game that made them.
        judge, game = referee.opaque, cast("GameDefinition[Position]", definition)
        dealer = judge.dealer(seed) if layout is None else judge.stacked_dealer(seed, layout)
        start = log.begin(judge, seed, dealer)
        return cls(judge, players, seed, start, False, (), layout, game)

    @property
    def bot_roster(self) -> Bots:
        return self.definition.bots

    @property
    def bot_kit(self) -> BotKit[Position]:
        if self.definition.bot_kit is None:
            raise BeanError(f"{self.definition.title} has no bots that are built with sliders.")
        return self.definition.bot_kit

    @property
    def status(self) -> str:
        return self.definition.narration.status(self)

    @property
    def what_next(self) -> str:
        return self.definition.narration.what_next(self)

    def tell(self, moment: LogEntry[Position]) -> str:
        return self.definition.narration.tell(self, moment)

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
        return replace(self, guesses=(*self.guesses, guess))

    def settled_guesses(self) -> list[tuple[Guess, bool]]:
        """Each guess whose event has been decided, with whether it happened."""
        line, questions = self.now.line(), self.definition.questions
        results = [(guess, questions.came_true(guess, line[guess.at :])) for guess in self.guesses]
        return [(guess, happened) for guess, happened in results if happened is not None]
