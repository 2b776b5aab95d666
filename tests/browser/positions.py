"""Games stopped at the moments that are hardest to lay out."""

from functools import cache

import beanwidgets as bw
from beanwidgets.moonbeans import Forgetful, Perfect, Random

LONG = ["Maximiliana Wolfeschlegelsteinhausen-Bergerdorff", "W" * 60]


def played_until(game, wanted):
    while not (game.over or wanted(game)):
        game.play(Perfect()(game.state)[0])
    return game


@cache
def _six_players():
    game = bw.MoonBeans([*LONG, Random(), Perfect(), Forgetful(2), Forgetful(16)], seed=3)
    return played_until(game, lambda game: game.turn > 40 and game.state.phase == "flip")


def six_players():
    return _six_players().copy()


@cache
def _owing():
    def owes(game):
        return game.state.phase == "give_back" and len(game.legal_moves) > 7

    games = (played_until(bw.MoonBeans(LONG[:1], seed=seed), owes) for seed in range(50))
    return next(game for game in games if not game.over)


def owing():
    """A monster wants one of many sorts of pair."""
    return _owing().copy()


def crowded_shop():
    """Four players and seven colours, with a Wild Hand to play."""
    players = [*LONG, bw.jumble.Leader(), bw.jumble.Random()]
    hands = [["red"], ["green", "black"], ["red", "yellow", "purple", "blue"], ["orange"]]
    game = bw.Jumble(players, colors=7, keep=True, hands=hands, seed=1)
    game.roll(["wild", "red", "green", "orange"])
    return game.copy()


def wild_hand_to_play(*people):
    """With house rules on, and a bot in the third seat."""
    players = [*people, bw.jumble.Leader()]
    game = bw.Jumble(players, advanced=True, keep=True, hands=[[], ["red"], []])
    game.roll([6, 1, 2])
    return game


def one_token_up():
    game = bw.MoonBeans(["You", Random()], tokens="quick", first=0, seed=1)
    game.flip(0, 1)
    game.flip(game.legal_moves[-1])
    game.widget.memory_aid = True
    return game


def owing_one_of_two_pairs():
    game = bw.MoonBeans(1, layout="RRBBMGG")
    for slot in range(6):
        game.flip(slot)
    return game


def over_with_a_guess():
    game = bw.MoonBeans(tokens="tiny", seed=1)
    game.guess("pair", 0.3)
    return game.play_out()
