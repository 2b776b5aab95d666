"""Each player's chance to win at every moment of a game, and what each choice was worth."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.bots import Bot, bot_name, is_built_in
from ...core.errors import listing
from ...core.game import Game
from ...core.happenings import Redeal
from ...core.log import Moment
from ...jumble.solver.model import Model
from ...moonbeans import Expert, MoonBeans, Perfect
from ..engine import Engine, Job, kernel_for
from ..intervals import Z95, half_width
from ..results import share_table
from ..sampling import refuse_endless

Floats = NDArray[np.float64]

#: A game holds hundreds of comparisons, so a mistake must stand this many standard errors clear.
MISTAKE_Z = 4.0
#: Games played on from each position: on the compiled path, and by the ordinary rules.
_GAMES = {"jumble": (20_000, 200), "moonbeans": (400, 8)}
#: Fewer games than this from a position prove no mistake.
_ENOUGH = 100
#: Events × games × turns in a game. A long review plays fewer games, to keep near this.
_MOST_WORK = {"jumble": 300_000_000, "moonbeans": 18_000_000}


class Decision(NamedTuple):
    """`loss` is how much more often `best` wins than `move`. `error` is its 95 % half-width."""

    #: The event's place in `game.history`.
    event: int
    seat: int
    move: Any
    best: Any
    loss: float
    error: float
    mistake: bool
    #: Something certain about the choice, such as a known pair passed over.
    fact: str = ""


class Values(NamedTuple):
    #: A row for each moment, a column for each seat.
    wins: Floats
    errors: Floats
    decisions: list[Decision]
    #: By seat, the 95 % half-width of the sum of its own decisions.
    noise: Floats
    method: str


def exact(model: Model, line: Sequence[Moment[Any]]) -> Values:
    decisions = []
    for before, after in pairwise(line):
        if after.mover is not None:
            move = after.event.move
            worth = model.grab_values(before.state)
            best = max(worth, key=worth.__getitem__)
            loss = worth[best] - worth[move]
            best, loss = (best, loss) if loss > 1e-9 else (move, 0.0)
            decisions.append(
                Decision(before.index, before.state.to_act, move, best, loss, 0, loss > 0)
            )
    wins = np.array([model.value(moment.state)[:-1] for moment in line])
    method = "Exact, taking people to play as Leader."
    return Values(wins, np.zeros(len(line)), decisions, np.zeros(wins.shape[1]), method)


class Sampler:
    """Estimates by playing on from the public state, so no unseen token has any say."""

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.rules, self.players = game, game._record.referee, len(game.players)
        self.bots = tuple(map(self._stand_in, game._bots))
        self.job = Job(game.key, self.rules, self.bots)
        self.n = _GAMES[game.key][kernel_for(self.job) is None]
        self._played: dict[Any, Floats] = {}

    def _stand_in(self, bot: Bot) -> Bot:
        """Hundreds of thousands of games are played, so slow bots are replaced."""
        if type(bot) is Expert:
            return Perfect()
        return bot if is_built_in(bot) else self.game.default_bot

    def _shares(self, state: Any, seed: int) -> Floats:
        """A row for each game played on from here, or one row if the value is known."""
        rules = self.rules
        while len(chances := list(rules.chances(state).items())) == 1:
            state = rules.apply(state, chances[0][0])
        ends = [rules.ending(state)] if not chances else []
        if 0 < len(chances) <= self.players:  # Lots for the shout.
            ends = [rules.ending(rules.apply(state, event)) for event, _ in chances]
        if ends and all(ends):
            won = [sum(1 << seat for seat in end.winners) for end in ends if end]
            return np.asarray(share_table(self.players)[won].mean(axis=0, keepdims=True))
        if state not in self._played:
            if len(self._played) > 50:
                self._played.clear()
            results = Engine(self.job._replace(state=state), 10**9).play(seed, np.arange(self.n))
            self._played[state] = share_table(self.players)[results.ends]
        return self._played[state]

    def _budget(self, line: Sequence[Moment[Any]]) -> None:
        trial = Engine(self.job, 10**9).play(0, np.arange(min(self.n, _ENOUGH)))
        refuse_endless(self.job, trial)
        if self.n > _ENOUGH:
            work = len(line) * max(trial.lengths.mean(), 1)
            affordable = int(_MOST_WORK[self.game.key] / work) // 50 * 50
            self.n = max(_ENOUGH, min(self.n, affordable))

    def _estimate(self, moment: Moment[Any]) -> tuple[Floats, float]:
        shares = self._shares(moment.state, moment.moves)
        wins = shares.mean(axis=0)
        return wins, 0 if len(shares) == 1 else max(half_width(win, self.n) for win in wins)

    def values(self, line: Sequence[Moment[Any]], progress: Callable[[int], None]) -> Values:
        """Work backwards, so that an event which changes nothing changes no estimate either."""
        self._budget(line)
        wins, errors = np.zeros((len(line), self.players)), np.zeros(len(line))
        wins[-1], errors[-1] = self._estimate(line[-1])
        if errors[-1] and self.bots == self.game._bots:
            forecast = self.game.forecast()
            wins[-1], errors[-1] = forecast.win, forecast.error
        decisions, variance = [], np.zeros(self.players)
        for i in reversed(range(len(line) - 1)):
            progress(len(line) - 1 - i)
            before, after = line[i], line[i + 1]
            wins[i], errors[i] = wins[i + 1], errors[i + 1]
            if after.mover is not None:
                decision, usual = self._judge(before, after)
                decisions.append(decision)
                wins[i] = np.maximum(wins[i] + usual.mean(axis=0), 0)
                wins[i] /= max(wins[i].sum(), 1)
                spread = usual.var(axis=0) / len(usual)
                variance[decision.seat] += spread[decision.seat]
                errors[i] = math.hypot(errors[i], Z95 * math.sqrt(spread.max()))
            elif len(self.rules.chances(before.state)) > 1 and not isinstance(after.event, Redeal):
                wins[i], errors[i] = self._estimate(before)
        swaps = [
            f"{bot_name(bot)} as {stand_in!r}"
            for bot, stand_in in zip(self.game._bots, self.bots, strict=True)
            if stand_in is not bot
        ]
        method = (
            f"Estimated from {self.n:,} games played on from each position, taking "
            f"{listing([f'people as {self.game.default_bot!r}', *swaps])}."
        )
        return Values(wins, errors, decisions[::-1], Z95 * np.sqrt(variance), method)

    def _judge(self, before: Moment[Any], after: Moment[Any]) -> tuple[Decision, Floats]:
        """The verdict, and game by game how the assumed play differs from the move made."""
        state, rules = before.state, self.rules
        seat, move = state.to_act, rules.move_of(after.event)
        policy = rules.choices(self.bots[seat], state)
        alike: Callable[[Any], object] = lambda option: option  # noqa: E731
        offered = state.legal_moves
        if isinstance(self.game, MoonBeans) and state.phase == "flip":
            # Unseen slots are all alike, and so are seen slots of one kind.
            seen = state.seen
            alike = seen.get
            offered = [*Perfect()(state), *Expert()(state), *(s for s in offered if s not in seen)]
        options: dict[Any, Any] = {}
        for option in (move, *(option for option, _ in policy), *offered):
            options.setdefault(alike(option), option)
        shares = {
            key: self._shares(rules.apply(state, rules.event_of(state, option)), after.moves)
            for key, option in (options.items() if len(options) > 1 else ())
        }
        if not shares:
            return Decision(before.index, seat, move, move, 0, 0, False), np.zeros(
                (1, self.players)
            )
        gains = {key: rows - shares[alike(move)] for key, rows in shares.items()}
        total = sum(weight for _, weight in policy)
        usual: Any = sum(gains[alike(option)] * (weight / total) for option, weight in policy)
        best = max(gains, key=lambda key: gains[key][:, seat].mean())
        gain = gains[best][:, seat]
        loss, spread = float(gain.mean()), float(gain.var() / len(gain))
        # A few games that all agree must not pass for certainty.
        error = math.sqrt(spread + (1 / len(gain)) ** 2) if loss and len(gain) > 1 else 0.0
        mistake = loss > MISTAKE_Z * error and len(gain) not in range(2, _ENOUGH)
        return Decision(before.index, seat, move, options[best], loss, Z95 * error, mistake), usual
