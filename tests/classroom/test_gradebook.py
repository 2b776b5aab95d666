"""Reading class lists, and writing the marks of hand-ins in their shape."""

import csv
import io
import json

import openpyxl
import pandas as pd
import pytest

import beanwidgets as bw
from beanwidgets.classroom.gradebook.class_list import read_class_list
from beanwidgets.classroom.names import file_name

from .exports import CANVAS, CLASSROOM, EXPORTS, MOODLE, NAMES, OTHER_MARKS, rows_of, students_in


def names_in(source):
    return [student["name"] for student in read_class_list(source)["students"]]


def with_semicolons(text):
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(rows_of(text))
    return saved.getvalue().encode("cp1252")


def as_a_workbook(text):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows_of(text):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
        for cell, typed in zip(book.active[book.active.max_row], row, strict=False):
            if typed.startswith("0"):
                cell.number_format = "0" * len(typed)
    book.save(saved)
    return saved.getvalue()


WAYS_TO_SAVE = {
    "as exported": str.encode,
    "CSV UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "in Spain": with_semicolons,
    "Unicode text": lambda text: "\r\n".join(map("\t".join, rows_of(text))).encode("utf-16"),
    "with a title": lambda text: f"Students,Term 1,,,,,,\n,,\n{text},,\n,,\n".encode(),
    "workbook": as_a_workbook,
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_gives_its_students_and_none_of_its_marks(platform, way, tmp_path):
    text, width = EXPORTS[platform]
    (tmp_path / "list").write_bytes(WAYS_TO_SAVE[way](text))
    found = read_class_list(tmp_path / "list")
    assert (found["platform"], found["headings"]) == (platform, rows_of(text)[0][:width])
    assert [student["name"] for student in found["students"]] == NAMES
    assert [list(each["cells"].values()) for each in found["students"]] == students_in(platform)
    assert not any(mark in json.dumps(found) for mark in OTHER_MARKS)


def test_rows_above_the_students_are_passed_over_in_any_language():
    assert names_in(CLASSROOM.replace("Date", "Datum").replace("Points", "Punkte")) == NAMES


def test_moodle_is_known_by_its_shape_in_a_language_that_is_not_listed():
    headings = (
        "Etunimi,Sukunimi,Tunnistenumero,Yhteisö,Osasto,Sähköposti,Koe (Arvo),Yht (Arvo),Aika"
    )
    found = read_class_list("\n".join([headings, *MOODLE.splitlines()[1:]]))
    assert (found["platform"], len(found["headings"])) == ("moodle", 6)
    assert [student["name"] for student in found["students"]] == NAMES


@pytest.mark.parametrize(
    "typed",
    [
        "Ada King\nBen Okafor\n\n  Cy  Young \n",
        "Name\r\nKing, Ada\r\nOkafor, Ben\r\nYoung, Cy",
        '"King, Ada"\n"Okafor, Ben"\nCy Young',
        "Ada King, Ben Okafor, Cy Young",
        "King, Ada; Okafor, Ben; Young, Cy",
        "1. Ada King\n2. Ben Okafor\n3. Cy Young",
        "Ada\tKing\t17\nBen\tOkafor\t12\nCy\tYoung\t",
        "Ada King <a@school.example>\nBen Okafor\nCy Young",
        "No.,Surname,Name,Quiz\n1,King,Ada,3\n2,Okafor,Ben,4\n3,Young,Cy,5\n,Average,,4",
        ["Ada King", "Okafor, Ben", " ", "Cy Young"],
        pd.Series(["Ada King", "Ben Okafor", "Cy Young"]),
        pd.DataFrame({"Student": ["Ada King", "Ben Okafor", "Cy Young"], "Quiz": [1, 2, 3]}),
    ],
    ids=lambda typed: repr(typed)[:30],
)
def test_names_are_read_however_they_were_pasted(typed):
    assert names_in(typed) == ["Ada King", "Ben Okafor", "Cy Young"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("King, Ada", "one student or several"),
        ("Ada, Ben, Cy\nDee, Eve, Flo", "one student or several"),
        (" \n", "no names"),
        ("a@school.example\nb@school.example", "where a name should be"),
        (CANVAS.replace("00417", "4.17E+11"), "row 4: a spreadsheet has rounded “SIS User ID”"),
        (CANVAS.replace('"O’Neil, Zoë"', ""), "row 4, has no name"),
        ("Ada\n" * 3000, "too long"),
        ("7b.csv", "no file"),
        ([1, 2], "Each name"),
        (7, "class list"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_list_that_is_not_clear_is_refused(typed, why):
    with pytest.raises(bw.BeanError, match=why):
        read_class_list(typed)


@pytest.fixture
def hand_in(tmp_path):
    (tmp_path / "in").mkdir()

    def one(name, marks, lesson=1, file=None):
        work = bw.Lesson(lesson, name, None)
        for label, question in list(work.questions.items())[:marks]:
            work.answer(label, str(question.answer))
        work.answer("7", "0.0001")
        path = tmp_path / "in" / (file or file_name(f"{name} {lesson}.json"))
        work.save(path)
        return path

    return one


def written(tmp_path, *class_list, **options):
    bw.read_class(tmp_path / "in").gradebook(tmp_path / "out.csv", *class_list, **options)
    return rows_of((tmp_path / "out.csv").read_text("utf-8"))


def test_canvas_gets_its_own_columns_back_and_work_not_begun_is_blank(hand_in, tmp_path):
    hand_in("zoë o'neil", 3)
    hand_in("O’Neil, Zoë", 0, lesson=10)
    hand_in("Sammy", 2, file="leesam_103_5001_Sammy Lesson 1 progress.json")
    headings, possible, *rows = written(tmp_path, CANVAS)
    assert headings[5:] == ["Lesson 1 (beanwidgets)", "Lesson 10 (beanwidgets)"]
    assert possible == ["Points Possible", "", "", "", "", "7", "8"]
    assert [row[:5] for row in rows] == students_in("canvas")
    assert [row[5:] for row in rows] == [["3", "0"], ["", ""], ["2", ""]]


def test_a_name_that_matches_nobody_or_two_is_asked_about(hand_in, tmp_path):
    for name, marks in (("Zoe ONeil", 1), ("Sam Lee", 2), ("Joker", 3)):
        hand_in(name, marks)
    with pytest.raises(bw.BeanError) as asked:
        written(tmp_path, MOODLE)
    assert not (tmp_path / "out.csv").exists()
    for question in (
        'Is it "00417" (Zoë O’Neil)?',
        '"00982" (Sam Lee) or "01003"',
        "'Joker' is not",
    ):
        assert question in str(asked.value)

    who = {"Zoe ONeil": "Zoë O’Neil", "Sam Lee 1.json": "sam2@school.example", "Joker": None}
    assert [row[6] for row in written(tmp_path, MOODLE, who=who)] == [
        "Lesson 1 (beanwidgets, out of 7)", "1", "", "2"
    ]  # fmt: skip
    with pytest.raises(bw.BeanError, match="one of 2 hand-ins of Lesson 1 by Zoë"):
        written(tmp_path, MOODLE, who=who | {"Joker": "00417"})


def test_with_no_list_namesakes_stay_apart_and_no_name_is_a_formula(hand_in, tmp_path):
    hand_in("Sam", 1)
    hand_in("Sam", 2, file="another.json")
    hand_in("=A1+B1", 3)
    assert sorted(written(tmp_path)[1:]) == [["'=A1+B1", "3"], ["Sam", "2"], ["Sam 2", "1"]]
    assert bw.read_class(tmp_path / "in").columns[:5] == (
        "student", "lesson", "marks", "out_of", "mark_1"
    )  # fmt: skip


def test_the_class_list_is_never_written_over(hand_in, tmp_path):
    (tmp_path / "out.csv").write_text(CANVAS, "utf-8")
    hand_in("Zoë O’Neil", 1)
    for class_list in ([tmp_path / "out.csv"], []):
        with pytest.raises(bw.BeanError, match="write over the class list"):
            written(tmp_path, *class_list)
    with pytest.raises(bw.BeanError, match="is a CSV file"):
        bw.read_class(tmp_path / "in").gradebook(tmp_path / "out.xlsx")
    (tmp_path / "out.csv").unlink()
    assert [len(written(tmp_path, *given)[0]) for given in ([], [CANVAS], [CANVAS])] == [2, 6, 6]


def test_a_student_cannot_give_themselves_a_teachers_mark(hand_in, tmp_path):
    file = hand_in("Ada", 1)
    data = json.loads(file.read_text("utf-8"))
    file.write_text(json.dumps(data | {"work": [work | {"given": 1} for work in data["work"]]}))
    assert written(tmp_path)[1] == ["Ada", "1"]
