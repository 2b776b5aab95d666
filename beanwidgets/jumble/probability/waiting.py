"""Waiting for something in Jumble."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from ...core.game.bots import Bot, is_built_in
from ...core.game.playthrough import Playthrough
from ...core.probability.forecast import Work
from ...core.probability.walks import Round, SameEachRound, Walk, Watch, function_words, state_test
from ..accelerators import Accelerators
from ..rules.referee import JumbleReferee
from ..rules.rules import State
from . import chances
from .rounds import ForOneSeat, WholeRounds


class _Solvable(ForOneSeat):
    """The same walk, which Jumble's own solver follows if it can."""

    def __init__(
        self, referee: JumbleReferee, bots: Sequence[Bot], state: State, event: str, seat: int
    ) -> None:
        super().__init__(referee, bots, state, event, seat)
        self.has_solver = not referee.changed and not state.finishers

    def solved(self) -> Work[Iterator[Round] | None]:
        if not self.has_solver:
            return None
        table = yield from Accelerators().solve(self.state.rules, self.bots)
        if isinstance(table, str):
            return None
        from ..solver.waiting import every_round

        return (yield from every_round(table.model, self.state, self.event, self.seat))


def watch(record: Playthrough[State], event: str, seat: int, within: float) -> Watch:
    what = chances.in_words(cast(JumbleReferee, record.referee), event, record.names[seat])
    walk = _walk(record, event, seat, within)
    return Watch(what, walk, "" if isinstance(walk, SameEachRound) else assuming(record))


def watch_for(record: Playthrough[State], event: Callable[[State], bool]) -> Watch:
    referee = cast(JumbleReferee, record.referee)
    walk = WholeRounds(referee, record.bots, record.state, state_test(event))
    return Watch(function_words(event), walk, assuming(record))


def assuming(record: Playthrough[State]) -> str:
    grabs = record.people and record.referee.players > 1
    return record.bot_roster.assumption if grabs else ""


def _walk(record: Playthrough[State], event: str, seat: int, within: float) -> Walk:
    referee, state = cast(JumbleReferee, record.referee), record.state
    by_the_rules = _Solvable(referee, record.bots, state, event, seat)
    if not by_the_rules.has_solver:
        return by_the_rules
    if event in ("wild", "cancel"):
        # The cards matter to these only by ending the game, and a hand grows by one a round.
        each = chances.fraction(referee, state, event, seat)
        soonest_end = state.rules.colors - max(map(len, state.hands))
        if not each or (within <= soonest_end and not state.wilds):
            return SameEachRound(each)
    if not all(map(is_built_in, record.bots)):
        return by_the_rules
    from ..solver.limits import why_too_big
    from ..solver.walking import AmongClasses

    return by_the_rules if why_too_big(state.rules) else AmongClasses(by_the_rules)
