"""Small pools and endgames are solved exactly, with positions that are alike merged."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.core.probability.forecast import finish
from beanwidgets.lab import forecasts
from beanwidgets.lab.solver.listing import Listing
from beanwidgets.moonbeans import Expert, Forgetful, Perfect, Random, read_menus

from .. import plain_rules
from ..games import variants
from ..widgets.clicking import think

MIXED = {"red": 2, "blue": 2, "green": 1, "chameleon": 1, "monster": 1}


def close(value):
    return pytest.approx(value, abs=1e-9)


def alone(tokens, **options):
    return bw.MoonBeans([Perfect()], tokens=tokens, recipes=[], **options).forecast()


def test_the_reference_lengths():
    assert alone({"red": 2, "blue": 2}).length.mean() == close(8 / 3)
    # The menu decides which pair a monster is given: red, either, or blue.
    menus = {menu.name: [menu] for menu in read_menus()}
    for name, turns in (
        ("Midnight Feast", 8707),
        ("Jester's Party", 8787),
        ("Sunrise Breakfast", 8867),
    ):
        forecast = alone("tiny", menus=menus[name])
        assert forecast.exact and forecast.length.mean() == close(turns / 1575)


def test_five_kinds_are_near_the_published_limit():
    kinds = dict.fromkeys(["red", "blue", "green", "yellow", "black"], 2)
    limit = (3 - 2 * math.log(2)) * 5 + 7 / 8 - 2 * math.log(2)
    assert alone(kinds).length.mean() == pytest.approx(limit, abs=0.01)


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        ([Perfect(), Perfect()], {"tokens": {"red": 2}}),
        ([Perfect(), Expert()], {"tokens": {"red": 2, "blue": 2, "monster": 1}}),
        ([Forgetful(6), Perfect()], {"tokens": {"red": 2, "blue": 2, "chameleon": 1}}),
        ([Perfect()] * 3, {"tokens": {"red": 3, "blue": 2}, "go_again": True}),
    ],
)
def test_a_forecast_is_the_sum_over_every_way_to_play(bots, options):
    game = bw.MoonBeans(bots, seed=3, **options)
    forecast, ends = game.forecast(), bw.Distribution(plain_rules.endings(game.record))
    assert forecast.exact and forecast.error == 0
    assert dict(forecast.length.items()) == close(dict(ends.marginal(2).items()))
    for seat in range(len(bots)):
        share = ends.map(lambda end, seat=seat: F(seat in end[0], len(end[0]))).mean()
        scores = ends.marginal(1).marginal(seat)
        assert forecast.win[seat] == close(share)
        assert dict(forecast.score(seat).items()) == close(dict(scores.items()))


@pytest.mark.parametrize(
    ("bots", "tokens"),
    [
        ([Random(), Random()], "tiny"),
        ([Forgetful(2), Forgetful(4)], MIXED),
        ([Forgetful(1), Forgetful(3)], MIXED),
        ([Forgetful(0), Forgetful(3), Perfect()], "tiny"),
        ([Random(), Expert()], MIXED),
        ([Forgetful(3), Perfect()], "quick"),
        ([Expert(), Forgetful(8)], "sixty"),
    ],
    ids=str,
)
def test_each_value_is_the_mean_of_those_that_the_plain_rules_lead_to(bots, tokens):
    checked = 0
    for seed in range(3 if len(tokens) == 5 and tokens != MIXED else 6):
        record = bw.MoonBeans(bots, tokens=tokens, seed=seed).play_out().record
        for moment in reversed(record.now.line()[:-1]):
            state = moment.state
            table = finish(forecasts.solved(record, state, small=True))
            if isinstance(table, str) or state.phase in ("deal", "roll"):
                break
            steps = plain_rules.steps(record.referee, bots, state)
            mean = sum(float(p) * np.array(table.value(after)) for _, p, after in steps)
            assert table.value(state) == close(mean)
            checked += 1
    assert checked > 30


def test_the_compiled_games_agree_with_the_exact_forecast():
    game = bw.MoonBeans([Forgetful(2), Random()], tokens=MIXED, seed=2)
    runs, exact = bw.simulate(game, 100_000, seed=1, from_here=True), game.forecast()
    assert runs.exact.win == exact.win and abs(runs.wins[0] - exact.win[0]) < 0.006
    for seen, true in (runs.length, exact.length), (runs.score(1), exact.score(1)):
        assert abs(seen.mean() - true.mean()) < 4 * true.sd() / math.sqrt(runs.n)


def test_a_large_pool_is_sampled_without_listing_a_single_position(monkeypatch):
    monkeypatch.setattr(Listing, "run", None)
    for tokens in ("quick", "standard"):
        game = bw.MoonBeans(tokens=tokens, seed=1)
        assert "too many positions" in finish(forecasts.solved(game.record, game.state))


def test_a_users_bot_or_rules_are_never_merged():
    def first_slot(state):
        return state.legal_moves[0]

    for game, reason in (
        (bw.MoonBeans([first_slot, Perfect()], tokens="tiny", seed=1), "'first_slot' may care"),
        (bw.MoonBeans(2, tokens="tiny", seed=1, rules=variants.Neighbours), "rules may care"),
    ):
        assert reason in finish(forecasts.solved(game.record, game.state))
    assert bw.MoonBeans([first_slot, Perfect()], tokens={"red": 4}).forecast().exact


def test_the_exact_forecast_knows_nothing_hidden():
    games = [bw.MoonBeans(2, layout=layout, first=0) for layout in ("RBRBRRM", "RBMRRBR")]
    for game in games:
        game.flip(0, 1)
    one, other = (game.forecast() for game in games)
    assert one.exact and one.win == other.win and not games[0].aided


def test_a_tiny_game_has_an_exact_board_and_an_exact_review():
    game = bw.MoonBeans(["Ada", Perfect()], layout="RRBRMBR", first=0, recipes=[])
    think(game.widget)
    assert game.widget.forecast["method"].startswith("Exact")
    game.flip(0, 2)
    review = game.play_out().review()
    assert review.exact and not review.values.errors.any()
    assert np.sum(review.ledger[:4], axis=0) == close(review.ledger.result)


def test_passing_over_a_known_pair_is_a_mistake_of_exact_size():
    menu = bw.moonbeans.Menu("Reds", [bw.moonbeans.Dish("Jam", {"red": 2}, 3)])
    game = bw.MoonBeans(2, layout="RBRB", first=0, recipes=[], menus=[menu, menu])
    game.flip(0, 1)
    game.flip(2, 1)  # Slot 0 was the other red, and the only pair that scores.
    decision = game.review().decisions[-1]
    assert (decision.move, decision.best, decision.mistake) == (1, 0, True)
    assert decision.loss == close(1) and decision.error == 0


def test_a_long_games_review_is_exact_at_its_end():
    game = bw.MoonBeans([Perfect(), Perfect()], tokens="quick", seed=6).play_out()
    review = game.review()
    errors, wins = review.values.errors, review.values.wins
    assert not review.exact and "solved exactly" in review.method
    assert errors[0] > 0 and not errors[-12:].any()
    assert wins[-12] == close(game.at(review.line[-12].index).forecast().win)
    assert np.sum(review.ledger[:4], axis=0) == close(review.ledger.result)
    assert [d.event for d in review.decisions] == [
        m.index - 1 for m in review.line if m.mover is not None
    ]


def test_the_best_play_on_a_small_pool_beats_the_bots_and_can_take_a_seat():
    pool = {"red": 2, "blue": 2, "monster": 1}
    game = bw.MoonBeans(["Ada", Perfect()], tokens=pool, first=0, seed=1)
    best = bw.solve(game)
    assert best.win[0] >= game.forecast().win[0] - 1e-9
    assert set(best.values(game.state)) == set(game.slots)
    seated = bw.MoonBeans([best.bot, Perfect()], tokens=pool, first=0, seed=1)
    runs = bw.simulate(seated, 300, seed=1, from_here=True)
    assert abs(runs.wins[0] - best.win[0]) < 0.1
