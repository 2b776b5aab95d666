"""The traits `chances` and `recipe_matches`, which are worked out only when somebody asks."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ...core.errors import BeanError
from ...core.game.record import Record

T = TypeVar("T")
#: A turn is never more events than this from one that can be asked about.
_FURTHEST_BACK = 30


def chances(record: Record) -> dict[str, dict[str, float]]:
    """It keeps its keys to the end of the game, so that a link to one of them never breaks."""
    table = _latest(record, record.definition.questions.table)
    found = table.as_floats() if table else {}
    if record.ending:
        return {event: dict.fromkeys(row, 0.0) for event, row in found.items()}
    return found


def recipe_matches(record: Record) -> list[dict[str, object]]:
    found = _latest(record, record.definition.questions.recipe_matches) or []
    return [{**match, "chance": 0.0, "known": []} for match in found] if record.ending else found


def _latest(record: Record, ask: Callable[[Record], T]) -> T | None:
    """While a choice holds up the turn, its chances stay as they last were."""
    for moment in reversed(record.now.line(max(0, record.now.index - _FURTHEST_BACK))):
        with suppress(BeanError):
            return ask(record.at(moment))
    return None
