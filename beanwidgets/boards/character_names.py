"""Bots as a board shows them: each is a character, who has a name of their own."""

from __future__ import annotations

from dataclasses import replace

from ..core.definition import GameDefinition
from ..core.game.bots import Bot, bot_name, is_built_in
from ..core.game.characters import robot
from ..core.game.players import Player, distinct, shown_name
from ..core.game.record import Record
from ..core.game.rules import Position
from ..core.text.words import substituted, tr
from ..core.views import Character

#: A longer name would push the rest of a sentence off a phone's screen.
_LONGEST_NAME = 24


def bot_label(bot: Bot, name: str = "") -> str:
    return bot.name if is_built_in(bot) else f"{name} (yours)"


def character_of(definition: GameDefinition[Position], bot: Bot, name: str = "") -> Character:
    if not is_built_in(bot):
        return robot(name, tr("Your own bot."))
    return definition.presenter.character(bot) or robot(
        tr("Random") if definition.bots.at_random else bot_name(bot), tr("Makes any move at all.")
    )


def with_characters(record: Record) -> Record:
    """The same game, to be told with the characters' names. It is never played on, or saved."""
    taken = {name for name, bot in record.players if not is_built_in(bot)}
    players = []
    for name, bot in record.players:
        if is_built_in(bot):
            name = distinct(character_of(record.definition, bot)["name"], taken)
        elif len(name) > _LONGEST_NAME:
            name = distinct(f"{name[: _LONGEST_NAME - 4].rstrip()}…", taken)
        players.append(Player(shown_name(name) if bot is None else name, bot))
    return replace(record, players=tuple(players))


def with_shown_names(record: Record) -> Record:
    """The same, for a lesson's board, where bots keep the names that its text gives them."""
    players = (Player(shown_name(name), bot) for name, bot in record.players)
    return replace(record, players=tuple(players))


def in_character(definition: GameDefinition[Position], message: str) -> str:
    """A message about bots, for somebody who chose them by their faces."""
    names = {
        written: character_of(definition, bot)["name"]
        for bot in definition.bots.offered
        for written in (repr(bot), bot.name)
    }
    return substituted(message, names)
