"""A table as somebody has asked for it."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...boards import setup_forms
from ...boards.game import GAMES
from ...boards.views import Seat, Start
from ...core.arguments import one_of
from ...core.errors import BeanError
from ...core.game.record import Record
from ...core.text.words import joined, tr
from ...core.views import Setting
from ...play.offers import setup_of, usual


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
