"""What a report found, and what each figure is called."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.game.rules import MOST_SEATS
from ...core.text.words import tr
from .measures import Figure

TURNS = [f"turn_{place}" for place in range(1, MOST_SEATS + 1)]
_HEADINGS = {
    "mean_length": tr("Mean length"),
    "mean_score": tr("Mean score"),
    "ties": tr("Ties"),
    "no_winner": tr("Nobody wins"),
    "halfway_leader_wins": tr("The halfway leader wins"),
    "lead_changes": tr("Changes of lead in a game"),
    "skill": tr("Skill beats picking at random"),
    "skill_points": tr("Points that skill adds"),
}


class Findings(NamedTuple):
    figures: Mapping[str, Figure]
    made: Mapping[str, Mapping[str, Figure]]
    #: Of each finished game, and what they are counted in.
    lengths: NDArray[np.int32]
    unit: str
    #: Of each finished game of solitaire. Otherwise it is empty.
    scores: NDArray[np.float64]
    #: What the figure for skill would be if skill played no part.
    without_skill: float
    notes: str


def keys_in(found: Sequence[Findings]) -> list[str]:
    """Of the figures that any of them has, in the order that they are shown."""
    return [key for key in (*TURNS, *_HEADINGS) if any(key in each.figures for each in found)]


def heading_of(key: str, found: Sequence[Findings]) -> str:
    if key in TURNS and not any(TURNS[1] in each.figures for each in found):
        return tr("Win share")
    if key in TURNS:
        return tr("Win share, moving as number {place}", place=TURNS.index(key) + 1)
    if key == "mean_length" and len({each.unit for each in found}) == 1:
        return tr("Mean length, in {units}", unit=found[0].unit)
    return _HEADINGS[key]
