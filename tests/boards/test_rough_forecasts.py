"""A board shows no forecast that is too rough to say anything."""

from types import SimpleNamespace

import beanwidgets as bw
from beanwidgets.lab import sampling
from beanwidgets.lab.simulation.direct_play import DirectPlay

from ..widgets.clicking import think


def by_the_rules():
    """A user's bot keeps the game off the compiled path, whatever other tests have loaded."""
    return bw.MoonBeans(
        ["You", lambda state: bw.moonbeans.Perfect()(state)], tokens="quick", seed=1
    )


def test_it_is_held_back_until_it_is_within_a_tenth_and_then_refined(monkeypatch):
    monkeypatch.setattr("beanwidgets.lab.sampling.time", SimpleNamespace(perf_counter=lambda: 0))
    board, shown = by_the_rules().widget, []
    board.observe(lambda change: shown.append(change["new"]["win"][0]), "forecast")
    think(board)
    margins = [int(win.split("± ")[1].rstrip("%")) for win in shown]
    assert 10 >= margins[0] > margins[-1] and margins[-1] <= 7
    assert "Sampled from 200 games" in board.forecast["method"]


def test_one_that_stays_rough_says_so_and_gives_no_figure(monkeypatch):
    monkeypatch.setattr("beanwidgets.lab.sampling._MOST_FOR_A_BOARD", 12)
    board = by_the_rules().widget
    think(board)
    assert board.forecast["win"] == [] and "too slow to sample" in board.forecast["method"]


def test_a_slow_computer_is_given_time_to_reach_a_forecast(monkeypatch):
    played = []
    monkeypatch.setattr(sampling, "time", SimpleNamespace(perf_counter=lambda: len(played) / 5))
    play = DirectPlay.play
    monkeypatch.setattr(DirectPlay, "play", lambda *game: played.append(1) or play(*game))
    board = by_the_rules().widget
    think(board)
    assert 100 <= len(played) < 120 and "±" in board.forecast["win"][0]
