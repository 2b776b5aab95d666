"""One whole turn of Moon Beans, told for a review: what it won or lost, and what it gave away."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ...core.definition.review_hooks import Told
from ...core.display.html import one_in
from ...core.errors import count, listing
from ...core.game.log import LogEntry
from ...core.game.players import whom
from ...core.game.playthrough import Playthrough
from ..rules.events import Forfeit, GiveBack, Resolve, Reveal
from ..rules.rules import State, recipe_for, result_of, what_came_of
from ..rules.tokens import MONSTER, pair_of
from .narration import pair_name
from .reasons import Take, one, takes_with


def told_turn(record: Playthrough[State], moments: Sequence[LogEntry[State]]) -> Told:
    events = enumerate((moment.event for moment in moments[1:]), 1)
    place, turn = next((i, event) for i, event in events if isinstance(event, Resolve))
    start, flipped, end = moments[0].state, moments[place - 1].state, moments[-1].state
    result = what_came_of(flipped, turn, moments[place].state)
    name, points = record.names[turn.seat], end.scores[turn.seat] - start.scores[turn.seat]
    if result == "pair":
        worth = f", for {count(points, 'point')}" if points > 0 else ""
        words = f"{name} collected the {pair_name(pair_of(*turn.kinds))}{worth}"
    elif result == "recipe":
        recipe = recipe_for(flipped, *turn.kinds)
        what = f"the recipe {recipe.name}" if recipe else "a recipe"
        words = f"{name} made {what}, for {count(points, 'point')}"
    elif result == "monster":
        words = _monster(name, turn, moments[place:], -points)
    else:
        words = f"{name} missed, with {one(turn.kinds[0])} and {one(turn.kinds[1])}"
    if record.referee.changed:  # What could have been taken is for a user's rules to say.
        return Told(f"{words}.", place, flipped.up)

    sentences, marked = [f"{words}{_luck(moments[:place], result)}."], set(flipped.up)
    if result == "miss" and (passed := _passed_over(start, flipped)):
        sentences.append(f"This passed over {_located(passed)}.")
        marked.update(passed.slots)
    elif gift := _gift(start, end):
        sentences.append(f"This left {whom(record.names[end.seat])} {_located(gift)}.")
        marked.update(gift.slots)
    return Told(" ".join(sentences), place, tuple(sorted(marked)))


def _monster(name: str, turn: Resolve, after: Sequence[LogEntry[State]], loss: int) -> str:
    woke = "two monsters" if turn.kinds[0] == turn.kinds[1] else "a monster"
    given = [
        f"the {pair_name(m.event.pair)}" for m in after if isinstance(m.event, GiveBack | Forfeit)
    ]
    if not given:
        return f"{name} woke {woke}, which shuffled every token"
    cost = f", losing {count(loss, 'point')}" if loss > 0 else ""
    return f"{name} woke {woke} and gave back {listing(given)}{cost}"


def _luck(moments: Sequence[LogEntry[State]], result: str) -> str:
    """How likely the blind flip was that decided a pair, a recipe or a monster."""
    shown = [(a.state, b.event) for a, b in pairwise(moments) if isinstance(b.event, Reveal)]
    (before, first), (then, second) = shown[0], shown[-1]
    if result == "monster":
        state = before if first.kind == MONSTER else then
        lucky = {MONSTER}
    elif result != "miss" and second.slot not in then.seen:
        state = then
        lucky = {kind for kind in then.unseen if result_of(then, first.kind, kind) == result}
    elif result != "miss" and first.slot not in before.seen:
        state, known = before, set(before.seen.values())
        lucky = {k for k in state.unseen if any(result_of(state, k, o) == result for o in known)}
    else:
        return "" if result == "miss" else ", from memory"
    chance = Fraction(sum(state.unseen[kind] for kind in lucky), sum(state.unseen.values()))
    if chance == 1:
        return ""
    event = "a monster" if result == "monster" else f"any {result}"
    return f" (a blind flip: the chance of {event} was {one_in(chance)})"


def _takes(state: State) -> list[Take]:
    """All that the player to move could take for certain."""
    takes = (take for slot in state.seen for take in takes_with(state, slot, state.seat))
    return [take for take in takes if take.slots[0] < take.slots[1]]


def _passed_over(start: State, flipped: State) -> Take | None:
    first = flipped.up[0]
    after_one = flipped._replace(
        sightings=tuple(s for s in flipped.sightings if s.slot in start.seen or s.slot == first)
    )
    return max([*_takes(start), *takes_with(after_one, first, start.seat)], default=None)


def _gift(start: State, end: State) -> Take | None:
    """The best that this turn has newly laid open to the next player."""
    if end.phase != "flip" or end.seat == start.seat:
        return None
    before = {(take.name, take.slots) for take in _takes(start)}
    return max((t for t in _takes(end) if (t.name, t.slots) not in before), default=None)


def _located(take: Take) -> str:
    what = take.name if take.is_pair else f"the recipe {take.name}"
    return f"{what}, in slots {min(take.slots)} and {max(take.slots)}"
