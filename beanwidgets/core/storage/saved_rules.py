"""What a save holds of a user's rules: their name, and enough to notice that they have changed.

It never holds code.
"""

from __future__ import annotations

from ..arguments import entry, name_of
from ..errors import BeanError, WrongRules
from ..game.fingerprint import digest
from ..game.log import LogEntry
from ..game.referee import Referee
from ..game.rules import Position
from ..text.words import listing

_CHANGED = "Put the rules back as they were, to open it."


def describe(referee: Referee[Position], line: list[LogEntry[Position]]) -> dict[str, object]:
    return {
        "name": referee.name,
        "settings": [list(setting) for setting in (referee.settings or {}).items()],
        "checks": " ".join(_check(referee, moment) for moment in line),
    }


def _check(referee: Referee[Position], moment: LogEntry[Position]) -> str:
    """A digest of a position, how the game stands there, and what can happen next."""
    memo = moment.memo or {}
    if _check not in memo:
        state, ending = moment.state, referee.ending(moment.state)
        seat = None if ending else referee.to_act(state)
        options: object = ()
        if ending is None:
            options = list(
                referee.chances(state).items() if seat is None else referee.legal_moves(state)
            )
        memo = moment.memo = {**memo, _check: digest((state, ending, seat, options))}
    return str(memo[_check])


class SavedRules:
    """The rules that a save was played by, to compare with those that are passed to `load`."""

    def __init__(self, saved: object) -> None:
        self.name = name_of(entry(saved, "name"), "The rules' name")
        rows = entry(saved, "settings", list)
        if not all(isinstance(row, list) and len(row) == 2 for row in rows):
            raise BeanError("Its rules' settings are the wrong sort of thing.")
        self.settings = {str(name): str(value) for name, value in rows}
        self.checks = entry(saved, "checks", str).lower().split()

    def compare(self, referee: Referee[Position]) -> None:
        if referee.name != self.name:
            raise WrongRules(
                f"It was played by the rules {self.name}, and you passed {referee.name}. "
                f"Pass {self.name} instead."
            )
        now = referee.settings or {}
        changes = [
            f"{name} was {value} and is now {now[name]}"
            for name, value in self.settings.items()
            if now.get(name, value) != value
        ]
        if changes:
            raise WrongRules(f"{self.name} has changed since then: {listing(changes)}. {_CHANGED}")

    def compare_at(self, referee: Referee[Position], moment: LogEntry[Position]) -> None:
        if moment.index >= len(self.checks):
            raise BeanError("It has more events than checks.")
        if _check(referee, moment) != self.checks[moment.index]:
            where = f"After event {moment.index}" if moment.index else "At the start"
            raise WrongRules(
                f"{self.name} has changed since then. {where}, the position or what can happen "
                f"next is not what it was. {_CHANGED}"
            )
