"""Moon Beans in plain sentences."""

from __future__ import annotations

from ...core.definition import narration
from ...core.errors import count, listing
from ...core.game.log import LogEntry
from ...core.game.players import whom, whose
from ...core.game.playthrough import Playthrough
from ..rules.events import (
    DealMenu,
    Forfeit,
    GiveBack,
    Move,
    Resolve,
    Reveal,
    Shuffle,
    StartRoll,
    TurnUp,
)
from ..rules.rules import MAX_TURNS, State, recipe_for, what_came_of
from ..rules.tokens import CHAMELEON, MONSTER, Pair
from . import picture


def a_token(kind: str) -> str:
    return f"a {kind}" if kind in (CHAMELEON, MONSTER) else kind


def pair_name(pair: Pair) -> str:
    return f"{pair[0]} pair" if pair[0] == pair[1] else f"{pair[0]} and {pair[1]} pair"


class Narration(narration.Narration[State]):
    def status(self, record: Playthrough[State]) -> str:
        state = record.state
        ending = record.ending
        if ending is None:
            player = whose(record.names[state.seat])
            if state.phase == "give_back":
                return f"It is {player} turn: choose a pair to give back."
            if state.up:
                return f"It is {player} turn: flip a second token."
            return f"It is {player} turn: flip a token."
        if ending.unfinished:
            return f"Play stopped after {MAX_TURNS:,} turns, with no winner."
        if not ending.winners:
            return "The game is over, with no winner."
        winners = listing(record.names[seat] for seat in ending.winners)
        points = count(state.scores[ending.winners[0]], "point")
        if ending.tie:
            return f"{winners} share the win with {points}!"
        return f"{winners} won with {points}!"

    def sentence(
        self, record: Playthrough[State], before: LogEntry[State], after: LogEntry[State]
    ) -> str:
        """A Flip has no sentence: the Reveal that follows it tells both."""
        names, rules = record.names, before.state.rules
        name = names[before.state.seat]
        match after.event:
            case DealMenu(seat, card):
                return f"{names[seat]} got the menu {rules.menus[card].name}."
            case StartRoll(seat, pips) if after.state.rollers:
                return f"{names[seat]} rolled a {pips}."
            case StartRoll(seat, pips):
                return f"{names[seat]} rolled a {pips}. {names[after.state.seat]} will start."
            case TurnUp(card):
                return f"A new recipe: {rules.recipes[card].name}."
            case Reveal(slot, kind):
                return f"{name} flipped slot {slot}: {a_token(kind)}."
            case Resolve():
                return _result(name, before.state, after.event, after.state)
            case GiveBack(_, pair) | Forfeit(_, pair):
                return f"{name} gave back the {pair_name(pair)}."
            case Shuffle():
                return "The monster shuffled every token, and left."
        return ""

    def what_next(self, record: Playthrough[State]) -> str:
        if not record.legal_moves:
            return record.status
        call = "flip" if record.state.phase == "flip" else "give_back"
        return f"{record.status} For example: game.{call}({record.legal_moves[0]!r})."

    def move_name(self, record: Playthrough[State], move: Move) -> str:
        return f"slot {move}" if isinstance(move, int) else f"the {pair_name(move)}"

    def still(self, record: Playthrough[State]) -> str:
        return picture.still(record.state, record.names, record.status)


def _result(name: str, before: State, turn: Resolve, after: State) -> str:
    (a, b), result = turn.kinds, what_came_of(before, turn, after)
    if result == "pair" and a == b == CHAMELEON:
        return f"{name} collected two chameleons! Each can stand for any bean."
    if result == "pair" and CHAMELEON in (a, b) and MONSTER not in (a, b):
        bean = b if a == CHAMELEON else a
        return f"A chameleon matches any bean, so {whom(name)} collected it with {bean}!"
    if result == "pair":
        return f"{name} collected the {pair_name((a, b))}!"
    if result == "monster":
        return f"{name} woke two monsters!" if a == b else f"{name} woke a monster!"
    if result == "recipe" and (recipe := recipe_for(before, a, b)):
        return f"{name} made {recipe.name}, for {count(recipe.points, 'point')}!"
    return f"{name} took a recipe!" if result == "recipe" else f"{name} found no match."
