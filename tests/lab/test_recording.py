"""`simulate(record=)`."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import beanwidgets as bw
from beanwidgets.games import Pig

from .test_elsewhere import cell_bot

RECORD = {"events": lambda game: len(game.history), "final": lambda game: game.scores}


@pytest.mark.parametrize("from_here", [False, True])
@pytest.mark.parametrize(
    "game", [bw.Jumble(3, seed=1), bw.MoonBeans(2, tokens="tiny", seed=1), bw.Game(Pig(10), 2)]
)
def test_recording_adds_columns_and_changes_no_game(game, from_here):
    game = game.copy()
    if game.legal_moves:
        game.play(game.legal_moves[0])
    else:
        game.step()
    runs = bw.simulate(game, 60, seed=2, from_here=from_here, record=RECORD)
    frame, plain = runs.to_frame(), bw.simulate(game, 60, seed=2, from_here=from_here).to_frame()
    assert frame.drop(columns=list(RECORD)).equals(plain)
    assert frame["events"].tolist() == [len(runs.replay(i).history) for i in range(60)]
    assert frame["final"][7] == runs.replay(7).scores
    assert runs.recorded("events").mean() == pytest.approx(frame["events"].mean())
    assert "Sampled from 60" in runs.recorded("final")._repr_html_()


def test_one_function_cannot_upset_the_next():
    record = {"undone": lambda game: game.undo(), "over": lambda game: game.over}
    assert bw.simulate(bw.Jumble(), 5, record=record).to_frame()["over"].all()


def test_a_run_that_is_stopped_keeps_its_columns_in_step():
    def interrupting(game):
        seen.append(game.length)
        if len(seen) == 30:
            raise KeyboardInterrupt
        return game.length

    seen = []
    frame = bw.simulate(bw.Jumble(), 100, record={"rounds": interrupting}).to_frame()
    assert 0 < len(frame) < 30 and (frame["rounds"] == frame["length"]).all()


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (len, "must be a dict"),
        ({"length": len}, "has a column 'length' already"),
        ({"score_1": len}, "already"),
        ({3: len}, "must be some text"),
        ({"lead": 3}, r"record\['lead'\] must be a function"),
        ({"lead": lambda game: game.lead}, r"(?s)'lead'\] failed on game 0.*no 'lead'.*replay\(0"),
    ],
)
def test_mistakes(record, words):
    with pytest.raises(bw.BeanError, match=words):
        bw.simulate(bw.Jumble(), 3, record=record)


def test_more_mistakes():
    with pytest.raises(bw.BeanError, match="Nothing was recorded"):
        bw.simulate(bw.Jumble(), 3).recorded("lead")
    with pytest.raises(bw.BeanError, match="Did you mean 'events'"):
        bw.simulate(bw.Jumble(), 3, record=RECORD).recorded("event")
    with pytest.raises(bw.BeanError, match="would not fit in memory"):
        bw.simulate(bw.Jumble(), 50_000_000, record=RECORD)
    with pytest.raises(bw.BotError, match="In game 0") as caught:
        bw.simulate(bw.Game(Pig(), [cell_bot("1 / 0")]), 3, record=RECORD)
    assert caught.value.game.to_act == 0


def test_a_value_that_cannot_travel():
    record = {"lock": lambda game: threading.Lock()}
    with ThreadPoolExecutor(1) as pool, pytest.raises(bw.BeanError, match="cannot be sent back"):
        bw.simulate(bw.Jumble(), 3, record=record, executor=pool)
