"""Doing a lesson's steps by clicking and typing, as a student would."""

import re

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
    elif question.form == "tree":
        for box, part in zip(task.get_by_role("textbox").all(), text.split("; "), strict=True):
            box.fill(part)
    else:
        for cell in task.locator("[data-cell]").all():
            wanted = cell.get_attribute("data-cell") in text.split()
            if wanted != (cell.get_attribute("aria-pressed") == "true"):
                cell.click()


def do(screen, task):
    """Finish the task on screen. `task` is the same one, from a lesson that is not on screen."""
    on_screen = screen.locator(".task")
    if task.kind == "question":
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
        while screen.locator(".onward small").text_content():
            press(screen, on_screen.locator(".bench button").last)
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
