"""The example games, each against a calculation that uses none of the package."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.games import Beanstalk, Pig, ShutTheBox, beanstalk, hold_at


def test_shut_the_box_against_exact_fractions():
    @cache
    def best(up):
        if not up:
            return Fraction(1)
        total = Fraction(0)
        for dice in product(range(1, 7), repeat=2):
            ways = [c for n in range(1, 10) for c in combinations(up, n) if sum(c) == sum(dice)]
            total += max((best(up - set(way)) for way in ways), default=0)
        return total / 36

    game = bw.Game(ShutTheBox(), seed=1)
    assert game.players == ("You",)
    solution, flaps = bw.solve(game), frozenset(range(1, 10))
    assert solution.from_start == pytest.approx([best(flaps)], abs=1e-12)
    after_the_roll = max(best(flaps - set(map(int, m.split("+")))) for m in game.legal_moves)
    assert solution.win == pytest.approx([after_the_roll], abs=1e-12)
    assert "From the very start: You 7.1%" in repr(solution)
    runs = bw.simulate(game, 300, seed=1)
    assert runs.unfinished == 0 and runs.no_winner == pytest.approx(1 - runs.wins[0])
    assert runs.no_winner > 0.8 and runs.tie == 0


def test_beanstalk_against_its_transition_matrix():
    step, jumps = np.zeros((21, 21)), beanstalk.SHOOTS | beanstalk.SLUGS
    for leaf, pips in product(range(20), range(1, 7)):
        step[leaf, jumps.get(leaf + pips, min(leaf + pips, 20))] += 1 / 6
    arrives = [np.linalg.matrix_power(step, n)[0, 20] for n in range(400)]
    alone = bw.Game(Beanstalk(), 1).forecast().length
    assert [alone.prob(n) for n in range(40)] == pytest.approx(arrives[:40], abs=1e-12)
    first_wins = sum(p * sum(arrives[n:]) for n, p in enumerate(arrives))
    assert bw.Game(Beanstalk()).forecast().win[0] == pytest.approx(first_wins, abs=1e-9)


def test_pig_with_bots_against_a_plain_iteration():
    target, holds = 15, (4, 9)
    spots = list(product(range(2), range(target), range(target), range(target)))
    win = dict.fromkeys(spots, 0.5)
    for _ in range(150):
        for seat, own, other, pot in reversed(spots):
            if own + pot >= target:
                continue
            if pot >= holds[seat]:
                win[seat, own, other, pot] = 1 - win[1 - seat, other, own + pot, 0]
                continue
            rolls = [
                1 if own + pot + n >= target else win[seat, own, other, pot + n]
                for n in range(2, 7)
            ]
            win[seat, own, other, pot] = (1 - win[1 - seat, other, own, 0] + sum(rolls)) / 6
    forecast = bw.Game(Pig(target), list(map(hold_at, holds))).forecast()
    assert forecast.exact and forecast.win[0] == pytest.approx(win[0, 0, 0, 0], abs=1e-9)


def test_pure_chance_waits_for_each_step_and_a_choice_does_not():
    race = bw.Game(Beanstalk(), seed=1)
    assert (race.history, race.to_act, race.legal_moves) == ((), None, [])
    race.step()
    assert len(race.history) == 1 == race.length
    box = bw.Game(ShutTheBox(), seed=1)
    assert len(box.history) == 1 and box.to_act == 0
    with pytest.raises(bw.IllegalMove, match=r"game\.play\("):
        box.step()
    bots = bw.Game(Pig(), [hold_at(20)] * 2, seed=1)
    bots.step()
    assert bots.history == ("roll",)


def test_outcomes_of_a_move_and_of_waiting_chance():
    game = bw.Game(Pig())
    assert game.outcomes("roll").mean() == Fraction(7, 2) == bw.Game(Beanstalk()).outcomes().mean()
    for moves, words in (((), "Name one move"), (["hold"], "does not act"), (["rol"], "'roll'")):
        with pytest.raises(bw.BeanError, match=words):
            game.outcomes(*moves)


def test_the_winner_of_pig_is_shown_with_the_last_pot():
    rules = Pig(50)
    end = rules.start(2)._replace(scores=(21, 21), pot=30)
    assert rules.scores(end) == (51, 21) and "In the pot: 0 " in repr(rules.show(end))
