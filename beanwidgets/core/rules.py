"""What a game's rules and dealer must provide for the one game loop to play it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened: a player's move, or what chance did."""


@dataclass(frozen=True, slots=True)
class Redeal(Event):
    """Everything still secret was drawn afresh. It starts a `from_here` simulation's game."""

    seed: int


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    #: Several finished together, or share the top score.
    tie: bool = False
    unfinished: bool = False


class Dealer(Protocol[S]):
    """Holds a game's secrets and settles its chance events. Immutable."""

    def resolve(self, state: S) -> Event:
        """Which of `rules.chances(state)` happens."""

    def after(self, state: S, event: Event) -> Dealer[S]:
        """The dealer once `event` has happened in `state`."""


class Rules(Protocol[S]):
    """One variant of a game. Rules never roll a die: they list what chance can do."""

    @property
    def players(self) -> int: ...

    def start(self) -> S: ...

    def to_act(self, state: S) -> int | None: ...

    def legal_moves(self, state: S) -> Sequence[Any]: ...

    def chances(self, state: S) -> Sequence[tuple[Event, int]]:
        """Each event that chance may bring, with a whole-number weight. Empty if it cannot act."""

    def apply(self, state: S, event: Event) -> S: ...

    def outcome(self, state: S) -> Outcome | None: ...

    def read_move(self, state: S, move: object) -> Any:
        """The move in its standard form. Raises IllegalMove with the reason."""

    def event_of(self, state: S, move: Any) -> Event: ...

    def move_of(self, event: Event) -> Any:
        """The move that an event records, or None for a chance event."""

    def waits(self, state: S, people: frozenset[int]) -> bool:
        """Whether the next chance event waits for somebody to start it, as a roll does."""

    def dealer(self, seed: int, state: S | None = None) -> Dealer[S]:
        """A dealer for a new game, or with `state`, for playing on from that position."""

    def settings(self) -> dict[str, Any]:
        """The arguments that make these rules again, as JSON data."""

    def read_given(self, state: S, saved: list[Any]) -> Event | None:
        """A saved chance event that people supplied (real dice, a shout), or None."""
