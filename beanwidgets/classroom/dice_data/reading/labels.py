"""Labels that mark a row or a column as something other than rolls, and names that look so."""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import words

_SORTS = {
    "guess": r"expect(s|ed|ations?)?|predict(s|ed|ions?)?|guess(es|ed)?|estimate[sd]?"
    r"|theor(y|etical)|hypothes\w+|forecast|example|e g|target|should|if fair|exp",
    "other": r"simulat\w+|computer|last (year|term|week|lesson|time)|after \d+ \w+",
    "figure": r"percent\w*|pct|relative|proportions?|probabilit\w+|chances?|cumulative|fractions?"
    r"|decimals?|ratio|share|diff(erence)?|deviation|variance|sd|std|stdev|residuals?|rank"
    r"|chi ?(squared?|2)|running|o e|rel|degrees|angles?",
    "mean": r"mean|average|avg",
    "median": r"median",
    "mode": r"mode|modal|most|commonest",
    "range": r"range",
    "max": r"max(imum)?|highest|largest|biggest",
    "min": r"min(imum)?|lowest|smallest|least",
    "total": r"(sub)?totals?|sum|all|overall|combined|altogether|everyone|whole class",
}
_KEYWORD = re.compile("|".join(rf"\b(?P<{sort}>{pattern})\b" for sort, pattern in _SORTS.items()))
#: In a heading these ask for something other than a roll. In a row they are more likely names.
_WISH = re.compile(r"\b(think|hope\w*|want\w*|bet|will|favou?rite|(un)?lucky|best|worst|likely)\b")
_FIRST_NAMES = re.compile(r"(max|min|sum|chance|hope|will|lucky|bet|best)( \w)?")

_ONE_FACE = re.compile(r"\b(ones|twos|threes|fours|fives|sixes|doubles|evens|odds)\b")
_EVERYDAY = re.compile(
    r"\d+|\w|the|an|of|for|per|each|every|if|in|on|to|by|so|far|and|with|from|up|as|my|our|your|you"
    r"|we|it|its|is|was|are|were|do|did|does|how|many|much|which|numbers?|no|grand|sub|whole|fair|be"
    r"|common|frequent|often|standard|experimental|observed|actual|data|come|came|get|got|land\w*"
    r"|appear\w*|occur\w*|happen\w*|seen?|show\w*|marks|ones|twos|threes|fours|fives|sixes|hand"
)


class Label(NamedTuple):
    #: "guess", "figure", "other", "total", or the name of a statistic.
    sort: str
    #: It could not be a student's or a team's name.
    certain: bool


def is_everyday(text: str) -> bool:
    """Whether every word is one that tables of rolls commonly use."""
    return "who" not in text.split() and all(
        _EVERYDAY.fullmatch(word) or words.is_heading(word) or words.counted_face(word)
        for word in text.split()
    )


def _text(cell: str) -> str:
    # A remark in brackets, or an owner, leaves the meaning as it was.
    bare = re.sub(r"(?<=\w) *\([^%]*\)|\w+['’][sS] ", " ", cell[:200])
    return " ".join(re.sub(r"[^\w ]", " ", words.plain(bare).replace("%", " percent ")).split())


@lru_cache(maxsize=4096)
def of_row(cell: str) -> Label | None:
    if not re.search("[a-zA-Z%]", cell):
        return None
    remark = re.search(r"\((.*)\)", cell[:200])
    if remark and (inner := of_row(remark[1])) and inner.sort in ("guess", "figure"):
        return inner
    text = _text(cell)
    sorts = [str(found.lastgroup) for found in _KEYWORD.finditer(text)]
    if not sorts:
        return None
    rest = _KEYWORD.sub(" ", text).strip()
    certain = text.startswith("e g ") or (is_everyday(rest) and not _FIRST_NAMES.fullmatch(text))
    if set(sorts) == {"other"}:
        return Label("other", False)  # Real rolls, perhaps, but maybe not this die's, or not new.
    if re.match("(all|sum) ", text) and not words.is_heading(rest):
        certain = False  # "All groups" is a total, and "All In" may be a team.
    if _FIRST_NAMES.fullmatch(text) and sorts[0] not in ("max", "min", "total"):
        return None if len(text.split()) > 1 else Label(sorts[0], False)
    return Label(min(sorts, key=list(_SORTS).index), certain or bool(re.search("totals?$", text)))


def of_column(heading: str) -> Label | None:
    text, label = _text(heading), of_row(heading)
    asked = words.is_question(heading)
    if _WISH.search(text) and not _FIRST_NAMES.fullmatch(text):
        return Label("guess", asked or is_everyday(_KEYWORD.sub(" ", _WISH.sub(" ", text))))
    if words.COUNT.search(text) and (_ONE_FACE.search(text) or (asked and not is_everyday(text))):
        return Label("figure", True)  # How many of something else.
    if text.endswith(" so far") and not label:
        return Label("figure", True)
    if label and asked and label.sort != "total":
        return label._replace(certain=True)
    return label


STATISTICS: dict[str, Callable[[Sequence[int]], Sequence[float]]] = {
    "total": lambda values: [sum(values)],
    "product": lambda values: [math.prod(values)],
    "mean": lambda values: [statistics.fmean(values)],
    "median": lambda values: [statistics.median(values)],
    "mode": statistics.multimode,
    "range": lambda values: [max(values) - min(values)],
    "max": lambda values: [max(values)],
    "min": lambda values: [min(values)],
    "count": lambda values: [len(values)],
}


def fits(sort: str, cell: str, others: Sequence[str]) -> bool:
    """Whether a cell holds that statistic of the others, as a whole number or a face."""
    values = [value for other in others if (value := words.amount(other)) is not None]
    value = words.amount(cell)
    if value is None or not values:
        return False
    return any(abs(value - exact) <= 0.5 for exact in STATISTICS[sort](values))


def looks_expected(counts: Sequence[int], others: Sequence[Sequence[int]]) -> bool:
    """Equal counts for every face, with the same total as some real ones."""
    totals = [*map(sum, others), sum(map(sum, others))]
    even = len(counts) > 3 and len(set(counts)) == 1 and counts[0] > 1
    return even and any(2 * abs(sum(counts) - total) <= len(counts) for total in totals)
