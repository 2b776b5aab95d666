"""A solved table is not used again once something that a bot reads has changed."""

import pandas as pd
import pytest

import beanwidgets as bw
from beanwidgets.games import Pig, hold_at
from beanwidgets.lab import outside_values


def test_a_change_that_matters_in_one_position_of_a_users_game():
    daring = set()

    def bot(s):
        return "roll" if s.pot < 10 or (s.scores, s.pot) in daring else "hold"

    game = bw.Game(Pig(target=30), [bot, hold_at(10)])
    before = game.forecast().win[0]
    daring.add(((11, 13), 12))
    afresh = bw.Game(Pig(target=30), [bot, hold_at(10)]).forecast().win[0]
    assert game.forecast().win[0] == pytest.approx(afresh, abs=1e-13)
    assert abs(afresh - before) > 1e-9


def test_a_change_that_matters_in_one_position_of_jumble():
    special = {}

    def bot(s):
        return s.legal_moves[special.get((s.hands, s.caller, s.wilds), 0)]

    def chance(bot):
        return bw.Jumble([bot, "Ann", "Bo"], colors=3).forecast().win[0]

    before, game = chance(bot), bw.Jumble(3, colors=3, seed=1)
    while game.to_act != 0 or len({move[0] for move in game.legal_moves}) < 2:
        game.step() if game.to_act is None else game.play(game.legal_moves[0])
    special[game.state.hands, game.state.caller, game.state.wilds] = -1
    assert chance(bot) == pytest.approx(chance(lambda s: bot(s)), abs=1e-13)
    assert abs(chance(bot) - before) > 1e-9


def test_a_data_frame_is_looked_into_and_reading_it_is_no_change():
    limits = pd.DataFrame({"hold": [10, 20]}, index=["ahead", "behind"])
    before = outside_values.read_by(limits)
    assert before.is_complete and not before.has_luck and limits.loc["ahead", "hold"] == 10
    assert outside_values.read_by(limits) == before
    limits.loc["behind", "hold"] = 21
    assert outside_values.read_by(limits) != before
