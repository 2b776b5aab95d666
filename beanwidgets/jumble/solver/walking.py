"""Waiting for a named event, among the classes of hands. It needs no SciPy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...core.forecast import Work
from ...core.walks import End, Round, Walk
from ..state import Grab, State
from .limits import least_detail
from .positions import Coding, Flags, Ints, coding_of, roll_table, seats_from
from .spaces import space

if TYPE_CHECKING:
    from ..waiting import ForOneSeat


def hits(coding: Coding, event: str, seat: int, held: Ints, draws: Ints, wilds: Ints) -> Flags:
    """Whether each roll, as its draws and Wild Hands, is the event for the codes `held`."""
    own = coding.cards_of(seat)
    drawn, wild = draws & own, (wilds >> seat & 1) == 1
    found = {
        "draw": (drawn & ~held) != 0,
        "wild": wild,
        "cancel": (drawn == 0) & ~wild,
        "finish": ((held | drawn) & own) == own,
    }[event]
    return np.broadcast_to(found, np.broadcast_shapes(held.shape, draws.shape))


class Node(NamedTuple):
    code: int
    caller: int
    wilds: tuple[int, ...]


class AmongClasses(Walk):
    """For our own bots, which cannot tell apart the hands of one class."""

    has_solver = True
    cost = 4

    def __init__(self, plain: ForOneSeat) -> None:
        state = plain.state
        self._plain, self._rules, self._coding = plain, state.rules, coding_of(state.rules)
        self.start = Node(self._coding.code_of(state.hands), state.caller, state.wilds)
        self.lead_in = plain.lead_in
        self._rolls: dict[int, list[tuple[Hashable, int]]] = {}

    def choices(self, node: Node) -> list[tuple[Hashable, int]]:
        """Each is an end, or the code that follows with the mask of Wild Hands to play."""
        if node.wilds:
            return self._grabs(node)
        if node.code not in self._rolls:
            self._rolls[node.code] = self._roll(node.code)
        return self._rolls[node.code]

    def after(self, node: Node, choice: End | tuple[int, int]) -> tuple[Hashable, bool]:
        if isinstance(choice, End):
            return choice, True
        (code, mask), players = choice, self._rules.players
        if mask:
            return Node(code, node.caller, seats_from(node.caller, mask, players)), False
        return Node(code, (node.caller + 1) % players, ()), True

    def _standard(self, codes: Ints) -> list[int]:
        """Each code's standard one, or -1 where somebody has finished."""
        rules = self._rules
        classes_of = space(rules.players, rules.colors, least_detail(rules))
        classes = classes_of.classify(codes)
        found: list[int] = np.where(classes < 0, -1, classes_of.codes[classes.clip(0)]).tolist()
        return found

    def _roll(self, code: int) -> list[tuple[Hashable, int]]:
        table, plain = roll_table(self._rules), self._plain
        hit = hits(self._coding, plain.event, plain.seat, np.array(code), table.draws, table.wilds)
        codes = self._standard(code | table.draws)
        weights: Counter[Hashable] = Counter()
        for happens, after, mask, weight in zip(
            hit.tolist(), codes, table.wilds.tolist(), table.weights, strict=True
        ):
            weights[End.HAPPENED if happens else End.NEVER if after < 0 else (after, mask)] += (
                weight
            )
        return list(weights.items())

    def _grabs(self, node: Node) -> list[tuple[Hashable, int]]:
        rules, coding, taker = self._rules, self._coding, node.wilds[0]
        later = sum(1 << seat for seat in node.wilds[1:])
        if not node.code & ~coding.cards_of(taker):
            return [((node.code, later), 1)]
        state = State(rules, coding.hands_of(node.code), node.caller, node.wilds)
        grabbed = [rules.apply(state, Grab(taker, move)) for move in self._plain.bots[taker](state)]
        codes = self._standard(np.array([coding.code_of(after.hands) for after in grabbed]))
        return list(Counter(End.NEVER if code < 0 else (code, later) for code in codes).items())

    def solved(self) -> Work[Iterator[Round] | None]:
        return self._plain.solved()

    def for_sampling(self) -> Walk:
        return self._plain
