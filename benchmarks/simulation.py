"""Games a second, against the plain Python loop and the same loop in C."""

import os
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import baselines
from timing import best, in_new_python, timed

import beanwidgets as bw
from beanwidgets.jumble import Leader
from beanwidgets.moonbeans import Perfect


def compile_c(folder):
    def braces(value):
        return (
            f"{{{','.join(map(braces, value))}}}" if isinstance(value, list | tuple) else str(value)
        )

    menus = [
        [
            (points, limit, len(needs), *zip(*needs, strict=True), rates)
            for needs, points, limit, rates in menu
        ]
        for menu in baselines.MENUS
    ]
    recipes = [(sum(1 << kind for kind in beans), points) for beans, points in baselines.RECIPES]
    (folder / "cards.h").write_text(
        f"enum {{ TOKENS = {len(baselines.POOL)}, CARDS = {len(recipes)}, "
        f"DISHES = {len(menus[0])} }};\n"
        f"static const int POOL[] = {braces(baselines.POOL)}, RECIPES[][2] = {braces(recipes)};\n"
        f"static const Dish MENUS[][DISHES] = {braces(menus)};\n"
    )
    source = Path(__file__).with_name("baselines.c")
    subprocess.run(["cc", "-O2", "-I", folder, "-o", folder / "loop", source], check=True)
    return folder / "loop"


def simulate(game, n, **options):
    return bw.simulate(game, n, seed=1, progress=False, **options)


def own_leader(state):
    most = max(len(state.hands[seat]) for seat, _ in state.legal_moves)
    return [move for move in state.legal_moves if len(state.hands[move[0]]) == most]


def compare(loop, game, python_loop, few, many):
    seconds, plain = timed(lambda: baselines.play(python_loop, few))
    python = few / seconds
    command = [loop, game.key, str(many)]
    c = many / best(lambda: subprocess.check_output(command))
    runs = simulate(game, many)
    ours = many / best(lambda: simulate(game, many))
    print(f"{game.title}: {ours:,.0f} games/s, {ours / python:.0f} x Python, {ours / c:.2f} x C")
    print(
        f"  same games? mean length {runs.length.mean():.2f}; Python {plain[1]:.2f}; "
        f"C {float(subprocess.check_output(command).split()[1]):.2f}"
    )
    for pool in (ThreadPoolExecutor, ProcessPoolExecutor):
        with pool(2) as executor:
            two = 2 * many / best(lambda: simulate(game, 2 * many, executor=executor))
        print(f"  {pool.__name__}(2): {two / ours:.2f} x one core")
    tenth = best(lambda: simulate(game, many // 10))
    print(f"  ten times the games: {many / ours / tenth:.1f} x the time")
    return python


def main():
    with tempfile.TemporaryDirectory() as scratch:
        loop = compile_c(Path(scratch))
        python = compare(loop, bw.Jumble(3), baselines.jumble_game, 30_000, 5_000_000)
        mine = bw.Jumble([own_leader, Leader(), Leader()])
        for n in (1_000_000, 5_000_000):
            ratio = n / best(lambda n=n: simulate(mine, n), 2) / python
            print(f"  a user's bot, {n:,} games, tabulating included: {ratio:.0f} x Python")
        compare(loop, bw.MoonBeans([Perfect()] * 2), baselines.moonbeans_game, 150, 100_000)

        env = {**os.environ, "NUMBA_CACHE_DIR": scratch}
        for game in ("Jumble", "MoonBeans"):
            code = f"import beanwidgets as bw; bw.simulate(bw.{game}(), 1000, progress=False)"
            cold, warm = (in_new_python("", code, env)[0] for _ in range(2))
            print(f"First 1,000 games of {game}: {cold:.1f} s when fresh, then {warm:.1f} s")
    code = "bw.simulate(bw.Jumble(4), 10**7, progress=False).length"
    print(f"Ten million Jumble games: {in_new_python('import beanwidgets as bw', code)[1]:.0f} MB")


if __name__ == "__main__":
    main()
