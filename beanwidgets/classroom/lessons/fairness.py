"""A student's own rolls, tested against a fair die."""

from __future__ import annotations

from ...core.display.html import percent
from ...core.text.rounding import Rounded
from ...core.text.words import joined, numeric, piece_name, sentences, tr
from ...jumble.rules.dice import FACES
from ..dice_data import verdicts
from .reading import spaces

_FACES = [
    joined(" ", [number, joined("", ["(", piece_name(face), ")"])])
    for number, face in enumerate(FACES, 1)
]


def tested(counts: list[int], which: str) -> str:
    """`which` names the rolls, as in "your 60 rolls"."""
    statistic = spaces.chi_square_of(counts)
    chance = p_value = spaces.p_value(statistic, sum(counts))
    finding = tr(
        "Chi-square for {which} is {statistic}. A fair die gives that much or more {chance} "
        "of the time, so your p-value is {p_value}.",
        which=which,
        statistic=numeric(Rounded(statistic), ".1f"),
        chance=percent(chance),
        p_value=numeric(Rounded(p_value), ".2g"),
    )
    if verdicts.looks_four_sided(counts) and verdicts.missing_is_surprising(counts):
        return sentences(finding, verdicts.ask_about_sides(counts, _FACES))
    return finding
