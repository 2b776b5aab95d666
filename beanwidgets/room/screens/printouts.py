"""The dashboard's pages to print: sign-in cards, notes, tests and answer keys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...classroom import names
from ...classroom.gradebook.headings import IDENTIFIERS, meaning_of
from ...classroom.lessons.plan import Plan
from ...classroom.lessons.reading.source import Source
from ...classroom.lessons.students.progress import Progress
from ...classroom.paper import lesson_pages
from ...classroom.paper.sheets import lesson_page
from ...core.display.html import Html, join, tag
from ...core.display.pages import render
from ...core.offload import Report
from ...core.text.languages import Language, speaking
from ...core.text.words import joined, tr
from ..roster import Student
from ..views import Invitation


class Paper(NamedTuple):
    """One student's copy of a test. A spare one has no name."""

    student: str
    seed: int
    time_allowed: str


def _document(class_name: str, title: str, pages: Sequence[Html]) -> str:
    top = tag("p", class_name, style="float:right") if class_name else ""
    heading = joined(" · ", filter(None, [class_name, title]))
    return lesson_page(heading, [join(top, page) for page in pages])


def notes_and_answers(class_name: str, plan: Plan) -> str:
    pages = [lesson_pages.notes(plan, ""), lesson_pages.key(plan, "")]
    return _document(class_name, plan.source.title, pages)


def answer_key(class_name: str, source: Source, progress: Progress) -> str:
    page = lesson_pages.key(Plan(source, progress.seed), progress.student)
    return _document(class_name, source.title, [page])


def exam_papers(
    class_name: str,
    source: Source,
    papers: Sequence[Paper],
    are_keys: bool,
    language: Language,
    report: Report,
) -> str:
    with speaking(language):
        pages = [
            lesson_pages.short_key(Plan(source, seed), student)
            if are_keys
            else lesson_pages.exam_paper(Plan(source, seed), student, time_allowed)
            for student, seed, time_allowed in papers
        ]
        return _document(class_name, source.title, pages)


def sign_in_cards(
    class_name: str, students: Sequence[Student], everybody: Sequence[Student], at: Invitation
) -> str:
    import segno

    namesakes = Counter(names.key_of(each.listed["name"]) for each in everybody if each.listed)
    cards = []
    for student in students:
        # After the #, the code reaches no proxy's log.
        link = f"{at['url'].partition('?')[0]}#{student.codes[0]}"
        qr = segno.make_qr(link, error="m").svg_inline(omitsize=True, title=student.codes[0])
        is_a_namesake = student.listed and namesakes[names.key_of(student.listed["name"])] > 1
        known_by = _known_by(student) if is_a_namesake else ""
        cards.append(
            {"name": student.name, "code": student.codes[0], "qr": Html(qr), "known_by": known_by}
        )
    title = joined(" · ", filter(None, [class_name, tr("Sign-in cards")]))
    values = {"title": title, "class_name": class_name, "address": at["address"], "cards": cards}
    return str(render("paper/sign-in-cards.html", paper="auto", **values))


def _known_by(student: Student) -> str:
    """What tells the teacher which of two namesakes a card is for."""
    cells = student.listed["cells"] if student.listed else {}
    by_meaning = {meaning_of(heading): cell for heading, cell in cells.items() if cell}
    return next((by_meaning[meaning] for meaning in IDENTIFIERS if meaning in by_meaning), "")
