"""A user's game in plain sentences, and as a still picture."""

from __future__ import annotations

from ...core.definition import narration
from ...core.definition.narration import how_it_ended
from ...core.display import art
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.game.rules import Move, Position
from ...core.text.words import tr
from .drawing import drawing

_LONGEST_LABEL = 60
_WIDTH, _LINES = 540, 16


def label(value: object) -> str:
    """A move or an outcome, as a board names it."""
    text = " ".join(str(value).split()) or repr(value)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"


class Narration(narration.Narration[Position]):
    def status(self, record: Playthrough[Position]) -> str:
        ending, names = record.ending, record.names
        if ending is None:
            if record.to_act is None:
                return tr("Chance acts next.")
            return tr("It is {player}'s turn.", player=names[record.to_act])
        return how_it_ended(record)

    def sentence(
        self, record: Playthrough[Position], before: LogEntry[Position], after: LogEntry[Position]
    ) -> str:
        if after.mover is None:
            return tr("Chance gave {event}.", event=label(after.event))
        return tr(
            "{player} chose {event}.", player=record.names[after.mover], event=label(after.event)
        )

    def what_next(self, record: Playthrough[Position]) -> str:
        if record.ending:
            return record.status
        if record.to_act not in record.people:
            return "Go on with game.step()."
        return f"{record.status} For example: game.play({record.legal_moves[0]!r})."

    def move_name(self, record: Playthrough[Position], move: Move) -> str:
        return label(move)

    def still(self, record: Playthrough[Position]) -> str:
        shown = drawing(record.referee, record.state)
        shapes = [art.PAPER, art.fitted(record.status, 16, 28, 16, _WIDTH - 32, art.BOLD)]
        if shown.picture:
            size = f'x="16" y="44" width="{_WIDTH - 32}" height="260"'
            shapes.append(f'<image {size} href="{shown.picture}"/>')
            bottom = 320
        else:
            lines = (shown.problem or shown.text).splitlines()[:_LINES]
            fixed_width = 'font-family="monospace" xml:space="preserve"'
            for row, line in enumerate(lines):
                shapes.append(
                    art.fitted(line[:200], 16, 58 + 20 * row, 14, _WIDTH - 32, fixed_width)
                )
            bottom = 56 + 20 * len(lines)
        return art.svg("".join(shapes), _WIDTH, bottom)
