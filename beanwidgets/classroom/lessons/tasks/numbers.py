"""A question whose answer is typed: a chance, or some other number."""

from __future__ import annotations

import re
from fractions import Fraction

from ....core.errors import BeanError, message_of
from ....core.text.reading.other_languages import typed_answer_in_english
from ....core.text.rounding import decimal
from ....core.text.words import tr
from ...marking.exercises import Exercise
from .question import RIGHT, SHARED, Question, Verdict, not_yet
from .task import TaskContext

_ONE_NUMBER = tr("This asks for just one number. Leave out the “out of” part.")
_OUT_OF_RANGE = tr("A chance lies between 0 and 1. It is the part that you want, out of the whole.")


class NumberQuestion(Question):
    form = "number"
    answer: Fraction

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("answer", "mistake", "tolerance", *SHARED)
        line = block.one("answer")
        value = values.number(line)
        if block.kind == "chance" and not 0 <= value <= 1:
            raise line.fault(
                f"This comes to {value} for some students, and a chance lies between 0 and 1. "
                "For any other number, use a number block."
            )
        self.answer = typeable(value)
        self._tolerance = read_tolerance(context)
        wrong: dict[Fraction, str] = {}
        for mistake in block.every("mistake"):
            formula, hint = mistake.halves("mistake: 1/5 | The die has six faces.")
            number = typeable(values.number(formula))
            if number != self.answer:
                self._add_mistake(str(number), hint)
                wrong.setdefault(number, values.words(hint))
        self._exercise = Exercise(
            self.question, self.answer, wrong, hint=self.hint, kind=block.kind
        )

    def judge(self, text: str) -> Verdict:
        if not text:
            return Verdict(None, tr("Type your answer in the box first."))
        if self._has_out_of(text):
            return Verdict(None, _ONE_NUMBER)
        if self._tolerance and not self.why_unreadable(text):
            return self._judge_roughly(text)
        right, reply, mistake, unexplained = self._exercise.judge(text)
        if unexplained and self._cannot_be_a_chance(text):
            return Verdict(False, _OUT_OF_RANGE, _OUT_OF_RANGE)
        if right is not False or unexplained:
            return Verdict(right, reply)
        return self._known.get(str(mistake), Verdict(False, reply, reply))

    def _judge_roughly(self, text: str) -> Verdict:
        """A tolerance takes the place of the rules on rounding."""
        typed = [reading.value for reading in self._exercise.read(text)]
        if self.answer in typed:
            return RIGHT
        right, _, mistake, _ = self._exercise.judge(text)
        if str(mistake) in self._known:  # A listed mistake is wrong, however close it comes.
            return self._known[str(mistake)]
        if any(abs(value - self.answer) <= self._tolerance for value in typed):
            answer = self.answer_text()
            return Verdict(True, tr("Right! Exactly, it is {answer}.", answer=answer))
        gaps = {abs(value - Fraction(known)): known for known in self._known for value in typed}
        if gaps and min(gaps) <= self._tolerance:
            return self._known[gaps[min(gaps)]]
        if right is not False:
            return Verdict(
                None, tr("Give more figures, or a fraction: that is too rough to judge.")
            )
        return not_yet(self.hint)

    def why_unreadable(self, text: str) -> str:
        try:
            self._exercise.read(text)
        except BeanError as error:
            return message_of(error)
        return _ONE_NUMBER if self._has_out_of(text) else ""

    def _has_out_of(self, text: str) -> bool:
        in_english = typed_answer_in_english(text.lower())
        return self._asks_how_many and bool(re.search(r"\bout of\b|\d of \d+$", in_english))

    def was_ever_right(self, text: str) -> bool:
        by_rounding = not self._tolerance and self._exercise.was_ever_right(text)
        return super().was_ever_right(text) or by_rounding

    @property
    def _asks_how_many(self) -> bool:
        return self._exercise.kind == "number" and self.answer > 1

    def _cannot_be_a_chance(self, text: str) -> bool:
        in_range = any(0 <= typed.value <= 1 for typed in self._exercise.read(text))
        return self._exercise.kind == "chance" and not in_range

    def answer_text(self) -> str:
        return self._exercise.answer_text()

    @property
    def mistakes(self) -> dict[str, str]:
        return {_short(Fraction(text)): hint for text, hint in super().mistakes.items()}


def read_tolerance(context: TaskContext) -> Fraction:
    line = context.block.maybe("tolerance")
    if line is None:
        return Fraction(0)
    if line.text.endswith("%") and context.block.kind == "number":
        raise line.fault("A tolerance is an amount, such as 0.5. For 2%, write the answer * 0.02.")
    if (tolerance := context.values.number(line)) <= 0:
        raise line.fault("A tolerance is how far out an answer may be, so it is above 0.")
    if context.block.kind == "chance" and tolerance >= Fraction(1, 2):
        raise line.fault("That would take almost any chance. For two points, write 0.02 or 2%.")
    return typeable(tolerance)


def typeable(value: Fraction | float) -> Fraction:
    """A float's noise, or a fraction too long to type, must not be part of the answer."""
    if isinstance(value, Fraction) and len(str(value)) < 80:
        return value
    try:
        return Fraction(f"{float(value):.12g}")
    except (OverflowError, ValueError):
        raise BeanError("An answer or a mistake is too big for a student to type.") from None


def _short(value: Fraction) -> str:
    return str(value) if value.denominator < 10**6 else decimal(value, 5)
