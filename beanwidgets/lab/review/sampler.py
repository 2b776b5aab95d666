"""A review's values, estimated by playing on from the public state. No secret has any say."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from ...core.definition.results import share_table
from ...core.game.base_game import BaseGame
from ...core.game.bots import is_built_in
from ...core.game.events import Redeal
from ...core.game.log import LogEntry
from ...core.game.rules import Move, Position
from ...core.probability.forecast import Work
from ...core.text.words import listing, numeric, sentences, tr, tr_plural
from ..forecasts import forecast
from ..intervals import Z95, half_width
from ..simulation.engine import Engine
from ..simulation.job import Job
from .values import MISTAKE_Z, Decision, Floats, Values

#: Fewer games than this from a position prove no mistake.
_ENOUGH = 100
_MANY_GAMES = 10**9
_POSITIONS_KEPT = 50
#: Events that are certain are followed this far, looking for an end that needs no sampling.
_LOOK_AHEAD = 100
_SKETCH_POINTS, _FEWEST_FOR_A_SKETCH = 50, 4
#: The timeline's seeds are counts of moves, which never get as far as these.
_SKETCH_SEED, FRESH_SEED = 10**9, 10**9 + 1


class Sampler:
    """Making one may compile a kernel. `n` games are played on from each position."""

    def __init__(self, game: BaseGame, events: int) -> None:
        record = game.record
        self.game, self.referee, self.review_hooks = (
            game,
            record.referee,
            record.definition.review_hooks,
        )
        self.players = len(record.players)
        self.bots = tuple(map(self.review_hooks.stand_in, record.bots))
        engine = Engine.for_a_player(Job.of(game)._replace(bots=self.bots), _MANY_GAMES)
        if engine.note:  # A user's bot that is fast only if it compiles.
            default = record.definition.bots.default
            self.bots = tuple(bot if is_built_in(bot) else default for bot in self.bots)
            engine = Engine.for_a_player(engine.job._replace(bots=self.bots), _MANY_GAMES)
        self.job, self.effort, self.compiled = engine.job, engine.effort, engine.compiled
        #: It samples without the kernel only until that has been compiled elsewhere.
        self.is_a_stopgap = not self.compiled and self.job.compiles_whole()
        self.n = _games_affordable(engine, events)
        self._played: dict[Hashable, Floats] = {}

    def sketch(self, line: Sequence[LogEntry[Position]], places: Sequence[int]) -> Work[Values]:
        """A rough timeline, from a few games at a few of these places."""
        n, step = max(self.n // 4, _FEWEST_FOR_A_SKETCH), math.ceil(len(places) / _SKETCH_POINTS)
        chosen, wins, errors = sorted({0, *places[::step], len(line) - 1}), [], []
        for place in chosen:
            win, error = yield from self.estimate(line[place].state, _SKETCH_SEED, n)
            wins.append(win)
            errors.append(error)
        every = np.arange(len(line))
        lines = np.column_stack([np.interp(every, chosen, ys) for ys in np.array(wins).T])
        method = tr(
            "A first sketch, from {n} games at each of {count} moments.",
            n=numeric(n, ","),
            count=len(chosen),
        )
        return Values(lines, np.interp(every, chosen, errors), [], np.zeros(self.players), method)

    def values(
        self,
        line: Sequence[LogEntry[Position]],
        endgame: Values | None,
        progress: Callable[[int], None],
    ) -> Work[Values]:
        """Work backwards, so that an event which changes nothing changes no estimate either.

        `endgame` has the exact values of the last moments, if those could be solved.
        """
        wins, errors = np.zeros((len(line), self.players)), np.zeros(len(line))
        decisions, variance, known, method = [], np.zeros(self.players), 1, self._method()
        if endgame is not None:
            known, decisions = len(endgame.wins), endgame.decisions[::-1]
            wins[-known:] = endgame.wins
            method = sentences(
                method,
                tr_plural(
                    "The last {n} event could be solved exactly.",
                    "The last {n} events could be solved exactly.",
                    known - 1,
                ),
            )
        else:
            wins[-1], errors[-1] = yield from self.estimate(line[-1].state, line[-1].moves, self.n)
        if errors[-1] and self.bots == self.game.record.bots and not self.is_a_stopgap:
            now = forecast(self.game)
            wins[-1], errors[-1] = now.win, now.error
        for i in reversed(range(len(line) - known)):
            progress(len(line) - 1 - i)
            before, after = line[i], line[i + 1]
            wins[i], errors[i] = wins[i + 1], errors[i + 1]
            if after.mover is not None:
                decision, usual = yield from self._judge(before, after, after.mover)
                if not decision.loss:
                    decision = decision._replace(win=float(wins[i][decision.seat]))
                decisions.append(decision)
                wins[i] = as_shares(wins[i] + usual.mean(axis=0))
                spread = usual.var(axis=0) / len(usual)
                variance[decision.seat] += spread[decision.seat]
                errors[i] = math.hypot(errors[i], Z95 * math.sqrt(spread.max()))
            elif self.is_luck(before, after):
                wins[i], errors[i] = yield from self.estimate(before.state, before.moves, self.n)
        return Values(wins, errors, decisions[::-1], Z95 * np.sqrt(variance), method)

    def is_luck(self, before: LogEntry[Position], after: LogEntry[Position]) -> bool:
        """Whether chance might have done otherwise. The moment before has its own estimate."""
        return not isinstance(after.event, Redeal) and len(self._outcomes(before.state)) > 1

    def _method(self) -> str:
        record, roster = self.game.record, self.game.record.bot_roster
        swaps = [
            tr("{bot} as {stand_in}", bot=name, stand_in=roster.name_of(stand_in))
            for name, bot, stand_in in zip(record.names, record.bots, self.bots, strict=True)
            if stand_in is not bot
        ]
        people = [tr("people as {bot}", bot=roster.default_name)] if record.people else []
        games, stand_ins = numeric(self.n, ","), listing([*people, *swaps])
        if stand_ins:
            return tr(
                "Estimated from {games} games played on from each position, taking {stand_ins}.",
                games=games,
                stand_ins=stand_ins,
            )
        return tr("Estimated from {games} games played on from each position.", games=games)

    def _outcomes(self, state: Position) -> dict[Hashable, int]:
        """What chance can do here. Empty if it is not chance's turn."""
        if self.referee.ending(state) or self.referee.to_act(state) is not None:
            return {}
        return dict(self.referee.chances(state))

    def _shares(self, state: Hashable, seed: int, n: int) -> Work[Floats]:
        """A row for each game played on from here, or one row if the value is known."""
        for _ in range(_LOOK_AHEAD):
            outcomes = self._outcomes(state)
            if len(outcomes) != 1:
                break
            state = self.referee.apply(state, *outcomes)
        if (known := self._known_shares(state, outcomes)) is not None:
            return np.array([known])
        # The timeline's games serve again wherever its position does. Fresh ones must be fresh.
        key = state, n, seed == FRESH_SEED
        if key not in self._played:
            if len(self._played) > _POSITIONS_KEPT:
                self._played.clear()
            engine = Engine(self.job._replace(state=state), _MANY_GAMES if self.compiled else 0)
            results = yield from engine.work(seed, np.arange(n))
            self._played[key] = share_table(self.players)[results.ends]
        return self._played[key]

    def _known_shares(self, state: Position, outcomes: dict[Hashable, int]) -> list[float] | None:
        """The value of an ending, or of a drawing of lots between endings."""
        if ending := self.referee.ending(state):
            return ending.shares(self.players)
        if not 1 < len(outcomes) <= self.players:
            return None
        shares = []
        for outcome in outcomes:
            ending = self.referee.ending(self.referee.apply(state, outcome))
            if ending is None:
                return None
            shares.append(ending.shares(self.players))
        return list(np.average(shares, axis=0, weights=list(outcomes.values())))

    def estimate(self, state: Hashable, seed: int, n: int) -> Work[tuple[Floats, float]]:
        """Each seat's chance to win, and the widest of their 95 % half-widths."""
        shares = yield from self._shares(state, seed, n)
        wins = shares.mean(axis=0)
        return wins, 0 if len(shares) == 1 else max(half_width(win, n) for win in wins)

    def _judge(
        self, before: LogEntry[Position], after: LogEntry[Position], seat: int
    ) -> Work[tuple[Decision, Floats]]:
        """The verdict, and game by game how the assumed play differs from the move made."""
        state, referee = before.state, self.referee
        move = referee.move_of(after.event)
        policy = referee.choices(self.bots[seat], state)

        def like(option: Move) -> Hashable:
            return self.review_hooks.likeness(referee, state, option)

        options: dict[Hashable, Move] = {}
        assumed = [option for option, _ in policy]
        for option in (move, *assumed, *self.review_hooks.alternatives(referee, state)):
            options.setdefault(like(option), option)
        if len(options) == 1:
            return Decision(before.index, seat, move, move), np.zeros((1, self.players))
        shares = {}
        for key, option in options.items():
            moved = referee.after_move(state, option)
            shares[key] = yield from self._shares(moved, after.moves, self.n)
        gains = {key: rows - shares[like(move)] for key, rows in shares.items()}
        total, usual = sum(weight for _, weight in policy), np.zeros((1, self.players))
        for option, weight in policy:
            usual = usual + gains[like(option)] * (weight / total)
        best = max(gains, key=lambda key: gains[key][:, seat].mean())
        gain = gains[best][:, seat]
        loss, games = float(gain.mean()), len(gain)
        # A few games that all agree must not pass for certainty.
        error = math.sqrt(gain.var() / games + 1 / games**2) if loss and games > 1 else 0.0
        mistake = loss > MISTAKE_Z * error and (games == 1 or games >= _ENOUGH)
        decision = Decision(before.index, seat, move, options[best], loss, Z95 * error, mistake)
        return decision._replace(win=float(shares[like(move)][:, seat].mean())), usual


def as_shares(wins: Floats) -> Floats:
    """Estimates that were added up may stray below 0, or sum to more than 1."""
    kept = np.maximum(wins, 0)
    return np.asarray(kept / max(kept.sum(), 1))


def _games_affordable(engine: Engine, events: int) -> int:
    effort = engine.effort
    trial = engine.play(0, np.arange(min(effort.review, _ENOUGH)))
    engine.job.refuse_endless(trial)
    affordable = int(effort.review_work / (events * max(trial.lengths.mean(), 1))) // 50 * 50
    return max(effort.review_fewest, min(effort.review, affordable))
