"""Each rule and ruling of Moon Beans."""

from collections import Counter

import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import (
    Dish,
    Expert,
    Forgetful,
    Menu,
    Perfect,
    Random,
    Recipe,
    read_menus,
    read_recipes,
)
from beanwidgets.moonbeans.rules.events import StartRoll

MENU = Menu("Test", [Dish("Reds", {"red": 2}, 5, 4), Dish("Blues", {"blue": 2}, 2, 4)])
RB, RG, BG, RY = (Recipe(beans, beans, n) for n, beans in enumerate(["RB", "RG", "BG", "RY"], 1))


def stacked(layout, players=2, recipes=(), **settings):
    menus = [MENU] * 6
    return bw.MoonBeans(players, layout=layout, recipes=recipes, menus=menus, first=0, **settings)


@pytest.mark.parametrize(
    ("name", "total", "chameleons", "monsters"),
    [
        ("standard", 78, 2, 4),
        ("eighty", 80, 4, 4),
        ("sixty", 60, 2, 4),
        ("quick", 25, 1, 2),
        ("tiny", 7, 0, 1),
    ],
)
def test_presets(name, total, chameleons, monsters):
    game = bw.MoonBeans(2, tokens=name)
    assert game.slots == tuple(range(total))
    assert (game.pool["chameleon"], game.pool["M"]) == (chameleons, monsters)
    assert Counter(game.peek().values()) == game.pool


def test_the_deal_gives_different_menus_and_three_recipes():
    game = bw.MoonBeans(6, seed=1)
    assert set(game.menus) == set(read_menus())
    assert (len(game.recipes), len(game.state.deck)) == (3, 33)


def test_the_built_in_cards():
    recipes, standard = read_recipes(), bw.moonbeans.PRESETS["standard"]
    assert len({r.beans for r in recipes}) == len({r.name for r in recipes}) == 36
    by_ways = sorted({(standard[r.beans[0]] * standard[r.beans[1]], r.points) for r in recipes})
    assert by_ways == [(16, 5), (32, 4), (64, 3)]
    assert len({menu.name for menu in read_menus()}) == 6


def test_the_highest_roll_starts_and_ties_roll_again():
    ties = 0
    for seed in range(40):
        game = bw.MoonBeans(4, tokens="tiny", seed=seed)
        rolls = [event for event in game.history if isinstance(event, StartRoll)]
        rollers = [0, 1, 2, 3]
        while len(rollers) > 1:
            now, rolls = rolls[: len(rollers)], rolls[len(rollers) :]
            assert [roll.seat for roll in now] == rollers
            rollers = [roll.seat for roll in now if roll.pips == max(r.pips for r in now)]
            ties += len(rollers) > 1
        assert (rolls, game.to_act) == ([], rollers[0])
    assert ties


def test_a_pair_is_kept_leaves_a_gap_and_passes_the_turn():
    game = stacked("RBRB")
    game.flip(0)
    assert (game.face_up, game.slots, game.seen, game.pool["red"]) == (0, (1, 2, 3), {0: "red"}, 2)
    game.flip(2)
    assert game.pairs == ((("red", "red"),), ())
    assert (game.slots, game.seen, game.to_act, game.turn, game.scores) == (
        (1, 3),
        {},
        1,
        1,
        (5, 0),
    )


def test_a_miss_is_turned_back():
    game = stacked("RBRB")
    game.flip(0, 1)
    assert (game.slots, game.seen, game.to_act) == ((0, 1, 2, 3), {0: "red", 1: "blue"}, 1)


def test_a_recipe_takes_only_the_card_and_is_replaced_until_the_deck_runs_out():
    game = stacked("RBGYRR", recipes=[RB, RG, BG, RY], go_again=True)
    game.flip(2, 0)
    assert (game.recipes, game.scores, len(game.slots), game.to_act) == ((RB, RY, BG), (2, 0), 6, 1)
    game.flip(0, 1)
    assert game.recipes == (RY, BG)


def test_recipes_that_the_pool_cannot_make_are_left_out():
    assert stacked("RBRB", recipes=[RG, RB, RY]).recipes == (RB,)


@pytest.mark.parametrize(
    ("slots", "pair"), [((0, 2), ("chameleon", "red")), ((0, 1), ("chameleon",) * 2)]
)
def test_a_chameleon_pairs_with_anything_and_counts_as_any_bean(slots, pair):
    game = stacked("CCRBBR", recipes=[RB])
    game.flip(*slots)
    assert (game.pairs[0], game.recipes, game.scores) == ((pair,), (RB,), (5, 0))


def test_with_a_chameleon_only_the_monster_acts():
    game = stacked("CMRR")
    game.flip(0, 1)
    assert (game.pool, game.pairs, game.seen) == ({"red": 2, "chameleon": 1}, ((), ()), {})


def test_the_game_ends_when_no_pair_is_left_and_leftovers_score_nothing():
    game = stacked("CRRBM")
    game.flip(0, 1)
    assert (game.over, game.winners, game.slots, game.scores) == (True, (0,), (2, 3, 4), (5, 0))


def test_after_a_monster_the_second_flip_still_happens():
    game = stacked("MRR")
    game.flip(0)
    assert (game.to_act, game.legal_moves, game.pool["monster"]) == (0, [1, 2], 1)


def test_one_sort_of_pair_goes_back_unasked_into_the_lowest_empty_slots():
    game = stacked("MBRRRRB", players=1)
    game.flip(4, 5)
    game.flip(2, 3)
    game.flip(0, 1)
    assert (game.slots, game.pairs, game.seen) == ((0, 1, 2, 6), ((("red", "red"),),), {})
    assert Counter(game.peek().values()) == {"red": 2, "blue": 2}


def test_two_monsters_each_cost_a_pair_of_the_players_choice_with_one_shuffle():
    game = stacked("RRBBGGMMYY", players=1)
    for slot in (0, 2, 4, 6):
        game.flip(slot, slot + 1)
    assert game.legal_moves == [("blue", "blue"), ("green", "green"), ("red", "red")]
    assert Perfect()(game.state) == [("green", "green")]
    for move in (lambda: game.flip(8), lambda: game.give_back("yellow"), lambda: game.play(8)):
        with pytest.raises(bw.IllegalMove):
            move()
    game.give_back(("G", "G"))
    game.give_back("blue")
    assert (game.pairs, game.turn) == (((("red", "red"),),), 4)
    assert [type(event).__name__ for event in game.history].count("Shuffle") == 1


def test_a_monster_shuffles_even_when_no_pair_goes_back():
    layouts = set()
    for seed in range(60):
        game = stacked("MRRB", seed=seed)
        game.flip(0, 1)
        layouts.add(tuple(game.peek().values()))
    assert len(layouts) == 3


def test_equal_top_scores_share_the_win():
    game = stacked("RRRR")
    game.flip(0, 1)
    game.flip(2, 3)
    assert game.winners == (0, 1)


def test_go_again_gives_another_turn_after_a_pair():
    game = stacked("RRBB", go_again=True)
    game.flip(0, 1)
    assert (game.to_act, game.turn) == (0, 1)


def test_play_stops_at_ten_thousand_turns():
    game = stacked("RBRB", players=[lambda state: state.legal_moves[0]]).play_out()
    assert (game.over, game.unfinished, game.winners, game.turn) == (True, True, (), 10_000)


def test_perfect_takes_a_pair_then_the_richest_recipe_then_an_unseen_token():
    game = stacked("RBGYRBGY", recipes=[RB, BG])
    game.flip(0, 3)
    assert Perfect()(game.state) == [1, 2, 4, 5, 6, 7]
    game.flip(2, 3)
    game.flip(1)
    assert Perfect()(game.state) == [2]
    game.flip(3)
    assert Perfect()(game.state) == [1, 2]
    game.flip(5)
    assert Perfect()(game.state) == [1]


@pytest.mark.parametrize(("k", "moves"), [(4, [0, 3]), (3, [0, 4, 5]), (0, [0, 1, 2, 3, 4, 5])])
def test_forgetful_remembers_exactly_k_flips(k, moves):
    game = stacked("RBGRBG")
    game.flip(0, 1)
    game.flip(2, 3)
    assert Forgetful(k)(game.state) == moves


def test_forgetful_counts_flips_before_the_one_face_up():
    game = stacked("RBGRBG")
    game.flip(0, 1)
    game.flip(3)
    assert Forgetful(2)(game.state) == [0]
    assert Forgetful(1)(game.state) == [0, 2, 4, 5]
    assert Random()(game.state) == [0, 1, 2, 4, 5]


def test_expert_gives_nothing_away_with_a_hopeless_second_flip():
    game = bw.MoonBeans(2, layout="RYOGBVK" * 8, recipes=[], first=0)
    for slot in (0, 2):
        game.flip(slot, slot + 1)
    game.flip(4)
    assert set(Expert()(game.state)) <= set(game.seen)


def test_experts_finish_a_game_among_themselves():
    game = bw.MoonBeans([Expert()] * 3, tokens="quick", go_again=True, seed=1).play_out()
    assert game.winners


def test_undo_and_peek_mark_a_game_as_aided():
    undone, peeked = stacked("RBRB"), stacked("RBRB")
    assert not undone.scorecard(0).aided
    undone.flip(0)
    undone.undo()
    peeked.peek()
    assert undone.scorecard(0).aided and peeked.aided


@pytest.mark.parametrize(
    "slots", [(), (0, 0), (9,), (-1,), (0, 9), (0, 1, 2), ("0",), (True,), (4,)]
)
def test_a_bad_flip_changes_nothing(slots):
    game = stacked("RBRBGG")
    game.flip(4, 5)
    before = game.state
    with pytest.raises(bw.IllegalMove):
        game.flip(*slots)
    assert game.state == before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: bw.MoonBeans(7), "1 to 6 players"),
        (lambda: bw.MoonBeans(tokens="standrd"), "Did you mean 'standard'"),
        (lambda: bw.MoonBeans(tokens={"red": 1, "monster": 2}), "No pair"),
        (lambda: bw.MoonBeans(tokens={"red": 10**9}), "0 to 120"),
        (lambda: bw.MoonBeans(tokens={"red": 100, "blue": 100}), "at most 120"),
        (lambda: bw.MoonBeans(layout=["red", "rde"]), "Did you mean 'red'"),
        (lambda: bw.MoonBeans(menus=[MENU]), "Each player needs a menu"),
        (lambda: bw.MoonBeans(recipes=[RB, RB]), "same two beans"),
        (lambda: bw.MoonBeans(first="Yuo"), "Did you mean 'You'"),
        (lambda: Recipe("x", ["red", "red"], 1), "two different"),
        (lambda: Recipe("x", ["red", "chameleon"], 1), "stands in"),
        (lambda: Dish("x", {"red": 1}, 10**6), "0 to 1,000"),
        (lambda: Menu("x", MENU.dishes * 9), "at most 16"),
        (lambda: Forgetful(-1), "whole number"),
    ],
)
def test_bad_settings_are_explained(make, words):
    with pytest.raises(bw.BeanError, match=words):
        make()
