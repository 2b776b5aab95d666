"""What a task gives to the class's pool, and what it gets back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ....core.game.record import Record
from ....core.probability.types import Outcome

#: The exact chance of each length of a table's games. Empty while that is being worked out.
ExactLengths = Callable[[Record], Mapping[float, float] | None]


class Result(NamedTuple):
    """What one student found, as counts that can be added up."""

    #: Results are added only to others with the same, since students' numbers may differ.
    setting: Hashable
    counts: Counter[Outcome]


@dataclass
class Total:
    students: int = 0
    counts: Counter[Outcome] = field(default_factory=Counter)
