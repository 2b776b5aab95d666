"""One whole turn of Moon Beans, told for a review: what it won or lost, and what it gave away."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ...core.definition.review_hooks import Swing, Told
from ...core.display.html import one_in
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.text.words import joined, listing, sentences, tr, tr_plural
from ..rules.cards import card_name
from ..rules.events import Forfeit, GiveBack, Resolve, Reveal
from ..rules.rules import State, recipe_for, result_of, what_came_of
from ..rules.tokens import MONSTER, pair_of
from .narration import pair_name
from .reasons import Take, one, takes_with


def told_turn(record: Playthrough[State], swing: Swing[State]) -> Told:
    moments = swing.moments
    events = enumerate((moment.event for moment in moments[1:]), 1)
    place, turn = next((i, event) for i, event in events if isinstance(event, Resolve))
    start, flipped, end = moments[0].state, moments[place - 1].state, moments[-1].state
    result = what_came_of(flipped, turn, moments[place].state)
    player, points = record.names[turn.seat], end.scores[turn.seat] - start.scores[turn.seat]
    pair, recipe = pair_name(pair_of(*turn.kinds)), recipe_for(flipped, *turn.kinds)
    if result == "pair" and points > 0:
        words = tr_plural(
            "{player} collected {pair}, for {n} point",
            "{player} collected {pair}, for {n} points",
            points,
            player=player,
            pair=pair,
        )
    elif result == "pair":
        words = tr("{player} collected {pair}, for no points", player=player, pair=pair)
    elif result == "recipe":
        what = tr("the recipe {recipe}", recipe=card_name(recipe)) if recipe else tr("a recipe")
        words = tr_plural(
            "{player} made {what}, for {n} point",
            "{player} made {what}, for {n} points",
            points,
            player=player,
            what=what,
        )
    elif result == "monster":
        words = _monster(player, turn, moments[place:], -points)
    else:
        first, second = map(one, turn.kinds)
        words = tr(
            "{player} missed, with {first} and {second}", player=player, first=first, second=second
        )
    if record.referee.changed:  # What could have been taken is for a user's rules to say.
        return Told(joined("", [words, "."]), place, flipped.up)
    said, marked = [_with_its_luck(words, moments[:place], result)], set(flipped.up)
    backfired = swing.seat != turn.seat
    passed = _passed_over(start, flipped)
    if passed and (
        result == "miss" or (backfired and result != "monster" and passed.points > points)
    ):
        said.append(tr("This passed over {take}.", take=_located(passed)))
        marked.update(passed.slots)
    elif gift := _gift(start, end, new_only=not backfired):
        said.append(
            tr("This left {player} {take}.", player=record.names[end.seat], take=_located(gift))
        )
        marked.update(gift.slots)
    elif backfired and result in ("pair", "recipe"):
        said.append(_richer_pair(record, start, end, (turn.seat, swing.seat), points))
    return Told(sentences(*said), place, tuple(sorted(marked)))


def _monster(player: str, turn: Resolve, after: Sequence[LogEntry[State]], loss: int) -> str:
    monsters = tr("two monsters") if turn.kinds[0] == turn.kinds[1] else tr("a monster")
    pairs = listing(
        pair_name(m.event.pair) for m in after if isinstance(m.event, GiveBack | Forfeit)
    )
    if not pairs:
        return tr(
            "{player} woke {monsters}, which shuffled every token", player=player, monsters=monsters
        )
    if loss > 0:
        return tr_plural(
            "{player} woke {monsters} and gave back {pairs}, losing {n} point",
            "{player} woke {monsters} and gave back {pairs}, losing {n} points",
            loss,
            player=player,
            monsters=monsters,
            pairs=pairs,
        )
    return tr(
        "{player} woke {monsters} and gave back {pairs}",
        player=player,
        monsters=monsters,
        pairs=pairs,
    )


def _with_its_luck(turn: str, moments: Sequence[LogEntry[State]], result: str) -> str:
    """The turn as a sentence, with how likely the blind flip was that decided it."""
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
        return (
            joined("", [turn, "."]) if result == "miss" else tr("{turn}, from memory.", turn=turn)
        )
    chance = Fraction(sum(state.unseen[kind] for kind in lucky), sum(state.unseen.values()))
    if chance == 1:
        return joined("", [turn, "."])
    event = {"monster": tr("a monster"), "pair": tr("any pair"), "recipe": tr("any recipe")}[result]
    return tr(
        "{turn}. It was a blind flip, and the chance of {event} was {chance}.",
        turn=turn,
        event=event,
        chance=one_in(chance),
    )


def _takes(state: State) -> list[Take]:
    """All that the player to move could take for certain."""
    takes = (take for slot in state.seen for take in takes_with(state, slot, state.seat))
    return [take for take in takes if take.slots[0] < take.slots[1]]


def _passed_over(start: State, flipped: State) -> Take | None:
    first = flipped.up[0]
    after_one = flipped._replace(
        sightings=tuple(s for s in flipped.sightings if s.slot in start.seen or s.slot == first)
    )
    takes = [*_takes(start), *takes_with(after_one, first, start.seat)]
    others = [take for take in takes if set(take.slots) != set(flipped.up)]
    return max(others, key=lambda take: (take.points, take), default=None)


def _gift(start: State, end: State, *, new_only: bool) -> Take | None:
    """The best that this turn has left open to the next player."""
    if end.phase != "flip" or end.seat == start.seat:
        return None
    before = {(take.name, take.slots) for take in _takes(start) if new_only}
    left = [take for take in _takes(end) if (take.name, take.slots) not in before]
    return max(left, key=lambda take: (take.points, take), default=None)


def _located(take: Take) -> str:
    a, b = sorted(take.slots)
    what = take.name if take.is_pair else tr("the recipe {recipe}", recipe=take.name)
    if not take.points:
        return tr("{what}, in slots {a} and {b}", what=what, a=a, b=b)
    worth = tr_plural("{n} point", "{n} points", take.points)
    return tr("{what}, worth {worth}, in slots {a} and {b}", what=what, worth=worth, a=a, b=b)


def _richer_pair(
    record: Playthrough[State], start: State, end: State, seats: tuple[int, int], points: int
) -> str:
    """Why taking something can lose the game: a pair that was worth more is still in the pool."""
    mover, gainer = seats
    worths = [
        (gain, seat, kind)
        for seat, state in ((mover, start), (gainer, end))
        for kind, gain in state.scorecard(seat).next_pair.items()
        if end.pool[kind] > 1 and gain > points
    ]
    if not worths:
        return ""
    gain, seat, kind = max(worths)
    return tr_plural(
        "That left {pair}, which was worth {n} point to {player}.",
        "That left {pair}, which was worth {n} points to {player}.",
        gain,
        pair=pair_name((kind, kind)),
        player=record.names[seat],
    )
