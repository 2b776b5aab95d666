"""Exact chances for the coming round, summed from the rules' list of rolls."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from ..core.chance import Chance, Step
from ..core.errors import listing
from ..core.happenings import Event
from ..core.players import whom
from .dice import COLORS, FACES, WILD
from .rules import Rules, rolls
from .state import Roll, State

EVENTS = ("draw", "wild", "cancel", "finish")
_ASKS = {
    "draw": "a new card",
    "wild": "a Wild Hand",
    "cancel": "a cancelled roll",
    "finish": "the fifth card",
}


@lru_cache(maxsize=32)
def _face_weights(rules: Rules) -> list[Counter[str | None]]:
    """For each seat, the weight of the rolls that leave it each face after cancelling."""
    weights: list[Counter[str | None]] = [Counter() for _ in range(rules.players)]
    for roll, weight in rolls(rules.dice):
        for seat, face in enumerate(rules.effective(roll.faces)):
            weights[seat][face] += weight
    return weights


def _wanted(state: State, event: str, seat: int) -> list[str | None]:
    lacking: list[str | None] = [color for color in COLORS if color not in state.hands[seat]]
    if event in ("wild", "cancel"):
        return [WILD if event == "wild" else None]
    return lacking if event == "draw" or len(lacking) == 1 else []


def fraction(state: State, event: str, seat: int) -> Fraction:
    weights = _face_weights(state.rules)[seat]
    return Fraction(sum(weights[face] for face in _wanted(state, event, seat)), weights.total())


def chance(state: State, event: str, seat: int, name: str) -> Chance:
    rules = state.rules
    value = fraction(state, event, seat)
    working = _working(state, event, seat)
    counted = ""
    if set(rules.die) <= {0, 1}:
        dice = rules.players if rules.advanced else 1
        total = sum(rules.die) ** dice
        counted = f"{value * total} of {total} {'faces' if dice == 1 else 'rolls'}"
    question = f"The chance of {_ASKS[event]} for {whom(name)} in the next round."
    return Chance(value, question=question, working=working, counted=counted)


def _working(state: State, event: str, seat: int) -> list[Step]:
    rules = state.rules
    weight = dict(zip(FACES, rules.die, strict=True))
    total, others = sum(rules.die), rules.players - 1
    cancels = rules.advanced and others > 0
    faces = [face for face in _wanted(state, event, seat) if face is not None]
    if event == "cancel":
        if not cancels:
            return [Step("Rolls cancel only in the advanced game, between players", "0")]
        faces = [face for face in FACES if weight[face]]
    elif not faces:
        lacking = len(COLORS) - len(state.hands[seat])
        return [Step(f"{lacking} colours are missing, and a round gives at most one", "0")]

    def shows(group: list[str]) -> str:
        return f"{sum(weight[face] for face in group)}/{total}"

    def alone(face_weight: int) -> str:
        return " × ".join([f"{total - face_weight}/{total}"] * others)

    if not cancels:
        parts = " + ".join(shows([face]) for face in faces)
        added = f"{parts} = {shows(faces)}" if len(faces) > 1 else parts
        return [Step(f"The die shows {listing(faces, 'or')}", added)]

    steps, terms = [], []
    differ = "the other die differs" if others == 1 else f"the {others} other dice differ"
    for w in dict.fromkeys(weight[face] for face in faces):
        group = [face for face in faces if weight[face] == w]
        terms.append(Fraction(w * len(group), total) * Fraction(total - w, total) ** others)
        what = "any face" if len(group) == len(FACES) else listing(group, "or")
        steps.append(
            Step(
                f"The die shows {what}, and {differ}", f"{shows(group)} × {alone(w)} = {terms[-1]}"
            )
        )
    if len(terms) > 1:
        steps.append(Step("Add them", f"{' + '.join(map(str, terms))} = {sum(terms)}"))
    if event == "cancel":
        steps.append(Step("Cancelled is everything else", f"1 − {sum(terms)} = {1 - sum(terms)}"))
    return steps


#: Rows of (observed, expected), by face and then by event.
Counts = dict[str, tuple[int, float]]
NO_COUNTS: Counts = dict.fromkeys((*FACES, "new card", "cancelled"), (0, 0.0))


def add_counts(counts: Counts, before: State, event: Event) -> Counts:
    """Add one event to what has been observed, and to what was expected just before it."""
    if not isinstance(event, Roll):
        return counts
    rules = before.rules
    results, seats = rules.results(before, event), range(rules.players)
    new = {
        face: (event.faces.count(face), rules.players * weight / sum(rules.die))
        for face, weight in zip(FACES, rules.die, strict=True)
    }
    for row, kind, hits in (
        ("new card", "draw", results.count("draw") + results.count("finish")),
        ("cancelled", "cancel", results.count("cancel")),
    ):
        new[row] = hits, float(sum(fraction(before, kind, seat) for seat in seats))
    return {row: (seen + new[row][0], mean + new[row][1]) for row, (seen, mean) in counts.items()}
