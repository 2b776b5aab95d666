"""One game after another in Python, asking the rules directly and keeping no log."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from ...core import random
from ...core.definition.accelerators import Played
from ...core.errors import BotError
from ...core.game.bots import ask, is_built_in, plain_moves, read_answer
from ...core.game.dealer import RandomDealer
from ...core.game.log import LogEntry
from ...core.game.referee import MAX_EVENTS
from ...core.game.rules import Position, overrides
from ...core.probability.forecast import Work
from .job import Job, play_by_the_rules

EachRound = Callable[[Position], object] | None

_EVENTS_AT_A_TIME = 10


class _Amiss(Exception):
    """An answer of the rules needs a closer look."""


class DirectPlay:
    """A user's first games are played with every check, and so is any in which something is amiss.

    `games` and `events` count what has been played.
    """

    def __init__(self, job: Job) -> None:
        self._job, referee = job, job.referee
        self.start = referee.start() if job.state is None else job.state
        #: Each chance event takes the next random number, and that is all that the dealer does.
        self.has_no_secrets = type(referee.dealer(0, self.start)) is RandomDealer
        self.games = self.events = 0
        self._trusted = list(map(is_built_in, job.bots))
        self._own_over = overrides(referee.rules, "over")
        self._own_rounds = overrides(referee.rules, "ends_round")

    def play(self, seed: int, each_round: EachRound = None) -> Work[Played]:
        """The game with this seed. `each_round` is shown the position as each round ends."""
        job, referee, played = self._job, self._job.referee, None
        if job.accelerators.with_play_out and not referee.changed:
            dealer = referee.dealer(seed, self.start)
            first = LogEntry(self.start, dealer, random.stream(seed, random.BOTS))
            played = yield from job.accelerators.play_out(referee, job.bots, first, each_round)
        elif not referee.changed or referee.checked.is_tried:
            rounds: list[Position] = []
            try:
                played = yield from self._unchecked(seed, rounds if each_round else None)
            except BotError:
                raise
            except Exception:  # The checks will meet the same fault, and explain it.
                rounds.clear()
            for state in rounds if each_round else ():
                each_round(state)  # type: ignore[misc]
        if played is None:
            played = yield from play_by_the_rules(job, seed, each_round)
        self.games, self.events = self.games + 1, self.events + played.events
        return played

    def _unchecked(self, seed: int, round_ends: list[Position] | None) -> Work[Played]:
        """The inner loop. What it uses at every event is looked up only once."""
        referee, bots, trusted = self._job.referee, self._job.bots, self._trusted
        rules, plain, draw = referee.rules, referee.moves_are_events, random.draw
        is_over = rules.over if self._own_over else rules.winners
        to_act, apply, own_rounds = rules.to_act, rules.apply, self._own_rounds
        legal_moves = rules.legal_moves if plain else referee.legal_moves
        state: Any = self.start
        dealer = None if self.has_no_secrets else referee.dealer(seed, state)
        luck, choices = random.stream(seed, random.DEALER), random.stream(seed, random.BOTS)
        draws = moves = rounds = 0
        for events in range(MAX_EVENTS):
            if is_over(state):
                hash(state)
                return Played(state, rounds, events)
            if events % _EVENTS_AT_A_TIME == 0:
                yield
            seat = to_act(state)
            if seat is None and dealer is not None:
                event = dealer.resolve(state, referee.chances)
                dealer = dealer.after(state, event)
            elif seat is None:
                weights: Any = rules.chances(state)
                totals = list(accumulate(weights.values()))
                if type(totals[-1]) is not int or min(weights.values()) < 0:
                    weights = referee.chances(state)
                    totals = list(accumulate(weights.values()))
                place = bisect_right(totals, draw(luck, draws) * totals[-1] >> random.BITS)
                event, draws = list(weights)[place], draws + 1
            else:
                if type(seat) is not int or seat < 0:
                    seat = referee.to_act(state) or 0
                if trusted[seat]:
                    event = random.pick(draw(choices, moves), referee.choices(bots[seat], state))
                else:
                    legal = legal_moves(state)
                    if type(legal) is not list:
                        legal = referee.legal_moves(state)
                    answer = ask(bots[seat], state)
                    liked = plain_moves(answer, legal)
                    if liked is None:
                        weighted = read_answer(referee, bots[seat], state, answer)
                        event = random.pick(draw(choices, moves), weighted)
                    elif len(liked) == 1:
                        event = liked[0]
                    else:
                        event = liked[random.below(draw(choices, moves), len(liked))]
                moves += 1
                if not plain:
                    event = referee.event_of(state, event)
            after = apply(state, event)
            if after is None:
                raise _Amiss
            if rules.ends_round(state, event) if own_rounds else seat is None:
                rounds += 1
                if round_ends is not None:
                    round_ends.append(after)
            state = after
        if not referee.gives_up(state, MAX_EVENTS, rounds):
            raise _Amiss
        return Played(state, rounds, MAX_EVENTS)
