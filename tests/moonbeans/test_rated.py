import math
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.lab.simulation import user_code
from beanwidgets.moonbeans import Dish, Forgetful, Menu, Perfect, Rated, Recipe
from beanwidgets.moonbeans.bots.rated import facts_of
from beanwidgets.moonbeans.rules.tokens import is_pair

from ..lab.test_simulate import same_on_both_paths

STEPS = (1, 2, 3)
TABLE = {"pair": 10}


def as_perfect(flip):
    return 100 if flip.pair else flip.recipe or -flip.seen


def squashed(points):
    return math.tanh(points / 10)


def every_fact(flip, fear, greed):
    rating = 40 * flip.pair + greed * flip.menu + flip.recipe**0.9 + 6 * flip.finds
    rating -= fear * flip.gives + flip.monster * squashed(flip.lead) * 20
    for step in STEPS:
        rating += 2**-step * (flip.left % 4 == step) * flip.second
    # Two bots that both wasted their turns would play until the limit.
    wasted = flip.seen and not (flip.second or flip.pair or flip.recipe)
    return rating - 100 * wasted


@pytest.mark.parametrize(
    ("settings", "n"),
    [
        ({}, 8),
        ({"tokens": "quick", "go_again": True}, 100),
        ({"tokens": {"R": 3, "B": 3, "K": 1, "C": 3, "M": 6}}, 100),
    ],
)
def test_compiled_or_not_the_games_are_the_same(settings, n):
    bots = [Rated(every_fact, 7, 0.5), Rated(every_fact, 0, 1, memory=3), Rated(as_perfect)]
    for table in (bots, [bots[0], Forgetful(4)], bots[1:2]):
        same_on_both_paths(bw.MoonBeans(table, **settings), n)


@pytest.mark.parametrize("memory", [None, 5])
def test_three_lines_can_play_exactly_as_a_built_in_bot(memory):
    ours = Perfect() if memory is None else Forgetful(memory)
    mine, theirs = (
        bw.simulate(bw.MoonBeans([bot, Perfect()]), 500, seed=1).to_frame()
        for bot in (Rated(as_perfect, memory=memory), ours)
    )
    assert mine.equals(theirs)


def test_the_chances_in_a_flip_are_those_of_counting_the_hidden_tokens():
    game, checked = bw.MoonBeans([Forgetful(2)] * 2, tokens="quick", seed=2).play_out(), 0
    for moment in game.record.now.line():
        state, seen = moment.state, moment.state.seen
        hidden = [kind for kind, n in state.unseen.items() for _ in range(n)]
        if state.phase != "flip" or not hidden:
            continue
        flip = facts_of(state, seen, None)
        waiting = [kind for slot, kind in seen.items() if slot not in state.up]
        partners = [seen[state.up[0]]] if state.up else waiting
        finds = [any(is_pair(kind, other) for other in partners) for kind in hidden]
        assert flip.finds == pytest.approx(np.mean(finds))
        assert flip.monster == pytest.approx(hidden.count("monster") / len(hidden))
        if state.up and "monster" not in partners:
            gives = [any(is_pair(kind, other) for other in waiting) for kind in hidden]
            assert flip.gives == pytest.approx(np.mean(np.array(gives) & ~np.array(finds)))
            checked += flip.gives > 0
        assert flip.lead == state.scores[state.seat] - state.scores[1 - state.seat]
    assert checked > 5


def test_a_flip_knows_its_pair_its_recipe_and_its_menu():
    menus = [Menu("m", [Dish("Jam", {"red": 2}, 7)])] * 2
    recipes = [Recipe("Fizz", "RB", 4)]
    game = bw.MoonBeans(2, layout="RGRYBGBY", menus=menus, recipes=recipes, first=0)
    game.flip(0, 1)
    game.flip(2, 3)
    game.flip(4)
    state = game.state
    assert facts_of(state, state.seen, "red")[:5] == (True, True, False, 4, 0)
    game.flip(1)
    state = game.state
    assert facts_of(state, state.seen, "red")[:5] == (False, True, True, 4, 7)
    assert state.scorecard().next_pair["red"] == 7 and state.scorecard(0).total == 0


def test_a_sweep_compiles_its_function_once(monkeypatch):
    def rate(flip, weight):
        return 10 * flip.pair + weight * flip.recipe - flip.seen

    compiled, real = [], vars(user_code)["_callback"]
    monkeypatch.setattr(user_code, "_callback", lambda *given: compiled.append(1) or real(*given))
    game = bw.MoonBeans(["You", Perfect()])
    swept = bw.sweep(game, lambda weight: Rated(rate, weight), [0, 0.5, 1], 300, seed=1)
    assert len(compiled) == 1 and swept.wins[0] < swept.wins[1] - 0.1


def test_a_value_from_outside_the_function_is_read_afresh():
    def rate(flip):
        return prize * flip.pair - flip.seen

    game = bw.MoonBeans([Rated(rate), Perfect()], tokens="quick")
    for prize in (10, -10):  # noqa: B007
        same_on_both_paths(game, 40)


def with_a_dict(flip):
    rating = flip.recipe - flip.seen
    return rating + TABLE["pair"] * flip.pair


def with_text(flip):
    rating = 10 * flip.pair - flip.seen
    rating += len(f"{flip.finds:.3f}")
    return rating


def with_chance(flip):
    jitter = 0 * random.random()
    return 10 * flip.pair - flip.seen + jitter


def with_a_slow_helper(flip):
    return with_text(flip)


@pytest.mark.parametrize(
    ("rate", "line"),
    [
        (with_a_dict, r"return rating \+ TABLE"),
        (with_text, r"rating \+= len"),
        (with_chance, "jitter = "),
        (with_a_slow_helper, r"rating \+= len"),
    ],
)
def test_a_function_that_cannot_be_compiled_still_plays_and_its_line_is_named(rate, line):
    game = bw.MoonBeans([Rated(rate), Perfect()], tokens="quick")
    with pytest.warns(bw.BeanWarning, match=rf"cannot be compiled, because of line \d+: {line}"):
        runs = bw.simulate(game, 40, seed=1)
    assert runs.n == 40 and runs.replay(3).scores == tuple(runs.results.scores[3])


def test_compiled_arithmetic_that_differs_from_pythons_is_not_used():
    def rate(flip):
        return 10 * flip.pair - flip.seen + (flip.left << 62) % 7 * flip.seen

    with pytest.warns(bw.BeanWarning, match="other answers"):
        bw.simulate(bw.MoonBeans([Rated(rate), Perfect()], tokens="quick"), 40)


@pytest.mark.filterwarnings("ignore::beanwidgets.BeanWarning")
@pytest.mark.parametrize(
    ("rate", "words"),
    [
        (lambda flip: flip.pair / (flip.left - 20), "ZeroDivisionError"),
        (lambda flip: STEPS[flip.left], "IndexError"),
        (lambda flip: flip.pairs, "no 'pairs'. Did you mean 'pair'"),
        (lambda flip: 1 if flip.pair else None, "must return a number, but gave None"),
        (lambda flip: math.nan, "must return a number, but gave nan"),
    ],
)
def test_a_fault_in_the_function_is_shown_with_a_game_to_reopen(rate, words):
    with pytest.raises(bw.BotError, match=words) as caught:
        bw.simulate(bw.MoonBeans([Rated(rate), Perfect()]), 100, seed=1)
    assert caught.value.game.to_act == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((5,), "needs a function"),
        ((every_fact, 1), "a flip and 1 weight"),
        ((as_perfect, 1), "fit"),
    ],
)
def test_a_wrong_argument_is_explained(arguments, words):
    with pytest.raises(bw.BeanError, match=words):
        Rated(*arguments)


def test_a_notebooks_function_is_compiled_in_other_processes_too():
    cell = {}
    exec("def rate(flip, w):\n    return w * flip.pair + flip.recipe - flip.seen", cell)
    game = bw.MoonBeans([Rated(cell["rate"], 9), Perfect()])
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = bw.simulate(game, 5000, seed=1, executor=pool)
    assert there.to_frame().equals(bw.simulate(game, 5000, seed=1).to_frame())


@pytest.mark.parametrize("rival", [Forgetful(2), Rated(every_fact, 0, 1, memory=1)], ids=repr)
def test_a_small_pool_is_solved_exactly(rival):
    game = bw.MoonBeans([Rated(every_fact, 7, 1), rival], tokens="tiny", seed=1)
    forecast, runs = game.forecast(), bw.simulate(game, 200_000, seed=1, from_here=True)
    assert forecast.exact and runs.wins == pytest.approx(forecast.win, abs=0.004)


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: bw.MoonBeans([as_perfect] * 2).play_out(), r"seat it as Rated\(function\)"),
        (lambda: bw.sweep(bw.MoonBeans(), Rated(as_perfect), [1], 5), "lambda weight: Rated"),
        (lambda: Rated(every_fact, fear=1, greed=2), "Weights go in order"),
        (lambda: bw.Rated, r"Write bw\.moonbeans\.Rated"),
    ],
)
def test_a_beginners_slip_is_put_right(slip, words):
    with pytest.raises(bw.BeanError, match=words):
        slip()


def test_a_tournament_says_when_games_never_ended():
    bots = {name: Rated(lambda flip: flip.seen) for name in "ab"}
    result = bw.tournament(bw.MoonBeans(), bots, 40, seed=1)
    assert result.unfinished > 60 and "never ended" in repr(result)
