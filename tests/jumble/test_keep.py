"""`keep=True`: Leader's choice, and the cards that a Wild Hand brings."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.core import saves
from beanwidgets.jumble import Leader, Optimal, Random

FOUR = ["orange", "green", "red", "yellow"]
SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.mark.parametrize(
    ("hands", "taken"),
    [
        ([FOUR, ["red", "green"], ["purple"]], [(2, "purple")]),
        ([FOUR, ["red", "purple"], ["purple"]], [(1, "purple"), (2, "purple")]),
        ([FOUR, ["green", "red"], ["red"]], [(1, "green"), (1, "red")]),
        ([["red"], ["green", "red"], ["purple"]], [(1, "green")]),
        ([["red", "green"], ["green", "red"], ["purple"]], [(1, "green"), (1, "red")]),
    ],
)
def test_leader_takes_the_winning_card_or_else_one_of_the_leaders_that_it_lacks(hands, taken):
    game = bw.Jumble(3, keep=True, hands=hands)
    game.roll(["wild", hands[1][0], hands[2][0]])
    assert Leader()(game.state) == taken


def test_a_game_in_which_leader_passed_over_the_winning_card_replays_as_it_was():
    path = SAMPLES / "format-2" / "keep-with-the-first-leader.json"
    game = bw.load(path)
    assert (
        json.loads(saves.text_of(game.record))["events"] == json.loads(path.read_text())["events"]
    )
    moves = [(a.state, b.event.move) for a, b in pairwise(game.record.now.line()) if b.mover == 1]
    assert game.over and any(move not in Leader()(state) for state, move in moves)


@pytest.mark.parametrize(("keep", "versions"), [(False, [1, 1, 1]), (True, [1, 2, 2])])
def test_a_save_asks_for_the_newer_bots_only_where_they_play_differently(keep, versions):
    game = bw.Jumble([Random(), Leader(), Optimal()], colors=2, keep=keep)
    assert [bot["version"] for bot in saves.data_of(game.record)["players"]] == versions
