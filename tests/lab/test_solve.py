"""bw.solve, against reference values and against trying every strategy."""

import itertools
import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import beanwidgets as bw
from beanwidgets.core.definition.accelerators import Listable
from beanwidgets.games import Pig, hold_at
from beanwidgets.games.pig import Position
from beanwidgets.jumble import Leader, Optimal
from beanwidgets.lab import solver_limits
from beanwidgets.lab.simulation import progress_bars
from beanwidgets.lab.solver import chain, equations, listing, play

from ..games.variants import Noughts


def close(value):
    return pytest.approx(value, abs=1e-9)


def test_pig_to_twenty():
    solution = bw.solve(bw.Game(Pig(20), 2))
    assert solution.win == close([0.6155585498, 1 - 0.6155585498])
    start = Position((0, 0))
    assert solution.values(start) == close({"roll": solution.win[0], "hold": solution.win[1]})
    assert solution.best(start) == solution.bot(start) == ["roll"]
    frame = solution.to_frame()
    assert len(frame) == solution.positions
    assert frame.iloc[0].tolist() == [start, 0, ("roll",), *solution.win]
    assert bw.Game(Pig(20), [solution.bot] * 2).forecast().win == close(solution.win)


def test_pig_to_a_hundred():
    solution = bw.solve(bw.Game(Pig(), 2), progress=False)
    assert solution.win[0] == close(0.5305927253) and 2e6 < solution.positions < 2.1e6


class Maze(bw.Rules):
    """A random graph, full of loops. Its last four positions are the four ways to end."""

    WINNERS = ([0], [1], [0, 1], [])

    def __init__(self, seed, size=7):
        dice, self.size = random.Random(seed), size
        self.owners = [dice.choice([0, 1, 0, 1, None]) for _ in range(size)]
        near = [*range(size), *range(size + 4)]
        self.ways = [sorted(set(dice.sample(near, dice.randint(1, 3)))) for _ in range(size)]

    def start(self, players):
        return 0

    def to_act(self, s):
        return self.owners[s]

    def legal_moves(self, s):
        return self.ways[s]

    def chances(self, s):
        return {way: 1 + way % 3 for way in self.ways[s]}

    def apply(self, s, event):
        return event

    def over(self, s):
        return s >= self.size

    def winners(self, s):
        return self.WINNERS[s - self.size] if self.over(s) else []

    def strategies(self, seat):
        own = [s for s in range(self.size) if self.owners[s] == seat]
        picks = itertools.product(*(self.ways[s] for s in own))
        return [{s: [way] for s, way in zip(own, pick, strict=True)} for pick in picks]

    def endings(self, strategy):
        """From each position, the chance of each ending. Positions left out choose at random."""
        step = np.eye(self.size + 4)
        for s in range(self.size):
            weights = dict.fromkeys(strategy.get(s, self.ways[s]), 1)
            weights = self.chances(s) if self.owners[s] is None else weights
            step[s] = [weights.get(to, 0) / sum(weights.values()) for to in range(len(step))]
        return np.linalg.matrix_power(step, 2**16)[: self.size, self.size :]

    def bots_strategy(self, bot, seat):
        return {s: bot(s) for s in range(self.size) if self.owners[s] == seat}


@pytest.mark.parametrize("together", [12, 0])
def test_two_people_against_every_pair_of_strategies(together, monkeypatch):
    monkeypatch.setattr(play, "_TRIES_TOGETHER", together)
    stalls = 0
    for seed in range(150):
        maze = Maze(seed)
        maze.owners[0] = 0  # So that the game waits at its start.

        def worth(strategy, maze=maze):
            return 0.5 + maze.endings(strategy) @ [0.5, -0.5, 0, 0]

        table = np.array([[worth(a | b) for b in maze.strategies(1)] for a in maze.strategies(0)])
        truth = table.min(axis=1).max(axis=0)
        solution = bw.solve(bw.Game(maze, 2))
        assert solution.win[0] + solution.no_winner / 2 == close(truth[0]), seed
        # Its bot must hold that value against every reply, from every position.
        first, second = (maze.bots_strategy(solution.bot, seat) for seat in (0, 1))
        assert np.min([worth(first | b) for b in maze.strategies(1)], axis=0) == close(truth), seed
        assert np.max([worth(a | second) for a in maze.strategies(0)], axis=0) == close(truth), seed
        zero, one, both, nobody = maze.endings(first | second)[0]
        assert [*solution.win, solution.tie] == close([zero + both / 2, one + both / 2, both]), seed
        assert [solution.draw, solution.endless] == close([nobody, 1 - zero - one - both - nobody])
        stalls += maze.endings(first | second).sum(axis=1).min() < 0.99
    assert stalls > 20  # Endless play really was among the cases.


def test_one_person_against_every_strategy():
    shares = np.array([[1, 0], [0, 1], [0.5, 0.5], [0, 0]])
    for seed in range(150):
        maze = Maze(seed)
        maze.owners[0] = 0
        truth = np.max([maze.endings(a) @ shares[:, 0] for a in maze.strategies(0)], axis=0)
        solution = bw.solve(bw.Game(maze))
        assert solution.win[0] == close(truth[0]), seed
        as_played = maze.endings(maze.bots_strategy(solution.bot, 0)) @ shares
        assert as_played[:, 0] == close(truth) and solution.win == close(as_played[0]), seed


def test_a_forecast_and_its_lengths_against_matrix_powers():
    endless = 0
    for seed in range(100):
        maze = Maze(seed)
        maze.owners[0] = 0
        first, second, both, nobody = maze.endings({})[0]
        forecast = bw.Game(maze).forecast()
        assert [*forecast.win, forecast.tie] == close([first + both / 2, second + both / 2, both])
        never = 1 - first - second - both - nobody
        assert forecast.length.prob(math.inf) == close(never)
        assert [forecast.draw, forecast.endless] == close([nobody, never])
        assert ("never end" in forecast.method) == (never > 1e-9)
        endless += never > 1e-9
    assert endless > 3


def test_a_large_loop_is_solved_alike_by_iteration_and_by_factoring(monkeypatch):
    wins = []
    for most in (0, 10**9):
        monkeypatch.setattr(equations, "_MOST_TO_FACTOR", most)
        wins.append(bw.solve(bw.Game(Pig(12), 2)).win)
    assert wins[0] == close(wins[1])


def test_noughts_and_crosses_is_a_draw():
    solution = bw.solve(bw.Game(Noughts(), 2))
    assert (solution.win, solution.draw, solution.positions) == ((0, 0), close(1), 5478)
    assert solution.best("X........") == [4]


def test_the_general_solver_finds_what_optimal_does():
    optimal = bw.Jumble([Leader(), Optimal()], colors=3, keep=True).forecast().win
    assert bw.solve(bw.Jumble([Leader(), "You"], colors=3, keep=True)).win == close(optimal)
    careless = bw.Jumble([Leader(), bw.jumble.Random()], colors=3, keep=True).forecast().win
    assert optimal[1] > careless[1] + 1e-3


def test_the_bot_plays_its_best_from_another_seat_and_in_other_threads():
    rules, rival = Pig(15), hold_at(5)
    bot = bw.solve(bw.Game(rules, ["You", rival])).bot
    second = bw.solve(bw.Game(rules, [rival, "You"], seed=1).at(0))
    game = bw.Game(rules, [rival, bot])
    with ThreadPoolExecutor(2) as threads:
        runs = bw.simulate(game, 200, seed=1, executor=threads)
    assert runs.wins == bw.simulate(game, 200, seed=1).wins
    then = bw.Game(rules, [rival, "You"], seed=1).state
    assert max(second.values(then).values()) == close(second.win[1]) and bot(then) == second.bot(
        then
    )
    duel = bw.solve(bw.Game(Pig(8), 2))
    assert pickle.loads(pickle.dumps(duel)).values(Position((1, 1))) == duel.values(
        Position((1, 1))
    )


def test_most_positions_are_listed_the_quick_way(monkeypatch):
    careful = []
    real = listing.events_from
    monkeypatch.setattr(listing, "events_from", lambda *given: careful.append(1) or real(*given))
    assert bw.solve(bw.Game(Pig(20), 2)).positions > 10 * len(careful) > 0


def test_long_work_shows_its_progress(monkeypatch, capsys):
    ticks = itertools.count(step=5)
    monkeypatch.setattr(progress_bars.time, "monotonic", lambda: next(ticks))
    bw.solve(bw.Game(Pig(20), 2), progress=False)
    assert capsys.readouterr().out == ""
    bw.solve(bw.Game(Pig(20), 2))
    printed = capsys.readouterr().out
    assert "Listing" in printed and "Solving" in printed


def test_a_solve_that_is_cut_short_leaves_nothing_half_made():
    game = bw.Game(Pig(12), [hold_at(4), hold_at(8)])
    record, truth = game.record, bw.Game(Pig(12), [hold_at(4), hold_at(8)]).forecast().win
    for pauses in range(1, 5):
        table = chain.Chain(Listable(record.referee), record.bots)
        abandoned = table.table.cover(game.state, solver_limits.FORECAST)
        for _ in range(pauses):
            next(abandoned)
        if pauses % 2:
            with pytest.raises(KeyboardInterrupt):
                abandoned.throw(KeyboardInterrupt)
        assert table.value(game.state)[:2] == close(truth)
        list(abandoned)
        assert table.value(game.state)[:2] == close(truth)


def test_a_bot_that_changes_its_mind_is_noticed():
    setting = {"pot": 4}
    game = bw.Game(Pig(12), [lambda s: hold_at(setting["pot"])(s), hold_at(8)])
    before = game.forecast().win
    setting["pot"] = 8
    assert game.forecast().win == close(bw.Game(Pig(12), [hold_at(8)] * 2).forecast().win) != before
    dice = random.Random(1)
    whimsical = bw.Game(Pig(6), ["You", lambda s: dice.choice(["roll", "hold"])])
    assert "different answers" in whimsical.forecast().method
    with pytest.raises(bw.BeanError, match="return a list of moves"):
        bw.solve(whimsical)


def test_too_many_positions_are_refused_and_a_forecast_is_sampled(monkeypatch):
    small = solver_limits.Limits(2000, 10**9)
    for name in ("SOLVE", "FORECAST", "ENDGAME"):
        monkeypatch.setattr(solver_limits, name, small)
    game = bw.Game(Pig(14), [hold_at(8), "You"], seed=2)
    with pytest.raises(bw.BeanError, match=r"over 2,000 positions.*bw\.simulate"):
        bw.solve(game.at(0))
    sampled = bw.Game(Pig(14), 2).forecast()
    assert not sampled.exact and "over 2,000 positions" in sampled.method
    monkeypatch.undo()
    assert sampled.win == pytest.approx(bw.Game(Pig(14), 2).forecast().win, abs=2 * sampled.error)


def test_positions_that_fill_memory_are_refused(monkeypatch):
    class Hoard(Pig):
        def apply(self, s, event):
            return Position((0, 0), pot=0, seat=0, rolling=(len(s.rolling or b"") + 50) * b"x")

    monkeypatch.setattr(solver_limits, "MAX_BYTES", 20_000_000)
    with pytest.raises(bw.BeanError, match=r"20 MB of memory.*bw\.simulate"):
        bw.solve(bw.Game(Hoard(), 2))


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: bw.solve(bw.Game(Pig(5), 3)), "one person at any table"),
        (lambda: bw.solve(bw.Game(Pig(5), ["A", "B", hold_at(2)])), "2 people in 3 seats"),
        (lambda: bw.solve(Pig()), r"bw\.Game"),
        (lambda: bw.solve(bw.MoonBeans()), r"too many positions.*bw\.simulate"),
        (lambda: bw.solve(game := bw.Game(Pig(5))).best(game), r"game\.state"),
        (lambda: bw.solve(bw.Game(Pig(5))).best(Position([0, 0])), "with tuples"),
        (lambda: bw.solve(bw.Game(Pig(5))).best(Position((0, 0), rolling=True)), "Chance acts"),
        (lambda: bw.solve(bw.Game(Pig(5))).best(Position((9, 0))), "is over"),
    ],
)
def test_what_cannot_be_solved_is_explained(ask, words):
    with pytest.raises(bw.BeanError, match=words):
        ask()
