"""Moon Beans in plain sentences."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.errors import count, listing
from ..core.happenings import Ending, Event
from ..core.players import whose
from .rules import MAX_TURNS, recipe_for
from .state import DealMenu, Forfeit, GiveBack, Resolve, Reveal, Shuffle, StartRoll, State, TurnUp
from .tokens import CHAMELEON, MONSTER, Pair


def a_token(kind: str) -> str:
    return f"a {kind}" if kind in (CHAMELEON, MONSTER) else kind


def pair_name(pair: Pair) -> str:
    return f"{pair[0]} pair" if pair[0] == pair[1] else f"{pair[0]} and {pair[1]} pair"


def tell(before: State, event: Event, names: Sequence[str]) -> str:
    """A Flip has no sentence: the Reveal that follows it tells both."""
    name = names[before.seat]
    match event:
        case DealMenu(seat, card):
            return f"{names[seat]} got the menu {before.rules.menus[card].name}."
        case StartRoll(seat, pips):
            after = before.rules.apply(before, event)
            starts = "" if after.rollers else f" {names[after.seat]} will start."
            return f"{names[seat]} rolled a {pips}.{starts}"
        case TurnUp(card):
            return f"A new recipe: {before.rules.recipes[card].name}."
        case Reveal(slot, kind):
            return f"{name} flipped slot {slot}: {a_token(kind)}."
        case Resolve(_, (a, b), "pair"):
            return f"{name} collected the {pair_name((a, b))}!"
        case Resolve(_, (a, b), "monster"):
            return f"{name} woke {'two monsters' if a == b else 'a monster'}!"
        case Resolve(_, (a, b), _):
            if recipe := recipe_for(before, a, b):
                return f"{name} made {recipe.name}, for {count(recipe.points, 'point')}!"
            return f"{name} found no match."
        case GiveBack(_, pair) | Forfeit(_, pair):
            return f"{name} gave back the {pair_name(pair)}."
        case Shuffle():
            return "The monster shuffled every token, and left."
    return ""


def status(state: State, outcome: Ending | None, names: Sequence[str]) -> str:
    if outcome and outcome.unfinished:
        return f"Play stopped after {MAX_TURNS:,} turns, with no winner."
    if outcome:
        winners = listing(names[seat] for seat in outcome.winners)
        points = count(max(state.scores), "point")
        return f"{winners} {'share the win' if outcome.tie else 'won'} with {points}!"
    turn = f"It is {whose(names[state.seat])} turn"
    if state.phase == "give_back":
        return f"{turn}: choose a pair to give back."
    return f"{turn}: flip {'a second' if state.up else 'a'} token."
