"""A review in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.definition.review_hooks import Swing, Told
from ...core.display.html import as_points
from ...core.display.shown import Table
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Goal, Position
from ...core.text.rounding import Rounded
from ...core.text.words import joined, numeric, sentences, tr, tr_plural
from .turning import SMALLEST, TurningPoint
from .values import EQUAL, Decision, Values


def turning_point(
    record: Record,
    line: Sequence[LogEntry[Position]],
    point: TurningPoint,
    values: Values,
) -> Told:
    """What happened, how likely it was, and what it did."""
    swing, review_hooks = point.swing(line), record.definition.review_hooks
    when = _when(record, line[point.end], review_hooks.round_of(swing))
    told, player = review_hooks.what_swung(record, swing), record.names[point.seat]
    before, after = (
        as_percent(each, sampled=bool(point.error)) for each in (point.before, point.after)
    )
    effect = tr(
        "That took {player}'s chance to win from {before} to {after}.",
        player=player,
        before=before,
        after=after,
    )
    if values.goal == "score":
        effect = tr(
            "That took {player}'s mean final score from {before} to {after}.",
            player=player,
            before=as_points(point.before),
            after=as_points(point.after),
        )
    better = _better_still(record, swing, values.decisions) if point.after > point.before else ""
    return told._replace(words=joined(": ", [when, sentences(told.words, effect, better)]))


def _better_still(record: Record, swing: Swing[Position], decisions: Sequence[Decision]) -> str:
    """A move can raise its player's chance above the usual, and yet not be the best."""
    before = swing.moments[0]
    for each in decisions if len(swing.moments) == 2 else ():
        if each.mistake and (each.event, each.seat) == (before.index, swing.seat):
            better = record.definition.narration.move_name(record.at(before), each.best)
            return tr("Better still was {better}.", better=better)
    return ""


def _when(record: Record, moment: LogEntry[Position], number: int) -> str:
    if not record.now.rounds and record.definition.bots.at_random and moment.mover is not None:
        return tr("Move {number}", number=moment.moves)  # No chance, so no rounds.
    return tr("{Unit} {number}", unit=record.definition.unit, number=number)


def as_percent(chance: float, *, sampled: bool, places: int = 0) -> str:
    """Only a certainty is 0% or 100%."""
    least = 0.01 / 10**places
    if EQUAL < chance < least / 2:
        return tr("under {percent}", percent=numeric(least, f".{places}%"))
    if 1 - least / 2 <= chance < 1 - EQUAL:
        return tr("over {percent}", percent=numeric(1 - least, f".{places}%"))
    figures = numeric(Rounded(min(abs(chance), 1)), f".{places}%")
    return (
        tr("about {percent}", percent=figures)
        if sampled and EQUAL < chance < 1 - EQUAL
        else figures
    )


def no_turning_point(unit: str, goal: Goal, *, exact: bool) -> str:
    if goal == "score":
        return tr("No single {unit} made much difference to the scores.", unit=unit)
    change = numeric(SMALLEST, ".0%")
    if exact:
        return tr(
            "No single {unit} moved anybody's chance to win by {change} or more.",
            unit=unit,
            change=change,
        )
    return tr(
        "No single {unit} clearly moved anybody's chance to win by {change} or more.",
        unit=unit,
        change=change,
    )


def choice(
    record: Record, before: LogEntry[Position], after: LogEntry[Position], decision: Decision
) -> str:
    """When a choice was made, by whom, and what it was."""
    number = record.definition.review_hooks.round_of(Swing([before, after], decision.seat, None))
    move = record.definition.narration.move_name(record.at(before), decision.move)
    chose = tr("{player} chose {event}.", player=record.names[decision.seat], event=move)
    return joined(": ", [_when(record, after, number), chose])


def verdict(
    record: Record, before: LogEntry[Position], decision: Decision, goal: Goal = "win"
) -> str:
    if not decision.loss:
        return sentences(decision.fact, tr("No move that was compared did better."))
    # The fewest places at which the two chances differ.
    places = next((n for n in range(3) if decision.loss * 10**n >= 0.01 or decision.error), 3)
    chosen, best = (
        as_percent(chance, sampled=bool(decision.error), places=places)
        for chance in (decision.win, decision.win + decision.loss)
    )
    better = record.definition.narration.move_name(record.at(before), decision.best)
    if goal == "score":
        loss = as_points(decision.loss, 2 if decision.loss >= 0.01 else 5)
        judged = tr("Better was {better}, by {loss} points on average.", better=better, loss=loss)
    elif not decision.mistake:
        judged = tr("It is too close to tell whether {better} was better.", better=better)
    elif chosen == best:
        judged = tr("Better was {better}, but only by a hair.", better=better)
    else:
        judged = tr(
            "Better was {better}: the chance to win would have been {best}, and not {chosen}.",
            better=better,
            best=best,
            chosen=chosen,
        )
    return sentences(decision.fact, judged)


def decisions_table(record: Record, values: Values) -> Table:
    line, decisions = record.now.line(), values.decisions
    rows = [
        (
            choice(record, line[each.event], line[each.event + 1], each),
            verdict(record, line[each.event], each, values.goal),
        )
        for each in decisions
        if each.mistake or each.fact
    ]
    caption = tr(
        "Choices made: {made}. Those that could have been better: {weak}.",
        made=len(decisions),
        weak=len(rows),
    )
    return Table((), rows, caption, columns=Decision._fields, records=decisions)


def summary(decisions: Sequence[Decision], seat: int, player: str, *, exact: bool) -> str:
    own = [decision for decision in decisions if decision.seat == seat]
    if not own:
        return tr("{player} had no decision to make.", player=player)
    if mistakes := [decision for decision in own if decision.mistake]:
        judged = tr_plural(
            "{player} made {n} decision, and {count} could have been better.",
            "{player} made {n} decisions, and {count} could have been better.",
            len(own),
            player=player,
            count=len(mistakes),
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
