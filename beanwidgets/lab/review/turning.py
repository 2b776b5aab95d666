"""Finding a game's turning points, and making sure that they are not noise."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ...core.definition.review_hooks import Swing
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.probability.forecast import Work
from ..intervals import Z95
from .sampler import FRESH_SEED, Sampler, as_shares
from .values import EQUAL, Floats, Values

MOST = 3
#: A change in a chance to win that is smaller than this turns nothing.
SMALLEST = 0.02
#: This many of a sampled timeline's largest swings are tried again, on fresh games.
_CANDIDATES = 8
#: They are picked with up to this many times the timeline's games.
_CLOSER = 5
#: One counts if it then stands this many standard errors clear of nothing.
_REAL_Z = 3.5

Line = Sequence[LogEntry[Position]]
#: Each seat's chance to win from a position.
Worth = Callable[[Hashable], Work[Floats]]


class TurningPoint(NamedTuple):
    #: Places in the timeline.
    start: int
    end: int
    #: Whose chance to win it is, before and after, with a 95 % half-width for the change.
    seat: int
    before: float
    after: float
    error: float
    cause: int | None = None

    @property
    def size(self) -> float:
        return abs(self.after - self.before)

    def swing(self, line: Line) -> Swing[Position]:
        return Swing(line[self.start : self.end + 1], self.seat, self.cause)


def ranked(spans: Sequence[tuple[int, int]], values: Values) -> list[TurningPoint]:
    """Those that changed anything, largest first."""
    points = []
    for start, end in spans:
        before, after = values.wins[start], values.wins[end]
        change = after - before
        # Where a game can end with no winner, the chances may fall for one and rise for nobody.
        seat = int(change.argmax() if change.max() > EQUAL else change.argmin())
        error = math.hypot(values.errors[start], values.errors[end])
        points.append(
            TurningPoint(start, end, seat, float(before[seat]), float(after[seat]), error)
        )
    return sorted((point for point in points if point.size > EQUAL), key=lambda point: -point.size)


def chosen(
    record: Record, line: Line, candidates: Sequence[TurningPoint], worth: Worth, scale: float = 1
) -> Work[list[TurningPoint]]:
    """The largest that are real, in the order of the game, each with its cause."""
    real = [p for p in candidates if p.size >= max(SMALLEST * scale, p.error * _REAL_Z / Z95)]
    points = []
    for point in sorted(real[:MOST]):
        cause = yield from _cause(record, line, point, worth)
        points.append(point._replace(cause=cause))
    return points


def _cause(record: Record, line: Line, point: TurningPoint, worth: Worth) -> Work[int | None]:
    """The part of the event without which the least of the swing would have happened."""
    referee, state = record.referee, line[point.start].state
    suspects = record.definition.review_hooks.suspects(referee, state, line[point.start + 1].event)
    if len(suspects) < 2:
        return next(iter(suspects), None)
    left = {}
    for part, outcomes in suspects.items():
        wins = []
        for outcome in outcomes:
            wins.append((yield from worth(referee.apply(state, outcome)))[point.seat])
        change = np.average(wins, weights=list(outcomes.values())) - point.before
        left[part] = change / (point.after - point.before)
    return min(left, key=left.__getitem__)


def confirmed(
    sampler: Sampler, line: Line, values: Values
) -> Work[tuple[Values, list[TurningPoint]]]:
    """The largest swings of a noisy timeline are partly noise, so they are measured again.

    The timeline that is returned has the new figures.
    """
    record, n = sampler.game.record, sampler.effort.forecast
    if not sampler.compiled:  # About as many games in all as the timeline took.
        n = min(n, sampler.n * max(len(line) // _CANDIDATES, 2))
    spans = yield from _candidates(sampler, line, values)
    values = values._replace(wins=values.wins.copy(), errors=values.errors.copy())
    settled = -1
    for place in sorted({place for span in spans for place in span}):
        tied = _tied(sampler, line, values, place, settled)
        if tied and place > settled:
            wins, error = yield from sampler.estimate(line[place].state, FRESH_SEED, n)
            _move(values, tied, place, wins, error)
        settled = _same_until(sampler, line, place)

    def worth(state: Hashable) -> Work[Floats]:
        return (yield from sampler.estimate(state, FRESH_SEED, sampler.n))[0]

    method = f"{values.method} The largest swings were measured again, on {n:,} fresh games."
    points = yield from chosen(record, line, ranked(spans, values), worth)
    return values._replace(method=method), points


def _candidates(sampler: Sampler, line: Line, values: Values) -> Work[list[tuple[int, int]]]:
    """Where games are cheap, a closer look at every span keeps a real swing from being missed."""
    spans = sampler.game.record.definition.review_hooks.spans(line)
    n = min(_CLOSER * sampler.n, sampler.effort.forecast // 4)
    if sampler.compiled and len(spans) > _CANDIDATES and n >= 2 * sampler.n:
        values = values._replace(wins=values.wins.copy())
        for place in sorted({place for span in spans for place in span}):
            if values.errors[place]:
                values.wins[place], _ = yield from sampler.estimate(line[place].state, 0, n)
    return [(point.start, point.end) for point in ranked(spans, values)[:_CANDIDATES]]


def _is_certain(sampler: Sampler, line: Line, place: int) -> bool:
    """Whether the event after this place changes no chance, being neither luck nor a choice."""
    return line[place + 1].mover is None and not sampler.is_luck(line[place], line[place + 1])


def _same_until(sampler: Sampler, line: Line, place: int) -> int:
    while place + 1 < len(line) and _is_certain(sampler, line, place):
        place += 1
    return place


def _tied(sampler: Sampler, line: Line, values: Values, place: int, settled: int) -> range:
    """The places that must move with this one, so that no decision seems to change in worth.

    Those are all that lie between two pieces of luck. It is empty for a figure that must stay:
    an exact one, or the result.
    """
    last = _same_until(sampler, line, place)
    if not values.errors[place] or last == len(line) - 1:
        return range(0)
    first, end = place, last
    while first - 1 > settled and not sampler.is_luck(line[first - 1], line[first]):
        first -= 1
    while end + 1 < len(line) and not sampler.is_luck(line[end], line[end + 1]):
        end += 1
    can_move = end + 1 < len(line) and values.errors[end]
    return range(first, (end if can_move else last) + 1)


def _move(values: Values, tied: range, place: int, wins: Floats, error: float) -> None:
    shift, was = wins - values.wins[place], values.errors[place]
    for other in tied:
        values.wins[other] = as_shares(values.wins[other] + shift)
        # Decisions in between keep their own part of the error.
        apart = abs(values.errors[other] ** 2 - was**2)
        values.errors[other] = math.sqrt(error**2 + apart)
