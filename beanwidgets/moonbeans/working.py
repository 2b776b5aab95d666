"""A Moon Beans chance, written out as a teacher would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ..core.chance import Step
from ..core.diagrams import number
from ..core.errors import listing
from .state import State
from .story import a_token
from .tokens import CHAMELEON, KINDS, MONSTER

Test = Callable[[str, str], bool]


class Branch(NamedTuple):
    """A first token with its chance (naturally written `over`), then the second's weights."""

    first: str
    chance: Fraction
    over: int
    seconds: dict[str, int]
    total: int

    def hits(self, test: Test) -> int:
        return sum(n for second, n in self.seconds.items() if test(self.first, second))

    def share(self, test: Test) -> Fraction:
        return Fraction(self.hits(test), self.total)


def _choose_two(n: int) -> tuple[str, int]:
    return f"{n} × {n - 1} ÷ 2", n * (n - 1) // 2


def counting(state: State, test: Test) -> tuple[list[Step], str]:
    """Count the unordered pairs of tokens that pass the test."""
    pool, size = state.pool, len(state.table)
    formula, total = _choose_two(size)
    steps = [Step(f"Ways to pick 2 of the {size} tokens", f"{formula} = {total}")]
    every = [(a, a) for a, n in pool.items() if n > 1] + list(combinations(pool, 2))
    wanted = [pair for pair in every if test(*pair)]
    if len(wanted) > len(every) / 2 and len(every) > 6:
        parts, ways = _ways(state, [pair for pair in every if pair not in wanted])
        steps += [Step(f"Not: {part.words.lower()}", part.sum) for part in parts]
        hits = total - sum(ways)
        steps.append(Step("That leaves", f"{' − '.join(map(str, [total, *ways]))} = {hits}"))
    else:
        parts, ways = _ways(state, wanted)
        steps += parts
        hits = sum(ways)
        if len(ways) > 1:
            steps.append(Step("Add them", f"{' + '.join(map(str, ways))} = {hits}"))
    steps.append(Step("Each way is equally likely", _reduced(hits, total)))
    return steps, f"{hits} of {total} pairs"


def _ways(state: State, pairs: list[tuple[str, str]]) -> tuple[list[Step], list[int]]:
    pool = state.pool
    lines: list[tuple[str, str, int]] = []
    doubles = [a for a, b in pairs if a == b]
    for n in dict.fromkeys(pool[kind] for kind in doubles):
        kinds = [kind for kind in doubles if pool[kind] == n]
        formula, ways = _choose_two(n)
        times = f"{len(kinds)} × ({formula})" if len(kinds) > 1 else formula
        lines.append((f"Two alike: {listing(kinds, 'or')}", times, len(kinds) * ways))
    mixed = [pair for pair in pairs if pair[0] != pair[1]]
    for special in (MONSTER, CHAMELEON):
        partners = sum(pool[a] for a, b in mixed if b == special)
        if partners:
            words = f"A {special} with one of {partners} beans"
            lines.append((words, f"{pool[special]} × {partners}", pool[special] * partners))
        mixed = [pair for pair in mixed if special not in pair]
    for a, b in mixed:
        lines.append((f"One {a} and one {b}", f"{pool[a]} × {pool[b]}", pool[a] * pool[b]))
    return [Step(words, f"{sum_} = {n}") for words, sum_, n in lines], [n for _, _, n in lines]


def paths(branches: Sequence[Branch], test: Test) -> tuple[list[Step], str]:
    """Multiply along each branch of the tree, and add."""
    if len(branches) == 1:
        (branch,) = branches
        hits = branch.hits(test)
        good = [k for k in KINDS if branch.seconds.get(k) and test(branch.first, k)]
        what = "any token" if len(good) == len(branch.seconds) else listing(good, "or")
        second = f"The second must be {what}" if hits else "No second token can do it"
        steps = [
            Step(f"The first token is {a_token(branch.first)}", "1"),
            Step(second, _reduced(hits, branch.total)),
        ]
        return steps, f"{hits} of {branch.total} tokens" if branch.total > 1 else ""
    groups: dict[str, list[Branch]] = {}
    for branch in branches:
        if branch.hits(test):
            groups.setdefault(f"{branch.hits(test)}/{branch.total}", []).append(branch)
    steps, terms = [], []
    for second, group in groups.items():
        first = sum((branch.chance for branch in group), Fraction(0))
        terms.append(first * group[0].share(test))
        kinds = listing(dict.fromkeys(branch.first for branch in group), "or")
        product = f"{number(first, group[0].over)} × {second} = {terms[-1]}"
        steps.append(Step(f"First {kinds}, then a token that does it", product))
    if len(terms) > 1:
        steps.append(Step("Add them", f"{' + '.join(map(str, terms))} = {sum(terms)}"))
    return steps or [Step("No two of these tokens can do it", "0")], ""


def _reduced(hits: int, total: int) -> str:
    plain, simplest = f"{hits}/{total}", str(Fraction(hits, total))
    return plain if plain == simplest else f"{plain} = {simplest}"
