"""A game's table as any screen shows it."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.definition.options import descriptions
from ..core.game.log import LogEntry
from ..core.game.record import Record
from ..core.game.rules import Position, Rules, is_shipped, shipped_base
from ..core.text.words import tr
from .character_names import bot_label
from .views import Frame, Scene, Seated


def scene(record: Record) -> Scene:
    presenter = record.definition.presenter
    return Scene(
        game=presenter.look,
        title=record.definition.title,
        players=[
            Seated(
                name=shown,
                bot=None if bot is None else bot_label(bot, name),
                character=None if bot is None else record.bot_roster.character(bot, name),
            )
            for shown, (name, bot) in zip(record.names, record.players, strict=True)
        ],
        house_rules=[
            *descriptions(record.definition.options, record.rules),
            *_of_a_subclass(record),
        ],
        fixed=presenter.fixed(record),
    )


def _of_a_subclass(record: Record) -> list[str]:
    """What the board says of a user's change to one of our games."""
    if is_shipped(record.rules) or shipped_base(type(record.rules)) is Rules:
        return []
    about = " ".join((vars(type(record.rules)).get("__doc__") or "").split())[:600]
    name = record.referee.name
    return [
        f"{name}: {about}"
        if about
        else tr("The rules have been changed, as {name} says.", name=name)
    ]


def frames(record: Record, told: Iterable[tuple[LogEntry[Position], str]]) -> list[Frame]:
    """A frame for each moment and its sentence, holding only what changed on the table."""
    presenter, result = record.definition.presenter, []
    before: dict[str, object] = {}
    for moment, text in told:
        table = dict(presenter.table(record, moment, in_passing=True))
        change = {key: now for key, now in table.items() if key not in before or before[key] != now}
        beat = presenter.beat(record, moment)
        result.append(Frame(at=moment.index, text=text, beat=beat, change=change))
        before = table
    return result
