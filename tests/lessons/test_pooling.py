"""A class's totals, checked against adding up its students' own screens."""

import math
import re
from collections import Counter
from functools import cache

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.pooling import Pool

from .doing import EVERY_LESSON, do, finish, send, skip_to, step_of

NAMES = ("Ada", "Ben", "Cy", "Dee")


def pool_of(lessons):
    pool = Pool(lambda record: None)
    for number, lesson in enumerate(lessons):
        pool.note(number, lesson.activity.session)
    return pool


@cache
def finished(number):
    return [finish(bw.Lesson(number, name, None)) for name in NAMES]


def numbers_in(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", text)]


@pytest.mark.parametrize("number", EVERY_LESSON)
def test_every_lesson_has_charts_to_project_and_it_names_nobody(number):
    pool = pool_of(finished(number))
    assert pool.places()
    for place in pool.places():
        assert pool.for_the_wall(place)["charts"] or pool.for_the_wall(place)["bars"]
        shown = str([pool.for_the_wall(place), pool.for_student(0, place)])
        assert not re.search("|".join(rf"\b{name}\b" for name in NAMES), shown)


def test_pooled_rolls_add_up_and_follow_an_undo_and_a_removal():
    lessons = [skip_to(bw.Lesson(1, name, None), "Roll a real die") for name in NAMES]
    for sixes, lesson in enumerate(lessons):
        for roll in range(30):
            send(lesson, "count", text="6" if roll < sixes else "1")
    pool = pool_of(lessons)
    settling, faces = pool.for_the_wall(3)["charts"]
    assert settling["rows"][:2] == [["4", "3 (75.0%)"], ["8", "5 (62.5%)"]]
    assert settling["rows"][-1] == ["120", "6 (5.0%)"]
    assert (faces["rows"][0], faces["rows"][5]) == (
        ["orange", "114", "20.0"],
        ["wild", "6", "20.0"],
    )
    (trace,) = settling["traces"]
    _, top = trace["band"][39]
    assert top / 2 == pytest.approx(1 / 6 + 2 * math.sqrt(5 / 36 / 120), abs=1e-4)

    (own,) = pool.for_student(2, 3)["charts"]
    assert own["rows"] == [["0", "1"], ["1", "1"], ["2", "1"], ["3", "1"], ["4", "0"]]
    assert own["marks"] == [own["stops"][2]] and "1/6" not in str(pool.for_student(2, 3))
    send(lessons[0], "uncount")
    pool.note(0, lessons[0].activity.session)
    pool.remove(3)
    assert numbers_in(pool.for_the_wall(3)["findings"][0])[:2] == [89, 3]
    assert numbers_in(pool.for_student(1, 3)["findings"][0])[0] == 120
    pool.remove(2)
    assert pool.for_student(1, 3) is None


def test_pooled_trials_are_the_sum_of_each_students():
    lessons = [skip_to(bw.Lesson(1, name, None), "Does the die remember?") for name in NAMES]
    for lesson in lessons:
        do(lesson)
    own = [numbers_in(step_of(lesson)["task"]["findings"][2])[:2] for lesson in lessons]
    pooled = pool_of(lessons).for_student(0, step_of(lessons[0])["index"])
    assert numbers_in(pooled["findings"][2])[:2] == list(map(sum, zip(*own, strict=True)))


def test_pooled_games_are_each_students_and_students_are_not_given_the_exact_mean():
    lessons = finished(5)
    place = lessons[0].steps.index(lessons[0].activity.session.tables[0][0].name)
    lengths = Counter(game.length for lesson in lessons for game in lesson.games)
    pooled = pool_of(lessons).for_student(0, place)
    mean = sum(lengths.elements()) / 12
    assert float(re.search(r"mean of ([\d.]+) ", pooled["findings"][0])[1]) == pytest.approx(
        mean, abs=0.051
    )
    assert sum(int(row[1]) for row in pooled["charts"][0]["rows"]) == 12
    assert "exact" not in str(pooled).lower().replace("'exact': none", "")


def test_students_with_other_numbers_are_not_pooled(tmp_path):
    (tmp_path / "own.md").write_text(
        "# Own\n\n## Try\n\n```let\np = pick([1/4, 3/4])\n```\n\nGo.\n\n"
        "```share\nchance: p | Heads\n```\n"
    )
    lessons = [finish(bw.Lesson(tmp_path / "own.md", f"Student {n}", None)) for n in range(9)]
    sorts = Counter(
        lesson.activity.session.steps[0].task.sample()["findings"][0][-11:] for lesson in lessons
    )
    (_, most), (_, rest) = sorts.most_common()
    findings = pool_of(lessons).for_the_wall(0)["findings"]
    assert numbers_in(findings[0]) == [1000 * most] and numbers_in(findings[-1]) == [rest]


def test_an_event_with_a_students_own_value_is_not_shared_with_the_next_student(tmp_path):
    (tmp_path / "own.md").write_text(
        "# Own\n\n## Try\n\n```let\nk = pick([1, 2, 3])\n```\n\nUp to {k}.\n\n"
        "```share\nof: dice(1)\nevent: first in COLOURS[:k] | Hits\n```\n"
    )
    found = set()
    for n in range(12):
        lesson = bw.Lesson(tmp_path / "own.md", f"Student {n}", None)
        (k,) = numbers_in(str(step_of(lesson)["words"]))
        found.add(k)
        assert step_of(lesson)["task"]["chart"]["traces"][0]["exact"] == round(k / 6, 4)
    assert found == {1, 2, 3}


def guessers(*guesses, number=1, step="Guess: thirty rolls"):
    lessons = [skip_to(bw.Lesson(number, f"Student {n}", None), step) for n in range(len(guesses))]
    for lesson, guess in zip(lessons, guesses, strict=True):
        assert send(lesson, "predict", text=guess) is None
    return lessons


def test_what_a_student_sees_moves_by_three_results_at_a_time():
    pool, seen = pool_of([]), []
    for number, lesson in enumerate(guessers(*"1234567")):
        pool.note(number, lesson.activity.session)
        pooled = pool.for_student(0, 2)
        seen.append(pooled and sum(made for _, made, _ in pooled["bars"]))
    assert seen == [None, None, 3, 3, 3, 6, 6]
    assert "not in yet" in pool.for_student(6, 2)["findings"][-1]
    assert len(pool.for_the_wall(2)["bars"]) == 7


@pytest.mark.parametrize("guess", ["9^4999", "9^2000", "-9^99", "9^2000*(1000-1,000)", "1/9^2000"])
@pytest.mark.parametrize("number", [1, 5])
def test_no_guess_however_it_got_in_can_spoil_the_others_screens(number, guess):
    steps = bw.Lesson(number, folder=None).activity.session.steps
    place, step = next(
        (place, step)
        for place, step in enumerate(steps)
        if step.task and step.task.kind == "prediction" and not step.task.options
    )
    *others, joker = guessers(*"3456", number=number, step=step.name)
    joker.activity.session.work(step).text = guess
    pool = pool_of([*others, joker])
    for pooled in (pool.for_student(0, place), pool.for_the_wall(place)):
        assert {label for label, _, _ in pooled["bars"]} - {"0"} == {"3", "4", "5"}


def test_a_huge_guess_is_refused():
    assert "too big" in send(bw.Lesson(5, "Ada", None), "predict", text="9^2000")


def test_a_result_that_cannot_be_read_is_left_out_and_its_student_is_known():
    lessons = [skip_to(lesson, "Roll a real die") for lesson in guessers(*"1234")]
    lessons[1].activity.session.progress.at("Roll a real die", "tally").rolls = ["damaged"]
    pool = pool_of(lessons)
    assert pool.for_student(0, 2) and pool.unreadable == {1}
