"""Solving Pig, beside a loop that only lists its positions, and beside OpenSpiel if it is there.

OpenSpiel is no dependency of ours. To include it: pip install open_spiel cvxpy
"""

from importlib.util import find_spec

from timing import in_new_python

SETUP = """
import beanwidgets as bw
from beanwidgets.games import Pig
bw.solve(bw.Game(Pig(2), 2))  # Neither side is timed while it loads its libraries.

def list_positions(rules):
    seen = {rules.start(2)}
    waiting = list(seen)
    while waiting:
        s = waiting.pop()
        if not rules.winners(s):
            for event in rules.chances(s) if rules.to_act(s) is None else rules.legal_moves(s):
                after = rules.apply(s, event)
                if after not in seen:
                    seen.add(after)
                    waiting.append(after)
"""
OPEN_SPIEL = """
import sys, pyspiel
sys.setrecursionlimit(10**6)
from open_spiel.python.algorithms.value_iteration import value_iteration
game = pyspiel.load_game("pig", {"winscore": 30})
"""


def solving(target):
    return in_new_python(SETUP, f"bw.solve(bw.Game(Pig({target}), 2), progress=False)")


listing, _ = in_new_python(SETUP, "list_positions(Pig(100))")
seconds, megabytes = solving(100)
print(f"Pig to 100: {seconds:.1f} s, {seconds / listing:.2f} x listing it, {megabytes:.0f} MB")

seconds, _ = solving(30)
print(f"Pig to 30: {seconds:.2f} s")
if find_spec("pyspiel"):
    theirs, _ = in_new_python(OPEN_SPIEL, "value_iteration(game, -1, 1e-9, cyclic_game=True)")
    print(f"OpenSpiel's value_iteration: {theirs:.0f} s, {theirs / seconds:.0f} x as long")
else:
    print("OpenSpiel is not installed, so it is left out.")
