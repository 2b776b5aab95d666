"""A game's log, and the one loop that extends it.

The log is a chain of moments that are never changed, so undo, copy and review only follow links.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from . import random
from .bots import Bot, choices
from .errors import BotError
from .players import Player
from .rules import Dealer, Event, Redeal, Rules, S

T = TypeVar("T")

_to_free: list[object] = []


@dataclass(slots=True, eq=False, repr=False)
class Moment(Generic[S]):
    """The game after `index` events."""

    state: S
    dealer: Dealer[S]
    bot_stream: int
    moves: int = 0
    index: int = 0
    event: Event = field(default_factory=Event)
    before: Moment[S] | None = None
    #: The first event of an action: `undo` goes back to just before it.
    opens_action: bool = False
    memo: dict[object, Any] | None = None

    def line(self, since: int = 0) -> list[Moment[S]]:
        """The moments from index `since` up to this one."""
        moments = [self]
        while moments[-1].index > since and moments[-1].before is not None:
            moments.append(moments[-1].before)
        return moments[::-1]

    def follows(self, earlier: Moment[S]) -> bool:
        """Whether this moment's events start with all of those that led to `earlier`."""
        if earlier.index > self.index:
            return False
        steps = zip(self.line(), earlier.line(), strict=False)
        return all(ours.event == theirs.event for ours, theirs in steps)

    def fold(self, add: Callable[[T, S, Event], T], first: T) -> T:
        """Run `add(total, state_before, event)` along the log, reusing earlier runs."""
        todo, moment = [], self
        while moment.before is not None and not (moment.memo and add in moment.memo):
            todo.append((moment.before.state, moment.event))
            moment = moment.before
        total: T = (moment.memo or {}).get(add, first)
        for state, event in reversed(todo):
            total = add(total, state, event)
        self.memo = {**(self.memo or {}), add: total}
        return total

    if sys.platform == "emscripten":

        def __del__(self) -> None:
            """Free the chain in a loop: in a browser, Python's own way overflows the stack."""
            under_way = bool(_to_free)
            _to_free.append(self.before)
            self.before = None
            while _to_free and not under_way:
                _to_free[0] = None
                del _to_free[0]


class Guess(NamedTuple):
    """An estimate of `chance(event)` for `seat`, made after `at` events."""

    at: int
    seat: int
    event: str
    estimate: float


class Record(NamedTuple):
    """All of a game. A move swaps one record for another, so it happens whole or not at all."""

    rules: Rules[Any]
    players: tuple[Player, ...]
    seed: int
    now: Moment[Any]
    aided: bool = False
    guesses: tuple[Guess, ...] = ()
    layout: tuple[str, ...] | None = None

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


def begin(rules: Rules[S], seed: int, dealer: Dealer[S]) -> Moment[S]:
    return Moment(rules.start(), dealer, random.stream(seed, random.BOTS))


def extend(rules: Rules[S], now: Moment[S], event: Event) -> Moment[S]:
    if isinstance(event, Redeal):
        bots = random.stream(event.seed, random.BOTS)
        dealer = rules.dealer(event.seed, now.state)
        return Moment(now.state, dealer, bots, 0, now.index + 1, event, now)
    return Moment(
        rules.apply(now.state, event),
        now.dealer.after(now.state, event),
        now.bot_stream,
        now.moves + (rules.move_of(event) is not None),
        now.index + 1,
        event,
        now,
    )


def bot_move(rules: Rules[S], now: Moment[S], bot: Bot) -> Event:
    try:
        options = choices(bot, now.state)
    except BotError as error:
        error.game = now  # The game that owns this log turns it into a playable copy.
        raise
    return rules.event_of(now.state, random.pick(random.draw(now.bot_stream, now.moves), options))


def run(
    rules: Rules[S],
    now: Moment[S],
    bots: Sequence[Bot | None],
    people: frozenset[int] | None,
    most_waits: int = 0,
    until: float = math.inf,
) -> Moment[S]:
    """Play on until the game ends or a seat without a bot must choose.

    It also stops at a chance event that waits for `people`. With `people` None nobody is waited
    for, and it passes up to `most_waits` such events. It never goes past index `until`.
    """
    while now.index < until and rules.outcome(now.state) is None:
        seat = rules.to_act(now.state)
        if seat is not None:
            bot = bots[seat]
            if bot is None:
                break
            event = bot_move(rules, now, bot)
        else:
            if rules.waits(now.state, people or frozenset()):
                if people is not None or most_waits == 0:
                    break
                most_waits -= 1
            event = now.dealer.resolve(now.state)
        now = extend(rules, now, event)
    return now
