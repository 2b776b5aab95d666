"""The players and options that can be chosen on a screen, and the game that they make."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..core.definition import options
from ..core.definition.options import Form
from ..core.errors import BeanError, message_of
from ..core.game.bots import Bot
from ..core.game.players import Player, seat_players
from ..core.game.record import Record
from ..core.random import read_seed
from ..core.text.words import tr
from .character_names import bot_label, in_character
from .views import NewGame, Seat, Start, TableSetup


def bots_on_offer(record: Record) -> dict[str, Bot]:
    """The usual bots, and any other that is at the table now."""
    offered: dict[str, Bot] = {bot_label(bot): bot for bot in record.definition.bots.offered}
    return offered | {bot_label(bot, name): bot for name, bot in record.bots_by_name.items()}


def setup(record: Record) -> TableSetup:
    definition = record.definition
    controls = options.controls(definition.options, record.rules, exploring=False)
    cast = {bot_label(bot): definition.bots.character(bot) for bot in definition.bots.offered}
    for name, bot in record.bots_by_name.items():
        cast[bot_label(bot, name)] = definition.bots.character(bot, name)
    players = [
        Seat(name=name, bot=None) if bot is None else Seat(name="", bot=bot_label(bot, name))
        for name, bot in record.players
    ]
    return TableSetup(
        seats=list(definition.seats), bots=list(cast), controls=controls, players=players, cast=cast
    )


def dealt(
    like: Record,
    players: Sequence[str | Bot | Player],
    arguments: Mapping[str, object],
    seed: int | None = None,
) -> Record:
    """A fresh game of the same kind, with these players and options."""
    definition = like.definition
    seated = seat_players(players, definition.bots, definition.seats)
    referee = definition.referee(len(seated), arguments, like.referee.as_given())
    first = Record.first(definition, referee, seated, read_seed(seed))
    definition.bots.check_table(referee, first.bots)
    return first


def same_again(record: Record) -> Record:
    return dealt(record, record.players, options.arguments(record.definition.options, record.rules))


def as_chosen(record: Record, chosen: NewGame | Start, seed: int | None = None) -> Record:
    bots = bots_on_offer(record)
    if any(seat["bot"] and seat["bot"] not in bots for seat in chosen["players"]):
        raise BeanError(tr("That bot is no longer on offer. Open New game again."))
    players = [bots[seat["bot"]] if seat["bot"] else seat["name"] for seat in chosen["players"]]
    form = Form(len(players), chosen["settings"])
    arguments = options.chosen(record.definition.options, record.rules, form)
    try:
        return dealt(record, players, arguments, seed)
    except BeanError as error:
        if any(seat["bot"] and seat["bot"] in str(error) for seat in chosen["players"]):
            raise BeanError(in_character(record.definition, message_of(error))) from None
        raise
