"""Train Wizard's networks by self-play, and write beanwidgets/moonbeans/data/wizard.json.

    python scripts/tune_wizard.py ["duel" | "crowd" | "duel, going again" | "crowd, going again"]

A network learns how much each player's lead will grow from a position, by temporal differences.
It plays only itself, on the deals of the seeds below. Other weights give other games for the
same seed, so after a release, a retrained Wizard must be a new bot.
"""

from __future__ import annotations

import json
import sys
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

import beanwidgets as bw
from beanwidgets.core.storage.saves import dump
from beanwidgets.lab.simulation.compiled import below, draw, helper, stream
from beanwidgets.moonbeans import Wizard
from beanwidgets.moonbeans.bots import wizard
from beanwidgets.moonbeans.kernel import Player
from beanwidgets.moonbeans.kernel.bots import NO_MEMORY
from beanwidgets.moonbeans.kernel.judging import take_stock
from beanwidgets.moonbeans.kernel.pairs import KINDS_OF
from beanwidgets.moonbeans.kernel.play import begin, play_turn
from beanwidgets.moonbeans.kernel.position import SORT_COUNT, Floats, Ints, Position, Records
from beanwidgets.moonbeans.kernel.setup import NO_JUDGE, Setup
from beanwidgets.moonbeans.kernel.turn import pair_is_possible
from beanwidgets.moonbeans.kernel.wizard import NONE_TAKEN, read_signs, weigh_kinds

#: Round r plays the deals of FIRST_SEED + r, and on the quick pool those of a million more.
FIRST_SEED = 7_000_000
ROUNDS, GAMES, PASSES, BATCH = 8, 6000, 4, 512
#: How far a position's target follows the real game, before it trusts the network.
TRACE = 0.5
#: One turn in this many is played blind, so that positions which Wizard avoids are seen too.
BLIND = 25
MOST_TURNS = 400
TABLES = [(2, False), (4, False), (2, True), (4, True)]


class Turns(NamedTuple):
    """A row for each turn played."""

    signs: Floats
    #: What the mover gained, in the network's units.
    gains: Floats
    #: How many seats play moved on by, or -1 if the game ended.
    passed: Ints
    blind: Ints


@helper
def holdings(game: Position, worth: Floats, seat: int) -> float:
    total = float(game.points[seat])
    for sort in range(SORT_COUNT):
        total += game.pairs[seat, sort] * (worth[KINDS_OF[sort, 0]] + worth[KINDS_OF[sort, 1]]) / 2
    return total


def play_and_log(
    seed: int, games: int, setup: Setup, start: Records, flipped: NDArray[np.int8], turns: Turns
) -> int:
    current, notes, seats, row = start.copy(), setup.notes[0], setup.seats, 0
    judge, memory = seats.judges[0], seats.memories[0]
    for number in range(games):
        current[0] = start[0]
        game: Position = current[0]
        begin(game, setup, draw(stream(seed, 0), number))
        taken, playing = NONE_TAKEN, True
        while playing:
            seat, cards, deck = game.seat, game.recipe_beans.copy(), game.deck
            take_stock(game, notes, (game.seen[0], game.seen[1]))
            weigh_kinds(game, setup)
            notes.pool[:] = game.counts
            read_signs(game, setup, taken, False)
            turns.signs[row], worth = notes.signs, notes.worth[0].copy()
            turns.blind[row] = blind = below(draw(stream(seed, 1), row), BLIND) == 0
            seats.judges[seat] = NO_JUDGE if blind else judge
            seats.memories[seat] = NO_MEMORY if blind else memory
            seats.judges_pairs[seat] = not blind
            before = holdings(game, worth, seat)
            play_turn(game, setup, flipped)
            turns.gains[row] = (holdings(game, worth, seat) - before) / wizard.UNIT
            playing = pair_is_possible(game) and game.turn < MOST_TURNS
            turns.passed[row] = int(game.seat != seat) if playing else -1
            # Wizard values a position before it knows which recipe comes next.
            taken = int(np.argmax(cards != game.recipe_beans)) if deck != game.deck else NONE_TAKEN
            row += 1
    return row


def targets_of(turns: Turns, values: Floats) -> Floats:
    """By seat, counted from the mover: the growth of its lead that each position led to."""
    players, targets = values.shape[1], values.copy()
    for row in range(len(values) - 1, -1, -1):
        for seat in range(players if not turns.blind[row] else 0):
            target = turns.gains[row] * (1 if seat == 0 else -1 / (players - 1))
            if turns.passed[row] >= 0:
                then = (seat - turns.passed[row]) % players
                target += TRACE * targets[row + 1, then] + (1 - TRACE) * values[row + 1, then]
            targets[row, seat] = target
    return targets


_play_and_log, _targets_of = numba.njit(play_and_log), numba.njit(targets_of)


class Learner:
    """The network, with an output for every seat, and Adam's running means."""

    def __init__(self, players: int) -> None:
        self.rng = np.random.default_rng(players)
        self.into = self.rng.normal(0, 0.25, (wizard.SIGNS, wizard.NEURONS))
        self.out = np.zeros((wizard.NEURONS, players))
        self.means = [np.zeros((2, *layer.shape)) for layer in (self.into, self.out)]

    def values(self, signs: Floats) -> Floats:
        return np.maximum(signs @ self.into, 0) @ self.out

    def learn(self, signs: Floats, targets: Floats, rate: float) -> None:
        order = self.rng.permutation(len(signs))
        for rows in np.array_split(order, len(order) // BATCH):
            given = signs[rows]
            neurons = np.maximum(given @ self.into, 0)
            errors = (neurons @ self.out - targets[rows]) / len(rows)
            slopes = given.T @ (errors @ self.out.T * (neurons > 0)), neurons.T @ errors
            for layer, slope, mean in zip((self.into, self.out), slopes, self.means, strict=True):
                mean[0] += 0.1 * (slope - mean[0])
                mean[1] += 0.01 * (slope**2 - mean[1])
                layer -= rate * mean[0] / (np.sqrt(mean[1]) + 1e-8)

    def network(self) -> wizard.Network:
        out = self.out[:, [0, -1]]
        return wizard.Network(self.into.T.round(4).tolist(), out.T.round(4).tolist())


def self_play(game: bw.MoonBeans, network: wizard.Network, seed: int, games: int) -> Turns:
    player = Player(game.playthrough.referee.start(), game.record.bots)
    setup = player.setup._replace(into=np.array(network.into).T.copy(), out=np.array(network.out))
    room = games * MOST_TURNS
    numbers = np.zeros((2, room), np.int64)
    turns = Turns(np.zeros((room, wizard.SIGNS)), np.zeros(room), numbers[0], numbers[1])
    played = _play_and_log(seed, games, setup, player.start, player.flipped, turns)
    return Turns(*(column[:played] for column in turns))  # type: ignore[arg-type]


def train(players: int, go_again: bool) -> wizard.Network:
    learner = Learner(players)
    standard, quick = (
        bw.MoonBeans([Wizard()] * players, tokens=tokens, go_again=go_again)
        for tokens in ("standard", "quick")
    )
    for done in range(ROUNDS):
        seed, network = FIRST_SEED + done, learner.network()
        both = (
            self_play(standard, network, seed, GAMES),
            self_play(quick, network, seed + 10**6, GAMES),
        )
        columns: Any = map(np.concatenate, zip(*both, strict=True))
        turns = Turns(*columns)
        chosen = turns.blind == 0
        for each in range(PASSES):
            targets = _targets_of(turns, learner.values(turns.signs))
            left = 1 - (done * PASSES + each) / (ROUNDS * PASSES)
            learner.learn(turns.signs[chosen], targets[chosen], 0.004 * left**2)
        error = np.sqrt(np.mean((learner.values(turns.signs) - targets)[chosen] ** 2))
        print(f"  round {done + 1}: {len(chosen):,} turns, error {error * wizard.UNIT:.3f} points")
    return learner.network()


def main() -> None:
    for players, go_again in TABLES:
        name = wizard.table_name(players, go_again)
        if name in sys.argv or not sys.argv[1:]:
            print(name)
            network = train(players, go_again)
            saved = json.loads(wizard.NETWORKS.read_text(encoding="utf-8"))
            wizard.NETWORKS.write_text(dump({**saved, name: network._asdict()}), encoding="utf-8")


if __name__ == "__main__":
    main()
