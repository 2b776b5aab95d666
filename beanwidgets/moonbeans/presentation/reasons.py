"""What a flip would do, in the game's words. Each reason can follow "it"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ...core.display.html import one_in
from ...core.errors import count, listing
from ...core.game.players import whom
from ...core.game.playthrough import Playthrough
from ..bots.built_in import Forgetful
from ..rules.rules import State, recipe_for, result_of
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import MONSTER, is_pair, pair_of
from .narration import pair_name

#: More kinds than this are counted, and not named.
_MOST_NAMED = 3


class Take(NamedTuple):
    """A pair or a recipe that two seen tokens make. The best sorts last."""

    is_pair: bool
    points: int
    name: str
    slots: tuple[int, int]


def one(kind: str) -> str:
    """A token, as in "where a red is"."""
    plain = {"dots": "dotted bean", "stripes": "striped bean", "lightning": "lightning bean"}
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {plain.get(kind, kind)}"


def takes_with(state: State, slot: int, seat: int) -> list[Take]:
    """All that a seen token makes with another, for this seat."""
    seen, takes = state.seen, []
    menu, beans = state.menus[seat], collection(state.pairs[seat])
    for other, kind in seen.items():
        pair = pair_of(seen[slot], kind)
        if other != slot and is_pair(*pair):
            gain = menu_points(menu, changed(beans, pair, 1)) - menu_points(menu, beans)
            takes.append(Take(True, gain, f"the {pair_name(pair)}", (slot, other)))
        elif other != slot and (recipe := recipe_for(state, *pair)):
            takes.append(Take(False, recipe.points, recipe.name, (slot, other)))
    return takes


def best_take(state: State, slot: int) -> Take | None:
    """The best that flipping this slot is sure to start, or to complete."""
    takes = takes_with(state, slot, state.seat) if slot in state.seen else []
    return max((t for t in takes if not state.up or t.slots[1] == state.up[0]), default=None)


def reason(record: Playthrough[State], slot: int) -> str:
    state = record.state
    kind = state.seen.get(slot)
    first = state.seen[state.up[0]] if state.up else None
    if record.referee.changed:  # Nothing can be said of what a user's rules make of it.
        return "shows a new token" if kind is None else f"shows {one(kind)} again"
    if take := best_take(state, slot):
        worth = count(take.points, "point") if take.points else "towards a later dish"
        if first is None:
            return f"starts {take.name} with slot {take.slots[1]}, {worth}"
        return f"completes {take.name}, {worth}"
    if first == MONSTER:
        if kind is None and (monsters := _chance(state, lambda kind: kind == MONSTER)):
            return f"risks a second monster ({one_in(monsters)})"
        return "risks no second monster"
    parts = _blind(record, first) if kind is None else _seen_again(record, slot, first)
    if passed := max(
        filter(None, (best_take(state, other) for other in state.slots)), default=None
    ):
        parts.insert(0, f"passes over {passed.name}")
    return "; ".join(parts)


def _chance(state: State, counts: Callable[[str], bool]) -> Fraction:
    """For a token that has not been seen."""
    unseen = state.unseen
    return Fraction(sum(n for kind, n in unseen.items() if counts(kind)), sum(unseen.values()))


def _rival(record: Playthrough[State]) -> str | None:
    names = record.names
    return whom(names[(record.state.seat + 1) % len(names)]) if len(names) > 1 else None


def _seen_again(record: Playthrough[State], slot: int, first: str | None) -> list[str]:
    state = record.state
    kind, rival = state.seen[slot], _rival(record)
    parts = ["misses"]
    if first is None:
        partner = _chance(state, lambda other: is_pair(kind, other)) if state.unseen else 0
        parts = [f"shows {one(kind)} whose partner has not been seen"]
        if partner:
            parts.append(f"needs a lucky second flip for a pair ({one_in(Fraction(partner))})")
    if rival is None:
        return parts
    bot = record.bots[(state.seat + 1) % len(record.bots)]
    if isinstance(bot, Forgetful) and slot not in bot.remembers(state):
        return [*parts, f"would show {rival} where {one(kind)} is"]
    return parts if first is None else [f"misses on purpose, and shows {rival} nothing new"]


def _blind(record: Playthrough[State], first: str | None) -> list[str]:
    state = record.state
    waiting = {kind for slot, kind in state.seen.items() if slot not in state.up}
    partners = waiting if first is None else {first}

    def result(kind: str) -> str:
        results = {result_of(state, kind, other) for other in partners}
        best = (each for each in ("pair", "recipe") if each in results)
        return "monster" if kind == MONSTER else next(best, "miss")

    parts = ["shows a new token"] if first is None else []
    for wanted, words in (("pair", "make a pair"), ("recipe", "make a recipe")):
        if chance := _chance(state, lambda kind: result(kind) == wanted):  # noqa: B023
            parts.append(
                f"is sure to {words}" if chance == 1 else f"may {words} ({one_in(chance)})"
            )
    parts = parts or ["cannot make a pair or a recipe"]
    if chance := _chance(state, lambda kind: kind == MONSTER):
        parts.append("wakes a monster" if chance == 1 else f"risks a monster ({one_in(chance)})")
    gifts = [
        kind
        for kind in state.unseen
        if result(kind) in ("miss", "recipe") and any(is_pair(kind, other) for other in waiting)
    ]
    if first is not None and gifts and (rival := _rival(record)):
        chance = _chance(state, lambda kind: kind in gifts)
        what = (
            listing(map(one, gifts), "or") if len(gifts) <= _MOST_NAMED else "a seen bean's partner"
        )
        shown = f"show {rival} where {what} is"
        parts.append(f"would {shown}" if chance == 1 else f"could {shown} ({one_in(chance)})")
    return parts
