"""Every number follows the rules that are really played."""

from fractions import Fraction
from itertools import product

import pytest

import beanwidgets as bw
from beanwidgets.jumble import COLORS, Leader, Optimal

from ..games.variants import AnyThree, Keeper, KindMonsters, NoDoubles, Unchanged

#: Under a subclass, Leader does not know that a card is kept, and takes any.
KEEP = [0.500357555885, 11.008571276948]


def close(value):
    return pytest.approx(value, abs=1e-9)


def figures(game):
    forecast = game.forecast()
    assert forecast.exact
    return [forecast.win[0], forecast.length.mean()]


def test_a_subclass_is_solved_and_simulated_by_its_own_rules():
    game = bw.Jumble(2, rules=Keeper)
    assert figures(game) == close(KEEP)
    same = bw.Jumble([bw.jumble.Random()] * 2, keep=True)
    changed, built_in = (bw.simulate(g, 2100, seed=1) for g in (game, same))
    assert changed.to_frame().length.equals(built_in.to_frame().length)
    assert changed.exact.win[0] == close(KEEP[0])


def test_a_method_replaced_on_our_own_class_is_noticed_too(monkeypatch):
    usual = figures(bw.Jumble(2))
    monkeypatch.setattr(bw.jumble.Rules, "apply", kept(bw.jumble.Rules.apply))
    assert figures(bw.Jumble(2)) == close(KEEP)
    assert bw.simulate(bw.Jumble(2), 2100, seed=1).length.mean() == pytest.approx(11, abs=0.4)
    monkeypatch.undo()
    assert figures(bw.Jumble(2)) == close(usual)


def kept(apply):
    def keeping(self, state, event):
        with_keep = bw.jumble.Rules.read(self.players, keep=True)
        return apply(with_keep, state, event)._replace(rules=self)

    return keeping


@pytest.mark.parametrize("options", [{"advanced": True}, {"keep": True, "grab_own": True}])
def test_the_general_solver_agrees_with_jumbles_own(options):
    games = [
        bw.Jumble(
            ["You", Optimal()], colors=3, hands=[["red"], ["green", "red"]], rules=rules, **options
        )
        for rules in (None, Unchanged)
    ]
    ours, general = (game.forecast() for game in games)
    assert [*general.win, general.tie] == close([*ours.win, ours.tie])
    assert [general.length.prob(n) for n in range(30)] == close(
        [ours.length.prob(n) for n in range(30)]
    )
    assert [games[1].chance(e) for e in games[0].events] == [
        games[0].chance(e) for e in games[0].events
    ]
    for game in games:
        game.roll(["wild", "red"])
    assert games[1].grab_values() == close(games[0].grab_values())


def test_chances_follow_changed_dice_and_changed_wins():
    game = bw.Jumble(2, hands=[["red"], []], rules=NoDoubles)
    assert len(game.outcomes()) == 30 and game.chance("draw").counted == "20 of 30 rolls"
    with pytest.raises(bw.IllegalMove, match="no chance"):
        game.roll(["red", "red"])
    short = bw.Jumble(1, hands=[COLORS[:2]], rules=AnyThree)
    assert short.chance("finish") == Fraction(1, 2)
    assert short.forecast().length.mean() == close(2)
    short.roll(["purple"])
    assert short.winners == (0,) and "won" in repr(short)
    with pytest.raises(bw.BeanError, match="yours differ"):
        short.markov_chain()


@pytest.mark.parametrize("advanced", [False, True])
def test_chances_under_house_rules_against_counting(advanced):
    faces, weights = ("orange", "green", "red", "wild"), [(1, 1, 1, 1), (1, 3, 1, 2), (2, 1, 1, 0)]
    dice = [dict(zip(faces, die, strict=True)) for die in weights]
    game = bw.Jumble(
        3, colors=3, dice=dice, hands=[["red"], ["red", "green"], []], advanced=advanced
    )
    sides = [[face for face, n in die.items() for _ in range(n)] for die in dice]
    rolls = list(product(*sides))
    for seat, hand in enumerate(game.hands):
        shown = [r[seat] if not advanced or r.count(r[seat]) == 1 else None for r in rolls]
        new = sum(face not in (None, "wild", *hand) for face in shown)
        wanted = [new, shown.count("wild"), shown.count(None), new if len(hand) == 2 else 0]
        for event, ways in zip(game.events, wanted, strict=True):
            chance = game.chance(event, seat)
            assert chance == Fraction(ways, len(rolls))
            assert Fraction(chance.working[-1].sum.split("=")[-1]) == chance
        exercise = bw.Exercise.from_game(game, "draw", seat)
        assert "Player 2's die are orange 1, green 3" in exercise.question and exercise.mistakes


def test_house_rules_in_play_and_in_words():
    game = bw.Jumble(["Ada", "Ben"], keep=True, colors=3, hands=[["orange", "green"], ["red"]])
    game.roll([4, "W"])
    game.grab("Ben", "red")
    assert (game.winners, game.scores) == ((0,), (3, 0))
    told = game.history._repr_html_()
    assert "took Ben&#x27;s red card, and kept it" in told and "all three colours" in told
    seven = bw.Jumble(3, colors=7)
    seven.roll(["B", "k", 7])
    assert seven.hands == ({"blue"}, {"black"}, {"black"})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"colors": 1}, "from 2 to 7"),
        ({"colors": 8}, "from 2 to 7"),
        ({"keep": "yes"}, "True or False"),
        ({"dice": [None]}, "one die for each of the 2"),
        ({"dice": [None, {"red": 1}]}, "Player 2's die: This die never shows"),
        ({"dice": [None, None], "die": {"red": 1}}, "not both"),
        ({"colors": 3, "hands": [["purple"], []]}, "no colour 'purple'"),
        ({"colors": 2, "hands": [["orange", "green"], []]}, "already won"),
        ({"rules": bw.Jumble().rules}, "no brackets"),
        ({"rules": bw.moonbeans.Rules}, r"class Mine\(bw\.jumble\.Rules\)"),
    ],
)
def test_bad_house_rules_are_explained(options, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.Jumble([Leader(), "You"], **options)


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"apply": lambda self, state, event: state.hands}, r"Mine\.apply.*_replace"),
        ({"chances": lambda self, state: {3: 1}}, r"Mine\.chances.*bw\.jumble\.Roll"),
        ({"legal_moves": lambda self, state: ["pass"]}, r"Mine\.legal_moves offered 'pass'"),
    ],
)
def test_a_subclass_that_the_board_could_not_show_is_explained(methods, words):
    with pytest.raises(bw.RulesError, match=words):
        bw.Jumble(3, rules=type("Mine", (bw.jumble.Rules,), methods), seed=1).play_out()


def moving_cards(change):
    class Mine(bw.jumble.Rules):
        def apply(self, state, event):
            after = super().apply(state, event)
            return after._replace(hands=tuple(map(change, after.hands)))

    return Mine


def test_a_subclass_need_only_move_the_cards():
    bonus = moving_cards(lambda hand: hand | {"red"} if "orange" in hand else hand)
    game = bw.Jumble(2, hands=[["green", "yellow", "purple"], []], rules=bonus)
    assert game.chance("finish") == Fraction(1, 6)
    game.roll(["orange", "wild"])
    assert game.winners == (0,)

    needs_green = moving_cards(lambda hand: hand if "green" in hand else hand - {"red"})
    game = bw.Jumble(2, rules=needs_green)
    game.roll(["red", "wild"])
    assert (game.scores, game.to_act, game.caller) == ((0, 0), None, 1)

    never_purple = moving_cards(lambda hand: hand - {"purple"})
    game = bw.Jumble(2, hands=[COLORS[:4], []], rules=never_purple)
    game.roll(["purple", "wild"])
    assert (game.over, game.to_act) == (False, 1)


@pytest.mark.parametrize(("game", "rules"), [(bw.Jumble, AnyThree), (bw.MoonBeans, KindMonsters)])
def test_brackets_after_a_subclass_are_explained(game, rules):
    with pytest.raises(bw.BeanError, match="no brackets"):
        game(rules=rules())
