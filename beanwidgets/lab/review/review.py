"""The review itself."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ...core.arguments import explain_bad_call, whole
from ...core.definition.review_hooks import Recall
from ...core.display.shown import ShownTuple
from ...core.errors import BeanError
from ...core.game.base_game import BaseGame
from ...core.game.rules import Goal
from ...core.random import read_seed
from ...core.text.rounding import Rounded
from ...core.text.words import tr
from . import guesses, words
from .ledger import Ledger, ShownLedger, answer
from .stages import Refinement
from .values import Decision, Values

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


MAX_EVENTS = 6000


class Review:
    """A game as it stood when it was reviewed.

    A sampled one is worked out in stages. Asking for any figure waits for the last of them.
    """

    def __init__(self, game: BaseGame) -> None:
        if len(game.history) > MAX_EVENTS:
            raise BeanError(f"A review covers up to {MAX_EVENTS:,} events. This game is longer.")
        game.session.mark_aided()
        self.game = game.copy()
        self.players, record = tuple(game.players), self.game.record
        line = record.now.line()
        #: The moments of the timeline.
        self.line = line[record.definition.review_hooks.first_moment(line) :]
        self.refinement = Refinement(self.game, self.line)
        self.exact = self.refinement.findings.exact
        self.guesses = guesses.score(record)
        self.brier = self.guesses.brier

    def __getstate__(self) -> dict[str, object]:
        # The moments are linked too deeply for pickle, so they travel inside the game.
        return {**vars(self), "line": self.line[0].index, "refinement": self.refinement.findings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        line = state["game"].record.now.line(state["line"])
        refinement = Refinement(state["game"], line, state["refinement"])
        vars(self).update(state, line=line, refinement=refinement)

    @property
    def values(self) -> Values:
        values = self.refinement.finished().values
        assert values is not None
        return values

    @property
    def goal(self) -> Goal:
        """With "score", its figures are mean final scores, and not chances to win."""
        return self.values.goal

    @property
    def method(self) -> str:
        return self.values.method

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Each choice, beside the best that was on offer."""
        values = self.values
        return ShownTuple(
            values.decisions, partial(words.decisions_table, self.game.record, values)
        )

    @property
    def ledger(self) -> Ledger:
        ledger = ShownLedger(*Ledger.of(self.line, self.values.wins))
        ledger.names, ledger.goal = self.game.record.names, self.goal
        return ledger

    @property
    def answer(self) -> str:
        """Was it luck, or was it me? One sentence."""
        return answer(self.game.record, self.line, self.values)

    @property
    def turning_points(self) -> list[str]:
        """Up to three turns or rolls that really moved the chances most, in order."""
        record, points = self.game.record, self.refinement.finished().turning
        return [words.turning_point(record, self.line, each, self.values).words for each in points]

    @property
    def turning_starts(self) -> list[int]:
        """For `play_from`: the number of events before each turning point."""
        return [self.line[point.start].index for point in self.refinement.finished().turning]

    @cached_property
    def memory(self) -> tuple[Recall, ...]:
        """By seat, how well things were remembered. Empty where there is nothing to remember."""
        return self.game.record.definition.review_hooks.recall(self.line, len(self.players))

    @explain_bad_call
    def play_from(self, events: int, seed: int | str | None = None) -> Any:
        """A new game from the moment after this many events, with all to come drawn afresh."""
        first, record = self.line[0].index, self.game.record
        then = record.at(self.line[whole(events, "events", first, record.now.index) - first])
        if then.ending:
            raise BeanError("The game was over by then. Choose an earlier moment.")
        fresh = replace(then.redealt(read_seed(seed)), aided=record.definition.secrets.hidden)
        return self.game.going_on_from(fresh)

    def to_frame(self) -> DataFrame:
        """A row for each moment, by the number of events so far, with each seat's chance to win."""
        from ...core.display.frames import pd

        record = self.game.record
        choosers = [None, *(moment.mover for moment in self.line[1:])]
        kinds = ["start", *("luck" if seat is None else "decision" for seat in choosers[1:])]
        columns = {
            "event": [
                record.definition.review_hooks.sentence(record, moment) for moment in self.line
            ],
            "kind": kinds,
            "seat": pd.array(choosers, "Int64"),
            **{f"{self.goal}_{seat}": wins for seat, wins in enumerate(self.values.wins.T)},
            "error": self.values.errors,
        }
        return pd.DataFrame(
            columns, pd.Index([moment.index for moment in self.line], name="events")
        )

    @explain_bad_call
    def plot(self, ax: Axes | None = None) -> Axes:
        """Each player's chance to win after every event."""
        from ...core.display import plots

        measure = "Chance to win" if self.goal == "win" else tr("Mean final score")
        ax = plots.axes(ax, "Events", measure, chances=self.goal == "win")
        xs, errors = [moment.index for moment in self.line], self.values.errors
        for seat, wins in enumerate(self.values.wins.T):
            plots.seat_line(ax, xs, wins, seat, self.game.record.names[seat])
            if not self.exact:
                ax.fill_between(
                    xs,
                    wins - errors,
                    wins + errors,
                    color=plots.SEAT_COLORS[seat],
                    alpha=0.15,
                    lw=0,
                )
        if self.goal == "win":
            ax.set_ylim(-0.02, 1.02)
        ax.legend(frameon=False)
        return ax

    @explain_bad_call
    def plot_calibration(self, ax: Axes | None = None) -> Axes:
        """Guesses against how often they came true. Good ones lie near the diagonal."""
        from ...core.display import plots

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
        return "\n".join([self.answer, *self.turning_points, repr(self.ledger), self.method])
