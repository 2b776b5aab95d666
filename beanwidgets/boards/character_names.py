"""Players' names, and the labels of bots, as a board and its forms need them."""

from __future__ import annotations

from dataclasses import replace

from ..core.definition import GameDefinition
from ..core.game.bots import Bot, is_built_in
from ..core.game.players import Player, distinct
from ..core.game.record import Record
from ..core.game.rules import Position
from ..core.text.words import substituted

#: A longer name would push the rest of a sentence off a phone's screen.
_LONGEST_NAME = 24


def bot_label(bot: Bot, name: str = "") -> str:
    return bot.name if is_built_in(bot) else f"{name} (yours)"


def as_told(record: Record) -> Record:
    """The same game, with long names cut short for a board. It is never played on, or saved."""
    if all(len(name) <= _LONGEST_NAME for name in record.names):
        return record
    taken, players = set(record.names), []
    for name, bot in record.players:
        if len(name) > _LONGEST_NAME:
            name = distinct(f"{name[: _LONGEST_NAME - 4].rstrip()}…", taken)
        players.append(Player(name, bot))
    return replace(record, players=tuple(players))


def in_character(definition: GameDefinition[Position], message: str) -> str:
    """A message about bots, for somebody who chose them by their faces."""
    names = {
        written: definition.bots.name_of(bot)
        for bot in definition.bots.offered
        for written in (repr(bot), bot.name)
    }
    return substituted(message, names)
