"""The explorer: change a game, play more of it, and watch the estimates settle."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import get_args

from ...core.activity import Activity, Viewer
from ...core.arguments import whole
from ...core.definition import options
from ...core.definition.options import Form, slider
from ...core.display.html import tag
from ...core.errors import BeanError, abridged, message_of
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot, is_built_in
from ...core.game.record import Record
from ...core.interrupts import uninterrupted
from ...core.probability.forecast import Forecast, Work
from ...core.text.rounding import Rounded
from ...core.text.words import joined, numeric, sentences, tr, tr_plural
from ...core.views import Control, Setting
from ...lab import forecasts
from ...lab.intervals import span
from ...lab.simulation.engine import Engine
from ...lab.simulation.job import Job
from ...lab.simulation.repeatable import Luck, plays_the_same
from ...lab.simulation.runs import Runs
from .. import setup_forms
from ..character_names import bot_label
from ..views import (
    ExplorerCommand,
    ExplorerRow,
    ExplorerView,
    Halt,
    PlayMore,
    Resize,
    SetSeat,
    SetTable,
    Setup,
)
from .code import NoCode, table_code

with uninterrupted():
    import numpy as np

MAX_GAMES = 5_000_000
_BATCH_SECONDS, _REDRAW_SECONDS = 0.05, 0.2


class Explorer(Activity):
    """`game` is the table being explored, `runs` its results, `code` the line to repeat them."""

    commands = get_args(ExplorerCommand)

    def __init__(self, game: BaseGame, seed: int) -> None:
        super().__init__()
        self._original, self.seed = game, seed
        #: Goes up with each change that is asked for, even one that is refused.
        self._changes = 0
        record = game.record
        seated = [_label(bot, name) for bot, name in zip(record.bots, game.players, strict=True)]
        self._offered: dict[str, Bot] = {_label(bot): bot for bot in record.definition.bots.offered}
        self._offered |= dict(zip(seated, record.bots, strict=True))
        dials = {
            _dial_key(bot.dial.label, seat): bot.settings()[bot.dial.setting]
            for seat, bot in enumerate(record.bots)
            if is_built_in(bot) and bot.dial
        }
        self._use(seated, dials)

    @property
    def runs(self) -> Runs:
        return Runs(self.game, self.seed, False, self._results, len(self._results.ends))

    def code_or_why_not(self) -> tuple[str, str]:
        """The line that repeats the results so far, or else the reason that none can."""
        if self._unrepeatable:
            return "", (
                tr(
                    "No line can repeat these results: a bot has answered differently in the "
                    "same position. If a variable that it reads has changed, press Reset. To "
                    "choose at random, let it return a list of moves or {{move: weight}}."
                )
            )
        try:
            table = table_code(self.game.record)
        except NoCode as error:
            reason = message_of(error)
            return (
                "",
                tr(
                    "No line can repeat these results. {reason} Use the explorer's .game, with "
                    "seed={seed}.",
                    reason=reason,
                    seed=self.seed,
                ),
            )
        return f"bw.simulate({table}, {max(len(self._results.ends), 1)}, seed={self.seed})", ""

    def look_again(self) -> None:
        """A cell has run, so a name or a bot's variable may have changed."""
        if not self.working and len(self._results.ends):
            self._work = self._reporting(self._try_again())
        self.changed()

    def view(self, viewer: Viewer) -> ExplorerView:
        runs, definition = self.runs, self.game.record.definition
        code, why_no_code = self.code_or_why_not()
        stops, shares = runs.running(120) if runs.n else ([], np.zeros((0, len(runs.players))))
        return ExplorerView(
            kind="explorer",
            game=definition.presenter.look,
            title=_title(self.game.record),
            seated=list(self._seated),
            setup=Setup(
                seats=list(definition.seats), bots=list(self._offered), controls=self._controls()
            ),
            names={
                label: definition.bots.character(bot, label)["name"]
                for label, bot in self._offered.items()
            },
            n=runs.n,
            target=self._target,
            rows=[self._row(runs, seat) for seat in range(len(runs.players))],
            stops=stops,
            shares=shares.T.round(5).tolist(),
            exact=None if self._exact is None else list(self._exact.win),
            summary=self._summary(runs),
            problem=self._problem,
            notes=list(filter(None, [self._engine.note if self._engine else "", why_no_code])),
            code=code,
            changes=self._changes,
        )

    def stand_in(self) -> dict[str, str]:
        text = f"An explorer for {self.game.record.definition.title}. Run this cell to use it."
        return {"text/plain": text, "text/html": tag("p", text)}

    def _use(self, seated: Sequence[str], values: Mapping[str, Setting]) -> None:
        if any(label not in self._offered for label in seated):
            raise BeanError(tr("That bot is not on offer. Reload the page."))
        bots = [self._bot(label, seat, values) for seat, label in enumerate(seated)]
        record = self._original.record
        form = Form(len(bots), values, exploring=True)
        first = setup_forms.dealt(
            record, bots, options.chosen(record.definition.options, record.rules, form)
        )
        self.game = self._original.going_on_from(first)
        self._seated, self._values = seated, values
        self._exact: Forecast | None = None
        self._solved = False
        self._start_again()

    def _bot(self, label: str, seat: int, values: Mapping[str, Setting]) -> Bot:
        bot = self._offered[label]
        if not is_built_in(bot) or bot.dial is None:
            return bot
        value = values.get(_dial_key(bot.dial.label, seat), bot.dial.usual)
        return bot.with_settings({bot.dial.setting: whole(value, bot.dial.label, 0, 100_000)})

    def _controls(self) -> list[Control]:
        record = self._original.record
        controls = options.controls(record.definition.options, record.rules, exploring=True)
        for control in controls:
            if control["key"] in self._values:
                control["value"] = self._values[control["key"]]
                control.pop("follows", None)
        for seat, bot in enumerate(self.game.record.bots):
            if is_built_in(bot) and (dial := bot.dial):
                key, value = _dial_key(dial.label, seat), bot.settings()[dial.setting]
                control = slider(key, tr("Player {number}", number=seat + 1), value, 0, dial.most)
                controls.append({**control, "heading": dial.counts})
        return controls

    def _row(self, runs: Runs, seat: int) -> ExplorerRow:
        if self._exact is not None:
            exact: str = numeric(Rounded(self._exact.win[seat]), ".2%")
        else:
            exact = tr("not known") if self._solved else tr("working…")
        finished = runs.n > runs.unfinished
        return ExplorerRow(
            name=self.game.record.names[seat],
            share=numeric(Rounded(runs.wins[seat]), ".2%") if finished else "–",
            interval=span(runs.interval(seat)) if finished else "–",
            exact=exact,
        )

    def _summary(self, runs: Runs) -> str:
        if not runs.n:
            return tr("0 games. Press +1.")
        return sentences(tr_plural("{n} game.", "{n} games.", runs.n), *runs.findings(places=1))

    def _on_set(self, viewer: Viewer, command: SetTable) -> None:
        self._change(command.get("bots", self._seated), command.get("settings", {}))

    # These two name one change, since the screen that sent it may not have shown the last.

    def _on_seat(self, viewer: Viewer, command: SetSeat) -> None:
        seated = list(self._seated)
        if command["place"] in range(len(seated)):
            seated[command["place"]] = command["bot"]
        self._change(seated, {})

    def _on_resize(self, viewer: Viewer, command: Resize) -> None:
        seated, sizes = list(self._seated), list(self.game.record.definition.seats)
        place = sizes.index(len(seated)) + (1 if command["more"] else -1)
        size = sizes[min(max(place, 0), len(sizes) - 1)]
        self._change((seated + seated[-1:] * size)[:size], {})

    def _change(self, seated: Sequence[str], settings: Mapping[str, Setting]) -> None:
        self._changes += 1
        try:
            self._use(seated, {**self._values, **settings})
        finally:
            self.changed()

    def _on_reset(self, viewer: Viewer, command: Halt) -> None:
        self._start_again()

    def _on_stop(self, viewer: Viewer, command: Halt) -> None:
        self._target = len(self._results.ends)
        self._resume()

    def _on_more(self, viewer: Viewer, command: PlayMore) -> None:
        more = whole(command["n"], "The number of games", 1, MAX_GAMES)
        if self._target + more > MAX_GAMES:
            raise BeanError(
                tr(
                    "The explorer stops at {max_games} games. Use bw.simulate for more.",
                    max_games=numeric(MAX_GAMES, ","),
                )
            )
        self._target += more
        self._resume()

    def _start_again(self) -> None:
        self._results, self._target = Job.of(self.game).empty_results(0), 0
        self._engine: Engine | None = None
        self._unrepeatable = False
        self._resume()

    def _resume(self) -> None:
        self._problem = ""
        self._work = self._reporting(self._play_then_solve())
        self.changed()

    def _reporting(self, work: Work[None]) -> Work[None]:
        try:
            yield from work
        except BeanError as error:
            self._target, self._problem = len(self._results.ends), abridged(error)
            self._solved = True

    def _play_then_solve(self) -> Work[None]:
        yield from self._play()
        yield from self._try_again()
        if not self._solved:
            record = self.game.record
            self._exact = yield from forecasts.exact(record, record.referee.start())
            self._solved = True

    def _try_again(self) -> Work[None]:
        if not self._unrepeatable and len(self._results.ends):
            same = yield from plays_the_same(Job.of(self.game), self.seed, self._results)
            self._unrepeatable = not same

    def _play(self) -> Work[None]:
        size, drawn = 1, 0.0
        while (done := len(self._results.ends)) < self._target:
            if self._engine is None or not (self._engine.compiled or self._engine.note or drawn):
                self._engine = Engine(Job.of(self.game), self._target - done, tabulating=True)
            began = time.perf_counter()
            games = np.arange(done, min(self._target, done + size))
            luck = Luck.now()
            self._results = self._results.then(self._engine.play(self.seed, games))
            self._unrepeatable |= luck != Luck.now()
            if self._engine.job.referee.changed:
                self._engine.job.refuse_endless(self._results)
            fits = int(len(games) * _BATCH_SECONDS / (time.perf_counter() - began + 1e-6))
            size = max(1, min(8 * size, fits))
            if began > drawn + _REDRAW_SECONDS or len(self._results.ends) == self._target:
                drawn = began
                self.changed()
            yield


def _label(bot: Bot, name: str = "") -> str:
    """A bot with a dial is offered once, and its slider does the rest."""
    return type(bot).__name__ if is_built_in(bot) and bot.dial else bot_label(bot, name)


def _dial_key(label: str, seat: int) -> str:
    return f"{label.lower()} {seat}"


def _title(record: Record) -> str:
    """A user's class is named, where it changes a game of ours."""
    referee, title = record.referee, record.definition.title
    return (
        title
        if referee.settings is None or referee.moves_are_events
        else joined(": ", [title, referee.name])
    )
