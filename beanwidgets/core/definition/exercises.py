"""What an exercise needs from a game: its position in words, and the usual wrong answers."""

from __future__ import annotations

from fractions import Fraction
from typing import Generic

from ..errors import BeanError
from ..game.playthrough import Playthrough
from ..game.rules import S
from ..probability.chance import Chance

#: The hint for each wrong answer that students often give.
Mistakes = dict[Fraction, str]


class Exercises(Generic[S]):
    """This base class is for a game that has none."""

    def position(self, record: Playthrough[S]) -> tuple[str, str]:
        """A picture of the position as SVG, and the same facts in words."""
        raise BeanError("An exercise can show only a game that comes with beanwidgets.")

    def ask(
        self, record: Playthrough[S], event: object, seat: int, slots: object
    ) -> tuple[Chance, Mistakes]:
        """The exact chance of an event, and the mistakes that the usual rules invite."""
        raise BeanError('from_game needs a game and an event, as in from_game(game, "pair").')
