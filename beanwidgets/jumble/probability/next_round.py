"""The chance of a named event in the coming round, with the cards that Wild Hands may bring."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction
from typing import cast

from ...core.game.playthrough import Playthrough
from ...core.probability.chance import Chance, DecimalChance, Step
from ...core.probability.forecast import Work
from ...core.probability.walks import End, Watch
from ...core.text.words import sentences, tr
from ...lab.waiting import answers
from ...lab.waiting.budget import CELL
from ..rules.dice import WILD
from ..rules.events import Roll
from ..rules.referee import JumbleReferee
from ..rules.rules import State
from . import chances
from .rounds import ForOneSeat
from .waiting import assuming

#: Enough to list any one round, so that the answer is a fraction.
_EFFORT = CELL._replace(listing=10 * CELL.listing)


class _OneRound(ForOneSeat):
    """It stops as soon as this round can no longer bring the event about."""

    def choices(self, node: State) -> list[tuple[object, int]]:
        choices = super().choices(node)
        if self.referee.changed or node.wilds:
            return list(choices)
        # Rolls that give the seat no Wild Hand are settled at once, so they go in two lumps.
        wild = [(roll, n) for roll, n in choices if self._gives_a_wild_hand(roll)]
        total = sum(n for _, n in choices)
        share = chances.fraction(cast(JumbleReferee, self.referee), node, self.event, self.seat)
        hits = int(share * total)
        lumps = [(End.HAPPENED, hits), (End.NEVER, total - hits - sum(n for _, n in wild))]
        return [*wild, *(lump for lump in lumps if lump[1])]

    def _gives_a_wild_hand(self, roll: Roll) -> bool:
        return self.state.rules.effective(roll.faces)[self.seat] == WILD

    def after(self, node: State, choice: object) -> tuple[Hashable, bool]:
        if isinstance(choice, End):
            return choice, True
        then, round_ended = super().after(node, choice)
        if isinstance(then, State) and not self.referee.changed and self.seat not in then.wilds:
            return End.NEVER, True
        return then, round_ended


def with_grabs(
    record: Playthrough[State], event: str, seat: int, by_the_roll: Chance
) -> Work[Chance | DecimalChance]:
    """For a position between rounds. It is sampled only if a bot answers at random."""
    referee, state, name = cast(JumbleReferee, record.referee), record.state, record.names[seat]
    walk = _OneRound(referee, record.bots, state, event, seat)
    watch = Watch(chances.in_words(referee, event, name), walk, assuming(record))
    whole = yield from answers.chance(watch, "round", 1, _EFFORT)
    if not isinstance(whole, Chance):
        return whole
    if whole == by_the_roll and not state.rules.keep:
        return by_the_roll
    by_a_grab = whole - by_the_roll
    working = [
        *by_the_roll.working,
        *_grab_working(referee, state, event, seat, by_a_grab),
        Step(tr("Add the two ways"), f"{by_the_roll} + {by_a_grab} = {whole}"),
    ]
    found = Chance(whole, subject=by_the_roll.subject, working=working)
    found.question = sentences(found.question, watch.assuming)
    return found


def _grab_working(
    referee: JumbleReferee, state: State, event: str, seat: int, by_a_grab: Fraction
) -> list[Step]:
    if referee.changed:
        return [Step(tr("Or the roll does not do it, and a Wild Hand then does"), str(by_a_grab))]
    wild = chances.fraction(referee, state, "wild", seat)
    if not wild:
        return [Step(tr("This die cannot give a Wild Hand"), "0")]
    rolled, taken = (
        tr("Or the die shows wild"),
        tr(
            "The Wild Hand must then take a missing colour, which depends on the others' "
            "rolls and cards"
        ),
    )
    if state.rules.advanced:
        rolled = tr("Or the die shows wild, and it is not cancelled")
    if event != "draw":
        taken = tr(
            "The Wild Hand must then take the missing colour, which depends on the "
            "others' rolls and cards"
        )
    return [Step(rolled, str(wild)), Step(taken, f"{wild} × {by_a_grab / wild} = {by_a_grab}")]
