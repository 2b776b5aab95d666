"""Marking a hand-in again from what was typed, since its student may have edited the file."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ...core.errors import BeanError, first_few
from ...core.text.reading.answers import readings
from ...core.text.words import listing
from .. import names
from ..lessons.plan import Plan
from ..lessons.reading.source import Source, open_source, shipped_files
from ..lessons.students.progress import Progress, Try, Work
from ..lessons.tasks.question import Question
from ..quizzes.answer_sheet import AnswerSheet

QUIZZES_UNCHECKED = "Marks from a quiz's “answers” file are unchecked: its key is in its notebook."
#: Each takes a plan of its own to check. An honest file has one, or two after a merge.
_MOST_SEEDS = 8


class Remarker:
    """It knows our lessons, and the teacher's `own`, which come first if a name is shared."""

    def __init__(self, own: Iterable[Source] = ()) -> None:
        sources = [*map(open_source, shipped_files()), *own]
        self._sources = {names.key_of(source.name): source for source in sources}
        self._disagreements: list[str] = []
        #: The files whose marks are taken on trust, by the reason.
        self._unchecked: dict[str, list[str]] = {}

    @property
    def notes(self) -> list[str]:
        notes = list(self._disagreements)
        for why, files in self._unchecked.items():
            named = first_few([f"“{file}”" for file in files], most=3)
            notes.append(f"The marks in {named} are unchecked: {why}")
        return notes

    def source_of(self, lesson: str) -> Source | None:
        return self._sources.get(names.key_of(lesson))

    def _take_on_trust(self, file: str, why: str) -> None:
        self._unchecked.setdefault(why, []).append(file)

    def _disagree(self, file: str, labels: list[str]) -> None:
        if labels:
            self._disagreements.append(
                f"“{file}” disagrees with what was typed in it, at question {first_few(labels)}. "
                "It may have been edited, and has been marked again."
            )

    def check_progress(self, progress: Progress, file: str) -> None:
        """Put its marks right."""
        for work in progress.work:  # A teacher's marks stay in their room, so these are not theirs.
            work.given = None
        source = self.source_of(progress.lesson)
        if source is None:
            self._take_on_trust(
                file, f'give the source, as in read_class(..., lessons=["{progress.lesson}.md"]).'
            )
            return
        seeds = {attempt.seed for work in progress.work for attempt in work.tries}
        if len(seeds) > _MOST_SEEDS:
            raise BeanError(f"{file} holds answers to over {_MOST_SEEDS} sets of questions.")
        plans = {seed: Plan(source, progress.seed if seed is None else seed) for seed in seeds}
        questions = (plans.get(None) or Plan(source, progress.seed)).questions
        steps = {question.step.casefold() for question in questions.values()}
        if progress.questions and not any(w.step.casefold() in steps for w in progress.questions):
            self._take_on_trust(file, f"its questions are not those of {source.name}.")
            return
        scored = [work for work in progress.questions if work.right]
        for work in progress.work:
            work.label = ""
        wrongly_marked, changed = [], []
        for label, question in questions.items():
            work = progress.at(question.step, question.kind)
            work.label = label
            tries = [_marked(each, plans[each.seed].questions[label]) for each in work.tries]
            if tries != work.tries and not source.shipped and _has_changed(question, work):
                changed.append(label)
            elif tries != work.tries:
                work.tries = tries
                wrongly_marked.append(label)
        self._disagree(file, wrongly_marked)
        if changed:
            self._take_on_trust(file, f"question {listing(changed)} has been changed since.")
        if gone := [f"“{work.step}”" for work in scored if not work.label]:
            self._disagreements.append(
                f"“{file}” has a mark for {first_few(gone)}, which is not a question of "
                f"{source.name}, and is not counted."
            )

    def checked_answers(self, sheet: AnswerSheet, file: str) -> AnswerSheet:
        """A quiz's answers are in its notebook. All that is known here is that each is a number."""
        nonsense = {
            key: answer._replace(right=False)
            for key, answer in sheet.answers.items()
            if answer.right and answer.typed and not any(map(_may_be_a_number, answer.typed))
        }
        self._disagree(file, [label for label, _ in nonsense])
        return replace(sheet, answers=sheet.answers | nonsense)


def _marked(attempt: Try, question: Question) -> Try:
    if attempt.right:
        return attempt._replace(right=question.was_ever_right(attempt.typed))
    return attempt._replace(right=bool(question.judge(attempt.typed).right))


def _has_changed(question: Question, work: Work) -> bool:
    """A teacher may edit a lesson of their own. Ours ask the same in every release."""
    return bool(work.asked) and work.asked != question.question


def _may_be_a_number(typed: str) -> bool:
    try:
        return any(map(str.isnumeric, typed)) or bool(readings(typed))
    except BeanError:
        return False
