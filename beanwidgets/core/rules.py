"""`bw.Rules`: what a game is. Rules list what chance can do, and never roll a die themselves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar, cast

from .errors import BeanError, show

S = TypeVar("S")
R = TypeVar("R", bound="type[Rules[Any]]")

#: A move is whatever a game's rules say that it is, and so is an event: a move or an outcome.
Move = Any
Happening = Any
Weight = int | float | Fraction

MOST_SEATS = 6


class Rules(Generic[S]):
    """Subclass this to write a game, then play it with `bw.Game(YourRules())`.

    A state, a move and an outcome are any values that cannot change: numbers, text, tuples.
    Every game needs `start`, `apply` and `winners`. A game with choices adds `to_act` and
    `legal_moves`, and a game with luck adds `chances`.
    """

    #: The numbers of players allowed.
    seats: Sequence[int] = range(1, MOST_SEATS + 1)

    def start(self, players: int) -> S:
        """The first position, for this number of players."""
        raise NotImplementedError

    def to_act(self, s: S, /) -> int | None:
        """The seat that must choose a move, counting from 0, or None when chance acts."""
        return None

    def legal_moves(self, s: S, /) -> Sequence[Move]:
        """The moves that the seat to act may choose from."""
        raise NotImplementedError

    def chances(self, s: S, /) -> Mapping[Happening, Weight]:
        """{outcome: weight} for what chance can do next."""
        raise NotImplementedError

    def apply(self, s: S, event: Happening, /) -> S:
        """The position after a move or an outcome."""
        raise NotImplementedError

    def winners(self, s: S, /) -> Sequence[int]:
        """The seats that have won. Empty while nobody has."""
        raise NotImplementedError

    def over(self, s: S, /) -> bool:
        """Override this for a game that can end with no winner."""
        return len(self.winners(s)) > 0

    def ends_round(self, s: S, event: Happening, /) -> bool:
        """Whether `event`, happening in `s`, counts toward the game's length."""
        return self.to_act(s) is None

    def scores(self, s: S, /) -> Sequence[float]:
        """A number for each seat, if the game keeps score."""
        return ()

    def show(self, s: S, /) -> str:
        """The position as text, or as an SVG drawing, for the board."""
        return repr(s)


_as_shipped: dict[type, dict[str, object]] = {}


def overrides(rules: Rules[S], method: str, base: type = Rules) -> bool:
    """Whether these rules have a version of their own of one of `base`'s methods."""
    original = _as_shipped.get(base, {}).get(method) or getattr(base, method)
    return getattr(getattr(rules, method), "__func__", None) is not original


def shipped(rules: R) -> R:
    """Remember a class of our own as it was written, so that any change to it is noticed."""
    names = [name for name in dir(rules) if not name.startswith("__")]
    members = {name: getattr(rules, name) for name in names}
    _as_shipped[rules] = {
        name: member
        for name, member in members.items()
        if callable(member) or isinstance(member, property)
    }
    return rules


def is_shipped(rules: Rules[S]) -> bool:
    """False for a user's own rules, for a subclass of ours, and for ours with a method replaced."""
    kind = type(rules)
    if kind not in _as_shipped:
        return False
    return all(
        name not in vars(rules) and getattr(kind, name, None) == member
        for name, member in _as_shipped[kind].items()
    )


def read_subclass(given: object, base: R, name: str) -> R:
    """The `rules` argument of one of our games. `name` is `base` as a user would write it."""
    if given is None:
        return base
    if isinstance(given, base):
        kind = type(given).__name__
        raise BeanError(f"Pass the class itself, with no brackets: rules={kind}.")
    if not isinstance(given, type) or not issubclass(given, base):
        raise BeanError(
            f"rules must be a class that starts `class Mine({name}):`, not {show(given)}."
        )
    return cast(R, given)


def shipped_base(kind: type) -> type:
    """The class of ours that these rules are built on: one of our games' rules, or `Rules`."""
    return next((base for base in kind.__mro__ if base in _as_shipped), Rules)
