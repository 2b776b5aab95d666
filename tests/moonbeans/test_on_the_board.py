"""What the board says of pairs, dishes, the monster's price and the memory aid."""

import random
from collections import Counter
from itertools import permutations

import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import Dish, Menu, Perfect

MENU = Menu(
    "Tea",
    [
        Dish("Jam", {"red": 2, "blue": 1}, 7, 1),
        Dish("Ice", {"blue": 2}, 2, 2),
        Dish("Pie", {"red": 1, "green": 2}, 5, 1),
    ],
)


def game_after(layout, *slots):
    game = bw.MoonBeans(1, layout=layout, menus=[MENU], recipes=[])
    for slot in slots:
        game.flip(slot)
    return game


def test_pairs_are_counted_by_sort():
    table = game_after("BBRRBBCGYY", *range(8)).widget.view["table"]
    assert table["pairs"] == [[("red", "red", 1), ("blue", "blue", 2), ("chameleon", "green", 1)]]


def test_spare_beans_count_towards_each_dish_that_has_room():
    assert game_after("RRBBYY", 0, 1).widget.view["table"]["towards"] == [["110", "00", "100"]]
    # The jam is made, and can be made only once. One blue is over.
    assert game_after("RRBBYY", *range(4)).widget.view["table"]["towards"] == [["000", "10", "000"]]
    assert game_after("CYBB", 0, 1).widget.view["table"]["towards"] == [["100", "10", "100"]]


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ("CRBB", "A chameleon matches any bean, so Player 1 collected it with red!"),
        ("RCBB", "A chameleon matches any bean, so Player 1 collected it with red!"),
        ("CCBB", "Player 1 collected two chameleons! Each can stand for any bean."),
    ],
)
def test_a_chameleon_pair_says_what_happened(layout, words):
    game = game_after(layout, 0, 1)
    assert game.record.tell(game.record.now).startswith(words)


def test_a_pairs_cost_names_the_dish_that_goes():
    view = game_after("RRBBYYMGG", *range(8)).widget.view
    costs = {
        pair[0]: cost for pair, cost in zip(view["moves"], view["extras"]["costs"], strict=True)
    }
    assert costs == {
        "red": {"points": 5, "dishes": ["Jam"], "instead": ["Ice"]},
        "blue": {"points": 7, "dishes": ["Jam"], "instead": []},
        "yellow": {"points": 0, "dishes": [], "instead": []},
    }


def test_each_cost_is_what_giving_that_pair_back_really_loses():
    checked = 0
    for seed in range(4):
        game = bw.MoonBeans(2, seed=seed, tokens="sixty")
        while not game.over:
            if game.state.phase == "give_back":
                seat, costs = game.to_act, game.copy().widget.view["extras"]["costs"]
                for pair, cost in zip(game.legal_moves, costs, strict=True):
                    after = game.copy()
                    after.give_back(pair)
                    if after.state.phase == "flip":  # Two monsters take two pairs.
                        assert game.scores[seat] - after.scores[seat] == cost["points"]
                        checked += 1
            game.play(Perfect()(game.state)[0])
    assert checked > 10


def test_the_aid_marks_nothing_while_all_tokens_are_alike():
    board = bw.MoonBeans(1).widget
    board.memory_aid = True
    aid = board.view["extras"]["aid"]
    assert (aid["marked"], aid["usual"], len(aid["row_of"])) == ([], "12%", 78)


def test_the_aids_numbers_are_right_by_brute_force():
    game = game_after("RGBRGBM", 0, 1, 2)
    game.widget.memory_aid = True
    aid = game.widget.view["extras"]["aid"]
    assert aid["marked"] == [] and aid["usual"] == "25%"
    orders = list(permutations("RGBM"))
    pairs = Counter(
        slot for order in orders for slot, kind in enumerate(("R", "G", "", *order)) if kind == "B"
    )
    for slot, place in aid["row_of"].items():
        row = aid["rows"][place]
        assert row["value"] == pairs[int(slot)] / len(orders) and row["working"]
    assert aid["rows"][aid["row_of"]["0"]]["question"].startswith("This token is red.")


def test_the_aid_marks_a_known_partner_and_no_hopeless_token():
    game = game_after("RGBRGBM", 0, 1, 3)
    game.widget.memory_aid = True
    aid = game.widget.view["extras"]["aid"]
    assert (aid["marked"], aid["rows"][aid["row_of"]["0"]]["label"]) == ([0], "100%")


def test_the_aid_says_when_a_recipe_is_sure_and_so_a_pair_is_not():
    game = bw.MoonBeans(1, layout="RGBYRGBY", recipes=[bw.moonbeans.Recipe("Potion", "RB", 3)])
    game.flip(0, 1)
    game.flip(2, 3)
    game.widget.memory_aid = True
    aid = game.widget.view["extras"]["aid"]
    assert (aid["recipes"], aid["marked"]) == ([0, 2], [1, 3])
    assert "sure to make a recipe" in aid["rows"][aid["row_of"]["0"]]["note"]


def test_a_chance_says_when_it_ignores_a_known_partner():
    assert "memory" not in game_after("RGRGBB").chance("pair").explain()
    game = game_after("RGRGBB", 0, 1, 2)
    at_random = game.chance("pair")
    assert repr(at_random) == "1/5 = 20.0%, flipping at random, with no use of memory"
    assert str(at_random) == "1/5" and "slots=" in at_random._repr_html_()
    assert repr(game.chance("pair", slots=[0])) == "1 = 100%"


@pytest.mark.parametrize("tokens", ["tiny", "quick", "standard"])
def test_the_panel_shares_rows_only_between_positions_that_have_the_same(tokens):
    chance = random.Random(1)
    for seed in range(3):
        game = bw.MoonBeans(2, tokens=tokens, seed=seed)
        for _ in range(150):
            if game.over:
                break
            rows = game.record.definition.questions.coming(game.record, None, memory_aid=False).rows
            for row, event in zip(rows, ("pair", "recipe", "monster", "miss"), strict=False):
                assert (row.chance, vars(row.chance)) == (own := game.chance(event), vars(own))
            game.play(chance.choice(game.legal_moves))


def test_a_pair_is_told_with_why_it_scored_what_it_did():
    menu = Menu("Tea", [Dish("Jam", {"red": 2, "blue": 1}, 8)])
    game, told = bw.MoonBeans(1, layout="RRGGCYBB", menus=[menu], recipes=[]), []
    for slots in ((0, 1), (2, 3), (4, 5)):
        game.flip(*slots)
        told.append(game.record.tell(game.record.now).split("! ")[1])
    assert told == [
        "No points yet: Jam also needs blue.",
        "No points: no dish on the menu can use it.",
        "That serves Jam, for 8 points more.",
    ]
    card = game.scorecard(0)
    assert card.stand_ins == "A chameleon stood for blue in Jam."
    assert card.stand_ins in card._repr_html_() and "2 green" in card._repr_html_()


def test_the_board_says_what_is_left_by_kind():
    left = game_after("RRBBBBM", 0, 1, 2).widget.view["table"]["left"]
    assert dict(left) == {"blue": 4, "monster": 1}
