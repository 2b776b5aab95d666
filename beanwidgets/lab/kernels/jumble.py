"""Jumble on bits. See jumble/solver/positions.py for the coding."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core import random
from ...core.bots import Bot, Impure
from ...core.forecast import Work, finish
from ...core.random import BOTS, DEALER, GAMES
from ...jumble import Leader, Optimal, Random, State
from ...jumble.referee import MAX_ROUNDS
from ...jumble.solver.policies import WEIGHTED, Tabulated
from ...jumble.solver.positions import code_of, mask_of, roll_table
from ..results import TIE, UNSETTLED, Results
from .compiled import below, draw, kernel, lowest, nth_bit, ones, stream
from .pace import Pace

_RANDOM, _LEADER, _TABLE = range(3)
_GUIDE_BITS = 13
_FIRST_CARDS = 0b00001_00001_00001_00001


@kernel
def _play(
    key: Any,
    games: Any,
    start: Any,
    styles: Any,
    limits: Any,
    guide: Any,
    falls: Any,
    by_hands: Any,
    by_round: Any,
    weighted: Any,
    ends: Any,
    lengths: Any,
    scores: Any,
) -> None:
    """A game that meets a position missing from the tables leaves that position as its length."""
    players, grab_own = len(styles), start[3]
    for row in range(len(games)):
        seed = draw(key, games[row])
        dice, choices = stream(seed, DEALER), stream(seed, BOTS)
        code, caller, wilds = start[0], start[1], start[2]
        rounds = moves = end = 0
        if not wilds:
            caller = (caller if caller else players) - 1
        while True:
            while wilds:
                later = wilds >> caller << caller
                seat = lowest(later if later else wilds)
                cards = code & ~(31 << 5 * seat)
                if cards:
                    if styles[seat] == _LEADER:
                        a, b = ones(cards & 31), ones(cards & 31 << 5)
                        c, d = ones(cards & 31 << 10), ones(cards >> 15)
                        most = max(max(a, b), max(c, d))
                        cards &= 31 * (
                            (a == most) | (b == most) << 5 | (c == most) << 10 | (d == most) << 15
                        )
                    elif styles[seat] == _TABLE:
                        cards = by_hands[seat, code]
                        if cards < 0:
                            cards = by_round[-cards, caller << players | wilds]
                        if cards == 0:
                            end, rounds = UNSETTLED, code << 8 | seat << 6 | caller << 4 | wilds
                            break
                    elif grab_own:
                        cards = code
                    number = draw(choices, moves)
                    moves += 1
                    if cards < WEIGHTED:
                        card = nth_bit(cards, below(number, ones(cards)), 16)
                    else:
                        card = 0
                        while number >= weighted[cards - WEIGHTED, card]:
                            card += 1
                    code ^= 1 << card
                wilds ^= 1 << seat
            if end or rounds == MAX_ROUNDS:
                break
            caller = caller + 1 if caller + 1 < players else 0
            number = draw(dice, rounds)
            rounds += 1
            fall = np.int64(guide[number >> 53 - _GUIDE_BITS])
            fall += number >= limits[fall]
            while number >= limits[fall]:
                fall += 1
            code |= falls[fall] >> 4
            wilds = falls[fall] & 15
            full = code & code >> 1 & code >> 2 & code >> 3 & code >> 4 & _FIRST_CARDS
            if full:
                winner = nth_bit(full, below(draw(dice, rounds), ones(full)), 16) // 5
                end = 1 << winner | TIE * (ones(full) > 1)
                break
        ends[row], lengths[row] = end, rounds
        for seat in range(players):
            scores[row, seat] = ones(code >> 5 * seat & 31)


def supports(rules: object, bots: tuple[Bot, ...]) -> bool:
    return True


def is_warm() -> bool:
    return bool(_play.signatures)  # type: ignore[attr-defined]


class Player:
    """Plays games from one position, filling in bots' tables as positions come up."""

    def __init__(self, state: State, bots: tuple[Bot, ...]) -> None:
        rules, players = state.rules, state.rules.players
        self.rules, self.finished = rules, bool(state.finishers)
        draws, wilds, weights = roll_table(rules)
        limits = np.array(random.thresholds(weights), np.int64)
        guide = np.searchsorted(limits, np.arange(1 << _GUIDE_BITS) << 53 - _GUIDE_BITS, "right")
        kinds = {Random: _RANDOM, Leader: _LEADER}
        styles = np.array([kinds.get(type(bot), _TABLE) for bot in bots])  # type: ignore[arg-type]
        start = [code_of(state.hands), state.caller, mask_of(state.wilds), rules.grab_own]
        self.fixed = np.array(start), styles, limits, guide.astype(np.int16), draws << 4 | wilds
        self.bots, self.pace = bots, Pace()
        self.tables = [Tabulated(rules, seat, bot) for seat, bot in enumerate(bots)]
        # An entry is 0 (not asked yet), an answer, or minus a row of `by_round`.
        self.by_hands = np.zeros((players, 1 << 5 * players if _TABLE in styles else 1), np.int32)
        self.by_round = np.zeros((1, players << players), np.int32)
        self.weighted = np.zeros((1, 5 * players), np.int64)
        self.round_rows = 1
        self.weighted_rows: dict[tuple[int, int], int] = {}

    def play(self, seed: int, games: Any) -> Work[Results]:
        results = Results.empty(len(games), self.rules.players)
        if self.finished:
            results.ends[:] = UNSETTLED
            return results
        key = np.uint64(random.stream(seed, GAMES))
        rows: Any = slice(None)
        part = results
        while True:
            yield from self._play_all(key, games[rows], part)
            if part is not results:
                results.put(rows, part)
            stuck = np.flatnonzero(part.ends == UNSETTLED)
            if not len(stuck):
                return results
            self._learn(np.unique(part.lengths[stuck]))
            rows = stuck if part is results else rows[stuck]
            part = Results.empty(len(rows), self.rules.players)

    def _play_all(self, key: Any, games: Any, results: Results) -> Work[None]:
        def piece(rows: slice) -> None:
            tables = self.by_hands, self.by_round, self.weighted
            _play(key, games[rows], *self.fixed, *tables, *results.rows(rows))

        return self.pace.play(piece, len(games))

    def check(self) -> None:
        for table in self.tables:
            if not table.unchanged():
                raise Impure(table.bot)

    def _learn(self, positions: Any) -> None:
        for turn in np.unique(positions & 255).tolist():
            seat, caller, wilds = turn >> 6, turn >> 4 & 3, turn & 15
            codes = (positions[positions & 255 == turn] >> 8).astype(np.int64)
            table = self.tables[seat]
            if type(self.bots[seat]) is Optimal:
                from ...jumble.solver.tables import optimal_policy

                best = finish(optimal_policy(self.rules, seat)).weights(codes, caller, wilds)
                answers = best.astype(np.int64) @ (1 << np.arange(best.shape[1]))
                by_hands = np.zeros(len(codes), bool)
            else:
                asked = codes.tolist()
                answers = np.array(
                    [self._entry(seat, table.answer(c, caller, wilds)) for c in asked]
                )
                by_hands = np.array([code in table.by_hands for code in asked])
            self.by_hands[seat, codes[by_hands]] = answers[by_hands]
            codes, answers = codes[~by_hands], answers[~by_hands]
            new = codes[self.by_hands[seat, codes] == 0]
            self.by_hands[seat, new] = -np.arange(self.round_rows, self.round_rows + len(new))
            self.round_rows += len(new)
            self.by_round = _with_room(self.by_round, self.round_rows)
            self.by_round[-self.by_hands[seat, codes], caller << self.rules.players | wilds] = (
                answers
            )

    def _entry(self, seat: int, answer: int) -> int:
        if answer < WEIGHTED:
            return answer
        if (seat, answer) not in self.weighted_rows:
            row = len(self.weighted_rows)
            weights = dict(self.tables[seat].weighted[answer - WEIGHTED])
            self.weighted = _with_room(self.weighted, row + 1)
            cards = range(self.weighted.shape[1])
            self.weighted[row] = random.thresholds(weights.get(card, 0) for card in cards)
            self.weighted_rows[seat, answer] = row
        return WEIGHTED + self.weighted_rows[seat, answer]


def _with_room(table: Any, rows: int) -> Any:
    if rows <= len(table):
        return table
    bigger = np.zeros((2 * rows, table.shape[1]), table.dtype)
    bigger[: len(table)] = table
    return bigger
