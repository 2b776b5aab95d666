"""A student's work outlasts reruns, restarts and a second kernel."""

import base64
import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import beanwidgets as bw
from beanwidgets.classroom.quizzes import hand_in

from ..widgets.clicking import click

SAMPLES = Path(__file__).parent.parent / "samples"
ANSWERS, GAME = Path("Ada Lee Lesson 1 answers.json"), Path("Ada Lee Lesson 1 game.json")


def lesson(student="Ada Lee", **options):
    quiz = bw.Quiz("Lesson 1", student, **options)
    for label, answer in (("1", "1/6"), ("2", "1/3")):
        quiz.ask(label, bw.Exercise(f"Question {label}?", answer))
    return quiz


def rows(path=ANSWERS):
    saved = json.loads(path.read_text(encoding="utf-8"))
    return {row["label"]: (row["typed"], row["right"]) for row in saved["answers"]}


def here():
    return sorted(file.name for file in Path().iterdir())


def downloads(box):
    return {name: base64.b64decode(address.split(",")[1]) for name, address in box.view["files"]}


def test_every_attempt_is_saved_and_comes_back():
    first = lesson()
    assert here() == []
    for typed in ("5/6", "help", 1 / 6):
        first["1"].check(typed)
    first["2"].check("1/2")
    expected = {"1": (["5/6", "0.166666666667"], True), "2": (["1/2"], False)}
    assert rows() == expected
    bw.Quiz("Lesson 1", "Ada Lee").hand_in()  # Only the first cell and the last.
    again = lesson()
    assert "1 of 2 right" in again.hand_in() and rows() == expected
    assert [attempt.right for attempt in again["1"].attempts] == [False, True]
    assert again["2"].widget.view["answer"] == "1/2"


def test_boxes_left_on_screen_still_count_after_the_first_cell_is_rerun():
    old, new = lesson(), bw.Quiz("Lesson 1", "Ada Lee")
    old["1"].check("1/6")
    assert new.marks == 1
    new.ask("2", old["2"]).check("1/3")
    assert rows() == {"1": (["1/6"], True), "2": (["1/3"], True)}


def test_a_mark_stays_when_its_question_changes():
    lesson()["1"].check("1/6")
    for _ in range(2):
        quiz = bw.Quiz("Lesson 1", "Ada Lee")
        changed = quiz.ask("1", bw.Exercise("Another?", "1/2"))
        quiz.hand_in()
        assert (quiz.marks, quiz.out_of, changed.attempts) == (1, 2, [])
    assert lesson()["1"].attempts[0].typed == "1/6"


def test_two_kernels_keep_each_others_attempts():
    code = (
        "import sys, beanwidgets as bw\n"
        "exercise = bw.Quiz('Lesson 1', 'Ada Lee').ask('1', bw.Exercise('?', 1000))\n"
        "print(flush=True); input()\n"
        "for n in range(60): exercise.check(f'{sys.argv[1]}{n}')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    kernels = [subprocess.Popen([sys.executable, "-c", code, n], **pipes) for n in "12"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write("\n")
    for kernel in kernels:
        kernel.communicate()
    assert sorted(rows()["1"][0]) == sorted(f"{k}{n}" for k in "12" for n in range(60))
    assert here() == [ANSWERS.name]


@pytest.mark.parametrize("typed", ["Ada  Lee", " ada lee ", "Ada\u00a0Lee", "ADA\tLEE\u200b"])
def test_a_name_typed_another_way_is_the_same_student(typed):
    first = lesson()
    first["1"].check("1/6")
    again = lesson(typed)
    again["2"].check("1/3")
    assert (again.seed, again.marks, here()) == (first.seed, 2, [ANSWERS.name])
    assert again.student.casefold() == "ada lee"


def test_names_that_make_one_file_name_stay_apart():
    for _ in range(2):
        for student, label in (("Ada/Ben", "1"), ("Ada?Ben", "2")):
            quiz = lesson(student)
            quiz[label].check(quiz[label].answer)
            assert quiz.marks == 1
    assert len(here()) == 2


def test_an_unchanged_name_gets_a_notice(capsys):
    quiz = lesson("Your name")
    assert "not on this work yet" in capsys.readouterr().out
    assert "not on this work yet" in quiz.hand_in()


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("answers-*.json")), ids=lambda p: p.name)
def test_each_sample_of_the_format_is_carried_on_from(sample):
    shutil.copy(sample, "Sample student Lesson 1 answers.json")
    quiz = bw.Quiz("Lesson 1", "Sample student")
    quiz.hand_in()
    assert quiz.marks == 1 and rows(Path(here()[0])) == rows(sample)


def test_a_mark_given_under_older_marking_stands():
    lesson()["1"].check("1/6")
    ANSWERS.write_text(ANSWERS.read_text().replace('"1/6"', '"np.float64(0.167)"'))
    assert lesson()["1"].right


@pytest.mark.parametrize("damage", [lambda t: t[:90], lambda t: t.replace('n": 1,', 'n": 9,')])
def test_a_file_that_cannot_be_read_is_kept(damage, capsys):
    lesson()["1"].check("1/6")
    damaged = damage(ANSWERS.read_text())
    ANSWERS.write_text(damaged)
    lesson()["2"].check("1/3")
    assert "kept under another name" in capsys.readouterr().out
    assert Path("Ada Lee Lesson 1 answers-1.json").read_text() == damaged


def test_saving_to_a_file_of_ones_own_lowers_no_mark():
    first = lesson(folder=None)
    first["1"].check("1/6")
    first.save("mine.json")
    lesson(folder=None).save("mine.json")
    assert rows(Path("mine.json"))["1"] == (["1/6"], True)


def test_with_no_folder_nothing_is_written():
    quiz = lesson("Your name", folder=None)
    quiz["1"].check("1/6")
    quiz.keep(bw.Jumble(1)).roll()
    quiz.keep(bw.TallyCounter()).add("red")
    assert "1 of 2 right" in quiz.hand_in() and here() == []


def test_where_nothing_can_be_saved_the_work_is_still_marked_played_and_downloaded(capsys):
    quiz = lesson(folder="unplugged")
    with pytest.warns(bw.BeanWarning, match="not being saved"):
        assert quiz["1"].check("1/6")
    assert "download it" in quiz["1"].widget.view["problem"]
    quiz.keep(bw.Jumble(1)).roll(["red"])
    links = dict(re.findall(r'download="([^"]+)" href="[^,]+,([^"]+)"', quiz.hand_in()))
    for name, data in links.items():
        Path(name).write_bytes(base64.b64decode(data))
    assert rows()["1"] == (["1/6"], True) and bw.load(GAME).round == 1


def test_an_empty_game_never_replaces_a_played_one_and_the_board_offers_that():
    played = bw.Jumble(["Ada Lee"]).play_out()
    lesson().hand_in(played)
    game = bw.Jumble(["Ada Lee"])
    board = game.widget
    lesson().hand_in(game)
    assert bw.load(GAME).history == played.history
    click(board, "carry_on", place=board.view["earlier"]["last"])
    assert game.history == played.history
    click(board, "again")
    assert bw.load(GAME).history == played.history
    game.roll()
    assert bw.load(GAME).round == 1
    assert bw.load("Ada Lee Lesson 1 game-1.json").history == played.history


def test_a_game_with_its_own_autosave_keeps_it():
    game = bw.Jumble(1, autosave="own.json")
    game.roll(["red"])
    lesson().hand_in(game)
    game.roll(["green"])
    assert (bw.load("own.json").round, bw.load(GAME).round) == (2, 1)


def test_a_kept_game_and_counter_carry_on_by_themselves():
    def day(**options):
        quiz = lesson()
        game = quiz.keep(bw.Jumble([quiz.student], **options))
        return game, quiz.keep(bw.TallyCounter())

    game, counter = day()
    game.roll(["red"])
    counter.add("wild")
    game, counter = day()
    assert (game.hands, counter.tally.n) == (({"red"},), 1)
    game.roll(["green"])
    assert day()[0].round == 2 and len(here()) == 2
    changed, _ = day(advanced=True)
    assert changed.round == 0 and changed.widget.view["earlier"]["last"] == 0
    with pytest.raises(bw.BeanError, match="keep takes"):
        lesson().keep(3)


def test_the_downloads_follow_the_work(monkeypatch):
    monkeypatch.setattr(hand_in, "boxes", [])  # Other tests may have left theirs open.
    first = lesson(out_of=5)
    first.keep(bw.Jumble(1))
    box = first.hand_in()._display_()
    quiz = lesson(out_of=5)  # The cells above the box are run again.
    game, counter = quiz.keep(bw.Jumble(1)), quiz.keep(bw.TallyCounter())
    quiz["1"].check("1/6")
    game.roll()
    counter.add("red")
    assert box.view["marks"] == "Ada Lee, Lesson 1: 1 of 5 right."
    assert downloads(box) == {name: Path(name).read_bytes() for name in here()}
    assert len(here()) == 3
    box.close()
    assert hand_in.boxes == []


def test_the_same_answer_twice_in_the_box_is_one_attempt():
    box = lesson()["1"].widget
    for typed in ("1/2", "1/2 ", "1/6", "1/2"):
        click(box, "check", text=typed)
    assert rows()["1"] == (["1/2", "1/6", "1/2"], True) and box.view["earned"]


def test_a_name_stays_text_and_a_quiz_can_be_pickled():
    quiz = lesson("<b>Ada & 'Ben'")
    page = quiz.hand_in()
    assert "<b>Ada" not in page and pickle.loads(pickle.dumps(page)) == page
    assert repr(pickle.loads(pickle.dumps(quiz))) == repr(quiz)


def test_work_is_handed_in_where_the_notebook_is_now(tmp_path, monkeypatch):
    quiz = lesson()
    quiz["1"].check("1/6")
    monkeypatch.chdir(tmp_path)
    quiz.hand_in()
    assert rows()["1"] == (["1/6"], True)


def test_work_done_before_the_name_was_typed_follows_the_student():
    unnamed = lesson("Your name")
    unnamed["1"].check("1/6")
    unnamed.keep(bw.Jumble(1)).roll()
    unnamed.keep(bw.TallyCounter()).add("red")
    first_cell_only = bw.Quiz("Lesson 1", "Ada Lee")
    unnamed["2"].check("1/3")
    assert "2 of 2 right" in first_cell_only.hand_in() and bw.load(GAME).round == 1
    assert rows() == {"1": (["1/6"], True), "2": (["1/3"], True)}
    assert first_cell_only.keep(bw.TallyCounter()).tally.n == 1
    assert lesson().keep(bw.TallyCounter()).tally.n == 1


def test_the_counts_follow_when_the_first_cell_is_run_twice():
    lesson("Your name").keep(bw.TallyCounter()).add("red")
    lesson()
    assert lesson().keep(bw.TallyCounter()).tally.n == 1


def test_someone_elses_work_does_not_follow(capsys):
    lesson("Your name")["1"].check("1/6")
    lesson("Ben")["2"].check("1/3")
    assert lesson("Cy").marks == 0 and "done as Ben stays" in capsys.readouterr().out
    lesson("Your name")
    assert lesson().marks == 0
