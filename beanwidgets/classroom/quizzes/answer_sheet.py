"""One student's answers to one lesson, as they are saved. docs/files.md describes the format."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...core.arguments import entry, name_of, whole
from ...core.errors import BeanError
from ...core.storage import saves
from ...core.storage.files import JsonObject
from .. import names

FORMAT = "beanwidgets answers"
VERSION = 1
MAX_QUESTIONS = 1000


class Answer(NamedTuple):
    typed: tuple[str, ...] = ()
    right: bool = False

    def then(self, later: Answer) -> Answer:
        return Answer(self.typed + later.typed, self.right or later.right)

    def union(self, other: Answer) -> Answer:
        """Two records of the same attempts, either of which may have some that the other lacks."""
        shared, extra = Counter(self.typed), []
        for typed in other.typed:
            shared[typed] -= 1
            if shared[typed] < 0:
                extra.append(typed)
        return self.then(Answer(tuple(extra), other.right))


#: By label and question. A label has several questions if its cell changed; the last is current.
Answers = dict[tuple[str, str], Answer]


@dataclass(frozen=True)
class AnswerSheet:
    lesson: str
    student: str
    answers: Answers = field(default_factory=dict)
    #: How many questions the lesson has, if it says.
    out_of: int | None = None
    #: When it was written, in ISO 8601 and UTC. Empty if the file does not say.
    saved: str = ""

    @property
    def owner(self) -> tuple[str, str]:
        return names.key_of(self.student), names.key_of(self.lesson)

    @property
    def by_label(self) -> dict[str, Answer]:
        """All the attempts under each label. A mark stays, even if the question has changed."""
        found: dict[str, Answer] = {}
        for (label, _), answer in self.answers.items():
            found[label] = found.get(label, Answer()).then(answer)
        return found

    @property
    def marks(self) -> int:
        return sum(answer.right for answer in self.by_label.values())

    def union(self, other: AnswerSheet) -> AnswerSheet:
        answers = dict(self.answers)
        for key, answer in other.answers.items():
            answers[key] = answers.get(key, Answer()).union(answer)
        return replace(self, answers=answers, out_of=self.out_of or other.out_of)

    def then(self, later: Answers) -> AnswerSheet:
        """With new attempts added, and their questions made the current ones."""
        answers = dict(self.answers)
        for key, answer in later.items():
            answers[key] = answers.pop(key, Answer()).then(answer)
        labels = list(dict.fromkeys(label for label, _ in (*self.answers, *later)))
        in_order = sorted(answers.items(), key=lambda item: labels.index(item[0][0]))
        return replace(self, answers=dict(in_order))

    def text(self) -> str:
        rows: dict[str, list[JsonObject]] = {}
        for (label, question), (typed, right) in self.answers.items():
            rows.setdefault(label, []).append(
                {"question": question, "typed": typed, "right": right}
            )
        answers = []
        for label, (*earlier, current) in rows.items():
            kept = [row for row in earlier if row["typed"] or row["right"]]
            right = any(row["right"] for row in (*kept, current))
            answers.append({"label": label, **current, "right": right})
            if kept:
                answers[-1]["earlier"] = kept
        head = {
            "format": FORMAT,
            "version": VERSION,
            "lesson": self.lesson,
            "student": self.student,
            "out_of": self.out_of,
            "saved": self.saved,
        }
        return saves.dump({**head, "answers": answers})


def is_sheet(data: object) -> bool:
    return isinstance(data, dict) and str(data.get("format")).lower() == FORMAT


def sheet_from(data: Any, source: str) -> AnswerSheet:
    try:
        if not is_sheet(data):
            raise BeanError("It does not hold answers.")
        if whole(entry(data, "version"), "version", 1, 10**6) > VERSION:
            raise BeanError("A newer beanwidgets saved it: upgrade to open it.")
        out_of = data.get("out_of")
        return AnswerSheet(
            names.tidy(name_of(entry(data, "lesson"), "The lesson's name")),
            names.tidy(name_of(entry(data, "student"), "The student's name")),
            _answers(entry(data, "answers", list)),
            None if out_of is None else whole(out_of, "out_of", 1, MAX_QUESTIONS),
            str(data.get("saved") or ""),
        )
    except BeanError as error:
        raise BeanError(f"{source} cannot be read. {error}") from None


def _answers(rows: list[Any]) -> Answers:
    if len(rows) > MAX_QUESTIONS:
        raise BeanError(f"It has over {MAX_QUESTIONS:,} questions.")
    answers: Answers = {}
    for row in rows:
        label = name_of(entry(row, "label"), "A label")
        earlier = entry(row, "earlier", list) if "earlier" in row else []
        marked = False
        for version in (*earlier, row):
            typed = tuple(map(str, entry(version, "typed", list)))
            # The row's own `right` covers its earlier questions too.
            right = entry(version, "right", bool) and not (version is row and marked)
            answers[label, entry(version, "question", str)] = Answer(typed, right)
            marked = marked or right
    return answers
