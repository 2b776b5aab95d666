"""A user's game on a board."""

from __future__ import annotations

import inspect
from collections import Counter

from ...core.arguments import whole
from ...core.definition import presenter
from ...core.definition.presenter import Prompt
from ...core.errors import IllegalMove, show
from ...core.game.events import Redeal
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.game.rules import Move, Position, overrides
from ...core.text.words import joined, numeric, tr
from .drawing import drawing
from .labels import fault_in_describe, label, whose_turn
from .views import PlainFixed, PlainMove, PlainTable

#: A position with more moves than this offers the rest only to `game.play`.
MOST_BUTTONS = 400


class Presenter(presenter.Presenter[Position]):
    look = "plain"
    minor_beats = ()

    def fixed(self, record: Playthrough[Position]) -> PlainFixed:
        about = inspect.cleandoc(vars(type(record.rules)).get("__doc__") or "")
        counter = ""
        if overrides(record.rules, "ends_round"):
            counter = tr("Rounds played")
        elif overrides(record.rules, "chances"):
            counter = tr("Chance events so far")
        return PlainFixed(about=about[:4000], all_chance=record.referee.all_chance, counter=counter)

    def table(
        self, record: Playthrough[Position], moment: LogEntry[Position], *, in_passing: bool = False
    ) -> PlainTable:
        then = record.at(moment)
        shown, ending = drawing(record, moment), then.ending
        moves, seat = then.legal_moves[:MOST_BUTTONS], then.to_act
        if seat is None and ending is None:
            seat = whose_turn(record.referee, moment.state)
        return PlainTable(
            pieces=list(shown.pieces),
            fields=list(shown.fields),
            problem=shown.problem or fault_in_describe(record.referee, moment, moves),
            scores=[numeric(score, ".10g") for score in record.referee.scores(moment.state)],
            round=moment.rounds,
            seat=seat,
            winners=list(ending.winners) if ending else [],
        )

    def beat(self, record: Playthrough[Position], moment: LogEntry[Position]) -> str:
        if moment.before is None or isinstance(moment.event, Redeal):
            return ""
        if moment.mover is None:
            return "chance"
        return "" if moment.mover in record.people else "move"

    def prompt(self, record: Playthrough[Position], seats: frozenset[int]) -> Prompt | None:
        if record.to_act is None or record.to_act not in record.people:
            return Prompt("chance")
        if record.to_act not in seats:
            return None
        moves = record.legal_moves[:MOST_BUTTONS]
        labels = [label(record.referee, record.state, move) for move in moves]
        # Two moves that read alike get their Python too.
        times = Counter(labels)
        labels = [
            words if times[words] == 1 else joined(" · ", [words, show(move)])
            for words, move in zip(labels, moves, strict=True)
        ]
        return Prompt(
            "move", [PlainMove(place=place, label=words) for place, words in enumerate(labels)]
        )

    def read_move(self, record: Playthrough[Position], sent: object) -> Move:
        moves = record.legal_moves
        if not moves:
            raise IllegalMove(f"Nobody has a move to choose now. {record.status}")
        return moves[whole(sent, "The move's place", 0, len(moves) - 1)]
