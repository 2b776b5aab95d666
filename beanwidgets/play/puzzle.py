"""`bw.puzzle`: a position with one question, whose answer the engine derives."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from ..boards.displayed import Displayed
from ..classroom.marking.exercises import Marking
from ..core.arguments import explain_bad_call, whole
from ..core.display.shown import ShownList, Table
from ..core.game.rules import Move
from ..core.probability.chance import Chance
from ..core.text.words import tr
from .puzzle_activity import PuzzleActivity
from .puzzle_answers import SOURCES, solution_of

if TYPE_CHECKING:
    from ..widgets.activity import ActivityWidget


class Puzzle(Displayed["ActivityWidget[PuzzleActivity]"]):
    """As a cell's last line it shows the position, and takes an answer."""

    def __init__(self, number: int) -> None:
        self._source = source = SOURCES[number - 1]
        self.number, self.title, self.question = number, str(source.title), str(source.question)
        self.stars = source.stars

    @cached_property
    def game(self) -> Any:
        """The position, to question or to play on from. That leaves the puzzle as it is."""
        return self._source.position()

    @property
    def answer(self) -> Chance | tuple[Move, ...]:
        """The chance, with its working, or a tuple of all the best moves."""
        return solution_of(self.number).answer

    @explain_bad_call
    def check(self, answer: object) -> Marking:
        """Mark a chance such as "1/6", or a move such as 3 or ("Fudge", "red")."""
        return self._activity.check(answer)

    @cached_property
    def _activity(self) -> PuzzleActivity:
        return PuzzleActivity(self.number)

    def _new_widget(self) -> ActivityWidget[PuzzleActivity]:
        from ..widgets.activity import ActivityWidget

        return ActivityWidget(self._activity, kept=False)

    def __repr__(self) -> str:
        return f"<Puzzle {self.number}: {self.title}. {self.question}>"


@overload
def puzzle(n: None = None) -> list[Puzzle]: ...


@overload
def puzzle(n: int) -> Puzzle: ...


@explain_bad_call
def puzzle(n: int | None = None) -> Puzzle | list[Puzzle]:
    """Puzzle number `n`, counting from 1. With no number, the list of them all."""
    if n is None:
        return ShownList(map(Puzzle, range(1, len(SOURCES) + 1)), _as_table)
    return Puzzle(whole(n, "A puzzle's number", 1, len(SOURCES)))


def _as_table(puzzles: list[Puzzle]) -> Table:
    sources = [(each.number, SOURCES[each.number - 1], each.game.title) for each in puzzles]
    return Table(
        ["", tr("Puzzle"), tr("Game"), tr("Level")],
        [
            (f"bw.puzzle({n})", source.title, game, "★" * source.stars)
            for n, source, game in sources
        ],
        columns=["number", "title", "game", "stars", "question"],
        records=[
            (n, source.title, game, source.stars, source.question) for n, source, game in sources
        ],
    )
