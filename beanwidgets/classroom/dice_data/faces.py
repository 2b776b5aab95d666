"""The faces of whatever a class has thrown: Jumble's die, a coin, or a die of another size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ...core.arguments import as_int, items_of, name_of, whole
from ...core.errors import BeanError, first_few, show, suggestion
from ...core.text.words import listing
from ...jumble.rules.dice import FACES, read_face, spelt_face

MOST_SIDES = 100
_OF_A_COIN = {
    **dict.fromkeys(("h", "head", "cara", "caras", "águila"), "heads"),
    **dict.fromkeys(("t", "tail", "cruz", "cruces", "sello", "sol"), "tails"),
}


class Faces(NamedTuple):
    names: tuple[str, ...]

    @property
    def is_usual(self) -> bool:
        return self.names == FACES

    def spelt(self, value: object) -> str | None:
        """The face that a name, an initial or a number stands for."""
        if self.is_usual:
            return spelt_face(value)
        word = str(value).strip().casefold()
        if self == COIN:
            word = _OF_A_COIN.get(word, word)
        return next((name for name in self.names if name.casefold() == word), None)

    def read(self, value: object) -> str:
        if self.is_usual:
            return read_face(value)
        if (face := self.spelt(value)) is None:
            raise BeanError(
                f"There is no face {show(value)}.{suggestion(value, self.names)} {self.hint}"
            )
        return face

    @property
    def hint(self) -> str:
        if self.is_usual:
            return (
                f"Faces are {listing(FACES)}, their initials, or 1 to 6. For a coin or another "
                'die, say so, as in faces="coin" or faces=8 (--faces on the command line).'
            )
        return f"Faces are {first_few(self.names)}{', or H and T' * (self == COIN)}."


USUAL, COIN = Faces(FACES), Faces(("heads", "tails"))


def read_faces(given: object) -> Faces:
    """A `faces` argument: "coin", a number of sides, or a list of labels."""
    if isinstance(given, Faces):
        return given
    if isinstance(given, str) and given.strip().lower() == "coin":
        return COIN
    if isinstance(given, str) and given.strip().lower().removeprefix("d").isdecimal():
        given = int(given.strip().lower().removeprefix("d"))
    if given is None or as_int(given) == len(FACES):
        return USUAL
    if as_int(given) is not None:
        given = range(1, whole(given, "faces, the number of sides,", 2, MOST_SIDES) + 1)
    listed = items_of(given, 'faces, if it is not "coin" or a number,', '["A", "B"]', MOST_SIDES)
    names = tuple(name_of(str(face), "A face").strip() for face in listed)
    if len({name.casefold() for name in names}) < max(2, len(names)):
        raise BeanError("faces needs two or more labels, all different.")
    if odd := [name for name in names if not re.fullmatch(r"-?\w[\w ]*", name)]:
        raise BeanError(f"A face is named with letters and figures alone, unlike {show(odd[0])}.")
    return Faces(names)


_being_read = ContextVar("faces being read", default=USUAL)


def being_read() -> Faces:
    """What the cells of the table that is being read may hold."""
    return _being_read.get()


@contextmanager
def reading(faces: Faces) -> Iterator[None]:
    token = _being_read.set(faces)
    try:
        yield
    finally:
        _being_read.reset(token)
