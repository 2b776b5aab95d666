"""Jumble's solver, against reference values and against the rules themselves."""

import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beanwidgets as bw
from beanwidgets.core.probability.forecast import finish
from beanwidgets.jumble import COLORS, Leader, Optimal, Random
from beanwidgets.jumble.rules.referee import JumbleReferee
from beanwidgets.jumble.solver import tables

UNEVEN = dict(enumerate((3, 1, 4, 2, 5, 2), 1))


def close(value):
    return pytest.approx(value, abs=1e-9)


def first(state):
    return state.legal_moves[0]


def shared(state):
    """Colour-blind, but it looks at more than hand sizes."""
    return {move: 1 + (move[1] in state.hands[state.to_act]) for move in state.legal_moves}


def after_the_caller(state):
    return [m for m in state.legal_moves if m[0] == state.caller] or state.legal_moves


@pytest.mark.parametrize(
    ("players", "advanced", "win", "tie", "mean", "by_ten"),
    [
        (1, False, [1], 0, 13.7, 0.356206418610),
        (2, False, [0.5, 0.5], 0.038911860563, 14.912290396494, 0.319816908604),
        (2, True, [0.5, 0.5], 0.037601765441, 17.998918903955, 0.187350047300),
        (
            3,
            False,
            [0.333473015315, 0.333277573472, 0.333249411212],
            0.072806769415,
            13.416166965773,
            0.371009533768,
        ),
    ],
)
def test_reference_values(players, advanced, win, tie, mean, by_ten):
    forecast = bw.Jumble(players, advanced=advanced).forecast()
    assert (forecast.exact, forecast.error) == (True, 0)
    assert [*forecast.win, forecast.tie] == close([*win, tie])
    assert [forecast.length.mean(), forecast.length.cdf(10)] == close([mean, by_ten])


def test_optimal_reference_value():
    assert bw.Jumble([Optimal(), Leader(), Leader()]).forecast().win[0] == close(0.340747384285)


TABLES = [
    ([Leader(), Random(), Optimal()], {}),
    ([Optimal(), Leader(), Random()], {"advanced": True, "grab_own": True}),
    ([first, Optimal()], {"die": UNEVEN, "grab_own": True}),
    ([after_the_caller, Leader()], {"grab_own": True}),
    ([shared, Leader(), Leader()], {}),
    ([first, Leader(), Random()], {"die": UNEVEN, "advanced": True}),
    ([Leader(), Random(), Optimal(), Leader()], {}),
    ([Leader(), shared, Leader(), Random()], {"advanced": True}),
]


@cache
def solved(index):
    bots, options = TABLES[index]
    game = bw.Jumble(bots, **options)
    return game.state.rules, finish(tables.solved(game.rules, game.record.bots))


@pytest.mark.parametrize("index", range(len(TABLES)))
@settings(max_examples=6)
@given(seed=st.integers(0, 10**6))
def test_a_forecast_is_the_weighted_mean_of_its_successors(index, seed):
    rules, model = solved(index)
    bots, dice = TABLES[index][0], random.Random(seed)
    hands = tuple(frozenset(dice.sample(COLORS, dice.randint(0, 4))) for _ in bots)
    state = rules.start()._replace(hands=hands, caller=dice.randrange(len(bots)))
    waiting = [after for e in rules.chances(state) if (after := rules.apply(state, e)).wilds]
    for position in (state, *dice.sample(waiting, min(3, len(waiting)))):
        events = list(rules.chances(position).items()) or [
            (JumbleReferee(rules).event_of(position, move), weight)
            for move, weight in JumbleReferee(rules).choices(bots[position.to_act], position)
        ]
        values = [model.value(rules.apply(position, event)) for event, _ in events]
        mean = np.average(values, axis=0, weights=[weight for _, weight in events])
        assert model.value(position) == close(mean)


def test_a_very_long_game_is_still_exact():
    """Against exact fractions, on a chain built from the rules with no array in sight."""
    die = dict(enumerate((1, 1, 1, 1, 1, 10), 1))
    game = bw.Jumble(2, die=die, hands=[COLORS[:4], []])
    rules, sizes = game.state.rules, [(a, b) for a in range(5) for b in range(5)]
    rows = []
    for at in sizes:
        state = rules.start()._replace(hands=tuple(frozenset(COLORS[:n]) for n in at))
        row = [Fraction(other == at) for other in sizes] + [Fraction(0), Fraction(1)]
        for roll, weight in rules.chances(state).items():
            after, p = rules.apply(state, roll), Fraction(weight, 15**2)
            while after.wilds:
                after = rules.apply(
                    after, JumbleReferee(rules).event_of(after, after.legal_moves[0])
                )
            if after.finishers:
                row[-2] += p * (0 in after.finishers) / len(after.finishers)
            else:
                row[sizes.index(tuple(map(len, after.hands)))] -= p
        rows.append(row)
    for i in range(25):
        rows[i] = [x / rows[i][i] for x in rows[i]]
        for j in set(range(25)) - {i}:
            rows[j] = [x - rows[j][i] * y for x, y in zip(rows[j], rows[i], strict=True)]
    win, mean = rows[sizes.index((4, 0))][-2:]
    assert mean > 10_000
    assert game.forecast().win[0] == close(float(win))
    assert game.forecast().length.mean() == pytest.approx(float(mean), rel=1e-7)


def test_a_hopelessly_long_game_is_refused():
    with pytest.raises(bw.BeanError, match="lasts so long"):
        bw.Jumble(2, die=dict(enumerate((1, 1, 1, 1, 1, 500), 1))).forecast()


def test_forecasts_in_mid_round_at_the_shout_and_at_the_end():
    game = bw.Jumble(3, hands=[COLORS[:4], COLORS[:4], ["red"]])
    grabbing = game.copy()
    grabbing.roll(["red", "red", "wild"])
    worth, means = grabbing.grab_values(), []
    for move in grabbing.legal_moves:
        after = grabbing.copy()
        after.play(move)
        assert worth[move] == close(after.forecast().win[2])
        means.append(after.forecast().length.mean())
    assert grabbing.forecast().length.mean() == close(np.mean(means))
    game.roll(["purple", "purple", "red"])
    assert (game.forecast().win, game.forecast().tie) == ((0.5, 0.5, 0), 1)
    game.shout(1)
    assert (game.forecast().win, game.forecast().length.mean()) == ((0, 1, 0), 0)


def test_a_bot_that_favours_a_colour_in_one_position_only_is_solved_in_full():
    def odd(state):
        special = state.hands == ({"green"}, {"red", "purple"})
        return (1, "red") if special else state.legal_moves

    assert "favours a colour" in bw.Jumble([odd, Leader()]).forecast().method


def test_tables_that_cannot_be_solved_are_sampled_and_say_why():
    dice = random.Random(0)
    impure = bw.Jumble([lambda state: dice.choice(state.legal_moves), Leader()]).forecast()
    assert not impure.exact and "different answers" in impure.method
    assert abs(impure.win[0] - 0.5) < 2 * impure.error
    assert "favours a colour" in bw.Jumble([first, "a", "b", "c"]).forecast().method
    uneven = bw.Jumble(4, die=UNEVEN)
    assert 0 < uneven.forecast().error < 0.02 and uneven.forecast().win == uneven.forecast().win


@pytest.mark.parametrize(("other", "die"), [("a", UNEVEN), (first, None)])
def test_optimal_is_refused_at_such_a_table_of_four(other, die):
    with pytest.raises(bw.BeanError, match="Optimal needs"):
        bw.Jumble([Optimal(), other, "b", "c"], die=die)


def test_a_bot_whose_variable_changes_is_solved_again():
    target = [1]

    def picky(state):
        return [m for m in state.legal_moves if m[0] == target[0]] or state.legal_moves

    game = bw.Jumble([picky, Leader(), Leader()])
    before = game.forecast().win
    target[0] = 2
    assert before[1] < before[2] and game.forecast().win[1] > game.forecast().win[2]


def test_an_interrupted_solve_leaves_nothing_half_made():
    game = bw.Jumble(3)
    tables.forget()
    pauses = len(list(tables.solved(game.rules, game.record.bots)))
    assert pauses > 5
    for steps in range(1, pauses + 1):
        tables.forget()
        work = tables.solved(game.rules, game.record.bots)
        for _ in range(steps):
            next(work)
        with pytest.raises(KeyboardInterrupt):
            work.throw(KeyboardInterrupt)
        assert game.forecast().win[0] == close(0.333473015315)


@pytest.mark.parametrize(
    ("players", "advanced", "states"),
    [(1, False, 6), (2, False, 27), (2, True, 47), (3, False, 378)],
)
def test_the_chain_gives_the_forecast(players, advanced, states):
    game = bw.Jumble(players, advanced=advanced, hands=[["red"], *[[]] * (players - 1)])
    chain = game.markov_chain()
    matrix = chain.to_frame().to_numpy()
    assert len(chain.states) == states and matrix.sum(axis=1) == close(1)
    ending = np.linalg.matrix_power(matrix, 1024)[chain.index(game.state), -players:]
    assert ending == close(game.forecast().win)
    assert ("<img" in chain._repr_html_()) == (states < 40)


def test_a_moonbeans_forecast_is_sampled_repeatable_and_blind_to_hidden_tokens():
    layouts = "RBRBGGMYYOOVVKK", "RBGMGBRKVOYKVOY"
    games = [bw.MoonBeans(2, layout=layout, first=0) for layout in layouts]
    for game in games:
        game.flip(0, 1)
    one, other = (game.forecast() for game in games)
    assert (one.win, one.length) == (other.win, other.length)
    assert not one.exact and 0 < one.error < 0.02 and "Sampled" in one.method


def test_distributions_plot_and_make_frames():
    wilds = bw.Jumble(2).outcomes().map(lambda faces: faces.count("wild"))
    ax = wilds.plot()
    assert [bar.get_height() for bar in ax.patches] == close([25 / 36, 10 / 36, 1 / 36])
    assert [text.get_text() for text in ax.texts] == ["25/36", "5/18", "1/36"]
    assert bw.Jumble(["$a_", "b$"]).outcomes().plot(ax) is ax
    ax.figure.canvas.draw()
    assert wilds.to_frame().chance.sum() == 1


def test_the_rows_of_a_forecast_add_up_and_a_joint_finish_stands_apart():
    rows, note = bw.Jumble(2).forecast()._repr_html_().split("</table>")
    assert rows.count("<tr>") == 3 and "joint" not in rows
    assert "joint finish is 3.9%" in note and "already" in note
