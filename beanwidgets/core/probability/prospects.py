"""The ways in which a game can turn out, each with its chance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..display.html import percent
from ..game.events import Ending
from ..text.words import sentences, tr

#: A solver's chances are good to this many places, so anything smaller is rounding.
_PLACES = 9


class EndingChances(NamedTuple):
    """The wins, `draw` and `endless` add up to 1."""

    #: By seat.
    win: tuple[float, ...]
    #: A joint finish, which is already shared out in `win`.
    tie: float = 0.0
    #: The game ends, and nobody has won.
    draw: float = 0.0
    #: Play never ends, or is stopped at a limit on its length.
    endless: float = 0.0

    @staticmethod
    def payoff(players: int, ending: Ending) -> list[float]:
        """An ending as a row for a solver to average: the shares, a joint finish, and any end."""
        return [*ending.shares(players), float(ending.tie), float(not ending.unfinished)]

    @classmethod
    def of(cls, row: Sequence[float]) -> EndingChances:
        """From a mean of `payoff` rows, in which endless play counts as all zeros."""
        *win, tie, ends = (min(max(float(chance), 0.0), 1.0) for chance in row)
        rest = [p if round(p, _PLACES) > 0 else 0.0 for p in (ends - sum(win), 1 - ends)]
        return cls(tuple(win), tie, *rest)

    @property
    def no_winner(self) -> float:
        return self.draw + self.endless

    @property
    def method(self) -> str:
        """What to say of these chances, where they are exact."""
        _, _, draw, endless = self
        if round(endless, 9) == 1:
            return tr("Exact. From here the game can never end, so nobody can win.")
        said = [tr("Exact.")]
        if draw:
            said.append(
                tr(
                    "The chance that it ends with no winner is {chance}.",
                    chance=percent(round(draw, 9)),
                )
            )
        if endless:
            said.append(
                tr("The chance that the game never ends is {chance}.", chance=percent(endless))
            )
        return sentences(*said)

    def without_a_winner(self, *, sampled: bool = False) -> dict[str, float]:
        """`draw` and `endless`, by their labels, where they can happen."""
        endless = tr("Stopped unfinished") if sampled else tr("Never ends")
        both = {tr("Ends with no winner"): self.draw, endless: self.endless}
        return {label: chance for label, chance in both.items() if chance}
