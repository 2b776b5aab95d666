"""The parts of a view that a game's box fills in."""

from __future__ import annotations

from typing import Literal, TypedDict

Setting = bool | int | str


class _AnyControl(TypedDict):
    kind: Literal["switch", "choice", "slider"]
    key: str
    label: str
    value: Setting


class Control(_AnyControl, total=False):
    """One line of a form."""

    #: A choice's values, each with its words.
    offered: list[tuple[Setting, str]]
    #: A slider's range.
    low: int
    high: int
    #: Controls with one heading are folded away together.
    heading: str
    #: It shows only while these controls, or "players", lie in these ranges. A switch is 0 or 1.
    needs: dict[str, tuple[int, int]]
