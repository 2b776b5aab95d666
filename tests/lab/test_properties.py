"""Properties over random play, and our readers against damaged input."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import beanwidgets as bw
from beanwidgets.jumble import COLORS, Grab, Roll
from beanwidgets.moonbeans import KINDS, Resolve

SAMPLES = Path(__file__).parent.parent / "samples"
seeds = st.integers(0, 2**64 - 1)
hands = st.lists(st.sets(st.sampled_from(COLORS), max_size=4).map(sorted), min_size=1, max_size=4)
dice = st.lists(st.integers(1, 3), min_size=6, max_size=6).map(lambda w: dict(enumerate(w, 1)))
pools = st.dictionaries(st.sampled_from(KINDS[1:]), st.integers(0, 3)).map(
    lambda p: {**p, "red": 2}
)


@st.composite
def jumbles(draw):
    held = draw(hands)
    flags = {"advanced": draw(st.booleans()), "grab_own": draw(st.booleans())}
    return bw.Jumble(len(held), hands=held, die=draw(dice), seed=draw(seeds), **flags)


moons = st.builds(bw.MoonBeans, st.integers(1, 6), tokens=pools, go_again=st.booleans(), seed=seeds)


def random_play(game, random):
    """Yield after each move, for a while."""
    for _ in range(random.randrange(60)):
        if game.over:
            return
        if game.legal_moves:
            game.play(random.choice(game.legal_moves))
        elif game.state.finishers:
            game.shout(random.choice(game.state.finishers))
        else:
            game.roll()
        yield


@given(jumbles(), st.randoms())
def test_jumble_cards_are_conserved_and_games_end(game, random):
    start = sum(game.scores)
    list(random_play(game, random))
    line = game.play_out().record.now.line()
    drawn = sum(
        result in ("draw", "finish")
        for m in line
        if isinstance(m.event, Roll)
        for result in m.state.rules.results(m.before.state, m.event)
    )
    assert sum(game.scores) == start + drawn - sum(isinstance(e, Grab) for e in game.history)
    assert [game.scores[seat] for seat in game.winners] == [5]


@given(moons, st.randoms())
def test_moonbeans_tokens_and_cards_are_conserved_and_games_end(game, random):
    pool, cards = Counter(game.pool), len(game.recipes) + len(game.state.deck)
    for _ in random_play(game, random):
        held = Counter(kind for pairs in game.pairs for pair in pairs for kind in pair)
        gone = sum(e.kinds.count("monster") for e in game.history if isinstance(e, Resolve))
        assert Counter(game.pool) + held + Counter(monster=gone) == pool
        assert cards == len(game.recipes + game.state.deck + sum(game.state.taken, ()))
        if game.state.phase == "flip":
            assert Counter(game.peek().values()) == game.pool
            assert game.seen.items() <= game.peek().items()
    assert game.play_out().winners


@given(
    moons, st.randoms(), st.sampled_from([None, bw.moonbeans.Forgetful(2), bw.moonbeans.Expert()])
)
def test_chances_add_to_one(game, random, bot):
    list(random_play(game, random))
    while game.state.phase != "flip":
        game.undo()
    slots = random.sample(game.slots, random.randint(0, 2 - len(game.state.up)))
    assert sum(game.chance(event, slots, bot) for event in game.events) == 1
    assert sum(row.chance for row in game.recipe_matches()) == game.chance("recipe")


@given(game=st.one_of(jumbles(), moons), random=st.randoms())
def test_undo_and_save_round_trip(game, random, tmp_path_factory):
    path = tmp_path_factory.mktemp("round-trip") / "game.json"
    states = [game.state, *(game.state for _ in random_play(game, random))]
    game.save(path)
    loaded = bw.load(path)
    for state in states[:0:-1]:
        assert game.state == loaded.state == state
        game.undo()
        loaded.undo()
    assert game.state == loaded.state == states[0]


def test_frequencies_from_play_match_the_chances():
    from scipy.stats import chisquare

    die = dict(enumerate((3, 1, 4, 1, 5, 2), 1))
    rolls, turns = Counter(), Counter()
    for seed in range(3000):
        dice, moon = bw.Jumble(2, die=die, seed=seed), bw.MoonBeans(1, tokens="tiny", seed=seed)
        expected = dice.outcomes(), moon.outcomes()
        dice.roll()
        moon.flip(seed % 6, 6)
        rolls[dice.history[0].faces] += 1
        turns.update(event.kinds for event in moon.history if isinstance(event, Resolve))
    for seen, space in zip((rolls, turns), expected, strict=True):
        means = [float(3000 * p) for _, p in space.items()]
        assert chisquare([seen[value] for value in space], means).pvalue > 0.01


@pytest.mark.parametrize("players", [2, 3, 4])
def test_dice_chances_match_icepool(players):
    import icepool

    weights = dict(zip(bw.jumble.FACES, (3, 1, 4, 1, 5, 2), strict=True))
    game = bw.Jumble(players, advanced=True, die=weights, hands=[["red", "green"]] * players)

    def result(mine, *others):
        return (
            "cancel"
            if mine in others
            else {"wild": "wild", "red": "-", "green": "-"}.get(mine, "draw")
        )

    theirs = icepool.map(result, *[icepool.Die(weights)] * players)
    for event in ("cancel", "wild", "draw"):
        assert game.chance(event) == Fraction(theirs.quantity(event), theirs.denominator())


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(KINDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def damage(data, random, value):
    """Replace or remove one thing, at any depth."""
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], list | dict) and data[key] and random.random() < 0.75:
        damage(data[key], random, value)
    elif random.random() < 0.2:
        del data[key]
    else:
        data[key] = value


READERS = {
    "jumble-v1.json": lambda path: bw.load(path).winners,
    "moonbeans-v1.json": lambda path: bw.load(path).turn,
    "cards-v1.json": lambda path: (
        bw.MoonBeans(recipes=path, menus=path, tokens="quick").play_out().over
    ),
}


@pytest.mark.parametrize("name", READERS)
@given(seed=seeds, value=json_values)
def test_a_damaged_file_gives_the_right_value_or_a_bean_error(name, seed, value, tmp_path_factory):
    import random

    path = tmp_path_factory.getbasetemp() / f"damaged-{name}"
    text = (SAMPLES / name).read_text(encoding="utf-8")
    data, dice = json.loads(text), random.Random(seed)
    damage(data, dice, value)
    at = dice.randrange(len(text))
    for content in (
        json.dumps(data).encode(),
        text[:at].encode() + dice.randbytes(2) + text[at + 1 :].encode(),
    ):
        path.write_bytes(content)
        try:
            found = READERS[name](path)
        except bw.BeanError:
            continue
        assert found == READERS[name](SAMPLES / name)
