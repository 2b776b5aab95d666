"""Room for a bot to work in. Unlike the position, it is not copied for each game."""

from __future__ import annotations

from typing import Protocol

import numpy as np

from ..bots.wizard import NEURONS, SIGNS
from ..rules.rules import FACE_UP_RECIPES
from .position import KIND_COUNT, SEATS, SORT_COUNT, Floats, Ints, Records, record_type


class Notes(Protocol):
    """The record's fields."""

    #: How many of each kind are known, the face-up token included, and how many are not.
    known: Ints
    unknown: Ints
    hidden: int
    #: The set of kinds that are known, and of those known at least twice.
    once: int
    twice: int
    #: What flipping each kind is worth. The last is for a token that is not known.
    options: Floats
    #: By seat, what each sort of pair would add, and last its menu's points. See `Position.scored`.
    gains: Ints

    #: What each kind is worth to this player, and to the next.
    worth: Floats
    #: The chance of each kind in an unknown slot, and the sum of those.
    chances: Floats
    certainty: float
    #: The face-up recipes, richest first.
    recipe_beans: Ints
    recipe_points: Floats
    #: The value of flipping two unknown tokens of these kinds.
    blind: Floats

    #: For Wizard: the pool after a turn, and what goes into and through its network.
    pool: Ints
    signs: Floats
    neurons: Floats
    #: What giving back each sort of pair would lose, and the sort that it expects to give.
    losses: Floats
    cheapest: int


_RECORD = record_type(
    Notes,
    known=(np.int64, KIND_COUNT),
    unknown=(np.int64, KIND_COUNT),
    options=(np.float64, KIND_COUNT + 1),
    gains=(np.int64, (SEATS, SORT_COUNT + 1)),
    worth=(np.float64, (2, KIND_COUNT)),
    chances=(np.float64, KIND_COUNT),
    certainty=(np.float64, ()),
    recipe_beans=(np.int64, FACE_UP_RECIPES),
    recipe_points=(np.float64, FACE_UP_RECIPES),
    blind=(np.float64, (KIND_COUNT, KIND_COUNT)),
    losses=(np.float64, SORT_COUNT),
    pool=(np.int64, KIND_COUNT),
    signs=(np.float64, SIGNS),
    neurons=(np.float64, NEURONS),
)


def blank_notes() -> Records:
    return np.zeros(1, _RECORD)
