"""Naming bots that would share a name, by how they differ."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType

from ..arguments import MAX_NAME
from ..errors import show
from .bots import Bot, bot_name, is_built_in


def telling_names(bots: Sequence[Bot]) -> list[str]:
    """Each bot's own name, with its settings where it has namesakes whose settings differ.

    Numbering them would mislead: "Forgetful 2" might be Forgetful(8). Like bots keep one name.
    """
    names = []
    for bot in bots:
        name, own = bot_name(bot), _settings(bot)
        namesakes = [_settings(other) for other in bots if bot_name(other) == name]
        differing = [key for key in own if any(each.get(key) != own[key] for each in namesakes)]
        told = f"{name}({', '.join(f'{key}={own[key]}' for key in differing)})"
        if len(told) > MAX_NAME - 3 or is_built_in(bot):
            told = f"{name}({', '.join(own[key] for key in differing)})"
        names.append(told if differing and len(told) <= MAX_NAME - 3 else name)
    return names


def _settings(bot: object) -> dict[str, str]:
    """The plain values that a bot was made with, and the names of functions, as text."""
    found = {}
    for key, value in _made_with(bot).items():
        if isinstance(value, FunctionType) and value.__name__ != "<lambda>":
            found[key] = value.__name__
        elif isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
            found[key] = f"{value:.12g}"
        elif value is None or isinstance(value, numbers.Real | str | tuple):
            found[key] = show(value)
    return {key: text for key, text in found.items() if not key.startswith("__")}


def _made_with(bot: object) -> dict[str, object]:
    if isinstance(bot, partial):
        given = {f"argument {i}": value for i, value in enumerate(bot.args, 1)}
        return {"function": bot.func, **given, **bot.keywords}
    if isinstance(bot, MethodType):
        return _made_with(bot.__self__)
    if not isinstance(bot, FunctionType):
        return dict(getattr(bot, "__dict__", {}))
    code, defaults = bot.__code__, bot.__defaults__ or ()
    last_arguments = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
    values = dict(zip(last_arguments, defaults, strict=True)) | (bot.__kwdefaults__ or {})
    for name, cell in zip(code.co_freevars, bot.__closure__ or (), strict=True):
        with suppress(ValueError):  # The variable has no value yet.
            values[name] = cell.cell_contents
    return values
