"""A course's questions: sums against icepool, and looking ahead against a first forecast."""

import icepool
from timing import best, in_new_python, timed

import beanwidgets as bw

SETUP = "import beanwidgets as bw\nfrom beanwidgets.moonbeans import Perfect\ngame = {}"


def first(table, question):
    """In a new interpreter each time, so that imports count and nothing is remembered."""
    return min(in_new_python(SETUP.format(table), f"game.{question}")[0] for _ in range(5))


for n in (100, 300):
    # A new die each time, since icepool remembers its sums.
    ours = best(lambda n=n: bw.Distribution.die().sum_of(n), 9)
    theirs = best(lambda n=n: n @ icepool.Die(range(1, 7)), 9)
    print(f"sum_of({n}): {ours * 1000:.2f} ms, {theirs / ours:.1f} x as fast as icepool")

BATCH, CARDS = {"good": 90, "bad": 10}, dict.fromkeys(range(13), 4)
for name, ours, theirs in (
    *(
        (
            f"highest({k}, of={n}) of a d{sides}",
            lambda sides=sides, k=k, n=n: bw.Distribution.die(sides).highest(k, of=n),
            lambda sides=sides, k=k, n=n: icepool.Die(range(1, sides + 1)).highest(n, k),
        )
        for sides, k, n in ((6, 3, 8), (20, 10, 40))
    ),
    (
        "pool(8) of a d6",
        lambda: bw.Distribution.die().pool(8),
        lambda: icepool.Die(range(1, 7)).pool(8).expand(),
    ),
    *(
        (
            f"hand of {draws} from {sum(counts.values())}",
            lambda counts=counts, draws=draws: bw.Distribution.hand(counts, draws),
            lambda counts=counts, draws=draws: icepool.Deck(counts).deal(draws).expand(),
        )
        for counts, draws in ((BATCH, 30), (CARDS, 5))
    ),
):
    # icepool remembers what it has evaluated, so each side's first call is what counts.
    mine, other = timed(ours)[0], timed(theirs)[0]
    print(f"{name}: {mine * 1000:.2f} ms, {other / mine:.1f} x as fast as icepool")

for table, question in (
    ("bw.MoonBeans(2, seed=1)", 'chance("monster", within=10)'),
    ("bw.Jumble(3)", 'chance("finish", within=10)'),
    ("bw.Jumble(3, advanced=True)", 'chance("finish", within=10)'),
):
    asked, forecast = first(table, question), first(table, "forecast()")
    print(f"{table}.{question}: {asked:.2f} s, {asked / forecast:.2f} x its first forecast")

for table, question in (
    ("bw.Jumble(3)", 'waiting_time("finish")'),
    ("bw.MoonBeans(2, seed=1)", 'waiting_time("monster")'),
    ('bw.MoonBeans([Perfect(), Perfect()], tokens="tiny", seed=1)', "forecast()"),
):
    print(f"{table}.{question}: {first(table, question):.2f} s")
