"""A question whose answer is typed: a chance, or some other number."""

from __future__ import annotations

import re
from fractions import Fraction

from ....core.errors import BeanError, message_of
from ....core.text.reading.other_languages import typed_answer_in_english
from ....core.text.rounding import decimal
from ....core.text.words import tr
from ...marking.exercises import Exercise
from .question import Question, Verdict
from .task import TaskContext

_ONE_NUMBER = tr("This asks for just one number. Leave out the “out of” part.")
_OUT_OF_RANGE = tr("A chance lies between 0 and 1. It is the part that you want, out of the whole.")


class NumberQuestion(Question):
    form = "number"
    answer: Fraction

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("answer", "mistake", "hint")
        line = block.one("answer")
        value = values.number(line)
        if block.kind == "chance" and not 0 <= value <= 1:
            raise line.fault(
                f"This comes to {value} for some students, and a chance lies between 0 and 1. "
                "For any other number, use a number block."
            )
        self.answer = _typeable(value)
        wrong: dict[Fraction, str] = {}
        for mistake in block.every("mistake"):
            formula, hint = mistake.halves("mistake: 1/5 | The die has six faces.")
            number = _typeable(values.number(formula))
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
        right, reply, mistake, unexplained = self._exercise.judge(text)
        if unexplained and self._cannot_be_a_chance(text):
            return Verdict(False, _OUT_OF_RANGE, _OUT_OF_RANGE)
        if right is not False or unexplained:
            return Verdict(right, reply)
        return self._known.get(str(mistake), Verdict(False, reply, reply))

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
        return super().was_ever_right(text) or self._exercise.was_ever_right(text)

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


def _typeable(value: Fraction | float) -> Fraction:
    """A float's noise, or a fraction too long to type, must not be part of the answer."""
    if isinstance(value, Fraction) and len(str(value)) < 80:
        return value
    try:
        return Fraction(f"{float(value):.12g}")
    except (OverflowError, ValueError):
        raise BeanError("An answer or a mistake is too big for a student to type.") from None


def _short(value: Fraction) -> str:
    return str(value) if value.denominator < 10**6 else decimal(value, 5)
