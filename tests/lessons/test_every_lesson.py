"""All our lessons, for several students."""

import json
import math
import re
import subprocess
import sys
from fractions import Fraction

import pytest

import beanwidgets as bw

from ..package.environments import ROOT
from . import later_routes  # noqa: F401 (it adds to ROUTES)
from .doing import EVERY_LESSON, do, go_on, send, skip_to, step_of, task_of, view, words
from .second_routes import ROUTES

OPEN_ENDED = "Your own simulation"
NAMES = ["Ada Lee", "Zoë", "李明", *(f"Student {n}" for n in range(22))]


def lesson_for(number, name):
    return bw.Lesson(number, name, folder=None)


def value_of(option):
    terms = [term.split(" × ") for term in option.split(" + ")]
    return None if "(" in option else sum(math.prod(map(Fraction, term)) for term in terms)


def described(part):
    """What a screen reader is told of the pictures in a node."""
    if not isinstance(part, dict):
        return []
    own = [part["attributes"]["aria-label"]] if part["tag"] == "svg" else []
    return own + [words for inner in part["inside"] for words in described(inner)]


def all_that_is_shown(lesson, question):
    parts = [
        *lesson.activity.session.plan.named(question.step).words,
        *question.figure(solved=False),
    ]
    return " ".join([question.question, *(words for part in parts for words in described(part))])


def right_text(question, expected):
    """What a student would enter, having got the answer by the second route."""
    if question.form == "cells":
        return " ".join(expected)
    if question.form == "model":
        model = question.figure(solved=False)[0]["editor"]["start"]
        labels = [label for label, _ in model["parts"]]
        parts = list(zip(labels, map(int, expected.pop("weights")), strict=True))
        return json.dumps({**model, "parts": parts, **expected})
    if question.form == "blanks":
        return "; ".join(map(str, expected))
    if question.form == "choice":
        fits = (
            (lambda o: expected in o)
            if isinstance(expected, str)
            else (lambda o: value_of(o) == expected)
        )
        (option,) = filter(fits, question.options)
        return option
    assert math.isclose(question.answer, expected, rel_tol=1e-9), question
    return f"{float(expected):.4g}" if round(expected, 9) % 1 else str(round(expected))


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_every_answer_is_found_again_from_the_questions_words(number):
    for name in NAMES:
        lesson = lesson_for(number, name)
        for label, question in lesson.questions.items():
            text = right_text(
                question, ROUTES[number, question.step](all_that_is_shown(lesson, question))
            )
            assert lesson.answer(label, text).right, (name, question, text)
        assert lesson.marks == lesson.out_of >= (6 if number <= 10 else 8)


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_every_typical_mistake_is_wrong_and_gets_its_own_hint(number):
    for name in NAMES:
        lesson = lesson_for(number, name)
        for label, question in lesson.questions.items():
            assert question.solution
            for wrong, hint in question.mistakes.items():
                assert lesson.answer(label, wrong)[1:] == (False, hint), (name, question, wrong)
        assert lesson.marks == 0


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_most_questions_differ_between_students_and_all_of_them_read_well(number):
    lessons = [lesson_for(number, name) for name in NAMES]
    answers = [
        {str(one.questions[label].answer) for one in lessons} for label in lessons[0].questions
    ]
    assert sum(len(different) > 1 for different in answers) > len(answers) / 2
    for lesson in lessons:
        for question in lesson.questions.values():
            text = " ".join([question.question, question.solution, *question.mistakes.values()])
            assert not re.search(r"(?<![\d./,])1 (cards|colours|beans|monsters|rolls|misses)", text)
            assert not re.search(r"[{}]|\*\*|Fraction|\bodds\b|\.\d{7}", text)


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_a_lesson_is_done_whole_and_nothing_is_sent_before_its_time(number):
    lesson, kinds, guesses, seen = bw.Lesson(number, "Ada"), [], [], ""
    assert view(lesson)["minutes"] == 45
    for index, name in enumerate(lesson.steps[:-1]):
        task, sent = task_of(lesson), json.dumps(view(lesson), ensure_ascii=False)
        assert step_of(lesson)["name"] == name and str(lesson.seed) not in sent
        assert not any(step["name"] for step in view(lesson)["steps"][index + 1 :])
        if task is not None:
            kinds.append(task.kind)
            assert step_of(lesson)["after"] == []
        if kinds[-1:] == ["question"] and task is not None:
            assert step_of(lesson)["task"]["answer"] == ""
            assert not any(hint in sent for hint in [task.hint, *task.mistakes.values()])
        if task is not None and task.kind == "prediction" and not task_reveals(lesson):
            guesses.append(task.about)
        if task is not None and task.kind == "prediction":
            assert task.outcome()
        if task is not None and task.kind == "experiment" and step_of(lesson)["name"] != OPEN_ENDED:
            assert task.chart_question and step_of(lesson)["task"]["reading"] is None
        do(lesson)
        seen += words(lesson)
        go_on(lesson)
    assert {"prediction", "board", "experiment", "question", "writing"} <= set(kinds)
    assert guesses and all(f"What you guessed. {about}: " in seen for about in guesses)
    told = re.findall("You were right|It turned out|Your guess was", seen + words(lesson))
    assert len(told) == kinds.count("prediction")
    tomorrow = bw.Lesson(number, "ada")
    assert view(tomorrow) == {**view(lesson), "notice": "Welcome back, Ada."}
    assert [game.history for game in tomorrow.games] == [game.history for game in lesson.games]
    assert tomorrow.marks == tomorrow.out_of and tomorrow.games


def task_reveals(lesson):
    """A guess at a secret has its result on the same step."""
    return bool(lesson.activity.session.steps[step_of(lesson)["index"]].after)


@pytest.mark.parametrize(("number", "reveal"), [(7, "Your verdict"), (10, "Whose die?")])
def test_a_secret_die_shows_nowhere_until_it_is_revealed(number, reveal):
    boards, truths = set(), set()
    for name in NAMES[3:]:
        lesson = lesson_for(number, name)
        lesson.game.roll(["red", "wild"])
        while lesson.activity.working:
            lesson.activity.think()
        board = step_of(lesson)["task"]["board"]
        assert lesson.activity.side_values(None) == {"forecast": None}
        boards.add(json.dumps({**board, "rev": 0, "game": 0}).replace(name, "Someone"))
        lesson.game.play_out()
        assert "secret" in send(lesson, "review", rev=step_of(lesson)["task"]["board"]["rev"])
        do(skip_to(lesson, reveal))
        truths.add(words(lesson).split("?")[-1])
    assert len(boards) == 1 and len(truths) > 1


def test_lesson_7_reveals_the_die_that_was_played_with():
    for name in NAMES:
        lesson = lesson_for(7, name)
        faces = lesson.game.outcomes().marginal(0)
        favoured = [face for face, chance in faces.items() if chance > Fraction(1, 6)]
        do(skip_to(lesson, "Your verdict"))
        assert (f"It favours {favoured[0]}" if favoured else "It is fair") in words(lesson)


def test_every_lesson_runs_without_numba_or_a_widget():
    code = (
        "import sys; sys.modules.update(numba=None, anywidget=None, ipywidgets=None)\n"
        f"sys.path.insert(0, {str(ROOT)!r})\n"
        "import beanwidgets as bw; from tests.lessons.doing import finish\n"
        "print([finish(bw.Lesson(n, 'Ada', None)).marks >= 6 for n in range(1, 19)])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(
        [True] * 18
    )
