"""What a test of some rolls comes to, in words."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ...core.display.html import tag
from ...core.errors import count
from ...core.text.rounding import Rounded
from ...core.text.words import listing, tr
from .chi_square import Result

V = TypeVar("V", bound="_Verdict")

STRONG, CLEAR = 0.01, 0.05


def looks_four_sided(counts: Sequence[int]) -> bool:
    """Whether 1 to 4 all came up, and 5 and 6 never did."""
    return all(counts[:4]) and not any(counts[4:])


def missing_is_surprising(counts: Sequence[int]) -> bool:
    """Whether a fair die would seldom leave these faces out. In a few rolls, it often does."""
    sides, missing = len(counts), counts.count(0)
    chance = (1 - missing / sides) ** sum(counts)
    # Any other faces would have been as striking, but for those that a common die lacks.
    choices = 1 if looks_four_sided(counts) else math.comb(sides, missing)
    return chance * choices < STRONG


def ask_about_sides(counts: Sequence[int], faces: Sequence[str]) -> str:
    """Two sentences that name the faces that never came up, and ask if the die has them."""
    missing = listing((face for face, n in zip(faces, counts, strict=True) if not n), "or")
    return tr("No {missing} came up. Does the die have six sides, all different?", missing=missing)


class _Figures(NamedTuple):
    statistic: float
    df: int
    pvalue: float
    n: int
    #: The p-value was counted, and not read from the chi-square curve or simulated.
    exact: bool


class _Verdict(_Figures):
    #: If the p-value was simulated, from how many trials.
    trials = 0

    @classmethod
    def of(cls: type[V], result: Result, n: int) -> V:
        verdict = cls(result.statistic, result.df, result.pvalue, n, result.how == "counted")
        verdict.trials = result.trials
        return verdict

    @property
    def sentence(self) -> str:
        raise NotImplementedError

    def _by_strength(self, strong: str, clear: str, none: str) -> str:
        return strong if self.pvalue < STRONG else clear if self.pvalue < CLEAR else none

    def _often(self) -> str:
        """How often chance alone does this, with the figures."""
        p = self.pvalue
        often = f"about {Rounded(p):.0%} of the time" if p >= 0.01 else "less than 1% of the time"
        df = count(self.df, "degree of freedom", "degrees of freedom")
        return f"{often} (chi-square {Rounded(self.statistic):.2f}, {df}, {self._p()})"

    def _p(self) -> str:
        if self.trials and self.pvalue < 1.5 / self.trials:
            return f"p ≤ {Rounded(self.pvalue):.2g}"
        return f"p = {Rounded(self.pvalue):.3g}" if self.pvalue >= 1e-6 else "p < 0.000001"

    def _method(self) -> str:
        if self.trials:
            return (
                " Some expected counts are small, so the p-value comes from "
                f"{self.trials:,} simulated trials."
            )
        few = self.exact and self.df
        return " With so few rolls, the p-value was counted exactly." if few else ""

    def __repr__(self) -> str:
        return self.sentence

    def _repr_html_(self) -> str:
        return tag("p", self.sentence)._repr_html_()


class Comparison(_Verdict):
    """Pearson's chi-square test that all the groups rolled alike."""

    groups = 2
    #: The first few of their names.
    names = ""
    #: A sentence on how else the rolls could be grouped.
    otherwise = ""
    #: A sentence on the count that stands out most.
    furthest = ""

    @property
    def sentence(self) -> str:
        verdict = self._by_strength(
            "That is strong evidence that the groups did not all roll alike.",
            "That is evidence that the groups did not all roll alike.",
            "That is no clear evidence of a difference, though a small one could still be hiding.",
        )
        furthest = f" {self.furthest}" if self.pvalue < CLEAR else ""
        otherwise = f" {self.otherwise}" if self.otherwise else ""
        return (
            f"If {self.names} had the same die, {count(self.n, 'roll')} would show "
            f"differences this large {self._often()}. {verdict}"
            f"{furthest}{self._method()}{otherwise}"
        )


class FairnessTest(_Verdict):
    """Pearson's chi-square against a fair die, or against the one that was given."""

    fair = True
    thing = "die"
    #: Sentences on faces that never came up, if that is surprising.
    missing_faces = ""
    #: The die may just lack those faces, so it is not called unfair.
    may_lack_faces = False
    #: The test between the groups that were pooled, if there were several.
    comparison: Comparison | None = None

    @property
    def sentence(self) -> str:
        return re.sub(r"\bdie\b(?!=)", self.thing, self._of_the_die()) + self._of_the_groups()

    def _of_the_die(self) -> str:
        if self.statistic == math.inf:
            return (
                "A face came up that the given die never shows, so it is not that die (p = 0). "
                "A face that is left out of a die has weight 0."
            )
        rolls = count(self.n, "roll")
        if self.fair:
            finding = f"In {rolls}, a fair die gives counts at least this uneven {self._often()}."
            verdict = self._by_strength(
                "That is strong evidence that this die is not fair.",
                "That is evidence that this die is not fair.",
                "That is no clear evidence of bias, though a small bias could still be hiding.",
            )
            if self.missing_faces:
                verdict = (
                    self.missing_faces if self.may_lack_faces else f"{verdict} {self.missing_faces}"
                )
        else:
            finding = (
                f"In {rolls}, the given die gives counts at least this far from its own chances "
                f"{self._often()}."
            )
            verdict = self._by_strength(
                "That is strong evidence that these rolls came from a different die.",
                "That is evidence that these rolls came from a different die.",
                "That is no clear evidence against it, though a similar die would fit too.",
            )
        return f"{finding} {verdict}{self._method()}"

    def _of_the_groups(self) -> str:
        between = self.comparison
        if between is None or between.pvalue >= STRONG:
            return ""
        return (
            f" But these rolls pool {between.groups:,} groups that clearly differ, so they may not "
            f"be of one die at all. {between.furthest} See .compare(), and test each of .groups."
        )
