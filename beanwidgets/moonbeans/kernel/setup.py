"""What stays the same throughout a game: the seats, the cards, and what bots know beforehand."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..bots import expert, wizard
from ..rules.rules import Rules
from ..rules.tokens import BEANS, CHAMELEON
from .lookup import Menus, tabulated
from .notes import blank_notes
from .position import Floats, Ints, Records, set_of_kinds

#: In `Seats.judges`, a seat that plays from memory alone.
NO_JUDGE = 0


class Seats(NamedTuple):
    """Each has a row for each seat."""

    #: How many flips it remembers.
    memories: Ints
    #: The address of the compiled function that says which kinds it would flip.
    judges: Ints
    #: 1 if that function also chooses the pair to give back.
    judges_pairs: Ints
    #: For Rated: the address of the user's function, and its weights.
    raters: Ints
    weights: Floats

    @classmethod
    def empty(cls, players: int, weights: int) -> Seats:
        numbers = (np.zeros(players, np.int64) for _ in range(4))
        return cls(*numbers, np.zeros((players, weights)))  # type: ignore[call-arg, arg-type]


class Cards(NamedTuple):
    #: Each recipe's set of kinds, and its points.
    beans: Ints
    points: Ints
    #: For each set of kinds, the set of recipes that they can make.
    ready: Ints
    #: For each binary digit, the set of recipes that have it in their points.
    digits: Ints
    #: By menu, what Expert usually takes a pair of each kind to be worth. Last is their mean.
    usual: Floats


class Setup(NamedTuple):
    seats: Seats
    #: The set of seats that roll to start.
    rollers: int
    go_again: bool
    cards: Cards
    menus: Menus
    #: Wizard's network, as `wizard.Network` has it, except that `into` has a row for each sign.
    into: Floats
    out: Floats
    #: An array of one record, in which bots work.
    notes: Records


@lru_cache(maxsize=8)
def _of_rules(rules: Rules) -> Setup:
    beans = np.array([set_of_kinds(recipe.beans) for recipe in rules.recipes], np.int64)
    points = np.array([recipe.points for recipe in rules.recipes], np.int64)
    bits = 1 << np.arange(len(beans), dtype=np.int64)
    kinds = np.arange(2 * set_of_kinds([CHAMELEON]))[:, None]
    digits = np.arange(int(points.max(initial=0)).bit_length())[:, None]
    usual = [expert.usual_values(menu) for menu in rules.menus]
    cards = Cards(
        beans,
        points,
        ready=(kinds & beans == beans) @ bits,
        digits=(points >> digits & 1) @ bits,
        usual=np.array([[*(values[kind] for kind in BEANS), mean] for values, mean in usual]),
    )
    network = wizard.network_for(rules)
    return Setup(
        Seats.empty(rules.players, 0),
        rollers=(1 << rules.players) - 1 if rules.first is None else 1 << rules.first,
        go_again=rules.go_again,
        cards=cards,
        menus=tabulated(rules.menus, rules.counts),
        into=np.array(network.into).T.copy(),
        out=np.array(network.out),
        notes=blank_notes(),
    )


def setup_of(rules: Rules, seats: Seats) -> Setup:
    return _of_rules(rules)._replace(seats=seats, notes=blank_notes())
