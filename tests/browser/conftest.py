import os
import re
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from .hosts import LAB_FLAGS, Notebook, serve
from .stage import LAPTOP, Stage

expect.set_options(timeout=60_000)

#: The shell comes first because it is quicker: it has no window of its own to draw.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")


def launch(playwright, *, short_lived=True):
    installed = filter(None, map(shutil.which, BROWSERS))
    found = os.environ.get("CHROMIUM") or next(installed, None)
    # With no graphics card, plain drawing is cheaper than an emulated one.
    flags = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
    if short_lived:  # Optimizing a page's scripts does not pay in a few seconds.
        flags.append(
            "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=64"
        )
    return playwright.chromium.launch(executable_path=found, args=flags)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


def watched_page(browser, **options):
    """`page.problems` collects console errors; nothing leaves the machine."""
    context = browser.new_context(**options)
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.problems, page.outside = [], []

    def refuse(route):
        page.outside.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), refuse)
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on(
        "console", lambda m: m.type == "error" and page.problems.append(f"{m.text} {m.location}")
    )
    page.on("dialog", lambda dialog: dialog.accept())
    return page


@pytest.fixture
def page(browser):
    """A school laptop."""
    page = watched_page(browser, viewport=LAPTOP)
    yield page
    page.context.close()


@pytest.fixture
def devices(browser):
    """Opens a page that has no storage in common with any other."""
    pages = []

    def one(url, size=LAPTOP, **options):
        pages.append(watched_page(browser, viewport=size, **options))
        pages[-1].goto(url)
        return pages[-1]

    yield one
    for page in pages:
        page.context.close()
    for page in pages:
        # A server that has been killed is the only trouble allowed.
        assert [p for p in page.problems if "WebSocket connection" not in p] == []
        assert page.outside == []


@pytest.fixture
def stage(page):
    yield Stage(page)
    assert page.problems == [] and page.outside == []


@pytest.fixture
def touch_stage(browser):
    context = browser.new_context(has_touch=True)
    yield Stage(context.new_page())
    context.close()


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    """JupyterLab, started by our own command in a folder with an awkward name."""
    home = tmp_path_factory.mktemp("lab")
    folder = home / "Année 7 élèves"
    with serve(["beanwidgets", "--dir", folder, *LAB_FLAGS], home) as address:
        yield address, folder


@pytest.fixture
def notebook(page, lab):
    opened = []

    def start(*cells):
        opened.append(Notebook(page, *lab, cells))
        return opened[-1]

    yield start
    for book in opened:
        with suppress(Error):
            book.kernel("shutdown()")
