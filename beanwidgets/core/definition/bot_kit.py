"""A sort of bot that is made by setting sliders, with no code."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from ..arguments import whole
from ..errors import BeanError, unknown
from ..game.bots import Bot
from ..game.playthrough import Playthrough
from ..game.rules import Move, S

#: Each slider's value, by its key.
Values = Mapping[str, int]


class Slider(NamedTuple):
    """It goes from 0 to `most`."""

    key: str
    label: str
    about: str
    first: int
    most: int = 10
    #: What to show in place of the number, at the top.
    at_the_top: str = ""


class BotKit(ABC, Generic[S]):
    sliders: Sequence[Slider]

    def read(self, given: Mapping[str, object]) -> dict[str, int]:
        """A value for every slider. One that is not given stands where it starts."""
        keys = [slider.key for slider in self.sliders]
        for key in given.keys() - keys:
            raise BeanError(unknown("slider", key, keys))
        return {
            each.key: whole(given.get(each.key, each.first), each.key, 0, each.most)
            for each in self.sliders
        }

    @abstractmethod
    def bot(self, values: Values, name: str = "Bot") -> Bot: ...

    @abstractmethod
    def code(self, values: Values, name: str) -> str:
        """A Python file that defines the same `bot`."""

    @abstractmethod
    def reason(self, values: Values, record: Playthrough[S], move: Move) -> str:
        """Why that bot made this move, in the record's position."""
