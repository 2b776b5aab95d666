"""How a bot's strength depends on one of its settings."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import closing
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..core.arguments import explain_bad_call, items_of
from ..core.definition.results import NOBODY, nobodys_games, share_table
from ..core.display.html import bar, join, table, tag
from ..core.errors import BeanError, BotError, first_few, own_traceback, show
from ..core.game.base_game import BaseGame
from ..core.game.bots import Bot, bot_name, is_built_in
from ..core.game.players import seat_players
from ..core.game.record import Record
from ..core.random import read_seed
from ..core.text.rounding import Rounded
from .intervals import around, contenders, span
from .simulate import new_table, play_run, read_game, room_for
from .simulation.progress_bars import Watcher

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

MAX_VALUES = 200
_MOST_NAMED = 8
_EXAMPLE = "bw.sweep(game, lambda weight: Rated(rate, weight), [0, 1, 2], 1000)"

#: For each deal, a bot's share of the wins over all of its seats.
Deals = NDArray[np.float32]


@explain_bad_call
def sweep(
    game: BaseGame,
    make_bot: Callable[[Any], Bot],
    values: Iterable[Hashable],
    n: int,
    *,
    against: Bot | None = None,
    seed: int | str | None = None,
    executor: object = None,
) -> Sweep:
    """For each value, `make_bot(value)` plays the same `n` deals from every seat.

    The other seats go to `against`: by default the game's first bot, or else the default bot.
    """
    game = read_game(game)
    record, seats = game.record, len(game.players)
    if seats < 2:
        raise BeanError("A sweep needs a game with two or more players.")
    seated = (player.bot for player in record.players if player.bot is not None)
    opponent = record.definition.bots.read(
        next(seated, record.definition.bots.default) if against is None else against
    )
    bots = {value: _made(record, make_bot, value) for value in _read_values(values)}
    n, number = room_for(n, game, len(bots)), read_seed(seed)

    shares = share_table(seats).astype(np.float32) / seats
    deals: dict[Hashable, Deals] = {}
    unfinished = drawn = 0
    with closing(Watcher(len(bots) * seats * n, shown=True)) as watcher:
        for value, bot in bots.items():
            won = np.zeros(n, np.float32)
            for seat in range(seats):
                seating = [bot if s == seat else opponent for s in range(seats)]
                at_table = new_table(
                    game, seat_players(seating, record.definition.bots, record.definition.seats)
                )
                run = play_run(at_table, n, number, executor, watcher)
                if run.interrupted:
                    break
                won += shares[run.results.ends, seat]
                unfinished += run.unfinished
                drawn += int((run.results.ends == NOBODY).sum())
            if run.interrupted:
                break
            deals[value] = won
    if not deals:
        raise BeanError("The sweep was stopped before any value had been tried. Use a smaller n.")
    name = opponent.name if is_built_in(opponent) else bot_name(opponent)
    return Sweep(deals, name, seats, number, unfinished, drawn, partial=len(deals) < len(bots))


def _read_values(values: object) -> list[Hashable]:
    given = items_of(values, "values", "[0, 0.5, 1]", MAX_VALUES)
    plain = [value.item() if isinstance(value, np.generic) else value for value in given]
    if not plain:
        raise BeanError("A sweep needs some values to try, such as [0, 0.5, 1].")
    try:
        return list(dict.fromkeys(plain))
    except TypeError:
        raise BeanError(
            "Each value must be a number, a word or a tuple. For several weights, write (1, 2), "
            "not [1, 2]."
        ) from None


def _made(record: Record, make_bot: Callable[[Any], Bot], value: Hashable) -> Bot:
    wanted = f"make_bot must take one value and return a bot, as in {_EXAMPLE}."
    if not callable(make_bot) or is_built_in(make_bot):
        raise BeanError(f"{wanted} It cannot be {show(make_bot)}.")
    try:
        bot = make_bot(value)
    except BeanError:
        raise
    except Exception as error:
        raise BotError(
            f"{wanted} Given {show(value)}, it failed:\n{own_traceback(error)}"
        ) from error
    if not callable(bot):
        raise BeanError(f"{wanted} Given {show(value)}, it returned {show(bot)}.")
    return record.definition.bots.read(bot)


class Sweep:
    """`wins` is {value: win share}. `best` is None unless one value clearly beat all the others."""

    def __init__(
        self,
        deals: Mapping[Any, Deals],
        against: str,
        seats: int,
        seed: int,
        unfinished: int,
        drawn: int,
        *,
        partial: bool,
    ) -> None:
        self._deals, self._against, self._fair = deals, against, 1 / seats
        self.seed, self.unfinished, self.partial = seed, unfinished, partial
        self._drawn = drawn
        self.n = len(next(iter(deals.values())))
        self.wins = {value: float(won.mean(dtype=float)) for value, won in deals.items()}
        ranking = sorted(self.wins, key=lambda value: -self.wins[value])
        #: The values that might be the best, highest share first.
        self.contenders = contenders(ranking, self.wins, deals)
        self.best = self.contenders[0] if len(self.contenders) == 1 else None

    @explain_bad_call
    def interval(self, value: Any) -> tuple[float, float]:
        """A 95 % interval for one value's win share."""
        if not isinstance(value, Hashable) or value not in self.wins:
            raise BeanError(f"{show(value)} was not tried. Choose {_some(list(self.wins), 'or')}.")
        return around(self.wins[value], self._deals[value])

    @property
    def verdict(self) -> str:
        leader = self.contenders[0]
        if len(self.wins) == 1:
            return f"Only {show(leader)} was tried."
        if len(self.contenders) == 1 and self._drawn:
            return (
                f"{show(leader)} wins most often, by more than noise. It may lose more often too, "
                "since a game with no winner counts here as a loss does."
            )
        if len(self.contenders) == 1:
            return f"{show(leader)} is the best: it beat every other value by more than noise."
        tied = f"No single best: {_some(self.contenders, 'and')}"
        if all(np.array_equal(self._deals[leader], self._deals[v]) for v in self.contenders):
            return f"{tied} won exactly the same deals, so they probably play alike."
        return f"{tied} are within the noise of the top share. A larger n may part them."

    def to_frame(self) -> DataFrame:
        """A row for each value: `wins`, its interval, and whether it is a `contender`."""
        from ..core.display.frames import pd

        rows = [(v, w, *self.interval(v), v in self.contenders) for v, w in self.wins.items()]
        return pd.DataFrame(rows, columns=["value", "wins", "low", "high", "contender"])

    @explain_bad_call
    def plot(self, ax: Axes | None = None) -> Axes:
        """The win share against the value, with 95 % intervals."""
        from ..core.display import plots

        ax = plots.axes(ax, "Value", f"Win share against {self._against}")
        values = list(self.wins)
        on_a_scale = all(isinstance(v, Real) and np.isfinite(float(v)) for v in values)
        if on_a_scale:
            values.sort()
            xs = np.array(values, float)
        else:
            xs = np.arange(len(values), dtype=float)
            ax.set_xticks(xs, [plots.plain(show(value)) for value in values])
        wins = np.array([self.wins[value] for value in values])
        errors = abs(np.array([self.interval(value) for value in values]).T - wins)
        color, style = plots.SEAT_COLORS[0], "o-" if on_a_scale else "o"
        ax.errorbar(xs, wins, errors, fmt=style, ms=4, capsize=3, color=color, label="95% interval")
        top = [values.index(value) for value in self.contenders]
        label = "Best" if len(top) == 1 else "Might be the best"
        ax.scatter(xs[top], wins[top], 130, "none", edgecolors=plots.SEAT_COLORS[1], label=label)
        ax.axhline(self._fair, color=plots.INK, lw=0.8, ls="--", label="Fair share")
        ax.legend(frameon=False)
        return ax

    def _caption(self) -> str:
        caption = f"Against {self._against}: {self.n:,} deals from every seat, seed={self.seed}."
        caption += nobodys_games(self.unfinished, self._drawn)
        return f"{caption} Partial: stopped early." if self.partial else caption

    def __repr__(self) -> str:
        rows = [
            f"{show(value)}: {Rounded(wins):.2%} ({span(self.interval(value))})"
            for value, wins in self.wins.items()
        ]
        return "\n".join([self._caption(), *rows, self.verdict])

    def _repr_html_(self) -> str:
        rows = [
            (show(value), f"{Rounded(wins):.2%}", bar(wins), span(self.interval(value)))
            for value, wins in self.wins.items()
        ]
        heads = ["Value", "Win share", "", "95% interval"]
        return join(table(heads, rows, self._caption()), tag("p", self.verdict))._repr_html_()


def _some(values: list[Any], last: Literal["and", "or"]) -> str:
    return first_few([show(value) for value in values], last, _MOST_NAMED + 1)
