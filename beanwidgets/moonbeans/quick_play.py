"""A game by the usual rules, in Python, with each flip in one step. It is for bots that no kernel
can play. Tests hold it to the rules, position for position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import cast

from ..core import random
from ..core.definition.accelerators import Played
from ..core.game.bots import Bot, ask, is_built_in, plain_moves, read_answer
from ..core.game.events import Event
from ..core.game.log import LogEntry
from ..core.game.referee import Referee
from ..core.probability.forecast import Work
from .rules.dealer import Dealer
from .rules.events import Resolve, TurnUp
from .rules.rules import MAX_TURNS, Sighting, State, result_with
from .rules.scoring import changed
from .rules.tokens import INDEX, MONSTER, has_pair, pair_of

_PHASE, _SEAT, _TURN, _FLIPS, _SIGHTINGS, _UP = map(
    State._fields.index, ("phase", "seat", "turn", "flips", "sightings", "up")
)
_TABLE, _COUNTS, _PAIRS, _GAP = map(State._fields.index, ("table", "counts", "pairs", "gap"))
#: A named tuple's own ways of being made would take longer than all the rest of a flip.
_new = tuple.__new__
_slot_of = itemgetter(0)


def play_out(
    referee: Referee[State],
    bots: Sequence[Bot],
    first: LogEntry[State],
    each_round: Callable[[State], object] | None,
) -> Work[Played]:
    state, dealer, rules = first.state, cast(Dealer, first.dealer), first.state.rules
    trusted, moves, events = list(map(is_built_in, bots)), 0, 0
    while state.phase != "over":
        turn, seat = state.turn, state.seat
        if state.phase == "flip":
            if moves % 4 == 0:
                yield
            if trusted[seat]:
                slots = bots[seat](state)
            else:
                answer = ask(bots[seat], state)
                slots = plain_moves(answer, state.table)
                if slots and state.up and state.up[0] in slots:
                    slots = None
            if not slots:
                weighted = read_answer(referee, bots[seat], state, answer)
                slot = random.pick(random.draw(first.bot_stream, moves), weighted)
            elif len(slots) == 1:
                slot = slots[0]
            else:
                slot = slots[random.draw(first.bot_stream, moves) * len(slots) >> random.BITS]
            state, moves = _after_a_flip(state, slot, dealer.layout), moves + 1
        elif rules.to_act(state) is not None:
            pairs = referee.choices(bots[seat], state)
            pair = random.pick(random.draw(first.bot_stream, moves), pairs)
            state, moves = referee.after_move(state, pair), moves + 1
        else:
            if state.phase == "turn_up":
                event: Event = TurnUp(state.deck[random.below(dealer.number, len(state.deck))])
            else:
                event = dealer.resolve(state, rules.chances)
            state, dealer = rules.apply(state, event), dealer.after(state, event)
        events += 1
        if each_round is not None and state.turn > turn:
            each_round(state)
    return Played(state, state.turn - first.state.turn, events)


def _after_a_flip(state: State, slot: int, layout: Sequence[str]) -> State:
    """The flip, what it reveals, and after a second flip, what the two come to."""
    fields: list[object] = list(state)
    flips, kind, sightings = state.flips + 1, layout[slot], state.sightings
    if slot in map(_slot_of, sightings):
        sightings = tuple([sighting for sighting in sightings if sighting.slot != slot])
    fields[_FLIPS], fields[_SIGHTINGS] = flips, (*sightings, _new(Sighting, (slot, kind, flips)))
    if not state.up:
        fields[_UP] = (slot,)
        return _new(State, fields)

    rules, seat, other = state.rules, state.seat, state.up[0]
    first = layout[other]
    result = result_with(state.recipes, first, kind)
    if result in ("recipe", "monster") or state.turn + 1 >= MAX_TURNS:
        fields[_PHASE], fields[_UP] = "resolve", (other, slot)
        return rules.apply(_new(State, fields), Resolve(seat, (first, kind), result))
    fields[_TURN], fields[_UP], fields[_GAP] = state.turn + 1, (), None
    if result == "miss" or not rules.go_again:
        fields[_SEAT] = (seat + 1) % rules.players
    if result == "pair":
        table, pairs, pair = list(state.table), list(state.pairs), pair_of(first, kind)
        table.remove(other)
        table.remove(slot)
        pairs[seat] += (pair,)
        counts = changed(state.counts, pair, -1)
        fields[_TABLE], fields[_PAIRS], fields[_COUNTS] = tuple(table), tuple(pairs), counts
        fields[_SIGHTINGS] = sightings[:-1]  # The last is of this turn's first flip.
        # With more beans than there are kinds, two must be alike.
        if len(table) - counts[INDEX[MONSTER]] <= len(counts) and not has_pair(counts):
            fields[_PHASE] = "over"
    return _new(State, fields)
