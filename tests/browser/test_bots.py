"""The workshop, a class's league on the projector, and a league's page."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

import beanwidgets as bw
from beanwidgets.games import Pig, hold_at

from ..room.classes import Class
from .hosts import button
from .stage import LAPTOP, NOTEBOOK, PHONE
from .test_term import check

#: The first trial may have to compile the game.
COMPILING = 120_000


def test_a_bot_is_built_tried_and_watched_in_a_notebook(stage):
    workshop = bw.workshop()
    screen = stage.show(workshop, NOTEBOOK)
    screen.get_by_label("Name your bot").fill("<i>Sly</i>")
    screen.get_by_label("Memory").press("End")
    expect(screen.locator(".slider").last).to_contain_text("All")
    button(screen, "Try it out").click()
    expect(screen.locator(".rival").first).to_contain_text("Yours is better", timeout=COMPILING)
    assert workshop.bot.memory is None and workshop.bot.__name__ == "<i>Sly</i>"
    assert screen.bounding_box()["height"] <= 600
    screen.get_by_label("Secrecy").press("ArrowRight")
    expect(screen).to_contain_text("The sliders have moved")
    button(screen, "As Python").click()
    expect(screen.locator("code")).to_contain_text("Rated(rate, 5, 1, 0, 4, 0, 0, 1, memory=None)")

    button(screen, "Watch it play Tusk").click()
    button(screen, "Pause").click()
    while not screen.locator(".reason").inner_text():
        button(screen, "Step on").click()
    expect(screen.locator(".status")).to_contain_text("<i>Sly</i>")
    assert screen.bounding_box()["height"] <= 600
    button(screen, "Back to the sliders").click()
    expect(screen.get_by_label("Secrecy")).to_have_value("1")


@pytest.fixture
def group(tmp_path):
    group = Class(1, folder=tmp_path / "class", name="7B")
    yield group
    group.dismiss()


def test_a_class_enters_its_bots_and_watches_the_league(devices, group):
    teacher = devices(group.room.teacher_url, bypass_csp=True)
    button(teacher, "Bots").click()
    teacher.get_by_label("Students can build bots").click()
    ada = devices(group.room.url, PHONE, bypass_csp=True)
    ada.get_by_role("textbox").fill("Ada")
    button(ada, "Join").click()
    button(ada, "Workshop").click()
    ada.get_by_label("Memory").press("End")
    ada.get_by_label("Name your bot").fill("Moonraker")
    button(ada, "Enter the league").click()
    expect(ada.locator(".workshop")).to_contain_text("This bot is entered")
    ada.reload()
    expect(ada.get_by_label("Name your bot")).to_have_value("Moonraker")
    button(ada, "Try it out").click()
    expect(ada.locator(".share-bar")).to_have_count(8, timeout=COMPILING)
    expect(ada.locator(".share-bar").first).to_be_in_viewport()
    check(ada)
    button(ada, "Watch it play Dozy").click()
    expect(button(ada, "Back to the sliders")).to_be_in_viewport()
    check(ada)
    for number, page in enumerate(group.join(*(f"Child {n}" for n in range(29)))):
        page.do("tab", tab="workshop")
        page.do("slide_to", to="workshop", key="memory", value=number // 3)
        page.do("name_bot", to="workshop", name=f"Bean counter {number}")
        page.do("enter_bot", to="workshop")

    link = group.teacher.do("link", screen="projector")["link"]
    wall = devices(urljoin(group.room.url, link), LAPTOP, bypass_csp=True)
    button(teacher, "Start the league").click()
    expect(wall.locator(".league > li")).to_have_count(30, timeout=COMPILING)
    check(teacher)
    wall.keyboard.press("PageDown")
    expect(wall.locator(".league-words")).to_contain_text("every other 32 times")
    expect(wall.locator(".league > li").first).to_contain_text("Moonraker")
    expect(wall.locator(".league > li").last).to_be_in_viewport(ratio=0.99)
    assert "Ada" not in wall.locator(".wall").inner_text()
    check(wall)
    button(teacher, "The final").click()
    wall.get_by_label("Moment in the game").press("End", timeout=COMPILING)
    expect(wall.locator(".watching .status")).to_contain_text(re.compile("won|share"))
    expect(wall.locator(".watching .scene")).to_be_in_viewport(ratio=0.99)
    check(wall)


def test_a_leagues_page_needs_no_python_and_shows_names_as_text(page, tmp_path):
    entries = {
        "<script>alert(1)</script>": hold_at(20),
        "ten": hold_at(10),
        "typo": lambda s: "rol",
    }
    bw.league(bw.Game(Pig(20), 2), entries, 20, seed=1).save(tmp_path / "league.html")
    page.goto((tmp_path / "league.html").as_uri())
    expect(page.locator("tbody tr").first).to_contain_text("<script>alert(1)</script>")
    expect(page.locator("td pre")).to_contain_text("Did you mean 'roll'?")
    button(page, "Step on").click()
    expect(page.locator(".status")).to_contain_text("chose “Roll”")
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
