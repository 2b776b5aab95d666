"""Reading a typed number. It is matched against patterns, never run as code."""

from __future__ import annotations

import numbers
import re
import unicodedata
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from ..core.errors import BeanError, show

MAX_LENGTH = 100
_NUMBER = r"(\d+[.,]?\d*|[.,]\d+)"
_RATIO = re.compile(
    rf"(?:(\d+) +(?=\d+ */))?{_NUMBER} *(?:/|÷|in|out of|of|over) *{_NUMBER}", re.ASCII
)
_DECIMAL = re.compile(rf"{_NUMBER}(?:e([-+]?\d\d?))? *(%|per ?cent)?", re.ASCII)
_EXAMPLES = "Write a fraction (1/6), a decimal (0.167), a percentage (16.7%) or 1 in 6."


class Typed(NamedTuple):
    value: Fraction
    #: The size of a decimal's last place. 0 for a fraction, which is never a rounding.
    place: Fraction = Fraction(0)
    figures: int = 0

    def rounds(self, exact: Fraction) -> bool:
        """Whether this is `exact`, or `exact` correctly rounded to the places typed."""
        return abs(self.value - exact) <= self.place / 2


def _decimal(text: str) -> Typed:
    whole, _, part = text.replace(",", ".").partition(".")
    digits = whole + part
    place = Fraction(1, 10 ** len(part))
    return Typed(int(digits) * place, place, len(digits.lstrip("0")))


def read_number(answer: object) -> Typed:
    if isinstance(answer, numbers.Rational) and not isinstance(answer, bool | numbers.Integral):
        return Typed(Fraction(answer))
    if isinstance(answer, numbers.Real) and not isinstance(answer, bool):
        if abs(answer) > 10**15 or not isfinite(answer):  # type: ignore[operator]
            raise BeanError(f"{show(answer)} is too big to be the answer. {_EXAMPLES}")
        # A float's last few digits are the computer's, so 1/6 typed in a cell is read to twelve.
        answer = f"{float(answer):.12g}"
    if not isinstance(answer, str) or len(answer) > MAX_LENGTH:
        raise BeanError(f"{show(answer)} cannot be read as a number. {_EXAMPLES}")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", answer)
    if not re.search("[²³¹⁰-⁹₀-₉]", text):  # Normalising would turn 6² into 62.
        text = unicodedata.normalize("NFKC", text)
    text = text.replace("⁄", "/").replace("−", "-").lower().strip().lstrip("=≈~ ")
    sign, text = (-1, text[1:].strip()) if text.startswith("-") else (1, text)
    if ratio := _RATIO.fullmatch(text):
        if any(re.fullmatch(r"[1-9]\d{0,2},\d{3}", part) for part in ratio.groups()[1:]):
            raise BeanError("A comma there could mean two things. Write 3003, not 3,003.")
        top, bottom = _decimal(ratio[2]).value, _decimal(ratio[3]).value
        if not bottom:
            raise BeanError("A fraction cannot have 0 on the bottom. Check it and try again.")
        return Typed(sign * (int(ratio[1] or 0) + top / bottom))
    if decimal := _DECIMAL.fullmatch(text):
        value, place, figures = _decimal(decimal[1])
        scale = Fraction(10) ** int(decimal[2] or 0) / (100 if decimal[3] else 1)
        return Typed(sign * value * scale, place * scale, figures)
    if re.fullmatch(rf"{_NUMBER} *(:|to) *{_NUMBER}", text):
        raise BeanError(f"That looks like odds, which are a different number. {_EXAMPLES}")
    raise BeanError(f"{show(answer)} cannot be read as a number. {_EXAMPLES}")


def read_chance(answer: object) -> Fraction:
    value = read_number(answer).value
    if not 0 <= value <= 1:
        raise BeanError("A chance lies between 0 and 1. For a percentage, add the % sign.")
    return value
