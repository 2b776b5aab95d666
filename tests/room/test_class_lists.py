"""A class list in a room: enrolling, signing in by card, and the marks that go back."""

import base64
import json

import pytest

import beanwidgets as bw

from ..classroom.exports import CANVAS, EXPORTS, MOODLE, OTHER_MARKS, rows_of, students_in
from .test_teaching import QUESTION


def gradebook(lesson):
    return rows_of(lesson.teacher.do("gradebook")["file"])


def earn_a_mark(lesson, page):
    page.skip_to(QUESTION).work("answer", text=str(lesson.question(page.view["name"]).answer))


@pytest.mark.parametrize("platform", EXPORTS)
def test_marks_go_back_beside_the_exports_own_columns(start, platform, tmp_path):
    lesson, (text, width) = start(1, name="7B"), EXPORTS[platform]
    reply = lesson.teacher.do(
        "enrol_file", file="7b.csv", data=base64.b64encode(text.encode()).decode()
    )
    assert reply["notice"] == "3 students were added."
    zoe, _, sam = lesson.sign_in("Zoë O’Neil", "Sam Lee", "Sam Lee 2")
    zoe.work("go", step=1)
    earn_a_mark(lesson, sam)
    lesson.teacher.do("rename", student=3, name="Sammy")

    rows = gradebook(lesson)
    assert rows[0][:-1] == rows_of(text)[0][:width] and rows[0][-1].startswith("Lesson 1 (")
    assert [row[:-1] for row in rows[-3:]] == students_in(platform)
    assert [row[-1] for row in rows[-3:]] == ["0", "", "1"]
    lesson.room.close()
    for write in (lesson.room.gradebook, lesson.room.results.gradebook):
        write(tmp_path / "out.csv")
        assert rows_of((tmp_path / "out.csv").read_text("utf-8")) == rows
    stored = (lesson.folder / "room.sqlite").read_bytes()
    assert not any(f'"{mark}'.encode() in stored for mark in OTHER_MARKS)


def test_enrolling_again_adds_newcomers_and_keeps_work_codes_and_zeros(start, capsys):
    lesson = start(1)
    (zoe,) = lesson.join("zoë o'neil")
    earn_a_mark(lesson, zoe)
    lesson.room.enrol(CANVAS)
    codes = [lesson.room.sign_in_code(name) for name in lesson.room.students]
    lesson.teacher.do("remove", students=[2])

    headings, *rest = (
        CANVAS.replace(",00", ",").replace('Lee, Sam",103', 'Li, Sam",103').splitlines()
    )
    lesson.room.enrol("\n".join([headings, '"Ng, Cy",104,,cng,7B,,,', *reversed(rest)]))
    assert capsys.readouterr().out.splitlines()[-1] == "1 student was added. Here already: 3."
    assert [lesson.room.sign_in_code(name) for name in lesson.room.students[:3]] == codes
    assert [(row[0], row[2], row[5]) for row in gradebook(lesson)[2:]] == [
        ("Ng, Cy", "", ""),
        ("Li, Sam", "01003", ""),
        ("Lee, Sam", "00982", ""),
        ("O’Neil, Zoë", "00417", "1"),
    ]


def test_a_name_that_may_be_either_of_two_is_left_for_the_teacher_to_merge(start):
    lesson = start(1)
    (sam,) = lesson.join("Sam Lee")
    earn_a_mark(lesson, sam)
    assert "like a newcomer's: Sam Lee." in lesson.teacher.do("enrol_text", text=MOODLE)["notice"]
    reply = lesson.teacher.do("gradebook")
    assert len(rows_of(reply["file"])) == 4 and "not in the export: Sam Lee." in reply["notice"]
    lesson.room.merge("Sam Lee", "Sam Lee 3")
    assert [(row[2], row[6]) for row in gradebook(lesson)[1:]] == [
        ("00417", ""), ("00982", ""), ("01003", "1")
    ]  # fmt: skip


def test_removing_the_wrong_classs_list_leaves_the_gradebook_as_it_was(start):
    lesson = start(1)
    earn_a_mark(lesson, *lesson.join("Ada"))
    before = gradebook(lesson)
    lesson.room.enrol(CANVAS)
    lesson.teacher.do("remove", students=[2, 3, 4])
    assert gradebook(lesson) == before and lesson.page().view["needs"] == "name"


def test_pasted_names_are_entered_once_each_and_a_bad_list_changes_nothing(start):
    room, long = start().room, "María de los Ángeles Fernández de Córdoba y Mendoza"
    for _ in range(2):
        room.enrol(["Sam", "Sam", long, "=Eve"])
    assert room.students == ["Sam", "Sam 2", "María de los Ángeles Fernández de", "=Eve"]
    for bad, why in ((["Ada", "You"], "cannot be"), ([f"S{n}" for n in range(400)], "takes 400")):
        with pytest.raises(bw.BeanError, match=why):
            room.enrol(bad)
    assert len(room.students) == 4


def test_with_a_list_nobody_types_a_name_and_a_stranger_is_shown_none(start, tmp_path):
    lesson = start(1, name="7B")
    lesson.room.enrol(["Xanthippe Jones", "<b>Yolanda"])
    stranger = lesson.page()
    assert stranger.view["needs"] == "card"
    for action in ("join", "join_afresh"):
        assert "your card" in stranger.refusal(action, name="Xanthippe")
    wall = lesson.projector()
    assert "Jones" not in json.dumps([stranger.heard, wall.heard])
    assert "Nobody here" in lesson.page(card="BBBB-222").view["note"]

    with pytest.warns(bw.BeanWarning, match="only on this computer"):
        lesson.room.sign_in_cards(tmp_path / "cards.html")
    cards = (tmp_path / "cards.html").read_text("utf-8")
    assert cards.count("<svg") == 2 and "&lt;b&gt;Yolanda" in cards and "<p>7B</p>" in cards
    assert lesson.room.sign_in_code("Xanthippe Jones") in cards


def test_a_new_name_can_wait_for_approval_unseen(start):
    lesson = start(1)
    lesson.teacher.do("switch", switch="approving", on=True)
    rude, ada = lesson.join("Stinky Pants", "Ada")
    assert (rude.view["place"], rude.view["tabs"], rude.inner) == ("outside", [], None)
    assert rude.refusal("set_up", game="jumble", bots=[None, None], settings={})
    assert rude.refusal("predict", to="lesson Lesson 1", step=0, text="7", late=True)
    assert lesson.join("Stinky")[0].view["name"] == "Stinky" and lesson.room.students == []

    lesson.crash_and_restart()
    assert [name for _, name in lesson.teacher.view["awaiting"]] == [
        "Stinky Pants",
        "Ada",
        "Stinky",
    ]
    lesson.teacher.do("approve", students=[2])
    lesson.teacher.do("turn_away", students=[1, 2, 3])
    ada.until(lambda: ada.view["place"] == "lesson")
    rude.until(lambda: rude.view["kind"] == "door")
    assert lesson.room.students == ["Ada"]


def test_rolls_guesses_and_writing_download_by_student(start, tmp_path):
    lesson = start(1, name="7B")
    (ada,) = lesson.join("Ada")
    ada.skip_to("Roll a real die")
    for face in "661":
        ada.work("count", text=face)
    ada.work("throw")
    thrown = ada.step["task"]["thrown"]
    ada.skip_to("Explain it").work("draft", text="=No memory")

    rolls, guesses, writing = (
        lesson.teacher.do(w)["file"] for w in ("rolls", "guesses", "writing")
    )
    headings, real, on_screen = rows_of(rolls)
    assert real == ["Ada", "real", "1", "0", "0", "0", "0", "2", "7B"]
    assert on_screen[1] == "on screen" and on_screen[headings.index(thrown)] == "1"
    assert rows_of(guesses)[1][:4] == ["Ada", "Lesson 1", "Guess: thirty rolls", "7"]
    assert rows_of(writing)[1][:5] == ["Ada", "Lesson 1", "", "Explain it", "'=No memory"]
    (tmp_path / "rolls.csv").write_text(rolls, "utf-8")
    assert bw.read_rolls(tmp_path / "rolls.csv").counts == lesson.room.tally.counts
