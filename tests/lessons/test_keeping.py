"""Nothing that a student does is lost."""

import json
import shutil
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.students import register
from beanwidgets.classroom.lessons.tasks.unmarked import checksum
from beanwidgets.core.activity import AT_THE_KEYBOARD

from .doing import carry_on, do, send, skip_to, step_of, view

FILE = Path("Ada Lesson 1 progress.json")
SAMPLE = Path(__file__).parent.parent / "samples" / "progress-v1.json"


def get_right(lesson, label):
    assert lesson.answer(label, str(lesson.questions[label].answer)).right


def restart():
    vars(register)["_opened"].clear()


def download(lesson):
    return lesson.activity.handle(AT_THE_KEYBOARD, {"action": "download"})["file"]


def test_the_next_day_brings_back_the_place_the_game_and_a_half_typed_answer():
    lesson = bw.Lesson(1)
    send(lesson, "sign_in", name="Ada")
    lesson.game.roll(["red", "green"])
    send(skip_to(lesson, "Not a monster"), "draft", text="7/")
    restart()
    tomorrow = carry_on(bw.Lesson(1))
    assert view(tomorrow) == {**view(lesson), "notice": "Welcome back, Ada."}
    assert step_of(tomorrow)["task"]["draft"] == "7/" and tomorrow.game.hands[0] == {"red"}


def test_two_kernels_add_to_one_file():
    one, other = bw.Lesson(1, "Ada"), bw.Lesson(1, "Ada")
    get_right(one, "1")
    get_right(other, "2")
    one.game.roll(["red", "green"])
    get_right(other, "3")
    last = bw.Lesson(1, "Ada")
    assert last.marks == 3 and last.game.round == 1 and len(list(Path().iterdir())) == 1


def test_a_new_name_keeps_the_questions_and_cannot_take_anothers_work():
    bw.Lesson(1, "Ben")
    lesson = bw.Lesson(1, "Aad")
    get_right(lesson, "3")
    lesson.game.roll(["red", "green"])
    with pytest.raises(bw.BeanError, match="already work here by ben"):
        lesson.rename("ben")
    lesson.rename("Ada")
    again = bw.Lesson(1, "Ada")
    assert (again.seed, again.marks) == (lesson.seed, 1)
    assert again.game.players[0] == lesson.game.players[0] == "Ada" and again.game.round == 1
    assert "Aad" not in str(view(skip_to(lesson, "Play a game"))["step"])
    assert again.seed != bw.Lesson(1, "Ada", None).seed and not list(Path().glob("Aad*"))
    assert "Ada began Lesson 1 under the name Aad" in bw.read_class(".").notes[0]


@pytest.mark.parametrize("names", [("a/b", "a:b"), ("../up", "con"), ("Zoë", "Zoe")])
def test_any_name_gets_a_file_of_its_own_inside_the_folder(names):
    for name, label in zip(names, "12", strict=True):
        get_right(bw.Lesson(1, name, "class"), label)
    assert [bw.Lesson(1, name, "class").marks for name in names] == [1, 1]
    assert len(list(Path("class").iterdir())) == 2 and len(list(Path().iterdir())) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: "[]",
        lambda text: text.replace('"right": true', '"right": "yes"'),
        lambda text: text.replace('"seed": ', '"seed": -'),
    ],
)
def test_a_damaged_file_is_kept_aside_and_reported(damage):
    get_right(bw.Lesson(1, "Ada"), "3")
    damaged = damage(FILE.read_text(encoding="utf-8")).encode()
    FILE.write_bytes(damaged)
    lesson = bw.Lesson(1)
    assert send(lesson, "sign_in", name="Ada") is None and lesson.marks == 0
    (aside,) = Path().glob("*set aside*")
    assert aside.read_bytes() == damaged and aside.name in view(lesson)["problem"]


def test_a_file_damaged_in_mid_lesson_costs_nothing():
    lesson = bw.Lesson(1, "Ada")
    get_right(lesson, "1")
    FILE.write_text("{")
    get_right(lesson, "2")
    assert "saved again" in view(lesson)["problem"] and bw.Lesson(1, "Ada").marks == 2


def test_a_damaged_game_costs_only_that_game_and_stays_in_the_file():
    lesson = bw.Lesson(1, "Ada")
    get_right(lesson, "1")
    lesson.game.roll()
    FILE.write_text(FILE.read_text().replace('"game": "jumble"', '"game": "ludo"'))
    again = bw.Lesson(1, "Ada")
    again.game.roll()
    assert (
        again.marks == 1 and "Play a game" in view(again)["problem"] and "ludo" in FILE.read_text()
    )
    results = bw.read_class(".")
    assert results.rows[0]["marks"] == 1 and len(results.games) == 1 and len(results.notes) == 1


def test_a_file_from_a_later_release_is_left_alone():
    bw.Lesson(1, "Ada")
    FILE.write_text(later := FILE.read_text().replace('"version": 1', '"version": 2'))
    assert "upgrade" in send(bw.Lesson(1), "sign_in", name="Ada") and FILE.read_text() == later


def test_a_folder_that_cannot_be_written_is_said_at_once_and_the_download_works():
    Path("locked").write_text("A file, where the folder should be.")
    lesson = bw.Lesson(1, folder="locked")
    assert "not being saved" in view(lesson)["problem"]
    send(lesson, "sign_in", name="Ada")
    with pytest.warns(bw.BeanWarning, match="not being saved"):
        get_right(lesson, "3")
    rerun = carry_on(bw.Lesson(1, folder="locked"))
    assert rerun.marks == 1 and not view(rerun)["saved"]
    assert "Download first" in send(rerun, "sign_out")
    FILE.write_text(download(rerun), encoding="utf-8")
    assert send(rerun, "sign_out") is None and bw.Lesson(1, "Ada").marks == 1


def test_a_download_brought_from_home_is_carried_on_with():
    at_school = bw.Lesson(1, "Ada")
    on_host_thread = bw.Lesson(1, "Ada", "home")
    get_right(on_host_thread, "3")
    Path("Ada Lesson 1 progress (1).json").write_text(download(on_host_thread), encoding="utf-8")
    assert (at_school.marks, bw.Lesson(1, "Ada").marks) == (0, 1)


def test_no_folder_means_no_file():
    lesson = bw.Lesson(1, "Ada", folder=None)
    do(skip_to(lesson, "Not a monster"))
    assert json.loads(download(lesson))["student"] == "Ada" and list(Path().iterdir()) == []


def test_version_1_of_the_format_opens_whole():
    shutil.copy(SAMPLE, "Sample student Lesson 1 progress.json")
    saved = json.loads(SAMPLE.read_text(encoding="utf-8"))
    lesson = carry_on(bw.Lesson(1))
    assert (lesson.student, lesson.marks, lesson.tally.n) == ("Sample student", 6, 30)
    assert step_of(lesson)["name"] == "Hand in" and lesson.game.over
    assert {**json.loads(download(lesson)), "saved": ""} == {**saved, "saved": ""}
    for work in saved["work"]:
        for attempt in work.get("tries", ()):
            assert lesson.questions[work["label"]].judge(attempt["typed"]).right == attempt["right"]


def test_the_sample_with_optional_keys_opens_whole():
    """Made up: a student whose two records in a room were merged, and then two copies."""
    sample = SAMPLE.with_name("progress-v1-with-optional-keys.json")
    saved = json.loads(sample.read_text(encoding="utf-8"))
    shutil.copy(sample, "progress.json")
    lesson = bw.Lesson(1, saved["id"])
    assert {**json.loads(download(lesson)), "saved": ""} == {**saved, "saved": ""}
    results = bw.read_class(".")
    assert saved["includes"] and (lesson.marks, results.rows[0]["marks"], results.notes) == (
        2,
        2,
        (),
    )


def test_saving_replaces_an_earlier_save_and_keeps_anybody_elses_work():
    ada, ben = bw.Lesson(1, "Ada"), bw.Lesson(1, "Ben")
    ada.save("copy.json")
    get_right(ada, "1")
    ada.save("copy.json")
    assert [file.name for file in Path().glob("copy*")] == ["copy.json"]
    with pytest.warns(bw.BeanWarning, match="now in Ada Lesson 1 progress-1.json"):
        ben.save(FILE)
    assert (bw.Lesson(1, "Ada").marks, bw.Lesson(1, "Ben").marks) == (1, 0)


def test_a_second_tabs_typing_goes_after_the_first_tabs_essay():
    first = skip_to(bw.Lesson(1, "Ada"), "Explain it")
    second = bw.Lesson(1, "Ada")
    send(first, "draft", text="A long essay.")
    send(second, "draft", text="x")
    send(second, "draft", text="xy", after=checksum("x"))
    assert step_of(bw.Lesson(1, "Ada"))["task"]["text"] == "A long essay.\n\nxy"
    send(second, "draft", text="Shorter.")
    assert step_of(bw.Lesson(1, "Ada"))["task"]["text"] == "Shorter."
