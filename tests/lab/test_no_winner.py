"""Games that are drawn, that never end, that are stopped, or that are played for points."""

import warnings

import pytest

import beanwidgets as bw
from beanwidgets.boards.explorer.activity import Explorer
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.core.probability.forecast import finish
from beanwidgets.games import Pig, ShutTheBox
from beanwidgets.lab import sampling
from beanwidgets.lab.intervals import half_width

close = pytest.approx


class HigherDie(bw.Rules):
    """Each throws a die, and equal dice are a draw."""

    seats = (2,)

    def start(self, players):
        return ()

    def to_act(self, s):
        return None if len(s) % 2 else len(s) // 2

    def legal_moves(self, s):
        return ["throw"]

    def chances(self, s):
        return dict.fromkeys(range(1, 7), 1)

    def apply(self, s, event):
        return (*s, event)

    def over(self, s):
        return len(s) == 4

    def winners(self, s):
        return [int(s[3] > s[1])] if self.over(s) and s[1] != s[3] else []


class RoundAndRound(HigherDie):
    def apply(self, s, event):
        return (*s, event)[: (len(s) + 1) % 4]


class ThreeRolls(bw.Rules):
    """Roll up to three times, and score the last roll."""

    seats = (1,)

    def start(self, players):
        return 0, 0, "roll"

    def to_act(self, s):
        return None if s[2] == "roll" else 0

    def legal_moves(self, s):
        return ["roll", "stop"]

    def chances(self, s):
        return dict.fromkeys(range(1, 7), 1)

    def apply(self, s, event):
        if event in ("roll", "stop"):
            return s[0], s[1], event
        return s[0] + 1, event, "stop" if s[0] == 2 else "choose"

    def winners(self, s):
        return [0] if s[2] == "stop" else []

    def scores(self, s):
        return [s[1]]


class NobodyWins(ThreeRolls):
    def over(self, s):
        return s[2] == "stop"

    def winners(self, s):
        return []


@pytest.mark.parametrize("answer", [bw.solve, bw.Game.forecast])
def test_draws_and_endless_play_are_shown_apart_from_wins(answer):
    drawn, endless = (answer(bw.Game(rules, 2)) for rules in (HigherDie(), RoundAndRound()))
    assert [*drawn.win, drawn.draw, drawn.endless] == close([5 / 12, 5 / 12, 1 / 6, 0])
    assert [*endless.win, endless.draw, endless.endless] == [0, 0, 0, 1]
    assert (drawn.no_winner, endless.no_winner) == close((1 / 6, 1))
    for shown in repr, lambda result: result._repr_html_():
        assert all(words in shown(drawn) for words in ("41.7%", "Ends with no winner", "16.7%"))
        assert "Never ends" in shown(endless) and "50.0%" not in shown(endless)
    assert "winner" not in repr(answer(bw.Game(Pig(6), 2)))


def test_a_solutions_values_and_frame_show_the_draws():
    solution = bw.solve(bw.Game(HigherDie(), 2))
    values = solution.values(())
    assert values == close({"throw": 0.5}) and "41.7%" in values._repr_html_()
    first = solution.to_frame().iloc[0]
    assert [first.win_0, first.draw, first.endless] == close([5 / 12, 1 / 6, 0])


def test_a_sampled_or_finished_forecast_shows_the_draws_too():
    sampled = sampling.forecast(bw.Game(HigherDie(), 2), "")
    assert sampled.draw == close(1 / 6, abs=0.02) and "ended with no winner" in sampled.method
    assert bw.Game(NobodyWins(), seed=1).play_out().forecast().draw == 1


@pytest.mark.parametrize("rules", [ThreeRolls(), NobodyWins()])
def test_a_solitaire_for_points_says_whether_scores_were_followed(rules):
    game = bw.Game(rules, seed=1)
    solution = bw.solve(game)
    assert "Scores were ignored" in repr(solution) and "tied" in solution._repr_html_()
    review = game.play_out().review()
    assert review.goal == "score" and "mean final score" in review.method


def test_scores_go_unmentioned_where_they_decide_a_contest():
    assert "Scores" not in repr(bw.solve(bw.Game(Pig(6), 2)))
    assert "Scores" not in bw.Game(Pig(6), seed=1).play_out().review().method
    assert "tied" not in repr(bw.solve(bw.Game(ShutTheBox(), seed=1)))


WILD = bw.Jumble(2, die=dict(enumerate([1, 1, 1, 1, 1, 12], 1)))


def test_games_that_were_stopped_are_in_no_mean_and_that_is_said():
    runs = bw.simulate(WILD, 2100, seed=1)
    frame = runs.to_frame()
    finished = frame[~frame.unfinished]
    assert 800 < runs.unfinished < 1200
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for shown in repr(runs), runs._repr_html_():
            assert f"Every figure is for the other {len(finished):,}" in shown
            assert f"Mean length {finished.length.mean():.2f}" in shown
    said = f"{runs.unfinished:,} of 2,100 games never finished"
    with pytest.warns(bw.BeanWarning, match=said):
        assert runs.length.mean() == close(finished.length.mean())
    with pytest.warns(bw.BeanWarning, match=said):
        assert runs.scores[0] == close(finished.score_0.mean()) == runs.score(0).mean()
    assert said in runs.length.explain() and said in runs.score(0).explain()


def test_a_run_in_which_nothing_finished_has_no_figures():
    flips_the_same_two = bw.MoonBeans([lambda state: state.legal_moves[0]])
    runs = bw.simulate(flips_the_same_two, 1, seed=1)
    assert runs.unfinished and "None of them finished" in repr(runs) and "%" not in repr(runs)
    with pytest.raises(bw.BeanError, match="No game finished"):
        runs.length.mean()


def test_the_explorer_says_how_many_games_never_finished():
    explorer = Explorer(WILD, seed=1)
    explorer.handle(AT_THE_KEYBOARD, {"action": "more", "n": 2100})
    finish(explorer._play())  # noqa: SLF001
    summary = explorer.view(AT_THE_KEYBOARD)["summary"]
    assert f"{explorer.runs.unfinished:,} did not finish" in summary


def test_each_sampled_chance_has_its_own_margin():
    forecast = sampling.forecast(bw.Jumble(2), "")
    games = 100_000
    assert forecast.margin(forecast.tie) == half_width(forecast.tie, games) < forecast.error / 2
    assert f"joint finish is {forecast.tie:.1%} ± 0.1%" in forecast._repr_html_()


def test_tournaments_and_sweeps_count_their_draws():
    game, bots = bw.Game(HigherDie(), 2), {"a": lambda s: "throw", "b": lambda s: "throw"}
    result = bw.tournament(game, bots, 50, seed=1)
    drawn = round(100 * (1 - sum(result.wins.values())))
    assert drawn and f"ended with no winner count as nobody's win: {drawn}." in repr(result)
    assert "ended with no winner" in repr(bw.sweep(game, bots.get, ["a", "b"], 50, seed=1))
