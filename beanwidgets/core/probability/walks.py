"""A question about the rounds to come, as a walk that stops when the thing happens."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import BeanError, own_traceback, show, show_position
from ..game.bots import Bot, Choices, Impure, is_built_in
from ..game.referee import Referee
from ..game.rules import MoveOrOutcome, Position
from ..text.words import tr
from .forecast import Work
from .types import Weight

#: Whether the thing happened, from the position before an event, the event, and the one after.
Happened = Callable[[Any, MoveOrOutcome, Any], bool]

_SPOT_CHECKS = 300


class End(Enum):
    HAPPENED = 0
    #: The game is over, or the thing has become impossible.
    NEVER = 1


class Round(NamedTuple):
    """How all the chance that was still waiting is shared out in one round."""

    happens: Weight
    never: Weight
    waiting: Weight


class Walk:
    """A node is any hashable value. It need hold only what can affect the thing awaited."""

    start: Hashable
    #: Roughly the microseconds that `after` takes. Work is rationed by this, and not by the clock,
    #: so that a question gets the same answer every time.
    cost = 5
    #: The round under way has had its chance, so what is left of it belongs to the next.
    lead_in = False
    #: The game is stopped after this many rounds.
    rounds_left = math.inf
    #: `solved` can answer, so a long listing is not worth trying.
    has_solver = False

    def choices(self, node: Any) -> Sequence[tuple[Any, int]]:
        """What can come next, with whole-number weights."""
        raise NotImplementedError

    def after(self, node: Any, choice: Any) -> tuple[Hashable, bool]:
        """The next node or an `End`, and whether that ends a round. An `End` always does."""
        raise NotImplementedError

    def in_one_round(self, node: Any) -> Fraction | None:
        """The chance that it happens in the round from here, if that is quicker than listing it."""
        return None

    def check(self) -> None:
        """Raise Impure if a user's bot has changed its mind."""

    def for_sampling(self) -> Walk:
        """The same walk, without any merging that only slows a single game down."""
        return self

    def solved(self) -> Work[Iterator[Round] | None]:
        """Every round in floats, from a game's own solver, if that can take the table on."""
        yield
        return None


class Watch(NamedTuple):
    """Something to wait for."""

    #: Such as "a Wild Hand for Ada".
    what: str
    walk: Walk
    #: A sentence on how people are taken to play, where that can matter.
    assuming: str = ""


class SameEachRound(Walk):
    def __init__(self, chance: Fraction) -> None:
        self.start, self._chance = "waiting", chance

    def choices(self, node: object) -> list[tuple[Hashable, int]]:
        hits, total = self._chance.numerator, self._chance.denominator
        both = [(End.HAPPENED, hits), (self.start, total - hits)]
        return [(then, weight) for then, weight in both if weight]

    def after(self, node: object, choice: Hashable) -> tuple[Hashable, bool]:
        return choice, True


class ByTheRules(Walk):
    """Its nodes are the game's own positions, so it suits any rules and any bots."""

    cost = 20

    def __init__(
        self, referee: Referee[Position], bots: Sequence[Bot], state: Hashable, happened: Happened
    ) -> None:
        self.referee, self.bots, self.start, self.happened = referee, bots, state, happened
        self._answers: list[tuple[Bot, Hashable, Choices]] = []

    def choices(self, node: Any) -> Sequence[tuple[MoveOrOutcome, int]]:
        referee = self.referee
        seat = referee.to_act(node)
        if seat is None:
            return list(referee.chances(node).items())
        bot = self.bots[seat]
        moves = referee.choices(bot, node)
        if not is_built_in(bot) and len(self._answers) < _SPOT_CHECKS:
            self._answers.append((bot, node, moves))
        return [(referee.event_of(node, move), weight) for move, weight in moves]

    def after(self, node: Any, choice: MoveOrOutcome) -> tuple[Hashable, bool]:
        state = self.referee.apply(node, choice)
        if self.happened(node, choice, state):
            return End.HAPPENED, True
        if self.referee.ending(state) is not None:
            return End.NEVER, True
        return state, self.ends_round(node, choice, state)

    def ends_round(self, before: Any, event: MoveOrOutcome, after: Any) -> bool:
        return self.referee.ends_round(before, event, after)

    def check(self) -> None:
        # A few answers are asked for many times over, or a coin-tossing bot could pass by luck.
        repeats = _SPOT_CHECKS // max(len(self._answers), 1)
        for bot, state, moves in self._answers * repeats:
            if self.referee.choices(bot, state) != moves:
                raise Impure(bot)


def state_test(function: Callable[[Any], object]) -> Happened:
    """A user's function of the position, tried after every move and every outcome."""

    def happened(before: object, event: MoveOrOutcome, after: object) -> bool:
        try:
            answer = function(after)
            fractional = isinstance(answer, numbers.Real) and answer % 1 != 0
            if answer is None or isinstance(answer, str) or fractional:
                raise TypeError(f"it gave {show(answer)}, which is not a yes or a no")
            return bool(answer)
        except Exception as error:
            raise BeanError(
                f"Your function failed. It is given one position, like game.state, and must say "
                f"True or False.\n{own_traceback(error)}\nThe position was {show_position(after)}"
            ) from error

    return happened


def function_words(function: Callable[[Any], object]) -> str:
    """What to call the event that a user's function tests for."""
    name = getattr(function, "__name__", "<lambda>")
    return tr("your event") if name == "<lambda>" else f"“{name.replace('_', ' ')}”"
