"""Games and work on a device that several children, and several tabs, use."""

import json

import beanwidgets as bw
from beanwidgets.web.running.background import Background

from ..lessons.doing import step_of
from .tabs import Tab

DEAL = "game=moonbeans&seed=7&tokens=quick"


def test_a_link_carries_on_with_its_deal_and_keeps_the_game_that_it_replaces(tmp_path):
    tab = Tab(tmp_path, DEAL)
    tab.move()
    played = tab.inner["board"]["rev"]
    assert Tab(tmp_path, DEAL).inner["board"]["rev"] == played
    other = Tab(tmp_path, "game=moonbeans&seed=8")
    assert len(other.inner["board"]["earlier"]["games"]) == 1
    assert Tab(tmp_path, DEAL).inner["board"]["rev"] == played


def test_a_reload_comes_back_to_the_game_or_the_student_and_a_new_tab_does_not(tmp_path):
    tab = Tab(tmp_path, "puzzle=2")
    tab.do("start", place=0, players=[{"name": "Ada", "bot": None}], settings={})
    tab.move()
    again = Tab(tmp_path, "puzzle=2", bookmark=tab.site["bookmark"])
    assert again.inner["board"]["table"] == tab.inner["board"]["table"]

    tab.follow("lesson=1")
    tab.sign_in("Ada Lee").answer("1")
    assert Tab(tmp_path, "lesson=1", bookmark=tab.site["bookmark"]).inner["marks"] == 1
    tab.follow("lessons")
    for link in ("lesson=1", "lesson=3", "practice"):
        tab.follow(link)
        assert tab.inner["student"] is None
        assert [each["name"] for each in tab.inner["returning"]] == ["Ada Lee"]


def test_the_next_child_is_not_shown_the_last_ones_practice(tmp_path):
    tab = Tab(tmp_path, "lesson=1").sign_in("Ada").answer("2")
    tab.at_step("another")
    assert tab.inner["kind"] == "practice"
    tab.follow("lessons")
    tab.follow("lesson=1")
    assert (tab.inner["kind"], tab.inner["student"]) == ("lesson", None)


def test_two_tabs_play_one_game_and_a_stale_click_is_dropped(tmp_path):
    one = Tab(tmp_path, DEAL)
    two = Tab(tmp_path, DEAL)
    one.move()
    two.move()
    assert two.inner["board"]["table"] == one.inner["board"]["table"]


def test_two_tabs_add_to_one_students_work(tmp_path):
    one = Tab(tmp_path, "lesson=1").sign_in("Ada")
    two = Tab(tmp_path, "lesson=1", bookmark=one.site["bookmark"])
    one.answer("1")
    two.send("look")
    two.answer("2")
    one.send("look")
    assert one.inner["marks"] == two.inner["marks"] == 2


def test_a_damaged_game_is_kept_aside_and_shuts_nothing(tmp_path):
    Tab(tmp_path, DEAL).move()
    (tmp_path / "work" / "jumble.game").write_text("{")
    assert [game["under_way"] for game in Tab(tmp_path).inner["games"]] == [False, True]
    assert (tmp_path / "work" / "set aside-1.json").read_text() == "{"


def test_work_goes_to_another_device_and_back(tmp_path):
    school = Tab(tmp_path / "school", "lesson=1").sign_in("Zoë").answer("1")
    home = Tab(tmp_path / "home")
    assert home.open_work(school.download()) == {"id": None}
    assert (home.site["link"], home.inner["student"], home.inner["marks"]) == ("lesson=1", "Zoë", 1)
    home.answer("2", "0.123")
    for _ in range(2):
        school.open_work(home.download())
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "Zoë.json").write_text(school.download(), encoding="utf-8")
    (row,) = bw.read_class(tmp_path / "in").to_frame().itertuples()
    assert (row.marks, row.attempts_1, row.attempts_2) == (2, 1, 2)
    assert len(list(school.folder.glob("*progress*"))) == 1


def test_work_with_other_numbers_is_kept_beside_the_first(tmp_path):
    tab = Tab(tmp_path, "lesson=1").sign_in("Ada").answer("1")
    first = tab.download()
    other = json.dumps({**json.loads(first), "seed": 5})
    for _ in range(2):
        tab.open_work(other)
        assert "Both are kept" in tab.inner["notice"] and json.loads(tab.download())["seed"] == 5
    tab.do("sign_out")
    assert len(tab.inner["returning"]) == 2

    (tmp_path / "in").mkdir()
    for name, text in (("a.json", first), ("b.json", other)):
        (tmp_path / "in" / name).write_text(text, encoding="utf-8")
    results = bw.read_class(tmp_path / "in")
    assert len(results.to_frame()) == 2 and "more than once" in " ".join(results.notes)


def test_a_file_from_class_does_not_seem_to_wipe_work_that_was_begun_here(tmp_path):
    in_class = Tab(tmp_path / "class", "lesson=1").sign_in("Ben Cole").answer("1").download()
    tab = Tab(tmp_path, "lesson=1").sign_in("Ben").answer("1").answer("2")
    tab.open_work(in_class)
    assert "Both are kept" in tab.inner["notice"]


def test_an_answer_to_a_question_that_has_changed_keeps_its_mark_and_is_not_shown(tmp_path):
    own = tmp_path / "own.md"
    for sides in (4, 6):
        own.write_text(f"# Own\n\n## One\n\nOne of {sides}?\n\n```chance\nanswer: 1/{sides}\n```\n")
        lesson = bw.Lesson(own, "Ada", tmp_path)
        if sides == 4:
            lesson.answer(1, "1/4")
    task = step_of(lesson)["task"]
    assert (task["right"], task["typed"]) == (True, "") and "other numbers" in task["reply"]


def test_a_file_that_cannot_be_opened_changes_nothing(tmp_path):
    elsewhere = Tab(tmp_path / "other", "lesson=5", lessons=[5]).sign_in("Ada").download()
    tab = Tab(tmp_path, "lesson=1").sign_in("Ben")
    assert "“Lesson 5”, which this site does not have" in tab.open_work(elsewhere)["error"]
    assert "a.png is not work from a lesson" in tab.open_work("\0\1", "a.png")["error"]
    assert tab.inner["student"] == "Ben"


def test_the_second_worker_makes_the_forecast_and_stale_news_is_dropped(tmp_path):
    tab, news = Tab(tmp_path, "game=jumble&seed=1&players=person,Fudge,Pip"), []
    background = Background(news.append)
    background.take(tab.host.next_job())
    while background.think():
        pass
    forecast = json.loads(tab.host.hear(news[-1]))["traits"]["forecast"]
    bots = ["You", bw.jumble.Leader(), bw.jumble.Random()]
    assert forecast["values"] == list(bw.Jumble(bots, seed=1).forecast().win)
    assert tab.host.next_job() is None
    tab.move()
    assert tab.host.next_job() and tab.host.hear(news[-1]) is None
    assert "No forecast" in tab.host.give_up_job()
