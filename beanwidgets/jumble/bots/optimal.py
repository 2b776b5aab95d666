"""The bot that plays from a solved table, and the check that a table can be solved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from ...core.errors import BeanError
from ...core.game.bots import Bot, is_built_in
from ...core.game.players import Bots
from ...core.game.referee import Referee
from ...core.game.rules import Move, Position, is_accelerated
from ...core.probability.forecast import finish
from ...core.text.words import tr
from ..rules.rules import Rules, State
from .built_in import BestReplying


@dataclass(frozen=True, repr=False)
class Optimal(BestReplying):
    """Takes the card that gives it the best chance to win, if the others play as Leader."""

    def __call__(self, state: State) -> list[Move]:
        if not is_accelerated(state.rules):
            from .best_reply import best_reply

            return best_reply(state)

        from ..solver.tables import best_grabs

        return best_grabs(state)


class JumbleBots(Bots):
    def check_table(self, referee: Referee[Position], bots: Sequence[Bot]) -> None:
        super().check_table(referee, bots)
        if not any(type(bot) is Optimal for bot in bots):
            return
        if reason := _why_unsolvable(cast(Rules, referee.rules), bots):
            raise BeanError(
                tr(
                    "Optimal needs a table that can be solved. {reason} Use Leader().",
                    reason=reason,
                )
            )


def _why_unsolvable(rules: Rules, bots: Sequence[Bot]) -> str:
    if not is_accelerated(rules):
        from .best_reply import why_not

        return why_not(rules, [seat for seat, bot in enumerate(bots) if type(bot) is Optimal])

    from ..solver.limits import why_too_big

    if all(map(is_built_in, bots)):
        return why_too_big(rules)  # This much is known without loading SciPy.

    from ..solver.tables import why_not_exact

    return finish(why_not_exact(rules, bots))
