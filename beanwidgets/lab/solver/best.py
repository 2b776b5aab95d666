"""The best play of one person against bots, or of two people against each other."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial

from ...core.errors import BeanError, TooBig, show_position
from ...core.game.bots import Bot, Impure
from ...core.game.events import Ending
from ...core.game.referee import Referee
from ...core.game.rules import Goal, Move, Position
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


def _with_lead_in_points(scores: Sequence[float]) -> list[float]:
    return [*scores, scores[0] - scores[-1]]


class BestPlay:
    """`bots` has None for each person. With `scored`, mean scores are found whatever the goal."""

    def __init__(
        self,
        referee: Referee[Position],
        bots: Sequence[Bot | None],
        limits: Limits,
        goal: Goal = "win",
        *,
        scored: bool = False,
    ) -> None:
        self.referee, self.limits, self.goal = referee, limits, goal
        people = [seat for seat, bot in enumerate(bots) if bot is None]
        #: Two people play each other.
        self.duel = len(people) == len(bots) == 2
        self._columns = len(bots) + 2
        if self.duel:
            aim = Aim(_with_lead, self._columns + 1, self._columns, sides=(1, -1))
        else:
            payoff, sides = partial(EndingChances.payoff, len(bots)), [int(b is None) for b in bots]
            aim = Aim(payoff, self._columns, min(people, default=0), sides)
        self._scores = slice(aim.columns, aim.columns + len(bots))
        if scored or goal == "score":
            aim = aim._replace(columns=self._scores.stop + 1, of_scores=_with_lead_in_points)
        if goal == "score":
            own_score = self._scores.start + min(people, default=0)
            aim = aim._replace(column=self._scores.stop if self.duel else own_score)
        self.table = SolvedPositions(referee, bots, aim)

    def with_bots(self, bots: Sequence[Bot | None], *, scored: bool = False) -> BestPlay:
        return BestPlay(self.referee, bots, self.limits, self.goal, scored=scored)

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

    def scores(self, state: Hashable) -> tuple[float, ...]:
        """Each seat's mean final score. A game that never ends scores nothing."""
        place = self._place(state)
        return tuple(self.table.values[place, self._scores].tolist())

    def worth(self, state: Hashable, seat: int) -> float:
        """What a seat aims at: its mean score, or its chance to win.

        In a duel that is its mean lead, or its chance to win and half that of no winner.
        """
        place, aim = self._place(state), self.table.aim
        row: list[float] = self.table.values[place].tolist()
        lead = aim.sides[seat] * row[aim.column]
        if self.goal == "score":
            return lead + 0.0 if self.duel else row[self._scores][seat]
        return min(max(0.5 + lead if self.duel else row[seat], 0.0), 1.0)

    def values(self, state: Hashable, seat: int) -> dict[Move, float]:
        referee = self.referee
        moves = referee.legal_moves(state)
        return {move: self.worth(referee.after_move(state, move), seat) for move in moves}

    def nothing_at_stake(self) -> bool:
        """Whether what people aim at is the same in every position, whatever they do."""
        aimed_at = self.table.values[: self.table.size, self.table.aim.column]
        return bool(aimed_at.max() - aimed_at.min() < 1e-9)

    def best(self, state: Hashable, seat: int) -> list[Move]:
        values = self.values(state, seat)
        top = max(values.values())
        return [move for move, value in values.items() if value >= top - EQUAL * self.table.scale]

    def soonest(self, state: Hashable, seat: int) -> list[Move]:
        """Of the best moves, those that do not put off a win by going round a loop."""
        moves, table = self.best(state, seat), self.table
        if len(moves) == 1:
            return moves
        place, side = self._place(state), table.aim.sides[seat]
        if side * table.values[place, table.aim.column] <= EQUAL * table.scale:
            return moves
        hastes = []
        for move in moves:
            after = self._place(self.referee.after_move(state, move))
            same_loop = table.layer_of[after] == table.layer_of[place]
            hastes.append(side * table.haste[after] if same_loop else 0)
        least = max(hastes) - EQUAL_HASTE * (table.scale + abs(table.haste[place]))
        return [move for move, haste in zip(moves, hastes, strict=True) if haste >= least]
