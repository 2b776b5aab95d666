"""A user's game in plain sentences, and as a still picture."""

from __future__ import annotations

import re

from ...core.definition import narration
from ...core.definition.narration import how_it_ended
from ...core.display import art
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.game.rules import Move, Position
from ...core.text.words import converted, joined, listing, quoted, sentences, shown, tr
from .drawing import drawing
from .labels import label, plainly, roller, whose_turn
from .piece_art import FELT

_WIDTH, _LINES = 540, 16


class Narration(narration.Narration[Position]):
    def status(self, record: Playthrough[Position]) -> str:
        ending, names = record.ending, record.names
        if ending is None:
            if record.to_act is None:
                seat = whose_turn(record.referee, record.state)
                return (
                    tr("Chance acts next.")
                    if seat is None
                    else tr("It is {player}'s turn.", player=names[seat])
                )
            return tr("It is {player}'s turn.", player=names[record.to_act])
        scores = record.referee.scores(record.state)
        if len(scores) == 1 or record.referee.rules.played_for == "score":
            final = tr("Final score: {scores}.", scores=listing([f"{n:g}" for n in scores]))
            return sentences(how_it_ended(record), final)
        return how_it_ended(record)

    def sentence(
        self, record: Playthrough[Position], before: LogEntry[Position], after: LogEntry[Position]
    ) -> str:
        event = label(record.referee, before.state, after.event)
        if after.mover is not None:
            move = self.move_name(record.at(before), after.event)
            return tr("{player} chose {event}.", player=record.names[after.mover], event=move)
        seat = roller(record.referee, before, after)
        is_a_thing = event == plainly(after.event) or re.match(r"(an?|the) |\d", event)
        event = converted(_without_a_stop, event)
        if seat is not None and is_a_thing:
            return tr("{player} got {event}.", player=record.names[seat], event=event)
        if not is_a_thing:
            return joined(
                "", [joined(": ", ["" if seat is None else record.names[seat], event]), "."]
            )
        if before.mover is not None:
            player = record.names[before.mover]
            return tr("After {player}'s move, up came {event}.", player=player, event=event)
        return tr("Up came {event}.", event=event)

    def what_next(self, record: Playthrough[Position]) -> str:
        if record.ending:
            return record.status
        if record.to_act not in record.people:
            return "Go on with game.step()."
        return f"{record.status} For example: game.play({record.legal_moves[0]!r})."

    def move_name(self, record: Playthrough[Position], move: Move) -> str:
        words = label(record.referee, record.state, move)
        return words if words == plainly(move) else quoted(words)

    def still(self, record: Playthrough[Position]) -> str:
        drawn = drawing(record, record.now)
        lines = [*drawn.problem.splitlines()[:1], *(joined(": ", field) for field in drawn.fields)]
        pictures, top = [piece for piece in drawn.pieces if piece["picture"]], 44
        shapes = [art.PAPER, art.fitted(record.status, 16, 28, 16, _WIDTH - 32, art.BOLD)]
        if pictures:
            own = pictures[0]["kind"] == "drawing"
            width = (_WIDTH - 32) / len(pictures)
            shapes.append(
                f'<rect x="8" y="40" width="{_WIDTH - 16}" height="244" rx="10" '
                f'fill="{"#fff" if own else FELT}"/>'
            )
            for place, piece in enumerate(pictures):
                x = 16 + width * place
                size = f'x="{x + 8:g}" y="48" width="{width - 16:g}" height="204"'
                shapes.append(f'<image {size} href="{shown(piece["picture"])}"/>')
                shapes.append(
                    art.fitted(
                        piece["label"], x + width / 2, 272, 14, width, f'{art.MIDDLE} fill="#fff"'
                    )
                )
            top = 290
        for piece in drawn.pieces:
            lines += [] if piece["picture"] else shown(piece["text"]).splitlines()
        fixed_width = 'font-family="monospace" xml:space="preserve"'
        for row, line in enumerate(lines[:_LINES]):
            shapes.append(
                art.fitted(shown(line)[:200], 16, top + 14 + 20 * row, 14, _WIDTH - 32, fixed_width)
            )
        return art.svg("".join(shapes), _WIDTH, top + 12 + 20 * len(lines[:_LINES]))


def _without_a_stop(words: str) -> str:
    return words.rstrip(".!")
