"""What a designer's report needs to know of a game, beyond its rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Generic, NamedTuple

from ..arguments import as_int
from ..game import log
from ..game.referee import Referee
from ..game.rules import S


class Made(NamedTuple):
    """Something that could have been made in a game, such as a recipe, and whether it was."""

    group: str
    name: str
    was_made: bool


class Statistics(Generic[S]):
    """This base class suits any game in which play goes round the seats in order."""

    def first_movers(self, referee: Referee[S], seeds: Iterable[int]) -> list[int] | int:
        """For each seed, the seat that has the first turn. Or one seat, if that always has it."""
        start = referee.start()
        if referee.ending(start):
            return 0
        if (seat := referee.to_act(start)) is not None:
            return seat
        if not _draws_lots(referee, start):
            seat = _whose_turn(referee, start)
            if seat is not None or referee.all_chance:
                return seat or 0
        return [_first_mover(referee, seed) for seed in seeds]

    def made(self, state: S) -> list[Made]:
        """In a game that has ended."""
        return []


def _whose_turn(referee: Referee[S], state: S) -> int | None:
    seat = None if referee.ending(state) else referee.to_act(state)
    if seat is None:
        seat = as_int(referee.checked.call("whose_turn", state))
    return seat if seat in range(referee.players) else None


def _draws_lots(referee: Referee[S], start: S) -> bool:
    """Whether the first chance event hands the turn to any seat alike."""
    weights = Counter[int | None]()
    for outcome, weight in referee.chances(start).items():
        weights[_whose_turn(referee, referee.apply(start, outcome))] += weight
    return len({weights[seat] for seat in range(referee.players)}) == 1 and weights[0] > 0


def _first_mover(referee: Referee[S], seed: int) -> int:
    now = log.by_chance(referee, log.begin(referee, seed, referee.dealer(seed)))
    seat = _whose_turn(referee, now.state)
    if seat is None:
        seat = _whose_turn(referee, log.run(referee, now, [None] * referee.players, None).state)
    return seat or 0
