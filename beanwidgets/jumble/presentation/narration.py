"""Jumble in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.definition import narration
from ...core.definition.narration import how_it_ended
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.text.variants import YOU
from ...core.text.words import joined, listing, piece_name, sentences, tr, tr_plural
from ..rules.dice import WILD, in_order
from ..rules.events import Grab, Move, Roll, Shout
from ..rules.names import NUMBERS, ORDINALS
from ..rules.rules import State
from . import picture, tables


class Narration(narration.Narration[State]):
    def status(self, record: Playthrough[State]) -> str:
        state = record.state
        names = record.names
        if record.ending:
            return how_it_ended(record)
        if state.finishers:
            number = NUMBERS[state.rules.colors]
            finishers = listing(names[seat] for seat in state.finishers)
            return tr(
                "{finishers} have all {number}. First to shout wins!",
                finishers=finishers,
                number=number,
            )
        if record.to_act is None:
            return tr("It is {player}'s call: Ready, Set, Roll!", player=names[state.caller])
        player = names[record.to_act]
        if state.rules.keep or record.referee.changed:
            return tr("Wild Hand! It is {player}'s turn to take a card.", player=player)
        return tr("Wild Hand! It is {player}'s turn to send a card back.", player=player)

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
        if record.names[seat] == YOU:
            return tr("your {color} card", color=piece_name(color))
        return tr("{name}'s {color} card", name=record.names[seat], color=piece_name(color))

    def shown_state(self, record: Playthrough[State]) -> State:
        return tables.Position.of(record.state, record.names, record.status)

    def recap(self, games: Sequence[Playthrough[State]]) -> str:
        events = [moment.event for game in games for moment in game.now.line()[1:]]
        rolls = [event.faces for event in events if isinstance(event, Roll)]
        if not rolls:
            return ""
        wilds = [
            joined(" ", [name, sum(faces[seat : seat + 1] == (WILD,) for faces in rolls)])
            for seat, name in enumerate(games[-1].names)
        ]
        counts = joined(", ", wilds)
        return tr_plural(
            "Wild Hands rolled in {n} round: {counts}.",
            "Wild Hands rolled in {n} rounds: {counts}.",
            len(rolls),
            counts=counts,
        )

    def still(self, record: Playthrough[State]) -> str:
        return picture.still(record.state, record.names, record.status)


def _roll(before: State, roll: Roll, after: State, names: Sequence[str]) -> str:
    said = []
    for seat, result in enumerate(before.rules.results(before, roll)):
        said.append(_one_die(before, after, seat, result, roll.faces[seat], names[seat]))
        if lost := before.hands[seat] - after.hands[seat]:
            player, colors = names[seat], listing(map(piece_name, in_order(lost)))
            said.append(tr("{player} lost {colors}.", player=player, colors=colors))
    return sentences(*said)


def _one_die(before: State, after: State, seat: int, result: str, face: str, player: str) -> str:
    gained = in_order(after.hands[seat] - before.hands[seat])
    color = listing(map(piece_name, gained or [face]))
    if result == "cancel":
        return tr("{player} rolled {color}, cancelled.", player=player, color=color)
    if result == "wild" and seat in after.wilds:
        return tr("{player} rolled a Wild Hand.", player=player)
    if result == "wild" and after.finishers:
        return tr("{player} rolled a Wild Hand, too late.", player=player)
    if result == "wild":
        return tr("{player} rolled a Wild Hand, with nothing to take.", player=player)
    if result == "held" and face in before.hands[seat]:
        return tr("{player} already had {color}.", player=player, color=color)
    if result == "held":  # Only under rules that a user has changed.
        return tr("{player} rolled {color}, and drew nothing.", player=player, color=color)
    if result == "finish" and len(after.hands[seat]) == before.rules.colors:
        last = ORDINALS[before.rules.colors]
        return tr(
            "{player} drew {color}, the {last} colour.", player=player, color=color, last=last
        )
    return tr("{player} drew {color}.", player=player, color=color)


def _grab(before: State, grab: Grab, after: State, names: Sequence[str]) -> str:
    victim, card = grab.move
    player, owner, color = names[grab.seat], names[victim], piece_name(card)
    if victim == grab.seat:
        return tr(
            "{player} sent their own {color} card back to the centre.", player=player, color=color
        )
    if card in after.hands[grab.seat] - before.hands[grab.seat]:
        return tr(
            "{player} took {owner}'s {color} card, and kept it.",
            player=player,
            owner=owner,
            color=color,
        )
    if card in after.hands[victim]:
        return tr("{player} chose {owner}'s {color} card.", player=player, owner=owner, color=color)
    return tr(
        "{player} sent {owner}'s {color} card back to the centre.",
        player=player,
        owner=owner,
        color=color,
    )


def _shout(before: State, shout: Shout, names: Sequence[str]) -> str:
    player, finishers = names[shout.seat], listing(names[seat] for seat in before.finishers)
    number = NUMBERS[before.rules.colors]
    if len(before.finishers) == 1:
        if len(before.hands[shout.seat]) < before.rules.colors:
            return tr("“Jellybean Jumble!” {player} finished.", player=player)
        return tr(
            "“Jellybean Jumble!” {player} got all {number} colours.", player=player, number=number
        )
    if shout.called:
        return tr(
            "{finishers} finished together. {player} shouted first: “Jellybean Jumble!”",
            finishers=finishers,
            player=player,
        )
    return tr(
        "{finishers} finished together. {player} won the drawing of lots: “Jellybean Jumble!”",
        finishers=finishers,
        player=player,
    )
