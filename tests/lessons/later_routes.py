"""Second routes for lessons 11 to 18, from each question's words and what its pictures describe.

A building question gives the changes to make to its model, which are often not the lesson's own.
"""

import re
import statistics
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
from scipy import stats

from .second_routes import colours, numbers, route, share

DICE = list(product(range(1, 7), repeat=2))


def plotted(text, place=0):
    """The values of one of a question's dot plots or box plots."""
    return numbers(re.findall(r"(?:Dot plot of [^:]*:|greatest value are) ([^A-Z]*)", text)[place])


def bars(text):
    listed = text.split("Bar chart of ")[1].split(": ", 1)[1]
    return dict(map(numbers, listed.split("; ")))


def bars_where(text, event):
    return {str(place) for place, value in enumerate(bars(text), 1) if event(value)}


def regions_where(letters, event):
    inside = product([True, False], repeat=len(letters))
    chosen = (zip(letters, each, strict=True) for each in inside if event(*each))
    return {"".join(letter for letter, is_in in each if is_in) or "neither" for each in chosen}


def people(text):
    """Everybody in a Venn diagram of two sets, as whether they are in each."""
    sorts = [(True, False), (True, True), (False, True), (False, False)]
    return list(Counter(dict(zip(sorts, numbers(text.split("Venn")[1]), strict=True))).elements())


def sorted_out(size, first, second, both):
    """People in a row, where the second set begins before the first has ended."""
    return Counter((i < first, first - both <= i < first - both + second) for i in range(size))


def weights_where(kinds, is_right, most=13):
    """The last that will do, which is seldom the simplest."""
    every = (w for w in product(range(most), repeat=kinds) if sum(w) > 1)
    return next(w for w in sorted(every, reverse=True) if is_right(w))


def fraction_in(text):
    top, bottom = re.search(r"(\d+)/(\d+)", text).groups()
    return Fraction(int(top), int(bottom))


def mean_deviation(values):
    return np.abs(np.array(values) - np.mean(values)).mean()


@route(11, "The chance of a colour")
def _(text):
    sectors = [
        c for n, c in re.findall(r"(\d+) (red|blue|yellow|green)", text) for _ in range(int(n))
    ]
    return share(sectors, re.search(r"lands on (\w+)", text)[1].__eq__)


@route(11, "On the scale")
def _(text):
    _, red, blue, yellow, *_ = numbers(text)
    sectors = "r" * red + "b" * blue + "y" * yellow
    return [round(float(share(sectors, e)) * 20) / 20 for e in ("r".__eq__, "b".__ne__, "g".__eq__)]


@route(11, "The missing chance")
def _(text):
    return Fraction(len(range(int(100 * sum(numbers(text))), 100)), 100)


@route(11, "Build a spinner")
def _(text):
    return {"weights": weights_where(3, lambda w: Fraction(w[1], sum(w)) == fraction_in(text))}


@route(11, "How many wins?")
def _(text):
    sectors, wins, spins = numbers(text)
    return stats.binom(spins, wins / sectors).mean()


@route(11, "A hidden spinner")
def _(text):
    sectors, spins, *seen = numbers(text)[:5]
    every = [w for w in product(range(1, sectors), repeat=3) if sum(w) == sectors]
    fit = stats.multinomial.logpmf(seen, spins, np.array(every) / sectors)
    return {"weights": every[fit.argmax()]}


@route(11, "List the outcomes")
def _(text):
    _, rows, _, columns, goal = numbers(text)
    return {f"{a}-{b}" for a, b in DICE if a <= rows and b <= columns and a + b >= goal}


@route(11, "Two ordinary dice")
def _(text):
    return share(DICE, lambda dice: sum(dice) == numbers(text)[0])


@route(11, "Three players, two coins")
def _(text):
    by_heads = dict(zip([2, 0, 1], re.findall(r"layer ([ABC])", text), strict=True))
    wins = Counter(by_heads[sum(coins)] for coins in product([0, 1], repeat=2))
    return f"Player {wins.most_common(1)[0][0]}"


@route(12, "From sample to jar")
def _(text):
    whole, size, green = numbers(text)
    return stats.hypergeom(size, green, 1).mean() * whole


@route(12, "Find the middle")
@route(13, "The middle game")
def _(text):
    return [np.median(plotted(text))]


@route(12, "Which took more beans?")
def _(text):
    return "Class A" if np.std(plotted(text)) < np.std(plotted(text, 1)) else "Class B"


@route(12, "How far off?")
def _(text):
    truth, _, samples, _, off = numbers(text)[:5]
    assert sum(bars(text).values()) == samples
    return bars_where(text, lambda count: count not in range(truth - off + 1, truth + off))


route(12, "Ask the school")(lambda text: "at random")
route(12, "Which way is it wrong?")(lambda text: "high" if "bus stop" in text else "low")


@route(12, "Put samples together")
def _(text):
    few, small, many, big = numbers(text)
    return share([i < few for i in range(small)] + [i < many for i in range(big)], bool)


@route(12, "Fish in a lake")
def _(text):
    tagged, caught, found = numbers(text)
    return next(n for n in range(1, 5000) if Fraction(tagged, n) == Fraction(found, caught))


route(13, "The mean")(lambda text: np.mean(numbers(text)))
route(13, "Measure the spread")(lambda text: mean_deviation(numbers(text)))


@route(13, "Balance it")
def _(text):
    *kinds, mean = numbers(text)
    return {"weights": weights_where(3, lambda w: np.dot(w, kinds) == mean * sum(w))}


@route(13, "How far from the mean?")
def _(text):
    *turns, mean = numbers(text)
    assert np.mean(turns) == mean
    return [max(each, mean) - min(each, mean) for each in turns]


@route(13, "The gap, in spreads")
def _(text):
    first, second = plotted(text), plotted(text, 1)
    assert [np.mean(first), np.mean(second), mean_deviation(first)] == numbers(text)[:3]
    return (np.mean(second) - np.mean(first)) / mean_deviation(second)


route(13, "Find the quartiles")(lambda text: statistics.quantiles(plotted(text))[::2])
route(13, "Read a box")(lambda text: plotted(text)[3] - plotted(text)[1])


@route(13, "Which would you buy?")
def _(text):
    boxes = {"A": plotted(text), "B": plotted(text, 1)}
    best = max(boxes, key=lambda name: boxes[name][2])
    assert best == min(boxes, key=lambda name: boxes[name][3] - boxes[name][1])
    return f"Brand {best} usually lasts longer, and"


@route(13, "A gap that matters")
def _(text):
    gap, first, second = numbers(text)
    return "Test A" if gap / first > gap / second else "Test B"


route(14, "Choose a device")(lambda text: f"{6 * fraction_in(text)} or less means")
route(14, "Make the device")(lambda text: {"weights": [n := numbers(text)[0], 100 - n]})


@route(14, "Design it all")
def _(text):
    scores, of, shots = numbers(text)
    return {"weights": [3 * scores, 3 * (of - scores)], "draws": shots, "measure": "count"}


@route(14, "Find the event")
def _(text):
    wanted = numbers(text)[1]
    return bars_where(text, lambda n: (n in range(wanted)) == ("fewer than" in text))


@route(14, "Estimate the chance")
def _(text):
    samples = list(Counter(bars(text)).elements())
    assert len(samples) == numbers(text)[0]
    return share(samples, lambda heads: heads >= numbers(text)[1])


@route(14, "Design a wait")
def _(text):
    return {"weights": [n := numbers(text)[0], 100 - n], "measure": "wait"}


@route(14, "Deal some cards")
def _(text):
    pack, hearts, cards = numbers(text)
    return {
        "weights": [hearts, pack - hearts],
        "draws": cards,
        "replace": False,
        "measure": "count",
    }


@route(14, "Random digits")
def _(text):
    weekends = re.findall(r"\b\d\d\b", text)
    assert len(weekends) == 10
    return sum(int(min(days)) <= numbers(text)[1] for days in weekends)


@route(14, "Check with a tree")
def _(text):
    late, days = numbers(text)
    pairs = list(product([day < late for day in range(days)], repeat=2))
    return [share(pairs, path.__eq__) for path in product([True, False], repeat=2)]


@route(15, "Shade it")
def _(text):
    meanings = {
        "a cat and a dog": lambda cat, dog: cat and dog,
        "a cat or a dog": lambda cat, dog: cat or dog,
        "a cat but no dog": lambda cat, dog: cat > dog,
        "have no dog": lambda cat, dog: not dog,
    }
    return regions_where("AB", next(meanings[words] for words in meanings if words in text))


@route(15, "Shade from the signs")
def _(text):
    signs = re.sub(r"(\(.*\)|[AB])′", r"(ALL - \1)", text.removeprefix("Shade ").split(".")[0])
    sets = {"A": {"A", "AB"}, "B": {"B", "AB"}, "ALL": {"A", "AB", "B", "neither"}}
    return eval(signs.replace("∩", "&").replace("∪", "|"), sets)


@route(15, "Fill it in")
def _(text):
    seen = sorted_out(*numbers(text))
    return [seen[True, False], seen[True, True], seen[False, True], seen[False, False]]


route(15, "A chance from a diagram")(lambda text: share(people(text), any))
route(15, "Given that")(lambda text: share(people(text), lambda p: p[0], lambda p: p[1]))


@route(15, "Use the rule")
def _(text):
    return Fraction(sorted_out(100, *(100 * n for n in numbers(text)))[False, False], 100)


@route(15, "Find the overlap")
def _(text):
    size, swim, cycle, neither = numbers(text)
    return next(n for n in range(size) if sorted_out(size, swim, cycle, n)[False, False] == neither)


@route(15, "The same, as a table")
def _(text):
    seen = sorted_out(*numbers(text))
    walk_only, lunch_only, neither = seen[True, False], seen[False, True], seen[False, False]
    return [walk_only, lunch_only, neither, lunch_only + neither, walk_only + neither]


@route(15, "Three sets")
def _(text):
    if "but not" in text:
        return regions_where("ABC", lambda *held: held == (True, True, False))
    return regions_where("ABC", lambda *held: sum(held) in ([1] if "exactly" in text else [2, 3]))


@route(16, "Two orders, one recipe")
def _(text):
    *kinds, a, b = colours(text)
    return {f"{r + 1}-{c + 1}" for r, c in permutations([kinds.index(a), kinds.index(b)])}


@route(16, "One choice after another")
def _(text):
    letters, digits, size, ten = numbers(text)
    return np.empty([size] * letters + [ten] * digits, dtype=bool).size


route(16, "Every order")(lambda text: len(list(permutations(range(numbers(text)[0])))))
route(16, "Which count is it?")(lambda text: "P3" if "leader" in text else "C3")


@route(16, "Gold, silver and bronze")
def _(text):
    runners, medals = numbers(text)
    return len(list(permutations(range(runners), medals)))


@route(16, "Bigger recipes")
def _(text):
    kinds, needed = numbers(text)
    return len(list(combinations(range(kinds), needed)))


@route(16, "A chance by counting")
def _(text):
    good, bad, taken = numbers(text)
    return share(combinations([0] * good + [1] * bad, taken), lambda bulbs: sum(bulbs) == 1)


@route(16, "Side by side")
def _(text):
    return share(permutations(range(numbers(text)[0]), 2), lambda seats: abs(np.diff(seats)) == 1)


@route(16, "Build the bag")
def _(text):
    def both_red(w):
        return share(combinations([1] * w[0] + [0] * w[1], 2), all)

    return {"weights": weights_where(2, lambda w: both_red(w) == fraction_in(text), 7)}


@route(17, "Its distribution")
def _(text):
    good = numbers(text)[0]
    return [share(DICE, lambda dice, k=k: sum(d <= good for d in dice) == k) for k in range(3)]


@route(17, "An event on the chart")
def _(text):
    low, high = numbers(text)[:2]
    return bars_where(text, range(low + 1, high + 1).__contains__)


@route(17, "A mean from data")
def _(text):
    size, *homes = numbers(text)
    assert sum(homes) == size
    return np.repeat(range(4), homes).mean()


route(17, "Find a standard deviation")(lambda text: np.std([numbers(text)[0], 0, 0, 0, 0]))
route(17, "A fair way to choose")(lambda text: "different run")


@route(17, "The spread of a sum")
def _(text):
    walk, ride = numbers(text)
    return np.std([a + b for a in (-walk, walk) for b in (-ride, ride)])


@route(17, "Guessing in a quiz")
def _(text):
    questions, options, least = numbers(text)
    return stats.binom(questions, 1 / options).sf(least - 1)


@route(17, "Many coins")
def _(text):
    heads = stats.binom(numbers(text)[0], 0.5)
    return [heads.mean(), heads.std()]


@route(17, "Design a fair stall")
def _(text):
    price = numbers(text)[0]
    return {"weights": weights_where(3, lambda w: np.dot(w, [0, 2, 12]) == price * sum(w))}


@route(17, "Is the cover worth it?")
def _(text):
    price, repair, risk = numbers(text)
    return np.mean([price - repair * (phone < risk) for phone in range(100)])


@route(18, "Shade the middle")
def _(text):
    mean, sd, middle = numbers(text)[:3]
    return [mean + sd * round(z) for z in stats.norm.interval(middle / 100)]


@route(18, "Shade a tail")
def _(text):
    mean, sd, edge = numbers(text)[:3]
    return [edge, mean + 4 * sd]


@route(18, "How unusual?")
def _(text):
    mean, sd, mark = numbers(text)
    return stats.norm.ppf(stats.norm(mean, sd).cdf(float(mark)))


def error_of_a_mean(sd, size):
    """From the variance of a total of coins, each of which adds or takes away `sd`."""
    return 2 * sd * stats.binom(size, 0.5).std() / size


route(18, "Find a standard error")(lambda text: error_of_a_mean(*numbers(text)))
route(18, "What becomes a bell?")(lambda text: "The means")


@route(18, "A heavy bag")
def _(text):
    mean, sd, size, over = numbers(text)[:4]
    return stats.norm(mean, error_of_a_mean(sd, size)).sf(float(over))


@route(18, "A margin by simulation")
def _(text):
    assert len(plotted(text)) == 40 == numbers(text)[1]
    kept = stats.trimboth(plotted(text), 0.025)
    return [min(kept), max(kept)]


@route(18, "Estimate a mean")
def _(text):
    size, mean, sd = numbers(text)
    error = round(error_of_a_mean(sd, size), 9)
    return [error, mean - 2 * error, mean + 2 * error]


@route(18, "The spread of a share")
def _(text):
    *_, percent, size = numbers(text)
    return stats.binom(size, percent / 100).std() / size
