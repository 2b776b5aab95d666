"""Jumble as numbers. docs/lab.md lays them out."""

from __future__ import annotations

from ..core.definition import encoding
from ..core.definition.encoding import Spaces
from ..core.game.referee import Referee
from .rules.rules import State


class Encoding(encoding.Encoding[State]):
    start_chance = "roll"

    def spaces(self, referee: Referee[State]) -> Spaces[State]:
        colors = referee.start().rules.faces[:-1]
        grabs = [(seat, color) for seat in range(referee.players) for color in colors]
        return Spaces([*grabs, self.start_chance], _observe)

    def starter(self, referee: Referee[State], state: State) -> int | None:
        return None if state.finishers else state.caller  # Lots settle a joint finish.


def _observe(state: State, seat: int) -> list[int]:
    seats = range(state.rules.players)
    numbers = [color in hand for hand in state.hands for color in state.rules.faces[:-1]]
    numbers += [each == state.caller for each in seats]
    numbers += [each in state.wilds for each in seats]
    return list(map(int, numbers))
