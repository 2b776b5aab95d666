"""The board's Hint: the best flip, and why."""

from __future__ import annotations

from ...boards.game import Game
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, sentences, tr, tr_plural
from ...core.views import Hint
from ..probability.best_flips import FlipValue, flip_values
from ..rules.rules import State
from .reasons import as_a_sentence, reasons

#: No more of a reason fits above the table on a phone.
_MOST_CLAUSES = 2
#: A chance with a wider margin than this says nothing.
_ROUGHEST = 0.2


def hint(game: Game[State]) -> Hint:
    rows = flip_values(game, for_a_hint=True)
    advised, *as_good = rows.contenders
    slots, advice = advised.slots, tr("Try any ringed token.")
    if slots[0] in game.state.seen:
        slots, advice = slots[:1], tr("Try slot {slot}.", slot=slots[0])
    others = ""
    if as_good and advised.error:
        others = tr_plural(
            "Another flip is about as good.", "{n} other flips are about as good.", len(as_good)
        )
    elif as_good:
        others = tr_plural("Another flip is as good.", "{n} other flips are as good.", len(as_good))
    elif len(rows) > 1:
        others = tr("The next best flip gives {chance}.", chance=_chance(rows[1]))
    detail = sentences(tr("Chance to win: {chance}.", chance=_chance(advised)), others)
    if advised.error > _ROUGHEST:
        detail = tr("These games are too slow to try out, so there is no chance to show.")
    return Hint(
        moves=list(slots),
        words=sentences(advice, as_a_sentence(reasons(game.playthrough, slots[0])[:_MOST_CLAUSES])),
        detail=detail,
    )


def _chance(row: FlipValue) -> str:
    if row.error < 0.01:
        return row.chance
    return numeric(f"{Rounded(row.win):.0%} ± {Rounded(row.error):.0%}")
