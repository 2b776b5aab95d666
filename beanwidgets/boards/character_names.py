"""Bots as a board shows them: each is a character, who has a name of their own."""

from __future__ import annotations

from dataclasses import replace

from ..core.definition import GameDefinition
from ..core.game.bots import Bot, bot_name, is_built_in
from ..core.game.characters import robot
from ..core.game.players import Player, distinct
from ..core.game.record import Record
from ..core.game.rules import Position
from ..core.views import Character

#: A longer name would push the rest of a sentence off a phone's screen.
_LONGEST_NAME = 24


def bot_label(bot: Bot, name: str = "") -> str:
    return bot.name if is_built_in(bot) else f"{name} (yours)"


def character_of(definition: GameDefinition[Position], bot: Bot, name: str = "") -> Character:
    if not is_built_in(bot):
        return robot(name, "Your own bot.")
    return definition.presenter.character(bot) or robot(bot_name(bot), "Makes any move at all.")


def with_characters(record: Record) -> Record:
    """The same game, to be told with the characters' names. It is never played on, or saved."""
    taken = {name for name, bot in record.players if not is_built_in(bot)}
    players = []
    for name, bot in record.players:
        if is_built_in(bot):
            name = distinct(character_of(record.definition, bot)["name"], taken)
        elif len(name) > _LONGEST_NAME:
            name = distinct(f"{name[: _LONGEST_NAME - 4].rstrip()}…", taken)
        players.append(Player(name, bot))
    return replace(record, players=tuple(players))


def in_character(definition: GameDefinition[Position], message: str) -> str:
    """A message about bots, for somebody who chose them by their faces."""
    for bot in definition.bots.offered:
        name = character_of(definition, bot)["name"]
        message = message.replace(repr(bot), name).replace(bot.name, name)
    return message
