"""Jelly Bean Jumble's public API."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..core import art, log, seam
from ..core.bots import Bot
from ..core.chance import Chance
from ..core.checks import friendly, items_of, one_of
from ..core.display import Html, ShownDict, ShownTuple, bar, join, percent, table
from ..core.distribution import Distribution
from ..core.errors import BeanError, IllegalMove
from ..core.files import PathLike
from ..core.forecast import Forecast, Work, finish, finish_within
from ..core.game import Game
from ..core.happenings import Event
from ..core.log import Moment
from ..core.players import Player, seat_of, seat_players
from ..core.record import Guess
from ..core.rounding import Rounded
from . import chances, picture, story
from .bots import Leader, Optimal, Random
from .dice import in_order, read_face
from .referee import JumbleReferee
from .rules import Rules, rolls
from .state import Hands, Move, Roll, Shout, State

if TYPE_CHECKING:
    from .solver.chain import Chain
    from .solver.model import Model

#: A forecast is sampled if a slow bot, or a slow computer, needs longer than this to solve it.
SOLVING_SECONDS = 12


class Jumble(Game[State]):
    """Jelly Bean Jumble: a dice race to collect five colours, for 1 to 4 players.

    `players` is a number of people, or a list of names and bots. `advanced` makes equal rolls
    cancel. `die` is {face: weight}. `hands` starts from any position. `grab_own` lets a Wild Hand
    take its owner's card. `autosave` names a file to rewrite after every move.
    """

    key = "jumble"
    title = "Jelly Bean Jumble"
    most_players = 4
    unit = "round"
    events = chances.EVENTS
    default_bot = Leader()
    built_in_bots = (Random, Leader, Optimal)

    @friendly
    def __init__(
        self,
        players: int | Sequence[str | Bot | Player] | None = None,
        *,
        advanced: bool = False,
        die: Mapping[Any, Any] | None = None,
        hands: Sequence[Iterable[str]] | None = None,
        grab_own: bool = False,
        seed: int | str | None = None,
        autosave: PathLike | None = None,
    ) -> None:
        seated = seat_players(players, self.default_bot, self.title, self.most_players)
        rules = Rules.read(len(seated), advanced, die, hands, grab_own)
        self._check_table(rules, seated)
        super().__init__(JumbleReferee(rules), seated, seed, autosave)

    @property
    def hands(self) -> Hands:
        """Each seat's colours."""
        hands, names = self.state.hands, self.players

        def draw() -> Html:
            cards = [join(*map(art.labelled, in_order(hand))) or "no cards" for hand in hands]
            return table(["Player", "Cards"], zip(names, cards, strict=True))

        return ShownTuple(hands, draw)

    @property
    def round(self) -> int:
        """The rounds rolled so far."""
        return self._record.now.rounds

    @property
    def caller(self) -> int:
        """The seat that calls the round under way, or the coming one."""
        return self.state.caller

    @property
    def scores(self) -> tuple[int, ...]:
        """The number of cards that each seat holds."""
        return tuple(map(len, self.state.hands))

    @friendly
    def roll(self, faces: Sequence[str | int] | None = None) -> None:
        """Roll a round. `faces` is what real dice showed, by seat, as names or 1 to 6."""

        def one_round(now: Moment[State]) -> Moment[State]:
            rules, record = JumbleReferee(now.state.rules), self._record
            bots = [player.bot for player in record.players]
            now = log.run(rules, now, bots, record.people)
            if now.state.wilds or now.state.finishers:
                raise IllegalMove(f"It is not time to roll. {self._what_next()}")
            event = (
                now.dealer.resolve(now.state, rules.chances)
                if faces is None
                else rules.read_roll(now.state, faces)
            )
            return log.run(rules, log.extend(rules, now, event), bots, record.people)

        self._act(one_round)

    @friendly
    def grab(self, player: int | str, color: str) -> None:
        """Play a Wild Hand: `player` loses the card."""
        self.play((player, color))

    @friendly
    def shout(self, player: int | str) -> None:
        """Say who shouted first, when several people finish together."""

        def call(now: Moment[State]) -> Moment[State]:
            seat = seat_of(player, self.players, IllegalMove)
            if seat not in now.state.finishers:
                raise IllegalMove(f"Only a player with all five may shout. {self._what_next()}")
            return log.extend(self._record.referee, now, Shout(seat, called=True))

        self._act(call)

    @friendly
    def chance(self, event: str, player: int | str = 0) -> Chance:
        """The exact chance of "draw", "wild", "cancel" or "finish" in the coming round."""
        event, seat = one_of(event, "event", self.events), seat_of(player, self.players)
        return chances.chance(self._before_a_roll(), event, seat, self.players[seat])

    @friendly
    def outcomes(self) -> Distribution:
        """The faces of the next round, as a tuple by seat."""
        rules = self._before_a_roll().rules
        read = partial(_read_outcome, rules.players)
        weights = {roll.faces: weight for roll, weight in rolls(rules.dice)}
        totals = [sum(rules.die)] * rules.players
        return Distribution(weights, "The next round's dice.", self.players, read, totals)

    @friendly
    def forecast(self) -> Forecast:
        """Each seat's chance to win and the rounds left, if people play as Leader."""
        from .solver.tables import forecast

        if self.over:
            return forecast(None, self.state, self.players)
        too_slow = f"Solving this table takes over {SOLVING_SECONDS} seconds."
        model = finish_within(self._model(), SOLVING_SECONDS, too_slow)
        if isinstance(model, str):
            return seam.sampled_forecast(self, model)
        return forecast(model, self.state, self.players)

    @friendly
    def grab_values(self) -> dict[Move, float]:
        """For each card that the Wild Hand could take, its owner's exact chance to win."""
        state, names = self.state, self.players
        if state.to_act is None:
            raise BeanError(f"No Wild Hand is waiting to be played. {self._what_next()}")
        values = self._exact_model().grab_values(state)

        def draw() -> Html:
            rows = [
                (names[seat], art.labelled(color), f"{Rounded(value):.3%}", bar(value))
                for (seat, color), value in values.items()
            ]
            spread = percent(round(max(values.values()) - min(values.values()), 10))
            heads = ["Take from", "Card", "Chance to win", ""]
            return table(heads, rows, f"The best and worst grabs differ by {spread}.")

        return ShownDict(values, draw)

    @friendly
    def markov_chain(self) -> Chain:
        """The game as a Markov chain, a step for each round."""
        from .solver.chain import Chain

        return Chain(self._exact_model(), self.players)

    def _model(self) -> Work[Model | str]:
        """The solved game, or the reason why this table must be sampled."""
        from .solver.tables import solved

        return solved(self.state.rules, self._bots)

    def _exact_model(self) -> Model:
        model = finish(self._model())
        if isinstance(model, str):
            raise BeanError(f"This table cannot be solved exactly. {model} Use bw.simulate.")
        return model

    def _before_a_roll(self) -> State:
        if self.over:
            raise BeanError(f"There is no next round. {self._status()} undo() goes back a move.")
        if self.state.wilds or self.state.finishers:
            raise BeanError(f"This round is not finished yet. {self._what_next()}")
        return self.state

    def _move(self, now: Moment[State], move: object) -> Moment[State]:
        if isinstance(move, tuple | list) and len(move) == 2:
            move = seat_of(move[0], self.players, IllegalMove), move[1]
        return super()._move(now, move)

    def _status(self) -> str:
        return story.status(self.state, self.players)

    def _sentence(self, before: State, event: Event) -> str:
        return story.tell(before, event, self.players)

    def _what_next(self) -> str:
        if self.over:
            return self._status()
        if self.state.finishers:
            return "Say who shouted first with game.shout(player)."
        if self.to_act is None:
            return "Roll with game.roll()."
        seat, color = self.legal_moves[0]
        return f"{self._status()} For example: game.grab({seat}, {color!r})."

    def _waiting_for_person(self) -> bool:
        return super()._waiting_for_person() or bool(self.state.finishers)

    def _still(self) -> str:
        return picture.still(self.state, self.players, self._status())

    def _came_true(self, guess: Guess, line: Sequence[Moment[State]]) -> bool | None:
        for before, after in pairwise(line):
            if isinstance(after.event, Roll):
                result = before.state.rules.results(before.state, after.event)[guess.seat]
                return result == guess.event or (result, guess.event) == ("finish", "draw")
        return None

    def _length(self) -> int:
        return self.round

    def _chance_for(self, event: str, seat: int) -> Chance:
        return self.chance(event, seat)

    @classmethod
    def _rules_from(cls, players: int, settings: dict[str, Any]) -> JumbleReferee:
        return JumbleReferee(friendly(Rules.read)(players, **settings))

    @classmethod
    def _check_table(cls, rules: Rules, players: Sequence[Player]) -> None:
        bots = [cls.default_bot if player.bot is None else player.bot for player in players]
        if len(players) == cls.most_players and any(type(bot) is Optimal for bot in bots):
            from .solver.tables import why_not_exact

            if reason := finish(why_not_exact(rules, bots)):
                raise BeanError(f"Optimal needs a table that can be solved. {reason} Use Leader().")


def _read_outcome(players: int, faces: object) -> tuple[str, ...]:
    shown = items_of(faces, "An outcome", str(("red",) * players))
    if len(shown) != players:
        raise BeanError(f"An outcome has {players} faces, one for each player.")
    return tuple(map(read_face, shown))
