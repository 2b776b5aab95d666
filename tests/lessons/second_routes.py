"""Every question's answer, found from its words alone: by listing outcomes, or with SciPy.

Nothing here reads a lesson's formulas, so a question that says one thing and marks another fails.
"""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import numpy as np
from scipy import stats

import beanwidgets as bw

COLOURS = ["orange", "green", "red", "yellow", "purple"]
FACES = [*COLOURS, "wild"]
TWO_DICE = list(product(FACES, repeat=2))

ROUTES = {}


def route(lesson, *steps):
    def register(function):
        ROUTES.update({(lesson, step): function for step in steps})
        return function

    return register


def numbers(text):
    found = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)
    exact = (Fraction(number.replace(",", "")) for number in found)
    return [int(number) if number.denominator == 1 else number for number in exact]


def colours(text):
    return re.findall(r"\b(?:orange|green|red|yellow|purple|blue|violet|black)\b", text)


def pool(text):
    kinds = re.findall(r"(\d+) (\w+ bean|monster)", text)
    return [kind.split()[0] for n, kind in kinds for _ in range(int(n))]


def after_the_pool(text):
    return colours(text.split(". ", 1)[1])


def share(outcomes, event, given=lambda outcome: True):
    kept = [outcome for outcome in outcomes if given(outcome)]
    return Fraction(sum(bool(event(outcome)) for outcome in kept), len(kept))


def alike(outcome):
    return len(set(outcome)) == 1


def cells(side, event, distinct=False):
    return {
        f"{row}-{column}"
        for (row, first), (column, second) in product(enumerate(side, 1), repeat=2)
        if event((first, second)) and not (distinct and row == column)
    }


def branches(paths, kinds, later_kinds=None):
    found = []
    for first in kinds:
        found.append(share(paths, lambda p, a=first: p[0] == a))
        for second in later_kinds or kinds:
            found.append(share(paths, lambda p, b=second: p[1] == b, lambda p, a=first: p[0] == a))
    return found


def ends(paths, kinds):
    return [share(paths, lambda p, end=end: p == end) for end in product(kinds, repeat=2)]


def mean_steps(onward):
    """From the first state, where `onward` is the matrix between unfinished ones."""
    return np.linalg.solve(np.eye(len(onward)) - np.array(onward, float), np.ones(len(onward)))[0]


def to_collect(missing, sides):
    """By inclusion and exclusion, and not by adding waits."""
    terms = (Fraction(sides, k) * math.comb(missing, k) for k in range(1, missing + 1))
    return sum(term * (-1) ** i for i, term in enumerate(terms))


# A choice's route gives words that only the right option has.
CHOICES = {
    (1, "A long dry spell"): "the same as always",
    (5, 'What does "expected" mean?'): "a mean close to 6",
    (6, "What does 95% mean?"): "a method that catches",
    (7, "What a p-value says"): "A fair die would be at least this uneven",
    (7, "It passed"): "no good evidence",
    (8, "What is the state?"): "How many cards",
    (9, "Good move, bad result"): "It was the better move",
    (9, "A fair test"): "tossing a coin",
    (10, "Why so low?"): "Fair dice are so common",
}
ROUTES.update({key: lambda text, words=words: words for key, words in CHOICES.items()})


@route(1, "Which faces help?")
def _(text):
    return {str(n) for n, face in enumerate(COLOURS, 1) if face not in colours(text)}


@route(1, "The chance of a new card")
def _(text):
    return share(FACES, lambda face: face != "wild" and face not in colours(text))


@route(1, "Not a monster")
def _(text):
    return share(pool(text), lambda token: token != "monster")


@route(1, "How many do you expect?")
@route(7, "What would a fair die do?")
def _(text):
    return stats.binom(numbers(text)[-1], 1 / 6).mean()


@route(1, "A wonky die")
def _(text):
    rolls, wilds = numbers(text)
    return stats.binomtest(wilds, rolls).statistic


@route(1, "Look ahead")
def _(text):
    wilds, rolls, later = numbers(text)
    return later - stats.binom(later, wilds / rolls).mean()


@route(2, "Find the matches")
def _(text):
    return cells(FACES, alike)


@route(2, "A card, uncancelled")
def _(text):
    return share(TWO_DICE, lambda two: two[0] not in [*colours(text), "wild", two[1]])


def missing_rolled(text):
    mine, theirs = numbers(text)
    return [(a in COLOURS[:mine], b in COLOURS[:theirs]) for a, b in TWO_DICE]


@route(2, "Both win a card")
def _(text):
    return share(missing_rolled(text), all)


@route(2, "Someone wins a card")
def _(text):
    return share(missing_rolled(text), any)


@route(2, "Independent or not?")
def _(text):
    return "Your rival's die is"


@route(2, "One or the other")
def _(text):
    mine, theirs = colours(text)
    return cells(FACES, lambda two: two[0] == mine or two[1] == theirs)


@route(2, "A crowded table")
def _(text):
    return share(product(FACES, repeat=numbers(text)[0]), lambda rolls: colours(text)[0] in rolls)


@route(3, "What is left?")
@route(4, "Given the first")
def _(text):
    first, second = after_the_pool(text)
    return share(permutations(pool(text), 2), lambda p: p[1] == second, lambda p: p[0] == first)


@route(3, "Grow a tree")
def _(text):
    return branches(list(permutations(pool(text), 2)), list(Counter(pool(text))))


@route(3, "Twice running")
def _(text):
    return share(combinations(pool(text), 2), lambda two: set(two) == set(after_the_pool(text)))


ROUTES[3, "A recipe"] = ROUTES[3, "Twice running"]


@route(3, "The ends of the paths")
def _(text):
    return ends(list(permutations(pool(text), 2)), list(Counter(pool(text))))


@route(3, "Which sum?")
def _(text):
    """The right option is the one whose sum comes to this."""
    return share(combinations(pool(text), 2), alike)


@route(3, "Monsters about")
def _(text):
    return share(combinations(pool(text), 2), lambda two: "monster" in two)


@route(3, "Three flips")
def _(text):
    return share(combinations(pool(text), 3), alike)


@route(4, "Find the new whole")
def _(text):
    return cells(pool(text), alike, distinct=True)


@route(4, "Read a two-way table")
def _(text):
    first_won, first_lost, _, second_won, second_lost, *_ = numbers(text)
    games = ["first won"] * first_won + ["first lost"] * first_lost
    games += ["second won"] * second_won + ["second lost"] * second_lost
    return share(games, lambda game: "first" in game, lambda game: "won" in game)


@route(4, "Which pair was it?")
def _(text):
    return share(combinations(pool(text), 2), lambda two: two[0] in after_the_pool(text), alike)


@route(4, "Are they independent?")
def _(text):
    won, lost, _, also_won, also_lost, _ = numbers(text)
    assert stats.chi2_contingency([[won, lost], [also_won, also_lost]]).statistic < 1e-12
    return "Yes: the share of wins"


@route(4, "Use your memory")
def _(text):
    *seen, wanted = after_the_pool(text)
    deals = permutations(pool(text), 3)
    return share(deals, lambda deal: deal[2] == wanted, lambda deal: list(deal[:2]) == seen)


@route(4, "A careful clue")
def _(text):
    wanted = after_the_pool(text)[0]
    return share(combinations(pool(text), 2), alike, lambda two: wanted in two)


@route(5, "A sweet stall")
def _(text):
    big, small = numbers(text)
    prizes = {"wild": big, **dict.fromkeys(colours(text), small)}
    return np.mean([prizes.get(face, 0) for face in FACES])


@route(5, "Exactly then")
def _(text):
    missing, roll = numbers(text)
    return stats.geom(missing / 6).pmf(roll)


@route(5, "Your next card")
def _(text):
    return stats.geom((5 - numbers(text)[0]) / 6).mean()


@route(5, "The rest of the game")
def _(text):
    return to_collect(5 - numbers(text)[0], 6)


@route(5, "A busy table")
def _(text):
    return stats.binom(math.prod(numbers(text)), 1 / 6).mean()


@route(5, "Design a new game")
def _(text):
    sides, wanted, blanks = numbers(text)
    assert sides == wanted + blanks
    return to_collect(wanted, sides)


@route(6, "Two tries")
def _(text):
    good, sides = numbers(text)
    die = ["hit"] * good + ["miss"] * (sides - good)
    return ends(list(product(die, repeat=2)), ["hit", "miss"])


@route(6, "How many orders?")
def _(text):
    n, k = numbers(text)
    return sum(sum(order) == k for order in product([0, 1], repeat=n))


@route(6, "A binomial chance")
def _(text):
    k, n = numbers(text)
    return stats.binom(n, 1 / 6).pmf(k)


@route(6, "Find a margin")
def _(text):
    hits, n = numbers(text)
    return 2 * stats.sem([1] * hits + [0] * (n - hits), ddof=0)


@route(6, "How many miss?")
def _(text):
    people, level = numbers(text)
    return stats.binom(people, 1 - level / 100).mean()


def sample_needed(n, times_as_narrow):
    wanted = stats.binom(n, 0.5).std() / n / times_as_narrow
    sizes = np.arange(1, 20_000)
    return sizes[np.argmin(abs(stats.binom(sizes, 0.5).std() / sizes - wanted))]


@route(6, "How big a sample?")
def _(text):
    return sample_needed(*numbers(text))


@route(7, "Work out chi-square")
def _(text):
    assert sum(numbers(text)) == 60
    return stats.chisquare(numbers(text)).statistic


@route(7, "Estimate a p-value")
def _(text):
    statistic, tests, smaller = numbers(text)
    assert abs(1 - smaller / tests - stats.chi2(5).sf(statistic)) < 0.012
    return 1 - Fraction(smaller, tests)


@route(7, "False alarms")
def _(text):
    dice, level = numbers(text)
    return stats.binom(dice, float(level)).mean()


@route(7, "The same shares, more rolls")
def _(text):
    *counts, statistic, times = numbers(text)
    assert math.isclose(stats.chisquare(counts).statistic, statistic)
    return stats.chisquare([count * times for count in counts]).statistic


def two_rounds_alone(held):
    for faces in TWO_DICE:
        hand, moves = set(COLOURS[:held]), []
        for face in faces:
            moves.append("stay" if face in hand or face == "wild" else "move")
            hand.add(face)
        yield tuple(moves)


@route(8, "Two rounds")
def _(text):
    return branches(list(two_rounds_alone(numbers(text)[0])), ["move", "stay"])


@route(8, "An entry of P²")
def _(text):
    held, wanted = numbers(text)
    return share(two_rounds_alone(held), lambda moves: held + moves.count("move") == wanted)


@route(8, "Solve for the time")
def _(text):
    further, its_time, held = numbers(text)
    assert to_collect(5 - further, 6) == its_time
    return to_collect(5 - held, 6)


def gains(mine, theirs):
    """Each player's change in cards, for each of the 36 rolls, as the game itself plays them."""
    for faces in TWO_DICE:
        game = bw.Jumble([bw.jumble.Leader()] * 2, hands=[COLOURS[:mine], COLOURS[:theirs]], seed=1)
        game.roll(faces)
        while game.to_act is not None:
            game.step()
        yield len(game.hands[0]) - mine, len(game.hands[1]) - theirs


@route(8, "Two players")
def _(text):
    return share(gains(*numbers(text)[-2:]), lambda change: change == (1, 1))


@route(8, "Going nowhere")
def _(text):
    return share(gains(*numbers(text)), lambda change: change == (0, 0))


@route(8, "Who wins the race?")
def _(text):
    mine, theirs = (stats.geom(faces / 6) for faces in numbers(text)[-2:])
    rounds = np.arange(1, 400)
    return sum(mine.pmf(rounds) * (theirs.sf(rounds) + theirs.pmf(rounds) / 2))


@route(8, "An arrow that leads back")
def _(text):
    sides, wilds, *_ = numbers(text)
    return mean_steps(np.array([[4, wilds], [2, sides - 2]]) / sides)


@route(9, "A fair share")
def _(text):
    return stats.binom(numbers(text)[0], 1 / 3).mean()


@route(9, "Choosing at random")
def _(text):
    many, good, few, poor, cards = numbers(text)
    assert many + few == cards and good > poor
    return np.mean([good] * many + [poor] * few) / 100


@route(9, "The margin of a lead")
def _(text):
    games, percent = numbers(text)[-2:]
    return 2 * math.sqrt(2 * stats.binom(games, percent / 100).var()) / games


@route(9, "Within the noise")
def _(text):
    lead, margin = numbers(text)
    assert lead < margin
    return "too small to tell"


@route(9, "How many games?")
def _(text):
    games, margin, wanted = numbers(text)
    return sample_needed(games, margin / wanted)


@route(9, "The luckiest of many")
def _(text):
    ideas, percent = numbers(text)
    return stats.binom(ideas, percent / 100).sf(0)


@cache
def from_a_bag(loaded, fair, rolls=1):
    """Equally likely outcomes: a die, then its rolls."""
    faces = {"loaded": ["wild"] * 3 + ["other"] * 3, "fair": ["wild"] + ["other"] * 5}
    dice = ["loaded"] * loaded + ["fair"] * fair
    return [(die, *seen) for die in dice for seen in product(faces[die], repeat=rolls)]


def is_loaded(outcome):
    return outcome[0] == "loaded"


@route(10, "A new bag")
def _(text):
    return share(from_a_bag(*numbers(text)), is_loaded)


@route(10, "Grow the tree")
def _(text):
    return branches(from_a_bag(*numbers(text)), ["loaded", "fair"], ["wild", "other"])


@route(10, "Any Wild Hand")
def _(text):
    return share(from_a_bag(*numbers(text)), lambda outcome: "wild" in outcome)


@route(10, "Turn it round", "A run of Wild Hands")
def _(text):
    return share(from_a_bag(*numbers(text)), is_loaded, lambda outcome: "other" not in outcome)


@route(10, "No news is news")
def _(text):
    return share(from_a_bag(*numbers(text)), is_loaded, lambda outcome: "other" in outcome)


@route(10, "A better alarm")
def _(text):
    rare, dice, caught, false_alarms = numbers(text)
    rings = ["loaded"] * rare * caught + ["fair"] * (dice - rare) * false_alarms
    return share(rings, lambda die: die == "loaded")
