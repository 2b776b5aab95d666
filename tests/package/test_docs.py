"""The notebooks and the code in the docs all run."""

import re

import nbclient
import nbformat
import pytest

from .environments import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# An answer key holds every cell of its lesson, so running the key runs the lesson.
NOTEBOOKS = [
    *sorted(ROOT.glob("examples/*.ipynb")),
    *sorted(ROOT.glob("examples/lessons/answer-keys/*.ipynb")),
]
MARK_THEM = """
assert len(quiz.exercises) >= 2
for exercise in quiz.exercises.values():
    assert exercise.check(exercise.answer) and exercise.check(f"{float(exercise.answer):.5g}")
    assert exercise.mistakes, exercise
    for wrong, hint in exercise.mistakes.items():
        assert exercise.check(wrong)[1:] == (False, hint), exercise
"""


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_its_exercises_mark_rightly(path, tmp_path):
    book = nbformat.read(path, 4)
    if path.parent.name == "answer-keys":
        lesson = nbformat.read(path.parent.parent / path.name, 4)
        assert {cell.source for cell in lesson.cells if cell.cell_type == "code"} <= {
            c.source for c in book.cells
        }
        assert not any("Teacher" in c.source or "solution" in c.source for c in lesson.cells)
        book.cells.append(nbformat.v4.new_code_cell(MARK_THEM))
    nbclient.execute(book, cwd=tmp_path, timeout=240)
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert [o for o in outputs if o.output_type == "error" or "Warning" in o.get("text", "")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_code_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    assert all((page.parent / link).exists() for link in re.findall(r"\]\((?!http)([^)#]+)", text))
