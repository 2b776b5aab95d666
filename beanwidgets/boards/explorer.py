"""The explorer: change a game, play more of it, and watch the estimates settle."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from ..core.activity import Activity, Viewer
from ..core.bots import Bot, bot_name, is_built_in
from ..core.box import options
from ..core.box.options import Form, slider
from ..core.checks import whole
from ..core.display import tag
from ..core.errors import BeanError, count
from ..core.forecast import Forecast, Work
from ..core.game import BaseGame
from ..core.interrupts import uninterrupted
from ..core.record import Record
from ..core.rounding import Rounded
from ..core.views import Control, Setting
from ..lab import forecasts
from ..lab.engine import Engine, Job
from ..lab.intervals import span
from ..lab.runs import Runs
from . import forms
from .casting import bot_label
from .views import ExplorerCommand, ExplorerRow, ExplorerView, Halt, PlayMore, SetTable, Setup

with uninterrupted():
    import numpy as np

MAX_GAMES = 5_000_000
_BATCH_SECONDS, _REDRAW_SECONDS = 0.05, 0.2


class Explorer(Activity):
    """`game` is the table being explored, `runs` its results, `code` the line to repeat them."""

    commands = get_args(ExplorerCommand)

    def __init__(self, game: BaseGame[Any], seed: int) -> None:
        super().__init__()
        self._original, self.seed = game, seed
        record = game.record
        seated = [_label(bot, name) for bot, name in zip(record.bots, record.names, strict=True)]
        self._offered: dict[str, Bot] = {_label(bot): bot for bot in record.box.bots.offered}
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

    @property
    def code(self) -> str:
        games = max(len(self._results.ends), 1)
        return f"bw.simulate({_code_for(self.game.record)}, {games}, seed={self.seed})"

    def view(self, viewer: Viewer) -> ExplorerView:
        runs, box = self.runs, self.game.record.box
        stops, shares = runs.running(120) if runs.n else ([], np.zeros((0, len(runs.players))))
        return ExplorerView(
            kind="explorer",
            game=box.presenter.look,
            title=_title(self.game.record),
            seated=list(self._seated),
            setup=Setup(seats=list(box.seats), bots=list(self._offered), controls=self._controls()),
            n=runs.n,
            target=self._target,
            rows=[self._row(runs, seat) for seat in range(len(runs.players))],
            stops=stops,
            shares=shares.T.round(5).tolist(),
            exact=None if self._exact is None else list(self._exact.win),
            summary=self._problem or self._summary(runs),
            code=self.code,
        )

    def stand_in(self) -> dict[str, str]:
        text = f"An explorer for {self.game.record.box.title}. Run this cell to use it."
        return {"text/plain": text, "text/html": tag("p", text)}

    def _use(self, seated: Sequence[str], values: Mapping[str, Setting]) -> None:
        if any(label not in self._offered for label in seated):
            raise BeanError("That bot is not on offer. Reload the page.")
        bots = [self._bot(label, seat, values) for seat, label in enumerate(seated)]
        record = self._original.record
        form = Form(len(bots), values, exploring=True)
        first = forms.dealt(record, bots, options.chosen(record.box.options, record.rules, form))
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
        controls = options.controls(record.box.options, record.rules, exploring=True)
        for control in controls:
            control["value"] = self._values.get(control["key"], control["value"])
        for seat, bot in enumerate(self.game.record.bots):
            if is_built_in(bot) and (dial := bot.dial):
                key, value = _dial_key(dial.label, seat), bot.settings()[dial.setting]
                controls.append(slider(key, f"{dial.label} {seat}", value, 0, dial.most))
        return controls

    def _row(self, runs: Runs, seat: int) -> ExplorerRow:
        if self._exact is not None:
            exact = f"{Rounded(self._exact.win[seat]):.2%}"
        else:
            exact = "not known" if self._solved else "working…"
        return ExplorerRow(
            name=runs.players[seat],
            share=f"{Rounded(runs.wins[seat]):.2%}" if runs.n else "–",
            interval=span(runs.interval(seat)) if runs.n else "–",
            exact=exact,
        )

    def _summary(self, runs: Runs) -> str:
        if not runs.n:
            return "0 games. Press +1."
        games, unit = count(runs.n, "game"), self.game.record.box.unit
        if not runs.length.mean():
            return f"{games}."
        return f"{games}. Mean length {Rounded(runs.length.mean()):.1f} {unit}s."

    def _on_set(self, viewer: Viewer, command: SetTable) -> None:
        try:
            values = {**self._values, **command.get("settings", {})}
            self._use(command.get("bots", self._seated), values)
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
            raise BeanError(f"The explorer stops at {MAX_GAMES:,} games. Use bw.simulate for more.")
        self._target += more
        self._resume()

    def _start_again(self) -> None:
        self._results, self._target = Job.of(self.game).empty_results(0), 0
        self._engine: Engine | None = None
        self._resume()

    def _resume(self) -> None:
        self._problem = ""
        self._work = self._play_then_solve()
        self.changed()

    def _play_then_solve(self) -> Work[None]:
        try:
            yield from self._play()
            if not self._solved:
                record = self.game.record
                self._exact = yield from forecasts.exact(record, record.referee.start())
        except BeanError as error:
            self._target, self._problem = len(self._results.ends), str(error)[:700]
        self._solved = True

    def _play(self) -> Work[None]:
        size, drawn = 1, 0.0
        while (done := len(self._results.ends)) < self._target:
            if self._engine is None or not self._engine.compiled:
                self._engine = Engine(Job.of(self.game), self._target - done)
            began = time.perf_counter()
            games = np.arange(done, min(self._target, done + size))
            self._results = self._results.then(self._engine.play(self.seed, games))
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
    referee, title = record.referee, record.box.title
    return (
        title
        if referee.settings is None or referee.moves_are_events
        else f"{title}: {referee.name}"
    )


def _bot_code(record: Record, seat: int) -> str:
    bot = record.bots[seat]
    if not is_built_in(bot):
        return bot_name(bot)
    # A user's game has no bot to import, but the default one plays for any person.
    return repr(record.names[seat]) if record.box.bots.at_random else bot.code()


def _code_for(record: Record) -> str:
    bots = ", ".join(_bot_code(record, seat) for seat in range(len(record.players)))
    unusual = [option for option in record.box.options if not option.is_usual(record.rules)]
    named = [f"{option.name}={option.code(record.rules)}" for option in unusual]
    return record.referee.code([f"[{bots}]", *named])
