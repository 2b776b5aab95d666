"""The notebooks and the code in the docs all run."""

import re

import nbclient
import nbformat
import pytest

import beanwidgets as bw

from .environments import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LESSONS = sorted(ROOT.glob("examples/lessons/*.ipynb"))
MARK_THEM = """
assert quiz.out_of == len(quiz.exercises) >= 2
for exercise in quiz.exercises.values():
    assert exercise.check(exercise.answer) and exercise.check(f"{float(exercise.answer):.5g}")
    assert exercise.mistakes, exercise
    for wrong, hint in exercise.mistakes.items():
        assert exercise.check(wrong)[1:] == (False, hint), exercise
"""


def run(book, folder):
    nbclient.execute(book, cwd=folder, timeout=240)
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert [o for o in outputs if o.output_type == "error" or "Warning" in o.get("text", "")] == []
    return outputs


def code_of(book):
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path, tmp_path):
    run(nbformat.read(path, 4), tmp_path)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_key_runs_its_lesson_marks_rightly_and_writes_nothing(path, tmp_path):
    lesson, key = nbformat.read(path, 4), nbformat.read(path.parent / "answer-keys" / path.name, 4)
    first, *middle, last = code_of(lesson)
    assert code_of(key)[0] == first.removesuffix(")") + ", folder=None)"
    assert set(middle) <= set(code_of(key)) and last == "quiz.hand_in()"
    assert not any("Teacher" in c.source or "solution" in c.source for c in lesson.cells)
    key.cells.append(nbformat.v4.new_code_cell(MARK_THEM))
    outputs = run(key, tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert not any("Our die" in str(output) for output in outputs)


def test_a_released_lesson_is_mended_where_it_lies(tmp_path):
    """Classes keep their copies of the notebooks from version 0.1."""
    for last in ("quiz['3'].check('1/6'); game.play_out(); quiz.hand_in(game)", "quiz"):
        book = nbformat.read(ROOT / "tests" / "notebooks" / "released-lesson-1.ipynb", 4)
        book.cells.append(nbformat.v4.new_code_cell(last))
        run(book, tmp_path)
    (row,) = bw.read_class(tmp_path).rows
    assert (row["marks"], row["out_of"]) == (1, 3) and row["winner"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_code_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "handed-in").mkdir()
    bw.Quiz("Lesson 1", "Sample student", folder="handed-in").hand_in()
    text, names = page.read_text(encoding="utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    assert all((page.parent / link).exists() for link in re.findall(r"\]\((?!http)([^)#]+)", text))
