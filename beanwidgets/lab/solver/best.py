"""The best play of one person against bots, or of two people against each other."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial

from ...core.errors import BeanError, TooBig, show_position
from ...core.game.bots import Bot, Impure
from ...core.game.events import Ending
from ...core.game.referee import Referee
from ...core.game.rules import Move, Position
from ...core.probability.forecast import finish
from ...core.probability.prospects import EndingChances
from ..solver_limits import Limits
from .play import EQUAL, EQUAL_HASTE
from .solved_positions import Aim, Progress, SolvedPositions


def _with_lead(ending: Ending) -> list[float]:
    """For two people, a last column has what they aim at: half of seat 0's lead in shares.

    So a game with no winner is as good as an even chance.
    """
    first, second = ending.shares(2)
    return [*EndingChances.payoff(2, ending), (first - second) / 2]


class BestPlay:
    """`bots` has None for each person."""

    def __init__(
        self, referee: Referee[Position], bots: Sequence[Bot | None], limits: Limits
    ) -> None:
        self.referee, self.limits = referee, limits
        people = [seat for seat, bot in enumerate(bots) if bot is None]
        #: Two people play each other.
        self.duel = len(people) == len(bots) == 2
        self._columns = len(bots) + 2
        if self.duel:
            aim = Aim(_with_lead, self._columns + 1, self._columns, sides=(1, -1))
        else:
            payoff, sides = (
                partial(EndingChances.payoff, len(bots)),
                [int(bot is None) for bot in bots],
            )
            aim = Aim(payoff, self._columns, min(people, default=0), sides)
        self.table = SolvedPositions(referee, bots, aim)

    def cover(self, state: Hashable, progress: Progress | None = None) -> None:
        try:
            finish(self.table.cover(state, self.limits, progress))
        except Impure as impure:
            raise BeanError(f"This game cannot be solved. {impure}") from None
        except TooBig as error:
            raise TooBig(
                f"This game is too big to solve. {error} The last one found was "
                f"{show_position(error.state)}. If that should be impossible, mend the rules. "
                "Otherwise make the game smaller, leave out of the position what the rules do not "
                "need (such as a count of turns), or try out bots with bw.simulate."
            ) from None

    def _place(self, state: Hashable) -> int:
        if (place := self.table.find(state)) is not None:
            return place
        self.cover(state)
        return self.table.place(state, self.limits)

    def prospects(self, state: Hashable) -> EndingChances:
        place = self._place(state)  # This may grow the table, so it comes first.
        return EndingChances.of(self.table.values[place, : self._columns].tolist())

    def worth(self, state: Hashable, seat: int) -> float:
        """What a seat aims at: its chance to win, and in a duel, half the chance of no winner."""
        place = self._place(state)
        row = self.table.values[place].tolist()
        worth: float = 0.5 + self.table.aim.sides[seat] * row[-1] if self.duel else row[seat]
        return min(max(worth, 0.0), 1.0)

    def values(self, state: Hashable, seat: int) -> dict[Move, float]:
        referee = self.referee
        moves = referee.legal_moves(state)
        return {move: self.worth(referee.after_move(state, move), seat) for move in moves}

    def nothing_at_stake(self) -> bool:
        """Whether people's chances are the same in every position, whatever they do."""
        aimed_at = self.table.values[: self.table.size, self.table.aim.column]
        return bool(aimed_at.max() - aimed_at.min() < 1e-9)

    def best(self, state: Hashable, seat: int) -> list[Move]:
        values = self.values(state, seat)
        top = max(values.values())
        return [move for move, value in values.items() if value >= top - EQUAL]

    def soonest(self, state: Hashable, seat: int) -> list[Move]:
        """Of the best moves, those that do not put off a win by going round a loop."""
        moves, table = self.best(state, seat), self.table
        if len(moves) == 1:
            return moves
        place, side = self._place(state), table.aim.sides[seat]
        if side * table.values[place, table.aim.column] <= EQUAL:
            return moves
        hastes = []
        for move in moves:
            after = self._place(self.referee.after_move(state, move))
            same_loop = table.layer_of[after] == table.layer_of[place]
            hastes.append(side * table.haste[after] if same_loop else 0)
        least = max(hastes) - EQUAL_HASTE * (1 + abs(table.haste[place]))
        return [move for move, haste in zip(moves, hastes, strict=True) if haste >= least]
