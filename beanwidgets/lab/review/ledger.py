"""What luck and choices did to each player's chance to win, in figures and in one sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.display.shown import Shown, Table
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Goal, Position
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr, tr_as
from .turning import SMALLEST
from .values import Floats, Values
from .words import as_percent

#: With this much noise in a sum, finding no cause is no sign that there was none.
_TOO_NOISY = 0.25


class Ledger(NamedTuple):
    """By seat: start + luck + own + others = result."""

    start: tuple[float, ...]
    luck: tuple[float, ...]
    own: tuple[float, ...]
    others: tuple[float, ...]
    result: tuple[float, ...]

    @classmethod
    def of(cls, line: Sequence[LogEntry[Position]], wins: Floats) -> Ledger:
        luck, own, others = np.zeros((3, wins.shape[1]))
        for moment, change in zip(line[1:], np.diff(wins, axis=0), strict=True):
            if moment.mover is None:
                luck += change
            else:
                mine = np.arange(len(change)) == moment.mover
                own[mine] += change[mine]
                others[~mine] += change[~mine]
        return cls(*(tuple(row.tolist()) for row in (wins[0], luck, own, others, wins[-1])))


class ShownLedger(Shown, Ledger):
    names: Sequence[str]
    goal: Goal

    def _table(self) -> Table:
        records = list(zip(self.names, *self, strict=True))
        specs = [
            sign + (".1%" if self.goal == "win" else ".2f") for sign in ("", "+", "+", "+", "")
        ]
        heads = [
            tr_as("the chance at first", "Start"),
            tr("Luck"),
            tr("Own moves"),
            tr("Others'"),
            tr("Result"),
        ]
        rows = [
            [
                name,
                *(
                    numeric(Rounded(round(part, 9) + 0), spec)
                    for part, spec in zip(parts, specs, strict=True)
                ),
            ]
            for name, *parts in records
        ]
        return Table(
            [tr("Player"), *heads], rows, columns=["player", *self._fields], records=records
        )


def answer(record: Record, line: Sequence[LogEntry[Position]], values: Values) -> str:
    """Was it luck, or was it me? It is about the first person, or else about the winner."""
    winners = record.ending.winners if record.ending else ()
    seat = min(record.people or winners or [0])
    ledger = Ledger.of(line, values.wins / values.scale)
    start, luck, own, others, result = (part[seat] for part in ledger)
    player, noise = record.names[seat], float(values.noise[seat])
    clear = max(SMALLEST, noise)
    if not any(decision.seat == seat for decision in values.decisions):
        choices = tr("and {player} had no choice to make", player=player)
    elif abs(own) < clear:
        choices = tr("and {player}'s choices made no clear difference", player=player)
    elif own > 0 and seat in record.people and record.bot_roster.at_random:
        choices = tr("and {player}'s choices beat picking at random", player=player)
    elif own > 0:
        choices = tr("and {player}'s choices helped", player=player)
    else:
        choices = tr("and {player}'s choices hurt", player=player)
    # Only what pushed the way that the game went can have decided it.
    way = 1 if result >= start else -1
    cause = _cause(player, way * luck, way * own, way * others, noise)
    # So can the start, as when one player has by far the better memory.
    even = float(values.wins[0].mean())
    head_start = start - even
    favoured_the_result = values.goal == "win" and head_start * (result - even) > 0
    if favoured_the_result and abs(head_start) > max(clear, way * luck, way * own, way * others):
        cause = _standing(player, head_start, as_percent(start, sampled=bool(values.errors[0])))
    if abs(luck) < clear:
        return tr("{cause}: luck played no clear part, {choices}.", cause=cause, choices=choices)
    if luck > 0:
        return tr(
            "{cause}: {player} was lucky, {choices}.", cause=cause, player=player, choices=choices
        )
    return tr(
        "{cause}: {player} was unlucky, {choices}.", cause=cause, player=player, choices=choices
    )


def _standing(player: str, head_start: float, chance: str) -> str:
    if head_start > 0:
        return tr(
            "The odds were with {player} from the start ({chance})", player=player, chance=chance
        )
    return tr(
        "The odds were against {player} from the start ({chance})", player=player, chance=chance
    )


def _cause(player: str, luck: float, own: float, others: float, noise: float) -> str:
    """Noise in the sum of a player's choices is noise in the luck too, the other way."""
    if max(luck, own, others) < SMALLEST:
        return tr("Little has changed since the start")
    if max(abs(own) + noise, abs(others)) < SMALLEST:
        return tr("It was luck")
    if luck > max(own, others) + noise:
        return tr("It was mostly luck")
    if own > max(luck, others) + noise:
        return tr("It was mostly {player}'s own play", player=player)
    if others > max(luck, own) + noise:
        return tr("It was mostly the others' play")
    if noise > _TOO_NOISY:
        return tr("The figures are too rough to say what decided it")
    return tr("No one thing decided it")


def yardstick(record: Record) -> str:
    """What "helped" and "hurt" are measured from."""
    roster = record.bot_roster
    if record.referee.all_chance:
        return ""
    if not record.people:
        return tr("A bot's choices are compared with its own usual play.")
    if roster.at_random:
        return tr("Choices are compared with picking a move at random.")
    return tr("Choices are compared with how {bot} plays.", bot=roster.default_name)
