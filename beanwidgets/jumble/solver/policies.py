"""Bots restated over arrays of positions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np

from ...core.game.bots import Bot, Impure, ask, read_answer
from ...core.probability.forecast import Work
from ..rules.referee import JumbleReferee
from ..rules.rules import Rules, State
from .positions import Flags, Floats, Ints, coding_of, seats_from

#: A bot's answer is a mask of equally likely grabs, or this plus an index into `weighted`.
#: It lies above the cards of four hands of seven.
WEIGHTED = 1 << 28


class Policy(Protocol):
    @property
    def reads_round(self) -> bool:
        """Whether the caller, or the Wild Hands still to come, can change its choice."""

    def weights(self, codes: Ints, caller: int, wilds: int) -> Floats:
        """A row for each code, with a weight for each grab. All zero if it cannot grab."""


def legal(rules: Rules, codes: Ints, seat: int) -> Flags:
    coding = coding_of(rules)
    theirs = codes & ~coding.cards_of(seat)
    return coding.held(np.where(theirs, codes, 0) if rules.grab_own else theirs)


class Simple:
    """Random or Leader."""

    reads_round = False

    def __init__(self, rules: Rules, seat: int, *, leader: bool) -> None:
        self.rules, self.seat, self.leader = rules, seat, leader

    def weights(self, codes: Ints, caller: int, wilds: int) -> Floats:
        allowed = legal(self.rules, codes, self.seat)
        return (self._as_leader(codes, allowed) if self.leader else allowed).astype(np.float64)

    def _as_leader(self, codes: Ints, allowed: Flags) -> Flags:
        rules, coding = self.rules, coding_of(self.rules)
        sizes = coding.sizes(codes)
        one_short = sizes[:, [self.seat]] == rules.colors - 1
        sizes[:, self.seat] = 0
        most = sizes == sizes.max(axis=1, keepdims=True)
        leaders = allowed & np.repeat(most, rules.colors, axis=1)
        if not rules.keep:
            return np.asarray(leaders)
        own = coding.held(codes >> coding.shifts[self.seat])[:, : rules.colors]
        wanted = np.where(one_short, allowed, leaders) & ~np.tile(own, rules.players)
        return np.where(wanted.any(axis=1, keepdims=True), wanted, leaders)


_wilds = vars(State)["wilds"].__get__


class _Probe(State):
    """A state that notes whether a bot looks beyond the hands."""

    looked = False

    def __new__(cls, *fields: Any) -> _Probe:
        return tuple.__new__(cls, (*fields, (), None))

    def _note(self, index: int) -> Any:
        self.looked = True
        return tuple.__getitem__(self, index)

    caller = property(lambda self: self._note(2))
    wilds = property(lambda self: self._note(3))
    __getitem__ = _note  # type: ignore[assignment]

    to_act = property(lambda self: _wilds(self)[0])

    def __reduce__(self) -> tuple[object, ...]:
        return State, tuple(self)

    def __hash__(self) -> int:
        self.looked = True
        return tuple.__hash__(self)

    def __iter__(self) -> Iterator[Any]:
        self.looked = True
        return tuple.__iter__(self)


class Tabulated:
    """A user's function, asked once about each position that matters."""

    def __init__(self, rules: Rules, seat: int, bot: Bot) -> None:
        self.rules, self.seat, self.bot = rules, seat, bot
        self.coding = coding_of(rules)
        self.weighted: list[tuple[tuple[int, int], ...]] = []
        self.by_hands: dict[int, int] = {}
        self._by_round: dict[tuple[int, int, int], int] = {}
        self._rows: dict[tuple[tuple[int, int], ...], int] = {}
        self._asked: list[tuple[int, int, int]] = []
        self._bit = {self.coding.move_of(card): 1 << card for card in range(self.coding.bits)}
        self._theirs = ~self.coding.cards_of(seat)

    @property
    def reads_round(self) -> bool:
        return bool(self._by_round)

    def answer(self, code: int, caller: int, wilds: int) -> int:
        known = self.by_hands.get(code) or self._by_round.get((code, caller, wilds))
        if known or not code & self._theirs:
            return known or 0
        answer, looked = self._ask(code, caller, wilds)
        if looked:
            self._by_round[code, caller, wilds] = answer
        else:
            self.by_hands[code] = answer
        self._asked.append((code, caller, wilds))
        asked = len(self._asked)
        if (asked < 300 or asked % 16 == 0) and self._ask(code, caller, wilds)[0] != answer:
            raise Impure(self.bot)
        return answer

    def unchanged(self) -> bool:
        """Ask some old questions again: a function may read a variable that has since changed."""
        sample = self._asked[:: 1 + len(self._asked) // 200]
        return all(self._ask(*position)[0] == self.answer(*position) for position in sample)

    def _ask(self, code: int, caller: int, wilds: int) -> tuple[int, bool]:
        seats = seats_from(caller, wilds, self.rules.players)
        state = _Probe(self.rules, self.coding.hands_of(code), caller, seats)
        raw = ask(self.bot, state)
        looked = state.looked
        allowed = code if self.rules.grab_own else code & self._theirs
        try:  # The usual answers, without the cost of a full check.
            moves = raw if type(raw) is list else [raw]
            mask = sum([self._bit[move] for move in moves])
            if mask and mask.bit_count() == len(moves) and not mask & ~allowed:
                return mask, looked
        except (KeyError, TypeError):
            pass
        options = read_answer(JumbleReferee(self.rules), self.bot, state, raw)
        row = tuple((self._bit[move].bit_length() - 1, weight) for move, weight in options)
        if all(weight == 1 for _, weight in row):
            return sum(1 << bit for bit, _ in row), looked
        if row not in self._rows:
            self.weighted.append(row)
            self._rows[row] = WEIGHTED + len(self.weighted) - 1
        return self._rows[row], looked

    def weights(self, codes: Ints, caller: int, wilds: int) -> Floats:
        known, answer = self.by_hands.get, self.answer
        found = [known(code) or answer(code, caller, wilds) for code in codes.tolist()]
        answers = np.array(found, np.int64)
        result = self.coding.held(answers).astype(np.float64)
        for i in np.flatnonzero(answers >= WEIGHTED):
            row = self.weighted[answers[i] - WEIGHTED]
            total = sum(weight for _, weight in row)
            result[i] = 0
            result[i, [bit for bit, _ in row]] = [weight / total for _, weight in row]
        return result

    def fill(self, codes: Ints, rounds: list[tuple[int, int]]) -> Work[None]:
        """Ask about these positions, which also settles `reads_round`."""
        for part in np.array_split(codes, 1 + len(codes) // 1500):
            yield
            self.weights(part, *rounds[0])
