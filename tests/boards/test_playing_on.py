"""From a review to a replay, to the replay's own review, and back."""

import pytest

import beanwidgets as bw
from beanwidgets.games import Pig
from beanwidgets.moonbeans import Perfect

from ..widgets.clicking import click, think

GAMES = {
    "jumble": lambda seed: bw.Jumble(seed=seed),
    "moonbeans": lambda seed: bw.MoonBeans(["You", Perfect()], tokens="tiny", seed=seed),
    "bots alone": lambda seed: bw.MoonBeans([Perfect()] * 2, tokens="tiny", seed=seed),
    "pig": lambda seed: bw.Game(Pig(10), seed=seed),
}


def reviewed(game):
    board = game.play_out().widget
    assert click(board, "review") is None
    think(board)
    return board


def ways_out(board):
    return [way["action"] for way in board.view["ways_out"]]


@pytest.mark.parametrize("name", GAMES)
def test_playing_on_from_a_turning_point_starts_before_it_with_something_to_do(name):
    tried = 0
    for seed in range(8):
        game = GAMES[name](seed)
        board = reviewed(game)
        view, starts = board.view, game.review().turning_starts
        frames = [view["frames"][remark["frame"]] for remark in view["turning"]]
        for frame, start in [*zip(frames, starts, strict=True), (view["frames"][-1], 10**6)]:
            assert frame["resume"] <= start
            assert click(board, "branch", at=frame["resume"]) is None
            # A bot that opens the game may finish it before anybody else has moved.
            assert not board.branch.over or frame["resume"] == view["frames"][0]["at"]
            click(board, "review_again")
            tried += 1
    assert tried > 16


def test_a_replay_can_be_gone_back_to_and_has_a_review_of_its_own():
    game = bw.Jumble(seed=5)
    board = reviewed(game)
    first = board.view
    assert ways_out(board) == ["close_review"]
    click(board, "branch", at=2)
    click(board, "roll")
    replay, so_far = board.branch, board.branch.history
    click(board, "review_again")
    assert ways_out(board) == ["resume_branch", "close_review"]
    click(board, "resume_branch")
    assert board.view["branch"] and board.branch is replay and replay.history == so_far

    replay.play_out()
    click(board, "review")
    assert board.view["frames"][-1]["at"] == len(replay.history)
    assert board.view["frames"] != first["frames"]
    assert ways_out(board) == ["resume_branch", "review_again"]
    click(board, "review_again")
    assert board.view["frames"] == first["frames"]


def test_another_games_review_does_not_offer_the_last_games_replay():
    game = bw.Jumble(seed=5)
    board = reviewed(game)
    click(board, "branch", at=2)
    click(board, "review_again")
    click(board, "close_review")
    click(board, "again")
    board = reviewed(game)
    assert ways_out(board) == ["close_review"]
    assert board.view["frames"][-1]["at"] == len(game.history)


def test_play_again_after_a_replay_is_the_games_own_and_is_autosaved():
    game = bw.Jumble(seed=5, autosave="game.json")
    board = reviewed(game)
    click(board, "branch", at=2)
    board.branch.play_out()
    click(board, "again")
    click(board, "roll")
    assert not board.view["branch"] and game.seed != 5 and game.round == 1
    assert bw.load("game.json").history == game.history and bw.load("game-1.json").over
    assert len(board.view["earlier"]["games"]) == 2
