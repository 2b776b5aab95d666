"""A static site's first visit beside bare Pyodide, and its clicks beside a room's on loopback.

Run from the top of the checkout, on Linux or macOS: python -m benchmarks.site
"""

import gzip
import multiprocessing
import shutil
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from urllib.parse import unquote

import psutil
from playwright.sync_api import expect, sync_playwright

import beanwidgets as bw
from tests.browser.conftest import launch
from tests.browser.hosts import button, page_with_no_code, set_option
from tests.browser.sites import build_site, file_server
from tests.browser.stage import LAPTOP
from tests.browser.students import do, go_on, join, sign_in
from tests.package.environments import ROOT

from .clicks import PAUSE_MS, TIME, next_click
from .lesson_clicks import ANSWERED

VISITS, CLICKS, LESSON = 3, 45, 3
BARE = """<script>
const worker = new Worker("bare.js", { type: "module" });
worker.onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
WATCH = """setInterval(() => {
    const root = document.querySelector(".beanwidgets")?.shadowRoot;
    if (root?.querySelector(".board [data-next]")) window.ready ??= performance.now();
}, 10)"""


def _stop_and_start(parent, times, enough):
    processes, listed = [], 0.0
    while not enough.is_set():
        if time.monotonic() - listed > 0.5:
            family, listed = psutil.Process(parent).children(recursive=True), time.monotonic()
            processes = [each for each in family if _is_chromium(each)]
        for act, seconds in ((psutil.Process.suspend, times - 1), (psutil.Process.resume, 1)):
            for process in processes:
                with suppress(psutil.Error):
                    act(process)
            time.sleep(seconds / 1000)


def _is_chromium(process):
    with suppress(psutil.Error):
        return "chrom" in process.name()


@contextmanager
def slowed(times):
    """Chromium's own throttle leaves workers alone, so all of it is let run 1 ms in every few."""
    enough = multiprocessing.Event()
    throttle = multiprocessing.Process(
        target=_stop_and_start, args=(psutil.Process().pid, times, enough)
    )
    if times > 1:
        throttle.start()
    try:
        yield
    finally:
        enough.set()
        if times > 1:
            throttle.join()


def first_visit(browser, server, path):
    """Seconds until it is ready, with an empty cache; and the paths that it asked for by then."""
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        server.asked.clear()
        page.goto(f"{server.url}/{path}")
        ready = page.wait_for_function("() => window.ready", timeout=180_000).json_value()
        return ready / 1000, list(server.asked)


def report_first_visits(browser, server, www):
    bare, ours = [], []
    for _ in range(VISITS):
        bare.append(first_visit(browser, server, "bare.html")[0])
        seconds, asked = first_visit(browser, server, "site/#game=jumble")
        ours.append(seconds)
    print(f"  First board: {median(ours):.1f} s, {median(ours) / median(bare):.2f} x bare Pyodide")
    # The second worker asks for the same files again, once the board is up.
    files = {www / unquote(path).lstrip("/") for path in asked if "numpy" not in path}
    sent = [(file / "index.html" if file.is_dir() else file).read_bytes() for file in files]
    plain, packed = (sum(map(len, each)) / 1e6 for each in (sent, map(gzip.compress, sent)))
    print(f"  Fetched by then: {packed:.1f} MB gzipped, {plain:.1f} MB from a host that does not")


def board_clicks(page, look):
    page.locator(f".lid.{look}").click()
    page.locator(".start").click()
    board, seen, times = page.locator(".board"), {}, []
    set_option(board, "Speed", "Instant")
    for _ in range(CLICKS):
        page.wait_for_timeout(PAUSE_MS)
        if page.get_by_role("dialog").count():
            button(page, "Close").click()
        times.append(next_click(board, seen).evaluate(TIME))
    button(page, "All games").click()
    return times


def lesson_clicks(screen):
    """Wrong answers to the first question, and going back and on between them."""
    for step in bw.Lesson(LESSON, "Ada", folder=None).activity.session.steps:
        if step.label and step.task.form == "number":
            break
        if step.task and not step.task.may_skip:
            do(screen, step.task)
        go_on(screen)
    times = []
    for n in range(CLICKS // 3):
        screen.get_by_label("Your answer").fill(f"1/{n + 100}")
        for name in ("Check", "Back", None):
            screen.page.wait_for_timeout(PAUSE_MS)
            target = button(screen, name) if name else screen.locator(".onward [data-next]")
            times.append(target.evaluate(ANSWERED))
    return times


def report_clicks(browser, site, play, room):
    def opened(url):
        page = browser.new_context(viewport=LAPTOP).new_page()
        page.set_default_timeout(180_000)
        page.goto(url)
        return page

    times = {}
    for url in (play, site):
        with (page := opened(url)).context:
            for look in ("jumble", "moonbeans"):
                times.setdefault(look, []).append(board_clicks(page, look))
    with (page := opened(room)).context:
        times["a lesson"] = [lesson_clicks(join(page, f"Ada {time.time_ns() % 10**6}"))]
    with (page := opened(f"{site}#lesson={LESSON}")).context:
        sign_in(page.locator(".lesson"), "Ada")
        times["a lesson"].append(lesson_clicks(page.locator(".lesson")))
    for name, (theirs, ours) in times.items():
        print(
            f"  Clicks in {name}: {median(ours):.0f} ms, slowest {max(ours):.0f}; "
            f"{median(ours) / median(theirs):.1f} x a room's {median(theirs):.0f} ms"
        )


def main():
    expect.set_options(timeout=180_000)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        www = home / "www"
        build_site(www / "site")
        shutil.copytree(ROOT / "js" / "node_modules" / "pyodide", www / "pyodide")
        (www / "bare.html").write_text(BARE)
        (www / "bare.js").write_text(BARE_WORKER)
        browser, room = (
            launch(playwright, short_lived=False),
            bw.Room(LESSON, folder=home / "class"),
        )
        try:
            with file_server(www) as server, page_with_no_code(home) as (address, token):
                for times in (1, 4):
                    print(f"With the browser slowed {times} times. The room's server never is.")
                    with slowed(times):
                        report_first_visits(browser, server, www)
                        play = f"{address}/?token={token}"
                        report_clicks(browser, f"{server.url}/site/", play, room.url)
        finally:
            room.close()


if __name__ == "__main__":
    main()
