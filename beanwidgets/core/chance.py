"""An exact chance that can show its working."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from .display import bar, join, percent, table, tag
from .rounding import Rounded


class Step(NamedTuple):
    """One line of working: what is being counted, and the arithmetic."""

    words: str
    sum: str


class Chance(Fraction):
    """A Fraction with the `question` that it answers and the `working` that leads to it."""

    question: str
    #: What it is the chance of, where a game worked it out.
    subject: str
    working: tuple[Step, ...]
    #: The unreduced count, such as "365 of 3003 pairs", where outcomes are equally likely.
    counted: str

    def __new__(
        cls,
        numerator: Any = 0,
        denominator: Any = None,
        *,
        question: str = "",
        working: Sequence[Step] = (),
        counted: str = "",
        subject: str = "",
    ) -> Chance:
        self = super().__new__(cls, numerator, denominator)
        self.question = f"The chance of {subject}." if subject else question
        self.subject, self.working, self.counted = subject, tuple(working), counted
        return self

    @property
    def percent(self) -> str:
        return percent(self)

    def _headline(self) -> str:
        exact = (self * 1000).denominator == 1
        return f"{self} {'=' if exact else '≈'} {self.percent}"

    def __repr__(self) -> str:
        return self._headline()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        alone = len(printer.stack) <= 1
        printer.text(self.explain() if alone else self._headline())

    def explain(self) -> str:
        """The question, the working and the answer, as plain text."""
        steps = [f"  {step.words}: {step.sum}" for step in self.working]
        return "\n".join([self.question, *steps, self._headline()]).strip()

    def _repr_html_(self) -> str:
        answer = tag("b", self._headline(), style="font-size:1.3em")
        counted = f" ({self.counted})" if self.counted else ""
        return join(
            tag("p", self.question, style="margin:0"),
            tag("p", answer, " ", bar(self), counted, style="margin:.3em 0"),
            table((), self.working),
        )._repr_html_()

    def __format__(self, spec: str) -> str:
        # Fraction learnt format specs only in Python 3.12.
        numeric = spec[-1:] in tuple("eEfFgG%")
        return format(Rounded(self) if numeric else str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return Chance, (self.numerator, self.denominator), vars(self)

    def __copy__(self) -> Chance:
        return self

    def __deepcopy__(self, memo: object) -> Chance:
        return self
