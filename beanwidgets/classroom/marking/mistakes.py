"""The wrong answers that students usually give, worked out for one position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from ...jumble import Jumble
from ...jumble.probability.chances import fraction, grabs_count
from ...jumble.probability.questions import referee_of
from ...jumble.rules.names import NUMBERS
from ...moonbeans import MoonBeans
from ...moonbeans.rules.tokens import CHAMELEON, MONSTER

Mistakes = dict[Fraction, str]

COMPLEMENT = "That is the chance that it does not happen. Take your answer away from 1."
ODDS = "That compares ways it happens with ways it does not. Divide by all the ways instead."
REPLACEMENT = (
    "That is the chance with replacement. The first token stays face up, so the second is "
    "chosen from one token fewer."
)
ONE_ORDER = "That counts one order only. Either token could be flipped first, so count both."
_FACES = {**NUMBERS, 8: "eight"}


def jumble(game: Jumble, event: str, seat: int, answer: Fraction) -> Mistakes:
    rules = game.state.rules
    weights, colors = rules.dice[seat], rules.faces[:-1]
    die = {face: Fraction(w, sum(weights)) for face, w in zip(rules.faces, weights, strict=True)}
    lacking = [color for color in colors if color not in game.hands[seat]]
    plain = die["wild"] if event == "wild" else sum((die[c] for c in lacking), Fraction(0))
    found: Mistakes = {}
    if event == "cancel":
        match = sum((p * p for p in die.values()), Fraction(0))
        found[(rules.players - 1) * match] = (
            "Adding the chances of matching each other die counts twice the rolls that match "
            "more than one. Find the chance of matching none, and take it from 1."
        )
        found[match] = "That is the chance of matching one particular die. Any other die will do."
        found[die.get("red", die["green"]) ** 2] = (
            "That is the chance that two dice both show one named face. Any face will do."
        )
    elif answer and grabs_count(rules, event):
        by_the_roll = fraction(referee_of(game.playthrough), game.state, event, seat)
        found[by_the_roll] = "That is the chance from the die alone. A Wild Hand keeps its card."
    elif answer:
        found[plain] = (
            "That is right for the die alone. In the advanced game, no other die may match it."
        )
        if event != "wild":
            found[Fraction(len(lacking), len(colors))] = (
                f"The die has {_FACES[len(die)]} faces: do not forget the Wild Hand."
            )
            found[1 - die["wild"] - plain] = (
                "That counts the colours already held. A new card is a colour that is missing."
            )
        as_if_fair = Fraction(1 if event == "wild" else len(lacking), len(die))
        found.setdefault(
            as_if_fair, "The faces of this die are not equally likely. Use their weights."
        )
    return found


def moonbeans(
    game: MoonBeans, test: Callable[[str, str], bool], slots: Sequence[int], answer: Fraction
) -> Mistakes:
    state = game.state
    pool, size = state.pool, len(state.table)
    firsts = {state.seen[state.up[0]]: 1} if state.up else pool
    starts = sum(firsts.values())

    def chance(wanted: Callable[[str, str], bool], *, replaced: bool = False) -> Fraction:
        gone = 0 if replaced else 1
        ways = sum(
            n * (m - gone if a == b else m)
            for a, n in firsts.items()
            for b, m in pool.items()
            if wanted(a, b)
        )
        return Fraction(ways, starts * (size - gone))

    found: Mistakes = {}
    if slots:
        found[chance(test)] = (
            "That is the chance for a random flip. Use what has been seen to rule tokens out."
        )
        return found
    found[chance(test, replaced=True)] = REPLACEMENT
    found.setdefault(
        chance(test, replaced=True) * size / (size - 1) if state.up else answer * (size - 1) / size,
        "Check both the top and the bottom: one token is already up, and cannot be flipped again.",
    )
    if state.up:
        found.setdefault(answer * (size - 1) / size, REPLACEMENT)
        return found
    if test(MONSTER, "red"):
        one = Fraction(pool[MONSTER], size)
        found[2 * one] = (
            "Adding the two flips counts two monsters twice. Try 1 minus the chance of none."
        )
        found[one] = "That is the chance for one flip. There are two."
    elif not any(test(kind, kind) for kind in pool):
        found[answer / 2] = found[chance(test, replaced=True) / 2] = ONE_ORDER
    else:
        found[answer / 2] = (
            "Count the same way on the top and the bottom: both in order, or neither."
        )
        found[chance(lambda a, b: test(a, b) and a == b != CHAMELEON)] = found[
            chance(lambda a, b: test(a, b) and a == b)
        ] = "Do not forget the chameleons: one makes a pair with any bean."
        if test("red", "red"):
            found[chance(lambda a, b: test(a, b) or a == b)] = "Two monsters are not a pair."
    return found
