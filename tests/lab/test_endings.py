"""Games that end in every possible way are reviewed, saved and loaded."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beanwidgets as bw
from beanwidgets.jumble import COLORS, Leader, Shout
from beanwidgets.moonbeans import Dish, Menu, Perfect, Resolve

from .test_properties import random_play, seeds

FOUR = COLORS[:4]


def check(game, folder):
    path = folder / "ending.json"
    game.save(path)
    loaded = bw.load(path)
    path.unlink()
    assert (loaded.history, loaded.winners) == (game.history, game.winners)
    review = loaded.review()
    shares = [(seat in game.winners) / len(game.winners) for seat in range(len(game.players))]
    assert review.ledger.result == pytest.approx(shares)
    assert repr(review) == repr(game.review())
    assert review.widget.view["frames"][-1]["beat"] == "end"
    assert len(review.to_frame()) == len(review.widget.view["frames"])


def jumble_ending(ending, players, seed, grab_own):
    """Everyone holds four cards, and one or both of the last two seats finish."""
    seats = ["Ada", "Ben", "Cy"][:players]
    if ending == "lots against a bot":
        seats[-1] = Leader()
    game = bw.Jumble(seats, hands=[FOUR] * players, grab_own=grab_own, seed=seed)
    others = ["wild"] * (players - 2)
    if ending == "alone":
        game.roll([*others, "wild", "purple"])
    elif ending != "by the seed":
        game.roll([*others, "purple", "purple"])
    if ending == "a shout":
        game.shout(players - 1 - seed % 2)
    if ending == "lots after a redeal":
        game = game.review().play_from(1, seed)
    return game.play_out()


@pytest.mark.parametrize(
    "ending",
    ["alone", "a shout", "lots", "lots against a bot", "lots after a redeal", "by the seed"],
)
@settings(max_examples=8)
@given(players=st.integers(2, 3), seed=seeds, grab_own=st.booleans())
def test_every_ending_of_jumble(ending, players, seed, grab_own, tmp_path_factory):
    game = jumble_ending(ending, players, seed, grab_own)
    last = game.history[-1]
    assert isinstance(last, Shout) and last.called == (ending == "a shout")
    check(game, tmp_path_factory.getbasetemp())


def test_a_shout_is_told_as_a_turning_point():
    game = jumble_ending("a shout", 2, 1, False)
    assert game.review().turning_points == [
        "Round 1: Ada and Ben finished together. Ada shouted first: “Jellybean Jumble!” "
        "That took Ada's chance to win from 50% to 100%."
    ]


def test_a_shout_in_a_sampled_review(tmp_path):
    game = bw.Jumble(4, hands=[FOUR] * 4, die=dict(enumerate((1, 2, 3, 4, 5, 1), 1)))
    game.roll([5, 5, 1, 5])
    game.shout(3)
    check(game, tmp_path)


MENUS = [Menu("Any", [Dish(kind, {kind: 2}, 3) for kind in ("red", "blue")])] * 2


@pytest.mark.parametrize(
    ("layout", "flips", "winners", "left"),
    [
        ("RR", [0, 1], (0,), {}),
        ("RRBB", [0, 1, 2, 3], (0, 1), {}),
        ("RCR", [0, 1], (0,), {"red": 1}),
        ("RRM", [0, 1], (0,), {"monster": 1}),
        ("GG", [0, 1], (0, 1), {}),
    ],
)
def test_every_ending_of_moonbeans(layout, flips, winners, left, tmp_path):
    game = bw.MoonBeans(2, layout=layout, menus=MENUS, first=0)
    for slot in flips:
        game.flip(slot)
    assert (game.winners, game.pool) == (winners, left) and isinstance(game.history[-1], Resolve)
    check(game, tmp_path)


@settings(max_examples=15)
@given(
    pool=st.dictionaries(st.sampled_from("BKCM"), st.integers(0, 2)),
    players=st.lists(st.sampled_from(["Ada", "Ben", Perfect()]), min_size=1, unique=True),
    seed=seeds,
    go_again=st.booleans(),
    random=st.randoms(),
)
def test_moonbeans_played_at_random(pool, players, seed, go_again, random, tmp_path_factory):
    game = bw.MoonBeans(players, tokens={**pool, "R": 2}, go_again=go_again, seed=seed)
    list(random_play(game, random))
    check(game.play_out(), tmp_path_factory.getbasetemp())


def test_a_game_stopped_at_the_limit_loads_and_says_why_it_has_no_review(tmp_path):
    def stuck(state):
        return state.legal_moves[0]

    bw.MoonBeans([stuck], layout="RBRB", recipes=[]).play_out().save(tmp_path / "game.json")
    loaded = bw.load(tmp_path / "game.json", [stuck])
    assert loaded.unfinished
    with pytest.raises(bw.BeanError, match="up to 6,000 events"):
        loaded.review()
