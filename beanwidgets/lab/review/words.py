"""A review in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.definition.review_hooks import Told
from ...core.errors import count
from ...core.game.log import LogEntry
from ...core.game.players import whose
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.text.rounding import Rounded
from .turning import SMALLEST, TurningPoint
from .values import EQUAL, Decision


def turning_point(record: Record, line: Sequence[LogEntry[Position]], point: TurningPoint) -> Told:
    """What happened, how likely it was, and what it did."""
    swing, review_hooks = point.swing(line), record.definition.review_hooks
    when = f"{record.definition.unit.capitalize()} {review_hooks.round_of(swing)}"
    if not line[-1].rounds and line[point.end].mover is not None:  # No chance, so no rounds.
        when = f"Move {line[point.end].moves}"
    told, player = review_hooks.what_swung(record, swing), whose(record.names[point.seat])
    change = f"from {_percent(point.before)} to {_percent(point.after)}"
    if point.error:
        change += f" (±{Rounded(max(point.error * 100, 1)):.0f})"
    return told._replace(words=f"{when}: {told.words} That took {player} chance to win {change}.")


def _percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    if EQUAL < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - EQUAL else f"{Rounded(chance):.0%}"


def no_turning_point(unit: str, *, exact: bool) -> str:
    moved = "moved" if exact else "clearly moved"
    return (
        f"No single {unit} {moved} anybody's chance to win by {SMALLEST * 100:.0f} points or more."
    )


def verdict(record: Record, decision: Decision) -> str:
    better = record.definition.narration.move_name(record, decision.best)
    if decision.error:
        gap = f"{Rounded(decision.loss * 100):.1f} ± {Rounded(decision.margin * 100):.1f}"
    else:
        gap = f"{Rounded(decision.loss * 100):.3f}"
    if not decision.loss:
        judged = "No move that was compared did better."
    elif decision.mistake:
        judged = f"Better was {better}, by {gap} points in 100."
    elif decision.loss > decision.margin:
        judged = f"Too few games were played to judge it against {better}."
    else:
        judged = f"Against {better}, the gap of {gap} points in 100 is within the noise."
    return f"{decision.fact} {judged}".strip()


def summary(decisions: Sequence[Decision], seat: int, name: str, *, exact: bool) -> str:
    own = [decision for decision in decisions if decision.seat == seat]
    if not own:
        return f"{name} had no decision to make."
    made = count(len(own), "decision")
    if mistakes := [decision for decision in own if decision.mistake]:
        cost = Rounded(sum(decision.loss for decision in mistakes) * 100)
        judged = (
            f"{name} made {made}: {len(mistakes)} could be bettered, "
            f"by {cost:.2f} points in 100 in all."
        )
    elif exact:
        judged = f"{name} made {made}: none could be bettered."
    else:
        judged = f"{name} made {made}: none was clearly a mistake."
    if facts := [decision for decision in own if decision.fact]:
        return f"{judged} {len(facts)} passed over something that had been seen."
    return judged
