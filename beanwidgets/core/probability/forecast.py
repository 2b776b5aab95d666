"""Who will win, and when."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import cached_property, partial
from itertools import zip_longest
from typing import TYPE_CHECKING, NoReturn, TypeVar

from ..arguments import explain_bad_call
from ..display.html import bar, join, percent, table, tag, with_margin
from ..display.shown import Table
from ..errors import BeanError
from ..game.players import seat_of
from ..text.words import tr
from .distribution import Distribution
from .prospects import EndingChances

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")

#: Long work that yields often, so that a board can do it between clicks.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Do all of the work now."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def together(*works: Work[None]) -> Work[None]:
    """A little of each in turn, until all are done."""
    for _ in zip_longest(*works):
        yield


def finish_within(work: Work[T], seconds: float, otherwise: T) -> T:
    """Do the work now, unless it takes too long."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
    work.close()
    return otherwise


def final_scores(
    names: Sequence[str], by_seat: Sequence[Mapping[float, float]], method: str = ""
) -> list[Distribution]:
    """Each seat's distribution, from its {score: weight}. Empty in a game that keeps no score."""
    found = []
    for name, weights in zip(names, by_seat, strict=False):
        rising = {int(n) if n == int(n) else n: weights[n] for n in sorted(weights)}
        scores = Distribution(
            rising, tr("{player}'s final score.", player=name), [tr("Score")], as_weights=True
        )
        scores.method = method
        found.append(scores)
    return found


def score_of(player: object, names: Sequence[str], scores: Sequence[Distribution]) -> Distribution:
    if not scores:
        raise BeanError(
            "This game keeps no score. Add scores(self, s) to its rules, or collect a figure of "
            'your own with bw.simulate(game, 1000, record={"name": function}).'
        )
    return scores[seat_of(player, names)]


class Forecast:
    """`win` by seat, `tie`, `draw`, `endless`, and the `length` still to play.

    `margin(chance)` is a sampled chance's 95 % half-width, and `error` is the widest of them.
    """

    def __init__(
        self,
        names: Sequence[str],
        prospects: EndingChances,
        length: Callable[[], Distribution],
        scores: Callable[[], Sequence[Distribution]],
        method: str,
        margin: Callable[[float], float] | None = None,
        games: int = 0,
    ) -> None:
        self._names, self._length, self._find_scores = names, length, scores
        self._prospects, self._margin, self.method = prospects, margin, method
        self.win, self.tie, self.draw, self.endless = prospects
        self.no_winner = prospects.no_winner
        self.error = max(map(self.margin, (*self.win, self.tie, self.draw)))
        self.exact = margin is None
        #: How many were played, if it was sampled.
        self.games = games

    def margin(self, chance: float) -> float:
        return 0.0 if self._margin is None else self._margin(chance)

    @cached_property
    def length(self) -> Distribution:
        return self._length()

    @cached_property
    def _scores(self) -> Sequence[Distribution]:
        return self._find_scores()

    @explain_bad_call
    def score(self, player: int | str = 0) -> Distribution:
        """The distribution of a player's final score."""
        return score_of(player, self._names, self._scores)

    def to_frame(self) -> DataFrame:
        """A row for each seat, and for each way in which nobody may win."""
        records: list[Sequence[object]] = [
            (seat, name, win, self.margin(win))
            for seat, (name, win) in enumerate(zip(self._names, self.win, strict=True))
        ]
        records += [(None, way, p, self.margin(p)) for way, p in self._without_a_winner().items()]
        frame = Table((), (), columns=["seat", "outcome", "chance", "margin"], records=records)
        return frame.as_frame().astype({"seat": "Int64"})

    def __getstate__(self) -> dict[str, object]:
        # The answers travel, and not the solver or the bots that they are worked out from.
        length, scores = _frozen(lambda: self.length), _frozen(lambda: self._scores)
        return {**vars(self), "_length": length, "_find_scores": scores}

    def _text(self, chance: float) -> str:
        if self.exact:
            return percent(round(chance, 10))
        return with_margin(chance, self.margin(chance))

    def _without_a_winner(self) -> dict[str, float]:
        return self._prospects.without_a_winner(sampled=not self.exact)

    def __repr__(self) -> str:
        chances = [*zip(self._names, self.win, strict=True), *self._without_a_winner().items()]
        shown = ", ".join(f"{name} {self._text(chance)}" for name, chance in chances)
        return f"<Forecast: {shown}. {self.method}>"

    def _repr_html_(self) -> str:
        wins = {
            tr("{name} to win", name=name): win
            for name, win in zip(self._names, self.win, strict=True)
        }
        chances = wins | self._without_a_winner()
        rows = [(label, self._text(chance), bar(chance)) for label, chance in chances.items()]
        joint = tr(
            "The chance of a joint finish is {tie}. Those games are already shared out among "
            "the wins above.",
            tie=self._text(self.tie),
        )
        note = tag("p", joint) if self.tie else ""
        return join(table([tr("Outcome"), tr("Chance"), ""], rows, self.method), note)._repr_html_()


def _frozen(find: Callable[[], T]) -> Callable[[], T]:
    """A function that can be pickled, and that gives the same answer or the same error."""
    try:
        return partial(_give, find())
    except BeanError as error:
        return partial(_refuse, str(error))


def _give(answer: T) -> T:
    return answer


def _refuse(reason: str) -> NoReturn:
    raise BeanError(reason)
