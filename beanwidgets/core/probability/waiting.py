"""When something first happens, written out as a textbook would."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from ..display.diagrams import number
from ..display.html import bar, join, percent, table, tag
from ..text.rounding import decimal
from ..text.words import numeric, sentences, tr, tr_plural
from . import tails
from .chance import Chance, DecimalChance, Endless, Step
from .distribution import Distribution
from .types import Weight
from .walks import Round

#: Later rounds share one line.
ROUNDS_SHOWN = 20
_LONGEST_PRODUCT = 8
#: In working, a fraction with a denominator past this is shown as a decimal.
_SIMPLE = 10**5

_IN_FLOATS = tr("Worked out in decimals, not fractions. Nothing was sampled.")


class Wait(NamedTuple):
    what: str
    assuming: str
    #: "round" or "turn".
    unit: str
    rounds: Sequence[Round]
    #: If it was sampled: from how many games, and why.
    games: int = 0
    reason: str = ""

    @property
    def exact(self) -> bool:
        return isinstance(self.rounds[0].happens, Fraction)

    @property
    def method(self) -> str:
        if self.games:
            return sentences(
                tr_plural("Sampled from {n} game.", "Sampled from {n} games.", self.games),
                self.reason,
            )
        return "" if self.exact else _IN_FLOATS

    def lines(self) -> list[_Line]:
        before = [1, *(one.waiting for one in self.rounds)]
        return [_Line(i + 1, before[i], one.happens) for i, one in enumerate(self.rounds)]

    def add(self, chances: Sequence[Weight]) -> Weight:
        return sum(chances, Fraction(0)) if self.exact else min(math.fsum(chances), 1.0)


class _Line(NamedTuple):
    round: int
    #: That it has not happened before this round, and still can.
    waiting: Weight
    #: That it first happens in this round.
    first: Weight

    @property
    def then(self) -> Weight:
        """That it happens in this round, given that it has not before."""
        return self.first / self.waiting

    @property
    def chances(self) -> tuple[Weight, Weight, Weight]:
        return self.waiting, self.then, self.first


def _is_simple(chance: object) -> bool:
    return chance in (0, 1) or (isinstance(chance, Fraction) and chance.denominator < _SIMPLE)


def _short(chance: Weight) -> str:
    return number(chance) if _is_simple(chance) else decimal(chance)


def _one_style(chances: Iterable[object]) -> Callable[[Weight], str]:
    """Fractions if all of these are simple, since a mixed column is hard to read."""
    return _short if all(map(_is_simple, chances)) else decimal


def _equation(terms: Sequence[object], sign: str, result: object) -> str:
    style = _one_style([*terms, result])
    shown = list(map(style, terms))
    if len(shown) > _LONGEST_PRODUCT:
        shown[2:-1] = ["…"]
    return f"{f' {sign} '.join(shown)} {'≈' if style is decimal else '='} {style(result)}"


def _one_minus(chance: Weight) -> str:
    return _equation([1, chance], "−", 1 - chance)


def chance_within(wait: Wait, within: int) -> Chance | DecimalChance:
    value = wait.add([one.happens for one in wait.rounds])
    question = tr_plural(
        "The chance of {what} in the next {unit}.",
        "The chance of {what} in the next {n} {units}.",
        within,
        what=wait.what,
        unit=wait.unit,
    )
    question = sentences(question, wait.assuming)
    working = _working(wait, within, value)
    if wait.exact:
        return Chance(value, question=question, working=working)
    return DecimalChance(value, question=question, working=working, method=wait.method)


def _working(wait: Wait, within: int, value: Weight) -> list[Step]:
    unit, lines = wait.unit, wait.lines()
    if wait.games:
        hits = round(value * wait.games)
        return [
            Step(
                tr_plural(
                    "It happened in {hits} of {n} game",
                    "It happened in {hits} of {n} games",
                    wait.games,
                    hits=numeric(hits, ","),
                ),
                f"{hits}/{wait.games}",
            )
        ]
    if not value:
        return [
            Step(
                tr_plural(
                    "It cannot happen within {n} {unit}",
                    "It cannot happen within {n} {units}",
                    within,
                    unit=unit,
                ),
                "0",
            )
        ]
    if within == 1:
        return [Step(tr("Add up every way that it can happen"), _short(value))]
    cut_short = wait.add([one.never for one in wait.rounds[: within - 1]])
    if not cut_short and lines[0].first:
        thens = [line.then for line in lines]
        steady = all(math.isclose(then, thens[0], rel_tol=1e-12) for then in thens)
        if steady and value != 1 and (wait.exact or len(lines) == within):
            return _by_a_power(unit, thens[0], within, value)
        if len(lines) == within <= _LONGEST_PRODUCT:
            return _by_a_product(unit, thens, value)
    steps = _by_rounds(wait, value)
    if cut_short:
        words = tr("Left out: the game ends first, or it becomes impossible")
        steps.append(Step(words, _short(cut_short)))
    return steps


def _complement(value: Weight) -> Step:
    return Step(tr("At least once is everything else"), _one_minus(1 - value))


def _by_a_power(unit: str, each: Weight, within: int, value: Weight) -> list[Step]:
    miss, none = 1 - each, 1 - value
    if within <= 4 and _is_simple(none):
        power = _equation([miss] * within, "×", none)
    else:
        power = f"({_short(miss)})^{within} {'=' if _is_simple(none) else '≈'} {_short(none)}"
    return [
        Step(tr("Not in one {unit}", unit=unit), _one_minus(each)),
        Step(
            tr("Not in any of {within}, each with that chance", within=numeric(within, ",")), power
        ),
        _complement(value),
    ]


def _by_a_product(unit: str, thens: Sequence[Weight], value: Weight) -> list[Step]:
    steps = []
    for place, then in enumerate(thens, 1):
        words = (
            tr("Not in {unit} 1", unit=unit)
            if place == 1
            else tr("Not in {unit} {place}, given not before", unit=unit, place=place)
        )
        steps.append(Step(words, _one_minus(then)))
    product = _equation([1 - then for then in thens], "×", 1 - value)
    return [*steps, Step(tr("Not in any of them"), product), _complement(value)]


def _span(unit: str, lines: Sequence[_Line]) -> str:
    first, last = lines[0].round, lines[-1].round
    if first == last:
        return tr("{Unit} {number}", unit=unit, number=numeric(first, ","))
    return tr(
        "{Units} {first} to {last}", unit=unit, first=numeric(first, ","), last=numeric(last, ",")
    )


def _in_three(lines: list[_Line]) -> tuple[list[_Line], list[_Line], list[_Line]]:
    """The rounds that are too soon, those that get a line each, and the later ones."""
    possible = [place for place, line in enumerate(lines) if line.first]
    if not possible:
        return [], [], []
    soonest, stop = possible[0], possible[-1] + 1
    cut = stop if stop - soonest <= ROUNDS_SHOWN + 1 else soonest + ROUNDS_SHOWN
    return lines[:soonest], lines[soonest:cut], lines[cut:stop]


def _by_rounds(wait: Wait, value: object) -> list[Step]:
    unit = wait.unit
    too_soon, shown, later = _in_three(wait.lines())
    steps = [Step(tr("{when}: too soon", when=_span(unit, too_soon)), "0")] if too_soon else []
    terms = [line.first for line in shown if line.first]
    style = _one_style(chance for line in shown for chance in line.chances)
    for place, line in enumerate(shown):
        waiting, then, first = map(style, line.chances)
        words = when = _span(unit, [line])
        if not place:
            words = tr("{when}: still waiting × happens then", when=when)
        steps.append(Step(words, f"{waiting} × {then} {'≈' if style is decimal else '='} {first}"))
    if later:
        terms.append(wait.add([line.first for line in later]))
        steps.append(Step(tr("{when}, in the same way", when=_span(unit, later)), style(terms[-1])))
    if len(terms) > 1:
        steps.append(Step(tr("Add them"), _equation(terms, "+", value)))
    return steps


class Waiting(Distribution):
    """The rounds, or turns, until something first happens. `math.inf` stands for never."""

    def __init__(self, wait: Wait, *, rarely_never: bool = False) -> None:
        """`rarely_never` says that a game can end first, though no sampled game did."""
        self._wait, self._rarely_never = wait, rarely_never
        weights: dict[float, Weight] = {line.round: line.first for line in wait.lines()}
        weights[math.inf] = wait.add([one.never for one in wait.rounds])
        units = tr("{Units}", unit=wait.unit)
        title = sentences(
            tr("{Units} until {what}.", unit=wait.unit, what=wait.what), wait.assuming
        )
        super().__init__(weights, title, [units], as_weights=True)
        self.method = wait.method
        if wait.rounds[-1].waiting and not wait.games:
            self.edge = tails.of_a_wait(self.weights())

    def _endless(self, what: str) -> Endless | None:
        return (
            Endless(what, 0, self._if_it_happens(what))
            if self._rarely_never
            else super()._endless(what)
        )

    def _table(self) -> tuple[list[str], list[list[Any]]]:
        """The last column is a number, for its bar."""
        wait = self._wait
        too_soon, shown, later = _in_three(wait.lines())
        rows: list[list[Any]] = []
        if too_soon:
            rows.append([_span(wait.unit, too_soon), "", tr("too soon"), "0", percent(0), 0])
        so_far = list(accumulate(line.first for line in shown))
        style = _one_style(chance for line in shown for chance in line.chances)
        for line, by_then in zip(shown, so_far, strict=True):
            chances = map(style, line.chances)
            rows.append([_span(wait.unit, [line]), *chances, percent(min(by_then, 1)), line.first])
        if later:
            rest = wait.add([line.first for line in later])
            rows.append([tr("Later"), "", "", style(rest), "", rest])
        if never := wait.add([one.never for one in wait.rounds]):
            rows.append([tr("Never"), "", "", style(never), "", never])
        return [
            tr("When"),
            tr("Still waiting"),
            tr("× happens then"),
            tr("= first time"),
            tr("By then"),
        ], rows

    def _last_words(self) -> str:
        mean = self.mean()
        if mean < math.inf:
            return sentences(tr("The mean is {mean}.", mean=_short(mean)), self.caveat)
        never = tr("tiny") if self._rarely_never else percent(self.prob(math.inf))
        said = [
            tr(
                "The chance that the game ends first, or that it becomes impossible, is {never}. "
                "So the mean is infinite.",
                never=never,
            )
        ]
        if (otherwise := self._if_it_happens("mean")) is not None:
            said.append(
                tr(
                    "For the times when it does happen, it is {otherwise}.",
                    otherwise=_short(otherwise),
                )
            )
        return sentences(*said, self.caveat)

    def explain(self) -> str:
        """The table by round, as plain text."""
        heads, rows = self._table()
        lines = ["".join(f"{cell:<16}" for cell in row[:5]).rstrip() for row in (heads, *rows)]
        return "\n".join([self.title, *lines, self._last_words()])

    def _repr_html_(self) -> str:
        heads, rows = self._table()
        drawn = table([*heads, ""], [[*row[:-1], bar(row[-1])] for row in rows], self.title)
        return join(drawn, tag("p", self._last_words()))._repr_html_()
