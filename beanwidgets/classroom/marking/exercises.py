"""Questions that mark themselves."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ...boards.displayed import Displayed
from ...boards.game import Game
from ...core.arguments import as_int, explain_bad_call, one_of, weight_of
from ...core.display.html import Html, join, percent, table, tag
from ...core.errors import BeanError, count, listing, show, warn
from ...core.game.players import seat_of, whose
from ...core.game.rules import S
from ...core.probability.chance import Chance
from ...core.text.reading.answers import ANY_FORM, MAX_LENGTH, PLAIN_FORM, Typed, as_text, readings
from ...core.text.rounding import Rounded
from ...jumble import Jumble
from ...jumble.rules.dice import FAIR, Die, in_order
from ...jumble.rules.rules import Rules as JumbleRules
from ...moonbeans import BEANS, MoonBeans, Recipe
from ...moonbeans.presentation import picture
from ...moonbeans.probability.questions import turn_of
from ...moonbeans.rules.rules import result_of
from ...moonbeans.rules.tokens import pair_of
from . import mistakes as typical
from .exercise_activity import ExerciseActivity

if TYPE_CHECKING:
    from ...widgets.activity import ActivityWidget

_HINTS = {
    "chance": "Count the ways that it can happen, then all the ways.",
    "number": "Check each step of your working.",
}
_PLUS_OR_MINUS = re.compile(r"(?i)(^|=|about)\s*(±|\+\s*/?\s*[-−]|plus or minus|\\pm)")
_POINTS = re.compile(r"(?i)(?<=\d)\s*(points?|pts?)\b")
_ANY_WORDS_AFTER = re.compile(r"(?<=[\d%).]) *[^\W\d_]{2,}[^\d]*$")
_KEEP = (
    "It is {caller} call. A Wild Hand keeps the card that it takes. People take a winning card if "
    "they can, or else one from whoever holds the most, and prefer a colour that they lack."
)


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
        game: Game[Any] | None = None,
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
        found = {_exact(value): str(text) for value, text in (mistakes or {}).items()}
        if self._is_a_chance:
            found.setdefault(1 - self.answer, typical.COMPLEMENT)
            if 0 < self.answer < 1:
                found.setdefault(self.answer / (1 - self.answer), typical.ODDS)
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
        cls, game: Game[S], event: str | Recipe, player: int | str = 0, slots: Sequence[int] = ()
    ) -> Exercise:
        """Ask for `game.chance(event)` in the game's position, or for a face-up recipe's chance."""
        if isinstance(game, Jumble) and isinstance(event, str):
            answer = game.chance(event, player)
            if not answer.exact:
                raise BeanError(f"That chance has no exact answer to mark. {answer.method}")
            seat = seat_of(player, game.players)
            wrong = typical.jumble(game, event.strip().lower(), seat, answer)
        elif isinstance(game, MoonBeans):
            turn = turn_of(game.playthrough, slots)
            if isinstance(event, Recipe):
                if event not in game.recipes:
                    raise BeanError(f"{event.name} is not face up. Choose one of game.recipes.")
                answer = turn.of_recipe(event)
            else:
                answer = game.chance(event, slots)

            def test(a: str, b: str) -> bool:
                if isinstance(event, Recipe):
                    return pair_of(a, b) == event.beans
                return result_of(game.state, a, b) == event.strip().lower()

            named = [0] if as_int(slots) is not None else slots
            wrong = typical.moonbeans(game, test, named, answer)
        else:
            raise BeanError('from_game needs a game and an event, as in from_game(game, "pair").')
        if game.record.referee.changed:
            wrong = {}  # The typical mistakes are those of the usual rules.
        question = f"{_position(game)[1]} What is the chance of {answer.subject}?"
        return cls(question, answer, wrong, game=game)

    @explain_bad_call
    def check(self, answer: object) -> Marking:
        """Mark an answer such as "1/6", 0.167, "0,167", "16.7%" or "1 in 6"."""
        if answer is None or answer is ...:
            return Marking("", None, "Put your answer in place of the dots.")
        marking = self.mark(answer)
        self.attempts.append(marking)
        if marking.judged:
            self.problem = " ".join(record(marking) for record in self.recorders.values()).strip()
        self._redraw()
        warn(self.problem)
        return marking

    def resume(self, typed: Sequence[str], right: bool) -> None:
        """Take up saved attempts. A mark once given stands, even if marking has changed since."""
        self.attempts = [self.mark(text) for text in typed]
        if right and not self.right:
            last = self.attempts.pop().typed if self.attempts else ""
            self.attempts.append(Marking(last, True, "This was marked right earlier."))
        self._redraw()

    def _redraw(self) -> None:
        if self._widget is not None:
            self._widget.activity.changed()

    def mark(self, answer: object) -> Marking:
        """Judge an answer, without counting it as an attempt."""
        typed = answer[:MAX_LENGTH] if isinstance(answer, str) else show(answer)
        try:
            verdicts = [self._judge(reading) for reading in self.read(answer)]
        except BeanError as error:
            verdicts = [(None, str(error))]
        else:
            typed = str(answer) if isinstance(answer, Fraction) else as_text(answer)
        # Of two readings, the student meant the one that fits the question best.
        right, reply = max(verdicts, key=lambda v: (bool(v[0]), v[1] != f"Not yet. {self.hint}"))
        if not right and typed.endswith("!") and self.mark(typed.rstrip("! ")):
            return Marking(typed, None, "A ! means a factorial. If you meant none, leave it out.")
        return Marking(typed, right, reply)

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

    def _judge(self, typed: Typed) -> tuple[bool | None, str]:
        if typed.percent and self.kind == "number":
            return False, "This asks for a number, and not a percentage."
        near = [value for value in self.mistakes if typed.rounds(value)]
        if typed.equals(self.answer):
            return True, "Right!"
        half_down = 2 * abs(typed.value - self.answer) == typed.place
        if (typed.rounds(self.answer) or half_down) and typed.value not in self.mistakes:
            if self._is_a_chance and typed.value == 1:
                return None, "Close, but it is not certain. Give more figures, or a fraction."
            if typed.place == 1 and typed.figures >= 2:
                return None, "Close. The answer is not a whole number, so give more figures."
        if typed.rounds(self.answer) or (half_down and typed.figures < 2):
            # A small chance and its odds round alike, and that is no reason to doubt the student.
            if typed.figures >= 2 and all(self.mistakes[value] == typical.ODDS for value in near):
                return True, f"Right! Exactly, it is {self.answer_text()}."
            if typed.value not in self.mistakes or typed.figures >= 2:
                why = (
                    "a common mistake rounds to that too" if near else "that is too rough to judge"
                )
                return None, f"Give more figures, or a fraction: {why}."
        elif half_down and typed.value not in self.mistakes:
            return False, "Very close. Check your rounding: a 5 is rounded up."
        close = [value for value in near if typed.figures >= 2 or typed.equals(value)]
        if close:
            return False, self.mistakes[min(close, key=lambda value: abs(value - typed.value))]
        if self._is_a_chance and typed.value > 1 and typed.rounds(100 * self.answer):
            return False, "If that is a percentage, add the % sign. A chance is at most 1."
        if typed.figures >= 2 and abs(typed.value - self.answer) <= typed.place:
            return False, "Very close. Check how you rounded the last figure."
        return False, f"Not yet. {self.hint}"

    def answer_text(self) -> str:
        if self.answer.denominator > 10**6:
            return f"{Rounded(self.answer):.6g}…"
        decimal = percent(self.answer) if self._is_a_chance else f"{Rounded(self.answer):.4g}"
        return f"{self.answer} ({decimal})" if self.answer.denominator > 1 else str(self.answer)

    @property
    def right(self) -> bool:
        """Whether any attempt was right."""
        return any(self.attempts)

    def solution(self) -> Html:
        """The answer, its working and the typical mistakes, for a teacher."""
        working = self.answer.working if isinstance(self.answer, Chance) else ()
        wrong = [
            (value if value.denominator < 10**6 else f"{Rounded(value):.4g}", hint)
            for value, hint in self.mistakes.items()
        ]
        return join(
            tag("p", self.question),
            tag("p", tag("b", f"Answer: {self.answer_text()}")),
            table((), working) if working else "",
            table(["Typical mistake", "Hint given"], wrong) if wrong else "",
        )

    def _new_widget(self) -> ActivityWidget[ExerciseActivity]:
        from ...widgets.activity import ActivityWidget

        return ActivityWidget(ExerciseActivity(self), kept=False)

    def __getstate__(self) -> dict[str, Any]:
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


def _dice(rules: JumbleRules, names: Sequence[str]) -> list[str]:
    """Whatever is unusual about the dice."""

    def weights(die: Die) -> str:
        return listing(f"{face} {n}" for face, n in zip(rules.faces, die, strict=True))

    if len(set(rules.dice)) > 1:
        owned = zip(names, rules.dice, strict=True)
        return [f"The weights of {whose(name)} die are {weights(die)}." for name, die in owned]
    return [] if rules.die == FAIR else [f"The die's weights are {weights(rules.die)}."]


def _holding(name: str, cards: str) -> str:
    return f"You hold {cards}" if name == "You" else f"{name} holds {cards}"


def _position(game: object) -> tuple[str, str]:
    """A picture of the position, and the same facts in words."""
    if isinstance(game, Jumble):
        rules = game.state.rules
        hands = [
            _holding(name, listing(in_order(hand)) or "no cards")
            for name, hand in zip(game.players, game.hands, strict=True)
        ]
        level = "Advanced" if rules.advanced else "Basic"
        sentences = [f"{level} Jumble. {'; '.join(hands)}.", *_dice(rules, game.players)]
        if rules.keep:
            sentences.append(_KEEP.format(caller=whose(game.players[game.caller])))
        return game.record.definition.narration.still(game.record), " ".join(sentences)
    if not isinstance(game, MoonBeans):
        raise BeanError(f"game must be a game, such as bw.Jumble(), not {show(game)}.")
    pool = listing(f"{n} {k}" if k in BEANS else count(n, k) for k, n in game.pool.items())
    seen = listing(f"{kind} in slot {slot}" for slot, kind in game.seen.items())
    recipes = listing(f"{r.name} ({listing(r.beans)})" for r in game.recipes)
    sentences = [f"The {len(game.state.table)} tokens are {pool}."]
    if seen:
        sentences.append(f"Seen: {seen}.")
    if recipes:
        sentences.append(f"Recipes: {recipes}.")
    words = " ".join(sentences)
    return picture.still(game.state, (), "Moon Beans", show_seen=True), words
