"""A review in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.box.coach import Swing
from ...core.errors import count
from ...core.log import Moment
from ...core.players import whose
from ...core.record import Record
from ...core.rounding import Rounded
from ...core.rules import S
from .values import Decision, Floats


def turning_point(record: Record, line: Sequence[Moment[S]], wins: Floats, i: int) -> str:
    """The event that leads to moment `i`: what it was, how likely, and what it did."""
    change, coach = wins[i] - wins[i - 1], record.box.coach
    # Where a game can end with no winner, the chances may fall for one and rise for nobody.
    seat = int(change.argmax() if change.max() > 1e-9 else change.argmin())
    then = line[i + 1] if i + 1 < len(line) else None
    swing = Swing(line[i - 1], line[i], then, seat, int(change.argmin()))
    when = f"{record.box.unit.capitalize()} {coach.round_of(swing)}"
    if not line[-1].rounds and line[i].mover is not None:  # A game with no chance has no rounds.
        when = f"Move {line[i].moves}"
    what, player = coach.what_swung(record, swing), whose(record.names[seat])
    before, after = Rounded(wins[i - 1][seat]), Rounded(wins[i][seat])
    return f"{when}: {what} That took {player} chance to win from {before:.0%} to {after:.0%}."


def verdict(record: Record, decision: Decision) -> str:
    better = record.box.story.move_name(record, decision.best)
    if decision.error:
        gap = f"{Rounded(decision.loss * 100):.1f} ± {Rounded(decision.error * 100):.1f}"
    else:
        gap = f"{Rounded(decision.loss * 100):.3f}"
    if not decision.loss:
        judged = "No move that was compared did better."
    elif decision.mistake:
        judged = f"Better was {better}, by {gap} points in 100."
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
