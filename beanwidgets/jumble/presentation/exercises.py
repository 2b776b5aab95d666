"""Jumble's positions as exercises, with the wrong answers that students usually give."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ...core.arguments import one_of
from ...core.definition import exercises
from ...core.definition.exercises import Mistakes
from ...core.errors import BeanError
from ...core.game.playthrough import Playthrough
from ...core.probability.chance import Chance
from ...core.text.variants import YOU
from ...core.text.words import joined, listing, piece_name, sentences, tr, tr_as
from ..probability.chances import EVENTS, fraction, grabs_count
from ..probability.questions import Questions, referee_of
from ..rules.dice import FAIR, Die, in_order
from ..rules.names import NUMBERS
from ..rules.rules import Rules, State
from .picture import still


class Exercises(exercises.Exercises[State]):
    def position(self, record: Playthrough[State]) -> tuple[str, str]:
        state, names = record.state, record.names
        hands = joined("; ", map(_holding, names, state.hands))
        said = [
            tr("Advanced Jumble. {hands}.", hands=hands)
            if state.rules.advanced
            else tr("Basic Jumble. {hands}.", hands=hands)
        ]
        said += _dice(state.rules, names)
        if state.rules.keep:
            player = names[state.caller]
            said.append(
                tr(
                    "It is {player}'s call. A Wild Hand keeps the card that it takes. People "
                    "take a winning card if they can, or else one from whoever holds the most, "
                    "and prefer a colour that they lack.",
                    player=player,
                )
            )
        return still(state, names, record.status), sentences(*said)

    def ask(
        self, record: Playthrough[State], event: object, seat: int, slots: object
    ) -> tuple[Chance, Mistakes]:
        name = one_of(event, "event", EVENTS)
        answer = Questions().chance(record, name, seat)
        if not isinstance(answer, Chance):
            raise BeanError(f"That chance has no exact answer to mark. {answer.method}")
        return answer, _mistakes(record, name, seat, answer)


def _holding(player: str, hand: frozenset[str]) -> str:
    cards = listing(map(piece_name, in_order(hand))) or tr("no cards")
    return (
        tr("You hold {cards}", cards=cards)
        if player == YOU
        else tr("{name} holds {cards}", name=player, cards=cards)
    )


def _dice(rules: Rules, names: Sequence[str]) -> list[str]:
    """Whatever is unusual about the dice."""

    def listed(die: Die) -> str:
        return listing(
            joined(" ", [piece_name(face), n]) for face, n in zip(rules.faces, die, strict=True)
        )

    if len(set(rules.dice)) > 1:
        owned = zip(names, rules.dice, strict=True)
        return [
            tr("The weights of {player}'s die are {weights}.", player=name, weights=listed(weights))
            for name, weights in owned
        ]
    return (
        []
        if rules.die == FAIR
        else [tr("The die's weights are {weights}.", weights=listed(rules.die))]
    )


_FACES = {**NUMBERS, 8: tr_as("colours", "eight")}


def _mistakes(record: Playthrough[State], event: str, seat: int, answer: Fraction) -> Mistakes:
    rules = record.state.rules
    weights, colors = rules.dice[seat], rules.faces[:-1]
    die = {face: Fraction(w, sum(weights)) for face, w in zip(rules.faces, weights, strict=True)}
    lacking = [color for color in colors if color not in record.state.hands[seat]]
    plain = die["wild"] if event == "wild" else sum((die[c] for c in lacking), Fraction(0))
    found: Mistakes = {}
    if event == "cancel":
        match = sum((p * p for p in die.values()), Fraction(0))
        found[(rules.players - 1) * match] = tr(
            "Adding the chances of matching each other die counts twice the rolls that match "
            "more than one. Find the chance of matching none, and take it from 1."
        )
        found[match] = tr(
            "That is the chance of matching one particular die. Any other die will do."
        )
        found[die.get("red", die["green"]) ** 2] = tr(
            "That is the chance that two dice both show one named face. Any face will do."
        )
    elif answer and grabs_count(rules, event):
        by_the_roll = fraction(referee_of(record), record.state, event, seat)
        found[by_the_roll] = tr(
            "That is the chance from the die alone. A Wild Hand keeps its card."
        )
    elif answer:
        found[plain] = tr(
            "That is right for the die alone. In the advanced game, no other die may match it."
        )
        if event != "wild":
            number = _FACES[len(die)]
            found[Fraction(len(lacking), len(colors))] = tr(
                "The die has {number} faces: do not forget the Wild Hand.", number=number
            )
            found[1 - die["wild"] - plain] = tr(
                "That counts the colours already held. A new card is a colour that is missing."
            )
        as_if_fair = Fraction(1 if event == "wild" else len(lacking), len(die))
        found.setdefault(
            as_if_fair, tr("The faces of this die are not equally likely. Use their weights.")
        )
    return found
