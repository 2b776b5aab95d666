"""From a click in a lesson to its answer on screen, in JupyterLab, beside a bare anywidget button.

Run from the top of the checkout: python -m benchmarks.lesson_clicks
"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import launch
from tests.browser.hosts import LAB_FLAGS, Notebook, button, serve, set_option

from .clicks import BARE, PAUSE_MS, TIME, bare_times, next_click, report

# Every lesson is saved to a file, as it is for a student.
AT = f"""
import sys; sys.path.insert(0, {str(Path(__file__).parent.parent)!r})
from tests.lessons.doing import finish, skip_to
def at(number, step, folder):
    lesson = bw.Lesson(number, "Ada", folder)
    if step == "Hand in":
        return finish(lesson)
    return skip_to(lesson, step)
"""
ANSWERED = """(target) => new Promise((done) => {
    const began = performance.now(), lesson = target.closest(".lesson");
    const watch = new MutationObserver(() => {
        if (lesson.dataset.busy === "true") return;
        watch.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    });
    watch.observe(lesson, { attributeFilter: ["data-busy"] });
    target.click();
})"""


def back_and_on(screen, n):
    return button(screen, "Back") if n < 16 else screen.locator(".onward [data-next]")


def check(screen, n):
    screen.get_by_label("Your answer").fill(f"1/{n + 20}")
    return button(screen, "Check")


def tally(screen, n):
    return screen.locator("[data-face]").nth(n % 6)


def fewest(screen, n):
    return screen.locator(".bench button").first


def most(screen, n):
    return screen.locator(".bench button").last


#: What is timed: the lesson, its step, the button for each click, and the number of clicks.
CLICKS = {
    "Back and Next, in a finished lesson": (1, "Hand in", back_and_on, 30),
    "Check": (1, "Not a monster", check, 30),
    "A tally": (1, "Roll a real die", tally, 30),
    "One roll": (1, "Roll, roll, roll", fewest, 30),
    "1,000 rolls": (1, "Roll, roll, roll", most, 10),
    "1,000 samples for a histogram": (6, "Everybody's samples", most, 10),
    "100 intervals": (6, "Catch the truth", most, 20),
    "Ten rolls for a belief": (10, "Find the loaded die", most, 20),
    "A move in Jumble": (1, "Play a game", None, 30),
}


def times_of(screen, choose, clicks):
    times, seen = [], {}
    if choose is None:
        set_option(screen.locator(".board"), "Speed", "Instant")
    for n in range(clicks):
        target = choose(screen, n) if choose else next_click(screen.locator(".board"), seen)
        target.scroll_into_view_if_needed()
        screen.page.wait_for_timeout(PAUSE_MS)
        times.append(target.evaluate(ANSWERED if choose else TIME))
    return times


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        with serve(["beanwidgets", "--dir", home / "work", *LAB_FLAGS], home) as address:
            page = launch(playwright, short_lived=False).new_page(
                viewport={"width": 1366, "height": 768}
            )
            for name, (number, step, choose, clicks) in CLICKS.items():
                # A notebook each, since a student has one lesson on the page.
                cells = [AT + BARE, f"at({number}, {step!r}, {name!r})"]
                book = Notebook(page, address, home / "work", cells).run_all()
                bare = bare_times(page)
                report(name, times_of(page.locator(".lesson"), choose, clicks), bare)
                book.kernel("shutdown()")


if __name__ == "__main__":
    main()
