"""A designer's report, and variants side by side."""

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.games import Beanstalk, Pig, ShutTheBox, hold_at
from beanwidgets.lab.reports import stories
from beanwidgets.moonbeans import PRESETS, Perfect


@pytest.fixture(autouse=True)
def few_stories(monkeypatch):
    monkeypatch.setattr(stories, "MOST_GAMES", 60)
    monkeypatch.setattr(stories, "SECONDS", 300)


def test_of_six_the_third_to_move_does_best_and_the_last_worst():
    report = bw.report(bw.MoonBeans([Perfect()] * 6), 60_000, seed=1)
    assert report.by_turn_order[2] == pytest.approx(0.173, abs=0.005)
    assert report.by_turn_order[5] == pytest.approx(0.154, abs=0.005)
    assert sum(report.by_turn_order) == pytest.approx(1) and report.skill > 0.99
    assert report.figures["turn_1"].margin == pytest.approx(0.003, abs=0.0002)


def test_every_figure_agrees_with_the_games_played_by_the_rules():
    report = bw.report(bw.MoonBeans([Perfect()] * 3, tokens="quick"), 60, seed=2)
    games = [report.runs.replay(i) for i in range(60)]
    firsts, halfway, changes = [], [], []
    for game in games:
        starter = next(e.seat for e in game.history if isinstance(e, bw.moonbeans.Flip))
        firsts.append((starter in game.winners) / len(game.winners))
        by_turn = {m.state.turn: m.state.scores for m in game.record.now.line()[::-1]}
        leaders = {t: s.index(max(s)) for t, s in by_turn.items() if s.count(max(s)) == 1}
        if (leader := leaders.get((game.length + 1) // 2)) is not None:
            halfway.append((leader in game.winners) / len(game.winners))
        changes.append(np.count_nonzero(np.diff([leaders[turn] for turn in sorted(leaders)])))
    found = report.by_turn_order[0], report.halfway_leader_wins, report.lead_changes
    assert found == pytest.approx([np.mean(each) for each in (firsts, halfway, changes)])
    assert report.ties == np.mean([len(game.winners) > 1 for game in games])
    assert report.mean_length == np.mean([game.length for game in games])
    recipes, dishes = report.made.values()
    taken = sum(len(own) for game in games for own in game.state.taken)
    assert len(recipes) == 36 and sum(f.value for f in recipes.values()) == pytest.approx(
        taken / 60
    )
    cards = [game.scorecard(seat) for game in games for seat in range(3)]
    served = sum(serving.times > 0 for card in cards for serving in card.dishes)
    assert sum(f.value * f.games for f in dishes.values()) == pytest.approx(served)


class DrawToStart(Pig):
    def start(self, players):
        return super().start(players)._replace(pot=-1, rolling=True)

    def chances(self, s):
        return {0: 1, 1: 1} if s.pot < 0 else super().chances(s)

    def apply(self, s, event):
        return (
            s._replace(pot=0, seat=event, rolling=False) if s.pot < 0 else super().apply(s, event)
        )


@pytest.mark.parametrize("rules", [Pig(20), DrawToStart(20)])
def test_moving_first_is_found_even_if_a_coin_picks_the_starter(rules):
    exact = bw.Game(Pig(20), [hold_at(20)] * 2).forecast().win[0]
    first = bw.report(bw.Game(rules, [hold_at(20)] * 2), 3000, seed=1).figures["turn_1"]
    assert abs(first.value - exact) < 1.5 * first.margin < exact - 0.5


def test_skill_is_the_best_play_where_nobody_is_skilled_and_nothing_in_pure_chance():
    solitaire = bw.report(bw.Game(ShutTheBox()), 1500, seed=1)
    best = bw.solve(bw.Game(ShutTheBox())).from_start[0]
    assert abs(solitaire.skill - best) < solitaire.figures["skill"].margin
    assert solitaire.ties is None and "Nobody wins" in repr(solitaire)
    race = bw.report(bw.Game(Beanstalk(), 2), 100, seed=1)
    assert race.skill is None and "skill plays no part" in repr(race)


def test_variants_stand_side_by_side(tmp_path):
    games = {
        f"<b>${n}$ monsters": bw.MoonBeans(2, tokens={**PRESETS["quick"], "monster": n})
        for n in (0, 4)
    }
    comparison = bw.compare(games, 300, seed=1)
    none, four = comparison.reports.values()
    assert none.mean_length < four.mean_length
    assert (
        comparison["<b>$4$ monsters"].figures
        == bw.report(games["<b>$4$ monsters"], 300, seed=1).figures
    )
    assert set(comparison.to_frame()["variant"]) == set(games)
    comparison.save(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<b>" not in page and "data:image/png" in page
    with pytest.raises(bw.BeanError, match="must be a dict"):
        bw.compare(list(games.values()), 10)
