"""The chances panel, asked about one player."""

import pytest

import beanwidgets as bw

from ..widgets.clicking import click, think


def counts(board):
    return {row: (seen, mean) for row, seen, mean in board.view["chances"]["counts"]}


def test_the_next_roll_and_the_next_three_of_any_player():
    game = bw.Jumble(["You", bw.jumble.Leader()], hands=[[], ["red", "green", "yellow"]])
    board = game.widget
    assert board.view["chances"]["rows"][0]["fraction"] == "5/6"
    board.chances_for = 1
    panel = board.view["chances"]
    assert (panel["heading"], panel["rows"][0]["fraction"]) == ("Fudge's next roll", "1/3")
    board.within = 3
    think(board)
    assert board.ahead["seat"] == 1
    assert board.ahead["rows"][0]["value"] == pytest.approx(float(game.chance("draw", 1, within=3)))


def test_each_players_die_is_counted_against_its_own_weights():
    loaded = dict(zip(bw.jumble.FACES, [1, 1, 5, 1, 1, 1], strict=True))
    game = bw.Jumble(2, dice=[None, loaded])
    game.roll(["green", "red"])
    game.roll(["green", "red"])
    game.widget.chances_for = 1
    assert counts(game.widget)["red"] == (2, 1.0)
    assert counts(game.widget)["new card"] == (1, 0.9 + 0.4)


@pytest.mark.parametrize("game", [bw.Jumble(3, seed=1), bw.MoonBeans(3, tokens="quick", seed=1)])
def test_the_players_counts_add_up_to_the_tables(game):
    board = game.play_out().widget
    table, each = counts(board), []
    for seat in range(3):
        board.chances_for = seat
        each.append(counts(board))
    assert each[0] != each[1]
    for row, (seen, mean) in table.items():
        assert sum(one[row][0] for one in each) == seen
        assert sum(one[row][1] for one in each) == pytest.approx(mean)


def test_a_seat_that_has_gone_is_passed_over():
    board = bw.Jumble(3).widget
    board.chances_for = 2
    click(board, "new", players=[{"name": "Ada", "bot": None}], settings={})
    assert board.view["chances"]["heading"] == "Ada's next roll"


def test_picking_a_player_does_not_get_round_a_guess():
    board = bw.Jumble().widget
    board.show_chances, board.chances_for = "guess", 1
    assert board.view["chances"]["rows"] == []
