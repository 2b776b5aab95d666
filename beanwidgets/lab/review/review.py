"""The review itself."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...core import log, seam
from ...core.checks import friendly, whole
from ...core.errors import BeanError
from ...core.files import PathLike, write_text
from ...core.forecast import finish
from ...core.game import Game
from ...core.happenings import Redeal
from ...core.random import read_seed
from ...core.rounding import Rounded
from ...jumble import Jumble
from ...moonbeans import MoonBeans
from ..progress import Progress
from . import guesses, memory, values, words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ...widgets.board import Board

MAX_EVENTS = 6000


class Ledger(NamedTuple):
    """By seat: start + luck + own + others = result."""

    start: tuple[float, ...]
    luck: tuple[float, ...]
    own: tuple[float, ...]
    others: tuple[float, ...]
    result: tuple[float, ...]


class Review:
    """A game as it stood when it was reviewed. As a cell's last line it shows the timeline."""

    def __init__(self, game: Game[Any], progress: Callable[[float], None] | None = None) -> None:
        if len(game.history) > MAX_EVENTS:
            raise BeanError(f"A review covers up to {MAX_EVENTS:,} events. This game is longer.")
        if isinstance(game, MoonBeans):
            game._mark_aided()
        self._game = game = game.copy()
        self._board: Board | None = None
        self.players = game.players
        self._line = line = game._record.now.line()
        if isinstance(game, MoonBeans):  # The timeline starts once the deal is done.
            del line[: next(i for i, moment in enumerate(line) if moment.state.phase == "flip")]
        model = finish(game._model()) if isinstance(game, Jumble) else ""
        if isinstance(model, str):
            with closing(Progress(len(line), shown=progress is None, unit="event")) as bar:
                report = bar.reach if progress is None else lambda done: progress(done / len(line))
                self._values = values.Sampler(game).values(line, report)
        else:
            self._values = values.exact(model, line)
        self.exact = not isinstance(model, str)
        self.method = self._values.method
        #: Each choice, beside the best that was on offer.
        self.decisions = tuple(map(self._with_fact, self._values.decisions))
        self.ledger = self._ledger()
        self.guesses = guesses.score(game)
        self.brier = self.guesses.brier

    def __getstate__(self) -> dict[str, Any]:
        # The moments are linked too deeply for pickle, so they travel inside the game.
        return {**vars(self), "_board": None, "_line": self._line[0].index}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _line=state["_game"]._record.now.line(state["_line"]))

    def _with_fact(self, decision: values.Decision) -> values.Decision:
        if not isinstance(decision.move, int):
            return decision
        state = self._line[decision.event - self._line[0].index].state
        return decision._replace(fact=memory.passed_over(state, decision.move))

    def _choosers(self) -> list[int | None]:
        """For each moment, the seat whose choice led to it. None for chance."""
        seats = {decision.event + 1: decision.seat for decision in self.decisions}
        return [seats.get(moment.index) for moment in self._line]

    def _ledger(self) -> Ledger:
        wins = self._values.wins
        luck, own, others = np.zeros((3, len(self.players)))
        for chooser, change in zip(self._choosers()[1:], np.diff(wins, axis=0), strict=True):
            if chooser is None:
                luck += change
            else:
                mine = np.arange(len(change)) == chooser
                own += change * mine
                others += change * ~mine
        return Ledger(*(tuple(row.tolist()) for row in (wins[0], luck, own, others, wins[-1])))

    @cached_property
    def _turning(self) -> list[tuple[int, str]]:
        swings = np.diff(self._values.wins, axis=0).max(axis=1)
        biggest = [
            i + 1 for i in np.argsort(-swings, kind="stable")[:3].tolist() if swings[i] > 1e-9
        ]
        return [
            (i, words.turning_point(self._game, self._line, self._values.wins, i))
            for i in sorted(biggest)
        ]

    @property
    def turning_points(self) -> list[str]:
        """The three events that moved the chances most, in order."""
        return [text for _, text in self._turning]

    @cached_property
    def memory(self) -> tuple[memory.Memory, ...]:
        """By seat, how well known pairs were remembered. Empty for Jumble."""
        seats = range(len(self.players) if isinstance(self._game, MoonBeans) else 0)
        return tuple(memory.measure(self._line, seat) for seat in seats)

    @friendly
    def play_from(self, events: int, seed: int | str | None = None) -> Any:
        """A new game from the moment after this many events, with fresh dice or unseen tokens."""
        first, record = self._line[0].index, self._game._record
        moment = self._line[whole(events, "events", first, record.now.index) - first]
        if record.referee.ending(moment.state):
            raise BeanError("The game was over by then. Choose an earlier moment.")
        now = log.extend(record.referee, moment, Redeal(read_seed(seed)))
        game = self._game._of(record.at(now)._replace(aided=isinstance(self._game, MoonBeans)))
        with game._naming_the_position():
            game._record = game._record.at(game._settle(now))
        return game

    def to_frame(self) -> Any:
        """A row for each moment, by the number of events so far, with each seat's chance to win."""
        from ...core.frames import pd

        choosers = self._choosers()
        kinds = ["start", *("luck" if seat is None else "decision" for seat in choosers[1:])]
        columns = {
            "event": [words.sentence(self._game, moment) for moment in self._line],
            "kind": kinds,
            "seat": pd.array(choosers, "Int64"),
            **{f"win_{seat}": wins for seat, wins in enumerate(self._values.wins.T)},
            "error": self._values.errors,
        }
        return pd.DataFrame(
            columns, pd.Index([moment.index for moment in self._line], name="events")
        )

    @friendly
    def plot(self, ax: Axes | None = None) -> Axes:
        """Each player's chance to win after every event."""
        from ...core import plots

        ax = plots.axes(ax, "Events", "Chance to win")
        xs, errors = [moment.index for moment in self._line], self._values.errors
        for seat, wins in enumerate(self._values.wins.T):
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

    def to_html(self) -> str:
        """One page that opens with no Python and no network."""
        return seam.review_page(self)

    @friendly
    def save(self, path: PathLike) -> None:
        """Write `to_html()` to a file, for handing in."""
        write_text(path, self.to_html())

    @property
    def widget(self) -> Board:
        board = self._display_()
        board.kept = True
        return board

    def _display_(self) -> Board:
        if self._board is None or self._board.comm is None:
            self._board = seam.review_board(self)
        return self._board

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._display_()._repr_mimebundle_(**kwargs)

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
