"""`bw.Rules`: what a game is. Rules list what chance can do, and never roll a die themselves."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from ..errors import BeanError, show

S = TypeVar("S")
R = TypeVar("R", bound="type[Rules[Any]]")

#: A position of any game, as the engine sees it: something to store, compare and hand back.
Position = Hashable

#: A move is whatever a game's rules say that it is, and so is an event: a move or an outcome.
Move = Any
MoveOrOutcome = Any
Weight = int | float | Fraction

Goal = Literal["win", "score"]

MOST_SEATS = 6


class Rules(Generic[S]):
    """Subclass this to write a game, then play it with `bw.Game(YourRules())`.

    A state, a move and an outcome are any values that cannot change: numbers, text, tuples.
    Every game needs `start`, `apply` and `winners`. A game with choices adds `to_act` and
    `legal_moves`, and a game with luck adds `chances`.
    """

    #: The numbers of players allowed.
    seats: Sequence[int] = range(1, MOST_SEATS + 1)
    #: With "score", the board's forecast, the review and an agent's reward follow the scores.
    played_for: Goal = "win"

    def start(self, players: int) -> S:
        """The first position, for this number of players."""
        raise NotImplementedError

    def to_act(self, s: S, /) -> int | None:
        """The seat that must choose a move, counting from 0, or None when chance acts."""
        return None

    def legal_moves(self, s: S, /) -> Sequence[Move]:
        """The moves that the seat to act may choose from."""
        raise NotImplementedError

    def chances(self, s: S, /) -> Mapping[MoveOrOutcome, Weight]:
        """{outcome: weight} for what chance can do next."""
        raise NotImplementedError

    def apply(self, s: S, event: MoveOrOutcome, /) -> S:
        """The position after a move or an outcome."""
        raise NotImplementedError

    def winners(self, s: S, /) -> Sequence[int]:
        """The seats that have won. Empty while nobody has."""
        raise NotImplementedError

    def over(self, s: S, /) -> bool:
        """Override this for a game that can end with no winner."""
        return len(self.winners(s)) > 0

    def ends_round(self, s: S, event: MoveOrOutcome, /) -> bool:
        """Whether `event`, happening in `s`, counts toward the game's length."""
        return self.to_act(s) is None

    def scores(self, s: S, /) -> Sequence[float]:
        """A number for each seat, if the game keeps score."""
        return ()

    def show(self, s: S, /) -> Any:
        """The position for the board: text, an SVG drawing, or a list of `bw.pieces` and text."""
        return repr(s)

    def describe(self, s: S, event: MoveOrOutcome, /) -> str | None:
        """A move or an outcome in words, such as "Hold" or "a 4". None leaves it as it is."""
        return None

    def whose_turn(self, s: S, /) -> int | None:
        """The seat that chance is about to act for. By default, the position's `seat`, if any."""
        return getattr(s, "seat", None)


class _Shipped(NamedTuple):
    """One of our own classes of rules, as it was written."""

    methods: dict[str, object]
    #: The fields that the accelerators have not learnt, each with its default.
    other_options: dict[str, object]


_as_shipped: dict[type, _Shipped] = {}


def shipped(*accelerated_options: str) -> Callable[[R], R]:
    """Mark a dataclass as one of our games' rules, and list the fields that its accelerators know.

    A game that sets any other field is answered from the rules themselves. So a new house rule is
    right from the start, and is listed here only once every accelerator has learnt it.
    """

    def remember(rules: R) -> R:
        members = {name: getattr(rules, name) for name in dir(rules) if not name.startswith("__")}
        methods = {n: m for n, m in members.items() if callable(m) or isinstance(m, property)}
        others = [f for f in fields(cast(Any, rules)) if f.name not in accelerated_options]
        _as_shipped[rules] = _Shipped(methods, {field.name: field.default for field in others})
        return rules

    return remember


def is_accelerated(rules: Rules[S]) -> bool:
    """The one gate: whether a solver, a kernel or another shortcut may stand in for these rules."""
    return is_shipped(rules) and not _has_other_options(rules)


def is_shipped(rules: Rules[S]) -> bool:
    """False for a user's own rules, for a subclass of ours, and for ours with a method replaced."""
    if type(rules) not in _as_shipped:
        return False
    return all(
        name not in vars(rules) and getattr(type(rules), name, None) == method
        for name, method in _as_shipped[type(rules)].methods.items()
    )


def _has_other_options(rules: Rules[S]) -> bool:
    defaults = _as_shipped[shipped_base(type(rules))].other_options
    return any(getattr(rules, name) != default for name, default in defaults.items())


def overrides(rules: Rules[S], method: str, base: type = Rules) -> bool:
    """Whether these rules have a version of their own of one of `base`'s methods."""
    original = _as_shipped[base].methods[method] if base in _as_shipped else getattr(base, method)
    return getattr(getattr(rules, method), "__func__", None) is not original


def may_differ(rules: Rules[S], method: str) -> bool:
    """For one of our games: whether a method may answer otherwise than the accelerators assume."""
    base = shipped_base(type(rules))
    helpers = [name for name in _as_shipped[base].methods if name.startswith("_")]
    replaced = any(overrides(rules, name, base) for name in [method, *helpers])
    return replaced or _has_other_options(rules)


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
