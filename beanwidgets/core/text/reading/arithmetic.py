"""Working out a sum, exactly but for square roots. It is parsed here, and never run as code.

From the loosest to the tightest: + and -, then * and ÷, then %, then a fraction's /, then ^,
C (choose) and P (arrange), then ! and √. So "1/6 ÷ 1/2" divides two fractions, as on paper.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction

from ...errors import BeanError
from ..words import tr

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
_TOKEN = re.compile(rf"{_NUMBER}|\S", re.ASCII)
#: The size of any one number in a sum, and of all of an answer's steps together. 1000! just fits.
MAX_BITS, _BITS_IN_ALL = 9000, 30_000
_ROOT_BITS = 200
_TOO_BIG = tr("That sum is too big to work out. Check its powers and factorials.")


class Unreadable(Exception):
    """The text is not a sum."""


class Budget:
    """One for each answer. Big numbers are slow to work with, and a whole class may be waiting."""

    def __init__(self) -> None:
        self._bits_left = _BITS_IN_ALL

    def counted(self, value: Fraction) -> Fraction:
        self._bits_left -= _bits(value)
        self.check(_bits(value))
        return value

    def check(self, bits: int = 0) -> None:
        if self._bits_left < 0 or bits > MAX_BITS:
            raise BeanError(_TOO_BIG)


def work_out(text: str, budget: Budget) -> tuple[Fraction, bool]:
    """The value, and whether it has a square root in it, and so is only very nearly right."""
    budget.check()
    parser = _Parser(_TOKEN.findall(text), budget)
    value = parser.sum()
    if parser.next:
        raise Unreadable
    return value, parser.has_root


class _Parser:
    def __init__(self, tokens: list[str], budget: Budget) -> None:
        self.tokens = tokens[::-1]
        self.has_root = False
        self.counted = budget.counted

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, token: str) -> bool:
        found = self.next == token
        if found:
            self.tokens.pop()
        return found

    def sum(self) -> Fraction:
        value = self.product()
        while self.next in ("+", "-"):
            value = self.counted(value + self.product())  # Its sign is read with it.
        return value

    def product(self) -> Fraction:
        value = self.fraction()
        while True:
            if self.take("*") or self.next in ("(", "√"):
                value = self.counted(value * self.fraction())
            elif self.take("÷"):
                value = self.counted(_divide(value, self.fraction()))
            else:
                return value

    def fraction(self) -> Fraction:
        value = self.power()
        while self.take("/"):
            value = self.counted(_divide(value, self.power()))
        return value / 100 if self.take("%") else value

    def power(self) -> Fraction:
        if self.take("-"):
            return -self.power()
        self.take("+")
        value = self.factorial()
        if self.take("^"):
            exponent = self.power()
            if exponent.denominator == 2:
                return self.counted(_power(self.root(value), 2 * exponent))
            return self.counted(_power(value, exponent))
        if self.take("c"):
            return self.counted(_selections(math.comb, value, self.atom()))
        if self.take("p"):
            return self.counted(_selections(math.perm, value, self.atom()))
        return value

    def factorial(self) -> Fraction:
        value = self.atom()
        return self.counted(_selections(math.perm, value, value)) if self.take("!") else value

    def root(self, value: Fraction) -> Fraction:
        if value < 0:
            raise BeanError(tr("A negative number has no square root. Check it and try again."))
        self.has_root = True
        top, bottom = value.as_integer_ratio()
        root = Fraction(math.isqrt(top * bottom << 2 * _ROOT_BITS), bottom << _ROOT_BITS)
        return self.counted(root)

    def atom(self) -> Fraction:
        if self.take("√"):
            return self.root(self.atom())
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise Unreadable
            return value
        if not re.fullmatch(_NUMBER, self.next, re.ASCII):
            raise Unreadable
        return Fraction(self.tokens.pop())


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise BeanError(tr("A fraction cannot have 0 on the bottom. Check it and try again."))
    return top / bottom


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise BeanError(tr("A power must be whole, or a square root, here. Give the decimal."))
    if _bits(base) * abs(exponent) > MAX_BITS:
        raise BeanError(_TOO_BIG)
    size = base ** abs(exponent.numerator)
    return size if exponent >= 0 else _divide(Fraction(1), size)


def _selections(ways: Callable[[int, int], int], n: Fraction, k: Fraction) -> Fraction:
    if n.denominator != 1 or k.denominator != 1 or not 0 <= k <= n:
        raise Unreadable
    factors = min(k, n - k) if ways is math.comb else k
    if factors * _bits(n) > MAX_BITS + 1000:  # It overestimates, as the factors get smaller.
        raise BeanError(_TOO_BIG)
    return Fraction(ways(n.numerator, k.numerator))
