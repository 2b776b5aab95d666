"""What a flip would do, in the game's words. Each reason can follow "it"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...core.display.html import one_in
from ...core.game.playthrough import Playthrough
from ...core.text.words import joined, listing, tr, tr_plural
from ..bots.built_in import Forgetful
from ..rules.cards import card_name
from ..rules.rules import State, recipe_for, result_of
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import MONSTER, is_pair, pair_of
from .narration import pair_name

#: More kinds than this are counted, and not named.
_MOST_NAMED = 3


_ONE = {
    "red": tr("a red"),
    "yellow": tr("a yellow"),
    "orange": tr("an orange"),
    "green": tr("a green"),
    "blue": tr("a blue"),
    "violet": tr("a violet"),
    "black": tr("a black"),
    "dots": tr("a dotted bean"),
    "stripes": tr("a striped bean"),
    "rainbow": tr("a rainbow"),
    "lightning": tr("a lightning bean"),
    "chameleon": tr("a chameleon"),
    "monster": tr("a monster"),
}


class Take(NamedTuple):
    """A pair or a recipe that two seen tokens make. The best sorts last."""

    is_pair: bool
    points: int
    name: str
    slots: tuple[int, int]


def one(kind: str) -> str:
    """A token, as in "where a red is"."""
    return _ONE[kind]


def takes_with(state: State, slot: int, seat: int) -> list[Take]:
    """All that a seen token makes with another, for this seat."""
    seen, takes = state.seen, []
    menu, beans = state.menus[seat], collection(state.pairs[seat])
    for other, kind in seen.items():
        pair = pair_of(seen[slot], kind)
        if other != slot and is_pair(*pair):
            gain = menu_points(menu, changed(beans, pair, 1)) - menu_points(menu, beans)
            takes.append(Take(True, gain, pair_name(pair), (slot, other)))
        elif other != slot and (recipe := recipe_for(state, *pair)):
            takes.append(Take(False, recipe.points, card_name(recipe), (slot, other)))
    return takes


def best_take(state: State, slot: int) -> Take | None:
    """The best that flipping this slot is sure to start, or to complete."""
    takes = takes_with(state, slot, state.seat) if slot in state.seen else []
    return max((t for t in takes if not state.up or t.slots[1] == state.up[0]), default=None)


def as_a_sentence(clauses: Sequence[str]) -> str:
    """Some of a flip's reasons, as "It does this; it does that."."""
    first, *later = clauses
    more = (tr("it {does}", does=clause) for clause in later)
    return tr("It {does}.", does=joined("; ", [first, *more]))


def reasons(record: Playthrough[State], slot: int) -> list[str]:
    """What a flip would do, the most important first."""
    state = record.state
    kind = state.seen.get(slot)
    first = state.seen[state.up[0]] if state.up else None
    if record.referee.changed:  # Nothing can be said of what a user's rules make of it.
        return [
            tr("shows a new token") if kind is None else tr("shows {kind} again", kind=one(kind))
        ]
    if take := best_take(state, slot):
        worth = (
            tr_plural("{n} point", "{n} points", take.points)
            if take.points
            else tr("towards a later dish")
        )
        if first is None:
            return [
                tr(
                    "starts {take} with slot {slot}, {worth}",
                    take=take.name,
                    slot=take.slots[1],
                    worth=worth,
                )
            ]
        return [tr("completes {take}, {worth}", take=take.name, worth=worth)]
    if first == MONSTER:
        if kind is None and (monsters := _chance(state, lambda kind: kind == MONSTER)):
            return [tr("risks a second monster ({chance})", chance=one_in(monsters))]
        return [tr("risks no second monster")]
    parts = _blind(record, first) if kind is None else _seen_again(record, slot, first)
    if passed := max(
        filter(None, (best_take(state, other) for other in state.slots)), default=None
    ):
        parts.insert(0, tr("passes over {passed}", passed=passed.name))
    return parts


def _chance(state: State, counts: Callable[[str], bool]) -> Fraction:
    """For a token that has not been seen."""
    unseen = state.unseen
    return Fraction(sum(n for kind, n in unseen.items() if counts(kind)), sum(unseen.values()))


def _rival(record: Playthrough[State]) -> str | None:
    names = record.names
    return names[(record.state.seat + 1) % len(names)] if len(names) > 1 else None


def _seen_again(record: Playthrough[State], slot: int, first: str | None) -> list[str]:
    state = record.state
    kind, player = state.seen[slot], _rival(record)
    if first is None:
        partner = _chance(state, lambda other: is_pair(kind, other)) if state.unseen else 0
        parts = [tr("shows {kind} whose partner has not been seen", kind=one(kind))]
        if partner:
            chance = one_in(Fraction(partner))
            parts.append(tr("needs a lucky second flip for a pair ({chance})", chance=chance))
    else:
        parts = [tr("misses")]
    if player is None:
        return parts
    bot = record.bots[(state.seat + 1) % len(record.bots)]
    if isinstance(bot, Forgetful) and slot not in bot.remembers(state):
        return [*parts, tr("would show {player} where {kind} is", player=player, kind=one(kind))]
    return parts if first is None else [_why_miss(record, first)]


def _why_miss(record: Playthrough[State], first: str) -> str:
    """A token that is known not to match is safe from what a new one might do."""
    state, player = record.state, _rival(record)
    if not state.unseen:
        return tr("misses")
    dangers = []
    if player and (gifts := _gifts(state, first)):
        chance = one_in(_chance(state, lambda kind: kind in gifts))
        dangers.append(tr("show {player} a pair ({chance})", player=player, chance=chance))
    if monsters := _chance(state, lambda kind: kind == MONSTER):
        dangers.append(tr("wake a monster ({chance})", chance=one_in(monsters)))
    if dangers:
        return tr(
            "misses on purpose, because a new token could {danger}", danger=listing(dangers, "or")
        )
    if player:
        return tr("misses on purpose, because a new token would tell {player} more", player=player)
    return tr("misses")


def _gifts(state: State, first: str) -> list[str]:
    """The unseen kinds that would not pair with `first`, and would lay a pair open."""
    waiting = {kind for slot, kind in state.seen.items() if slot not in state.up}
    return [
        kind
        for kind in state.unseen
        if result_of(state, first, kind) in ("miss", "recipe")
        and any(is_pair(kind, other) for other in waiting)
    ]


def _blind(record: Playthrough[State], first: str | None) -> list[str]:
    state = record.state
    waiting = {kind for slot, kind in state.seen.items() if slot not in state.up}
    partners = waiting if first is None else {first}

    def result(kind: str) -> str:
        results = {result_of(state, kind, other) for other in partners}
        best = (each for each in ("pair", "recipe") if each in results)
        return "monster" if kind == MONSTER else next(best, "miss")

    parts = [tr("shows a new token")] if first is None else []
    if chance := _chance(state, lambda kind: result(kind) == "pair"):
        parts.append(
            tr("is sure to make a pair")
            if chance == 1
            else tr("may make a pair ({chance})", chance=one_in(chance))
        )
    if chance := _chance(state, lambda kind: result(kind) == "recipe"):
        parts.append(
            tr("is sure to make a recipe")
            if chance == 1
            else tr("may make a recipe ({chance})", chance=one_in(chance))
        )
    parts = parts or [tr("cannot make a pair or a recipe")]
    if chance := _chance(state, lambda kind: kind == MONSTER):
        parts.append(
            tr("wakes a monster")
            if chance == 1
            else tr("risks a monster ({chance})", chance=one_in(chance))
        )
    gifts = [] if first is None else _gifts(state, first)
    if gifts and (player := _rival(record)):
        chance = _chance(state, lambda kind: kind in gifts)
        what = (
            listing(map(one, gifts), "or")
            if len(gifts) <= _MOST_NAMED
            else tr("a seen bean's partner")
        )
        if chance == 1:
            parts.append(tr("would show {player} where {kind} is", player=player, kind=what))
        else:
            parts.append(
                tr(
                    "could show {player} where {what} is ({chance})",
                    player=player,
                    what=what,
                    chance=one_in(chance),
                )
            )
    return parts
