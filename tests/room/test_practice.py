"""Practice in a room."""

from beanwidgets.classroom.lessons.plan import lone_question
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.core.random import read_seed
from beanwidgets.room.client import records


def question_of(group, name):
    work = records.all_work(group.folder).by_student
    (own,) = (p for s, theirs in work.items() for p in theirs if s.name == name and p.is_practice)
    number, lesson, step = own.place.split("/")
    seed = read_seed(f"{own.seed} {number}")
    return lone_question(open_source(lesson.removeprefix("Lesson ")), step, seed).question


def practise(page, action, **details):
    return page.do(action, to="practice", step=page.inner["number"], **details)


def test_it_is_kept_seen_by_skill_merged_and_no_part_of_the_marks(start):
    group = start(3)
    ada, ben, again = pages = group.join("Ada", "Ben", "Zed")
    for page in pages:
        page.do("tab", tab="practice")
    assert ada.inner["skill"] == "Drawing without replacement" and len(ada.inner["topics"]) == 18
    practise(ada, "answer", text=str(question_of(group, "Ada").answer))
    practise(ben, "answer", text="0.0123")
    practise(again, "topic", lesson="Lesson 11")
    practise(again, "answer", text=str(question_of(group, "Zed").answer))
    shown = ben.inner
    group.crash_and_restart()
    assert ben.inner == {**shown, "notice": "Welcome back, Ben."}
    assert again.inner["topic"] == "Lesson 11" and group.row("Ben")["where"] == "Practice"

    group.room.merge("Ada", "Zed")
    group.teacher.do("show", tab="skills", student=None)
    worst, other = group.teacher.view["skills"]
    assert (worst["struggling"], [known for _, known, _ in worst["students"]]) == ("Ben", [0.25, 0])
    assert (other["name"], len(other["students"])) == ("Reading a spinner", 1)
    assert len(group.room.results.skills.rows) == 3
    group.room.gradebook(group.folder / "marks.csv")
    assert "ractice" not in (group.folder / "marks.csv").read_text("utf-8-sig")


def test_a_hold_a_test_and_the_teachers_switch_each_shut_it(start):
    group = start(1)
    (ada,) = group.join("Ada")
    for shut, reopen in (
        (lambda: group.teacher.do("hold", step=2), lambda: group.teacher.do("hold", step=None)),
        (
            lambda: group.teacher.do("switch", switch="practice_open", on=False),
            lambda: group.teacher.do("switch", switch="practice_open", on=True),
        ),
    ):
        ada.do("tab", tab="practice")
        shut()
        assert ada.look().view["place"] == "lesson" and "practice" not in ada.view["tabs"]
        assert ada.refusal("next", to="practice", step=1) and not ada.inner["offers_practice"]
        reopen()
        assert ada.look().view["place"] == "lesson"
    ada.do("tab", tab="practice")
    group.teacher.do("switch", switch="games_open", on=False)
    assert ada.look().view["place"] == "practice"
    group.room.test([1], 3)
    assert ada.look().view["place"] == "test"
    assert ada.refusal("answer", to="practice", step=1, text="1", late=True)


def test_another_like_this_opens_the_tab(start):
    (ada,) = start(1).join("Ada")
    ada.skip_to("Not a monster").work("another")
    assert ada.view["place"] == "practice" and "monster" in str(ada.inner["words"])


def test_an_answer_that_never_changes_is_kept_back_until_the_lesson_has_had_it(start):
    (ada,) = start(1).join("Ada")
    fixed = "A long dry spell"

    def asks_it():
        ada.do("tab", tab="practice")
        seen = []
        for _ in range(12):
            seen.append(ada.inner["question"]["form"])
            practise(ada, "next")
        ada.do("tab", tab="lesson")
        return "choice" in seen

    assert not asks_it()
    ada.skip_to(fixed)
    place = ada.inner["step"]["index"]
    assert "Finish it in the lesson" in ada.refusal("another", to="lesson Lesson 1", step=place)
    for option in ada.inner["step"]["task"]["options"]:
        ada.work("answer", text=option)
    assert asks_it()
