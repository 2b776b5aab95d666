"""Which bot is better, and whether the difference is more than noise."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..core.arguments import explain_bad_call, items_of, name_of
from ..core.definition.results import NOBODY, UNFINISHED, nobodys_games, share_table
from ..core.display.html import bar, join, table, tag
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.bot_names import telling_names
from ..core.game.bots import Bot, bot_name
from ..core.game.players import Names, Player, distinct, seat_of
from ..core.random import read_seed
from ..core.text.rounding import Rounded
from ..core.text.words import listing
from .intervals import Z95, around, margin, span
from .simulate import deadline_in, new_table, read_game, room_for, simulate
from .simulation.runs import Runs

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_BOTS = 12


class Difference(NamedTuple):
    """How much more often one bot won than another, with a 95 % half-width."""

    lead: float
    error: float
    #: False when the lead is within the noise.
    clear: bool


@explain_bad_call
def tournament(
    game: BaseGame,
    bots: Sequence[Bot] | Mapping[str, Bot],
    n: int,
    *,
    seed: int | str | None = None,
    executor: object = None,
    max_seconds: float | None = None,
) -> Tournament:
    """Every two bots meet at this game's table, and play the same `n` deals from each seating.

    At a table of three or more, the other seats go to the default bot.
    """
    game = read_game(game)
    definition = game.record.definition
    if isinstance(bots, Mapping):
        names, entrants = [name_of(name, "A bot's name") for name in bots], list(bots.values())
    else:
        entrants, taken = items_of(bots, "bots", "[one_bot, another_bot]"), set[str]()
        names = [distinct(name, taken) for name in telling_names(entrants)]
    players = [
        Player(name, definition.bots.read(bot)) for name, bot in zip(names, entrants, strict=True)
    ]
    size = len(game.players)
    if not 2 <= len(players) <= MAX_BOTS:
        raise BeanError(f"A tournament needs 2 to {MAX_BOTS} bots, not {len(players)}.")
    if size < 2:
        raise BeanError("A tournament needs a game with two or more players.")
    seatings = [(a, b) for a in range(size) for b in range(size) if a != b]
    matches = list(combinations(range(len(players)), 2))
    n = room_for(n, game, len(matches) * len(seatings))
    number, deadline = read_seed(seed), deadline_in(max_seconds)

    tables = {
        (i, j, a, b): _table(game, {a: players[i], b: players[j]})
        for i, j in matches
        for a, b in seatings
    }
    runs: dict[tuple[int, int, int, int], Runs] = {}
    deals = n
    for done, (key, seated_game) in enumerate(tables.items()):
        share = max(deadline - time.monotonic(), 0) / (len(tables) - done)
        limit = None if max_seconds is None else share
        run = simulate(seated_game, deals, seed=number, executor=executor, max_seconds=limit)
        if run.interrupted:
            break
        runs[key], deals = run, run.n
    # A match counts only if it was played from every seat.
    whole_matches = [m for m in matches if all((*m, *seating) in runs for seating in seatings)]
    kept = {key: run for key, run in runs.items() if key[:2] in whole_matches}
    if not kept:
        raise BeanError("The tournament was stopped before any two bots had met. Use a smaller n.")
    return Tournament(names, kept, deals, number, partial=deals < n or len(kept) < len(tables))


def _table(game: BaseGame, entrants: Mapping[int, Player]) -> BaseGame:
    """A new game with these players in these seats, and the default bot in the others."""
    record, taken = game.record, {player.name for player in entrants.values()}
    filler = record.definition.bots.default
    seated = tuple(
        entrants.get(seat) or Player(distinct(bot_name(filler), taken), filler)
        for seat in range(len(record.players))
    )
    return new_table(game, seated)


class Tournament:
    """`wins` is each bot's share of its games, and `grid[a][b]` is a's share when it met b."""

    def __init__(
        self,
        names: Sequence[str],
        runs: dict[tuple[int, int, int, int], Runs],
        n: int,
        seed: int,
        *,
        partial: bool,
    ) -> None:
        self._all, self._runs = names, runs
        self.n, self.seed, self.partial = n, seed, partial
        ends = [run.results.ends[:n] for run in runs.values()]
        self._drawn = sum(int((each == NOBODY).sum()) for each in ends)
        self.unfinished = sum(int((each == UNFINISHED).sum()) for each in ends)
        # Deals are independent but a deal's seatings are not, so each deal is one observation.
        self._deals: dict[tuple[str, str], Any] = {}
        size = len(next(iter(runs.values())).players)
        shares = share_table(size).astype(np.float32) / (size * (size - 1))
        for (i, j, a, b), run in runs.items():
            for key, seat in (((names[i], names[j]), a), ((names[j], names[i]), b)):
                self._deals[key] = self._deals.get(key, 0) + shares[run.results.ends[:n], seat]
        self.grid = self._nested({k: float(v.mean(dtype=float)) for k, v in self._deals.items()})
        self.wins = _averages(self.grid)
        #: The names, best first.
        self.ranking = sorted(self.wins, key=lambda name: -self.wins[name])

    def _nested(self, shares: Mapping[tuple[str, str], float]) -> dict[str, dict[str, float]]:
        rows = {a: {b: shares[a, b] for b in self._all if (a, b) in shares} for a in self._all}
        return {name: row for name, row in rows.items() if row}

    def _name(self, bot: int | str) -> str:
        """An entry's key, from its place, its name or its character's."""
        characters = {
            key: shown
            for run in self._runs.values()
            for key, shown in zip(run.players, run.names, strict=True)
        }
        names = Names(characters[key] for key in self.grid)
        names.in_python = tuple(self.grid)
        return names.in_python[seat_of(bot, names)]

    @explain_bad_call
    def interval(self, bot: int | str) -> tuple[float, float]:
        """A 95 % interval for a bot's win share."""
        name = self._name(bot)
        deals = sum(self._deals[name, other] for other in self.grid[name]) / len(self.grid[name])
        return around(self.wins[name], deals)

    @explain_bad_call
    def difference(self, a: int | str, b: int | str) -> Difference:
        """How `a` did against `b`. `clear` allows for all the comparisons being made at once."""
        a, b = self._name(a), self._name(b)
        if (a, b) not in self._deals:
            raise BeanError(f"{a} and {b} did not meet. Name two different bots from .ranking.")
        gaps, lead = self._deals[a, b] - self._deals[b, a], self.grid[a][b] - self.grid[b][a]
        return Difference(lead, margin(gaps, Z95), abs(lead) > self._noise(a, b))

    def _noise(self, a: str, b: str) -> float:
        """How wide a gap must be to count, given how many matches there are."""
        strict = NormalDist().inv_cdf(1 - 0.05 / len(self._deals))
        return margin(self._deals[a, b] - self._deals[b, a], strict)

    @property
    def verdicts(self) -> list[str]:
        """A sentence for each two bots that met. Its ± allows for all of the comparisons."""
        lines = []
        for a, b in combinations(self.ranking, 2):
            if (a, b) in self._deals:
                lead, _, clear = self.difference(a, b)
                error = self._noise(a, b)
                ahead, behind = (a, b) if lead >= 0 else (b, a)
                gap = f"{Rounded(abs(lead) * 100):.2f} ± {Rounded(error * 100):.2f} points in 100"
                lines.append(
                    f"{ahead} beat {behind} by {gap}: more than noise."
                    if clear
                    else f"{listing([a, b])} differ by {gap}: that is within the noise."
                )
        return lines

    @cached_property
    def exact_grid(self) -> dict[str, dict[str, float]] | None:
        """`grid`, solved exactly. None where the game can only be sampled."""
        shares: dict[tuple[str, str], list[float]] = {}
        for (i, j, a, b), run in self._runs.items():
            if run.exact is None:
                return None
            shares.setdefault((self._all[i], self._all[j]), []).append(run.exact.win[a])
            shares.setdefault((self._all[j], self._all[i]), []).append(run.exact.win[b])
        return self._nested({key: sum(wins) / len(wins) for key, wins in shares.items()})

    @property
    def exact(self) -> dict[str, float] | None:
        """`wins`, solved exactly. None where the game can only be sampled."""
        return None if self.exact_grid is None else _averages(self.exact_grid)

    def to_frame(self) -> DataFrame:
        """The ranking as a DataFrame."""
        from ..core.display.frames import pd

        exact = self.exact or {}
        rows = [(bot, self.wins[bot], *self.interval(bot), exact.get(bot)) for bot in self.ranking]
        return pd.DataFrame(rows, columns=["bot", "wins", "low", "high", "exact"])

    def _caption(self) -> str:
        partial = " Partial: stopped early." if self.partial else ""
        caption = f"{self.n:,} deals, each played from every seating, seed={self.seed}.{partial}"
        return caption + nobodys_games(self.unfinished, self._drawn)

    def __repr__(self) -> str:
        ranks = [
            f"{i}. {bot}: {Rounded(self.wins[bot]):.2%}" for i, bot in enumerate(self.ranking, 1)
        ]
        return "\n".join([self._caption(), *ranks, *self.verdicts])

    def _repr_html_(self) -> str:
        exact, exact_grid = self.exact, self.exact_grid
        ranks = [
            [
                *(i, bot, f"{Rounded(self.wins[bot]):.2%}", bar(self.wins[bot])),
                span(self.interval(bot)),
                *([f"{Rounded(exact[bot]):.3%}"] if exact else []),
            ]
            for i, bot in enumerate(self.ranking, 1)
        ]

        def cell(a: str, b: str) -> str:
            if b not in self.grid[a]:
                return ""
            return f"{Rounded(self.grid[a][b]):.2%}" + (
                f" (exact {Rounded(exact_grid[a][b]):.2%})" if exact_grid else ""
            )

        heads = ["", "Bot", "Win share", "", "95% interval", *(["Exact"] if exact else [])]
        grid = [[tag("b", a), *(cell(a, b) for b in self.ranking)] for a in self.ranking]
        return join(
            table(heads, ranks, self._caption()),
            table(
                ["", *self.ranking], grid, "Head to head: the row's win share against the column."
            ),
            tag("ul", *(tag("li", verdict) for verdict in self.verdicts)),
        )._repr_html_()


def _averages(grid: Mapping[str, Mapping[str, float]]) -> dict[str, float]:
    return {name: sum(row.values()) / len(row) for name, row in grid.items()}
