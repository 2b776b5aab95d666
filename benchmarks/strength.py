"""Expert against Perfect, and the balance of the built-in cards."""

from concurrent.futures import ProcessPoolExecutor

from timing import timed

import beanwidgets as bw
from beanwidgets.moonbeans import Expert, Perfect

if __name__ == "__main__":
    times = []
    for seed in range(10):
        game = bw.MoonBeans([Expert(), Perfect()], seed=seed)
        while not game.over:
            times += [timed(lambda game=game: Expert()(game.state))[0]] * (game.to_act == 0)
            game.step()
    print(f"Expert's slowest of {len(times)} moves: {max(times) * 1000:.0f} ms")
    with ProcessPoolExecutor() as executor:
        result = bw.tournament(
            bw.MoonBeans(), [Expert(), Perfect()], 2000, seed=2026, executor=executor
        )
    print(result, "Expert: {:.1%} to {:.1%}".format(*result.interval("Expert")), sep="\n")
    print(bw.balance(n=60_000, seed=2026))
