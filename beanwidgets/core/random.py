"""A counter-based generator, so that a seed gives the same game everywhere and for ever.

Draw number `i` of a stream is SplitMix64's output function applied to `key + (i + 1) * STEP`,
cut to 53 bits. Nothing is stateful, so undoing a move and making it again draws the same number.
"""

from __future__ import annotations

import hashlib
import os
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

from .arguments import as_int
from .errors import BeanError, show

T = TypeVar("T")

MASK = 2**64 - 1
STEP = 0x9E3779B97F4A7C15
BITS = 53

# Streams. Shuffle number `j` uses stream SHUFFLES + j.
DEALER, BOTS, GAMES, EXERCISES, COPIES, SHUFFLES = 1, 2, 3, 4, 5, 16


def mix(x: int) -> int:
    x &= MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def stream(seed: int, number: int) -> int:
    """The key of one of a seed's independent streams."""
    return mix(mix(seed + STEP) + number * STEP)


def draw(key: int, index: int) -> int:
    # This is `mix`, written out, since games in Python spend much of their time here.
    x = key + (index + 1) * STEP & MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return (x ^ x >> 31) >> 11


def below(number: int, bound: int) -> int:
    """Scale a draw to 0 .. bound - 1."""
    return number * bound >> BITS


def pick(number: int, weighted: Sequence[tuple[T, int]]) -> T:
    totals = list(accumulate(weight for _, weight in weighted))
    return weighted[bisect_right(totals, below(number, totals[-1]))][0]


def thresholds(weights: Iterable[int]) -> list[int]:
    """For compiled code: `pick` chooses the first item whose threshold is above the draw."""
    totals = list(accumulate(weights))
    return [-((-total << BITS) // totals[-1]) for total in totals]


def shuffled(items: Iterable[T], key: int) -> list[T]:
    result = list(items)
    for i in range(len(result) - 1, 0, -1):
        j = draw(key, i) * (i + 1) >> BITS
        result[i], result[j] = result[j], result[i]
    return result


def game_seed(seed: int, index: int) -> int:
    """The seed of game `index` in a simulation."""
    return draw(stream(seed, GAMES), index)


def read_seed(seed: object) -> int:
    """A seed from a whole number or from text, such as a name. None picks a fresh one."""
    if seed is None:
        return int.from_bytes(os.urandom(6), "big")
    if isinstance(seed, str):
        return int.from_bytes(hashlib.sha256(seed.encode("utf-8", "replace")).digest()[:6], "big")
    number = as_int(seed)
    if number is None:
        raise BeanError(f"seed must be a whole number or some text, such as 7, not {show(seed)}.")
    return number & MASK
