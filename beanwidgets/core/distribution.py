"""A sample space that can be questioned."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import diagrams, events
from .chance import Chance, Step
from .checks import friendly, weight_of
from .display import Html, bar, percent, table
from .errors import BeanError, show

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Number = Fraction | float


class Distribution:
    """Values with their chances, from `{value: weight}`. Exact unless a weight is a float.

    `stages` names the parts of tuple values. `read` turns what a user types for a value into its
    standard form, or refuses it. `totals` gives each stage's natural denominator, for trees.
    """

    @friendly
    def __init__(
        self,
        weights: Mapping[Any, Any],
        title: str = "",
        stages: Sequence[str] = (),
        read: Callable[[Any], Any] | None = None,
        totals: Sequence[int] = (),
    ) -> None:
        if not isinstance(weights, Mapping):
            raise BeanError('A Distribution needs {value: weight}, such as {"a": 1, "b": 2}.')
        self.exact = not any(isinstance(weight, float) for weight in weights.values())
        self._weights: dict[Any, Any] = {}
        for value, weight in weights.items():
            if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
                weight = weight_of(weight, f"The weight of {show(value)}")
            if isinstance(weight, Fraction) and weight.denominator == 1:
                weight = weight.numerator
            if weight:
                self._weights[value] = weight
        if not self._weights:
            raise BeanError("A Distribution needs at least one value with a weight above 0.")
        if not self.exact:
            self._weights = _within_range(self._weights)
        self.total_weight = self._sum(list(self._weights.values()))
        self.title, self.stages, self._read, self._totals = title, tuple(stages), read, totals

    def _sum(self, terms: list[Any]) -> Any:
        return sum(terms) if self.exact else math.fsum(terms)

    def _share(self, weight: Any) -> Number:
        return (
            Fraction(weight, self.total_weight) if self.exact else float(weight / self.total_weight)
        )

    def _test(self, event: object) -> events.Test:
        return events.test_for(event, self._weights, self._read)

    def items(self) -> list[tuple[Any, Number]]:
        """Each value with its chance."""
        return [(value, self._share(weight)) for value, weight in self._weights.items()]

    @friendly
    def prob(self, event: object) -> Number:
        """The chance of a value, of any value in a collection, or that a predicate is true."""
        test = self._test(event)
        hits = [weight for value, weight in self._weights.items() if test(value)]
        chance = self._share(self._sum(hits))
        if not self.exact:
            return chance
        counted = f"{len(hits)} of {len(self)} outcomes"
        if len(set(self._weights.values())) == 1:
            step = Step(f"{counted}, all equally likely", f"{len(hits)}/{len(self)}")
            return Chance(chance, question=self.title, working=[step], counted=counted)
        groups = {weight: hits.count(weight) for weight in dict.fromkeys(hits)}
        terms = [f"{f'{n} × ' if n > 1 else ''}{self._share(w)}" for w, n in groups.items()]
        shown = " + ".join(terms if len(terms) <= 8 else [*terms[:8], "…"]) or "0"
        return Chance(chance, question=self.title, working=[Step(f"Add up {counted}", shown)])

    @friendly
    def given(self, predicate: object) -> Distribution:
        """The distribution once the predicate is known to be true."""
        test = self._test(predicate)
        kept = {value: weight for value, weight in self._weights.items() if test(value)}
        if not kept:
            raise BeanError(
                "That condition is impossible here: no outcome meets it, so there is nothing "
                "to share the chance among. Check the condition against .items()."
            )
        title = f"{self.title} Given a condition.".strip()
        return Distribution(kept, title, self.stages, self._read)

    @friendly
    def map(self, f: Callable[[Any], Any]) -> Distribution:
        """The distribution of `f(value)`."""
        if not callable(f):
            raise BeanError(f"map needs a function, such as lambda v: v[0], not {show(f)}.")
        weights: dict[Any, Any] = {}
        for value, weight in self._weights.items():
            result = events.call(f, value)
            try:
                weights[result] = weights.get(result, 0) + weight
            except TypeError:
                raise BeanError(
                    f"map's function returned {show(result)}, which can change. "
                    "Return a number, text, a tuple or a frozenset."
                ) from None
        if all(isinstance(value, numbers.Real) for value in weights):
            weights = dict(sorted(weights.items()))
        return Distribution(weights)

    def _numbers(self) -> list[tuple[Any, Number]]:
        for value in self._weights:
            if not isinstance(value, numbers.Real):
                raise BeanError(
                    f"That needs numbers, and these outcomes are like {show(value)}. Turn them "
                    'into numbers first, for example .map(lambda v: v.count("red")).'
                )
        return self.items()

    def mean(self) -> Number:
        """The expected value."""
        result: Number = self._sum([value * chance for value, chance in self._numbers()])
        return result

    def variance(self) -> Number:
        mean = self.mean()
        result: Number = self._sum([(value - mean) ** 2 * p for value, p in self._numbers()])
        return result

    def sd(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance())

    @friendly
    def cdf(self, x: float) -> Number:
        """The chance of a value of at most `x`."""
        self._numbers()
        if not isinstance(x, numbers.Real):
            raise BeanError(f"cdf needs a number, such as 10, not {show(x)}.")
        return self.prob(lambda value: value <= x)

    @friendly
    def table(self, event: Any = None, axes: tuple[int, int] = (0, 1)) -> Html:
        """The two-way grid of two stages, with `event` highlighted."""
        return diagrams.grid(self, None if event is None else self._test(event), axes)

    @friendly
    def tree(self, event: object = None) -> Html:
        """The tree diagram, with the paths of `event` highlighted."""
        return diagrams.tree(self, None if event is None else self._test(event), self._totals)

    @friendly
    def venn(self, a: object, b: object, labels: tuple[str, str] | None = None) -> Html:
        """Two events, their overlap and the addition rule."""
        names = labels or (_label(a, "A"), _label(b, "B"))
        if not isinstance(names, tuple | list) or len(names) != 2:
            raise BeanError('labels must be two names, such as ("red", "wild").')
        return diagrams.venn(self, self._test(a), self._test(b), names)

    @friendly
    def plot(self, ax: Axes | None = None) -> Axes:
        """Labelled bars."""
        from .plots import distribution_bars

        return distribution_bars(self, ax)

    def to_frame(self) -> Any:
        """A pandas DataFrame with `value`, `chance` (exact where it can be) and `decimal`."""
        from .frames import pd

        rows = [(value, chance, float(chance)) for value, chance in self.items()]
        return pd.DataFrame(rows, columns=["value", "chance", "decimal"])

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and dict(self.items()) == dict(other.items())

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        first = ", ".join(f"{v!r}: {diagrams.number(p)}" for v, p in self.items()[:6])
        return f"Distribution({{{first}{', ...' if len(self) > 6 else ''}}})"

    def _repr_html_(self) -> str:
        items = self.items()
        rows = [(diagrams.label(v), diagrams.number(p), percent(p), bar(p)) for v, p in items[:40]]
        cut = " The first 40 are shown; .to_frame() has all." if len(items) > 40 else ""
        caption = f"{self.title} {len(items):,} outcomes.{cut}".strip()
        return table(
            [", ".join(self.stages) or "Value", "Chance", "", ""], rows, caption
        )._repr_html_()


def _within_range(weights: dict[Any, Any]) -> dict[Any, Any]:
    """The same proportions, small enough to add up as floats."""
    excess = int(max(weights.values())).bit_length() - 900
    if excess <= 0:
        return weights
    return {value: float(Fraction(weight) / 2**excess) for value, weight in weights.items()}


def _label(event: object, default: str) -> str:
    name = getattr(event, "__name__", "<lambda>")
    return default if name == "<lambda>" else name.replace("_", " ")
