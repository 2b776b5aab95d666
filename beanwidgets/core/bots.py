"""Asking a bot for its move, and making sense of the answer."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass
from fractions import Fraction
from typing import Any, ClassVar, TypeGuard

from .checks import MAX_NAME, weight_of, whole_weights
from .errors import BeanError, BotError, show

Bot = Callable[[Any], Any]
Choices = list[tuple[Any, int]]


@dataclass(frozen=True, repr=False)
class BuiltInBot:
    """A bot of ours. It answers with a list of equally likely moves, in `legal_moves` order."""

    game: ClassVar[str]
    #: Goes up if the bot's play ever changes. Saves record it.
    version: ClassVar[int] = 1

    def __call__(self, state: Any) -> list[Any]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, astuple(self)))})"


def is_built_in(bot: object) -> TypeGuard[BuiltInBot]:
    """A user's subclass of one of our bots is theirs: it may play in any way at all."""
    return isinstance(bot, BuiltInBot) and type(bot).__module__.startswith("beanwidgets.")


def bot_name(bot: Bot) -> str:
    name = str(getattr(bot, "__name__", type(bot).__name__))
    return "Bot" if name == "<lambda>" else name[: MAX_NAME - 3]


def choices(bot: Bot, state: Any) -> Choices:
    """The bot's possible moves with whole-number weights, in `legal_moves` order."""
    if is_built_in(bot):
        return [(move, 1) for move in bot(state)]
    return read_answer(bot, state, ask(bot, state))


def ask(bot: Bot, state: Any) -> Any:
    try:
        return bot(state)
    except Exception as error:
        own_frames = error.__traceback__.tb_next if error.__traceback__ else None
        trace = "".join(traceback.format_exception(type(error), error, own_frames)).rstrip()
        raise _failure(bot, state, f"raised {type(error).__name__}.\n{trace}") from error


def read_answer(bot: Bot, state: Any, answer: Any) -> Choices:
    rules = state.rules
    try:
        if isinstance(answer, list):
            offered: list[tuple[Any, Any]] = [(move, 1) for move in answer]
        elif isinstance(answer, Mapping):
            offered = [(move, weight_of(w, "A move's weight")) for move, w in answer.items()]
        else:
            offered = [(answer, 1)]
        weights: dict[Any, Any] = {}
        for raw, weight in offered:
            move = rules.read_move(state, raw)
            weights[move] = weights.get(move, 0) + weight
        moves = [move for move in rules.legal_moves(state) if weights.get(move)]
        if not moves:
            raise BeanError("That leaves no move to make.")
    except BeanError as error:
        raise _failure(
            bot,
            state,
            f"answered {show(answer)}. {error} A bot returns one of state.legal_moves, "
            "a list of them, or a dict of {move: weight}.",
        ) from None
    if len(set(weights.values())) == 1:
        return [(move, 1) for move in moves]
    return list(zip(moves, whole_weights([Fraction(weights[m]) for m in moves]), strict=True))


def _failure(bot: Bot, state: Any, what: str) -> BotError:
    error = BotError(f"The bot {bot_name(bot)!r} {what}\nThe position was {state!r}")
    error.state = state
    return error
