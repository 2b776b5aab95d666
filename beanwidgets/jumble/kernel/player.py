"""Setting the kernel up for a table, and teaching it the answers of users' bots."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.definition.results import UNSETTLED, Results
from ...core.game.bots import Bot, Impure
from ...core.probability.forecast import Work
from ...core.random import GAMES
from ...lab.simulation.growing import with_room
from ...lab.simulation.pace import Pace
from ..bots.built_in import Leader, Random
from ..bots.optimal import Optimal
from ..rules.rules import Rules, State
from ..solver.limits import can_grab
from ..solver.policies import WEIGHTED, Policy, Tabulated
from ..solver.positions import MAX_TABLE_BITS, Ints, coding_of, mask_of, roll_table
from .play import GUIDE_BITS, LEADER, LOOK_UP, RANDOM, Answers, Dice, Setup, play_games


def supports(rules: Rules, bots: tuple[Bot, ...]) -> bool:
    """Bots that are looked up need a table with an entry for every code."""
    return coding_of(rules).bits <= MAX_TABLE_BITS or LOOK_UP not in map(_style, bots)


def _style(bot: Bot) -> int:
    if type(bot) is Random:
        return RANDOM
    return LEADER if type(bot) is Leader else LOOK_UP


def _setup(state: State) -> Setup:
    rules, coding = state.rules, coding_of(state.rules)
    return Setup(
        players=rules.players,
        colors=rules.colors,
        grab_own=rules.grab_own,
        keep=rules.keep,
        first_cards=sum(1 << shift for shift in coding.shifts),
        code=coding.code_of(state.hands),
        caller=state.caller,
        wilds=mask_of(state.wilds),
    )


def _dice(rules: Rules) -> Dice:
    table = roll_table(rules)
    limits = np.array(random.thresholds(table.weights), np.int64)
    starts = np.arange(1 << GUIDE_BITS) << (random.BITS - GUIDE_BITS)
    guide = np.searchsorted(limits, starts, "right").astype(np.int16)
    return Dice(limits, guide, table.draws, table.wilds)


class Player:
    """Plays games from one position, filling in bots' answers as positions come up."""

    def __init__(self, state: State, bots: tuple[Bot, ...]) -> None:
        rules, players, bits = state.rules, state.rules.players, coding_of(state.rules).bits
        self.rules, self.finished = rules, bool(state.finishers)
        self.setup, self.dice, self.pace = _setup(state), _dice(rules), Pace()
        self.styles = np.array([_style(bot) for bot in bots])
        self.tables = [Tabulated(rules, seat, bot) for seat, bot in enumerate(bots)]
        self.optimal: dict[int, Policy] = {}
        codes = 1 << bits if LOOK_UP in self.styles else 1
        self.by_hands = np.zeros((players, codes), np.int32)
        self.by_round = np.zeros((1, players << players), np.int32)
        self.weighted = np.zeros((1, bits), np.int64)
        self.round_rows = 1
        self.weighted_rows: dict[tuple[int, int], int] = {}

    def play(self, seed: int, games: Ints) -> Work[Results]:
        results = Results.empty(len(games), self.rules.players)
        if self.finished:
            results.ends[:] = UNSETTLED
            return results
        yield from self._solve_for_optimal()
        key = np.uint64(random.stream(seed, GAMES))
        yield from self._play_all(key, games, results)
        stuck = np.flatnonzero(results.ends == UNSETTLED)
        while len(stuck):
            self._learn(np.unique(results.lengths[stuck]))
            again = Results.empty(len(stuck), self.rules.players)
            yield from self._play_all(key, games[stuck], again)
            results.put(stuck, again)
            stuck = stuck[again.ends == UNSETTLED]
        return results

    def check(self) -> None:
        """Raises Impure if a bot has changed its mind."""
        for table in self.tables:
            if not table.unchanged():
                raise Impure(table.bot)

    def _solve_for_optimal(self) -> Work[None]:
        """Like compiling, this is done even for no games, so a caller can leave it untimed."""
        for seat, table in enumerate(self.tables):
            unsolved = type(table.bot) is Optimal and seat not in self.optimal
            if unsolved and can_grab(self.rules, seat):
                from ..solver.tables import optimal_policy

                self.optimal[seat] = yield from optimal_policy(self.rules, seat)

    def _play_all(self, key: np.uint64, games: Ints, results: Results) -> Work[None]:
        answers = Answers(self.by_hands, self.by_round, self.weighted)

        def piece(rows: slice) -> None:
            play_games(
                key, games[rows], self.setup, self.styles, self.dice, answers, results.rows(rows)
            )

        return self.pace.play(piece, len(games))

    def _learn(self, questions: NDArray[np.int32]) -> None:
        """Answer the kernel's questions: each is a code, then a byte for whose turn it is."""
        all_codes, turns = np.divmod(questions.astype(np.int64), 1 << 8)
        for turn in np.unique(turns).tolist():
            seat, caller, wilds = turn >> 6, turn >> 4 & 0b11, turn & 0b1111
            codes, table = all_codes[turns == turn], self.tables[seat]
            if seat in self.optimal:
                answers = self._best_grabs(seat, codes, caller, wilds)
                any_round = np.zeros(len(codes), bool)
            else:
                asked = codes.tolist()
                said = [table.answer(code, caller, wilds) for code in asked]
                answers = np.array([self._entry(seat, answer) for answer in said])
                any_round = np.array([code in table.by_hands for code in asked])
            self.by_hands[seat, codes[any_round]] = answers[any_round]
            rows = self._round_rows(seat, codes[~any_round])
            self.by_round[rows, caller << self.rules.players | wilds] = answers[~any_round]

    def _best_grabs(self, seat: int, codes: Ints, caller: int, wilds: int) -> Ints:
        best = self.optimal[seat].weights(codes, caller, wilds)
        return np.asarray(best.astype(np.int64) @ (1 << np.arange(best.shape[1])))

    def _round_rows(self, seat: int, codes: Ints) -> NDArray[np.int32]:
        """These codes' rows in `by_round`, which are added where they are missing."""
        new = codes[self.by_hands[seat, codes] == 0]
        self.by_hands[seat, new] = -np.arange(self.round_rows, self.round_rows + len(new))
        self.round_rows += len(new)
        self.by_round = with_room(self.by_round, self.round_rows)
        return np.asarray(-self.by_hands[seat, codes])

    def _entry(self, seat: int, answer: int) -> int:
        """A bot's answer, with any weights moved into the table that all seats share."""
        if answer < WEIGHTED:
            return answer
        if (seat, answer) not in self.weighted_rows:
            row = len(self.weighted_rows)
            weights = dict(self.tables[seat].weighted[answer - WEIGHTED])
            self.weighted = with_room(self.weighted, row + 1)
            cards = range(self.weighted.shape[1])
            self.weighted[row] = random.thresholds(weights.get(card, 0) for card in cards)
            self.weighted_rows[seat, answer] = row
        return WEIGHTED + self.weighted_rows[seat, answer]
