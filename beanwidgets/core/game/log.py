"""A game's log, and the one loop that extends it.

The log is a chain of moments that are never changed, so undo, copy and review only follow links.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .. import random
from ..errors import BotError
from ..offload import Report, run_offloaded
from .bots import Bot, BuiltInBot, Choices
from .dealer import Dealer
from .events import Redeal
from .referee import Referee
from .rules import MoveOrOutcome, S

T = TypeVar("T")

_to_free: list[object] = []


@dataclass(slots=True, eq=False, repr=False)
class LogEntry(Generic[S]):
    """The game after `index` events."""

    state: S
    dealer: Dealer[S]
    bot_stream: int
    moves: int = 0
    #: The game's length so far, in rounds or turns.
    rounds: int = 0
    index: int = 0
    event: MoveOrOutcome = None
    #: The seat that chose the event, or None if chance brought it.
    mover: int | None = None
    before: LogEntry[S] | None = None
    #: The first event of an action: `undo` goes back to just before it.
    opens_action: bool = False
    memo: dict[object, Any] | None = None

    def line(self, since: int = 0) -> list[LogEntry[S]]:
        """The moments from index `since` up to this one."""
        moments = [self]
        while moments[-1].index > since and moments[-1].before is not None:
            moments.append(moments[-1].before)
        return moments[::-1]

    def follows(self, earlier: LogEntry[S]) -> bool:
        """Whether this moment's events start with all of those that led to `earlier`."""
        if earlier.index > self.index:
            return False
        steps = zip(self.line(), earlier.line(), strict=False)
        return all(ours.event == theirs.event for ours, theirs in steps)

    def fold(self, add: Callable[[T, S, MoveOrOutcome], T], first: T) -> T:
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


def begin(referee: Referee[S], seed: int, dealer: Dealer[S]) -> LogEntry[S]:
    return LogEntry(referee.start(), dealer, random.stream(seed, random.BOTS))


def extend(referee: Referee[S], now: LogEntry[S], event: MoveOrOutcome) -> LogEntry[S]:
    if isinstance(event, Redeal):
        bots = random.stream(event.seed, random.BOTS)
        dealer = referee.dealer(event.seed, now.state)
        return LogEntry(now.state, dealer, bots, 0, now.rounds, now.index + 1, event, None, now)
    mover = referee.to_act(now.state)
    state = referee.apply(now.state, event)
    return LogEntry(
        state,
        now.dealer.after(now.state, event) if mover is None else now.dealer,
        now.bot_stream,
        now.moves if mover is None else now.moves + 1,
        now.rounds + 1 if referee.ends_round(now.state, event, state) else now.rounds,
        now.index + 1,
        event,
        mover,
        now,
    )


def by_chance(referee: Referee[S], now: LogEntry[S]) -> LogEntry[S]:
    """The moment after chance has acted."""
    return extend(referee, now, now.dealer.resolve(now.state, referee.chances))


def by_bot(referee: Referee[S], now: LogEntry[S], bot: Bot) -> LogEntry[S]:
    """The moment after this bot has moved."""
    try:
        if isinstance(bot, BuiltInBot) and bot.ponders:
            options = run_offloaded(
                _choices, referee, bot, now.state, key=(bot, now.state), urgent=True
            )
        else:
            options = referee.choices(bot, now.state)
    except BotError as error:
        error.game = now  # The game that owns this log turns it into a playable copy.
        raise
    move = random.pick(random.draw(now.bot_stream, now.moves), options)
    return extend(referee, now, referee.event_of(now.state, move))


def _choices(referee: Referee[S], bot: Bot, state: S, report: Report) -> Choices:
    return referee.choices(bot, state)


def run(
    referee: Referee[S],
    now: LogEntry[S],
    bots: Sequence[Bot | None],
    people: frozenset[int] | None,
    *,
    began: LogEntry[S] | None = None,
    until: float = math.inf,
) -> LogEntry[S]:
    """Play on until the game ends, or a seat without a bot must choose.

    It also stops at a chance event that waits for `people`, unless that is None; at index `until`;
    and where the referee gives up on play that has gone on since `began`.
    """
    began = began or now
    while now.index < until and referee.ending(now.state) is None:
        if given_up(referee, began, now):
            break
        seat = referee.to_act(now.state)
        if seat is None:
            if people is not None and referee.waits(now.state, people):
                break
            now = by_chance(referee, now)
        else:
            bot = bots[seat]
            if bot is None:
                break
            now = by_bot(referee, now, bot)
    return now


def given_up(referee: Referee[S], began: LogEntry[S], now: LogEntry[S]) -> bool:
    return referee.gives_up(now.state, now.index - began.index, now.rounds - began.rounds)
