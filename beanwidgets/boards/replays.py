"""A finished game as frames to watch, or to step through."""

from __future__ import annotations

from collections.abc import Callable

from ..core.game.characters import robot
from ..core.game.log import LogEntry
from ..core.game.record import Record
from ..core.game.rules import Position
from ..core.text.words import tr
from . import scenes
from .character_names import as_told
from .views import ReplayView

#: Of a longer game, only the start and the end are shown.
MOST_FRAMES = 1000


def replay_of(
    record: Record,
    note_on: Callable[[Record, LogEntry[Position]], str] | None = None,
    *,
    by_bots: bool = False,
) -> ReplayView:
    """`note_on` gives the words for a move. With `by_bots`, people are drawn as robots."""
    record = as_told(record)
    whole = record.now.line()
    line = whole[record.definition.review_hooks.first_moment(whole) :]
    told, notes, note = [(line[0], tr("The game began."))], [""], ""
    for moment in line[1:]:
        if moment.mover is not None:
            note = note_on(record, moment) if note_on else ""
        if text := record.tell(moment):
            told.append((moment, text))
            notes.append(note)
        if len(told) == MOST_FRAMES:
            break
    frames = scenes.frames(record, [*told, (record.now, record.status)])
    frames[-1]["beat"] = "end"
    scene = scenes.scene(record)
    for player in scene["players"] if by_bots else ():
        player["character"] = player["character"] or robot(player["name"], "")
    return ReplayView(**scene, frames=frames, notes=[*notes, ""])
