"""The launcher brings notebooks up to date, and never costs anybody an edit."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from beanwidgets.core.errors import BeanError
from beanwidgets.launch import notebooks
from beanwidgets.launch.editions import edition_of

OLD = Path(__file__).parent.parent / "notebooks"
LESSON = Path("class/lessons/1-long-run.ipynb")
BESIDE = LESSON.with_name("1-long-run (new).ipynb")


def launch():
    return notebooks.copy_to(Path("class"))


def everything():
    return {file: file.read_bytes() for file in Path("class").rglob("*") if file.is_file()}


def change(file, edit):
    book = nbformat.read(file, 4)
    edit(book)
    nbformat.write(book, file)


def type_a_name(book):
    next(cell for cell in book.cells if cell.cell_type == "code").source += "  # Ada"


def run_it(book):
    book.cells.append(nbformat.v4.new_code_cell(""))
    book.cells[1].update(execution_count=1, outputs=[nbformat.v4.new_output("stream", text="Hi")])
    book.metadata.language_info.version = "3.12"


def old_lesson():
    """An earlier edition of lesson 1, with its own stamp."""
    LESSON.parent.mkdir(parents=True)
    book = nbformat.read(OLD / "quiz-lesson-1.ipynb", 4)
    book.metadata["beanwidgets"] = {"edition": edition_of(book)}
    nbformat.write(book, LESSON)


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    """Makes a new edition of every example."""
    examples = shutil.copytree(notebooks.examples(), tmp_path / "examples")

    def reword(book):
        book.cells[0].source += " Reworded."
        book.metadata.beanwidgets.edition = edition_of(book)

    def release():
        for file in examples.rglob("*.ipynb"):
            change(file, reword)
        monkeypatch.setattr(notebooks, "examples", lambda: examples)

    return release


def test_an_old_notebook_that_was_only_run_is_replaced():
    old_lesson()
    change(LESSON, run_it)
    answers = LESSON.with_name("Ada Lesson 1 answers.json")
    answers.write_text("mine")
    launch()
    assert "bw.Lesson(1)" in LESSON.read_text(encoding="utf-8") and not BESIDE.exists()
    assert answers.read_text() == "mine"


def test_an_edited_one_stays_and_the_welcome_leads_to_the_new_one_beside_it(capsys):
    old_lesson()
    change(LESSON, type_a_name)
    edited = LESSON.read_bytes()
    welcome = launch()
    assert LESSON.read_bytes() == edited and "bw.Lesson(1)" in BESIDE.read_text(encoding="utf-8")
    assert "(lessons/1-long-run%20%28new%29.ipynb)" in welcome.read_text(encoding="utf-8")
    assert BESIDE.name in capsys.readouterr().err
    before = everything()
    assert launch() == welcome and everything() == before and capsys.readouterr().err == ""


def test_todays_edition_is_left_alone_whether_run_or_edited():
    launch()
    change(LESSON, type_a_name)
    change(Path("class/jumble.ipynb"), run_it)
    before = everything()
    launch()
    assert everything() == before


def test_each_later_release_does_the_same(next_release):
    welcome = launch()
    for file in (LESSON, welcome):
        change(file, type_a_name)
    next_release()
    assert launch().name == "welcome (new).ipynb"
    assert "Reworded" in Path("class/jumble.ipynb").read_text(encoding="utf-8")
    change(BESIDE, type_a_name)
    next_release()
    assert launch().read_text(encoding="utf-8").count("Reworded") == 2
    editions = [file.read_text(encoding="utf-8") for file in LESSON.parent.glob("1-*")]
    assert sorted(text.count("Reworded") for text in editions) == [0, 1, 2]
    assert len(list(Path("class").glob("welcome*"))) == 2


@pytest.mark.parametrize("text", ["", "[]", json.dumps({"cells": [None], "metadata": None})])
def test_a_file_that_cannot_be_read_is_somebodys_own(text):
    old_lesson()
    LESSON.write_text(text)
    launch()
    assert LESSON.read_text() == text and BESIDE.exists()


def test_a_folder_that_can_no_longer_be_written_still_opens(next_release, monkeypatch, capsys):
    welcome = launch()
    next_release()

    def refuse(file, data):
        raise BeanError("Read-only.")

    monkeypatch.setattr(notebooks, "write_bytes", refuse)
    assert launch() == welcome and "still work" in capsys.readouterr().err
