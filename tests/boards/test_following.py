"""`game.watch`, and the traits that other widgets can follow."""

import ipywidgets
import pytest

import beanwidgets as bw
from beanwidgets.boards.board.widget import BoardWidget
from beanwidgets.moonbeans import Recipe

from ..widgets.clicking import click


def texts(watcher):
    return [each.get("text") or each["data"]["text/plain"] for each in watcher.outputs]


def moon():
    return bw.MoonBeans(1, layout="RRBBMGGYY", recipes=[Recipe("Fizz", "GY", 3)], seed=1)


def test_a_watcher_follows_clicks_cells_and_undo_until_it_is_closed():
    game = bw.Jumble(1, seed=1)
    watcher = game.watch(lambda game: print("Round") or game.round)
    assert texts(watcher) == ["Round\n", "0"]
    game.roll(["red"])
    assert texts(watcher) == ["Round\n", "1"]
    click(game.widget, "roll")
    assert texts(watcher) == ["Round\n", "2"]
    game.undo()
    watcher.close()
    game.undo()
    assert texts(watcher) == ["Round\n", "1"]


@pytest.mark.parametrize("fault", [ZeroDivisionError, SystemExit, bw.BeanError])
def test_an_error_shows_in_the_output_and_blocks_no_move(fault):
    def fails_once(game):
        if game.round == 1:
            raise fault("Not this round")
        return "Fine"

    game = bw.Jumble(1, seed=1)
    watcher = game.watch(fails_once)
    assert click(game.widget, "roll") is None and game.round == 1
    assert "Not this round" in texts(watcher)[0] and "capture.py" not in texts(watcher)[0]
    game.roll()
    assert texts(watcher) == ["'Fine'"]


def test_a_plot_is_one_picture_and_leaves_no_figure_open():
    from matplotlib import pyplot

    before = pyplot.get_fignums()
    game = bw.Jumble(1)
    for draw in (lambda game: pyplot.plot(game.scores), lambda game: game.outcomes().plot()):
        (output,) = game.watch(draw).outputs
        assert output["data"]["image/png"] and pyplot.get_fignums() == before


def test_a_function_that_moves_is_not_called_for_its_own_move():
    game = bw.Jumble(1, seed=1)
    game.watch(lambda game: game.roll(["red"]))
    game.roll(["red"])
    assert game.round == 3


def test_running_its_cell_again_stops_the_last_watcher(run_cell):
    game, calls = bw.Jumble(1), []
    game.watch(lambda game: calls.append("old"))
    run_cell()
    game.watch(lambda game: calls.append("new"))
    game.roll()
    assert calls == ["old", "new", "new"]


def test_a_box_that_holds_an_old_watcher_can_still_be_sent_to_a_reloaded_page(run_cell):
    game = bw.Jumble(1)
    box = ipywidgets.VBox([game.watch(lambda game: game.round)])
    before = box.get_state()
    run_cell()
    game.watch(lambda game: game.round)
    assert box.get_state() == before


def test_a_watcher_in_a_box_stays_with_its_game_when_a_rerun_makes_another(run_cell):
    first = bw.Jumble(1)
    watcher = first.watch(lambda game: game.round)
    run_cell()
    bw.Jumble(1).watch(lambda game: game.round)
    first.roll()
    assert texts(watcher) == ["1"]


def test_watch_needs_a_function():
    game = bw.Jumble()
    with pytest.raises(bw.BeanError, match="lambda game"):
        game.watch(game.chances())


def test_the_traits_cost_nothing_until_they_are_read(monkeypatch):
    asked = []
    for trait in (BoardWidget.chances, BoardWidget.recipe_matches):
        monkeypatch.setattr(trait, "find", asked.append)
    game = moon()
    game.widget._repr_mimebundle_()
    game.flip(0, 1)
    assert asked == []
    assert game.widget.chances == game.widget.chances and len(asked) == 1


def test_a_linked_slider_follows_a_whole_game():
    game, slider, matches = moon(), ipywidgets.FloatSlider(max=1), []
    ipywidgets.dlink((game.widget, "chances"), (slider, "value"), lambda c: c["pair"]["at_random"])
    game.widget.observe(lambda change: matches.append(change.new), "recipe_matches")
    assert slider.value == pytest.approx(4 / 36)
    game.flip(0)
    assert slider.value == pytest.approx(1 / 8)
    game.flip(1)
    assert matches[-1] == [
        {"recipe": "Fizz", "beans": ["green", "yellow"], "points": 3, "chance": 4 / 21, "known": []}
    ]
    game.flip(2, 3)
    game.flip(4, 5)
    assert game.state.phase == "give_back" and game.widget.chances["monster"]["at_random"] == 1
    game.play_out()
    assert slider.value == 0
    with pytest.raises(bw.BeanError, match="read-only"):
        game.widget.chances = {}


def test_an_observer_that_fails_undoes_no_move():
    game = moon()
    game.widget.observe(lambda change: 1 / 0, "chances")
    with pytest.warns(bw.BeanWarning, match="ZeroDivisionError"):
        game.flip(0)
    assert game.face_up == 0


def test_a_slip_shows_its_line_and_a_refusal_only_its_words():
    game = moon().play_out()
    (slip,) = game.watch(lambda game: game.score).outputs
    assert slip["name"] == "stderr" and "game.score" in slip["text"] and "scores" in slip["text"]
    (refusal,) = game.watch(lambda game: game.chances()).outputs
    assert refusal["output_type"] == "display_data"
