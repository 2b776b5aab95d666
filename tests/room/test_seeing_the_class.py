"""The grids, marking and comments, and showing a step."""

import json
import sqlite3
from contextlib import closing

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.nodes import plain

from ..classroom.exports import rows_of
from .classes import wait_until
from .test_teaching import QUESTION

CELLS, WRITING = "Which faces help?", "Explain it"
STEPS = bw.Lesson(1, folder=None).steps
AT_CELLS, AT_QUESTION, AT_WRITING = map(STEPS.index, (CELLS, QUESTION, WRITING))
LESSON = {"lesson": "Lesson 1"}


def show(lesson, tab, student=None, /, **more):
    lesson.teacher.do("show", tab=tab, student=student, **more)
    return lesson.teacher.view


def yesterday(lesson, key):
    """Put each student's date under that key in the past, while the room is stopped."""
    lesson.room.close()
    with closing(sqlite3.connect(lesson.folder / "room.sqlite")) as database, database:
        database.execute(f"UPDATE students SET desk = json_replace(desk, '$.{key}', '2000-01-01')")
    lesson.room = bw.Room(folder=lesson.folder)
    for page in lesson.pages:
        page.reload()


@pytest.fixture
def four(start):
    """Right first time, right later, skipping to the end, and absent."""
    lesson = start(1)
    lesson.room.enrol(["Ada", "Ben", "Cy", "Dee"])
    ada, ben, cy = lesson.sign_in("Ada", "Ben", "Cy")
    ben.skip_to(QUESTION).work("answer", text="0.01")
    for page in (ada.skip_to(QUESTION), ben):
        page.work("answer", text=str(lesson.question(page.view["name"]).answer))
    cy.skip_to("Hand in")
    return lesson, ada, ben, cy


def test_any_lesson_and_the_term_are_seen_without_moving_anybody(four):
    lesson, ada, _, cy = four
    left, row = [step["state"] for step in cy.inner["steps"]].count("open"), lesson.row("Cy")
    assert (row["to_do"], row["skipped"]) == (f"{left} steps not done", 7) and left > 7
    lesson.room.lesson = 2
    lesson.crash_and_restart()

    rows = show(lesson, "grid", **LESSON)["grid"]["rows"]
    assert [(row["marks"], *row["states"][AT_QUESTION : AT_QUESTION + 2]) for row in rows] == [
        (1, "first", "ahead"),
        (1, "later", "ahead"),
        (0, "skipped", "skipped"),
        (None, "ahead", "ahead"),
    ]
    row = show(lesson, "questions", **LESSON)["questions"][1]
    assert (row["right"], row["students"], row["not_answered"]) == (2, 4, "Cy and Dee")
    term = show(lesson, "term")["term"]
    assert term["lessons"] == [["Lesson 1", "Lesson 1"]]
    assert term["rows"][1]["cells"] == [[1, 7, "skipped later" + " ahead" * 5]]
    assert term["rows"][3]["cells"] == [None]

    (untouched,) = show(lesson, "grid", 4, step=AT_QUESTION, **LESSON)["opened"]["work"]
    assert (untouched["mark"], untouched["did"][0]) == (None, "No answer.")
    assert ada.look().view["inner"] == "lesson Lesson 2"
    assert [row["student"] for row in lesson.room.results.rows].count("Dee") == 0
    assert "not in this room" in lesson.teacher.refusal(
        "show", tab="grid", student=None, lesson="X"
    )


def test_wrong_cells_are_drawn_and_skipping_does_not_clear_them(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    ada.skip_to(CELLS)
    for cell in "126":
        ada.work("answer", text=cell)
    ada.work("go", step=AT_CELLS + 1)
    assert lesson.row("Ada")["stuck"] == "3 wrong tries at question 1"

    did = show(lesson, "students", 1, step=AT_CELLS)["opened"]["work"][0]["did"]
    cells = [plain([cell]) for cell in did[-3]["inside"][1]["inside"][0]["inside"]]
    assert cells == ["", "", "", "", "", "✓"] and "“6”" not in json.dumps(did, ensure_ascii=False)
    assert "“" not in str(show(lesson, "questions")["questions"][0]["mistakes"])


def test_a_hand_stays_up_while_the_phone_sleeps_and_is_down_next_day(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    ada.do("hand", up=True)
    lesson.crash_and_restart()
    assert lesson.row("Ada")["hand_up"]
    yesterday(lesson, "hand_raised")
    wait_until(lambda: not lesson.row("Ada")["hand_up"])


def test_the_teachers_marks_stand_through_later_tries_a_merge_and_a_restart(four):
    lesson, ada, _, cy = four
    cy.work("go", step=AT_WRITING)
    cy.work("draft", text="No memory.")
    for student, step, mark in ((1, AT_QUESTION, 0), (3, AT_QUESTION, 1), (3, AT_WRITING, 2)):
        lesson.teacher.do("mark", student=student, step=step, mark=mark, **LESSON)
    for step, mark in ((AT_QUESTION, 2), (0, 1), (99, 1), (AT_WRITING, -1)):
        assert lesson.teacher.refusal("mark", student=1, step=step, mark=mark, **LESSON)
    ada.work("answer", text=str(lesson.question("Ada").answer))
    assert (ada.inner["marks"], ada.step["from_the_teacher"]) == (0, "Your teacher's mark: 0 of 1.")
    assert "given" not in ada.work("download")["file"]

    cy.work("draft", text="No memory at all.")
    (written,) = show(lesson, "writing")["writing"]
    assert written["look_for"] and (
        written["answers"][0]["mark"],
        written["answers"][0]["rewritten"],
    ) == (2, True)
    lesson.room.lesson = 2
    lesson.teacher.do("mark", student=4, step=AT_CELLS, mark=1, **LESSON)  # It was done on paper.
    lesson.room.merge("Ben", "Cy")
    lesson.crash_and_restart()

    assert rows_of(lesson.teacher.do("gradebook")["file"]) == [
        ["Name", "Lesson 1 (beanwidgets, out of 7)", "Lesson 1 writing (beanwidgets, out of 2)"],
        ["Ada", "0", ""],
        ["Ben", "1", "2"],
        ["Dee", "1", ""],
    ]
    headings, row, *_ = rows_of(lesson.teacher.do("marks")["file"])
    assert [row[headings.index(each)] for each in ("mark_2", "changed_by_teacher")] == ["0", "Q2"]
    lesson.teacher.do("mark", student=1, step=AT_QUESTION, mark=None, **LESSON)
    assert lesson.room.results.rows[0]["marks"] == 1


def test_a_comment_reaches_one_child_wherever_they_are_and_begins_no_work(four):
    lesson, ada, ben, _ = four
    lesson.teacher.do("comment", student=4, step=None, text="We missed you.", **LESSON)
    lesson.room.lesson = 2
    for text in ("Oops", "<b>Well</b> done"):
        lesson.teacher.do("comment", student=1, step=AT_QUESTION, text=text, **LESSON)
    ada.until(lambda: ada.view["comments"] == [[f"Lesson 1, {QUESTION}", "<b>Well</b> done"]])
    ada.do("read_comments", count=1)
    assert ada.view["comments"] == [] and "Well" not in str(ben.look().heard)
    assert lesson.sign_in("Dee")[0].view["comments"] == [["Lesson 1", "We missed you."]]

    lesson.room.lesson = 1
    ada.until(lambda: ada.view["inner"] == "lesson Lesson 1")
    assert ada.step["from_the_teacher"] == "Your teacher says: <b>Well</b> done"
    assert "We missed you." in lesson.teacher.do("marks")["file"]
    assert rows_of(lesson.teacher.do("gradebook")["file"])[-1] == ["Dee", ""]


def test_everybody_is_brought_to_a_step_but_not_a_child_who_was_away_that_day(four):
    lesson, ada, ben, cy = four
    ada.do("tab", tab="games")
    ben.close()
    lesson.teacher.do("hold", step=2)
    lesson.teacher.do("gather", step=10)
    ada.until(lambda: ada.view["place"] == "lesson")
    cy.until(lambda: cy.step["index"] == 10)
    assert [page.step["index"] for page in (ada, ben.open())] == [10, 10]
    ada.work("go", step=3)
    assert ada.look().step["index"] == 3 and lesson.teacher.refusal("gather", step=99)
    yesterday(lesson, "called_to[0]")
    (dee,) = lesson.sign_in("Dee")
    assert dee.step["index"] == 0

    for step in (5, 7):  # Being brought to a step is not beginning the lesson.
        lesson.teacher.do("gather", step=step)
        dee.until(lambda: dee.step["index"] == step)  # noqa: B023
    assert rows_of(lesson.teacher.do("gradebook")["file"])[-1] == ["Dee", ""]
    dee.work("go", step=8)
    assert rows_of(lesson.teacher.do("gradebook")["file"])[-1] == ["Dee", "0"]


def test_a_preview_works_as_a_students_lesson_and_leaves_no_trace(start):
    lesson = start(2)
    link = lesson.teacher.do("preview", step=AT_QUESTION, **LESSON)["link"]
    page = lesson.page(role="preview", secret=link.partition("#")[2])
    page.work("answer", text=str(bw.Lesson(1, folder=None).questions["2"].answer))
    assert (page.step["name"], page.inner["marks"]) == (QUESTION, 1)
    page.work("go", step=1)
    page.move("roll")
    assert lesson.room.students == lesson.room.games == lesson.room.results.rows == []
    assert lesson.page(role="teacher", secret=page.secret).view["needs"] == "link"
    assert lesson.page(role="preview", secret="").view["needs"] == "link"


def test_the_projector_shows_a_step_or_chosen_answers_and_no_name(four):
    lesson, *pages = four
    wall, question = lesson.projector(), bw.Lesson(1, folder=None).questions["2"]
    lesson.teacher.do("project", step=AT_QUESTION, **LESSON)
    wall.until(lambda: wall.view["step"])
    assert plain(wall.view["step"][:1]) in question.question
    assert str(question.answer) not in plain(wall.view["step"])

    for page, text in zip(pages, ("Zero memory", "A die forgets", "Not chosen"), strict=True):
        page.work("go", step=AT_WRITING) if page is pages[2] else page.skip_to(WRITING)
        page.work("draft", text=text)
    lesson.teacher.do("project_answers", step=AT_WRITING, students=[1, 2], **LESSON)
    lesson.crash_and_restart()
    assert wall.view["answers"] == ["A die forgets", "Zero memory"]
    pages[0].work("draft", text="Something rude")
    assert wall.look().view["answers"] == ["A die forgets"]
    assert not any(word in str(wall.heard) for word in ("Ada", "Ben", "rude", "Not chosen"))
