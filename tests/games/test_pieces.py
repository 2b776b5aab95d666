"""How a user's game looks and reads: pieces, a table of fields, `describe`, and faults."""

import base64
from xml.etree import ElementTree

import pytest

import beanwidgets as bw
from beanwidgets import pieces
from beanwidgets.boards.user_games.labels import plainly
from beanwidgets.games import Beanstalk, Pig, ShutTheBox

from ..widgets.clicking import click, think

TRICK = "<b>&"


def pig_with(**methods):
    return bw.Game(type("Pig", (Pig,), methods)(20), ["Ada", "Ben"], seed=1)


def drawn(game):
    return game.widget.view["table"]


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        (pieces.dice([2, 12, "red", None]), "Dice: 2, 12, red and not rolled"),
        (pieces.last_roll(), "Dice: not rolled"),
        (pieces.cards([TRICK, "7♥", None]), f"Cards: {TRICK}, 7♥ and face down"),
        (pieces.tiles(range(1, 5), down={2, 3}), "Tiles that are up: 1 and 4"),
        (pieces.score(0.1 + 0.2, of=2), "0.3 of 2"),
        (pieces.track(20, [4, 25], jumps={3: 11}), "Ada is on space 4. Ben is on space 20."),
    ],
)
def test_a_piece_is_a_picture_with_the_same_in_words(piece, words):
    (shown,) = drawn(pig_with(show=lambda self, s: piece))["pieces"]
    picture = ElementTree.fromstring(base64.b64decode(shown["picture"].split(",")[1]))
    assert shown["text"] == words and len(picture) > 0
    assert TRICK not in piece._repr_html_()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: pieces.score("Pot", 12), "number first"),
        (lambda: pieces.dice(range(10**9)), "120"),
        (lambda: pieces.track(0, [0]), "A track's end"),
        (lambda: pieces.track(9, [0], jumps=[3, 5]), "from: to"),
    ],
)
def test_a_slip_in_a_piece_is_explained(make, words):
    with pytest.raises(bw.BeanError, match=words):
        make()


def test_with_no_show_the_position_is_a_table_of_its_fields():
    fields = drawn(pig_with(show=bw.Rules.show))["fields"]
    assert dict(fields) == {"scores": "0, 0", "pot": "0", "seat": "0", "rolling": "False"}


def test_a_move_with_no_description_is_still_plain():
    moves = [("keep", (2, 6)), (1, 2), frozenset([3]), 0.1 + 0.2]
    assert list(map(plainly, moves)) == ["keep 2, 6", "1, 2", "3", "0.3"]


def test_describe_words_the_story_and_says_whose_roll_it_was():
    game = pig_with(chances=lambda self, s: {4: 1})
    game.play("roll")
    game.play("hold")
    assert list(game.history.to_frame()["words"]) == [
        "Ada chose “Roll”.",
        "Ada got a 4.",
        "Ada chose “Hold, and bank 4”.",
    ]


@pytest.mark.parametrize("method", ["show", "describe"])
def test_a_fault_in_drawing_is_one_line_and_stops_no_game(method):
    game = pig_with(**{method: lambda *_: 1 / 0})
    line, traceback = drawn(game)["problem"].split("\n", 1)
    assert method in line and "ZeroDivisionError" in line and "1 / 0" in traceback
    assert game.play_out().over


def test_a_fault_in_the_rules_is_one_line_before_its_traceback():
    game = pig_with(apply=lambda self, s, event: s.pots)
    line, traceback = click(game.widget, "play", move=0).split("\n", 1)
    assert "apply" in line and "AttributeError" in line and "s.pots" in traceback


@pytest.mark.parametrize(
    "rules", [Pig(12), Beanstalk(), ShutTheBox()], ids=lambda rules: type(rules).__name__
)
def test_our_examples_are_drawn_with_pieces_and_reviewed_by_name(rules):
    game = bw.Game(rules, ["Ada"], seed=2).play_out()
    assert {"dice", "piece"} <= {piece["kind"] for piece in drawn(game)["pieces"]}
    assert not any("Chance gave" in words for words in game.history.to_frame()["words"])


def test_a_review_says_whose_roll_it_was_and_what_it_compares_with():
    review = pig_with(legal_moves=lambda self, s: ["roll"]).play_out().review()
    think(review.widget)
    assert review.widget.view["yardstick"] == "Choices are compared with picking a move at random."
    rollers = {point.split(": ")[1].split(" got a ")[0] for point in review.turning_points}
    assert rollers and rollers <= {"Ada", "Ben"}
