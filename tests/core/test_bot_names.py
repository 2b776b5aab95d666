"""Bots that would share a name are named by how they differ."""

from functools import partial

import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import Forgetful, Perfect, Rated


def flip_at(state, place=0):
    return state.legal_moves[place]


def flipping_at(place):
    def bot(state):
        return state.legal_moves[place]

    return bot


class Flipper:
    def __init__(self, place):
        self.place, self.same = place, 1

    def __call__(self, state):
        return state.legal_moves[self.place]


def keen(flip):
    return flip.pair


@pytest.mark.parametrize(
    ("bots", "names"),
    [
        ([Forgetful(2), Forgetful(8)], ["Forgetful(2)", "Forgetful(8)"]),
        ([Forgetful(2), Forgetful(2), Perfect()], ["Forgetful", "Forgetful 2", "Perfect"]),
        ([flipping_at(0), flipping_at(-1)], ["bot(place=0)", "bot(place=-1)"]),
        ([Flipper(0), Flipper(1)], ["Flipper(place=0)", "Flipper(place=1)"]),
        ([lambda s, i=i: s.legal_moves[i] for i in (0, 1)], ["Bot(i=0)", "Bot(i=1)"]),
        ([partial(flip_at, place=n) for n in (0, 1)], ["partial(place=0)", "partial(place=1)"]),
        ([Rated(keen, memory=3), Rated(keen)], ["keen(memory=3)", "keen(memory=None)"]),
        ([lambda s: s.legal_moves[0], lambda s: s.legal_moves[1]], ["Bot", "Bot 2"]),
    ],
)
def test_names_at_a_table(bots, names):
    assert list(bw.MoonBeans(["Ada", *bots]).players) == ["Ada", *names]


def test_the_names_survive_a_save():
    game = bw.MoonBeans(["Ada", Forgetful(2), Forgetful(8)], seed=1)
    game.save("game.json")
    assert bw.load("game.json").players == game.players
