"""The workshop in a room, and the class's league."""

import shutil
from pathlib import Path

from beanwidgets.room.storage import database

from .classes import wait_until


def build(page, name, memory):
    page.do("tab", tab="workshop")
    page.do("slide_to", to="workshop", key="memory", value=memory)
    page.do("name_bot", to="workshop", name=name)
    page.do("enter_bot", to="workshop")


def table_on(wall, slide):
    wall.do("slide", key=slide)
    wait_until(lambda: wall.look().view["league"]["round"], seconds=200)
    return wall.view["league"]["round"]["rows"]


def test_a_league_keeps_its_bots_and_its_results_through_changes_and_a_crash(start):
    group = start(1)
    ada, ben, cy = group.join("Ada", "Ben", "Cy")
    assert "workshop" not in ada.view["tabs"]
    assert "have left" in ada.refusal("try_bot", to="workshop")
    group.teacher.do("switch", switch="workshop_open", on=True)
    ada.do("tab", tab="workshop")
    assert "name first" in ada.refusal("enter_bot", to="workshop")
    build(ada, "Zoom", 30)
    assert "2 to 200" in group.teacher.refusal("start_league")
    build(ben, "Zoom 2", 4)
    ben.do("name_bot", to="workshop", name="zoom")
    assert "has that name" in ben.refusal("enter_bot", to="workshop")
    build(cy, "Rude", 0)
    group.teacher.do("start_league")
    wall = group.projector()
    rows = table_on(wall, "league 2")
    assert [row["name"] for row in rows] == ["Zoom", "Zoom 2", "Rude"]

    build(cy, "Ruder", 30)
    group.crash_and_restart()
    assert table_on(wall, "league 2") == rows and cy.inner["entered"] == "this"
    group.teacher.do("show", tab="bots", student=None)
    *_, theirs = group.teacher.view["bots"]["rows"]
    assert (theirs["owner"], theirs["name"], theirs["playing"]) == ("Cy", "Ruder", False)
    group.teacher.do("withdraw_bot", student=theirs["student"])
    assert len(table_on(wall, "league 2")) == 2 and cy.look().inner["entered"] == "withdrawn"
    assert "another name" in cy.refusal("enter_bot", to="workshop")
    wall.do("slide", key="league 4")
    wait_until(lambda: wall.look().view["league"]["final"])
    assert [each["name"] for each in wall.view["league"]["final"]["players"]] == ["Zoom", "Zoom 2"]

    group.teacher.do("switch", switch="workshop_open", on=False)
    group.teacher.do("end_league")
    assert ada.look().view["place"] == "lesson" and wall.look().view["league"] is None


def test_a_room_of_version_5_opens_with_its_bots_and_its_league(start, tmp_path):
    (tmp_path / "class").mkdir()
    sample = Path(__file__).parents[1] / "samples" / "room-v5.sqlite"
    shutil.copy(sample, tmp_path / "class" / database.FILE)
    group = start()
    (ada,) = group.sign_in("Ada")
    assert (ada.inner["build"]["values"]["fear"], ada.inner["entered"]) == (7, "earlier")
    rows = table_on(group.projector(), "league 0")
    assert [row["name"] for row in rows] == ["Moonraker", "Sleepy"]
