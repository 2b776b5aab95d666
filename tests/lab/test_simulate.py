import math
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binomtest

import beanwidgets as bw
from beanwidgets import jumble, moonbeans
from beanwidgets.core.probability.forecast import finish
from beanwidgets.lab.simulation.engine import Engine
from beanwidgets.lab.simulation.job import Job, by_the_rules

from ..jumble.test_forecast import UNEVEN, after_the_caller, first, shared
from ..moonbeans.test_scoring import tangled_menu

LEADER, PERFECT = jumble.Leader(), moonbeans.Perfect()


def same_on_both_paths(game, n, from_here=False):
    job = Job.of(game, from_here=from_here)
    engine = Engine(job, 10**9)
    fast, slow = engine.play(7, np.arange(n)), finish(by_the_rules(job, 7, np.arange(n)))
    assert engine.compiled
    for ours, theirs in zip(fast, slow, strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("advanced", [False, True])
@pytest.mark.parametrize("grab_own", [False, True])
@pytest.mark.parametrize(
    ("bots", "settings"),
    [
        ([LEADER], {}),
        ([LEADER, jumble.Random()], {"die": dict(enumerate((1, 2, 3, 4, 0.001), 1)) | {5: 1}}),
        ([jumble.Optimal(), LEADER, shared], {"hands": [["red"], [], ["red", "green"]]}),
        ([first, jumble.Random(), after_the_caller, LEADER], {"die": UNEVEN}),
    ],
)
def test_compiled_jumble_plays_the_same_games_as_the_rules(bots, settings, advanced, grab_own):
    same_on_both_paths(bw.Jumble(bots, advanced=advanced, grab_own=grab_own, **settings), 300)


MIXED = [
    PERFECT,
    moonbeans.Forgetful(3),
    moonbeans.Random(),
    moonbeans.Forgetful(0),
    "person",
    moonbeans.Forgetful(40),
]


@pytest.mark.parametrize("go_again", [False, True])
@pytest.mark.parametrize(
    ("players", "settings", "n"),
    [
        (2, {}, 30),
        (6, {"tokens": "eighty"}, 20),
        (3, {"tokens": "sixty", "first": 2}, 20),
        (2, {"tokens": "quick"}, 300),
        (5, {"tokens": "quick", "recipes": []}, 100),
        (1, {"tokens": "tiny"}, 500),
        (4, {"tokens": {"R": 3, "B": 3, "K": 1, "C": 3, "M": 6}}, 300),
        (2, {"tokens": {"R": 50, "L": 50, "M": 20}}, 10),
    ],
)
def test_compiled_moonbeans_plays_the_same_games_as_the_rules(players, settings, n, go_again):
    same_on_both_paths(bw.MoonBeans(MIXED[:players], go_again=go_again, **settings), n)


def test_a_menu_too_tangled_for_the_kernel_still_scores_exactly():
    menu = tangled_menu(random.Random(1))
    same_on_both_paths(
        bw.MoonBeans([PERFECT], menus=[menu], tokens=dict.fromkeys(moonbeans.BEANS, 10)), 2
    )


@pytest.mark.parametrize(
    "game", [bw.Jumble(3, seed=2), bw.MoonBeans(MIXED[:2], tokens="quick", seed=4)], ids=repr
)
def test_both_paths_agree_from_every_moment_of_a_game(game):
    line = game.play_out().record.now.line()
    for moment in line[:-1]:
        same_on_both_paths(game.of(game.record.at(moment)), 8, from_here=True)


def test_estimates_agree_with_exact_values_and_with_scipy():
    game = bw.Jumble([jumble.Random(), LEADER, LEADER])
    runs, exact = bw.simulate(game, 400_000, seed=1), game.forecast()
    assert runs.wins == pytest.approx(exact.win, abs=0.003)
    assert runs.length.mean() == pytest.approx(exact.length.mean(), abs=0.04)
    assert runs.tie == pytest.approx(exact.tie, abs=0.002)
    theirs = binomtest(round(runs.wins[0] * runs.n), runs.n).proportion_ci(method="wilson")
    assert runs.interval("Random") == pytest.approx(tuple(theirs))
    assert runs.plot().lines[0].get_ydata()[-1] == pytest.approx(runs.wins[0])
    assert runs.plot_length().get_legend_handles_labels()[1] == ["Exact", "Simulated"]
    assert game.history == ()


def test_moonbeans_reference_values():
    def mean_turns(bots, n, **settings):
        return bw.simulate(bw.MoonBeans(bots, **settings), n, seed=1).length.mean()

    assert mean_turns([moonbeans.Random()] * 2, 20_000) == pytest.approx(427.1, abs=2.5)
    assert mean_turns([PERFECT], 50_000, tokens={"R": 2, "B": 2}, recipes=[]) == pytest.approx(
        8 / 3, abs=0.01
    )
    # Velleman and Warrington (2013) give the limit for many kinds. Eleven are nearly enough.
    limit = (3 - 2 * math.log(2)) * 11 + 7 / 8 - 2 * math.log(2)
    pairs = dict.fromkeys(moonbeans.BEANS, 2)
    assert mean_turns([PERFECT], 50_000, tokens=pairs, recipes=[]) == pytest.approx(limit, abs=0.02)


@pytest.mark.parametrize("from_here", [False, True])
def test_replay_is_that_very_game_and_can_be_saved(from_here, tmp_path):
    game = bw.MoonBeans(tokens="quick", seed=1)
    game.flip(game.slots[0])
    runs = bw.simulate(game, 200, seed=3, from_here=from_here)
    row, replayed = runs.to_frame().loc[123], runs.replay(123)
    assert (row.winners, (row.score_0, row.score_1)) == (replayed.winners, replayed.scores)
    assert row.length == replayed.turn - from_here * game.turn
    assert (replayed.history[: len(game.history)] == game.history) == from_here
    replayed.save(tmp_path / "game.json")
    assert bw.load(tmp_path / "game.json").history == replayed.history
    replayed.undo()
    assert not replayed.over


def test_unfinished_games_are_counted_apart():
    game = bw.MoonBeans([first], tokens={"R": 3, "B": 1}, recipes=[])
    runs = bw.simulate(game, 3, seed=1)
    assert 0 < runs.unfinished == runs.to_frame().unfinished.sum() < 3
    assert runs.wins == (1,)


def test_a_failing_bot_is_reported_with_its_traceback_and_position():
    def fragile(state):
        return state.legal_moves[: 1 // (len(state.hands[1]) != 4)]

    with pytest.raises(
        bw.BotError, match=r"(?s)In game \d+.*in fragile.*ZeroDivisionError"
    ) as caught:
        bw.simulate(bw.Jumble([fragile, LEADER]), 5000, seed=1)
    assert (caught.value.game.to_act, caught.value.game.scores[1]) == (0, 4)


def test_an_impure_bot_is_played_by_the_rules_with_a_warning():
    dice = random.Random(1)
    game = bw.Jumble([lambda state: dice.choice(state.legal_moves), LEADER])
    with pytest.warns(bw.BeanWarning, match="different answers"):
        assert bw.simulate(game, 2500, seed=1).wins[0] == pytest.approx(0.5, abs=0.04)


def test_an_interrupt_or_the_clock_returns_the_games_so_far():
    calls = iter(range(3000))

    def tiring(state):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return state.legal_moves

    whole = bw.simulate(bw.MoonBeans([moonbeans.Random()], tokens="tiny"), 5000, seed=1)
    stopped = bw.simulate(bw.MoonBeans([tiring], tokens="tiny"), 5000, seed=1)
    assert stopped.partial and 0 < stopped.n < 5000 and "Partial" in repr(stopped)
    assert stopped.to_frame().equals(whole.to_frame()[: stopped.n])
    assert bw.simulate(bw.Jumble(), 10**6, max_seconds=0).partial and not whole.partial


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"n": 10**12}, "limit here"),
        ({"n": 0}, "whole number"),
        ({"n": 5, "sead": 1}, "'seed'"),
        ({"n": 5, "executor": 2}, "executor must"),
    ],
)
def test_bad_runs_are_refused(arguments, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.simulate(bw.Jumble(), **arguments)


@pytest.mark.parametrize(
    ("prepare", "compiled"),
    [
        ("sys.modules['numba'] = None", False),
        ("os.environ['NUMBA_DISABLE_JIT'] = '1'", False),
        ("import numba.core.caching as c; c.CacheImpl._locator_classes = []", True),
    ],
)
def test_results_are_the_same_with_no_compiler_or_no_cache(prepare, compiled):
    code = (
        f"import os, sys; {prepare}\n"
        "import beanwidgets as bw; from beanwidgets.lab.simulation.job import Job\n"
        "game = bw.Jumble(3)\n"
        "print(bw.simulate(game, 2500, seed=1, progress=False).wins, Job.of(game).is_warm())"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, env=os.environ)
    assert printed.strip() == f"{bw.simulate(bw.Jumble(3), 2500, seed=1).wins} {compiled}"


def test_a_tournament_rotates_seats_and_knows_noise():
    result = bw.tournament(
        bw.Jumble(3), {"a": LEADER, "b": LEADER, "r": jumble.Random()}, 20_000, seed=1
    )
    assert result.ranking[-1] == "r" and result.difference("a", "r").clear
    assert result.difference("a", "b").lead == 0 and "within the noise" in result.verdicts[0]
    assert result.exact_grid["a"]["b"] == pytest.approx(1 / 3)
    for name in result.ranking:
        assert result.wins[name] == pytest.approx(result.exact[name], abs=0.004)
    assert "Head to head" in result._repr_html_()
    assert (
        not bw.tournament(bw.Jumble(3), [LEADER, jumble.Random()], 3, seed=1).difference(0, 1).clear
    )


def test_equal_bots_are_seldom_called_different():
    game, bots = bw.Jumble(2), [first, jumble.Random()]  # With two players, every grab is as good.
    assert (
        sum(bw.tournament(game, bots, 100, seed=s).difference(0, 1).clear for s in range(40)) <= 4
    )


def test_expert_beats_perfect():
    # benchmarks/strength.py measures the share closely. This guards against losing the edge.
    result = bw.tournament(bw.MoonBeans(), [moonbeans.Expert(), PERFECT], 60, seed=1)
    assert result.wins["Expert"] >= 0.6 and result.exact is None


def test_the_built_in_cards_are_balanced_and_lopsided_ones_are_not():
    assert bw.balance(n=20_000, seed=1).problems == []
    rich = moonbeans.Menu(
        "Rich", [moonbeans.Dish(kind, {kind: 1}, 9, 9) for kind in moonbeans.BEANS]
    )
    report = bw.balance(menus=[*moonbeans.read_menus()[:2], rich], tokens="quick", n=600, seed=1)
    assert report.tables[2].menu_wins["Rich"] > 0.95 and "Rich wins" in repr(report)


def test_editing_a_file_that_a_kernel_calls_compiles_it_again(tmp_path):
    package = tmp_path / "beanwidgets"
    shutil.copytree(Path(bw.__file__).parent, package, ignore=shutil.ignore_patterns("*.nb?"))
    code = (
        "import beanwidgets as bw; from beanwidgets.jumble.kernel.play import play_games\n"
        "print(bw.simulate(bw.Jumble(3), 2500, seed=1, progress=False).wins)\n"
        "print(bool(play_games.stats.cache_hits))"
    )

    def run():
        printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
        return printed.splitlines()

    wins, _ = run()
    assert run() == [wins, "True"]
    helpers = package / "lab" / "simulation" / "compiled.py"
    helpers.write_text(helpers.read_text().replace("np.uint64(31)", "np.uint64(3)"))
    assert run()[0] != wins


def test_a_tournament_says_which_bot_won():
    bots = [moonbeans.Forgetful(2), moonbeans.Forgetful(8)]
    result = bw.tournament(bw.MoonBeans(2), bots, 20, seed=1)
    assert result.wins["Forgetful(8)"] > result.wins["Forgetful(2)"]
    assert "Forgetful(8) beat Forgetful(2)" in repr(result)
