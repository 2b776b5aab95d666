"""How a player's collection stands: its pairs, its nearly served dishes, and what a loss costs."""

from __future__ import annotations

from collections import Counter

from ...core.text.words import listing, piece_name, tr, tr_plural
from ..rules.cards import Dish, card_name
from ..rules.rules import State, scorecard
from ..rules.scorecard import Scorecard
from ..rules.tokens import CHAMELEON, INDEX, Pair
from .views import Cost


def beans_in(dish: Dish) -> list[str]:
    return [kind for kind, n in dish.beans.items() for _ in range(n)]


def pairs_held(state: State, seat: int) -> list[tuple[str, str, int]]:
    """Each sort of pair, with how many there are of it."""
    held = Counter(state.pairs[seat])
    in_order = sorted(held, key=lambda pair: (INDEX[pair[0]], INDEX[pair[1]]))
    return [(*pair, held[pair]) for pair in in_order]


def towards(card: Scorecard) -> list[str]:
    """For each dish, a "1" for each bean of its next serving that the spare beans supply."""
    leftovers, marks = dict(card.leftovers.items()), []
    for dish, times, _ in card.dishes:
        spare = Counter(leftovers if times < dish.limit else {})
        supplied = ""
        for kind in beans_in(dish):
            source = kind if spare[kind] else CHAMELEON
            supplied += "1" if spare[source] else "0"
            spare[source] = max(0, spare[source] - 1)
        marks.append(supplied)
    return marks


def cost_of(state: State, pair: Pair) -> Cost:
    """What the player to move would lose by giving a pair back, once the rest are rearranged."""
    seat, pairs = state.seat, list(state.pairs)
    kept = list(pairs[seat])
    if pair in kept:  # A user's rules may offer anything.
        kept.remove(pair)
    pairs[seat] = tuple(kept)
    before = scorecard(state, seat, "", aided=False)
    after = scorecard(state._replace(pairs=tuple(pairs)), seat, "", aided=False)
    servings = list(zip(before.dishes, after.dishes, strict=True))
    lost = [card_name(had.dish) for had, has in servings if has.times < had.times]
    points = before.total - after.total
    made = [card_name(had.dish) for had, has in servings if has.times > had.times]
    return Cost(points=points, dishes=lost if points else [], instead=made if points else [])


def what_a_pair_did(before: State, after: State, seat: int, pair: Pair) -> str:
    """Why a pair that has just been collected scored what it did."""
    had, has = (scorecard(state, seat, "", aided=False) for state in (before, after))
    if (points := has.total - had.total) > 0:
        servings = zip(had.dishes, has.dishes, strict=True)
        dishes = listing(card_name(now.dish) for then, now in servings if now.times > then.times)
        gain = tr_plural("{n} point", "{n} points", points)
        return (
            tr("That serves {dishes}, for {gain} more.", dishes=dishes, gain=gain) if dishes else ""
        )
    supplies = towards(has)
    wanting = [
        (supplied.count("0"), -dish.points, place)
        for place, ((dish, times, _), supplied) in enumerate(zip(has.dishes, supplies, strict=True))
        if times < dish.limit
        and "0" in supplied
        and (set(pair) & set(dish.beans) or set(pair) == {CHAMELEON})
    ]
    if not wanting:
        return tr("No points: no dish on the menu can use it.")
    place = min(wanting)[-1]
    dish = has.dishes[place].dish
    lacking = Counter(
        kind for kind, held in zip(beans_in(dish), supplies[place], strict=True) if held == "0"
    )
    beans = listing(piece_name(kind) for kind in lacking)
    return tr("No points yet: {dish} also needs {beans}.", dish=card_name(dish), beans=beans)
