"""The line that makes an explorer's table again, in the notebook that the explorer came from.

A name in a notebook may since have been given to something else, so each line is tried out.
"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...core.definition import options
from ...core.definition.options import Option
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot, bot_name, is_built_in
from ...core.game.fingerprint import code_for
from ...core.game.record import Record

Names = Mapping[str, object]

_PACKAGE = __name__.partition(".")[0]


def table_code(record: Record, names: Names) -> str | None:
    """An expression for a game with these very bots and rules, if the names allow one."""
    bots = [_bot_code(record, seat, names) for seat in range(len(record.players))]
    unusual = [option for option in record.definition.options if not option.is_usual(record.rules)]
    named = [f"{option.name}={_option_code(option, record, names)}" for option in unusual]
    spelt_out = record.referee.code([f"[{', '.join(bots)}]", *named])
    rules = code_for(record.rules) if record.referee.moves_are_events else ""
    other_rules = (
        spelt_out.replace(rules, other, 1) for other in _rules_codes(record, names) if rules
    )
    held = (f"{name}.game" for name, value in _public(names) if _explores(value, record))
    games = (name for name, value in _public(names) if isinstance(value, BaseGame))
    tries = (spelt_out, *other_rules, *held, *games)
    return next((code for code in tries if _makes(code, record, names)), None)


def usual_names(record: Record) -> Names:
    """Where there is no notebook to look in, everything is taken to go by its own name."""
    bots = {bot_name(bot): bot for bot in record.bots if not is_built_in(bot)}
    return {**bots, "bw": sys.modules[_PACKAGE], record.referee.name: type(record.rules)}


def needs_import(names: Names) -> str:
    return "" if names.get("bw") is sys.modules[_PACKAGE] else f"import {_PACKAGE} as bw; "


def replaced(record: Record, names: Names) -> list[str]:
    """The names of bots at this table whose cells have been run again since."""
    own = [getattr(bot, "made_from", bot) for bot in record.bots if not is_built_in(bot)]
    stale = (name for bot in own if _is_replaced(bot, names.get(name := bot_name(bot))))
    return list(dict.fromkeys(stale))


def _is_replaced(bot: Bot, now: object) -> bool:
    made_by = type(bot) if isinstance(now, type) else bot
    same_name = getattr(now, "__qualname__", None) == getattr(made_by, "__qualname__", "")
    return same_name and now is not made_by


def _public(names: Names) -> Iterator[tuple[str, object]]:
    """IPython's `_` and `_3` come and go."""
    return ((name, value) for name, value in list(names.items()) if not name.startswith("_"))


def _explores(value: object, record: Record) -> bool:
    is_ours = type(value).__module__.startswith(_PACKAGE)
    game = getattr(value, "game", None) if is_ours else None
    return isinstance(game, BaseGame) and game.record is record


def _find(names: Names, fits: Callable[[Any], bool], path: str = "") -> str:
    return next((f"{name}{path}" for name, value in _public(names) if fits(value)), "")


def _bot_code(record: Record, seat: int, names: Names) -> str:
    bot = record.bots[seat]
    if is_built_in(bot):
        # A user's game has no bot to import, but the default one plays for any person.
        return repr(record.names[seat]) if record.definition.bots.at_random else bot.code()
    if name := _find(names, lambda value: value is bot):
        return name
    for name, value in _public(names):
        for place, seated in enumerate(value.record.bots if isinstance(value, BaseGame) else ()):
            if seated is bot:
                return f"{name}.record.bots[{place}]"
    return "None"


def _rules_codes(record: Record, names: Names) -> Iterator[str]:
    """Other ways to write a user's rules, whose class may have no name or another meaning now."""
    yield f"bw.games.{code_for(record.rules)}"
    for name, value in _public(names):
        if value is record.rules:
            yield name
        elif isinstance(value, BaseGame) and value.record.rules is record.rules:
            yield f"{name}.record.rules"


def _option_code(option: Option[object], record: Record, names: Names) -> str:
    if code := option.code(record.rules):
        return code

    def has_it(value: object) -> bool:
        if not isinstance(value, BaseGame) or value.record.definition is not record.definition:
            return False
        return option.value(value.record.rules) == option.value(record.rules)

    return _find(names, has_it, f".state.rules.{option.name}") or "None"


def _makes(code: str, record: Record, names: Names) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            made: Record = eval(code, {**names, "bw": sys.modules[_PACKAGE]}).record
        theirs, ours = (
            options.arguments(each.definition.options, each.rules) for each in (made, record)
        )
        same_bots = len(made.bots) == len(record.bots) and all(map(_same, made.bots, record.bots))
        return same_bots and theirs == ours and made.referee.same_rules(record.referee)
    except Exception:  # A name is missing, or means something else now.
        return False


def _same(a: Bot, b: Bot) -> bool:
    return a is b or (is_built_in(a) and is_built_in(b) and a.code() == b.code())
