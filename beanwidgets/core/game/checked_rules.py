"""A user's rules, with every answer checked. Each complaint names the method and the position."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any, NoReturn

from ..arguments import as_int, weight_of, whole_weights
from ..errors import BeanError, RulesError, raised, show, show_position
from ..probability.distribution import Distribution
from ..probability.outcomes import can_hash
from .rules import Move, MoveOrOutcome, Rules, S, overrides

#: The most moves, or outcomes, in one position.
MAX_OPTIONS = 100_000
#: This many of the first calls to `apply` are made twice, to catch one that rolls its own dice.
_CALLS_REPEATED = 300
_STEADY_TRIES = 10

_UNHASHABLE = (
    "which can be changed afterwards. Use a tuple in place of a list, a frozenset in place of a "
    "set, and a NamedTuple in place of a dict or a class."
)
_TWO_ANSWERS = (
    "gave two different answers to the same question. Rules never use random, or keep notes on "
    "self: list the outcomes in chances, and keep everything in the position."
)
_MISSING = {
    "start": "Add start(self, players), which returns the first position.",
    "legal_moves": "Add legal_moves(self, s), which lists what the player to act may do.",
    "chances": (
        "to_act gave None, which means that chance acts. Add chances(self, s), which returns "
        "{outcome: weight}, or make to_act return a seat."
    ),
    "apply": "Add apply(self, s, event), which returns the position after a move or an outcome.",
    "winners": "Add winners(self, s), which lists the seats that have won, or returns [].",
}


class CheckedRules(Rules[S]):
    """Checks each answer of a user's rules. A position must be a `state_type`."""

    def __init__(self, rules: Rules[S], players: int, state_type: type = object) -> None:
        self.rules, self.players, self.state_type = rules, players, state_type
        self._repeats_left = _CALLS_REPEATED

    @property
    def is_tried(self) -> bool:
        """Whether the first calls, which get the closest checks, have all been made."""
        return not self._repeats_left

    def start(self, players: int) -> S:
        state: S = self.call("start", players)
        self._check_state("start", (players,), state)
        if self.call("start", players) != state:
            self._refuse_two_answers("start", (players,), state)
        return state

    def to_act(self, s: S, /) -> int | None:
        answer = self.call("to_act", s)
        if answer is None:
            return None
        seat = as_int(answer)
        if seat is None or not 0 <= seat < self.players:
            self.refuse(
                "to_act",
                (s,),
                f"returned {show(answer)}, and there is no such seat. Return a seat from 0 to "
                f"{self.players - 1}, or None when chance acts.",
            )
        return seat

    def legal_moves(self, s: S, /) -> list[Move]:
        moves = self._list_from("legal_moves", s, '["roll", "hold"]')
        if not moves:
            self.refuse(
                "legal_moves",
                (s,),
                'gave no move, and the game is not over. Offer a move such as "pass", or end the '
                "game here with winners or over.",
            )
        try:
            return list(dict.fromkeys(moves))
        except TypeError:
            move = next(move for move in moves if not can_hash(move))
            self.refuse("legal_moves", (s,), f"offered the move {show(move)}, {_UNHASHABLE}")

    def chances(self, s: S, /) -> dict[MoveOrOutcome, int]:
        answer = self.call("chances", s)
        if isinstance(answer, Distribution):
            answer = dict(answer.items())
        if not isinstance(answer, Mapping):
            self.refuse(
                "chances",
                (s,),
                f"returned {show(answer)}. Return {{outcome: weight}}, such as "
                '{"heads": 1, "tails": 1}. Do not pick one: the game does that.',
            )
        self._check_size("chances", s, len(answer))
        weights = list(answer.values())
        if not all(type(weight) is int and weight >= 0 for weight in weights):
            weights = whole_weights([self._weight(s, *item) for item in answer.items()])
        possible = {outcome: w for outcome, w in zip(answer, weights, strict=True) if w}
        if not possible:
            self.refuse(
                "chances",
                (s,),
                "gave no outcome a weight above 0, and the game is not over. List what can "
                "happen, or end the game here with winners or over.",
            )
        return possible

    def apply(self, s: S, event: MoveOrOutcome, /) -> S:
        before = hash(s) if self._repeats_left else 0
        after: S = self.call("apply", s, event)
        self._check_state("apply", (s, event), after)
        if self._repeats_left:
            if hash(s) != before:
                problem = "changed the position that it was given. Return a new one instead."
                self.refuse("apply", (s, event), problem)
            if self.call("apply", s, event) != after:
                self._refuse_two_answers("apply", (s, event), after)
            self._repeats_left -= 1
        return after

    def winners(self, s: S, /) -> list[int]:
        listed = self._list_from("winners", s, "[0], or [] while nobody has won")
        seats = set()
        for winner in listed:
            seat = as_int(winner)
            if seat is None or not 0 <= seat < self.players:
                self.refuse(
                    "winners",
                    (s,),
                    f"named {show(winner)}, and there is no such seat. List seats from 0 to "
                    f"{self.players - 1}.",
                )
            seats.add(seat)
        return sorted(seats)

    def over(self, s: S, /) -> bool:
        if overrides(self.rules, "over"):
            return bool(self.call("over", s))
        return len(self.winners(s)) > 0

    def ends_round(self, s: S, event: MoveOrOutcome, /) -> bool:
        return bool(self.call("ends_round", s, event))

    def scores(self, s: S, /) -> list[float]:
        scores = self._list_from("scores", s, "[10, 4]")
        numeric = all(isinstance(score, numbers.Real) and isfinite(score) for score in scores)
        if not numeric or len(scores) not in (0, self.players):
            self.refuse(
                "scores",
                (s,),
                f"returned {show(scores)}. Return one number for each seat: {self.players} in all.",
            )
        return [int(score) if score == int(score) else float(score) for score in scores]

    def call(self, method: str, *arguments: object) -> Any:
        try:
            return getattr(self.rules, method)(*arguments)
        except Exception as error:
            if method in _MISSING and not overrides(self.rules, method):
                self.refuse(method, arguments, f"is missing. {_MISSING[method]}")
            problem = raised(error)
            self.refuse(method, arguments, problem, error)

    def refuse(
        self, method: str, arguments: Sequence[object], problem: str, cause: Exception | None = None
    ) -> NoReturn:
        if method == "start":
            where = f"It was asked for the first position, with players={self.players}."
        elif len(arguments) == 1:
            where = f"The position was {show_position(arguments[0])}"
        else:
            state, event = map(show_position, arguments)
            where = f"The event was {event}, and the position was {state}"
        error = RulesError(f"{type(self.rules).__name__}.{method} {problem}\n{where}")
        error.state = None if method == "start" else arguments[0]
        raise error from cause

    def check_steady(self, state: S) -> None:
        """Ask each question about a position a few times, and refuse an answer that changes."""
        seat = self.to_act(state)
        lister = "chances" if seat is None else "legal_moves"
        for method in ("winners", "to_act", lister):
            ask = getattr(self, method)
            if any(ask(state) != ask(state) for _ in range(_STEADY_TRIES)):
                self._refuse_two_answers(method, (state,), None)
        if seat is None:
            for event in self.chances(state):
                if any(self.apply(state, event) != self.apply(state, event) for _ in range(3)):
                    self._refuse_two_answers("apply", (state, event), None)

    def refuse_unsteady(self, state: S) -> NoReturn:
        self.refuse("apply", (state,), _TWO_ANSWERS)

    def only_from(
        self, method: str, state: S, given: Iterable[Move], allowed: Sequence[Move], what: str
    ) -> None:
        """A game's own board can show only its own sorts of move."""
        known = set(allowed)
        for move in given:
            if move not in known:
                self.refuse(
                    method,
                    (state,),
                    f"offered {show(move)}, and a move here must be {what}. For moves of a new "
                    "sort, write a game of your own with bw.Rules.",
                )

    def _check_state(self, method: str, arguments: Sequence[object], state: object) -> None:
        if state is None:
            problem = "returned None. Every way through it must end with return, and a position."
        elif not isinstance(state, self.state_type):
            problem = (
                f"returned {show(state)}, which is not one of this game's positions. Take the one "
                f"that super().{method} gives, and change it with ._replace(...)."
            )
        elif not can_hash(state):
            problem = f"returned the position {show_position(state)}, {_UNHASHABLE}"
        else:
            return
        self.refuse(method, arguments, problem)

    def _refuse_two_answers(
        self, method: str, arguments: Sequence[object], state: object
    ) -> NoReturn:
        if state is not None and type(state).__eq__ is object.__eq__:
            problem = (
                f"returned a {type(state).__name__}, and two of those are never equal, even with "
                "the same contents. Make it a NamedTuple."
            )
        else:
            problem = _TWO_ANSWERS
        self.refuse(method, arguments, problem)

    def _list_from(self, method: str, state: S, example: str) -> list[Any]:
        answer = self.call(method, state)
        if isinstance(answer, list | tuple):
            items = list(answer)
        elif isinstance(answer, set | frozenset):
            items = sorted(answer, key=repr)  # A set's own order changes from run to run.
        elif isinstance(answer, Iterable) and not isinstance(answer, str | bytes):
            try:
                items = [item for item, _ in zip(answer, range(MAX_OPTIONS + 1), strict=False)]
            except Exception as error:  # A generator's code runs only now.
                problem = raised(error)
                self.refuse(method, (state,), problem, error)
        else:
            self.refuse(
                method, (state,), f"returned {show(answer)}. Return a list, such as {example}."
            )
        self._check_size(method, state, len(items))
        return items

    def _check_size(self, method: str, state: S, size: int) -> None:
        if size > MAX_OPTIONS:
            problem = f"listed over {MAX_OPTIONS:,} things. Split this step into smaller ones."
            self.refuse(method, (state,), problem)

    def _weight(self, state: S, outcome: MoveOrOutcome, weight: object) -> Any:
        try:
            return weight_of(weight, "A weight")
        except BeanError:
            self.refuse(
                "chances",
                (state,),
                f"gave {show(outcome)} the weight {show(weight)}. A weight is a number that is "
                "0 or more, and never negative.",
            )
