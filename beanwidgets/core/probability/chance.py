"""Numbers that can explain themselves."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, cast

from ..display.html import Printer, bar, join, percent, table, tag, with_margin
from ..text.rounding import Rounded, decimal
from ..text.words import joined, numeric, sentences, tr

_TOO_LONG_TO_SHOW = 10**30


class Step(NamedTuple):
    """One line of working: what is being counted, and the arithmetic."""

    words: str
    sum: str

    def as_shown(self) -> tuple[str, str]:
        return self.words, numeric(self.sum)


class _Explained:
    """A chance with the `question` that it answers, and the `working` that leads to it."""

    question: str
    #: What it is the chance of, where a game worked it out.
    subject: str
    working: tuple[Step, ...]
    #: The unreduced count, such as "365 of 3003 pairs", where outcomes are equally likely.
    counted: str
    exact: bool
    method: str
    #: Advice on Python, which a board leaves out.
    in_a_cell = ""

    def _headline(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self._headline())

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        alone = len(printer.stack) <= 1
        printer.text(self.explain() if alone else repr(self))

    def explain(self) -> str:
        """The question, the working and the answer, as plain text."""
        steps = [f"  {step.words}: {step.sum}" for step in self.working]
        caveat = "" if self.exact else self.method
        return "\n".join(
            [sentences(self.question, self.in_a_cell), *steps, self._headline(), caveat]
        ).strip()

    def _repr_html_(self) -> str:
        answer = tag("b", self._headline(), style="font-size:1.3em;overflow-wrap:anywhere")
        counted = join(" (", self.counted, ")") if self.counted else ""
        return join(
            tag("p", sentences(self.question, self.in_a_cell), style="margin:0"),
            tag("p", answer, " ", bar(cast(float, self)), counted, style="margin:.3em 0"),
            table((), [step.as_shown() for step in self.working]),
            "" if self.exact else tag("p", self.method),
        )._repr_html_()


class Chance(_Explained, Fraction):
    """A Fraction that shows its working."""

    exact, error, method = True, 0.0, tr("Exact.")
    #: What the figure supposes, where a reader would suppose otherwise. It is shown beside it.
    supposing = ""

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
        self.question = tr("The chance of {subject}.", subject=subject) if subject else question
        self.subject, self.working, self.counted = subject, tuple(working), counted
        return self

    @property
    def percent(self) -> str:
        return percent(self)

    def _headline(self) -> str:
        if self.denominator >= _TOO_LONG_TO_SHOW:
            digits = math.floor(math.log10(self.denominator)) + 1
            return tr(
                "{decimal} ≈ {percent} (exactly, a fraction of {digits} digits)",
                decimal=decimal(self, 9),
                percent=self.percent,
                digits=numeric(digits, ","),
            )
        exact = (self * 1000).denominator == 1
        figures = joined(" = " if exact else " ≈ ", [str(self), self.percent])
        return joined(", ", [figures, self.supposing])

    def __format__(self, spec: str) -> str:
        # Fraction learnt format specs only in Python 3.12.
        numeric = spec[-1:] in tuple("eEfFgG%")
        return format(Rounded(self) if numeric else str(self), spec)

    def __reduce__(self) -> tuple[object, ...]:
        return Chance, (self.numerator, self.denominator), vars(self)

    def __copy__(self) -> Chance:
        return self

    def __deepcopy__(self, memo: object) -> Chance:
        return self


class DecimalChance(_Explained, float):
    """A float that shows its working, where a fraction would take too long to find."""

    exact, subject, counted = False, "", ""
    #: If it was sampled, the half-width of its 95 % interval.
    error = 0.0

    def __new__(cls, value: float, **words: Any) -> DecimalChance:
        return super().__new__(cls, value)

    def __init__(
        self, value: float, *, question: str = "", working: Sequence[Step] = (), method: str = ""
    ) -> None:
        self.question, self.working, self.method = question, tuple(working), method

    @property
    def percent(self) -> str:
        return with_margin(self, self.error) if self.error else percent(self)

    def _headline(self) -> str:
        return self.percent if self.error else joined(" ≈ ", [decimal(self, 9), self.percent])

    def __str__(self) -> str:
        return float.__repr__(self)

    def __repr__(self) -> str:
        return f"{self._headline()} ({'sampled' if self.error else 'a decimal, not a fraction'})"


class Endless(float):
    """The infinite mean, or spread, of a wait that may never end."""

    def __new__(cls, *details: object) -> Endless:
        return super().__new__(cls, math.inf)

    def __init__(
        self, what: str, never: Fraction | float, otherwise: Fraction | float | None
    ) -> None:
        """`otherwise` is the same figure for the times when it does happen, if it ever does."""
        self._what, self._never, self._otherwise = what, never, otherwise

    @property
    def reason(self) -> str:
        if self._otherwise is None:
            return f"The {self._what} is infinite, because it never happens."
        never = percent(self._never) if self._never else "too small to show in the sample"
        return (
            f"The {self._what} is infinite, because it may never happen: the chance of that is "
            f"{never}. For the times when it does happen, it is {decimal(self._otherwise)}. "
            "To keep just those, take .given(math.isfinite)."
        )

    def __repr__(self) -> str:
        return f"inf ({self.reason})"

    def _repr_html_(self) -> str:
        return tag("p", tag("b", "∞"), " ", self.reason)._repr_html_()

    def __reduce__(self) -> tuple[object, ...]:
        return Endless, (self._what, self._never, self._otherwise)
