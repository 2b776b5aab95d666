"""A subclass of a built-in bot is the user's own, and must agree with the same plain function."""

import pytest

import beanwidgets as bw
from beanwidgets.jumble import Leader
from beanwidgets.moonbeans import Forgetful


def pick_on(seat):
    return lambda state: [m for m in state.legal_moves if m[0] == seat] or state.legal_moves


class Picky(Leader):
    def __init__(self, seat):
        self.seat = seat

    def __call__(self, state):
        return pick_on(self.seat)(state)


class InOrder(Forgetful):
    def __call__(self, state):
        return state.legal_moves[0]


def test_each_instance_gets_its_own_forecast():
    for seat, win in ((1, 0.30383), (2, 0.30249)):
        forecast = bw.Jumble([Picky(seat), Leader(), Leader()]).forecast()
        assert forecast.win[0] == pytest.approx(win, abs=5e-6)
        plain = bw.Jumble([pick_on(seat), Leader(), Leader()]).forecast()
        assert forecast.win == pytest.approx(plain.win, abs=1e-9)


def test_instances_of_one_class_go_back_to_their_own_seats(tmp_path):
    bots = [Picky(2), Picky(0)]
    game = bw.Jumble([*bots, "Ada"], seed=1)
    game.save(tmp_path / "game.json")
    with pytest.raises(bw.BeanError, match="Pass it again"):
        bw.load(tmp_path / "game.json")
    assert bw.load(tmp_path / "game.json", bots).play_out().history == game.play_out().history


def test_a_save_that_lists_a_subclass_as_built_in_opens(tmp_path):
    game, path = bw.Jumble([Picky(1), "Ada"], seed=1).play_out(), tmp_path / "game.json"
    game.save(path)
    text = path.read_text()
    assert '"function": "Picky"' in text
    path.write_text(text.replace('"function": "Picky"', '"bot": "Picky", "version": 1'))
    assert bw.load(path, [Picky(1)]).history == game.history


def test_a_moonbeans_subclass_is_asked_and_never_replaced():
    game = bw.MoonBeans([InOrder()], layout="RBRB", recipes=[])
    assert game.chance("pair", bot=InOrder()) == game.chance("pair", slots=[0, 1])
    assert type(bw.explore(game).game.record.bots[0]) is InOrder
