"""A student is an id: shared computers, namesakes, spellings and copies of one's work."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import beanwidgets as bw
from beanwidgets.classroom import names
from beanwidgets.classroom.lessons.students.merging import merge_copies
from beanwidgets.classroom.lessons.students.progress import Progress, Try, Work

from .doing import carry_on, send, skip_to, step_of, view
from .test_keeping import FILE, get_right


def write(lesson, text):
    skip_to(lesson, "Explain it")
    assert send(lesson, "draft", text=text) is None


def essay_of(lesson):
    return step_of(skip_to(lesson, "Explain it"))["task"]["text"]


def without_its_id(file):
    data = json.loads(file.read_text(encoding="utf-8"))
    del data["id"]
    file.write_text(json.dumps(data), encoding="utf-8")


def two_sams():
    first, second = bw.Lesson(1, "Sam"), bw.Lesson(1)
    write(first, "The first Sam's.")
    send(second, "sign_in", name="sam")
    assert second.student is None and "Explain it" in view(second)["returning"][0]["about"]
    send(second, "start_afresh", name="Sam")
    write(second, "The second Sam's.")
    return first, second


@pytest.mark.parametrize(
    ("one", "other"),
    [("İpek", "ipek"), ("Ada", "Ada\u200d"), ("Ada", "Ada\u200f"), ("A\u00adda", "\u202aADA")],
)
def test_every_way_of_typing_a_name_finds_the_same_work(one, other):
    first = bw.Lesson(1, one)
    get_right(first, "1")
    again = bw.Lesson(1, other)
    assert (again.student_id, again.seed, again.marks) == (first.student_id, first.seed, 1)


def test_a_name_gives_the_numbers_that_it_gave_in_the_last_release():
    assert bw.Lesson(1, "İpek", None).seed == 135315355715662


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Zoë O’Neil", "Zoe O'Neil", True),
        ("Zoë O’Neil", "zoe oneill", True),
        ("Zoë O’Neil", "Zoe", True),
        ("Ada Lee", "Lee, Ada", True),
        ("Ada Lee", "Ada L", True),
        ("IŞIK", "ışık", True),
        ("Aad", "Ada", True),
        ("Sam A", "Sam B", False),
        ("Student 1", "Student 11", False),
        ("Sam", "Pam", False),
        ("李明", "李华", False),
    ],
)
def test_which_names_are_alike(one, other, alike):
    assert names.are_alike(one, other) == names.are_alike(other, one) == alike


def test_the_screen_always_asks_even_with_one_student_and_on_a_rerun():
    first = bw.Lesson(1)
    send(first, "sign_in", name="Ada")
    for _ in range(2):
        rerun = bw.Lesson(1)
        assert rerun.student is None and carry_on(rerun).student_id == first.student_id


def test_the_next_child_cannot_take_the_last_ones_work_by_typing_their_own_name():
    lesson = bw.Lesson(1)
    send(lesson, "sign_in", name="Ada")
    get_right(lesson, "1")
    late = {"text": "Ada's", "step": 0, "owner": view(lesson)["owner"]}
    assert "Next student" in send(lesson, "rename", name="Ben")
    send(lesson, "sign_in", name="Ben")
    assert (lesson.student, lesson.marks, bw.Lesson(1, "Ada").marks) == ("Ben", 0, 1)
    assert "before you sat down" in send(lesson, "draft", **late)


def test_with_no_folder_the_last_student_can_still_come_back():
    lesson = bw.Lesson(1, folder=None)
    send(lesson, "sign_in", name="Ada")
    get_right(lesson, "1")
    send(lesson, "sign_out")
    assert carry_on(lesson).marks == 1


def test_two_sams_have_a_file_and_a_row_each_and_python_asks_for_an_id():
    sams = two_sams()
    for number in (1, 2):
        with pytest.raises(bw.BeanError, match="More than one student is called Sam") as error:
            bw.Lesson(number, "Sam")
        assert all(sam.student_id in str(error.value) for sam in sams)
    essays = ["The first Sam's.", "The second Sam's."]
    assert [essay_of(bw.Lesson(1, sam.student_id)) for sam in sams] == essays
    results = bw.read_class(".")
    assert {row["id"] for row in results.rows} == {sam.student_id for sam in sams}
    assert sorted(row["wrote"] for row in results.writing.rows) == essays
    with pytest.raises(bw.BeanError, match="give an id"):
        results.key("Sam")


def test_a_student_keeps_their_id_from_one_lesson_to_the_next():
    assert bw.Lesson(1, "Ada").student_id == bw.Lesson(2, "ada").student_id


@pytest.mark.parametrize("has_an_id", [True, False])
def test_work_done_at_home_and_at_school_is_merged_once(has_an_id):
    send(skip_to(bw.Lesson(1, "Ada"), "Roll a real die"), "count", text="1")
    if not has_an_id:
        without_its_id(FILE)
    Path("home").mkdir()
    shutil.copy(FILE, "home")
    for folder, label, face in (("home", "1", "2"), (".", "2", "3")):
        lesson = bw.Lesson(1, "Ada", folder)
        lesson.answer("3", f"0.0{label}")
        get_right(lesson, label)
        send(lesson, "count", text=face)
        write(lesson, f"Written in {folder}")
    shutil.copy("home" / FILE, "Ada Lesson 1 progress (1).json")
    if has_an_id:
        (row,) = bw.read_class(".").rows
        assert (row["marks"], row["attempts_3"], row["rolls"]) == (2, 2, 3)
    merged = bw.Lesson(1, "Ada")
    assert (merged.marks, merged.tally.n) == (2, 3)
    assert essay_of(merged) == "Written in .\n\nWritten in home"
    write(merged, "Tidied up.")
    assert essay_of(bw.Lesson(1, "Ada")) == "Tidied up."


@pytest.mark.parametrize("has_an_id", [True, False])
def test_a_file_from_home_does_not_lose_to_a_newer_empty_one(has_an_id):
    get_right(bw.Lesson(1, "Ada", "home"), "1")
    bw.Lesson(1, "Ada")
    shutil.move("home" / FILE, "Ada Lesson 1 progress (1).json")
    if not has_an_id:
        for file in Path().glob("*.json"):
            without_its_id(file)
        assert [row["marks"] for row in bw.read_class(".").rows] == [1]
    assert bw.Lesson(1, "Ada").marks == 1
    assert [row["marks"] for row in bw.read_class(".").rows] == [1]


def test_an_old_copy_put_over_an_open_lesson_costs_nothing():
    lesson = bw.Lesson(1, "Ada")
    old = FILE.read_bytes()
    get_right(lesson, "1")
    FILE.write_bytes(old)
    get_right(lesson, "2")
    assert bw.Lesson(1, "Ada").marks == 2


def test_work_under_two_ids_is_never_merged_for_its_name():
    get_right(bw.Lesson(1, "Sam", "home"), "1")
    get_right(bw.Lesson(1, "Sam"), "2")
    shutil.move("home/Sam Lesson 1 progress.json", "Sam Lesson 1 progress (1).json")
    assert len(view(bw.Lesson(1))["returning"]) == 2
    assert [row["marks"] for row in bw.read_class(".").rows] == [1, 1]


SESSIONS = st.tuples(
    st.lists(st.sampled_from("abcd"), max_size=4),
    st.lists(st.integers(1, 6), max_size=5),
    st.text("xy ", max_size=5),
)


@given(SESSIONS, SESSIONS, SESSIONS)
def test_merging_loses_nothing_and_merging_again_adds_nothing(before, here, there):
    def copy(since, saved):
        typed, rolls, text = (start + rest for start, rest in zip(before, since, strict=True))
        work = [
            Work("Q", "question", "1", tries=[Try(each, False, "") for each in typed]),
            Work("R", "tally", rolls=rolls),
            Work("W", "writing", text=text),
        ]
        return Progress("L", "Ada", "Ada", 1, work=work, saved=saved, id="a")

    copies = copy(here, "1"), copy(there, "2")
    merged = merge_copies(copies)
    for each in copies:
        (question, tally, writing), (all_tries, all_rolls, all_text) = each.work, merged.work
        assert all(all_tries.tries.count(t) >= question.tries.count(t) for t in question.tries)
        assert all(all_rolls.rolls.count(n) >= tally.rolls.count(n) for n in tally.rolls)
        assert writing.text.strip() in all_text.text
    assert len(merged.work[1].rolls) <= len(before[1] + here[1] + there[1])
    assert merge_copies([merged, *copies]).work == merged.work
