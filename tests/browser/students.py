"""Doing a lesson's steps by clicking and typing, as a student would."""

import json
import re
from fractions import Fraction

from playwright.sync_api import expect

from .hosts import button, play_by_clicking, set_option


def sign_in(screen, name):
    screen.get_by_label("Your name").fill(name)
    button(screen, "Start").click()
    expect(screen).to_have_attribute("data-step", "0")


def join(page, name):
    """On a room's page. Returns the lesson."""
    page.get_by_role("textbox").fill(name)
    button(page, "Join").click()
    lesson = page.locator(".lesson")
    expect(lesson).to_have_attribute("data-step", "0")
    return lesson


def idle(screen):
    expect(screen).to_have_attribute("data-busy", "false")


def press(screen, target):
    target.click()
    idle(screen)


def go_on(screen):
    step = int(screen.get_attribute("data-step"))
    screen.locator(".onward [data-next]").click()
    expect(screen).to_have_attribute("data-step", str(step + 1))
    idle(screen)


def give(screen, question, text):
    fill_in(screen, question, text)
    press(screen, button(screen.locator(".task"), "Check"))


def fill_in(screen, question, text):
    """Put an answer in, whatever its form."""
    task = screen.locator(".task")
    if question.form == "number":
        task.get_by_label("Your answer").fill(text)
    elif question.form == "choice":
        button(task, text).click()
    elif question.form == "model":
        build(task, json.loads(text))
    elif question.form == "blanks" and task.get_by_role("slider").count():
        for slider, part in reversed(
            list(zip(task.get_by_role("slider").all(), text.split("; "), strict=True))
        ):
            drag_to(slider, Fraction(part))
    elif question.form == "blanks":
        for box, part in zip(task.get_by_role("textbox").all(), text.split("; "), strict=True):
            box.fill(part)
    else:
        for cell in task.locator("[data-cell]").all():
            wanted = cell.get_attribute("data-cell") in text.split()
            if wanted != (cell.get_attribute("aria-pressed") == "true"):
                cell.press("Space")


def drag_to(slider, value):
    """By keys, until what it reads out is no less."""
    slider.press("Home")
    half_a_step = float(slider.get_attribute("step") or 0) / 2
    for _ in range(80):
        said = slider.get_attribute("aria-valuetext").replace("−", "-")
        if said != "the end" and float(said) >= value - half_a_step:
            return
        slider.press("ArrowRight")


def build(task, model):
    for label, weight in model["parts"]:
        task.get_by_label(label, exact=True).fill(str(weight))
    if task.get_by_label("Measure").count():
        task.get_by_label("Draws", exact=True).fill(str(model["draws"]))
        if not model["replace"]:
            task.get_by_label("Put each one back").uncheck()
        task.get_by_label("Measure").select_option(model["measure"])


def do(screen, task):
    """Finish the task on screen. `task` is the same one, from a lesson that is not on screen."""
    on_screen = screen.locator(".task")
    if task.kind.endswith("question"):
        give(screen, task, str(task.answer))
    elif task.kind == "prediction":
        if task.options:
            button(on_screen, task.options[0]).click()
        else:
            on_screen.get_by_label("Your guess").fill("7")
        button(on_screen, "Lock in my guess").click()
    elif task.kind == "tally":
        screen.page.keyboard.press("1")
        on_screen.locator("[data-face]").last.click()
        for roll in range(2, task.wanted):
            screen.page.keyboard.press("162534"[roll % 5])
    elif task.kind == "experiment":
        while screen.locator(".onward small").text_content().startswith("Get to"):
            press(screen, on_screen.locator(".bench .row button").last)
        if task.chart_question:
            press(screen, button(on_screen, task.chart_question.answer))
    elif task.kind == "writing":
        on_screen.get_by_role("textbox").fill("A die has <b>no</b> memory.")
    else:
        board = on_screen.locator(".board")
        set_option(board, "Speed", "Instant")
        play_by_clicking(board)
        while screen.locator(".onward small").text_content():
            press(screen, button(board, "Play again"))
            play_by_clicking(board)
    expect(screen.locator(".onward small")).to_have_text(re.compile("^$|^Wait here"))
