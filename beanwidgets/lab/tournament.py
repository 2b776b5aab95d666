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
from ..core.definition.results import nobodys_games
from ..core.display.html import bar, join, table, tag
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.bot_names import telling_names
from ..core.game.bots import Bot, bot_name
from ..core.game.players import Names, Player, distinct, seat_of
from ..core.random import read_seed
from ..core.text.rounding import Rounded
from ..core.text.words import listing
from .intervals import Z95, margin, span
from .simulate import deadline_in, new_table, read_game, room_for, simulate
from .simulation.runs import Runs
from .standings import Grid, Match, Standings, head_to_head

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_BOTS = 12
_FILLER = -1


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
        more = " For more, use bw.league." if len(players) > MAX_BOTS else ""
        raise BeanError(f"A tournament needs 2 to {MAX_BOTS} bots, not {len(players)}.{more}")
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


class Tournament(Standings):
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
        self._runs, self.seed, self.partial = runs, seed, partial
        self._met: dict[tuple[str, str], Match] = {}
        self._runs_in: dict[Match, list[Runs]] = {}
        for i, j in dict.fromkeys(key[:2] for key in runs):
            seated = {key[2:]: run for key, run in runs.items() if key[:2] == (i, j)}
            seatings = [
                tuple({a: i, b: j}.get(seat, _FILLER) for seat in range(len(run.players)))
                for (a, b), run in seated.items()
            ]
            match = Match(seatings, np.array([run.results.ends[:n] for run in seated.values()]))
            self._met[names[i], names[j]] = self._met[names[j], names[i]] = match
            self._runs_in[match] = list(seated.values())
        super().__init__(dict(enumerate(names)), list(self._runs_in))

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
        return self.sampled_interval(self._name(bot))

    @explain_bad_call
    def difference(self, a: int | str, b: int | str) -> Difference:
        """How `a` did against `b`. `clear` allows for all the comparisons being made at once."""
        a, b = self._name(a), self._name(b)
        if (a, b) not in self._met:
            raise BeanError(f"{a} and {b} did not meet. Name two different bots from .ranking.")
        lead = self.grid[a][b] - self.grid[b][a]
        return Difference(lead, margin(self._gaps(a, b), Z95), abs(lead) > self._least_gap(a, b))

    def _gaps(self, a: str, b: str) -> Any:
        match = self._met[a, b]
        return match.by_deal(self._number_of[a]) - match.by_deal(self._number_of[b])

    def _least_gap(self, a: str, b: str) -> float:
        """How wide a gap must be to count, given how many matches there are."""
        return margin(self._gaps(a, b), NormalDist().inv_cdf(1 - 0.05 / len(self._met)))

    @property
    def verdicts(self) -> list[str]:
        """A sentence for each two bots that met. Its ± allows for all of the comparisons."""
        lines = []
        for a, b in combinations(self.ranking, 2):
            if (a, b) in self._met:
                lead, _, clear = self.difference(a, b)
                error = self._least_gap(a, b)
                ahead, behind = (a, b) if lead >= 0 else (b, a)
                gap = f"{Rounded(abs(lead) * 100):.2f} ± {Rounded(error * 100):.2f} points in 100"
                lines.append(
                    f"{ahead} beat {behind} by {gap}: more than noise."
                    if clear
                    else f"{listing([a, b])} differ by {gap}: that is within the noise."
                )
        return lines

    @cached_property
    def _solved(self) -> tuple[dict[str, float], Grid] | None:
        for match, runs in self._runs_in.items():
            if not all(run.exact for run in runs):
                return None
            match.exact = [run.exact.win for run in runs if run.exact]
        return self.shares(Match.exact_share)

    @property
    def exact_grid(self) -> Grid | None:
        """`grid`, solved exactly. None where the game can only be sampled."""
        return self._solved[1] if self._solved else None

    @property
    def exact(self) -> dict[str, float] | None:
        """`wins`, solved exactly. None where the game can only be sampled."""
        return self._solved[0] if self._solved else None

    def to_frame(self) -> DataFrame:
        """The ranking as a DataFrame."""
        from ..core.display.frames import pd

        exact = self.exact or {}
        rows = [(bot, self.wins[bot], *self.interval(bot), exact.get(bot)) for bot in self.ranking]
        return pd.DataFrame(rows, columns=["bot", "wins", "low", "high", "exact"])

    def _caption(self) -> str:
        partial = " Partial: stopped early." if self.partial else ""
        caption = f"{self.n:,} deals, each played from every seating, seed={self.seed}.{partial}"
        return caption + nobodys_games(self.unfinished, self.drawn)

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
            return f"{Rounded(self.grid[a][b]):.2%}" + (
                f" (exact {Rounded(exact_grid[a][b]):.2%})" if exact_grid else ""
            )

        heads = ["", "Bot", "Win share", "", "95% interval", *(["Exact"] if exact else [])]
        return join(
            table(heads, ranks, self._caption()),
            head_to_head(self.ranking, self.grid, cell),
            tag("ul", *(tag("li", verdict) for verdict in self.verdicts)),
        )._repr_html_()
