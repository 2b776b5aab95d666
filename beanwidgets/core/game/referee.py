"""A referee runs one table by a set of rules. The game loop asks it, and never the rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, cast

from ..arguments import whole
from ..errors import BeanError, IllegalMove, show, show_position, suggestion
from ..text.words import listing
from .bots import Bot, Choices, ask, is_built_in, plain_moves, read_answer
from .checked_rules import CheckedRules
from .dealer import Dealer, RandomDealer
from .events import Ending, Event
from .fingerprint import code_for, settings_of
from .rules import Move, MoveOrOutcome, Position, Rules, S, is_accelerated, overrides, shipped_base

#: Playing out gives up after this many events, in case a user's rules never end.
MAX_EVENTS = 100_000


class Referee(Generic[S]):
    """Reads moves, deals and writes events. This base class suits any user's game."""

    #: The class of every position, for a game that has its own board.
    state_type: ClassVar[type] = object
    #: `apply` is given a move just as it stands.
    moves_are_events: ClassVar[bool] = True

    def __init__(self, rules: Rules[S], players: int) -> None:
        self.rules, self.players = rules, players
        base = shipped_base(type(rules))
        #: No accelerator knows these rules. So they answer every question, and are checked.
        self.changed = not is_accelerated(rules)
        self.checked = CheckedRules(rules, players, self.state_type)
        #: What a user has set on their own class. It is None for a class of ours.
        self.settings = None if base is type(rules) else settings_of(rules, base)
        self._ask = self.checked if self.changed else rules

    @property
    def opaque(self) -> Referee[Position]:
        """The same referee, typed for the engine, which never looks inside a position."""
        return cast("Referee[Position]", self)

    def start(self) -> S:
        return self._ask.start(self.players)

    def to_act(self, state: S) -> int | None:
        return self._ask.to_act(state)

    def legal_moves(self, state: S) -> Sequence[Move]:
        return self._ask.legal_moves(state)

    def chances(self, state: S) -> Mapping[MoveOrOutcome, int]:
        """Each outcome that can happen, with a whole number above 0 for its weight."""
        return cast(Mapping[MoveOrOutcome, int], self._ask.chances(state))

    def apply(self, state: S, event: MoveOrOutcome) -> S:
        return self._ask.apply(state, event)

    def merged(self, state: S) -> S:
        """The position that stands for this one in a solver's table."""
        return state

    def scores(self, state: S) -> tuple[float, ...]:
        return tuple(self._ask.scores(state))

    def ending(self, state: S) -> Ending | None:
        """None while the game goes on."""
        if not self._ask.over(state):
            return None
        winners = tuple(self._ask.winners(state))
        return Ending(winners, tie=len(winners) > 1)

    def ends_round(self, before: S, event: MoveOrOutcome, after: S) -> bool:
        return self._ask.ends_round(before, event)

    def vet(self, state: S) -> None:
        """Ask all that a board will, so that a fault in a user's rules refuses the move to here."""
        if not self.changed:
            return
        self.scores(state)
        if self.ending(state) is not None:
            return
        if self.to_act(state) is None:
            self.chances(state)
        else:
            self.legal_moves(state)

    def gives_up(self, state: S, events: int, rounds: int) -> bool:
        """Whether playing out should stop here, after going on for this long."""
        return events >= MAX_EVENTS

    def not_ended(self, state: S) -> str:
        """The error message for one game that hit the limit on length."""
        return (
            f"The game had not ended after {MAX_EVENTS:,} more events, so it may never end. Check "
            f"that {self.name}.winners or over can become true, and that the bots make progress.\n"
            f"The position was {show_position(state)}"
        )

    def seldom_ends(self) -> str:
        """The error message for a run in which many games hit the limit on length.

        It is empty if the rules themselves stop long games.
        """
        return (
            f"Games often go on past {MAX_EVENTS:,} events, so they may never end. Check that "
            f"{self.name}.winners or over can become true, and that the bots make progress."
        )

    @property
    def name(self) -> str:
        return type(self.rules).__name__

    def same_rules(self, other: Referee[S]) -> bool:
        # A user's class need not say when two of it are equal.
        return type(self.rules) is type(other.rules) and self.settings == other.settings

    def as_given(self) -> object:
        """What a user passes as `rules` to get these again."""
        return self.rules

    def code(self, arguments: Sequence[str]) -> str:
        """The call that makes a game with these rules, and these other arguments."""
        made = code_for(self.rules)
        return f"bw.Game({', '.join([made, *arguments])})"

    # Moves

    def read_move(self, state: S, move: object) -> Move:
        """The move in its standard form. Raises IllegalMove with the reason."""
        legal = self.legal_moves(state)
        wanted = tuple(move) if isinstance(move, list) else move
        for option in legal:
            if _same(option, wanted):
                return option
        hint = suggestion(move, [option for option in legal if isinstance(option, str)])
        choices = listing(map(show, legal[:12]), "or") if len(legal) <= 12 else "from legal_moves"
        raise IllegalMove(f"{show(move)} is not a move here.{hint} Choose {choices}.")

    def event_of(self, state: S, move: Move) -> MoveOrOutcome:
        return move

    def move_of(self, event: MoveOrOutcome) -> Move:
        """The reverse of `event_of`."""
        return event

    def after_move(self, state: S, move: Move) -> S:
        return self.apply(state, self.event_of(state, move))

    def choices(self, bot: Bot, state: S) -> Choices:
        """The bot's possible moves with whole-number weights, in `legal_moves` order."""
        if not is_built_in(bot):
            answer = ask(bot, state)
            if moves := plain_moves(answer, self.legal_moves(state)):
                return [(move, 1) for move in moves]
            return read_answer(self, bot, state, answer)
        if not self.changed:
            return [(move, 1) for move in bot(state)]
        # Our bots were written for our rules, and may like only moves that these rules forbid.
        legal = self.legal_moves(state)
        liked = set(bot.among(legal, state))
        return [(move, 1) for move in [move for move in legal if move in liked] or legal]

    # Chance

    @property
    def all_chance(self) -> bool:
        """Nobody ever has a choice to make."""
        return not overrides(self.rules, "to_act")

    def waits(self, state: S, people: frozenset[int]) -> bool:
        """Whether the next chance event waits for somebody to start it, as a roll does."""
        return self.all_chance or not people

    def people_decide(self, state: S) -> bool:
        """Whether people settle the next event among themselves, as a race to shout is."""
        return False

    def dealer(self, seed: int, state: S | None = None) -> Dealer[S]:
        """A dealer for a new game, or with `state`, for playing on from that position."""
        return RandomDealer.from_seed(seed)

    def stacked_dealer(self, seed: int, layout: object) -> Dealer[S]:
        """The dealer of a worked example. A layout is a secret, so it is no part of the rules."""
        raise BeanError("This game has no layout.")

    # Saves

    def write_event(self, state: S, event: MoveOrOutcome) -> list[object]:
        """An event as a save holds it. A user's values may not fit in JSON, so its place does."""
        if isinstance(event, Event):
            return event.saved()
        if self.to_act(state) is None:
            return ["chance", list(self.chances(state)).index(event)]
        return ["move", self.legal_moves(state).index(event)]

    def read_saved_move(self, state: S, saved: list[Any]) -> Move:
        legal = self.legal_moves(state)
        return legal[whole(saved[-1], "The move's place", 0, len(legal) - 1)]

    def read_given(self, state: S, saved: list[Any]) -> MoveOrOutcome | None:
        """A saved chance event that people supplied, such as real dice, or None."""
        return None


def _same(option: Move, wanted: object) -> bool:
    try:
        return bool(option == wanted)
    except (TypeError, ValueError):  # An array, say, has no single answer.
        return False
