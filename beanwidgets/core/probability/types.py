"""The names of the types that distributions are made of."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

#: A chance: exact where it can be.
Number = Fraction | float
#: One of a distribution's values. It is whatever its user chose: a number, a word or a tuple.
Outcome = Any
#: An int, a Fraction or a float. All of one distribution's weights are of one sort.
Weight = Any
Weights = Mapping[Outcome, Weight]
