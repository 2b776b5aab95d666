"""A user's game as numbers. Its moves, and the size of its positions, are found by trying it."""

from __future__ import annotations

import numbers
import zlib
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import fields, is_dataclass
from functools import partial

from ...core import random
from ...core.definition import encoding
from ...core.definition.encoding import Spaces
from ...core.errors import BeanError, show_position
from ...core.game.fingerprint import spelt
from ...core.game.referee import Referee
from ...core.game.rules import Move, Position

#: The game is tried near its start for this many steps, and then at random for as many again.
_TRIAL_STEPS = 30_000
#: Words become whole numbers below this, all of which a 32-bit float holds exactly.
_WORD_CODES = 2**24


class Encoding(encoding.Encoding[Position]):
    def spaces(self, referee: Referee[Position]) -> Spaces[Position]:
        moves: dict[Move, None] = dict.fromkeys(getattr(referee.rules, "all_moves", ()))
        sizes = set()
        for state in (*_nearby(referee), *_at_random(referee)):
            sizes.add(len(_numbers(referee, state)))
            if not referee.ending(state) and referee.to_act(state) is not None:
                moves |= dict.fromkeys(referee.legal_moves(state))
        return Spaces(
            list(moves) or [self.start_chance], partial(_observe, referee, max(sizes)), False
        )

    def starter(self, referee: Referee[Position], state: Position) -> int | None:
        return 0 if referee.all_chance else None


def _events(referee: Referee[Position], state: Position) -> list[tuple[object, int]]:
    if referee.ending(state):
        return []
    if referee.to_act(state) is None:
        return list(referee.chances(state).items())
    return [(move, 1) for move in referee.legal_moves(state)]


def _nearby(referee: Referee[Position]) -> dict[Hashable, None]:
    found, steps = {referee.start(): None}, 0  # Not a set, whose order changes from run to run.
    waiting = deque(found)
    while waiting and steps < _TRIAL_STEPS:
        state = waiting.popleft()
        for event, _ in _events(referee, state):
            steps += 1
            if (after := referee.apply(state, event)) not in found:
                found[after] = None
                waiting.append(after)
    return found


def _at_random(referee: Referee[Position]) -> Iterator[object]:
    state = referee.start()
    for step in range(_TRIAL_STEPS):
        events = _events(referee, state)
        state = (
            referee.apply(state, random.pick(random.draw(0, step), events))
            if events
            else referee.start()
        )
        yield state


def _numbers(referee: Referee[Position], state: Position) -> list[float]:
    if hasattr(referee.rules, "observe"):
        return _flattened(referee.checked.call("observe", state))
    return _flattened(state)


def _flattened(value: object) -> list[float]:
    if value is None:
        return [-1.0]
    if isinstance(value, numbers.Real):
        return [float(value)]
    if isinstance(value, set | frozenset):
        return sorted(number for part in value for number in _flattened(part))
    if isinstance(value, tuple | list):
        return [number for part in value for number in _flattened(part)]
    if is_dataclass(value):
        return _flattened([getattr(value, field.name) for field in fields(value)])
    if isinstance(value, str):
        return [float(ord(letter)) for letter in value]
    return [float(zlib.crc32(spelt(value).encode()) % _WORD_CODES)]


def _observe(referee: Referee[Position], size: int, state: Position, seat: int) -> list[float]:
    found = _numbers(referee, state)
    if len(found) > size:
        raise BeanError(
            f"The position {show_position(state)} is longer than any that came up when the game "
            "was tried out. Give your rules observe(self, s), returning a list of numbers that "
            "always has the same length."
        )
    return found + [-1.0] * (size - len(found))
