"""The chances shown beside the table."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from ..boards.game import Game
from ..core.chance import Chance
from ..core.display import percent
from ..core.errors import BeanError
from ..core.forecast import Forecast, Work
from ..core.interrupts import uninterrupted
from ..core.players import whom, whose
from ..core.rounding import Rounded
from ..jumble import Jumble
from ..moonbeans import MoonBeans, Perfect
from ..moonbeans import chances as moon_chances
from ..moonbeans.referee import MoonReferee
from .scenes import Data

_LABELS = {
    "draw": "New card",
    "wild": "Wild Hand",
    "cancel": "Cancelled",
    "finish": "Fifth card",
    "pair": "Pair",
    "recipe": "Recipe",
    "monster": "Monster",
    "miss": "Miss",
}


def question(game: Game[Any]) -> tuple[str, int, str] | None:
    """What "guess first" asks here: the event, the seat, and the words. None between questions."""
    people = game.record.people
    if isinstance(game, Jumble):
        if game.state.wilds or game.state.finishers:
            return None
        seat = game.caller if game.caller in people or not people else min(people)
        return (
            "draw",
            seat,
            f"What is the chance of a new card for {whom(game.players[seat])} next round?",
        )
    if game.state.phase != "flip":
        return None
    return "pair", game.state.seat, "Flipping at random, what is the chance of a pair this turn?"


def _row(label: str, chance: Chance) -> Data:
    return {
        "label": label,
        "fraction": str(chance),
        "percent": chance.percent,
        "value": float(chance),
        "counted": chance.counted,
        "question": chance.question,
        "working": [list(step) for step in chance.working],
    }


def chances(game: Game[Any], *, guess_first: bool, memory_aid: bool) -> Data:
    now, asked = game.record.now, question(game)
    panel: Data = {
        "ask": None,
        "guess": None,
        "heading": "",
        "rows": [],
        "recipes": [],
        "slots": {},
    }
    counts, panel["expected"] = game.record.box.questions.so_far(game.record)
    panel["counts"] = [[row, seen, round(mean, 9)] for row, (seen, mean) in counts.items()]
    if asked is None:
        return panel
    event, seat, words = asked
    guess = next((g for g in game.guesses if g[:3] == (now.index, seat, event)), None)
    if guess_first and guess is None:
        return {**panel, "ask": words}
    if guess is not None:
        exact = game.record.box.questions.chance(game.record, event, seat).percent
        panel["guess"] = f"You guessed {percent(guess.estimate)}. It is {exact}."
    if isinstance(game, MoonBeans):
        return {**panel, **_moon_rows(game, memory_aid)}
    events = [e for e in game.events if e != "cancel" or game.state.rules.advanced]
    rows = [
        _row(_LABELS[e], game.record.box.questions.chance(game.record, e, seat)) for e in events
    ]
    return {
        **panel,
        "heading": f"{whose(game.players[seat], capital=True)} next roll",
        "rows": rows,
    }


def _moon_rows(game: MoonBeans, memory_aid: bool) -> Data:
    state = game.state
    blind = moon_chances.turn(MoonReferee(state.rules), state)
    events = ("pair", "recipe", "monster", "miss")
    rows = [_row(_LABELS[event], blind.of_event(event)) for event in events]
    slots = {}
    if memory_aid:
        recall = moon_chances.turn(MoonReferee(state.rules), state, bot=Perfect())
        for row, event in zip(rows, events, strict=True):
            row["recall"] = f"With perfect recall: {recall.of_event(event).percent}"
        seen, by_kind = state.seen, dict[str | None, str]()
        for slot in state.slots:
            if seen.get(slot) not in by_kind:
                pair = moon_chances.turn(
                    MoonReferee(state.rules), state, [slot], Perfect()
                ).of_event("pair")
                by_kind[seen.get(slot)] = (
                    f"{Rounded(pair):.0%}" if 0.01 < pair < 0.99 else pair.percent
                )
            slots[str(slot)] = by_kind[seen.get(slot)]
    recipes = [_row(r.name, blind.of_recipe(r)) for r in state.recipes if state.up]
    return {"heading": "This turn, at random", "rows": rows, "recipes": recipes, "slots": slots}


class Forecaster:
    """Works out the chance to win a little at a time, between clicks."""

    def __init__(self) -> None:
        self._table: object = None
        self._solving: Work[Any] | None = None

    def work(self, game: Game[Any], publish: Callable[[Data], None]) -> Work[None]:
        try:
            if game.over:
                winners = [
                    (s in game.winners) / max(len(game.winners), 1)
                    for s in range(len(game.players))
                ]
                publish(_shown([percent(share) for share in winners], winners, "The game is over."))
                return
            model = (yield from self._solve(game)) if isinstance(game, Jumble) else ""
            if isinstance(model, str):
                yield from _sample(game, publish)
            else:
                publish(_exact(game, model))
        except BeanError as error:
            publish(_shown([], [], f"No forecast. {str(error).splitlines()[0]}"))

    def _solve(self, game: Jumble) -> Work[Any]:
        # A move starts new work, but must not throw away a table that is half solved.
        table = game.state.rules, tuple(map(id, game.record.bots))
        if self._solving is None or self._table != table:
            self._table, self._solving = table, _solving(game)
        solving = self._solving
        while True:
            try:
                next(solving)
            except BaseException as stop:
                self._solving = None
                if isinstance(stop, StopIteration):
                    return stop.value
                raise
            yield


def _solving(game: Jumble) -> Work[Any]:
    for module in ("numpy", "scipy", "scipy.sparse", "scipy.linalg", "scipy.sparse.linalg"):
        if not find_spec(module.split(".")[0]):
            return "SciPy is not installed."
        with uninterrupted():
            importlib.import_module(module)
        yield
    from ..lab.forecasts import solved

    table: Any = yield from solved(game.record, game.state)
    return table if isinstance(table, str) else table.model


def _shown(win: list[str], values: list[float], method: str) -> Data:
    return {
        "win": win,
        "values": values,
        "method": method,
        "sampled": False,
        "grabs": {},
        "note": "",
    }


def _exact(game: Game[Any], model: Any) -> Data:
    wins = model.value(game.state)[:-1].tolist()
    shown = _shown(
        [percent(round(win, 10)) for win in wins],
        wins,
        f"{model.method} People are taken to play as Leader.",
    )
    if game.to_act is not None:
        worth = model.grab_values(game.state)
        shown["grabs"] = {
            f"{seat} {color}": f"{Rounded(value):.1%}" for (seat, color), value in worth.items()
        }
        equal = max(worth.values()) - min(worth.values()) < 1e-9
        shown["note"] = (
            f"Each card shows {whose(game.players[game.to_act])} chance to win if it is taken."
        )
        if equal and len(game.players) == 2 and model.space.detail == "sizes":
            shown["note"] += (
                " With two players only the number of cards matters, so all grabs are equally good."
            )
        elif equal and len(worth) > 1:
            shown["note"] += " These are all equally good."
    return shown


def sampled(forecast: Forecast, *, rough: bool) -> Data:
    wins = [
        f"{Rounded(win):.0%} ± {Rounded(forecast.error):.0%}"
        if forecast.error > 0.01
        else f"{Rounded(win):.1%} ± {Rounded(forecast.error):.1%}"
        for win in forecast.win
    ]
    return {
        **_shown(wins, list(forecast.win), forecast.method.split(". ")[0].rstrip(".") + "."),
        "sampled": rough,
    }


def _sample(game: Game[Any], publish: Callable[[Data], None]) -> Work[None]:
    yield
    from ..lab import sampling
    from ..lab.engine import Job

    job = Job.of(game)
    rough = job.compiles_whole() and not job.is_warm()

    for estimate in sampling.improving(game):
        if estimate is not None:
            publish(sampled(estimate, rough=rough))
        yield
