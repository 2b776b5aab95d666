"""Short texts by which a save notices that a user's rules have changed since it was written."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from numbers import Number

from .rules import Rules, S

_MOST_DEPTH = 20
_LONGEST_SETTING = 60


def spelt(value: object, depth: int = 0) -> str:
    """A value's contents, the same in every run of Python. Class names are left out."""

    def each(parts: Iterable[object]) -> list[str]:
        return [spelt(part, depth + 1) for part in parts]

    if isinstance(value, Enum):
        return value.name
    if isinstance(value, str | bytes):
        return ascii(value[:])
    if isinstance(value, float):
        return f"{value:.12g}"  # The last digits of a sum can differ between computers.
    if value is None or isinstance(value, Number):
        return str(value)
    if isinstance(value, Rules) or callable(value) or depth > _MOST_DEPTH:
        return "…"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(each(value)))}}}"
    if isinstance(value, dict):
        return f"{{{', '.join(sorted(each(value.items())))}}}"
    if isinstance(value, tuple | list | range):
        return f"({', '.join(each(value[:10_000]))})"
    if is_dataclass(value):
        return spelt(
            [getattr(value, field.name) for field in fields(value) if field.compare], depth
        )
    return "…"


def digest(value: object) -> str:
    return hashlib.sha256(spelt(value).encode("utf-8", "replace")).hexdigest()[:8]


def settings_of(rules: Rules[S], base: type) -> dict[str, str]:
    """The plain values that a user has put on their rules, such as `target = 100`."""
    found = {}
    for name in dir(rules):
        ours = name.startswith("_") or hasattr(base, name) or name in _fields_of(base)
        worked_out = isinstance(getattr(type(rules), name, None), property)
        if ours or worked_out or name in ("title", "all_moves"):
            continue
        value = getattr(rules, name, None)
        text = spelt(value)
        if text != "…":
            found[name] = text if len(text) <= _LONGEST_SETTING else digest(value)
    return found


def _fields_of(kind: type) -> list[str]:
    return [field.name for field in fields(kind)] if is_dataclass(kind) else []


def code_for(rules: Rules[S]) -> str:
    """The call that makes these rules again, such as `Pig(target=20)`, as far as can be told."""
    name, given = type(rules).__name__, vars(rules)
    parameters = inspect.signature(type(rules)).parameters
    if not all(parameter in given for parameter in parameters):
        return f"{name}(...)"
    return f"{name}({', '.join(f'{key}={given[key]!r}' for key in parameters)})"
