"""Reading a typed answer, in any form that a teacher would accept."""

from __future__ import annotations

import numbers
import re
from fractions import Fraction
from itertools import islice, product
from math import isfinite
from typing import NamedTuple

from ...errors import BeanError, show
from ..rounding import half_up
from ..words import sentences, tr
from .arithmetic import Budget, Unreadable, work_out
from .spelling import punctuations, sides_of

MAX_LENGTH = 100
#: A calculator's or a computer's figures after these are not to be trusted.
_MOST_FIGURES = 12
_MOST_READINGS = 16
_DECIMAL = re.compile(
    r"\(? *(?P<sign>[-+]?) *(?P<whole>\d*)(?:\.(?P<part>\d*))?(?P<dots> *\.{2,})?"
    r"(?:(?:e| *\* *10 *\^ *)\(?(?P<power>[-+]?\d\d?)\)?)? *(?P<percent>%)? *\)?",
    re.ASCII,
)
# No number is given as an example, because it could be the answer.
ANY_FORM = tr("Write a fraction with a / in it, a decimal, or a percentage with its % sign.")
PLAIN_FORM = tr("Write a whole number, a decimal, or a fraction with a / in it.")


class Typed(NamedTuple):
    value: Fraction
    #: The size of a decimal's last place. 0 for a fraction or a sum, which is never a rounding.
    place: Fraction = Fraction(0)
    figures: int = 0
    #: It ends in dots: the decimal goes on.
    goes_on: bool = False
    percent: bool = False
    #: A sum with a square root in it, which can match an answer only to a computer's figures.
    has_root: bool = False

    def equals(self, exact: Fraction) -> bool:
        """A long `exact` may be a computer's, so a sum need only agree with it to ten figures."""
        nearly = self.has_root or (not self.place and exact.denominator > 10**6)
        slack = min(abs(exact), abs(1 - exact) or 1) / 10 ** (_MOST_FIGURES - 2) if nearly else 0
        return abs(self.value - exact) <= slack

    def rounds(self, exact: Fraction) -> bool:
        """Whether this is `exact`, or `exact` correctly rounded to the places typed."""
        if not self.place:
            return self.equals(exact)
        cut_short = self.goes_on and int(exact / self.place) * self.place == self.value
        return cut_short or half_up(exact, self.place) == self.value


def readings(answer: object, forms: str = ANY_FORM, question: str = "") -> list[Typed]:
    """Each number that an answer may mean, the likeliest first. "1,200" has two.

    The `question`'s words may follow the number, as its unit.
    """
    if isinstance(answer, numbers.Rational) and not isinstance(answer, bool | numbers.Integral):
        return [Typed(Fraction(answer))]
    text, budget = as_text(answer, forms), Budget()
    options = [_side(side, answer, forms, budget) for side in sides_of(text, question)]
    if not options:
        raise BeanError(
            tr("There is no number in {answer}. {forms}", answer=show(answer), forms=forms)
        )
    found = [_common_value(sides) for sides in islice(product(*options), _MOST_READINGS)]
    if not any(found):
        raise BeanError(
            tr("The two sides of your = sign are not equal. Check them, or give just one.")
        )
    return [typed for typed in dict.fromkeys(found) if typed]


def as_text(answer: object, forms: str = ANY_FORM) -> str:
    if isinstance(answer, numbers.Real) and not isinstance(answer, bool):
        if abs(answer) > 10**15 or not isfinite(answer):  # type: ignore[operator]
            raise BeanError(
                tr(
                    "{answer} is too big to be the answer. {forms}",
                    answer=show(answer),
                    forms=forms,
                )
            )
        return f"{float(answer):.{_MOST_FIGURES}g}"
    if not isinstance(answer, str) or len(answer) > MAX_LENGTH:
        raise BeanError(sentences(_unreadable(answer), forms))
    return answer


def _unreadable(answer: object) -> str:
    return tr("{answer} cannot be read as a number.", answer=show(answer))


def read_number(answer: object) -> Typed:
    return readings(answer)[0]


def read_chance(answer: object) -> Fraction:
    for typed in readings(answer):
        if 0 <= typed.value <= 1:
            return typed.value
    raise BeanError(tr("A chance lies between 0 and 1. For a percentage, add the % sign."))


class _Side(NamedTuple):
    typed: Typed
    #: A sum with decimals in it, which may have been rounded on the way.
    rough: bool = False


def _side(side: str, answer: object, forms: str, budget: Budget) -> list[_Side]:
    if re.fullmatch(r"[\d.,]+ *(:|to) *[\d.,]+( \w+)?", side):
        raise BeanError(
            tr("That looks like odds, which are a different number. {forms}", forms=forms)
        )
    no_words = tr("Put no words after it.") if side[-1:].isalpha() and side[0].isdigit() else ""
    found, problem = [], BeanError(sentences(_unreadable(answer), forms, no_words))
    for text in punctuations(side):
        try:
            if decimal := _decimal(text):
                found.append(_Side(decimal))
            else:
                value, has_root = work_out(text, budget)
                typed = Typed(value, percent=text.endswith("%"), has_root=has_root)
                found.append(_Side(typed, "." in text))
        except Unreadable:
            continue
        except BeanError as error:
            problem = error
    if not found:
        raise problem
    return list(dict.fromkeys(found))


def _decimal(text: str) -> Typed | None:
    found = _DECIMAL.fullmatch(text)
    if not found or text.count("(") != text.count(")") or not (found["whole"] or found["part"]):
        return None
    part = found["part"] or ""
    digits = found["whole"] + part
    place = Fraction(10) ** (int(found["power"] or 0) - len(part) - (2 if found["percent"] else 0))
    value, figures = int(found["sign"] + digits) * place, len(digits.lstrip("0"))
    if part and figures > _MOST_FIGURES:
        place, figures = place * 10 ** (figures - _MOST_FIGURES), _MOST_FIGURES
        value = half_up(value, place)
    return Typed(value, place, figures, bool(found["dots"]), bool(found["percent"]))


def _common_value(sides: tuple[_Side, ...]) -> Typed | None:
    """What "1/6 = 0.167" is marked on: its exact side, or else its most precise decimal."""
    best = min(sides, key=lambda side: (side.rough, side.typed.place)).typed
    for side, _ in sides:
        gap, slack = abs(side.value - best.value), max(side.place, best.place)
        cut_short = gap < slack < 1 and side.figures > 1
        rounded = (side.place < 1 or side.figures > 1) and side.rounds(best.value)
        if gap and not (cut_short or rounded or best.rounds(side.value)):
            return None
    return best
