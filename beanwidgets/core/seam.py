"""The only place where a lower layer reaches a higher one.

`game.widget`, `game.review()` and the like import their machinery here, when first used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..lab.review import Review
    from ..widgets.board import Board
    from .forecast import Forecast
    from .game import Game


def board(game: Game[Any]) -> Board:
    from ..widgets.board import Board

    return Board(game)


def review(game: Game[Any]) -> Review:
    from ..lab.review import Review

    return Review(game)


def review_board(review: Review) -> Board:
    from ..widgets.board import Board

    return Board(review._game, review)


def review_page(review: Review) -> str:
    from ..widgets.review import page

    return page(review)


def sampled_forecast(game: Game[Any], reason: str) -> Forecast:
    from ..lab.sampling import forecast

    return forecast(game, reason)


def exercise_widget(exercise: Any) -> Any:
    from ..widgets.exercise import ExerciseWidget

    return ExerciseWidget(exercise)


def hand_in_widget(hand_in: Any) -> Any:
    from ..widgets.hand_in import HandInWidget

    return HandInWidget(hand_in)
