"""Jumble in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.definition import narration
from ...core.errors import count, listing
from ...core.game.log import LogEntry
from ...core.game.players import whose
from ...core.game.playthrough import Playthrough
from ..rules.dice import WILD, in_order
from ..rules.events import Grab, Move, Roll, Shout
from ..rules.names import NUMBERS, ORDINALS
from ..rules.rules import State
from . import picture

_ROLLS = {
    "cancel": "{name} rolled {face}, cancelled.",
    "wild": "{name} rolled a Wild Hand.",
    "late wild": "{name} rolled a Wild Hand, too late.",
    "idle wild": "{name} rolled a Wild Hand, with nothing to take.",
    "held": "{name} already had {face}.",
    "nothing": "{name} rolled {face}, and drew nothing.",
    "draw": "{name} drew {face}.",
    "finish": "{name} drew {face}, the {last} colour.",
}


class Narration(narration.Narration[State]):
    def status(self, record: Playthrough[State]) -> str:
        state = record.state
        names = record.names
        if ending := record.ending:
            winners = listing(names[seat] for seat in ending.winners)
            return f"{winners} won!" if winners else "The game is over, with no winner."
        if state.finishers:
            finishers = listing(names[seat] for seat in state.finishers)
            return f"{finishers} have all {NUMBERS[state.rules.colors]}. First to shout wins!"
        if record.to_act is None:
            return f"It is {whose(names[state.caller])} call: Ready, Set, Roll!"
        taker = whose(names[record.to_act])
        if state.rules.keep or record.referee.changed:
            return f"Wild Hand! It is {taker} turn to take a card."
        return f"Wild Hand! It is {taker} turn to send a card back."

    def sentence(
        self, record: Playthrough[State], before: LogEntry[State], after: LogEntry[State]
    ) -> str:
        event = after.event
        if isinstance(event, Roll):
            return _roll(before.state, event, after.state, record.names)
        if isinstance(event, Grab):
            return _grab(before.state, event, after.state, record.names)
        return _shout(before.state, event, record.names)

    def what_next(self, record: Playthrough[State]) -> str:
        if record.ending:
            return record.status
        if record.state.finishers:
            return "Say who shouted first with game.shout(player)."
        if record.to_act is None:
            return "Roll with game.roll()."
        seat, color = record.legal_moves[0]
        return f"{record.status} For example: game.grab({seat}, {color!r})."

    def move_name(self, record: Playthrough[State], move: Move) -> str:
        seat, color = move
        return f"{whose(record.names[seat])} {color} card"

    def recap(self, games: Sequence[Playthrough[State]]) -> str:
        events = [moment.event for game in games for moment in game.now.line()[1:]]
        rolls = [event.faces for event in events if isinstance(event, Roll)]
        if not rolls:
            return ""
        wilds = [
            f"{name} {sum(faces[seat : seat + 1] == (WILD,) for faces in rolls)}"
            for seat, name in enumerate(games[-1].names)
        ]
        return f"Wild Hands rolled in {count(len(rolls), 'round')}: {', '.join(wilds)}."

    def still(self, record: Playthrough[State]) -> str:
        return picture.still(record.state, record.names, record.status)


def _roll(before: State, roll: Roll, after: State, names: Sequence[str]) -> str:
    sentences = []
    for seat, result in enumerate(before.rules.results(before, roll)):
        name, face, hand = names[seat], roll.faces[seat], before.hands[seat]
        if result == "wild" and seat not in after.wilds:
            result = "late wild" if after.finishers else "idle wild"
        # The rest can come only from rules that a user has changed.
        if result == "held" and face not in hand:
            result = "nothing"
        if result == "finish" and len(after.hands[seat]) < before.rules.colors:
            result = "draw"
        drawn = listing(in_order(after.hands[seat] - hand)) or face
        last = ORDINALS[before.rules.colors]
        sentences.append(_ROLLS[result].format(name=name, face=drawn, last=last))
        if lost := hand - after.hands[seat]:
            sentences.append(f"{name} lost {listing(in_order(lost))}.")
    return " ".join(sentences)


def _grab(before: State, grab: Grab, after: State, names: Sequence[str]) -> str:
    taker, (victim, color) = names[grab.seat], grab.move
    if victim == grab.seat:
        return f"{taker} sent their own {color} card back to the centre."
    owner = whose(names[victim])
    if color in after.hands[grab.seat] - before.hands[grab.seat]:
        return f"{taker} took {owner} {color} card, and kept it."
    if color in after.hands[victim]:
        return f"{taker} chose {owner} {color} card."
    return f"{taker} sent {owner} {color} card back to the centre."


def _shout(before: State, shout: Shout, names: Sequence[str]) -> str:
    name, together = names[shout.seat], listing(names[seat] for seat in before.finishers)
    if len(before.finishers) == 1:
        if len(before.hands[shout.seat]) < before.rules.colors:
            return f"“Jellybean Jumble!” {name} finished."
        return f"“Jellybean Jumble!” {name} got all {NUMBERS[before.rules.colors]} colours."
    if shout.called:
        return f"{together} finished together. {name} shouted first: “Jellybean Jumble!”"
    return f"{together} finished together. {name} won the drawing of lots: “Jellybean Jumble!”"
