"""Each puzzle's answer is found again from its words, and is kept secret until it is earned."""

import json
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.core.commands import fits
from beanwidgets.play.puzzle_answers import SOURCES, solution_of
from beanwidgets.play.views import PuzzleView

from ..widgets.clicking import click

FAIR, LOADED = "OGRYPW", "GGGGYYYRROPW"


def share(cases, happens):
    found = [bool(happens(*case)) for case in cases]
    return Fraction(sum(found), len(found))


def rolling(n, happens, die=FAIR):
    return share(product(die, repeat=n), happens)


def flipping(n, tokens, happens):
    return share(permutations(tokens, n), happens)


CHANCES = {
    1: rolling(1, lambda face: face in "OYP"),
    3: rolling(1, lambda face: face in "OYP", LOADED),
    5: rolling(2, lambda *faces: set(faces) == set("GY")),
    6: rolling(2, lambda mine, theirs: mine in "OGRP" and mine != theirs),
    7: rolling(2, lambda *faces: "W" in faces),
    9: rolling(3, lambda mine, *others: mine == "P" and mine not in others),
    10: rolling(3, lambda *faces: "R" in faces),
    12: flipping(1, "RRRBBGG", lambda kind: kind == "R"),
    14: flipping(1, "RBGYY", lambda kind: kind == "R"),
    15: flipping(2, "RRRRRBB", lambda a, b: a == b),
    17: flipping(2, "RRRKKGG", lambda *kinds: set(kinds) == set("RK")),
    18: flipping(2, "RRBBGGMM", lambda *kinds: "M" in kinds),
    21: flipping(2, "RRRBBGC", lambda a, b: a == b or "C" in (a, b)),
    22: flipping(2, "RBGGYY", lambda a, b: a in "RB" or a == b),
}
FUDGES = [(1, color) for color in ("orange", "green", "red", "yellow")]
WORTHS = {
    # With three cards he cannot finish. With four, he needs purple.
    2: dict.fromkeys(FUDGES, 0) | dict.fromkeys([(2, "green"), (2, "purple")], Fraction(1, 6)),
    4: {
        (1, color): rolling(1, {color[0].upper(), "P"}.__contains__, LOADED) for _, color in FUDGES
    },
    13: {slot: int(slot == 2) for slot in (0, 1, 2, 3, 4, 6, 7)},
    16: dict.fromkeys([0, 1], flipping(1, "RBGG", lambda kind: kind == "R"))
    | dict.fromkeys(range(2, 6), flipping(2, "RBGG", lambda a, b: a in "RB" or a == b)),
    20: dict.fromkeys([0, 1], flipping(1, "RBGGMM", lambda kind: kind == "M"))
    | dict.fromkeys(
        range(2, 8), flipping(2, "RBGGMM", lambda a, b: a not in "RB" and "M" in (a, b))
    ),
}
TO_WIN = [8, 11, 19, 23]


def test_every_puzzle_has_a_second_route():
    numbers = [puzzle.number for puzzle in bw.puzzle()]
    assert sorted([*CHANCES, *WORTHS, *TO_WIN]) == numbers and len(numbers) >= 20


@pytest.mark.parametrize("number", CHANCES)
def test_a_chance_is_what_counting_gives(number):
    assert bw.puzzle(number).answer == CHANCES[number]


@pytest.mark.parametrize("number", WORTHS)
def test_a_best_move_is_what_counting_gives(number):
    puzzle, worths = bw.puzzle(number), WORTHS[number]
    best = (min if "least likely" in puzzle.question else max)(worths.values())
    assert solution_of(number).worths == worths
    assert set(puzzle.answer) == {move for move, worth in worths.items() if worth == best}


@pytest.mark.parametrize("number", [8, 11])
def test_a_best_grab_wins_most_often_when_it_is_played_out(number):
    puzzle, wins = bw.puzzle(number), {}
    for move in puzzle.game.legal_moves:
        after = puzzle.game.copy()
        after.play(move)
        wins[move] = bw.simulate(after, 60_000, seed=1, from_here=True, progress=False).wins[0]
    assert wins == pytest.approx(solution_of(number).worths, abs=0.008)
    assert set(puzzle.answer) == {m for m in wins if wins[m] > max(wins.values()) - 0.02}


@pytest.mark.parametrize("number", [19, 23])
def test_a_best_flip_stays_best_if_you_then_play_perfectly(number):
    puzzle = bw.puzzle(number)
    best = bw.solve(puzzle.game, progress=False).best(puzzle.game.state)
    assert set(puzzle.answer) == set(best) != set(puzzle.game.legal_moves)


@pytest.mark.parametrize("puzzle", bw.puzzle(), ids=lambda puzzle: str(puzzle.number))
def test_the_screen_has_no_answer_until_it_is_right(puzzle):
    widget, answer = puzzle.widget, puzzle.answer
    is_a_move = isinstance(answer, tuple)
    wrong = next(m for m in puzzle.game.legal_moves if m not in answer) if is_a_move else "0.987"
    click(widget, "answer", answer=json.loads(json.dumps(wrong)))
    assert widget.view["right"] is False and widget.view["explanation"] is None
    assert str(answer) not in json.dumps(widget.view)
    click(widget, "answer", answer=json.loads(json.dumps(answer[-1] if is_a_move else str(answer))))
    assert widget.view["solved"] and widget.view["explanation"] and fits(widget.view, PuzzleView)


def test_an_answer_that_was_shown_solves_nothing():
    puzzle = bw.puzzle(1)
    click(puzzle.widget, "show_answer")
    assert puzzle.check("50%").right and not puzzle.widget.view["solved"]


def test_a_move_is_checked_by_any_name_and_playing_on_leaves_the_puzzle_alone():
    puzzle = bw.puzzle(4)
    puzzle.game.play_out()
    assert puzzle.check(("Fudge", "orange")).right and puzzle.check(("leader", "Orange")).right
    assert puzzle.check(("Fudge", "purple")).right is None
    assert "gives 5/12 · 41.7%" in puzzle.check((1, "green")).reply


@pytest.mark.parametrize("number", [0, len(SOURCES) + 1, "one", 1.5])
def test_a_puzzle_that_there_is_not(number):
    with pytest.raises(bw.BeanError, match="A puzzle's number"):
        bw.puzzle(number)


def test_what_browsers_have_saved_still_names_puzzles_and_characters():
    sample = Path(__file__).parents[1] / "samples" / "records-v1.json"
    player = json.loads(sample.read_text(encoding="utf-8"))["players"][0]
    assert player["puzzles"] == [source.id for source in SOURCES[: len(player["puzzles"])]]
    games = bw.Jumble(), bw.MoonBeans()
    rungs = {f"{game.key} {bot}" for game in games for bot in game.widget.view["setup"]["cast"]}
    assert set(player["against"]) <= rungs
