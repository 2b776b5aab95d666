from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.boards.board.activity import Board
from beanwidgets.boards.board.help import HelpSettings
from beanwidgets.core.activity import AT_THE_KEYBOARD
from beanwidgets.core.probability.forecast import finish
from beanwidgets.lab.simulation.engine import Engine
from beanwidgets.lab.simulation.job import Job, by_the_rules
from beanwidgets.moonbeans import Dish, Forgetful, Menu, Perfect, Recipe, Rules
from beanwidgets.moonbeans.accelerators import Accelerators
from beanwidgets.moonbeans.bots.built_in import Prompted
from beanwidgets.moonbeans.presentation import hint

from ..widgets.clicking import click

MENUS = [Menu("m", [Dish(kind, {kind: 2}, 5) for kind in ("red", "blue", "green")])] * 2
FIZZ = Recipe("Moonbolt Fizz", "RB", 4)


def laid_out(layout, *turns, players=("Ada", "Ben"), recipes=(), **options):
    game = bw.MoonBeans(
        list(players), layout=layout, menus=MENUS, recipes=list(recipes), first=0, **options
    )
    for slots in turns:
        game.flip(*slots)
    return game


def row_for(rows, slot):
    (row,) = [row for row in rows if slot in row.slots]
    return row


def by_brute_force(layout, turns, slot):
    """Ada's chance after that flip: over every layout that fits, and every choice of Perfect's."""

    def value(game):
        if game.over:
            return Fraction(0 in game.winners, len(game.winners))
        moves = Perfect()(game.state)
        copies = [game.copy() for _ in moves]
        for copy, move in zip(copies, moves, strict=True):
            copy.play(move)
        return sum(map(value, copies)) / len(moves)

    shown = {slot for turn in turns for slot in turn}
    fitting = {each for each in permutations(layout) if all(each[i] == layout[i] for i in shown)}
    return sum(value(laid_out("".join(each), *turns, [slot])) for each in fitting) / len(fitting)


@pytest.mark.parametrize("turns", [[(0, 1), (1, 0)], [(0, 1), (1, 0), (3,)], [(0, 1), (3, 2)]])
def test_exact_values_against_brute_force(turns):
    game = laid_out("RBRGBG", *turns)
    rows = game.flip_values()
    assert sorted(slot for row in rows for slot in row.slots) == game.legal_moves
    assert [row.win for row in rows] == sorted((row.win for row in rows), reverse=True)
    for row in rows:
        assert row.error == 0
        assert row.win == pytest.approx(float(by_brute_force("RBRGBG", turns, row.slots[-1])))
    assert game.aided


def test_sampled_errors_cover_the_exact_values(monkeypatch):
    positions = []
    for seed in range(16):
        game = bw.MoonBeans([Forgetful(2), Forgetful(3)], tokens="tiny", seed=seed).play_out()
        flips = [m for m in game.record.now.line() if m.state.phase == "flip"]
        positions += [game.of(game.record.at(moment)) for moment in flips[:6]]
    exact = [game.flip_values() for game in positions]
    monkeypatch.setattr(Accelerators, "for_listing", lambda *_: "Sampled for this test.")
    covered = []
    for game, truth in zip(positions, exact, strict=True):
        rows = game.flip_values()
        wins = [row_for(truth, row.slots[0]).win for row in rows]
        covered += [abs(row.win - win) <= row.error for row, win in zip(rows, wins, strict=True)]
        assert all(row.error > 0 for row in rows)
        assert max(wins) - row_for(truth, rows.contenders[0].slots[0]).win < 0.03
    assert len(covered) > 100 and np.mean(covered) > 0.92


def test_a_person_is_taken_to_finish_the_pair_that_they_are_told_of():
    game = laid_out("RBGYRBGY" * 3, (0, 1), (4, 2), *[(1, 2)] * 6)
    assert not Forgetful().remembers(game.state).keys() & {0, 4}
    job = Job.of(game)._replace(
        bots=(Prompted(game.turn), Forgetful()),
        state=game.record.referee.after_move(game.state, 0),
    )
    fast = Engine(job, 10**9).play(1, np.arange(60))
    assert np.array_equal(fast.scores, finish(by_the_rules(job, 1, np.arange(60))).scores)
    best, second, *_ = game.flip_values()
    assert best.slots == (0, 4) and best.win > second.win + best.error + second.error
    assert best.reason == "starts the red pair with slot 4, 5 points"


def test_reasons_are_in_the_games_words():
    rows = laid_out("RGBYRGBY", (0, 1), (3, 1), (2,), recipes=[FIZZ]).flip_values()
    assert row_for(rows, 0).reason == "completes Moonbolt Fizz, 4 points"
    assert row_for(rows, 3).reason == (
        "passes over Moonbolt Fizz; misses on purpose, "
        "because a new token could show Ben a pair (3 in 4)"
    )
    rows = laid_out("RBRGBGM", (0, 1), (1, 0), (3,)).flip_values()
    assert row_for(rows, 2).reason == (
        "may make a pair (1 in 4); risks a monster (1 in 4); "
        "could show Ben where a red or a blue is (1 in 2)"
    )
    rows = laid_out("RBGYRBGY", (0, 1), *[(1, 2)] * 5, (3,)).flip_values()
    assert row_for(rows, 0).reason == "misses; would show Ben where a red is"


def test_hidden_tokens_have_no_say():
    one, other = (
        laid_out(f"RB{rest}" + "YYOOVVKK" * 2, (0, 1)).flip_values() for rest in ("RBGG", "GBGR")
    )
    assert one == other and one[0].error > 0


def test_all_the_flips_together_play_no_more_than_three_forecasts_games(monkeypatch):
    game, played, real = bw.MoonBeans(2, seed=1), [], Engine.work
    for slot in range(0, 12, 2):
        game.flip(slot, slot + 1)
    monkeypatch.setattr(Engine, "work", lambda *a: played.append(len(a[2])) or real(*a))
    game.forecast()
    forecast = sum(played)
    assert len(game.flip_values()) > 4 and forecast < sum(played) - forecast <= 3 * forecast


def test_your_own_rules_are_obeyed_and_not_explained():
    class LowSlots(Rules):
        def legal_moves(self, s):
            return super().legal_moves(s)[:3]

    rows = laid_out("RBRB", (0, 1), rules=LowSlots).flip_values()
    assert sorted(slot for row in rows for slot in row.slots) == [0, 1, 2]
    assert row_for(rows, 0).reason == "shows a red again"


def test_with_no_flip_to_choose_it_says_so_and_marks_nothing():
    game = laid_out("RR", (0, 1))
    with pytest.raises(bw.BeanError, match=r"no flip to choose\. Ada won"):
        game.flip_values()
    assert not game.aided


def test_the_boards_hint_lasts_for_one_position_and_marks_the_game():
    game = laid_out("RBRGBG", (0, 1), (3, 2), players=("Ada", "Ben"))
    board = game.widget
    assert board.view["hintable"] and board.view["hint"] is None and not game.aided
    assert click(board, "hint") is None
    hint = board.view["hint"]
    assert hint["moves"][0] in game.flip_values()[0].slots and hint["words"].startswith("Try ")
    assert board.view["aided"]
    click(board, "play", move=hint["moves"][0])
    assert board.view["hint"] is None and game.aided


def test_no_hint_is_given_in_a_lesson_or_among_people_with_a_screen_each():
    lesson, shared = (
        Board(bw.MoonBeans(seed=1), set_for=HelpSettings()),
        Board(bw.MoonBeans(2, seed=1)),
    )
    shared.go_by_position()
    for board in (lesson, shared, Board(bw.Jumble())):
        view = board.view(AT_THE_KEYBOARD)
        with pytest.raises(bw.BeanError, match="no hint"):
            board.handle(AT_THE_KEYBOARD, {"action": "hint", "rev": view["rev"]})
        assert not view["hintable"] and not board.game.record.aided


def test_a_hint_from_a_game_or_two_takes_the_sure_pair_and_shows_no_chance(monkeypatch):
    monkeypatch.setattr("beanwidgets.moonbeans.probability.best_flips._SECONDS_FOR_A_HINT", 0)
    game = laid_out("RBGRBG" * 4, (0, 1), (2, 3), players=("Ada", "Ben"))
    advice = hint.hint(game)
    assert advice["moves"] in ([0], [3]) and "%" not in advice["detail"]
