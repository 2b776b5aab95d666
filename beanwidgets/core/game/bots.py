"""Asking a bot for its move, and making sense of the answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Protocol, TypeGuard

from ..arguments import MAX_NAME, weight_of, whole_weights
from ..errors import BeanError, BotError, raised, show, show_position
from .rules import Move

Bot = Callable[[Any], Any]
Choices = list[tuple[Move, int]]

_PLAIN_MOVES = {str, int, tuple}


class BotSetting(NamedTuple):
    setting: str
    label: str
    #: What its number counts.
    counts: str
    usual: int
    most: int


@dataclass(frozen=True, repr=False)
class BuiltInBot:
    """A bot of ours. It answers with a list of equally likely moves, in `legal_moves` order."""

    game: ClassVar[str]
    #: Goes up if the bot's play ever changes.
    version: ClassVar[int] = 1
    #: Its one setting, if the explorer offers a slider for it.
    dial: ClassVar[BotSetting | None] = None
    #: It may think for seconds over a move.
    ponders: ClassVar[bool] = False
    #: By the ordinary rules, its games are too slow for a board to sample.
    needs_compiling: ClassVar[bool] = False

    def __call__(self, state: Any) -> list[Move]:
        raise NotImplementedError

    def among(self, legal: Sequence[Move], state: Any) -> Sequence[Move]:
        """Its answer under rules that a user has changed, which allow these moves."""
        return self(state)

    def settings(self) -> dict[str, int]:
        """The numbers that it was made with."""
        return asdict(self)

    def with_settings(self, settings: Mapping[str, int]) -> BuiltInBot:
        return type(self)(**settings)

    @property
    def name(self) -> str:
        """How a board names it."""
        return repr(self) if self.settings() else type(self).__name__

    def code(self) -> str:
        """How to write it in a cell."""
        return f"bw.{self.game}.{self!r}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self.settings().values()))})"


class Impure(Exception):
    """A bot gave two answers in one position."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(
            f"The bot {bot_name(bot)!r} gave different answers in the same position. To choose at "
            "random and still be solved exactly, return a list of moves or {move: weight}."
        )


class NotCompiled(Exception):
    """A user's bot that a kernel would play, if only its code could be compiled."""


def is_built_in(bot: object) -> TypeGuard[BuiltInBot]:
    """A user's subclass of one of our bots is theirs: it may play in any way at all."""
    return isinstance(bot, BuiltInBot) and type(bot).__module__.startswith("beanwidgets.")


def bot_name(bot: Bot) -> str:
    name = str(getattr(bot, "__name__", type(bot).__name__))
    return "Bot" if name == "<lambda>" else name[: MAX_NAME - 3]


def ask(bot: Bot, state: object) -> Any:
    try:
        return bot(state)
    except Exception as error:
        raise _failure(bot, state, raised(error)) from error


class MoveReader(Protocol):
    def legal_moves(self, state: Any) -> Sequence[Move]: ...

    def read_move(self, state: Any, move: object) -> Move: ...


def plain_moves(answer: Any, legal: Sequence[Move]) -> Sequence[Move] | None:
    """The commonest answers, read quickly: a legal move, or a list of different ones.

    They are given in `legal` order. With None, the answer needs a full reading.
    """
    kind = type(answer)
    if kind is list:
        if not answer or type(answer[0]) not in _PLAIN_MOVES:
            return None
        try:
            wanted = set(answer)
        except TypeError:
            return None
        moves = list(filter(wanted.__contains__, legal))
        return moves if len(moves) == len(wanted) == len(answer) else None
    try:
        return (legal[legal.index(answer)],) if kind in _PLAIN_MOVES else None
    except ValueError:
        return None


def read_answer(referee: MoveReader, bot: Bot, state: object, answer: object) -> Choices:
    try:
        if isinstance(answer, list):
            offered: list[tuple[Any, Any]] = [(move, 1) for move in answer]
        elif isinstance(answer, Mapping):
            offered = [(move, weight_of(w, "A move's weight")) for move, w in answer.items()]
        else:
            offered = [(answer, 1)]
        weights: dict[Any, Any] = {}
        for raw, weight in offered:
            move = referee.read_move(state, raw)
            weights[move] = weights.get(move, 0) + weight
        moves = [move for move in referee.legal_moves(state) if weights.get(move)]
        if not moves:
            raise BeanError("That leaves no move to make.")
    except BeanError as error:
        raise _failure(
            bot,
            state,
            f"answered {show(answer)}. {error} A bot returns one of the legal moves, "
            "a list of them, or a dict of {move: weight}.",
        ) from None
    if len(set(weights.values())) == 1:
        return [(move, 1) for move in moves]
    return list(zip(moves, whole_weights([Fraction(weights[m]) for m in moves]), strict=True))


def _failure(bot: Bot, state: object, what: str) -> BotError:
    error = BotError(f"The bot {bot_name(bot)!r} {what}\nThe position was {show_position(state)}")
    error.state = state
    return error
