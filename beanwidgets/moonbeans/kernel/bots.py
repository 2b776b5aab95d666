"""Choosing a slot. Random, Forgetful and Perfect differ only in how many flips they remember."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...lab.simulation.compiled import below, call_for_int, draw, helper, lowest, nth_bit, ones
from ..rules.rules import FACE_UP_RECIPES
from ..rules.tokens import MAX_TOKENS
from .position import CHAMELEON, MAX_FLIPS, MONSTER, NO_SLOT, UNKNOWN, WORD, Position, set_of_slots
from .setup import NO_JUDGE, Setup

#: Random's memory. It does not even look at the token that is face up.
NO_MEMORY = -1
#: Each slot by itself, as a set. The last row, which NO_SLOT picks, is the empty set.
_WORDS_OF = np.array([*(set_of_slots([slot]) for slot in range(MAX_TOKENS)), (0, 0)])


@helper
def _recall(game: Position, flipped: NDArray[np.int8], memory: int) -> tuple[int, int]:
    """The slots that the player remembers, as two words. Some may be empty or face up."""
    oldest = game.flips - memory
    if game.up != NO_SLOT:
        oldest -= 1
    if oldest <= game.flips_before_shuffle:
        return game.seen[0], game.seen[1]
    low = high = 0
    for flip in range(oldest, game.flips):
        low |= _WORDS_OF[flipped[flip], 0]
        high |= _WORDS_OF[flipped[flip], 1]
    return low, high


@helper
def _useful_slot(game: Position, low: int, high: int, number: int) -> int:
    """A known slot that makes a pair, or else the richest recipe. NO_SLOT if none does."""
    slots, layout = game.bag, game.layout
    # The sets of kinds that are known at least once, and at least twice.
    size = once = twice = 0
    for first, known in ((0, low), (WORD, high)):
        while known:
            slot = first + lowest(known)
            known &= known - 1
            slots[size] = slot
            size += 1
            twice |= once & 1 << layout[slot]
            once |= 1 << layout[slot]

    up = 0 if game.up == NO_SLOT else 1 << layout[game.up]
    if up == 1 << MONSTER:
        return NO_SLOT
    if up == 1 << CHAMELEON:
        wanted = once
    elif up:
        wanted = once & (up | 1 << CHAMELEON)
    elif once & 1 << CHAMELEON and size > 1:
        wanted = once
    else:
        wanted = twice

    if not wanted:
        richest = -1
        for place in range(FACE_UP_RECIPES):
            beans, points = game.recipe_beans[place], game.recipe_points[place]
            if beans & (once | up) == beans and beans & up == up:
                if points > richest:
                    richest, wanted = points, 0
                if points == richest:
                    wanted |= beans & ~up
        if not wanted:
            return NO_SLOT

    # Move the wanted slots to the front. Adding the bit is quicker than testing it.
    found = 0
    for i in range(size):
        slots[found] = slots[i]
        found += wanted >> layout[slots[i]] & 1
    return int(slots[below(number, found)])


@helper
def _of_kinds(game: Position, kinds: int, slots: int, known: int, first: int) -> int:
    """Those of one word's slots that hold any of these kinds, as far as the player knows."""
    wanted = slots & ~known if kinds >> UNKNOWN & 1 else 0
    known &= slots
    while known:
        bit = lowest(known)
        known &= known - 1
        wanted |= (kinds >> game.layout[first + bit] & 1) << bit
    return wanted


@helper
def choose_slot(game: Position, setup: Setup, flipped: NDArray[np.int8]) -> int:
    """One that the seat's judge wants. With no judge: a useful one, an unknown one, or any."""
    memory, judge = setup.seats.memories[game.seat], setup.seats.judges[game.seat]
    if game.turn == game.prompted:
        memory = MAX_FLIPS
    number = draw(game.choices, game.moves)
    game.moves += 1
    low = game.table[0] & ~_WORDS_OF[game.up, 0]
    high = game.table[1] & ~_WORDS_OF[game.up, 1]
    if judge != NO_JUDGE:
        known_low, known_high = _recall(game, flipped, memory)
        kinds = call_for_int(judge, (game, setup, (low & known_low, high & known_high)))
        low = _of_kinds(game, kinds, low, known_low, 0)
        high = _of_kinds(game, kinds, high, known_high, WORD)
    elif memory != NO_MEMORY:
        known_low, known_high = _recall(game, flipped, memory)
        slot = _useful_slot(game, low & known_low, high & known_high, number)
        if slot != NO_SLOT:
            return slot
        if low & ~known_low or high & ~known_high:
            low, high = low & ~known_low, high & ~known_high
    n = below(number, ones(low) + ones(high))
    slots, first = low, 0
    if n >= ones(low):
        slots, first, n = high, WORD, n - ones(low)
    return first + nth_bit(slots, n, 32)
