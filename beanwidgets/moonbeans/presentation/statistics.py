"""For a designer's report: who starts, and which recipes and dishes are made."""

from __future__ import annotations

from collections.abc import Iterable

from ...core import random
from ...core.definition import statistics
from ...core.definition.statistics import Made
from ...core.game import log
from ...core.game.referee import Referee
from ...core.game.rules import may_differ
from ...core.text.words import joined, tr
from ..rules.cards import card_name
from ..rules.rules import State
from ..rules.scoring import collection, servings

_RECIPES = tr("Recipes: the share of games in which each is made")
_DISHES = tr("Dishes: the share of a menu's games in which each is served")


class Statistics(statistics.Statistics[State]):
    def first_movers(self, referee: Referee[State], seeds: Iterable[int]) -> list[int] | int:
        rules, nobody = referee.start().rules, [None] * referee.players
        if may_differ(rules, "apply"):
            deals = (log.begin(referee, seed, referee.dealer(seed)) for seed in seeds)
            return [log.run(referee, deal, nobody, None).state.seat for deal in deals]
        if rules.first is not None:
            return rules.first
        return [_starter(seed, referee.players) for seed in seeds]

    def made(self, state: State) -> list[Made]:
        rules, taken = state.rules, {recipe for own in state.taken for recipe in own}
        in_play = (rules.recipes[card] for card in rules.start().deck)
        made = [Made(_RECIPES, card_name(recipe), recipe in taken) for recipe in in_play]
        for menu, pairs in zip(state.menus, state.pairs, strict=True):
            for dish, times in zip(menu.dishes, servings(menu, collection(pairs)), strict=True):
                name = joined(": ", [card_name(menu), card_name(dish)])
                made.append(Made(_DISHES, name, times > 0))
        return made


def _starter(seed: int, players: int) -> int:
    """The roll to start, without laying out a whole game. The menus take the first draws."""
    key, draws, rollers = random.stream(seed, random.DEALER), players, list(range(players))
    while len(rollers) > 1:
        rolls = [random.below(random.draw(key, draws + i), 6) for i in range(len(rollers))]
        draws, highest = draws + len(rollers), max(rolls)
        rollers = [seat for seat, pips in zip(rollers, rolls, strict=True) if pips == highest]
    return rollers[0]
