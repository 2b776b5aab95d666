"""Bayes' rule, with its table and its tree of natural frequencies."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..arguments import fraction_of, is_flag
from ..display import art, diagrams
from ..display.diagrams import label, number
from ..display.html import Html, bar, join, percent, table, tag
from ..display.trees import Branch, tree_picture
from ..errors import BeanError, show
from ..text.rounding import Rounded, decimal
from ..text.words import joined, numeric, sentences, tr
from . import algebra, tails, user_events
from .types import Number, Outcome, Weight

_MOST_ROWS, _MOST_BRANCHES = 40, 8
_MOST_CASES = 1_000_000


class Update:
    """One use of Bayes' rule. `products` is in proportion to the posterior."""

    def __init__(
        self, prior: Mapping[Outcome, Number], likelihood: object, edge: tails.Edge
    ) -> None:
        self.prior, self.likelihood = prior, _read_likelihoods(likelihood, prior)
        top = max(self.likelihood.values())
        if not top and edge:
            tails.refuse("That evidence")
        if not top:
            raise BeanError(
                "That evidence is impossible: its likelihood is 0 for every value, so there is "
                "nothing to share the chance among. Check the likelihood function, or add a value "
                "to the prior that could give what was seen."
            )
        # Scaled by the largest, so that tiny likelihoods are not lost when they are floats.
        scaled = {value: p * (self.likelihood[value] / top) for value, p in prior.items()}
        total = sum(scaled.values())
        self.evidence: Number = total * top
        if isinstance(total, float) or total.denominator.bit_length() > algebra.MAX_BITS:
            scaled = {value: float(weight) for value, weight in scaled.items()}
        tails.check(edge, scaled, "That evidence")
        self.products = scaled

    def table(self, after: Mapping[Outcome, Number], heading: str, caveat: str) -> Html:
        """Prior, likelihood and posterior, a row for each value."""
        lines = self._lines(_MOST_ROWS)
        rows: list[list[object]] = []
        for name, values, prior, both in lines:
            chance = sum(after.get(value, 0) for value in values)
            figures = map(number, (prior, both / prior, both, chance))
            rows.append([name, *figures, percent(min(chance, 1)), bar(chance)])
        rows.append([tag("b", tr("Total")), 1, "", tag("b", number(self.evidence)), 1, "", ""])
        heads = [tr("Prior"), tr("Likelihood"), tr("Prior × likelihood"), tr("Posterior"), "", ""]
        caption = tr(
            "Bayes' rule. Multiply each prior by the chance of what was seen, then "
            "divide by the total, {total}.",
            total=number(self.evidence),
        )
        return table([heading, *heads], rows, sentences(caption, caveat))

    def tree(self) -> Html:
        """The same sum in natural frequencies."""
        lines = self._lines(_MOST_BRANCHES)
        cases = _cases([part for _, _, prior, both in lines for part in (prior, both)])
        branches = [(name, prior * cases, both * cases) for name, _, prior, both in lines]
        likeliest, _, seen = max(branches, key=lambda branch: branch[2])
        caption = tr(
            "Imagine {cases} cases. What was seen happens in {seen} of them. Of those, the share "
            "that is {likeliest} is {part} out of {seen}, or {percent}.",
            cases=_amount(cases),
            seen=_amount(self.evidence * cases),
            likeliest=likeliest,
            part=_amount(seen),
            percent=percent(min(seen / (self.evidence * cases), 1) if seen else 0),
        )
        picture = art.image(
            _frequency_tree(cases, branches), sentences(tr("Tree diagram."), caption)
        )
        return join(tag("p", caption), picture)

    def _lines(self, most: int) -> list[tuple[str, list[Any], Any, Any]]:
        """A name, its values, their prior, and their chance together with the evidence."""
        before = self.prior
        both = {value: p * self.likelihood[value] for value, p in before.items()}
        kept, rest = diagrams.likeliest(both, most)
        groups = [(label(value), [value]) for value in kept]
        if rest:
            groups.append((diagrams.others(rest), rest))
        return [
            (name, values, sum(before[v] for v in values), sum(both[v] for v in values))
            for name, values in groups
        ]

    def explain(self, after: Mapping[Outcome, Number]) -> str:
        """The table, as plain text."""
        lines = [
            f"  {name}: {number(prior)} × {number(both / prior)} ÷ {number(self.evidence)} = "
            f"{number(sum(after.get(value, 0) for value in values))}"
            for name, values, prior, both in self._lines(_MOST_ROWS)
        ]
        return "\n".join(["Prior × likelihood ÷ their total = posterior", *lines])


def _read_likelihoods(likelihood: object, prior: Mapping[Outcome, Number]) -> dict[Outcome, Weight]:
    if isinstance(likelihood, Mapping):
        if missing := [value for value in prior if value not in likelihood]:
            raise BeanError(f"There is no likelihood for {show(missing[0])}. Give each value one.")
        return {value: _read_one(value, likelihood[value]) for value in prior}
    if not callable(likelihood):
        raise BeanError(
            "update needs a function that gives the chance of what was seen, for each value, "
            f"such as lambda die: dice[die].prob(6), or a dict of them. It got {show(likelihood)}."
        )
    return {value: _read_one(value, user_events.call(likelihood, value)) for value in prior}


def _read_one(value: object, chance: Weight) -> Number:
    if is_flag(chance):
        return Fraction(int(chance))
    if not isinstance(chance, numbers.Real) or chance < 0 or not chance <= 1:
        raise BeanError(
            f"The likelihood for {show(value)} is {show(chance)}. A likelihood is the chance of "
            "what was seen, so it is a number from 0 to 1. For 30%, write 0.3."
        )
    exact = fraction_of(chance)
    # 0.9 and 1/6 were typed as such. A longer float has been rounded, and stays a float.
    typed = isinstance(chance, numbers.Rational) or exact.denominator <= 10**6
    return exact if typed else float(chance)


def _cases(shares: list[Any]) -> int:
    """A round number of cases that splits into whole ones, or else enough to round them."""
    exact = [s if isinstance(s, Fraction) else Fraction(f"{s:.12g}") for s in shares]
    least = math.lcm(*(share.denominator for share in exact))
    if least <= _MOST_CASES:
        rounds = (10**power for power in range(2, 7))
        return next((n for n in rounds if n % least == 0), least * math.ceil(20 / least))
    seen = max(exact[1::2])
    cases = 1000
    while seen and seen * cases < 100:
        cases *= 10
    return cases


def _amount(cases: Weight) -> str:
    if cases >= 10**15:
        return tr("about {number}", number=decimal(Fraction(cases), 3))
    if abs(cases - round(cases)) <= cases / 10**12:
        return numeric(round(cases), ",")
    return (
        tr("under 1") if cases < 1 else tr("about {number}", number=numeric(Rounded(cases), ",.0f"))
    )


def _frequency_tree(cases: int, lines: list[tuple[str, Weight, Weight]]) -> str:
    branches = []
    for name, n, seen in lines:
        ends = [
            Branch(tr("{cases}: what was seen ✓", cases=_amount(seen)), marked=True),
            Branch(tr("{cases}: something else", cases=_amount(n - seen))),
        ]
        branches.append(Branch(joined(": ", [_amount(n), diagrams.shortened(name)]), children=ends))
    return tree_picture(branches, root=tr("{cases} cases", cases=_amount(cases)))
