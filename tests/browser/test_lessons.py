"""Lessons, as a student meets them."""

import psutil
import pytest
from playwright.sync_api import expect

import beanwidgets as bw

from ..lessons import doing
from .hosts import TOKEN, Notebook, button
from .stage import NOTEBOOK, NOTEBOOK_ON_A_PHONE
from .students import do, give, go_on, press, sign_in
from .test_access import AXE, violations

# One step of each kind, each with something on it.
SOME_STEPS = [
    (2, "Find the matches"),
    (3, "Grow a tree"),
    (4, "Both ways round"),
    (6, "Everybody's samples"),
    (6, "Catch the truth"),
    (7, "Roll a real die"),
    (7, "Write your report"),
    (8, "Draw the chain"),
    (8, "What is the state?"),
    (10, "Find the loaded die"),
    (11, "On the scale"),
    (11, "Two ordinary dice"),
    (13, "Which would you buy?"),
    (14, "Your own simulation"),
    (14, "Deal some cards"),
    (15, "Fill it in"),
    (15, "The same, as a table"),
    (15, "Three sets"),
    (16, "Deal a thousand hands"),
    (17, "An event on the chart"),
    (18, "A heavy bag"),
]


def at(number, step):
    lesson = bw.Lesson(number, "Annabelle-Wilhelmina Featherstonehaugh", None)
    if number == 7:
        doing.do(doing.skip_to(lesson, "Roll a real die"))
    if getattr(doing.task_of(doing.skip_to(lesson, step)), "kind", "") == "experiment":
        doing.do(lesson)
    return lesson


class Shipped(Notebook):
    def __init__(self, page, address, name):
        self.page, self.url = page, f"{address}/lab/workspaces/shipped/tree/{name}?token={TOKEN}"
        self.open()


def test_lesson_1_is_done_whole_across_a_restart(page, lab, tmp_path):
    page.emulate_media(reduced_motion="reduce")
    book, screen = Shipped(page, lab[0], "lessons/1-long-run.ipynb"), page.locator(".lesson")
    steps = bw.Lesson(1, "Ada Lee", None).activity.session.steps
    page.get_by_text("bw.Lesson(1)").click()
    page.keyboard.type("ada")  # In the wrong place, which must do no harm.
    page.keyboard.press("Shift+Enter")
    expect(screen.get_by_label("Your name")).to_be_focused()
    sign_in(screen, "Ada Lee")
    for step in steps[:-1]:
        expect(screen.locator("h3")).to_contain_text(step.name)
        expect(screen.locator("h3")).to_be_in_viewport()
        if step.name == "Not a monster":
            give(screen, step.task, "2/3")
            book.kernel("shutdown()")
            book.open()
            book.run_all()
            button(screen, "Carry on as Ada Lee").click()
            expect(screen).to_contain_text("Welcome back, Ada Lee.")
            expect(screen.locator(".verdict-line")).to_contain_text("not equally likely")
            expect(screen.get_by_label("Your answer")).to_have_value("2/3")
            expect(page.locator("p", has_text="the rolls that you counted")).to_be_hidden()
        if step.task:
            do(screen, step.task)
        if step.name == "Roll a real die":
            expect(screen).to_contain_text("Wild Hands in 30 rolls: 7")
        go_on(screen)
    expect(screen).to_contain_text("You have finished, Ada Lee. Your marks: 7 of 7.")
    with page.expect_download() as download:
        button(screen, "Download my work").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    book.kernel("shutdown()")
    results = bw.read_class(tmp_path)
    (row,) = results.rows
    assert [row[key] for key in ("marks", "attempts_3", "rolls")] == [7, 2, 30] and row["winner"]
    assert results.writing.rows[0]["wrote"] == "A die has <b>no</b> memory."
    assert page.outside == []


@pytest.mark.parametrize(("size", "theme"), [(NOTEBOOK, "dark"), (NOTEBOOK_ON_A_PHONE, "light")])
def test_each_kind_of_step_fits_and_passes_axe(size, theme, stage, page):
    page.emulate_media(reduced_motion="reduce", color_scheme=theme)
    lessons = {
        "signing in": bw.Lesson(1, folder=None),
        "practice": bw.Practice([1, 18], "Ada", None),
    } | {name: at(n, name) for n, name in SOME_STEPS}
    for name, lesson in lessons.items():
        screen = stage.show(lesson.widget, size, whole_page=False)
        page.add_script_tag(path=AXE)
        expect(page.locator(".root.dark")).to_have_count(int(theme == "dark"))
        assert violations(screen) == [], name
        assert screen.evaluate("e => e.scrollWidth - e.clientWidth") <= 1, name


def test_a_grid_and_a_chart_work_by_keyboard(stage, page):
    grid = stage.as_in_a_notebook(at(2, "Find the matches").widget)
    grid.locator("[data-cell]").first.focus()
    for _ in range(6):
        for key in ("Space", "ArrowDown", "ArrowRight"):
            page.keyboard.press(key)
    press(grid, button(grid, "Check"))
    expect(grid).to_contain_text("Right!")
    chart = stage.as_in_a_notebook(at(1, "Roll, roll, roll").widget)
    chart.get_by_role("slider").focus()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert " of 2 (" in chart.get_by_role("slider").get_attribute("aria-valuetext")
    chart.get_by_text("The chart as a table").click()
    expect(chart.get_by_role("row").last).to_contain_text("of 1,000")


def test_a_lesson_that_opens_late_leaves_a_board_in_use_alone(notebook, tmp_path):
    signal = tmp_path / "go"
    late = f"import os, time\nwhile not os.path.exists({str(signal)!r}): time.sleep(0.05)\n"
    book = notebook("bw.Jumble(seed=1)", late + "bw.Lesson(1, folder=None)")
    book.run(0)
    book.run(1, wait=False)
    in_use = button(book.board(), "New game")
    in_use.focus()
    signal.touch()
    expect(book.output(1).get_by_label("Your name")).to_be_attached()
    # The door asks for the focus just after it is first painted.
    book.page.wait_for_timeout(300)
    expect(in_use).to_be_focused(timeout=1000)
    expect(in_use).to_be_in_viewport()


def test_two_sams_share_a_computer_and_a_stopped_kernel_loses_no_writing(notebook, page):
    source = "# Own\\n\\n## Say\\n\\nWhy?\\n\\n```write\\n```"
    cell = f"open('say.md', 'w').write('{source}')\nbw.Lesson('say.md', folder='two sams')"
    book, screen = notebook(cell).run_all(), page.locator(".lesson")
    essay = screen.get_by_label("Your explanation")
    sign_in(screen, "Sam")
    essay.fill("The first Sam's.")
    button(screen, "Sam").click()
    screen.get_by_label("Your name").fill("Sam")
    page.keyboard.press("Enter")
    button(screen, "No, start afresh as Sam").click()
    expect(essay).to_have_value("")

    pid = int(book.python("import os; print(os.getpid())"))
    psutil.Process(pid).suspend()  # So that it never hears of this typing.
    essay.fill("The second Sam's.")
    psutil.Process(pid).kill()
    expect(essay).not_to_be_editable()
    book.open()
    book.run_all()
    screen.get_by_role("button", name="Carry on as Sam").first.click()
    expect(essay).to_have_value("The second Sam's.")
    button(screen, "Next student").click()
    expect(screen.locator(".returning button")).to_have_count(2)
    wrote = [row["wrote"] for row in bw.read_class(book.path.parent / "two sams").writing.rows]
    assert sorted(wrote) == ["The first Sam's.", "The second Sam's."]
