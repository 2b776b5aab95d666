from fractions import Fraction
from itertools import permutations

import pytest

import beanwidgets as bw
from beanwidgets.moonbeans import Resolve

from ..games.variants import KindMonsters, Neighbours, PointForAPair


def test_a_chance_follows_the_flips_that_are_allowed():
    game = bw.MoonBeans(1, layout="RBGGRRB", recipes=[], rules=Neighbours)
    game.flip(0, 1)
    total, layouts = Fraction(0), list(permutations("GGRRB"))
    for hidden in layouts:
        kinds = ("R", "B", *hidden)
        for first in range(7):
            near = [slot for slot in range(7) if 0 < abs(slot - first) <= 3]
            total += Fraction(sum(kinds[slot] == kinds[first] for slot in near), 7 * len(near))
    assert game.chance("pair") == total / len(layouts) != Fraction(5, 21)
    for ask in (game.flip, lambda *slots: game.chance("pair", slots)):
        with pytest.raises(bw.BeanError, match="do not allow slot 6"):
            ask(0, 6)


def test_scores_follow_the_changed_rules_everywhere():
    game = bw.MoonBeans(1, layout="RRBB", recipes=[], rules=PointForAPair).play_out()
    usual = bw.MoonBeans(1, layout="RRBB", recipes=[]).play_out().scores[0]
    assert game.scores[0] == game.scorecard().total == usual + 3
    usual_gains = bw.MoonBeans(1, layout="RRBB", recipes=[], seed=game.seed).play_out().scorecard()
    assert game.scorecard().next_pair["red"] == usual_gains.next_pair["red"] + 1.5
    assert game.widget.view["table"]["scores"] == [usual + 3]
    assert bw.simulate(game, 40, seed=1).to_frame().score_0.min() >= 3


def test_a_simulation_follows_the_changed_rules():
    kind, usual = (bw.MoonBeans(2, tokens="tiny", rules=rules) for rules in (KindMonsters, None))
    runs, usual_runs = (bw.simulate(game, 60, seed=1) for game in (kind, usual))
    lengths = runs.to_frame().length.tolist()
    assert lengths == [runs.replay(i).turn for i in range(60)]
    assert lengths != usual_runs.to_frame().length.tolist()


def test_a_bot_does_not_keep_starting_a_pair_that_it_may_not_finish():
    game = bw.MoonBeans(1, layout="RBGGBOOR", recipes=[], rules=Neighbours)
    game.flip(0, 1)
    game.flip(7, 6)
    assert bw.moonbeans.Perfect()(game.state) == [0, 7]
    assert len(game.record.referee.choices(bw.moonbeans.Perfect(), game.state)) == 8


def test_the_tokens_lie_where_they_were_dealt():
    class Mine(bw.moonbeans.Rules):
        def chances(self, state):
            return super().chances(state)

    with pytest.raises(bw.RulesError, match=r"Mine\.chances cannot be changed.*tokens="):
        bw.MoonBeans(rules=Mine)


def no_pair_when(spoilt):
    class Mine(bw.moonbeans.Rules):
        def apply(self, state, event):
            if isinstance(event, Resolve) and event.result == "pair" and spoilt(state, event):
                event = Resolve(event.seat, event.kinds, "miss")
            return super().apply(state, event)

    return Mine


def test_chances_and_words_follow_what_a_turn_really_does():
    rules = no_pair_when(lambda state, turn: "chameleon" in turn.kinds)
    game = bw.MoonBeans(1, layout="RCRBB", recipes=[], rules=rules)
    assert [game.chance(event) for event in ("pair", "miss")] == [Fraction(1, 5), Fraction(4, 5)]
    game.guess("pair", 1)
    game.flip(0, 1)
    assert game.widget.view["last"] == "Player 1 found no match."
    assert game.widget.view["chances"]["counts"][1][:2] == ("pair", 0)
    assert game.record.settled_guesses()[0][1] is False


def test_where_the_slots_matter_a_chance_is_refused_and_the_board_says_why():
    rules = no_pair_when(lambda state, turn: abs(state.up[0] - state.up[1]) > 1)
    game = bw.MoonBeans(1, layout="RRBBGG", recipes=[], rules=rules)
    with pytest.raises(bw.BeanError, match="matters where two tokens lie"):
        game.chance("pair")
    game.widget.show_chances, game.widget.memory_aid = "guess", True
    game.flip(0)
    assert "matters where" in game.widget.view["chances"]["heading"]
