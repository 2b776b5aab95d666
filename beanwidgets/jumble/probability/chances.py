"""Exact chances for the coming roll, summed from the rules' list of rolls."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import prod

from ...core.game.rules import may_differ
from ...core.probability.chance import Chance, Step
from ...core.text.words import listing, piece_name, tr
from ..rules.dice import WILD
from ..rules.events import Roll
from ..rules.names import ORDINALS
from ..rules.referee import JumbleReferee
from ..rules.rules import Rules, State, rolls

EVENTS = ("draw", "wild", "cancel", "finish")


def in_words(referee: JumbleReferee, event: str, player: str) -> str:
    """An event as it follows "the chance of"."""
    if event == "draw":
        return tr("a new card for {player}", player=player)
    if event == "wild":
        return tr("a Wild Hand for {player}", player=player)
    if event == "cancel":
        return tr("a cancelled roll for {player}", player=player)
    last = ORDINALS[referee.rules.colors]
    return (
        tr("the winning card for {player}", player=player)
        if referee.changed
        else tr("the {last} card for {player}", last=last, player=player)
    )


def counts_as(result: str, event: str) -> bool:
    """Whether one of `Rules.results` is this event. The last card is a new card too."""
    return result == event or (result, event) == ("finish", "draw")


def happens(event: str, seat: int, before: State, step: object, after: State) -> bool:
    """Whether one step of play is this event. A card counts however it comes."""
    if event in ("wild", "cancel"):
        return isinstance(step, Roll) and before.rules.results(before, step)[seat] == event
    if after.hands[seat] <= before.hands[seat]:
        return False
    return event == "draw" or seat in after.finishers or seat in after.rules.winners(after)


def grabs_count(rules: Rules, event: str) -> bool:
    """Whether a Wild Hand's choice might bring the event about, when the roll has not."""
    return event in ("draw", "finish") and (rules.keep or may_differ(rules, "apply"))


@lru_cache(maxsize=32)
def _face_weights(rules: Rules) -> list[Counter[str | None]]:
    """For each seat, the weight of the rolls that leave it each face after cancelling."""
    weights: list[Counter[str | None]] = [Counter() for _ in range(rules.players)]
    for roll, weight in rolls(rules.dice):
        for seat, face in enumerate(rules.effective(roll.faces)):
            weights[seat][face] += weight
    return weights


@lru_cache(maxsize=64)
def _result_weights(referee: JumbleReferee, state: State) -> list[Counter[str]]:
    """For changed rules: by seat, the weight of each result, found by trying every roll."""
    weights: list[Counter[str]] = [Counter() for _ in range(referee.players)]
    for roll, weight in referee.chances(state).items():
        assert isinstance(roll, Roll)
        referee.apply(state, roll)  # If the rules fail, this says where.
        for seat, result in enumerate(referee.rules.results(state, roll)):
            weights[seat][result] += weight
    return weights


def _wanted(state: State, event: str, seat: int) -> list[str | None]:
    """The faces that bring the event about. None is a cancelled roll."""
    if event == "wild":
        return [WILD]
    if event == "cancel":
        return [None]
    lacking: list[str | None] = [c for c in state.rules.faces[:-1] if c not in state.hands[seat]]
    return lacking if event == "draw" or len(lacking) == 1 else []


def _weight(referee: JumbleReferee, state: State, event: str, seat: int) -> tuple[int, int]:
    """The weight of the rolls that bring the event about, and of all rolls."""
    if referee.changed:
        results = _result_weights(referee, state)[seat]
        return sum(n for result, n in results.items() if counts_as(result, event)), results.total()
    faces = _face_weights(state.rules)[seat]
    return sum(faces[face] for face in _wanted(state, event, seat)), faces.total()


def fraction(referee: JumbleReferee, state: State, event: str, seat: int) -> Fraction:
    """The chance that the roll itself brings the event about."""
    return Fraction(*_weight(referee, state, event, seat))


def from_the_roll(referee: JumbleReferee, state: State, event: str, seat: int, name: str) -> Chance:
    """`fraction`, with its working. It is the whole round's chance unless `grabs_count`."""
    rules = state.rules
    hits, total = _weight(referee, state, event, seat)
    value, subject = (
        Fraction(hits, total),
        tr("{what} in the next round", what=in_words(referee, event, name)),
    )
    if referee.changed:
        step = Step(
            tr("Try every roll under your rules, and add up those that do it"), f"{hits}/{total}"
        )
        even = set(referee.chances(state).values()) == {1}
        counted = tr("{hits} of {total} rolls", hits=hits, total=total) if even else ""
        return Chance(value, subject=subject, working=[step], counted=counted)
    working = _working(state, event, seat)
    return Chance(value, subject=subject, working=working, counted=_counted(rules, seat, value))


def _counted(rules: Rules, seat: int, value: Fraction) -> str:
    dice = rules.dice if rules.advanced else [rules.dice[seat]]
    if any(weight > 1 for die in dice for weight in die):
        return ""
    total = prod(map(sum, dice))
    hits = value * total
    if len(dice) == 1:
        return tr("{hits} of {total} faces", hits=hits, total=total)
    return tr("{hits} of {total} rolls", hits=hits, total=total)


def _working(state: State, event: str, seat: int) -> list[Step]:
    rules = state.rules
    die = dict(zip(rules.faces, rules.dice[seat], strict=True))
    cancels = rules.advanced and rules.players > 1
    if event == "cancel":
        if not cancels:
            return [Step(tr("Rolls cancel only in the advanced game, between players"), "0")]
        steps, stands = _with_cancelling(rules, seat, tuple(face for face in die if die[face]))
        return [*steps, Step(tr("Cancelled is everything else"), f"1 − {stands} = {1 - stands}")]
    faces = [face for face in _wanted(state, event, seat) if face is not None]
    if not faces:
        lacking = rules.colors - len(state.hands[seat])
        return [
            Step(
                tr("{lacking} colours are missing, and a round gives at most one", lacking=lacking),
                "0",
            )
        ]
    if cancels:
        return _with_cancelling(rules, seat, tuple(faces))[0]
    total = sum(die.values())
    added = " + ".join(f"{die[face]}/{total}" for face in faces)
    if len(faces) > 1:
        added = f"{added} = {sum(die[face] for face in faces)}/{total}"
    return [Step(tr("The die shows {faces}", faces=listing(map(piece_name, faces), "or")), added)]


@lru_cache(maxsize=256)
def _with_cancelling(
    rules: Rules, seat: int, faces: tuple[str, ...]
) -> tuple[list[Step], Fraction]:
    """The chance that this seat's die shows one of these faces, and that no other die does."""
    own, others = rules.dice[seat], rules.dice[:seat] + rules.dice[seat + 1 :]
    # Faces with the same weights on every die share a line of working.
    groups: dict[tuple[int, ...], list[str]] = {}
    for face in faces:
        place = rules.faces.index(face)
        groups.setdefault(tuple(die[place] for die in (own, *others)), []).append(face)
    steps, terms = [], []
    for (weight, *other_weights), group in groups.items():
        factors = [(weight * len(group), sum(own))]
        factors += [(sum(die) - w, sum(die)) for die, w in zip(others, other_weights, strict=True)]
        terms.append(prod((Fraction(*factor) for factor in factors), start=Fraction(1)))
        shown = (
            tr("any face")
            if len(group) == len(rules.faces)
            else listing(map(piece_name, group), "or")
        )
        if len(others) == 1:
            words = tr("The die shows {shown}, and the other die differs", shown=shown)
        else:
            words = tr(
                "The die shows {shown}, and the {count} other dice differ",
                shown=shown,
                count=len(others),
            )
        product = " × ".join(f"{top}/{bottom}" for top, bottom in factors)
        steps.append(Step(words, f"{product} = {terms[-1]}"))
    total = sum(terms, Fraction(0))
    if len(terms) > 1:
        steps.append(Step(tr("Add them"), f"{' + '.join(map(str, terms))} = {total}"))
    return steps, total
