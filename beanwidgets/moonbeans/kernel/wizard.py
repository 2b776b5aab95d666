"""Wizard's judgement, restated on arrays. `../wizard.py` explains it, under the same names."""

from __future__ import annotations

import numpy as np

from ...lab.simulation.compiled import helper, lowest, ones, step
from ..bots.expert import EQUAL
from ..bots.wizard import FAR, FUTURES, HALF_SURE, LUCK, NEURONS, SIGNS, UNIT
from ..rules.rules import FACE_UP_RECIPES
from .judging import NO_KIND, NOT_AN_OPTION, best_options, partners, ready_in_deck, take_stock
from .notes import Notes
from .pairs import KINDS_OF, count_beans, points_for
from .position import (
    CHAMELEON,
    GIVE_BACK,
    KIND_COUNT,
    MONSTER,
    NO_PAIR,
    NO_RECIPE,
    NO_SLOT,
    SORT_COUNT,
    UNKNOWN,
    Position,
)
from .setup import Setup

NONE_TAKEN = -1
_LUCK = np.array(LUCK)


@helper
def _share(tokens: int, players: int, luck: int) -> int:
    return (tokens * FUTURES + (2 * luck + 1) * players) // (2 * players * FUTURES)


@step
def _adds(game: Position, setup: Setup, seat: int, row: int) -> None:
    """For every kind at once, into one row of `notes.worth`."""
    notes: Notes = setup.notes[0]
    players, left = len(setup.seats.memories), 0
    for kind in range(KIND_COUNT):
        left += game.counts[kind]
        notes.worth[row, kind] = 0.0
    for future in range(FUTURES):
        count_beans(game, seat)
        for kind in range(CHAMELEON):
            game.beans[kind] += 2 * _share(game.counts[kind], players, _LUCK[future, kind])
        game.beans[CHAMELEON] += _share(
            2 * game.counts[CHAMELEON], players, _LUCK[future, CHAMELEON]
        )
        # This collection is either the one with a kind's pair, or the one without it.
        common = points_for(game, setup.menus, seat, 0)
        for kind in range(CHAMELEON):
            tokens, luck = game.counts[kind], _LUCK[future, kind]
            has_it = _share(max(tokens - 2, 0), players, luck) < _share(tokens, players, luck)
            by = -1 if has_it else 1
            game.beans[kind] += 2 * by
            notes.worth[row, kind] += by * (points_for(game, setup.menus, seat, 0) - common)
            game.beans[kind] -= 2 * by
    sure = HALF_SURE / (HALF_SURE + left)
    for kind in range(CHAMELEON):
        usual = setup.cards.usual[game.menus[seat], kind]
        notes.worth[row, kind] = sure * notes.worth[row, kind] / FUTURES + (1 - sure) * usual


@step
def weigh_kinds(game: Position, setup: Setup) -> None:
    """Note what a pair of each kind is worth."""
    notes: Notes = setup.notes[0]
    players, most = len(setup.seats.memories), 0.0
    for row in range(2):
        _adds(game, setup, (game.seat + row) % players, row)
    for kind in range(CHAMELEON):
        mine, theirs = notes.worth[0, kind], notes.worth[1, kind]
        notes.worth[0, kind] = mine + (theirs - mine) / players
        if game.counts[kind]:
            most = max(most, notes.worth[0, kind])
    notes.worth[0, CHAMELEON] = most


@helper
def pair_worth(notes: Notes, sort: int) -> float:
    return float(notes.worth[0, KINDS_OF[sort, 0]] + notes.worth[0, KINDS_OF[sort, 1]]) / 2


@helper
def _move_back(game: Position, sort: int, pairs: int) -> None:
    game.pairs[game.seat, sort] -= pairs
    for side in range(2):
        game.counts[KINDS_OF[sort, side]] += pairs


@helper
def _cheapest_sorts(game: Position, setup: Setup) -> int:
    notes: Notes = setup.notes[0]
    least, sorts = np.inf, 0
    for sort in range(SORT_COUNT):
        notes.losses[sort] = np.inf
        if game.pairs[game.seat, sort]:
            _move_back(game, sort, 1)
            weigh_kinds(game, setup)
            _move_back(game, sort, -1)
            notes.losses[sort] = pair_worth(notes, sort)
            least = min(least, notes.losses[sort])
    for sort in range(SORT_COUNT):
        sorts |= int(notes.losses[sort] <= least + EQUAL) << sort
    return sorts


@helper
def _pair_signs(notes: Notes, shown: int) -> None:
    first = second = third = 0.0
    pairs, signs = 0, notes.signs
    for kind in range(CHAMELEON + 1):
        known = notes.known[kind] if shown else 0
        for _ in range(known // 2 if kind < CHAMELEON else known * int(shown > 1)):
            value = notes.worth[0, kind] / UNIT
            third = max(third, min(second, value))
            second = max(second, min(first, value))
            first = max(first, value)
            pairs += 1
    signs[1], signs[2], signs[3], signs[4], signs[5] = first, second, third, pairs > 0, pairs > 1


@helper
def _recipe_signs(game: Position, setup: Setup, kinds: int, singles: int, taken: int) -> None:
    notes: Notes = setup.notes[0]
    first = second = lasting = near = 0.0
    live, signs = 0, notes.signs
    for place in range(FACE_UP_RECIPES):
        beans, points = game.recipe_beans[place], game.recipe_points[place] / UNIT
        if place == taken or beans == NO_RECIPE:
            continue
        if not beans & ~kinds:
            first, second = max(first, points), max(second, min(first, points))
        if not beans & ~singles:
            lasting = max(lasting, points)
        if ones(beans & ~singles) == 1:
            near += points * notes.chances[lowest(beans & ~singles)]
        live += int(notes.pool[lowest(beans)] > 0 and notes.pool[lowest(beans & beans - 1)] > 0)
    drawing = taken != NONE_TAKEN and game.deck != 0
    to_come, their_points = ready_in_deck(game, setup, kinds if live or drawing else 0)
    cards = max(ones(game.deck), 1)
    signs[6], signs[7], signs[8], signs[18] = first, second, lasting, near
    signs[11], signs[12], signs[13] = live / 3, drawing, to_come / cards
    signs[14] = drawing * their_points / UNIT / cards


@step
def read_signs(game: Position, setup: Setup, taken: int, shuffled: bool) -> bool:
    """Of `notes.known` and `notes.pool`, in the order of `../wizard.py`. False if play is over."""
    notes: Notes = setup.notes[0]
    kinds = singles = shown = hidden = twins = beans = pairs_left = 0
    for kind in range(KIND_COUNT):
        known = 0 if shuffled else notes.known[kind]
        unseen = notes.pool[kind] - known
        notes.chances[kind] = unseen
        shown, hidden = shown + known, hidden + unseen
        if kind < CHAMELEON:
            kinds, singles = kinds | int(known > 0) << kind, singles | (known & 1) << kind
            twins += unseen * (unseen - 1)
            beans, pairs_left = beans + notes.pool[kind], pairs_left + notes.pool[kind] // 2
    wilds = notes.pool[CHAMELEON]
    if not pairs_left and not (wilds and beans + wilds > 1):
        return False
    finds = found_worth = any_worth = 0.0
    each = 1 / max(hidden, 1)
    for kind in range(KIND_COUNT):
        notes.chances[kind] *= each
    for kind in range(CHAMELEON):
        chance, single = notes.chances[kind], singles >> kind & 1
        finds += single * chance
        found_worth += single * chance * notes.worth[0, kind]
        any_worth += chance * notes.worth[0, kind]
    _pair_signs(notes, shown)
    _recipe_signs(game, setup, kinds, singles, taken)
    signs, nearness = notes.signs, max(1 - (pairs_left + wilds) / FAR, 0.0)
    signs[0], signs[9] = 1, ones(singles) / UNIT
    signs[10] = not shuffled and notes.known[CHAMELEON] > 0
    signs[15], signs[16], signs[17] = finds, found_worth / UNIT, any_worth / UNIT
    signs[19], signs[20] = notes.chances[CHAMELEON] * UNIT, notes.chances[MONSTER] * UNIT
    signs[21], signs[22] = notes.pool[MONSTER] > 0, twins / max(hidden * (hidden - 1), 1)
    signs[23], signs[24] = 2 / (2 + hidden), nearness
    signs[25] = nearness if (pairs_left + wilds) % 2 else -nearness
    return True


@helper
def _outlook(game: Position, setup: Setup, taken: int, shuffled: bool, again: bool) -> float:
    notes: Notes = setup.notes[0]
    if not read_signs(game, setup, taken, shuffled):
        return 0.0
    for neuron in range(NEURONS):
        notes.neurons[neuron] = 0.0
    for sign in range(SIGNS):
        strength = notes.signs[sign]
        for neuron in range(NEURONS):
            notes.neurons[neuron] += strength * setup.into[sign, neuron]
    row, total = 0 if again or len(setup.seats.memories) == 1 else 1, 0.0
    for neuron in range(NEURONS):
        total += max(notes.neurons[neuron], 0.0) * setup.out[row, neuron]
    return UNIT * total


@helper
def _recipe_of(game: Position, first: int, second: int) -> int:
    for place in range(FACE_UP_RECIPES):
        if game.recipe_beans[place] == 1 << first | 1 << second:
            return place
    return NONE_TAKEN


@step
def _value(game: Position, setup: Setup, first: int, second: int) -> float:
    notes: Notes = setup.notes[0]
    for kind in range(KIND_COUNT):
        notes.pool[kind] = game.counts[kind]
    monsters = int(first == MONSTER) + int(second == MONSTER)
    pair = partners(first) >> second & 1
    won, taken = 0.0, _recipe_of(game, first, second)
    if monsters:
        notes.pool[MONSTER] -= monsters
        if notes.cheapest != NO_PAIR:
            won = -min(monsters, game.held[game.seat]) * pair_worth(notes, notes.cheapest)
            for side in range(2):
                notes.pool[KINDS_OF[notes.cheapest, side]] += 1
    elif pair:
        won = (notes.worth[0, first] + notes.worth[0, second]) / 2
    elif taken != NONE_TAKEN:
        won = game.recipe_points[taken]
    for kind in (first, second):
        notes.pool[kind] -= pair
        notes.known[kind] -= pair
    after = _outlook(game, setup, taken, monsters > 0, pair > 0 and setup.go_again)
    for kind in (first, second):
        notes.known[kind] += pair
    return won + after


@helper
def _takes(game: Position, notes: Notes, first: int) -> int:
    seconds = 0
    for second in range(MONSTER):
        if notes.known[first] and notes.known[second] > int(second == first):
            pair = partners(first) >> second & 1
            seconds |= int(pair or _recipe_of(game, first, second) != NONE_TAKEN) << second
    return seconds


@step
def _seconds(game: Position, setup: Setup, first: int) -> float:
    """The best second flip's value. With a token face up, it notes each one's as an option."""
    notes: Notes = setup.notes[0]
    best, blind, hidden, face_up = NOT_AN_OPTION, 0.0, 0, game.up != NO_SLOT
    takes = _takes(game, notes, first)
    for second in range(KIND_COUNT):
        if notes.known[second] > int(second == first) and (takes >> second & 1 or not takes):
            value = _value(game, setup, first, second)
            best = max(best, value)
            if face_up:
                notes.options[second] = value
        unseen = game.counts[second] - notes.known[second]
        if unseen:
            notes.known[second] += 1
            blind += unseen * _value(game, setup, first, second)
            notes.known[second] -= 1
            hidden += unseen
    if hidden and face_up:
        notes.options[UNKNOWN] = blind / hidden
    return max(best, blind / hidden) if hidden else best


@helper
def _firsts(game: Position, setup: Setup) -> None:
    notes: Notes = setup.notes[0]
    blind = 0.0
    for first in range(KIND_COUNT):
        seconds = _takes(game, notes, first)
        while seconds:
            value = _value(game, setup, first, lowest(seconds))
            seconds &= seconds - 1
            notes.options[first] = max(notes.options[first], value)
        if notes.unknown[first]:
            notes.known[first] += 1
            blind += notes.unknown[first] * _seconds(game, setup, first)
            notes.known[first] -= 1
    if notes.hidden:
        notes.options[UNKNOWN] = blind / notes.hidden


def judge(game: Position, setup: Setup, slots: tuple[int, int]) -> int:
    if game.phase == GIVE_BACK:
        return _cheapest_sorts(game, setup)
    notes: Notes = setup.notes[0]
    up, takes = take_stock(game, notes, slots), 0
    for kind in range(MONSTER):
        takes |= _takes(game, notes, kind)
    if up == NO_KIND and not takes:
        return 1 << UNKNOWN
    weigh_kinds(game, setup)
    least, notes.cheapest = np.inf, NO_PAIR
    for sort in range(SORT_COUNT):
        if game.pairs[game.seat, sort] and pair_worth(notes, sort) < least:
            least, notes.cheapest = pair_worth(notes, sort), sort
    if up == NO_KIND:
        _firsts(game, setup)
    else:
        _seconds(game, setup, up)
    return best_options(notes, EQUAL)
