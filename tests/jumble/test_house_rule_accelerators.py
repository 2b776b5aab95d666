"""Jumble's house rules in the exact solver and the compiled kernel, against the plain rules."""

import tracemalloc
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import splu

import beanwidgets as bw
from beanwidgets.core.probability.forecast import finish
from beanwidgets.jumble import Leader, Optimal, Random
from beanwidgets.jumble.rules.events import Grab
from beanwidgets.jumble.rules.referee import JumbleReferee
from beanwidgets.jumble.rules.rules import rolls
from beanwidgets.jumble.solver.spaces import count_classes, space
from beanwidgets.jumble.solver.tables import solved, why_not_exact
from beanwidgets.lab.simulation.engine import Engine
from beanwidgets.lab.simulation.job import Job, by_the_rules

LEADER, RANDOM, OPTIMAL = Leader(), Random(), Optimal()


def close(value):
    return pytest.approx(value, abs=1e-9)


def die(*weights):
    return dict(enumerate(weights, 1))


def first(state):
    return state.legal_moves[0]


def lacking(state):
    """Colour-blind, but it looks at its own hand."""
    mine = state.hands[state.to_act]
    return {move: 1 if move[1] in mine else 5 for move in state.legal_moves}


def from_the_caller(state):
    return [move for move in state.legal_moves if move[0] == state.caller] or state.legal_moves


class BruteForce:
    """A chain with a state for every position that the rules reach, in mid-round too."""

    def __init__(self, start, bots):
        rules, players = start.rules, len(bots)
        self.states, self.number = [start], {start: 0}
        steps, gains = defaultdict(float), []
        for row, state in enumerate(self.states):
            gain = np.zeros(players + 2)  # Each seat's win, a joint finish, a round.
            if state.finishers:
                events = []
                gain[list(state.finishers)] = 1 / len(state.finishers)
                gain[-2] = len(state.finishers) > 1
            elif state.wilds:
                offered = dict(JumbleReferee(rules).choices(bots[state.to_act], state))
                events = [(Grab(state.to_act, m), offered.get(m, 0)) for m in state.legal_moves]
            else:
                events, gain[-1] = rolls(rules.dice), 1
            total = sum(weight for _, weight in events)
            for event, weight in events:
                after = rules.apply(state, event)
                column = self.number.setdefault(after, len(self.states))
                if column == len(self.states):
                    self.states.append(after)
                steps[row, column] += weight / total
            gains.append(gain)
        size = len(self.states)
        matrix = sparse.csc_matrix((list(steps.values()), np.array(list(steps)).T), (size, size))
        self.values = splu(sparse.identity(size, format="csc") - matrix).solve(np.array(gains))

    def value(self, state):
        return self.values[self.number[state]]

    def grab_values(self, state):
        seat = state.to_act
        return {
            move: self.value(state.rules.apply(state, Grab(seat, move)))[seat]
            for move in state.legal_moves
        }


def mean(lengths):
    return sum(rounds * chance for rounds, chance in lengths.items())


@pytest.mark.parametrize(
    ("players", "options", "win", "rounds"),
    [
        (2, {"keep": True}, 0.500434407983, 9.148001703940),
        (2, {"colors": 3}, 0.5, 8.144349477683),
        (2, {"dice": [None, die(1, 1, 1, 1, 1, 2)]}, 0.430605908584, 19.680994152532),
        (1, {"colors": 6}, 1, 17.15),
    ],
)
def test_reference_values(players, options, win, rounds):
    forecast = bw.Jumble(players, **options).forecast()
    assert forecast.exact
    assert [forecast.win[0], forecast.length.mean()] == close([win, rounds])


THREE_DICE = [die(1, 2, 1), die(3, 1, 2), die(1, 1, 3)]
SMALL_TABLES = [
    ([LEADER], {"colors": 7, "keep": True, "die": die(1, 2, 3, 4, 3, 2, 1, 2)}),
    ([LEADER, RANDOM], {"colors": 4, "keep": True, "hands": [["red"], []]}),
    ([lacking, LEADER], {"colors": 3, "keep": True, "grab_own": True}),
    ([first, RANDOM], {"colors": 3, "keep": True, "advanced": True}),
    ([LEADER, lacking], {"colors": 3, "die": die(5, 1, 2, 4)}),
    ([lacking, first], {"colors": 3, "dice": [die(1, 1, 1, 2), die(1, 1, 1, 0)]}),
    ([RANDOM, LEADER, LEADER], {"colors": 2, "dice": [None, die(1, 1, 0), die(1, 1, 2)]}),
    ([from_the_caller, LEADER, RANDOM], {"colors": 2, "keep": True, "advanced": True}),
    ([LEADER, RANDOM, LEADER, lacking], {"colors": 2, "keep": True}),
    ([RANDOM, OPTIMAL, first], {"colors": 2, "keep": True, "dice": THREE_DICE}),
]
#: Optimal among Leaders.
BEST_REPLIES = [
    ([LEADER, OPTIMAL], {"colors": 4, "keep": True}),
    ([OPTIMAL, LEADER], {"colors": 3, "keep": True, "grab_own": True, "advanced": True}),
    ([LEADER, OPTIMAL], {"colors": 3, "dice": [die(1, 4, 2, 3), die(4, 1, 1, 2)]}),
    ([OPTIMAL, LEADER], {"colors": 4, "die": die(3, 3, 4, 4, 9)}),
    ([LEADER, LEADER, OPTIMAL], {"colors": 2, "dice": THREE_DICE}),
    ([LEADER, OPTIMAL, LEADER], {"colors": 2, "keep": True, "dice": THREE_DICE}),
]
TABLES = SMALL_TABLES + BEST_REPLIES


@cache
def brute_force(index):
    bots, options = TABLES[index]
    game = bw.Jumble(bots, **options)
    return game, BruteForce(game.state, bots)


@pytest.mark.parametrize("index", range(len(TABLES)))
def test_the_solver_agrees_with_brute_force(index):
    game, truth = brute_force(index)
    forecast = game.forecast()
    assert forecast.exact
    assert [*forecast.win, forecast.tie, forecast.length.mean()] == close(truth.value(game.state))
    model = finish(solved(game.state.rules, TABLES[index][0]))
    unfinished = [state for state in truth.states if not state.finishers]
    for state in unfinished[:: 1 + len(unfinished) // 40]:
        assert [*model.value(state), mean(model.lengths(state))] == close(truth.value(state))
        if state.wilds:
            for move, worth in truth.grab_values(state).items():
                after = state.rules.apply(state, Grab(state.to_act, move))
                assert model.value(after)[state.to_act] == close(worth)


@pytest.mark.parametrize("index", range(len(SMALL_TABLES), len(TABLES)))
def test_optimal_cannot_do_better_in_any_position(index):
    _, truth = brute_force(index)
    seat = TABLES[index][0].index(OPTIMAL)
    for state in truth.states:
        if state.to_act == seat:
            assert truth.value(state)[seat] == close(max(truth.grab_values(state).values()))


def test_a_grab_that_must_win_leaves_no_rounds_to_play():
    game = bw.Jumble(2, colors=2, keep=True, hands=[["orange"], ["green"]])
    game.roll(["wild", "wild"])
    forecast = game.forecast()
    assert (forecast.win, forecast.length.prob(0)) == ((1, 0), 1)
    assert game.grab_values() == {(1, "green"): 1}


def test_the_chain_counts_wins_by_a_kept_card():
    game = bw.Jumble(2, colors=2, keep=True)
    chain = game.markov_chain()
    matrix = chain.matrix.toarray()
    assert matrix.sum(axis=1) == close(1)
    ending = np.linalg.matrix_power(matrix, 1024)[chain.index(game.state), -2:]
    assert ending == close(game.forecast().win)
    assert "<img" in chain.diagram()._repr_html_()


def test_the_chain_tells_blue_from_black():
    states = bw.Jumble(1, colors=7, die=die(1, 2, 3, 4, 5, 6, 7, 1)).markov_chain().states
    assert {"B", "K", "BK"} <= set(states) and len(set(states)) == 128


@pytest.mark.parametrize("detail", ["sizes", "overlaps", "colors"])
@pytest.mark.parametrize(("players", "colors"), [(1, 7), (2, 6), (3, 4), (4, 2)])
def test_classes_are_counted_without_being_made(players, colors, detail):
    assert count_classes(players, colors, detail) == len(space(players, colors, detail).codes)


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        ([LEADER] * 4, {"colors": 7}),
        ([LEADER, OPTIMAL, RANDOM, LEADER], {"colors": 6}),
        ([LEADER, lacking, RANDOM], {"colors": 6, "keep": True}),
    ],
)
def test_big_tables_are_exact_and_agree_with_play(bots, options):
    game = bw.Jumble(bots, **options)
    n = 300 if OPTIMAL in bots else 30_000
    forecast, runs = game.forecast(), bw.simulate(game, n, seed=1)
    assert forecast.exact
    assert runs.wins == pytest.approx(forecast.win, abs=2 / n**0.5)
    assert runs.length.mean() == pytest.approx(forecast.length.mean(), abs=50 / n**0.5)


def test_favouring_the_seventh_colour_in_one_position_is_noticed():
    def odd(state):
        special = state.hands == ({"green"}, {"red", "black"})
        return (1, "black") if special else state.legal_moves

    assert "favours a colour" in bw.Jumble([odd, LEADER], colors=7).forecast().method


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        ([LEADER] * 4, {"colors": 7, "keep": True}, "4 players, 7 colours and keep=True"),
        ([LEADER] * 4, {"colors": 6, "advanced": True}, "6 colours, the advanced game"),
        ([LEADER] * 3, {"colors": 6, "die": die(1, 2, 1, 1, 1, 1, 1)}, "6 unequal colours"),
        ([LEADER] * 3 + [lacking], {"colors": 6}, "6 colours and the bot 'lacking'"),
        ([LEADER] * 2 + [first], {"colors": 6}, "favours a colour, and 3 players with 6 colours"),
    ],
)
def test_a_table_too_big_says_why_and_refuses_optimal(bots, options, words):
    assert words in finish(solved(bw.Jumble(bots, **options).state.rules, bots))
    with pytest.raises(bw.BeanError, match=f"Optimal needs.*{words}"):
        bw.Jumble([OPTIMAL, *bots[1:]], **options)


def test_a_table_too_big_is_sampled():
    forecast = bw.Jumble(4, colors=7, keep=True).forecast()
    assert not forecast.exact and "too many positions" in forecast.method
    assert forecast.win == pytest.approx([0.25] * 4, abs=2 * forecast.error)


@pytest.mark.parametrize(("players", "exact"), [(3, True), (4, False)])
def test_deciding_whether_a_table_fits_makes_nothing_big(players, exact):
    rules = bw.Jumble(players, colors=7, keep=True).state.rules
    tracemalloc.start()
    reason = finish(why_not_exact(rules, [OPTIMAL] * players))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (reason == "") == exact and peak < 1_000_000


def test_optimal_may_sit_at_a_small_table_whose_other_bots_are_not_asked():
    def broken(state):
        raise AssertionError

    assert not bw.Jumble([OPTIMAL, broken, LEADER], keep=True).over


def same_on_both_paths(state, bots, n):
    job = Job.of(bw.Jumble())._replace(
        referee=JumbleReferee(state.rules), bots=tuple(bots), state=state
    )
    engine = Engine(job, 10**9)
    fast, slow = engine.play(7, np.arange(n)), finish(by_the_rules(job, 7, np.arange(n)))
    assert engine.compiled
    for ours, theirs in zip(fast, slow, strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        *TABLES,
        ([LEADER, RANDOM, RANDOM, LEADER], {"colors": 7, "keep": True, "grab_own": True}),
        ([RANDOM, LEADER] * 2, {"colors": 6, "dice": [None, die(1, 2, 3, 3, 2, 1, 4)] * 2}),
        ([from_the_caller, first, lacking], {"colors": 7, "keep": True}),
    ],
)
def test_the_kernel_plays_the_same_games_as_the_rules(bots, options):
    same_on_both_paths(bw.Jumble(bots, **options).state, bots, 100)


@pytest.mark.parametrize("index", [2, 8, 9])
def test_the_kernel_agrees_from_the_middle_of_a_game(index):
    states = brute_force(index)[1].states
    for state in states[:: 1 + len(states) // 30]:
        same_on_both_paths(state, TABLES[index][0], 6)


def test_optimal_is_solved_before_a_sampled_forecast_starts_its_clock(monkeypatch):
    bots = (OPTIMAL, LEADER)
    engine = Engine(Job.of(bw.Jumble(bots, keep=True)), 10**9)
    engine.play(1, np.arange(0))
    monkeypatch.delattr("beanwidgets.jumble.solver.tables.optimal_policy")
    assert engine.play(1, np.arange(100)).ends.all()


def test_a_function_is_played_by_the_rules_where_its_answers_would_not_fit():
    game = bw.Jumble([first, LEADER, LEADER, LEADER], colors=6)
    job = Job.of(game)
    assert not Engine(job, 10**9).compiled
    assert sum(bw.simulate(game, 20, seed=1).wins) == close(1)
