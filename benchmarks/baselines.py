"""The plain loops that a competent teacher would write. baselines.c holds the same two in C.

Jumble: three Leaders. Moon Beans: two Perfect players, the standard pool, scoring included.
Each returns seat 0's win share and the mean length, so that it can be checked against the engine.
"""

import random
from math import ceil
from operator import mul

from beanwidgets.moonbeans import KINDS, PRESETS, read_menus, read_recipes

CHAMELEON, MONSTER = 11, 12
POOL = [KINDS.index(kind) for kind, n in PRESETS["standard"].items() for _ in range(n)]
RECIPES = [(frozenset(map(KINDS.index, r.beans)), r.points) for r in read_recipes()]


def dishes(menu):
    """(needs, points, limit, each kind's best rate from here on), best rate first."""
    rate = {d: ceil(1024 * d.points / sum(d.beans.values())) for d in menu.dishes}
    ordered = sorted(menu.dishes, key=rate.get, reverse=True)
    for i, dish in enumerate(ordered):
        rates = [max((rate[d] for d in ordered[i:] if d.beans[k]), default=0) for k in KINDS[:11]]
        needs = [(KINDS.index(kind), n) for kind, n in dish.beans.items()]
        yield needs, dish.points, dish.limit, [*rates, rate[dish]]


MENUS = [list(dishes(menu)) for menu in read_menus()]


def jumble_game():
    hands, rounds = [set(), set(), set()], 0
    while True:
        rolls = [random.randrange(6) for _ in hands]
        for hand, face in zip(hands, rolls, strict=True):
            if face < 5:
                hand.add(face)
        caller, rounds = rounds % 3, rounds + 1
        finished = [seat for seat in range(3) if len(hands[seat]) == 5]
        if finished:
            return random.choice(finished) == 0, rounds
        for seat in (caller, (caller + 1) % 3, (caller + 2) % 3):
            if rolls[seat] == 5:
                others = [hand for other, hand in enumerate(hands) if other != seat]
                most = max(map(len, others))
                if most:
                    hand = random.choice([hand for hand in others if len(hand) == most])
                    hand.remove(random.choice(list(hand)))


def score(menu, pairs):
    """Branch and bound: beans times their best rates in the dishes left bound the rest."""
    best = 0

    def search(d, have, total):
        nonlocal best
        best = max(best, total)
        if d == len(menu) or total + sum(map(mul, have, menu[d][3])) // 1024 <= best:
            return
        needs, points, limit, _ = menu[d]
        for served in range(limit, -1, -1):
            left = have.copy()
            for kind, n in needs:
                left[CHAMELEON] -= max(0, served * n - left[kind])
                left[kind] = max(0, left[kind] - served * n)
            if left[CHAMELEON] >= 0:
                search(d + 1, left, total + served * points)

    beans = [kind for pair in pairs for kind in pair]
    search(0, [beans.count(kind) for kind in range(12)], 0)
    return best


def is_pair(a, b):
    return MONSTER not in (a, b) and (a == b or CHAMELEON in (a, b))


def choose(table, seen, shown, up):
    known = [slot for slot in seen if slot != up]
    firsts = known if up is None else [up]
    pairs = [b for a in firsts for b in known if a != b and is_pair(table[a], table[b])]
    if pairs:
        return random.choice(pairs)
    for beans, _ in sorted(shown, key=lambda recipe: -recipe[1]):
        makers = [b for a in firsts for b in known if {table[a], table[b]} == beans]
        if makers:
            return random.choice(makers)
    return random.choice([slot for slot in table if slot not in seen] or known)


def moonbeans_game():
    table = dict(enumerate(random.sample(POOL, len(POOL))))
    deck, menus = random.sample(RECIPES, len(RECIPES)), random.sample(MENUS, 2)
    shown = [deck.pop() for _ in range(3)]
    pairs, points, seen, seat, turns = [[], []], [0, 0], set(), random.randrange(2), 0
    while True:
        first = choose(table, seen, shown, None)
        seen.add(first)
        second = choose(table, seen, shown, first)
        seen.add(second)
        a, b, held = table[first], table[second], pairs[seat]
        if MONSTER in (a, b):
            kinds = [k for s, k in table.items() if s not in (first, second) or k != MONSTER]
            for _ in range(min((a, b).count(MONSTER), len(held))):
                rests = {p: held[:i] + held[i + 1 :] for i, p in enumerate(held)}
                pair = max(rests, key=lambda p, rests=rests: score(menus[seat], rests[p]))
                held.remove(pair)
                kinds += pair
            table, seen = dict(enumerate(random.sample(kinds, len(kinds)))), set()
        elif is_pair(a, b):
            held.append((min(a, b), max(a, b)))
            del table[first], table[second]
            seen -= {first, second}
        else:
            for recipe in shown:
                if recipe[0] == {a, b}:
                    points[seat] += recipe[1]
                    shown.remove(recipe)
                    shown += [deck.pop()] if deck else []
                    break
        seat, turns = 1 - seat, turns + 1
        beans = [kind for kind in table.values() if kind != MONSTER]
        if len(set(beans)) == len(beans) and (CHAMELEON not in beans or len(beans) < 2):
            mine, theirs = (points[s] + score(menus[s], pairs[s]) for s in range(2))
            return (mine > theirs) + (mine == theirs) / 2, turns


def play(game, n):
    results = [game() for _ in range(n)]
    return sum(won for won, _ in results) / n, sum(length for _, length in results) / n
