"""`bw.Game`: a game with its board, forecast and review."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from ..core.arguments import friendly
from ..core.definition import Box
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.bots import Bot
from ..core.game.players import Player, seat_players
from ..core.game.record import Record
from ..core.game.rules import Move, Rules, S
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

T = TypeVar("T")

#: Each of our games by its name in a save, with its box. A game enters itself when it is defined.
GAMES: dict[str, tuple[type[Game[Any]], Box]] = {}


class _FromBox(Generic[T]):
    """A fact about a game, which can also be asked of the class of one of ours."""

    def __init__(self, read: Callable[[Box], T]) -> None:
        self.read = read

    def __get__(self, game: Game[S] | None, kind: type[Game[S]]) -> T:
        box = kind.own_box if game is None else game.record.box
        return cast(T, self) if box is None else self.read(box)


class Game(BaseGame[S], Displayed["BoardWidget"]):
    """A game of your own: `bw.Game(Pig(), ["You", my_bot])`, where `Pig` is a `bw.Rules`.

    `players` is a number of people, or a list of names and bots. The default is you and one bot.
    `autosave` names a file to rewrite after every move.
    """

    own_box: ClassVar[Box | None] = None
    key = _FromBox(lambda box: box.key)
    title = _FromBox(lambda box: box.title)
    #: What the game's length is counted in.
    unit = _FromBox(lambda box: box.unit)
    #: The events that `chance` and `guess` know by name.
    events = _FromBox(lambda box: box.questions.events)
    most_players = _FromBox(lambda box: max(box.seats))
    #: The default opponent, who also stands in for people.
    default_bot = _FromBox(lambda box: box.bots.default)
    built_in_bots = _FromBox(lambda box: tuple(map(type, box.bots.kinds())))

    @friendly
    def __init__(
        self,
        rules: Rules[S],
        players: int | Sequence[str | Bot | Player] | None = None,
        *,
        seed: int | str | None = None,
        autosave: PathLike | None = None,
    ) -> None:
        from .user_games.definition import box_for

        box = box_for(rules)
        seated = seat_players(players, box.bots, box.seats)
        referee = box.referee(len(seated), {}, rules)
        self._begin(Record.first(box, referee, seated, read_seed(seed)), autosave)

    def __init_subclass__(cls, box: Box | None = None) -> None:
        super().__init_subclass__()
        if box is not None:
            cls.own_box = box
            GAMES[box.key] = cls, box

    @friendly
    def outcomes(self, *move: Move) -> Distribution:
        """What chance can do next, or straight after a move: `outcomes("roll")`."""
        from .user_games.questions import outcomes

        return outcomes(self.record, move)

    @friendly
    def chance(self, event: Any, *, within: int | None = None) -> Chance | DecimalChance:
        """The chance that `event(state)` comes true in the next round, or `within` rounds.

        People play as the default bot.
        """
        return self._chance_within(within, lambda rounds: self._watch_for(event))

    @friendly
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

    @friendly
    def forecast(self) -> Forecast:
        """Each seat's chance to win and the rounds left, if people play as the default bot."""
        from ..lab.forecasts import forecast

        return forecast(self)

    @friendly
    def review(self) -> Review:
        """How each player's chance to win moved, split into luck and decisions."""
        from .review.game_review import Review

        return Review(self)

    def _display_(self) -> BoardWidget:
        with self.journal.lock:
            return super()._display_()

    def _new_widget(self) -> BoardWidget:
        from .board.widget import BoardWidget

        return BoardWidget(self)
