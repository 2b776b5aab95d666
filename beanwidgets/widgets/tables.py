"""The players and variants that can be chosen on a board."""

from __future__ import annotations

from typing import Any

from .. import jumble, moonbeans
from ..boards.game import Game
from ..core.bots import Bot
from ..core.checks import one_of
from ..core.errors import BeanError
from ..jumble import Jumble
from ..moonbeans import PRESETS, MoonBeans
from .scenes import Data, bot_label

BOTS: dict[str, list[Bot]] = {
    "jumble": [jumble.Random(), jumble.Leader(), jumble.Optimal()],
    "moonbeans": [
        moonbeans.Random(),
        *map(moonbeans.Forgetful, (2, 4, 8, 16)),
        moonbeans.Perfect(),
        moonbeans.Expert(),
    ],
}
SWITCHES = {
    "jumble": {
        "advanced": "Advanced game: equal rolls cancel",
        "grab_own": "A Wild Hand may take its owner's card",
    },
    "moonbeans": {"go_again": "Go again after a pair"},
}
_SAME = "same"


def bots_on_offer(game: Game[Any]) -> dict[str, Bot]:
    """The usual bots, and any other that is at the table now."""
    offered = {bot_label(bot): bot for bot in BOTS[game.key]}
    return offered | {bot_label(bot, name): bot for name, bot in game.record.players if bot}


def form(game: Game[Any]) -> Data:
    rules = game.record.rules
    pools, pool = [], ""
    if isinstance(game, MoonBeans):
        pools = [[name, f"{name}: {sum(kinds.values())} tokens"] for name, kinds in PRESETS.items()]
        pool = preset_of(game) or _SAME
        pools += [[_SAME, "the same as now"]] * (pool == _SAME)
    return {
        "most": game.most_players,
        "bots": list(bots_on_offer(game)),
        "switches": [[key, text, getattr(rules, key)] for key, text in SWITCHES[game.key].items()],
        "pools": pools,
        "pool": pool,
    }


def preset_of(game: MoonBeans) -> str | None:
    pool = game.state.rules.start().pool
    return next((name for name, kinds in PRESETS.items() if kinds == pool), None)


def new_game(game: Game[Any], chosen: Data | None) -> Game[Any]:
    """A fresh deal with the same die or cards: as chosen on the form, or else as before."""
    rules = game.state.rules
    players: list[Any] = list(game.record.players)
    switches = {key: getattr(rules, key) for key in SWITCHES[game.key]}
    pool = _SAME
    if chosen is not None:
        bots = bots_on_offer(game)
        if any(seat["bot"] and seat["bot"] not in bots for seat in chosen["players"]):
            raise BeanError("That bot is no longer on offer. Open New game again.")
        players = [bots[seat["bot"]] if seat["bot"] else seat["name"] for seat in chosen["players"]]
        switches = {key: chosen["switches"][key] for key in switches}
        pool = chosen["pool"]
    if isinstance(game, Jumble):
        # The form cannot set up a position, so a game chosen on it starts from empty hands.
        hands = rules.hands if chosen is None else None
        return Jumble(players, die=dict(enumerate(rules.die, 1)), hands=hands, **switches)
    tokens = rules.start().pool if pool == _SAME else one_of(pool, "pool called", PRESETS)
    first = rules.first if rules.first in range(len(players)) else None
    return MoonBeans(
        players, tokens=tokens, recipes=rules.recipes, menus=rules.menus, first=first, **switches
    )
