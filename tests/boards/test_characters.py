"""Bots are characters on a board, and keep their own names in Python."""

import json
from itertools import pairwise

import pytest

import beanwidgets as bw
from beanwidgets.boards.board.activity import Board
from beanwidgets.boards.board.help import HelpSettings
from beanwidgets.core.activity import AT_THE_KEYBOARD

from ..widgets.clicking import click, think


def names(view):
    return [player["name"] for player in view["players"]]


def test_the_board_names_the_character_and_python_names_the_bot(tmp_path):
    game = bw.Jumble(["You", bw.jumble.Leader(), bw.jumble.Leader()], seed=1)
    board = game.widget
    click(board, "roll", faces=["red", "green", "yellow"])
    assert board.view["last"] == "You drew red. Fudge drew green. Fudge 2 drew yellow."
    game.save(tmp_path / "game.json")
    assert game.players == bw.load(tmp_path / "game.json").players == ("You", "Leader", "Leader 2")
    assert "Fudge" not in (tmp_path / "game.json").read_text()


def test_no_sentence_of_a_game_or_its_review_uses_both_names():
    game = bw.Jumble(["You", bw.jumble.Random(), bw.jumble.Random()], seed=3)
    board = game.widget
    think(board)
    assert board.forecast["method"] == "Exact. People are taken to play as Fudge."
    game.play_out()
    think(board)
    told = [board.view["status"], board.view["frames"], board.view["chances"], board.forecast]
    click(board, "review")
    told += [value for key, value in board.view.items() if key != "players"]
    assert "Pip 2" in json.dumps(told) and "Random" not in json.dumps(told)
    assert click(board, "branch", at=3) is None
    assert board.branch.players == game.players


def test_a_person_and_a_users_bot_keep_their_names():
    def Pip(state):
        return state.legal_moves

    view = bw.Jumble([bw.jumble.Leader(), "Fudge", Pip, bw.jumble.Random()]).widget.view
    assert names(view) == ["Fudge 2", "Fudge", "Pip", "Pip 2"]
    faces = [player["character"] and player["character"]["face"] for player in view["players"]]
    assert faces == ["bear", None, "robot", "chick"]


def test_a_lessons_table_has_characters_too():
    view = Board(bw.Jumble(), set_for=HelpSettings()).view(AT_THE_KEYBOARD)
    assert names(view) == ["You", "Fudge"] and view["players"][1]["character"]["face"] == "bear"


def test_any_memory_has_a_character_who_says_how_long_it_is():
    character = bw.MoonBeans(["You", bw.moonbeans.Forgetful(40)]).widget.view["players"][1]
    assert character["character"]["about"] == "Remembers the last 40 flips."


@pytest.mark.parametrize("kind", [bw.Jumble, bw.MoonBeans])
def test_every_bot_on_offer_has_its_own_name_and_the_levels_rise(kind):
    cast = list(kind().widget.view["setup"]["cast"].values())
    assert len({one["name"] for one in cast}) == len({one["face"] for one in cast}) == len(cast)
    assert all(0 < easier["stars"] <= harder["stars"] for easier, harder in pairwise(cast))


def test_a_harder_jumble_character_wins_more_often():
    rivals = [bw.jumble.Leader()] * 2
    wins = [
        bw.Jumble([bot, *rivals]).forecast().win[0] for bot in bw.Jumble.own_definition.bots.offered
    ]
    assert wins[0] < wins[1] < wins[2]


def test_a_long_name_is_short_in_sentences_and_whole_in_the_next_game():
    names_given = ["Maximiliana Wolfeschlegelsteinhausen", "Maximiliana Wolfeschlegelsteinberger"]
    game = bw.Jumble(names_given)
    view = game.widget.view
    assert names(view) == ["Maximiliana Wolfesch…", "Maximiliana Wolfesch… 2"]
    click(game.widget, "new", players=view["setup"]["players"], settings={})
    assert list(game.players) == names_given


def test_a_character_who_cannot_sit_at_a_table_is_named_in_the_refusal():
    players = [{"name": "", "bot": "Optimal"}] * 4
    error = click(
        bw.Jumble().widget, "new", players=players, settings={"colors": 7, "advanced": True}
    )
    assert error.startswith("Ginger needs a table that can be solved.")
    assert error.endswith("Use Fudge.")
