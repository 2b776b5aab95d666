"""Playing a league: a trial for each entry, rounds of more and more deals, and then solving."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from statistics import median_low

import numpy as np

from ...core.definition.results import UNFINISHED
from ...core.probability.forecast import Work
from ..forecasts import SOLVING_SECONDS
from ..standings import Match
from . import schedule
from .orders import Contest, Fault, Order, Outcome
from .runners import Runner
from .schedule import Seating

_TRIAL_SECONDS, _SEARCH_SECONDS = 1, 20
#: A match waits for the rest if a deal takes this many times as long as usual, and this long.
_SLOW_TIMES, _SLOW_SECONDS = 20, 0.05
#: Of the time that is left, those that it waits for then get this share.
_QUICK_SHARE = 0.75
#: Once a match's round has this many deals, or takes this long, it tells how long the rest will.
_FAIR_DEALS, _FAIR_SECONDS = 12, 0.01
#: If no game of its first few deals ends, a match is played no further.
_STALLED_DEALS = 4


class Season:
    """`faults` is by entrant. One that fails is taken out, as if it had never entered."""

    def __init__(self, contest: Contest, runner: Runner) -> None:
        self._contest, self._runner = contest, runner
        self.faults: dict[int, Fault] = {}
        #: Spent by the workers on games, and on loading and compiling.
        self.playing = self.getting_ready = 0.0
        #: About how many seconds the matches in play still need. Slower ones may yet forfeit.
        self.time_left = 0.0
        self.matches: list[Match] = []
        self._by_table: dict[Seating, Match] = {}
        #: The seconds that a deal takes: by match, and until that is known, by entrant.
        self._costs: dict[Match, float] = {}
        self._thinking: dict[int, float] = {}
        self._lucky: set[int] = set()
        self._draw_up()

    def _draw_up(self) -> None:
        entrants = [each for each in range(self._contest.entrants) if each not in self.faults]
        tables = schedule.tables(entrants, len(self._contest.game.players))
        self._by_table = {t: self._by_table.get(t) or Match(schedule.seatings(t)) for t in tables}
        self.matches = list(self._by_table.values())

    def _run(
        self,
        orders: Iterable[Order],
        take: Callable[[Order, Outcome], bool],
        until: float = math.inf,
    ) -> Work[bool]:
        """Whether it got through them. It stops at `until`, or when `take` returns False."""
        wanted = (order for order in orders if self.faults.keys().isdisjoint(order.seatings[0]))
        with closing(self._runner.run(wanted)) as outcomes:
            for done in outcomes:
                if done is not None:
                    order, outcome = done
                    self.playing += outcome.seconds if order.task == "play" else 0
                    self.getting_ready += outcome.getting_ready
                    self._lucky.update(outcome.lucky)
                    if outcome.fault is not None:
                        self.faults.setdefault(outcome.fault.entrant, outcome.fault)
                        self._draw_up()
                    elif not take(order, outcome):
                        return False
                yield
                if time.monotonic() > until and any(match.deals for match in self.matches):
                    return False
        return True

    def try_out(self, deals: int = 1, seconds: float = _TRIAL_SECONDS) -> Work[int]:
        """Each entry meets each of the game's own bots in the contest. Returns the games played."""
        contest, seats, games = self._contest, len(self._contest.game.players), 0

        def take(order: Order, outcome: Outcome) -> bool:
            nonlocal games
            self._thinking[order.seatings[0][0]] = outcome.thinking / deals
            games += outcome.games
            return True

        orders = (
            Order(
                "trace", schedule.seatings((entrant, *[rival] * (seats - 1))), range(deals), seconds
            )
            for entrant in range(contest.entrants)
            for rival in range(contest.entrants, len(contest.entries))
        )
        yield from self._run(orders, take)
        return games

    def play(self, n: int, deadline: float = math.inf) -> Work[None]:
        """Bring every match to `n` deals, evenly, and the quick ones first."""
        out_of_time: set[Match] = set()
        began, quick_until, pace = time.monotonic(), deadline, 1.0
        while due := [m for m in self.matches if _is_due(m, n) and m not in out_of_time]:
            now, quick = time.monotonic(), self._quickest(due)
            if len(quick) < len(due) and quick_until == deadline:
                quick_until = now + _QUICK_SHARE * (deadline - now)
            until = quick_until if len(quick) < len(due) else deadline
            done = min(match.deals for match in quick)
            a_deal = pace * sum(self._costs.get(match, 0) for match in quick) + 1e-9
            # Short rounds lose little to an interrupt, and long ones little to setting up.
            seconds = min(max(1.0, (now - began) / 2), 0.9 * (until - now))
            more = int(min(3 * done, seconds / a_deal)) if done else 1
            worked, finished = self.playing, False
            if more or now + a_deal < until:
                finished = yield from self._round(quick, min(n, done + max(more, 1)), until)
            if not finished:
                out_of_time.update(quick)
                quick_until = deadline
            elif more >= _FAIR_DEALS or more * median_low(map(self._cost, quick)) > _FAIR_SECONDS:
                pace = min(1.0, (time.monotonic() - now) / (self.playing - worked + 1e-9))
                left = (self._cost(m) * (n - m.deals) for m in quick if _is_due(m, n))
                self.time_left = min(pace * sum(left), deadline - time.monotonic())

    def _cost(self, match: Match) -> float:
        guess = sum(self._thinking.get(entrant, 0) for entrant in match.seatings[0])
        return self._costs.get(match, guess)

    def _quickest(self, matches: Sequence[Match]) -> list[Match]:
        usual = median_low(self._thinking.values() or [0])
        costs = list(map(self._cost, matches))
        if all(match in self._costs for match in matches):
            usual = median_low(costs)
        slow = max(_SLOW_TIMES * usual, _SLOW_SECONDS, 2 * min(costs))
        return [match for match, cost in zip(matches, costs, strict=True) if cost <= slow]

    def _round(self, matches: Sequence[Match], deals: int, until: float) -> Work[bool]:
        """If it is broken off, the matches that got ahead of the others are cut back."""
        by_table = {match.seatings[0]: match for match in matches}
        before = min(match.deals for match in matches)

        def take(order: Order, outcome: Outcome) -> bool:
            match = by_table[order.seatings[0]]
            if outcome.ends is not None:
                match.ends = np.hstack([match.ends, outcome.ends]) if match.deals else outcome.ends
                self._costs[match] = outcome.seconds / len(order.deals)
            return True

        behind = [match for match in matches if match.deals < deals]
        orders = (Order("play", match.seatings, range(match.deals, deals)) for match in behind)
        finished = False
        try:
            finished = yield from self._run(orders, take, until)
        finally:
            for match in behind if before and not finished else ():
                match.ends = match.ends[:, :before]
        return finished

    def solve(self, seconds: float) -> Work[float]:
        """Solve every match, if that can be done in so long. If not, about how long it would take.

        That is infinite for a table that cannot be solved, and 0 when all have been.
        """
        if self._lucky - self.faults.keys():
            return math.inf
        by_table = {match.seatings[0]: match for match in self.matches if not match.exact}
        began = time.monotonic()
        needed, done = math.inf, 0

        def take(order: Order, outcome: Outcome) -> bool:
            nonlocal needed, done
            by_table[order.seatings[0]].exact, done = list(outcome.exact), done + 1
            spent = time.monotonic() - began
            needed = spent * len(by_table) / done if outcome.exact else math.inf
            return bool(outcome.exact) and (needed <= seconds or spent < seconds / 8)

        longest = 2 * SOLVING_SECONDS if seconds < math.inf else seconds
        orders = (Order("solve", match.seatings, seconds=longest) for match in by_table.values())
        yield from self._run(orders, take, began + seconds)
        return 0.0 if all(match.exact for match in self.matches) else needed

    def find_positions(self) -> Work[None]:
        """For each fault that came up at speed, play its games again slowly, to see where."""
        for entrant, fault in self.faults.items():
            if fault.trace is None and fault.search is not None:
                for done in self._runner.run(
                    iter([fault.search._replace(seconds=_SEARCH_SECONDS)])
                ):
                    again = done[1].fault if done else None
                    if again is not None and again.entrant == entrant:
                        self.faults[entrant] = again
                    yield


def _is_due(match: Match, n: int) -> bool:
    return match.deals < n and not has_stalled(match)


def has_stalled(match: Match) -> bool:
    first = match.ends[:, :_STALLED_DEALS]
    return match.deals >= _STALLED_DEALS and bool((first == UNFINISHED).all())
