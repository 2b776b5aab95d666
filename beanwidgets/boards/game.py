"""`bw.Game`: a game with its board, forecast and review."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from ..core.arguments import explain_bad_call
from ..core.definition import GameDefinition
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.bots import Bot
from ..core.game.log import LogEntry
from ..core.game.players import Player, seat_players
from ..core.game.playthrough import Playthrough
from ..core.game.record import Record
from ..core.game.rules import Move, Position, Rules, S
from ..core.probability.chance_table import ChanceTable
from ..core.probability.distribution import Distribution
from ..core.probability.forecast import Forecast, finish
from ..core.random import read_seed
from ..core.storage.files import PathLike
from .displayed import Displayed

if TYPE_CHECKING:
    from ..core.probability.chance import Chance, DecimalChance
    from ..core.probability.waiting import Waiting
    from ..core.probability.walks import Watch
    from .board.widget import BoardWidget
    from .review.game_review import Review
    from .watcher import Watcher

T = TypeVar("T")

#: Each of our games by its name in a save, with its definition. Each class enters itself.
GAMES: dict[str, tuple[type[Game[Any]], GameDefinition[Position]]] = {}


class _FromDefinition(Generic[T]):
    """A fact about a game, which can also be asked of the class of one of ours."""

    def __init__(self, read: Callable[[GameDefinition[Position]], T]) -> None:
        self.read = read

    def __get__(self, game: Game[S] | None, kind: type[Game[S]]) -> T:
        definition = kind.own_definition if game is None else game.record.definition
        return cast(T, self) if definition is None else self.read(definition)


class Game(BaseGame, Displayed["BoardWidget"], Generic[S]):
    """A game of your own: `bw.Game(Pig(), ["You", my_bot])`, where `Pig` is a `bw.Rules`.

    `players` is a number of people, or a list of names and bots. The default is you and one bot.
    `autosave` names a file to rewrite after every move.
    """

    own_definition: ClassVar[GameDefinition[Position] | None] = None
    _shown_state: tuple[Record, Position] | None = None

    key = _FromDefinition(lambda definition: definition.key)
    title = _FromDefinition(lambda definition: definition.title)
    #: What the game's length is counted in.
    unit = _FromDefinition(lambda definition: definition.unit)
    #: The events that `chance` and `guess` know by name.
    events = _FromDefinition(lambda definition: definition.questions.events)
    most_players = _FromDefinition(lambda definition: max(definition.seats))
    #: The default opponent, who also stands in for people.
    default_bot = _FromDefinition(lambda definition: definition.bots.default)
    built_in_bots = _FromDefinition(lambda definition: tuple(map(type, definition.bots.kinds())))

    @explain_bad_call
    def __init__(
        self,
        rules: Rules[S],
        players: int | Sequence[str | Bot | Player] | None = None,
        *,
        seed: int | str | None = None,
        autosave: PathLike | None = None,
    ) -> None:
        from .user_games.definition import definition_for

        definition = definition_for(rules)
        seated = seat_players(players, definition.bots, definition.seats)
        referee = definition.referee(len(seated), {}, rules)
        self._begin(Record.first(definition, referee, seated, read_seed(seed)), autosave)

    def __init_subclass__(cls, definition: GameDefinition[S] | None = None) -> None:
        super().__init_subclass__()
        if definition is not None:
            cls.own_definition = cast("GameDefinition[Position]", definition)
            GAMES[definition.key] = cls, cls.own_definition

    @property
    def playthrough(self) -> Playthrough[S]:
        """`record`, for the game's own code, which knows the type of its positions."""
        return cast("Playthrough[S]", self.record)

    @property
    def state(self) -> S:
        """What an attentive spectator knows. Immutable."""
        record = self.record
        if self._shown_state is None or self._shown_state[0] is not record:
            self._shown_state = record, record.definition.narration.shown_state(record)
        return cast(S, self._shown_state[1])

    def _act_on(self, action: Callable[[LogEntry[S]], LogEntry[S]]) -> None:
        self._act(cast("Callable[[LogEntry[Position]], LogEntry[Position]]", action))

    @explain_bad_call
    def outcomes(self, *move: Move) -> Distribution:
        """What chance can do next, or straight after a move: `outcomes("roll")`."""
        from .user_games.questions import outcomes

        return outcomes(self.record, move)

    @explain_bad_call
    def chance(self, event: Any, *, within: int | None = None) -> Chance | DecimalChance:
        """The chance that `event(state)` comes true in the next round, or `within` rounds.

        People play as the default bot.
        """
        return self._chance_within(within, lambda rounds: self._watch_for(event))

    @explain_bad_call
    def chances(self) -> ChanceTable:
        """Every chance of this turn in one table, as {event: {column: chance}}."""
        return self.record.definition.questions.table(self.record)

    @explain_bad_call
    def watch(self, function: Callable[[Any], object]) -> Watcher:
        """A widget that shows `function(game)`, and shows it afresh after every move."""
        from .watcher import Watcher

        return Watcher(self, function)

    @explain_bad_call
    def waiting_time(self, event: Any) -> Waiting:
        """The rounds until `event(state)` is first true, or `math.inf` if the game ends first."""
        return self._waiting_time(lambda: self._watch_for(event))

    def _watch_for(self, event: object) -> Watch:
        from .user_games.questions import watch

        return watch(self.record, event)

    def _chance_within(
        self, within: object, watch: Callable[[int], Watch]
    ) -> Chance | DecimalChance:
        from ..lab.waiting import answers

        rounds = answers.read_within(1 if within is None else within, self.unit)
        self._refuse_if_over()
        return finish(answers.chance(watch(rounds), self.unit, rounds))

    def _waiting_time(self, watch: Callable[[], Watch]) -> Waiting:
        from ..lab.waiting import answers

        self._refuse_if_over()
        return finish(answers.waiting_time(watch(), self.unit))

    def _refuse_if_over(self) -> None:
        if self.over:
            raise BeanError(
                f"There is no next {self.unit}. {self.record.status} undo() goes back a move."
            )

    @explain_bad_call
    def forecast(self, *, people: str = "default") -> Forecast:
        """Each seat's chance to win and the rounds left, if people play as the default bot.

        With `people="best"` they play their best, where the game can be solved.
        """
        from ..lab.assumptions import forecast_saying_how

        return forecast_saying_how(self, people)

    @explain_bad_call
    def review(self) -> Review:
        """How each player's chance to win moved, split into luck and decisions."""
        from .review.game_review import Review

        return Review(self)

    def _display_(self) -> BoardWidget:
        with self.session.lock:
            return super()._display_()

    def _new_widget(self) -> BoardWidget:
        from .board.widget import BoardWidget

        return BoardWidget(self)
