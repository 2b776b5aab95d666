"""What any game can be asked for, as tables for a cell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..display.html import percent
from ..display.shown import Table
from ..text.words import listing, numeric, tr
from .record import Record
from .rules import Move

_LINES_SHOWN, _LINES_PRINTED = 60, 12
_MOVES_SHOWN = 12


def players(record: Record) -> Table:
    keys = record.names.in_python
    roles = [
        tr("A person.") if bot is None else record.bot_roster.character(bot)["about"]
        for _, bot in record.players
    ]
    return Table(
        [tr("Player"), "", tr("In Python")],
        list(zip(record.names, roles, map(repr, keys), strict=True)),
        text=repr(keys),
        columns=["seat", "player", "key"],
        records=list(zip(range(len(keys)), record.names, keys, strict=True)),
    )


def scores(record: Record) -> Table:
    points = record.referee.scores(record.state)
    records = list(zip(range(len(points)), record.names, points, strict=False))
    return Table(
        [tr("Player"), tr("Score")],
        [(name, numeric(score, ".10g")) for _, name, score in records],
        "" if points else tr("This game keeps no score."),
        text=f"({', '.join(f'{score:.10g}' for score in points)}{',' * (len(points) == 1)})",
        columns=["seat", "player", "score"],
        records=records,
    )


def winners(record: Record) -> Table:
    seats = record.ending.winners if record.ending else ()
    return Table(
        (),
        (),
        record.status if record.ending else tr("Nobody has won yet."),
        text=repr(seats),
        columns=["seat", "player"],
        records=[(seat, record.names[seat]) for seat in seats],
    )


def legal_moves(record: Record, moves: Sequence[Move]) -> Table:
    name = record.definition.narration.move_name
    records = [(move, name(record, move)) for move in moves]
    rows = [(words, repr(move)) for move, words in records]
    many = len(rows) > _MOVES_SHOWN
    return Table(
        [tr("Move"), tr("In Python")],
        [] if many else rows,
        record.status,
        listing(map(repr, moves), "or") if many else "",
        text=repr(moves),
        columns=["move", "words"],
        records=records,
    )


def guesses(record: Record) -> Table:
    records = [(g.at, g.seat, record.names[g.seat], g.event, g.estimate) for g in record.guesses]
    return Table(
        [tr("Player"), tr("Event"), tr("Guess")],
        [(name, event, percent(estimate)) for _, _, name, event, estimate in records],
        "" if records else tr("Nobody has made a guess."),
        columns=["at", "seat", "player", "event", "estimate"],
        records=records,
    )


def history(record: Record) -> Table:
    """Each event has its place in `game.history`. Some are told by the one that follows."""
    moments = record.now.line()[1:]
    told = [record.tell(moment) for moment in moments]
    rows = [(place, sentence) for place, sentence in enumerate(told) if sentence]

    def last(lines: int) -> Table:
        caption = "" if rows else tr("Nothing has happened yet.")
        if len(rows) > lines:
            total = numeric(len(rows), ",")
            caption = tr("The last {shown} lines of {total}.", shown=lines, total=total)
        return Table([tr("Event"), tr("What happened")], rows[-lines:], caption)

    return replace(
        last(_LINES_SHOWN),
        text=last(_LINES_PRINTED).as_text(),
        columns=["event", "kind", "player", "words"],
        records=[
            (moment.event, "luck", None, words)
            if moment.mover is None
            else (moment.event, "decision", record.names[moment.mover], words)
            for moment, words in zip(moments, told, strict=True)
        ],
    )
