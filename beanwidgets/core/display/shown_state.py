"""A position that draws itself in a cell, with the names of its players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, TypeVar

from ..errors import BadAttribute
from .html import Html

T = TypeVar("T", bound="ShownState")


class ShownState:
    """Mixed into a game's NamedTuple. It holds no secret, and its copies are plain positions."""

    _names: Sequence[str]
    _status: str

    @classmethod
    def of(cls: type[T], state: Sequence[object], names: Sequence[str], status: str) -> T:
        self: T = tuple.__new__(cls, state)  # type: ignore[type-var]
        vars(self).update(_names=names, _status=status)
        return self

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> Any:
        """`_replace` builds its answer with this."""
        return cls.__bases__[-1](*iterable)

    def _picture(self) -> Html:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return self._picture()._repr_html_()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).__bases__[-1], tuple(self)  # type: ignore[arg-type]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise BadAttribute("A position cannot be changed. Make another with ._replace(...).")
