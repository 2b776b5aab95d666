"""The save format. docs/files.md describes it."""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping
from dataclasses import asdict, fields
from itertools import count
from pathlib import Path
from typing import Any

from .bots import bot_name, is_built_in
from .checks import whole
from .errors import BeanError, BeanWarning, show
from .files import write_text
from .log import Moment, extend
from .players import Player
from .random import MASK
from .rules import Event, Redeal, Rules

FORMAT = "beanwidgets game"
VERSION = 1
MAX_BYTES = 20_000_000


def encode_event(event: Event) -> list[Any]:
    return [type(event).__name__.lower(), *(getattr(event, f.name) for f in fields(event))]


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


def replay(rules: Rules[Any], now: Moment[Any], events: list[Any], opens: set[int]) -> Moment[Any]:
    """Rebuild a log, checking every event against the rules and the dealer."""
    for saved in events:
        try:
            event = _expected(rules, now, saved)
            if json.dumps(encode_event(event)).lower() != json.dumps(saved).lower():
                raise BeanError("It is not what happened at that point.")
        except BeanError as error:
            raise BeanError(f"Event {now.index + 1}, {show(saved)}, is wrong. {error}") from None
        now = extend(rules, now, event)
        now.opens_action = now.index in opens
    return now


def _expected(rules: Rules[Any], now: Moment[Any], saved: object) -> Event:
    if not isinstance(saved, list) or not saved or not isinstance(saved[0], str):
        raise BeanError("An event is a list that starts with its name.")
    if saved[0].lower() == "redeal":
        return Redeal(whole(saved[-1], "The seed", 0, MASK))
    if rules.outcome(now.state) is not None:
        raise BeanError("The game was already over.")
    if rules.to_act(now.state) is not None:
        return rules.event_of(now.state, rules.read_move(now.state, saved[-1]))
    return rules.read_given(now.state, saved) or now.dealer.resolve(now.state)


def start_autosave(path: Path, text: str) -> None:
    """Write a game's first autosave, keeping any other game that is in the file."""
    try:
        if path.is_file() and path.read_bytes() not in (b"", text.encode("utf-8")):
            names = (path.with_name(f"{path.stem}-{n}{path.suffix}") for n in count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            warnings.warn(
                f"{path.name} held another game, which is now in {kept.name}. "
                f"To go on with that one, use bw.load({str(kept)!r}).",
                BeanWarning,
                stacklevel=2,
            )
    except (OSError, UnicodeError) as error:
        raise BeanError(f"{str(path)!r} cannot be used for autosave: {error}.") from None
    write_text(path, text)
