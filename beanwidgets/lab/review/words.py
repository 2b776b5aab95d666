"""A review in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.definition.review_hooks import Told
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.text.rounding import Rounded
from ...core.text.words import joined, numeric, sentences, tr, tr_plural
from .turning import SMALLEST, TurningPoint
from .values import EQUAL, Decision


def turning_point(record: Record, line: Sequence[LogEntry[Position]], point: TurningPoint) -> Told:
    """What happened, how likely it was, and what it did."""
    swing, review_hooks = point.swing(line), record.definition.review_hooks
    when = tr("{Unit} {number}", unit=record.definition.unit, number=review_hooks.round_of(swing))
    if not line[-1].rounds and line[point.end].mover is not None:  # No chance, so no rounds.
        when = tr("Move {number}", number=line[point.end].moves)
    told, player = review_hooks.what_swung(record, swing), record.names[point.seat]
    before, after = _percent(point.before), _percent(point.after)
    if point.error:
        after = joined(" ", [after, f"(±{Rounded(max(point.error * 100, 1)):.0f})"])
    effect = tr(
        "That took {player}'s chance to win from {before} to {after}.",
        player=player,
        before=before,
        after=after,
    )
    return told._replace(words=joined(": ", [when, sentences(told.words, effect)]))


def _percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    if EQUAL < chance < 0.005:
        return tr("under {percent}", percent=numeric("1%"))
    return (
        tr("over {percent}", percent=numeric("99%"))
        if 0.995 <= chance < 1 - EQUAL
        else numeric(Rounded(chance), ".0%")
    )


def no_turning_point(unit: str, *, exact: bool) -> str:
    points = round(SMALLEST * 100)
    if exact:
        return tr(
            "No single {unit} moved anybody's chance to win by {points} points or more.",
            unit=unit,
            points=points,
        )
    return tr(
        "No single {unit} clearly moved anybody's chance to win by {points} points or more.",
        unit=unit,
        points=points,
    )


def verdict(record: Record, decision: Decision) -> str:
    better = record.definition.narration.move_name(record, decision.best)
    if decision.error:
        gap = numeric(f"{Rounded(decision.loss * 100):.1f} ± {Rounded(decision.margin * 100):.1f}")
    else:
        gap = numeric(Rounded(decision.loss * 100), ".3f")
    if not decision.loss:
        judged = tr("No move that was compared did better.")
    elif decision.mistake:
        judged = tr("Better was {better}, by {gap} points in 100.", better=better, gap=gap)
    elif decision.loss > decision.margin:
        judged = tr("Too few games were played to judge it against {better}.", better=better)
    else:
        judged = tr(
            "Against {better}, the gap of {gap} points in 100 is within the noise.",
            better=better,
            gap=gap,
        )
    return sentences(decision.fact, judged)


def summary(decisions: Sequence[Decision], seat: int, player: str, *, exact: bool) -> str:
    own = [decision for decision in decisions if decision.seat == seat]
    if not own:
        return tr("{player} had no decision to make.", player=player)
    if mistakes := [decision for decision in own if decision.mistake]:
        cost = Rounded(sum(decision.loss for decision in mistakes) * 100)
        judged = tr_plural(
            "{player} made {n} decision: {count} could be bettered, by {cost} points in 100 "
            "in all.",
            "{player} made {n} decisions: {count} could be bettered, by {cost} points in 100 "
            "in all.",
            len(own),
            player=player,
            count=len(mistakes),
            cost=numeric(cost, ".2f"),
        )
    elif exact:
        judged = tr_plural(
            "{player} made {n} decision: none could be bettered.",
            "{player} made {n} decisions: none could be bettered.",
            len(own),
            player=player,
        )
    else:
        judged = tr_plural(
            "{player} made {n} decision: none was clearly a mistake.",
            "{player} made {n} decisions: none was clearly a mistake.",
            len(own),
            player=player,
        )
    if facts := [decision for decision in own if decision.fact]:
        return sentences(
            judged,
            tr_plural(
                "{n} passed over something that had been seen.",
                "{n} passed over something that had been seen.",
                len(facts),
            ),
        )
    return judged
