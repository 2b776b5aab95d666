"""Writing a saved game. docs/files.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..definition import options
from ..game.bots import bot_name, is_built_in
from ..game.players import Player, distinct
from . import saved_rules
from .files import JsonObject

if TYPE_CHECKING:
    from ..game.record import Record

FORMAT = "beanwidgets game"
VERSION = 2
MAX_BYTES = 20_000_000


def encode_player(player: Player) -> dict[str, object]:
    name, bot = player
    if is_built_in(bot):
        return {"name": name, "bot": type(bot).__name__, "version": bot.version, **bot.settings()}
    return {"name": name} if bot is None else {"name": name, "function": bot_name(bot)}


def rename_seat(players: list[JsonObject], seat: int, name: str) -> None:
    """Among a saved game's players. A number is added if another seat has that name."""
    others = {player["name"] for place, player in enumerate(players) if place != seat}
    players[seat]["name"] = distinct(name, others)


def dump(data: Mapping[str, Any]) -> str:
    """JSON with a line for each key, and for each item of a list of lists or objects."""

    def is_table(value: object) -> bool:
        return isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)

    def text(value: Any, indent: str) -> str:
        if is_table(value):
            rows = (f"{indent} {text(row, indent + ' ')}" for row in value)
            return "[\n" + ",\n".join(rows) + f"\n{indent}]"
        if isinstance(value, Mapping) and (value is data or any(map(is_table, value.values()))):
            rows = (f'{indent} "{key}": {text(v, indent + " ")}' for key, v in value.items())
            return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
        return json.dumps(value, ensure_ascii=False)

    return text(data, "") + "\n"


def compact(data: Mapping[str, object]) -> str:
    """On one line, which is several times quicker. It is for where nobody will read it."""
    return json.dumps(data, ensure_ascii=False, check_circular=False)


def text_of(record: Record) -> str:
    return dump(data_of(record))


def data_of(record: Record) -> dict[str, object]:
    line, definition, referee = record.now.line(), record.definition, record.referee
    settings = options.arguments(definition.options, record.rules)
    own_rules = {} if referee.settings is None else {"rules": saved_rules.describe(referee, line)}
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": definition.key,
        **own_rules,
        "seed": record.seed,
        "players": [encode_player(player) for player in record.players],
        "settings": settings,
        "layout": record.layout,
        "aided": record.aided,
        "guesses": [guess._asdict() for guess in record.guesses],
        "actions": [moment.index for moment in line[1:] if moment.opens_action],
        "length": len(line) - 1,
        "events": [referee.write_event(was.state, now.event) for was, now in pairwise(line)],
    }
