"""All that a user's rules and bots can read besides the position: attributes, globals and so on.

While none of it changes, and none of it is a source of luck, their answers can be kept.
"""

from __future__ import annotations

import array
import gc
import io
import random
import sys
from collections.abc import Iterator, Sequence
from numbers import Number
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple

import numpy as np

from ..core.game.bots import Bot, is_built_in

_MOST_VALUES = 50_000
_LUCKY_NAMES = {"random", "secrets", "urandom", "default_rng", "uuid", "time", "datetime"}
#: With these, code may read what cannot be looked into from here.
_OPAQUE_NAMES = {"open", "environ", "getenv", "globals", "eval", "exec", "input"}
_OPAQUE = (memoryview, bytearray, array.array, io.IOBase, PurePath)


class OutsideValues(NamedTuple):
    #: Equal for as long as nothing that was looked at has changed.
    values: list[object]
    #: Everything was looked at. There may be too much, or something that cannot be looked into.
    is_complete: bool
    has_luck: bool


def read_by(*things: object) -> OutsideValues:
    values: list[object] = []
    to_look_at, is_complete, has_luck = list(things), True, False
    # Each thing's place in `values`. It is kept too, so that its id cannot be used again.
    seen: dict[int, tuple[int, object]] = {}
    while to_look_at:
        thing = to_look_at.pop()
        if thing is None or isinstance(thing, str | bytes | Number | range):
            values.append((type(thing), thing))
        elif id(thing) in seen:
            values.append(seen[id(thing)][0])
        else:
            seen[id(thing)] = len(values), thing
            names = _mentioned_by(thing)
            has_luck |= _is_a_generator(thing) or not _LUCKY_NAMES.isdisjoint(names)
            label, parts = _inside(thing)
            values += [label, len(parts)]
            to_look_at += parts[:_MOST_VALUES]
            is_complete &= not isinstance(thing, _OPAQUE) and _OPAQUE_NAMES.isdisjoint(names)
        if len(values) > _MOST_VALUES:
            return OutsideValues(values, False, has_luck)
    return OutsideValues(values, is_complete, has_luck)


def read_by_users(bots: Sequence[Bot | None], rules: object = None) -> list[object]:
    """The values alone, leaving out our own bots, which never change."""
    return read_by(rules, *(bot for bot in bots if not is_built_in(bot))).values


def _mentioned_by(thing: object) -> set[str]:
    if isinstance(thing, FunctionType) and _is_a_users(thing):
        return set(_names(thing.__code__))
    return {thing.__name__.split(".")[-1]} if isinstance(thing, ModuleType) else set()


def _is_a_generator(thing: object) -> bool:
    return isinstance(thing, random.Random) or type(thing).__module__.startswith("numpy.random")


def _inside(thing: object) -> tuple[object, list[object]]:
    """Something that stands for the thing itself, and all that it holds or reads."""
    if isinstance(thing, FunctionType):
        return thing.__code__, _read_by_function(thing)
    if isinstance(thing, ModuleType):
        return thing, []
    if isinstance(thing, type):
        own = [vars(base) for base in thing.__mro__ if not _is_a_library(base.__module__)]
        return thing, [value for each in own for name, value in each.items() if _is_read(name)]
    if isinstance(thing, np.ndarray) and thing.dtype != object:
        return (thing.shape, thing.dtype, hash(thing.tobytes())), []
    if isinstance(thing, np.ndarray):
        return thing.shape, list(thing.flat)
    if type(thing).__module__.split(".")[0] == "pandas" and hasattr(thing, "to_numpy"):
        return type(thing), [thing.to_numpy(), *getattr(thing, "axes", ())]
    if isinstance(thing, dict):
        return type(thing), [*thing.keys(), *thing.values()]
    if _is_a_generator(thing):
        return type(thing), []
    if attributes := getattr(thing, "__dict__", None):
        contents = list(thing) if isinstance(thing, list | tuple | set | frozenset) else []
        return type(thing), [type(thing), *attributes.values(), *contents]
    return type(thing), gc.get_referents(thing)


def _read_by_function(function: FunctionType) -> list[object]:
    cells = [part for cell in function.__closure__ or () for part in gc.get_referents(cell)]
    parts = [*cells, function.__defaults__, function.__kwdefaults__, vars(function)]
    if not _is_a_users(function):
        return parts
    names = sorted(set(_names(function.__code__)))
    outside = [function.__globals__[name] for name in names if name in function.__globals__]
    imported = (sys.modules.get(name) for name in names)
    modules = [vars(each) for each in (*outside, *cells, *imported) if isinstance(each, ModuleType)]
    return [*parts, *outside, *(each[name] for each in modules for name in names if name in each)]


def _names(code: CodeType) -> Iterator[str]:
    """The globals and the attributes that the code mentions."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _is_a_users(function: FunctionType) -> bool:
    """The example games count as a user's, since they are there to be changed."""
    module = str(function.__globals__.get("__name__"))
    is_ours = module.startswith("beanwidgets.") and not module.startswith("beanwidgets.games.")
    return not is_ours and not _is_a_library(module)


def _is_a_library(module: object) -> bool:
    package = str(module).split(".")[0]
    return package in ("numpy", "pandas") or (
        package in sys.stdlib_module_names and package != "__main__"
    )


def _is_read(name: str) -> bool:
    return name in ("__call__", "__getitem__") or not name.startswith(("__", "_abc_"))
