"""The explorer: change a game, play more of it, and watch the estimates settle."""

from __future__ import annotations

import time
from typing import Any, cast

from .. import moonbeans
from ..boards.game import Game
from ..core.bots import Bot, bot_name, is_built_in
from ..core.checks import friendly, whole
from ..core.display import tag
from ..core.errors import BeanError
from ..core.forecast import Forecast, Work
from ..core.interrupts import uninterrupted
from ..core.random import read_seed
from ..core.rounding import Rounded
from ..jumble import FACES, Jumble
from ..jumble.dice import FAIR
from ..lab import forecasts
from ..lab.engine import Engine, Job
from ..lab.intervals import span
from ..lab.results import Results
from ..lab.runs import Runs
from ..lab.simulate import read_game
from ..moonbeans import PRESETS, MoonBeans
from . import tables
from .base import BeanWidget, Message
from .scenes import Data, bot_label

with uninterrupted():
    import numpy as np

MAX_GAMES = 5_000_000


def _label(bot: Bot, name: str = "") -> str:
    return "Forgetful" if type(bot) is moonbeans.Forgetful else bot_label(bot, name)


class Explorer(BeanWidget):
    """`game` is the table being explored, `runs` its results, `code` the line to repeat them."""

    def __init__(self, game: Game[Any], seed: int) -> None:
        super().__init__()
        self._original, self.seed = game, seed
        rules = game.state.rules
        seated = list(zip(game.record.bots, game.players, strict=True))
        self._offered = {_label(bot): bot for bot in tables.BOTS[game.key]}
        self._offered |= {_label(*seat): seat[0] for seat in seated}
        self._settings: Data = {
            "bots": [_label(*seat) for seat in seated],
            "switches": {key: getattr(rules, key) for key in tables.SWITCHES[game.key]},
            "sliders": dict(zip(FACES, rules.die, strict=True)) if isinstance(game, Jumble) else {},
        }
        if isinstance(game, MoonBeans):
            self._settings["sliders"]["monsters"] = rules.start().pool["monster"]
            for seat, bot in enumerate(game.record.bots):
                self._settings["sliders"][f"memory {seat}"] = getattr(bot, "k", 8)
        self._use(self._settings)

    @property
    def runs(self) -> Runs:
        return Runs(self.game, self.seed, False, self._results, len(self._results.ends))

    @property
    def code(self) -> str:
        return f"bw.simulate({self._call}, {max(len(self._results.ends), 1)}, seed={self.seed})"

    def _use(self, settings: Data) -> None:
        original, sliders = self._original, settings["sliders"]
        rules = original.state.rules
        bots = [
            moonbeans.Forgetful(sliders.get(f"memory {seat}", 8))
            if name == "Forgetful"
            else self._offered[name]
            for seat, name in enumerate(settings["bots"])
        ]
        options: Data = {key: True for key, on in settings["switches"].items() if on}
        written: Data = {}
        if isinstance(original, Jumble):
            if tuple(sliders[face] for face in FACES) != FAIR:
                options["die"] = {face: sliders[face] for face in FACES}
            if any(rules.hands) and len(bots) == rules.players:
                options["hands"] = [sorted(hand) for hand in rules.hands]
        else:
            pool = {
                k: n for k, n in {**rules.start().pool, "monster": sliders["monsters"]}.items() if n
            }
            options["tokens"] = next((name for name in PRESETS if PRESETS[name] == pool), pool)
            if rules.first is not None and rules.first < len(bots):
                options["first"] = rules.first
            for key, usual in (
                ("recipes", moonbeans.read_recipes()),
                ("menus", moonbeans.read_menus()),
            ):
                if getattr(rules, key) != usual:
                    options[key], written[key] = getattr(rules, key), f"game.state.rules.{key}"
        kind: Any = type(original)
        self.game: Game[Any] = kind(bots, **options)
        names = [f"bw.{b.game}.{b!r}" if is_built_in(b) else bot_name(b) for b in bots]
        arguments = "".join(f", {k}={written.get(k) or repr(v)}" for k, v in options.items())
        self._call = f"bw.{kind.__name__}([{', '.join(names)}]{arguments})"
        self._settings = settings
        self._exact: Forecast | None = None
        self._solved = False
        self._on_reset({})

    def _on_set(self, message: Message) -> None:
        old = self._settings
        try:
            self._use(
                {
                    "bots": message.get("bots", old["bots"]),
                    "switches": {**old["switches"], **message.get("switches", {})},
                    "sliders": {**old["sliders"], **message.get("sliders", {})},
                }
            )
        finally:
            self._draw()

    def _on_reset(self, message: Message) -> None:
        self._results, self._target = Results.empty(0, len(self.game.players)), 0
        self._engine: Engine | None = None
        self._resume()

    def _on_stop(self, message: Message) -> None:
        self._target = len(self._results.ends)
        self._resume()

    def _on_more(self, message: Message) -> None:
        more = whole(message.get("n"), "The number of games", 1, MAX_GAMES)
        if self._target + more > MAX_GAMES:
            raise BeanError(f"The explorer stops at {MAX_GAMES:,} games. Use bw.simulate for more.")
        self._target += more
        self._resume()

    def _resume(self) -> None:
        self._problem = ""
        self._start(self._play())
        self._draw()

    def _play(self) -> Work[None]:
        size, drawn = 1, 0.0
        try:
            while (done := len(self._results.ends)) < self._target:
                if self._engine is None or not self._engine.compiled:
                    self._engine = Engine(Job.of(self.game), self._target - done)
                began = time.perf_counter()
                games = np.arange(done, min(self._target, done + size))
                self._results = self._results.then(self._engine.play(self.seed, games))
                size = max(
                    1, min(8 * size, int(len(games) * 0.05 / (time.perf_counter() - began + 1e-6)))
                )
                if began > drawn + 0.2 or len(self._results.ends) == self._target:
                    drawn = began
                    self._draw()
                yield
        except BeanError as error:
            self._target, self._problem = len(self._results.ends), str(error)[:300]
        if not self._solved:
            self._exact = yield from forecasts.exact(self.game.record, self.game.state)
            self._solved = True
        self._draw()

    def _sliders(self) -> list[list[Any]]:
        values = self._settings["sliders"]
        if isinstance(self.game, Jumble):
            top = max(20, *self._original.state.rules.die)
            return [[face, face.capitalize(), int(face != "wild"), top] for face in FACES]
        seats = [s for s, name in enumerate(self._settings["bots"]) if name == "Forgetful"]
        for seat in seats:
            values.setdefault(f"memory {seat}", 8)
        return [
            ["monsters", "Monsters", 0, max(12, values["monsters"])],
            *([f"memory {s}", f"Memory {s}", 0, max(40, values[f"memory {s}"])] for s in seats),
        ]

    def _draw(self) -> None:
        runs, exact, game = self.runs, self._exact, self.game
        stops, shares = runs.running(120) if runs.n else ([], np.zeros((0, len(game.players))))
        unsolved = "not known" if self._solved else "working…"
        rows = [
            {
                "name": name,
                "share": f"{Rounded(runs.wins[seat]):.2%}" if runs.n else "–",
                "interval": span(runs.interval(seat)) if runs.n else "–",
                "exact": f"{Rounded(exact.win[seat]):.2%}" if exact else unsolved,
            }
            for seat, name in enumerate(game.players)
        ]
        length = (
            f"Mean length {Rounded(runs.length.mean()):.1f} {game.unit}s."
            if runs.n
            else "Press +1."
        )
        sliders = self._sliders()
        view = {
            "kind": "explorer",
            "game": game.key,
            "title": game.title,
            "settings": self._settings,
            "most": game.most_players,
            "bots": list(self._offered),
            "switches": list(tables.SWITCHES[game.key].items()),
            "sliders": sliders,
            "n": runs.n,
            "target": self._target,
            "rows": rows,
            "stops": stops,
            "shares": shares.T.round(5).tolist(),
            "exact": exact and list(exact.win),
            "length": length,
            "code": self.code,
            "problem": self._problem,
        }
        self.set_trait("view", view)

    def _stand_in(self) -> dict[str, str]:
        text = f"An explorer for {self.game.title}. Run this cell to use it."
        return {"text/plain": text, "text/html": tag("p", text)}


@friendly
def explore(game: Game[Any], *, seed: int | str | None = None) -> Explorer:
    """A widget for trying bots and variants. Its `.runs` holds the results for the next cell."""
    return Explorer(
        cast(Any, read_game(game)).copy(),
        read_seed(None) % 10_000 if seed is None else read_seed(seed),
    )
