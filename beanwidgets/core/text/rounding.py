"""Rounding as schools teach it. Python's own formats send a half to the even digit."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from .words import numeric

#: From here on, a fraction is harder to read than a decimal.
LONG_DENOMINATOR = 10**12

_PRECISION = re.compile(r"(?:\.(\d+))?([eEfFgG%])$")


def half_up(value: Fraction, place: Fraction) -> Fraction:
    """The nearest multiple of `place`. A half goes away from zero."""
    size = math.floor(abs(value) / place + Fraction(1, 2)) * place
    return -size if value < 0 else size


def leading_place(value: Fraction) -> Fraction:
    """What the first figure of a number counts in: 1/100 for 0.0625."""
    size = abs(value)
    place = Fraction(10) ** math.floor(math.log10(size.numerator) - math.log10(size.denominator))
    if place > size:  # A logarithm can land just to either side of a whole number.
        return place / 10
    return place * 10 if place * 10 <= size else place


class Rounded:
    """A number to show. f"{Rounded(1 / 16):.1%}" is 6.3%."""

    def __init__(self, value: float | Fraction) -> None:
        self.value = value

    def __format__(self, spec: str) -> str:
        found = _PRECISION.search(spec)
        if found is None or not self.value or not math.isfinite(self.value):
            return format(float(self.value), spec)
        # A float's last digits are noise, which must not decide which way a half goes.
        exact = self.value if isinstance(self.value, Fraction) else Fraction(f"{self.value:.12g}")
        digits, form = int(found[1] or 6), found[2].lower()
        if form == "f":
            place = Fraction(1, 10**digits)
        elif form == "%":
            place = Fraction(1, 10 ** (digits + 2))
        elif form == "e":
            place = leading_place(exact) / 10**digits
        else:
            place = leading_place(exact) / 10 ** max(digits - 1, 0)
        return format(float(half_up(exact, place)), spec)


def decimal(value: float | Fraction, figures: int = 4) -> str:
    """To so many significant figures, even for a fraction that no float could hold."""
    if not isinstance(value, Fraction) or not value or 1e-300 < abs(value) < 1e300:
        return numeric(Rounded(value), f".{figures}g")
    place = leading_place(value)
    power = round(math.log10(place.numerator) - math.log10(place.denominator))
    return numeric(f"{Rounded(value / place):.{figures}g}e{power:+}")
