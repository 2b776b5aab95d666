"""Playing a class's league, in one of the room's workers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import comb

from ...boards.replays import replay_of
from ...boards.workshop.views import Build
from ...core.game.base_game import BaseGame
from ...core.game.players import Player, distinct
from ...core.offload import Report
from ...core.probability.forecast import Work
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, sentences, tr, tr_plural
from ...lab.league.orders import Contest, Entry
from ...lab.league.runners import InThisProcess
from ...lab.league.season import Season
from ...lab.simulate import new_table
from ...lab.simulation.job import Job, open_game
from ...lab.standings import EXACT_TO, Standings
from ..views import LeagueRound, LeagueRow
from .rounds import DEALS, Played

#: A big class has fewer deals, to keep near this many games. So has a computer with no compiler.
_GAMES, _GAMES_UNCOMPILED = 400_000, 10_000


def play_league(game: BaseGame, builds: Sequence[Build], seed: int, publish: Report) -> Work[None]:
    """It publishes all that has been played, after each round."""
    kit, taken = game.record.bot_kit, set[str]()
    names = [distinct(build["name"], taken) for build in builds]
    bots = [kit.bot(build["values"], name) for name, build in zip(names, builds, strict=True)]
    entries = [
        Entry(name, partial(kit.bot, b["values"])) for name, b in zip(names, builds, strict=True)
    ]
    most = _GAMES if Job.of(game).compiles_whole() else _GAMES_UNCOMPILED
    scale = min(1.0, most / (2 * comb(len(builds), 2) * DEALS[-1]))
    contest = Contest(game, entries, len(entries), seed, DEALS[-1])
    season, rounds = Season(contest, InThisProcess(contest)), list[LeagueRound]()
    for number, deals in enumerate(DEALS, 1):
        yield from season.play(max(number, round(deals * scale)))
        standings = Standings(dict(enumerate(names)), season.matches)
        rounds.append(_round(standings, rounds[-1]["rows"] if rounds else []))
        publish(Played(list(rounds)))
    finalists = tuple(Player(name, bots[names.index(name)]) for name in standings.ranking[:2])
    final = open_game(new_table(game, finalists), seed + 1, 0, from_here=False)
    publish(Played(rounds, replay_of(final.record)))


def _round(standings: Standings, before: Sequence[LeagueRow]) -> LeagueRound:
    ranking, rows = standings.ranking, []
    close = standings.within_the_noise()[ranking[0]]
    places = {row["name"]: row["place"] for row in before}
    for name in ranking:
        place = 1 + sum(
            other > standings.wins[name] + EXACT_TO for other in standings.wins.values()
        )
        share, (low, high) = standings.wins[name], standings.sampled_interval(name)
        rows.append(
            LeagueRow(
                name=name,
                place=place,
                share=share,
                low=low,
                high=high,
                figures=numeric(
                    f"{Rounded(share):.0%} ({Rounded(100 * low):.0f}–{Rounded(100 * high):.0f})"
                ),
                climbed=places.get(name, place) - place,
            )
        )
    verdict = tr("{bot} is ahead by more than luck.", bot=ranking[0])
    if close:
        verdict = tr_plural(
            "{bot} leads, but {n} other bot could still be the best.",
            "{bot} leads, but {n} other bots could still be the best.",
            len(close),
            bot=ranking[0],
        )
    about = sentences(
        tr("Every bot has played every other {games} times.", games=2 * standings.n),
        tr("Each dark line shows where a bot's true share may lie."),
    )
    return LeagueRound(about=about, verdict=verdict, rows=rows)
