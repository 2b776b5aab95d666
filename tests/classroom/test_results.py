"""What a class hands in. Every student here is made up."""

import io
import os
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.classroom.results import submissions


def hand_in(folder, student, *typed, lesson="Lesson 1", rounds=None, **options):
    Path(folder).mkdir(parents=True, exist_ok=True)
    quiz = bw.Quiz(lesson, student, folder=folder, **options)
    for label, attempts in enumerate(typed, 1):
        exercise = quiz.ask(str(label), bw.Exercise(f"Question {label}?", "1/6"))
        for text in attempts.split():
            exercise.check(text)
    quiz.hand_in(None if rounds is None else game_of(student, rounds))
    return quiz


def game_of(student, rounds):
    game = bw.Jumble([student])
    for _ in range(rounds):
        game.roll(["red"])
    return game


def table(source, *columns):
    return [tuple(row[key] for key in columns) for row in bw.read_class(source).rows]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def files_in(folder, prefix=""):
    return {prefix + file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_two_students_of_one_name_stay_apart():
    hand_in("a", "Sam", "1/6")
    hand_in("b", "Sam", "1/2", rounds=3)
    game_of("Sam", 5).save("a/mine.json")
    assert table(".", "marks", "length") == [(1, 5), (0, 3)]
    assert "2 students are called Sam" in repr(bw.read_class("."))
    Path("a/mine.json").unlink()
    Path("b/Sam Lesson 1 answers.json").unlink()
    assert table(".", "lesson", "marks", "length") == [("Lesson 1", 1, None), ("Lesson 1", None, 3)]


def test_each_game_joins_its_own_lesson():
    hand_in(".", "Ada", "1/6")
    hand_in(".", "Ada", "1/2", lesson="Lesson 10", rounds=2)
    hand_in(".", "Ada Lee", "1/6", rounds=4)
    game_of("Ada", 7).save("extra.json")
    assert table(".", "student", "lesson", "length") == [
        ("Ada", None, 7),
        ("Ada", "Lesson 1", None),
        ("Ada", "Lesson 10", 2),
        ("Ada Lee", "Lesson 1", 4),
    ]
    assert "which lesson" in bw.read_class(".").notes[0]


def test_games_may_lie_in_a_folder_of_their_own():
    Path("games").mkdir()
    for rounds, student in enumerate(("Ada", "Ben"), 1):
        hand_in("answers", student, "1/6")
        game_of(student, rounds).save(f"games/{student}.json")
    assert table(".", "student", "marks", "length") == [("Ada", 1, 1), ("Ben", 1, 2)]


def test_several_games_and_a_tally_make_one_row():
    quiz = hand_in(".", "Ada", "1/6")
    finished = bw.Jumble(["Ada"]).play_out()
    quiz.hand_in(finished)
    quiz.hand_in(game_of("Ada", 1))
    quiz.keep(bw.TallyCounter()).add("red")
    results = bw.read_class(".")
    assert table(".", "length", "winner", "rolls") == [(finished.round, "Ada", 1)]
    assert (len(results.games), results.tally.n, results.problems) == (2, 1, {})
    assert repr(pickle.loads(pickle.dumps(results))) == repr(results)


@pytest.mark.parametrize("suffix", [" (1)", "(2)", " - Copy"])
@pytest.mark.parametrize("dated", [True, False])
def test_a_resubmission_replaces_the_first_and_says_so(suffix, dated):
    hand_in("work", "Ada", "1/2", rounds=1)
    shutil.copytree("work", "in")
    hand_in("work", "Ada", "1/6", rounds=2)
    for what in ("answers", "game"):
        copy = Path(f"in/Ada Lesson 1 {what}{suffix}.json")
        shutil.copy(f"work/Ada Lesson 1 {what}.json", copy)
        os.utime(copy, (1, 1))
    for file in [] if dated else Path("in").iterdir():
        file.write_text(file.read_text().replace('"saved"', '"unknown"'))
    assert table("in", "marks", "attempts_1", "length") == [(1, 2, 2)]
    notes = bw.read_class("in").notes
    assert len(notes) == 2 and all(f"{suffix}.json” is a later copy" in note for note in notes)
    assert "Look at both" not in notes[0]


def test_a_later_copy_that_lacks_earlier_attempts_is_pointed_out():
    hand_in("in", "Sam", "1/6")
    hand_in("other", "Sam", "1/2")
    shutil.copy("other/Sam Lesson 1 answers.json", "in/Sam Lesson 1 answers (1).json")
    assert "Look at both: the earlier one (marks: 1)" in bw.read_class("in").notes[0]


def test_the_total_is_the_lessons_and_each_question_has_its_marks_and_attempts():
    hand_in(".", "Ada", "1/2 help 1/6")
    hand_in(".", "Ben", "", "1/6", "1/3")
    hand_in(".", "Ada", "1/6", lesson="Lesson 2", out_of=5)
    assert table(".", "marks", "out_of", "mark_1", "attempts_1", "mark_3", "attempts_3") == [
        (1, 3, 1, 2, 0, 0),
        (1, 5, 1, 1, None, None),
        (1, 3, 0, 0, 0, 1),
    ]
    bw.read_class(".").save("marks.csv")
    assert '"mark_2","attempts_2"' in Path("marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sam_11_assignsubmission_file_/", "Sam_12_assignsubmission_file_/"),
        ("sam_11_901_", "sam_LATE_12_902_"),
        ("Sam A/Dice/Version 2/", "Sam B/Dice/Version 1/"),
        ("Dice_sfox_attempt_2026-01-02-09-10-11_", "Dice_sng_attempt_2026-01-02-09-12-00_"),
        ("class\\one\\", "class\\two\\"),
    ],
)
def test_a_platforms_zip_is_read_and_its_litter_is_not(first, second):
    hand_in("a", "Sam", "1/6", rounds=1)
    hand_in("b", "Sam", "1/2", rounds=2)
    hand_in("c", "Zoë", "1/6")
    litter = ["Thumbs.db", "a/desktop.ini", "__MACOSX/._x.json", ".DS_Store", "~$notes.docx", "a/"]
    files = {**files_in("a", first), **files_in("b", second), **dict.fromkeys(litter, b"")}
    Path("in").mkdir()
    Path("in/Thumbs.db").write_bytes(b"\xd0\xcf")
    Path("in/class.zip").write_bytes(zipped({**files, "zoe.zip": zipped(files_in("c"))}))
    for source in ("in/class.zip", "in"):
        assert table(source, "marks", "length") == [(1, 1), (0, 2), (1, None)]
        assert bw.read_class(source).problems == {}


def test_a_later_version_folder_is_a_resubmission():
    hand_in("Ada/Version 1", "Ada", "1/2")
    hand_in("Ada/Version 2", "Ada", "1/2 1/6")
    assert table(".", "marks") == [(1,)]


def test_what_cannot_be_read_is_named_and_the_rest_is_read():
    hand_in("a", "Ada", "1/6")
    bad = {
        "essay.docx": b"PK",
        "torn.zip": b"PK\x03\x04",
        "huge.json": b" " * 20_000_001,
        "deep.zip": zipped({"deeper.zip": zipped(files_in("a"))}),
    }
    Path("class.zip").write_bytes(zipped({**files_in("a", "../"), **bad}))
    results = bw.read_class("class.zip")
    assert len(results.rows) == 1
    assert list(results.problems) == ["deep.zip/deeper.zip", "essay.docx", "huge.json", "torn.zip"]


def test_a_zip_past_the_limits_is_refused_before_it_is_unpacked(monkeypatch):
    Path("many.zip").write_bytes(zipped({f"{n}.json": b"" for n in range(2001)}))
    Path("big.zip").write_bytes(zipped({f"{n}.json": b" " * 600 for n in range(2)}))
    monkeypatch.setattr(submissions, "MAX_BYTES", 1000)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    for name in ("many.zip", "big.zip"):
        with pytest.raises(bw.BeanError, match="over 2,000 files, or over"):
            bw.read_class(name)
    with pytest.raises(bw.BeanError, match="no folder or zip"):
        bw.read_class("missing")


def test_unnamed_work_and_a_notebook_handed_in_by_mistake_are_pointed_out():
    hand_in(".", "Your name", "1/6")
    Path("1-long-run.ipynb").write_text("{}")
    page = bw.read_class(".")._repr_html_()
    assert "has no name on it" in page and "is a notebook" in page


def test_names_as_platforms_change_them():
    hand_in("Working files", "Ada Lee", "1/2", rounds=1).keep(bw.TallyCounter()).add("red")
    Path("Submitted files").mkdir()
    for name, data in files_in("Working files").items():
        Path("Submitted files", name.replace(" ", "_")).write_bytes(data)
    for account, typed in (("Sam Fox", "1/6"), ("Sam Ng", "1/2")):
        hand_in(account, "Sam", typed, rounds=2)
        for file in list(Path(account).iterdir()):
            file.rename(f"{file.stem} - {account}.json")
    assert table(".", "marks", "length") == [(0, 1), (1, 2), (0, 2)]
    tally = bw.read_class(".").tally
    assert tally.n == 1 and list(tally.groups) == [bw.read_class(".").rows[0]["student"]]
