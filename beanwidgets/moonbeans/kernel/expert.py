"""Expert's judgement, restated on bits. `../expert.py` explains it, under the same names."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...lab.simulation.compiled import helper, lowest, ones, step
from ..bots.expert import DEEPEST, EQUAL, GIVEAWAY, LATE, LUCK, NOW, RECIPE
from ..rules.rules import FACE_UP_RECIPES
from ..rules.tokens import KINDS
from .judging import (
    NO_KIND,
    NOT_AN_OPTION,
    PLAIN,
    besides,
    best_options,
    gain,
    partners,
    ready_in_deck,
    take_stock,
)
from .notes import Notes
from .position import CHAMELEON, KIND_COUNT, MONSTER, NO_SLOT, UNKNOWN, Position
from .setup import Setup
from .turn import SORT_OF

#: Of two pairs that are worth the same, Expert expects the later in the alphabet to be taken.
_RANKS = np.array([sorted(KINDS).index(kind) for kind in KINDS])
#: A turn and what follows it take too few tokens of a kind for more than this many to matter.
_PLENTY = 12
_MINE, _THEIRS = 0, 1
_NONE_TAKEN = 0


class _Known(NamedTuple):
    #: Four bits for each kind.
    counts: int
    once: int
    twice: int


@helper
def _with(known: _Known, kind: int) -> _Known:
    bit = 1 << kind
    return _Known(known.counts + (1 << 4 * kind), known.once | bit, known.twice | known.once & bit)


@helper
def _without(known: _Known, kind: int) -> _Known:
    counts = known.counts - (1 << 4 * kind)
    left = counts >> 4 * kind & 15
    once = known.once & ~(int(left < 1) << kind)
    return _Known(counts, once, known.twice & ~(int(left < 2) << kind))


@helper
def _pair_values(game: Position, setup: Setup, seat: int, side: int) -> None:
    notes: Notes = setup.notes[0]
    usual, late = setup.cards.usual, ones(game.table[0]) + ones(game.table[1]) <= LATE
    menu, most = game.menus[seat], 0.0
    for kind in range(CHAMELEON):
        value = usual[menu, kind]
        if late:
            value = NOW * gain(game, setup, seat, SORT_OF[kind, kind]) + (1 - NOW) * value
        notes.worth[side, kind] = value
        most = max(most, value)
    notes.worth[side, CHAMELEON] = most
    notes.worth[side, MONSTER] = usual[menu, -1] if game.held[seat] else 0.0


@helper
def _sort_recipes(game: Position, notes: Notes) -> None:
    for place in range(FACE_UP_RECIPES):
        points, ahead = game.recipe_points[place], 0
        for other in range(FACE_UP_RECIPES):
            theirs = game.recipe_points[other]
            ahead += int(theirs > points) | int(theirs == points) & int(other < place)
        notes.recipe_beans[ahead] = game.recipe_beans[place]
        notes.recipe_points[ahead] = RECIPE * points


@helper
def _search(notes: Notes, kinds: int, taken: int, depth: int) -> float:
    side = _MINE if depth & 1 else _THEIRS
    found = kinds | 1 << CHAMELEON if kinds else 0
    if kinds >> CHAMELEON & 1:
        found |= PLAIN
    luck = gifts = hits = 0.0
    pairing = found
    while pairing:
        kind = lowest(pairing)
        pairing &= pairing - 1
        hits += notes.chances[kind]
        luck += notes.chances[kind] * notes.worth[side, kind]
        gifts += notes.chances[kind] * notes.worth[_MINE, kind]
    for place in range(FACE_UP_RECIPES):
        beans = notes.recipe_beans[place]
        wanted = beans & ~kinds
        # Multiplying by 0 or 1 is quicker than a test that cannot be predicted.
        counts = int(beans != taken) & int(wanted != beans) & int(wanted & ~found != 0)
        chance = counts * notes.chances[lowest(wanted | 1 << MONSTER)]
        hits += chance
        luck += chance * notes.recipe_points[place]
        found |= wanted & -counts
    luck -= notes.chances[MONSTER] * notes.worth[side, MONSTER]
    if side == _MINE:
        return float(LUCK * luck)
    missed = notes.certainty - hits - notes.chances[MONSTER]
    return float(LUCK * luck - GIVEAWAY * missed * gifts)


@helper
def _best_pair(notes: Notes, known: _Known, side: int) -> tuple[float, int, int]:
    best, rank, first, second = NOT_AN_OPTION, 0, NO_KIND, NO_KIND
    wild = known.once & PLAIN if known.once >> CHAMELEON & 1 else 0
    pairs = known.twice | wild << KIND_COUNT
    while pairs:
        a = b = lowest(pairs)
        pairs &= pairs - 1
        if b >= KIND_COUNT:
            a, b = CHAMELEON, b - KIND_COUNT
        value = (notes.worth[side, a] + notes.worth[side, b]) / 2
        order = _RANKS[a] * KIND_COUNT + _RANKS[b]
        if value > best or (value == best and order > rank):
            best, rank, first, second = value, order, a, b
    return best, first, second


@helper
def _prospects(game: Position, setup: Setup, known: _Known, taken: int) -> float:
    """The players take sure things in turn, so each counts against the one before."""
    notes: Notes = setup.notes[0]
    total, sign, depth = 0.0, 1.0, 0
    while True:
        if known.twice or known.once > 1 << CHAMELEON:
            value, a, b = _best_pair(notes, known, _MINE if depth & 1 else _THEIRS)
            total += sign * value
            if depth >= DEEPEST:
                return total
            known = _without(_without(known, a), b)
        else:
            ready = 0
            for place in range(FACE_UP_RECIPES):
                beans = notes.recipe_beans[place]
                ready |= (int(beans != taken) & int(beans & known.once == beans)) << place
            if not ready:
                break
            total += sign * notes.recipe_points[lowest(ready)]
            if taken != _NONE_TAKEN:
                return float(total)
            taken = notes.recipe_beans[lowest(ready)]
        sign, depth = -sign, depth + 1
    value = _search(notes, known.once, taken, depth)
    if taken != _NONE_TAKEN and game.deck:
        cards, points = ready_in_deck(game, setup, known.once)
        value += (points - 2 * value * cards) / ones(game.deck)
    return total + sign * value


@helper
def _rivalry(setup: Setup) -> float:
    players = len(setup.seats.memories)
    return 1 / (players - 1) if players > 1 else -0.5


@helper
def _takers(notes: Notes, first: int) -> int:
    """The set of kinds that make a pair or a recipe with this one."""
    kinds = partners(first)
    for place in range(FACE_UP_RECIPES):
        beans = notes.recipe_beans[place]
        kinds |= (beans ^ 1 << first) & -(beans >> first & 1)
    return kinds


@helper
def _value(game: Position, setup: Setup, first: int, second: int, known: _Known) -> float:
    notes: Notes = setup.notes[0]
    if first == MONSTER or second == MONSTER:
        return float(-notes.worth[_MINE, MONSTER] * (2 if first == second else 1))
    won, rivalry, taken = 0.0, _rivalry(setup), _NONE_TAKEN
    if partners(first) >> second & 1:
        won = (notes.worth[_MINE, first] + notes.worth[_MINE, second]) / 2
        known = _without(_without(known, first), second)
        if setup.go_again:
            rivalry = -0.5
    else:
        for place in range(FACE_UP_RECIPES):
            if notes.recipe_beans[place] == 1 << first | 1 << second:
                won, taken = notes.recipe_points[place], notes.recipe_beans[place]
    return won - rivalry * _prospects(game, setup, known, taken)


@step
def _seconds(game: Position, setup: Setup, first: int, known: _Known) -> float:
    """The best second flip's value. With a token face up, it notes each one's as an option."""
    notes: Notes = setup.notes[0]
    new = 1 if game.up == NO_SLOT else 0
    best = miss = NOT_AN_OPTION
    seconds, takers = besides(first, known.once, known.twice), _takers(notes, first)
    while seconds:
        second = lowest(seconds)
        seconds &= seconds - 1
        value = miss  # Every miss with a known token leaves the same behind.
        if takers >> second & 1 or miss == NOT_AN_OPTION:
            value = _value(game, setup, first, second, known)
        if not takers >> second & 1:
            miss = value
        best = max(best, value)
        if not new:
            notes.options[second] = value
    if notes.hidden == new:
        return best
    blind = 0.0
    for second in range(KIND_COUNT):
        count = notes.unknown[second] - (new if second == first else 0)
        if count:
            if not new or second >= first:  # Two new tokens are worth the same in either order.
                value = _value(game, setup, first, second, _with(known, second))
                notes.blind[first, second] = notes.blind[second, first] = value
            blind += count * notes.blind[first, second]
    blind /= notes.hidden - new
    if not new:
        notes.options[UNKNOWN] = blind
    return max(best, blind)


@helper
def _firsts(game: Position, setup: Setup, known: _Known) -> None:
    notes: Notes = setup.notes[0]
    firsts, blind = known.once, 0.0
    while firsts:
        first = lowest(firsts)
        firsts &= firsts - 1
        seconds = _takers(notes, first) & besides(first, known.once, known.twice)
        while seconds:
            value = _value(game, setup, first, lowest(seconds), known)
            seconds &= seconds - 1
            notes.options[first] = max(notes.options[first], value)
    for kind in range(KIND_COUNT):
        if notes.unknown[kind]:
            blind += notes.chances[kind] * _seconds(game, setup, kind, _with(known, kind))
    if notes.hidden:
        notes.options[UNKNOWN] = blind


def judge(game: Position, setup: Setup, slots: tuple[int, int]) -> int:
    notes: Notes = setup.notes[0]
    up = take_stock(game, notes, slots)
    if up == NO_KIND and not notes.twice and notes.once <= 1 << CHAMELEON:
        ready = 0
        for place in range(FACE_UP_RECIPES):
            ready |= int(game.recipe_beans[place] & ~notes.once == 0)
        if not ready:
            return 1 << UNKNOWN
    _pair_values(game, setup, game.seat, _MINE)
    _pair_values(game, setup, (game.seat + 1) % len(setup.seats.memories), _THEIRS)
    _sort_recipes(game, notes)
    counts, each = 0, 1 / max(notes.hidden, 1)
    for kind in range(KIND_COUNT):
        counts |= min(notes.known[kind], _PLENTY) << 4 * kind
        notes.chances[kind] = notes.unknown[kind] * each
    notes.certainty = min(notes.hidden, 1)
    known = _Known(counts, notes.once, notes.twice)
    if up == NO_KIND:
        _firsts(game, setup, known)
    else:
        _seconds(game, setup, up, known)
    return best_options(notes, EQUAL)
