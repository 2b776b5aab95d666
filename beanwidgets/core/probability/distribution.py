"""A sample space that can be questioned, and combined with others."""

from __future__ import annotations

import math
import numbers
import operator
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Any, NoReturn

from ..arguments import (
    as_int,
    chance_of,
    explain_bad_call,
    flag,
    is_flag,
    items_of,
    weight_of,
    whole,
    whole_weights,
)
from ..display import diagrams
from ..display.diagrams import number
from ..display.html import Html, Printer, join
from ..errors import BadArgument, BeanError, count, show, unknown, warn
from ..interrupts import uninterrupted
from ..random import read_seed
from ..text.rounding import decimal
from ..text.words import joined, numeric, sentences, tr, tr_plural
from . import algebra, families, pools, tails, user_events, workings
from .bayes import Update
from .chance import Chance, Endless, Step
from .outcomes import Vocabulary, can_hash, has_parts, in_sorted_order, same_number
from .types import Number, Outcome, Weight

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

MAX_SAMPLE = 10_000_000
#: Chances in floats that differ by less than this share are taken to be equal.
_ROUNDING = 1e-12


class Distribution:
    """Values with their chances, from `{value: weight}`. Exact unless a weight is a float.

    The items of a list are equally likely.

    Weights that look like chances, and do not add up to 1, get a warning unless `as_weights`.
    `stages` names the parts of tuple values. `totals` gives each stage's natural denominator, for
    trees. `vocabulary` knows the values that have no chance.
    """

    #: How it was found, where a game worked it out. What is made from it says so too.
    method = ""
    #: How its chances follow from those that it was made from.
    working = ""
    #: For a geometric wait, its chance, from which more of its tail can be listed.
    _chance_each_try: Fraction | None = None

    @explain_bad_call
    def __init__(
        self,
        weights: Mapping[Outcome, Weight] | Iterable[Outcome],
        title: str = "",
        stages: Sequence[str] = (),
        *,
        totals: Sequence[int] = (),
        vocabulary: Vocabulary | None = None,
        as_weights: bool = False,
    ) -> None:
        if not isinstance(weights, Mapping):
            weights = _equally_likely(weights)
        self.exact = not any(isinstance(weight, float) for weight in weights.values())
        self._weights: dict[Outcome, Weight] = {}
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
        self.title, self.stages, self._totals = title, tuple(stages), totals
        #: Where an endless tail was cut: the values next to the cut.
        self.edge: tails.Edge = {}
        # A Counter is usually of a sample, which may have missed some values.
        known = vocabulary or Vocabulary(incomplete=isinstance(weights, Counter))
        self.vocabulary = known.without(value for value in weights if value not in self._weights)
        if not as_weights and _look_like_chances(self._weights.values(), self.total_weight):
            self.method = tr(
                "The numbers given add up to {total_weight}, not 1. They were taken as "
                "weights, so each was divided by that.",
                total_weight=decimal(self.total_weight, 9),
            )
            warn(f"{self.method} If they are chances, check them. If not, add as_weights=True.")

    # The usual families

    @staticmethod
    @explain_bad_call
    def die(sides: int = 6) -> Distribution:
        """A fair die, numbered from 1."""
        sides = whole(sides, "sides", 1, algebra.MAX_OUTCOMES)
        faces = dict.fromkeys(range(1, sides + 1), 1)
        return Distribution(
            faces,
            tr_plural("A fair die with {n} side.", "A fair die with {n} sides.", sides),
            [tr("Roll")],
        )

    @staticmethod
    @explain_bad_call
    def binomial(n: int, p: Number) -> Distribution:
        """The number of successes in `n` independent tries, each with chance `p`."""
        n, chance = whole(n, "n, the number of tries,", 0, 10**7), chance_of(p, "p, the chance,")
        successes = Distribution({0: 1 - chance, 1: chance}).sum_of(n)
        title = tr_plural(
            "Successes in {n} try, each with chance {chance}.",
            "Successes in {n} tries, each with chance {chance}.",
            n,
            chance=number(chance),
        )
        found = Distribution(successes.weights(), title, [tr("Successes")])
        return _worked_out(found, workings.binomial(n, chance))

    @staticmethod
    @explain_bad_call
    def geometric(p: Number) -> Distribution:
        """The tries up to and including the first success. Cut where the tail is under 1e-12."""
        chance = chance_of(p, "p, the chance,")
        title = tr(
            "Tries until the first success, each with chance {chance}.", chance=number(chance)
        )
        found = Distribution(families.geometric(chance), title, [tr("Tries")])
        if chance < 1:
            found.edge, found._chance_each_try = tails.of_a_wait(found.weights()), chance
        return _worked_out(found, workings.geometric(chance))

    @staticmethod
    @explain_bad_call
    def urn(counts: Mapping[Outcome, int], draws: int, replace: bool = False) -> Distribution:
        """Draws from {kind: count}, as tuples in the order drawn."""
        kinds, draws = families.read_urn(counts), whole(draws, "draws", 1, families.MAX_DRAWS)
        size = sum(kinds.values())
        if flag(replace, "replace"):
            weights, totals = algebra.repeat(kinds, draws, "The urn"), [size] * draws
            title = tr_plural(
                "{n} draw from {size}, with replacement.",
                "{n} draws from {size}, with replacement.",
                draws,
                size=numeric(size, ","),
            )
        else:
            weights = families.without_replacement(kinds, draws)
            totals = [size - gone for gone in range(draws)]
            title = tr_plural(
                "{n} draw from {size}, without replacement.",
                "{n} draws from {size}, without replacement.",
                draws,
                size=numeric(size, ","),
            )
        stages, known = (
            _numbered(tr("Draw"), draws),
            Vocabulary().without(counts.keys() - kinds.keys()),
        )
        return Distribution(
            weights, title, stages, totals=totals, vocabulary=Vocabulary.combining([known])
        )

    @staticmethod
    @explain_bad_call
    def hand(counts: Mapping[Outcome, int], draws: int) -> Distribution:
        """Draws from {kind: count} without replacement, in no order: sorted tuples."""
        kinds, draws = families.read_urn(counts), whole(draws, "draws", 1, pools.MAX_DRAWS)
        size = numeric(sum(kinds.values()), ",")
        title = tr("A hand of {draws} from {size}, in no order.", draws=draws, size=size)
        known = Vocabulary.combining([Vocabulary().without(counts.keys() - kinds.keys())])
        found = Distribution(
            pools.hand(kinds, draws),
            title,
            vocabulary=known._replace(unordered=True),
            as_weights=True,
        )
        return _worked_out(found, workings.hand(sum(kinds.values()), draws))

    @staticmethod
    @explain_bad_call
    def wait(counts: Mapping[Outcome, int], until: Outcome) -> Distribution:
        """Draws from {kind: count}, without replacement, up to and including the first `until`."""
        kinds = families.read_urn(counts)
        if not can_hash(until) or until not in kinds:
            raise BeanError(unknown("kind in the urn called", until, map(str, kinds)))
        wanted, size = kinds[until], sum(kinds.values())
        title = tr("Draws until the first success, without replacement.")
        found = Distribution(families.wait_without_replacement(wanted, size), title, [tr("Tries")])
        return _worked_out(found, workings.wait(wanted, size))

    # Questions

    def _sum(self, terms: list[Any]) -> Any:
        return sum(terms) if self.exact else math.fsum(terms)

    def _share(self, weight: Weight) -> Number:
        return (
            Fraction(weight, self.total_weight) if self.exact else float(weight / self.total_weight)
        )

    def _test(self, event: object) -> user_events.Test:
        return user_events.test_for(event, self._weights, self.vocabulary)

    def items(self) -> list[tuple[Outcome, Number]]:
        """Each value with its chance."""
        return [(value, self._share(weight)) for value, weight in self._weights.items()]

    def weights(self) -> dict[Outcome, Weight]:
        """{value: weight}: whole numbers if it is exact, and otherwise floats that add up to 1."""
        if not self.exact:
            return dict(self.items())
        if all(isinstance(weight, int) for weight in self._weights.values()):
            return dict(self._weights)
        return dict(zip(self, whole_weights(self._weights.values()), strict=True))

    @explain_bad_call
    def prob(self, event: object) -> Number:
        """The chance of a value, of any value in a collection, or that a predicate is true."""
        test = self._test(event)
        hits = [weight for value, weight in self._weights.items() if test(value)]
        chance = self._share(self._sum(hits))
        if not self.exact:
            return chance
        counted = tr_plural(
            "{hits} of {n} outcome", "{hits} of {n} outcomes", len(self), hits=len(hits)
        )
        if len(set(self._weights.values())) == 1:
            step = Step(
                tr("{counted}, all equally likely", counted=counted), f"{len(hits)}/{len(self)}"
            )
            return Chance(chance, question=self.title, working=[step], counted=counted)
        groups = [(number(self._share(w)), n) for w, n in islice(Counter(hits).items(), 9)]
        terms = [f"{n} × {share}" if n > 1 else share for share, n in groups]
        shown = " + ".join(terms if len(terms) <= 8 else [*terms[:8], "…"]) or "0"
        return Chance(
            chance,
            question=self.title,
            working=[Step(tr("Add up {counted}", counted=counted), shown)],
        )

    @explain_bad_call
    def given(self, predicate: object) -> Distribution:
        """The distribution once the predicate is known to be true."""
        test = self._test(predicate)
        kept = {value: weight for value, weight in self._weights.items() if test(value)}
        if self._chance_each_try and sum(kept.values()) < 1e-3:
            further = self._derived(
                families.geometric(self._chance_each_try, tails.TAIL**3), self.title, self.stages
            )
            further.edge = tails.of_a_longer_wait(further.weights())
            return further.given(predicate)
        if not kept and self.edge:
            raise BeanError(
                "No listed outcome meets that condition. The list stops where the chance that is "
                "left is tiny, so any rarer outcome is out of reach."
            )
        if not kept:
            raise BeanError(
                "That condition is impossible here: no outcome meets it, so there is nothing "
                "to share the chance among. Check the condition against .items()."
            )
        # A list of values names all that it means, so it leaves no tail.
        edge = self.edge if callable(predicate) or isinstance(predicate, range) else {}
        tails.check(edge, kept, "That condition")
        found = self._derived(kept, sentences(self.title, tr("Given a condition.")), self.stages)
        found.vocabulary = self.vocabulary.without(value for value in self if value not in kept)
        found.edge = {value: share for value, share in edge.items() if value in kept}
        return found

    @explain_bad_call
    def map(self, f: Callable[[Outcome], Any]) -> Distribution:
        """The distribution of `f(value)`."""
        if not callable(f):
            raise BeanError(f"map needs a function, such as lambda v: v[0], not {show(f)}.")
        found = self._mapped(lambda value: _without_noise(user_events.call(f, value)))
        # Nobody knows what f would have made of the values that were ruled out.
        if self.vocabulary.ruled_out or self.vocabulary.words:
            found.vocabulary = found.vocabulary._replace(incomplete=True)
        return found

    def _mapped(self, f: Callable[[Outcome], Any]) -> Distribution:
        weights: dict[Outcome, Weight] = {}
        in_edge: dict[Outcome, float] = {}
        for value, weight in self._weights.items():
            result = f(value)
            try:
                weights[result] = weights.get(result, 0) + weight
            except TypeError:
                raise BeanError(
                    f"map's function returned {show(result)}, which can change. "
                    "Return a number, text, a tuple or a frozenset."
                ) from None
            if value in self.edge:
                in_edge[result] = in_edge.get(result, 0) + weight * self.edge[value]
        if all(isinstance(value, numbers.Real) for value in weights):
            weights = dict(sorted(weights.items()))
        found = self._derived(weights)
        found.edge = {result: weight / weights[result] for result, weight in in_edge.items()}
        return found

    def _derived(
        self,
        weights: Mapping[Outcome, Weight],
        title: str = "",
        stages: Sequence[str] = (),
        totals: Sequence[int] = (),
        others: Iterable[Distribution] = (),
    ) -> Distribution:
        """A distribution made from this one and `others`. If they are sampled, it says so too."""
        sources = [self, *others]
        known = Vocabulary.combining([source.vocabulary for source in sources])
        made = Distribution(
            weights, title, stages, totals=totals, vocabulary=known, as_weights=True
        )
        made.method = sentences(*dict.fromkeys(source.method for source in sources))
        return made

    def _edge_chance(self) -> float:
        return tails.size(self.edge, self._weights) / self.total_weight if self.edge else 0.0

    def _numbers(self) -> dict[Outcome, Weight]:
        for value in self._weights:
            if not isinstance(value, numbers.Real) or value != value:
                raise BeanError(
                    f"That needs numbers, and these outcomes are like {show(value)}. Turn them "
                    'into numbers first, for example .map(lambda v: v.count("red")).'
                )
        return self._weights

    def _mean_of(self, f: Callable[[Outcome], Any]) -> Number:
        if not self.exact:
            by_value = {value: f(value) * chance for value, chance in self.items()}
            tails.check(self.edge, by_value, "That figure")
            return math.fsum(by_value.values())
        terms = [(f(value), weight) for value, weight in self._weights.items()]
        if all(isinstance(term, int | Fraction) for term, _ in terms):
            return Fraction(sum(term * weight for term, weight in terms), self.total_weight)
        mean: Number = sum(term * self._share(weight) for term, weight in terms)
        return mean

    def _endless(self, what: str) -> Endless | None:
        if math.inf in self._numbers():
            return Endless(what, self._share(self._weights[math.inf]), self._if_it_happens(what))
        return None

    def _if_it_happens(self, what: str) -> Number | None:
        """The mean, variance or standard deviation of the finite values, if there are any."""
        weights = {value: w for value, w in self._weights.items() if value != math.inf}
        if not weights:
            return None
        finite = self._derived(weights)
        return {"mean": finite.mean, "variance": finite.variance}.get(what, finite.sd)()

    def mean(self) -> Number:
        """The expected value."""
        return self._endless("mean") or self._mean_of(lambda value: value)

    def variance(self) -> Number:
        if endless := self._endless("variance"):
            return endless
        mean = self.mean()
        if isinstance(mean, Fraction):
            return self._mean_of(lambda value: algebra.exact_value(value) ** 2) - mean**2
        return self._mean_of(lambda value: (value - mean) ** 2)

    def sd(self) -> float:
        """The standard deviation."""
        return self._endless("standard deviation") or math.sqrt(self.variance())

    @explain_bad_call
    def cdf(self, x: float) -> Number:
        """The chance of a value of at most `x`."""
        self._numbers()
        if not isinstance(x, numbers.Real) or is_flag(x) or x != x:
            raise BeanError(f"cdf needs a number, such as 10, not {show(x)}.")
        return self.prob(lambda value: value <= x or same_number(value, x))

    @explain_bad_call
    def quantile(self, q: Number) -> Any:
        """The least value whose `cdf` is at least `q`. The median is `quantile(0.5)`."""
        share, values = chance_of(q, "q, the share,"), sorted(self._numbers())
        wanted = share * self.total_weight
        if not self.exact and share < 1:
            wanted *= 1 - _ROUNDING
        reached = accumulate(self._weights[value] for value in values)
        enough = (v for v, so_far in zip(values, reached, strict=True) if so_far >= wanted)
        found = values[-1] if share == 1 else next(enough, values[-1])
        if self.edge.get(found) == 1:
            tails.refuse("That quantile")
        return found

    def median(self) -> Any:
        """`quantile(0.5)`. Of two middle values it is the lower."""
        return self.quantile(Fraction(1, 2))

    def modes(self) -> tuple[Outcome, ...]:
        """The likeliest values."""
        most = max(self._weights.values())
        enough = most if self.exact else most * (1 - _ROUNDING)
        return tuple(in_sorted_order(v for v, weight in self._weights.items() if weight >= enough))

    @explain_bad_call
    def sample(self, n: int, seed: int | str | None = None) -> list[Any]:
        """A list of `n` independent draws. The same seed gives the same list."""
        n = whole(n, "n, the number of draws,", 0, MAX_SAMPLE)
        chances = algebra.in_floats(self.weights())
        return random.Random(read_seed(seed)).choices(list(chances), list(chances.values()), k=n)

    # Arithmetic

    @explain_bad_call
    def plus(self, x: Number | Distribution) -> Distribution:
        """Add a number, or an independent draw from a distribution."""
        return self._combined("plus", x, operator.add)

    @explain_bad_call
    def minus(self, x: Number | Distribution) -> Distribution:
        """Take away a number, or an independent draw from a distribution."""
        return self._combined("minus", x, operator.sub)

    @explain_bad_call
    def times(self, x: Number | Distribution) -> Distribution:
        """Multiply by a number, or by an independent draw from a distribution."""
        return self._combined("times", x, operator.mul)

    def _combined(self, call: str, x: object, operation: algebra.Operation) -> Distribution:
        if isinstance(x, numbers.Real) and not isinstance(x, bool) and x == x:
            x = Distribution({x: 1})
        if not isinstance(x, Distribution):
            raise BeanError(f"{call} needs a number or a Distribution, not {show(x)}.")
        weights = algebra.combine(call, self._number_weights(), x._number_weights(), operation)
        found = self._derived(weights, others=[x])
        if edge_chance := self._edge_chance() + x._edge_chance():
            found.edge = tails.of_a_result(found.weights(), edge_chance)
        return _worked_out(found, workings.PAIRS if len(x) > 1 else "")

    def _number_weights(self) -> dict[Outcome, Weight]:
        self._numbers()
        return self.weights()

    @explain_bad_call
    def sum_of(self, n: int) -> Distribution:
        """The total of `n` independent draws."""
        n = whole(n, "n, the number of draws,", 0, 10**7)
        totals = algebra.sum_of(self._number_weights(), n)
        title = tr_plural(
            "The total of {n} independent draw.", "The total of {n} independent draws.", n
        )
        found = self._derived(totals, title, [tr("Total")])
        if self.edge:
            found.edge = tails.of_a_result(found.weights(), n * self._edge_chance())
        return _worked_out(found, workings.total(self.weights(), n) if n > 1 else "")

    @explain_bad_call
    def mean_of(self, n: int) -> Distribution:
        """The mean of `n` independent draws."""
        n = whole(n, "n, the number of draws,", 1, 10**7)
        totals = self.sum_of(n)
        found = totals.times(Fraction(1, n))
        found.stages = (tr("Mean"),)
        found.title = tr_plural(
            "The mean of {n} independent draw.", "The mean of {n} independent draws.", n
        )
        return _worked_out(found, sentences(totals.working, workings.mean(n)))

    @explain_bad_call
    def highest(self, k: int, of: int) -> Distribution:
        """The total of the `k` highest of `of` independent draws."""
        return self._best(k, of, highest=True)

    @explain_bad_call
    def lowest(self, k: int, of: int) -> Distribution:
        """The total of the `k` lowest of `of` independent draws."""
        return self._best(k, of, highest=False)

    def _best(self, k: int, of: int, *, highest: bool) -> Distribution:
        n = whole(of, "of, the number of draws,", 1, pools.MAX_DRAWS)
        k = whole(k, "k, the number that are kept,", 1, n)
        if k == n:
            return self.sum_of(n)
        totals = pools.total_of_best(self._number_weights(), k, n, highest=highest)
        title = (
            tr("The total of the highest {k} of {draws} draws.", k=k, draws=n)
            if highest
            else tr("The total of the lowest {k} of {draws} draws.", k=k, draws=n)
        )
        found = self._derived(totals, title, [tr("Total")])
        if self.edge:
            found.edge = tails.of_a_result(found.weights(), n * self._edge_chance())
        return _worked_out(found, workings.BEST)

    def _no_operators(self, other: object) -> NoReturn:
        raise BadArgument(
            "Distributions have no + - * or /, because d + d could mean two things. For two "
            "independent draws, write d.plus(d). For one draw doubled, write d.times(2). There is "
            "also d.minus(x), and d.sum_of(n) for the total of many."
        )

    def _no_order(self, other: object) -> NoReturn:
        raise BadArgument(
            "A Distribution is not one number, so it cannot be compared with < or >. For the "
            "chance of more than 3, write d.prob(lambda value: value > 3)."
        )

    __lt__ = __le__ = __gt__ = __ge__ = _no_order
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _no_operators
    __truediv__ = __rtruediv__ = __matmul__ = __rmatmul__ = __pow__ = _no_operators

    # Several stages

    @explain_bad_call
    def repeat(self, n: int) -> Distribution:
        """Tuples of `n` independent draws."""
        n = whole(n, "n, the number of draws,", 1, 10**18)
        weights = algebra.repeat(self.weights(), n, f"repeat({n})")
        title, stages = f"{count(n, 'independent draw')}.", _numbered(self._name(tr("Draw")), n)
        draws = self._derived(weights, title, stages, [self._natural_total()] * n)
        if self.edge:
            draws.edge = tails.of_tuples(draws, lambda value: [self.edge] * n)
        return draws

    @explain_bad_call
    def pool(self, n: int) -> Distribution:
        """`n` independent draws in no order, as sorted tuples. An event may be in any order."""
        n = whole(n, "n, the number of draws,", 1, pools.MAX_DRAWS)
        title = tr_plural(
            "{n} independent draw, in no order.", "{n} independent draws, in no order.", n
        )
        draws = self._derived(pools.pool(self.weights(), n), title)
        draws.vocabulary = draws.vocabulary._replace(unordered=True)
        if self.edge:
            draws.edge = tails.of_tuples(draws, lambda value: [self.edge] * n)
        return _worked_out(draws, workings.POOL)

    @explain_bad_call
    def joint(self, other: Distribution) -> Distribution:
        """Pairs of one draw from this, and an independent one from `other`."""
        if not isinstance(other, Distribution):
            raise BeanError(f"joint needs another Distribution, not {show(other)}.")
        weights = algebra.joint(self.weights(), other.weights())
        stages = [self._name(tr("First")), other._name(tr("Second"))]
        if stages[0] == stages[1]:
            stages = _numbered(stages[0], 2)
        totals = [self._natural_total(), other._natural_total()]
        pairs = self._derived(weights, tr("Two independent draws."), stages, totals, [other])
        if self.edge or other.edge:
            pairs.edge = tails.of_tuples(pairs, lambda value: [self.edge, other.edge])
        return pairs

    @explain_bad_call
    def then(self, f: Callable[[Outcome], Distribution]) -> Distribution:
        """Pairs from two stages, where `f(value)` is the distribution of the second."""
        if not callable(f):
            raise BeanError(
                f"then needs a function, such as lambda sides: bw.Distribution.die(sides), not "
                f"{show(f)}. For a second stage that is always the same, use joint."
            )
        seconds, size = {}, 0
        for value in self:
            second = user_events.call(f, value)
            if not isinstance(second, Distribution | Mapping):
                raise BeanError(
                    f"then's function gave {show(second)} for {show(value)}. It must give the "
                    "second stage as a Distribution. For a single result, use map."
                )
            seconds[value] = second if isinstance(second, Distribution) else Distribution(second)
            size += len(second)
            algebra.check_size("then", size, 2)
        weights = algebra.two_stages(self.weights(), {v: d.weights() for v, d in seconds.items()})
        stages, totals = [self._name(tr("First")), tr("Then")], [self._natural_total()]
        pairs = self._derived(weights, tr("Two stages."), stages, totals, seconds.values())
        if self.edge or any(second.edge for second in seconds.values()):
            pairs.edge = tails.of_tuples(pairs, lambda value: [self.edge, seconds[value[0]].edge])
        return pairs

    def _name(self, otherwise: str) -> str:
        return self.stages[0] if len(self.stages) == 1 else otherwise

    def _natural_total(self) -> int:
        return self.total_weight if isinstance(self.total_weight, int) else 0

    def _part(self, i: object) -> int:
        """The place in each tuple, from its number or its stage's name."""
        for value in self:
            if not isinstance(value, tuple) or not value:
                raise BeanError(
                    f"That needs outcomes with parts, and these are like {show(value)}. Make "
                    "tuples first, with joint, repeat, then or map."
                )
        if isinstance(i, str) and self.stages:
            if i not in self.stages:
                raise BeanError(unknown("stage", i, self.stages))
            return self.stages.index(i)
        parts, place = min(map(len, self)), as_int(i)
        if place is None or not -parts <= place < parts:
            raise BeanError(f"There is no part {show(i)}. Parts count from 0 to {parts - 1}.")
        return place

    @explain_bad_call
    def marginal(self, i: int | str) -> Distribution:
        """The distribution of one part of each tuple, by its place from 0 or its stage's name."""
        place = self._part(i)
        part = self._mapped(operator.itemgetter(place))
        if -len(self.stages) <= place < len(self.stages):
            part.stages = (self.stages[place],)
        return part

    @explain_bad_call
    def covariance(self, i: int | str = 0, j: int | str = 1) -> Number:
        """Of two parts of each tuple."""
        first, second = self._part(i), self._part(j)
        a, b = self.marginal(first).mean(), self.marginal(second).mean()
        if math.inf in (abs(a), abs(b)):
            raise BeanError(
                "One part can be infinite, so there is no covariance. Leave those outcomes out "
                "first, with .given(lambda v: math.inf not in v)."
            )
        return self._mean_of(lambda value: (value[first] - a) * (value[second] - b))

    @explain_bad_call
    def correlation(self, i: int | str = 0, j: int | str = 1) -> float:
        """The covariance over both standard deviations: from -1 to 1."""
        covariance, a, b = self.covariance(i, j), self.marginal(i), self.marginal(j)
        if len(a) == 1 or len(b) == 1:
            raise BeanError(
                "One part never varies, so there is no correlation. Their covariance is 0."
            )
        squared = covariance**2 / (a.variance() * b.variance())
        return math.copysign(math.sqrt(min(squared, 1)), covariance)

    @explain_bad_call
    def independent(self, a: object, b: object) -> bool:
        """Whether P(a and b) = P(a) × P(b), for two events."""
        in_a, in_b = self._test(a), self._test(b)
        both = self.prob(lambda value: in_a(value) and in_b(value))
        product = self.prob(in_a) * self.prob(in_b)
        return both == product if self.exact else math.isclose(both, product, rel_tol=1e-9)

    @explain_bad_call
    def update(
        self, likelihood: Callable[[Outcome], Number] | Mapping[Outcome, Number]
    ) -> Posterior:
        """Bayes' rule. `likelihood(value)` is the chance of what was seen, if that value is so."""
        return Posterior(self, likelihood)

    # Pictures, and other libraries

    @explain_bad_call
    def table(self, event: Any = None, axes: tuple[int, int] = (0, 1)) -> Html:
        """The two-way grid of two stages, with `event` highlighted."""
        return diagrams.grid(self, None if event is None else self._test(event), axes)

    @explain_bad_call
    def tree(self, event: object = None) -> Html:
        """The tree diagram, with the paths of `event` highlighted."""
        return diagrams.tree(self, None if event is None else self._test(event), self._totals)

    @explain_bad_call
    def venn(self, a: object, b: object, labels: tuple[str, str] | None = None) -> Html:
        """Two events, their overlap and the addition rule."""
        names = labels or (_label(a, "A"), _label(b, "B"))
        if not isinstance(names, tuple | list) or len(names) != 2:
            raise BeanError('labels must be two names, such as ("red", "wild").')
        return diagrams.venn(self, self._test(a), self._test(b), names)

    @explain_bad_call
    def plot(
        self,
        ax: Axes | None = None,
        *,
        simulated: Distribution | Iterable[Outcome] | None = None,
        normal: bool = False,
    ) -> Axes:
        """Labelled bars. `simulated` lays a distribution, or a list of results, over them.

        `normal` adds the normal curve with the same mean and standard deviation.
        """
        from ..display.bar_charts import distribution_bars

        if simulated is not None and not isinstance(simulated, Distribution):
            simulated = counted(simulated, "simulated")
        return distribution_bars(self, ax, simulated, normal=flag(normal, "normal"))

    def to_scipy(self) -> Any:
        """A frozen SciPy distribution, with `pmf`, `cdf`, `rvs` and the rest."""
        chances = algebra.in_floats(self._number_weights())
        if not all(map(math.isfinite, chances)):
            raise BeanError(
                "SciPy has no place for an infinite value. Leave it out first, with "
                ".given(math.isfinite)."
            )
        with uninterrupted():
            from scipy.stats import rv_discrete

        values = [v if isinstance(v, int) and abs(v) < 2**62 else float(v) for v in chances]
        return rv_discrete(values=(values, list(chances.values()))).freeze()

    def to_frame(self) -> DataFrame:
        """A pandas DataFrame with `value`, `chance` (exact where it can be) and `decimal`."""
        from ..display.frames import pd

        rows = [(value, chance, float(chance)) for value, chance in self.items()]
        return pd.DataFrame(rows, columns=["value", "chance", "decimal"])

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and dict(self.items()) == dict(other.items())

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    @property
    def caveat(self) -> str:
        """What a reader should know of these chances. Empty if they are plain fractions."""
        return self.method or ("" if self.exact else tr("The chances are decimals, not fractions."))

    def __repr__(self) -> str:
        first = islice(self._weights.items(), 6)
        shown = ", ".join(f"{value!r}: {number(self._share(weight))}" for value, weight in first)
        return f"Distribution({{{shown}{', ...' if len(self) > 6 else ''}}})"

    def explain(self) -> str:
        """How it was found, and its table, as plain text."""
        return diagrams.summary_text(self)

    def _repr_html_(self) -> str:
        return diagrams.summary(self)._repr_html_()


class Posterior(Distribution):
    """What to believe after the evidence. `evidence` is the chance that it had, beforehand."""

    def __init__(self, prior: Distribution, likelihood: object) -> None:
        update = self._update = Update(dict(prior.items()), likelihood, prior.edge)
        self.prior, self.likelihood, self.evidence = prior, update.likelihood, update.evidence
        title, known = tr("After the evidence."), prior.vocabulary
        super().__init__(update.products, title, prior.stages, vocabulary=known, as_weights=True)
        self.method, self.edge = prior.method, prior.edge

    @explain_bad_call
    def table(self, event: object = None, axes: tuple[int, int] | None = None) -> Html:
        """Prior, likelihood and posterior. With an `event` or `axes`, the posterior's own grid."""
        if event is not None or axes is not None:
            return super().table(event, axes or (0, 1))
        return self._update.table(dict(self.items()), diagrams.heading(self), self.caveat)

    @explain_bad_call
    def tree(self, event: object = None) -> Html:
        """The same sum in natural frequencies. With an `event`, the posterior's own tree."""
        return self._update.tree() if event is None else super().tree(event)

    def explain(self) -> str:
        """The table, as plain text."""
        return self._update.explain(dict(self.items()))

    def _repr_html_(self) -> str:
        return join(self.table(), self.tree())._repr_html_()

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(self.explain() if len(printer.stack) <= 1 else repr(self))


def counted(results: object, what: str) -> Distribution:
    """The share of a list that each value has. These are estimates, so they are floats."""
    times = _times_each(results, what, "d.sample(1000)")
    return Distribution(Counter({value: float(n) for value, n in times.items()}))


def _equally_likely(items: object) -> dict[Outcome, int]:
    if not has_parts(items) or isinstance(items, Distribution):
        raise BeanError(
            'A Distribution needs {value: weight}, such as {"a": 1, "b": 2}, or a list of equally '
            "likely items, such as [1, 1, 2]."
        )
    if hasattr(items, "keys"):
        raise BeanError(
            "That could be values with their weights, or a list of items. For weights, such as "
            "value_counts(), give dict(series). For items, give list(series)."
        )
    return _times_each(items, "The list", "[1, 1, 2]")


def _times_each(results: object, what: str, example: str) -> dict[Outcome, int]:
    listed = items_of(results, what, example, MAX_SAMPLE)
    if not listed:
        raise BeanError(f"{what} is empty. Give at least one result.")
    try:
        times = Counter(listed)
    except TypeError:
        raise BeanError(
            f"{what} holds a list, a set or a dict. Use numbers, text, tuples or frozensets."
        ) from None
    values = sorted(times) if all(isinstance(v, numbers.Real) for v in times) else times
    return {value: times[value] for value in values}


def _look_like_chances(weights: Collection[Any], total: Weight) -> bool:
    """Whether weights seem to be meant as chances, though they do not add up to 1."""
    return bool(min(weights) < 1 and max(weights) <= 1 and abs(total - 1) > 1e-9)


def _without_noise(value: Outcome) -> Any:
    """A float's last digits would make two outcomes of 0.1 + 0.2 and 0.3."""
    if type(value) is float and same_number(short := float(f"{value:.9g}"), value):
        return short
    return value


def _worked_out(found: Distribution, working: str) -> Distribution:
    found.working = working
    return found


def _numbered(name: str, n: int) -> list[str]:
    return [joined(" ", [name, place]) for place in range(1, n + 1)]


def _within_range(weights: dict[Outcome, Weight]) -> dict[Outcome, Weight]:
    """The same proportions, small enough to add up as floats."""
    excess = int(max(weights.values())).bit_length() - 900
    if excess <= 0:
        return weights
    return {value: float(Fraction(weight) / 2**excess) for value, weight in weights.items()}


def _label(event: object, default: str) -> str:
    name = getattr(event, "__name__", "<lambda>")
    return default if name == "<lambda>" else name.replace("_", " ")
