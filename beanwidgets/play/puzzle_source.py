"""What a puzzle is made from. It holds no answer: the engine works that out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..core.game.rules import Move
from ..core.probability.chance import Chance


@dataclass(frozen=True)
class Source:
    """It has `chance` if the answer is typed, or `worths` if it is a move."""

    #: It never changes, since browsers remember what has been solved by it.
    id: str
    #: The folder in js/src that draws its game.
    game: str
    #: How hard it is, from 1 to 3.
    stars: int
    title: str
    question: str
    #: A hint after a wrong answer, and the moral after a right one. It gives no figure away.
    idea: str
    position: Callable[[], Any]
    chance: Callable[[Any], Chance] | None = None
    #: For each legal move, the chance that the question is about.
    worths: Callable[[Any], Mapping[Move, Chance | float]] | None = None
    #: The best move makes that chance as small as it can be.
    smallest: bool = False
    #: The question is about winning, so the scores and the menus are shown.
    to_win: bool = False
    #: How to read the table, where that needs saying.
    key: str = ""
