"""How long importing, chances, forecasts, reviews and reading rolls take."""

from functools import partial
from statistics import median

from timing import best, in_new_python, timed

import beanwidgets as bw
from beanwidgets.core.display.art import STATIC
from beanwidgets.moonbeans import Perfect, Random

SETUP = """
import beanwidgets as bw
from beanwidgets.jumble import *
L = Leader()
def own(state):
    most = max(len(state.hands[seat]) for seat, _ in state.legal_moves)
    return [move for move in state.legal_moves if len(state.hands[move[0]]) == most]
def overlap(state):
    return [m for m in state.legal_moves if m[1] in state.hands[state.to_act]] or state.legal_moves
"""
TABLES = [
    "3",
    "3, advanced=True",
    "[Optimal(), L, L]",
    "[own, L, L]",
    "[overlap, L, L]",
    "4",
    "4, advanced=True",
    "[Optimal(), L, L, Random()], advanced=True",
    "[own, L, L, L]",
    "[overlap, L, L, L]",
    "3, die=dict(zip(FACES, (27, 22, 22, 12, 17, 20)))",
]

base = min(in_new_python("", "import anywidget")[0] for _ in range(5))
extra = min(in_new_python("import anywidget", "import beanwidgets")[0] for _ in range(5))
print(f"import: {extra:.3f} s, {extra / base:.2f} x anywidget's")
print(f"bundle: {(STATIC / 'widget.js').stat().st_size / 1000:.0f} kB")

dice, moon = bw.Jumble(4, advanced=True), bw.MoonBeans(2, seed=1)
for slot in range(8):
    moon.flip(moon.slots[slot])
for name, ask in {
    "Jumble": lambda: dice.chance("draw"),
    "Moon Beans": lambda: moon.chance("pair"),
    "Moon Beans, bot=Perfect()": lambda: moon.chance("pair", bot=Perfect()),
}.items():
    print(f"chance, {name}: first {timed(ask)[0] * 1000:.1f} ms, then {best(ask) * 1000:.2f} ms")

for table in TABLES:
    first, megabytes = in_new_python(SETUP, f"bw.Jumble({table}).forecast()")
    print(f"first forecast, Jumble({table}): {first:.2f} s, {megabytes:.0f} MB")
print(f"first .length for four, advanced: {timed(lambda: dice.forecast().length)[0]:.2f} s")
dice.roll()
print(f"a later forecast with its .length: {best(lambda: dice.forecast().length) * 1000:.1f} ms")

for name, make in {
    "Jumble": bw.Jumble,
    "Moon Beans": bw.MoonBeans,
    "Moon Beans, two Random bots": partial(bw.MoonBeans, [Random()] * 2),
}.items():
    # The first review may have to solve or compile.
    games = [make(seed=seed).play_out() for seed in range(6)]
    for stage in ("widget", "ledger"):
        times = [timed(lambda g=game, s=stage: getattr(g.review(), s))[0] for game in games][1:]
        print(f"review.{stage}, {name}: median {median(times):.3f} s, slowest {max(times):.3f} s")

for n in (100_000, 1_000_000):
    text = f"text = 'student,face\\n' + 'A,red\\n' * {n}"
    seconds, megabytes = in_new_python(f"import beanwidgets as bw; {text}", "bw.read_rolls(text)")
    print(f"read_rolls, {n:,} rows: {seconds:.1f} s, {megabytes:.0f} MB")
