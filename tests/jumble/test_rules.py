"""Each rule and ruling of Jelly Bean Jumble."""

from fractions import Fraction

import pytest

import beanwidgets as bw
from beanwidgets.jumble import COLORS, FACES, Leader, Random, Shout

FOUR = ["orange", "green", "red", "yellow"]


def test_a_missing_colour_is_drawn_and_a_held_one_does_nothing():
    game = bw.Jumble(2, hands=[[], ["red"]])
    game.roll(["green", "red"])
    assert game.hands == ({"green"}, {"red"})
    assert game.round == 1


def test_an_ordinary_die_maps_onto_the_faces():
    game = bw.Jumble(1)
    for number in (6, 1, 2, 3, 4, 5):
        game.roll([number])
    shown = [event.faces[0] for event in game.history[:6]]
    assert shown == ["wild", "orange", "green", "red", "yellow", "purple"]


def test_seat_0_calls_first_and_the_call_moves_left():
    game, callers = bw.Jumble(3), []
    for _ in range(4):
        callers.append(game.caller)
        game.roll(["red"] * 3)
    assert callers == [0, 1, 2, 0]


def test_draws_come_before_wild_hands_and_the_card_is_not_kept():
    game = bw.Jumble(2)
    game.roll(["wild", "red"])
    assert (game.to_act, game.legal_moves) == (0, [(1, "red")])
    game.grab("Player 2", "RED")
    assert game.hands == (set(), set())


def test_wild_hands_go_in_seat_order_from_the_caller_and_may_share_a_victim():
    game = bw.Jumble(3, hands=[[], ["red", "green"], []])
    game.roll(["red", "red", "red"])
    game.roll(["wild", "red", "wild"])
    assert (game.caller, game.to_act) == (1, 2)
    game.grab(1, "red")
    assert game.to_act == 0
    game.grab(1, "green")
    assert (game.hands[1], game.caller, game.to_act) == (set(), 2, None)


@pytest.mark.parametrize("grab_own", [False, True])
def test_a_wild_hand_does_nothing_when_no_opponent_has_a_card(grab_own):
    game = bw.Jumble(2, hands=[["red"], []], grab_own=grab_own)
    game.roll(["wild", "wild"])
    assert game.to_act == 1


def test_a_wild_hand_may_not_pass_or_take_its_own_card():
    game = bw.Jumble(2, hands=[["red"], ["green"]])
    game.roll(["wild", "green"])
    for move in (game.roll, game.step, lambda: game.grab(0, "red"), lambda: game.play(None)):
        with pytest.raises(bw.IllegalMove):
            move()
    assert game.legal_moves == [(1, "green")]


def test_grab_own_offers_the_owners_cards_too():
    game = bw.Jumble(2, hands=[["red"], ["green"]], grab_own=True)
    game.roll(["wild", "green"])
    assert game.legal_moves == Random()(game.state) == [(0, "red"), (1, "green")]
    assert Leader()(game.state) == [(1, "green")]


def test_the_fifth_card_wins_before_a_wild_hand():
    game = bw.Jumble(2, hands=[[], FOUR])
    game.roll(["wild", "purple"])
    assert (game.over, game.winners, game.legal_moves) == (True, (1,), [])
    assert game.history[-1] == Shout(1)


@pytest.mark.parametrize(
    ("faces", "sizes"),
    [
        (["red", "red", "green", "yellow"], (1, 1, 2, 2)),
        (["red", "red", "red", "green"], (1, 1, 1, 2)),
        (["red"] * 4, (1, 1, 1, 1)),
        (["wild", "wild", "red", "red"], (1, 1, 1, 1)),
    ],
)
def test_equal_rolls_cancel_in_the_advanced_game(faces, sizes):
    game = bw.Jumble(4, advanced=True, hands=[["purple"]] * 4)
    game.roll(faces)
    assert (game.scores, game.to_act) == (sizes, None)


def test_people_who_finish_together_wait_for_the_shout():
    game = bw.Jumble(["a", "b", Leader()], hands=[FOUR, FOUR, []])
    game.roll(["purple", "purple", "red"])
    assert (game.over, game.to_act) == (False, None)
    with pytest.raises(bw.IllegalMove, match="all five"):
        game.shout(2)
    assert {game.copy().play_out().winners} <= {(0,), (1,)}
    game.shout("b")
    assert game.winners == (1,)


def test_lots_are_drawn_evenly_when_a_bot_finishes_too():
    wins = 0
    for seed in range(400):
        game = bw.Jumble(hands=[FOUR, FOUR], seed=seed)
        game.roll(["purple", "purple"])
        wins += game.winners[0]
    assert 160 < wins < 240


def test_weights_are_exact_and_a_face_of_weight_zero_never_shows():
    die = dict(zip(COLORS, [0.1, 0.2, 0.3, Fraction(1, 5), 0.2], strict=True))
    game = bw.Jumble(2, die=die, hands=[["red"], []], seed=1)
    assert game.chance("draw") == Fraction(7, 10)
    assert all("wild" not in event.faces for event in game.play_out().history[:-1])
    assert bw.Jumble(die=dict.fromkeys(FACES, 1 / 6)).chance("wild") == Fraction(1, 6)


def test_leader_takes_from_every_opponent_with_the_most():
    game = bw.Jumble(4, hands=[FOUR, ["red"], ["red", "green"], ["red", "purple"]])
    game.roll(["wild", "red", "red", "red"])
    assert Leader()(game.state) == [(2, "green"), (2, "red"), (3, "red"), (3, "purple")]


def test_bots_answer_at_once_only_with_a_person_at_the_table():
    game = bw.Jumble(hands=[["red"], []])
    game.roll(["red", "wild"])
    assert game.scores == (0, 0)
    bots = bw.Jumble([Leader(), Leader()], hands=[["red"], ["red"]], seed=0)
    assert bots.history == ()
    while bots.to_act is None:
        bots.step()
    events = len(bots.history)
    bots.step()
    assert len(bots.history) == events + 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"players": 5}, "1 to 4 players"),
        ({"players": []}, "1 to 4 players"),
        ({"players": True}, "must be a list"),
        ({"players": ["Al", "Al"]}, "different name"),
        ({"players": [Leader, "Al"]}, "brackets"),
        ({"players": [bw.moonbeans.Perfect()]}, "cannot play"),
        ({"die": {"red": 1}}, "roll more"),
        ({"die": dict.fromkeys(FACES, float("nan"))}, "0 or more"),
        ({"hands": [COLORS, []]}, "already won"),
        ({"hands": [["purpel"], []]}, "Did you mean 'purple'"),
        ({"hands": [[]]}, "one hand for each"),
        ({"advnced": True}, "Did you mean 'advanced'"),
        ({"advanced": "no"}, "True or False"),
        ({"seed": 1.5}, "whole number"),
    ],
)
def test_bad_settings_are_explained(settings, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.Jumble(**settings)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bw.Jumble().grab("red"), r"Give 'color' too. The form is grab\(player, color\)"),
        (lambda: bw.Jumble(2, True), r"too many values.* Jumble\(players, .*advanced=\.\.\., "),
        (lambda: bw.MoonBeans(recipes=[{"beans": "RB", "points": 1}]), "number 1: Give 'name'"),
    ],
)
def test_a_call_that_does_not_fit_is_shown_its_form(call, words):
    with pytest.raises(bw.BeanError, match=words):
        call()


@pytest.mark.parametrize("faces", [["red"], ["red", "bleu"], [0, 7], "red", 3, [True, True]])
def test_a_bad_roll_changes_nothing(faces):
    game = bw.Jumble()
    with pytest.raises(bw.IllegalMove):
        game.roll(faces)
    assert game.history == ()
