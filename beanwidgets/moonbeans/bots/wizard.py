"""Wizard's judgement: every way to play this turn, and a learnt value for what each leaves.

Everything is counted in points of lead. A small network reads the signs of the position that a
turn would leave, and says what it is worth. `scripts/tune_wizard.py` trains it by self-play.
Slots of one kind are alike, and so are unseen slots, so the search runs over kinds.
"""

from __future__ import annotations

import json
from collections import Counter
from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

from ..rules.cards import DATA, Menu, Recipe
from ..rules.events import Move
from ..rules.rules import Rules, State, recipe_for
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import BEANS, CHAMELEON, INDEX, KINDS, MONSTER, Counts, Pair, has_pair, is_pair
from .expert import EQUAL, usual_values

SIGNS, NEURONS = 26, 24
NETWORKS = DATA / "wizard.json"
#: With this many tokens left, the menus' exact points count as much as a kind's usual worth.
HALF_SURE = 100
#: A pair is valued in this many futures. Over them, each kind has each degree of luck once.
FUTURES = 5
LUCK = [
    [(future * (1 + i % 4) + i // 4 + i) % FUTURES for i in range(len(BEANS) + 1)]
    for future in range(FUTURES)
]
#: The network reads points in units of about one pair.
UNIT = 6
#: Past this many pairs, the end of the game is too far off to matter.
FAR = 12
_UNSEEN = ""


class Network(NamedTuple):
    #: For each neuron, a weight for each sign.
    into: list[list[float]]
    #: A weight for each neuron: for the player to move, and for the one who has just moved.
    out: list[list[float]]


def table_name(players: int, go_again: bool) -> str:
    size = "crowd" if players > 2 else "duel"
    return f"{size}, going again" if go_again else size


@cache
def _networks() -> dict[str, Network]:
    saved = json.loads(NETWORKS.read_text(encoding="utf-8"))
    return {name: Network(**network) for name, network in saved.items()}


def network_for(rules: Rules) -> Network:
    return _networks()[table_name(rules.players, rules.go_again)]


def best_moves(state: State) -> list[Move]:
    if state.phase == "give_back":
        losses = {pair: _loss(state, pair) for pair in state.legal_moves}
        return [pair for pair, loss in losses.items() if loss <= min(losses.values()) + EQUAL]
    seen = state.seen
    known = Counter(seen.values())
    if not state.up and not any(_takes(state, kind, known) for kind in known):
        return [slot for slot in state.slots if slot not in seen]
    turn = _Turn(state)
    options = turn.seconds(seen[state.up[0]], known) if state.up else turn.firsts(known)
    best = max(options.values()) - EQUAL
    good = {kind for kind, value in options.items() if value >= best}
    return [slot for slot in state.slots if seen.get(slot, _UNSEEN) in good]


def _takes(state: State, first: str, known: Counter[str]) -> list[str]:
    """The known kinds that make a pair or a recipe with a known token."""
    others = known - Counter([first])
    return [kind for kind in others if is_pair(first, kind) or recipe_for(state, first, kind)]


def _share(tokens: int, players: int, luck: int) -> int:
    """The pairs that one player gets from these tokens: a fair share, rounded up with luck."""
    return (tokens * FUTURES + (2 * luck + 1) * players) // (2 * players * FUTURES)


@lru_cache(maxsize=1024)
def _adds(menu: Menu, beans: Counts, pool: Counts, players: int, kind: str) -> float:
    """What a pair would add to a collection that also gets its share of the rest of the pool."""
    exact, place, wild = 0, INDEX[kind], INDEX[CHAMELEON]
    for luck in LUCK:
        final = [held + 2 * _share(pool[i], players, luck[i]) for i, held in enumerate(beans)]
        final[wild] = beans[wild] + _share(2 * pool[wild], players, luck[wild])
        final[place] = beans[place] + 2 * _share(max(pool[place] - 2, 0), players, luck[place])
        without = tuple(final)
        exact += menu_points(menu, changed(without, (kind, kind), 1)) - menu_points(menu, without)
    sure = HALF_SURE / (HALF_SURE + sum(pool))
    return sure * exact / FUTURES + (1 - sure) * usual_values(menu)[0][kind]


def _worth(state: State, kind: str) -> float:
    """A pair that is taken adds to one menu, and is lost to the others."""
    if kind == CHAMELEON:
        return max((_worth(state, bean) for bean in BEANS if state.pool[bean]), default=0.0)
    players = state.rules.players
    mine, theirs = (
        _adds(state.menus[seat], collection(state.pairs[seat]), state.counts, players, kind)
        for seat in (state.seat, (state.seat + 1) % players)
    )
    return mine + (theirs - mine) / players


def _loss(state: State, pair: Pair) -> float:
    """What a pair would be worth, if it were back in the pool."""
    pairs = [list(held) for held in state.pairs]
    pairs[state.seat].remove(pair)
    back = state._replace(pairs=tuple(map(tuple, pairs)), counts=changed(state.counts, pair, 1))
    return (_worth(back, pair[0]) + _worth(back, pair[1])) / 2


class _Turn:
    def __init__(self, state: State) -> None:
        self.state, self.network = state, network_for(state.rules)
        self.worth = {kind: _worth(state, kind) for kind in (*BEANS, CHAMELEON)}
        self.deck = [state.rules.recipes[card] for card in state.deck]
        self.cheapest = min(sorted(state.pairs[state.seat]), key=self._pair_worth, default=None)

    def _pair_worth(self, pair: Pair) -> float:
        return (self.worth[pair[0]] + self.worth[pair[1]]) / 2

    def firsts(self, known: Counter[str]) -> dict[str, float]:
        """A known token starts a turn only to take something, so every turn moves play on."""
        options = {}
        for first in known:
            if takes := _takes(self.state, first, known):
                options[first] = max(self._value(first, kind, known) for kind in takes)
        if unseen := Counter(self.state.pool) - known:
            values = (max(self.seconds(kind, known + Counter([kind])).values()) for kind in unseen)
            options[_UNSEEN] = sum(map(mul, unseen.values(), values)) / unseen.total()
        return options

    def seconds(self, first: str, known: Counter[str]) -> dict[str, float]:
        """The value of each second flip. `known` includes the first token.

        With something to take, it never misses on purpose: two Wizards might do that for ever.
        """
        kinds = _takes(self.state, first, known) or list(known - Counter([first]))
        options = {kind: self._value(first, kind, known) for kind in kinds}
        if unseen := Counter(self.state.pool) - known:
            values = (self._value(first, kind, known + Counter([kind])) for kind in unseen)
            options[_UNSEEN] = sum(map(mul, unseen.values(), values)) / unseen.total()
        return options

    def _value(self, first: str, second: str, known: Counter[str]) -> float:
        """What these two flips gain, and what the position after them is worth."""
        state, flipped = self.state, Counter([first, second])
        pool = Counter(state.pool)
        if MONSTER in flipped:
            pool[MONSTER] -= flipped[MONSTER]
            pool.update(self.cheapest or ())
            lost = min(flipped[MONSTER], len(state.pairs[state.seat]))
            cost = lost * self._pair_worth(self.cheapest) if self.cheapest else 0.0
            return self._outlook(Counter(), pool, None) - cost
        if is_pair(first, second):
            after = self._outlook(known - flipped, pool - flipped, None, again=state.rules.go_again)
            return self._pair_worth((first, second)) + after
        recipe = recipe_for(state, first, second)
        return (recipe.points if recipe else 0) + self._outlook(known, pool, recipe)

    def _outlook(
        self, known: Counter[str], pool: Counter[str], taken: Recipe | None, *, again: bool = False
    ) -> float:
        if not has_pair(tuple(pool[kind] for kind in KINDS)):
            return 0.0
        signs = self._signs(known, pool, taken)
        neurons = [max(sum(map(mul, weights, signs)), 0.0) for weights in self.network.into]
        to_move = again or self.state.rules.players == 1
        return UNIT * float(sum(map(mul, self.network.out[0 if to_move else 1], neurons)))

    def _signs(self, known: Counter[str], pool: Counter[str], taken: Recipe | None) -> list[float]:
        """What the next player would have to take, or could hope to find."""
        worth = {kind: value / UNIT for kind, value in self.worth.items()}
        kinds = {kind for kind in BEANS if known[kind]}
        singles = {kind for kind in BEANS if known[kind] % 2}
        pairs = [worth[kind] for kind in BEANS for _ in range(known[kind] // 2)]
        if known.total() > 1:
            pairs += [worth[CHAMELEON]] * known[CHAMELEON]
        best_pairs = sorted([*pairs, 0, 0, 0], reverse=True)[:3]

        recipes = [recipe for recipe in self.state.recipes if recipe != taken]
        ready = [recipe.points / UNIT for recipe in recipes if kinds.issuperset(recipe.beans)]
        lasting = [recipe.points / UNIT for recipe in recipes if singles.issuperset(recipe.beans)]
        live = sum(all(pool[kind] for kind in recipe.beans) for recipe in recipes)
        drawing = bool(taken and self.deck)
        to_come = [card for card in self.deck if (live or drawing) and kinds.issuperset(card.beans)]
        cards = max(len(self.deck), 1)

        unseen = pool - known
        hidden = unseen.total()
        chance = {kind: unseen[kind] / max(hidden, 1) for kind in KINDS}
        halves = [(r.points / UNIT, set(r.beans) - singles) for r in recipes]
        near = sum(points * chance[lacks.pop()] for points, lacks in halves if len(lacks) == 1)
        twins = sum(unseen[kind] * (unseen[kind] - 1) for kind in BEANS)
        pairs_left = sum(pool[kind] // 2 for kind in BEANS) + pool[CHAMELEON]
        nearness = max(1 - pairs_left / FAR, 0)
        return [
            1,
            *best_pairs,
            len(pairs) > 0,
            len(pairs) > 1,
            *sorted([*ready, 0, 0], reverse=True)[:2],
            max(lasting, default=0),
            len(singles) / UNIT,
            known[CHAMELEON] > 0,
            live / 3,
            drawing,
            len(to_come) / cards,
            drawing * sum(card.points for card in to_come) / UNIT / cards,
            sum(chance[kind] for kind in singles),
            sum(chance[kind] * worth[kind] for kind in singles),
            sum(chance[kind] * worth[kind] for kind in BEANS),
            near,
            chance[CHAMELEON] * UNIT,
            chance[MONSTER] * UNIT,
            pool[MONSTER] > 0,
            twins / max(hidden * (hidden - 1), 1),
            2 / (2 + hidden),
            nearness,
            nearness if pairs_left % 2 else -nearness,
        ]
