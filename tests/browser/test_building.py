"""Building, dragging and practising, and how a lesson fits a screen and a sheet of paper."""

import math
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import beanwidgets as bw

from ..lessons import doing
from .hosts import button
from .stage import NOTEBOOK, PHONE
from .students import do, give, idle, join, press
from .test_access import AXE, violations
from .test_lessons import at


def place_in(element, across, down):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def with_a_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def with_a_finger(page, start, end):
    browser = page.context.new_cdp_session(page)
    for kind, part in [("touchStart", 0), *(("touchMove", i / 4) for i in range(1, 5))]:
        x, y = (a + part * (b - a) for a, b in zip(start, end, strict=True))
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(("drag", "size"), [(with_a_mouse, NOTEBOOK), (with_a_finger, PHONE)])
def test_a_spinner_is_dragged_and_a_bag_is_filled(drag, size, stage, page):
    page.emulate_media(reduced_motion="reduce")
    sampler = bw.Sampler(seed=1)
    screen = stage.show(sampler, size, whole_page=False)
    wheel = screen.locator(".wheel")
    drag(page, place_in(wheel, 0.5, 0.93), place_in(wheel, 0.93, 0.5))
    expect(screen.get_by_role("textbox", name="red")).to_have_value("3")
    press(screen, button(screen, "10 samples"))
    expect(screen.locator(".dot")).to_have_count(10)
    assert sampler.exact.prob("blue") == Fraction(7, 12)

    button(screen, "Bag").click()
    bean, bag = button(screen, "Add yellow"), screen.locator(".sack")
    drag(page, place_in(bean, 0.5, 0.5), place_in(bag, 0.5, 0.2))
    expect(screen.get_by_role("textbox", name="yellow")).to_have_value("3")
    bean.press("Enter")
    button(screen, "Draws: one more").press("Space")
    screen.get_by_label("Put each one back").uncheck()
    screen.get_by_label("Measure").select_option("same")
    press(screen, button(screen, "1,000 samples"))
    assert sampler.exact.prob(True) == Fraction(3 + 21 + 6, math.comb(14, 2))
    screen.get_by_text("The working, and the Python").click()
    expect(screen.locator("code")).to_have_text(sampler.code)
    page.add_script_tag(path=AXE)
    assert violations(screen) == [] and sampler.results.total_weight == 1000


def test_one_sample_is_drawn_slowly_before_it_falls(stage, page):
    page.clock.install()
    screen = stage.as_in_a_notebook(bw.Sampler({"red": 2, "blue": 2}, 3, replace=False, seed=1))
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    press(screen, button(screen, "1 sample"))
    for drawn in (1, 2, 3):
        expect(screen.locator(".sack .out")).to_have_count(drawn)
        expect(screen.locator(".dot")).to_have_count(0)
        page.clock.run_for(800)
    expect(screen.locator(".dot")).to_have_count(1)


@pytest.mark.parametrize(
    ("number", "step"),
    [
        (11, "On the scale"),
        (13, "Find the quartiles"),
        (14, "Deal some cards"),
        (15, "Fill it in"),
        (15, "Three sets"),
        (17, "An event on the chart"),
        (18, "Shade the middle"),
    ],
)
def test_each_way_of_answering_works_by_keys(number, step, stage):
    lesson = at(number, step)
    screen = stage.as_in_a_notebook(lesson.widget)
    do(screen, doing.task_of(lesson))
    assert lesson.marks == 1


@pytest.mark.parametrize("drag", [with_a_mouse, with_a_finger])
def test_an_area_is_dragged_by_its_round_handles(drag, stage, page):
    lesson = doing.skip_to(bw.Lesson(18, "Ada", None), "Shade a tail")
    edge = stage.show(lesson.widget, PHONE).get_by_label("Right edge")
    edge.scroll_into_view_if_needed()
    drag(page, place_in(edge, 0.53, 0.5), place_in(edge, 1, 0.5))
    expect(edge).to_have_value("32")
    drag(page, place_in(edge, 0.98, 0.5), place_in(edge, 0.725, 0.5))
    expect(edge).to_have_value("24")


def test_a_finger_drags_an_area_and_shades_a_region(stage, page):
    lesson = at(18, "Shade a tail")
    screen = stage.show(lesson.widget, PHONE, whole_page=False)
    curve, question = screen.locator(".curve > div"), doing.task_of(lesson)
    mean, sd, edge = map(int, re.findall(r"\d+", question.question))
    with_a_finger(page, place_in(curve, 0.55, 0.5), place_in(curve, 1.05, 0.5))
    with_a_finger(
        page, place_in(curve, 0.45, 0.5), place_in(curve, 0.5 + (edge - mean) / sd / 8, 0.5)
    )
    press(screen, button(screen, "Check"))
    assert lesson.marks == 1

    screen = stage.show(at(15, "Shade it").widget, PHONE, whole_page=False)
    for across, region in [(0.25, "A"), (0.5, "AB"), (0.75, "B"), (0.05, "neither")]:
        page.mouse.click(*place_in(screen.locator(".pinned"), across, 0.5))
        expect(screen.locator(f"[data-cell={region}]")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("number", "step"), [(1, "Does the die remember?"), (11, "Spin it"), (2, "A card, uncancelled")]
)
def test_on_a_school_laptop_the_conclusion_and_next_come_into_sight(number, step, stage):
    lesson = doing.skip_to(bw.Lesson(number, "Ada", None), step)
    screen = stage.as_in_a_notebook(lesson.widget)
    do(screen, doing.task_of(lesson))
    expect(screen.locator(".after p").last).to_be_in_viewport(ratio=0.9)
    expect(button(screen, "Next")).to_be_in_viewport(ratio=0.9)


def test_practice_in_a_room_reaches_the_dashboard(devices, tmp_path):
    room = bw.Room(3, folder=tmp_path / "class")
    try:
        ada, teacher = devices(room.url, PHONE), devices(room.teacher_url)
        join(ada, "Ada")
        button(ada, "Practice").click()
        screen = ada.locator(".lesson")
        expect(screen.locator("h3")).to_have_text("Drawing without replacement")
        idle(screen)
        give(screen, bw.Lesson(3, "Ada", None).questions["1"], "0.0123")
        ada.reload()
        expect(screen.get_by_label("Your answer")).to_have_value("0.0123")
        button(teacher, "Practice").click()
        expect(teacher.locator(".class-skills")).to_contain_text("Needs work: Ada.")
    finally:
        room.close()


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_page_of_each_worksheet_fits_one_sheet(language, page, tmp_path):
    page.emulate_media(media="print")
    for file in bw.print_sheets(tmp_path, language=language):
        if re.match(r"lesson-\d+-worksheet", file.name):
            page.goto(file.as_uri())
            heights = page.locator(".paper-page").evaluate_all(
                "all => all.map(e => e.offsetHeight)"
            )
            assert max(heights) * 25.4 / 96 < 254, (file.name, heights)
