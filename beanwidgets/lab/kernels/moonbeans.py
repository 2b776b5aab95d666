"""Moon Beans on bits. A set of slots is two words of 60 bits; a set of kinds is one word."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core import random
from ...core.bots import Bot
from ...core.forecast import Work
from ...core.random import BOTS, DEALER, GAMES, SHUFFLES
from ...moonbeans import KINDS, Forgetful, Perfect, Random, State
from ...moonbeans.cards import MAX_DISHES
from ...moonbeans.rules import FACE_UP_RECIPES, MAX_TURNS, Rules
from ...moonbeans.tokens import INDEX, MAX_TOKENS, PAIR_SORTS, pair_of
from ..results import TIE, UNSETTLED, Results
from .compiled import below, draw, helper, kernel, lowest, nth_bit, ones, stream
from .menus import WILD, best_points, menu_arrays
from .pace import Pace

_MONSTER, _KINDS = WILD + 1, len(KINDS)
_WORD = MAX_TOKENS // 2
_FLIPS = 2 * MAX_TURNS + 2
_PHASES = {"deal": 0, "flip": 1, "reveal": 1, "give_back": 2, "turn_up": 3}

# One array holds a position, at these offsets. Each game starts from a copy of it.
_LAYOUT = 0
_COUNTS = _LAYOUT + MAX_TOKENS
_MENUS = _COUNTS + _KINDS
_POINTS = _MENUS + 6
_HELD = _POINTS + 6
_SHOWN = _HELD + 6 * len(PAIR_SORTS)
_HEAD = _SHOWN + FACE_UP_RECIPES
_SIZE = _HEAD + 17
_SORTS = len(PAIR_SORTS)


@helper
def _nth_slot(low: int, high: int, number: int) -> int:
    n, first = below(number, ones(low) + ones(high)), ones(low)
    above = n >= first
    return nth_bit(high if above else low, n - first * above, 32) + _WORD * above


@helper
def _bits(slot: int) -> tuple[int, int]:
    above = int(slot >= _WORD)
    return (1 - above) << (slot & 63), above << (slot - _WORD & 63)


@helper
def _lay_out(at: Any, counts: Any, offset: int, low: int, high: int, key: Any, bag: Any) -> None:
    size = 0
    for kind in range(_KINDS):
        for _ in range(counts[offset + kind]):
            bag[size] = kind
            size += 1
    for i in range(size - 1, 0, -1):
        j = below(draw(key, i), i + 1)
        bag[i], bag[j] = bag[j], bag[i]
    for i in range(size):
        if low:
            at[lowest(low)] = bag[i]
            low &= low - 1
        else:
            at[_WORD + lowest(high)] = bag[i]
            high &= high - 1


@helper
def _choose(at: Any, cards: Any, low: int, high: int, first: int, number: int, bag: Any) -> int:
    """Among the known slots, one that makes a pair or the richest recipe. -1 if none does."""
    size = once = twice = 0
    while low | high:
        slot = lowest(low) if low else _WORD + lowest(high)
        high = high if low else high & high - 1
        low &= low - 1
        bag[size] = slot
        size += 1
        twice |= once & 1 << at[slot]
        once |= 1 << at[slot]
    wild, up = 1 << WILD, 0 if first < 0 else 1 << at[first]
    if up == 1 << _MONSTER:
        return -1
    if up:
        wanted = once if up == wild else once & (up | wild)
    else:
        wanted = once if once & wild and size > 1 else twice
    if not wanted:
        top = -1
        for place in range(_SHOWN, _SHOWN + FACE_UP_RECIPES):
            beans, points = cards[at[place], 0], cards[at[place], 1]
            if beans & (once | up) == beans and beans & up == up and points >= top:
                wanted = (wanted if points == top else 0) | beans & ~up
                top = points
        if not wanted:
            return -1
    found = 0
    for i in range(size):
        bag[found] = bag[i]
        found += wanted >> at[bag[i]] & 1
    chosen: int = bag[below(number, found)]
    return chosen


@helper
def _collect(at: Any, sorts: Any, seat: int, have: Any) -> None:
    for kind in range(WILD + 1):
        have[kind] = 0
    for sort in range(_SORTS):
        for side in range(2):
            have[sorts[sort, side]] += at[_HELD + seat * _SORTS + sort]


@kernel
def _play(
    key: Any,
    games: Any,
    start: Any,
    unseen: Any,
    memories: Any,
    cards: Any,
    menus: Any,
    sorts: Any,
    sort_of: Any,
    flipped: Any,
    at: Any,
    bag: Any,
    have: Any,
    served: Any,
    ends: Any,
    lengths: Any,
    scores: Any,
) -> None:
    players, no_card = len(memories), len(cards) - 1
    for row in range(len(games)):
        for i in range(_HEAD):
            at[i] = start[i]
        phase, seat, turn, flips = (
            start[_HEAD],
            start[_HEAD + 1],
            start[_HEAD + 2],
            start[_HEAD + 3],
        )
        first, forced, owed = start[_HEAD + 4], start[_HEAD + 5], start[_HEAD + 6]
        low, high, deck = start[_HEAD + 7], start[_HEAD + 8], start[_HEAD + 9]
        seen_low, seen_high, since = start[_HEAD + 10], start[_HEAD + 11], start[_HEAD + 12]
        go_again, all_low, all_high = start[_HEAD + 13], start[_HEAD + 14], start[_HEAD + 15]
        seed = draw(key, games[row])
        dealer, choices = stream(seed, DEALER), stream(seed, BOTS)
        draws = moves = shuffles = end = 0
        _lay_out(at, unseen, 0, low & ~seen_low, high & ~seen_high, stream(seed, SHUFFLES), bag)

        if phase == 0:
            left = (1 << len(menus)) - 1
            for player in range(players):
                at[_MENUS + player] = nth_bit(left, below(draw(dealer, draws), ones(left)), 32)
                left ^= 1 << at[_MENUS + player]
                draws += 1
            rollers = start[_HEAD + 16]
            while ones(rollers) > 1:
                top = leaders = 0
                for player in range(players):
                    if rollers >> player & 1:
                        pips = below(draw(dealer, draws), 6)
                        draws += 1
                        if pips >= top:
                            leaders = (leaders if pips == top else 0) | 1 << player
                            top = pips
                rollers = leaders
            seat = lowest(rollers)

        while True:
            again = False
            if phase == 1:
                memory, a, b = memories[seat], first, -1
                while b < 0:
                    up_low, up_high = _bits(a) if a >= 0 else (0, 0)
                    slot, forced = forced, -1
                    if slot < 0:
                        number = draw(choices, moves)
                        moves += 1
                        known_low, known_high = seen_low, seen_high
                        forgotten = flips - (a >= 0) - memory
                        if memory < 0 or forgotten > since:
                            known_low = known_high = 0
                            for flip in range(forgotten, flips if memory >= 0 else 0):
                                if flipped[flip] >= 0:
                                    one_low, one_high = _bits(flipped[flip])
                                    known_low |= one_low & low
                                    known_high |= one_high & high
                        if memory >= 0:
                            slot = _choose(
                                at,
                                cards,
                                known_low & ~up_low,
                                known_high & ~up_high,
                                a,
                                number,
                                bag,
                            )
                        if slot < 0:
                            new_low, new_high = low & ~up_low, high & ~up_high
                            if new_low & ~known_low | new_high & ~known_high:
                                new_low &= ~known_low
                                new_high &= ~known_high
                            slot = _nth_slot(new_low, new_high, number)
                    flipped[flips] = slot
                    flips += 1
                    one_low, one_high = _bits(slot)
                    seen_low |= one_low
                    seen_high |= one_high
                    if a < 0:
                        a = slot
                    else:
                        b = slot
                first, x, y = -1, at[a], at[b]
                monsters = (x == _MONSTER) + (y == _MONSTER)
                if monsters or sort_of[x, y] >= 0:
                    for slot in (a, b):
                        if not monsters or at[slot] == _MONSTER:
                            one_low, one_high = _bits(slot)
                            low ^= one_low
                            high ^= one_high
                            at[_COUNTS + at[slot]] -= 1
                    seen_low &= low
                    seen_high &= high
                    if monsters:
                        phase, owed = 2, monsters
                    else:
                        at[_HELD + seat * _SORTS + sort_of[x, y]] += 1
                        phase, again = 4, go_again != 0
                else:
                    for place in range(_SHOWN, _SHOWN + FACE_UP_RECIPES):
                        if cards[at[place], 0] == 1 << x | 1 << y:
                            at[_POINTS + seat] += cards[at[place], 1]
                            at[place], phase = no_card, 3

            if phase == 2:
                held = _HELD + seat * _SORTS
                for _ in range(owed):
                    options = 0
                    for sort in range(_SORTS):
                        options |= (at[held + sort] > 0) << sort
                    if not options:
                        break
                    sort = lowest(options)
                    if ones(options) > 1:
                        if memories[seat] >= 0:
                            _collect(at, sorts, seat, have)
                            top, offered = -1, options
                            while offered:
                                sort = lowest(offered)
                                offered &= offered - 1
                                have[sorts[sort, 0]] -= 1
                                have[sorts[sort, 1]] -= 1
                                points = best_points(
                                    menus, at[_MENUS + seat], have, served, max(top - 1, 0)
                                )
                                have[sorts[sort, 0]] += 1
                                have[sorts[sort, 1]] += 1
                                if points < 0:
                                    end = UNSETTLED
                                if points >= top:
                                    options = (options if points == top else 0) | 1 << sort
                                    top = points
                        sort = nth_bit(options, below(draw(choices, moves), ones(options)), 16)
                        moves += 1
                    at[held + sort] -= 1
                    for side in range(2):
                        at[_COUNTS + sorts[sort, side]] += 1
                        if low != all_low:
                            low |= low + 1
                        else:
                            high |= high + 1 & all_high
                shuffles += 1
                _lay_out(at, at, _COUNTS, low, high, stream(seed, SHUFFLES + shuffles), bag)
                seen_low = seen_high = 0
                since = flips
            elif phase == 0 or phase == 3:
                for place in range(_SHOWN, _SHOWN + FACE_UP_RECIPES):
                    if deck and at[place] == no_card:
                        at[place] = nth_bit(deck, below(draw(dealer, draws), ones(deck)), 32)
                        deck ^= 1 << at[place]
                        draws += 1
                if phase == 0:
                    phase = 1
                    continue

            turn += 1
            beans = ones(low) + ones(high) - at[_COUNTS + _MONSTER]
            playing = beans > WILD or (beans > 1 and at[_COUNTS + WILD] > 0)
            if not playing:
                for kind in range(WILD):
                    playing |= at[_COUNTS + kind] > 1
            if end or not playing or turn >= MAX_TURNS:
                break
            if not again:
                seat = seat + 1 if seat + 1 < players else 0
            phase = 1

        top = winners = 0
        for player in range(players):
            _collect(at, sorts, player, have)
            points = best_points(menus, at[_MENUS + player], have, served, 0)
            if points < 0:
                end = UNSETTLED
            points += at[_POINTS + player]
            scores[row, player] = points
            if points >= top:
                winners = (winners if points == top else 0) | 1 << player
                top = points
        ends[row] = end if end or playing else winners | TIE * (ones(winners) > 1)
        lengths[row] = turn - start[_HEAD + 2]


def is_warm() -> bool:
    """Whether the kernel is compiled and loaded."""
    return bool(_play.signatures)  # type: ignore[attr-defined]


def supports(rules: Rules, bots: tuple[Bot, ...]) -> bool:
    return all(type(bot) in (Random, Forgetful, Perfect) for bot in bots)


def _words(slots: Any) -> tuple[int, int]:
    return divmod(sum(1 << slot for slot in slots), 1 << _WORD)[::-1]


_SORT_KINDS = np.array([[INDEX[a], INDEX[b]] for a, b in PAIR_SORTS])
_SORT_OF = np.array(
    [
        [PAIR_SORTS.index(pair_of(a, b)) if pair_of(a, b) in PAIR_SORTS else -1 for b in KINDS]
        for a in KINDS
    ]
)


class Player:
    """Plays games from one position."""

    def __init__(self, state: State, bots: tuple[Bot, ...]) -> None:
        rules = state.rules
        self.players, self.pace = rules.players, Pace()
        half_dealt = state.menus and (
            state.phase == "deal" or (state.phase == "turn_up" and state.gap is None)
        )
        self.known_phase = state.phase in _PHASES and not half_dealt
        start = np.zeros(_SIZE, np.int64)
        self.flipped = np.full(_FLIPS, -1, np.int8)
        for slot, kind, flip in state.sightings:
            start[_LAYOUT + slot], self.flipped[flip - 1] = INDEX[kind], slot
        start[_COUNTS:_MENUS] = state.counts
        for seat, menu in enumerate(state.menus):
            start[_MENUS + seat] = rules.menus.index(menu)
            start[_POINTS + seat] = sum(recipe.points for recipe in state.taken[seat])
            for pair in state.pairs[seat]:
                start[_HELD + seat * _SORTS + PAIR_SORTS.index(pair)] += 1
        start[_SHOWN:_HEAD] = len(rules.recipes)
        start[_SHOWN : _SHOWN + len(state.recipes)] = list(map(rules.recipes.index, state.recipes))
        shown, turning = (
            (state.up[:-1], state.up[-1]) if state.phase == "reveal" else (state.up, -1)
        )
        start[_HEAD:] = (
            *(_PHASES.get(state.phase, 0), state.seat, state.turn, state.flips),
            *(shown[0] if shown else -1, turning, state.owed),
            *(*_words(state.table), sum(1 << card for card in state.deck)),
            *(*_words(state.seen), min((s.flip - 1 for s in state.sightings), default=state.flips)),
            *(rules.go_again, *_words(range(sum(rules.counts)))),
            (1 << rules.players) - 1 if rules.first is None else 1 << rules.first,
        )
        cards = [(sum(1 << INDEX[kind] for kind in r.beans), r.points) for r in rules.recipes]
        memories = [-1 if type(bot) is Random else getattr(bot, "k", _FLIPS) for bot in bots]
        unseen = state.unseen
        self.fixed: Any = (
            start,
            np.array([unseen.get(kind, 0) for kind in KINDS]),
            np.array(memories),
            np.array([*cards, (1 << _KINDS, 0)]),  # The last is an empty place: nothing makes it.
            menu_arrays(rules.menus),
            _SORT_KINDS,
            _SORT_OF,
        )

    def play(self, seed: int, games: Any) -> Work[Results]:
        results = Results.empty(len(games), self.players)
        if not self.known_phase:
            results.ends[:] = UNSETTLED
            return results
        scratch: Any = [
            np.zeros(n, np.int64) for n in (_HEAD, MAX_TOKENS, WILD + 1, MAX_DISHES + 1)
        ]
        scratch.insert(0, self.flipped.copy())
        key = np.uint64(random.stream(seed, GAMES))

        def piece(rows: slice) -> None:
            arrays: list[Any] = [*self.fixed, *scratch, *results.rows(rows)]
            _play(key, games[rows], *arrays)

        yield from self.pace.play(piece, len(games))
        return results

    def check(self) -> None:
        """Built-in bots cannot change their minds."""
