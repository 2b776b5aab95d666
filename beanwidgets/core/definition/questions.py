"""The chances that a game can be asked for, and that its board shows."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from ..game.log import LogEntry
from ..game.playthrough import Guess, Playthrough
from ..game.rules import S
from ..probability.chance import Chance, DecimalChance
from ..probability.chance_table import ChanceTable
from ..probability.forecast import Work
from ..probability.walks import Watch

#: By the name of what is counted: how often it happened, and how often it was expected to.
Counts = dict[str, tuple[int, float]]
#: By label, how to work out each chance a little at a time.
Awaited = Mapping[str, Callable[[], Work[Chance | DecimalChance]]]


class Question(NamedTuple):
    """What "guess first" asks."""

    event: str
    seat: int
    words: str
    #: What it is the chance of, such as "a new card for Ada".
    what: str


class Row(NamedTuple):
    label: str
    chance: Chance | DecimalChance
    #: The same chance for somebody who remembers everything, where that differs.
    with_recall: Chance | None = None


class Coming(NamedTuple):
    """The chances of what may happen next."""

    heading: str = ""
    rows: Sequence[Row] = ()


class Ahead(NamedTuple):
    """What the board can look several rounds ahead for."""

    heading: str = ""
    #: By label. Each is made only when there is time, since that may import a solver.
    watches: Mapping[str, Callable[[], Watch]] = {}


class SoFar(NamedTuple):
    counts: Counts
    #: How the expected numbers were worked out.
    note: str


class Questions(Generic[S]):
    """A game's named chances. This base class is for a game that has none."""

    events: tuple[str, ...] = ()
    #: The panel can be asked about one player.
    by_player = False

    def chance(self, record: Playthrough[S], event: str, seat: int) -> Chance | DecimalChance:
        """The chance of one of `events`. Raises BeanError where it cannot be asked."""
        raise NotImplementedError

    def table(self, record: Playthrough[S]) -> ChanceTable:
        """All of this turn's chances. Raises BeanError where they cannot be asked."""
        raise NotImplementedError

    def recipe_matches(self, record: Playthrough[S]) -> list[dict[str, object]]:
        """For a game with cards to match: a dict of plain values for each one on show."""
        return []

    def check_askable(self, record: Playthrough[S], event: str, seat: int) -> None:
        """Raise what `chance` would, where there is no such chance. It must ask no bot."""
        self.chance(record, event, seat)

    def came_true(self, guess: Guess, line: Sequence[LogEntry[S]]) -> bool | None:
        """Whether a guessed event happened in the moments from it on. None if it is to come."""
        return None

    def to_guess(self, record: Playthrough[S]) -> Question | None:
        return None

    # In these four, `seat` is the player whom the viewer has picked, if any.

    def coming(self, record: Playthrough[S], seat: int | None, *, memory_aid: bool) -> Coming:
        return Coming()

    def awaited(self, record: Playthrough[S], seat: int | None) -> Awaited:
        """The rows that `coming` leaves out, because they are too slow to hold up a click."""
        return {}

    def ahead(self, record: Playthrough[S], seat: int | None, within: int) -> Ahead:
        return Ahead()

    def so_far(self, record: Playthrough[S], seat: int | None) -> SoFar:
        return SoFar({}, "")
