"""The games that a room offers, and a table as somebody has asked for it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ...boards import setup_forms
from ...boards.game import GAMES, Game
from ...boards.load import game_from
from ...boards.views import GameChoice, Seat, Start, TableSetup
from ...core.arguments import one_of
from ...core.errors import BeanError
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.text.words import joined, tr
from ...core.views import Setting


@cache
def usual(key: str) -> Record:
    """A game with its usual players and options. A stored table lists how it differs from this."""
    kind: Callable[..., BaseGame] = GAMES[one_of(key, "game", GAMES)][0]
    return kind().record


@cache
def for_a_newcomer(key: str) -> Record:
    """What a form starts with."""
    kind: Callable[..., BaseGame] = GAMES[key][0]
    return kind(**GAMES[key][1].first_game).record


@cache
def setup_of(key: str) -> TableSetup:
    return setup_forms.setup(usual(key))


@cache
def on_offer() -> list[GameChoice]:
    return [
        GameChoice(
            game=definition.presenter.look,
            title=definition.title,
            setup=setup_forms.setup(for_a_newcomer(key)),
            under_way=False,
        )
        for key, (_, definition) in GAMES.items()
    ]


def check_settings(settings: Mapping[str, object]) -> None:
    """Python takes numbers of any size, and a huge one could keep the whole room waiting."""
    controls = {each["key"]: each for key in GAMES for each in setup_of(key)["controls"]}
    for key, value in settings.items():
        control = controls.get(key)
        allowed: Sequence[object] = ()
        if control is not None and control["kind"] == "slider":
            allowed = range(control["low"], control["high"] + 1)
        elif control is not None:
            allowed = [offered for offered, _ in control.get("offered", [])] or [True, False]
        if not any(value == each and type(value) is type(each) for each in allowed):
            raise BeanError(tr("That is not one of the game's settings. Reload the page."))


def opened(save: str) -> Game[Position]:
    """A stored game, whose last action is shown again: its player may never have seen it."""
    game = game_from(json.loads(save), "A stored game")
    if first := game.record.last_action:
        game.session.since = first.index - 1
    return game


@dataclass
class Chair:
    """One seat. It is free with neither field set. With both, the bot plays for the student."""

    student: int | None = None
    bot: str | None = None


@dataclass
class Plan:
    game: str
    settings: dict[str, Setting]
    chairs: list[Chair]

    @classmethod
    def asked_for(
        cls, look: str, bots: Sequence[str | None], settings: Mapping[str, Setting]
    ) -> Plan:
        """Refused now if it cannot be played, and not when everybody has sat down."""
        keys = {definition.presenter.look: key for key, (_, definition) in GAMES.items()}
        key = keys[one_of(look, "game", keys)]
        controls = setup_of(key)["controls"]
        changed = {
            control["key"]: settings[control["key"]]
            for control in controls
            if settings.get(control["key"], control["value"]) != control["value"]
        }
        if all(bots):
            raise BeanError(tr("A table needs a seat for at least one person."))
        plan = cls(key, changed, [Chair(bot=bot or None) for bot in bots])
        plan.dealt([f"Player {seat + 1}" for seat in range(len(bots))])
        return plan

    @classmethod
    def from_text(cls, text: str) -> Plan:
        data = json.loads(text)
        return cls(data["game"], data["settings"], [Chair(**chair) for chair in data["chairs"]])

    def text(self) -> str:
        return json.dumps({**vars(self), "chairs": list(map(vars, self.chairs))})

    def again(self) -> Plan:
        """The same table, with its people's chairs free."""
        chairs = [Chair(bot=None if c.student is not None else c.bot) for c in self.chairs]
        return Plan(self.game, self.settings, chairs)

    def seat_of(self, student: int | None) -> int | None:
        """A student's seat, if they have one. With no student, the first free seat."""
        for seat, chair in enumerate(self.chairs):
            if chair.student == student and (student is not None or chair.bot is None):
                return seat
        return None

    def dealt(self, names: Sequence[str]) -> Record:
        seats = [Seat(name=n, bot=c.bot) for n, c in zip(names, self.chairs, strict=True)]
        chosen = Start(action="start", place=0, players=seats, settings=self.settings)
        return setup_forms.as_chosen(usual(self.game), chosen)

    def rules(self) -> list[str]:
        """How it differs from the usual game."""
        differences = []
        for control in setup_of(self.game)["controls"]:
            if control["key"] in self.settings:
                value, label = self.settings[control["key"]], control["label"]
                words = dict(control.get("offered", ())).get(value)
                heading = control.get("heading")
                changed = (
                    tr("{heading}: changed", heading=heading)
                    if heading
                    else joined(": ", [label, words or value])
                )
                differences.append(label if value is True else changed)
        return list(dict.fromkeys(differences))
