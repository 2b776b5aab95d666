"""Checking a command against its TypedDict, before anything acts on it."""

from __future__ import annotations

import types
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from .errors import BeanError
from .text.words import tr

_OUT_OF_DATE = tr("This page is older than the Python behind it. Reload the page.")


@cache
def fields_of(kind: type) -> dict[str, object]:
    return get_type_hints(kind)


def read_command(command: Mapping[str, object], kinds: Sequence[type]) -> str:
    """The command's action, if it is well formed as one of these kinds."""
    if not any(fits(command, kind) for kind in kinds):
        raise BeanError(_OUT_OF_DATE)
    return str(command["action"])


def fits(value: object, hint: Any) -> bool:
    """Whether JSON data has this type. A dict may have keys to spare."""
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        if not isinstance(value, Mapping) or not hint.__required_keys__ <= value.keys():
            return False
        return all(fits(value[key], part) for key, part in fields_of(hint).items() if key in value)
    if origin is Literal:
        return any(value == part and type(value) is type(part) for part in parts)
    if origin in (Union, types.UnionType):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list | tuple) and all(fits(item, parts[0]) for item in value)
    if origin is tuple:
        if not isinstance(value, list | tuple) or len(value) != len(parts):
            return False
        return all(map(fits, value, parts))
    if origin in (dict, Mapping):
        return isinstance(value, Mapping) and all(fits(item, parts[1]) for item in value.values())
    if hint in (int, float):
        return isinstance(value, (int, hint)) and not isinstance(value, bool)
    return isinstance(value, hint)
