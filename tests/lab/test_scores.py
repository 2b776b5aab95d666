"""Final scores as distributions, from forecasts and from runs."""

import pickle

import pytest

import beanwidgets as bw
from beanwidgets.games import Pig
from beanwidgets.jumble import Optimal, Random


class Unchanged(bw.jumble.Rules):
    """The same rules, which only the general solver may take on."""


class NoScore(bw.Rules):
    def start(self, players):
        return 0

    def chances(self, s):
        return {1: 1, 2: 1}

    def apply(self, s, event):
        return event

    def winners(self, s):
        return [0] if s == 1 else []


class MayStall(NoScore):
    def apply(self, s, event):
        return s or event

    def scores(self, s):
        return [s / 2]


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "colors": 3, "advanced": True},
        {"players": 3, "colors": 2, "keep": True, "grab_own": True},
        {"players": [Random(), Optimal()], "colors": 3, "keep": True},
        {"players": 2, "colors": 2, "dice": [None, {1: 1, 2: 3, 3: 2}]},
    ],
    ids=str,
)
def test_jumbles_own_solver_agrees_with_the_general_one_at_every_moment(options):
    ours, plain = (bw.Jumble(**options, rules=r, seed=4).play_out() for r in (None, Unchanged))
    for moment, twin in list(zip(ours.record.now.line(), plain.record.now.line(), strict=True))[
        -9:
    ]:
        got = ours.of(ours.record.at(moment)).forecast()
        wanted = plain.of(plain.record.at(twin)).forecast()
        for seat in range(len(ours.players)):
            expected = dict(wanted.score(seat).items())
            assert dict(got.score(seat).items()) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    "game", [bw.Jumble(["Ada", "Ben", "Cy"]), bw.Game(Pig(10), ["Ada", "Ben"])]
)
def test_simulated_scores_are_near_the_exact_ones(game):
    runs, exact = bw.simulate(game, 3000, seed=1), game.forecast().score("Ben")
    seen = runs.score("Ben")
    assert seen.mean() == pytest.approx(runs.scores[1]) and "Sampled from 3,000" in seen.method
    assert all(abs(seen.cdf(score) - exact.cdf(score)) < 0.03 for score in exact)
    assert all(type(score) is int for score in (*seen, *exact))
    assert "Sampled" in seen.plus(1).map(abs)._repr_html_()


def test_a_sampled_forecast_has_scores_and_they_travel():
    forecast = bw.MoonBeans(tokens="quick", seed=1).forecast()
    assert "Sampled" in forecast.score("You").method and forecast.score(0).sd() > 1
    assert pickle.loads(pickle.dumps(forecast)).score(1) == forecast.score(1)


def test_a_finished_game_has_its_own_score():
    game = bw.MoonBeans(tokens="tiny", seed=1).play_out()
    assert game.forecast().score(1).items() == [(game.scores[1], 1)]


def test_a_game_that_may_never_end_says_whose_scores_these_are():
    score = bw.Game(MayStall(), 1).forecast().score()
    assert score.items() == [(0.5, 1)] and "games that end" in score.method


def test_no_score_and_no_such_player():
    game = bw.Game(NoScore(), 1)
    for source in (game.forecast(), bw.simulate(game, 5), game.play_out().forecast()):
        with pytest.raises(bw.BeanError, match="keeps no score"):
            source.score(0)
    with pytest.raises(bw.BeanError, match="no player 'Cy'"):
        bw.Jumble(["Ada", "Ben"]).forecast().score("Cy")


def test_a_die_that_makes_games_very_long_still_has_scores():
    die = dict(enumerate((1, 1, 100), 1))
    ours, plain = (bw.Jumble(2, colors=2, die=die, rules=r) for r in (None, Unchanged))
    forecast = ours.forecast()
    assert forecast.score(0).prob(2) == pytest.approx(0.5 + forecast.tie / 2, abs=1e-8)
    assert plain.forecast().tie == pytest.approx(forecast.tie, abs=1e-9)
