"""The keeper of Moon Beans' secrets: where each token lies, and what the deck will bring."""

from __future__ import annotations

from typing import NamedTuple

from ...core import random
from ...core.game.dealer import Chances
from ...core.game.events import Event
from .events import DealMenu, Reveal, Shuffle, StartRoll, TurnUp
from .rules import State
from .tokens import Beans


def _laid_out(beans: Beans) -> list[str]:
    return [kind for kind, count in beans.items() for _ in range(count)]


class Dealer(NamedTuple):
    seed: int
    #: The kind in each slot. What it says of an empty slot means nothing.
    layout: tuple[str, ...]
    #: Cards come in the order given.
    stacked: bool = False
    draws: int = 0
    shuffles: int = 0

    @classmethod
    def for_position(cls, seed: int, state: State) -> Dealer:
        """Deal the unseen tokens at random, whatever lay there before."""
        layout = [""] * sum(state.rules.counts)
        seen = state.seen
        hidden = iter(
            random.shuffled(_laid_out(state.unseen), random.stream(seed, random.SHUFFLES))
        )
        for slot in state.table:
            layout[slot] = seen.get(slot) or next(hidden)
        return cls(seed, tuple(layout))

    @property
    def number(self) -> int:
        """The random number for the next card or roll."""
        return random.draw(random.stream(self.seed, random.DEALER), self.draws)

    def resolve(self, state: State, chances: Chances[State]) -> Event:
        if state.phase == "reveal":
            return Reveal(state.up[-1], self.layout[state.up[-1]])
        listed: list[tuple[Event, int]] = list(chances(state).items())
        if len(listed) == 1 or (self.stacked and state.phase != "roll"):
            return listed[0][0]
        return random.pick(self.number, listed)

    def after(self, state: State, event: Event) -> Dealer:
        if isinstance(event, DealMenu | StartRoll | TurnUp):
            return self._replace(draws=self.draws + 1)
        if isinstance(event, Shuffle):
            key = random.stream(self.seed, random.SHUFFLES + self.shuffles + 1)
            layout = list(self.layout)
            kinds = random.shuffled(_laid_out(state.pool), key)
            for slot, kind in zip(state.table, kinds, strict=True):
                layout[slot] = kind
            return self._replace(layout=tuple(layout), shuffles=self.shuffles + 1)
        return self
