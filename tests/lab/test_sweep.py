import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import Forgetful, Perfect, Random, Rated

QUICK = bw.MoonBeans(["You", Perfect()], tokens="quick")


def test_each_share_is_the_mean_over_the_seats_on_the_same_deals():
    swept = bw.sweep(QUICK, Forgetful, np.array([0, 2, 4]), 500, seed=1)
    assert list(swept.wins) == [0, 2, 4] and {type(value) for value in swept.wins} == {int}
    for k, share in swept.wins.items():
        tables = [Forgetful(k), Perfect()], [Perfect(), Forgetful(k)]
        runs = [bw.simulate(bw.MoonBeans(bots, tokens="quick"), 500, seed=1) for bots in tables]
        assert share == pytest.approx((runs[0].wins[0] + runs[1].wins[1]) / 2)
    assert swept.best == 4 and "4 is the best" in repr(swept)
    with ThreadPoolExecutor(2) as pool:
        assert bw.sweep(QUICK, Forgetful, [0, 2, 4], 500, seed=1, executor=pool).wins == swept.wins


def test_intervals_cover_the_exact_share():
    tables = [Forgetful(1), Perfect()], [Perfect(), Forgetful(1)]
    wins = [bw.simulate(bw.MoonBeans(bots, tokens="tiny", first=0), 1).exact.win for bots in tables]
    exact, game = (wins[0][0] + wins[1][1]) / 2, bw.MoonBeans(tokens="tiny", first=0)
    sweeps = (bw.sweep(game, Forgetful, [1], 200, against=Perfect(), seed=s) for s in range(200))
    covered = sum(low <= exact <= high for low, high in (each.interval(1) for each in sweeps))
    assert 182 <= covered <= 198


def test_noise_is_seldom_named_the_best():
    # By symmetry, favouring one colour is exactly as good as favouring another.
    def fond_of(color):
        return lambda state: [m for m in state.legal_moves if m[1] == color] or state.legal_moves

    game, colors = bw.Jumble(3, colors=3), bw.jumble.COLORS[:3]
    sweeps = [bw.sweep(game, fond_of, colors, 100, seed=seed) for seed in range(20)]
    assert sum(len(set(each.wins.values())) > 1 for each in sweeps) > 15
    assert sum(each.best is not None for each in sweeps) <= 1
    assert len(sweeps[0].plot().get_xticklabels()) == 3


def test_values_that_play_alike_share_the_top():
    swept = bw.sweep(QUICK, Forgetful, [1000, 0, 2000], 300, seed=1)
    assert swept.best is None and swept.contenders == [1000, 2000]
    assert "exactly the same deals" in swept.verdict
    assert swept.to_frame().contender.tolist() == [True, False, True]
    assert swept.plot().lines[0].get_xydata().tolist() == [
        [k, swept.wins[k]] for k in (0, 1000, 2000)
    ]


def test_a_table_of_four_is_played_from_every_seat():
    game = bw.MoonBeans(4, tokens="quick")
    swept = bw.sweep(game, Forgetful, [8], 100, seed=1)
    assert swept.wins[8] == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("make_bot", "values", "words"),
    [
        (Perfect(), [1], "must take one value and return a bot"),
        (lambda flip, weight: 0, [1], "Given 1, it failed"),
        (lambda k: None, [1], "it returned None"),
        (Forgetful, [], "needs some values"),
        (Forgetful, 5, "must be a list"),
        (Forgetful, [[1, 2]], r"write \(1, 2\)"),
        (Forgetful, range(10**9), "at most 200"),
        (lambda k: bw.jumble.Leader(), [1], "cannot play Moon Beans"),
    ],
)
def test_a_wrong_argument_is_explained(make_bot, values, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.sweep(QUICK, make_bot, values, 10)


def test_an_interrupt_keeps_the_values_that_were_finished():
    def make_bot(stops):
        def bot(state):
            if stops:
                raise KeyboardInterrupt
            return Random()(state)

        return bot

    swept = bw.sweep(bw.MoonBeans(tokens="tiny"), make_bot, [False, True], 5)
    assert swept.partial and list(swept.wins) == [False]
    with pytest.raises(bw.BeanError, match="True was not tried"):
        swept.interval(True)


def test_a_note_about_a_slow_bot_is_given_once():
    def make_bot(weight):
        return Rated(lambda flip, points: points["pair"] * flip.pair - flip.seen, {"pair": weight})

    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        bw.sweep(bw.MoonBeans(tokens="tiny"), make_bot, [2, 3], 40, seed=1)
    assert len(heard) == 1 and "cannot be compiled" in str(heard[0].message)


def test_a_tournaments_verdict_shows_the_margin_that_it_was_judged_by():
    bots, in_between = [Forgetful(k) for k in (5, 6, 7, 8)], 0
    for seed in range(10):
        result = bw.tournament(QUICK, bots, 150, seed=seed)
        for verdict, pair in zip(result.verdicts, combinations(result.ranking, 2), strict=True):
            gap, noise = map(float, re.search(r"([\d.]+) ± ([\d.]+)", verdict).groups())
            assert (gap > noise) == ("more than noise" in verdict)
            lead, error, clear = result.difference(*pair)
            in_between += abs(lead) > error and not clear
    assert in_between
