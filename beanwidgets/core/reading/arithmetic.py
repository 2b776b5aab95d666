"""Working out a sum, exactly but for square roots. It is parsed here, and never run as code.

From the loosest to the tightest: + and -, then * and ÷, then %, then a fraction's /, then ^,
C (choose) and P (arrange), then ! and √. So "1/6 ÷ 1/2" divides two fractions, as on paper.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction

from ..errors import BeanError

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
_TOKEN = re.compile(rf"{_NUMBER}|\S", re.ASCII)
MAX_BITS = 20_000
_MAX_FACTORIAL = 1000
_ROOT_BITS = 200
_TOO_BIG = "That sum is too big to work out. Check its powers and factorials."


class Unreadable(Exception):
    """The text is not a sum."""


def work_out(text: str) -> tuple[Fraction, bool]:
    """The value, and whether it has a square root in it, and so is only very nearly right."""
    parser = _Parser(_TOKEN.findall(text))
    value = parser.sum()
    if parser.next:
        raise Unreadable
    return value, parser.has_root


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self.has_root = False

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
            value += self.product()  # Its sign is read with it.
        return value

    def product(self) -> Fraction:
        value = self.fraction()
        while True:
            if self.take("*") or self.next in ("(", "√"):
                value *= self.fraction()
            elif self.take("÷"):
                value = _divide(value, self.fraction())
            else:
                return value

    def fraction(self) -> Fraction:
        value = self.power()
        while self.take("/"):
            value = _divide(value, self.power())
        return value / 100 if self.take("%") else value

    def power(self) -> Fraction:
        if self.take("-"):
            return -self.power()
        self.take("+")
        value = self.factorial()
        if self.take("^"):
            exponent = self.power()
            if exponent.denominator == 2:
                return _power(self.root(value), 2 * exponent)
            return _power(value, exponent)
        if self.take("c"):
            return _selections(math.comb, value, self.atom())
        if self.take("p"):
            return _selections(math.perm, value, self.atom())
        return value

    def factorial(self) -> Fraction:
        value = self.atom()
        return _selections(math.perm, value, value) if self.take("!") else value

    def root(self, value: Fraction) -> Fraction:
        if value < 0:
            raise BeanError("A negative number has no square root. Check it and try again.")
        self.has_root = True
        top, bottom = value.as_integer_ratio()
        return Fraction(math.isqrt(top * bottom << 2 * _ROOT_BITS), bottom << _ROOT_BITS)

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


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise BeanError("A fraction cannot have 0 on the bottom. Check it and try again.")
    return top / bottom


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise BeanError("A power must be whole, or a square root, here. Give the decimal.")
    if max(base.numerator.bit_length(), base.denominator.bit_length()) * abs(exponent) > MAX_BITS:
        raise BeanError(_TOO_BIG)
    size = base ** abs(exponent.numerator)
    return size if exponent >= 0 else _divide(Fraction(1), size)


def _selections(ways: Callable[[int, int], int], n: Fraction, k: Fraction) -> Fraction:
    if n.denominator != 1 or k.denominator != 1 or not 0 <= k <= n:
        raise Unreadable
    if n > MAX_BITS or (ways is math.perm and k > _MAX_FACTORIAL):
        raise BeanError(_TOO_BIG)
    return Fraction(ways(n.numerator, k.numerator))
