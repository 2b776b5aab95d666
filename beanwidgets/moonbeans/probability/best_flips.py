"""Which flip is best: `game.flip_values()`."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...boards.game import Game
from ...core.definition.accelerators import Solved
from ...core.definition.results import Results, share_table
from ...core.display.html import bar, percent, with_margin
from ...core.display.shown import Shown, Table
from ...core.errors import BeanError, BotError, TooBig
from ...core.game.bots import Bot
from ...core.game.playthrough import Playthrough
from ...core.game.rules import Position
from ...core.probability.forecast import finish_within
from ...core.text.words import joined, listing, sentences, tr, tr_plural
from ...lab import forecasts, sampling
from ...lab.intervals import Z95, contenders, half_width
from ...lab.simulation.engine import Engine
from ...lab.simulation.job import Job
from ..bots.built_in import Perfect, Prompted
from ..presentation.reasons import best_take, reasons
from ..rules.rules import State

#: All the flips together get this many times a forecast's games, and its seconds.
_FORECASTS = 2
_SECONDS = _FORECASTS * sampling.SECONDS
#: A player is waiting, so slow bots get fewer games than they would in a cell.
_SECONDS_FOR_A_HINT = 2
_EQUAL_DIGITS = 9


class FlipValue(NamedTuple):
    #: Any of these: they hold one kind, or none has been seen.
    slots: tuple[int, ...]
    #: The mover's chance to win after it, with a 95 % half-width. That is 0 if it is exact.
    win: float
    error: float
    reasons: tuple[str, ...]

    @property
    def reason(self) -> str:
        """What the flip would do, to follow "it"."""
        return joined("; ", self.reasons)

    @property
    def where(self) -> str:
        if len(self.slots) > 3:
            return tr(
                "any of {count} slots, such as {slot}", count=len(self.slots), slot=self.slots[0]
            )
        return tr("slot {slot}", slot=listing(self.slots, "or"))

    @property
    def chance(self) -> str:
        if not self.error:
            return percent(round(self.win, 10))
        return with_margin(self.win, self.error)


class FlipValues(Shown, tuple[FlipValue, ...]):
    """The rows, best first. `contenders` are those that might be the best, likeliest first."""

    contenders: Sequence[FlipValue] = ()
    method = ""

    @property
    def verdict(self) -> str:
        first, *others = self.contenders
        if not others:
            return tr("The best flip is {where}.", where=first.where)
        size, where = len(self.contenders), first.where
        if any(row.error for row in self):
            return tr(
                "{size} flips are too close to call. Of those, try {where}.", size=size, where=where
            )
        return tr("{size} flips are equally good. Of those, try {where}.", size=size, where=where)

    def _table(self) -> Table:
        rows = [
            (row.where, row.chance, bar(row.win), tr("It {does}.", does=row.reason)) for row in self
        ]
        lines = [f"{row.chance}: {row.where}. It {row.reason}." for row in self]
        return Table(
            [tr("Flip"), tr("Chance to win"), "", tr("Why")],
            rows,
            self.method,
            self.verdict,
            text="\n".join([*lines, self.verdict, self.method]),
            columns=["slots", "win", "error", "reason"],
            records=[(row.slots, row.win, row.error, row.reason) for row in self],
        )


def flip_values(game: Game[State], *, for_a_hint: bool = False) -> FlipValues:
    record = game.playthrough
    if record.ending or record.state.phase != "flip":
        raise BeanError(f"There is no flip to choose. {record.what_next}")
    seen = record.state.seen
    alike: dict[str | None, list[int]] = {}
    for slot in record.legal_moves:
        alike.setdefault(seen.get(slot), []).append(slot)
    solving = forecasts.solved(game.record, record.state)
    solved = finish_within(solving, forecasts.SOLVING_SECONDS, "")
    try:
        found = None if isinstance(solved, str) else _exact(record, solved, list(alike.values()))
    except TooBig:  # Flips that no bot would make may lead to far more positions.
        found = None
    found = found or _sampled(game, list(alike.values()), for_a_hint)
    if record.people:
        found.method = sentences(found.method, record.bot_roster.assumption)
    if record.to_act not in record.people and not record.state.up:
        bot = record.names[record.state.seat]
        found.method = sentences(found.method, tr("{bot} makes its own second flip.", bot=bot))
    return found


def _value(record: Playthrough[State], solved: Solved[Position], slot: int) -> float:
    """A person is taken to finish the turn remembering everything, as they have been told."""
    referee, state = record.referee, record.state
    flipped = referee.after_move(state, slot)
    if state.up or state.seat not in record.people or not referee.chances(flipped):
        return float(solved.value(flipped)[state.seat])
    wins, weights = [], []
    for reveal, weight in referee.chances(flipped).items():
        shown = referee.apply(flipped, reveal)
        ends = [shown]
        if referee.ending(shown) is None and referee.to_act(shown) == state.seat:
            ends = [
                referee.after_move(shown, move) for move, _ in referee.choices(Perfect(), shown)
            ]
        wins.append(np.mean([solved.value(end)[state.seat] for end in ends]))
        weights.append(weight)
    return float(np.average(wins, weights=weights))


def _exact(
    record: Playthrough[State], solved: Solved[Position], groups: list[list[int]]
) -> FlipValues:
    rows = []
    for group in groups:
        # Two tokens of one kind can differ: a forgetful rival may remember only one of them.
        unseen = group[0] not in record.state.seen and not record.referee.changed
        by_value: dict[float, list[int]] = {}
        for slots in [group] if unseen else [[slot] for slot in group]:
            win = round(_value(record, solved, slots[0]), 12)
            by_value.setdefault(win, []).extend(slots)
        for win, slots in by_value.items():
            rows.append(FlipValue(tuple(slots), win, 0.0, tuple(reasons(record, slots[0]))))

    def merit(row: FlipValue) -> tuple[object, ...]:
        is_new = row.slots[0] not in record.state.seen
        return round(row.win, _EQUAL_DIGITS), _takes(record, row), is_new

    found = FlipValues(sorted(rows, key=merit, reverse=True))
    found.contenders = [row for row in found if merit(row)[0] == merit(found[0])[0]]
    found.method = tr("Exact.")
    return found


def _sampled(game: Game[State], groups: list[list[int]], for_a_hint: bool) -> FlipValues:
    record, seat = game.playthrough, game.playthrough.state.seat
    played, note = _play_on(game, [group[0] for group in groups], for_a_hint)
    n = len(played[0].ends)
    shares = [share_table(len(record.players))[results.ends, seat] for results in played]
    wins = [float(each.mean()) for each in shares]
    leads = [_leads(results, seat) for results in played]
    rows = [
        FlipValue(tuple(group), win, half_width(win, n), tuple(reasons(record, group[0])))
        for group, win in zip(groups, wins, strict=True)
    ]
    order = sorted(range(len(rows)), key=lambda i: (wins[i], leads[i].mean()), reverse=True)
    # So few games show nothing, and must not outweigh a pair that is there to be taken.
    too_few = n < sampling.FEWEST
    close = order if too_few else contenders(order, wins, shares)
    # Points vary far less than wins do, so they are the better guide among these. If even they
    # cannot tell, something sure comes first.
    richest = max((leads[i] for i in close), key=np.mean)

    def merit(i: int) -> tuple[object, ...]:
        behind = richest - leads[i]
        keeps_up = too_few or behind.mean() <= Z95 * behind.std() / math.sqrt(n)
        return keeps_up, keeps_up and _takes(record, rows[i]), leads[i].mean()

    found = FlipValues(rows[i] for i in order)
    found.contenders = [rows[i] for i in sorted(close, key=merit, reverse=True)]
    found.method = sentences(
        tr_plural(
            "Each flip was played on from the same {n} deal.",
            "Each flip was played on from the same {n} deals.",
            n,
        ),
        note,
    )
    return found


def _takes(record: Playthrough[State], row: FlipValue) -> tuple[object, ...]:
    """Ranks flips by what they are sure to take: a pair, then a recipe, then nothing."""
    return (best_take(record.state, row.slots[0]) or ())[:2]


def _leads(results: Results, seat: int) -> NDArray[np.float64]:
    """In each game, the seat's score less the best of the others'."""
    others = np.delete(results.scores, seat, axis=1)
    return np.asarray(results.scores[:, seat] - others.max(axis=1, initial=0), float)


def _play_on(game: Game[State], slots: list[int], for_a_hint: bool) -> tuple[list[Results], str]:
    """The same deals after each of these flips, and anything to say of a bot's speed."""
    record, state = game.playthrough, game.playthrough.state
    bots: list[Bot] = list(record.bots)
    if state.seat in record.people:
        bots[state.seat] = Prompted(state.turn)
    job = Job.of(game)._replace(bots=tuple(bots))
    expected = job.accelerators.compiled.forecast
    jobs = [job._replace(state=record.referee.after_move(state, slot)) for slot in slots]
    seconds = _SECONDS_FOR_A_HINT if for_a_hint else _SECONDS
    engines = [(Engine.for_a_player if for_a_hint else Engine)(each, expected) for each in jobs]
    engines[0].play(sampling.SEED, np.arange(0))  # Compiling does not count against the clock.
    forecast = engines[0].effort.forecast
    n = min(forecast, _FORECASTS * forecast // len(slots))
    played = [job.empty_results(0) for _ in slots]
    began, done, size = time.monotonic(), 0, 1
    while size > 0:
        games = np.arange(done, done + size)
        try:
            more = [engine.play(sampling.SEED, games) for engine in engines]
        except BotError as error:
            error.game = None  # Its number means nothing outside this sample.
            raise
        played = [before.then(after) for before, after in zip(played, more, strict=True)]
        job.refuse_endless(played[0])
        done += size
        time_for = int(done * seconds / max(time.monotonic() - began, 1e-6))
        size = min(n, time_for, 8 * done) - done
    return played, engines[0].note
