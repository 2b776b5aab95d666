"""`chance(within=)` and `waiting_time`, against brute force over the plain rules."""

import math
import pickle
import random
from fractions import Fraction

import pytest

import beanwidgets as bw
from beanwidgets.core.probability.forecast import finish
from beanwidgets.games import Pig
from beanwidgets.games.pig import hold_at
from beanwidgets.jumble import Leader, Optimal, Roll
from beanwidgets.jumble.probability import waiting as jumble_waiting
from beanwidgets.lab.waiting import answers
from beanwidgets.lab.waiting.budget import CELL
from beanwidgets.moonbeans import Expert, Forgetful, Perfect, Random, Recipe
from beanwidgets.moonbeans.probability import waiting
from beanwidgets.moonbeans.rules.events import Resolve
from tests import plain_rules


def moments(game, every=1):
    """A game at each point where it could be asked, as a game of its own."""
    line = game.copy().play_out().record.now.line()
    return [game.of(game.record.at(moment)) for moment in line[game.record.now.index : -1 : every]]


def test_the_reference_values():
    standard, tiny = (bw.MoonBeans(2, tokens=pool, seed=1) for pool in ("standard", "tiny"))
    wanted = Fraction(4509158731863400709, 16503566217042279375)
    assert standard.chance("monster", within=3) == wanted
    assert tiny.chance("monster", within=2) == Fraction(388, 735)
    assert bw.Jumble(1).chance("finish", within=10) == pytest.approx(0.356206418610, abs=1e-12)
    assert bw.Jumble(1).waiting_time("finish").mean() == pytest.approx(13.7, abs=1e-9)
    cards = [Recipe(beans, beans, 1) for beans in ("RB", "RD", "DS")]
    game = bw.MoonBeans(2, recipes=cards)
    assert [game.chance(card) * 3003 for card in cards] == [64, 32, 16]


# Jumble


def red_first(state):
    return [move for move in state.legal_moves if move[1] == "red"] or state.legal_moves


TABLES = [
    {"players": 2, "colors": 3},
    {"players": 2, "colors": 3, "advanced": True},
    {"players": 3, "colors": 2, "keep": True, "grab_own": True},
    {"players": [bw.jumble.Random(), Optimal(), Leader()], "colors": 2},
    {"players": 2, "colors": 2, "dice": [None, {1: 1, 2: 3, 3: 2}]},
    {"players": [red_first, Leader()], "colors": 3, "keep": True},
    {"players": [Leader(), Optimal()], "colors": 3, "keep": True},
    {"players": 3, "colors": 3, "keep": True, "advanced": True},
]


@pytest.mark.parametrize("options", TABLES, ids=range(len(TABLES)))
def test_jumble_by_fractions_and_by_its_solver_at_every_moment(options):
    no_listing = CELL._replace(listing=0)
    games = [game for seed in (4, 5) for game in moments(bw.Jumble(**options, seed=seed))[-4:]]
    for number, game in enumerate(games):
        for event in game.events:
            seat, rounds = number % len(game.players), 1 + number % 3
            wanted = plain_rules.within(game.record, plain_rules.named_event(event, seat), rounds)
            assert game.chance(event, seat, within=rounds) == wanted
            watch = jumble_waiting.watch(game.record, event, seat, math.inf)
            if watch.walk.has_solver:
                solved = finish(answers.chance(watch, "round", rounds, no_listing))
                assert solved == pytest.approx(float(wanted), abs=1e-12) and not solved.error


def test_a_function_sees_the_whole_round_with_its_grabs_and_its_shout():
    game = bw.Jumble(2, hands=[["red"], []], seed=1)
    assert game.chance(lambda s: "red" not in s.hands[0]) == Fraction(1, 6) * (1 - Fraction(4, 12))
    over = bw.Jumble(2).chance(lambda s: s.winner is not None, within=10)
    assert over.exact and over == pytest.approx(0.319816908604, abs=1e-12)


def test_finishing_at_all_is_winning_or_losing_the_shout():
    game = bw.Jumble(2, advanced=True)
    forecast, wait = game.forecast(), game.waiting_time("finish")
    assert wait.prob(math.inf) == pytest.approx(1 - forecast.win[0] - forecast.tie / 2, abs=1e-9)
    assert wait.cdf(12) == pytest.approx(float(game.chance("finish", within=12)), abs=1e-11)


class WildDrawsRed(bw.jumble.Rules):
    def apply(self, state, event):
        after = super().apply(state, event)
        if isinstance(event, Roll) and event.faces[0] == "wild":
            return after._replace(hands=(after.hands[0] | {"red"},))
        return after


def test_changed_rules_are_followed():
    game = bw.Jumble(1, rules=WildDrawsRed, hands=[["orange", "green", "yellow", "purple"]])
    assert game.chance("finish", within=3) == 1 - Fraction(4, 6) ** 3
    assert game.waiting_time("finish").mean() == pytest.approx(3)


# Moon Beans

CARDS = [Recipe(beans, beans, points) for points, beans in enumerate(("RB", "RG", "BG", "RY"), 1)]
POOLS = [
    {"tokens": {"red": 2, "blue": 2, "monster": 1}},
    {"tokens": {"red": 2, "blue": 1, "chameleon": 1, "monster": 1}, "go_again": True},
    {"tokens": {"red": 2, "blue": 1, "green": 1, "yellow": 1}, "recipes": CARDS},
]


def resolved(event):
    def happened(before, turn, after):
        if isinstance(event, Recipe):
            return event in after.taken[before.seat] and event not in before.taken[before.seat]
        return isinstance(turn, Resolve) and turn.result == event

    return happened


def askable(game, every):
    return [at for at in moments(game) if at.to_act is not None][::every][:4]


@pytest.mark.parametrize("bot", [None, Perfect(), Forgetful(1), Expert()], ids=repr)
@pytest.mark.parametrize("options", POOLS, ids=range(len(POOLS)))
def test_moon_beans_against_every_flip(options, bot):
    for game in askable(bw.MoonBeans([Random()] * 2, **options, seed=3), 3):
        for event in (*game.events, *game.recipes[:1]):
            wanted = plain_rules.within(game.record, resolved(event), 2, [bot or Random()] * 2)
            assert game.chance(event, bot=bot, within=2) == wanted


class Unchanged(bw.moonbeans.Rules):
    """The same rules, which nothing may merge."""


@pytest.mark.parametrize("options", [{}, {"go_again": True}], ids=str)
def test_blind_turns_follow_pairs_that_are_given_back(options):
    """Too long for plain slots, so the other route flips one token at a time, merged."""
    tokens = {"red": 2, "blue": 2, "green": 2, "yellow": 1, "chameleon": 1, "monster": 2}
    start = bw.MoonBeans([Random()] * 2, tokens=tokens, recipes=CARDS, seed=2, **options)
    for game in askable(start, 9)[1:]:
        for event in (*game.events, *game.recipes[:1]):
            happened = waiting.when_resolved(event)
            plain = waiting.FlipByFlip(game.record.referee, Random(), game.state, (), happened)
            watch = waiting.Watch("it", waiting.Merged(plain, game.state, Random()))
            wanted = finish(answers.chance(watch, "turn", 4, CELL._replace(listing=10**8)))
            assert wanted.exact and game.chance(event, within=4) == wanted


def test_a_pair_that_is_owed_goes_back_before_the_turns_are_counted():
    game = bw.MoonBeans(1, layout="RRBBMGG", recipes=[], seed=1)
    for slots in ((0, 1), (2, 3), (4, 5)):
        game.flip(*slots)
    assert game.state.phase == "give_back"
    assert game.chance("pair", within=1) == Fraction(1, 3)
    assert game.chance("pair", within=2) == Fraction(5, 9)
    assert game.chance("pair", bot=Perfect(), within=2) == 1
    with pytest.raises(bw.BeanError, match="No slots can be named yet"):
        game.chance("pair", (0,), within=2)


@pytest.mark.parametrize("bot", [None, Perfect()], ids=repr)
def test_named_slots_start_the_first_turn(bot):
    ours, plain = (bw.MoonBeans(1, layout="RBRBM", recipes=[], rules=r) for r in (None, Unchanged))
    for game in (ours, plain):
        game.flip(0, 1)
    for slots in ((0, 1), (0,), (3, 1)):
        chance = ours.chance("pair", slots, bot, within=2)
        assert chance.exact and chance == plain.chance("pair", slots, bot, within=2)
        assert ours.waiting_time("pair", slots, bot).cdf(2) == pytest.approx(float(chance))
    assert ours.chance("pair", (0, 1), within=2) == Fraction(2, 10)


def test_a_wait_with_a_limit_is_in_fractions():
    game = bw.MoonBeans(1, tokens={"red": 2, "blue": 2}, recipes=[])
    wait = game.waiting_time("pair", bot=Perfect())
    assert wait.items() == [(1, Fraction(1, 3)), (2, Fraction(2, 3))]
    assert "The mean is 5/3." in wait.explain() and "5/3" in wait._repr_html_()


def test_the_limit_on_turns_ends_the_wait():
    game = bw.MoonBeans(1, tokens="tiny", recipes=[])
    now = game.record.now
    late = type(now)(now.state._replace(turn=9998), now.dealer, now.bot_stream)
    game = game.of(game.record.at(late))
    for bot in (None, Perfect()):
        wait = game.waiting_time("monster", bot=bot)
        assert wait.prob(math.inf) == pytest.approx(1 - game.chance("monster", bot=bot, within=9))
        assert list(wait) == [1, 2, math.inf]


def test_a_recipe_by_name_and_one_that_is_not_face_up():
    game = bw.MoonBeans(2, seed=1)
    card = game.recipes[1]
    assert game.chance(card.name.upper()) == game.recipe_matches()[1].chance
    hidden = next(other for other in game.rules.recipes if other not in game.recipes)
    for event in (hidden, hidden.name):
        with pytest.raises(bw.BeanError, match=f"not face up.*{card.name}"):
            game.waiting_time(event)
    with pytest.raises(bw.BeanError, match="Did you mean 'monster'"):
        game.chance("monsters", within=2)


# Users' own games


def test_pig_with_bots_against_brute_force():
    game = bw.Game(Pig(12), [hold_at(6), hold_at(9)])
    wanted = plain_rules.within(game.record, lambda _, __, s: s.scores[0] >= 6, 6)
    assert game.chance(lambda s: s.scores[0] >= 6, within=6) == wanted > 0


def test_a_round_that_goes_in_circles():
    """Each of two random people may pass, for ever. The first rolls next with chance 2/3."""
    game = bw.Game(Pig(), 2)
    assert game.chance(lambda s: s.pot == 6 and s.seat == 0) == Fraction(2, 3) / 6


class Drift(bw.Rules):
    """From 0, to a win at 2, or to -1, where play goes on for ever."""

    def start(self, players):
        return 0

    def chances(self, s):
        return {1: 1, -1: 1}

    def apply(self, s, event):
        return s if s < 0 else s + event

    def winners(self, s):
        return [0] if s == 2 else []


class Wander(Drift):
    def apply(self, s, event):
        return s + event

    def winners(self, s):
        return []


def test_play_that_never_ends_is_never_and_the_mean_says_why():
    wait = bw.Game(Drift(), 1).waiting_time(lambda s: s == 2)
    assert wait.prob(math.inf) == pytest.approx(2 / 3)
    assert wait.mean() == math.inf and "may never happen" in repr(wait.mean())
    assert "66.7%" in wait.explain() and "infinite" in wait._repr_html_()
    assert "does happen, it is 2.667" in repr(wait.mean()) and wait.prob("Never") == wait.prob(
        math.inf
    )
    stuck = bw.Game(Pig(), [lambda s: "hold"])
    assert stuck.chance(lambda s: s.pot > 0, within=3) == 0


def test_a_wait_with_no_end_in_sight_is_refused(monkeypatch):
    monkeypatch.setattr(answers, "CELL", CELL._replace(listing=20_000, sampling=100_000))
    with pytest.raises(bw.BeanError, match=r"may have no end.*within=10"):
        bw.Game(Wander(), 1).waiting_time(lambda s: s == 0.5)


def test_a_never_too_rare_to_be_sampled_still_makes_the_mean_infinite(monkeypatch):
    monkeypatch.setattr(answers, "CELL", CELL._replace(listing=0, sampling=300_000))
    game = bw.MoonBeans(2, seed=1)
    miss, pair = game.waiting_time("miss"), game.waiting_time("pair")
    assert math.inf not in miss and "too small to show" in repr(miss.mean())
    assert miss.given(math.isfinite).mean() < 2 and 7 < pair.mean() < 9


def test_a_bot_that_tosses_its_own_coin_is_sampled_and_says_so():
    coin = random.Random(1)
    game = bw.Game(Pig(), [lambda s: coin.choice(["roll", "hold"]) if s.pot else "roll"])
    chance = game.chance(lambda s: s.pot >= 7, within=2)
    assert not chance.exact and "different answers" in chance.method
    assert abs(chance - Fraction(19, 72)) < 1.5 * chance.error


# What is said


def test_sampling_is_steady_honest_and_leaves_the_game_alone():
    game = bw.MoonBeans(2, seed=1)
    watch, before = waiting.watch(game.record, "monster", (), None), game.record
    little = CELL._replace(listing=0, sampling=200_000)
    first, second = (finish(answers.chance(watch, "turn", 6, little)) for _ in range(2))
    assert first == second and abs(first - game.chance("monster", within=6)) < 1.5 * first.error
    assert "Sampled from" in first._repr_html_() and "±" in repr(first) and game.record is before


def test_the_working_is_a_textbooks():
    power = bw.Jumble().chance("wild", within=3)
    assert [step.sum for step in power.working] == [
        "1 − 1/6 = 5/6",
        "5/6 × 5/6 × 5/6 = 125/216",
        "1 − 125/216 = 91/216",
    ]
    product = bw.MoonBeans(2, tokens="tiny").chance("monster", within=2)
    assert product.working[-2].sum == "5/7 × 347/525 = 347/735"
    by_round = bw.Jumble(1).chance("finish", within=6).explain()
    assert "Rounds 1 to 4: too soon" in by_round and "319/324 × 25/638 = 25/648" in by_round
    assert "the game ends first" in bw.Jumble(2).chance("wild", within=9).explain()


def test_floats_say_so_and_results_travel():
    chance, wait = bw.Jumble(1).chance("finish", within=9000), bw.Jumble().waiting_time("wild")
    assert not chance.exact and not chance.error and "not a fraction" in repr(chance)
    assert pickle.loads(pickle.dumps(chance)).explain() == chance.explain()
    assert pickle.loads(pickle.dumps(wait)).explain() == wait.explain()
    assert "decimals" in wait.given(math.isfinite).caveat


@pytest.mark.parametrize("within", [0, -1, 2.5, "3", True, 10**9, math.inf])
def test_a_bad_within(within):
    for game, event in ((bw.Jumble(), "wild"), (bw.MoonBeans(), "pair"), (bw.Game(Pig()), bool)):
        with pytest.raises(bw.BeanError, match=r"within.*whole number from 1 to 10,000"):
            game.chance(event, within=within)


def test_other_mistakes():
    game = bw.Game(Pig())
    with pytest.raises(bw.BeanError, match="function of the position"):
        game.chance("bust")
    with pytest.raises(bw.BeanError, match=r"(?s)Your function failed.*'points'.*Position\("):
        game.waiting_time(lambda s: s.points)
    for answer in (0.5, Fraction(1, 2), None, "bust"):
        with pytest.raises(bw.BeanError, match="not a yes or a no"):
            game.chance(lambda s, answer=answer: answer)
    with pytest.raises(bw.BeanError, match="no next round"):
        bw.Jumble().play_out().waiting_time("wild")
