"""How much detail a table needs, and whether that is too much to solve."""

from __future__ import annotations

from ...core.text.words import tr
from ..rules.rules import Rules
from .positions import MAX_TABLE_BITS, roll_table
from .spaces import Detail, count_classes

#: The most classes times distinct rolls. The roll's matrix has up to that many entries.
MAX_STEPS = 35_000_000


def can_grab(rules: Rules, seat: int) -> bool:
    """Whether this seat can ever have a Wild Hand to play."""
    return rules.players > 1 and rules.dice[seat][-1] > 0


def least_detail(rules: Rules) -> Detail:
    """The least that built-in bots need to tell positions apart."""
    if not rules.even_colors:
        return "colors"
    if rules.advanced and rules.players > 1:
        return "overlaps"
    if rules.keep and any(can_grab(rules, seat) for seat in range(rules.players)):
        return "overlaps"
    return "sizes"


def order_matters(rules: Rules, *, choosy: bool = False) -> bool:
    """Whether it can matter who calls. A `choosy` bot may look at its own hand as it grabs.

    Advanced rounds have at most one Wild Hand. Two players who blindly send each other's cards to
    the centre end up the same, whoever goes first.
    """
    if rules.advanced or rules.players == 1:
        return False
    return rules.players > 2 or rules.grab_own or rules.keep or choosy


def fits(rules: Rules, detail: Detail) -> bool:
    """Whether the table can be solved in this detail. Nothing big is made to find out."""
    if detail != "sizes" and rules.players * rules.colors > MAX_TABLE_BITS:
        return False
    classes = count_classes(rules.players, rules.colors, detail)
    if classes * len(rules.faces) ** rules.players <= MAX_STEPS:
        return True
    # Cancelling, or a die with no wild face, leaves fewer rolls than that.
    table = roll_table(rules)
    distinct = set(zip(table.draws.tolist(), table.wilds.tolist(), strict=True))
    return classes * len(distinct) <= MAX_STEPS


def why_too_big(rules: Rules) -> str:
    """Why not even built-in bots can be solved under these rules, or nothing if they can."""
    if fits(rules, least_detail(rules)):
        return ""
    if not rules.even_colors:
        return tr(
            "With {players} players and {colors} unequal colours, there are too many "
            "positions to solve.",
            players=rules.players,
            colors=rules.colors,
        )
    if rules.advanced:
        return tr(
            "With {players} players and {colors} colours, the advanced game has too many "
            "positions to solve.",
            players=rules.players,
            colors=rules.colors,
        )
    return tr(
        "With {players} players, {colors} colours and keep=True, there are too many "
        "positions to solve.",
        players=rules.players,
        colors=rules.colors,
    )
