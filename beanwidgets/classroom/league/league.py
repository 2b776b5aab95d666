"""`bw.league`: a match between every two of a class's bots."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import TypeVar

from ...core.arguments import explain_bad_call, flag, weight_of
from ...core.errors import BeanError
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot
from ...core.game.players import Player
from ...core.probability.forecast import Work, finish
from ...core.random import read_seed
from ...core.storage.files import PathLike, write_text
from ...core.text.words import shown, tr, tr_plural
from ...lab.league import schedule
from ...lab.league.orders import Contest, Entry
from ...lab.league.results import LeagueResults
from ...lab.league.runners import runner_for
from ...lab.league.season import Season
from ...lab.simulate import deadline_in, new_table, read_game, room_for
from ...lab.simulation.progress_bars import Progress
from .entries import entry_of, read_entries

T = TypeVar("T")

#: Solving may take this long, or twice as long as the games did.
_SOLVING_SECONDS = 30
_WORTH_SAYING_SECONDS = 3


class League(LeagueResults):
    """A league's results, which can also be saved as a page."""

    #: For each handed-in entry, the file's path in the folder or zip.
    files: Mapping[str, str]

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write one page to publish, which needs no Python and no network."""
        from .page import page

        write_text(path, page(self, self._contest.game.record.definition.title))


@explain_bad_call
def league(
    game: BaseGame,
    entries: Mapping[str, Bot] | Sequence[Bot] | PathLike,
    n: int,
    *,
    seed: int | str | None = None,
    executor: object = None,
    seconds_a_move: float = 1,
    max_seconds: float | None = None,
    exact: bool | None = None,
) -> League:
    """Up to 200 entries meet at this game's table, and play `n` deals a match from every seat.

    `entries` is {name: bot}, or a folder or zip of .py files that each define `bot`. One that
    fails forfeits. They run in other processes, which stops accidents, and is no sandbox.
    Matches are solved too if that is quick, or with `exact=True`, however long it takes.
    """
    game, deadline = read_game(game), deadline_in(max_seconds)
    if len(game.players) < 2:
        raise BeanError("A league needs a game with two or more players.")
    solving = None if exact is None else flag(exact, "exact")
    entered, unread, files = read_entries(entries)
    tables = schedule.tables(range(len(entered)), len(game.players))
    seatings = len(tables) * len(schedule.seatings(tables[0]))
    n = room_for(n, game, 1 + seatings // 8 + len(entered))  # Only how each game ended is kept.
    default = game.record.bot_roster.default
    contest = contest_for(game, entered, [default], read_seed(seed), n, seconds_a_move)
    note = ""
    with closing(runner_for(contest, executor)) as runner:
        season = Season(contest, runner)
        try:
            _play_with_a_bar(season, _play(season, n, deadline), seatings * n)
            faults, note = len(season.faults), _solve(season, solving, deadline)
            while faults < len(season.faults):  # Tables of three or more have been drawn up again.
                _finish(season.play(n, deadline))
                faults, note = len(season.faults), _solve(season, solving, deadline)
            _finish(season.find_positions())
        except KeyboardInterrupt:
            if not any(match.deals for match in season.matches):
                raise BeanError("The league was stopped before any two bots had met.") from None
    results = League(contest, season, unread, note)
    results.files = files
    return results


def contest_for(
    game: BaseGame,
    entered: Sequence[Entry],
    rivals: Sequence[Bot],
    seed: int,
    deals: int,
    seconds_a_move: object,
) -> Contest:
    """The game's own players have no part in it."""
    seconds, roster = float(weight_of(seconds_a_move, "seconds_a_move")), game.record.bot_roster
    if not seconds:
        raise BeanError("seconds_a_move must be above 0, such as 1.")
    table = new_table(game, (Player(roster.default_name, roster.default),) * len(game.players))
    house = [entry_of(shown(roster.name_of(bot)), bot) for bot in rivals]
    return Contest(table, [*entered, *house], len(entered), seed, deals, seconds)


def _play(season: Season, n: int, deadline: float) -> Work[None]:
    began = time.monotonic()
    yield from season.try_out()
    # However long loading took, the games get half of the time that was allowed.
    yield from season.play(n, max(deadline, time.monotonic() + (deadline - began) / 2))


def _solve(season: Season, exact: bool | None, deadline: float) -> str:
    """Returns anything that must be said of why the shares are only sampled."""
    seconds = math.inf if exact else max(_SOLVING_SECONDS, 2 * season.playing)
    seconds = min(seconds, deadline - time.monotonic())
    if exact is False or seconds <= 0:
        return ""
    needed = _finish(season.solve(seconds))
    if needed == math.inf:
        return tr("These matches cannot all be solved.") if exact else ""
    return tr("With exact=True, it would be solved, in about {time}.", time=_about(needed))


def _finish(work: Work[T]) -> T:
    """Closing it at an interrupt takes back a round that was half played."""
    with closing(work):
        return finish(work)


def _play_with_a_bar(season: Season, playing: Work[None], games: int) -> None:
    said = looked = 0.0
    with closing(playing), closing(Progress(games, shown=True)) as bar:
        for _ in playing:
            if time.monotonic() < looked + 0.25:
                continue
            if season.time_left > max(_WORTH_SAYING_SECONDS, 3 * said):
                said = season.time_left
                bar.say(
                    tr(
                        "This league needs about {time} more. An interrupt keeps what was played.",
                        time=_about(said),
                    )
                )
            bar.reach(sum(match.ends.size for match in season.matches))
            looked = time.monotonic()


def _about(seconds: float) -> str:
    if seconds < 100:
        return tr_plural("{n} second", "{n} seconds", math.ceil(seconds))
    return tr_plural("{n} minute", "{n} minutes", round(seconds / 60))
