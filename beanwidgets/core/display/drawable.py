"""What tables, diagrams and plots need of a `Distribution`, which itself imports them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from ..probability.types import Number, Outcome, Weight


class Drawable(Protocol):
    title: str
    stages: tuple[str, ...]
    method: str
    working: str
    exact: bool
    total_weight: Number

    @property
    def caveat(self) -> str: ...

    def items(self) -> list[tuple[Outcome, Number]]: ...

    def weights(self) -> dict[Outcome, Weight]: ...

    def prob(self, event: object) -> Number: ...

    def mean(self) -> Number: ...

    def sd(self) -> float: ...

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Outcome]: ...
