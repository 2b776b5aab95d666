"""When Moon Beans' kernel may stand in for its rules."""

from __future__ import annotations

import sys
from types import ModuleType

from ..core.bots import Bot
from ..core.box import accelerators
from ..core.box.accelerators import Effort
from ..core.rules import is_shipped
from .bots import Forgetful, Perfect, Random
from .rules import Rules


class Accelerators(accelerators.Accelerators):
    by_the_rules = Effort(forecast=200, review=8, review_work=18_000_000, review_fewest=8)
    compiled = by_the_rules._replace(forecast=10_000, review=400, review_fewest=100)
    few_games = 30
    unsolvable = "Moon Beans has too many positions to solve."

    def covers(self, rules: object) -> bool:
        return isinstance(rules, Rules) and is_shipped(rules)

    def kernel(self) -> ModuleType:
        from . import kernel

        return kernel

    def kernel_is_loaded(self) -> bool:
        return f"{__package__}.kernel" in sys.modules

    def compiles(self, bot: Bot) -> bool:
        return type(bot) in (Random, Forgetful, Perfect)
