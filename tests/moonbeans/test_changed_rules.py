from fractions import Fraction
from itertools import permutations

import pytest

import beanwidgets as bw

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
