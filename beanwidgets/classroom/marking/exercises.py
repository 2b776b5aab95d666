"""Questions that mark themselves."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ...boards.displayed import Displayed
from ...core.arguments import explain_bad_call, one_of, weight_of
from ...core.display.html import Html, join, percent, table, tag
from ...core.errors import BeanError, message_of, show, warn
from ...core.game.base_game import BaseGame
from ...core.game.players import seat_of
from ...core.probability.chance import Chance
from ...core.text.languages import Language, languages, speaking
from ...core.text.reading.answers import ANY_FORM, MAX_LENGTH, PLAIN_FORM, Typed, as_text, readings
from ...core.text.rounding import Rounded
from ...core.text.words import Text, numeric, sentences, tr
from .exercise_activity import ExerciseActivity

if TYPE_CHECKING:
    from ...widgets.activity import ActivityWidget

_HINTS = {
    "chance": tr("Count the ways that it can happen, then all the ways."),
    "number": tr("Check each step of your working."),
}
_PLUS_OR_MINUS = re.compile(r"(?i)(^|=|about)\s*(±|\+\s*/?\s*[-−]|plus or minus|\\pm)")
_POINTS = re.compile(r"(?i)(?<=\d)\s*(points?|pts?)\b")
_ANY_WORDS_AFTER = re.compile(r"(?<=[\d%).]) *[^\W\d_]{2,}[^\d]*$")


COMPLEMENT = tr("That is the chance that it does not happen. Take your answer away from 1.")

ODDS = tr("That compares ways it happens with ways it does not. Divide by all the ways instead.")


class Judgement(NamedTuple):
    """What one reading of an answer comes to."""

    right: bool | None
    reply: str
    #: The typical mistake that it is, if any.
    mistake: Fraction | None = None
    #: It is wrong in no way that is known, so the reply is just the general hint.
    unexplained: bool = False


class Marking(NamedTuple):
    """`right` is None when the answer could not be judged, and costs no attempt."""

    typed: str
    right: bool | None
    reply: str

    @property
    def judged(self) -> bool:
        return self.right is not None

    def __bool__(self) -> bool:
        return bool(self.right)

    def __repr__(self) -> str:
        return f"{ {True: '✓ ', False: '✗ ', None: ''}[self.right] }{self.reply}"


class Exercise(Displayed["ActivityWidget[ExerciseActivity]"]):
    """A question, its exact `answer`, and a hint for each typical mistake ({value: hint}).

    `game` adds a picture of its position. `hint` is for any other wrong answer.
    `kind="number"` says that the answer is no chance, even if it lies between 0 and 1.
    As a cell's last line it shows a box to answer in; `check(answer)` does the same in code.
    """

    @explain_bad_call
    def __init__(
        self,
        question: str,
        answer: Any,
        mistakes: Mapping[Any, str] | None = None,
        *,
        game: BaseGame | None = None,
        hint: str | None = None,
        kind: str | None = None,
    ) -> None:
        if not isinstance(question, str) or not isinstance(mistakes, Mapping | None):
            raise BeanError('An exercise is Exercise("question", answer, {wrong answer: "hint"}).')
        self.kind = None if kind is None else one_of(kind, "kind of answer", _HINTS)
        self.question = question
        self.answer = answer if isinstance(answer, Fraction) else _exact(answer)
        self.hint = _HINTS["chance" if self._is_a_chance else "number"] if hint is None else hint
        if self.kind == "chance" and not 0 <= self.answer <= 1:
            raise BeanError(f'A chance lies between 0 and 1. For {answer}, use kind="number".')
        found = {
            _exact(value): text if isinstance(text, str) else str(text)
            for value, text in (mistakes or {}).items()
        }
        self._odds: Fraction | None = None
        if self._is_a_chance:
            found.setdefault(1 - self.answer, COMPLEMENT)
            if 0 < self.answer < 1 and (odds := self.answer / (1 - self.answer)) not in found:
                self._odds, found[odds] = odds, ODDS
        self.mistakes = {value: text for value, text in found.items() if value != self.answer}
        self.attempts: list[Marking] = []
        #: Each is told of every judged attempt, and returns why it could not save it, or nothing.
        self.recorders: dict[object, Callable[[Marking], str]] = {}
        self.problem = ""
        self.picture: str | None
        self.picture, self.described = (None, "") if game is None else _position(game)

    @property
    def _is_a_chance(self) -> bool:
        return self.kind != "number" and 0 <= self.answer <= 1

    @classmethod
    @explain_bad_call
    def from_game(
        cls, game: BaseGame, event: object, player: int | str = 0, slots: Sequence[int] = ()
    ) -> Exercise:
        """Ask for `game.chance(event)` in the game's position, or for a face-up recipe's chance."""
        if not isinstance(game, BaseGame):
            raise BeanError('from_game needs a game and an event, as in from_game(game, "pair").')
        seat = seat_of(player, game.record.names)
        answer, wrong = game.record.definition.exercises.ask(game.record, event, seat, slots)
        if game.record.referee.changed:
            wrong = {}  # The typical mistakes are those of the usual rules.
        question = sentences(
            _position(game)[1], tr("What is the chance of {subject}?", subject=answer.subject)
        )
        return cls(question, answer, wrong, game=game)

    @explain_bad_call
    def check(self, answer: object) -> Marking:
        """Mark an answer such as "1/6", 0.167, "0,167", "16.7%" or "1 in 6"."""
        if answer is None or answer is ...:
            return Marking("", None, tr("Put your answer in place of the dots."))
        marking = self.mark(answer)
        self.attempts.append(marking)
        if marking.judged:
            self.problem = sentences(*(record(marking) for record in self.recorders.values()))
        self._redraw()
        warn(self.problem)
        return marking

    def resume(self, typed: Sequence[str], right: bool) -> None:
        """Take up saved attempts. A mark once given stands, even if marking has changed since."""
        self.attempts = [self.mark(text) for text in typed]
        if right and not self.right:
            last = self.attempts.pop().typed if self.attempts else ""
            self.attempts.append(Marking(last, True, tr("This was marked right earlier.")))
        self._redraw()

    def _redraw(self) -> None:
        if self._widget is not None:
            self._widget.activity.changed()

    def mark(self, answer: object) -> Marking:
        """Judge an answer, without counting it as an attempt."""
        try:
            typed = str(answer) if isinstance(answer, Fraction) else as_text(answer)
        except BeanError:
            typed = answer[:MAX_LENGTH] if isinstance(answer, str) else show(answer)
        judgement = self.judge(answer)
        return Marking(typed, judgement.right, judgement.reply)

    def judge(self, answer: object) -> Judgement:
        """What `mark` finds, with which mistake it is."""
        try:
            judgements = [self._judge(reading) for reading in self.read(answer)]
        except BeanError as error:
            judgements = [Judgement(None, message_of(error))]
        # Of two readings, the student meant the one that fits the question best.
        best = max(judgements, key=lambda each: (bool(each.right), not each.unexplained))
        is_exclaimed = (
            isinstance(answer, str) and answer.endswith("!") and len(answer) <= MAX_LENGTH
        )
        if not best.right and is_exclaimed and self.judge(str(answer).rstrip("! ")).right:
            return Judgement(None, tr("A ! means a factorial. If you meant none, leave it out."))
        return best

    def was_ever_right(self, text: str) -> bool:
        """Whether a mark that a file records can be honest.

        Earlier releases took any rounding to two figures, and dropped any word after a number.
        """
        for attempt in (text, _ANY_WORDS_AFTER.sub("", text[:MAX_LENGTH])):
            with suppress(BeanError):
                for typed in self.read(attempt):
                    rounds = typed.figures >= 2 and typed.rounds(self.answer)
                    if rounds or typed.equals(self.answer):
                        return True
        return False

    def read(self, answer: object) -> list[Typed]:
        """Each number that an answer to this question may mean."""
        forms = ANY_FORM if self._is_a_chance else PLAIN_FORM
        meant = self._as_margins(answer) if isinstance(answer, str) else [answer]
        return [typed for each in meant for typed in readings(each, forms, self.question)]

    def _as_margins(self, text: str) -> list[str]:
        """A margin of error may be written ±4.6%, or as 4.6 points, which a score may be too."""
        if len(text) > MAX_LENGTH:
            return [text]
        if self._is_a_chance or re.search("(?i)margin|error", self.question):
            text = _PLUS_OR_MINUS.sub(r"\1 ", text).strip()
        as_percent = _POINTS.sub("%", text)
        if self.kind == "chance":
            return [as_percent]
        may_be_percent = self._is_a_chance and not re.search("(?i)point|scor", self.question)
        return [text, as_percent] if may_be_percent and as_percent != text else [text]

    def _judge(self, typed: Typed) -> Judgement:
        if typed.percent and self.kind == "number":
            return Judgement(False, tr("This asks for a number, and not a percentage."))
        near = [value for value in self.mistakes if typed.rounds(value)]
        if typed.equals(self.answer):
            return Judgement(True, tr("Right!"))
        half_down = 2 * abs(typed.value - self.answer) == typed.place
        if (typed.rounds(self.answer) or half_down) and typed.value not in self.mistakes:
            if self._is_a_chance and typed.value == 1:
                return Judgement(
                    None, tr("Close, but it is not certain. Give more figures, or a fraction.")
                )
            if typed.place == 1 and typed.figures >= 2:
                return Judgement(
                    None, tr("Close. The answer is not a whole number, so give more figures.")
                )
        if typed.rounds(self.answer) or (half_down and typed.figures < 2):
            # A small chance and its odds round alike, and that is no reason to doubt the student.
            if typed.figures >= 2 and all(value == self._odds for value in near):
                answer = self.answer_text()
                return Judgement(True, tr("Right! Exactly, it is {answer}.", answer=answer))
            if typed.value not in self.mistakes or typed.figures >= 2:
                if near:
                    return Judgement(
                        None,
                        tr(
                            "Give more figures, or a fraction: a common mistake rounds to that too."
                        ),
                    )
                return Judgement(
                    None, tr("Give more figures, or a fraction: that is too rough to judge.")
                )
        elif half_down and typed.value not in self.mistakes:
            return Judgement(False, tr("Very close. Check your rounding: a 5 is rounded up."))
        close = [value for value in near if typed.figures >= 2 or typed.equals(value)]
        if close:
            mistake = min(close, key=lambda value: abs(value - typed.value))
            return Judgement(False, self.mistakes[mistake], mistake)
        if self._is_a_chance and typed.value > 1 and typed.rounds(100 * self.answer):
            return Judgement(
                False, tr("If that is a percentage, add the % sign. A chance is at most 1.")
            )
        needs_rounding = self.answer.denominator != 1
        if needs_rounding and typed.figures >= 2 and abs(typed.value - self.answer) <= typed.place:
            return Judgement(False, tr("Very close. Check how you rounded the last figure."))
        return Judgement(False, sentences(tr("Not yet."), self.hint), unexplained=True)

    def answer_text(self) -> str:
        if self.answer.denominator > 10**6:
            return numeric(f"{Rounded(self.answer):.6g}…")
        decimal = percent(self.answer) if self._is_a_chance else f"{Rounded(self.answer):.4g}"
        return (
            numeric(f"{self.answer} ({decimal})")
            if self.answer.denominator > 1
            else str(self.answer)
        )

    @property
    def right(self) -> bool:
        """Whether any attempt was right."""
        return any(self.attempts)

    def solution(self) -> Html:
        """The answer, its working and the typical mistakes, for a teacher."""
        steps = self.answer.working if isinstance(self.answer, Chance) else ()
        answer, working = self.answer_text(), [step.as_shown() for step in steps]
        wrong = [
            (value if value.denominator < 10**6 else numeric(Rounded(value), ".4g"), hint)
            for value, hint in self.mistakes.items()
        ]
        return join(
            tag("p", self.question),
            tag("p", tag("b", tr("Answer: {answer}", answer=answer))),
            table((), working) if working else "",
            table([tr("Typical mistake"), tr("Hint given")], wrong) if wrong else "",
        )

    def _new_widget(self) -> ActivityWidget[ExerciseActivity]:
        from ...widgets.activity import ActivityWidget

        return ActivityWidget(ExerciseActivity(self), kept=False)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_widget": None}

    def __repr__(self) -> str:
        return self.question


def _exact(value: object) -> Fraction:
    if isinstance(value, str):
        first, *others = readings(value)
        if others:
            warn(f"{show(value)} can be read in two ways, and was taken as {first.value}.")
        return first.value
    if isinstance(value, int | float | Fraction) and value < 0:
        return -_exact(-value)
    number = weight_of(value, "An answer")
    return _without_noise(number) if isinstance(value, float) else number


def _without_noise(number: Fraction) -> Fraction:
    """A computed 0.41666666666666663 is 5/12, which a student must be able to type.

    An arbitrary number is this close to so simple a fraction about once in 100,000 times.
    """
    for digits in range(1, 6):
        simple = number.limit_denominator(10**digits)
        if simple and abs(simple - number) < min(1e-9 * simple, 1e-6 / simple.denominator**2):
            return simple
    return number


def _position(game: object) -> tuple[str, str]:
    """A picture of the position, and the same facts in words."""
    if not isinstance(game, BaseGame):
        raise BeanError(f"game must be a game, such as bw.Jumble(), not {show(game)}.")
    drawings = {}
    # The game may move on before somebody picks a language, so each is drawn now.
    for code, language in languages().items():
        with speaking(language):
            drawings[code], described = game.record.definition.exercises.position(game.record)
    return Text(_drawing_in, drawings), described


def _drawing_in(language: Language, drawings: Mapping[str, str]) -> str:
    return drawings[language.code]
