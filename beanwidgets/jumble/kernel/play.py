"""One game of Jumble after another, on bits. See jumble/solver/positions.py for the coding."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.definition.results import TIE, UNSETTLED, Results
from ...core.random import BOTS, DEALER
from ...lab.simulation.compiled import below, draw, helper, kernel, lowest, nth_bit, ones, stream
from ..rules.referee import MAX_ROUNDS
from ..solver.policies import WEIGHTED
from ..solver.positions import Ints

#: How a seat chooses its grabs.
RANDOM, LEADER, LOOK_UP = range(3)
#: The guide to the rolls is indexed by this many of a random number's top bits.
GUIDE_BITS = 13


class Setup(NamedTuple):
    """The rules, and the position from which every game starts."""

    players: int
    colors: int
    grab_own: bool
    keep: bool
    #: A code with the first colour in every hand.
    first_cards: int
    code: int
    caller: int
    wilds: int


class Dice(NamedTuple):
    """The rules' rolls. A random number picks the first whose limit is above it."""

    limits: Ints
    #: Where to start looking, to save searching all the limits.
    guide: NDArray[np.int16]
    draws: Ints
    wilds: Ints


class Answers(NamedTuple):
    """What bots have said: 0 if not asked yet, a code of cards, or WEIGHTED plus a row number."""

    #: By seat and code. Where the round matters too, minus a row of `by_round`.
    by_hands: NDArray[np.int32]
    by_round: NDArray[np.int32]
    #: Rows with a limit for each card.
    weighted: Ints


@helper
def _roll(limits: Ints, guide: NDArray[np.int16], number: int) -> int:
    roll = np.int64(guide[number >> (random.BITS - GUIDE_BITS)])
    while number >= limits[roll]:
        roll += 1
    return int(roll)


@helper
def _finishers(code: int, first_cards: int, colors: int) -> int:
    """The last card of each full hand. Adding 1 carries up to it only if no other is missing."""
    last_cards = first_cards << (colors - 1)
    return ((code & ~last_cards) + first_cards) & code & last_cards


@helper
def _leaders_cards(cards: int, colors: int) -> int:
    """Those of the cards that are in the biggest hands."""
    hand = (1 << colors) - 1
    a, b = cards & hand, cards & hand << colors
    c, d = cards & hand << 2 * colors, cards & hand << 3 * colors
    most = max(ones(a), ones(b), ones(c), ones(d))
    return (
        (a if ones(a) == most else 0)
        | (b if ones(b) == most else 0)
        | (c if ones(c) == most else 0)
        | (d if ones(d) == most else 0)
    )


@helper
def _cards_to_keep(cards: int, own: int, first_cards: int, colors: int) -> int:
    """Leader's choice among the cards under `keep`, when it holds the hand `own`."""
    leaders = _leaders_cards(cards, colors)
    wanted = cards if ones(own) == colors - 1 else leaders
    wanted &= ~(own * first_cards)  # That is its own colours, in every hand.
    return wanted if wanted else leaders


@helper
def _pick_card(answer: int, weighted: Ints, number: int) -> int:
    if answer < WEIGHTED:
        return nth_bit(answer, below(number, ones(answer)), 16)
    card = 0
    while number >= weighted[answer - WEIGHTED, card]:
        card += 1
    return card


@kernel
def play_games(
    key: np.uint64,
    games: Ints,
    setup: Setup,
    styles: Ints,
    dice: Dice,
    answers: Answers,
    results: Results,
) -> None:
    """A game that needs an answer not yet given is left unsettled, with the question as length."""
    players, colors = setup.players, setup.colors
    hand = (1 << colors) - 1
    for row in range(len(games)):
        seed = draw(key, games[row])
        dealer, choices = stream(seed, DEALER), stream(seed, BOTS)
        code, caller, wilds = setup.code, setup.caller, setup.wilds
        rounds = moves = end = 0
        if not wilds:  # The call moves on before each roll, so start one seat back.
            caller = (caller + players - 1) % players
        while True:
            while wilds:
                from_caller = wilds >> caller << caller
                seat = lowest(from_caller if from_caller else wilds)
                cards = code & ~(hand << seat * colors)
                if cards:
                    if styles[seat] == LEADER and setup.keep:
                        own = code >> seat * colors & hand
                        cards = _cards_to_keep(cards, own, setup.first_cards, colors)
                    elif styles[seat] == LEADER:
                        cards = _leaders_cards(cards, colors)
                    elif styles[seat] == LOOK_UP:
                        cards = answers.by_hands[seat, code]
                        if cards < 0:
                            cards = answers.by_round[-cards, caller << players | wilds]
                        if cards == 0:
                            end, rounds = UNSETTLED, code << 8 | seat << 6 | caller << 4 | wilds
                            break
                    elif setup.grab_own:
                        cards = code
                    card = _pick_card(cards, answers.weighted, draw(choices, moves))
                    moves += 1
                    if setup.keep:
                        code |= 1 << (seat * colors + card % colors)
                    code &= ~(1 << card)
                    if setup.keep and _finishers(code, setup.first_cards, colors):
                        end = 1 << seat
                        break
                wilds ^= 1 << seat
            if end or rounds == MAX_ROUNDS:
                break
            caller = caller + 1 if caller + 1 < players else 0
            roll = _roll(dice.limits, dice.guide, draw(dealer, rounds))
            rounds += 1
            code |= dice.draws[roll]
            wilds = dice.wilds[roll]
            finishers = _finishers(code, setup.first_cards, colors)
            if finishers:
                lot = below(draw(dealer, rounds), ones(finishers))
                end = 1 << nth_bit(finishers, lot, 16) // colors
                if ones(finishers) > 1:
                    end |= TIE
                break
        results.ends[row], results.lengths[row] = end, rounds
        for seat in range(players):
            results.scores[row, seat] = ones(code >> seat * colors & hand)


def is_warm(bots: object) -> bool:
    """Whether the kernel is compiled and loaded. It is the same for all bots."""
    return bool(play_games.signatures)  # type: ignore[attr-defined]
