"""What a cell shows of a game: one name for each player, tables, short text and frames."""

import re
from fractions import Fraction
from itertools import permutations

import pytest

import beanwidgets as bw
from beanwidgets.games import Pig
from beanwidgets.jumble import Leader, Random
from beanwidgets.moonbeans import Forgetful, Perfect, Recipe

TRICK = "<i>Zoë</i>"


def moon():
    game = bw.MoonBeans([TRICK, Forgetful(8)], tokens="quick", first=0, seed=3)
    for _ in range(14):
        game.play(Perfect()(game.state)[0])
    return game


def dice(first_face="red"):
    game = bw.Jumble([TRICK, Leader(), Random()], seed=1)
    game.roll([first_face, "red", "green"])
    return game


TABLES = {
    "pool": (dict, lambda: moon().pool),
    "seen": (dict, lambda: moon().seen),
    "pairs": (tuple, lambda: moon().pairs),
    "menus": (tuple, lambda: moon().menus),
    "recipes": (tuple, lambda: moon().recipes),
    "scores": (tuple, lambda: moon().scores),
    "history": (tuple, lambda: moon().play_out().history),
    "matches": (tuple, lambda: moon().recipe_matches()),
    "scorecard": (object, lambda: moon().scorecard("Clover")),
    "moon chances": (dict, lambda: moon().chances()),
    "flip values": (object, lambda: bw.puzzle(19).game.flip_values()),
    "hands": (tuple, lambda: dice().hands),
    "dice chances": (dict, lambda: dice().chances()),
    "moves": (list, lambda: dice("wild").legal_moves),
    "grab values": (dict, lambda: dice("wild").grab_values()),
    "forecast": (object, lambda: dice().forecast()),
    "ledger": (tuple, lambda: dice().play_out().review().ledger),
    "pig chances": (dict, lambda: bw.Game(Pig(20)).chances()),
}


def assert_shows_well(value):
    page = value._repr_html_()
    words = f"{value!r} {re.sub('<[^>]*>', ' ', page)}"
    assert TRICK not in page and len(repr(value)) < 800
    assert not re.search(r"Leader|Random|Forgetful|\.\d{7}| at 0x|frozenset", words)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_keeps_its_type_and_has_a_picture_short_text_and_a_frame(name):
    kind, ask = TABLES[name]
    value = ask()
    assert isinstance(value, kind) and len(value.to_frame()) > 0
    assert_shows_well(value)


@pytest.mark.parametrize("make", [moon, dice])
def test_a_state_is_a_picture_and_can_still_be_changed_and_compared(make):
    state = make().state
    assert_shows_well(state)
    assert "<img" in state._repr_html_() and len(repr(state)) < 300
    assert state._replace() == state and hash(state._replace()) == hash(state)


def test_frames_agree_with_the_values():
    game = moon()
    assert dict(game.pool.to_frame()[["kind", "count"]].values) == game.pool
    assert game.scorecard(1).to_frame()["points"].sum() == game.scores[1] > 0
    assert tuple(game.history.to_frame()["event"]) == game.history
    assert len(game.pairs.to_frame()) == sum(map(len, game.pairs))


def test_python_takes_either_name_and_keeps_its_own():
    game = dice("wild")
    game.grab(" fudge", "red")
    assert game.hands[1] == set() and game.players == (TRICK, "Leader", "Random")
    assert game.chance("draw", "Pip") == game.chance("draw", "Random") == Fraction(2, 3)
    assert game.chances()["draw"]["Pip"] == game.chances()["draw"]["Random"] == Fraction(2, 3)
    assert "Fudge" in repr(bw.simulate(game, 10, progress=False))


def test_a_persons_name_beats_a_characters():
    game = bw.Jumble([Leader(), "Fudge"], hands=[["red"], []])
    assert game.chance("draw", "Fudge") == Fraction(5, 6)
    assert game.chance("draw", "Fudge 2") == game.chance("draw", "Leader") == Fraction(2, 3)
    assert list(game.scores.to_frame()["player"]) == ["Fudge 2", "Fudge"]


def test_the_turns_chances_are_what_counting_gives_and_each_has_its_own_working():
    game = bw.MoonBeans(1, layout="RGBRGBYYM", recipes=[Recipe("Fizz", "RB", 3)])
    game.flip(0, 1)

    def came_of(a, b):
        if "M" in (a, b):
            return "monster"
        return "pair" if a == b else "recipe" if {a, b} == set("RB") else "miss"

    def second(new, another):
        """A red and a green have been seen."""
        return new if new in "RG" else "R" if new == "B" else another

    turns = {
        "at_random": [came_of(*kinds) for kinds in permutations("RGBRGBYYM", 2)],
        "with_recall": [came_of(a, second(a, b)) for a, b in permutations("BRGBYYM", 2)],
    }
    table = game.chances()
    for how, results in turns.items():
        for event in ("pair", "recipe", "monster", "miss"):
            assert table[event][how] == Fraction(results.count(event), len(results))
        assert table["Fizz"][how] == table["recipe"][how]
    at_random, with_recall = table["pair"].values()
    assert "at random" in at_random.question and "perfect recall" in with_recall.question
    assert at_random.working != with_recall.working


def test_a_slip_in_the_table_of_chances_names_what_there_is():
    with pytest.raises(bw.BeanError, match="pair"):
        moon().chances()["pairs"]
    with pytest.raises(KeyError, match="with_recall"):
        moon().chances()["pair"]["recall"]
