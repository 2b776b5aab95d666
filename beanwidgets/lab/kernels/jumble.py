"""Jumble on bits. See jumble/solver/positions.py for the coding."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.bots import Bot, Impure
from ...core.forecast import Work
from ...core.random import BOTS, DEALER, GAMES
from ...jumble import Leader, Optimal, Random, State
from ...jumble.referee import MAX_ROUNDS
from ...jumble.rules import Rules
from ...jumble.solver.limits import can_grab
from ...jumble.solver.policies import WEIGHTED, Policy, Tabulated
from ...jumble.solver.positions import MAX_TABLE_BITS, Ints, coding_of, mask_of, roll_table
from ..results import TIE, UNSETTLED, Results
from .compiled import below, draw, helper, kernel, lowest, nth_bit, ones, stream
from .pace import Pace

Number = TypeVar("Number", np.int32, np.int64)

#: How a seat chooses its grabs.
_RANDOM, _LEADER, _LOOK_UP = range(3)
#: The guide to the rolls is indexed by this many of a random number's top bits.
_GUIDE_BITS = 13


class Setup(NamedTuple):
    """The rules, and the position from which every game starts."""

    players: int
    colors: int
    grab_own: bool
    keep: bool
    #: A code with the first colour in every hand.
    first_cards: int
    code: int
    caller: int
    wilds: int


class Dice(NamedTuple):
    """The rules' rolls. A random number picks the first whose limit is above it."""

    limits: Ints
    #: Where to start looking, to save searching all the limits.
    guide: NDArray[np.int16]
    draws: Ints
    wilds: Ints


class Answers(NamedTuple):
    """What bots have said: 0 if not asked yet, a code of cards, or WEIGHTED plus a row number."""

    #: By seat and code. Where the round matters too, minus a row of `by_round`.
    by_hands: NDArray[np.int32]
    by_round: NDArray[np.int32]
    #: Rows with a limit for each card.
    weighted: Ints


@helper
def _roll(limits: Ints, guide: NDArray[np.int16], number: int) -> int:
    roll = np.int64(guide[number >> (random.BITS - _GUIDE_BITS)])
    while number >= limits[roll]:
        roll += 1
    return int(roll)


@helper
def _finishers(code: int, first_cards: int, colors: int) -> int:
    """The last card of each full hand. Adding 1 carries up to it only if no other is missing."""
    last_cards = first_cards << (colors - 1)
    return ((code & ~last_cards) + first_cards) & code & last_cards


@helper
def _leaders_cards(cards: int, colors: int) -> int:
    """Those of the cards that are in the biggest hands."""
    hand = (1 << colors) - 1
    a, b = cards & hand, cards & hand << colors
    c, d = cards & hand << 2 * colors, cards & hand << 3 * colors
    most = max(ones(a), ones(b), ones(c), ones(d))
    return (
        (a if ones(a) == most else 0)
        | (b if ones(b) == most else 0)
        | (c if ones(c) == most else 0)
        | (d if ones(d) == most else 0)
    )


@helper
def _pick_card(answer: int, weighted: Ints, number: int) -> int:
    if answer < WEIGHTED:
        return nth_bit(answer, below(number, ones(answer)), 16)
    card = 0
    while number >= weighted[answer - WEIGHTED, card]:
        card += 1
    return card


@kernel
def _play(
    key: np.uint64,
    games: Ints,
    setup: Setup,
    styles: Ints,
    dice: Dice,
    answers: Answers,
    results: Results,
) -> None:
    """A game that needs an answer not yet given is left unsettled, with the question as length."""
    players, colors = setup.players, setup.colors
    hand = (1 << colors) - 1
    for row in range(len(games)):
        seed = draw(key, games[row])
        dealer, choices = stream(seed, DEALER), stream(seed, BOTS)
        code, caller, wilds = setup.code, setup.caller, setup.wilds
        rounds = moves = end = 0
        if not wilds:  # The call moves on before each roll, so start one seat back.
            caller = (caller + players - 1) % players
        while True:
            while wilds:
                from_caller = wilds >> caller << caller
                seat = lowest(from_caller if from_caller else wilds)
                cards = code & ~(hand << seat * colors)
                if cards:
                    if styles[seat] == _LEADER:
                        cards = _leaders_cards(cards, colors)
                    elif styles[seat] == _LOOK_UP:
                        cards = answers.by_hands[seat, code]
                        if cards < 0:
                            cards = answers.by_round[-cards, caller << players | wilds]
                        if cards == 0:
                            end, rounds = UNSETTLED, code << 8 | seat << 6 | caller << 4 | wilds
                            break
                    elif setup.grab_own:
                        cards = code
                    card = _pick_card(cards, answers.weighted, draw(choices, moves))
                    moves += 1
                    if setup.keep:
                        code |= 1 << (seat * colors + card % colors)
                    code &= ~(1 << card)
                    if setup.keep and _finishers(code, setup.first_cards, colors):
                        end = 1 << seat
                        break
                wilds ^= 1 << seat
            if end or rounds == MAX_ROUNDS:
                break
            caller = caller + 1 if caller + 1 < players else 0
            roll = _roll(dice.limits, dice.guide, draw(dealer, rounds))
            rounds += 1
            code |= dice.draws[roll]
            wilds = dice.wilds[roll]
            finishers = _finishers(code, setup.first_cards, colors)
            if finishers:
                lot = below(draw(dealer, rounds), ones(finishers))
                end = 1 << nth_bit(finishers, lot, 16) // colors
                if ones(finishers) > 1:
                    end |= TIE
                break
        results.ends[row], results.lengths[row] = end, rounds
        for seat in range(players):
            results.scores[row, seat] = ones(code >> seat * colors & hand)


def is_warm() -> bool:
    """Whether the kernel is compiled and loaded."""
    return bool(_play.signatures)  # type: ignore[attr-defined]


def supports(rules: Rules, bots: tuple[Bot, ...]) -> bool:
    """Bots that are looked up need a table with an entry for every code."""
    return coding_of(rules).bits <= MAX_TABLE_BITS or _LOOK_UP not in map(_style, bots)


def _style(bot: Bot) -> int:
    if type(bot) is Random:
        return _RANDOM
    return _LEADER if type(bot) is Leader else _LOOK_UP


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
    starts = np.arange(1 << _GUIDE_BITS) << (random.BITS - _GUIDE_BITS)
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
        codes = 1 << bits if _LOOK_UP in self.styles else 1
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
                from ...jumble.solver.tables import optimal_policy

                self.optimal[seat] = yield from optimal_policy(self.rules, seat)

    def _play_all(self, key: np.uint64, games: Ints, results: Results) -> Work[None]:
        answers = Answers(self.by_hands, self.by_round, self.weighted)

        def piece(rows: slice) -> None:
            _play(key, games[rows], self.setup, self.styles, self.dice, answers, results.rows(rows))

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
        self.by_round = _with_room(self.by_round, self.round_rows)
        return np.asarray(-self.by_hands[seat, codes])

    def _entry(self, seat: int, answer: int) -> int:
        """A bot's answer, with any weights moved into the table that all seats share."""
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


def _with_room(table: NDArray[Number], rows: int) -> NDArray[Number]:
    if rows <= len(table):
        return table
    bigger = np.zeros((2 * rows, table.shape[1]), table.dtype)
    bigger[: len(table)] = table
    return bigger
