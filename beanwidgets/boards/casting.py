"""Bots as a board shows them: each is a character, who has a name of their own."""

from __future__ import annotations

from ..core.bots import Bot, bot_name, is_built_in
from ..core.box import Box
from ..core.characters import robot
from ..core.players import Player, distinct
from ..core.record import Record
from ..core.views import Character


def bot_label(bot: Bot, name: str = "") -> str:
    return bot.name if is_built_in(bot) else f"{name} (yours)"


def character_of(box: Box, bot: Bot, name: str = "") -> Character:
    if not is_built_in(bot):
        return robot(name, "Your own bot.")
    return box.presenter.character(bot) or robot(bot_name(bot), "Makes any move at all.")


def with_characters(record: Record) -> Record:
    """The same game, to be told with the characters' names. It is never played on, or saved."""
    taken = {name for name, bot in record.players if not is_built_in(bot)}
    players = []
    for name, bot in record.players:
        if is_built_in(bot):
            name = distinct(character_of(record.box, bot)["name"], taken)
        players.append(Player(name, bot))
    return record._replace(players=tuple(players))
