"""Exact chances, against reference values, brute force and their own working."""

import copy
import pickle
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import Forgetful, Perfect, Recipe, Resolve

RB = Recipe("Potion", "RB", 3)


def arithmetic(text):
    """The value of a line of working, read with exact fractions."""
    source = text.replace("×", "*").replace("÷", "/").replace("−", "-")
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", source))


def check_working(chance):
    for step in chance.working:
        assert len(set(map(arithmetic, step.sum.split("=")))) == 1, step
    assert arithmetic(chance.working[-1].sum.split("=")[-1]) == chance


def test_the_opening_turn():
    recipes = [Recipe("a", "RB", 1), Recipe("b", "RD", 1), Recipe("c", "DS", 1)]
    game = bw.MoonBeans(2, recipes=recipes)
    assert game.chance("pair") == Fraction(365, 3003)
    assert game.chance("pair").counted == "365 of 3003 pairs"
    assert game.chance("monster") == Fraction(302, 3003)
    by_name = {row.recipe.name: row.chance * 3003 for row in game.recipe_matches()}
    assert by_name == {"a": 64, "b": 32, "c": 16}
    for event in game.events:
        check_working(game.chance(event))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_first_round(players):
    assert bw.Jumble(players).chance("draw") == Fraction(5, 6)
    assert bw.Jumble(players, advanced=True).chance("draw") == Fraction(5, 6) ** players


@pytest.mark.parametrize("advanced", [False, True])
@pytest.mark.parametrize("weights", [(1,) * 6, (3, 1, 4, 1, 5, 2), (1, 1, 1, 1, 1, 0)])
def test_jumble_chances_match_playing_every_roll(advanced, weights):
    hands = [["red"], ["orange", "green", "red", "yellow"], []]
    game = bw.Jumble(3, advanced=advanced, hands=hands, die=dict(enumerate(weights, 1)))
    found = Counter()
    for faces, p in game.outcomes().items():
        after = game.copy()
        after.roll(faces)
        for seat in range(3):
            cancelled = advanced and faces.count(faces[seat]) > 1
            found["draw", seat] += p * (after.scores[seat] > game.scores[seat])
            found["finish", seat] += p * (after.scores[seat] == 5)
            found["cancel", seat] += p * cancelled
            found["wild", seat] += p * (faces[seat] == "wild" and not cancelled)
    for (event, seat), p in found.items():
        assert game.chance(event, seat) == p
        check_working(game.chance(event, seat))


def brute_force(layout, opening, slots, bot):
    """Play the turn on every layout that agrees with what has been seen."""
    hidden = [slot for slot in range(len(layout)) if slot not in opening]
    layouts = set(permutations(layout[slot] for slot in hidden))
    found = Counter()

    def play(game, named, weight):
        moves = named[:1] or (bot(game.state) if bot else game.slots)
        for move in moves:
            after = game.copy()
            after.flip(move)
            ends = [e for e in after.history[len(game.history) :] if isinstance(e, Resolve)]
            if ends:
                found[ends[0].result] += weight / len(moves)
                found[ends[0].kinds] += weight / len(moves)
            else:
                play(after, named[1:], weight / len(moves))

    for kinds in layouts:
        dealt = dict(enumerate(layout)) | dict(zip(hidden, kinds, strict=True))
        game = bw.MoonBeans(
            1, layout=list(dealt.values()), recipes=[RB], menus=[bw.moonbeans.Menu("m", [])]
        )
        for slot in opening:
            game.flip(slot)
        play(game, list(slots), Fraction(1, len(layouts)))
    return found


@pytest.mark.parametrize(
    ("layout", "opening", "slots", "bot"),
    [
        ("RRBCM", [], [], None),
        ("RRBCM", [], [3, 1], None),
        ("RGRBCM", [0, 1], [], None),
        ("RGRBCM", [0, 1], [0], None),
        ("RGRBCM", [0, 1], [4], None),
        ("RGRBCM", [0, 1], [4, 0], None),
        ("RGRBCM", [0, 1], [], Perfect()),
        ("RGRBCM", [0, 1], [], Forgetful(1)),
        ("RGRBCM", [0, 1], [5], Perfect()),
        ("RGRBCM", [0, 1], [], lambda state: state.legal_moves[-2:]),
        ("RGRBCM", [0, 1, 3], [], None),
        ("RGRBCM", [0, 1, 3], [2], None),
        ("RGRBCM", [0, 1, 2], [], Perfect()),
        ("RGRBCM", [5], [], None),
        ("RGRBCM", [4], [], None),
    ],
)
def test_moonbeans_chances_match_every_layout(layout, opening, slots, bot):
    game = bw.MoonBeans(1, layout=layout, recipes=[RB])
    for slot in opening:
        game.flip(slot)
    found = brute_force(layout, opening, slots, bot)
    for event in game.events:
        assert game.chance(event, slots, bot) == found.pop(event, 0)
        check_working(game.chance(event, slots, bot))
    assert dict(game.outcomes(slots, bot).items()) == found


def test_a_chance_says_which_question_it_answers():
    game = bw.MoonBeans(1, layout="RGRBCM")
    assert "at random" in game.chance("pair").question
    assert "slots 1 and 2, using what has been seen" in game.chance("pair", (1, 2)).question
    assert "with perfect recall" in game.chance("pair", bot=Perfect())._repr_html_()


def test_a_shuffle_forgets():
    game = bw.MoonBeans(1, layout="RBRBM", recipes=[])
    game.flip(0, 1)
    assert game.chance("pair", (0, 1)) == 0
    game.flip(2, 4)
    assert game.chance("pair", (0, 1)) == Fraction(1, 3)


def test_recipe_matches_name_the_seen_slots():
    game = bw.MoonBeans(1, layout="RGBGRB", recipes=[RB])
    for slots in ((0, 1), (2, 1), (4, 1)):
        game.flip(*slots)
    assert game.recipe_matches()[0].known == ((0, 2), (2, 4))
    game.flip(4)
    assert game.recipe_matches() == ((RB, Fraction(2, 5), ((2, 4),)),)


def test_a_chance_is_a_fraction():
    chance = bw.Jumble().chance("wild")
    assert (chance + chance, str(chance), f"{chance:.1%}") == (Fraction(1, 3), "1/6", "16.7%")
    assert pickle.loads(pickle.dumps(chance)).working == copy.deepcopy(chance).working


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (
            lambda game: game.chance("par"),
            "Did you mean 'pair'.*'monster', 'pair', 'recipe' or 'miss'",
        ),
        (lambda game: game.chance("pair", [0]), "Slot 0 is empty"),
        (lambda game: game.chance("pair", [2, 2]), "twice"),
        (lambda game: game.chance("pair", [2, 3, 4]), "only two flips"),
        (lambda game: game.outcomes().given(("red", "red")), "impossible"),
        (lambda game: game.outcomes().prob(("blu", "red")), "Did you mean 'blue'"),
        (lambda game: game.outcomes().prob("blue"), "Give a whole outcome"),
        (lambda game: game.outcomes().mean(), "needs numbers"),
        (lambda game: game.outcomes().prob(lambda a, b: a == b), "one whole outcome"),
    ],
)
def test_bad_questions_are_explained(ask, words):
    game = bw.MoonBeans(1, layout="RRBBG")
    game.flip(0, 1)
    with pytest.raises(bw.BeanError, match=words):
        ask(game)


def test_a_chance_is_refused_while_a_grab_is_pending():
    game = bw.Jumble(2)
    game.roll(["wild", "red"])
    with pytest.raises(bw.BeanError, match=r"game\.grab\(1, 'red'\)"):
        game.chance("draw")


def test_a_sample_space_can_be_questioned():
    space = bw.Jumble(3).outcomes()
    wilds = space.map(lambda faces: faces.count("wild"))
    assert (wilds.mean(), wilds.variance(), wilds.cdf(0)) == (
        Fraction(1, 2),
        Fraction(5, 12),
        Fraction(125, 216),
    )
    assert space.given(lambda faces: "wild" in faces).prob(("wild",) * 3) == Fraction(1, 91)
    assert wilds.sd() == pytest.approx((5 / 12) ** 0.5)


def test_tables_trees_and_venn_diagrams_show_the_right_numbers():
    import base64

    def drawn(html):
        return base64.b64decode(re.search('base64,([^"]+)', html)[1]).decode()

    tokens, dice = bw.MoonBeans(1, tokens="tiny").outcomes(), bw.Jumble(2).outcomes()
    assert "4/7 × 3/6 = 2/7 ✓" in drawn(tokens.tree(("red", "red")))
    assert drawn(dice.tree()).count("1/6 × 1/6 = 1/36") == 36
    assert "first 3 of 4" in bw.Jumble(4).outcomes().tree()
    assert dice.table(lambda faces: faces[0] == faces[1]).count("✓ 1/36") == 6
    assert "✓ 12/42" in tokens.table(("red", "red"))
    assert "6/36 + 6/36 − 1/36 = 11/36" in dice.venn(
        lambda f: f[0] == "red", lambda f: f[1] == "red"
    )


def test_a_cell_that_is_partly_in_the_event_shows_both_parts():
    die = dict(enumerate((1, 1, 1, 1, 2, 4), 1))
    page = bw.Jumble(3, die=die).outcomes().table(lambda faces: faces[2] == "purple")
    assert "✓ 1/500" in page and "✗ 1/125" in page and " of 1/100" not in page
    assert "The two add up" in page
