"""What both games promise: seeds, undo, copies, bots that fail, and saves."""

import copy
import json
import pickle
import sys
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.core import random

SAMPLES = Path(__file__).parent.parent / "samples"
MAKERS = [
    lambda **settings: bw.Jumble(["Zoë", bw.jumble.Leader(), bw.jumble.Random()], **settings),
    lambda **settings: bw.MoonBeans(["Zoë", bw.moonbeans.Forgetful(3)], tokens="quick", **settings),
]
either_game = pytest.mark.parametrize("make", MAKERS, ids=["jumble", "moonbeans"])


def advance(game, moves=1):
    for i in range(moves):
        legal = game.legal_moves
        game.play(legal[7 * i % len(legal)]) if legal else game.roll()
    return game


def test_the_generator_is_splitmix64():
    # The published first outputs for the seed 1234567.
    outputs = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [random.draw(1234567, i) for i in range(3)] == [output >> 11 for output in outputs]


@pytest.mark.parametrize("name", ["jumble-v1.json", "moonbeans-v1.json"])
def test_a_seed_still_gives_the_recorded_game(name):
    recorded = bw.load(SAMPLES / name)
    again = MAKERS[name.startswith("moon")](seed=2026)
    again.guess(again.events[0], 0.25)
    assert advance(again, 4).play_out().history == recorded.history
    assert (recorded.over, recorded.players, recorded.guesses) == (
        True,
        again.players,
        again.guesses,
    )


@either_game
def test_undo_takes_back_the_bots_answers_and_the_move_repeats(make):
    game = advance(make(seed=5), 3)
    before = game.history
    after = advance(game).history
    game.undo()
    assert game.history == before
    assert advance(game).history == after


@either_game
def test_there_is_nothing_to_undo_at_the_start(make):
    with pytest.raises(bw.IllegalMove, match="nothing to undo"):
        make(seed=1).undo()


@either_game
def test_copies_are_independent(make):
    game = advance(make(seed=1), 2)
    before = game.state
    twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    assert len({twin.play_out().history for twin in twins}) == 1
    assert game.state == before and hash(game.state) == hash(before)


@either_game
def test_a_finished_game_refuses_moves_and_questions(make):
    game = make(seed=1).play_out()
    for call in (
        game.step,
        lambda: game.play(0),
        lambda: game.chance(game.events[0]),
        game.outcomes,
    ):
        with pytest.raises(bw.BeanError, match="won"):
            call()


def broken(state):
    return state.handz


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (broken, r"(?s)raised AttributeError.*in broken"),
        (lambda state: None, "answered None"),
        (lambda state: [], "no move to make"),
        (lambda state: (0, "purple"), "no purple card"),
        (lambda state: tuple(state.legal_moves), "A bot returns"),
        (lambda state: dict.fromkeys(state.legal_moves, -1), "0 or more"),
    ],
)
def test_a_bad_bot_leaves_the_game_as_it_was_and_it_can_go_on(bot, words):
    game = bw.Jumble(["You", bot], hands=[["red", "green"], []])
    with pytest.raises(bw.BotError, match=words) as caught:
        game.roll(["red", "wild"])
    assert (game.history, caught.value.game.to_act) == ((), 1)
    game.replace_bot(1, lambda state: {(0, "red"): 1, (0, "green"): 0})
    game.roll(["red", "wild"])
    assert game.hands[0] == {"green"}


@either_game
def test_an_interrupt_at_any_line_leaves_the_move_whole_or_unmade(make):
    start = advance(make(seed=3), 1)
    whole = {start.history, advance(start.copy()).history}
    outcomes = set()
    for stop_at in range(1, 100_000, 7):
        game, lines = start.copy(), iter(range(stop_at))

        def trace(frame, event, arg, lines=lines):
            if event == "line" and next(lines, None) is None:
                raise KeyboardInterrupt
            return trace

        previous = sys.gettrace()
        sys.settrace(trace)
        try:
            advance(game)
            break
        except KeyboardInterrupt:
            outcomes.add(game.history)
        finally:
            sys.settrace(previous)
    assert outcomes <= whole and stop_at > 50


def test_bots_of_one_kind_get_distinct_names():
    leader = bw.jumble.Leader()
    assert bw.Jumble([leader, "Leader", leader, broken]).players == (
        "Leader 2",
        "Leader",
        "Leader 3",
        "broken",
    )


def test_misspelt_members_get_a_suggestion():
    with pytest.raises(bw.BeanError, match="Did you mean 'hands'"):
        _ = bw.Jumble().hand
    with pytest.raises(bw.BeanError, match="Did you mean 'MoonBeans'"):
        _ = bw.Moonbeans
    with pytest.raises(bw.BeanError, match=r"game\.widget"):
        bw.Jumble().speed = 2


def test_values_in_cells_are_plain_and_names_are_text():
    name = "<b>Zoë</b>"
    dice, moon = bw.Jumble([name], seed=1).play_out(), advance(bw.MoonBeans([name], seed=1), 4)
    for value in (dice.hands, dice.history, moon.scorecard(0), moon.history, moon.menus):
        assert "&lt;b&gt;Zoë" in value._repr_html_() and name not in value._repr_html_()
    assert dice.hands == (frozenset(bw.jumble.COLORS),)
    assert json.loads(json.dumps(moon.pool)) == dict(moon.pool)
    assert all("<img" in value._repr_html_() for value in (moon.pool, moon.recipes, moon.seen))
    assert "&lt;b&gt;" in dice.record.definition.narration.still(dice.record)


@either_game
def test_a_save_keeps_everything_including_the_future(make, tmp_path):
    game = advance(make(seed=8), 5)
    game.undo()
    game.save(tmp_path / "game.json")
    loaded = bw.load(tmp_path / "game.json")
    assert (loaded.state, loaded.record.aided) == (game.state, game.record.aided)
    for each in (game, loaded):
        each.undo()
    assert loaded.play_out().history == game.play_out().history


def test_a_save_keeps_real_dice_shouts_and_layouts(tmp_path):
    dice = bw.Jumble(2, hands=[bw.jumble.COLORS[:4]] * 2)
    dice.roll([5, 5])
    dice.shout(1)
    moon = bw.MoonBeans(1, layout="RBMRB")
    moon.flip(0)
    for game, path in ((dice, tmp_path / "dice.json"), (moon, tmp_path / "moon.json")):
        game.save(path)
        assert bw.load(path).play_out().history == game.play_out().history


def test_a_users_bot_is_saved_by_name(tmp_path):
    def first(state):
        return state.legal_moves[0]

    game = bw.Jumble([first, first], seed=1).play_out()
    game.save(tmp_path / "game.json")
    with pytest.raises(bw.BeanError, match="Pass it again"):
        bw.load(tmp_path / "game.json")
    assert bw.load(tmp_path / "game.json", [first]).history == game.history


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: (
            text.replace('"red"', '"RED"')
            .replace('"seed"', '"Seed"')
            .replace('"flip"', '"Flip"')
            .encode()
        ),
    ],
)
@pytest.mark.parametrize("name", ["jumble-v1.json", "moonbeans-v1.json"])
def test_saves_as_editors_leave_them_load_the_same(name, resave, tmp_path):
    (tmp_path / "GAME.JSON").write_bytes(resave((SAMPLES / name).read_text(encoding="utf-8")))
    loaded, original = bw.load(tmp_path / "GAME.JSON"), bw.load(SAMPLES / name)
    assert (loaded.history, loaded.players) == (original.history, original.players)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "deep"),
        (lambda text: '{"cells": []}', "not a saved game"),
        (lambda text: text.replace('"version": 1,', '"version": 3,', 1), "newer beanwidgets"),
        (lambda text: text.replace("2026", "2027"), "is wrong"),
        (lambda text: text + " " * 20_000_000, "too big"),
    ],
)
def test_a_bad_save_is_explained(damage, words, tmp_path):
    text = (SAMPLES / "moonbeans-v1.json").read_text(encoding="utf-8")
    (tmp_path / "game.json").write_text(damage(text), encoding="utf-8")
    with pytest.raises(bw.BeanError, match=words):
        bw.load(tmp_path / "game.json")


def test_autosave_follows_every_move_and_never_overwrites_another_game(tmp_path):
    path = tmp_path / "auto.json"
    game = advance(bw.Jumble(seed=1, autosave=path), 3)
    assert bw.load(path).history == game.history
    bw.load(path, autosave=path)
    with pytest.warns(bw.BeanWarning, match=r"auto-1\.json"):
        bw.Jumble(autosave=path)
    assert bw.load(tmp_path / "auto-1.json").history == game.history


def test_a_move_that_cannot_be_autosaved_is_not_made(tmp_path):
    (tmp_path / "gone").mkdir()
    game = bw.Jumble(autosave=tmp_path / "gone" / "auto.json")
    (tmp_path / "gone").rename(tmp_path / "elsewhere")
    with pytest.raises(bw.BeanError, match="autosave = None"):
        game.roll()
    assert game.round == 0


def test_card_files_round_trip_and_name_their_mistakes(tmp_path):
    path = tmp_path / "cards.json"
    bw.moonbeans.save_cards(path)
    text = path.read_text(encoding="utf-8")
    path.write_bytes(
        text.replace('"red"', '"Red"')
        .replace('"name"', '"NAME"')
        .replace("\n", "\r\n")
        .encode("utf-8-sig")
    )
    for cards in (path, SAMPLES / "cards-v1.json"):
        assert bw.MoonBeans(recipes=cards, menus=cards, seed=1).state == bw.MoonBeans(seed=1).state
    with pytest.raises(bw.BeanError, match="already exists"):
        bw.moonbeans.save_cards(path)
    path.write_text(text.replace('"points"', '"pionts"', 1), encoding="utf-8")
    with pytest.raises(
        bw.BeanError, match=r"cards\.json: In recipes, number 1.*Did you mean 'points'"
    ):
        bw.MoonBeans(recipes=path)


def test_an_error_inside_a_property_is_not_called_a_missing_member():
    class Mine(bw.Jumble):
        @property
        def leader(self):
            return self.state.handz

    with pytest.raises(AttributeError, match="handz"):
        _ = Mine().leader


@pytest.mark.parametrize("method", ["copy", "undo", "forecast"])
def test_an_unknown_keyword_is_named(method):
    with pytest.raises(bw.BeanError, match="no argument 'deep'"):
        getattr(bw.Jumble(), method)(deep=True)
