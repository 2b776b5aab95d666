"""`keep=True`: Leader's choice, and the cards that a Wild Hand brings."""

import json
import random
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.boards.board import chances_panel
from beanwidgets.boards.board.activity import Board
from beanwidgets.boards.board.help import HelpSettings
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.core.probability.forecast import finish
from beanwidgets.core.storage import saves
from beanwidgets.jumble import Leader

from ..games.variants import Keeper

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


def one_short(players=("You", Leader()), **options):  # noqa: B008
    hands = [FOUR, ["purple"], [], []][: len(players)]
    return bw.Jumble(list(players), hands=hands, **({"keep": True} | options))


def test_a_kept_card_counts_and_is_in_the_working():
    chance = one_short().chance("finish")
    assert chance == one_short().chance("draw") == Fraction(1, 3)
    assert chance.working[-1].sum == "1/6 + 1/6 = 1/3" and "as Fudge" in chance.question
    assert one_short("ABCD", advanced=True).chance("finish") == Fraction(250, 1296)
    assert one_short().chance("finish", 1) == 0


def test_a_card_that_a_subclass_lets_a_wild_hand_keep_counts_too():
    chance = one_short(keep=False, rules=Keeper).chance("finish")
    # Leader takes any card here, and the other player may have just drawn a second.
    assert chance == Fraction(1, 6) + Fraction(1, 6) * (Fraction(2, 6) + Fraction(4, 6) / 2)


def test_the_fifth_card_within_ten_rounds_is_what_play_gives():
    game = one_short()
    runs = bw.simulate(game, 20_000, seed=1).to_frame()
    finished = ((runs.length <= 10) & (runs.score_0 == 5)).mean()
    assert game.chance("finish", within=10) == pytest.approx(finished, abs=0.01)
    assert game.waiting_time("finish").cdf(10) == pytest.approx(0.85058405895, abs=1e-9)


def test_a_bot_that_answers_at_random_has_its_round_sampled():
    dice = random.Random(1)
    chance = one_short([lambda state: dice.choice(state.legal_moves), "Ben"]).chance("finish")
    assert not chance.exact and chance == pytest.approx(5 / 18, abs=2 * chance.error)


def test_a_guess_is_settled_and_a_card_is_counted_once_the_wild_hand_is_played():
    game = one_short(["Ada", "Ben"])
    game.guess("draw", 0.5)
    game.roll(["wild", "red"])
    assert not game.record.settled_guesses()
    for color, kept in ("red", False), ("purple", True):
        after = game.copy()
        after.grab("Ben", color)
        assert after.record.settled_guesses()[0][1] is kept
        assert (
            after.record.definition.questions.so_far(after.record, 0).counts["new card"][0] == kept
        )


def test_the_board_shows_the_same_chances():
    rows = Board(one_short()).view(AT_THE_KEYBOARD)["chances"]["rows"]
    assert [row["fraction"] for row in rows] == ["1/3", "1/6", "1/3"]


def test_the_board_asks_a_slow_bot_only_between_clicks():
    asked = []

    def slow(state):
        asked.append(state)
        return Leader()(state)

    game, wanted, shown = one_short([slow, "Ben"]), HelpSettings(chances_for=0), []
    game.guess("draw", 0.5, "Ben")
    waiting = chances_panel.chances(game.record, wanted)
    assert waiting["awaited"] == ["New card", "Wild Hand", "Fifth card"] and not asked
    assert chances_panel.has_awaited_rows(game.record, wanted) and not waiting["rows"]
    finish(chances_panel.looking_ahead(game.record, wanted, shown.append))
    assert [row["fraction"] for row in shown[-1]["rows"]] == ["1/3", "1/6", "1/3"]


def test_guess_first_names_whose_chance_it_is():
    game = one_short(["Ada", "Ben"])
    game.guess("draw", 0.5, "Ada")
    shown = chances_panel.chances(game.record, HelpSettings(show_chances="guess", chances_for=1))
    assert shown["guess"] == "A new card for Ada? You guessed 50.0%. It is 33.3%."
    assert shown["heading"] == "Ben's next round"


def test_an_exercise_states_the_rule_and_knows_the_mistake_of_leaving_it_out():
    exercise = bw.Exercise.from_game(one_short(), "finish")
    assert "keeps the card" in exercise.question and exercise.check("1/3")
    assert "die alone" in exercise.check("1/6").reply
