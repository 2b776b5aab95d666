"""Jumble's built-in bots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import BeanError
from ...core.game.bots import Bot, BuiltInBot, is_built_in
from ...core.game.players import Bots
from ...core.game.referee import Referee
from ...core.game.rules import is_accelerated
from ...core.probability.forecast import finish
from ..rules.events import Move, State
from ..rules.rules import Rules


@dataclass(frozen=True, repr=False)
class Random(BuiltInBot):
    """Each card that it may take is equally likely."""

    game = "jumble"

    def __call__(self, state: State) -> list[Move]:
        return state.legal_moves


class _Keeping(BuiltInBot):
    """A bot whose second version plays as its first did, except under `keep`."""

    game = "jumble"
    version = 2

    def version_needed(self, rules: Rules) -> int:
        return self.version if rules.keep else 1


@dataclass(frozen=True, repr=False)
class Leader(_Keeping):
    """Each card of the opponents who hold the most is equally likely.

    Under `keep` it takes a card that completes its set, whoever holds it. Failing that, it prefers
    those of the leaders' cards that it lacks.
    """

    def __call__(self, state: State) -> list[Move]:
        sizes = [0 if seat == state.to_act else len(hand) for seat, hand in enumerate(state.hands)]
        moves = state.legal_moves
        leaders = [move for move in moves if sizes[move[0]] == max(sizes)]
        if not state.rules.keep or state.to_act is None:
            return leaders
        hand = state.hands[state.to_act]
        wanted = moves if len(hand) == state.rules.colors - 1 else leaders
        return [move for move in wanted if move[1] not in hand] or leaders


@dataclass(frozen=True, repr=False)
class Optimal(_Keeping):
    """Takes the card that gives it the best chance to win, if the others play as Leader."""

    ponders = True

    def __call__(self, state: State) -> list[Move]:
        if not is_accelerated(state.rules):
            from .best_reply import best_reply

            return best_reply(state)

        from ..solver.tables import best_grabs

        return best_grabs(state)


class JumbleBots(Bots):
    def check_table(self, referee: Referee[State], bots: Sequence[Bot]) -> None:
        super().check_table(referee, bots)
        if not any(type(bot) is Optimal for bot in bots):
            return
        if reason := _why_unsolvable(referee.start().rules, bots):
            raise BeanError(f"Optimal needs a table that can be solved. {reason} Use Leader().")


def _why_unsolvable(rules: Rules, bots: Sequence[Bot]) -> str:
    if not is_accelerated(rules):
        from .best_reply import why_not

        return why_not(rules, [seat for seat, bot in enumerate(bots) if type(bot) is Optimal])

    from ..solver.limits import why_too_big

    if all(map(is_built_in, bots)):
        return why_too_big(rules)  # This much is known without loading SciPy.

    from ..solver.tables import why_not_exact

    return finish(why_not_exact(rules, bots))
