import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.jumble import COLORS, Grab, Leader, Optimal, Random, Shout
from beanwidgets.jumble.accelerators import Accelerators
from beanwidgets.moonbeans import Dish, Forgetful, Menu, Perfect, Recipe

from ..jumble.test_forecast import UNEVEN
from ..jumble.test_house_rule_accelerators import BruteForce


def check_result(review, result):
    assert review.ledger.result == pytest.approx(result, abs=1e-9)
    wins = review.to_frame().filter(like="win_").to_numpy()
    assert wins.sum(axis=1) == pytest.approx(1) and wins.min() >= 0


BLUNDERERS = [Random(), Random(), Leader()]


def small_game(seed):
    return bw.Jumble(BLUNDERERS, colors=2, keep=True, seed=seed).play_out()


@pytest.fixture(scope="module")
def truth():
    """Every position's value, from a plain chain that shares no code with the review."""
    return BruteForce(small_game(0).rules.start(), BLUNDERERS)


def test_each_line_of_the_ledger_against_brute_force(truth):
    decided = 0
    for seed in range(60):
        game = small_game(seed)
        state = game.rules.start()
        start, (luck, own, others) = truth.value(state)[:3], np.zeros((3, 3))
        for event in game.history:
            after = game.rules.apply(state, event)
            now = np.eye(3)[event.seat] if isinstance(event, Shout) else truth.value(after)[:3]
            change = now - truth.value(state)[:3]
            for seat in range(3):
                if not isinstance(event, Grab):
                    luck[seat] += change[seat]
                else:
                    (own if seat == event.seat else others)[seat] += change[seat]
            state = after
        wanted = [start, luck, own, others, np.eye(3)[game.winners[0]]]
        assert np.array(game.review().ledger) == pytest.approx(np.array(wanted), abs=1e-9)
        decided += np.abs(own).max() > 0.01 and np.abs(others).max() > 0.01
    assert decided > 5


def test_luck_averages_zero():
    games = [bw.Jumble([Random(), Leader(), Leader()], seed=s).play_out() for s in range(400)]
    lucks = [game.review().ledger.luck for game in games]
    assert (np.abs(np.mean(lucks, axis=0)) < 3 * np.std(lucks, axis=0) / 20).all()


def test_a_sampled_review_calls_only_true_mistakes_and_finds_the_large_ones(truth, monkeypatch):
    monkeypatch.setattr(Accelerators, "has_solver", lambda *_: False)
    monkeypatch.setattr(Accelerators, "for_listing", lambda *_: "Sampled for this test.")
    called = fine = 0
    for seed in range(100):
        review = small_game(seed).review()
        assert not review.exact
        for decision in review.decisions:
            worth = truth.grab_values(review.line[decision.event].state)
            gap = worth[decision.best] - worth[decision.move]
            assert decision.loss == pytest.approx(gap, abs=2.5 * decision.error + 1e-9)
            largest = max(worth.values()) - worth[decision.move]
            assert gap > 1e-9 if decision.mistake else largest < 0.03
            called, fine = called + decision.mistake, fine + (largest < 1e-9)
    assert called > 3 and fine > 3


def test_optimal_always_makes_the_best_move_and_random_does_not():
    for bot, perfect in ((Optimal(), True), (Random(), False)):
        games = [bw.Jumble([Leader(), bot, Leader()], seed=s).play_out() for s in range(40)]
        losses = [d.loss for game in games for d in game.review().decisions if d.seat == 1]
        assert len(losses) > 40 and (max(losses) == 0) == perfect


def test_a_blunder_is_its_makers_own_and_a_shout_is_luck():
    game = bw.Jumble(3, hands=[["red"], COLORS[:4], ["red"]])
    game.roll(["wild", "red", "red"])
    before, worth = game.forecast().win, game.grab_values()
    game.grab(2, "red")
    review, after = game.review(), game.forecast().win
    check_result(review, after)
    assert review.ledger.own == pytest.approx([after[0] - before[0], 0, 0])
    assert review.ledger.others == pytest.approx([0, after[1] - before[1], after[2] - before[2]])
    assert review.decisions[0].loss == pytest.approx(max(worth.values()) - worth[2, "red"])

    race = bw.Jumble(2, hands=[COLORS[:4]] * 2)
    race.roll([5, 5])
    race.shout(1)
    assert race.review().ledger.luck == pytest.approx([-0.5, 0.5])


def test_a_turning_point_gives_its_chance():
    game = bw.Jumble(["Ada", "Ben"], hands=[COLORS[:4], COLORS[:4]])
    game.roll(["purple", "red"])
    assert game.review().turning_points == [
        "Round 1: Ada drew purple, the last card (the chance of rolling it was 1 in 6). "
        "That took Ada's chance to win from 50% to 100%."
    ]


@pytest.mark.parametrize(
    "game",
    [
        *(bw.MoonBeans([Forgetful(2), Perfect()], tokens="quick", seed=seed) for seed in range(3)),
        bw.MoonBeans([bw.moonbeans.Random(), bw.moonbeans.Expert()], tokens="tiny", seed=1),
        bw.Jumble(4, die=UNEVEN, seed=1),
    ],
    ids=lambda game: game.key,
)
def test_a_review_of_a_saved_game_has_a_timeline_and_if_sampled_errors(game, tmp_path):
    game.play_out().save(tmp_path / "game.json")
    review = bw.load(tmp_path / "game.json").review()
    check_result(review, game.forecast().win)
    tiny = game.key == "moonbeans" and sum(game.rules.counts) == 7
    assert review.exact == tiny and (review.to_frame().error.max() > 0) != tiny
    assert len(review.plot().lines) == len(game.players)


MENUS = [Menu("m", [Dish(kind, {kind: 2}, 5) for kind in ("red", "blue", "green")])] * 2


def test_certain_things_are_stated_and_judged_on_what_was_known():
    reviews = []
    for layout in ("RBRGBG", "RBRGGB"):
        game = bw.MoonBeans(2, layout=layout, menus=MENUS, recipes=[], first=0)
        game.flip(0, 1)
        game.flip(2, 3)
        reviews.append(game.review())
        assert game.aided
        check_result(reviews[-1], game.forecast().win)
    last = reviews[0].decisions[-1]
    assert "pair had been seen in slots 0 and 2" in last.fact and last.mistake and last.best == 0
    assert reviews[0].decisions == reviews[1].decisions
    assert reviews[0].to_html() == reviews[1].to_html()


def test_a_known_recipe_passed_over_is_stated():
    game = bw.MoonBeans(1, layout="RGBRGB", recipes=[Recipe("Potion", "RB", 3)])
    game.flip(0, 1)
    game.flip(2, 1)
    assert "Potion had been seen in slots 0 and 2" in game.review().decisions[-1].fact


@pytest.mark.parametrize("k", [2, 6])
def test_memory_finds_the_bot_that_played(k):
    from beanwidgets.moonbeans.presentation.recall import measure

    line = bw.MoonBeans([Forgetful(k), Perfect()], seed=1).play_out().record.now.line()
    memory = measure(line, 0)
    assert memory.k == k
    assert all(took for age, took in memory.chances if age <= k)
    assert all(took for _, took in measure(line, 1).chances)


def test_guesses_are_scored_and_saved(tmp_path):
    game = bw.Jumble(1)
    for estimate, face in ((0.8, "red"), (0.6, "red"), (0.5, "green")):
        game.guess("draw", estimate)
        game.roll([face])
    game.undo()
    game.save(tmp_path / "game.json")
    review = bw.load(tmp_path / "game.json").review()
    assert review.brier == pytest.approx((0.2**2 + 0.6**2) / 2)
    assert review.plot_calibration().collections[0].get_offsets().tolist() == [[0.6, 0], [0.8, 1]]


def test_playing_on_leaves_the_original_alone():
    game = bw.MoonBeans(tokens="quick", seed=1).play_out()
    history, review = game.history, game.review()
    for events in range(int(review.to_frame().index[0]), len(history) - 1, 5):
        branch = review.play_from(events, seed=1)
        assert branch.history[:events] == history[:events] and branch.play_out().winners
    assert game.history == history and not game.aided


def test_a_name_cannot_break_out_of_the_page():
    page = bw.Jumble(["</script><b>", "<!--"], seed=1).play_out().review().to_html()
    assert page.count("</script>") == 1 and "<b>" not in page and "<!--" not in page


def test_a_users_game_is_judged_against_its_best_play():
    pig = bw.games.Pig(20)
    solution = bw.solve(bw.Game(pig, 2))
    for seed in range(4):
        game = bw.Game(pig, ["You", solution.bot], seed=seed)
        start = game.state
        game.play("hold")
        while not game.over:
            game.play(solution.best(game.state)[0])
        first, *others = game.review().decisions
        worth = solution.values(start)
        assert first.loss == pytest.approx(worth["roll"] - worth["hold"], abs=1e-9)
        assert others and not any(decision.mistake for decision in others)
