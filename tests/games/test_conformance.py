"""What every game must do. Each is played at random, and held to its own plain rules."""

import json
import math
import pickle
import random
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.boards.board.activity import Board
from beanwidgets.boards.board.help import HelpSettings
from beanwidgets.boards.views import BoardView, ReviewView
from beanwidgets.core.activity import AT_THE_KEYBOARD, Viewer
from beanwidgets.core.commands import fits
from beanwidgets.core.game.log import LogEntry
from beanwidgets.core.game.rules import is_accelerated
from beanwidgets.core.probability.forecast import finish
from beanwidgets.games import Beanstalk, Pig, ShutTheBox, hold_at
from beanwidgets.lab import forecasts
from beanwidgets.lab.simulation.engine import Engine
from beanwidgets.lab.simulation.job import Job, by_the_rules

from .. import plain_rules
from . import variants

LOADED = {"orange": 1, "green": 3, "red": 1, "wild": 2}
ODD_POOL = {"red": 3, "blue": 2, "green": 2, "chameleon": 1, "monster": 2}


def jumble(players, **options):
    return lambda seed: bw.Jumble(players, seed=seed, **options)


def moon(players, tokens=ODD_POOL, **options):
    return lambda seed: bw.MoonBeans(players, tokens=tokens, seed=seed, **options)


def own(rules, players=None):
    return lambda seed: bw.Game(rules, players, seed=seed)


GAMES = {
    "jumble": jumble(None),
    "jumble alone": jumble(1),
    "jumble for four": jumble(4, advanced=True),
    "grab own": jumble(["Ada", bw.jumble.Random(), bw.jumble.Optimal()], grab_own=True),
    "keep": jumble(3, keep=True, colors=4),
    "two colours": jumble(4, colors=2, keep=True, grab_own=True),
    "seven colours": jumble(2, colors=7),
    "own dice": jumble(2, colors=3, dice=[None, LOADED], advanced=True),
    "butterfingers": jumble(2, colors=3, rules=variants.Butterfingers),
    "any three": jumble(2, colors=4, rules=variants.AnyThree),
    "no doubles": jumble(None, colors=3, rules=variants.NoDoubles),
    "only green": jumble(["Ada", bw.jumble.Optimal()], colors=3, rules=variants.OnlyGreen),
    "moon beans": moon(None, "quick"),
    "moon beans for six": moon(6, go_again=True),
    "moon beans alone": moon(1, "tiny", recipes=[]),
    "neighbours": moon(None, rules=variants.Neighbours),
    "point for a pair": moon(2, rules=variants.PointForAPair),
    "kind monsters": moon(2, rules=variants.KindMonsters),
    "first pair wins": moon(2, rules=variants.FirstPairWins),
    "pig": own(Pig(12), ["Ada", hold_at(6)]),
    "pig between bots": own(Pig(8), [hold_at(4), hold_at(6), hold_at(8)]),
    "beanstalk": own(Beanstalk()),
    "shut the box": own(ShutTheBox()),
    "noughts": own(variants.Noughts()),
    "high card": own(variants.HighCard(), 4),
}
every_game = pytest.mark.parametrize("make", GAMES.values(), ids=GAMES)


def new_jumble_rule(make, **option):
    return lambda seed: variants.with_an_option(make(seed), variants.JumbleWithOptions, **option)


def new_moon_rule(make, **option):
    return lambda seed: variants.with_an_option(make(seed), variants.MoonBeansWithOptions, **option)


#: They have no `Option`, so they are asked every question, and are not saved or shown.
NEW_RULES = {
    "new rule: takes two": new_jumble_rule(jumble(2, colors=3), takes_two=True),
    "new rule: takes two, and keeps": new_jumble_rule(
        jumble(["Ada", bw.jumble.Optimal()], colors=3, keep=True), takes_two=True
    ),
    "new rule: swap": new_jumble_rule(jumble(2, colors=3), swap=True),
    "new rule: shy blues": new_moon_rule(moon(2, {"red": 2, "blue": 2}), shy_blues=True),
}
ASKED = GAMES | NEW_RULES
every_rule = pytest.mark.parametrize("make", ASKED.values(), ids=ASKED)


def at_random(game, seed):
    """Yields before each action, and once more at the end."""
    dice = random.Random(seed)
    while not game.over:
        yield
        if game.to_act in game.record.people:
            game.play(dice.choice(game.legal_moves))
        elif game.record.referee.people_decide(game.state):
            game.shout(dice.choice(game.state.finishers))
        else:
            game.step()
    yield


def played(make, seed):
    game = make(seed)
    list(at_random(game, seed))
    return game


@every_rule
def test_chances_are_well_formed_and_states_hash(make):
    for seed in range(4):
        game = played(make, seed)
        rules, line = game.rules, game.record.now.line()
        assert isinstance(rules, bw.Rules) and rules.over(game.state)
        assert list(game.winners) == sorted(rules.winners(game.state))
        rounds = 0
        for before, after in pairwise(line):
            state, event = before.state, after.event
            assert not rules.over(state)
            if rules.to_act(state) is None:
                weights = rules.chances(state)
                assert min(weights.values()) >= 0
                called = getattr(event, "called", False)  # People settled it, and not chance.
                assert called or weights[event] > 0
            else:
                assert game.record.referee.move_of(event) in rules.legal_moves(state)
            again = rules.apply(state, event)
            assert again == after.state and hash(again) == hash(after.state)
            rounds += bool(rules.ends_round(state, event))
        assert game.length == rounds


@every_game
def test_a_save_replays_from_every_moment(make, tmp_path):
    game, path = make(5), tmp_path / "game.json"
    rules = None if game.record.referee.settings is None else game.record.referee.as_given()
    for step, _ in enumerate(at_random(game, 5)):
        if step % 3 == 0 or game.over:
            game.save(path)
            loaded = bw.load(path, game.record.bots_by_name, rules=rules)
            assert type(loaded) is type(game) and repr(loaded) == repr(game)
            assert (loaded.history, loaded.state) == (game.history, game.state)
            assert loaded.play_out().history == game.copy().play_out().history


@every_game
def test_a_seed_repeats_and_undo_and_pickling_go_back(make):
    game = played(make, 9)
    assert played(make, 9).history == game.history
    if all(type(bot).__module__.startswith("beanwidgets") for bot in game.record.bots):
        assert pickle.loads(pickle.dumps(game)).history == game.history
    while game.record.played:
        game.undo()
    assert game.history == make(9).history


@every_game
def test_a_view_is_well_typed_and_holds_no_secret(make):
    seed = 987_654_321_987
    game = make(seed)
    board = Board(game)
    for _ in at_random(game, 1):
        # A twin with the same public story, and other secrets, must look just the same.
        twin = game.of(replace(game.record, seed=1, now=with_other_secrets(game.record)))
        twin.session.since = game.session.since
        twins_board = Board(twin)
        for viewer in (AT_THE_KEYBOARD, Viewer(frozenset([0])), Viewer()):
            view = json.loads(json.dumps(board.view(viewer), allow_nan=False))
            other = json.loads(json.dumps(twins_board.view(viewer)))
            assert fits(view, BoardView) and view.keys() == BoardView.__annotations__.keys()
            assert view == other | {"rev": view["rev"], "epoch": view["epoch"]}
            assert str(seed) not in json.dumps(view)
    assert not game.record.aided


def with_other_secrets(record):
    now, referee = None, record.referee
    for m in record.now.line():
        dealer = referee.dealer(1, m.state)
        now = LogEntry(m.state, dealer, 1, m.moves, m.rounds, m.index, m.event, m.mover, now)
        now.opens_action = m.opens_action
    return now


@every_game
def test_every_board_can_be_played_by_its_own_commands(make):
    game, dice = make(3), random.Random(3)
    board = Board(game)
    board.set_help(HelpSettings(memory_aid=True))
    while (view := board.view(AT_THE_KEYBOARD))["turn"] != "over":
        turn, move = view["turn"], dice.choice(view["moves"] or [None])
        command = {"action": "play", "move": move["place"] if turn == "move" else move}
        if turn in ("roll", "shout"):
            command = {"action": turn, "seat": move}
        elif turn in ("chance", "step"):
            command = {"action": "step"}
        board.handle(AT_THE_KEYBOARD, {**command, "rev": view["rev"]})
        assert board.view(AT_THE_KEYBOARD)["rev"] > view["rev"]
    rules = game.rules
    board.handle(AT_THE_KEYBOARD, {"action": "again", "rev": view["rev"]})
    assert game.rules == rules and not game.record.played


@every_rule
def test_an_accelerator_is_used_only_where_it_agrees_with_the_rules(make):
    game = make(2)
    # A house rule that is not yet listed in `@rules.shipped` is played by the rules themselves.
    ours = type(game.rules) in (bw.jumble.Rules, bw.moonbeans.Rules) and is_accelerated(game.rules)
    for step, _ in enumerate(at_random(game, 2)):
        if step % 7 or game.over:
            continue
        job = Job.of(game, from_here=True)
        engine = Engine(job, 10**9)
        assert engine.compiled == ours
        plain = finish(by_the_rules(job, 7, np.arange(12)))
        for fast, slow in zip(engine.play(7, np.arange(12)), plain, strict=True):
            np.testing.assert_array_equal(fast, slow)


@every_rule
def test_an_exact_forecast_is_the_mean_of_the_next_ones(make):
    record = played(make, 4).record
    referee, line = record.referee, record.now.line()
    table = finish(forecasts.solved(record, line[0].state))
    if isinstance(table, str):
        assert record.definition.key == "moonbeans" and re.search("too (many|big)", table)
        return
    ending = record.ending
    assert table.value(record.state) == pytest.approx(
        [*ending.shares(referee.players), int(ending.tie)]
    )
    for moment in line[:-1][:8]:
        state, seat = moment.state, referee.to_act(moment.state)
        if seat is None:
            steps = [(referee.apply(state, e), n) for e, n in referee.chances(state).items()]
        else:
            choices = referee.choices(record.bots[seat], state)
            steps = [(referee.after_move(state, move), n) for move, n in choices]
        values, weights = [table.value(s) for s, _ in steps], [n for _, n in steps]
        assert table.value(state) == pytest.approx(np.average(values, 0, weights), abs=1e-9)


@every_rule
def test_the_forecast_and_a_simulation_agree(make):
    game, n = make(6), 400
    forecast, runs = game.forecast(), bw.simulate(game, n, seed=1, from_here=True)
    slack = 4 * math.sqrt(0.25 / n) + 2 * forecast.error
    assert [*runs.wins, runs.tie] == pytest.approx([*forecast.win, forecast.tie], abs=slack)
    slack = 4 * forecast.length.sd() * (1 / math.sqrt(n) + (0 if forecast.exact else 0.075))
    assert runs.length.mean() == pytest.approx(forecast.length.mean(), abs=slack + 1e-9)
    assert runs.replay(3).winners == runs.to_frame().winners[3]


SMALL = ["own dice", "two colours", "butterfingers", "no doubles", "moon beans alone", *NEW_RULES]


@pytest.mark.parametrize("name", SMALL)
def test_every_named_chance_and_wait_follows_the_rules(name):
    whole = played(ASKED[name], 5)
    ready = [m for m in whole.record.now.line()[:-1] if plain_rules.starts_a_round(m.state)]
    for moment in ready[0], ready[-1]:
        game = whole.of(whole.record.at(moment))
        bots = None if game.key == "jumble" else [bw.moonbeans.Random()] * len(game.players)
        for event in game.events:
            happened = plain_rules.named_event(event, seat=0)
            one, two = (plain_rules.within(game.record, happened, n, bots) for n in (1, 2))
            assert (game.chance(event), game.chance(event, within=2)) == (one, two)
            if moment is ready[-1]:
                wait = game.waiting_time(event)
                slack = 0.05 if "Sampled" in wait.method else 1e-9
                assert wait.cdf(2) == pytest.approx(float(two), abs=slack)


def test_a_new_rule_is_accelerated_only_while_it_is_off():
    off, on = (new_jumble_rule(jumble(2), takes_two=flag)(1) for flag in (False, True))
    assert not off.record.referee.changed and off.markov_chain().states
    lengths = [game.forecast().length.mean() for game in (off, on)]
    assert lengths == pytest.approx([14.91, 18.93], abs=0.005)
    assert not any("have been changed" in rule for rule in on.widget.view["house_rules"])
    with pytest.raises(bw.BeanError, match="usual rules"):
        on.markov_chain()


@every_game
def test_a_game_can_be_reviewed(make):
    game = played(make, 8)
    review = game.review()
    shares = game.record.ending.shares(len(game.players))
    assert review.ledger.result == pytest.approx(shares)
    view = json.loads(json.dumps(Board(game, review).view(Viewer()), allow_nan=False))
    assert fits(view, ReviewView) and view["frames"][-1]["note"] == game.record.status


@every_game
def test_an_environment_passes_pettingzoos_own_test(make, recwarn):
    from pettingzoo.test import api_test

    api_test(bw.env(make(1)), num_cycles=60)
