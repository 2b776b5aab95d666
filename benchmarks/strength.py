"""How strong the Moon Beans bots are, and the balance of the built-in cards."""

from concurrent.futures import ThreadPoolExecutor

from timing import timed

import beanwidgets as bw
from beanwidgets.moonbeans import Expert, Forgetful, Perfect, Random, Wizard

#: Wizard was trained on seeds from 7,000,000 up.
SEED = 2026
SMALL_POOLS = {
    "tiny": "tiny",
    "three pairs and a monster": {"red": 2, "blue": 2, "green": 2, "monster": 1},
    "four pairs": {"red": 2, "blue": 2, "green": 2, "yellow": 2},
}


def slowest_move(bot):
    times = []
    for seed in range(10):
        game = bw.MoonBeans([bot, Perfect()], seed=seed)
        while not game.over:
            if game.to_act == 0:
                times.append(timed(lambda game=game: bot(game.state))[0])
            game.step()
    print(f"{bot!r}'s slowest of {len(times)} moves: {max(times) * 1000:.0f} ms")


def share(bot, against, n, executor, players=2, **settings):
    game = bw.MoonBeans(players, **settings)
    swept = bw.sweep(game, lambda _: bot, [0], n, against=against, seed=SEED, executor=executor)
    low, high = swept.interval(0)
    print(
        f"{bot!r} against {against!r}, {players} players, {n:,} deals {settings or ''}: "
        f"{swept.wins[0]:.1%} ({low:.1%} to {high:.1%}), {swept.unfinished} unfinished"
    )


def distance_from_the_best():
    """The start is rolled for, so a bot that played its best would hold any reply to 50%."""
    menus = bw.moonbeans.read_menus()[:2]
    for name, tokens in SMALL_POOLS.items():
        for bot in (Random(), Forgetful(2), Perfect(), Expert(), Wizard()):
            game = bw.MoonBeans(["Best", bot], tokens=tokens, menus=menus, recipes=[])
            best = bw.solve(game, progress=False).from_start[0]
            print(f"{name}: the best reply to {bot!r} wins {best:.2%}")


if __name__ == "__main__":
    for bot in (Expert(), Wizard()):
        slowest_move(bot)
    with ThreadPoolExecutor(2) as executor:
        share(Expert(), Perfect(), 2000, executor)
        share(Wizard(), Expert(), 2000, executor)
        share(Wizard(), Expert(), 20_000, executor)
        share(Wizard(), Perfect(), 2000, executor)
        share(Wizard(), Expert(), 2000, executor, players=4)
        share(Wizard(), Expert(), 2000, executor, tokens="quick")
        share(Wizard(), Expert(), 2000, executor, go_again=True)
    distance_from_the_best()
    print(bw.balance(n=60_000, seed=SEED))
