"""What chance can do next, in a user's game."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from ...core.definition import questions
from ...core.definition.questions import Ahead, Coming, Counts, Row, SoFar
from ...core.errors import BeanError, show
from ...core.game.events import Redeal
from ...core.game.playthrough import Playthrough
from ...core.game.referee import Referee
from ...core.game.rules import Move, MoveOrOutcome, Position
from ...core.probability.chance import Chance, Step
from ...core.probability.chance_table import AnyChance, ChanceTable, Line
from ...core.probability.distribution import Distribution
from ...core.probability.outcomes import Vocabulary
from ...core.probability.walks import ByTheRules, Watch, function_words, state_test
from ...core.text.words import joined, numeric, tr, tr_plural
from .labels import label, plainly

_MOST_ROWS = 12
_MOST_COUNTED = 20
_MOVES_TRIED = 12


def weights_after(record: Playthrough[Position], move: Move) -> Mapping[MoveOrOutcome, int]:
    """What chance can do straight after a move. Empty if it does not act then."""
    referee = record.referee
    after = referee.after_move(record.state, move)
    if referee.ending(after) or referee.to_act(after) is not None:
        return {}
    return referee.chances(after)


def _as_distribution(weights: Mapping[Hashable, int], title: str) -> Distribution:
    # A card that has been drawn is not listed here, and its chance is a true 0.
    return Distribution(weights, title, vocabulary=Vocabulary(incomplete=True))


def outcomes(record: Playthrough[Position], moves: Sequence[Move]) -> Distribution:
    if record.ending:
        raise BeanError(f"Chance has nothing left to do. {record.status} undo() goes back a move.")
    if record.to_act is None and not moves:
        return _as_distribution(record.referee.chances(record.state), tr("What chance can give."))
    if record.to_act is None:
        raise BeanError("Chance acts next, so there is no move to name. Write outcomes().")
    if len(moves) != 1:
        example = record.legal_moves[0]
        raise BeanError(f"A player moves next. Name one move, as in outcomes({example!r}).")
    move = record.referee.read_move(record.state, moves[0])
    if weights := weights_after(record, move):
        return _as_distribution(
            weights, tr("What chance can give after {move}.", move=plainly(move))
        )
    raise BeanError(f"Chance does not act straight after {plainly(move)}, so it has no outcomes.")


def watch(record: Playthrough[Position], event: object) -> Watch:
    if not callable(event):
        raise BeanError(
            "In your own game, an event is a function of the position, such as "
            f"lambda s: s.pot >= 20, not {show(event)}. For the chance of one outcome, use "
            "game.outcomes().prob(outcome)."
        )
    walk = ByTheRules(record.referee, record.bots, record.state, state_test(event))
    return Watch(function_words(event), walk, _assuming(record))


def _assuming(record: Playthrough[Position]) -> str:
    return record.bot_roster.assumption if record.people_choose else ""


class Questions(questions.Questions[Position]):
    def table(self, record: Playthrough[Position]) -> ChanceTable:
        if record.ending:
            raise BeanError(
                f"Chance has nothing left to do. {record.status} undo() goes back a move."
            )
        if record.to_act is None:
            by_column = {"chance": record.referee.chances(record.state)}
            caption, columns = tr("What chance can give."), {"chance": tr("Chance")}
        else:
            moves = record.legal_moves[:_MOVES_TRIED]
            after = {plainly(move): weights_after(record, move) for move in moves}
            by_column = {move: weights for move, weights in after.items() if weights}
            caption = (
                tr("What chance can give after each move.")
                if by_column
                else tr("No move leads straight to chance.")
            )
            columns = {move: move for move in by_column}
        lines: dict[str, dict[str, AnyChance]] = {}
        for column, weights in by_column.items():
            for row in _rows(weights, ""):
                lines.setdefault(row.label, {})[column] = row.chance
        return ChanceTable(caption, columns, {name: Line(name, row) for name, row in lines.items()})

    def coming(
        self, record: Playthrough[Position], seat: int | None, *, memory_aid: bool
    ) -> Coming:
        if record.ending:
            return Coming()
        if record.to_act is None:
            return Coming(
                tr("What chance can give"), _rows(record.referee.chances(record.state), "")
            )
        try:
            moves = record.legal_moves[:_MOVES_TRIED]
            risky = [(move, weights) for move in moves if (weights := weights_after(record, move))]
        except BeanError:
            return Coming()  # The fault is reported if that move is made.
        if not risky:
            return Coming()
        move, weights = risky[0]
        if len(risky) == 1:
            return Coming(
                tr("If you choose {move}", move=label(record.referee, record.state, move)),
                _rows(weights, ""),
            )
        if all(others == weights for _, others in risky) and len(risky) == len(moves):
            return Coming(tr("Whichever you choose"), _rows(weights, ""))
        rows = [
            row
            for move, weights in risky
            for row in _rows(weights, label(record.referee, record.state, move))
        ]
        return Coming(tr("After each move"), rows[: 2 * _MOST_ROWS])

    def ahead(self, record: Playthrough[Position], seat: int | None, within: int) -> Ahead:
        def the_end() -> Watch:
            ends = watch(record, lambda state: record.referee.ending(state) is not None)
            return ends._replace(what=tr("the game ending"))

        heading = tr("If people choose at random") if record.people_choose else tr("Looking ahead")
        return Ahead() if record.ending else Ahead(heading, {tr("Game over"): the_end})

    def so_far(self, record: Playthrough[Position], seat: int | None) -> SoFar:
        counts: Counts = record.now.fold(_AddOutcome(record.referee), {})
        if len(counts) > _MOST_COUNTED:
            return SoFar({}, "")
        return SoFar(
            counts, tr("Expected adds up each outcome's chance, every time that chance acted.")
        )


def _rows(weights: Mapping[MoveOrOutcome, int], prefix: str) -> list[Row]:
    total, even = sum(weights.values()), len(set(weights.values())) == 1
    shown = list(weights)
    if len(shown) > _MOST_ROWS:
        shown = sorted(shown, key=lambda outcome: -weights[outcome])[: _MOST_ROWS - 1]
    parts = [(plainly(outcome), weights[outcome], 1) for outcome in shown]
    if others := len(weights) - len(shown):
        parts.append(
            (
                tr("any of {count} others", count=numeric(others, ",")),
                total - sum(n for _, n, _ in parts),
                others,
            )
        )
    rows = []
    for name, weight, outcomes in parts:
        working = [
            Step(tr("The weights of all the outcomes add up to"), f"{total}"),
            Step(tr("The weight of {name}, out of that", name=name), f"{weight}/{total}"),
        ]
        counted = (
            tr_plural(
                "{hits} of {n} outcome", "{hits} of {n} outcomes", len(weights), hits=outcomes
            )
            if even
            else ""
        )
        chance = Chance(weight, total, subject=name, working=working, counted=counted)
        rows.append(Row(joined(": ", [prefix, name]), chance))
    return rows


@dataclass(frozen=True)
class _AddOutcome:
    referee: Referee[Position]

    def __call__(self, counts: Counts, before: Position, event: MoveOrOutcome) -> Counts:
        too_many = len(counts) > _MOST_COUNTED
        if too_many or isinstance(event, Redeal) or self.referee.to_act(before) is not None:
            return counts
        weights, counts = self.referee.chances(before), dict(counts)
        total = sum(weights.values())
        for outcome, weight in weights.items():
            seen, expected = counts.get(plainly(outcome), (0, 0.0))
            counts[plainly(outcome)] = (
                seen + 1 if outcome == event else seen,
                expected + weight / total,
            )
        return counts
