"""The board's Hint: the best flip, and why."""

from __future__ import annotations

from ...boards.game import Game
from ...core.text.rounding import Rounded
from ...core.views import Hint
from ..probability.best_flips import FlipValue, flip_values
from ..rules.rules import State

#: A player is waiting, so slow bots get fewer games than they would in a cell.
_SECONDS = 2
#: No more of a reason fits above the table on a phone.
_MOST_CLAUSES = 2


def hint(game: Game[State]) -> Hint:
    rows = flip_values(game, _SECONDS)
    advised, *as_good = rows.contenders
    if advised.slots[0] in game.state.seen:
        where = f"slot {advised.slots[0]}"
        slots = advised.slots[:1]
    else:
        where, slots = "any ringed token", advised.slots
    detail = f"Chance to win: {_chance(advised)}."
    if as_good:
        others = "Another flip is" if len(as_good) == 1 else f"{len(as_good)} other flips are"
        detail += f" {others} {'about as good' if advised.error else 'as good'}."
    elif len(rows) > 1:
        detail += f" The next best flip gives {_chance(rows[1])}."
    reason = "; it ".join(advised.reason.split("; ")[:_MOST_CLAUSES])
    return Hint(moves=list(slots), words=f"Try {where}. It {reason}.", detail=detail)


def _chance(row: FlipValue) -> str:
    if row.error < 0.01:
        return row.chance
    return f"{Rounded(row.win):.0%} ± {Rounded(row.error):.0%}"
