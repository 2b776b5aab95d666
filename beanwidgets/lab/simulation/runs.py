"""The results of a simulation."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arguments import explain_bad_call, whole
from ...core.definition.results import (
    NOBODY,
    TIE,
    UNFINISHED,
    Results,
    finished_games,
    left_out,
    score_counts,
    share_table,
    tally,
)
from ...core.display.html import bar, table
from ...core.errors import BeanError, count, unknown, warn
from ...core.game.base_game import BaseGame
from ...core.game.bots import is_built_in
from ...core.game.players import seat_of
from ...core.probability.distribution import Distribution, counted
from ...core.probability.forecast import Forecast, final_scores, finish_within, score_of
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr
from .. import forecasts
from ..intervals import span, wilson
from .job import open_game

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Runs:
    """`n` games, of which `unfinished` hit the limit on length. `partial` if stopped early.

    Shares, lengths and scores are of the finished games. After `from_here`, a game's length is
    counted from that position.
    """

    def __init__(
        self,
        game: BaseGame,
        seed: int,
        from_here: bool,
        results: Results,
        asked: int,
        *,
        interrupted: bool = False,
        recorded: Mapping[str, list[Any]] | None = None,
    ) -> None:
        self._recorded = recorded or {}
        self._game, self._from_here, self.results = game, from_here, results
        self._asked, self.interrupted = asked, interrupted
        self.players, self.names, self.seed = tuple(game.players), game.record.names, seed
        self.n = len(results.ends)
        self._definition = game.record.definition
        self.partial = self.n < asked
        counts = tally(results.ends, 2 * TIE)
        self.unfinished = int(counts[UNFINISHED])
        finished = max(self.n - self.unfinished, 1)
        #: Each seat's share of the finished games.
        self.wins = tuple((counts @ share_table(len(self.players)) / finished).tolist())
        #: The share that ended with no winner.
        self.no_winner = float(counts[NOBODY] / finished)
        #: The share in which several finished together, or shared the top score.
        self.tie = float(counts[TIE + 1 :].sum() / finished)

    @explain_bad_call
    def interval(self, player: int | str = 0) -> tuple[float, float]:
        """A 95 % confidence interval for a player's win share."""
        return wilson(self.wins[seat_of(player, self.names)], self.n - self.unfinished)

    @cached_property
    def length(self) -> Distribution:
        """How often each length came up."""
        lengths = finished_games(self._some()).lengths
        counts = tally(lengths, int(lengths.max()) + 1).tolist()
        unit = f"{self._definition.unit.capitalize()}s"
        weights = {length: float(count) for length, count in enumerate(counts)}
        found = Distribution(weights, f"{unit} in {len(lengths):,} simulated games.", [unit])
        found.method = left_out(self.unfinished, self.n)
        return found

    @property
    def scores(self) -> tuple[float, ...]:
        """Each seat's mean final score. Empty in a game that keeps no score."""
        return tuple(finished_games(self._some()).scores.mean(axis=0).tolist())

    @explain_bad_call
    def score(self, player: int | str = 0) -> Distribution:
        """How often a player ended with each score."""
        return score_of(player, self.names, self._final_scores)

    @cached_property
    def _final_scores(self) -> list[Distribution]:
        method = f"{self._sampled()} {left_out(self.unfinished, self.n)}".strip()
        return final_scores(self.names, score_counts(finished_games(self._some())), method)

    @explain_bad_call
    def recorded(self, name: str) -> Distribution:
        """How often one of the functions in `record=` gave each value."""
        if not self._recorded:
            raise BeanError(
                'Nothing was recorded. Run bw.simulate(game, 1000, record={"name": function}).'
            )
        if not isinstance(name, str) or name not in self._recorded:
            raise BeanError(unknown("recorded column", name, self._recorded))
        self._some()
        shares = counted(self._recorded[name], f"The column {name!r}")
        shares.stages, shares.method = (name,), self._sampled()
        if self.unfinished:
            stopped = f"This includes {count(self.unfinished, 'game')} that never finished."
            shares.method += f" {stopped}"
            warn(stopped)
        return shares

    def _sampled(self) -> str:
        return f"Sampled from {count(self.n, 'simulated game')}."

    @cached_property
    def exact(self) -> Forecast | None:
        """The exact forecast that these games estimate, where there is one."""
        record = self._game.record
        state = record.state if self._from_here else record.referee.start()
        return finish_within(forecasts.exact(record, state), forecasts.SOLVING_SECONDS, None)

    def to_frame(self) -> DataFrame:
        """A row for each game: `length`, `winners` (a tuple of seats), `tie` and each score.

        Whatever was recorded comes last.
        """
        from ...core.display.frames import pd

        ends, lengths, scores = self.results
        winners = np.empty(2 * TIE, object)
        for end, shares in enumerate(share_table(len(self.players))):
            winners[end] = tuple(np.flatnonzero(shares).tolist())
        columns = {
            "length": lengths,
            "winners": winners[ends],
            "tie": ends > TIE,
            "unfinished": ends == UNFINISHED,
        }
        columns |= {f"score_{seat}": scores[:, seat] for seat in range(scores.shape[1])}
        columns |= {name: pd.Series(values) for name, values in self._recorded.items()}
        return pd.DataFrame(columns).rename_axis("game")

    @explain_bad_call
    def replay(self, i: int) -> Any:
        """Game `i`, played by the ordinary rules. It shows as a board; undo steps back."""
        number = whole(i, "The game's number", 0, len(self._some().ends) - 1)
        return open_game(self._game, self.seed, number, from_here=self._from_here)

    def running(self, points: int = 200) -> tuple[list[int], Any]:
        """Some numbers of games, spread on a log scale, and each seat's win share by then."""
        ends, shares = self._some().ends, share_table(len(self.players))
        stops = np.unique(np.geomspace(1, self.n, points).round().astype(int)).tolist()
        steps = zip([0, *stops], stops, strict=False)
        counts = np.cumsum([tally(ends[a:b], 2 * TIE) for a, b in steps], axis=0)
        return stops, counts @ shares / np.maximum(counts[:, 1:].sum(axis=1, keepdims=True), 1)

    @explain_bad_call
    def plot(self, ax: Axes | None = None) -> Axes:
        """Each running win share, closing in on the exact value where there is one."""
        from ...core.display import plots

        ax = plots.axes(ax, "Games played", "Share of wins so far")
        stops, shares = self.running()
        for seat, name in enumerate(self.names):
            plots.seat_line(ax, stops, shares[:, seat], seat, name)
            if self.exact:
                label = "Exact" if seat == len(self.players) - 1 else None
                ax.axhline(self.exact.win[seat], color=plots.INK, lw=0.8, label=label)
        ax.set(xscale="log", ylim=(-0.02, 1.02))
        ax.legend(frameon=False)
        return ax

    @explain_bad_call
    def plot_length(self, ax: Axes | None = None) -> Axes:
        """The histogram of lengths, under the exact distribution where there is one."""
        from ...core.display import plots

        exact = self.exact.length if self.exact else None
        label = (
            f"Simulated, but for {self.unfinished:,} unfinished" if self.unfinished else "Simulated"
        )
        return plots.lengths(ax, self.length, exact, label)

    def _some(self) -> Results:
        if not self.n:
            raise BeanError("The run was stopped before any game finished. Run it again.")
        return self.results

    def _caption(self) -> str:
        sentences = [f"{count(self.n, 'game')} of {self._definition.title}, seed={self.seed}."]
        if self.partial:
            sentences.append(f"Partial: stopped early, of {self._asked:,} asked for.")
        return " ".join([*sentences, *self.findings(places=2)])

    def findings(self, places: int) -> list[str]:
        """Sentences on the games that nobody won, and on the mean length."""
        sentences, lengths = [], self.results.finished().lengths
        if self.unfinished and not len(lengths):
            sentences.append(tr("None of them finished, so there are no figures."))
        elif self.unfinished:
            sentences.append(
                tr(
                    "{unfinished} did not finish, and were stopped. Every figure is for the "
                    "other {count}.",
                    unfinished=numeric(self.unfinished, ","),
                    count=numeric(len(lengths), ","),
                )
            )
        if self.no_winner:
            sentences.append(
                tr(
                    "{no_winner} ended with no winner.",
                    no_winner=numeric(Rounded(self.no_winner), ".2%"),
                )
            )
        if lengths.any():
            mean = Rounded(float(lengths.mean()))
            sentences.append(
                tr(
                    "Mean length {mean} {units}.",
                    mean=numeric(mean, f".{places}f"),
                    unit=self._definition.unit,
                )
            )
        return sentences

    def __repr__(self) -> str:
        wins = (f"{name} {Rounded(w):.2%}" for name, w in zip(self.names, self.wins, strict=True))
        if self.unfinished == self.n > 0:
            return f"<{self._caption()}>"
        return f"<{self._caption()} Wins: {', '.join(wins)}>"

    def _repr_html_(self) -> str:
        heads, rows = ["Player", "Win share", "", "95% interval"], []
        scores = self.results.finished().scores
        for seat, name in enumerate(self.names if len(scores) else ()):
            win = self.wins[seat]
            rows.append([name, f"{Rounded(win):.2%}", bar(win), span(self.interval(seat))])
        if scores.size:
            heads.append("Mean score")
            for row, score in zip(rows, scores.mean(axis=0).tolist(), strict=True):
                row.append(f"{Rounded(score):.1f}")
        record = self._game.record
        if any(map(is_built_in, record.bots)):
            heads.append("How they play")
            for row, bot in zip(rows, record.bots, strict=False):
                row.append(record.bot_roster.character(bot)["about"])
        return table(heads, rows, self._caption())._repr_html_()
