"""Jumble in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.errors import listing
from ..core.happenings import Event
from ..core.players import whose
from .state import Grab, Roll, Shout, State

_RESULTS = {
    "cancel": "rolled {face}, cancelled",
    "wild": "rolled a Wild Hand",
    "held": "already had {face}",
    "draw": "drew {face}",
    "finish": "drew {face}, the fifth colour",
}


def tell(before: State, event: Event, names: Sequence[str]) -> str:
    if isinstance(event, Roll):
        results = before.rules.results(before, event)
        after = before.rules.apply(before, event)
        parts = []
        for seat, (face, result) in enumerate(zip(event.faces, results, strict=True)):
            idle = ""
            if result == "wild" and seat not in after.wilds:
                idle = ", too late" if after.finishers else ", with nothing to take"
            parts.append(f"{names[seat]} {_RESULTS[result].format(face=face)}{idle}.")
        return " ".join(parts)
    if isinstance(event, Grab):
        victim, color = event.move
        owner = "their own" if victim == event.seat else whose(names[victim])
        return f"{names[event.seat]} sent {owner} {color} card back to the centre."
    assert isinstance(event, Shout)
    if len(before.finishers) == 1:
        return f"“Jellybean Jumble!” {names[event.seat]} got all five colours."
    how = "shouted first" if event.called else "won the drawing of lots"
    together = listing(names[seat] for seat in before.finishers)
    return f"{together} finished together. {names[event.seat]} {how}: “Jellybean Jumble!”"


def status(state: State, names: Sequence[str]) -> str:
    if state.winner is not None:
        return f"{names[state.winner]} won!"
    if state.finishers:
        return f"{listing(names[s] for s in state.finishers)} have all five. First to shout wins!"
    if state.to_act is not None:
        return f"Wild Hand! It is {whose(names[state.to_act])} turn to send a card back."
    return f"It is {whose(names[state.caller])} call: Ready, Set, Roll!"
