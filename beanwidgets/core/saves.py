"""The save format. docs/files.md describes it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from .bots import bot_name, is_built_in
from .checks import whole
from .errors import BeanError, show
from .happenings import Redeal
from .log import Moment, extend
from .players import Player
from .random import MASK
from .record import Record
from .referee import Referee
from .rules import Happening

FORMAT = "beanwidgets game"
VERSION = 1
MAX_BYTES = 20_000_000


def encode_player(player: Player) -> dict[str, Any]:
    name, bot = player
    if is_built_in(bot):
        return {"name": name, "bot": type(bot).__name__, "version": bot.version, **asdict(bot)}
    return {"name": name} if bot is None else {"name": name, "function": bot_name(bot)}


def dump(data: Mapping[str, Any]) -> str:
    """JSON with a line for each key, and for each item of a list of lists or objects."""

    def is_table(value: Any) -> bool:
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


def text_of(game: str, record: Record) -> str:
    line = record.now.line()[1:]
    return dump(
        {
            "format": FORMAT,
            "version": VERSION,
            "game": game,
            "seed": record.seed,
            "players": [encode_player(player) for player in record.players],
            "settings": record.rules.settings(),
            "layout": record.layout,
            "aided": record.aided,
            "guesses": [guess._asdict() for guess in record.guesses],
            "actions": [moment.index for moment in line if moment.opens_action],
            "length": len(line),
            "events": [
                record.referee.write_event(m.before.state, m.event) for m in line if m.before
            ],
        }
    )


def replay(
    referee: Referee[Any], now: Moment[Any], events: list[Any], opens: set[int]
) -> Moment[Any]:
    """Rebuild a log, checking every event against the rules and the dealer."""
    for saved in events:
        try:
            event = _expected(referee, now, saved)
            if (
                json.dumps(referee.write_event(now.state, event)).lower()
                != json.dumps(saved).lower()
            ):
                raise BeanError("It is not what happened at that point.")
        except BeanError as error:
            raise BeanError(f"Event {now.index + 1}, {show(saved)}, is wrong. {error}") from None
        now = extend(referee, now, event)
        now.opens_action = now.index in opens
    return now


def _expected(referee: Referee[Any], now: Moment[Any], saved: object) -> Happening:
    if not isinstance(saved, list) or not saved or not isinstance(saved[0], str):
        raise BeanError("An event is a list that starts with its name.")
    if saved[0].lower() == "redeal":
        return Redeal(whole(saved[-1], "The seed", 0, MASK))
    if referee.ending(now.state) is not None:
        raise BeanError("The game was already over.")
    if referee.to_act(now.state) is not None:
        return referee.event_of(now.state, referee.read_saved_move(now.state, saved))
    given = referee.read_given(now.state, saved)
    return now.dealer.resolve(now.state, referee.chances) if given is None else given
