"""A review must tell the story of the game, and tell it truly."""

import re

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.core.definition.review_hooks import Swing
from beanwidgets.jumble.accelerators import Accelerators as JumbleAccelerators
from beanwidgets.lab.review import words
from beanwidgets.lab.review.ledger import Ledger
from beanwidgets.lab.review.values import Decision
from beanwidgets.moonbeans import Dish, Forgetful, Menu, Perfect, Recipe
from beanwidgets.moonbeans.accelerators import Accelerators
from beanwidgets.moonbeans.presentation.turn_summaries import told_turn

from ..widgets.clicking import click, think

SMALL = {"R": 2, "B": 2, "G": 2, "M": 1}


def true_turns(game):
    """{turn number: seat 0's exact chance before and after it}, by forecasts alone."""
    line = game.record.now.line()
    starts = [m for m in line if m.state.phase == "flip" and not m.state.up]
    forecasts = [game.of(game.record.at(moment)).forecast() for moment in (*starts, line[-1])]
    assert all(forecast.exact for forecast in forecasts)
    wins = [forecast.win[0] for forecast in forecasts]
    return {turn: (wins[turn - 1], wins[turn]) for turn in range(1, len(wins))}


def told_turns(review):
    told = {}
    for point in review.refinement.finished().turning:
        chances = np.array([point.before, point.after])
        told[review.line[point.start].rounds + 1] = 1 - chances if point.seat else chances
    return told


@pytest.fixture(scope="module")
def small_games():
    bots = [Forgetful(2), Forgetful(3)]
    games = [bw.MoonBeans(bots, tokens=SMALL, seed=seed).play_out() for seed in range(25)]
    return [(game, true_turns(game)) for game in games]


def test_exact_turning_points_are_the_largest_whole_turns(small_games):
    for game, truth in small_games:
        sizes = sorted((abs(b - a) for a, b in truth.values() if abs(b - a) >= 0.02), reverse=True)
        told = told_turns(game.review())
        assert sorted((abs(b - a) for a, b in told.values()), reverse=True) == pytest.approx(
            sizes[:3]
        )
        assert all(chances == pytest.approx(truth[turn]) for turn, chances in told.items())


def test_sampled_turning_points_are_real_and_miss_no_large_one(small_games, monkeypatch):
    monkeypatch.setattr(Accelerators, "for_listing", lambda *_: "Sampled for this test.")
    fewer = 0
    for game, truth in small_games:
        review = game.review()
        told, sizes = told_turns(review), {turn: abs(b - a) for turn, (a, b) in truth.items()}
        assert not review.exact
        assert all(chances == pytest.approx(truth[t], abs=0.02) for t, chances in told.items())
        assert all(sizes[turn] > 0.01 for turn in told)
        least = min(sizes[turn] for turn in told) if len(told) == 3 else 0.03
        assert all(size < least + 0.03 for turn, size in sizes.items() if turn not in told)
        fewer += len(told) < 3
    assert fewer


def test_a_first_flip_that_changed_nothing_is_no_turning_point():
    game = bw.MoonBeans([Forgetful(2), Forgetful(8)], tokens="quick", seed=6).play_out()
    review = game.review()
    for turn, chances in told_turns(review).items():
        starts = [m for m in review.line if m.state.phase == "flip" and not m.state.up]
        for moment, chance in zip(starts[turn - 1 : turn + 1], chances, strict=False):
            runs = bw.simulate(game.of(game.record.at(moment)), 100_000, seed=9, from_here=True)
            assert chance == pytest.approx(runs.wins[0], abs=0.01)
    assert not any("94% to 98%" in point for point in review.turning_points)


def test_every_turning_point_names_what_happened_and_the_timeline_agrees_with_it():
    points = 0
    for seed in range(6):
        review = bw.MoonBeans([Forgetful(6)] * 2, tokens="quick", seed=seed).play_out().review()
        next(_ for _ in review.refinement.work() if review.refinement.findings.whole)
        unconfirmed = Ledger.of(review.line, review.refinement.findings.values.wins)
        for text, point in zip(
            review.turning_points, review.refinement.findings.turning, strict=True
        ):
            assert re.match(r"Turn \d+: .*(pair|recipe|missed|monster)", text)
            shown = review.values.wins[[point.start, point.end], point.seat]
            assert shown.tolist() == [point.before, point.after]
            points += 1
        assert review.ledger.own == pytest.approx(unconfirmed.own, abs=review.values.noise.max())
    assert points > 12


def test_a_game_that_was_never_in_doubt_has_no_turning_point():
    review = bw.MoonBeans([Perfect(), Forgetful(0)], tokens="sixty", seed=1).play_out().review()
    assert review.turning_points == [] and "No single turn" in review.widget.view["no_turning"]


@pytest.mark.parametrize(
    ("turns", "told", "marked"),
    [
        (
            [(0, 1), (3, 2)],
            "Ben missed, with a green and a red. "
            "This left Ada the red pair, worth 5 points, in slots 0 and 2.",
            (0, 2, 3),
        ),
        (
            [(0, 1), (2, 3)],
            "Ben missed, with a red and a green. "
            "This passed over the red pair, worth 5 points, in slots 0 and 2.",
            (0, 2, 3),
        ),
        (
            [(0, 2)],
            "Ada collected the red pair, for 5 points. "
            "It was a blind flip, and the chance of any pair was 1 in 6.",
            (0, 2),
        ),
        (
            [(0, 1), (3, 2), (2, 0)],
            "Ada collected the red pair, for 5 points, from memory.",
            (0, 2),
        ),
        (
            [(1, 3)],
            "Ada made the recipe Fizz, for 4 points. "
            "It was a blind flip, and the chance of any recipe was 1 in 3.",
            (1, 3),
        ),
        (
            [(0, 2), (1, 4), (3, 6)],
            "Ada woke a monster and gave back the red pair, losing 5 points. "
            "It was a blind flip, and the chance of a monster was 1 in 2.",
            (3, 6),
        ),
    ],
)
def test_a_turn_is_told_with_what_it_won_lost_or_gave_away(turns, told, marked):
    menus = [Menu("m", [Dish("Jam", {"red": 2}, 5)])] * 2
    recipes = [Recipe("Fizz", "BG", 4)] if turns == [(1, 3)] else []
    game = bw.MoonBeans(["Ada", "Ben"], layout="RBRGBGM", menus=menus, recipes=recipes, first=0)
    for slots in turns:
        before = len(game.history)
        game.flip(*slots)
    found = told_turn(game.record, Swing(game.record.now.line(before), (len(turns) - 1) % 2, None))
    assert (found.words, found.marked) == (told, marked)


def test_a_swing_is_put_down_to_the_die_that_made_it():
    review = bw.Jumble(["Ada", "Ben", "Cy"], seed=8).play_out().review()
    assert review.turning_points[1].startswith("Round 10: Ben rolled a Wild Hand")
    remark = review.widget.view["turning"][1]
    assert review.widget.view["frames"][remark["frame"]]["marked"] == [1]


@pytest.mark.parametrize("sampled", [False, True])
def test_of_two_dice_that_drew_the_one_that_mattered_is_named(sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(JumbleAccelerators, "has_solver", lambda *_: False)
        monkeypatch.setattr(JumbleAccelerators, "for_listing", lambda *_: "Sampled for this test.")
    colors = bw.jumble.COLORS
    game = bw.Jumble(["Ada", "Ben", "Cy"], hands=[[], colors[:3], colors[:3]])
    game.roll([colors[0], colors[0], colors[3]])
    (told,) = game.review().turning_points
    assert told.startswith(f"Round 1: Cy drew {colors[3]} (the chance of rolling any new card was")
    assert ("from about" in told) == sampled


@pytest.mark.parametrize(
    ("loss", "error", "mistake", "told"),
    [
        (0.131, 0.066, False, "It is too close to tell whether slot 2 (not yet seen) was better."),
        (0.2, 0.066, True, "would have been about 70%, and not about 50%."),
        (1 / 3, 0, True, "seen): the chance to win would have been 83%, and not 50%."),
        (0.002, 0, True, "would have been 50.2%, and not 50.0%."),
    ],
)
def test_a_verdict_gives_the_two_chances_as_percentages(loss, error, mistake, told):
    record = bw.MoonBeans(first=0).record
    decision = Decision(0, 0, 1, 2, loss, error, mistake, win=0.5)
    assert words.verdict(record, record.now, decision).endswith(told)


def test_the_timeline_comes_first_and_is_then_refined():
    game = bw.MoonBeans(["Ada", Forgetful()], tokens="quick", seed=3).play_out()
    board, views = game.widget, []
    board.observe(lambda change: views.append(change.new), "view")
    click(board, "review")
    first = board.view
    assert first["refining"] and not first["ledger"] and board.working
    assert [frame["text"] for frame in first["frames"]][-1]
    think(board)
    assert not board.view["refining"] and len(board.view["frames"]) == len(first["frames"])
    assert board.view["ledger"] == [list(row) for row in game.review().ledger]
    assert any(view["ledger"] and view["refining"] for view in views)


def test_a_review_in_a_cell_is_shown_without_waiting_and_survives_an_interrupt(monkeypatch):
    game = bw.MoonBeans(tokens="quick", seed=3).play_out()
    review, wanted = game.review(), repr(game.review())
    assert "text/plain" in review._repr_mimebundle_()[0] and review.widget.view["refining"]
    with monkeypatch.context() as patch:

        def interrupt(*given):
            raise KeyboardInterrupt

        patch.setattr("beanwidgets.lab.review.turning.confirmed", interrupt)
        with pytest.raises(KeyboardInterrupt):
            repr(review)
    assert repr(review) == wanted
    think(review.widget)
    assert review.widget.view["turning"] and not review.widget.view["refining"]


@pytest.mark.parametrize("flips", [[(0, 2)], [(0, 1), (3, 2), (0, 2)]], ids=["unseen", "seen"])
def test_a_pair_that_lost_the_game_is_told_with_the_richer_one(flips):
    menu = Menu("m", [Dish("Custard", {"yellow": 2}, 3), Dish("Mint", {"green": 2}, 19)])
    game = bw.MoonBeans(["Ada", "Ben"], layout="YGYG", menus=[menu] * 2, recipes=[], first=0)
    for slots in flips:
        game.flip(*slots)
    points = game.play_out().review().turning_points
    (yellow,) = (point for point in points if "Ada collected the yellow pair" in point)
    assert "the green pair" in yellow and "worth 19 points" in yellow


@pytest.mark.parametrize(("faces", "luck"), [([5, 1], "lucky"), ([1, 5], "unlucky")])
def test_a_game_with_no_choice_in_it_was_luck(faces, luck):
    game = bw.Jumble(hands=[bw.jumble.COLORS[:4]] * 2)
    game.roll(faces)
    assert game.review().answer == f"It was luck: you were {luck}, and you had no choice to make."


class PickAHand(bw.Rules):
    """Whoever starts wins by picking left."""

    def start(self, players):
        return ""

    def to_act(self, s):
        return 0

    def legal_moves(self, s):
        return ["left", "right"]

    def apply(self, s, event):
        return event

    def winners(self, s):
        return {"": [], "left": [0], "right": [1]}[s]


@pytest.mark.parametrize(
    ("move", "effect"), [("left", "beat picking at random"), ("right", "hurt")]
)
def test_a_game_with_no_luck_in_it_was_the_player(move, effect):
    game = bw.Game(PickAHand(), ["Ada", "Ben"])
    game.play(move)
    assert game.review().answer == (
        f"It was mostly Ada's own play: luck played no clear part, and Ada's choices {effect}."
    )


def test_a_win_that_was_likely_from_the_start_is_not_put_down_to_luck():
    game = bw.Jumble(hands=[bw.jumble.COLORS[:4], []])
    start = game.forecast().win[0]
    game.roll([5, 1])
    assert game.review().answer.startswith(f"The odds were with you from the start ({start:.0%}): ")


class PickACoin(PickAHand):
    """Each move is a coin's chance of heads, in tenths."""

    seats = (1,)

    def to_act(self, s):
        return None if s else 0

    def legal_moves(self, s):
        return [1, 7, 9]

    def chances(self, s):
        return {"heads": s, "tails": 10 - s}

    def winners(self, s):
        return [0] if s == "heads" else []

    def over(self, s):
        return s in ("heads", "tails")


def test_a_move_that_helped_and_was_not_the_best_is_told_as_both():
    game = bw.Game(PickACoin(), ["Ada"], seed=1)
    game.play(7)
    assert game.review().turning_points[0].endswith("from 57% to 70%. Better still was 9.")


def test_a_move_is_in_the_round_of_the_roll_that_it_leads_to():
    game = bw.Game(bw.games.Pig(20), ["Ada"], seed=1)
    for _ in range(2):
        game.play("roll")
    line, hooks = game.record.now.line(), game.record.definition.review_hooks
    assert [hooks.round_of(Swing(line[i : i + 2], 0, None)) for i in range(4)] == [1, 1, 2, 2]
