"""A review in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...core.display import percent
from ...core.errors import count
from ...core.game import Game
from ...core.log import Moment
from ...core.players import whose
from ...core.rounding import Rounded
from ...jumble import Roll, chances
from ...moonbeans import Flip, Resolve
from ...moonbeans.story import pair_name
from .values import Decision, Floats


def one_in(chance: Fraction) -> str:
    if chance.denominator > 100:
        return f"a chance of {percent(chance)}"
    return f"a chance of {chance.numerator} in {chance.denominator}"


def sentence(game: Game[Any], moment: Moment[Any]) -> str:
    if isinstance(moment.event, Flip):
        return f"{game.players[moment.event.seat]} chose slot {moment.event.slot}."
    return game._tell(moment)


def turning_point(game: Game[Any], line: Sequence[Moment[Any]], wins: Floats, i: int) -> str:
    """The event that leads to moment `i`: what it was, how likely, and what it did."""
    names, state, event = game.players, line[i - 1].state, line[i].event
    change = wins[i] - wins[i - 1]
    seat = int(change.argmax())
    what = sentence(game, line[i])
    if isinstance(event, Roll):
        what = _key_die(state, event, names, seat, int(change.argmin()))
    elif event in (weights := state.rules.chances(state)):  # A person's shout is not listed.
        chance = Fraction(weights[event], sum(weights.values()))
        what = f"{what.removesuffix('.')} ({one_in(chance)})."
        if i + 1 < len(line) and isinstance(line[i + 1].event, Resolve):
            what += f" {game._tell(line[i + 1])}"
    then = game._of(game._record.at(line[i]))
    number = then._length() + (game.unit == "turn" and bool(state.phase != "turn_up"))
    return (
        f"{game.unit.capitalize()} {number}: {what} That took {whose(names[seat])} chance to win "
        f"from {Rounded(wins[i - 1][seat]):.0%} to {Rounded(wins[i][seat]):.0%}."
    )


def _key_die(state: Any, roll: Roll, names: Sequence[str], gainer: int, loser: int) -> str:
    result = state.rules.results(state, roll)[gainer]
    did = {
        "finish": f"drew {roll.faces[gainer]}, the last card",
        "draw": f"drew a new card, {roll.faces[gainer]}",
        "wild": "rolled a Wild Hand",
    }
    if result in did:
        return f"{names[gainer]} {did[result]} ({one_in(chances.fraction(state, result, gainer))})."
    drawn = chances.fraction(state, "draw", loser)
    if state.rules.results(state, roll)[loser] in did:
        return (
            f"{names[gainer]} drew nothing ({one_in(1 - chances.fraction(state, 'draw', gainer))})."
        )
    return f"{names[loser]} drew nothing ({one_in(1 - drawn)})."


def _move(move: Any, names: Sequence[str]) -> str:
    if isinstance(move, int):
        return f"slot {move}"
    if isinstance(move[0], int):
        return f"{whose(names[move[0]])} {move[1]} card"
    return f"the {pair_name(move)}"


def verdict(decision: Decision, names: Sequence[str]) -> str:
    if not decision.loss:
        judged = "No move that was compared did better."
    else:
        error = f" ± {Rounded(decision.error * 100):.1f}" if decision.error else ""
        gap = f"{Rounded(decision.loss * 100):.{1 if decision.error else 3}f}{error} points in 100"
        better = _move(decision.best, names)
        judged = (
            f"Better was {better}, by {gap}."
            if decision.mistake
            else f"Against {better}, the gap of {gap} is within the noise."
        )
    return f"{decision.fact} {judged}".strip()


def summary(decisions: Sequence[Decision], seat: int, name: str, *, exact: bool) -> str:
    own = [decision for decision in decisions if decision.seat == seat]
    mistakes = [decision for decision in own if decision.mistake]
    if not own:
        return f"{name} had no decision to make."
    made = f"{name} made {count(len(own), 'decision')}"
    facts = sum(bool(decision.fact) for decision in own)
    passed = f" {facts} passed over something that had been seen." if facts else ""
    if not mistakes:
        none = "none could be bettered" if exact else "none was clearly a mistake"
        return f"{made}: {none}.{passed}"
    cost = sum(decision.loss for decision in mistakes) * 100
    return (
        f"{made}: {len(mistakes)} could be bettered, "
        f"by {Rounded(cost):.2f} points in 100 in all.{passed}"
    )
