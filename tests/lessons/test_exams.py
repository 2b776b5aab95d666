"""The questions that a test takes from the lessons."""

from collections import Counter

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.exams import exam_source, pick_questions
from beanwidgets.classroom.lessons.nodes import plain
from beanwidgets.classroom.lessons.plan import Plan, fixed
from beanwidgets.classroom.lessons.reading.source import open_source

from .doing import EVERY_LESSON


def test_questions_are_shared_evenly_and_none_is_asked_twice():
    lessons = [open_source(n) for n in (1, 2, 3)]
    for many in (1, 5, 9, 22):
        picks = [(lesson.name, step) for lesson, step in pick_questions("Test 1", lessons, many)]
        counts = Counter(lesson for lesson, _ in picks).values()
        assert len(set(picks)) == many and max(counts) - min(counts) <= 1
    with pytest.raises(bw.BeanError, match="from 1 to 22"):
        pick_questions("Test 1", lessons, 23)
    assert pick_questions("Test 1", lessons, 6) != pick_questions("Test 2", lessons, 6)


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_every_question_stands_alone_and_its_readable_answers_look_alike(number):
    lesson = open_source(number)
    many = len(Plan(lesson, 0).questions)
    plan = Plan(exam_source("Test 1", pick_questions("Test 1", [lesson], many)), 5)
    assert list(plan.questions) == [str(label) for label in range(1, many + 1)]
    for step, question in zip(plan.steps, plan.questions.values(), strict=False):
        assert step.words == fixed(step.words) and lesson.about("in a test") in plain(step.words)
        assert question.judge(str(question.answer)).right
        texts = [str(question.answer), *question.mistakes]
        if question.form == "number":  # A lesson says that a rough answer is close.
            texts.append(
                f"{float(question.answer):.1g}".replace("e+0", "*10^").replace("e-0", "*10^-")
            )
            assert question.why_unreadable("about so many")
        assert [question.why_unreadable(text) for text in texts] == [""] * len(texts)
