"""Users' games and bots, in games a second, each beside its baseline.

For the comparison with OpenSpiel, first `pip install open_spiel`.
"""

import random
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

from distributed import Client
from timing import best, timed

import beanwidgets as bw
from beanwidgets.games import Pig, hold_at
from beanwidgets.jumble import Leader
from beanwidgets.moonbeans import Perfect

TARGET = 30


class Butterfingers(bw.jumble.Rules):
    """Roll orange when you hold it, and you drop it."""

    def apply(self, state, event):
        after = super().apply(state, event)
        if not isinstance(event, bw.jumble.Roll):
            return after
        hands = list(after.hands)
        for seat, face in enumerate(event.faces):
            if face == "orange" and "orange" in state.hands[seat]:
                hands[seat] -= {"orange"}
        return after._replace(hands=tuple(hands))


class Diary(bw.Rules):
    """A race to 60 whose position holds every roll so far, so that none ever comes up twice."""

    def start(self, players):
        return (0, 0), 0, None, ()

    def to_act(self, s):
        return None if s[2] else s[1]

    def legal_moves(self, s):
        return [4, 6]

    def chances(self, s):
        return dict.fromkeys(range(1, s[2] + 1), 1)

    def apply(self, s, event):
        (first, second), seat, die, rolls = s
        if die is None:
            return s[0], seat, event, rolls
        totals = (first, second + event) if seat else (first + event, second)
        return totals, 1 - seat, None, (*rolls, event)

    def winners(self, s):
        return [seat for seat in (0, 1) if s[0][seat] >= 60]


def bigger_die_if_behind(s):
    return 6 if s[0][s[1]] <= s[0][1 - s[1]] else 4


def finds_pairs(state):
    """A Moon Beans bot as a student might write it."""
    if state.phase == "give_back":
        return state.legal_moves[0]
    seen = state.seen
    if state.up:
        for slot, kind in seen.items():
            if kind == seen[state.face_up] and slot != state.face_up:
                return slot
    else:
        found = set()
        for slot, kind in seen.items():
            if kind in found:
                return slot
            found.add(kind)
    return [slot for slot in state.slots if slot not in seen] or state.legal_moves


def plain_pig(n):
    """The quickest loop that we could write, with no rules object and no bots."""
    draw = random.Random(1).random
    for _ in range(n):
        scores, seat, pot = [0, 0], 0, 0
        while scores[seat] + pot < TARGET:
            pips = 0 if pot >= (20, 15)[seat] else int(draw() * 6) + 1
            if pips > 1:
                pot += pips
            else:
                scores[seat] += 0 if pips else pot
                seat, pot = 1 - seat, 0


def bare_loop(rules, bots, n):
    rng = random.Random(1)
    for _ in range(n):
        s = rules.start(len(bots))
        while not rules.winners(s):
            seat = rules.to_act(s)
            if seat is None:
                weights = rules.chances(s)
                s = rules.apply(s, rng.choices(list(weights), weights.values())[0])
            else:
                s = rules.apply(s, bots[seat](s))


def open_spiel_pig(n):
    """Its C++ game, driven from Python. Its state does not tell the pot, so the loop counts too."""
    import pyspiel

    game, draw = pyspiel.load_game("pig", {"winscore": TARGET}), random.Random(1).random
    for _ in range(n):
        state, scores, seat, pot = game.new_initial_state(), [0, 0], 0, 0
        while not state.is_terminal():
            holds = pot >= (20, 15)[seat] or scores[seat] + pot >= TARGET
            state.apply_action(int(holds))
            if holds:
                scores[seat] += pot
                seat, pot = 1 - seat, 0
                continue
            face = int(draw() * 6)
            state.apply_action(face)
            seat, pot = (seat, pot + face + 1) if face else (1 - seat, 0)


def per_second(game, n, executor=None):
    return n / best(lambda: bw.simulate(game, n, seed=1, progress=False, executor=executor))


def listing_and_then_speed(game, n):
    """The seconds that the first run takes beyond a later one, and games a second in that."""
    first, _ = timed(lambda: bw.simulate(game, n, seed=1, progress=False))
    speed = per_second(game, n)
    return first - n / speed, speed


def main():
    bw.simulate(bw.Game(Pig(10), 2), 100_000, progress=False)  # Loads the compiler.
    pig = bw.Game(Pig(TARGET), [hold_at(20), hold_at(15)])
    plain = 200_000 / best(lambda: plain_pig(200_000))
    listing, ours = listing_and_then_speed(pig, 3_000_000)
    print(
        f"Pig: {ours:,.0f}/s, {ours / plain:.1f} x a plain loop, after {listing:.2f} s of listing"
    )
    if find_spec("pyspiel"):
        print(f"  {ours * best(lambda: open_spiel_pig(5000)) / 5000:.0f} x OpenSpiel")
    print(f"  1,000 games, with no table: {per_second(pig, 1000):,.0f}/s")
    dask = Client(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with dask, ThreadPoolExecutor(2) as threads:
        for name, executor in (("threads", threads), ("Dask workers", dask)):
            print(f"  two {name}: {per_second(pig, 20_000_000, executor) / ours:.2f} x")

    shipped = per_second(bw.Jumble([Leader()] * 2), 5_000_000)
    changed = bw.Jumble([Leader()] * 2, rules=Butterfingers)
    listing, ours = listing_and_then_speed(changed, 3_000_000)
    print(f"A subclass of Jumble: {ours:,.0f}/s, 1/{shipped / ours:.1f} of the shipped rules,")
    print(f"  after {listing:.2f} s of listing")

    bots = [bigger_die_if_behind] * 2
    bare = 10_000 / best(lambda: bare_loop(Diary(), bots, 10_000))
    ours = per_second(bw.Game(Diary(), bots), 30_000)
    print(f"Too big to list: {ours:,.0f}/s, {bare / ours:.1f} x as long as a bare loop")

    perfect = per_second(bw.MoonBeans([Perfect()] * 2), 100_000)
    for name, rival in (("Perfect", Perfect()), ("itself", finds_pairs)):
        ours = per_second(bw.MoonBeans([finds_pairs, rival]), 500)
        print(f"A Moon Beans function against {name}: {ours:,.0f}/s, 1/{perfect / ours:.0f}")


if __name__ == "__main__":
    main()
