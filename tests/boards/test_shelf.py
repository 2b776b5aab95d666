"""The title screen's side of the conversation."""

import pytest

import beanwidgets as bw
from beanwidgets.boards.board.widget import ShelfWidget
from beanwidgets.boards.views import ShelfView
from beanwidgets.core.activity import Refused, Viewer
from beanwidgets.core.commands import fits

from ..widgets.clicking import click, think

ADA, PIP = {"name": "Ada", "bot": None}, {"name": "", "bot": "Random"}


@pytest.fixture
def shelf():
    return ShelfWidget(bw.Jumble(), bw.MoonBeans())


def on_the_board(shelf, action, **details):
    return click(shelf, action, rev=shelf.view["board"]["rev"], **details)


def test_a_game_is_started_played_put_away_and_gone_back_to(shelf):
    assert [game["under_way"] for game in shelf.view["games"]] == [False, False]
    assert fits(shelf.view, ShelfView) and not shelf.working
    assert click(shelf, "start", place=0, players=[ADA, PIP], settings={"advanced": True}) is None
    on_the_board(shelf, "roll", faces=["red", "red"])
    assert shelf.view["board"]["last"] == "Ada rolled red, cancelled. Pip rolled red, cancelled."
    think(shelf)
    assert shelf.forecast["method"].startswith("Exact") and fits(shelf.view, ShelfView)

    click(shelf, "put_away")
    assert [game["under_way"] for game in shelf.view["games"]] == [True, False]
    assert shelf.forecast is None and click(shelf, "roll", rev=1) is None
    click(shelf, "go_back", place=0)
    assert shelf.view["board"]["table"]["round"] == 1 and shelf.view["board"]["frames"] == []


def test_starting_again_leaves_a_review_and_keeps_the_old_game_on_offer(shelf):
    click(shelf, "start", place=0, players=[ADA], settings={})
    shelf.activity.boards[0].game.play_out()
    on_the_board(shelf, "review")
    click(shelf, "put_away")
    click(shelf, "start", place=0, players=[ADA, PIP], settings={})
    board = shelf.view["board"]
    assert board["turn"] == "roll" and board["earlier"]["games"][0].startswith("Ada: finished")


def test_a_table_that_cannot_be_set_stays_on_the_title_screen(shelf):
    assert "Two players are called" in click(
        shelf, "start", place=1, players=[ADA] * 2, settings={}
    )
    assert "not on offer" in click(shelf, "go_back", place=2)
    assert shelf.view["board"] is None
    with pytest.raises(Refused):
        shelf.activity.handle(Viewer(frozenset([0])), {"action": "go_back", "place": 0})


def test_a_setting_follows_the_player_from_game_to_game(shelf):
    click(shelf, "start", place=0, players=[ADA], settings={})
    shelf.show_chances = False
    click(shelf, "put_away")
    click(shelf, "start", place=1, players=[ADA], settings={"tokens": "tiny"})
    assert shelf.view["board"]["chances"] is None
