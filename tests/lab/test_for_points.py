"""Games that are played for their scores, and forecasts in which people play their best."""

from functools import cache

import pytest

import beanwidgets as bw
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.games import Pig, hold_at

from ..widgets.clicking import think


class ThreeRolls(bw.Rules):
    """Roll up to three times, and score the last. A position is (rolls left, the face, kept)."""

    seats = (1,)

    def start(self, players):
        return 3, 0, False

    def to_act(self, s):
        return 0 if s[1] else None

    def legal_moves(self, s):
        return ["keep", "again"] if s[0] else ["keep"]

    def chances(self, s):
        return dict.fromkeys(range(1, 7), 1)

    def apply(self, s, event):
        if isinstance(event, int):
            return s[0] - 1, event, False
        return (s[0], s[1], True) if event == "keep" else (s[0], 0, False)

    def winners(self, s):
        return [0] if s[2] else []

    def scores(self, s):
        return [s[1]]


class OneTurn(Pig):
    played_for = "score"

    def legal_moves(self, s):
        return ["roll", "hold"] if s.pot < 60 else ["hold"]

    def winners(self, s):
        return [0] if s.seat else []

    def scores(self, s):
        return s.scores


class TurnEach(Pig):
    """Points from only the first seat's turn, and a second that can take them away."""

    def start(self, players):
        return 0, 0, None

    def to_act(self, s):
        return None if s[2] else s[0]

    def legal_moves(self, s):
        return ["safe", "bold"]

    def chances(self, s):
        return {1000: 1} if s[2] == "safe" else {0: 2, 3000 + 300 * s[0] - 150: 1}

    def apply(self, s, event):
        if isinstance(event, str):
            return s[0], s[1], event
        return s[0] + 1, (s[1], event) if s[0] else event, None

    def winners(self, s):
        return [seat for seat in (0, 1) if s[1][seat] == max(s[1])] if s[0] == 2 else []

    def scores(self, s):
        return s[1] if s[0] == 2 else (0, 0)


def before_any_roll(rules, players=None):
    game = bw.Game(rules, players, seed=1)
    return game.of(game.record.at(game.record.now.line()[0]))


def test_three_rolls_are_worth_fourteen_thirds():
    solution = bw.solve(before_any_roll(ThreeRolls()), goal="score")
    assert solution.scores == pytest.approx([14 / 3]) and solution.no_winner == 0
    assert solution.values((2, 4, False)) == pytest.approx({"keep": 4, "again": 4.25})
    assert solution.best((1, 4, False)) == ["keep"] and "4.6667" in solution._repr_html_()
    assert solution.to_frame()["score_0"][0] == pytest.approx(14 / 3)
    runs = bw.simulate(bw.Game(ThreeRolls(), [solution.bot]), 3000, seed=1)
    assert runs.scores[0] == pytest.approx(14 / 3, abs=0.1)
    assert bw.solve(before_any_roll(ThreeRolls())).scores == pytest.approx([3.5])


def test_a_turn_of_pig_is_held_at_twenty():
    game = bw.Game(OneTurn(), ["Ada", hold_at(1)])
    solution = bw.solve(game, goal="score")
    assert solution.scores[0] == pytest.approx(8.1417948937, abs=1e-9)
    best = [solution.best(game.state._replace(pot=pot)) for pot in (19, 20, 21)]
    assert best == [["roll"], ["roll", "hold"], ["hold"]]


def test_two_people_play_for_the_lead():
    solution = bw.solve(bw.Game(TurnEach(), 2), goal="score")
    assert solution.scores == pytest.approx([1000, 1050])
    assert solution.values((0, 0, None)) == pytest.approx({"safe": -50, "bold": -100})
    assert solution.values((1, 0, None)) == pytest.approx({"safe": 1000, "bold": 1050})


def test_leads_in_a_game_with_loops_agree_with_value_iteration():
    rules = Pig(8)
    solution = bw.solve(bw.Game(rules, 2), goal="score")
    lead = dict.fromkeys(solution.to_frame()["state"], 0.0)

    @cache
    def after(s):
        events = range(1, 7) if s.rolling else rules.legal_moves(s)
        return [rules.apply(s, event) for event in events]

    for _ in range(150):
        for s in lead:
            if rules.winners(s):
                lead[s] = rules.scores(s)[0] - rules.scores(s)[1]
            else:
                values = [lead[each] for each in after(s)]
                lead[s] = sum(values) / 6 if s.rolling else (max, min)[s.seat](values)
    assert solution.scores[0] - solution.scores[1] == pytest.approx(lead[rules.start(2)], abs=1e-8)


def test_a_goal_needs_scores_and_its_right_name():
    class Scoreless(ThreeRolls):
        scores = bw.Rules.scores

    with pytest.raises(bw.BeanError, match="keeps no score"):
        bw.solve(bw.Game(Scoreless()), goal="score")
    with pytest.raises(bw.BeanError, match="Did you mean 'score'"):
        bw.solve(bw.Game(ThreeRolls()), goal="scores")
    Scoreless.played_for = "score"
    with pytest.raises(bw.RulesError, match="keeps none"):
        bw.Game(Scoreless())


def forecast_on_the_board(game):
    think(game.widget)
    return game.widget.forecast


def test_a_board_takes_people_to_play_their_best_and_a_cell_does_if_asked():
    game = bw.Game(Pig(20), 2)
    shown, usual, best = forecast_on_the_board(game), game.forecast(), game.forecast(people="best")
    assert [shown["values"][0], best.win[0]] == pytest.approx([0.6155585498] * 2, abs=1e-9)
    assert "their best" in shown["method"] and "play their best" in best.method
    assert usual.win[0] < 0.6 and "choose at random" in usual.method
    three = bw.Game(Pig(5), 3)
    assert "at random" in forecast_on_the_board(three)["heading"]
    assert "cannot be found" in three.forecast(people="best").method


def test_a_solitaire_that_is_always_won_is_followed_by_its_score():
    game = bw.Game(ThreeRolls(), seed=3)
    face = game.state[1]
    shown = forecast_on_the_board(game)
    assert (shown["heading"], shown["win"]) == ("Mean final score", [f"{max(face, 4.25):.2f}"])
    game.play("keep" if face < 5 else "again")
    review = game.play_out().review()
    first = review.decisions[0]
    assert review.goal == "score" and first.loss == pytest.approx(abs(face - 4.25))
    assert review.ledger.start == pytest.approx([3.5]) and review.ledger.result == game.scores
    view = review.widget.activity.view(AT_THE_KEYBOARD)
    assert "points on average" in view["decisions"][0]["text"] and view["points"][0] == 0
    assert "%" not in repr(review) and "score_0" in review.to_frame()


def test_scores_are_sampled_where_they_cannot_be_solved(monkeypatch):
    monkeypatch.setattr("beanwidgets.lab.solver_limits.BOARD", bw.lab.solver_limits.Limits(9, 99))
    shown = forecast_on_the_board(bw.Game(OneTurn(), ["Ada", hold_at(1)]))
    mean, margin = map(float, shown["win"][0].split(" ± "))
    exact = bw.Game(OneTurn(), ["Ada", hold_at(1)]).forecast().score(0).mean()
    assert abs(mean - exact) < 2 * margin < 0.5 and "at random" in shown["method"]


@pytest.mark.parametrize(("goal", "rewards"), [(None, [0.5, 0.5]), ("score", [0, 0])])
def test_an_agents_reward_follows_the_goal(goal, rewards):
    def final_rewards(env):
        env.reset(seed=1)
        while not any(env.terminations.values()):
            env.step(env.unwrapped.moves.index("safe"))
        return list(env.rewards.values())

    assert final_rewards(bw.env(bw.Game(TurnEach(), 2), goal=goal)) == rewards
    alone = bw.env(bw.Game(TurnEach(), ["Ada", lambda s: "safe"]), bots=True, goal="score")
    assert final_rewards(alone) == [1000]


def test_a_report_counts_skill_in_points_where_only_points_are_at_stake():
    report = bw.report(bw.Game(ThreeRolls()), 4000, seed=1)
    assert report.skill is None
    assert abs(report.skill_points - (14 / 3 - 3.5)) < report.figures["skill_points"].margin < 0.1
    assert report.plot().axes[0].get_title() == "What is the final score?"


def test_a_forecast_and_the_end_of_a_solitaire_give_the_score():
    game = bw.Game(ThreeRolls(), seed=1)
    assert game.state[:2] == (2, 5)  # A first five is kept.
    assert "Mean final score: 5.00." in game.forecast(people="best").method
    game.play_out()
    assert game.record.status.endswith(f"Final score: {game.state[1]}.")
