"""What every marked question has: tries, hints, and a solution that is kept back."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, NamedTuple

from ....core.errors import BeanError
from ....core.text.words import display_name, joined, sentences, tr
from ...marking.exercises import Marking
from ..nodes import node, plain, table
from ..reading.blocks import Line
from ..reading.formulas import unfilled
from ..students.progress import Try, Work
from ..views import Form, Node, QuestionView, SendText, StepPress
from .task import Task, TaskContext, lines_to_write_on
from .unmarked import within_limit

TRIES_BEFORE_SOLUTION = 3
MAX_TRIES = 50
#: The settings that every question takes.
SHARED = ("hint", "skill", "marked")


class Verdict(NamedTuple):
    """`right` is None for an answer that cannot be judged, which costs no try."""

    right: bool | None
    reply: str
    mistake: str = ""


RIGHT = Verdict(True, tr("Right!"))
_WITH_OTHER_NUMBERS = Marking("", True, tr("You got this right before, with other numbers."))
_HAVE_A_GO = tr("Have a go. This one is not marked.")
_GIVEN_AWAY = tr("Only one option was left, so this question earns no mark now.")


class Question(Task):
    """A marked question. `str(answer)` is a right answer, and `mistakes` is {text: hint}."""

    kind = "question"
    title = tr("Question")
    form: ClassVar[Form]
    answer: object

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        self.question, self.step, self.label = context.asked, context.step, ""
        self.is_marked = context.block.flag("marked", True)
        if not self.is_marked:
            self.kind = "unmarked question"
        skill = context.block.maybe("skill")
        #: What it practises.
        self.skill = display_name("lesson", skill.text) if skill else context.step
        self.options: list[str] = []
        #: The worked solution.
        self.working: list[Node] = []
        self._values = context.values
        self._known: dict[str, Verdict] = {}
        hint = context.block.maybe("hint")
        self.hint = context.values.words(hint) if hint else tr("Check each step of your working.")
        #: The last answer, if it could not be judged. It is shown, and never saved.
        self._unjudged: Marking | None = None
        #: The last answer that was shown again, with its verdict. Reading one takes a while.
        self._last_judged: tuple[str, Verdict] | None = None

    @property
    def mistakes(self) -> dict[str, str]:
        return {text: verdict.reply for text, verdict in self._known.items()}

    @property
    def solution(self) -> str:
        return plain(self.working)

    def __repr__(self) -> str:
        return self.question

    def _add_mistake(self, text: str, hint: Line) -> None:
        """For some students a mistake gives the right answer, or the same as an earlier one."""
        verdict = Verdict(False, self._values.words(hint), unfilled(hint))
        if text != str(self.answer):
            self._known.setdefault(text, verdict)

    @abstractmethod
    def judge(self, text: str) -> Verdict: ...

    def was_ever_right(self, text: str) -> bool:
        """Whether this release or an earlier one, which asked for less, would give the mark."""
        return bool(self.judge(text).right)

    def in_english(self, text: str) -> str:
        """An answer as it is saved, and as it can be shown again in any language."""
        return text

    def _judged_again(self, attempt: Try) -> Verdict:
        if self._last_judged is None or self._last_judged[0] != attempt.typed:
            self._last_judged = attempt.typed, self.judge(attempt.typed)
        return self._last_judged[1]

    def reply_to(self, attempt: Try) -> str:
        """A saved reply is English, so it is found again by judging the answer again."""
        verdict = self._judged_again(attempt)
        is_unchanged = attempt.seed is None and bool(verdict.right) == attempt.right
        return verdict.reply if is_unchanged else attempt.reply

    @property
    def is_drawn(self) -> bool:
        """It is answered on its figure. The text is then a code, which means little on paper."""
        return self.form not in ("number", "choice")

    def why_unreadable(self, text: str) -> str:
        """Empty if it can be read. It says nothing of right or wrong, so a test may show it."""
        return ""

    def is_given_away(self, work: Work) -> bool:
        """The student's wrong tries have left only one answer."""
        return False

    def answer_text(self) -> str:
        return self.answer if isinstance(self.answer, str) else str(self.answer)

    def figure(self, *, solved: bool) -> list[Node]:
        return []

    def filled_in(self, text: str) -> list[Node]:
        """The figure with that answer on it, for an answer that means little as text."""
        return []

    def on_paper(self) -> list[Node]:
        return [lines_to_write_on(2)]

    def wrong_blanks(self, text: str) -> list[int]:
        return []

    def to_do(self, work: Work) -> str:
        is_closed = work.right or work.saw_solution or work.mark
        if is_closed:
            return ""
        return tr("Answer the question to earn its mark.") if self.is_marked else _HAVE_A_GO

    def _was_another(self, work: Work) -> bool:
        """The teacher has edited it since it was got right, and that answer no longer fits."""
        is_edited = work.right and work.asked not in ("", self.question)
        return is_edited and not self._judged_again(work.tries[-1]).right

    def view(self, work: Work) -> QuestionView:
        closed = not self.to_do(work)
        last = Marking("", None, "")
        if work.tries:
            latest = work.tries[-1]
            last = Marking(self.in_english(latest.typed), latest.right, self.reply_to(latest))
        if work.tries and (work.tries[-1].seed is not None or self._was_another(work)):
            last = _WITH_OTHER_NUMBERS if work.right else Marking("", None, "")
        if self._unjudged is not None and not closed:
            last = self._unjudged
        elif closed and not work.right:
            given_away = self.is_marked and self.is_given_away(work)
            last = last._replace(reply=sentences(last.reply, _GIVEN_AWAY) if given_away else "")
        return QuestionView(
            kind="question",
            form=self.form,
            label=self.label,
            figure=self.figure(solved=closed),
            options=self.options,
            draft=self.in_english(work.text),
            typed=last.typed,
            right=last.right,
            reply=last.reply,
            wrong_blanks=self.wrong_blanks(last.typed) if last.right is False else [],
            tries=len(work.tries),
            may_see_solution=not closed and len(work.tries) >= TRIES_BEFORE_SOLUTION,
            answer=self.answer_text() if closed else "",
        )

    def recall(self, work: Work) -> list[Node]:
        if self.to_do(work):
            return []
        name = (
            tr("Question {label}:", label=self.label)
            if self.label
            else joined("", [self.step, ":"])
        )
        return [node("p", name, " ", node("b", self.answer_text()))]

    def key(self) -> list[Node]:
        answer = self.answer_text()
        return [
            *self.figure(solved=True),
            node("p", node("b", tr("Answer: {answer}", answer=answer))),
        ]

    def table_of_mistakes(self) -> list[Node]:
        if not self.mistakes:
            return []
        if self.is_drawn:
            return [
                table([tr("Hints for typical mistakes")], [[h] for h in self.mistakes.values()])
            ]
        return [table([tr("Typical mistake"), tr("Hint given")], self.mistakes.items())]

    def attempt(self, work: Work, text: str) -> Marking:
        typed = self.in_english(within_limit(text).strip())
        if not work.right and self.is_given_away(work):
            work.saw_solution, verdict = True, self.judge(typed)
            return Marking(typed, verdict.right, _GIVEN_AWAY if verdict.right else verdict.reply)
        if work.saw_solution and not work.right:
            return Marking(
                typed, None, tr("You have seen the solution, so this earns no mark now.")
            )
        # The same answer twice running is one try.
        last = work.tries[-1] if work.tries else None
        repeated = last is not None and last.typed == typed and last.seed is None
        if not work.right and not repeated and len(work.tries) >= MAX_TRIES:
            raise BeanError(
                tr(
                    "You have had {max_tries} tries. Open the solution, or ask for help.",
                    max_tries=MAX_TRIES,
                )
            )
        verdict = self.judge(typed)
        marking = Marking(typed, verdict.right, verdict.reply)
        if work.right:
            return marking  # The mark stands, and nothing more is counted.
        work.text, work.asked = typed, self.question
        self._unjudged = marking if verdict.right is None else None
        if verdict.right or (verdict.right is False and not repeated):
            work.tries.append(Try(typed, verdict.right, verdict.reply, verdict.mistake))
        work.saw_solution = not work.right and self.is_given_away(work)
        return marking

    def on_answer(self, work: Work, command: SendText) -> None:
        self.attempt(work, command["text"])

    def on_draft(self, work: Work, command: SendText) -> None:
        if self.to_do(work):
            work.text = self.in_english(within_limit(command["text"]))

    def on_solution(self, work: Work, command: StepPress) -> None:
        if len(work.tries) < TRIES_BEFORE_SOLUTION and not work.right:
            raise BeanError(
                tr(
                    "The solution opens after {tries_before_solution} tries. Have a go.",
                    tries_before_solution=TRIES_BEFORE_SOLUTION,
                )
            )
        work.saw_solution = not work.right


def not_yet(hint: str) -> Verdict:
    """For a wrong answer that is no known mistake."""
    return Verdict(False, sentences(tr("Not yet."), hint))
