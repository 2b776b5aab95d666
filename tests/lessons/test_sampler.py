"""The sampler: in a notebook, in a lesson, and as a building question."""

import json
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import pytest
from scipy import stats

import beanwidgets as bw

from ..widgets.clicking import click
from .doing import do, send, skip_to, step_of, task_of
from .test_pooling import pool_of

COUNTS, ITEMS = {1: 2, 2: 1, 5: 2}, [1, 1, 2, 5, 5]
MEASURES = {
    "result": lambda drawn: tuple(sorted(drawn)),
    "count": lambda drawn: drawn.count(1),
    "total": sum,
    "mean": lambda drawn: Fraction(sum(drawn), len(drawn)),
    "same": lambda drawn: len(set(drawn)) == 1,
}


def fits(sampler):
    seen = sampler.run(3000).results.weights()
    assert set(seen) <= set(sampler.exact)
    for value, chance in sampler.exact.items()[:12]:
        assert stats.binomtest(seen.get(value, 0), 3000, float(chance)).pvalue > 1e-5
    return eval(sampler.code, {"bw": bw}) == sampler.exact


@pytest.mark.parametrize("replace", [True, False])
@pytest.mark.parametrize("measure", MEASURES)
def test_the_exact_distribution_the_samples_and_the_code_agree_with_listing(measure, replace):
    draws = 2 if measure == "same" else 3
    sampler = bw.Sampler(COUNTS, draws, replace=replace, measure=measure, seed=1)
    every = product(ITEMS, repeat=draws) if replace else permutations(ITEMS, draws)
    assert sampler.exact == bw.Distribution(map(MEASURES[measure], every)) and fits(sampler)


def test_waits_decimals_and_samples_of_hundreds():
    bag = bw.Sampler(COUNTS, replace=False, measure="wait", of=5, seed=1)
    assert bag.exact == bw.Distribution(order.index(5) + 1 for order in permutations(ITEMS))
    assert fits(bag) and fits(bw.Sampler(COUNTS, measure="wait", of=2, seed=1))
    assert fits(bw.Sampler({0.1: 0.25, 0.2: 0.75}, 3, measure="mean", seed=1))
    poll = bw.Sampler({"yes": 600, "no": 400}, 300, replace=False)
    assert poll.exact.sd() == pytest.approx(stats.hypergeom(1000, 600, 300).std())
    assert len(poll.run(10).view["experiment"]["chart"]["columns"]) <= 60


def test_what_is_measured_by_default_and_the_seed():
    die = bw.Distribution.die()
    assert bw.Sampler(die).exact == die and bw.Sampler(die, 2).exact == die.sum_of(2)
    assert bw.Sampler({"H": 1, "T": 1}, 3).exact == bw.Distribution.binomial(3, 0.5)
    in_parts = bw.Sampler(die, seed=3).run(40).run(60).results
    assert in_parts == bw.Sampler(die, seed=3).run(100).results and in_parts.total_weight == 100


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bw.Sampler({"a": 1}, 2, replace=False), "holds only 1"),
        (lambda: bw.Sampler({"a": 0.5, "b": 0.5}, replace=False), "give counts"),
        (lambda: bw.Sampler({"red": 1}, of="rde"), "Did you mean 'red'"),
        (lambda: bw.Sampler({"red": 1}, measure="mean"), "Only numbers"),
        (lambda: bw.Sampler({"red": -1}), "0 or more"),
        (lambda: bw.Sampler(bw.Distribution.die(100), 50, measure="same"), "too much"),
        (lambda: bw.Sampler().results, "no results yet"),
        (lambda: bw.Sampler().run(10**9), "whole number"),
    ],
)
def test_what_cannot_be_run_says_why(call, message):
    with pytest.raises(bw.BeanError, match=message):
        call()


def model(panel, **changes):
    return json.dumps({**panel["editor"]["start"], **changes})


def test_a_model_that_is_built_on_screen_is_the_one_in_python():
    sampler = bw.Sampler(seed=1).run(5)
    panel = sampler.view["experiment"]["sampler"]
    built = model(panel, parts=[["1", 1], [" 2,5", 3]], draws=2, measure="total")
    assert click(sampler, "draft", step=0, text=built) is None
    for _ in range(2):  # The second is stale.
        click(sampler, "run", step=0, rev=0, many=10, which=0)
    assert sampler.results.total_weight == 10 and sampler.exact.prob(5) == Fraction(9, 16)
    assert "not a model" in click(sampler, "draft", step=0, text=model(panel, draws=10**6))
    click(sampler, "draft", step=0, text=model(panel, parts=[["red", 0]]))
    assert "nothing to draw" in sampler.view["experiment"]["sampler"]["problem"]


def test_a_lessons_sampler_is_saved_and_changes_only_where_it_may():
    lesson = skip_to(bw.Lesson(11, "Ada"), "Spin it")
    panel = step_of(lesson)["task"]["sampler"]
    assert panel["code"] == "" and not any(
        c["outline"] for c in step_of(lesson)["task"]["chart"]["columns"]
    )
    do(lesson)
    send(lesson, "draft", text=model(panel, parts=[["x", 1], ["y", 0], ["z", 3]], draws=9))
    send(lesson, "run", rev=0, many=10, which=0)
    later = step_of(bw.Lesson(11, "Ada"))
    assert later == step_of(lesson) and later["after"] and later["task"]["trials"] == 10
    assert later["task"]["sampler"]["code"] == "bw.Distribution({'red': 1, 'yellow': 3})"


def test_a_hidden_jar_is_not_sent():
    lesson = skip_to(bw.Lesson(12, "Ada", None), "Scoop again")
    do(lesson)
    task = step_of(lesson)["task"]
    assert "140" not in str(task["sampler"]) and len(task["chart"]["heads"]) == 2
    assert len(task["findings"]) == 1 and not any(c["outline"] for c in task["chart"]["columns"])


def test_a_room_pools_one_model_and_shows_nobodys_own_words():
    lessons = [skip_to(bw.Lesson(14, name, None), "Your own simulation") for name in "ABCD"]
    panel, place = step_of(lessons[0])["task"]["sampler"], step_of(lessons[0])["index"]
    send(lessons[0], "draft", text=model(panel, parts=[["something rude", 1]]))
    for lesson in lessons:
        do(lesson)
    assert "3,000 samples" in pool_of(lessons).for_the_wall(place)["findings"][0]
    assert place not in pool_of(lessons[:1]).places()


def test_a_model_is_marked_by_what_it_does():
    lesson = skip_to(bw.Lesson(3, "Ada"), "Build a bag")
    question = task_of(lesson)
    panel = step_of(lesson)["task"]["figure"][0]

    def verdict(red, blue, **changes):
        return question.judge(model(panel, parts=[["red", red], ["blue", blue]], **changes))

    assert verdict(2, 2).right and verdict(2, 1).right and verdict(1, 0).right is None
    assert "2/5" in verdict(3, 3).reply and not verdict(3, 3, replace=True, draws=3).right
    do(lesson)
    assert step_of(lesson)["after"] and (lesson.marks, lesson.out_of) == (0, 8)
    assert bw.read_class(Path()).notes == ()
