"""`bw.compare`: variants of a game, side by side."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

from ...core.arguments import explain_bad_call
from ...core.errors import BeanError, show, unknown
from ...core.game.base_game import BaseGame
from ...core.random import read_seed
from .page import ReportPage
from .report import Report, report

MAX_GAMES = 6


@explain_bad_call
def compare(
    games: Mapping[Any, BaseGame],
    n: int,
    *,
    seed: int | str | None = None,
    executor: object = None,
) -> Comparison:
    """A report on each of {label: game}, side by side. All are played with the same seed."""
    if not isinstance(games, Mapping) or not 1 <= len(games) <= MAX_GAMES:
        raise BeanError(
            f"games must be a dict of 1 to {MAX_GAMES} labels, each with a game, such as "
            f'{{"usual": game, "shorter": other_game}}, not {show(games)}.'
        )
    for label, game in games.items():
        if not isinstance(game, BaseGame):
            raise BeanError(f"games[{show(label)}] must be a game, not {show(game)}.")
    number = read_seed(seed)
    return Comparison(
        {label: report(game, n, seed=number, executor=executor) for label, game in games.items()}
    )


class Comparison(ReportPage):
    """`reports` is {label: report}, and `comparison[label]` is one of them."""

    def __init__(self, reports: dict[Hashable, Report]) -> None:
        self.reports = reports
        self.by_turn_order = {label: each.by_turn_order for label, each in reports.items()}
        super().__init__({label: each.findings[""] for label, each in reports.items()})

    def __getitem__(self, label: Hashable) -> Report:
        if label not in self.reports:
            raise BeanError(unknown("variant", label, map(str, self.reports)))
        return self.reports[label]
