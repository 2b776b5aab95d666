"""The review itself."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...core.box.coach import Recall
from ...core.checks import friendly, whole
from ...core.errors import BeanError, TooBig
from ...core.forecast import finish
from ...core.game import BaseGame
from ...core.random import read_seed
from ...core.rounding import Rounded
from .. import forecasts
from ..progress import Progress
from . import guesses, words
from .sampler import Sampler
from .values import EQUAL, Decision, Values, exact

if TYPE_CHECKING:
    from matplotlib.axes import Axes


MAX_EVENTS = 6000


class Ledger(NamedTuple):
    """By seat: start + luck + own + others = result."""

    start: tuple[float, ...]
    luck: tuple[float, ...]
    own: tuple[float, ...]
    others: tuple[float, ...]
    result: tuple[float, ...]


class Review:
    """A game as it stood when it was reviewed."""

    def __init__(
        self, game: BaseGame[Any], progress: Callable[[float], None] | None = None
    ) -> None:
        if len(game.history) > MAX_EVENTS:
            raise BeanError(f"A review covers up to {MAX_EVENTS:,} events. This game is longer.")
        game.journal.mark_aided()
        self.game = game.copy()
        self.players, record = game.players, self.game.record
        line = record.now.line()
        #: The moments of the timeline.
        self.line = line[record.box.coach.first_moment(line) :]
        values = self._exact_values()
        self.exact = values is not None
        self.values = values or self._sampled_values(progress)
        self.method = self.values.method
        #: Each choice, beside the best that was on offer.
        self.decisions = tuple(map(self._with_fact, self.values.decisions))
        self.ledger = self._ledger()
        self.guesses = guesses.score(record)
        self.brier = self.guesses.brier

    def __getstate__(self) -> dict[str, object]:
        # The moments are linked too deeply for pickle, so they travel inside the game.
        return {**vars(self), "line": self.line[0].index}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, line=state["game"].record.now.line(state["line"]))

    def _exact_values(self, first: int = 0) -> Values | None:
        """From place `first` in the timeline to its end."""
        record = self.game.record
        table = finish(forecasts.solved(record, self.line[first].state))
        if isinstance(table, str):
            return None
        try:
            return exact(record, table, self.line[first:])
        except TooBig:  # The moves that were not made may lead to far more positions.
            return None

    def _endgame(self) -> Values | None:
        """The values of as many of the last moments as can be solved."""
        record, first = self.game.record, len(self.line)
        while first > 1 and record.box.accelerators.has_endgames:
            state = self.line[first - 1].state
            if isinstance(finish(forecasts.solved(record, state, small=True)), str):
                break
            first -= 1
        return self._exact_values(first) if first < len(self.line) - 1 else None

    def _sampled_values(self, progress: Callable[[float], None] | None) -> Values:
        sampler, moments, endgame = Sampler(self.game), len(self.line), self._endgame()
        if progress is not None:
            return sampler.values(self.line, endgame, lambda done: progress(done / moments))
        with closing(Progress(moments, shown=True, unit="event")) as bar:
            return sampler.values(self.line, endgame, bar.reach)

    def _with_fact(self, decision: Decision) -> Decision:
        state = self.line[decision.event - self.line[0].index].state
        return decision._replace(fact=self.game.record.box.coach.fact(state, decision.move))

    def _ledger(self) -> Ledger:
        wins = self.values.wins
        luck, own, others = np.zeros((3, len(self.players)))
        for moment, change in zip(self.line[1:], np.diff(wins, axis=0), strict=True):
            if moment.mover is None:
                luck += change
            else:
                mine = np.arange(len(change)) == moment.mover
                own[mine] += change[mine]
                others[~mine] += change[~mine]
        return Ledger(*(tuple(row.tolist()) for row in (wins[0], luck, own, others, wins[-1])))

    @cached_property
    def turning(self) -> list[tuple[int, str]]:
        """Each turning point's place in `line`, and its sentence."""
        changes = np.diff(self.values.wins, axis=0)
        swings = changes.max(axis=1)
        nobody_gains = swings <= EQUAL
        swings[nobody_gains] = -changes.min(axis=1)[nobody_gains]
        order = np.argsort(-swings, kind="stable")[:3].tolist()
        biggest = sorted(place + 1 for place in order if swings[place] > EQUAL)
        record, wins = self.game.record, self.values.wins
        return [(i, words.turning_point(record, self.line, wins, i)) for i in biggest]

    @property
    def turning_points(self) -> list[str]:
        """The three events that moved the chances most, in order."""
        return [text for _, text in self.turning]

    @cached_property
    def memory(self) -> tuple[Recall, ...]:
        """By seat, how well things were remembered. Empty where there is nothing to remember."""
        return self.game.record.box.coach.recall(self.line, len(self.players))

    @friendly
    def play_from(self, events: int, seed: int | str | None = None) -> Any:
        """A new game from the moment after this many events, with all to come drawn afresh."""
        first, record = self.line[0].index, self.game.record
        then = record.at(self.line[whole(events, "events", first, record.now.index) - first])
        if then.ending:
            raise BeanError("The game was over by then. Choose an earlier moment.")
        fresh = then.redealt(read_seed(seed))._replace(aided=record.box.secrets.hidden)
        return self.game.going_on_from(fresh)

    def to_frame(self) -> Any:
        """A row for each moment, by the number of events so far, with each seat's chance to win."""
        from ...core.frames import pd

        record = self.game.record
        choosers = [None, *(moment.mover for moment in self.line[1:])]
        kinds = ["start", *("luck" if seat is None else "decision" for seat in choosers[1:])]
        columns = {
            "event": [record.box.coach.sentence(record, moment) for moment in self.line],
            "kind": kinds,
            "seat": pd.array(choosers, "Int64"),
            **{f"win_{seat}": wins for seat, wins in enumerate(self.values.wins.T)},
            "error": self.values.errors,
        }
        return pd.DataFrame(
            columns, pd.Index([moment.index for moment in self.line], name="events")
        )

    @friendly
    def plot(self, ax: Axes | None = None) -> Axes:
        """Each player's chance to win after every event."""
        from ...core import plots

        ax = plots.axes(ax, "Events", "Chance to win")
        xs, errors = [moment.index for moment in self.line], self.values.errors
        for seat, wins in enumerate(self.values.wins.T):
            plots.seat_line(ax, xs, wins, seat, self.players[seat])
            if not self.exact:
                ax.fill_between(
                    xs,
                    wins - errors,
                    wins + errors,
                    color=plots.SEAT_COLORS[seat],
                    alpha=0.15,
                    lw=0,
                )
        ax.set_ylim(-0.02, 1.02)
        ax.legend(frameon=False)
        return ax

    @friendly
    def plot_calibration(self, ax: Axes | None = None) -> Axes:
        """Guesses against how often they came true. Good ones lie near the diagonal."""
        from ...core import plots

        if not self.guesses:
            raise BeanError('No guess has been settled. Set Chances to "Guess first", and play.')
        ax = plots.axes(ax, "Guessed chance", "Share that came true")
        guessed, happened, counts = zip(*self.guesses.points(), strict=True)
        ax.plot([0, 1], [0, 1], color=plots.INK, lw=0.8)
        ax.scatter(guessed, happened, [30 + 12 * n for n in counts], color=plots.SEAT_COLORS[0])
        ax.xaxis.set_major_formatter(ax.yaxis.get_major_formatter())
        ax.set_title(f"Brier score {Rounded(self.brier or 0):.3f}")
        return ax

    def __repr__(self) -> str:
        rows = [
            f"{name}: start {Rounded(start):.1%}, luck {Rounded(luck):+.1%}, "
            f"own decisions {Rounded(own):+.1%}, others' {Rounded(others):+.1%}, "
            f"result {Rounded(result):.1%}"
            for name, start, luck, own, others, result in zip(
                self.players, *self.ledger, strict=True
            )
        ]
        return "\n".join([*rows, *self.turning_points, self.method])
