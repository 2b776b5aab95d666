"""The notebooks and the code in the docs all run."""

import re

import nbclient
import nbformat
import pytest
from traitlets.config import Config

import beanwidgets as bw
from beanwidgets.classroom.lessons.plan import TASKS
from beanwidgets.classroom.lessons.reading.functions import FUNCTIONS
from beanwidgets.core.text.languages import languages
from beanwidgets.core.text.words import localized
from beanwidgets.room.client import remote

from ..addresses import kernel_address
from ..lessons.doing import EVERY_LESSON, finish
from .environments import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted(ROOT.glob("docs/*.md")),
]
LESSONS = sorted(ROOT.glob("examples/lessons/*.ipynb"))
DO_IT = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from tests.lessons.doing import finish, send
send(lesson, "sign_in", name="Ada")
finish(lesson)
"""
UNTIDY = r"<(Axes|matplotlib)|Text\(|\.\d{9}| at 0x"
NO_NUMBA = "import sys; sys.modules['numba'] = None"


def run(book, folder):
    with kernel_address() as address:
        nbclient.execute(book, cwd=folder, timeout=240, config=Config(KernelManager=address))
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert [o for o in outputs if o.output_type == "error" or "Warning" in o.get("text", "")] == []
    return outputs


def as_seen(output):
    data = output.get("data", {})
    if "text/html" in data:
        return re.sub("<[^>]*>", " ", data["text/html"])
    is_drawn = "image/png" in data or "application/vnd.jupyter.widget-view+json" in data
    return "" if is_drawn else data.get("text/plain", output.get("text", ""))


def code_of(book):
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path, tmp_path):
    outputs = run(nbformat.read(path, 4), tmp_path)
    assert [text for text in map(as_seen, outputs) if re.search(UNTIDY, text)] == []


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_python_cells_run_before_and_after_it_is_done_and_so_does_its_key(path, tmp_path):
    book, key = nbformat.read(path, 4), nbformat.read(path.parent / "answer-keys" / path.name, 4)
    first, *in_python = code_of(book)
    assert f"bw.Lesson({path.stem.split('-')[0]})" in first and "lesson." in "".join(in_python)
    cells = [NO_NUMBA, first, *in_python, DO_IT, *in_python, *code_of(key)]
    book.cells = [nbformat.v4.new_code_cell(code) for code in cells]
    assert [text for text in map(as_seen, run(book, tmp_path)) if re.search(UNTIDY, text)] == []
    assert [file.name[-13:] for file in tmp_path.iterdir()] == ["progress.json"]


def test_the_teachers_notebook_marks_a_class(tmp_path):
    bw.Lesson(1, "Sample student", tmp_path / "handed-in")
    run(nbformat.read(ROOT / "examples/teachers/class-results.ipynb", 4), tmp_path)
    assert "Sample student" in (tmp_path / "marks.csv").read_text(encoding="utf-8")


def test_the_teachers_notebook_starts_a_room(tmp_path):
    try:
        run(nbformat.read(ROOT / "examples/teachers/live-class.ipynb", 4), tmp_path)
    finally:
        assert remote.stop(tmp_path / "class")


def test_the_welcome_notebook_has_a_picture_and_a_link_for_every_other():
    words = nbformat.read(ROOT / "examples" / "welcome.ipynb", 4).cells[0].source
    linked = {ROOT / "examples" / link for link in re.findall(r"\]\(([^)#]+)\)", words)}
    assert all(file.is_file() for file in linked) and len(LESSONS) == 18
    others = {*LESSONS, *ROOT.glob("examples/*.ipynb"), *ROOT.glob("examples/pictures/*")}
    assert others - linked == {ROOT / "examples" / "welcome.ipynb"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_code_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "handed-in").mkdir()
    bw.Quiz("Lesson 1", "Sample student", folder="handed-in").hand_in()
    text, names = page.read_text(encoding="utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    links = re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"`[^`\n]+`", "code", text))
    assert all((page.parent / link).exists() for link in links)


def test_the_page_on_writing_lessons_has_a_lesson_that_works_and_names_everything(tmp_path):
    text = (ROOT / "docs" / "writing-lessons.md").read_text(encoding="utf-8")
    (tmp_path / "red.md").write_text(text.split("````")[1].removeprefix("markdown"))
    assert finish(bw.Lesson(tmp_path / "red.md", "Ada", None)).marks == 1
    (tmp_path / "more.md").write_text("# More\n" + text.split("````")[3].removeprefix("markdown"))
    assert finish(bw.Lesson(tmp_path / "more.md", "Ada", None)).marks == 6
    assert [name for name in FUNCTIONS if f"`{name}(" not in text] == []
    assert [kind for kind in TASKS if f"| `{kind}` |" not in text] == []


def test_each_standard_in_the_guide_names_steps_that_exist():
    guide = (ROOT / "docs" / "teachers-guide.md").read_text(encoding="utf-8")
    named = re.findall(r"\*\*(\d+)\*\* ([^*|]+)", guide.partition("## Standards")[2])
    steps = {n: bw.Lesson(n, folder=None).steps for n in EVERY_LESSON}
    missing = [s for n, own in named for s in own.strip().split("; ") if s not in steps[int(n)]]
    assert len(named) > 50 and missing == []


@pytest.mark.parametrize(
    ("page", "code", "word"),
    [("teachers-guide", "en", "Lesson"), ("guia-docente", "es", "Lección")],
)
def test_the_guide_lists_each_lesson_by_its_title(page, code, word):
    guide = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    listed = [f"{word} {n}: {title}" for n, title in re.findall(r"\| (\d+)\. (.*?) \|", guide)]
    titles = [bw.Lesson(n, folder=None).title for n in EVERY_LESSON]
    assert listed == localized(titles, languages()[code])
