"""Jelly Bean Jumble's public API."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast, overload

from ..boards.game import Game
from ..core.arguments import as_int, explain_bad_call, one_of
from ..core.definition.accelerators import Solved
from ..core.definition.options import with_house_rules
from ..core.display.shown import ShownDict, ShownTuple
from ..core.errors import BeanError, IllegalMove
from ..core.game import log
from ..core.game.bots import Bot
from ..core.game.log import LogEntry
from ..core.game.players import Player, seat_of, seat_players
from ..core.game.record import Record
from ..core.game.rules import Position, S
from ..core.probability.chance import Chance, DecimalChance
from ..core.probability.distribution import Distribution
from ..core.probability.forecast import finish
from ..core.probability.outcomes import Spelling, Vocabulary
from ..core.probability.types import Outcome, Weight
from ..core.random import read_seed
from ..core.storage.files import PathLike
from ..core.text.words import tr
from .accelerators import SolvedTable
from .definition import DEFINITION
from .presentation import tables
from .probability.questions import before_a_roll, between_rounds, referee_of
from .rules.dice import read_face
from .rules.events import Move, Roll, Shout
from .rules.names import NUMBERS
from .rules.rules import Hands, Rules, State

if TYPE_CHECKING:
    from ..core.probability.waiting import Waiting
    from ..core.probability.walks import Watch
    from .solver.chain import Chain

Weights = Mapping[Outcome, Weight]
Awaited = str | Callable[[State], bool]


class Jumble(Game[State], definition=DEFINITION):
    """Jelly Bean Jumble: a dice race to collect five colours, for 1 to 4 players.

    `players` is a number of people, or a list of names and bots. `advanced` makes equal rolls
    cancel. `die` is {face: weight}. `hands` starts from any position. `grab_own` lets a Wild Hand
    take its owner's card. `autosave` names a file to rewrite after every move.

    House rules: `keep` lets a Wild Hand keep the card. `colors` is how many there are, from 2 to 7.
    `dice` has a `die` for each seat. For any other change, pass a subclass of `bw.jumble.Rules`
    as `rules`.
    """

    @with_house_rules(Rules)
    def __init__(
        self,
        players: int | Sequence[str | Bot | Player] | None = None,
        *,
        die: Weights | None = None,
        hands: Sequence[Iterable[str]] | None = None,
        dice: Sequence[Weights | None] | None = None,
        rules: type[Rules] | None = None,
        seed: int | str | None = None,
        autosave: PathLike | None = None,
        **house_rules: bool | int,
    ) -> None:
        seated = seat_players(players, DEFINITION.bots, DEFINITION.seats)
        options = {"die": die, "dice": dice, "hands": hands, **house_rules}
        referee = DEFINITION.referee(len(seated), options, rules)
        self._begin(Record.first(DEFINITION, referee, seated, read_seed(seed)), autosave)

    @property
    def hands(self) -> Hands:
        """Each seat's colours."""
        hands = self.playthrough.state.hands
        return ShownTuple(hands, partial(tables.hands, hands, self.record.names))

    @property
    def round(self) -> int:
        """The rounds rolled so far."""
        return self.length

    @property
    def caller(self) -> int:
        """The seat that calls the round under way, or the coming one."""
        return self.state.caller

    @explain_bad_call
    def roll(self, faces: Sequence[str | int] | None = None) -> None:
        """Roll a round. `faces` is what real dice showed, by seat, as names or numbers."""

        def one_round(now: LogEntry[State]) -> LogEntry[State]:
            record, referee = self.playthrough, referee_of(self.playthrough)
            bots = [player.bot for player in record.players]
            now = log.run(referee, now, bots, record.people)
            if not between_rounds(record.at(now)):
                raise IllegalMove(f"It is not time to roll. {record.what_next}")
            if faces is None:
                now = log.by_chance(referee, now)
            else:
                now = log.extend(referee, now, referee.read_roll(now.state, faces))
            return log.run(referee, now, bots, record.people)

        self._act_on(one_round)

    @explain_bad_call
    def grab(self, player: int | str, color: str) -> None:
        """Play a Wild Hand: `player` loses the card."""
        self.play((player, color))

    @explain_bad_call
    def shout(self, player: int | str) -> None:
        """Say who shouted first, when several people finish together."""

        def call(now: LogEntry[State]) -> LogEntry[State]:
            seat = seat_of(player, self.record.names, IllegalMove)
            if seat not in now.state.finishers:
                raise IllegalMove(
                    f"Only a player with all {NUMBERS[self.rules.colors]} may shout. "
                    f"{self.playthrough.what_next}"
                )
            return log.extend(self.playthrough.referee, now, Shout(seat, called=True))

        self._act_on(call)

    @overload
    def chance(self, event: str, player: int | str = 0) -> Chance: ...

    @overload
    def chance(
        self, event: Awaited, player: int | str = 0, *, within: int | None = None
    ) -> Chance | DecimalChance: ...

    @explain_bad_call
    def chance(
        self, event: Awaited, player: int | str = 0, *, within: int | None = None
    ) -> Chance | DecimalChance:
        """The chance of "draw", "wild", "cancel" or "finish" in the coming round.

        With `within`, that it happens at least once in so many rounds, before the game ends.
        An event may also be a function of the state.
        """
        one_roll = within is None or (as_int(within) == 1 and between_rounds(self.playthrough))
        if one_roll and not callable(event):
            name, seat = one_of(event, "event", self.events), seat_of(player, self.record.names)
            return DEFINITION.questions.chance(self.playthrough, name, seat)
        return self._chance_within(within, partial(self._watch, event, player))

    @explain_bad_call
    def waiting_time(self, event: Awaited, player: int | str = 0) -> Waiting:
        """The rounds until an event of `chance` first happens. `math.inf` stands for never."""
        return self._waiting_time(partial(self._watch, event, player, math.inf))

    def _watch(self, event: Awaited, player: int | str, within: float) -> Watch:
        from .probability import waiting

        seat = seat_of(player, self.record.names)
        if callable(event):
            return waiting.watch_for(self.playthrough, event)
        return waiting.watch(self.playthrough, one_of(event, "event", self.events), seat, within)

    @explain_bad_call
    def outcomes(self) -> Distribution:
        """The faces of the next round, as a tuple by seat."""
        state, referee = before_a_roll(self.playthrough), self.playthrough.referee
        faces = state.rules.faces
        known = Vocabulary(spelling=Spelling(faces, partial(read_face, faces=faces)))
        weights = {cast(Roll, roll).faces: n for roll, n in referee.chances(state).items()}
        totals = [] if referee.changed else [sum(die) for die in state.rules.dice]
        title = tr("The next round's dice.")
        return Distribution(weights, title, self.record.names, totals=totals, vocabulary=known)

    @explain_bad_call
    def grab_values(self) -> dict[Move, float]:
        """For each card that the Wild Hand could take, its owner's exact chance to win."""
        from ..lab.forecasts import move_values

        if self.to_act is None:
            raise BeanError(f"No Wild Hand is waiting to be played. {self.playthrough.what_next}")
        values = move_values(self.record, self._solved(), self.record.state)
        return ShownDict(values, partial(tables.grab_values, values, self.record.names))

    @explain_bad_call
    def markov_chain(self) -> Chain:
        """The game as a Markov chain, a step for each round."""
        from .solver.chain import Chain

        if not DEFINITION.accelerators.has_solver(self.rules):
            raise BeanError(
                "markov_chain() merges positions that are alike under the usual rules, and yours "
                "differ. Use forecast(), or bw.solve(game).to_frame() for every position."
            )
        return Chain(cast(SolvedTable, self._solved()).model, self.players)

    def _solved(self) -> Solved[Position]:
        from ..lab.forecasts import solved

        found = finish(solved(self.record, self.record.state))
        if isinstance(found, str):
            raise BeanError(f"This table cannot be solved exactly. {found} Use bw.simulate.")
        return found

    def _move(self, now: LogEntry[S], move: object) -> LogEntry[S]:
        if isinstance(move, tuple | list) and len(move) == 2:
            move = seat_of(move[0], self.record.names, IllegalMove), move[1]
        return super()._move(now, move)
