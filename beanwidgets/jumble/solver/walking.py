"""Waiting for a named event, among the classes of hands. It needs no SciPy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from ...core.probability.forecast import Work
from ...core.probability.walks import End, Round, Walk
from ..bots.built_in import BestReplying
from ..probability.chances import grabs_count
from ..probability.rounds import ForOneSeat
from ..rules.rules import State
from .limits import least_detail, order_matters
from .positions import Coding, Flags, Ints, after_grab, coding_of, mask_of, roll_table, seats_from
from .spaces import space

#: The two ways out of play. Both are below 0, where no class or code is.
HAPPENS, ENDS = -1, -2


def hits(coding: Coding, event: str, seat: int, held: Ints, draws: Ints, wilds: Ints) -> Flags:
    """Whether each roll, as its draws and Wild Hands, is the event for the codes `held`."""
    own = coding.cards_of(seat)
    drawn = draws & own
    if event == "draw":
        return np.asarray((drawn & ~held) != 0)
    if event == "finish":
        return np.asarray(((held | drawn) & own) == own)
    wild = (wilds >> seat & 1) == 1
    return np.asarray(wild if event == "wild" else (drawn == 0) & ~wild)


class Node(NamedTuple):
    code: int
    caller: int
    wilds: tuple[int, ...]


class AmongClasses(Walk):
    """For our own bots, which cannot tell apart the hands of one class.

    A choice is one of the two ways out, or else a code followed by the mask of Wild Hands to play.
    """

    has_solver = True
    cost = 3

    def __init__(self, plain: ForOneSeat) -> None:
        state = plain.state
        self._plain, self._rules, self._coding = plain, state.rules, coding_of(state.rules)
        self._space = space(state.rules.players, state.rules.colors, least_detail(state.rules))
        self.start = Node(self._coding.code_of(state.hands), state.caller, state.wilds)
        self.lead_in = plain.lead_in
        self._choosy = any(isinstance(bot, BestReplying) for bot in plain.bots)
        ordered = order_matters(self._rules, choosy=self._choosy)
        #: Where it cannot matter who calls, seat 0 always does.
        self._callers = self._rules.players if ordered else 1
        self._rolled: dict[int, list[tuple[int, int]]] = {}
        self._grabbed: dict[Hashable, Counter[int]] = {}
        self._arrivals: dict[tuple[int, int], tuple[Hashable, bool]] = {}

    def choices(self, node: Node) -> list[tuple[int, int]]:
        if not node.wilds:
            if node.code not in self._rolled:
                self._rolled[node.code] = self._roll(node.code)
            return self._rolled[node.code]
        # Only Optimal looks at who calls, and at the Wild Hands still to come.
        key = node if self._choosy else (node.code, node.wilds[0])
        if key not in self._grabbed:
            self._grabbed[key] = self._grab(node)
        later = mask_of(node.wilds[1:])
        return [(n if n < 0 else n | later, ways) for n, ways in self._grabbed[key].items()]

    def after(self, node: Node, choice: int) -> tuple[Hashable, bool]:
        key = choice, node.caller
        if key not in self._arrivals:
            self._arrivals[key] = self._arrival(*key)
        return self._arrivals[key]

    def _arrival(self, choice: int, caller: int) -> tuple[Hashable, bool]:
        if choice < 0:
            return End.HAPPENED if choice == HAPPENS else End.NEVER, True
        code, mask = divmod(choice, 1 << self._rules.players)
        if mask:
            return Node(code, caller, seats_from(caller, mask, self._rules.players)), False
        return Node(code, (caller + 1) % self._callers, ()), True

    def _as_choices(self, codes: Ints, wilds: Ints | int = 0) -> Ints:
        classes = self._space.classify(codes)
        standard = self._space.codes[np.maximum(classes, 0)]
        return np.where(classes < 0, ENDS, standard << self._rules.players | wilds)

    def _roll(self, code: int) -> list[tuple[int, int]]:
        table, plain = roll_table(self._rules), self._plain
        hit = hits(self._coding, plain.event, plain.seat, np.array(code), table.draws, table.wilds)
        choices = np.where(hit, HAPPENS, self._as_choices(code | table.draws, table.wilds))
        weights: dict[int, int] = {}
        for choice, weight in zip(choices.tolist(), table.weights, strict=True):
            weights[choice] = weights.get(choice, 0) + weight
        return list(weights.items())

    def _grab(self, node: Node) -> Counter[int]:
        rules, coding, taker = self._rules, self._coding, node.wilds[0]
        if not node.code & ~coding.cards_of(taker):
            return Counter([node.code << rules.players])
        state = State(rules, coding.hands_of(node.code), node.caller, node.wilds)
        cards = np.array([coding.card_of(move) for move in self._plain.bots[taker](state)])
        codes = after_grab(rules, np.array(node.code), taker, cards)
        choices, plain = self._as_choices(codes), self._plain
        if taker == plain.seat and grabs_count(rules, plain.event):
            kept = hits(
                coding, plain.event, taker, np.array(node.code), codes, np.zeros_like(codes)
            )
            choices = np.where(kept, HAPPENS, choices)
        return Counter(choices.tolist())

    def solved(self) -> Work[Iterator[Round] | None]:
        return self._plain.solved()

    def for_sampling(self) -> Walk:
        return self._plain
