"""The panel's "in the next … turns"."""

import pytest

import beanwidgets as bw
from beanwidgets.games import Pig

from ..widgets.clicking import click, think


def rows_of(widget):
    think(widget)
    assert (widget.ahead["rev"], widget.ahead["within"]) == (widget.view["rev"], widget.within)
    assert [row["label"] for row in widget.ahead["rows"]] == widget.view["chances"]["awaited"]
    return {row["label"]: row for row in widget.ahead["rows"]}


def test_the_rows_come_between_clicks_and_follow_the_game():
    game = bw.MoonBeans(2, tokens="tiny", seed=1)
    widget = game.widget
    widget.within = 2
    assert widget.ahead is None and widget.view["chances"]["rows"] == []
    assert rows_of(widget)["Monster"]["fraction"] == "388/735"
    game.flip(0)
    assert rows_of(widget)["Pair"]["value"] == float(game.chance("pair", within=2))
    assert not game.aided
    widget.within = 1
    assert len(widget.view["chances"]["rows"]) == 4 and not widget.view["chances"]["awaited"]


def test_a_move_in_mid_thought_drops_the_old_question():
    game = bw.Jumble(3, seed=1)
    widget = game.widget
    widget.within = 10
    assert click(widget, "think") is None
    game.roll(["red", "green", "red"])
    row = rows_of(widget)["Fifth card"]
    assert row["value"] == pytest.approx(float(game.chance("finish", 1, within=10)))
    assert "/" not in row["fraction"]


def test_a_guess_is_not_given_away():
    widget = bw.Jumble(seed=1).widget
    widget.show_chances, widget.within = "guess", 3
    think(widget)
    assert widget.ahead is None and widget.view["chances"]["awaited"] == []
    assert click(widget, "guess", text="1/2") is None
    assert rows_of(widget)["Wild Hand"]["fraction"] == "91/216"


def test_a_game_of_ones_own_looks_ahead_to_its_end():
    game = bw.Game(Pig(8), 1)
    game.widget.within = 2
    assert rows_of(game.widget)["Game over"]["fraction"] == "5/12"
    game.play_out()
    assert game.widget.view["chances"]["awaited"] == []


def test_a_bad_number_of_turns():
    with pytest.raises(bw.BeanError, match="within cannot be set to 0"):
        bw.Jumble().widget.within = 0


def test_there_is_no_choice_of_turns_with_nothing_under_it():
    game = bw.Jumble(2, hands=[[], ["red"]])
    assert game.widget.view["chances"]["looks_ahead"]
    game.roll(["wild", "red"])
    assert not game.widget.view["chances"]["looks_ahead"]
