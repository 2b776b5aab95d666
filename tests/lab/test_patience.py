"""Every forecast answers or says why not. Clocks are made up, so no test depends on speed."""

import itertools

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.core.definition.results import UNSETTLED
from beanwidgets.core.probability.forecast import finish
from beanwidgets.lab import sampling
from beanwidgets.lab.simulation.engine import Engine
from beanwidgets.lab.simulation.job import Job, by_the_rules
from beanwidgets.lab.simulation.pace import Pace
from beanwidgets.lab.waiting.budget import Budget, Spent

from ..widgets.clicking import think

ENDLESS = dict(zip(bw.jumble.FACES, (1, 2, 3, 4, 5, 30), strict=True))
CLOCK_READERS = [
    "core.probability.forecast",
    "jumble.solver.model",
    "lab.simulation.pace",
    "lab.sampling",
    "lab.waiting.budget",
]


@pytest.fixture
def clock(monkeypatch):
    """`clock.now` is the time, and moves only when a test moves it."""

    class Clock:
        now = 0.0

        def perf_counter(self):
            return self.now

        monotonic = perf_counter

    clock = Clock()
    for module in CLOCK_READERS:
        monkeypatch.setattr(f"beanwidgets.{module}.time", clock)
    return clock


def slow_bot(clock, seconds):
    def slow(state):
        clock.now += seconds
        return state.legal_moves

    return slow


def test_games_that_hardly_end_are_refused_in_a_cell_a_review_and_on_the_board(clock):
    game = bw.Jumble(4, die=ENDLESS)
    for ask in (game.forecast, lambda: game.review().ledger):
        with pytest.raises(bw.BeanError, match="over 100,000 rounds"):
            ask()
    think(game.widget)
    assert game.widget.forecast["method"].startswith("No forecast. With this die")


def test_a_pool_of_chameleons_is_scored_in_the_kernel():
    game = bw.MoonBeans(1, tokens={"chameleon": 120})
    job = Job.of(game)
    work = Engine(job, 10**9).fast.play(0, np.arange(6))
    results = finish(work)
    assert UNSETTLED not in results.ends
    assert (results.scores == finish(by_the_rules(job, 0, np.arange(6))).scores).all()
    assert game.forecast().win == (1,)


def test_a_slow_bot_gets_a_rougher_forecast_that_says_so(clock):
    forecast = bw.MoonBeans([slow_bot(clock, 0.01), "Ada"], tokens="tiny", seed=1).forecast()
    assert "stopped after 5 seconds" in forecast.method and forecast.error > 0.08
    assert sampling.SECONDS < clock.now < sampling.SECONDS + 1


def test_a_bot_too_slow_to_sample_is_refused(clock):
    with pytest.raises(bw.BeanError, match="too few for a forecast"):
        bw.MoonBeans([slow_bot(clock, 1)], tokens="tiny", seed=1).forecast()


def test_a_table_too_slow_to_solve_is_sampled(clock):
    forecast = bw.Jumble([slow_bot(clock, 0.002), "Ada", "Ben"]).forecast()
    assert not forecast.exact and "takes over 12 seconds" in forecast.method


def test_the_clock_stops_slow_work_on_a_chance_but_does_not_count_pauses(clock):
    five_seconds = Budget(1_000_000)
    for _ in range(5):
        clock.now += 0.9
        for _pause in five_seconds.spend(1):
            clock.now += 60
    clock.now += 0.9
    with pytest.raises(Spent):
        finish(five_seconds.spend(1))


def test_lengths_too_slow_to_list_are_refused(clock):
    forecast, ticks = bw.Jumble(2).forecast(), itertools.count()
    clock.monotonic = lambda: next(ticks)
    with pytest.raises(bw.BeanError, match="listing the lengths"):
        _ = forecast.length


@pytest.mark.parametrize("each", [1e-7, 0.002, 0.2])
def test_compiled_work_comes_in_short_pieces_that_cover_every_game(clock, each):
    pieces = []

    def kernel(rows):
        pieces.append(range(rows.start, rows.stop))
        clock.now += each * len(pieces[-1])

    list(Pace().play(kernel, 5000))
    assert [row for piece in pieces for row in piece] == list(range(5000))
    assert max(map(len, pieces)) * each <= max(each, 0.025)
    assert len(pieces) <= 5 + 2 * 5000 * each / 0.025
