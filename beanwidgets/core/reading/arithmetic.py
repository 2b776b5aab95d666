"""Working out a sum exactly. It is parsed here, and never run as code.

From the loosest to the tightest: + and -, then * and ÷, then %, then a fraction's /, then ^ and
C (choose). So "1/6 ÷ 1/2" divides two fractions, as it does on paper.
"""

from __future__ import annotations

import math
import re
from fractions import Fraction

from ..errors import BeanError

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
_TOKEN = re.compile(rf"{_NUMBER}|\S", re.ASCII)
MAX_BITS = 20_000
_TOO_BIG = "That sum is too big to work out. Check its powers."


class Unreadable(Exception):
    """The text is not a sum."""


def work_out(text: str) -> Fraction:
    parser = _Parser(_TOKEN.findall(text))
    value = parser.sum()
    if parser.next:
        raise Unreadable
    return value


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]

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
            if self.take("*") or self.next == "(":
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
        value = self.atom()
        if self.take("^"):
            return _power(value, self.power())
        if self.take("c"):
            return _choose(value, self.atom())
        return value

    def atom(self) -> Fraction:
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
        raise BeanError("Only whole-number powers can be worked out here. Give the decimal.")
    if max(base.numerator.bit_length(), base.denominator.bit_length()) * abs(exponent) > MAX_BITS:
        raise BeanError(_TOO_BIG)
    size = base ** abs(exponent.numerator)
    return size if exponent >= 0 else _divide(Fraction(1), size)


def _choose(n: Fraction, k: Fraction) -> Fraction:
    if n.denominator != 1 or k.denominator != 1 or not 0 <= k <= n:
        raise Unreadable
    if n > MAX_BITS:
        raise BeanError(_TOO_BIG)
    return Fraction(math.comb(n.numerator, k.numerator))
