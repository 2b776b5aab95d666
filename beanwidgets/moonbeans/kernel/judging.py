"""What Expert, Wizard and Rated share. Each is a judge: it says which kinds it would flip.

A judge is compiled apart from the kernel, and only when a table seats it.
"""

from __future__ import annotations

import numpy as np

from ...lab.simulation.compiled import helper, lowest, ones
from .notes import Notes
from .pairs import count_beans, points_for, points_with
from .position import CHAMELEON, KIND_COUNT, MONSTER, NO_SLOT, SORT_COUNT, UNKNOWN, WORD, Position
from .setup import Setup

#: The set of kinds that are beans, the chameleon apart.
PLAIN = (1 << CHAMELEON) - 1
NO_KIND = -1
NOT_AN_OPTION = -np.inf
#: In `Notes.gains`, the place of the points that a seat has now.
_NOW = SORT_COUNT


@helper
def take_stock(game: Position, notes: Notes, known: tuple[int, int]) -> int:
    """Count what is known, from the face-down slots that are. Returns the face-up kind."""
    for kind in range(KIND_COUNT):
        notes.known[kind] = 0
        notes.options[kind] = NOT_AN_OPTION
    notes.options[UNKNOWN] = NOT_AN_OPTION
    once = twice = 0
    for first, slots in ((0, known[0]), (WORD, known[1])):
        while slots:
            kind = game.layout[first + lowest(slots)]
            slots &= slots - 1
            notes.known[kind] += 1
            twice |= once & 1 << kind
            once |= 1 << kind
    up = NO_KIND if game.up == NO_SLOT else game.layout[game.up]
    if up != NO_KIND:
        notes.known[up] += 1
        twice |= once & 1 << up
        once |= 1 << up
    hidden = 0
    for kind in range(KIND_COUNT):
        notes.unknown[kind] = game.counts[kind] - notes.known[kind]
        hidden += notes.unknown[kind]
    notes.once, notes.twice, notes.hidden = once, twice, hidden
    return up


@helper
def besides(kind: int, once: int, twice: int) -> int:
    """The set of kinds that are still known when one token of this kind is left out."""
    return once & ~(1 << kind) | twice & 1 << kind


@helper
def partners(kind: int) -> int:
    """The set of kinds that make a pair with this one."""
    if kind == MONSTER:
        return 0
    return PLAIN | 1 << CHAMELEON if kind == CHAMELEON else 1 << kind | 1 << CHAMELEON


@helper
def best_options(notes: Notes, tolerance: float) -> int:
    """The set of kinds whose flips are worth the most."""
    best, wanted = NOT_AN_OPTION, 0
    for kind in range(UNKNOWN + 1):
        best = max(best, notes.options[kind])
    for kind in range(UNKNOWN + 1):
        wanted |= int(notes.options[kind] >= best - tolerance) << kind
    return wanted


@helper
def ready_in_deck(game: Position, setup: Setup, kinds: int) -> tuple[int, int]:
    """How many recipes in the deck these kinds could make, and their points in all."""
    ready, points = setup.cards.ready[kinds & PLAIN] & game.deck, 0
    for digit in range(len(setup.cards.digits)):
        points += ones(ready & setup.cards.digits[digit]) << digit
    return ones(ready), points


@helper
def menu_points(game: Position, setup: Setup, seat: int) -> int:
    notes: Notes = setup.notes[0]
    if not game.scored[seat] >> _NOW & 1:
        count_beans(game, seat)
        notes.gains[seat, _NOW] = points_for(game, setup.menus, seat, 0)
        game.scored[seat] |= 1 << _NOW
    return int(notes.gains[seat, _NOW])


@helper
def gain(game: Position, setup: Setup, seat: int, sort: int) -> int:
    """What one more pair of this sort would add to a seat's menu."""
    notes: Notes = setup.notes[0]
    if not game.scored[seat] >> sort & 1:
        now = menu_points(game, setup, seat)
        count_beans(game, seat)
        notes.gains[seat, sort] = points_with(game, setup.menus, seat, sort, 1, now) - now
        game.scored[seat] |= 1 << sort
    return int(notes.gains[seat, sort])
