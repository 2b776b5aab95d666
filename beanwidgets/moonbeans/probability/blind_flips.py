"""Waiting for something while every flip is blind.

It then matters only how many of each kind there are, so a whole turn is one step.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple

from ...core.arguments import whole_weights
from ...core.probability.walks import End, Walk
from ..rules.cards import Recipe
from ..rules.rules import MAX_TURNS, State
from ..rules.tokens import BEANS, CHAMELEON, INDEX, MONSTER, Counts, Pair, has_pair

#: Two kinds, by their places in the counts, in rising order.
Two = tuple[int, int]
Hands = tuple[tuple[Two, ...], ...]

_CHAMELEON, _MONSTER = INDEX[CHAMELEON], INDEX[MONSTER]
_BEANS = range(len(BEANS))


def _two(a: str, b: str) -> Two:
    return min(INDEX[a], INDEX[b]), max(INDEX[a], INDEX[b])


class BlindTable(NamedTuple):
    counts: Counts
    #: The pairs held, starting with the player whose turn it is. Empty if none can matter.
    hands: Hands
    #: The face-up recipes that can matter, and the deck if that can.
    recipes: tuple[Two, ...]
    deck: tuple[Two, ...]
    owed: int = 0
    turning_up: bool = False


class UnderWay(NamedTuple):
    """The first turn, which may have a token face up or slots named."""

    table: BlindTable


class Blind(Walk):
    def __init__(
        self, state: State, event: str | Recipe, this_turn: Mapping[Pair, Fraction] | None
    ) -> None:
        """`this_turn` is None while a monster is waiting for a pair."""
        self._event = "recipe" if isinstance(event, Recipe) else event
        self._go_again = state.rules.go_again
        self._this_turn = this_turn or {}
        self.lead_in, self.rounds_left = this_turn is None, MAX_TURNS - state.turn
        self.cost = 8 if event == "monster" else 25
        cards = [event] if isinstance(event, Recipe) else state.recipes
        recipes = sorted(_two(*card.beans) for card in cards if self._event in ("recipe", "miss"))
        deck = [_two(*state.rules.recipes[card].beans) for card in state.deck if event == "miss"]
        # No recipe that matters needs these kinds, so they can swap names.
        self._nameless = [k for k in _BEANS if not any(k in card for card in (*recipes, *deck))]
        held = state.pairs[state.seat :] + state.pairs[: state.seat]
        hands = tuple(tuple(sorted(_two(*pair) for pair in pairs)) for pairs in held)
        table = BlindTable(state.counts, hands, tuple(recipes), tuple(sorted(deck)), state.owed)
        self.start = table if this_turn is None else UnderWay(table)

    def choices(self, node: BlindTable | UnderWay) -> list[tuple[Two | None, int]]:
        """Two kinds: a turn's flips, a pair to give back or a card. None is any miss."""
        if isinstance(node, UnderWay):
            weights = whole_weights(self._this_turn.values())
            return [(_two(*two), n) for two, n in zip(self._this_turn, weights, strict=True)]
        if node.owed:
            return [(pair, 1) for pair in dict.fromkeys(node.hands[0])]
        if node.turning_up:
            return [(card, 1) for card in node.deck]
        ways, holders = self._flips(node), _holders(node.hands)
        # One kind stands for all those that it could swap names with.
        firsts: dict[Hashable, int] = {}
        for kind in self._nameless:
            first = firsts.setdefault((node.counts[kind], holders[kind]), kind)
            if first != kind:
                ways[first, first] += ways.pop((kind, kind))
                ways[first, _CHAMELEON] += ways.pop((kind, _CHAMELEON))
        return [(two, n) for two, n in ways.items() if n]

    def in_one_round(self, node: BlindTable | UnderWay) -> Fraction | None:
        if isinstance(node, UnderWay) or node.owed:
            return None
        ways = self._flips(node)
        hits = sum(n for two, n in ways.items() if n and _result(node, two) == self._event)
        return Fraction(hits, sum(ways.values()))

    def _flips(self, table: BlindTable) -> dict[Two | None, int]:
        counts = table.counts
        size, monsters = sum(counts), counts[_MONSTER]
        ways: dict[Two | None, int] = {(k, k): n * (n - 1) // 2 for k, n in enumerate(counts)}
        for kind in _BEANS:
            ways[kind, _CHAMELEON] = counts[kind] * counts[_CHAMELEON]
        for a, b in table.recipes:
            ways[a, b] = counts[a] * counts[b]
        ways[0, _MONSTER] = (size - monsters) * monsters  # What is beside a monster does nothing.
        ways[None] = size * (size - 1) // 2 - sum(ways.values())
        return ways

    def after(self, node: BlindTable | UnderWay, choice: Two | None) -> tuple[Hashable, bool]:
        table = node.table if isinstance(node, UnderWay) else node
        if choice is not None and table.owed:
            return self._given_back(table, choice)
        if choice is not None and table.turning_up:
            deck = tuple(card for card in table.deck if card != choice)
            recipes = tuple(sorted((*table.recipes, choice)))
            return self._next_turn(BlindTable(table.counts, table.hands, recipes, deck))
        result = _result(table, choice)
        if result == self._event:
            return End.HAPPENED, True
        if choice is None or result == "miss":
            return self._next_turn(table)
        if result == "recipe":
            table = table._replace(recipes=tuple(r for r in table.recipes if r != choice))
            return (
                (table._replace(turning_up=True), False) if table.deck else self._next_turn(table)
            )
        if result == "monster":
            monsters = choice.count(_MONSTER)
            owed = min(monsters, len(table.hands[0]))
            table = table._replace(counts=_changed(table.counts, choice[-monsters:], -1), owed=owed)
            return (table, False) if owed else self._next_turn(table)
        counts = _changed(table.counts, choice, -1)
        hands = table.hands and (tuple(sorted((*table.hands[0], choice))), *table.hands[1:])
        return self._next_turn(BlindTable(counts, hands, *table[2:]), again=self._go_again)

    def _given_back(self, table: BlindTable, pair: Two) -> tuple[Hashable, bool]:
        hand = list(table.hands[0])
        hand.remove(pair)
        counts, hands = _changed(table.counts, pair, 1), (tuple(hand), *table.hands[1:])
        table = table._replace(counts=counts, hands=hands, owed=table.owed - 1)
        return (table, False) if table.owed else self._next_turn(table)

    def _next_turn(self, table: BlindTable, *, again: bool = False) -> tuple[Hashable, bool]:
        counts, hands = table.counts, table.hands
        if not has_pair(counts) or self._is_impossible(table):
            return End.NEVER, True
        if self._event == "monster" or not counts[_MONSTER]:
            hands = ()
        elif not again:
            hands = (*hands[1:], hands[0])
        counts, hands = self._renamed(counts, hands)
        return BlindTable(counts, hands, table.recipes, table.deck), True

    def _is_impossible(self, table: BlindTable) -> bool:
        counts = table.counts
        if self._event == "monster":
            return not counts[_MONSTER]
        if self._event != "recipe":
            return False
        may_return = counts[_MONSTER] and table.recipes
        return not may_return and not any(counts[a] and counts[b] for a, b in table.recipes)

    def _renamed(self, counts: Counts, hands: Hands) -> tuple[Counts, Hands]:
        """The nameless kinds, put in order of how many there are and who holds them."""
        renamed, nameless = list(counts), self._nameless
        if not any(hands):
            for kind, n in zip(nameless, sorted([counts[k] for k in nameless]), strict=True):
                renamed[kind] = n
            return tuple(renamed), hands
        holders, names = _holders(hands), list(range(len(counts)))
        in_order = sorted(nameless, key=lambda kind: (counts[kind], holders[kind]))
        for new, old in zip(nameless, in_order, strict=True):
            names[old], renamed[new] = new, counts[old]
        hands = tuple([tuple(sorted([(names[a], names[b]) for a, b in hand])) for hand in hands])
        return tuple(renamed), hands


def _holders(hands: Hands) -> list[tuple[tuple[int, bool], ...]]:
    """By kind, each of its pairs that is held: the seat, and whether it has no chameleon."""
    holders: list[tuple[tuple[int, bool], ...]] = [()] * len(INDEX)
    for seat, hand in enumerate(hands):
        for a, b in hand:
            holders[a] += ((seat, a == b),)
    return holders


def _result(table: BlindTable, two: Two | None) -> str:
    if two is None:
        return "miss"
    if two[1] == _MONSTER:
        return "monster"
    if two[1] in (two[0], _CHAMELEON):
        return "pair"
    return "recipe" if two in table.recipes else "miss"


def _changed(counts: Counts, kinds: tuple[int, ...], by: int) -> Counts:
    changed = list(counts)
    for kind in kinds:
        changed[kind] += by
    return tuple(changed)
