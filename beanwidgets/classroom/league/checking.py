"""`bw.check_bot`: what a student runs before handing a bot in."""

from __future__ import annotations

import os
import sys
from contextlib import closing

from ...core.arguments import MAX_NAME, explain_bad_call
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot, bot_name
from ...core.probability.forecast import finish
from ...core.storage.files import PathLike, path_of, read_bytes
from ...core.text.words import shown, tr, tr_plural
from ...lab.league.results import explained
from ...lab.league.runners import runner_for
from ...lab.league.season import Season
from ...lab.league.traces import reopened
from ...lab.simulate import read_game
from ..results.submissions import MAX_FILE_BYTES
from .entries import entry_of, file_entry
from .league import contest_for

_DEALS, _SECONDS = 200, 4
_MOST_RIVALS = 3


@explain_bad_call
def check_bot(game: BaseGame, bot: Bot | PathLike, *, seconds_a_move: float = 1) -> bool:
    """Play a bot, or a .py file that defines `bot`, as a league would. True if it never fails.

    If it does, this shows what went wrong, and the position.
    """
    game = read_game(game)
    if isinstance(bot, str | os.PathLike):
        file = path_of(bot)
        entry = file_entry(file.stem[:MAX_NAME], file.name, read_bytes(file, MAX_FILE_BYTES))
    else:
        entry = entry_of(bot_name(bot), bot)
    roster = game.record.bot_roster
    quick = [each for each in roster.kinds() if not each.ponders][:_MOST_RIVALS]
    contest = contest_for(game, [entry], quick, 0, 0, seconds_a_move)
    with closing(runner_for(contest)) as runner:
        season = Season(contest, runner)
        games = finish(season.try_out(_DEALS, _SECONDS / len(quick)))
    if not season.faults:
        passed = tr_plural(
            "{bot} passed: it played {n} game with no fault.",
            "{bot} passed: it played {n} games with no fault.",
            games,
            bot=entry.name,
        )
        print(shown(passed))
        return True
    fault = season.faults[0]
    print(shown(tr("{bot} would forfeit.", bot=entry.name)), shown(explained(contest, fault)))
    if fault.trace is not None:
        _show(reopened(contest, fault.trace))
    return False


def _show(game: BaseGame) -> None:
    print(shown(game.record.status))
    if "ipykernel" in sys.modules:
        from IPython.display import display

        display(game)  # type: ignore[no-untyped-call, unused-ignore]
