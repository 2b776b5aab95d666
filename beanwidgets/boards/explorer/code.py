"""The constructor call that makes an explorer's table again."""

from __future__ import annotations

import sys
from types import FunctionType

from ...core.game.bots import bot_name, is_built_in
from ...core.game.record import Record
from ...core.text.words import tr


class NoCode(Exception):
    """No plain call can make this table. The message says why."""


def table_code(record: Record) -> str:
    """The game, with its bots and its unusual options, as it would be typed. Raises NoCode."""
    bots = [_bot_code(record, seat) for seat in range(len(record.players))]
    arguments = [f"[{', '.join(bots)}]"]
    for option in record.definition.options:
        if not option.is_usual(record.rules):
            if not option.code(record.rules):
                raise NoCode(tr("This game's cards are your own, and too long to write out."))
            arguments.append(f"{option.name}={option.code(record.rules)}")
    code, kind = record.referee.code(arguments), type(record.rules)
    if record.referee.settings is None:
        return code
    if not _goes_by_its_name(kind) or "(...)" in code:
        raise NoCode(
            tr("The rules {name} cannot be made again from their name alone.", name=kind.__name__)
        )
    is_an_example = kind.__module__.startswith("beanwidgets.games.")
    return code.replace("bw.Game(", "bw.Game(bw.games.", 1) if is_an_example else code


def _bot_code(record: Record, seat: int) -> str:
    bot = record.bots[seat]
    if is_built_in(bot) and record.bot_roster.at_random:
        # A user's game has no bot to import: this one plays for people.
        return repr(record.players[seat].name)
    if is_built_in(bot):
        return bot.code()
    if isinstance(bot, FunctionType) and _goes_by_its_name(bot):
        return bot.__name__
    raise NoCode(
        tr("The bot {bot} has no name of its own, or has been written again.", bot=bot_name(bot))
    )


def _goes_by_its_name(thing: type | FunctionType) -> bool:
    """Whether its name still means this very thing. Running its cell again makes another."""
    if isinstance(thing, FunctionType):
        return thing.__globals__.get(thing.__name__) is thing
    return getattr(sys.modules.get(thing.__module__), thing.__name__, None) is thing
