"""Scoring the guesses made before a chance was revealed."""

from __future__ import annotations

from statistics import fmean
from typing import NamedTuple

from ...core.game.record import Record
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr_plural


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
        return tr_plural(
            "Brier score {value} over {n} guess: 0 is perfect, and always saying 50% scores "
            "0.25. The revealed chances would have scored {best}.",
            "Brier score {value} over {n} guesses: 0 is perfect, and always saying 50% "
            "scores 0.25. The revealed chances would have scored {best}.",
            len(self),
            value=numeric(Rounded(self.brier or 0), ".3f"),
            best=numeric(Rounded(best), ".3f"),
        )


def score(record: Record) -> Calibration:
    line, scored = record.now.line(), []
    for guess, happened in record.settled_guesses():
        chance = record.definition.questions.chance(
            record.at(line[guess.at]), guess.event, guess.seat
        )
        scored.append(Scored(guess.seat, guess.estimate, float(chance), happened))
    return Calibration(scored)
