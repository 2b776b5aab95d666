"""A lesson is one lesson in every language: the same numbers, marks and file."""

import json
import re

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.plan import Plan, without_pictures
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.core.text.languages import languages
from beanwidgets.core.text.words import localized

from ..widgets.clicking import click
from .doing import EVERY_LESSON, skip_to, task_of

SPANISH = languages()["es"]


def text_of(part):
    return part if isinstance(part, str) else "|".join(map(text_of, part["inside"]))


def numbers_in(text, thousands, point):
    found = re.findall(rf"\d+(?:[{thousands}]\d{{3}}(?!\d))*(?:[{point}]\d+)?", text)
    return sorted(number.replace(thousands, "").replace(point, ".") for number in found)


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_every_step_and_solution_has_the_same_numbers(number):
    differing = []
    for seed in range(3):
        for step in Plan(open_source(number), seed).steps:
            parts = [*without_pictures(step.words), *without_pictures(step.after)]
            for part in [*parts, *getattr(step.task, "solution", [])]:
                english, spanish = text_of(part), text_of(localized(part, SPANISH))
                if numbers_in(english, ",", ".") != numbers_in(spanish, "\u00a0", ","):
                    differing.append((english, spanish))
    assert differing == []


def on_screen(lesson):
    return lesson.widget.view["step"]


def answer(lesson, text):
    lesson.widget.refresh()
    assert click(lesson.widget, "answer", step=on_screen(lesson)["index"], text=text) is None


def test_a_student_changes_language_in_mid_question(tmp_path):
    lesson = skip_to(bw.Lesson(1, "Ana", tmp_path), "The chance of a new card")
    answer(lesson, "1")
    (file,) = tmp_path.glob("*.json")
    before = file.read_bytes()
    lesson.widget.language = "es"
    assert on_screen(lesson)["name"] == "La probabilidad de una carta nueva"
    assert file.read_bytes() == before
    right = task_of(lesson).answer
    answer(lesson, f"{right.numerator} de {right.denominator}")
    assert lesson.marks == 1 == bw.read_class(tmp_path).rows[0]["marks"]


def test_what_is_saved_does_not_depend_on_the_language(tmp_path):
    saved = []
    for language in ("en", "es"):
        lesson = bw.Lesson(1, "Ana", tmp_path / language, language=language)
        skip_to(lesson, "Guess: a thousand rolls").widget.refresh()
        step = on_screen(lesson)
        guess = step["task"]["options"][1]
        assert click(lesson.widget, "predict", step=step["index"], text=guess) is None
        skip_to(lesson, "A long dry spell").widget.refresh()
        answer(
            lesson,
            next(o for o in on_screen(lesson)["task"]["options"] if "toca" in o or "due" in o),
        )
        (file,) = (tmp_path / language).glob("*.json")
        work = json.loads(file.read_bytes())["work"]
        saved.append(re.sub(r'"(at|time|when)": "[^"]*"', "", json.dumps(work)))
    assert saved[0] == saved[1] and "nothing is due" in saved[0]
