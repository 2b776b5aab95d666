"""The title screen's side of the conversation."""

import pytest

import beanwidgets as bw
from beanwidgets.core.activity import Refused, Viewer
from beanwidgets.core.commands import fits
from beanwidgets.play.views import GamePickerView

from ..widgets.clicking import click, think
from ..widgets.picker import GamePickerWidget

ADA, PIP = {"name": "Ada", "bot": None}, {"name": "", "bot": "Random"}


@pytest.fixture
def picker():
    return GamePickerWidget(bw.Jumble(), bw.MoonBeans())


def on_the_board(picker, action, **details):
    return click(picker, action, rev=picker.view["board"]["rev"], **details)


def test_a_game_is_started_played_put_away_and_gone_back_to(picker):
    assert [game["under_way"] for game in picker.view["games"]] == [False, False]
    assert fits(picker.view, GamePickerView) and not picker.working
    assert click(picker, "start", place=0, players=[ADA, PIP], settings={"advanced": True}) is None
    on_the_board(picker, "roll", faces=["red", "red"])
    assert picker.view["board"]["last"] == "Ada rolled red, cancelled. Pip rolled red, cancelled."
    think(picker)
    assert picker.forecast["method"].startswith("Exact") and fits(picker.view, GamePickerView)

    click(picker, "put_away")
    assert [game["under_way"] for game in picker.view["games"]] == [True, False]
    assert picker.forecast is None and click(picker, "roll", rev=1) is None
    click(picker, "go_back", place=0)
    assert picker.view["board"]["table"]["round"] == 1 and picker.view["board"]["frames"] == []


def test_starting_again_leaves_a_review_and_keeps_the_old_game_on_offer(picker):
    click(picker, "start", place=0, players=[ADA], settings={})
    picker.activity.boards[0].game.play_out()
    on_the_board(picker, "review")
    click(picker, "put_away")
    click(picker, "start", place=0, players=[ADA, PIP], settings={})
    board = picker.view["board"]
    assert board["turn"] == "roll" and board["earlier"]["games"][0].startswith("Ada: finished")


def test_a_table_that_cannot_be_set_stays_on_the_title_screen(picker):
    assert "Two players are called" in click(
        picker, "start", place=1, players=[ADA] * 2, settings={}
    )
    assert "not on offer" in click(picker, "go_back", place=2)
    assert picker.view["board"] is None
    with pytest.raises(Refused):
        picker.activity.handle(Viewer(frozenset([0])), {"action": "go_back", "place": 0})


def test_a_setting_follows_the_player_from_game_to_game(picker):
    click(picker, "start", place=0, players=[ADA], settings={})
    picker.show_chances = False
    click(picker, "put_away")
    click(picker, "start", place=1, players=[ADA], settings={"tokens": "tiny"})
    assert picker.view["board"]["chances"] is None


def test_a_result_is_sent_once_the_game_ends_and_an_undo_keeps_its_id(picker):
    click(picker, "start", place=0, players=[ADA, PIP], settings={})
    game = picker.activity.boards[0].game
    assert picker.view["result"] is None
    game.play_out()
    first = picker.view["result"]
    assert first["winners"] == list(game.winners)
    game.undo()
    assert picker.view["result"] is None
    game.play_out()
    assert picker.view["result"]["id"] == first["id"]
    click(picker, "start", place=0, players=[ADA, PIP], settings={})
    game.play_out()
    assert picker.view["result"]["id"] != first["id"]


def test_a_puzzle_is_opened_answered_and_put_away(picker):
    assert "not on offer" in click(picker, "open_puzzle", puzzle="no such")
    click(picker, "open_puzzle", puzzle=picker.view["puzzles"][0]["id"])
    click(picker, "answer", answer="1/2")
    assert picker.view["board"]["solved"] and fits(picker.view, GamePickerView)
    click(picker, "put_away")
    assert picker.view["board"] is None and len(picker.view["puzzles"]) == len(bw.puzzle())
