"""The dashboard: what it tells the teacher, and what its controls do."""

import csv
import html
import io
import json

import pytest

import beanwidgets as bw
from beanwidgets.classroom.lessons.reading.spaces import p_value
from beanwidgets.room.roster import Student
from beanwidgets.room.screens import class_progress

from ..lessons.doing import skip_to
from .classes import wait_until
from .pages import play_out

QUESTION = "The chance of a new card"


def test_the_dashboard_says_who_is_where_who_is_stuck_and_what_went_wrong(start):
    lesson = start(1)
    ada, ben, cy = lesson.join("Ada", "Ben", "Cy")
    ada.skip_to(QUESTION).work("answer", text=str(lesson.question("Ada").answer))
    for page, name in ((ben, "Ben"), (cy, "Cy")):
        five_faces, hint = next(iter(lesson.question(name).mistakes.items()))
        page.skip_to(QUESTION).work("answer", text=five_faces)
    for wrong in ("0.01", "0.02"):
        ben.work("answer", text=wrong)
    ada.skip_to("Explain it").work("draft", text="<b>No</b> memory")
    ada.do("hand", up=True)
    cy.close()
    wait_until(lambda: not lesson.row("Cy")["here"])

    view = lesson.teacher.view
    rows = [(r["where"], r["marks"], r["stuck"], r["hand_up"]) for r in view["students"]]
    assert rows == [
        ("17. Explain it", 1, "", True),
        (f"7. {QUESTION}", 0, "3 wrong tries", False),
        (f"7. {QUESTION}", 0, "", False),
    ]
    assert [i for i, step in enumerate(view["steps"]) if step["students"]] == [6, 16]
    lesson.teacher.do("show", tab="questions", student=None)
    (row,) = [row for row in lesson.teacher.view["questions"] if row["tried"]]
    assert (row["tried"], row["right"], row["first_time"]) == (3, 1, 1)
    assert row["mistakes"][0] == {"students": 2, "words": hint, "who": "Ben, Cy"}
    lesson.teacher.do("show", tab="writing", student=None)
    (written,) = lesson.teacher.view["writing"][0]["answers"]
    assert (written["name"], written["text"]) == ("Ada", "<b>No</b> memory")
    lesson.teacher.do("lower_hand", student=lesson.row("Ada")["id"])
    ada.until(lambda: not ada.view["hand_up"])


def test_the_dashboard_keeps_up_without_being_asked(start):
    lesson = start(1)
    lesson.join("Ada")
    lesson.teacher.until(lambda: lesson.teacher.view["students"])


def test_a_student_is_idle_only_after_the_steps_own_time_and_not_while_held():
    session = skip_to(bw.Lesson(1, "Ada", None), "Play a game").activity.session
    ada = Student(1, "Ada", [], here=True)
    ada.acted -= 5 * 60
    assert class_progress.why_stuck(ada, session) == ""
    ada.acted -= 2 * 60
    assert class_progress.why_stuck(ada, session) == "Idle for 7 minutes"
    session.held_at = 0
    assert class_progress.why_stuck(ada, session) == ""


def test_a_held_class_goes_no_further_and_those_ahead_come_back_until_it_is_let_go(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    ben.skip_to("Explain it")
    typing = ben.at_step(text="Half a sen")
    lesson.teacher.do("hold", step=1)
    ben.until(lambda: ben.step["index"] == 1)
    ben.do("draft", **typing)
    ada.work("go", step=1)
    assert "holding the class at step 2" in ada.refusal("go", **ada.at_step(step=2))
    assert "holding" in ben.refusal("answer", **ben.at_step(step=6, text="1/2"))
    assert lesson.join("Cy")[0].inner["held_at"] == 1
    assert "no such step" in lesson.teacher.refusal("hold", step=18)
    lesson.teacher.do("hold", step=None)
    ben.until(lambda: ben.step["name"] == "Explain it")
    assert ben.step["task"]["text"] == "Half a sen"


def test_a_pause_stops_lessons_and_games_but_keeps_what_was_being_typed(start):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    ada.skip_to("Explain it")
    lesson.table(ben, bots=["Leader"])
    lesson.teacher.do("switch", switch="paused", on=True)
    ada.until(lambda: ada.view["paused"])
    assert "paused" in ada.refusal("go", **ada.at_step(step=0))
    assert "paused" in ben.refusal("roll", **ben.on_board())
    ada.work("draft", text="Kept")
    lesson.teacher.do("switch", switch="paused", on=False)
    assert ada.look().step["task"]["text"] == "Kept" and ben.look().board["rev"] == 0


@pytest.mark.parametrize(
    "change",
    [
        {"action": "switch", "switch": "paused", "on": True},
        {"action": "lesson", "name": "Lesson 2"},
        {"action": "lesson", "name": ""},
        {"action": "hold", "step": 0},
    ],
    ids=str,
)
def test_clicks_that_were_kept_off_line_count_whatever_the_teacher_has_done_since(start, change):
    lesson = start(1)
    ada, ben = lesson.join("Ada", "Ben")
    tap = ada.skip_to("Roll a real die").at_step(text="6", late=True)
    answer = ada.skip_to(QUESTION).at_step(text=str(lesson.question("Ada").answer), late=True)
    lesson.table(ben)
    roll = ben.on_board(late=True)
    lesson.teacher.do(**change)
    lesson.crash_and_restart()
    for _ in range(5):
        ada.do("count", **tap)
    ada.do("answer", **answer)
    ben.do("roll", **roll)
    room = lesson.room
    assert (room.tally.n, room.results.rows[0]["marks"], room.games[0].round) == (5, 1, 1)


def test_a_name_does_not_give_the_numbers_and_the_teacher_has_the_key(start):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    seed = json.loads(ada.work("download")["file"])["seed"]
    assert seed != bw.Lesson(1, "Ada", None).seed
    key = lesson.teacher.do("key", student=1)["file"]
    asked = html.escape(lesson.question("Ada", "3").question.partition(".")[0])
    assert asked in key and asked in lesson.room.results.key("Ada")
    for name in ("Lesson 2", "Lesson 1"):  # Untouched, it is dropped, and begun again.
        lesson.teacher.do("lesson", name=name)
    assert json.loads(ada.look().work("download")["file"])["seed"] == seed


def test_guesses_on_the_projector_move_three_at_a_time(start):
    lesson = start(1)
    pages, wall = lesson.join(*"ABCD"), lesson.projector()
    for page in pages:
        page.skip_to("Guess: thirty rolls").work("predict", text="5")
        if page is pages[0]:
            wall.do("slide", key="step 2")
        wall.do("ping")
        lesson.join(f"Newcomer {len(lesson.pages)}")
        wall.until(lambda: wall.view["here"] == len(lesson.pages) - 2)
        assert wall.view["pooled"]["bars"][0][1] == (4 if page is pages[3] else 1)


def test_changing_the_lesson_moves_everybody_and_loses_nothing(start, tmp_path):
    lesson = start(1)
    (ada,) = lesson.join("Ada")
    late = ada.skip_to("Roll a real die").at_step(text="6")
    ada.do("tab", tab="games")
    ada.do("count", **late)
    lesson.teacher.do("hold", step=5)
    own = bw.Lesson(1, folder=None).copy_source(tmp_path / "Mine.md")
    bw.Room(own, folder=lesson.folder)
    own.unlink()
    ada.until(lambda: ada.view["inner"] == "lesson Mine")
    assert "not done" in ada.refusal("go", to="lesson Lesson 2", step=1, late=True)
    ada.skip_to("Roll a real die").do("count", **late)
    assert lesson.room.tally.n == 2 and ada.inner["held_at"] is None
    lesson.crash_and_restart()
    assert ada.view["inner"] == "lesson Mine"
    lesson.teacher.do("lesson", name="Lesson 1")
    assert ada.look().step["name"] == "Roll a real die"
    lesson.teacher.do("lesson", name="")
    assert ada.look().view["place"] == "games"
    lesson.teacher.do("switch", switch="games_open", on=False)
    assert "closed" in ada.refusal("set_up", game="jumble", bots=[None], settings={})
    assert ada.view["place"] == "nowhere"


def test_a_new_name_goes_on_all_the_work_and_changes_no_question(start):
    lesson = start(1)
    rude, ben = lesson.join("Stinky", "Ben")
    rude.skip_to("Play a game").move("roll")
    words = rude.skip_to(QUESTION).step["words"]
    first = lesson.table(rude, ben)
    play_out(rude, ben)
    for page in (rude, ben):
        page.do("leave", table=first)
    lesson.table(rude, ben)
    number = lesson.row("Stinky")["id"]
    assert "already called Ben" in lesson.teacher.refusal("rename", student=number, name="ben")
    lesson.teacher.do("rename", student=number, name="Ada")
    assert [player["name"] for player in ben.look().board["players"]] == ["Ada", "Ben"]
    rude.do("tab", tab="lesson")
    assert (rude.view["name"], rude.step["words"]) == ("Ada", words)
    assert [game.players for game in lesson.room.games] == [("Ada", "Leader"), ("Ada", "Ben")]
    assert list(lesson.room.to_frame()["student"]) == ["Ada", "Ben"]


def test_the_marks_are_what_read_class_gives_for_the_same_work(start, tmp_path):
    lesson = start(1)
    pages = lesson.join("Ada", "=1+1")
    (tmp_path / "in").mkdir()
    play_out(pages[0].skip_to("Play a game"))
    for page in pages:
        page.skip_to("Roll a real die").work("count", text="6")
        page.skip_to(QUESTION).work("answer", text=str(lesson.question(page.view["name"]).answer))
        (tmp_path / "in" / page.inner["file"]).write_text(page.work("download")["file"], "utf-8")
    by_hand = bw.read_class(tmp_path / "in")
    assert lesson.room.to_frame().equals(by_hand.to_frame())
    assert by_hand.rows[1]["marks"] == 1 and by_hand.rows[1]["winner"]
    rows = list(csv.DictReader(io.StringIO(lesson.teacher.do("marks")["file"].lstrip("\ufeff"))))
    assert [row["student"] for row in rows] == ["'=1+1", "Ada"]
    assert list(rows[1].values())[:6] == ["Ada", "Lesson 1", "1", "7", QUESTION, ""]
    numbered = [column for column in rows[1] if column[-1].isdigit()]
    assert len(numbered) == 21
    assert [int(rows[1][column]) for column in numbered] == [by_hand.rows[1][c] for c in numbered]


def test_the_mark_sheet_has_the_writing_and_no_lesson_that_was_chosen_by_mistake(start):
    lesson = start(1)
    ada, _ = lesson.join("Ada", "Ben")
    ada.skip_to("Explain it").work("draft", text="=No memory,\nat all")
    for name in ("Lesson 2", "Lesson 1"):
        lesson.teacher.do("lesson", name=name)
        ada.look()
    lesson.pages[-1].look()
    rows = csv.DictReader(io.StringIO(lesson.teacher.do("marks")["file"]))
    found = [(row["lesson"], row["wrote"]) for row in rows]
    assert found == [("Lesson 1", "'=No memory,\nat all"), ("Lesson 1", "")]
    assert "The counts even out" in lesson.teacher.do("notes")["file"]


def test_the_teacher_sees_a_students_own_question_and_has_a_joker_roll_again(start):
    lesson = start(1)
    (cal,) = lesson.join("Cal")
    cal.skip_to("Roll a real die")
    for _ in range(20):
        cal.work("count", text="6")
    row = lesson.row("Cal")
    assert (row["stuck"], row["to_do"]) == ("Unlikely rolls", "10 rolls to go.")
    cal.skip_to(QUESTION).work("answer", text="0.01")
    lesson.teacher.do("show", tab="students", student=row["id"])
    now, *earlier = lesson.teacher.view["opened"]["work"]
    assert now["asked"] == lesson.question("Cal").question and "“0.01”" in now["did"][0]
    assert now["did"][1] == f"The right answer: {lesson.question('Cal').answer_text()}"
    (rolls,) = [work for work in earlier if work["has_rolls"]]
    assert "no rolls" in lesson.teacher.refusal("clear_rolls", student=row["id"], step=now["step"])
    lesson.teacher.do("clear_rolls", student=row["id"], step=rolls["step"])
    cal.until(lambda: cal.step["to_do"] == "30 rolls to go.")
    assert lesson.room.tally.n == 0 and not lesson.row("Cal")["stuck"]


def test_a_fair_die_is_seldom_called_unlikely():
    for rolls in (15, 20, 30, 60):
        assert p_value(class_progress.UNLIKELY, rolls) < 1 / 1000


def test_the_tally_pools_real_rolls_and_those_on_screen_and_says_which(start):
    lesson = start(1)
    ada, ben = (page.skip_to("Roll a real die") for page in lesson.join("Ada", "Ben"))
    for face in "6612":
        ada.work("count", text=face)
    for _ in range(5):
        ben.work("throw")
    tally = lesson.room.tally
    shown = {page.view["name"]: dict(page.step["task"]["counts"]) for page in (ada, ben)}
    assert {name: group.counts for name, group in tally.groups.items()} == shown
    assert tally.n == 9 and "5 rolls" in tally.notes[0] and lesson.room.results.tally.n == 4


def test_the_projector_names_nobody_and_draws_the_exact_curve(start):
    lesson = start(1)
    pages, wall = lesson.join("Xanthippe", "Yolanda", "Zebedee"), lesson.projector()
    for page, guess in zip(pages, ("5", "5.0", "10/2"), strict=True):
        play_out(page.skip_to("Play a game"))
        page.skip_to("Guess: thirty rolls").work("predict", text=guess)
    assert pages[2].traits["among"]["bars"] == [["5", 3, True]]
    pages[0].until(lambda: pages[0].traits["among"])
    assert pages[1].heard and all("Xanthippe" not in text for text in pages[1].heard)
    wall.do("slide", key="step 1")
    wall.until(lambda: "The exact mean is 14.9." in wall.view["pooled"]["findings"])
    exact = bw.Jumble(2).forecast().length
    lengths = [game.length for game in lesson.room.games]
    for label, seen, expected in wall.view["pooled"]["charts"][0]["rows"]:
        ends = list(map(int, label.split("–")))
        bar = range(ends[0], ends[-1] + 1)
        assert int(seen) == sum(length in bar for length in lengths)
        assert abs(float(expected) - 3 * exact.cdf(bar[-1]) + 3 * exact.cdf(bar[0] - 1)) < 0.051

    lesson.table(*pages[:2])
    play_out(*pages[:2])
    slide = wall.look().view["slides"][-1]
    wall.do("slide", key=slide["key"])
    assert slide["title"] == "Jelly Bean Jumble, 2 players"
    assert wall.view["pooled"]["findings"][0].startswith("1 finished game,")
    assert wall.refusal("switch", switch="paused", on=True)
    heard = json.dumps(wall.heard)
    assert not any(word in heard for word in (*lesson.room.students, lesson.teacher.secret))
