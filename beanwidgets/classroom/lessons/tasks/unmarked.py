"""Tasks with no right answer: a prediction, and a written explanation."""

from __future__ import annotations

import math
import re
from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import islice
from statistics import median
from unicodedata import east_asian_width

from ....core.errors import BeanError
from ....core.probability.types import Outcome
from ....core.text.reading.answers import PLAIN_FORM, readings
from ....core.text.rounding import decimal
from ....core.text.words import listing, numeric, quoted, sentences, tr, tr_plural
from ..nodes import node
from ..students.merging import BETWEEN_TEXTS, both_texts
from ..students.progress import Work
from ..views import Node, Pooled, PredictionView, SendText, WritingView
from .results import Result, Total
from .task import Task, TaskContext, lines_to_write_on, option_meant, tick_boxes

MAX_WRITING = 2000
#: Different words, in an explanation that counts as done.
_FEWEST_WORDS = 4
_MOST_BARS, _MOST_PARAGRAPHS = 12, 20
#: A guess is pooled and drawn on every screen, so it must be of an ordinary size.
_BIGGEST_GUESS, _FINEST_GUESS = 10**12, 10**9


class Prediction(Task):
    """One of some options, or else a number. It is locked once it is made."""

    kind = "prediction"
    title = tr("Prediction")
    may_skip = False
    pooled = True

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        context.block.allow("option", "about", "at most", "right", "answer")
        self.options = [context.values.words(line) for line in context.block.every("option")]
        if len(self.options) == 1 or len(set(self.options)) < len(self.options):
            raise context.block.line.fault("Give two or more different options, or none at all.")
        about = context.block.maybe("about")
        self.about = context.values.words(about) if about else context.step
        most = context.block.maybe("at most")
        self._most = context.values.whole(most, 1, 10**9) if most else None
        self._right, self._answer = self._right_option(context), self._right_number(context)

    def _right_option(self, context: TaskContext) -> str | None:
        line = context.block.maybe("right")
        right = line and option_meant(self.options, context.values.words(line))
        if line and not right:
            raise line.fault("“right:” repeats one of the options. For a number, write “answer:”.")
        return right or None

    def _right_number(self, context: TaskContext) -> tuple[Fraction, str] | None:
        line = context.block.maybe("answer")
        if line is None:
            return None
        if self.options:
            raise line.fault("A guess among options has “right:”, and not “answer:”.")
        formula, words = line.halves("answer: 5 | On average, there are 5.")
        return Fraction(context.values.number(formula)), context.values.words(words)

    def outcome(self) -> str:
        """What the truth is, if the lesson says."""
        if self._right:
            return tr("It turned out to be: {option}.", option=quoted(self._right))
        return self._answer[1] if self._answer else ""

    def verdict(self, work: Work) -> str:
        """How the guess did."""
        if self._right and self._made(work) == self._right:
            return tr("You were right!")
        if self._answer is None:
            return self.outcome()
        try:
            gap = self._number_in(work.text) - self._answer[0]
        except BeanError:
            return self.outcome()
        if abs(gap) <= max(Fraction(1, 2), abs(self._answer[0]) / 20):
            return sentences(self.outcome(), tr("Your guess was spot on!"))
        size = decimal(abs(gap), 3) if abs(gap) < 100 else numeric(round(abs(gap)), ",")
        above = tr("Your guess was {gap} above that.", gap=size)
        below = tr("Your guess was {gap} below that.", gap=size)
        return sentences(self.outcome(), above if gap > 0 else below)

    def key(self) -> list[Node]:
        return [node("p", node("b", self.outcome()))] if self.outcome() else []

    def to_do(self, work: Work) -> str:
        return "" if work.text else tr("Make your guess to go on. It is not marked.")

    def view(self, work: Work) -> PredictionView:
        return PredictionView(kind="prediction", options=self.options, made=self._made(work))

    def _made(self, work: Work) -> str:
        return option_meant(self.options, work.text) or work.text

    def recall(self, work: Work) -> list[Node]:
        if not work.text:
            return []
        return [
            node(
                "p",
                node("b", tr("What you guessed.")),
                " ",
                self.about,
                ": ",
                node("i", self._made(work)),
            )
        ]

    def on_paper(self) -> list[Node]:
        return [tick_boxes(self.options) if self.options else lines_to_write_on(1)]

    def result(self, work: Work) -> Result | None:
        setting = self.about, tuple(self.options)
        if self.options:
            return Result(setting, Counter([work.text])) if work.text in self.options else None
        try:
            # The number alone, so that nothing which a student typed reaches another's screen.
            return Result(setting, Counter([self._number_in(work.text)]))
        except BeanError:
            return None

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        findings = [
            tr_plural(
                "{about}: {n} guess.", "{about}: {n} guesses.", total.students, about=self.about
            )
        ]
        if self.options:
            bars = [(option, total.counts[option], option in own) for option in self.options]
            return Pooled(findings=findings, bars=bars, charts=[])
        findings.append(
            tr("The middle guess is {guess}.", guess=_number(median(total.counts.elements())))
        )
        guesses = sorted(total.counts)
        size = math.ceil(len(guesses) / _MOST_BARS)
        bars = []
        for near in (guesses[i : i + size] for i in range(0, len(guesses), size)):
            low, high = _number(near[0]), _number(near[-1])
            made = sum(total.counts[guess] for guess in near)
            mine = any(guess in own for guess in near)
            bars.append(
                (low if low == high else tr("{low} to {high}", low=low, high=high), made, mine)
            )
        return Pooled(findings=findings, bars=bars, charts=[])

    def on_predict(self, work: Work, command: SendText) -> None:
        text = command["text"].strip()
        text = option_meant(self.options, text) or text
        if work.text:
            if text != work.text:
                raise BeanError(tr("Your guess is locked in. It is fine if it turns out wrong."))
            return
        if self.options and text not in self.options:
            raise BeanError(
                tr("Choose {options}.", options=listing(map(quoted, self.options), "or"))
            )
        if not text:
            raise BeanError(
                tr("Type your guess first. Any number that seems right to you will do.")
            )
        if not self.options:
            self._number_in(text)  # A slip of the finger must not be locked in.
        work.text, work.asked = text, self.asked

    def _number_in(self, text: str) -> Fraction:
        low, high = (0, self._most) if self._most else (-_BIGGEST_GUESS, _BIGGEST_GUESS)
        for typed in readings(text, PLAIN_FORM):
            if low <= typed.value <= high:
                return typed.value.limit_denominator(_FINEST_GUESS)
        if self._most:
            raise BeanError(
                tr(
                    "That cannot happen. Guess a number from 0 to {most}.",
                    most=numeric(self._most, ","),
                )
            )
        raise BeanError(tr("That guess is too big. Guess a number of up to twelve figures."))


class Writing(Task):
    kind = "writing"
    title = tr("Writing")

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        context.block.allow("look for")
        self.look_for = [context.values.words(line) for line in context.block.every("look for")]

    def to_do(self, work: Work) -> str:
        words = set(re.findall(r"\w+", work.text.casefold()))
        # Some scripts put no spaces between words.
        letters = {letter for letter in work.text if east_asian_width(letter) == "W"}
        if len(words) >= _FEWEST_WORDS or len(letters) >= 2 * _FEWEST_WORDS:
            return ""
        if words:
            return tr("Say a little more: a whole sentence, with your reason.")
        return tr("Write a sentence or two. Your teacher will read it.")

    def view(self, work: Work) -> WritingView:
        return WritingView(kind="writing", text=work.text, most=max(MAX_WRITING, len(work.text)))

    def recall(self, work: Work) -> list[Node]:
        return [node("p", tr("You wrote:"), " ", node("b", work.text))] if work.text else []

    def on_paper(self) -> list[Node]:
        return [lines_to_write_on(4)]

    def key(self) -> list[Node]:
        return [node("p", node("b", tr("Look for:")), " ", words) for words in self.look_for]

    def on_draft(self, work: Work, command: SendText) -> None:
        text = within_limit(command["text"], max(MAX_WRITING, len(work.text)))
        if command["after"] != checksum(work.text):
            text = within_limit(_beside(work.text, text, command["after"]), 2 * MAX_WRITING + 2)
        work.text, work.asked = text, self.asked


def checksum(text: str) -> int:
    """js/src/lesson/draft.ts works out the same."""
    return reduce(lambda total, letter: (31 * total + ord(letter)) % 2**32, text, 0)


def _beside(saved: str, typed: str, edited_from: int) -> str:
    """Keep what was written in another tab, which the writer of `typed` has not seen."""
    # Their last draft may have been put after it already, and this one then takes its place.
    for gap in islice(re.finditer(f"(?={BETWEEN_TEXTS})", saved), _MOST_PARAGRAPHS):
        start = gap.start() + len(BETWEEN_TEXTS)
        if checksum(saved[start:]) == edited_from:
            return saved[:start] + typed
    return both_texts(saved, typed)


def _number(value: Fraction) -> str:
    return numeric(int(value), ",") if value == int(value) else decimal(value)


def within_limit(text: str, most: int = MAX_WRITING) -> str:
    if len(text) > most:
        raise BeanError(
            tr("That is over {most} characters. Make it shorter.", most=numeric(most, ","))
        )
    return text
