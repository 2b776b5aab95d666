"""When Moon Beans' kernel, and merged positions, may stand in for its rules."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence

from ..core.definition import accelerators
from ..core.definition.accelerators import Kernel, Listable, Played, SampleSizes
from ..core.game.bots import Bot
from ..core.game.log import LogEntry
from ..core.game.referee import Referee
from ..core.probability.forecast import Work
from ..core.text.words import sentences, tr
from . import quick_play
from .bots.compiled import COMPILED
from .probability.merging import Minds, merging_referee, why_not_merged
from .rules.rules import MAX_TURNS, Rules, State
from .rules.tokens import MONSTER

#: Merged positions do not count turns. A game small enough to solve is over long before the rest.
_LAST_TURN_MERGED = MAX_TURNS - 2000
#: Without merging, this many tokens can still be solved.
_MOST_UNMERGED = 4


class Accelerators(accelerators.Accelerators[State, Rules]):
    by_the_rules = SampleSizes(forecast=200, review=8, review_work=18_000_000, review_fewest=8)
    compiled = by_the_rules._replace(forecast=10_000, review=400, review_fewest=100)
    few_games = 30
    has_endgames = True
    with_kernel = with_play_out = True

    def for_listing(
        self, referee: Referee[State], bots: Sequence[Bot | None], state: State
    ) -> Listable[State] | str:
        if state.turn > _LAST_TURN_MERGED:
            return tr("The limit on turns is too near for positions to be merged.")
        if not (reason := why_not_merged(referee, bots)):
            merging = merging_referee(state.rules, Minds.of(bots))
            return Listable(merging, merging.rough_positions(state), cost=40)
        if len(state.table) + 2 * state.pool[MONSTER] <= _MOST_UNMERGED:
            return Listable(referee, cost=200)
        return sentences(reason, tr("That leaves too many positions to solve."))

    def play_out(
        self,
        referee: Referee[State],
        bots: Sequence[Bot],
        first: LogEntry[State],
        each_round: Callable[[State], object] | None,
    ) -> Work[Played]:
        return quick_play.play_out(referee, bots, first, each_round)

    def kernel(self) -> Kernel[State, Rules]:
        from . import kernel

        return kernel

    def kernel_is_loaded(self) -> bool:
        return f"{__package__}.kernel" in sys.modules

    def compiles(self, bot: Bot) -> bool:
        return type(bot) in COMPILED
