"""A user's moves and outcomes in words: by their `describe`, or else plainly."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum

from ...core.arguments import as_int
from ...core.errors import RulesError, show
from ...core.game.events import Redeal
from ...core.game.log import LogEntry
from ...core.game.referee import Referee
from ...core.game.rules import MoveOrOutcome, Position, overrides
from ...core.text.words import converted

_LONGEST = 60


def plainly(value: object, longest: int = _LONGEST) -> str:
    """("keep", (2, 6)) is "keep 2, 6"."""
    return _tidy(_spelt(value), longest) or repr(value)


def _spelt(value: object, depth: int = 0) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, frozenset):
        value = tuple(sorted(value, key=repr))
    if not isinstance(value, tuple):
        return str(value)
    if len(value) > 1 and isinstance(value[0], str) and not isinstance(value[1], str):
        rest = value[1] if len(value) == 2 else value[1:]
        words = f"{value[0]} {_spelt(rest)}"
    else:
        words = ", ".join(_spelt(part, depth + 1) for part in value) or "–"
    return f"({words})" if depth else words


def _tidy(text: str, longest: int = _LONGEST) -> str:
    line = " ".join(text.encode(errors="replace").decode().split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def described(referee: Referee[Position], state: Position, event: MoveOrOutcome) -> str:
    """What the rules' own `describe` says, or nothing. Raises RulesError for a fault in it."""
    if not overrides(referee.rules, "describe") or not callable(referee.rules.describe):
        return ""
    words = referee.checked.call("describe", state, event)
    if words is not None and not isinstance(words, str):
        problem = f"returned {show(words)}. Return some text, or None."
        referee.checked.refuse("describe", (state, event), problem)
    return converted(_tidy, words) if words else ""


def label(referee: Referee[Position], state: Position, event: MoveOrOutcome) -> str:
    """A fault in `describe` stops no game. `fault_in_describe` has it, for the board."""
    try:
        return described(referee, state, event) or plainly(event)
    except RulesError:
        return plainly(event)


def fault_in_describe(
    referee: Referee[Position], moment: LogEntry[Position], moves: Sequence[object]
) -> str:
    try:
        if moment.before is not None and not isinstance(moment.event, Redeal):
            described(referee, moment.before.state, moment.event)
        for move in moves:
            described(referee, moment.state, move)
    except RulesError as error:
        return str(error)
    return ""


def whose_turn(referee: Referee[Position], state: Position) -> int | None:
    if referee.players == 1:
        return 0
    with suppress(RulesError):
        seat = as_int(referee.checked.call("whose_turn", state))
        return seat if seat in range(referee.players) else None
    return None


def roller(
    referee: Referee[Position], before: LogEntry[Position], after: LogEntry[Position]
) -> int | None:
    """Whose luck a chance event was, where the rules say so or it cannot be in doubt."""
    if (seat := whose_turn(referee, before.state)) is not None:
        return seat
    plays_on = referee.ending(after.state) is None and referee.to_act(after.state) == before.mover
    return before.mover if plays_on else None
