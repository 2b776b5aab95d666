"""Working out a source's formulas, exactly, for one student. A formula can run no other code."""

from __future__ import annotations

import ast
import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import simpleeval

from ....core import random
from ....core.arguments import fraction_of, items_of, whole
from ....core.errors import BeanError, show, suggestion
from ....core.text.rounding import decimal
from ....core.text.words import joined, listing, numeric, tr
from ..wording import IN_BRACES, lesson_line, word_name
from .blocks import Block, Line
from .functions import CONSTANTS, FUNCTIONS
from .operators import OPERATORS, SortedSet, tidy
from .spaces import Measured, Stages

_AS_TYPED = str.maketrans(
    {"^": "**", "×": "*", "÷": "/", "−": "-", "“": '"', "”": '"', "‘": "'", "’": "'"}
)
_PERCENTAGE = re.compile(r"^([\d.]+) *%$")
_MOST_ITEMS = 10_000


def _constant(part: ast.Constant) -> object:
    """0.1 means a tenth."""
    return tidy(fraction_of(part.value)) if isinstance(part.value, float) else part.value  # type: ignore[arg-type]


def _parse(text: str) -> ast.expr:
    text = _PERCENTAGE.sub(r"\1 / 100", text.translate(_AS_TYPED).strip())
    formula = ast.parse(text, mode="eval").body
    if any(isinstance(part, ast.Set) for part in ast.walk(formula)):
        raise BeanError("This is a formula already, so leave out the { and }. A list has [ and ].")
    if any(
        isinstance(part, ast.BitAnd | ast.BitOr | ast.Is | ast.IsNot) for part in ast.walk(formula)
    ):
        raise BeanError("Write “and” for &, “or” for |, and == for “is”.")
    if isinstance(formula, ast.Tuple) and not text.startswith("("):
        raise BeanError(
            f"{show(text)} has commas in it. Write 1000 for 1,000, 0.5 for 0,5 and [1, 2] for a "
            "list. To show a brace in the text, write \\{."
        )
    return formula


class Values:
    """The names that a source has defined so far, as they fall for one seed."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.names: dict[str, object] = dict(CONSTANTS)
        #: The name being defined, which seeds its picks: editing one line changes no other.
        self._defining, self._picks = "", 0
        self._parsed: dict[str, ast.expr] = {}
        self._functions = {**FUNCTIONS, "pick": self._pick, "shuffled": self._shuffled}
        self._evaluator = simpleeval.EvalWithCompoundTypes(OPERATORS, dict(self._functions))
        self._evaluator.functions["set"] = SortedSet
        self._evaluator.nodes[ast.Constant] = _constant
        for refused in (ast.Attribute, ast.JoinedStr, ast.FormattedValue):
            del self._evaluator.nodes[refused]

    def key(self, purpose: str) -> int:
        """A stream of random numbers for this student and this purpose alone."""
        return random.stream(random.read_seed(f"{self.seed} {purpose}"), random.EXERCISES)

    def define(self, block: Block, step: str) -> None:
        for name, line in block.settings:
            if name in CONSTANTS:
                raise line.fault(f"“{name}” already has a meaning. Choose another name.")
            self._defining, self._picks = f"{step}/{name}", 0
            self.names[name] = self.of(line)
        self._defining = ""

    def of(self, line: Line, **more: object) -> Any:
        self._evaluator.names = {**self.names, **more}
        try:
            if line.text not in self._parsed:
                self._parsed[line.text] = _parse(line.text)
            return tidy(self._evaluator.eval(line.text, self._parsed[line.text]))
        except Exception as error:
            raise line.fault(self._explained(error, line.text)) from None

    def is_personal(self, line: Line) -> bool:
        """Whether a formula may come out differently for another student."""
        words = set(re.findall(r"\w+", unicodedata.normalize("NFKC", line.text)))
        return not words.isdisjoint({"pick", "shuffled", *(self.names.keys() - CONSTANTS.keys())})

    def number(self, line: Line, **more: object) -> Fraction | float:
        value = self.of(line, **more)
        if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
            raise line.fault(f"{show(line.text)} must come to a number, not {show(value)}.")
        return value if isinstance(value, float) else Fraction(value)

    def whole(self, line: Line | None, low: int, high: int, otherwise: int = 0) -> int:
        if line is None:
            return otherwise
        with line.blamed():
            return whole(self.of(line), "This", low, high)

    def list_of(self, line: Line, most: int) -> list[object]:
        with line.blamed():
            return items_of(self.of(line), "This", '["red", "green"]', most)

    def written(self, line: Line) -> str:
        """A formula's value, as it reads in a sentence."""
        with line.blamed():
            return written(self.of(line))

    def words(self, line: Line) -> str:
        """A line of text, with the formulas in its braces filled in."""
        if "{" in IN_BRACES.sub("", line.text):
            raise line.fault("A { has no } after it.")
        formulas = IN_BRACES.findall(line.text)
        values = {formula: self.written(line._replace(text=formula)) for formula in formulas}
        return lesson_line(line.text, values)

    def _next_key(self) -> int:
        if not self._defining:
            raise BeanError("pick and shuffled belong in a let block. Name their result there.")
        self._picks += 1
        return self.key(f"{self._defining}/{self._picks}")

    def _pick(self, options: Iterable[object]) -> object:
        if not (items := items_of(options, "What is picked from", "[2, 3, 4]", _MOST_ITEMS)):
            raise BeanError("pick needs at least one option.")
        return items[random.below(random.draw(self._next_key(), 0), len(items))]

    def _shuffled(self, options: Iterable[object]) -> list[object]:
        items = items_of(options, "What is shuffled", "[2, 3, 4]", _MOST_ITEMS)
        return random.shuffled(items, self._next_key())

    def _explained(self, error: Exception, text: str) -> str:
        if isinstance(error, BeanError):
            return str(error)
        if isinstance(error, simpleeval.NameNotDefined):
            return (
                f"“{error.name}” has no value here.{suggestion(error.name, self._evaluator.names)} "
                "Define it in a let block above this line, or put it in quotes if it is a word."
            )
        if isinstance(error, simpleeval.FunctionNotDefined):
            name = error.func_name
            return f"There is no function “{name}”.{suggestion(name, self._functions)}"
        if isinstance(error, SyntaxError) and re.search(r"!(?!=)|\d ?[CP] ?[\w{]", text):
            return (
                "Write factorial(5) for 5!, choose(5, 2) for 5C2, and permutations(5, 2) for 5P2."
            )
        if isinstance(error, SyntaxError):
            return (
                f"{show(text)} cannot be read as a formula. Check its brackets and quotes, write "
                "* to multiply, and write == to ask whether two things are equal."
            )
        if isinstance(error, ZeroDivisionError):
            return f"{show(text)} divides by zero for some students."
        if isinstance(error, simpleeval.FeatureNotAvailable | simpleeval.OperatorNotDefined):
            return (
                f"{show(text)} uses a part of Python that a formula may not. Write it as a sum, "
                "with * to multiply."
            )
        if isinstance(error, LookupError):
            return f"{show(text)} asks for an item that is not there. Places count from 0."
        if isinstance(error, TypeError):
            return (
                f"{show(text)} has the wrong sort or number of things in it. A list needs square "
                "brackets, as in pick([2, 3]), and a sum needs numbers."
            )
        return f"{show(text)} cannot be worked out: {str(error)[:200]}."


def written(value: object) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, int):
        return numeric(f"{value:,}".replace("-", "−"))
    if isinstance(value, float):
        return numeric(decimal(value).replace("-", "−"))
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    if isinstance(value, list | tuple | range | SortedSet):
        return listing(map(written, value))
    if isinstance(value, str):
        return word_name(value)
    if isinstance(value, dict):
        return listing(joined(" ", [written(n), written(kind)]) for kind, n in value.items())
    what = "an experiment" if isinstance(value, Stages | Measured) else show(value)
    raise BeanError(f"Only numbers, words and lists can stand in a sentence, and this is {what}.")


def unfilled(line: Line) -> str:
    """A line's words with a gap for each formula, which is the same for every student."""
    return IN_BRACES.sub("…", line.text)
