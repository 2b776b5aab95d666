"""Keys, paper, and the class's results."""

import csv
import html
import re
import shutil
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.classroom.paper import lesson_pages
from beanwidgets.launch import cli

from .doing import EVERY_LESSON, do, finish, send, skip_to


def text_of(page):
    page = re.sub(r"<style>.*?</style>|</?(b|i|span)\b[^>]*>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_the_key_answers_the_worksheet_which_gives_nothing_away(number):
    lesson = bw.Lesson(number, "Ada", folder=None)
    worksheet, key, notes = map(text_of, (lesson.worksheet(), lesson.key(), lesson.notes()))
    for question in lesson.questions.values():
        assert question.question in worksheet and question.question in key
        assert f"Answer: {question.answer_text()}" in key and question.solution[:40] in key
        assert question.solution not in worksheet
        assert all(hint in key and hint not in worksheet for hint in question.mistakes.values())
    assert all(step in notes for step in lesson.steps[:-1])


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_a_worksheets_pages_are_named_and_end_at_each_guess(number):
    lesson = bw.Lesson(number, "Ada", folder=None)
    pages = list(map(text_of, lesson.worksheet().split('<div class="paper-page">')[1:]))
    for place, page in enumerate(pages, 1):
        assert page.startswith(f"Name: Ada Lesson {number}, page {place} of {len(pages)}")
        assert not re.search(r"(?i)\b(panel|review|drag|press|click|faintly)\b", page)
    steps = lesson.activity.session.steps
    for place, (step, following) in enumerate(pairwise(steps[:-1]), 1):
        page = next(
            page
            for page in pages
            if re.search(rf"{place} (Question \d+\. )?{re.escape(step.name)}", page)
        )
        if step.task and step.task.kind == "prediction":
            assert f"{place + 1} {following.name}" not in page
        if step.task and step.task.kind == "experiment":
            told = text_of(lesson_pages.drawn(step.task.conclusion()[-1]))
            assert told not in page and told in " ".join(pages[-2:])


def test_the_pack_has_the_rules_and_the_same_numbers_as_the_key_notebooks():
    files = {file.name: file for file in bw.print_sheets("paper", lessons=[3])}
    assert "Wild Hand" in files["rules-a4.html"].read_text(encoding="utf-8")
    printed = text_of(files["lesson-3-worksheet-a4.html"].read_text(encoding="utf-8"))
    questions = bw.Lesson(3, "Worksheet", None).questions.values()
    assert all(question.question in printed for question in questions)
    other = bw.print_sheets("other", lessons=3, seed=2)[-2].read_text(encoding="utf-8")
    assert not all(question.question in text_of(other) for question in questions)


def test_the_command_prints_each_students_own_questions(capsys):
    assert cli.main(["sheets", "--lesson", "1", "--student", "Ada", "--student", "Ben"]) == 0
    *_, worksheets, answers = map(Path, capsys.readouterr().out.splitlines())
    _, *sheets = worksheets.read_text(encoding="utf-8").split("<section>")
    for name, sheet in zip(("Ada", "Ben"), sheets, strict=True):
        questions = bw.Lesson(1, name, None).questions.values()
        assert all(question.question in text_of(sheet) for question in questions)
        assert f"{name}'s questions" in text_of(answers.read_text(encoding="utf-8"))
    assert cli.main(["sheets", "none", "--lesson", "19"]) == 1 and not Path("none").exists()


@pytest.fixture
def results():
    """Made-up work: Ada is always right. The rest make one mistake, in their own numbers."""
    finish(bw.Lesson(1, "Ada"))
    for name in ("Ben", "Cy", "=Di"):
        lesson = bw.Lesson(1, name)
        question = lesson.questions["3"]
        lesson.answer(3, str(1 - question.answer))
        lesson.answer(3, question.answer if name == "Ben" else "0.001")
        send(skip_to(lesson, "Explain it"), "draft", text="=1+1 <b>$a$</b>")
    return bw.read_class(".")


def test_marks_and_attempts_by_student_and_by_question(results):
    rows = {row["student"]: row for row in results.rows}
    assert [
        (rows[n]["marks"], rows[n]["out_of"], rows[n]["attempts_3"]) for n in ("Ada", "Ben", "Cy")
    ] == [
        (7, 7, 1),
        (1, 7, 2),
        (0, 7, 2),
    ]
    third = results.questions.rows[2]
    assert list(third.values()) == ["Lesson 1", "3", "Not a monster", 4, 2, 1, 0, 7]
    assert (
        rows["Ada"]["winner"] and len(results.games) == 1 and list(results.tally.groups) == ["Ada"]
    )
    assert results.notes == () and results.problems == {}


def test_one_mistake_is_counted_together_whatever_number_it_gave(results):
    commonest, other = results.mistakes.rows
    assert (commonest["students"], commonest["who"]) == (3, "=Di, Ben, Cy")
    assert "chance that it is a monster" in commonest["mistake"]
    assert other["students"] == 2 and "0.001" in other["mistake"]


def test_writing_and_predictions_are_gathered_and_stay_text(results):
    assert [row["wrote"] for row in results.writing.rows][1] == "Dice have no memory."
    assert results.predictions.to_frame().students.tolist() == [4, 4, 4]
    assert "&lt;b&gt;" in results._repr_html_() and "<b>$" not in results._repr_html_()
    results.writing.save("writing.csv")
    with Path("writing.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1][-2:] == ["'=Di", "'=1+1 <b>$a$</b>"]


def test_copies_namesakes_and_a_platforms_names():
    lesson = bw.Lesson(1, "Ada", "work")
    lesson.save("early.json")
    do(skip_to(lesson, "Not a monster"))
    lesson.save("late.json")
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.write("late.json", "Ada Lesson 1 progress - Ada Lee.json")
        archive.write("early.json", "Ada Lesson 1 progress (1) - Ada Lee.json")
        archive.write("early.json", "Ada Lesson 1 progress - Ada Roy.json")
    results = bw.read_class("class.zip")
    assert [row["marks"] for row in results.rows] == [1, 0]
    later, namesakes = results.notes
    assert "have been merged" in later and "2 students" in namesakes


def test_answers_from_an_old_notebook_keep_their_own_row():
    quiz = bw.Quiz("Lesson 1", "Ada", out_of=3)
    quiz.ask("1", bw.Exercise("?", "1/6")).check("1/6")
    quiz.hand_in(bw.Jumble(["Ada"], seed=1).play_out())
    bw.Lesson(1, "Ada")
    bw.Lesson(10, "Ada")
    bw.Lesson(2, "Ada")
    shutil.copy("Ada Lesson 2 progress.json", "cut short.json")
    Path("cut short.json").write_bytes(Path("cut short.json").read_bytes()[:200])
    results = bw.read_class(".")
    found = [
        (row["lesson"][7:], row["marks"], row["out_of"], row["winner"]) for row in results.rows
    ]
    assert found == [("1", 1, 3, "Ada"), ("1", 0, 7, None), ("2", 0, 7, None), ("10", 0, 8, None)]
    assert "questions differ" in results.notes[0] and list(results.problems) == ["cut short.json"]


def test_a_mended_name_leads_to_the_right_key_and_is_one_student_with_its_earlier_file():
    lesson = bw.Lesson(1, "Mo O\u2019Niel")
    lesson.save("early.json")
    lesson.rename("Mo O'Neil")
    assert bw.Lesson(1, "mo o'niel", None).seed == lesson.seed
    assert "changed their name" in bw.Lesson(1, "Mo O'Neil", None).key()
    results = bw.read_class(".")
    assert [row["student"] for row in results.rows] == ["Mo O'Neil"]
    assert "have been merged" in results.notes[0]


def test_the_page_of_results_has_every_mistake_and_no_columns_about_games():
    lesson = bw.Lesson(1, "Ada")
    do(skip_to(lesson, "Play a game"))
    for label, question in lesson.questions.items():
        for text in question.mistakes:
            lesson.answer(label, text)
    results = bw.read_class(".")
    page = text_of(results._repr_html_())
    assert len(results.mistakes.rows) > 10 and "winner" not in page and results.rows[0]["winner"]
    assert all(row["mistake"] in page for row in results.mistakes.rows)


def test_a_worksheet_asks_for_a_dies_test_once():
    assert bw.Lesson(7, "Ada", None).worksheet().count("look up its p-value") == 1
