"""Scoring the guesses made before a chance was revealed."""

from __future__ import annotations

from statistics import fmean
from typing import NamedTuple

from ...core.errors import count
from ...core.game.record import Record
from ...core.text.rounding import Rounded


class Scored(NamedTuple):
    seat: int
    estimate: float
    chance: float
    happened: bool


class Calibration(tuple[Scored, ...]):
    """The guesses whose events have been settled."""

    __slots__ = ()

    @property
    def brier(self) -> float | None:
        """The mean squared gap between a guess and what happened: 0 is perfect."""
        return fmean((g.estimate - g.happened) ** 2 for g in self) if self else None

    def points(self) -> list[tuple[float, float, int]]:
        """For each fifth of the scale: the mean guess, the share that came true, and how many."""
        bins = [[g for g in self if min(int(g.estimate * 5), 4) == i] for i in range(5)]
        return [
            (fmean(g.estimate for g in group), fmean(g.happened for g in group), len(group))
            for group in bins
            if group
        ]

    def sentence(self) -> str:
        best = fmean((g.chance - g.happened) ** 2 for g in self)
        guesses = count(len(self), "guess", "guesses")
        return (
            f"Brier score {Rounded(self.brier or 0):.3f} over {guesses}: 0 is perfect, and always "
            "saying 50% scores 0.25. "
            f"The revealed chances would have scored {Rounded(best):.3f}."
        )


def score(record: Record) -> Calibration:
    line, scored = record.now.line(), []
    for guess, happened in record.settled_guesses():
        chance = record.definition.questions.chance(
            record.at(line[guess.at]), guess.event, guess.seat
        )
        scored.append(Scored(guess.seat, guess.estimate, float(chance), happened))
    return Calibration(scored)
