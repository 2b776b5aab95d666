import copy
from collections import Counter

import pytest

import beanwidgets as bw


def moon():
    game = bw.MoonBeans(2, layout="RBRBGGM", recipes=[], first=0, seed=1)
    game.flip(0, 1)
    return game


def test_copies_with_seeds_sample_the_ending(tmp_path):
    game = bw.Jumble(1, hands=[bw.jumble.COLORS[:4]], seed=1)
    rounds = Counter(game.copy(seed=seed).play_out().round for seed in range(1200))
    assert rounds[1] == pytest.approx(1200 / 6, abs=40)
    assert sum(n * times for n, times in rounds.items()) / 1200 == pytest.approx(6, abs=0.5)
    played = game.copy(seed="Ada").play_out()
    assert played.history == game.copy(seed="Ada").play_out().history and game.history == ()
    played.save(tmp_path / "copy.json")
    assert bw.load(tmp_path / "copy.json").history == played.history


def test_a_fresh_future_keeps_what_was_seen_and_gives_nothing_away():
    game = moon()
    layouts = {tuple(game.copy(seed=seed).peek().values()) for seed in range(30)}
    assert len(layouts) > 10 and {layout[:2] for layout in layouts} == {("red", "blue")}
    game.copy(seed=1).play_out()
    assert not game.aided
    start = bw.MoonBeans(2, seed=1)
    assert start.copy(seed=1).peek() != start.peek()


def undone(game):
    twin = game.copy(seed=5)
    twin.undo()
    twin.flip(4)


@pytest.mark.parametrize(
    "look",
    [
        lambda game: game.copy().flip(2),
        lambda game: game.copy().peek(),
        lambda game: game.copy().play_out(),
        lambda game: game.copy().copy().flip(2),
        lambda game: copy.deepcopy(game).flip(2),
        undone,
    ],
)
def test_looking_ahead_in_a_copy_marks_the_original(look):
    game = moon()
    history = game.history
    look(game)
    assert game.aided and game.history == history


def test_a_copy_that_shows_nothing_new_is_no_aid():
    game = moon()
    game.copy().flip(0, 1)
    behind = game.copy()
    game.flip(2, 3)
    behind.flip(2, 3)
    assert not game.aided
    behind.flip(4)
    assert game.aided
