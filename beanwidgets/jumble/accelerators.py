"""When Jumble's own solver and kernel may stand in for its rules."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..core.definition import accelerators
from ..core.definition.accelerators import Kernel, SampleSizes
from ..core.game.bots import Bot, is_built_in
from ..core.interrupts import SCIPY, importing
from ..core.probability.forecast import Work
from ..core.probability.prospects import EndingChances
from .rules.rules import Rules, State

if TYPE_CHECKING:
    from .solver.model import Model


class SolvedTable(NamedTuple):
    model: Model

    def method(self, state: State) -> str:
        return self.model.method

    def value(self, state: State) -> list[float]:
        values: list[float] = self.model.value(state).tolist()
        return values

    def prospects(self, state: State) -> EndingChances:
        *win, tie = self.value(state)
        return EndingChances(tuple(win), tie)  # By the usual rules, somebody always wins.

    def lengths(self, state: State) -> dict[float, float]:
        return {0: 1.0} if state.finishers else dict(self.model.lengths(state).items())

    def scores(self, state: State) -> list[dict[float, float]]:
        from .solver.onward import final_cards

        if state.finishers:
            return [{len(hand): 1.0} for hand in state.hands]
        return final_cards(self.model, state)


class Accelerators(accelerators.Accelerators[State, Rules]):
    by_the_rules = SampleSizes(
        forecast=4000, review=200, review_work=300_000_000, review_fewest=100
    )
    compiled = by_the_rules._replace(forecast=100_000, review=20_000)
    few_games = 2000
    with_kernel = with_solver = True

    def solve(self, rules: Rules, bots: Sequence[Bot]) -> Work[SolvedTable | str]:
        yield from importing(*SCIPY)
        from .solver.tables import solved

        model = yield from solved(rules, bots)
        return model if isinstance(model, str) else SolvedTable(model)

    def kernel(self) -> Kernel[State, Rules]:
        from . import kernel

        return kernel

    def kernel_is_loaded(self) -> bool:
        return f"{__package__}.kernel" in sys.modules

    def compiles(self, bot: Bot) -> bool:
        return is_built_in(bot)
