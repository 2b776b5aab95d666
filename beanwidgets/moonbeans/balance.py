"""Whether a set of Moon Beans cards is fair, by simulation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from ..core import random
from ..core.arguments import explain_bad_call, items_of, whole
from ..core.definition.results import share_table
from ..core.display.html import join, table, tag
from ..core.errors import BeanError
from ..core.game.players import distinct
from ..core.probability.forecast import finish
from ..core.storage.files import PathLike
from ..core.text.rounding import Rounded
from ..core.text.words import tr
from ..lab.intervals import half_width
from ..lab.reports.measures import Figure, by_turn_order
from ..lab.simulate import simulate
from ..lab.simulation.direct_play import DirectPlay
from ..lab.simulation.job import Job
from ..lab.simulation.progress_bars import Progress
from .bots.built_in import Perfect
from .game import MoonBeans
from .rules.cards import Menu, Recipe, read_menus, read_recipes

MENU_TOLERANCE = 0.02
RECIPE_SHARE = (0.25, 0.40)
BEANS_USED = 0.85
#: Where points and beans went is read from this many of the games, played again in Python.
_REPLAYS = 200


class TableReport(NamedTuple):
    players: int
    #: Each menu's share of the wins in games where it was dealt, and the widest 95 % half-width.
    menu_wins: dict[str, float]
    error: float
    #: The share of all points that came from recipes.
    recipe_share: float
    #: The share of collected beans that went into a dish.
    beans_used: float
    #: The win share of whoever moves first, second and so on.
    by_turn_order: tuple[Figure, ...]

    def problems(self) -> list[str]:
        players, found = self.players, []
        for name, share in self.menu_wins.items():
            gap = abs(share - 1 / players)
            if gap > MENU_TOLERANCE:
                problem = (
                    f"With {players} players, {name} wins {Rounded(share):.1%}; "
                    f"fair is {Rounded(1 / players):.1%}."
                )
                if gap - self.error < MENU_TOLERANCE:
                    problem += " That may be noise: try a larger n."
                found.append(problem)
        if not RECIPE_SHARE[0] <= self.recipe_share <= RECIPE_SHARE[1]:
            found.append(
                f"With {players} players, recipes give {Rounded(self.recipe_share):.0%} of the "
                "points, not 25 to 40%."
            )
        if players == 2 and self.beans_used < BEANS_USED:
            found.append(
                f"With {players} players, only {Rounded(self.beans_used):.0%} of beans find a "
                "dish; the aim is 85%."
            )
        return found


class Balance:
    """`tables` has a report for each number of players. `problems` lists the targets missed."""

    def __init__(self, tables: Sequence[TableReport]) -> None:
        self.tables = {report.players: report for report in tables}
        self.problems = [problem for report in tables for problem in report.problems()]

    def _rows(self) -> list[list[str]]:
        reports = list(self.tables.values())
        rows = [
            [
                f"{name} wins",
                *(f"{Rounded(r.menu_wins[name]):.1%} ± {Rounded(r.error):.1%}" for r in reports),
            ]
            for name in reports[0].menu_wins
        ]
        rows.append(["Points from recipes", *(f"{Rounded(r.recipe_share):.1%}" for r in reports)])
        rows.append(["Beans in a dish", *(f"{Rounded(r.beans_used):.1%}" for r in reports)])
        for place, figures in enumerate(zip_longest(*(r.by_turn_order for r in reports)), 1):
            heading = tr("Win share, moving as number {place}", place=place)
            rows.append([heading, *(figure.text if figure else "" for figure in figures)])
        return rows

    def _verdict(self) -> str:
        return " ".join(self.problems) or "These cards meet every target."

    def __repr__(self) -> str:
        rows = [["Players", *map(str, self.tables)], *self._rows()]
        lines = [f"{row[0]:32}" + "".join(f"{cell:>16}" for cell in row[1:]) for row in rows]
        return "\n".join([*lines, self._verdict()])

    def _repr_html_(self) -> str:
        heads = ["", *(f"{players} players" for players in self.tables)]
        return join(table(heads, self._rows()), tag("p", self._verdict()))._repr_html_()


@explain_bad_call
def balance(
    recipes: Iterable[Recipe] | PathLike | None = None,
    menus: Iterable[Menu] | PathLike | None = None,
    *,
    tokens: str | Mapping[str, int] = "standard",
    players: Iterable[int] = (2, 4, 6),
    n: int = 30_000,
    seed: int | str | None = None,
) -> Balance:
    """Play `n` games between Perfect bots at each size of table that there are menus for."""
    cards: dict[str, Any] = {"recipes": read_recipes(recipes), "menus": read_menus(menus)}
    sizes = [whole(size, "A table's size", 2, 6) for size in items_of(players, "players", "(2, 4)")]
    sizes = [size for size in sizes if size <= len(cards["menus"])]
    if not sizes:
        raise BeanError("There are too few menus for these tables. Add menus, or use players=[2].")
    games = [MoonBeans([Perfect()] * size, tokens=tokens, **cards) for size in sizes]
    return Balance([_report(game, n, random.read_seed(seed)) for game in games])


def _report(game: MoonBeans, n: int, seed: int) -> TableReport:
    runs, direct = simulate(game, n, seed=seed), DirectPlay(Job.of(game))
    if runs.partial:
        raise KeyboardInterrupt
    menus, size = game.rules.menus, len(game.players)
    dealt = np.array(
        [_menus_dealt(random.game_seed(seed, i), len(menus), size) for i in range(runs.n)]
    )
    shares = share_table(size)[runs.results.ends]
    games = np.bincount(dealt.ravel(), minlength=len(menus))
    wins = np.bincount(dealt.ravel(), shares.ravel(), len(menus)) / np.maximum(games, 1)
    points = from_recipes = beans = leftovers = 0
    replays = min(runs.n, _REPLAYS)
    with closing(Progress(replays, shown=True)) as progress:
        for i in range(replays):
            last = finish(direct.play(random.game_seed(seed, i))).state
            for card in map(last.scorecard, range(size)):
                points, from_recipes = points + card.total, from_recipes + card.recipe_points
                beans += sum(card.beans.values())
                leftovers += sum(card.leftovers.values())
            progress.reach(i)
    taken = set[str]()
    return TableReport(
        size,
        {distinct(menu.name, taken): float(win) for menu, win in zip(menus, wins, strict=True)},
        max(half_width(float(win), int(count)) for win, count in zip(wins, games, strict=True)),
        from_recipes / max(points, 1),
        1 - leftovers / max(beans, 1),
        tuple(by_turn_order(game, runs)[0]),
    )


def _menus_dealt(seed: int, menus: int, players: int) -> list[int]:
    """The dealer's first draws, without laying out a whole game."""
    key, left = random.stream(seed, random.DEALER), list(range(menus))
    return [left.pop(random.below(random.draw(key, seat), len(left))) for seat in range(players)]
