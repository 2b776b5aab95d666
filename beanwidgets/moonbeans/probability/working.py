"""A Moon Beans chance, written out as a teacher would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ...core.display.diagrams import number
from ...core.probability.chance import Step
from ...core.text.words import capitalized, listing, piece_name, tr
from ..presentation.narration import a_token
from ..rules.rules import State
from ..rules.tokens import CHAMELEON, KINDS, MONSTER

Test = Callable[[str, str], bool]


class Branch(NamedTuple):
    """A first token with its chance (naturally written `over`), then the second's weights."""

    first: str
    chance: Fraction
    over: int
    seconds: dict[str, int]
    total: int

    def hits(self, test: Test) -> int:
        return sum(weight for second, weight in self.seconds.items() if test(self.first, second))

    def share(self, test: Test) -> Fraction:
        return Fraction(self.hits(test), self.total)


class _Count(NamedTuple):
    """One way to pass the test: in words, as a product, and how many pairs of tokens do it."""

    words: str
    formula: str
    ways: int

    @property
    def equation(self) -> str:
        return f"{self.formula} = {self.ways}"


def _choose_two(n: int) -> tuple[str, int]:
    return f"{n} × {n - 1} ÷ 2", n * (n - 1) // 2


def counting(state: State, test: Test) -> tuple[list[Step], str]:
    """Count the unordered pairs of tokens that pass the test."""
    pool, size = state.pool, len(state.table)
    formula, total = _choose_two(size)
    steps = [Step(tr("Ways to pick 2 of the {size} tokens", size=size), f"{formula} = {total}")]
    doubles = [(kind, kind) for kind, count in pool.items() if count > 1]
    every = doubles + list(combinations(pool, 2))
    wanted = [pair for pair in every if test(*pair)]
    # Where most pairs pass, it is shorter to count those that do not.
    if len(wanted) > len(every) / 2 and len(every) > 6:
        counts = _counts(state, [pair for pair in every if pair not in wanted])
        steps += [Step(tr("Not: {way}", way=count.words), count.equation) for count in counts]
        ways = [count.ways for count in counts]
        hits = total - sum(ways)
        steps.append(Step(tr("That leaves"), f"{' − '.join(map(str, [total, *ways]))} = {hits}"))
    else:
        counts = _counts(state, wanted)
        steps += [Step(capitalized(count.words), count.equation) for count in counts]
        ways = [count.ways for count in counts]
        hits = sum(ways)
        if len(ways) > 1:
            steps.append(Step(tr("Add them"), f"{' + '.join(map(str, ways))} = {hits}"))
    steps.append(Step(tr("Each way is equally likely"), _reduced(hits, total)))
    return steps, tr("{hits} of {total} pairs", hits=hits, total=total)


def _counts(state: State, pairs: list[tuple[str, str]]) -> list[_Count]:
    pool, counts = state.pool, []
    doubles = [first for first, second in pairs if first == second]
    # Kinds with equally many tokens share a line.
    for size in dict.fromkeys(pool[kind] for kind in doubles):
        kinds = [kind for kind in doubles if pool[kind] == size]
        formula, ways = _choose_two(size)
        if len(kinds) > 1:
            formula = f"{len(kinds)} × ({formula})"
        counts.append(
            _Count(
                tr("two alike: {kinds}", kinds=listing(map(piece_name, kinds), "or")),
                formula,
                len(kinds) * ways,
            )
        )
    mixed = [(first, second) for first, second in pairs if first != second]
    for special in (MONSTER, CHAMELEON):
        partners = sum(pool[first] for first, second in mixed if second == special)
        if partners:
            words = tr(
                "{token} with one of {partners} beans", token=a_token(special), partners=partners
            )
            counts.append(_Count(words, f"{pool[special]} × {partners}", pool[special] * partners))
        mixed = [pair for pair in mixed if special not in pair]
    for first, second in mixed:
        words, formula = (
            tr("one {first} and one {second}", first=piece_name(first), second=piece_name(second)),
            f"{pool[first]} × {pool[second]}",
        )
        counts.append(_Count(words, formula, pool[first] * pool[second]))
    return counts


def _one_path(branch: Branch, test: Test) -> tuple[list[Step], str]:
    """The first token is certain, so only the second is left to chance."""
    hits = branch.hits(test)
    good = [kind for kind in KINDS if branch.seconds.get(kind) and test(branch.first, kind)]
    if not hits:
        second = tr("No second token can do it")
    elif len(good) == len(branch.seconds):
        second = tr("The second must be any token")
    else:
        second = tr("The second must be {kinds}", kinds=listing(map(piece_name, good), "or"))
    steps = [
        Step(tr("The first token is {first}", first=a_token(branch.first)), "1"),
        Step(second, _reduced(hits, branch.total)),
    ]
    counted = (
        tr("{hits} of {total} tokens", hits=hits, total=branch.total) if branch.total > 1 else ""
    )
    return steps, counted


def paths(branches: Sequence[Branch], test: Test) -> tuple[list[Step], str]:
    """Multiply along each branch of the tree, and add."""
    if len(branches) == 1:
        return _one_path(branches[0], test)
    # Branches with the same chance for the second token share a line.
    groups: dict[str, list[Branch]] = {}
    for branch in branches:
        if branch.hits(test):
            groups.setdefault(f"{branch.hits(test)}/{branch.total}", []).append(branch)
    steps, terms = [], []
    for second, group in groups.items():
        first = sum((branch.chance for branch in group), Fraction(0))
        terms.append(first * group[0].share(test))
        kinds = listing(dict.fromkeys(piece_name(branch.first) for branch in group), "or")
        product = f"{number(first, group[0].over)} × {second} = {terms[-1]}"
        steps.append(Step(tr("First {kinds}, then a token that does it", kinds=kinds), product))
    if len(terms) > 1:
        steps.append(Step(tr("Add them"), f"{' + '.join(map(str, terms))} = {sum(terms)}"))
    return steps or [Step(tr("No two of these tokens can do it"), "0")], ""


def _reduced(hits: int, total: int) -> str:
    plain, simplest = f"{hits}/{total}", str(Fraction(hits, total))
    return plain if plain == simplest else f"{plain} = {simplest}"
