"""The only place where a lower layer reaches a higher one.

`game.widget`, `game.review()` and the like import their machinery here, when first used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from ..lab.review import Review
    from ..widgets.board import Board


def review_board(review: Review) -> Board:
    from ..widgets.board import Board

    return Board(cast(Any, review.game), review)


def review_page(review: Review) -> str:
    from ..widgets.review import page

    return page(review)


def exercise_widget(exercise: Any) -> Any:
    from ..widgets.exercise import ExerciseWidget

    return ExerciseWidget(exercise)


def hand_in_widget(hand_in: Any) -> Any:
    from ..widgets.hand_in import HandInWidget

    return HandInWidget(hand_in)
