"""A student's own rolls, tested against a fair die."""

from __future__ import annotations

from ...core.display.html import percent
from ...core.text.rounding import Rounded
from ...jumble.rules.dice import FACES
from ..dice_data import verdicts
from .reading import spaces

_FACES = [f"{number} ({face})" for number, face in enumerate(FACES, 1)]


def tested(counts: list[int], which: str) -> str:
    """`which` names the rolls, as in "your 60 rolls"."""
    statistic = spaces.chi_square_of(counts)
    chance = spaces.p_value(statistic, sum(counts))
    finding = (
        f"Chi-square for {which} is {Rounded(statistic):.1f}. A fair die gives that much or more "
        f"{percent(chance)} of the time, so your p-value is {Rounded(chance):.2g}."
    )
    if verdicts.looks_four_sided(counts) and verdicts.missing_is_surprising(counts):
        return f"{finding} {verdicts.ask_about_sides(counts, _FACES)}"
    return finding
