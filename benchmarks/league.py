"""A league of thirty Rated bots, beside what its games alone take. Then the first run's waits."""

import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations

from timing import in_new_python, timed

import beanwidgets as bw
from beanwidgets.core import compiling_ahead
from beanwidgets.moonbeans import Rated

ENTRIES, DEALS = 30, 500
GAME = bw.MoonBeans(2)


def made_up_entry(rng):
    """Each has a function of its own, as a student's would, so each is compiled."""
    recipes, fear = rng.uniform(0, 4), rng.uniform(0, 3)

    def rate(flip):
        if flip.pair or flip.recipe:
            return 10 * flip.pair + recipes * flip.recipe + flip.menu
        return flip.finds - fear * flip.gives - flip.seen / 100 if flip.second else -flip.seen

    return Rated(rate)


def league():
    rng = random.Random(1)
    entries = {f"bot {number}": made_up_entry(rng) for number in range(ENTRIES)}
    tables = [bw.MoonBeans(pair) for pair in rng.sample([*combinations(entries.values(), 2)], 8)]
    for table in tables:
        bw.simulate(table, 100, progress=False)
    sample = timed(lambda: [bw.simulate(table, 10_000, progress=False) for table in tables])[0]
    alone = sample / 80_000 * ENTRIES * (ENTRIES - 1) * DEALS
    seconds, result = timed(lambda: bw.league(GAME, entries, DEALS, seed=1))
    compiling = result.compiling_seconds
    print(f"\n{seconds:.0f} s, with {compiling:.0f} s of compiling. The games alone: {alone:.0f} s")
    print(f"  Apart from compiling, {(seconds - compiling) / alone:.2f} x as long")
    for pool in (ThreadPoolExecutor, ProcessPoolExecutor):
        with pool(2) as executor:
            both, shared = timed(lambda: bw.league(GAME, entries, DEALS, seed=1, executor=executor))
        assert shared.wins == result.wins
        speedup = (seconds - compiling) / (both - shared.compiling_seconds / 2)
        print(f"\n  {pool.__name__}(2): {both:.0f} s; apart from compiling, {speedup:.2f} x")


def first_waits():
    setup = "import beanwidgets as bw; game = bw.MoonBeans(tokens='quick', seed=1)"
    hint = "game.record.definition.presenter.hint(game)"
    review = (
        "review = game.play_out().review().refinement\n"
        "next(_ for _ in review.work() if review.findings.values)"
    )
    for name, code in (("hint", hint), ("review's timeline", review)):
        with tempfile.TemporaryDirectory() as cache:
            env = os.environ | {"NUMBA_CACHE_DIR": cache}
            cold = in_new_python(setup, code, env)[0]
        with tempfile.TemporaryDirectory() as cache:
            env = os.environ | {"NUMBA_CACHE_DIR": cache}
            command = [
                sys.executable,
                "-m",
                "beanwidgets.launch.compiler",
                compiling_ahead.VARIABLE,
            ]
            with subprocess.Popen(command, env=env) as compiler:
                meanwhile = env | {compiling_ahead.VARIABLE: str(compiler.pid)}
                during = in_new_python(setup, code, meanwhile)[0]
                rest, _ = timed(compiler.wait)
            after = in_new_python(setup, code, env)[0]
        print(f"The first {name}: {cold:.1f} s with nothing compiled ahead, {during:.1f} s")
        print(f"  while our command compiles, for {during + rest:.0f} s, and then {after:.1f} s")


if __name__ == "__main__":
    league()
    first_waits()
