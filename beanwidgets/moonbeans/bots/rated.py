"""`Rated`: a bot made from a function that gives each flip a number."""

from __future__ import annotations

import inspect
import math
from collections import Counter
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple, NoReturn

from ...core.arguments import explain_bad_call, whole
from ...core.errors import BadArgument, BadAttribute, BeanError, count, show, suggestion
from ...core.text.words import listing
from ..rules.events import Move
from ..rules.rules import State, recipe_for
from ..rules.scoring import changed, collection, menu_points
from ..rules.tokens import MONSTER, is_pair
from .built_in import Forgetful
from .from_memory import cheapest_pairs


class FlipFacts(NamedTuple):
    """What a Rated bot knows of one flip that it could make."""

    #: It is the turn's second flip.
    second: bool
    #: Its token is remembered.
    seen: bool
    #: It starts, or completes, a known pair.
    pair: bool
    #: The points of the best known recipe that it starts or completes, or 0.
    recipe: int
    #: What the best such pair would add to the player's menu now, or 0.
    menu: int
    #: For a token not remembered, the chance that it makes a pair: with the face-up token, or
    #: on a first flip with any that is remembered.
    finds: float
    #: The chance that it is a monster.
    monster: float
    #: The chance that it misses, and shows the next player the partner of a remembered token.
    gives: float
    #: The player's score, less the best of the others'.
    lead: int
    #: The tokens on the table.
    left: int

    def __getattr__(self, name: str) -> NoReturn:
        raise BadAttribute(
            f"A flip has no {name!r}.{suggestion(name, self._fields)} "
            f"It has {listing(self._fields)}."
        )


def facts_of(state: State, known: dict[int, str], kind: str | None) -> FlipFacts:
    """Of flipping a remembered token of this kind, or with None, any other token."""
    up = [known[slot] for slot in state.up]
    face_down = Counter(known.values()) - Counter(up)
    scores = list(state.scores)
    lead = scores.pop(state.seat) - max(scores, default=0)
    nothing = FlipFacts(bool(up), False, False, 0, 0, 0.0, 0.0, 0.0, lead, len(state.table))

    if kind is not None:
        others = up or list(face_down - Counter([kind]))
        menu, beans = state.menus[state.seat], collection(state.pairs[state.seat])
        gains = [
            menu_points(menu, changed(beans, (kind, other), 1)) - menu_points(menu, beans)
            for other in others
            if is_pair(kind, other)
        ]
        points = [card.points for other in others if (card := recipe_for(state, kind, other))]
        return nothing._replace(
            seen=True, pair=bool(gains), recipe=max(points, default=0), menu=max(gains, default=0)
        )

    unknown = Counter(state.pool) - Counter(known.values())
    finds = {kind for kind in unknown if any(is_pair(kind, other) for other in up or face_down)}
    gives = {kind for kind in unknown if any(is_pair(kind, other) for other in face_down)} - finds
    if MONSTER in up:
        gives = set()  # The tokens are about to be shuffled.
    return nothing._replace(
        finds=sum(unknown[kind] for kind in finds) / unknown.total(),
        monster=unknown[MONSTER] / unknown.total(),
        gives=sum(unknown[kind] for kind in gives) / unknown.total(),
    )


class Rated:
    """A bot that makes the flip with the highest `rate(flip, *weights)`. Ties are equally likely.

    `flip` is a `FlipFacts`. With `memory=k` it remembers as `Forgetful(k)` does, and otherwise
    everything. It gives pairs back as `Perfect` does. Simulations compile `rate`, once for all
    weights, if it uses only numbers, `if`, loops, `math` and other such functions.
    """

    @explain_bad_call
    def __init__(
        self, rate: Callable[..., float], *weights: Any, memory: int | None = None, **named: Any
    ) -> None:
        for name in named:
            raise BadArgument(
                f"Rated has no argument {name!r}.{suggestion(name, ['memory'])} Weights go in "
                "order, without their names, as in Rated(rate, 2, 0.5)."
            )
        if not callable(rate) or isinstance(rate, type | Rated):
            raise BeanError(
                f"Rated needs a function that rates a flip, not {show(rate)}. For example: "
                "Rated(lambda flip: 10 * flip.pair + flip.recipe - flip.seen)."
            )
        self.rate, self.weights = rate, weights
        self.memory = None if memory is None else whole(memory, "memory", 0, 100_000)
        own_name = getattr(rate, "__name__", "<lambda>")
        self._rate_name = "Rated" if own_name == "<lambda>" else own_name
        self._check_weights()
        given = ", ".join(f"{w:g}" if isinstance(w, float) else show(w) for w in weights)
        self.__name__ = f"{self._rate_name}({given})" if weights else self._rate_name

    @property
    def made_from(self) -> Callable[..., float]:
        """The explorer looks here for a function that has been rewritten."""
        return self.rate

    def _check_weights(self) -> None:
        try:
            inspect.signature(self.rate).bind(None, *self.weights)
        except ValueError:
            return  # Some built-in functions do not say what they take.
        except TypeError as error:
            raise BeanError(
                f"Rated calls your function with a flip and {count(len(self.weights), 'weight')}, "
                f"which does not fit it ({error}). For def rate(flip, fear), write Rated(rate, 2)."
            ) from None

    def __call__(self, state: State) -> list[Move]:
        if not isinstance(state, State):
            raise BeanError(
                f"A Rated bot is called with a Moon Beans position, not {show(state)}. To sweep "
                "its weight, write lambda weight: Rated(rate, weight)."
            )
        if state.phase == "give_back":
            return list(cheapest_pairs(state))
        known = state.seen if self.memory is None else Forgetful(self.memory).remembers(state)
        slots = state.legal_moves
        kinds = dict.fromkeys(known.get(slot) for slot in slots)
        ratings = {kind: self.rating(facts_of(state, known, kind)) for kind in kinds}
        best = max(ratings.values())
        return [slot for slot in slots if ratings[known.get(slot)] == best]

    def rating(self, flip: FlipFacts) -> float:
        answer: Any = self.rate(flip, *self.weights)
        if hasattr(answer, "dtype") and answer.shape == ():
            answer = answer.item()
        if not isinstance(answer, Real) or math.isnan(answer):
            hint = " Does every path through it end with return?" if answer is None else ""
            raise BeanError(
                f"{self._rate_name} must return a number, but gave {show(answer)} for {flip}.{hint}"
            )
        return float(answer)

    def __repr__(self) -> str:
        memory = [] if self.memory is None else [f"memory={self.memory}"]
        name = getattr(self.rate, "__name__", None) or show(self.rate)
        return f"Rated({', '.join([name, *map(show, self.weights), *memory])})"
