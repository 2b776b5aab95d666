"""Executors and PettingZoo."""

import asyncio
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import beanwidgets as bw


def cell_bot(body="state.legal_moves[-2:]"):
    """A bot as a notebook defines one: in __main__, where no worker can import it."""
    cell = {"__name__": "__main__", "os": os}
    exec(f"def mine(state):\n    return {body}", cell)
    return cell["mine"]


def spawned():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("make", [lambda: ThreadPoolExecutor(3), spawned])
def test_results_are_the_same_on_any_executor(make):
    with make() as executor:
        for game in (bw.Jumble([cell_bot(), "a", "b"]), bw.MoonBeans(tokens="quick")):
            there = bw.simulate(game, 5000, seed=1, executor=executor)
            assert there.to_frame().equals(bw.simulate(game, 5000, seed=1).to_frame())
        with pytest.raises(bw.BotError, match="ZeroDivisionError") as caught:
            bw.simulate(bw.Jumble([cell_bot("1 / 0"), "a"]), 50, seed=1, executor=executor)
        assert caught.value.game.to_act == 0
        check_recording(executor)


def check_recording(executor):
    """The function, and the class of its values, belong to a notebook."""
    cell = {"__name__": "__main__"}
    exec("import collections; Seen = collections.namedtuple('Seen', 'events')", cell)
    record = {"seen": eval("lambda game: Seen(len(game.history))", cell)}
    for game in (bw.Jumble([cell_bot(), "a"]), bw.Game(bw.games.Pig(10))):
        there = bw.simulate(game, 60, seed=1, executor=executor, record=record).to_frame()
        assert there.equals(bw.simulate(game, 60, seed=1, record=record).to_frame())
    with pytest.raises(bw.BeanError, match=r"(?s)failed on game 0.*ZeroDivisionError"):
        bw.simulate(game, 9, executor=executor, record={"bad": lambda game: 1 / 0})


def test_a_dask_worker_lost_in_mid_run_changes_nothing(tmp_path):
    from distributed import Client, LocalCluster

    mark = tmp_path / "died"
    # The first worker to get well into the run dies on the spot.
    dying = cell_bot(
        f"(os.getpid() != {os.getpid()} and state.turn > 12 and not os.path.exists({str(mark)!r}) "
        f"and open({str(mark)!r}, 'w') and os._exit(1)) or state.legal_moves"
    )
    game = bw.MoonBeans([dying], tokens="tiny")
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        there = bw.simulate(game, 400, seed=1, executor=client)
        check_recording(client)
    assert mark.exists()
    assert there.to_frame().equals(bw.simulate(game, 400, seed=1).to_frame())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "game",
    [bw.Jumble(1), bw.Jumble(4), bw.MoonBeans(3, tokens="quick"), bw.MoonBeans()],
    ids=lambda g: g.key,
)
def test_pettingzoo_accepts_the_environments(game):
    from pettingzoo.test import api_test, seed_test

    api_test(bw.env(game), num_cycles=300)
    seed_test(lambda: bw.env(game))
    env, dice, total = bw.env(game), np.random.default_rng(0), 0
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, reward, ended, _, _ = env.last()
        total += reward
        env.step(None if ended else dice.choice(np.flatnonzero(seen["action_mask"])))
    assert total == pytest.approx(1)


def test_observations_hold_no_hidden_token_and_illegal_actions_change_nothing():
    env = bw.env(bw.MoonBeans(1, menus=bw.moonbeans.read_menus()[:1], recipes=[]))
    seen = set()
    for seed in range(5):
        env.reset(seed=seed)
        with pytest.raises(bw.IllegalMove):
            env.step(80)
        seen.add(env.observe("player_0")["observation"].tobytes())
    assert len(seen) == 1


def test_a_slow_batch_may_time_out_in_asyncios_way(monkeypatch):
    """As Dask's does. Before Python 3.11 that is a class of its own, as it is made here."""
    monkeypatch.setattr(asyncio, "TimeoutError", type("TimeoutError", (Exception,), {}))

    class Slow(Future):
        waited = False

        def result(self, timeout=None):
            if not self.waited:
                self.waited = True
                raise asyncio.TimeoutError
            return super().result()

    def submit(function, *arguments):
        future = Slow()
        future.set_result(function(*arguments))
        return future

    there = bw.simulate(bw.Jumble(2), 20, seed=1, executor=SimpleNamespace(submit=submit))
    assert there.to_frame().equals(bw.simulate(bw.Jumble(2), 20, seed=1).to_frame())
