"""Moon Beans games a second for each sort of bot, against those of two Perfect bots."""

from concurrent.futures import ThreadPoolExecutor

from distributed import Client
from timing import best, timed

import beanwidgets as bw
from beanwidgets.moonbeans import Expert, Perfect, Rated, Wizard


def rate(flip, fear):
    gain = 10 * flip.pair + flip.menu + flip.recipe + 10 * flip.finds
    return gain - fear * flip.gives - flip.seen * (not flip.second)


def per_second(bot, n, executor=None):
    game = bw.MoonBeans([bot, Perfect()])
    return n / best(lambda: bw.simulate(game, n, seed=1, progress=False, executor=executor), 4)


def main():
    games = {Perfect(): 150_000, Rated(rate, 5): 80_000, Expert(): 20_000, Wizard(): 1500}
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as dask:
        for bot, n in games.items():
            perfect, alone = per_second(Perfect(), 100_000), per_second(bot, n)
            with ThreadPoolExecutor(2) as threads:
                threaded = per_second(bot, 2 * n, threads)
            on_dask = per_second(bot, 2 * n, dask)
            print(
                f"{bot!r}: {alone:,.0f} games/s, 1/{perfect / alone:.1f} of Perfect's; two threads "
                f"{threaded / alone:.2f} x; two Dask workers {on_dask / alone:.2f} x"
            )

    game = bw.MoonBeans(["You", Perfect()])
    seconds, swept = timed(lambda: bw.sweep(game, lambda w: Rated(rate, w), range(9), 10_000))
    low, high = swept.interval(0)
    print(f"A sweep of nine values: {seconds:.1f} s, each to ± {(high - low) * 50:.1f} points")

    ratios = []
    for seed in range(10):
        game = bw.MoonBeans(2, seed=seed)
        for _ in range(7 + 15 * seed):
            game.play(Perfect()(game.state)[0])
        if not game.over and game.state.phase == "flip":
            ratios.append(best(game.flip_values) / best(game.forecast))
    print(f"flip_values against forecast, in {len(ratios)} positions: at most {max(ratios):.1f} x")


if __name__ == "__main__":
    main()
