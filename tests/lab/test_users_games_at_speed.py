"""Direct play, and the table of positions, give the games that the ordinary rules do."""

import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.core.probability.forecast import finish
from beanwidgets.games import Beanstalk, Pig, ShutTheBox, hold_at
from beanwidgets.lab.simulation import engine, table_player
from beanwidgets.lab.simulation.engine import Engine
from beanwidgets.lab.simulation.job import Job, by_the_rules
from beanwidgets.lab.solver_limits import Limits
from beanwidgets.moonbeans import Forgetful, Perfect, Random

SETTINGS = {"bonus": 0}


class Lopsided(Pig):
    """Weights of every sort, a long run of forced moves, rounds of its own, and ties."""

    def chances(self, s):
        return {1: 0.3, 2: Fraction(1, 7), 3: 0, 4: 5} if s.pot else {1: 1, 2: 10**25, 5: 10**25}

    def legal_moves(self, s):
        return ("hold",) if s.pot > 9 else {"roll", "hold"}

    def ends_round(self, s, event):
        return event == "hold"

    def winners(self, s):
        won = super().winners(s)
        return [0, 1] if won and all(s.scores) else won

    def scores(self, s):
        return [score / 2 + SETTINGS["bonus"] * (score == 7) for score in s.scores]


class Countdown(bw.Rules):
    def start(self, players):
        return 100

    def chances(self, s):
        return {1: 1} if s % 40 else {1: 2, 9: 1}

    def apply(self, s, event):
        return s - event

    def winners(self, s):
        return [0] if s <= 0 else []


class TwoColours(bw.jumble.Rules):
    def winners(self, state):
        return [seat for seat, hand in enumerate(state.hands) if {"red", "green"} <= hand]


def dithers(s):
    return {"roll": 3, "hold": s.pot} if s.pot < 10 else "hold"


GAMES = {
    "pig": lambda: bw.Game(Pig(30), [hold_at(20), dithers, "Ada"]),
    "lopsided": lambda: bw.Game(Lopsided(15), [dithers, "Ada"]),
    "forced": lambda: bw.Game(Countdown(), 1),
    "chance": lambda: bw.Game(Beanstalk(), 3),
    "lost": lambda: bw.Game(ShutTheBox()),
    "jumble": lambda: bw.Jumble(
        [bw.jumble.Leader(), lambda s: s.legal_moves[-1]], rules=TwoColours
    ),
}


def assert_the_same(job, results, games):
    for ours, theirs in zip(results, finish(by_the_rules(job, 5, games)), strict=True):
        assert np.array_equal(ours, theirs)


def after_its_trial(game, expected=10**7, **options):
    tried = Engine(Job.of(game, **options), expected, tabulating=True)
    tried.play(5, np.arange(400))
    tried.play(5, np.arange(0))
    return tried


@pytest.mark.parametrize("name", GAMES)
def test_both_quick_paths_play_the_games_of_the_rules(name):
    game, games = GAMES[name](), np.arange(1000, 1400)
    direct, walking = Engine(Job.of(game), 0), after_its_trial(game)
    assert walking.compiled and not direct.compiled
    for path in (direct, walking):
        assert_the_same(path.job, path.play(5, games), games)
    assert walking.fast.table.steps


def test_they_play_on_from_a_position():
    game = bw.Game(Pig(30), ["Ada", hold_at(8)], seed=1)
    for move in ("roll", "hold", "roll"):
        game.play(move)
    walking = after_its_trial(game, from_here=True)
    assert walking.compiled
    assert_the_same(walking.job, walking.play(5, np.arange(300)), np.arange(300))


def test_a_small_run_lists_nothing():
    assert not after_its_trial(GAMES["pig"](), expected=1000).compiled


def test_a_full_table_grows_no_more_and_changes_no_game(monkeypatch):
    monkeypatch.setattr(table_player, "SIMULATION", Limits(300, 10**6))
    walking, games = after_its_trial(bw.Game(Pig(41), 2)), np.arange(500)
    assert_the_same(walking.job, walking.play(5, games), games)
    assert 300 <= walking.fast.table.positions < 600


def test_a_table_that_does_not_pay_is_given_up():
    class Diary(Countdown):
        def start(self, players):
            return ()

        def chances(self, s):
            return dict.fromkeys(range(100), 1)

        def apply(self, s, event):
            return (*s, event)

        def winners(self, s):
            return [0] * (len(s) == 40)

    walking = after_its_trial(bw.Game(Diary(), 1), expected=10_000)
    assert (walking.play(5, np.arange(2000)).lengths == 40).all()
    assert 0 < walking.fast.table.positions < 2000 * 40 / 5


def test_a_table_is_kept_only_while_nothing_that_the_rules_read_has_changed(monkeypatch):
    game, games = GAMES["lopsided"](), np.arange(2000)
    first = after_its_trial(game)
    first.play(5, games)
    second = after_its_trial(game)
    assert second.fast.table is first.fast.table
    monkeypatch.setitem(SETTINGS, "bonus", 1)
    third = after_its_trial(game)
    assert third.fast.table is not first.fast.table
    assert_the_same(third.job, third.play(5, games[:300]), games[:300])


def test_nor_once_one_of_our_own_games_has_been_changed(monkeypatch):
    game, games, tables = GAMES["chance"](), np.arange(300), []
    for change in (
        lambda: None,
        lambda: monkeypatch.setitem(bw.games.beanstalk.SLUGS, 19, 1),
        lambda: monkeypatch.setattr(Beanstalk, "scores", lambda self, s: [1, 2, 3]),
    ):
        change()
        walking = after_its_trial(game)
        assert_the_same(walking.job, walking.play(5, games), games)
        tables.append(walking.fast.table)
    assert len(set(tables)) == 3


def keeps_notes():
    calls = []
    return lambda s: calls.append(s) or ("hold" if s.pot > 10 + len(calls) // 5000 else "roll")


def seldom_slips():
    rng = random.Random(1)
    return lambda s: "hold" if s.pot >= 20 or rng.random() < 0.0001 else "roll"


@pytest.mark.parametrize("make", [keeps_notes, seldom_slips])
def test_a_bot_with_a_memory_or_dice_of_its_own_is_asked_every_time(make):
    tried = Engine(Job.of(bw.Game(Pig(30), [make(), "Ada"])), 10**7, tabulating=True)
    results = tried.play(5, np.arange(200)).then(tried.play(5, np.arange(200, 600)))
    assert not tried.compiled
    assert_the_same(Job.of(bw.Game(Pig(30), [make(), "Ada"])), results, np.arange(600))


@pytest.mark.parametrize(
    ("method", "answer", "words"),
    [
        ("apply", None, "returned None"),
        ("to_act", -1, "no such seat"),
        ("chances", {2: -1, 3: 5}, "never negative"),
        ("chances", {2: 0}, "no outcome a weight"),
        ("legal_moves", [], "gave no move"),
    ],
)
@pytest.mark.parametrize("n", [3000, 100_000])
def test_a_rare_fault_in_the_rules_is_still_explained(method, answer, words, n):
    def faulty(self, s, *event):
        is_rare = s.scores == (26, 0) and s.pot == 2
        return answer if is_rare else getattr(Pig, method)(self, s, *event)

    rules = type("Faulty", (Pig,), {method: faulty})(40)
    with pytest.raises(bw.RulesError, match=words):
        bw.simulate(bw.Game(rules, [hold_at(22), hold_at(22)]), n, seed=5)


def test_threads_change_no_game(monkeypatch):
    monkeypatch.setattr(engine, "_WORTH_A_TABLE", 0)
    game = GAMES["pig"]()
    with ThreadPoolExecutor(2) as threads:
        runs = bw.simulate(game, 20_000, seed=5, executor=threads)
    games = np.arange(19_700, 20_000)
    assert_the_same(Job.of(game), runs.results.rows(games), games)


@pytest.mark.parametrize(
    "options",
    [{"tokens": "quick"}, {"tokens": "tiny", "go_again": True}, {"first": 1, "go_again": True}],
)
def test_a_moon_beans_function_is_shown_the_very_positions_of_the_rules(options):
    seen = []

    def bot(state):
        seen.append(state)
        moves = Forgetful(12)(state)
        return [moves, moves[-1], dict.fromkeys(moves, 2) | {moves[0]: 5}][state.flips % 3]

    job, games = Job.of(bw.MoonBeans([bot, Perfect(), Random()], **options)), np.arange(12)
    results = Engine(job, 0).play(5, games)
    quickly, seen[:] = list(seen), []
    assert_the_same(job, results, games)
    assert quickly == seen
